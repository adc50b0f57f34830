//! Why an agent cannot be entered.

use sandtable_agents::SpecError;

/// Why a name is not an entrant, or an entrant cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EntrantError {
    /// It is no built-in agent.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// Its command is malformed, or cannot be started.
    #[error("{0}")]
    Command(String),
    /// The system is out of processes, descriptors or memory, so this program cannot be started.
    #[error("the system has no room to start `{0}`: {1}. Use fewer threads, or raise its limits")]
    Shortage(String, std::io::Error),
    /// It has no agent for this rule set.
    #[error("`{0}` does not play the rule set `{1}`")]
    CannotPlay(String, &'static str),
}
