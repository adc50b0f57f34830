//! The invariants of a state. Tests check them after every step, and a save is checked on loading, so
//! nothing here may assume that the state is sound.

use super::{Battle, Crowd, Formation, Placing, Strength};
use crate::geometry::Distance;
use crate::{Presence, UnitId};

/// No scenario within the limits can score more.
const MOST_POINTS: i32 = 1_000_000_000;
/// No footprint within the limits reaches farther from its centre.
const LARGEST: Distance = Distance::inches(60);

/// One check of a state's invariants.
pub fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

/// A rule set's own invariants. Each is asked only when all before it hold.
pub trait Validating: Placing {
    /// Works out what a stored state leaves out, before it is checked.
    fn reopen(_game: &mut Battle<Self>) {}

    /// That its own numbers in the state are in range, so that other checks can index and add safely.
    fn check_ranges(_game: &Battle<Self>) -> Result<(), String> {
        Ok(())
    }

    /// The same for one unit, with its strength.
    fn check_unit_ranges(_game: &Battle<Self>, _unit: UnitId) -> Result<(), String> {
        Ok(())
    }

    /// That a unit could have come to be as it is.
    fn check_unit(_game: &Battle<Self>, _unit: UnitId) -> Result<(), String> {
        Ok(())
    }

    /// That the whole could, and that the side to act has its decision to make.
    fn check_play(_game: &Battle<Self>) -> Result<(), String> {
        Ok(())
    }

    /// What holds only of a game that these rules have played from its start. A save is not held to it, as
    /// an earlier revision may have played it.
    fn check_history(_game: &Battle<Self>) -> Result<(), String> {
        Ok(())
    }
}

impl<R: Validating> Battle<R> {
    /// Names the first invariant that is broken.
    pub(super) fn invariants(&self) -> Result<(), String> {
        let (state, board) = (&self.state, &self.fixed.board);
        let each = |check: &dyn Fn(&Self, UnitId) -> Result<(), String>| {
            self.ids().try_for_each(|unit| {
                check(self, unit).map_err(|fault| format!("{} {fault}", self.name(unit)))
            })
        };
        ensure(state.units.len() == self.fixed.roster.len(), "its units are not the scenario's")?;
        ensure(
            state.holders.len() == board.objectives.len(),
            "its objectives are not the scenario's",
        )?;
        ensure(state.turn <= board.turns, "it is past the last turn")?;
        ensure(
            state.points.iter().all(|points| (0..=MOST_POINTS).contains(points)),
            "the score is impossible",
        )?;
        let opposed = state.contacts.iter().all(|contact| {
            self.are_opposed(contact.attacker, contact.defender) && contact.wavering <= 2
        });
        ensure(opposed, "a melee is not between enemies")?;
        ensure(self.tale_is_possible(), "its events are not the scenario's")?;
        each(&Self::is_in_range)?;
        R::check_ranges(self)?;
        each(&R::check_unit_ranges)?;
        each(&Self::is_sound)?;
        each(&R::check_unit)?;
        R::check_play(self)
    }

    fn tale_is_possible(&self) -> bool {
        let (state, story) = (&self.state, &*self.fixed.story);
        let Some(tale) = &state.tale else {
            return state.sky.is_clear() && state.verdict.is_none();
        };
        !story.is_empty()
            && tale.fits(story, state.turn, state.units.len())
            && state.sky == tale.sky(story)
            && state.verdict.is_none_or(|[victory, _]| usize::from(victory) < story.victories.len())
            && self.ids().all(|unit| !self.is_awaited(unit) || !state[unit].in_play())
    }

    /// Whether two numbers, which may be any, are those of units on different sides.
    pub fn are_opposed(&self, a: UnitId, b: UnitId) -> bool {
        self.is_troops(a) && self.is_troops(b) && self.side(a) != self.side(b)
    }

    fn is_in_range(&self, unit: UnitId) -> Result<(), String> {
        let (body, table, sites) = (&self.state[unit], self.table(), &self.fixed.sites);
        let sizes = [body.footprint.half_width, body.footprint.half_depth];
        let sized = |size: &Distance| {
            (Distance::ZERO..=LARGEST).contains(size) && (size.0 > 0 || !body.in_play())
        };
        ensure(table.contains(body.at()) && sizes.iter().all(sized), "has an impossible place")?;
        let formations = self.profile(unit).formations;
        let loose = body.formation == Formation::Open && R::THROWN_MOVES;
        ensure(formations.contains(&body.formation) || loose, "has an impossible formation")?;
        ensure(
            body.lift.is_none_or(|other| self.is_troops(other)),
            "has an impossible carrier or passenger",
        )?;
        let secret = &body.secret;
        let own = |place: u8| {
            sites.places[self.side(unit)]
                .checked_shr(place.into())
                .is_some_and(|bits| bits & 1 == 1)
        };
        let possible = (secret.suspicion().sites | secret.suspicion().unseen) & !sites.every(unit)
            == 0
            && secret.place().is_none_or(|place| own(place) && sites.point(place) == body.at())
            && secret.trail().is_none_or(|trail| table.contains(trail.at))
            && (secret.is_none() || body.is_hidden())
            && (!body.is_hidden() || R::HIDES_ANYWHERE || self.profile(unit).may_hide);
        ensure(possible, "is hidden where it cannot be")
    }

    fn is_sound(&self, unit: UnitId) -> Result<(), String> {
        let body = &self.state[unit];
        ensure(body.size() <= self.profile(unit).full.total(), "is stronger than it began")?;
        let manned = body.in_play() && self.profile(unit).full.total() > 0;
        ensure(manned == (body.size() > 0), "is in play with no strength, or the reverse")?;
        let in_contact = self.opponents(unit).next().is_some();
        ensure(
            body.engaged == in_contact && (!in_contact || body.is_exposed()),
            "is wrongly marked as in a melee",
        )?;
        ensure(body.presence != Presence::Aboard || body.lift.is_some(), "is aboard nothing")?;
        let waits = body.presence == Presence::Waiting && self.is_troops(unit);
        ensure(!waits || body.footprint == self.redrawn(unit), "is the wrong size")?;
        if body.on_table() && self.is_troops(unit) {
            let (crowd, fare) = (Crowd::in_sight(self, unit), self.fare(unit));
            ensure(!crowd.overlaps(&body.footprint), "overlaps another unit")?;
            let within = body.footprint.lies_in(self.table()) || fare.rates().floats;
            ensure(
                within && fare.admits(body.at()),
                "is off the table, or on ground that does not admit it",
            )?;
        }
        Ok(())
    }
}
