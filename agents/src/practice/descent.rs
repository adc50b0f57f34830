//! One layer's way down the slopes. A hidden layer's step is made orthogonal, as in Muon (Jordan and others,
//! 2024), so that inputs which go together are not learnt twice over. A last layer's is Adam's.

use crate::layer::{LANES, Layer};

/// The part of each weight that is forgotten, at a rate of 1.
const DECAY: f32 = 0.02;

pub(super) struct Descent {
    columns: usize,
    /// For each number of the layer, the running means of its slope and of the square of that.
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Descent {
    pub(super) fn new(layer: &mut Layer) -> Self {
        let zeros = vec![0.0; layer.numbers().len()];
        Self { columns: layer.columns(), means: zeros.clone(), squares: zeros }
    }

    /// Moves the weights against the sum of some slopes.
    pub(super) fn step(&mut self, weights: &mut [f32], slopes: &[&[f32]], rate: f32) {
        let mut step = vec![0.0; weights.len()];
        slopes.iter().for_each(|slopes| add(&mut step, slopes, 1.0));

        for ((slope, mean), square) in step.iter_mut().zip(&mut self.means).zip(&mut self.squares) {
            *mean += 0.1 * (*slope - *mean);
            *square += 0.005 * (*slope * *slope - *square);
            *slope = *mean / (square.sqrt() + 1e-4);
        }
        if self.columns > LANES {
            orthogonalise(&mut step, self.columns);
        }
        weights
            .iter_mut()
            .zip(step)
            .for_each(|(weight, step)| *weight -= rate * (step + DECAY * *weight));
    }
}

#[inline]
fn add(sums: &mut [f32], row: &[f32], times: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, number)| *sum += times * number);
}

fn size(numbers: &[f32]) -> f32 {
    numbers.iter().map(|number| number * number).sum::<f32>().sqrt() + 1e-12
}

/// The product of a matrix and a square one, which have so many columns.
fn product(tall: &[f32], square: &[f32], columns: usize) -> Vec<f32> {
    let mut product = vec![0.0; tall.len()];
    for (sums, row) in product.chunks_mut(columns).zip(tall.chunks(columns)) {
        row.iter().zip(square.chunks(columns)).for_each(|(&times, other)| add(sums, other, times));
    }
    product
}

/// Makes a matrix's singular values about equal, by Newton-Schulz iteration. It keeps its size.
fn orthogonalise(matrix: &mut Vec<f32>, columns: usize) {
    let before = size(matrix);
    matrix.iter_mut().for_each(|number| *number /= before);
    // All the work is done on the small square, and on the factor that the iterations come to.
    let (mut gram, mut factor) = (vec![0.0; columns * columns], vec![0.0; columns * columns]);
    for row in matrix.chunks(columns) {
        gram.chunks_mut(columns).zip(row).for_each(|(sums, &times)| add(sums, row, times));
    }
    factor.iter_mut().step_by(columns + 1).for_each(|one| *one = 1.0);
    for _ in 0..4 {
        let mut next = product(&gram, &gram, columns);
        next.iter_mut().zip(&gram).for_each(|(next, gram)| *next = 2.0315 * *next - 4.775 * gram);
        next.iter_mut().step_by(columns + 1).for_each(|one| *one += 3.4445);
        factor = product(&factor, &next, columns);
        gram = product(&product(&next, &gram, columns), &next, columns);
    }
    *matrix = product(matrix, &factor, columns);
    let scale = before / size(matrix);
    matrix.iter_mut().for_each(|number| *number *= scale);
}
