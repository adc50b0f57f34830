//! Trenches and forts (25).

use super::event::OwnEvent;
use super::hidden;
use super::movement::PINNED;
use super::parts::{Profile, Tafelblitz, Umpire};
use super::state::Works;
use crate::geometry::Base;
use crate::terrain::{Plot, Surface};
use crate::{Refusal, Side, UnitId};

const CANNOT_DIG: Refusal = Refusal::new(25, "only infantry and weapons can dig in");
const ALREADY_DUG: Refusal = Refusal::new(25, "it is dug in already");
const NO_EARTH: Refusal = Refusal::new(25, "there is no digging in water or on a bridge");

impl Tafelblitz {
    #[inline]
    pub(super) fn is_dug_in(&self, unit: UnitId) -> bool {
        self.state[unit].work >= self.fixed.chart.digging_turns
    }

    /// The side whose fort stands on a square, unless it has been captured.
    #[inline]
    pub(super) fn fort_at(&self, plot: &Plot) -> Option<Side> {
        let fort = plot.fort.filter(|fort| self.state.captured >> fort & 1 == 0)?;
        Some(self.fixed.ground.forts[usize::from(fort)].side)
    }

    /// Finished trenches stay on the table when their unit goes. Unfinished ones are lost.
    #[inline]
    pub(super) fn leave_works(&mut self, unit: UnitId) {
        if self.is_dug_in(unit) && self.state[unit].on_table() {
            let works = Works { at: self.centre(unit), side: self.side(unit) };
            if self.state.works.len() == most_works(&self.fixed.roster) {
                self.state.works.remove(0);
            }
            self.state.works.push(works);
        }
        self.state[unit].work = 0;
    }

    /// A unit mans its own side's trenches where it stands, and destroys the enemy's works.
    #[inline]
    pub(super) fn take_works(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let (base, side) = (self.base(unit), self.side(unit));
        for index in (0..self.state.works.len()).rev() {
            let works = self.state.works[index];
            if !base.overlaps(Base::point(works.at)) {
                continue;
            }
            if works.side != side && hidden::spots(self, unit) {
                umpire.tell(OwnEvent::Captured { unit, fort: false });
            } else if works.side == side && self.class(unit).is_foot() && !self.is_dug_in(unit) {
                self.state[unit].work = self.fixed.chart.digging_turns;
                umpire.tell(OwnEvent::Manned { unit });
            } else {
                continue;
            }
            self.state.works.remove(index);
        }
        let plot = self.plot(base.centre);
        if let Some(fort) =
            plot.fort.filter(|_| hidden::spots(self, unit) && self.fort_at(&plot) == Some(!side))
        {
            let inside = |game: &Self, at| game.plot(at).fort == Some(fort);
            if !hidden::call_out(self, !side, inside, umpire) {
                self.state.captured |= 1 << fort;
                umpire.tell(OwnEvent::Captured { unit, fort: true });
            }
        }
    }
}

#[inline]
pub(super) fn judge_dig(game: &Tafelblitz, unit: UnitId) -> Result<(), Refusal> {
    CANNOT_DIG.when(!game.class(unit).is_foot())?;
    PINNED.when(game.state[unit].pinned > 0)?;
    ALREADY_DUG.when(game.is_dug_in(unit))?;
    let plot = game.plot(game.centre(unit));
    NO_EARTH.when(plot.bridge.is_some() || plot.surface == Surface::Shallows)
}

pub(super) fn dig(game: &mut Tafelblitz, unit: UnitId, umpire: &mut Umpire) {
    let body = &mut game.state[unit];
    (body.work, body.acted, body.done) = (body.work + 1, true, true);
    let left = game.fixed.chart.digging_turns - body.work;
    umpire.tell(OwnEvent::Dug { unit, left, hidden: body.is_hidden() });
}

/// The table keeps as many empty trenches as there are units that can dig. The oldest fall in.
pub(super) fn most_works(roster: &[Profile]) -> usize {
    roster.iter().filter(|profile| profile.class.is_foot()).count()
}
