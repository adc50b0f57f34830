//! Dice that are added up, and a throw of them that a unit must pass.

use super::amount::{Amount, Bounds};
use super::condition::{About, Clash};
use super::glossary::Glossary;
use super::modifier::Modifiers;
use crate::mechanisms::hits::{MOST_SIDES, together};
use crate::scenario::Sheet;
use std::fmt;

const MOST_DICE: i32 = 4;

/// Some like dice.
#[derive(Clone, Debug)]
pub(in crate::book) struct Roll {
    pub(in crate::book) dice: u8,
    pub(in crate::book) sides: u8,
    /// The chance of each total, from 0.
    chances: Vec<f64>,
}

impl Roll {
    /// How many, and their sides.
    pub(in crate::book) fn size(&self) -> [u8; 2] {
        [self.dice, self.sides]
    }

    /// Each total, with its chance.
    #[inline]
    pub(in crate::book) fn totals(&self) -> impl Iterator<Item = (i32, f64)> + Clone {
        (0..).zip(self.chances.iter().copied()).skip(self.dice.into())
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dice {
            1 => write!(f, "a D{}", self.sides),
            dice => write!(f, "{dice}D{}", self.sides),
        }
    }
}

/// A throw to pass.
#[derive(Clone, Debug)]
pub(in crate::book) struct Check {
    pub(in crate::book) roll: Roll,
    pub(in crate::book) needs: Amount,
    /// The total must be no more than that, and not at least that.
    pub(in crate::book) is_under: bool,
    pub(in crate::book) modifiers: Modifiers,
}

/// What one unit's dice must show.
#[derive(Clone, Copy)]
pub(in crate::book) struct Needed {
    pub(in crate::book) total: i32,
    is_under: bool,
    pub(in crate::book) applied: u32,
}

impl Needed {
    /// By how much a total fails, or 0.
    #[inline]
    pub(in crate::book) fn failure(self, total: i32) -> i32 {
        if self.is_under { total - self.total } else { self.total - total }.max(0)
    }
}

impl Check {
    /// With `needs` in place of its own number, if there is one.
    #[inline]
    pub(in crate::book) fn needed(&self, needs: Option<&Amount>, clash: &Clash) -> Needed {
        let sum = self.modifiers.sum(clash);
        let total = needs.unwrap_or(&self.needs).whole_at(clash) - sum.add.round() as i32;
        Needed { total, is_under: self.is_under, applied: sum.applied }
    }

    #[inline]
    pub(in crate::book) fn chance(&self, needed: Needed) -> f32 {
        self.roll
            .totals()
            .filter(|&(total, _)| needed.failure(total) == 0)
            .map(|it| it.1)
            .sum::<f64>() as f32
    }

    /// The best chance that a row could ever have, with `needs` for its number.
    pub(super) fn best_chance(&self, needs: Option<&Amount>, row: usize) -> f32 {
        let ([low, high], [least, most]) =
            (needs.unwrap_or(&self.needs).extremes(row), self.modifiers.extremes(row));
        let total = if self.is_under { high - least } else { low - most }.round() as i32;
        self.chance(Needed { total, is_under: self.is_under, applied: 0 })
    }

    /// Such as `2D6, and needs 7 or more`.
    pub(in crate::book) fn words(&self) -> String {
        format!(
            "{}, and needs {} or {}",
            self.roll,
            self.needs.words(),
            if self.is_under { "less" } else { "more" }
        )
    }
}

impl Glossary<'_> {
    /// The key `die`.
    pub(super) fn sides(&self, sheet: &mut Sheet) -> u8 {
        self.count(&sheet.key("die"), 2..=MOST_SIDES.into(), 6)
    }

    /// The keys `dice` and `die`.
    pub(super) fn roll(&self, sheet: &mut Sheet) -> Roll {
        let (dice, sides) = (self.count(&sheet.key("dice"), 1..=MOST_DICE, 1), self.sides(sheet));
        let die = Vec::from_iter((0..=sides).map(|face| f64::from(face > 0) / f64::from(sides)));
        Roll { dice, sides, chances: (0..dice).fold(vec![1.0], |sum, _| together(&sum, &die)) }
    }

    /// Those, `needs` or `at_most`, and `modifiers`.
    pub(super) fn check(&self, sheet: &mut Sheet) -> Check {
        let (roll, under) = (self.roll(sheet), sheet.key("at_most").given());
        let over = if under.is_some() { sheet.key("needs") } else { sheet.need("needs") };
        over.faults([(
            over.is_given() && under.is_some(),
            "give `needs` or `at_most`, and not both",
        )]);
        Check {
            roll,
            needs: self.amount(under.as_ref().unwrap_or(&over), Bounds::whole(1..=100), 1.0),
            is_under: under.is_some(),
            modifiers: self.modifiers(&sheet.key("modifiers"), About::Unit, &["add"]),
        }
    }
}
