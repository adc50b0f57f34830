//! Resolving attacks: the roll, pinning and destruction (14, 15, 23).

use super::state::{Body, Phase};
use super::survival::{Contest, Fate};
use super::{Event, Tafelblitz};
use crate::geometry::Point;
use crate::{Dice, Presence, Purpose, Sink, Throw, UnitId};

const SURVIVAL: Purpose = Purpose::new(1, "survival");

impl Tafelblitz {
    /// Resolves every attack that has been declared, each target once, in the order of declaring.
    pub(super) fn resolve_attacks(
        &mut self,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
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
                    self.reveal(unit, events);
                }
            }
            let (defence, screened) = self.stand_of(target);
            let contest = volley.against(&self.fixed.chart, defence, screened);
            let fate = self.roll_for(target, self.state[target].at, contest, dice, events)?;
            for unit in self.garrison_candidates(target) {
                if self.state[unit].on_table() && self.share_a_fate(target, unit) {
                    self.befall(unit, fate, dice, events)?;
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
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<Fate, Throw> {
        let Contest { attack, defence, modifier } = contest;
        let Some(column) = contest.column() else {
            events.emit(Event::TooWeak { target, attack, defence });
            return Ok(Fate::Unharmed);
        };
        let roll = self.roll(SURVIVAL, target, dice)?;
        let fate = self.fixed.chart.survival.fate(column, roll as i8 + modifier);
        events.emit(Event::Attacked { target, at, attack, defence, column, roll, modifier, fate });
        Ok(fate)
    }

    /// Applies a result to a unit that is standing.
    pub(super) fn befall(
        &mut self,
        unit: UnitId,
        fate: Fate,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        match fate {
            Fate::Unharmed => {}
            Fate::Pinned if self.cannot_be_pinned(unit) => events.emit(Event::Steadied { unit }),
            Fate::Pinned => self.pin(unit, events),
            Fate::Destroyed => self.destroy(unit, dice, events)?,
        }
        Ok(())
    }

    /// A pin lasts through the whole of the unit's next turn.
    pub(super) fn pin(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let own_move = self.state.phase == Phase::Movement && self.state.side == self.side(unit);
        self.state[unit].pinned = 1 + u8::from(own_move);
        events.emit(Event::Pinned { unit });
    }

    pub(super) fn destroy(
        &mut self,
        unit: UnitId,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let Body { lift, at, .. } = self.state[unit];
        self.leave_works(unit);
        self.write_off(unit, events);
        lift.map_or(Ok(()), |passenger| self.bail_out(passenger, at, dice, events))
    }

    /// Takes a unit out of play, and pays the enemy for it.
    pub(super) fn write_off(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let (points, enemy) = (i32::from(self.muster(unit).stats.points), !self.side(unit));
        self.state.points[enemy] += points;
        self.remove(unit);
        events.emit(Event::Destroyed { unit, points });
    }

    /// Takes a unit out of play. It keeps its place, which attacks declared on it may still need.
    pub(super) fn remove(&mut self, unit: UnitId) {
        let body = &mut self.state[unit];
        (body.presence, body.lift, body.pinned) = (Presence::Absent, None, 0);
        body.trail = None;
    }
}
