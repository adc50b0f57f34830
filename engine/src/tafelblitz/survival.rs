//! The survival table: from an attack and a defence to odds, and from a roll to a fate (14).

use crate::battlefield::Tables;
use crate::mechanisms::ratio;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A column of the survival table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the odds")]
pub enum Column {
    #[serde(rename = "1:4")]
    OneToFour,
    #[serde(rename = "1:3")]
    OneToThree,
    #[serde(rename = "1:2")]
    OneToTwo,
    #[serde(rename = "1:1")]
    Even,
    #[serde(rename = "2:1")]
    TwoToOne,
    #[serde(rename = "3:1")]
    ThreeToOne,
    #[serde(rename = "4:1")]
    FourToOne,
    /// Anti-aircraft fire.
    #[serde(rename = "flak")]
    Flak,
}

impl Column {
    const ALL: [(&str, Self); 8] = [
        ("1:4", Self::OneToFour),
        ("1:3", Self::OneToThree),
        ("1:2", Self::OneToTwo),
        ("1:1", Self::Even),
        ("2:1", Self::TwoToOne),
        ("3:1", Self::ThreeToOne),
        ("4:1", Self::FourToOne),
        ("flak", Self::Flak),
    ];

    /// The odds, rounded in the defender's favour. Below 1:4 there is no attack.
    #[inline]
    pub(super) fn of(attack: u32, defence: u32) -> Option<Self> {
        let place = usize::try_from(3 + ratio::column(attack, defence)?.min(3)).ok()?;
        Some(Self::ALL[place].1)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL[*self as usize].0)
    }
}

/// What an attack did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    /// Nothing.
    Unharmed,
    /// The target is pinned, or an aircraft is driven off.
    Pinned,
    /// The target is destroyed.
    Destroyed,
}

/// One attack, ready for the die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Contest {
    pub(super) attack: u32,
    pub(super) defence: u32,
    pub(super) modifier: i8,
}

impl Contest {
    #[inline]
    pub(super) fn column(&self) -> Option<Column> {
        Column::of(self.attack, self.defence)
    }
}

/// How many of a die's ten faces give each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tenths {
    pub(super) destroyed: u8,
    pub(super) pinned: u8,
}

impl Tenths {
    /// The chances of destroying and of pinning.
    #[inline]
    pub(super) fn chances(self) -> (f32, f32) {
        (f32::from(self.destroyed) * 0.1, f32::from(self.pinned) * 0.1)
    }
}

/// For each column, the highest rolls that destroy and that pin.
#[derive(Debug)]
pub(super) struct Survival([[i8; 2]; Column::ALL.len()]);

impl Survival {
    pub(super) fn new(tables: &Tables) -> Self {
        let mut limits = [[0; 2]; Column::ALL.len()];
        for ((key, _), [destroyed, pinned]) in Column::ALL.iter().zip(&mut limits) {
            *destroyed = tables.whole("destroyed", key, -20..=20);
            *pinned = tables.whole("pinned", key, -20..=20);
        }
        Self(limits)
    }

    /// The result of a modified roll.
    pub(super) fn fate(&self, column: Column, roll: i8) -> Fate {
        match self.0[column as usize] {
            [destroyed, _] if roll <= destroyed => Fate::Destroyed,
            [_, pinned] if roll <= pinned => Fate::Pinned,
            _ => Fate::Unharmed,
        }
    }

    /// The faces for which [`fate`](Self::fate) gives each result.
    #[inline]
    pub(super) fn faces(&self, column: Option<Column>, modifier: i8) -> Tenths {
        let Some(column) = column else { return Tenths::default() };
        let [destroyed, pinned] =
            self.0[column as usize].map(|most| (most - modifier + 1).clamp(0, 10) as u8);
        Tenths { destroyed, pinned: pinned.saturating_sub(destroyed) }
    }

    #[inline]
    pub(super) fn tenths(&self, contest: Contest) -> Tenths {
        self.faces(contest.column(), contest.modifier)
    }
}
