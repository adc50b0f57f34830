//! These rules' own invariants.

use super::parts::{Scruby, ScrubyRules};
use super::state::{Attack, Phase, SHAKEN_TURNS};
use super::{ambush, turn};
use crate::battlefield::{Contact, Validating, ensure};
use crate::geometry::{Distance, Footprint};
use crate::{Presence, UnitId};

impl Validating for ScrubyRules {
    fn check_ranges(game: &Scruby) -> Result<(), String> {
        let (state, [first, second]) = (&game.state, game.fixed.sites.places);
        ensure(state.suspect & !(first | second) == 0, "a hiding place is unknown")?;
        ensure(state.next.is_none_or(|unit| game.is_troops(unit)), "the next unit is unknown")?;
        ensure(state.attacks.len() <= 4 * state.units.len(), "there is too much fire")?;
        let possible = |fire: &Attack| {
            game.are_opposed(fire.by, fire.at) && fire.stands <= game.profile(fire.by).full
        };
        ensure(state.attacks.iter().all(possible), "some fire is impossible")
    }

    fn check_unit(game: &Scruby, unit: UnitId) -> Result<(), String> {
        let (state, body, profile) = (&game.state, &game.state[unit], game.profile(unit));
        let runners = profile.twin.map_or(0, |twin| state[twin].strength);
        ensure(body.strength + runners <= profile.full, "has too many stands")?;
        ensure(
            (Distance::ZERO..=Distance::inches(60)).contains(&body.allowance),
            "has an impossible move",
        )?;
        ensure(body.engaged || !body.locked, "is wrongly marked as in a melee")?;
        ensure(
            body.shaken <= SHAKEN_TURNS && (body.shaken > 0 || !body.cowed),
            "is shaken for too long",
        )?;
        let placed = match (body.presence, body.secret.place()) {
            (Presence::Absent, _) => body.footprint == Footprint::default(),
            (Presence::Waiting, _) => state.phase == Phase::SetUp,
            (Presence::Hidden, Some(place)) => {
                game.occupant(place) == Some(unit)
                    && body.secret.untried() == ambush::unsearched(game, profile.side)
                    && state.suspect >> place & 1 == 1
            }
            (presence, _) => presence == Presence::OnTable && body.footprint == game.redrawn(unit),
        };
        ensure(placed && body.lift.is_none(), "cannot be where it is")
    }

    fn check_play(game: &Scruby) -> Result<(), String> {
        let state = &game.state;
        for (index, contact) in state.contacts.iter().enumerate() {
            let repeats = |earlier: &Contact| {
                earlier.attacker == contact.attacker
                    || (earlier.defender, earlier.attacker) == (contact.attacker, contact.defender)
            };
            ensure(!state.contacts[..index].iter().any(repeats), "a unit has charged twice")?;
        }
        let firing = matches!(state.phase, Phase::Artillery | Phase::SmallArms);
        ensure(firing || state.attacks.is_empty(), "fire is waiting outside a fire step")?;
        let aimed = state.attacks.iter().all(|fire| fire.share == 0 || state[fire.at].on_table());
        ensure(aimed, "fire is waiting for nobody")?;
        ensure((state.turn == 0) == (state.phase == Phase::SetUp), "set-up is not turn 0")?;
        let sound = match (state.next, state.phase) {
            (Some(unit), _) => {
                // A save from an earlier revision may have stopped at a unit whose fire these rules forbid.
                let holds =
                    firing && state[unit].on_table() && !state[unit].done && !state[unit].locked;
                game.side(unit) == state.to_act && (turn::has_choice(game, unit) || holds)
            }
            (None, Phase::SetUp) => {
                state.units.iter().all(|body| body.presence != Presence::Waiting)
            }
            (None, phase) => matches!(phase, Phase::Initiative | Phase::Over),
        };
        ensure(sound, "the side to act has no such decision")
    }
}
