//! Carriers and their passengers (10, 11, 23).

use super::event::OwnEvent;
use super::parts::{Crowd, Tafelblitz, Umpire};
use super::types::Class;
use crate::battlefield::refusals::OFF_TABLE;
use crate::geometry::Point;
use crate::{Presence, Purpose, Refusal, Throw, UnitId};

const BAILING_OUT: Purpose = Purpose::new(4, "a passenger's escape");
const WEAPON: Purpose = Purpose::new(5, "a passenger's weapon");

const NOT_A_FRIEND: Refusal =
    Refusal::new(10, "the passenger must be one of your units on the ground");
const CANNOT_CARRY: Refusal =
    Refusal::new(10, "trucks and halftracks carry infantry or weapons, and AFVs infantry or MGs");
const FULL: Refusal = Refusal::new(10, "it already has a passenger");
const HAS_ACTED: Refusal = Refusal::new(10, "a unit that has used its turn cannot board");
const PINNED_RIDERS: Refusal = Refusal::new(23, "a pinned unit cannot board an AFV");
const NOT_BESIDE: Refusal = Refusal::new(10, "the passenger must touch the carrier");
pub(super) const EMPTY: Refusal = Refusal::new(10, "it has no passenger");

impl Tafelblitz {
    /// Whether `unit` could pick `passenger` up, were it beside it.
    #[inline]
    pub(super) fn may_board(&self, unit: UnitId, passenger: UnitId) -> Result<(), Refusal> {
        let friend = self.fixed.troops[self.side(unit)].contains(&passenger.0);
        NOT_A_FRIEND.when(!friend || !self.state[passenger].is_placed())?;
        CANNOT_CARRY.when(!self.class(unit).carries(self.class(passenger)))?;
        FULL.when(self.state[unit].lift.is_some())?;
        let body = &self.state[passenger];
        HAS_ACTED.when(body.acted)?;
        PINNED_RIDERS.when(body.pinned > 0 && self.class(unit) == Class::Afv)
    }

    pub(super) fn judge_load(
        &self,
        crowd: &Crowd,
        end: Point,
        passenger: UnitId,
    ) -> Result<(), Refusal> {
        let unit = crowd.mover;
        self.may_board(unit, passenger)?;
        NOT_BESIDE
            .when_over(self.base(unit).at(end).gap(self.base(passenger)), self.fixed.chart.touch)?;
        crowd
            .judge_step(passenger, self.centre(passenger), end)
            .or_else(self.state.rulings.waive(unit))
    }

    pub(super) fn judge_unload(&self, crowd: &Crowd, end: Point, at: Point) -> Result<(), Refusal> {
        let passenger = self.state[crowd.mover].lift.ok_or(EMPTY)?;
        OFF_TABLE.when(!self.table().contains(at))?;
        let (carrier, landed) = (self.base(crowd.mover).at(end), self.base(passenger).at(at));
        NOT_BESIDE.when(carrier.overlaps(landed))?;
        NOT_BESIDE.when_over(carrier.gap(landed), self.fixed.chart.touch)?;
        crowd.judge_spot(passenger, at)?;
        crowd.judge_step(passenger, end, at).or_else(self.state.rulings.waive(crowd.mover))
    }

    /// Where the mover's passenger could get down at `end`: as near to `toward` as there is room.
    pub(super) fn landing(&self, crowd: &Crowd, end: Point, toward: Point) -> Option<Point> {
        self.landing_clear_of(crowd, end, toward, |_| false)
    }

    /// The same, in a place that is not `dangerous` if there is one.
    pub(super) fn landing_clear_of(
        &self,
        crowd: &Crowd,
        end: Point,
        toward: Point,
        dangerous: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let (carrier, passenger) = (self.base(crowd.mover).at(end), self.state[crowd.mover].lift?);
        let sides = carrier.berths(self.base(passenger).at(toward)).into_iter().skip(1);
        let room = sides.filter(|&at| {
            crowd.judge_spot(passenger, at).is_ok() && crowd.judge_step(passenger, end, at).is_ok()
        });
        room.min_by_key(|&at| (dangerous(at), !self.plot(at).conceals))
    }

    pub(super) fn load_up(
        &mut self,
        unit: UnitId,
        passenger: UnitId,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        self.act(passenger, umpire);
        let way = [passenger, unit].map(|each| self.centre(each));
        if self.state[passenger].on_table() && self.step_through_mines(passenger, way, umpire)? {
            self.leave_works(passenger);
            (self.state[passenger].presence, self.state[passenger].lift) =
                (Presence::Aboard, Some(unit));
            self.state[unit].lift = Some(passenger);
            umpire.tell(OwnEvent::Loaded { unit, passenger });
        }
        Ok(())
    }

    /// Sets the passenger down and gives it, unless an enemy that was hidden has taken the place.
    pub(super) fn unload(
        &mut self,
        unit: UnitId,
        at: Point,
        umpire: &mut Umpire,
    ) -> Result<Option<UnitId>, Throw> {
        let (Some(passenger), carrier) = (self.state[unit].lift, self.centre(unit)) else {
            return Ok(None);
        };
        let crowd = Crowd::in_sight(self, passenger);
        let walks = |to| to == at || crowd.judge_step(passenger, carrier, to).is_ok();
        let places = crowd.places_near(self.state[passenger].footprint.at(at), self.table(), 2);
        let Some(at) = places.map(|place| place.centre).find(|&to| walks(to)) else {
            return Ok(None);
        };
        self.state[unit].lift = None;
        umpire.tell(OwnEvent::Unloaded { unit, passenger, at });
        self.get_down(passenger, at);
        self.state[passenger].set_down = false;
        self.step_through_mines(passenger, [carrier, at], umpire)?;
        self.settle(passenger, umpire)?;
        self.leave_by_exit(passenger, umpire);
        if self.state[passenger].on_table() && self.hides_on_landing(passenger, carrier, at) {
            self.hide_here(passenger, true, umpire);
        }
        Ok(Some(passenger))
    }

    fn get_down(&mut self, unit: UnitId, at: Point) {
        let body = &mut self.state[unit];
        (body.presence, body.footprint.centre, body.lift) = (Presence::OnTable, at, None);
        (body.acted, body.done, body.set_down) = (true, true, true);
    }

    /// The passenger of a carrier that was destroyed at `wreck` rolls to survive.
    pub(super) fn bail_out(
        &mut self,
        unit: UnitId,
        wreck: Point,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let roll = self.roll(BAILING_OUT, unit, umpire)?;
        let survives = roll >= self.fixed.chart.survive_from;
        let has_weapon = survives && self.class(unit) != Class::Infantry;
        let weapon = has_weapon.then(|| self.roll(WEAPON, unit, umpire)).transpose()?;
        let fit = survives && weapon.is_none_or(|roll| roll % 2 == 0);
        let at = fit.then(|| Crowd::in_sight(self, unit).room_in_reach(wreck)).flatten();
        umpire.tell(OwnEvent::BailedOut { unit, roll, weapon, at });
        match at {
            Some(at) => {
                self.get_down(unit, at);
                self.settle(unit, umpire)?;
            }
            None => self.write_off(unit, umpire),
        }
        Ok(())
    }
}
