//! Every fault of a scenario file at once, for its author.

use crate::scenario::Audits;
use crate::{Error, Scenario, Source};
use std::fmt;

/// What is wrong with the file of a scenario, a plan or a rule book.
pub struct Faults {
    errors: Vec<Error>,
    sketch: Option<Box<Scenario>>,
}

impl Faults {
    /// These faults, of which there must be one at least.
    #[doc(hidden)]
    pub fn new(errors: Vec<Error>) -> Self {
        Self { errors, sketch: None }
    }

    pub(crate) fn into_errors(self) -> Vec<Error> {
        self.errors
    }

    /// Each fault, in the order of the file. There is at least one.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// What could be read of the battle, for the editor to draw. It is not fit to play.
    #[doc(hidden)]
    pub fn sketch(&self) -> Option<&Scenario> {
        self.sketch.as_deref()
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.errors.iter().map(Error::to_string)).join("\n"))
    }
}

impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.errors.fmt(f)
    }
}

impl std::error::Error for Faults {}

impl From<Error> for Faults {
    fn from(error: Error) -> Self {
        Self::new(vec![error])
    }
}

/// The first of them.
impl From<Faults> for Error {
    fn from(mut faults: Faults) -> Self {
        faults.errors.swap_remove(0)
    }
}

impl Scenario {
    /// As [`parse`](Self::parse), but it gives every fault. It also refuses what could be played and
    /// cannot have been meant: a zone too small for its troops, or an objective out of reach.
    ///
    /// ```
    /// use sandtable_engine::{Scenario, Source};
    ///
    /// let text = Scenario::load("scruby-outpost")?.toml().replace("turns =", "turms =");
    /// let text = text.replacen("\"regulars\"", "\"regulers\"", 1);
    /// let faults = Scenario::check(&Source::new("mine.toml", &text)).err().unwrap();
    /// assert_eq!(faults.errors().len(), 2);
    /// assert!(faults.to_string().contains("did you mean `regulars`?"));
    /// # Ok::<(), sandtable_engine::Error>(())
    /// ```
    pub fn check(source: &Source) -> Result<Self, Faults> {
        let reading = Self::read(source, None, Audits::All);
        match reading.game {
            Some(scenario) if reading.faults.is_empty() => Ok(scenario),
            sketch => Err(Faults { errors: reading.faults, sketch: sketch.map(Box::new) }),
        }
    }
}
