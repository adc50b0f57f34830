//! What can befall a unit, and tables that say which does.

use super::condition::{About, Clash, Condition};
use super::glossary::Glossary;
use crate::battlefield::{MOST_STRENGTH, count};
use crate::mechanisms::ratio;
use crate::scenario::values::{choice, flag, text, whole};
use crate::scenario::{Field, Sheet};
use serde::{Deserialize, Serialize};

const MOST_ROWS: usize = 48;

/// What one throw does to a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::book) struct Harm {
    pub(in crate::book) loses: u8,
    pub(in crate::book) pins: u8,
    pub(in crate::book) shaken: bool,
    pub(in crate::book) recoils: bool,
    pub(in crate::book) retires: bool,
    /// It has lost a melee.
    pub(in crate::book) beaten: bool,
}

impl Harm {
    pub(in crate::book) const NONE: Self =
        Self { loses: 0, pins: 0, shaken: false, recoils: false, retires: false, beaten: false };

    const NAMES: [(&str, Self); 5] = [
        ("pinned", Self { pins: 1, ..Self::NONE }),
        ("shaken", Self { shaken: true, ..Self::NONE }),
        ("recoils", Self { recoils: true, ..Self::NONE }),
        ("retires", Self { retires: true, ..Self::NONE }),
        ("destroyed", Self { loses: MOST_STRENGTH, ..Self::NONE }),
    ];

    pub(in crate::book) fn is_none(&self) -> bool {
        *self == Self::NONE
    }

    #[inline]
    pub(in crate::book) fn and(self, other: Self) -> Self {
        Self {
            loses: self.loses.saturating_add(other.loses).min(MOST_STRENGTH),
            pins: self.pins.saturating_add(other.pins),
            shaken: self.shaken | other.shaken,
            recoils: self.recoils | other.recoils,
            retires: self.retires | other.retires,
            beaten: self.beaten | other.beaten,
        }
    }

    /// How much of a unit it puts out of the fight for a time, for those who must weigh it.
    #[inline]
    pub(in crate::book) fn setback(self) -> f32 {
        let parts =
            [(self.retires, 1.0), (self.shaken, 0.7), (self.pins > 0, 0.4), (self.recoils, 0.2)];
        parts.into_iter().find(|&(so, _)| so).map_or(0.0, |(_, part)| part)
    }

    /// What a unit does, where its strength is counted in `strength`.
    pub(in crate::book) fn words(self, strength: &str) -> String {
        let words = [
            (self.loses > 0, format!("loses {}", count(self.loses, strength))),
            (self.pins > 0, format!("takes {}", count(self.pins, "pin"))),
            (self.shaken, "is shaken".into()),
            (self.retires, "retires".into()),
            (self.recoils && !self.retires, "recoils".into()),
        ];
        match Vec::from_iter(words.into_iter().filter(|it| it.0).map(|it| it.1)).join(" and ") {
            _ if self.loses >= MOST_STRENGTH => "is destroyed".into(),
            words if words.is_empty() => "is unharmed".into(),
            words => words,
        }
    }
}

/// One row of a table of results.
#[derive(Clone, Debug)]
pub(in crate::book) struct Outcome {
    /// The least margin or, on an odds table, the least roll.
    pub(in crate::book) least: i32,
    /// The lowest column of an odds table.
    pub(in crate::book) odds: Option<i32>,
    /// The winner's total must be twice the loser's.
    pub(in crate::book) doubled: bool,
    pub(in crate::book) when: Condition,
    pub(in crate::book) harm: Harm,
}

/// A table of results. The last row that fits counts.
#[derive(Clone, Debug, Default)]
pub(in crate::book) struct Outcomes(pub(in crate::book) Vec<Outcome>);

impl Outcomes {
    /// A bit for each row whose condition holds.
    #[inline]
    pub(in crate::book) fn open_to(&self, clash: &Clash) -> u64 {
        self.0
            .iter()
            .zip(0..)
            .fold(0, |bits, (row, bit)| bits | u64::from(row.when.holds(clash)) << bit)
    }

    /// The result among the `open` rows, of a margin or a roll in a column.
    #[inline]
    pub(in crate::book) fn result(
        &self,
        open: u64,
        score: i32,
        doubled: bool,
        column: i32,
    ) -> Harm {
        let fits = |&(bit, row): &(usize, &Outcome)| {
            open >> bit & 1 == 1
                && score >= row.least
                && (doubled || !row.doubled)
                && row.odds.is_none_or(|least| column >= least)
        };
        self.0.iter().enumerate().rfind(fits).map_or(Harm::NONE, |(_, row)| row.harm)
    }

    /// The result of winning, or of failing, by a margin.
    #[inline]
    pub(in crate::book) fn by(&self, margin: i32, clash: &Clash) -> Harm {
        self.result(self.open_to(clash), margin, false, 0)
    }

    pub(super) fn harms(&self) -> impl Iterator<Item = Harm> {
        self.0.iter().map(|row| row.harm)
    }
}

/// What the rows of a table go by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Margin,
    /// A margin, or one total's being twice the other.
    Totals,
    Odds,
}

impl Glossary<'_> {
    /// The keys `loses` and `effect` of a table.
    fn harm_in(&self, sheet: &mut Sheet) -> Harm {
        let harm = Harm {
            loses: self.count(&sheet.key("loses"), 0..=MOST_STRENGTH.into(), 0),
            ..Harm::NONE
        };
        let effects = sheet.key("effect").items(Harm::NAMES.len(), "effects");
        effects
            .iter()
            .fold(harm, |harm, it| harm.and(it.read(choice("effect", Harm::NAMES)).or(Harm::NONE)))
    }

    pub(super) fn harm(&self, field: &Field) -> Harm {
        field.table(|sheet| self.harm_in(sheet))
    }

    pub(super) fn outcomes(&self, field: &Field, about: About, measure: Measure) -> Outcomes {
        let read = |sheet: &mut Sheet| {
            let (least, odds) = match measure {
                Measure::Odds => {
                    let odds = sheet.need("odds").read(text());
                    let column = odds.get().and_then(|name| ratio::parse(name));
                    odds.faults([(
                        column.is_none() && odds.get().is_some(),
                        "odds are written as \"3:1\", \"1:1\" or \"1:2\"",
                    )]);
                    (sheet.need("roll").read(whole(-20..=100)).or(1), column)
                }
                _ => (sheet.key("by").read(whole(1..=100)).or(1), None),
            };
            let doubled = measure == Measure::Totals && sheet.key("doubled").read(flag(false));
            let when = self.condition(&sheet.key("when"), about);
            Outcome { least, odds, doubled, when, harm: self.harm_in(sheet) }
        };
        let mut rows = Vec::<Outcome>::new();
        for item in field.items(MOST_ROWS, "results") {
            let row = item.table(read);
            let hides = |earlier: &Outcome| {
                row.when.is_always()
                    && (row.least, row.odds) != (earlier.least, earlier.odds)
                    && row.least <= earlier.least
                    && row.odds <= earlier.odds
                    && row.doubled <= earlier.doubled
            };
            item.faults([(item.is_sound() && rows.iter().any(hides), "the last row that fits counts, so this hides an earlier one; put the worse results later")]);
            rows.push(row);
        }
        Outcomes(rows)
    }
}
