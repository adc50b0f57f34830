//! Corrections from a real table, and reserves.

use super::crowd::Crowd;
use super::{Event, Scruby};
use crate::geometry::{Distance, Facing, Point};
use crate::ruling::{IMPOSSIBLE, NO_RESERVE, NO_ROOM, NOT_ON_TABLE, NUDGE, TOO_STRONG};
use crate::{Dice, Presence, Refusal, Ruling, Sink, StepError, UnitId};

/// A unit that is put right by no more than this stays in its melee.
const STILL_IN_CONTACT: Distance = Distance::inches(2);

impl Scruby {
    pub(super) fn heed(
        &mut self,
        ruling: &Ruling,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), StepError> {
        ruling.judge(&self.fixed.board, |unit| self.state[unit].presence)?;
        let [unit, _] = ruling.units();
        let (presence, muster) = (self.state[unit].presence, *self.muster(unit));
        match *ruling {
            Ruling::Place { at, facing, .. } => {
                NOT_ON_TABLE.when(!matches!(presence, Presence::OnTable | Presence::Absent))?;
                if presence == Presence::Absent {
                    self.correct_strength(unit, 1)?;
                }
                self.put(unit, at, facing, NUDGE, events)?;
            }
            Ruling::Strength { strength, .. } => {
                NOT_ON_TABLE.when(presence != Presence::OnTable)?;
                self.correct_strength(unit, strength)?;
                if strength > 0 {
                    let footprint = self.state[unit].footprint;
                    self.put(unit, footprint.centre, footprint.facing, NUDGE, events)?;
                }
            }
            Ruling::Withhold { .. } => {
                let stays = !matches!(presence, Presence::Waiting | Presence::OnTable);
                NO_RESERVE.when(stays || muster.fixed || self.state.turn > 0)?;
                self.remove(unit);
            }
            Ruling::Arrive { at, facing, .. } => {
                NO_RESERVE.when(presence != Presence::Absent)?;
                self.set_stands(unit, muster.stands);
                self.put(unit, at, facing, 6 * NUDGE, events)?;
            }
            _ => self.state.rulings.add(*ruling),
        }
        // Any unit of the side may have gained or lost its choice.
        if self.state.next.take().is_some() {
            self.play_on(dice, events).map_err(StepError::NeedsDice)?;
        }
        Ok(IMPOSSIBLE.when(self.invariants().is_err())?)
    }

    fn correct_strength(&mut self, unit: UnitId, stands: u8) -> Result<(), Refusal> {
        let (muster, had) = (*self.muster(unit), self.state[unit].stands);
        let runners = muster.twin.map_or(0, |twin| self.state[twin].stands);
        TOO_STRONG.when(stands.saturating_add(runners) > muster.stands)?;
        if stands <= had {
            self.lose(unit, had - stands);
        } else {
            let points = &mut self.state.points[!muster.side];
            *points = (*points - i32::from(stands - had) * i32::from(muster.points)).max(0);
            self.set_stands(unit, stands);
        }
        let wasted = self.state.attacks.iter_mut().filter(|fire| fire.at == unit && stands == 0);
        wasted.for_each(|fire| fire.share = 0);
        Ok(())
    }

    /// Sets a unit down at a point or, if that is taken, within so many `inches` of it.
    fn put(
        &mut self,
        unit: UnitId,
        at: Point,
        facing: Facing,
        inches: i32,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let (formation, table) = (self.state[unit].formation, self.fixed.board.terrain.table());
        let wanted = self.footprint(unit, at, facing, formation);
        let place = Crowd::everyone(self, unit).room_near(wanted, table, inches).ok_or(NO_ROOM)?;
        if !self.centre(unit).within(place.centre, STILL_IN_CONTACT) {
            self.disengage(unit);
        }
        self.place(unit, place, formation);
        if self.state.turn > 0 {
            self.look_round(unit, events);
        }
        Ok(())
    }
}
