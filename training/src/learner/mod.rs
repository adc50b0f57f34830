//! Fits a model to samples, with tch. It is open only for this crate's tests and its benchmark.

mod batch;
mod net;

pub use batch::Batch;
pub use net::{Net, Said, untrained};

use crate::samples::Samples;
use crate::{Losses, Plan, Stage, TrainError};
use sandtable_agents::network::Model;
use sandtable_engine::Rng;
use tch::nn::{AdamW, OptimizerConfig};
use tch::{Device, Kind, Reduction, Tensor};

/// The samples in a step.
const BATCH: usize = 256;
/// The samples that are dealt for each new one, in imitation and afterwards.
const PASSES: (usize, usize) = (10, 6);
/// An action that search tried is moved toward a score of this much for each usual gain.
const GAIN: f64 = 25.0;
/// It is moved this part of the way at first, and that part in the end, so that noise averages out.
const STRIDE: (f64, f64) = (0.4, 0.2);
/// The stride begins to shorten after this generation.
const LAST_LONG_STRIDE: f64 = 10.0;
/// One that it did not try is taught its old score, with this weight.
const UNTRIED: f64 = 0.1;
const VALUE_WEIGHT: f64 = 3.0;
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

/// The policy's loss, the lead's and the score's.
///
/// After imitation, scores are fitted by least squares. A few simulations give a gain that is mostly
/// noise, which cancels in a mean of gains and does not in a mean of softmaxes; and a divergence
/// would learn nothing about the actions that the policy thinks unlikely.
fn losses(said: &Said, batch: &Batch, stride: Option<f64>) -> [Tensor; 3] {
    let ([logits, gains], [leads, scores]) = (batch.advice(), batch.values());
    let policy = if let Some(stride) = stride {
        let tried = gains.ne(0.0).to_kind(Kind::Float);
        // A rescue is one long plan, which no short search can see the point of. It is unlearnt
        // unless the doctrine holds it fast.
        let goal = batch.doctrine() * batch.turnless() + gains * GAIN;
        let taught = &logits + (goal - &logits) * &tried * stride;
        let weights = tried * (1.0 - UNTRIED) + UNTRIED;
        let errors = batch.centred(&((&said.scores - taught) / (GAIN * stride)), &weights);
        errors.square() * weights
    } else {
        let taught = batch.by_menu(&(logits + gains));
        taught.exp() * (&taught - batch.by_menu(&said.scores))
    };
    [
        policy.sum(Kind::Float) / batch.places.1[0].max(1) as f64,
        said.leads.huber_loss(&leads, Reduction::Mean, 1.0),
        said.odds.binary_cross_entropy_with_logits::<Tensor>(&scores, None, None, Reduction::Mean),
    ]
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
    let steps = (passes * course.fresh / BATCH).max(20) as u32;
    let (mut means, mut dealt) = ([[0.0; 3]; 2], 0);
    let stride = match plan.from {
        Some(_) => STRIDE.1,
        None => {
            (STRIDE.0 * LAST_LONG_STRIDE / f64::from(course.generation)).clamp(STRIDE.1, STRIDE.0)
        }
    };
    let stride = course.start.map(|_| stride);
    let rate = plan.rate * stride.map_or(1.0, |stride| stride / STRIDE.0);
    for step in 0..steps {
        // A shuffle as it goes, so that no sample comes twice before all have come once.
        let mut deal = || {
            let (next, left) = (dealt % deck.len(), deck.len() - dealt % deck.len());
            deck.swap(next, next + rng.below(left));
            dealt += 1;
            deck[next].0.get(deck[next].1 as usize)
        };
        let batch = Batch::new(&(0..BATCH).map(|_| deal()).collect::<Vec<_>>(), device);
        let losses = losses(&net.forward(&batch), &batch, stride);
        // The rate falls to nothing, which averages out the noise in the samples.
        let done = f64::from(step) / f64::from(steps);
        optimiser.set_lr(rate * (1.0 - done) * (f64::from(step + 1) / 20.0).min(1.0));
        optimiser
            .backward_step_clip_norm(&(&losses[0] + (&losses[1] + &losses[2]) * VALUE_WEIGHT), 2.0);
        let tenth = steps / 10;
        for (means, counts) in means.iter_mut().zip([step < tenth, step >= steps - tenth]) {
            for (mean, loss) in means.iter_mut().zip(&losses).filter(|_| counts) {
                *mean += loss.double_value(&[]) as f32 / tenth as f32;
            }
        }
        watch(Stage::Learning, step + 1, steps);
    }
    let model = net.model().map_err(|why| failed(&format!("{why}; try a lower rate")))?;
    Ok((model, means.map(|[policy, lead, score]| Losses { policy, lead, score })))
}
