//! Corrections from a real table, and what else is done to units over their side's head.

use super::{Battle, Crowd, Scoring, Umpire, Validating};
use crate::geometry::{Distance, Facing, Point};
use crate::{Morale, Presence, Refusal, Ruling, StepError, Throw, UnitId};

const NOT_ON_TABLE: Refusal = Refusal::new(0, "that unit is not on the table");
const NOT_ARRIVED: Refusal = Refusal::new(0, "that unit is not in the battle");
const NO_ROOM: Refusal = Refusal::new(0, "there is no room for it near that point");
const TOO_STRONG: Refusal = Refusal::new(0, "that is more than the unit began with");
const NOT_NOW: Refusal = Refusal::new(0, "finish what is under way first");
const NO_RESERVE: Refusal = Refusal::new(0, "that unit cannot be a reserve");
const NO_SUCH_STATE: Refusal = Refusal::new(0, "these rules have no such state");
const IMPOSSIBLE: Refusal = Refusal::new(0, "the rules cannot go on from that position");

/// A place that is taken gives way to one this many inches from it.
const NUDGE: i32 = 4;
/// A unit that is put right by no more than this stays in its melee.
const STILL_IN_CONTACT: Distance = Distance::inches(2);

/// How a rule set takes an umpire's word.
pub trait Correcting: Validating {
    /// Plays on from a position that has been changed, in which any unit may have gained or lost its
    /// decision.
    fn resume(game: &mut Battle<Self>, umpire: &mut Umpire<Self::Event>) -> Result<(), Throw>;

    /// Gives a unit this strength, which is no more than it can have. The victory points follow, and at
    /// 0 it is lost.
    fn set_strength(
        game: &mut Battle<Self>,
        unit: UnitId,
        strength: u8,
        umpire: &mut Umpire<Self::Event>,
    ) -> Result<(), Throw>;

    /// Puts a unit into one of the states of morale that the rules have, or takes it out.
    fn set_morale(_game: &mut Battle<Self>, _unit: UnitId, _morale: Morale, _holds: bool) {}

    /// The most that it can have.
    fn most_strength(game: &Battle<Self>, unit: UnitId) -> u8 {
        super::Strength::total(game.profile(unit).full)
    }

    /// Whether something under way must finish before a unit is changed, or before it `arrives`.
    fn is_busy(_game: &Battle<Self>, _unit: UnitId, _arrives: bool) -> bool {
        false
    }

    /// Whether a unit that is waiting or on the table may be held back.
    fn may_withhold(_unit: UnitId, _profile: &super::Profile<Self>) -> bool {
        true
    }

    /// Makes a unit that was held back whole again. Says whether it was one.
    fn recall(game: &mut Battle<Self>, unit: UnitId) -> bool {
        game.state[unit].strength = game.profile(unit).full;
        true
    }

    /// Gives a unit that an event has just brought in what the others had at the start.
    fn come_on(
        _game: &mut Battle<Self>,
        _unit: UnitId,
        _umpire: &mut Umpire<Self::Event>,
    ) -> Result<(), Throw> {
        Ok(())
    }

    /// Takes from a unit what it had only by staying where it was, such as its trenches.
    fn uproot(_game: &mut Battle<Self>, _unit: UnitId) {}

    /// Shows whoever is hidden on some `ground`, and lets both sides know that nobody else is.
    fn lay_bare(
        _game: &mut Battle<Self>,
        _ground: &dyn Fn(Point) -> bool,
        _umpire: &mut Umpire<Self::Event>,
    ) {
    }

    /// What follows from a unit's being set down by hand. It has gone `far` if it has left any melee.
    fn set_down(
        _game: &mut Battle<Self>,
        _unit: UnitId,
        _far: bool,
        _umpire: &mut Umpire<Self::Event>,
    ) {
    }
}

