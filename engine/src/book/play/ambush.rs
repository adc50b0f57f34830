//! Hidden troops: hiding, being found, and springing an ambush.
//!
//! Whether a place is found depends on the place alone, never on who is in it. The enemy therefore
//! knows exactly which places are still suspect, and any way of filling them is a fair guess.

use super::event::{Cause, OwnEvent};
use super::parts::{Body, BookGame, BookRules, Crowd, Event, Umpire};
use super::{aftermath, losses, melee, morale};
use crate::battlefield::March;
use crate::battlefield::{Concealing, Contact, Supposing};
use crate::bits::set_bits;
use crate::geometry::{Distance, Face, Facing, Footprint, Path, Point};
use crate::{Hiding, HidingPlace, Side, Throw, UnitId};

/// The points of a path, half an inch apart, each with the path that leads to it.
fn stages(start: Point, path: &Path) -> impl Iterator<Item = Path> {
    let mut so_far: Option<Path> = None;
    path.legs(start).flat_map(move |(from, to)| {
        let extend = move |before: Option<Path>, end| {
            before.and_then(|path| path.then(end)).unwrap_or(Path::to(end))
        };
        let before = so_far.replace(extend(so_far, to));
        let steps = from.distance(to).0 / 50 + 1;
        (1..=steps)
            .map(move |step| extend(before, from + (to - from).scaled(step as f32 / steps as f32)))
    })
}

/// The places of `owner`'s that its enemy still suspects.
#[inline]
pub(super) fn unsearched(game: &BookGame, owner: Side) -> u64 {
    game.state.suspect & game.fixed.sites.places[owner]
}

/// Both sides now know what was in a place.
fn lay_open(game: &mut BookGame, place: u8) {
    game.state.suspect &= !(1 << place);
    game.state
        .units
        .iter_mut()
        .for_each(|body| body.secret.revise(|known| known.sites &= !(1 << place)));
}

pub(super) fn emerge(game: &mut BookGame, unit: UnitId, umpire: &mut Umpire) {
    if let Some(place) = game.state[unit].secret.place() {
        lay_open(game, place);
        umpire.tell(OwnEvent::Emerged { unit, place });
    }
}

/// The first stage of a move at which the unit is inside a hiding place.
#[inline]
fn entry(
    game: &BookGame,
    place: u8,
    start: Point,
    path: &Path,
    shape: &Footprint,
) -> Option<(usize, Path)> {
    let &HidingPlace { at, radius, kind, .. } = game.hiding_place(place);
    let near =
        |(from, to)| at.within(at.nearest_on(from, to), radius + shape.radius() + Distance(5));
    if kind == Hiding::OffTable || !path.legs(start).any(near) {
        return None;
    }
    stages(start, path).enumerate().find(|(_, stage)| shape.at(stage.end()).within(at, radius))
}

/// Springs the first ambush that a move runs into, if any, and says whether it did.
pub(super) fn walks_into_ambush(
    game: &mut BookGame,
    march: &March,
    umpire: &mut Umpire,
) -> Result<bool, Throw> {
    let (victim, from) = (march.unit, game.centre(march.unit));
    let manned = set_bits(unsearched(game, !game.side(victim)))
        .filter(|&place| game.hiding_place(place).kind == Hiding::Ambush)
        .filter_map(|place| Some((entry(game, place, from, &march.path, &march.end)?, place)))
        .filter_map(|((stage, _), place)| Some((stage, place, game.occupant(place)?)));
    let Some((stage, place, unit)) = manned.min() else { return Ok(false) };

    // It halts where it entered or, if friends stand there, as soon before or after as it can.
    let crowd = Crowd::everyone(game, victim);
    let clear = stages(from, &march.path)
        .enumerate()
        .filter(|(_, path)| crowd.has_room(&march.end.at(path.end())));
    let path =
        clear.min_by_key(|(number, _)| number.abs_diff(stage)).map_or(march.path, |(_, path)| path);
    let (facing, formation) = (march.end.facing, march.formation);
    game.place(victim, march.end.at(path.end()), formation);
    umpire.tell(Event::moved(victim, from, path, facing, formation, false));
    spring(game, unit, place, victim, umpire)?;
    look_along(game, victim, from, &path, umpire);
    Ok(true)
}

