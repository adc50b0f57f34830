//! What a run has done so far.

use serde::{Deserialize, Serialize};

/// What is being done now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Games are being played, to learn from.
    Playing,
    /// A new model is being fitted to them.
    Learning,
    /// It is playing its matches.
    Testing,
}

/// One finished generation.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Generation {
    /// Its number, from 1.
    pub number: u32,
    /// It learnt from the commander, and not from self-play.
    pub imitation: bool,
    /// The games that it played to learn from.
    pub games: u64,
    /// The decisions in them that were searched.
    pub searched: u64,
    /// The losses as its learning began.
    pub first_losses: Losses,
    /// The losses as it ended.
    pub losses: Losses,
    /// Its model against the best so far, if there was one.
    pub against_best: Option<Match>,
    /// Its model against `doctrine`.
    pub against_doctrine: Match,
    /// Its model became the best.
    pub promoted: bool,
    /// The time that it took to play, to learn and to test, leaving out work done by shards or
    /// before a restart.
    pub seconds: [f32; 3],
    /// The processor's time for all that, over all threads, if it is known.
    #[serde(default)]
    pub processor_seconds: Option<f32>,
}

/// Mean losses over some batches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Losses {
    /// In imitation, the divergence from the teacher in nats; afterwards, the squared error of a
    /// menu's scores.
    pub policy: f32,
    /// The error in the lead.
    pub lead: f32,
    /// The cross-entropy of the result.
    pub score: f32,
    /// The error in the merits of plans.
    #[serde(default)]
    pub plans: f32,
}

/// The result of a match between two agents that do not search.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The pairs of games.
    pub pairs: u64,
    /// The mean score.
    pub score: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}
