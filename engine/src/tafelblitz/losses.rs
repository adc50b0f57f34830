//! Resolving attacks: the roll, pinning and destruction (14, 15, 23).

use super::event::OwnEvent;
use super::parts::{Tafelblitz, TafelblitzRules, Umpire};
use super::state::Phase;
use super::survival::{Contest, Fate};
use crate::battlefield::Placing;
use crate::geometry::Point;
use crate::{Purpose, Throw, UnitId};

const SURVIVAL: Purpose = Purpose::new(1, "survival");

impl Tafelblitz {
    /// Resolves every attack that has been declared, each target once, in the order of declaring.
    pub(super) fn resolve_attacks(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        while let Some(target) = self.state.attacks.first().map(|attack| attack.at) {
            let volley = self.declared_on(target);
            for index in (0..self.state.attacks.len()).rev() {
                if self.share_a_fate(target, self.state.attacks[index].at) {
                    self.state.attacks.remove(index);
                }
            }
            if self.garrison(target).next().is_none() {
                continue;
            }
            // Hidden friends in the same building share its fate, and so are found.
            for unit in self.garrison_candidates(target) {
                if self.state[unit].is_hidden() && self.share_a_fate(target, unit) {
                    self.reveal(unit, umpire);
                }
            }
            let (defence, screened) = self.stand_of(target);
            let contest = volley.against(&self.fixed.chart, defence, screened);
            let fate = self.roll_for(target, self.centre(target), contest, umpire)?;
            for unit in self.garrison_candidates(target) {
                if self.state[unit].on_table() && self.share_a_fate(target, unit) {
                    self.befall(unit, fate, umpire)?;
                }
            }
        }
        Ok(())
    }

    /// Rolls on the survival table for a target that is `at` this point.
    pub(super) fn roll_for(
        &mut self,
        target: UnitId,
        at: Point,
        contest: Contest,
        umpire: &mut Umpire,
    ) -> Result<Fate, Throw> {
        let Contest { attack, defence, modifier } = contest;
        let Some(column) = contest.column() else {
            umpire.tell(OwnEvent::TooWeak { target, attack, defence });
            return Ok(Fate::Unharmed);
        };
        let roll = self.roll(SURVIVAL, target, umpire)?;
        let fate = self.fixed.chart.survival.fate(column, roll as i8 + modifier);
        umpire.tell(OwnEvent::Attacked {
            target,
            at,
            attack,
            defence,
            column,
            roll,
            modifier,
            fate,
        });
        Ok(fate)
    }

    /// Applies a result to a unit that is standing.
    pub(super) fn befall(
        &mut self,
        unit: UnitId,
        fate: Fate,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        match fate {
            Fate::Unharmed => {}
            Fate::Pinned if self.cannot_be_pinned(unit) => umpire.tell(OwnEvent::Steadied { unit }),
            Fate::Pinned => self.pin(unit, umpire),
            Fate::Destroyed => self.destroy(unit, umpire)?,
        }
        Ok(())
    }

    /// A pin lasts through the whole of the unit's next turn.
    pub(super) fn pin(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let own_move = self.state.phase == Phase::Movement && self.state.side == self.side(unit);
        self.state[unit].pinned = 1 + u8::from(own_move);
        umpire.tell(OwnEvent::Pinned { unit });
    }

    pub(super) fn destroy(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        let (lift, at) = (self.state[unit].lift, self.centre(unit));
        self.leave_works(unit);
        self.write_off(unit, umpire);
        lift.map_or(Ok(()), |passenger| self.bail_out(passenger, at, umpire))
    }

    /// Takes a unit out of play, and pays the enemy for it.
    pub(super) fn write_off(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let points = self.profile(unit).points.into();
        self.pay_for_losses(unit, 1);
        TafelblitzRules::remove(self, unit);
        umpire.tell(OwnEvent::Destroyed { unit, points });
    }
}
