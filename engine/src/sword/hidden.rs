//! Hidden troops: moving in secret, being found, and what the enemy can work out (13, 40).
//!
//! A hidden body may be at any point of concealing ground.

use super::event::OwnEvent;
use super::order::Part;
use super::parts::{Body, Sword, SwordRules, Umpire};
use super::room;
use crate::battlefield::{Concealing, Secret, Supposing, Suspicion};
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::{Presence, UnitId};

#[inline]
fn passes_within(start: Point, path: &Path, point: Point, reach: Distance) -> bool {
    path.legs(start).any(|(from, to)| point.within(point.nearest_on(from, to), reach))
}

impl Concealing for SwordRules {
    fn witness(event: OwnEvent, enemy: impl Fn(UnitId) -> bool) -> Option<OwnEvent> {
        Some(match event {
            OwnEvent::Crept { unit, ready, .. } if enemy(unit) => {
                OwnEvent::Crept { unit, to: None, ready }
            }
            public => public,
        })
    }

    fn reveals(event: &OwnEvent) -> bool {
        matches!(event, OwnEvent::Showed { .. })
    }
}

impl Supposing for SwordRules {
    fn is_watched(game: &Sword, unit: UnitId, ground: &Footprint) -> bool {
        is_watched(game, unit, ground.centre, &Path::to(ground.centre))
    }
}

/// How far from its edge a body finds hidden troops.
#[inline]
pub(super) fn finds_at(game: &Sword, unit: UnitId) -> Distance {
    let scouting = &game.chart().scouting;
    if game.profile(unit).part == Some(Part::Scouts) {
        scouting.scouts_find
    } else {
        scouting.troops_find
    }
}

/// Whether a hidden body going this way would come near enough to an enemy to be found.
fn is_watched(game: &Sword, unit: UnitId, start: Point, path: &Path) -> bool {
    game.exposed_of(!game.side(unit)).any(|(enemy, Body { footprint, .. })| {
        let near = |(from, to): (Point, Point)| {
            footprint.within(footprint.centre.nearest_on(from, to), finds_at(game, enemy))
        };
        footprint.within(path.end(), finds_at(game, enemy)) || path.legs(start).any(near)
    })
}

#[inline]
pub(super) fn stays_hidden(game: &Sword, unit: UnitId, start: Point, path: &Path) -> bool {
    path.legs(start).all(|(from, to)| game.fixed.sites.conceal(from, to))
        && game.fare(unit).admits(path.end())
        && !is_watched(game, unit, start, path)
}

/// A secret move. The enemy sees what was `thrown` and whether it kept `ready`, and nothing more.
pub(super) fn creep(
    game: &mut Sword,
    unit: UnitId,
    to: Point,
    ready: bool,
    thrown: Distance,
    umpire: &mut Umpire,
) {
    let (sites, before) = (&game.fixed.sites, game.state[unit].secret.suspicion().sites);
    let fresh = sites.of(unit, sites.spread(before, thrown) & !before);
    let unseen = fresh.filter(|(_, site)| !SwordRules::is_watched(game, unit, &site.ground));
    let sites = unseen.fold(before, |bits, (number, _)| bits | 1 << number);
    game.state[unit].secret =
        Secret::Suspicion(Suspicion { sites, crept: true, ..Suspicion::default() });
    game.state[unit].footprint.centre = to;
    game.state[unit].hurried = !ready;
    umpire.tell(OwnEvent::Crept { unit, to: Some(to), ready });
}

/// A move as far as the point from which it first finds hidden troops, and those troops.
#[inline]
pub(super) fn until_sighting(
    game: &Sword,
    unit: UnitId,
    start: Point,
    path: Path,
) -> (Path, Option<UnitId>) {
    let enemy = !game.side(unit);
    if game.fixed.sites.places[enemy] == 0 {
        return (path, None);
    }
    let reach = finds_at(game, unit) + game.state[unit].footprint.half_depth;
    let hidden = game.hidden_of(enemy);
    let passed =
        hidden.filter(|(_, body)| passes_within(start, &path, body.footprint.centre, reach));
    let sightings = passed.map(|(found, body)| {
        let mut stages = (0..=path.length(start).0).step_by(25).map(Distance);
        let first =
            stages.find(|&gone| path.cut(start, gone).end().within(body.footprint.centre, reach));
        (first.unwrap_or(Distance(i32::MAX / 2)), found)
    });
    sightings.min().map_or((path, None), |(gone, found)| (path.cut(start, gone), Some(found)))
}

/// Finds whoever is hidden near the way that a body has come, and rules out the sites there.
#[inline]
pub(super) fn search(
    game: &mut Sword,
    unit: UnitId,
    start: Point,
    path: &Path,
    umpire: &mut Umpire,
) {
    let enemy = !game.side(unit);
    if game.fixed.sites.places[enemy] == 0 {
        return;
    }
    let (footprint, finds) = (game.state[unit].footprint, finds_at(game, unit));
    let sees = |point| {
        footprint.within(point, finds)
            || passes_within(start, path, point, finds + footprint.half_depth)
    };
    game.rule_out(enemy, false, |_, _, _| true, |_, _, site| sees(site.at()));
    for other in game.ids_of(enemy) {
        if game.state[other].is_hidden() && sees(game.centre(other)) {
            show(game, other, footprint.centre, umpire);
        }
    }
}

/// As [`search`], for a body that has been set down where it is.
pub(super) fn look_round(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let at = game.centre(unit);
    search(game, unit, at, &Path::to(at), umpire);
}

/// Puts a hidden body on the table, looking toward a point.
pub(super) fn show(game: &mut Sword, unit: UnitId, toward: Point, umpire: &mut Umpire) {
    let Body { footprint, formation, presence, .. } = game.state[unit];
    if presence != Presence::Hidden {
        return;
    }
    let wanted = Footprint { facing: Facing::between(footprint.centre, toward), ..footprint };
    let room = room::room_on_table(game, unit, wanted);
    umpire.tell(OwnEvent::Showed {
        unit,
        at: room.unwrap_or(wanted).centre,
        facing: wanted.facing,
    });
    game.state.play.aimed = false;
    match room {
        Some(room) => {
            game.place(unit, room, formation);
            look_round(game, unit, umpire);
        }
        None => game.stay_away(unit, umpire),
    }
}
