//! The figures of a body, by kind (1).

use crate::battlefield;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A kind of figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Figure {
    /// An officer, sergeant or chief.
    Leader,
    /// A figure that the scenario names, such as a standard bearer.
    Key,
    /// One of the rank and file.
    Ranker,
    /// An unarmed porter.
    Bearer,
}

impl Figure {
    pub(super) const ALL: [Self; 4] = [Self::Leader, Self::Key, Self::Ranker, Self::Bearer];
}

/// So many figures of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    pub(super) leaders: u8,
    pub(super) keys: u8,
    pub(super) rankers: u8,
    pub(super) bearers: u8,
}

impl Figures {
    /// The most in one unit.
    pub(super) const MOST: u8 = 60;

    #[inline]
    pub(super) fn total(self) -> u8 {
        self.soldiers() + self.bearers
    }

    /// All but the bearers.
    #[inline]
    pub(super) fn soldiers(self) -> u8 {
        self.leaders + self.keys + self.rankers
    }

    pub(super) fn add(&mut self, other: Self) {
        Figure::ALL.into_iter().for_each(|kind| self[kind] += other[kind]);
    }

    /// Takes away up to `count`: bearers first, and leaders last.
    pub(super) fn take_humblest(&mut self, count: u8) -> Self {
        self.take(count, Figure::ALL.into_iter().rev())
    }

    /// Takes away up to `count`: leaders first, and bearers last.
    pub(super) fn take_foremost(&mut self, count: u8) -> Self {
        self.take(count, Figure::ALL.into_iter())
    }

    fn take(&mut self, mut count: u8, kinds: impl Iterator<Item = Figure>) -> Self {
        let mut taken = Self::default();
        for kind in kinds {
            taken[kind] = self[kind].min(count);
            (self[kind], count) = (self[kind] - taken[kind], count - taken[kind]);
        }
        taken
    }
}

impl battlefield::Strength for Figures {
    #[inline]
    fn total(self) -> u8 {
        self.total()
    }
}

impl Index<Figure> for Figures {
    type Output = u8;
    #[inline]
    fn index(&self, kind: Figure) -> &u8 {
        [&self.leaders, &self.keys, &self.rankers, &self.bearers][kind as usize]
    }
}

impl IndexMut<Figure> for Figures {
    #[inline]
    fn index_mut(&mut self, kind: Figure) -> &mut u8 {
        match kind {
            Figure::Leader => &mut self.leaders,
            Figure::Key => &mut self.keys,
            Figure::Ranker => &mut self.rankers,
            Figure::Bearer => &mut self.bearers,
        }
    }
}
