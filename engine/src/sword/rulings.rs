//! Corrections from a real table, and reserves.

use super::figures::Figures;
use super::state::Question;
use super::throws::Umpire;
use super::{Fate, Figure, Order, Sword};
use crate::geometry::{Distance, Facing, Footprint, Point};
use crate::ruling::{IMPOSSIBLE, NO_RESERVE, NO_ROOM, NOT_NOW, NOT_ON_TABLE, NUDGE, TOO_STRONG};
use crate::{Presence, Refusal, Ruling, StepError, UnitId};

/// A body that is put right by no more than this stays in its close combat, and at its gate.
const STILL_IN_CONTACT: Distance = Distance::inches(2);

impl Sword {
    pub(super) fn heed(
        &mut self,
        ruling: &Ruling,
        umpire: &mut impl Umpire,
    ) -> Result<(), StepError> {
        ruling.judge(&self.fixed.board, |unit| self.state[unit].presence)?;
        let ([unit, _], question) = (ruling.units(), self.state.play.question);
        let (body, muster) = (self.state[unit], self.muster(unit));
        let interrupts = matches!(question, Question::Casualty(..) | Question::Palisade(_));
        match *ruling {
            Ruling::Place { at, facing, .. } => {
                NOT_NOW.when(interrupts)?;
                NOT_ON_TABLE
                    .when(!matches!(body.presence, Presence::OnTable | Presence::Absent))?;
                if body.presence == Presence::Absent {
                    self.reinforce(unit, 1)?;
                }
                self.put(unit, at, facing, NUDGE, umpire)?;
            }
            Ruling::Strength { strength, .. } => {
                NOT_NOW.when(interrupts)?;
                NOT_ON_TABLE.when(!body.is_exposed())?;
                match strength.checked_sub(body.fit.total()) {
                    Some(more) => {
                        self.reinforce(unit, more)?;
                        if more > 0 && body.on_table() && !body.locked {
                            // With no room to spread out, it keeps the ground that it had.
                            let Footprint { centre, facing, .. } = body.footprint;
                            let _ = self.put(unit, centre, facing, 0, umpire);
                        }
                    }
                    None => self.thin(unit, body.fit.total() - strength, umpire)?,
                }
            }
            Ruling::Withhold { .. } => {
                let stays = !matches!(body.presence, Presence::Waiting | Presence::OnTable);
                let tied = muster.main != unit || muster.companion.is_some() || self.is_ward(unit);
                let fights = muster.troop.is_fighting_unit();
                NO_RESERVE.when(stays || tied || !fights || self.state.play.turn > 0)?;
                self.send_away(unit);
            }
            Ruling::Arrive { at, facing, .. } => {
                NOT_NOW.when(interrupts)?;
                let figures = muster.figures;
                NO_RESERVE.when(body.in_play() || body.away != figures.total())?;
                let body = &mut self.state[unit];
                (body.fit, body.away, body.done) = (figures, 0, false);
                self.put(unit, at, facing, 6 * NUDGE, umpire)?;
            }
            _ => self.state.rulings.add(*ruling),
        }
        self.state.play.aimed = false;
        if matches!(question, Question::Card | Question::Orders(_)) {
            self.play_on(umpire).map_err(StepError::NeedsDice)?;
        }
        Ok(IMPOSSIBLE.when(self.invariants().is_err())?)
    }

    /// Leave lasts for one order. Giving a unit the card only leads up to that order.
    #[cold]
    pub(super) fn spend_leave(&mut self, order: &Order) {
        if !matches!(order, Order::Activate { .. }) {
            self.state.play.aimed &= !self.ids().any(|unit| self.state.rulings.allows(unit));
            self.state.rulings.order_given();
        }
    }

    /// Counts this many figures as killed, the humblest first.
    fn thin(&mut self, unit: UnitId, fewer: u8, umpire: &mut impl Umpire) -> Result<(), StepError> {
        let lost = { self.state[unit].fit }.take_humblest(fewer);
        for kind in Figure::ALL {
            for _ in 0..lost[kind] {
                self.fall(unit, kind, Fate::Killed, umpire).map_err(StepError::NeedsDice)?;
            }
        }
        self.count_the_cost(unit, umpire);
        Ok(())
    }

    /// Returns this many figures to duty: the body's wounded first, and then its unit's dead.
    fn reinforce(&mut self, unit: UnitId, more: u8) -> Result<(), Refusal> {
        if let Some(lying) = self.state.helpless.iter().position(|helpless| helpless.unit == unit) {
            let wounded = self.state.helpless.remove(lying).wounded;
            self.state[unit].wounded.add(wounded);
        }
        let (mut dead, mut living) = (self.muster(unit).figures, Figures::default());
        for body in self.kin(unit).map(|body| self.state[body]) {
            [body.fit, body.wounded, body.stowed].into_iter().for_each(|some| living.add(some));
        }
        let lying = self.state.helpless.iter().filter(|lying| lying.unit == self.muster(unit).main);
        lying.for_each(|lying| living.add(lying.wounded));
        Figure::ALL
            .into_iter()
            .for_each(|kind| dead[kind] = dead[kind].saturating_sub(living[kind]));
        let mut back = self.state[unit].wounded.take_humblest(more);
        let risen = dead.take_humblest(more - back.total());
        back.add(risen);
        TOO_STRONG.when(back.total() < more)?;
        self.score_dead(unit, risen, -1);
        self.state[unit].fit.add(back);
        self.score_losses(unit, back, -1);
        self.state.play.points = self.state.play.points.map(|points| points.max(0));
        Ok(())
    }

    /// Sets a body down at a point or, if that is taken, within so many `inches` of it.
    fn put(
        &mut self,
        unit: UnitId,
        at: Point,
        facing: Facing,
        inches: i32,
        umpire: &mut impl Umpire,
    ) -> Result<(), Refusal> {
        let wanted = self.footprint(unit, at, facing, self.state[unit].formation);
        let around = wanted.places_around(self.fixed.board.terrain.table(), inches);
        let mut places = std::iter::once(wanted).chain(around);
        let place = places.find(|place| self.has_room(unit, place)).ok_or(NO_ROOM)?;
        if !self.centre(unit).within(place.centre, STILL_IN_CONTACT) {
            self.release(|party| party == unit);
            self.state[unit].gate = None;
        }
        (self.state[unit].presence, self.state[unit].footprint) = (Presence::OnTable, place);
        let passengers = self.state.bodies.iter_mut().filter(|body| body.boat == Some(unit));
        passengers.for_each(|body| body.footprint = place);
        if self.state.play.turn > 0 && self.state[unit].is_exposed() {
            self.look_round(unit, umpire);
        }
        Ok(())
    }
}