impl<R: Correcting + Scoring> Battle<R> {
    pub(super) fn apply_ruling(
        &mut self,
        ruling: &Ruling,
        umpire: &mut Umpire<R::Event>,
    ) -> Result<(), StepError> {
        super::refusals::GAME_OVER.when(self.state.verdict.is_some())?;
        ruling.judge(&self.fixed.board, |unit| self.state[unit].presence)?;
        let [unit, _] = ruling.units();
        let (body, troops) = (self.state[unit], self.is_troops(unit));
        NOT_ARRIVED.when(self.is_awaited(unit))?;
        let mut correct = |game: &mut Self, strength| {
            TOO_STRONG.when(strength > R::most_strength(game, unit))?;
            R::set_strength(game, unit, strength, umpire).map_err(StepError::NeedsDice)
        };
        match *ruling {
            Ruling::Place { at, facing, .. } => {
                NOT_NOW.when(R::is_busy(self, unit, false))?;
                NOT_ON_TABLE.when(!troops || (body.in_play() && !body.on_table()))?;
                if !body.in_play() {
                    correct(self, 1)?;
                }
                self.put(unit, at, facing, NUDGE, umpire)?;
            }
            Ruling::Strength { strength, .. } => {
                NOT_NOW.when(R::is_busy(self, unit, false))?;
                NOT_ON_TABLE.when(!troops || !self.is_target(&body))?;
                correct(self, strength)?;
                let now = self.state[unit];
                if now.on_table() && now.footprint != body.footprint {
                    self.put(unit, now.at(), now.footprint.facing, NUDGE, umpire)?;
                }
            }
            Ruling::Morale { morale, holds, .. } => {
                NO_SUCH_STATE.when(!self.edition().morale.contains(&morale))?;
                NOT_NOW.when(R::is_busy(self, unit, false))?;
                NOT_ON_TABLE.when(!troops || !self.is_target(&body))?;
                R::set_morale(self, unit, morale, holds);
            }
            Ruling::Withhold { .. } => {
                let free = troops
                    && matches!(body.presence, Presence::Waiting | Presence::OnTable)
                    && body.lift.is_none();
                NO_RESERVE.when(
                    !free || self.state.turn > 0 || !R::may_withhold(unit, self.profile(unit)),
                )?;
                self.note_departure(unit, body.size(), false);
                R::remove(self, unit);
            }
            Ruling::Arrive { at, facing, .. } => {
                NOT_NOW.when(R::is_busy(self, unit, true))?;
                NO_RESERVE.when(!troops || body.in_play() || !R::recall(self, unit))?;
                let (side, worth) = (self.side(unit), self.worth(unit, self.state[unit].size()));
                self.state.spared[side] = self.state.spared[side].saturating_sub(worth);
                self.state
                    .tale
                    .iter_mut()
                    .for_each(|tale| tale.departures.retain(|it| it.unit != unit));
                self.put(unit, at, facing, 6 * NUDGE, umpire)?;
            }
            _ => self.state.rulings.add(*ruling),
        }
        R::resume(self, umpire).map_err(StepError::NeedsDice)?;
        self.is_decided(umpire);
        Ok(IMPOSSIBLE.when(self.invariants().is_err())?)
    }

    /// Sets a unit down at a point or, if that is taken, within so many `inches` of it. Hidden units take
    /// up no room here, or a refusal would give them away.
    fn put(
        &mut self,
        unit: UnitId,
        at: Point,
        facing: Facing,
        inches: i32,
        umpire: &mut Umpire<R::Event>,
    ) -> Result<(), Refusal> {
        let (formation, crowd) = (self.state[unit].formation, Crowd::in_sight(self, unit));
        let wanted = self.footprint(unit, at, facing, formation);
        let nearby = || crowd.places_near(wanted, self.table(), inches).next();
        let place =
            Some(wanted).filter(|wanted| crowd.has_room(wanted)).or_else(nearby).ok_or(NO_ROOM)?;
        let far = !self.centre(unit).within(place.centre, STILL_IN_CONTACT);
        self.release(|contact| far && contact.opponent_of(unit).is_some());
        self.place(unit, place, formation);
        R::set_down(self, unit, far, umpire);
        Ok(())
    }
}
