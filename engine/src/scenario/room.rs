//! Troops for whom their zone has no room. The rules leave them out of the battle, and nobody who
//! listed them meant that.

use super::audit::{Authored, Lines};
use super::reader::pair;
use crate::geometry::Area;
use crate::{Error, Intent, Menu, Presence, Rng, SeededDice, Side, Source, UnitInfo};

/// A zone must hold its troops however they are placed. A small battle is set up this many times to
/// see, and a larger one until about this many units have been placed.
const MOST_SET_UPS: usize = 12;
const MOST_PLACED: usize = 200;
const MOST_NAMED: usize = 4;

/// A fault for each zone that is too small.
pub(crate) fn crowding<G: Authored>(game: &G, source: &Source) -> Vec<Error> {
    if !G::TABLETOP {
        return Vec::new();
    }
    let (board, mut faults) = (game.board(), Vec::new());
    let units: usize = board.sides.iter().map(|side| side.units).sum();
    let set_ups = (MOST_PLACED / units.max(1)).clamp(1, MOST_SET_UPS) as u64;
    let mut tries = (0..set_ups).map(|seed| left_out(game, seed));
    let Some(mut left_out) = tries.find(|units| !units.is_empty()) else { return faults };
    let Ok(lines) = source.toml::<Lines>() else { return faults };
    let zone = |unit: &UnitInfo| game.own_zone(unit.id).or(board.sides[unit.side].zone);
    while let Some(&first) = left_out.first() {
        let alike =
            left_out.extract_if(.., |unit| (unit.side, zone(unit)) == (first.side, zone(&first)));
        let mut names = Vec::from_iter(alike.map(|unit| board.unit_name(unit.id)));
        let more = names.drain(MOST_NAMED.min(names.len())..).len();
        let others = if more > 0 { format!(" and {more} more") } else { String::new() };
        let Some(side) = lines.sides.get(first.side as usize) else { continue };
        let zoned = std::iter::once(side.get_ref()).chain(&side.get_ref().units);
        let span = zoned.filter_map(|zoned| zoned.zone.as_ref()).find_map(|raw| {
            let [a, b] = raw.get_ref();
            (Some(Area::spanning(pair(a)?, pair(b)?)) == zone(&first)).then(|| raw.span())
        });
        let message = format!(
            "this zone is too small for its troops: {}{others} would find no room; make it larger, or move it to open ground",
            names.join(", ")
        );
        faults.push(source.fault(span.unwrap_or(side.span()), message));
    }
    faults
}

/// The units for which there is no room when both sides set up from their menus.
fn left_out<G: Authored>(start: &G, seed: u64) -> Vec<UnitInfo> {
    let (mut game, mut menu) = (start.clone(), Menu::new());
    let (mut rng, mut dice) = (Rng::new(seed), SeededDice::new(seed));
    let waiting = Side::BOTH.into_iter().flat_map(|side| start.units(side));
    let waiting: Vec<_> = waiting.filter(|unit| unit.presence == Presence::Waiting).collect();
    let mut left_out: Vec<_> =
        waiting.iter().filter(|unit| start.is_shut_out(unit.id)).copied().collect();
    while game.to_act().is_some() && game.standing().turn == 0 {
        game.menu(&mut menu);
        let with =
            |intent| Vec::from_iter(menu.iter().filter(|action| action.key.intent == intent));
        let places = Some(with(Intent::Hide)).filter(|places| !places.is_empty());
        let places = places.unwrap_or_else(|| with(Intent::Deploy));
        let place = places.get(rng.below(places.len().max(1)));
        let Some(action) = place.copied().or(menu.first()) else { break };
        if places.is_empty() && action.key.intent == Intent::Hold {
            let unit = waiting.iter().find(|unit| Some(unit.id) == action.key.unit);
            left_out.extend(unit.filter(|unit| !start.is_shut_out(unit.id)));
        }
        if game.step(&action.order, &mut dice, &mut ()).is_err() {
            break;
        }
    }
    left_out
}
