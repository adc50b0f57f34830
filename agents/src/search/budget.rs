//! How long to think.

use std::time::Duration;

/// How long to think. Search may stop sooner if the choice is plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// At most this many simulations. The result is repeatable.
    Simulations(u32),
    /// About this long at most.
    Time(Duration),
    /// At most this many simulations, and about this long at most.
    Both(u32, Duration),
}

impl Budget {
    pub(super) fn limits(self) -> (Option<u32>, Option<Duration>) {
        match self {
            Self::Simulations(simulations) => (Some(simulations), None),
            Self::Time(time) => (None, Some(time)),
            Self::Both(simulations, time) => (Some(simulations), Some(time)),
        }
    }

    /// About how many simulations it pays for, in a small battle.
    pub(crate) fn scale(self) -> u32 {
        let (simulations, time) = self.limits();
        let in_time = time.map(|time| u32::try_from(time.as_millis() * 8).unwrap_or(u32::MAX));
        simulations.into_iter().chain(in_time).min().unwrap_or(0).max(1)
    }

    /// The same budget, cut off after `most`.
    pub(crate) fn within(self, most: Duration) -> Self {
        let (simulations, time) = self.limits();
        let time = time.map_or(most, |time| time.min(most));
        simulations.map_or(Self::Time(time), |simulations| Self::Both(simulations, time))
    }
}
