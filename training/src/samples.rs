//! Training samples: positions from self-play, each with what the network should have said.
//!
//! A `.lessons` file holds one battle's samples, as safetensors inside zstd. It has four F16 tables,
//! whose rows follow one another sample by sample.

use crate::TrainError;
use half::f16;
use half::slice::HalfFloatSliceExt;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sandtable_agents::network::{
    ACTION, FACTS, FEATURES, FIRST_FEATURES, LINKS, OBJECTIVE, SETTING, UNIT,
};
use sandtable_agents::sparring::{Harvest, Lesson};
use sandtable_engine::MENU_CAP;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::Path;

const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;
/// Where the targets begin in a sample's first row: the lead, the score and the plan's merit, and then whether
/// it has the first two, and the last.
pub(crate) const TARGETS: usize = FACTS + SETTING;
/// Where its numbers of rows in the other tables begin.
const COUNTS: usize = TARGETS + 5;
/// Each table's name and width. After an action come its links, the logit that it had, and what search found
/// that it gains, in the battle's usual gains.
pub(crate) const TABLES: [(&str, usize); 4] = [
    ("facts", COUNTS + 3),
    ("units", UNIT),
    ("objectives", OBJECTIVE),
    ("actions", ACTION + LINKS + 2),
];
/// What follows the features in each table, in a file of their first version. Its targets are the lead and the score.
const FIRST_TAILS: [usize; 4] = [2 + 3, 0, 0, LINKS + 2];

/// A row of such a file as it is now, with nothing for the numbers that are newer.
fn upgraded(table: usize, row: &[f16]) -> Vec<f16> {
    let (features, tail) = row.split_at(FIRST_FEATURES[table]);
    let tail = match table {
        0 => [&tail[..2], &[f16::ZERO, f16::ONE, f16::ZERO], &tail[2..]].concat(),
        _ => tail.to_vec(),
    };
    [features, &vec![f16::ZERO; TABLES[table].1 - features.len() - tail.len()], &tail].concat()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Tally {
    pub(crate) games: u64,
    pub(crate) searched: u64,
}

#[derive(Deserialize, Serialize)]
struct Head {
    format: u32,
    features: u32,
    #[serde(flatten)]
    tally: Tally,
}

/// The samples of one battle.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Samples {
    pub(crate) tally: Tally,
    tables: [Vec<f16>; 4],
    /// The row at which each sample ends, in each table.
    ends: Vec<[u32; 4]>,
}

impl From<Harvest> for Samples {
    fn from(Harvest { lessons, games, searched }: Harvest) -> Self {
        let mut samples = Self { tally: Tally { games, searched }, ..Self::default() };
        lessons.iter().for_each(|lesson| samples.push(lesson));
        samples
    }
}

