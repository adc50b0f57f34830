//! Hidden units: hiding, staying hidden, and being found (29).

use super::event::OwnEvent;
use super::parts::{Body, Crowd, Role, Tafelblitz, TafelblitzRules, Umpire};
use super::state::{Phase, Status};
use super::types::{Class, Shell};
use crate::battlefield::{Concealing, Deploying, Secret, Site, Supposing};
use crate::bits::set_bits;
use crate::geometry::{Base, Course, Footprint, Path, Point};
use crate::{Goal, Presence, Rng, Side, UnitId};

/// Whether a unit spots, finds hidden enemies and holds ground. A truck does not (1).
#[inline]
pub(super) fn spots(game: &Tafelblitz, unit: UnitId) -> bool {
    game.class(unit) != Class::Truck
}

/// Whether an enemy on the table would see a unit at a point. Hidden ones are not asked, since
/// the answer would give them away.
fn is_observed(game: &Tafelblitz, unit: UnitId, at: Point) -> bool {
    game.standing_ids(!game.side(unit))
        .any(|enemy| spots(game, enemy) && game.sees((enemy, game.centre(enemy)), (unit, at)))
}

/// Whether a unit that its player did not set up hides on coming to a point. It stays in sight
/// where it has something to take: ground, a fort, trenches or an exit.
fn can_hide(game: &Tafelblitz, unit: UnitId, at: Point) -> bool {
    let (side, plot, board) = (game.side(unit), game.plot(at), &game.fixed.board);
    let mut objectives = board.objectives.iter().zip(game.state.holders.iter());
    let base = game.base(unit).at(at);
    plot.conceals
        && game.state[unit].pinned == 0
        && !objectives.any(|(objective, &holder)| objective.contains(at) && holder != Some(side))
        && game.fort_at(&plot) != Some(!side)
        && !game.state.works.iter().any(|works| base.overlaps(Base::point(works.at)))
        && !is_observed(game, unit, at)
}

/// Whether a passenger would hide on getting down `at` a point, from a carrier at another.
pub(super) fn hides_on_landing(
    game: &Tafelblitz,
    passenger: UnitId,
    carrier: Point,
    at: Point,
) -> bool {
    can_hide(game, passenger, at) && !is_observed(game, passenger, carrier)
}

/// As the battle begins, those that the scenario placed in cover hide too.
pub(super) fn hide_those_placed(game: &mut Tafelblitz, umpire: &mut Umpire) {
    for unit in Side::BOTH.map(|side| game.ids_of(side)).into_iter().flatten() {
        let body = game.state[unit];
        if body.on_table() && game.profile(unit).zone.is_none() && can_hide(game, unit, body.at()) {
            game.hide_here(unit, true, umpire);
        }
    }
}

/// Puts a unit on the table if it is hidden. If somebody stands there, it is set down nearby.
#[inline]
pub(super) fn reveal(game: &mut Tafelblitz, unit: UnitId, umpire: &mut Umpire) {
    let body = game.state[unit];
    if !body.is_hidden() {
        return;
    }
    let room = Crowd::in_sight(game, unit).room_in_reach(body.at());
    let at = room.unwrap_or(body.at());
    game.place(unit, body.footprint.at(at), body.formation);
    umpire.tell(OwnEvent::Revealed { unit, at, dug: body.work, acted: body.acted });
    match room {
        Some(_) => look_round(game, unit, umpire),
        None => game.stay_away(unit, umpire),
    }
}

/// Finds the hidden enemies that are near a unit's base, were it `at` this point.
#[inline]
pub(super) fn look_from(game: &mut Tafelblitz, unit: UnitId, at: Point, umpire: &mut Umpire) {
    let (base, near) = (game.base(unit).at(at), game.fixed.chart.near);
    for enemy in game.ids_of(!game.side(unit)) {
        if game.state[enemy].is_hidden() && spots(game, unit) && base.within(game.base(enemy), near)
        {
            reveal(game, enemy, umpire);
        }
    }
}

/// A unit that has been set down looks about it.
#[inline]
pub(super) fn look_round(game: &mut Tafelblitz, unit: UnitId, umpire: &mut Umpire) {
    let body = game.state[unit];
    if body.is_placed() && game.class(unit).is_troops() {
        search_along(game, unit, &Course::new(body.at(), Path::to(body.at())), body.is_hidden());
        look_from(game, unit, body.at(), umpire);
    }
}

/// The first stage, from `first` on, at which a mover comes near a hidden enemy.
#[inline]
pub(super) fn first_contact(
    game: &Tafelblitz,
    unit: UnitId,
    course: &Course,
    first: u16,
) -> Option<u16> {
    let (half, near) = (game.profile(unit).half, game.fixed.chart.near);
    let hidden =
        game.units_of(!game.side(unit)).filter(|(_, body)| body.is_hidden() && spots(game, unit));
    hidden.filter_map(|(enemy, _)| course.meets(first, half, game.base(enemy), near)).min()
}

