//! Fits a model to samples, with tch. It is open only for this crate's tests and its benchmark.

mod batch;
mod losses;
mod net;

pub use batch::Batch;
pub use net::{Net, Said, untrained};

use crate::samples::Samples;
use crate::{Losses, Plan, Stage, TrainError};
use losses::{WEIGHTS, losses};
use rayon::prelude::*;
use sandtable_agents::network::Model;
use sandtable_engine::Rng;
use tch::nn::{AdamW, OptimizerConfig};
use tch::{Device, Kind, Tensor};

/// A step has one in this many of the new samples, but at least so many and at most so many.
const BATCH: (usize, usize, usize) = (96, 256, 2048);
/// The samples that are dealt for each new one, in imitation and afterwards.
const PASSES: (usize, usize) = (6, 2);
/// The least and the greatest part of the way to what search found that scores are moved.
const STRIDE: (f64, f64) = (0.08, 0.25);
/// After this generation the stride and the rate fall, so that noise averages out.
const LAST_LONG_STRIDE: f64 = 8.0;
/// A model that a run starts from is taken to have had this many.
const AGE: f64 = 24.0;
/// The batches that are made ready together, on all threads.
const AT_ONCE: usize = 16;
const DECAY: f64 = 0.05;

/// One generation's learning.
pub(crate) struct Course<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) device: Device,
    /// With none, a new model imitates the samples' teacher.
    pub(crate) start: Option<&'a Model>,
    pub(crate) window: &'a [Samples],
    /// How many of the samples are new.
    pub(crate) fresh: usize,
    pub(crate) generation: u32,
    pub(crate) seed: u64,
}

/// libtorch's device for the one that was asked for.
pub(crate) fn find(wanted: crate::Device) -> Result<Device, TrainError> {
    let found = wanted.among(tch::Cuda::device_count() as usize, tch::utils::has_mps());
    Ok(match found.map_err(TrainError::Input)? {
        crate::Device::Cuda(number) => Device::Cuda(number),
        crate::Device::Mps => Device::Mps,
        _ => Device::Cpu,
    })
}

/// Gives the new model, and its losses over the first and the last tenth of the course.
pub(crate) fn learn(
    course: &Course,
    watch: &dyn Fn(Stage, u32, u32),
) -> Result<(Model, [Losses; 2]), TrainError> {
    let (Course { plan, window, .. }, mut rng) = (course, Rng::new(course.seed));
    let failed =
        |why: &dyn std::fmt::Display| TrainError::Failed(format!("learning failed: {why}"));
    tch::set_num_threads(rayon::current_num_threads() as i32);
    let device = course.device;
    let net = match course.start {
        Some(model) => Net::new(model, device),
        None => Net::new(&untrained(&plan.rules, plan.width, &mut rng)?, device),
    };
    let optimiser =
        AdamW { wd: DECAY, beta2: 0.99, ..AdamW::default() }.build(&net.store, plan.rate);
    let mut optimiser = optimiser.map_err(|why| failed(&why))?;
    let mut deck: Vec<_> = window
        .iter()
        .flat_map(|samples| (0..samples.len() as u32).map(move |at| (samples, at)))
        .collect();
    if deck.is_empty() {
        return Err(failed(&"the games gave no samples"));
    }
    let passes = if course.start.is_some() { PASSES.1 } else { PASSES.0 };
    let size = (course.fresh / BATCH.0).clamp(BATCH.1, BATCH.2);
    let steps = (passes * course.fresh / size).max(20);
    let age = f64::from(course.generation) + if plan.from.is_some() { AGE } else { 0.0 };
    let damping = (LAST_LONG_STRIDE / age).min(1.0).powf(0.7);
    let stride = course.start.map(|_| (damping / 2.0).clamp(STRIDE.0, STRIDE.1));

    // A shuffle as it goes, so that no sample comes twice before all have come once.
    let mut dealt = 0;
    let mut deal = || {
        let (next, left) = (dealt % deck.len(), deck.len() - dealt % deck.len());
        deck.swap(next, next + rng.below(left));
        dealt += 1;
        deck[next].0.get(deck[next].1 as usize)
    };
    let (mut ready, mut seen) = (Vec::new(), Vec::new());
    for step in 0..steps {
        if ready.is_empty() {
            let hands =
                (0..AT_ONCE.min(steps - step)).map(|_| Vec::from_iter((0..size).map(|_| deal())));
            ready = Vec::from_iter(hands).par_iter().map(|hand| Batch::new(hand, device)).collect();
        }
        let batch = ready.pop().expect("some were just made");
        let losses = losses(&net.forward(&batch), &batch, stride);
        // The rate falls to nothing, which averages out the noise in the samples.
        let left = 1.0 - step as f64 / steps as f64;
        optimiser.set_lr(plan.rate * damping * left * ((step + 1) as f64 / 20.0).min(1.0));
        let total = losses.iter().zip(WEIGHTS).map(|(loss, weight)| loss * weight).sum::<Tensor>();
        optimiser.backward_step_clip_norm(&total, 2.0);
        seen.push(Tensor::stack(&losses, 0).detach());
        watch(Stage::Learning, step as u32 + 1, steps as u32);
    }
    let means = [&seen[..steps / 10], &seen[steps - steps / 10..]].map(|losses| {
        let means = Tensor::stack(losses, 0).mean_dim(0, false, Kind::Float);
        let [policy, lead, score, plans] = [0, 1, 2, 3].map(|at| means.double_value(&[at]) as f32);
        Losses { policy, lead, score, plans }
    });
    let model =
        net.model(&plan.rules).map_err(|why| failed(&format!("{why}; try a lower rate")))?;
    Ok((model, means))
}