impl Samples {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tables.iter().map(|table| size_of_val(&table[..])).sum()
    }

    /// One sample's rows in each table.
    pub(crate) fn get(&self, sample: usize) -> [&[f16]; 4] {
        let starts = sample.checked_sub(1).map_or([0; 4], |earlier| self.ends[earlier]);
        std::array::from_fn(|table| {
            let [start, end] = [starts, self.ends[sample]].map(|rows| rows[table] as usize);
            &self.tables[table][start * TABLES[table].1..end * TABLES[table].1]
        })
    }

    pub(crate) fn push(&mut self, Lesson { position, value, merit, advice }: &Lesson) {
        let mut add = |table: usize, numbers: &[f32]| {
            let (table, known) = (&mut self.tables[table], numbers.len());
            table.resize(table.len() + known, f16::ZERO);
            let start = table.len() - known;
            table[start..].convert_from_f32_slice(numbers);
        };
        add(0, &position.facts);
        add(0, &position.setting);
        let known = value.unwrap_or_default();
        add(0, &[known.lead, known.score, merit.unwrap_or(0.0)]);
        add(0, &[value.is_some(), merit.is_some()].map(f32::from));
        add(0, &[position.units.len(), position.objectives.len(), advice.len()].map(|n| n as f32));
        add(1, position.units.as_flattened());
        add(2, position.objectives.as_flattened());
        for ((row, links), advice) in position.actions.iter().zip(&position.links).zip(advice) {
            add(3, row);
            add(3, &links.map(f32::from));
            add(3, advice);
        }
        self.ends.push(std::array::from_fn(|at| (self.tables[at].len() / TABLES[at].1) as u32));
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), TrainError> {
        let encode = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
            let mut tensors = Vec::new();
            for (&(name, width), table) in TABLES.iter().zip(&self.tables) {
                let (shape, bytes) =
                    (vec![table.len() / width, width], bytemuck::cast_slice(table));
                tensors.push((name, TensorView::new(Dtype::F16, shape, bytes)?));
            }
            let head = Head { format: FORMAT, features: FEATURES, tally: self.tally };
            let items = [("sandtable".to_owned(), serde_json::to_string(&head)?)].into();
            let mut packer = zstd::bulk::Compressor::new(1)?;
            packer.include_checksum(true)?;
            Ok(packer.compress(&safetensors::serialize(tensors, Some(items))?)?)
        };
        crate::folder::write(path, &encode().map_err(|why| TrainError::writing(path, why))?)
    }

    pub(crate) fn load(path: &Path) -> Result<Self, TrainError> {
        Self::decode(path).map_err(|why| {
            TrainError::reading(
                path,
                format!("{why}; delete it, and training will go on without it"),
            )
        })
    }

    fn decode(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut bytes = Vec::new();
        zstd::Decoder::new(std::fs::File::open(path)?)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        let (_, header) = SafeTensors::read_metadata(&bytes)?;
        let head = header.metadata().as_ref().and_then(|items| items.get("sandtable"));
        let head: Head = serde_json::from_str(head.ok_or("it holds no samples")?)?;
        if head.format != FORMAT || !(1..=FEATURES).contains(&head.features) {
            return Err("it is from another version of Sandtable".into());
        }
        let (tensors, mut samples) = (SafeTensors::deserialize(&bytes)?, Self::default());
        for (number, (&(name, width), table)) in TABLES.iter().zip(&mut samples.tables).enumerate()
        {
            let (tensor, is_old) = (tensors.tensor(name)?, head.features < FEATURES);
            let width = if is_old { FIRST_FEATURES[number] + FIRST_TAILS[number] } else { width };
            table.extend(tensor.data().as_chunks().0.iter().copied().map(f16::from_le_bytes));
            let is_finite = table.iter().fold(true, |all, number| all & number.is_finite());
            if tensor.dtype() != Dtype::F16
                || tensor.shape().get(1..) != Some(&[width])
                || !is_finite
            {
                return Err(format!("its table `{name}` is malformed").into());
            }
            if is_old {
                *table = table.chunks(width).flat_map(|row| upgraded(number, row)).collect();
            }
        }
        samples.tally = head.tally;
        samples.index().ok_or("its tables do not agree")?;
        Ok(samples)
    }

    /// Finds where each sample ends, if every count and link makes sense.
    fn index(&mut self) -> Option<()> {
        let mut ends = [0_u32; 4];
        for facts in self.tables[0].chunks(TABLES[0].1) {
            let counts: [u32; 3] = std::array::from_fn(|at| facts[COUNTS + at].to_f32() as u32);
            let [units, objectives, actions] = counts;
            let rows = self.tables[3].chunks(TABLES[3].1).skip(ends[3] as usize);
            let is_linked = |row: &[f16]| {
                let mut links = row[ACTION..].iter().zip([units, units, objectives]);
                links.all(|(link, most)| (0.0..=most as f32).contains(&link.to_f32()))
            };
            (actions as usize <= MENU_CAP && rows.take(actions as usize).all(is_linked))
                .then_some(())?;
            for (end, count) in ends.iter_mut().zip([1, units, objectives, actions]) {
                *end = end.checked_add(count)?;
            }
            self.ends.push(ends);
        }
        (0..4).all(|at| ends[at] as usize * TABLES[at].1 == self.tables[at].len()).then_some(())
    }
}

#[test]
fn lessons_of_each_version_open() {
    for version in 1..=FEATURES {
        let path = format!("{}/tests/samples/{version}.lessons", env!("CARGO_MANIFEST_DIR"));
        let samples = Samples::load(Path::new(&path)).unwrap();
        let firsts = || (0..samples.len()).map(|sample| samples.get(sample)[0]);
        assert!(samples.tally.games == 1 && samples.len() > 8, "{version}");
        assert!(firsts().all(|row| (0.0..=1.0).contains(&row[TARGETS + 1].to_f32())));
        let has_a_value = |row: &[f16]| row[TARGETS + 3] == f16::ONE;
        assert!(firsts().any(has_a_value) && (version > 1 || firsts().all(has_a_value)));
    }
}
