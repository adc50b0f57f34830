//! The invariants of a game. Tests check them after every step, and a save is checked on loading,
//! so nothing here may assume that the state is sound.

use super::Scruby;
use super::crowd::Crowd;
use super::state::{Phase, State};
use crate::error::ensure;
use crate::geometry::Distance;
use crate::scoring::MOST_POINTS;
use crate::{Presence, UnitId};

impl Scruby {
    /// This scenario at a stored state. The sizes of footprints are worked out again.
    pub(super) fn resumed_at(&self, mut state: State) -> Result<Self, String> {
        state.contacts.reserve_like(&self.state.contacts);
        state.attacks.reserve_like(&self.state.attacks);
        let mut game = Self { fixed: self.fixed.clone(), state };
        game.is_well_formed()?;
        for unit in game.ids() {
            if game.state[unit].presence != Presence::Absent {
                game.set_stands(unit, game.state[unit].stands);
            }
        }
        // A save of revision 1 does not mark its chargers.
        for index in 0..game.state.contacts.len() {
            let attacker = game.state.contacts[index].attacker;
            game.state[attacker].charged |= !game.state[attacker].locked;
        }
        game.invariants().map(|()| game)
    }

    /// Whether a unit may be the next to act. A save from an earlier revision may have stopped at a
    /// unit whose fire these rules forbid; it can still hold.
    fn may_be_next(&self, unit: UnitId) -> bool {
        let (body, firing) =
            (&self.state[unit], matches!(self.state.phase, Phase::Artillery | Phase::SmallArms));
        self.has_choice(unit) || (firing && body.on_table() && !body.done && !body.locked)
    }

    pub(super) fn invariants(&self) -> Result<(), String> {
        self.is_well_formed()?;
        for unit in self.ids() {
            self.body_is_sound(unit)
                .map_err(|fault| format!("{} {fault}", self.fixed.board.unit_name(unit)))?;
        }
        let state = &self.state;
        for (index, contact) in state.contacts.iter().enumerate() {
            let parties = [contact.attacker, contact.defender];
            ensure(
                parties.iter().all(|&unit| state[unit].on_table()),
                "a unit in a melee is not on the table",
            )?;
            let again = state.contacts[..index].iter().any(|earlier| {
                earlier.attacker == contact.attacker
                    || [earlier.defender, earlier.attacker] == parties
            });
            ensure(!again, "a unit has charged twice")?;
        }
        let firing = matches!(state.phase, Phase::Artillery | Phase::SmallArms);
        ensure(firing || state.attacks.is_empty(), "fire is waiting outside a fire step")?;
        ensure(
            state.attacks.iter().all(|a| a.share == 0 || state[a.at].on_table()),
            "fire is waiting for nobody",
        )?;
        ensure((state.turn == 0) == (state.phase == Phase::SetUp), "set-up is not turn 0")?;
        match state.next {
            Some(unit) => ensure(
                self.side(unit) == state.to_act && self.may_be_next(unit),
                "the next unit cannot act",
            ),
            None => ensure(
                match state.phase {
                    Phase::SetUp => {
                        state.bodies.iter().all(|body| body.presence != Presence::Waiting)
                    }
                    phase => matches!(phase, Phase::Initiative | Phase::Over),
                },
                "no unit is next",
            ),
        }
    }

    /// Every number is in range, so that the other checks can index and do sums safely.
    fn is_well_formed(&self) -> Result<(), String> {
        let (state, board) = (&self.state, &self.fixed.board);
        let exists = |unit: UnitId| unit.index() < self.fixed.roster.len();
        let opposed = |a, b| exists(a) && exists(b) && self.side(a) != self.side(b);
        ensure(state.bodies.len() == self.fixed.roster.len(), "its units are not the scenario's")?;
        ensure(
            state.holders.len() == board.objectives.len(),
            "its objectives are not the scenario's",
        )?;
        ensure(state.turn <= board.turns, "it is past the last turn")?;
        ensure(
            state.points.iter().all(|points| (0..=MOST_POINTS).contains(points)),
            "the score is impossible",
        )?;
        ensure(
            state.suspect & !(self.fixed.places[0] | self.fixed.places[1]) == 0,
            "a hiding place is unknown",
        )?;
        ensure(state.next.is_none_or(exists), "the next unit is unknown")?;
        ensure(
            state.contacts.iter().all(|c| opposed(c.attacker, c.defender)),
            "a melee is not between enemies",
        )?;
        ensure(state.attacks.len() <= 4 * state.bodies.len(), "there is too much fire")?;
        let possible =
            |a: &super::state::Attack| opposed(a.by, a.at) && a.stands <= self.muster(a.by).stands;
        ensure(state.attacks.iter().all(possible), "some fire is impossible")?;
        for unit in self.ids() {
            let (body, muster) = (&state[unit], self.muster(unit));
            let twins = muster.twin.map_or(0, |twin| state[twin].stands);
            let sound = body.stands.saturating_add(twins) <= muster.stands
                && muster.troop.formations().contains(&body.formation)
                && board.terrain.table().contains(body.footprint.centre)
                && (body.presence != Presence::Absent || body.footprint == Default::default())
                && (Distance::ZERO..=Distance::inches(60)).contains(&body.allowance)
                && body.place.is_none_or(|place| usize::from(place) < board.hiding_places.len());
            if !sound {
                return Err(format!(
                    "{} has an impossible strength, formation or place",
                    board.tag(unit)
                ));
            }
        }
        Ok(())
    }

    fn body_is_sound(&self, unit: UnitId) -> Result<(), String> {
        let (state, body, muster) = (&self.state, &self.state[unit], self.muster(unit));
        let in_contact = state.contacts.iter().any(|c| c.attacker == unit || c.defender == unit);
        ensure(
            body.engaged == in_contact && (body.engaged || !body.locked),
            "is wrongly marked as in a melee",
        )?;
        ensure(
            (body.stands == 0) == (body.presence == Presence::Absent)
                && !matches!(body.presence, Presence::Aboard | Presence::Sheltered),
            "is in play with no stands, or the reverse",
        )?;
        ensure(
            body.place.is_some() == (body.presence == Presence::Hidden),
            "is hidden nowhere, or the reverse",
        )?;
        ensure(body.shaken <= 2 && (body.shaken > 0 || !body.cowed), "is shaken for too long")?;
        ensure(
            body.presence != Presence::Waiting || state.phase == Phase::SetUp,
            "was never set up",
        )?;
        if let Some(place) = body.place {
            let shared = self.ids().any(|other| other != unit && state[other].place == body.place);
            let suspect = self.suspects(muster.side) >> place & 1 == 1;
            ensure(muster.may_hide && suspect && !shared, "is hidden where it cannot be")?;
            ensure(
                body.footprint.centre == self.hiding_place(place).at,
                "is not at its hiding place",
            )?;
        }
        if body.on_table() {
            let (footprint, table) = (body.footprint, self.fixed.board.terrain.table());
            let drawn_up = self.footprint(unit, footprint.centre, footprint.facing, body.formation);
            ensure(footprint == drawn_up, "covers the wrong ground for its strength")?;
            let has_room = Crowd::everyone(self, unit).has_room(&footprint, table);
            ensure(has_room, "overlaps another unit, a river or the table's edge")?;
        }
        Ok(())
    }
}
