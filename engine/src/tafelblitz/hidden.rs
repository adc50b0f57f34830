//! Hidden units: hiding, staying hidden, and being found (29).

use super::course::Course;
use super::crowd::Crowd;
use super::state::Trail;
use super::types::Class;
use super::{Base, Event, Tafelblitz};
use crate::geometry::{Path, Point};
use crate::{Presence, Side, Sink, UnitId};

impl Tafelblitz {
    /// Whether a unit spots, finds hidden enemies and holds ground. A truck does not (1).
    #[inline]
    pub(super) fn spots(&self, unit: UnitId) -> bool {
        self.class(unit) != Class::Truck
    }

    /// Whether an enemy on the table would see a unit at a point. Hidden ones are not asked, since
    /// the answer would give them away.
    fn is_observed(&self, unit: UnitId, at: Point) -> bool {
        self.standing_of(!self.side(unit))
            .any(|enemy| self.spots(enemy) && self.sees((enemy, self.state[enemy].at), (unit, at)))
    }

    /// Whether a unit that its player did not set up hides on coming to a point. It stays in sight
    /// where it has something to take: ground, a fort, trenches or an exit.
    pub(super) fn can_hide(&self, unit: UnitId, at: Point) -> bool {
        let (side, plot, board) = (self.side(unit), self.plot(at), &self.fixed.board);
        let mut objectives = board.objectives.iter().zip(self.state.holders.iter());
        let base = self.base(unit).at(at);
        plot.conceals()
            && self.state[unit].pinned == 0
            && !objectives
                .any(|(objective, &holder)| objective.contains(at) && holder != Some(side))
            && self.fort_at(&plot) != Some(!side)
            && !self.state.works.iter().any(|works| base.overlaps(Base::point(works.at)))
            && !self.is_observed(unit, at)
    }

    /// Whether a passenger would hide on getting down `at` a point, from a carrier at another.
    pub(super) fn hides_on_landing(&self, passenger: UnitId, carrier: Point, at: Point) -> bool {
        self.can_hide(passenger, at) && !self.is_observed(passenger, carrier)
    }

    /// Hides a unit in a place that the enemy knows of.
    pub(super) fn go_to_ground(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let body = &mut self.state[unit];
        (body.presence, body.trail) = (Presence::Hidden, Some(Trail { at: body.at, cold: false }));
        events.emit(Event::Hid { unit, at: Some(body.at) });
    }

    /// As the battle begins, those that the scenario placed in cover hide too.
    pub(super) fn hide_those_placed(&mut self, events: &mut impl Sink<Event>) {
        for unit in Side::BOTH.map(|side| self.troops(side)).into_iter().flatten() {
            let body = self.state[unit];
            if body.on_table() && self.muster(unit).zone.is_none() && self.can_hide(unit, body.at) {
                self.go_to_ground(unit, events);
            }
        }
    }

    /// Puts a unit on the table if it is hidden. If somebody stands there, it is set down nearby.
    #[inline]
    pub(super) fn reveal(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let body = self.state[unit];
        if !body.is_hidden() {
            return;
        }
        let room = Crowd::in_sight(self, unit).room_in_reach(body.at);
        let at = room.unwrap_or(body.at);
        (self.state[unit].presence, self.state[unit].at) = (Presence::OnTable, at);
        self.state[unit].trail = None;
        events.emit(Event::Revealed { unit, at, dug: body.work, acted: body.acted });
        match room {
            Some(_) => self.look_round(unit, events),
            None => self.stay_away(unit, events),
        }
    }

    /// Finds the hidden enemies that are near a unit's base, were it `at` this point.
    #[inline]
    pub(super) fn look_from(&mut self, unit: UnitId, at: Point, events: &mut impl Sink<Event>) {
        let (base, near) = (self.base(unit).at(at), self.fixed.chart.near);
        for enemy in self.troops(!self.side(unit)) {
            if self.state[enemy].is_hidden()
                && self.spots(unit)
                && base.within(self.base(enemy), near)
            {
                self.reveal(enemy, events);
            }
        }
    }

    /// A unit that has been set down looks about it.
    #[inline]
    pub(super) fn look_round(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let body = self.state[unit];
        if body.is_placed() && self.class(unit).is_troops() {
            self.search_along(unit, &Course::new(body.at, Path::to(body.at)), body.is_hidden());
            self.look_from(unit, body.at, events);
        }
    }

    /// The first stage, from `first` on, at which a mover comes near a hidden enemy.
    #[inline]
    pub(super) fn first_contact(&self, unit: UnitId, course: &Course, first: u16) -> Option<u16> {
        let (half, near) = (self.muster(unit).half, self.fixed.chart.near);
        let hidden =
            self.bodies(!self.side(unit)).filter(|(_, body)| body.is_hidden() && self.spots(unit));
        hidden.filter_map(|(enemy, _)| course.meets(first, half, self.base(enemy), near)).min()
    }

    /// Whether a hidden unit would stay hidden along a course, by what its own side knows.
    pub(super) fn keeps_cover(&self, unit: UnitId, course: &Course) -> bool {
        let (side, half, near) = (self.side(unit), self.muster(unit).half, self.fixed.chart.near);
        let seen =
            |enemy| self.spots(enemy) && course.meets(0, half, self.base(enemy), near).is_some();
        let mined = |field| self.mine_stage(unit, course, 0, field).is_some();
        self.state[unit].is_hidden()
            && (1..=course.stages).rev().all(|stage| self.plot(course.point(stage)).conceals())
            && self.fixed.board.exit_at(side, course.path.end()).is_none()
            && self.fort_at(&self.plot(course.path.end())) != Some(!side)
            && self.victim(unit, course.path.end()).is_none()
            && !self.standing_of(!side).any(seen)
            && !self.fields_known_to(side).any(mined)
    }

    /// Whether it truly would: it must also run into none of the enemy's secrets.
    #[inline]
    pub(super) fn creeps_unseen(&self, unit: UnitId, course: &Course) -> bool {
        let (half, near) = (self.muster(unit).half, self.fixed.chart.near);
        let meets = |(enemy, body): (UnitId, &super::Body)| {
            body.is_hidden()
                && (self.spots(unit) || self.spots(enemy))
                && course.meets(0, half, self.base(enemy), near).is_some()
        };
        self.keeps_cover(unit, course)
            && self.fields_on(unit, course, 0).next().is_none()
            && !self.bodies(!self.side(unit)).any(meets)
    }

    pub(super) fn creep(&mut self, unit: UnitId, course: &Course, events: &mut impl Sink<Event>) {
        let (to, body) = (course.path.end(), &mut self.state[unit]);
        (body.at, body.work, body.acted, body.done) = (to, 0, true, true);
        events.emit(Event::Crept { unit, to });
        self.search_along(unit, course, true);
    }

    /// Says whether `side` has anyone but a truck on some ground. Those hidden there show
    /// themselves, unless a friend on the table is there already.
    pub(super) fn call_out(
        &mut self,
        side: Side,
        inside: impl Fn(&Self, Point) -> bool,
        events: &mut impl Sink<Event>,
    ) -> bool {
        let there = |game: &Self, unit| game.spots(unit) && inside(game, game.state[unit].at);
        if self.standing_of(side).any(|unit| there(self, unit)) {
            return true;
        }
        let mut any = false;
        for unit in self.troops(side) {
            if self.state[unit].is_hidden() && there(self, unit) {
                self.reveal(unit, events);
                any = true;
            }
        }
        self.search_ground(side, &inside);
        any
    }
}
