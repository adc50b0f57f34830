//! A book's own invariants.

use super::parts::{BookGame, BookRules};
use super::state::{Attack, MOST_PINS, SHAKEN_TURNS};
use super::{activation, ambush, movement, reaction, sequence, transport};
use crate::battlefield::{Contact, Validating, ensure};
use crate::book::format::{KILL, Stage};
use crate::geometry::{Distance, Footprint};
use crate::{Deck, Presence, UnitId};

impl Validating for BookRules {
    fn reopen(game: &mut BookGame) {
        let stage =
            game.chart().turn.steps.iter().position(|step| step.name == game.state.phase.name);
        game.state.phase.stage = stage.map_or(u8::MAX, |stage| stage as u8);
    }

    fn check_ranges(game: &BookGame) -> Result<(), String> {
        let (state, [first, second]) = (&game.state, game.fixed.sites.places);
        ensure(usize::from(game.stage()) < game.chart().turn.steps.len(), "the step is unknown")?;
        ensure(
            state.acting.unit.is_none_or(|unit| game.is_troops(unit)),
            "the acting unit is unknown",
        )?;
        ensure(
            state.deck.is_none_or(|deck| deck.is_left_of(&Deck::ONE_PACK)),
            "the cards are not of one pack",
        )?;
        ensure(state.suspect & !(first | second) == 0, "a hiding place is unknown")?;
        ensure(state.next.is_none_or(|unit| game.is_troops(unit)), "the next unit is unknown")?;
        ensure(state.attacks.len() <= 4 * state.units.len(), "there is too much fire")?;
        let possible = |fire: &Attack| {
            game.are_opposed(fire.by, fire.at)
                && fire.stands <= game.profile(fire.by).full
                && fire.share <= 19_000 * KILL
        };
        ensure(state.attacks.iter().all(possible), "some fire is impossible")
    }

    fn check_unit(game: &BookGame, unit: UnitId) -> Result<(), String> {
        let (state, body, profile) = (&game.state, &game.state[unit], game.profile(unit));
        let runners = profile.twin.map_or(0, |twin| state[twin].strength);
        ensure(body.strength + runners <= profile.full, "has too many stands")?;
        ensure(
            (Distance::ZERO..=movement::LONGEST).contains(&body.allowance),
            "has an impossible move",
        )?;
        ensure(body.engaged || !body.locked, "is wrongly marked as in a melee")?;
        ensure(
            body.shaken <= SHAKEN_TURNS
                && body.pins <= MOST_PINS
                && (body.shaken > 0 || !body.cowed),
            "is shaken for too long",
        )?;
        let placed = match (body.presence, body.secret.place()) {
            (Presence::Absent, _) => body.footprint == Footprint::default(),
            (Presence::Waiting, _) => game.stage() == Stage::SET_UP,
            (Presence::Aboard, _) => true,
            (Presence::Hidden, Some(place)) => {
                game.occupant(place) == Some(unit)
                    && body.secret.untried() == ambush::unsearched(game, profile.side)
                    && state.suspect >> place & 1 == 1
            }
            (presence, _) => presence == Presence::OnTable && body.footprint == game.redrawn(unit),
        };
        let is_paired = |other: UnitId| {
            let [carrier, rider] =
                if body.presence == Presence::Aboard { [other, unit] } else { [unit, other] };
            state[other].lift == Some(unit)
                && game.side(other) == profile.side
                && state[rider].presence == Presence::Aboard
                && matches!(state[carrier].presence, Presence::OnTable | Presence::Waiting)
                && transport::can_carry(game, carrier, rider)
        };
        ensure(placed && body.lift.is_none_or(is_paired), "cannot be where it is")
    }

    fn check_play(game: &BookGame) -> Result<(), String> {
        let state = &game.state;
        for (index, contact) in state.contacts.iter().enumerate() {
            let repeats = |earlier: &Contact| {
                earlier.attacker == contact.attacker
                    || (earlier.defender, earlier.attacker) == (contact.attacker, contact.defender)
            };
            ensure(!state.contacts[..index].iter().any(repeats), "a unit has charged twice")?;
        }
        let firing = game.step_now().together;
        ensure(firing || state.attacks.is_empty(), "fire is waiting outside a fire step")?;
        let aimed = state.attacks.iter().all(|fire| fire.share == 0 || state[fire.at].on_table());
        ensure(aimed, "fire is waiting for nobody")?;
        ensure((state.turn == 0) == (game.stage() == Stage::SET_UP), "set-up is not turn 0")?;
        let (acting, has_steps) = (state.acting, game.stage() >= Stage::FIRST);
        let is_idle = acting == Default::default();
        ensure(is_idle || (acting.unit.is_some() && has_steps), "nobody can be acting now")?;
        ensure(
            !state.second_half || (game.chart().turn.in_turn && has_steps),
            "the turn has no second half",
        )?;
        let sound = match (state.next, game.stage()) {
            _ if acting.exposed => {
                let is_open =
                    |unit| game.side(unit) != state.to_act && reaction::is_open(game, unit);
                state.next.is_none() && acting.unit.is_some_and(is_open)
            }
            _ if !is_idle && state.next != acting.unit => false,
            (Some(unit), _) => {
                // A save from an earlier revision may have stopped at a unit whose fire these rules forbid.
                let holds =
                    firing && state[unit].on_table() && !state[unit].done && !state[unit].locked;
                game.side(unit) == state.to_act && (sequence::has_choice(game, unit) || holds)
            }
            (None, Stage::SET_UP) => {
                state.units.iter().all(|body| body.presence != Presence::Waiting)
            }
            (None, _) => !has_steps || activation::can_pick(game),
        };
        ensure(sound, "the side to act has no such decision")
    }
}
