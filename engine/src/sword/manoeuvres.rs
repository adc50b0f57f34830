//! The moves on a menu, and those of them that only these rules have.

use super::order::How;
use super::parts::{Body, Mover, Moves, Sword, SwordRules};
use super::state::Fallen;
use super::troops::Class;
use super::{fuel, hidden, movement, rescue, stride};
use crate::battlefield::{Formation, Manoeuvring, Ranges, nearest};
use crate::bits::set_bits;
use crate::geometry::{Distance, Facing, Path};
use crate::mechanisms::handful::Handful;
use crate::{Intent, Key, MarkKind, UnitId};

const MOST_PLACES: usize = 4;
/// An enemy this near could soon charge.
const SOON: Distance = Distance::inches(28);
/// A margin on the safe side of a range.
const MARGIN: Distance = Distance(100);

impl Manoeuvring for SwordRules {
    #[inline]
    fn ranges(game: &Sword, unit: UnitId, _: UnitId) -> Ranges {
        let range = |weapon| game.chart().range(game.troop(unit), weapon, false);
        let range = game.profile(unit).weapon.map_or(Distance::ZERO, range);
        let rush = Handful::of(stride::dice(game, unit, game.state[unit].formation, true)).mean()
            + MARGIN * 3;
        Ranges { close: Some(MARGIN * 2), good: range, longest: range, rush }
    }

    fn list_moves(moves: &mut Moves) {
        let Mover { game, unit, body, start, pace, .. } = moves.mover;
        let troop = game.troop(unit);
        heed_ambushes(moves);
        if !troop.is_train() {
            moves.reform();
            face_the_host(moves);
        }
        lie_or_rise(moves);
        if game.origin(unit).is_err() {
            return;
        }
        errands(moves);
        company(moves);
        moves.objectives();
        if body.formation == Formation::Column {
            moves.along_the_road();
        }
        match moves.enemy {
            Some(enemy) if body.shaken || !(troop.charges() || troop.class == Class::Gun) => {
                moves.withdraw(enemy)
            }
            Some(enemy) => {
                let approach =
                    moves.close_on(enemy).filter(|approach| !start.within(approach.goal, pace));
                approach.and_then(|approach| moves.offer(approach.halved()));
                moves.keep_off(enemy);
                if troop.charges() {
                    moves.flank(enemy);
                }
            }
            None => {}
        }
        go_to_ground(moves);
        if troop.charges() {
            moves.search(hidden::finds_at(game, unit) - MARGIN / 2);
        }
        moves.take_cover_near(start, pace * 3 / 2);
        moves.take_cover();
        moves.take_high_ground();
    }

    /// Drilled foot march in column to get on, in close order to be ready, and in square where a charge
    /// may come from any side.
    #[inline]
    fn marches_in(
        &Mover { game, unit, body, threat, .. }: &Mover,
        formation: Formation,
        far: bool,
    ) -> bool {
        game.troop(unit).is_regular()
            && game.troop(unit).is_infantry()
            && match formation {
                Formation::Column => {
                    far && matches!(body.formation, Formation::Close | Formation::Square)
                }
                Formation::Close => threat.is_some(),
                Formation::Square => {
                    game.fixed.board.turnless || game.suspects(!game.side(unit)).next().is_some()
                }
                _ => false,
            }
    }

    #[inline]
    fn other_manner(mover: &Mover) -> Option<How> {
        movement::may_keep_ready(mover.game, mover.unit)
            .then_some(How { ready: true, ..How::default() })
    }
}

/// Moves end by facing a likely ambush, if that is much nearer than any enemy.
fn heed_ambushes(moves: &mut Moves) {
    let Mover { game, unit, start, threat, .. } = moves.mover;
    let places = set_bits(game.suspected_places(!game.side(unit)))
        .map(|place| (3, game.hiding_place(place).at));
    let threats = threat.map(|at| (1, at)).into_iter().chain(places);
    moves.mover.threat =
        threats.min_by_key(|&(weight, at)| weight * start.distance_squared(at)).map(|(_, at)| at);
}

/// For regulars, a turn toward the weight of the enemy who could soon charge, if that is not the threat.
fn face_the_host(moves: &mut Moves) {
    let Mover { game, unit, body, start, threat, .. } = moves.mover;
    if !body.on_table() || body.formation == Formation::Square || !game.troop(unit).is_regular() {
        return;
    }
    let pull = |(_, enemy): (UnitId, &Body)| {
        let near = start.distance(enemy.at()).max(SOON / 3);
        let steady = near < SOON && !enemy.shaken && !enemy.engaged;
        (enemy.at() - start)
            .scaled(f32::from(steady) * f32::from(enemy.size()) * 1e5 / near.squared() as f32)
    };
    let host = game.exposed_of(!game.side(unit)).map(pull).fold(start, |sum, pull| sum + pull);
    let facing = Facing::between(start, host);
    if host != start
        && threat.is_some_and(|threat| Facing::between(start, threat).angle_to(facing) > 10)
    {
        moves.turn_to(moves.aim(Intent::Reform, Key::NOBODY, start), facing);
    }
}

