//! Why a tournament fails.

use crate::EntrantError;

/// Why a tournament cannot be played, or its database used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There is nothing to play.
    #[error("a tournament needs at least one scenario, two agents and one pair")]
    TooSmall,

    /// A bot cannot be started, or an entrant has no agent for a scenario's rule set.
    #[error(transparent)]
    Entrant(#[from] EntrantError),
    /// Settings that do not go together, or a file that is not what it must be.
    #[error("{0}")]
    Invalid(String),
    /// A player is not the one that played the other games.
    #[error("{0}")]
    ChangedPlayer(String),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The database could not be written.
    #[error("{0}")]
    Storage(String),
    /// It was told to stop, after this many games.
    #[error("stopped after {0} games")]
    Stopped(u64),
}
