//! Some samples as tensors. Their rows are run together, each with the number of its sample.

use crate::samples::{Samples, TABLES, TARGETS};
use half::f16;
use sandtable_agents::network::{ACTION, BEHIND, LINKS, MISSION, Position};
use sandtable_agents::sparring::Lesson;
use tch::{Device, Kind, Tensor};

/// What the network is given, and what it should say.
pub struct Batch {
    /// The facts, units, objectives and actions, as wide as in [`TABLES`].
    pub(super) tables: [Tensor; 4],
    /// The sample of each unit, objective and action.
    pub(super) owners: [Tensor; 3],
    /// Where each unit is pooled: twice its sample, and one more if it is the enemy's.
    pub(super) pools: Tensor,
    /// For each link, the row that each action names, counted from 1 over the whole batch.
    pub(super) links: [Tensor; LINKS],
    /// Each action's place in a table with a row for each menu, and that table's shape.
    pub(super) places: (Tensor, [i64; 2]),
}

impl Batch {
    /// A batch of one position, with nothing to learn.
    pub fn of(position: &Position) -> Self {
        let (mut samples, advice) = (Samples::default(), vec![[0.0; 2]; position.actions.len()]);
        samples.push(&Lesson { position: position.clone(), advice, ..Lesson::default() });
        Self::new(&[samples.get(0)], Device::Cpu)
    }

    pub(super) fn new(samples: &[[&[f16]; 4]], device: Device) -> Self {
        let rows = |sample: &[&[f16]; 4], table: usize| sample[table].len() / TABLES[table].1;
        let longest = samples.iter().map(|sample| rows(sample, 3)).max().unwrap_or(0).max(1) as i64;
        let (mut owners, mut links): ([Vec<i64>; 3], [Vec<i64>; LINKS]) = Default::default();
        let (mut pools, mut places, mut menus) = (Vec::new(), Vec::new(), 0);
        for (number, sample) in (0..).zip(samples) {
            let starts = [0, 0, 1].map(|table| owners[table].len() as i64);
            for (place, row) in (0..).zip(sample[3].chunks(TABLES[3].1)) {
                for ((links, link), start) in links.iter_mut().zip(&row[ACTION..]).zip(starts) {
                    links.push(if *link == f16::ZERO { 0 } else { start + link.to_f32() as i64 });
                }
                places.push(menus * longest + place);
            }
            menus += i64::from(!sample[3].is_empty());
            let units = sample[1].chunks(TABLES[1].1);
            pools.extend(units.map(|row| 2 * number + i64::from(row[2] == f16::ZERO)));
            for (table, owners) in (1..).zip(&mut owners) {
                owners.extend(std::iter::repeat_n(number, rows(sample, table)));
            }
        }
        let table = |table: usize| {
            let halves = samples.iter().map(|sample| sample[table]).collect::<Vec<_>>().concat();
            let shape = [(halves.len() / TABLES[table].1) as i64, TABLES[table].1 as i64];
            Tensor::from_slice(&halves).view(shape).to(device).to_kind(Kind::Float)
        };
        let list = |numbers: Vec<i64>| Tensor::from_slice(&numbers).to(device);
        Self {
            tables: std::array::from_fn(table),
            owners: owners.map(list),
            pools: list(pools),
            links: links.map(list),
            places: (list(places), [menus, longest]),
        }
    }

    /// The lead, the score and the merit that each sample teaches; then 1 if it has the first two, and the last.
    pub(super) fn targets(&self) -> [Tensor; 5] {
        std::array::from_fn(|at| self.tables[0].select(1, (TARGETS + at) as i64))
    }

    /// Each action's logit for the teacher, and its gain.
    pub(super) fn advice(&self) -> [Tensor; 2] {
        [0, 1].map(|at| self.tables[3].select(1, (ACTION + LINKS) as i64 + at))
    }

    /// Each action's score for the doctrine, less that of its favourite.
    pub(super) fn doctrine(&self) -> Tensor {
        self.tables[3].select(1, BEHIND as i64)
    }

    /// For each action, 1 if its battle has a mission.
    pub(super) fn missions(&self) -> Tensor {
        self.tables[0].select(1, MISSION as i64).index_select(0, &self.owners[2])
    }

    /// A number for each action, less the weighted mean of its menu's.
    pub(super) fn centred(&self, numbers: &Tensor, weights: &Tensor) -> Tensor {
        let total = |rows: &Tensor| sums(rows, &self.owners[2], self.tables[0].size()[0]);
        let means = total(&(numbers * weights)) / total(weights).clamp_min(1e-6);
        numbers - means.index_select(0, &self.owners[2])
    }

    /// Log-probabilities from a logit for each action, with a row for each menu.
    pub(super) fn by_menu(&self, logits: &Tensor) -> Tensor {
        let (places, [menus, longest]) = &self.places;
        let absent = Tensor::full([menus * longest], -60.0, (logits.kind(), logits.device()));
        absent.index_copy(0, places, logits).view([*menus, *longest]).log_softmax(1, logits.kind())
    }
}

/// The sum of the rows that belong to each of `groups`.
pub(super) fn sums(rows: &Tensor, owners: &Tensor, groups: i64) -> Tensor {
    let shape: Vec<_> = [groups].into_iter().chain(rows.size().into_iter().skip(1)).collect();
    Tensor::zeros(shape, (rows.kind(), rows.device())).index_add(0, owners, rows)
}
