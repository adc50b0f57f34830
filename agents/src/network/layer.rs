//! The network's layers, and the one kernel that applies them.

use super::{ACTION, FACTS, OBJECTIVE, UNIT};
use bytemuck::{Pod, Zeroable};
use pulp::Simd;

/// One layer of the network, in the order in which a model holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// From a unit's row to its embedding.
    Unit,
    /// From an objective's row to its embedding.
    Objective,
    /// From the facts, and the means of own units, enemy units and objectives, to the context.
    Context,
    /// From the context and a unit's embedding to its outlook.
    UnitOutlook,
    /// From that to the parts of the unit that are lost and brought off.
    UnitFate,
    /// From the context and an objective's embedding to its outlook.
    ObjectiveOutlook,
    /// From that to who gets its points, at the end and until then.
    ObjectiveFate,
    /// From the context to what the sum of the fates misses, how sure a lead is, and a bias to win.
    Overall,
    /// From the context, the embeddings that an action names, and its own row.
    Action,
    /// A second hidden layer for an action.
    Blend,
    /// From that to its score.
    Score,
}

impl Part {
    /// Every part, with its name in a model's file.
    pub const ALL: [(&str, Self); 11] = [
        ("unit", Self::Unit),
        ("objective", Self::Objective),
        ("context", Self::Context),
        ("unit_outlook", Self::UnitOutlook),
        ("unit_fate", Self::UnitFate),
        ("objective_outlook", Self::ObjectiveOutlook),
        ("objective_fate", Self::ObjectiveFate),
        ("overall", Self::Overall),
        ("action", Self::Action),
        ("blend", Self::Blend),
        ("score", Self::Score),
    ];

    /// Its inputs and outputs in a network of this width.
    pub const fn shape(self, width: usize) -> (usize, usize) {
        let half = width / 2;
        match self {
            Self::Unit => (UNIT, half),
            Self::Objective => (OBJECTIVE, half),
            Self::Context => (FACTS + 3 * half, width),
            Self::UnitOutlook | Self::ObjectiveOutlook => (width + half, half),
            Self::UnitFate | Self::ObjectiveFate => (half, 2),
            Self::Overall => (width, 3),
            Self::Action => (width + 3 * half + ACTION, width),
            Self::Blend => (width, half),
            Self::Score => (half, 1),
        }
    }
}

/// Outputs are worked out in blocks of this many.
pub(super) const LANES: usize = 16;
/// No one call of the kernel has more inputs.
const MOST_INPUTS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([f32; LANES]);

/// A row of weights for each input, then one of biases, each padded to whole blocks.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layer {
    blocks: Vec<Block>,
    outputs: usize,
}

impl Layer {
    /// `rows` holds the weights of each input in turn, and then the biases.
    pub(super) fn new(rows: &[f32], outputs: usize) -> Self {
        let block = |part: &[f32]| {
            let mut block = Block::default();
            block.0[..part.len()].copy_from_slice(part);
            block
        };
        let blocks = rows.chunks(outputs).flat_map(|row| row.chunks(LANES).map(block));
        Self { blocks: blocks.collect(), outputs }
    }

    /// What it was made from.
    pub(super) fn rows(&self) -> Vec<f32> {
        let rows = self.blocks.chunks(self.stride());
        rows.flat_map(|row| row.iter().flat_map(|block| block.0).take(self.outputs)).collect()
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.outputs.div_ceil(LANES)
    }

    /// Sets `sums` to the biases, and adds the first inputs.
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&self, simd: S, inputs: &[f32], sums: &mut [f32]) {
        let biases = &self.blocks[self.blocks.len() - self.stride()..];
        for (sums, bias) in sums.as_chunks_mut().0.iter_mut().zip(biases) {
            *sums = bias.0;
        }
        self.add(simd, 0, inputs, sums);
    }

    /// Adds to `sums` the inputs that start at number `first`.
    ///
    /// Most inputs are zero, and are passed over. Each output is summed in order, with no fused
    /// multiply, so that vectors of any width give the same bits. It must be inlined to take on the
    /// instructions that its caller was dispatched with.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, first: usize, inputs: &[f32], sums: &mut [f32]) {
        let mut live = [0_u64; MOST_INPUTS / 64];
        for (word, inputs) in live.iter_mut().zip(inputs.chunks(64)) {
            for (bit, &input) in inputs.iter().enumerate() {
                *word |= u64::from(input != 0.0) << bit;
            }
        }
        let live = &live[..inputs.len().div_ceil(64)];
        let weights =
            S::as_simd_f32s(bytemuck::cast_slice(&self.blocks[first * self.stride()..])).0;
        let sums = S::as_mut_simd_f32s(&mut sums[..self.stride() * LANES]).0;
        match sums.len() {
            1 => sweep::<S, 1>(simd, weights, inputs, live, sums),
            2 => sweep::<S, 2>(simd, weights, inputs, live, sums),
            4 => sweep::<S, 4>(simd, weights, inputs, live, sums),
            _ => sweep::<S, 8>(simd, weights, inputs, live, sums),
        }
    }
}

/// Works through the sums `N` vectors at a time, which stay in registers meanwhile.
#[inline(always)]
fn sweep<S: Simd, const N: usize>(
    simd: S,
    weights: &[S::f32s],
    inputs: &[f32],
    live: &[u64],
    sums: &mut [S::f32s],
) {
    let (sums, weights) = (sums.as_chunks_mut::<N>().0, weights.as_chunks::<N>().0);
    let stride = sums.len();
    for (column, sums) in sums.iter_mut().enumerate() {
        let mut held = *sums;
        for (word, &bits) in live.iter().enumerate() {
            let mut bits = bits;
            while bits != 0 {
                let place = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let input = simd.splat_f32s(inputs[place]);
                for (sum, &weight) in held.iter_mut().zip(&weights[place * stride + column]) {
                    *sum = simd.add_f32s(*sum, simd.mul_f32s(input, weight));
                }
            }
        }
        *sums = held;
    }
}
