//! Self-play and training for Sandtable's network.
//!
//! A [`Run`] is a folder in which each generation plays, learns and is tested. The stages meet only
//! through its files, so any of them resumes after a kill, and self-play can be shared among
//! machines. Only learning needs libtorch, which is behind the feature `train`.
//!
//! ```
//! use sandtable_training::{Plan, Run};
//!
//! let folder = tempfile::tempdir()?;
//! let mut plan = Plan::new("scruby")?;
//! plan.generations = 3;
//! Run::open(folder.path(), plan.clone())?.store()?;
//! // On any machine that has the folder:
//! assert_eq!(Run::plan_in(folder.path())?, Some(plan));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without the learner, nothing reads samples or tests a model.
#![cfg_attr(not(feature = "train"), allow(dead_code))]

#[cfg(feature = "train")]
#[doc(hidden)]
pub mod learner;

mod battles;
mod device;
mod error;
mod folder;
mod gate;
mod plan;
mod progress;
mod run;
mod samples;
mod stories;

pub use device::Device;
pub use error::TrainError;
pub use plan::Plan;
pub use progress::{Generation, Losses, Match, Stage};
pub use run::Run;
