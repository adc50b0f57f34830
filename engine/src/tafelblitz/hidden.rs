//! Hidden units: hiding, staying hidden, and being found (29).

use super::event::OwnEvent;
use super::parts::{Body, Crowd, Role, Tafelblitz, TafelblitzRules, Umpire};
use super::state::{Phase, Status};
use super::types::{Class, Shell};
use crate::battlefield::{Concealing, Deploying, Site, Supposing};
use crate::bits::set_bits;
use crate::geometry::{Base, Course, Footprint, Path, Point};
use crate::{Goal, Presence, Rng, Side, UnitId};

impl Tafelblitz {
    /// Whether a unit spots, finds hidden enemies and holds ground. A truck does not (1).
    #[inline]
    pub(super) fn spots(&self, unit: UnitId) -> bool {
        self.class(unit) != Class::Truck
    }

    /// Whether an enemy on the table would see a unit at a point. Hidden ones are not asked, since
    /// the answer would give them away.
    fn is_observed(&self, unit: UnitId, at: Point) -> bool {
        self.standing_ids(!self.side(unit))
            .any(|enemy| self.spots(enemy) && self.sees((enemy, self.centre(enemy)), (unit, at)))
    }

    /// Whether a unit that its player did not set up hides on coming to a point. It stays in sight
    /// where it has something to take: ground, a fort, trenches or an exit.
    pub(super) fn can_hide(&self, unit: UnitId, at: Point) -> bool {
        let (side, plot, board) = (self.side(unit), self.plot(at), &self.fixed.board);
        let mut objectives = board.objectives.iter().zip(self.state.holders.iter());
        let base = self.base(unit).at(at);
        plot.conceals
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

    /// As the battle begins, those that the scenario placed in cover hide too.
    pub(super) fn hide_those_placed(&mut self, umpire: &mut Umpire) {
        for unit in Side::BOTH.map(|side| self.ids_of(side)).into_iter().flatten() {
            let body = self.state[unit];
            if body.on_table()
                && self.profile(unit).zone.is_none()
                && self.can_hide(unit, body.at())
            {
                self.hide_here(unit, true, umpire);
            }
        }
    }

    /// Puts a unit on the table if it is hidden. If somebody stands there, it is set down nearby.
    #[inline]
    pub(super) fn reveal(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let body = self.state[unit];
        if !body.is_hidden() {
            return;
        }
        let room = Crowd::in_sight(self, unit).room_in_reach(body.at());
        let at = room.unwrap_or(body.at());
        self.place(unit, body.footprint.at(at), body.formation);
        umpire.tell(OwnEvent::Revealed { unit, at, dug: body.work, acted: body.acted });
        match room {
            Some(_) => self.look_round(unit, umpire),
            None => self.stay_away(unit, umpire),
        }
    }

    /// Finds the hidden enemies that are near a unit's base, were it `at` this point.
    #[inline]
    pub(super) fn look_from(&mut self, unit: UnitId, at: Point, umpire: &mut Umpire) {
        let (base, near) = (self.base(unit).at(at), self.fixed.chart.near);
        for enemy in self.ids_of(!self.side(unit)) {
            if self.state[enemy].is_hidden()
                && self.spots(unit)
                && base.within(self.base(enemy), near)
            {
                self.reveal(enemy, umpire);
            }
        }
    }

    /// A unit that has been set down looks about it.
    #[inline]
    pub(super) fn look_round(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let body = self.state[unit];
        if body.is_placed() && self.class(unit).is_troops() {
            self.search_along(unit, &Course::new(body.at(), Path::to(body.at())), body.is_hidden());
            self.look_from(unit, body.at(), umpire);
        }
    }

    /// The first stage, from `first` on, at which a mover comes near a hidden enemy.
    #[inline]
    pub(super) fn first_contact(&self, unit: UnitId, course: &Course, first: u16) -> Option<u16> {
        let (half, near) = (self.profile(unit).half, self.fixed.chart.near);
        let hidden = self
            .units_of(!self.side(unit))
            .filter(|(_, body)| body.is_hidden() && self.spots(unit));
        hidden.filter_map(|(enemy, _)| course.meets(first, half, self.base(enemy), near)).min()
    }

    /// Whether a hidden unit would stay hidden along a course, by what its own side knows.
    pub(super) fn keeps_cover(&self, unit: UnitId, course: &Course) -> bool {
        let (side, half, near) = (self.side(unit), self.profile(unit).half, self.fixed.chart.near);
        let seen =
            |enemy| self.spots(enemy) && course.meets(0, half, self.base(enemy), near).is_some();
        let mined = |field| self.mine_stage(unit, course, 0, field).is_some();
        self.state[unit].is_hidden()
            && (1..=course.stages).rev().all(|stage| self.plot(course.point(stage)).conceals)
            && self.exit_at(side, course.path.end()).is_none()
            && self.fort_at(&self.plot(course.path.end())) != Some(!side)
            && self.victim(unit, course.path.end()).is_none()
            && !self.standing_ids(!side).any(seen)
            && !self.fields_known_to(side).any(mined)
    }

    /// Whether it truly would: it must also run into none of the enemy's secrets.
    #[inline]
    pub(super) fn creeps_unseen(&self, unit: UnitId, course: &Course) -> bool {
        let (half, near) = (self.profile(unit).half, self.fixed.chart.near);
        let meets = |(enemy, body): (UnitId, &Body)| {
            body.is_hidden()
                && (self.spots(unit) || self.spots(enemy))
                && course.meets(0, half, self.base(enemy), near).is_some()
        };
        self.keeps_cover(unit, course)
            && self.fields_on(unit, course, 0).next().is_none()
            && !self.units_of(!self.side(unit)).any(meets)
    }

    pub(super) fn creep(&mut self, unit: UnitId, course: &Course, umpire: &mut Umpire) {
        let (to, body) = (course.path.end(), &mut self.state[unit]);
        (body.footprint.centre, body.work, body.acted, body.done) = (to, 0, true, true);
        umpire.tell(OwnEvent::Crept { unit, to });
        self.search_along(unit, course, true);
    }

    /// Notes the sites that a course has shown to be empty. Only a unit's own side learns from what it did
    /// `unseen`.
    #[inline]
    pub(super) fn search_along(&mut self, unit: UnitId, course: &Course, unseen: bool) {
        let (side, spots, half) = (self.side(unit), self.spots(unit), self.profile(unit).half);
        let (tread, near) = (self.tread(unit), self.fixed.chart.near);
        for enemy in self.ids_of(!side).filter(|_| spots && !unseen) {
            let Body { secret, footprint, .. } = &mut self.state[enemy];
            if let Some(trail) = &mut secret.trail {
                trail.cold |=
                    course.meets(0, half, Base::of(footprint).at(trail.at), near).is_some();
            }
        }
        for owner in Side::BOTH {
            // Mines attack their own side too, so anyone's passing proves the ground clear.
            let learns =
                |mines: bool| if owner == side { mines && !unseen } else { mines || spots };
            let concerns = |game: &Self, other, bounds| {
                learns(!game.is_troops(other)) && course.nears(half, bounds, near)
            };
            self.rule_out(owner, unseen, concerns, |game, other, site| {
                match game.is_troops(other) {
                    true => course.nears(half, Base::of(&site.ground), near),
                    false => course.grazes(&site.ground, tread),
                }
            });
        }
    }

    /// Hidden units take no ground, but show themselves rather than see it taken.
    pub(super) fn defend_objectives(&mut self, umpire: &mut Umpire) {
        for side in Side::BOTH {
            for number in set_bits(self.occupied(side).into()).map(usize::from) {
                let is_ground =
                    matches!(self.fixed.board.objectives[number].goal, Goal::Hold { .. });
                if is_ground && self.state.holders[number] != Some(side) {
                    self.call_out(
                        !side,
                        |game, at| game.fixed.board.objectives[number].contains(at),
                        umpire,
                    );
                }
            }
        }
    }

    /// Says whether `side` has anyone but a truck on some ground. Those hidden there show
    /// themselves, unless a friend on the table is there already.
    pub(super) fn call_out(
        &mut self,
        side: Side,
        inside: impl Fn(&Self, Point) -> bool,
        umpire: &mut Umpire,
    ) -> bool {
        let there = |game: &Self, unit| game.spots(unit) && inside(game, game.centre(unit));
        if self.standing_ids(side).any(|unit| there(self, unit)) {
            return true;
        }
        let mut any = false;
        for unit in self.ids_of(side) {
            if self.state[unit].is_hidden() && there(self, unit) {
                self.reveal(unit, umpire);
                any = true;
            }
        }
        self.rule_out(
            side,
            false,
            |game, unit, _| game.is_troops(unit),
            |game, _, site| inside(game, site.at()),
        );
        any
    }
}

impl Deploying for TafelblitzRules {
    fn hides_at(game: &Tafelblitz, unit: UnitId, at: Point) -> bool {
        if game.state.phase == Phase::SetUp {
            game.plot(at).conceals
        } else {
            game.can_hide(unit, at)
        }
    }
}

impl Concealing for TafelblitzRules {
    #[inline]
    fn conceal(status: &mut Status) {
        *status = Status { acted: false, stood: false, work: 0, shell: Shell::A, ..*status };
    }