/// Whether a hidden unit would stay hidden along a course, by what its own side knows.
pub(super) fn keeps_cover(game: &Tafelblitz, unit: UnitId, course: &Course) -> bool {
    let (side, half, near) = (game.side(unit), game.profile(unit).half, game.fixed.chart.near);
    let seen =
        |enemy| spots(game, enemy) && course.meets(0, half, game.base(enemy), near).is_some();
    let mined = |field| game.mine_stage(unit, course, 0, field).is_some();
    game.state[unit].is_hidden()
        && (1..=course.stages).rev().all(|stage| game.plot(course.point(stage)).conceals)
        && game.exit_at(side, course.path.end()).is_none()
        && game.fort_at(&game.plot(course.path.end())) != Some(!side)
        && game.victim(unit, course.path.end()).is_none()
        && !game.standing_ids(!side).any(seen)
        && !game.fields_known_to(side).any(mined)
}

/// Whether it truly would: it must also run into none of the enemy's secrets.
#[inline]
pub(super) fn creeps_unseen(game: &Tafelblitz, unit: UnitId, course: &Course) -> bool {
    let (half, near) = (game.profile(unit).half, game.fixed.chart.near);
    let meets = |(enemy, body): (UnitId, &Body)| {
        body.is_hidden()
            && (spots(game, unit) || spots(game, enemy))
            && course.meets(0, half, game.base(enemy), near).is_some()
    };
    keeps_cover(game, unit, course)
        && game.fields_on(unit, course, 0).next().is_none()
        && !game.units_of(!game.side(unit)).any(meets)
}

pub(super) fn creep(game: &mut Tafelblitz, unit: UnitId, course: &Course, umpire: &mut Umpire) {
    let (to, body) = (course.path.end(), &mut game.state[unit]);
    (body.footprint.centre, body.work, body.acted, body.done) = (to, 0, true, true);
    umpire.tell(OwnEvent::Crept { unit, to });
    search_along(game, unit, course, true);
}

/// Notes the sites that a course has shown to be empty. Only a unit's own side learns from what it did
/// `unseen`.
#[inline]
pub(super) fn search_along(game: &mut Tafelblitz, unit: UnitId, course: &Course, unseen: bool) {
    let (side, spots, half) = (game.side(unit), spots(game, unit), game.profile(unit).half);
    let (tread, near) = (game.tread(unit), game.fixed.chart.near);
    for enemy in game.ids_of(!side).filter(|_| spots && !unseen) {
        let Body { secret, footprint, .. } = &mut game.state[enemy];
        if let Secret::Trail(trail) = secret {
            trail.cold |= course.meets(0, half, Base::of(footprint).at(trail.at), near).is_some();
        }
    }
    for owner in Side::BOTH {
        // Mines attack their own side too, so anyone's passing proves the ground clear.
        let learns = |mines: bool| if owner == side { mines && !unseen } else { mines || spots };
        let concerns = |game: &Tafelblitz, other, bounds| {
            learns(!game.is_troops(other)) && course.nears(half, bounds, near)
        };
        game.rule_out(owner, unseen, concerns, |game, other, site| match game.is_troops(other) {
            true => course.nears(half, Base::of(&site.ground), near),
            false => course.grazes(&site.ground, tread),
        });
    }
}

/// Hidden units take no ground, but show themselves rather than see it taken.
pub(super) fn defend_objectives(game: &mut Tafelblitz, umpire: &mut Umpire) {
    for side in Side::BOTH {
        for number in set_bits(game.occupied(side).into()).map(usize::from) {
            let is_ground = matches!(game.fixed.board.objectives[number].goal, Goal::Hold { .. });
            if is_ground && game.state.holders[number] != Some(side) {
                call_out(
                    game,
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
    game: &mut Tafelblitz,
    side: Side,
    inside: impl Fn(&Tafelblitz, Point) -> bool,
    umpire: &mut Umpire,
) -> bool {
    let there = |game: &Tafelblitz, unit| spots(game, unit) && inside(game, game.centre(unit));
    if game.standing_ids(side).any(|unit| there(game, unit)) {
        return true;
    }
    let mut any = false;
    for unit in game.ids_of(side) {
        if game.state[unit].is_hidden() && there(game, unit) {
            reveal(game, unit, umpire);
            any = true;
        }
    }
    game.rule_out(
        side,
        false,
        |game, unit, _| game.is_troops(unit),
        |game, _, site| inside(game, site.at()),
    );
    any
}

impl Deploying for TafelblitzRules {
    fn hides_at(game: &Tafelblitz, unit: UnitId, at: Point) -> bool {
        if game.state.phase == Phase::SetUp {
            game.plot(at).conceals
        } else {
            can_hide(game, unit, at)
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
            spots(game, enemy) && game.base(enemy).within(Base::of(ground), game.fixed.chart.near)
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
