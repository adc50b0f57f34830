//! A layer of weights, and the one kernel that applies it.

use bytemuck::{Pod, Zeroable};
use pulp::Simd;

/// Outputs are worked out in blocks of this many.
pub(crate) const LANES: usize = 16;
/// No one call of the kernel has more inputs.
const MOST_INPUTS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([f32; LANES]);

/// A row of weights for each input, then one of biases, each padded to whole blocks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    blocks: Vec<Block>,
    outputs: usize,
}

impl Layer {
    /// `rows` holds the weights of each input in turn, and then the biases.
    pub(crate) fn new(rows: &[f32], outputs: usize) -> Self {
        let block = |part: &[f32]| {
            let mut block = Block::default();
            block.0[..part.len()].copy_from_slice(part);
            block
        };
        let blocks = rows.chunks(outputs).flat_map(|row| row.chunks(LANES).map(block));
        Self { blocks: blocks.collect(), outputs }
    }

    /// What it was made from.
    pub(crate) fn rows(&self) -> Vec<f32> {
        let rows = self.blocks.chunks(self.stride());
        rows.flat_map(|row| row.iter().flat_map(|block| block.0).take(self.outputs)).collect()
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.outputs.div_ceil(LANES)
    }

    /// Sets `sums` to the biases, and adds the first inputs.
    #[inline(always)]
    pub(crate) fn begin<S: Simd>(&self, simd: S, inputs: &[f32], sums: &mut [f32]) {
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
    pub(crate) fn add<S: Simd>(&self, simd: S, first: usize, inputs: &[f32], sums: &mut [f32]) {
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

/// The backward pass. A `pull` is the slope of a loss with each output, padded to whole blocks.
impl Layer {
    /// The numbers in each row, with their padding.
    pub(crate) fn columns(&self) -> usize {
        self.stride() * LANES
    }

    /// All its numbers, padding and all.
    pub(crate) fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.blocks)
    }

    #[inline(always)]
    fn row(&self, input: usize) -> std::ops::Range<usize> {
        input * self.stride() * LANES..(input + 1) * self.stride() * LANES
    }

    /// Taking this layer for a table of slopes, adds those of the weights of these inputs and of the biases.
    #[inline(always)]
    pub(crate) fn add_slopes(&mut self, parts: &[&[f32]], pull: &[f32]) {
        let mut number = 0;
        for part in parts.iter().chain(&[&[1.0][..]]) {
            for &input in *part {
                if input != 0.0 {
                    let row = self.row(number);
                    let slopes = self.numbers()[row].iter_mut();
                    slopes.zip(pull).for_each(|(slope, pull)| *slope += input * pull);
                }
                number += 1;
            }
        }
    }

    /// The pull on each of its inputs, which are rectified.
    #[inline(always)]
    pub(crate) fn pass_back<const N: usize>(&self, inputs: &[f32; N], pull: &[f32]) -> [f32; N] {
        let (weights, mut pulls) = (bytemuck::cast_slice::<_, f32>(&self.blocks), [0.0; N]);
        for number in (0..N).filter(|&number| inputs[number] > 0.0) {
            let mut sums = [0.0; LANES];
            let row = weights[self.row(number)].as_chunks::<LANES>().0;
            for (weights, pull) in row.iter().zip(pull.as_chunks::<LANES>().0) {
                (0..LANES).for_each(|lane| sums[lane] += weights[lane] * pull[lane]);
            }
            pulls[number] = sums.iter().sum();
        }
        pulls
    }
}

#[inline(always)]
pub(crate) fn rectify(sums: &mut [f32]) {
    for sum in sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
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
