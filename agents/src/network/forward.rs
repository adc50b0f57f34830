//! The forward pass. `training/src/learner/net.rs` is the same in tch, and a test holds them together.
//!
//! Units and objectives are embedded one by one and pooled into a context, so their order and number
//! do not matter. The lead is the lead so far plus each stake by its foreseen fate. An action is
//! scored from its own row, the context, and the embeddings of what it names. A plan comes in
//! through its units' rows, and its merit is the mean of what their outlooks say.

use super::model::{Model, WIDTHS};
use super::part::Part;
use super::{ACTION, FACTS, Position};
use crate::layer::{LANES, rectify};
use crate::value::{Value, logistic, ogive};
use pulp::{Arch, Simd, WithSimd};

const WIDEST: usize = WIDTHS[WIDTHS.len() - 1];

/// The room to work in, and the instructions to work with.
#[derive(Clone, Debug)]
pub struct Pass {
    arch: Arch,
    units: Vec<f32>,
    objectives: Vec<f32>,
    context: Vec<f32>,
    merit: f32,
}

struct Job<'a> {
    pass: &'a mut Pass,
    model: &'a Model,
    position: &'a Position,
    scores: &'a mut [f32],
    valued: bool,
}

impl WithSimd for Job<'_> {
    type Output = Value;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Value {
        let Self { pass, model, position, scores, valued } = self;
        pass.encode(simd, model, position);
        pass.score(simd, model, position, scores);
        if valued { pass.value(simd, model, position) } else { Value::default() }
    }
}

impl Default for Pass {
    /// With the widest vectors that this processor has.
    fn default() -> Self {
        Self { arch: Arch::new(), ..Self::portable() }
    }
}

impl Pass {
    /// With only the instructions that every processor has. It gives the same bits.
    pub fn portable() -> Self {
        let (units, objectives, context, merit) = Default::default();
        Self { arch: Arch::Scalar, units, objectives, context, merit }
    }

    /// Writes a score for each action, and gives the value.
    pub fn run(&mut self, model: &Model, position: &Position, scores: &mut [f32]) -> Value {
        self.arch.dispatch(Job { pass: self, model, position, scores, valued: true })
    }

    /// How much better than others is the plan of the position that it last gave a value for.
    pub fn merit(&self) -> f32 {
        self.merit
    }

    /// Writes the scores alone.
    pub fn scores(&mut self, model: &Model, position: &Position, scores: &mut [f32]) {
        self.arch.dispatch(Job { pass: self, model, position, scores, valued: false });
    }

    #[inline(always)]
    fn encode<S: Simd>(&mut self, simd: S, model: &Model, position: &Position) {
        let half = model.width() / 2;
        let mut means = [[0.0; WIDEST / 2]; 3];
        let mut counts = [0.0_f32; 3];
        let mut pool = |set: usize, embedding: &mut [f32]| {
            rectify(embedding);
            means[set].iter_mut().zip(&*embedding).for_each(|(sum, part)| *sum += part);
            counts[set] += 1.0;
        };
        self.units.resize(position.units.len() * half, 0.0);
        for (row, embedding) in position.units.iter().zip(self.units.chunks_exact_mut(half)) {
            model.layer(Part::Unit).begin(simd, row, embedding);
            pool(usize::from(row[2] == 0.0), embedding);
        }
        self.objectives.resize(position.objectives.len() * half, 0.0);
        for (row, embedding) in
            position.objectives.iter().zip(self.objectives.chunks_exact_mut(half))
        {
            model.layer(Part::Objective).begin(simd, row, embedding);
            pool(2, embedding);
        }
        self.context.resize(model.width(), 0.0);
        model.layer(Part::Context).begin(simd, &position.facts, &mut self.context);
        for (set, (mean, count)) in means.iter_mut().zip(counts).enumerate() {
            mean[..half].iter_mut().for_each(|sum| *sum /= count.max(1.0));
            model.layer(Part::Context).add(
                simd,
                FACTS + set * half,
                &mean[..half],
                &mut self.context,
            );
        }
        rectify(&mut self.context);
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, model: &Model, position: &Position, scores: &mut [f32]) {
        if position.actions.is_empty() {
            return;
        }
        let (width, half, layer) = (model.width(), model.width() / 2, model.layer(Part::Action));
        let [mut common, mut shared, mut sums, mut blend] = [[0.0; WIDEST]; 4];
        let [common, shared, sums] =
            [&mut common, &mut shared, &mut sums].map(|all| &mut all[..width]);
        let named = |link: usize, row: u16| {
            let table = if link == 2 { &self.objectives } else { &self.units };
            let row = usize::from(row).checked_sub(1);
            row.and_then(|row| table.get(row * half..(row + 1) * half)).unwrap_or(&[])
        };
        layer.begin(simd, &self.context, common);
        layer.add(simd, width + 3 * half + ACTION, &position.setting, common);
        let mut unit = None;
        for ((row, links), score) in position.actions.iter().zip(&position.links).zip(scores) {
            if unit.replace(links[0]) != Some(links[0]) {
                shared.copy_from_slice(common);
                layer.add(simd, width, named(0, links[0]), shared);
            }
            sums.copy_from_slice(shared);
            for link in [1, 2] {
                layer.add(simd, width + link * half, named(link, links[link]), sums);
            }
            layer.add(simd, width + 3 * half, row, sums);
            rectify(sums);
            model.layer(Part::Blend).begin(simd, sums, &mut blend[..half]);
            rectify(&mut blend[..half]);
            let mut out = [0.0; LANES];
            model.layer(Part::Score).begin(simd, &blend[..half], &mut out);
            *score = out[0];
        }
    }

    #[inline(always)]
    fn value<S: Simd>(&mut self, simd: S, model: &Model, position: &Position) -> Value {
        let (width, half) = (model.width(), model.width() / 2);
        let (mut lead, mut out) = (position.facts[0], [0.0; LANES]);
        let [mut common, mut sums] = [[0.0; WIDEST / 2]; 2];
        let (common, sums) = (&mut common[..half], &mut sums[..half]);
        let (mut merit, mut own) = (0.0, 0.0_f32);
        for (outlook, fate, embeddings) in [
            (Part::UnitOutlook, Part::UnitFate, &self.units),
            (Part::ObjectiveOutlook, Part::ObjectiveFate, &self.objectives),
        ] {
            model.layer(outlook).begin(simd, &self.context, common);
            for (row, embedding) in embeddings.chunks_exact(half).enumerate() {
                sums.copy_from_slice(common);
                model.layer(outlook).add(simd, width, embedding, sums);
                rectify(sums);
                if fate == Part::UnitFate && position.units[row][2] != 0.0 {
                    model.layer(Part::Merit).begin(simd, sums, &mut out);
                    (merit, own) = (merit + out[0], own + 1.0);
                }
                model.layer(fate).begin(simd, sums, &mut out);
                for stake in [0, 1] {
                    lead += match fate {
                        Part::UnitFate => {
                            position.units[row][stake] * (0.5 + 0.5 * ogive(out[stake]))
                        }
                        _ => position.objectives[row][stake] * ogive(out[stake]),
                    };
                }
            }
        }
        self.merit = merit / own.max(1.0);
        model.layer(Part::Overall).begin(simd, &self.context, &mut out);
        lead += out[0];
        Value { lead, score: logistic(lead * (1.5 + out[1]).abs() + out[2]) }
    }
}
