//! The things that a commander can use the network for.

use sandtable_engine::names::{self, UnknownName};

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    /// Its scores count beside the instinct's, in the search for an order.
    Orders,
    /// Its value counts beside the appraisal, in that search.
    Values,
    /// Its prior picks the plans to race.
    Plans,
    /// The games of a race are cut short, and it foresees their ends.
    Games,
}

/// Any number of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uses(u8);

impl Uses {
    pub(crate) const NONE: Self = Self(0);
    /// What `on` stands for: those that have won a sequential test.
    pub(crate) const ON: Self = Self(Self::only(Use::Orders).0 | Self::only(Use::Values).0);

    const fn only(one: Use) -> Self {
        Self(1 << one as u8)
    }

    pub(crate) fn has(self, one: Use) -> bool {
        self.0 & Self::only(one).0 != 0
    }

    /// Reads `on`, `off`, or names with `+` between them.
    pub(crate) fn read(text: &str) -> Result<Self, UnknownName> {
        let known = [
            ("on", Self::ON),
            ("off", Self::NONE),
            ("orders", Self::only(Use::Orders)),
            ("values", Self::only(Use::Values)),
            ("plans", Self::only(Use::Plans)),
            ("games", Self::only(Use::Games)),
        ];
        text.split('+').try_fold(Self::NONE, |all, word| {
            Ok(Self(all.0 | names::find("use of the network", word.trim(), known)?.0))
        })
    }
}
