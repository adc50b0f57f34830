//! The menu for each step of the turn.
//!
//! Holding comes first and the rarer orders next, so the cap can only cut off surplus targets.

use super::order::{Ammunition, OwnOrder};
use super::parts::{Order, Tafelblitz};
use super::state::Phase;
use super::types::{Class, Shell};
use super::{fire, mines, smoke};
use crate::geometry::{Distance, Facing};
use crate::{Intent, Key, Menu, Presence, UnitId};

/// The most sites that a minefield's menu offers.
const MOST_MINE_SITES: usize = 30;
/// A screen is offered this far in front of the enemy that it is to blind.
const IN_FRONT: Distance = Distance(140);

/// The choices of a unit or a store.
pub(super) fn list_orders(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
    if game.state.phase != Phase::SetUp {
        menu.offer_to(unit, Intent::Hold, 0, Order::Hold { unit });
    }
    match game.state.phase {
        Phase::SetUp if game.class(unit) == Class::Minefield => list_mine_sites(game, unit, menu),
        Phase::Fire => list_fire(game, unit, menu),
        Phase::Air => list_strikes(game, unit, menu),
        _ if game.state[unit].presence == Presence::Waiting => game.list_set_up(unit, menu),
        _ => game.list_moves(unit, menu),
    }
    if menu.is_empty() {
        menu.offer_to(unit, Intent::Hold, 0, Order::Hold { unit });
    }
}

fn list_mine_sites(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
    for (number, site) in game.fixed.sites.of(unit, game.fixed.sites.every(unit)) {
        for shell in [Shell::A, Shell::H] {
            let order = Order::Own(OwnOrder::Lay {
                unit,
                at: site.ground.centre,
                facing: site.ground.facing,
                shell,
            });
            if menu.len() < 2 * MOST_MINE_SITES
                && mines::judge_mining(game, unit, site.at(), site.ground.facing, shell).is_ok()
            {
                menu.offer(Key::new(Some(unit), Intent::Lay, number, shell as u8), order);
            }
        }
    }
}

fn list_fire(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
    let key = |intent, target: UnitId| Key::new(Some(unit), intent, target.0, 0);
    for bridge in game.bridges_to_blow(unit) {
        menu.offer(
            Key::new(Some(unit), Intent::Demolish, bridge.into(), 1),
            Order::Own(OwnOrder::Blow { unit, bridge }),
        );
    }
    if game.class(unit) == Class::Infantry {
        for target in
            fire::enemies_within(game, unit, game.fixed.chart.near.max(game.fixed.chart.touch))
                .take(8)
        {
            if game.judge_demolish(unit, target).is_ok() {
                menu.offer(
                    key(Intent::Demolish, target),
                    Order::Own(OwnOrder::Demolish { unit, target }),
                );
            }
            if fire::judge_close_assault(game, unit, target).is_ok() {
                menu.offer(
                    key(Intent::Grapple, target),
                    Order::Own(OwnOrder::CloseAssault { unit, target }),
                );
            }
        }
    }
    if !menu.brief && game.may_smoke(unit).is_ok() {
        list_smoke(game, unit, menu);
    }
    for target in fire::enemies_within(game, unit, game.profile(unit).stats.range) {
        if let Ok(attack) = fire::judge_fire(game, unit, target, None) {
            menu.offer(
                key(Intent::Fire, target),
                Order::Fire { unit, target, manner: Ammunition { shell: Some(attack.shell) } },
            );
        }
    }
}

/// A screen in front of an enemy, across its line to the nearest of `unit`'s side.
pub(super) fn screen_against(game: &Tafelblitz, unit: UnitId, enemy: UnitId) -> Order {
    let there = game.centre(enemy);
    let victim =
        game.nearest::<1>(there, game.standing_ids(game.side(unit))).next().unwrap_or(unit);
    let toward = game.centre(victim);
    let at = there.toward(toward, IN_FRONT.min(there.distance(toward) / 2));
    Order::Own(OwnOrder::Smoke { unit, at, facing: Facing::between(there, toward) })
}

/// Screens against the nearest enemies with heavy weapons or, failing that, in front of the firer.
fn list_smoke(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
    let (from, listed) = (game.centre(unit), menu.len());
    let mut offer = |target, order| {
        if let Order::Own(OwnOrder::Smoke { at, facing, .. }) = order
            && smoke::judge_smoke(game, unit, at, facing).is_ok()
        {
            menu.offer(Key::new(Some(unit), Intent::Smoke, target, 0), order);
        }
        menu.len() > listed
    };
    let heavy =
        |&enemy: &UnitId| matches!(game.class(enemy), Class::Afv | Class::Gun | Class::MachineGun);
    let enemies = fire::enemies_within(game, unit, game.profile(unit).stats.range).filter(heavy);
    let offered = game
        .nearest::<4>(from, enemies)
        .map(|enemy| offer(enemy.0, screen_against(game, unit, enemy)));
    if offered.last() != Some(true) {
        let enemy = game.fixed.board.expected_place(!game.side(unit));
        let screen =
            |at| Order::Own(OwnOrder::Smoke { unit, at, facing: Facing::between(from, enemy) });
        let _ = offer(Key::NOBODY, screen(from.toward(enemy, IN_FRONT)))
            || offer(Key::NOBODY, screen(from));
    }
}

/// The load that does most to a target.
pub(super) fn best_load(game: &Tafelblitz, target: UnitId) -> Shell {
    let attack = |shell| game.fixed.chart.air_attack(shell, game.class(target));
    if attack(Shell::A) > attack(Shell::H) { Shell::A } else { Shell::H }
}

fn list_strikes(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
    for target in game.standing_ids(!game.side(unit)) {
        let order = Order::Own(OwnOrder::Strike { unit, target, shell: best_load(game, target) });
        menu.offer(Key::new(Some(unit), Intent::Strike, target.0, 0), order);
    }
}
