//! Troops for whom their zone has no room. The rules leave them out of the battle, and nobody who
//! listed them meant that.

use super::{Battle, Rules};
use crate::scenario::File;
use crate::{Game, Intent, Menu, Presence, Rng, SeededDice, Side, UnitId};

/// A zone must hold its troops however they are placed. A small battle is set up this many times to
/// see, and a larger one until about this many units have been placed.
const MOST_SET_UPS: usize = 12;
const MOST_PLACED: usize = 200;
const MOST_NAMED: usize = 4;

/// Reports each zone that is too small.
pub(super) fn report_crowding<R: Rules>(game: &Battle<R>, file: &File<Battle<R>>) {
    let units: usize = game.fixed.board.sides.iter().map(|side| side.units).sum();
    let set_ups = (MOST_PLACED / units.max(1)).clamp(1, MOST_SET_UPS) as u64;
    let mut tries = (0..set_ups).map(|seed| left_out(game, seed));
    let mut left_out = tries.find(|units| !units.is_empty()).unwrap_or_default();
    let post = |unit: UnitId| (game.side(unit), game.profile(unit).zone);
    while let Some((side, zone)) = left_out.first().copied().map(post) {
        let alike = left_out.extract_if(.., |unit| post(*unit) == (side, zone));
        let mut names = Vec::from_iter(alike.map(|unit| game.name(unit)));
        let more = names.drain(MOST_NAMED.min(names.len())..).len();
        let others = if more > 0 { format!(" and {more} more") } else { String::new() };
        let Some((keys, place)) = file.sides.each().nth(side as usize) else { continue };
        let mut zones =
            [&keys.zone].into_iter().chain(keys.units.each().map(|(unit, _)| &unit.zone));
        let given = zones.find(|given| given.is_given() && given.get() == zone.as_ref());
        given.map_or(place, |given| given).fault(format!(
            "this zone is too small for its troops: {}{others} would find no room; make it larger, or move it to open ground",
            names.join(", ")
        ));
    }
}

/// The units for which there is no room when both sides set up from their menus.
fn left_out<R: Rules>(start: &Battle<R>, seed: u64) -> Vec<UnitId> {
    let (mut game, mut menu) = (start.clone(), Menu::new());
    let (mut rng, mut dice) = (Rng::new(seed), SeededDice::new(seed));
    let troops = Side::BOTH.into_iter().flat_map(|side| start.ids_of(side));
    let waiting = troops.filter(|&unit| start.state[unit].presence == Presence::Waiting);
    // One that comes on later is not set up, but must have room on an empty table.
    let (mut left_out, waiting): (Vec<_>, Vec<_>) =
        waiting.partition(|&unit| !start.profile(unit).may_hide && start.any_room(unit).is_none());
    while game.to_act().is_some() && game.state.turn == 0 {
        game.menu(&mut menu);
        let with =
            |intent| Vec::from_iter(menu.iter().filter(|action| action.key.intent == intent));
        let places = Some(with(Intent::Hide)).filter(|places| !places.is_empty());
        let places = places.unwrap_or_else(|| with(Intent::Deploy));
        let place = places.get(rng.below(places.len().max(1)));
        let Some(action) = place.copied().or(menu.first()) else { break };
        if places.is_empty() && action.key.intent == Intent::Hold {
            left_out.extend(action.key.unit.filter(|unit| waiting.contains(unit)));
        }
        if game.step(&action.order, &mut dice, &mut ()).is_err() {
            break;
        }
    }
    left_out
}
