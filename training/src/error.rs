//! What can go wrong in training.

use sandtable_agents::network::ModelError;
use std::fmt::Display;
use std::path::Path;

/// Why training cannot go on. What it has finished is kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// A setting, a scenario or a file in the folder is wrong.
    #[error("{0}")]
    Input(String),
    /// The disk or the learner failed.
    #[error("{0}")]
    Failed(String),
}

impl TrainError {
    pub(crate) fn reading(path: &Path, why: impl Display) -> Self {
        Self::Input(format!("cannot read {}: {why}", path.display()))
    }

    pub(crate) fn writing(path: &Path, why: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {why}", path.display()))
    }
}

impl From<sandtable_engine::Error> for TrainError {
    fn from(error: sandtable_engine::Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<ModelError> for TrainError {
    fn from(error: ModelError) -> Self {
        Self::Input(error.to_string())
    }
}