    fn witness(event: OwnEvent, enemy: impl Fn(UnitId) -> bool) -> Option<OwnEvent> {
        let secret = matches!(event, OwnEvent::Crept { unit, .. } | OwnEvent::Dug { unit, hidden: true, .. } if enemy(unit));
        (!secret).then_some(event)
    }

    fn reveals(event: &OwnEvent) -> bool {
        matches!(event, OwnEvent::Revealed { .. } | OwnEvent::MinesFound { .. })
    }
}

impl Supposing for TafelblitzRules {
    fn is_watched(game: &Tafelblitz, unit: UnitId, ground: &Footprint) -> bool {
        let finds = |enemy| {
            game.spots(enemy) && game.base(enemy).within(Base::of(ground), game.fixed.chart.near)
        };
        game.units_of(!game.side(unit)).any(|(enemy, body)| body.is_placed() && finds(enemy))
    }

    fn is_vacant(game: &Tafelblitz, unit: UnitId, site: &Site) -> bool {
        let mined = |other| {
            other != unit
                && game.state[other].presence != Presence::Waiting
                && game.field(other).overlaps(&site.ground)
        };
        match game.is_troops(unit) {
            true => {
                !Self::is_watched(game, unit, &site.ground) && game.has_room(unit, &site.ground)
            }
            false => !game.fields().any(mined),
        }
    }

    /// Hidden units are taken to be ready to fire, and dug in only if they began so.
    fn suppose(game: &mut Tafelblitz, unit: UnitId, rng: &mut Rng) {
        let Role { class, shell, dug_in, .. } = game.profile(unit).own;
        if class == Class::Minefield {
            game.state[unit].shell =
                shell.unwrap_or(if rng.below(4) == 0 { Shell::H } else { Shell::A });
        } else if dug_in {
            game.state[unit].work = game.fixed.chart.digging_turns;
        }
    }
}
