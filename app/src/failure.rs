//! The ways that a command can stop short, and their exit statuses.

use sandtable_engine::Error;
use sandtable_engine::files::Unwritten;
use sandtable_engine::names::UnknownName;
use sandtable_eval::{EntrantError, TournamentError};
use sandtable_training::TrainError;
use std::io;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    BadInput(String),
    #[error("{0}")]
    Failed(String),
    /// By Ctrl-C.
    #[error("{0}")]
    Stopped(String),
    /// Whoever was reading has gone. That is no fault.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    pub(crate) fn status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) => 1,
            Self::BadInput(_) => 2,
            Self::Stopped(_) => 130,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Write(_, cause) if cause.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            Error::Write(..) => Self::Failed(error.to_string()),
            _ => Self::BadInput(error.to_string()),
        }
    }
}

impl From<Unwritten> for Failure {
    fn from(error: Unwritten) -> Self {
        match error {
            Unwritten::Taken(_) => {
                Self::BadInput(format!("{error}: write elsewhere, or replace it with --force"))
            }
            Unwritten::Failed(error) => error.into(),
        }
    }
}

impl From<UnknownName> for Failure {
    fn from(error: UnknownName) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<EntrantError> for Failure {
    fn from(error: EntrantError) -> Self {
        match error {
            EntrantError::Shortage(..) => Self::Failed(error.to_string()),
            _ => Self::BadInput(error.to_string()),
        }
    }
}

impl From<TournamentError> for Failure {
    fn from(error: TournamentError) -> Self {
        match error {
            TournamentError::Entrant(error) => error.into(),
            TournamentError::ChangedPlayer(why) => Self::BadInput(format!(
                "{why}. Play it afresh with a new --out, or give --allow-changed-players to count the games together"
            )),
            TournamentError::Threads(_) | TournamentError::Storage(_) => {
                Self::Failed(error.to_string())
            }
            _ => Self::BadInput(error.to_string()),
        }
    }
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        match error {
            TrainError::Input(why) => Self::BadInput(why),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(error.to_string()),
        }
    }
}
