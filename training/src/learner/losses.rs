//! What the network is fitted to.

use super::batch::Batch;
use super::net::Said;
use sandtable_agents::sparring::LEAST_LOGIT;
use tch::{Kind, Reduction, Tensor};

/// An action that was tried is moved toward a score of this much for each usual gain.
const GAIN: f64 = 25.0;
/// One that was not is taught its old score, with this weight.
const UNTRIED: f64 = 0.1;
/// The doctrine's opinion is added, so that it stands where there is nothing to choose: this many logits each time
/// that an action falls e times as far behind its favourite, from that far.
const MAGNET: (f64, f64) = (0.5, 0.03);
/// A rescue is one long plan, which no short search can see the point of. It is unlearnt unless the doctrine
/// holds it fast, by this many logits for a point of its score.
const IN_A_MISSION: f64 = 20.0;

/// What each loss counts for.
pub(super) const WEIGHTS: [f64; 4] = [1.0, 3.0, 3.0, 1.0];

/// The policy's loss, the lead's, the score's and the plans'. After imitation, scores are moved a `stride` of
/// the way to what was found.
///
/// They are then fitted by least squares. A few simulations give a gain that is mostly noise, which cancels in
/// a mean of gains and does not in a mean of softmaxes; and a divergence would learn nothing about the actions
/// that the policy thinks unlikely.
pub(super) fn losses(said: &Said, batch: &Batch, stride: Option<f64>) -> [Tensor; 4] {
    let ([logits, gains], [leads, scores, merits, valued, raced]) =
        (batch.advice(), batch.targets());
    let policy = if let Some(stride) = stride {
        let (tried, doctrine) = (gains.ne(0.0).to_kind(Kind::Float), batch.doctrine());
        let magnet = (&doctrine / -MAGNET.1).log1p() * -MAGNET.0
            + (doctrine * IN_A_MISSION).clamp_min(f64::from(LEAST_LOGIT)) * batch.missions();
        let step = batch.centred(&(magnet + gains * GAIN - &logits), &tried) * &tried * stride;
        let weights = tried * (1.0 - UNTRIED) + UNTRIED;
        batch.centred(&(&said.scores - logits - step), &weights).square() * weights
            / (0.4 * GAIN * GAIN * stride)
    } else {
        let taught = batch.by_menu(&(logits + gains));
        taught.exp() * (&taught - batch.by_menu(&said.scores))
    };
    let mean = |losses: Tensor, counted: &Tensor| {
        (losses * counted).sum(Kind::Float) / counted.sum(Kind::Float).clamp_min(1.0)
    };
    [
        policy.sum(Kind::Float) / batch.places.1[0].max(1) as f64,
        mean(said.leads.huber_loss(&leads, Reduction::None, 1.0), &valued),
        mean(
            said.odds.binary_cross_entropy_with_logits::<Tensor>(
                &scores,
                None,
                None,
                Reduction::None,
            ),
            &valued,
        ),
        mean(said.merits.huber_loss(&merits, Reduction::None, 1.0), &raced),
    ]
}