/// The ambushers fall on the nearest face that has room on their side of any river, and strike
/// before anything else.
fn spring(
    game: &mut BookGame,
    unit: UnitId,
    place: u8,
    victim: UnitId,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let (ambushers, target) = (game.state[unit], game.state[victim].footprint);
    let crowd = Crowd::everyone(game, unit);
    let faces =
        [target.face_toward(game.centre(unit)), Face::Front, Face::Right, Face::Left, Face::Rear];
    let berth = faces.into_iter().find_map(|face| {
        let mut berths = ambushers.footprint.berths(&target, face);
        let dry = |to| game.fare(unit).cost(game.centre(unit), &Path::to(to)).is_some();
        Some((berths.find(|berth| crowd.has_room(berth) && dry(berth.centre))?, face))
    });
    let Some((berth, face)) = berth else {
        search(game, place, target.centre, umpire);
        return Ok(());
    };
    lay_open(game, place);
    game.place(unit, berth, ambushers.formation);
    umpire.tell(OwnEvent::Ambushed { unit, place, victim, at: berth.centre });
    game.engage(Contact::new(unit, victim, face));
    (game.state[unit].locked, game.state[victim].locked, game.state[unit].done) =
        (true, true, true);
    melee::strike(
        game,
        melee::attacker(game, unit),
        melee::defender(game, victim, face),
        Cause::Ambush,
        umpire,
    )?;
    losses::inflict(game, Cause::Ambush, umpire)?;
    aftermath::effects(game, umpire)?;
    aftermath::tests(game, false, umpire)?;
    game.state.attacks.clear();
    morale::after_alarms(game, umpire)?;
    look_round(game, unit, umpire);
    Ok(())
}

/// Searches the places that a unit has passed through, and those that it can now see.
#[inline]
pub(super) fn look_along(
    game: &mut BookGame,
    unit: UnitId,
    start: Point,
    path: &Path,
    umpire: &mut Umpire,
) {
    let enemy = !game.side(unit);
    for place in set_bits(unsearched(game, enemy)) {
        let body = &game.state[unit];
        if !body.on_table() || unsearched(game, enemy) & 1 << place == 0 {
            continue;
        }
        let (footprint, &HidingPlace { kind, at, .. }) = (body.footprint, game.hiding_place(place));
        if entry(game, place, start, path, &footprint).is_some()
            || (kind == Hiding::BehindHill && game.has_line_of_sight(footprint.centre, at))
        {
            search(game, place, footprint.centre, umpire);
        }
    }
}

/// As [`look_along`], for a unit that has been set down where it is.
pub(super) fn look_round(game: &mut BookGame, unit: UnitId, umpire: &mut Umpire) {
    let at = game.centre(unit);
    look_along(game, unit, at, &Path::to(at), umpire);
}

/// Lays a place open. Anyone in it is put on the table, facing the `finder`.
pub(super) fn search(game: &mut BookGame, place: u8, finder: Point, umpire: &mut Umpire) {
    lay_open(game, place);
    let Some(unit) = game.occupant(place) else {
        return umpire.tell(OwnEvent::Searched { place });
    };
    let Body { footprint, formation, .. } = game.state[unit];
    let wanted = Footprint { facing: Facing::between(footprint.centre, finder), ..footprint };
    let room = Crowd::everyone(game, unit).places_on_table(wanted).next();
    umpire.tell(OwnEvent::Found { unit, place, at: room.unwrap_or(wanted).centre });
    if let Some(room) = room {
        game.place(unit, room, formation);
        look_round(game, unit, umpire);
    } else {
        game.stay_away(unit, umpire);
    }
}

impl Concealing for BookRules {
    fn reveals(event: &OwnEvent) -> bool {
        matches!(
            event,
            OwnEvent::Emerged { .. } | OwnEvent::Found { .. } | OwnEvent::Ambushed { .. }
        )
    }
}

impl Supposing for BookRules {}
