//! The plain moves on a menu.

use super::event::BridgeState;
use super::parts::{Mover, Order, Role, Tafelblitz, TafelblitzRules};
use super::state::Errand;
use super::types::{Class, Shell};
use super::{engineers, errands, movement};
use crate::battlefield::{Manoeuvring, Moves, Neighbours, Ranges};
use crate::geometry::{Base, Distance, Facing, Path, Point};
use crate::{Intent, Key, Menu, UnitId};

/// The margin by which a move aims inside a range.
const MARGIN: Distance = Distance(40);
/// A unit with no more than this to spend has few moves worth telling apart.
const SLOW: Distance = Distance::inches(2);
/// A unit that fires no farther than this is not sent up a hill.
const SHORT_RANGE: Distance = Distance::inches(6);

impl Manoeuvring for TafelblitzRules {
    fn ranges(game: &Tafelblitz, unit: UnitId, enemy: UnitId) -> Ranges {
        let Role { class, kind, stats, .. } = &game.profile(unit).own;
        let close = match class {
            Class::Infantry => Some(Distance::ZERO),
            _ => (stats.is_armed() && *class != Class::Mortar)
                .then(|| game.fixed.chart.point_blank - MARGIN),
        };
        // Armour-piercing fire is halved beyond half its range.
        let halves = kind.shell == Some(Shell::A) && game.class(enemy) == Class::Afv;
        Ranges {
            close,
            good: stats.range / (1 + i32::from(halves)),
            longest: stats.range,
            rush: Distance::ZERO,
        }
    }

    #[inline]
    fn list_deeds(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
        let (class, body, side) = (game.class(unit), &game.state[unit], game.side(unit));
        let reach = movement::allowance(game, unit)[1]
            + game.fixed.chart.near
            + body.footprint.radius() * 4;
        let near = |side, wanted: fn(Class, Class) -> bool| {
            game.units_of(side).any(|(other, there)| {
                there.at().within(body.at(), reach)
                    && there.is_placed()
                    && (there.on_table() || side == game.side(unit))
                    && wanted(class, game.class(other))
            })
        };
        // Most units have nothing near enough to overrun, assault or pick up, and are spared the rest.
        if engineers::is_engineer(game, unit)
            || near(!side, |_, theirs| theirs.is_foot())
            || (class.is_vehicle() && body.lift.is_none() && near(side, Class::carries))
        {
            Mover::new(game, unit, &mut Neighbours::default()).list_errands(&[], menu);
        } else {
            errands::offer_to_dig(game, unit, menu);
        }
    }

    fn list_moves(moves: &mut Moves<Self>) {
        let Mover { game, unit, start, pace, .. } = moves.mover;
        let (class, goals) = (
            game.class(unit),
            if game.state[unit].lift.is_some() { moves.goals() } else { Default::default() },
        );
        moves.mover.list_errands(&goals, moves.menu);
        // Engineers need their exact places, so those come before any move that is much like them.
        if engineers::is_engineer(game, unit) {
            to_work(moves);
        }
        if let Some(enemy) = moves.enemy {
            moves.close_on(enemy);
            if pace > SLOW {
                moves.keep_off(enemy)
            } else {
                moves.withdraw(enemy)
            }
            if class == Class::Afv {
                moves.flank(enemy);
            }
        }
        moves.take_cover_near(start, pace * 2);
        if game.profile(unit).stats.range > SHORT_RANGE {
            moves.take_high_ground();
        }
        let marches = moves.objectives();
        if pace > SLOW {
            moves.vary(&marches);
            through_mines(moves, &marches);
            game.nearest::<2>(start, game.standing_ids(!game.side(unit)))
                .nth(1)
                .and_then(|second| moves.close_on(second));
            to_friends(moves);
            if matches!(class, Class::Infantry | Class::Afv | Class::Halftrack) {
                moves.search(Distance::ZERO);
            }
        }
        let least = game.fixed.chart.least_move;
        let crawl =
            |eighth| {
                Path::to(start.toward(
                    start + Facing::from(45 * eighth).offset(Distance::ZERO, least * 9),
                    least,
                ))
            };
        if moves.is_empty()
            && let Some(path) =
                (0..8).map(crawl).find(|&path| moves.judge(path, Errand::Move).is_ok())
        {
            moves.menu.offer_to(unit, Intent::Reform, 0, Order::march(unit, path));
        }
    }
}

/// The marches again, where the best route leads through mines.
fn through_mines(moves: &mut Moves<TafelblitzRules>, marches: &[(u16, Point, Option<Point>)]) {
    if moves.game.fields_known_to(moves.game.side(moves.unit)).next().is_some() {
        moves.mover.heedless = true;
        for &(number, goal, _) in marches {
            if !moves.is_unmined(moves.route(goal, moves.pace)) {
                moves.offer(moves.aim(Intent::Objective, number, goal).or(Key::OTHER_WAY));
            }
        }
        moves.mover.heedless = false;
    }
}

/// Infantry and AFVs form screens, and an empty carrier goes to fetch somebody.
fn to_friends(moves: &mut Moves<TafelblitzRules>) {
    let Mover { game, unit, start, reach, .. } = moves.mover;
    let (class, base) = (game.class(unit), game.base(unit));
    let wanted = |&friend: &UnitId| match (class, game.class(friend)) {
        (Class::Infantry, Class::Afv) | (Class::Afv, Class::Infantry) => {
            base.within(game.base(friend), reach)
        }
        (Class::Infantry | Class::Afv, _) => false,
        (_, theirs) => class.carries(theirs) && game.state[unit].lift.is_none(),
    };
    for friend in game.nearest::<2>(start, game.standing_ids(game.side(unit)).filter(wanted)) {
        moves.make_for(Intent::Follow, friend.0, game.base(friend).berths(base)[0]);
    }
}

/// To the nearest enemy minefield, and to the nearest bridge that stands.
fn to_work(moves: &mut Moves<TafelblitzRules>) {
    let Mover { game, unit, start, .. } = moves.mover;
    let (base, side) = (game.base(unit), game.side(unit));
    for field in game
        .nearest::<1>(start, game.fields_known_to(side).filter(|&field| game.side(field) != side))
    {
        let edge = Base::point(game.centre(field)).grown(game.fixed.chart.field[1] + MARGIN);
        moves.make_for(Intent::Sap, field.0, edge.berths(base)[0]);
    }
    let bridges = (0..).zip(&game.fixed.ground.bridges).zip(game.state.bridges.iter());
    let standing =
        bridges.filter(|&(_, &state)| state != BridgeState::Blown).map(|(bridge, _)| bridge);
    if let Some((number, bridge)) = standing.min_by_key(|(_, bridge)| bridge.bounds.gap(base)) {
        let on_the_bank =
            |&at: &Point| game.plot(at).bridge.is_none() && moves.crowd.has_room_at(at);
        let berth = bridge.bounds.berths(base).into_iter().find(on_the_bank);
        berth.and_then(|berth| {
            moves.offer(moves.aim(Intent::Sap, number, berth).or(Key::OTHER_WAY))
        });
    }
}
