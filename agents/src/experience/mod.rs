//! What has been learnt in [practice](crate::practice): four small curves.

mod curve;

pub(crate) use curve::Curve;

use crate::layer::Layer;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sandtable_engine::Rng;
use std::sync::LazyLock;

/// The inputs of each curve. Those who fill the rows are checked against these when they are compiled.
pub(crate) const OF_AN_ORDER: usize = 357;
pub(crate) const OF_A_FATE: usize = 60;
pub(crate) const OF_A_CONTEST: usize = 31;
pub(crate) const OF_A_MISSION: usize = 24;

const CURVES: [(&str, usize); 4] = [
    ("order", OF_AN_ORDER),
    ("unit", OF_A_FATE),
    ("ground", OF_A_CONTEST),
    ("mission", OF_A_MISSION),
];

/// The curves.
#[derive(Clone, Debug)]
pub struct Experience {
    /// For an order: how much better it is than its doctrine thinks.
    pub(crate) order: Curve,
    /// For a unit: the parts that are lost and brought off.
    pub(crate) unit: Curve,
    /// For a side's claim to an objective: at the end, and until then.
    pub(crate) ground: Curve,
    /// For a mission: who gets its prize.
    pub(crate) mission: Curve,
}

/// The name, the inputs and the outputs of every layer.
fn layout() -> impl Iterator<Item = (String, [usize; 2])> {
    CURVES.into_iter().flat_map(|(name, inputs)| {
        (0..)
            .zip(Curve::shapes(inputs))
            .map(move |(depth, shape)| (format!("{name}.{depth}"), shape))
    })
}

impl Experience {
    /// That which comes with Sandtable: the `general` school's, or else that of the published games.
    #[inline]
    pub fn built_in(general: bool) -> &'static Self {
        static BUILT_IN: LazyLock<[Experience; 2]> = LazyLock::new(|| {
            sandtable_models::EXPERIENCE
                .map(|bytes| Experience::from_bytes(bytes).expect("tested to be sound"))
        });
        &BUILT_IN[usize::from(general)]
    }

    /// `rows` gives a layer's weights and then its biases, from its name and its shape.
    fn new(mut rows: impl FnMut(&str, [usize; 2]) -> Option<Vec<f32>>) -> Option<Self> {
        let mut layers =
            layout().map(|(name, shape)| Some(Layer::new(&rows(&name, shape)?, shape[1])));
        let mut curve = || Some(Curve([layers.next()??, layers.next()??, layers.next()??]));
        Some(Self { order: curve()?, unit: curve()?, ground: curve()?, mission: curve()? })
    }

    /// None at all: every curve gives zero, and is ready to learn.
    pub fn raw(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let rows = |_: &str, [inputs, outputs]: [usize; 2]| {
            let size = if outputs > 2 { 0.5 } else { 0.0 };
            let weights = (0..inputs * outputs).map(|_| size * (rng.fraction() - 0.5));
            Some(weights.chain(vec![0.0; outputs]).collect())
        };
        Self::new(rows).expect("every layer was given")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let tensors = SafeTensors::deserialize(bytes).ok()?;
        Self::new(|name, [inputs, outputs]| {
            let tensor = tensors.tensor(name).ok()?;
            let fits = tensor.dtype() == Dtype::F32 && tensor.shape() == [inputs + 1, outputs];
            fits.then(|| bytemuck::pod_collect_to_vec(tensor.data()))
        })
    }

    /// As safetensors.
    pub fn to_bytes(&self) -> Vec<u8> {
        let curves = [&self.order, &self.unit, &self.ground, &self.mission];
        let rows = Vec::from_iter(curves.iter().flat_map(|curve| &curve.0).map(Layer::rows));
        let tensors = layout().zip(&rows).map(|((name, [inputs, outputs]), rows)| {
            let tensor =
                TensorView::new(Dtype::F32, vec![inputs + 1, outputs], bytemuck::cast_slice(rows));
            (name, tensor.expect("its shape is the layer's"))
        });
        safetensors::serialize(tensors, None).expect("its header is small")
    }

    /// Its layers. The first three are those of `order`.
    pub(crate) fn layers(&mut self) -> impl Iterator<Item = &mut Layer> {
        let curves = [&mut self.order, &mut self.unit, &mut self.ground, &mut self.mission];
        curves.into_iter().flat_map(|curve| &mut curve.0)
    }
}

#[test]
fn a_curve_learns_along_its_true_slopes() {
    let (mut experience, mut rng) = (Experience::built_in(false).clone(), Rng::new(1));
    let inputs: [f32; OF_A_MISSION] = std::array::from_fn(|_| rng.fraction() * rng.below(2) as f32);
    let (shared, own) = inputs.split_at(4);
    let mut slopes = experience.clone();
    slopes.layers().for_each(|layer| layer.numbers().fill(0.0));
    experience.mission.learn(&[shared, own], [1.0, 0.0], &mut slopes.mission);
    for depth in 0..3 {
        // A short step along one layer's slopes should raise the output by their square.
        let (slopes, curve) = (slopes.mission.0[depth].numbers(), &mut experience.mission);
        let square: f32 = slopes.iter().map(|slope| slope * slope).sum();
        let mut output_after = |step: f32| {
            let weights = curve.0[depth].numbers().iter_mut();
            weights.zip(&*slopes).for_each(|(weight, slope)| *weight += step * slope / square);
            curve.finish(&curve.begin(shared), &[own])[0]
        };
        let (after, before) = (output_after(0.001), output_after(-0.001));
        assert!((after - before - 0.001).abs() < 0.00005, "{depth}: {before} {after}");
    }
}

#[test]
fn it_is_read_as_it_was_written_and_only_if_it_is_whole() {
    let bytes = sandtable_models::EXPERIENCE[0];
    assert!(Experience::built_in(false).to_bytes() == bytes);
    assert!(Experience::from_bytes(&bytes[..bytes.len() - 4]).is_none());
    assert!(Experience::from_bytes(sandtable_models::NETWORK).is_none());
}
