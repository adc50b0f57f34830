//! A fitted function from a row of numbers to two: one hidden layer, and no more.

use serde::{Deserialize, Serialize};

/// The width of the hidden layer.
pub const WIDTH: usize = 16;

/// Its weights: a row for each input, one for the hidden layer's biases, one for each output, and a
/// last that begins with the outputs' biases.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Curve(pub Vec<[f32; WIDTH]>);

impl Curve {
    /// The rows of weights that do not belong to an input.
    pub const OTHER_ROWS: usize = 4;

    /// The hidden layer. Each lane is summed in order, so any width of vector gives the same bits.
    #[inline]
    pub fn hidden<const N: usize>(&self, inputs: &[f32; N]) -> [f32; WIDTH] {
        let mut sums = self.0[N];
        for (input, row) in inputs.iter().zip(&self.0[..N]) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums.map(|sum| sum.max(0.0))
    }

    /// Both outputs.
    #[inline]
    pub fn at<const N: usize>(&self, inputs: &[f32; N]) -> [f32; 2] {
        let hidden = self.hidden(inputs);
        [0, 1].map(|output| {
            let terms = hidden.iter().zip(&self.0[N + 1 + output]);
            terms.fold(self.0[N + 3][output], |sum, (hidden, weight)| sum + hidden * weight)
        })
    }
}

/// An S-curve from -1 to 1.
#[inline]
pub fn ogive(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}
