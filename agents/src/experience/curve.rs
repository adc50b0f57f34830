//! A learned function from a row of numbers to two, through two hidden layers.

use crate::layer::{LANES, Layer, rectify};
use pulp::{Arch, Simd, WithSimd};

/// The widths of the hidden layers.
const WIDTH: usize = 64;
const NECK: usize = 32;

/// Its layers, in order. A row of inputs is given in parts, so that none need be copied.
#[derive(Clone, Debug)]
pub(crate) struct Curve(pub(super) [Layer; 3]);

/// The sums of the first inputs, which several rows may share.
#[derive(Clone, Copy)]
pub(crate) struct Begun {
    sums: [f32; WIDTH],
    inputs: usize,
}

impl Curve {
    /// The inputs and the outputs of each layer.
    pub(super) fn shapes(inputs: usize) -> [[usize; 2]; 3] {
        [[inputs, WIDTH], [WIDTH, NECK], [NECK, 2]]
    }

    #[inline]
    pub(crate) fn begin(&self, shared: &[f32]) -> Begun {
        Arch::new().dispatch(Begin(self, shared))
    }

    /// The outputs for the rest of a row.
    #[inline]
    pub(crate) fn finish(&self, begun: &Begun, parts: &[&[f32]]) -> [f32; 2] {
        Arch::new().dispatch(Finish(self, begun, parts))
    }

    /// Adds to `slopes` those of a loss, whose slope with each of a row's outputs is `pull`.
    pub(crate) fn learn(&self, parts: &[&[f32]], pull: [f32; 2], slopes: &mut Self) {
        Arch::new().dispatch(Learn { curve: self, parts, pull, slopes });
    }

    #[inline(always)]
    fn hidden<S: Simd>(
        &self,
        simd: S,
        mut begun: Begun,
        parts: &[&[f32]],
    ) -> ([f32; WIDTH], [f32; NECK]) {
        for part in parts {
            self.0[0].add(simd, begun.inputs, part, &mut begun.sums);
            begun.inputs += part.len();
        }
        let mut second = [0.0; NECK];
        rectify(&mut begun.sums);
        self.0[1].begin(simd, &begun.sums, &mut second);
        rectify(&mut second);
        (begun.sums, second)
    }
}

struct Begin<'a>(&'a Curve, &'a [f32]);

impl WithSimd for Begin<'_> {
    type Output = Begun;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Begun {
        let (Self(curve, shared), mut sums) = (self, [0.0; WIDTH]);
        curve.0[0].begin(simd, shared, &mut sums);
        Begun { sums, inputs: shared.len() }
    }
}

struct Finish<'a>(&'a Curve, &'a Begun, &'a [&'a [f32]]);

impl WithSimd for Finish<'_> {
    type Output = [f32; 2];

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> [f32; 2] {
        let (Self(curve, begun, parts), mut outputs) = (self, [0.0; LANES]);
        curve.0[2].begin(simd, &curve.hidden(simd, *begun, parts).1, &mut outputs);
        [outputs[0], outputs[1]]
    }
}

struct Learn<'a> {
    curve: &'a Curve,
    parts: &'a [&'a [f32]],
    pull: [f32; 2],
    slopes: &'a mut Curve,
}

impl WithSimd for Learn<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (Self { curve, parts, pull: given, slopes }, mut pull) = (self, [0.0; LANES]);
        let (first, second) = curve.hidden(simd, Begin(curve, &[]).with_simd(simd), parts);
        pull[..2].copy_from_slice(&given);
        slopes.0[2].add_slopes(&[&second], &pull);
        let pull = curve.0[2].pass_back(&second, &pull);
        slopes.0[1].add_slopes(&[&first], &pull);
        slopes.0[0].add_slopes(parts, &curve.0[1].pass_back(&first, &pull));
    }
}
