//! Why the rules refuse an order.

use crate::geometry::Distance;
use std::fmt;

/// Why an order is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The clause of the rules, or 0 where none is to blame.
    pub clause: u8,
    /// The reason, in a sentence.
    pub reason: &'static str,
    /// For an order that reaches too far: what it needs, and what is allowed.
    pub measured: Option<(Distance, Distance)>,
    /// The order is only out of its time: it might do in another step.
    pub untimely: bool,
}

impl Refusal {
    /// A refusal under `clause`.
    pub const fn new(clause: u8, reason: &'static str) -> Self {
        Self { clause, reason, measured: None, untimely: false }
    }

    /// One for an order that is out of its time.
    pub const fn untimely(clause: u8, reason: &'static str) -> Self {
        Self { untimely: true, ..Self::new(clause, reason) }
    }

    /// Refuses if `broken`.
    #[inline]
    pub fn when(self, broken: bool) -> Result<(), Self> {
        if broken { Err(self) } else { Ok(()) }
    }

    /// Refuses, with the figures, if `needed` is more than `allowed`.
    #[inline]
    pub fn when_over(self, needed: Distance, allowed: Distance) -> Result<(), Self> {
        Self { measured: Some((needed, allowed)), ..self }.when(needed > allowed)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason)?;
        if let Some((needed, allowed)) = self.measured {
            write!(f, ": it needs {needed} and has {allowed}")?;
        }
        if self.clause > 0 { write!(f, " (rule {})", self.clause) } else { Ok(()) }
    }
}

impl std::error::Error for Refusal {}
