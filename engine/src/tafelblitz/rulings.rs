//! Corrections from a real table, and reserves.

use super::crowd::Crowd;
use super::state::Body;
use super::{Event, Tafelblitz};
use crate::geometry::Point;
use crate::ruling::{IMPOSSIBLE, NO_RESERVE, NO_ROOM, NOT_NOW, NOT_ON_TABLE, NUDGE, TOO_STRONG};
use crate::{Dice, Presence, Refusal, Ruling, Sink, StepError, UnitId};

impl Tafelblitz {
    pub(super) fn heed(
        &mut self,
        ruling: &Ruling,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), StepError> {
        ruling.judge(&self.fixed.board, |unit| self.state[unit].presence)?;
        let [unit, _] = ruling.units();
        let (Body { presence, lift, .. }, muster) = (self.state[unit], self.muster(unit));
        let (troops, worth, enemy) = (muster.class.is_troops(), muster.stats.points, !muster.side);
        let moving = self.state.march.is_some_and(|march| march.unit == unit);
        match *ruling {
            Ruling::Place { at, .. } => {
                let placeable = matches!(presence, Presence::OnTable | Presence::Absent);
                NOT_ON_TABLE.when(!troops || !placeable)?;
                NOT_NOW.when(moving)?;
                if presence == Presence::Absent {
                    self.state.points[enemy] = (self.state.points[enemy] - i32::from(worth)).max(0);
                }
                self.put(unit, at, NUDGE, events)?;
            }
            Ruling::Strength { strength, .. } => {
                NOT_ON_TABLE.when(!troops || presence != Presence::OnTable)?;
                TOO_STRONG.when(strength > 1)?;
                NOT_NOW.when(moving)?;
                if strength == 0 {
                    self.destroy(unit, dice, events).map_err(StepError::NeedsDice)?;
                }
            }
            Ruling::Withhold { .. } => {
                let stays = !matches!(presence, Presence::Waiting | Presence::OnTable);
                let fixed = !troops || lift.is_some() || muster.dug_in || muster.arrives > 0;
                NO_RESERVE.when(stays || fixed || self.state.turn > 0)?;
                self.remove(unit);
            }
            Ruling::Arrive { at, .. } => {
                NO_RESERVE.when(!troops || presence != Presence::Absent)?;
                NOT_NOW.when(self.state.march.is_some())?;
                self.put(unit, at, 6 * NUDGE, events)?;
            }
            _ => self.state.rulings.add(*ruling),
        }
        // Any unit of the side may have gained or lost its choice.
        if self.state.march.is_none() && self.state.next.take().is_some() {
            self.play_on(dice, events).map_err(StepError::NeedsDice)?;
        }
        Ok(IMPOSSIBLE.when(self.invariants().is_err())?)
    }

    /// Sets a unit down at a point or, if that is taken, within so many `inches` of it. Hidden units
    /// take up no room here, or a refusal would give them away.
    fn put(
        &mut self,
        unit: UnitId,
        at: Point,
        inches: i32,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let at = Crowd::in_sight(self, unit).room_near(at, inches, |_| true).ok_or(NO_ROOM)?;
        (self.state[unit].presence, self.state[unit].at) = (Presence::OnTable, at);
        if self.state.turn > 0 {
            self.look_round(unit, events);
        }
        Ok(())
    }
}