fn lie_or_rise(moves: &mut Moves) {
    let Mover { game, unit, body, enemy, threat, .. } = moves.mover;
    let facing = threat.map_or(body.footprint.facing, |threat| Facing::between(body.at(), threat));
    let turns = body.on_table() && body.formation != Formation::Square && moves.would_turn(facing);
    let lies = body.is_exposed()
        && enemy.is_some()
        && movement::may_lie_down(game, unit)
        && (!body.prone || turns);
    // A turn on its feet is on the menu already.
    for (wanted, prone) in [(lies, true), (body.prone && !turns, false)] {
        if wanted {
            let mut aim = moves.aim(Intent::Reform, enemy.unwrap_or(unit).0, body.at());
            aim.manner.prone = prone;
            moves.offer_along(aim, Path::to(body.at()), facing);
        }
    }
}

/// The station, the landing, the woodlot, fallen loads and a gate. A key's target is the kind of mark.
fn errands(moves: &mut Moves) {
    let Mover { game, unit, body, start, pace, .. } = moves.mover;
    let (field, ground) = (&game.fixed.field, &game.fixed.ground);
    let rescue = field.station.into_iter().flat_map(|station| {
        [(MarkKind::Station, station.door()), (MarkKind::Landing, station.landing)]
    });
    let woodlot = field
        .woodlot
        .filter(|_| fuel::logs_within_reach(game, unit) > 0)
        .map(|at| (MarkKind::Woodlot, at));
    for (kind, at) in rescue.chain(woodlot) {
        moves.march(moves.aim(Intent::Errand, kind as u16, at), !start.within(at, pace));
    }
    let worth = |fallen: &&Fallen| {
        (game.fixed.loads[usize::from(fallen.load)], start.distance_squared(fallen.at))
    };
    if let Some(fallen) =
        game.state.fallen.iter().min_by_key(worth).filter(|_| rescue::can_carry(game, unit))
    {
        moves.make_for(Intent::Errand, MarkKind::Load as u16, fallen.at);
    }
    let gates = (0..ground.gates.len() as u8).map(|gate| ground.gate_middle(gate));
    if let Some(gate) = gates
        .min_by_key(|&at| start.distance_squared(at))
        .filter(|&at| start.within(at, pace * 3 / 2))
    {
        moves.make_for(
            Intent::Errand,
            MarkKind::Gate as u16,
            gate.toward(start, body.footprint.half_depth + MARGIN),
        );
    }
}

/// A nurse's patients ashore; the rest of its unit; and those whom it escorts, or who escort it.
fn company(moves: &mut Moves) {
    let Mover { game, unit, body, start, pace, enemy, .. } = moves.mover;
    let profile = game.profile(unit);
    for helpless in game.state.helpless.iter().filter(|_| profile.troop.class == Class::Nurse) {
        if helpless.boat.is_none() && game.side(helpless.unit) == profile.side {
            moves.make_for(Intent::Follow, helpless.unit.0, helpless.at);
        }
    }
    if profile.card_of != unit && game.state[profile.card_of].is_exposed() {
        let intent = if profile.part.is_some() { Intent::Rejoin } else { Intent::Follow };
        moves.make_for(intent, profile.card_of.0, game.centre(profile.card_of));
        return;
    }
    let helpless = |other| {
        game.troop(other).is_train()
            || game.is_ward(other)
            || game.troop(other).class == Class::Nurse
    };
    let needs_escort = helpless(unit) || profile.troop.class == Class::Gun;
    if !needs_escort
        && game.fixed.trains.is_empty()
        && game.fixed.nurses.is_empty()
        && game.fixed.rescuers.is_none()
    {
        return;
    }
    let suits = |other| match needs_escort {
        true => game.troop(other).class == Class::Foot && game.profile(other).part.is_none(),
        false => helpless(other) && game.profile(other).card_of == other,
    };
    let friends =
        game.standing_of(profile.side).filter(|&(other, _)| other != unit && suits(other));
    if let Some((other, Body { footprint, .. })) =
        friends.min_by_key(|(_, other)| start.distance_squared(other.at()))
    {
        // The armed stand on the enemy's side of the helpless.
        let before = |enemy| {
            footprint
                .centre
                .toward(game.centre(enemy), footprint.radius() + body.footprint.half_depth + MARGIN)
        };
        let goal = enemy.filter(|_| !needs_escort).map_or(footprint.centre, before);
        moves.march(moves.aim(Intent::Follow, other.0, goal), !start.within(goal, pace));
    }
}

/// To its side's hiding places, in secret or with a prize.
fn go_to_ground(moves: &mut Moves) {
    let Mover { game, unit, body, start, .. } = moves.mover;
    if body.is_hidden() || body.loads != 0 {
        let places = set_bits(game.fixed.sites.places[game.side(unit)])
            .map(|place| (place, game.hiding_place(place).at));
        for (place, at) in nearest::<_, MOST_PLACES>(start, places) {
            moves.make_for(Intent::Hide, place.into(), at);
        }
    }
}
