//! The menu for each step of the turn.
//!
//! Holding comes first and the rarer orders next, so the cap can only cut off surplus targets.

use super::order::{Ammunition, OwnOrder};
use super::parts::{Order, Tafelblitz};
use super::state::Phase;
use super::types::{Class, Shell};
use crate::geometry::{Distance, Facing};
use crate::{Intent, Key, Menu, Presence, UnitId};

/// The most sites that a minefield's menu offers.
const MOST_MINE_SITES: usize = 30;
/// A screen is offered this far in front of the enemy that it is to blind.
const IN_FRONT: Distance = Distance(140);

impl Tafelblitz {
    /// The choices of a unit or a store.
    pub(super) fn list_orders(&self, unit: UnitId, menu: &mut Menu<Order>) {
        if self.state.phase != Phase::SetUp {
            menu.offer_to(unit, Intent::Hold, 0, Order::Hold { unit });
        }
        match self.state.phase {
            Phase::SetUp if self.class(unit) == Class::Minefield => {
                self.list_mine_sites(unit, menu)
            }
            Phase::Fire => self.list_fire(unit, menu),
            Phase::Air => self.list_strikes(unit, menu),
            _ if self.state[unit].presence == Presence::Waiting => self.list_set_up(unit, menu),
            _ => self.list_moves(unit, menu),
        }
        if menu.is_empty() {
            menu.offer_to(unit, Intent::Hold, 0, Order::Hold { unit });
        }
    }

    fn list_mine_sites(&self, unit: UnitId, menu: &mut Menu<Order>) {
        for (number, site) in self.fixed.sites.of(unit, self.fixed.sites.every(unit)) {
            for shell in [Shell::A, Shell::H] {
                let order = Order::Own(OwnOrder::Lay {
                    unit,
                    at: site.ground.centre,
                    facing: site.ground.facing,
                    shell,
                });
                if menu.len() < 2 * MOST_MINE_SITES
                    && self.judge_mining(unit, site.at(), site.ground.facing, shell).is_ok()
                {
                    menu.offer(Key::new(Some(unit), Intent::Lay, number, shell as u8), order);
                }
            }
        }
    }

    fn list_fire(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let key = |intent, target: UnitId| Key::new(Some(unit), intent, target.0, 0);
        for bridge in self.bridges_to_blow(unit) {
            menu.offer(
                Key::new(Some(unit), Intent::Demolish, bridge.into(), 1),
                Order::Own(OwnOrder::Blow { unit, bridge }),
            );
        }
        if self.class(unit) == Class::Infantry {
            for target in
                self.enemies_within(unit, self.fixed.chart.near.max(self.fixed.chart.touch)).take(8)
            {
                if self.judge_demolish(unit, target).is_ok() {
                    menu.offer(
                        key(Intent::Demolish, target),
                        Order::Own(OwnOrder::Demolish { unit, target }),
                    );
                }
                if self.judge_close_assault(unit, target).is_ok() {
                    menu.offer(
                        key(Intent::Grapple, target),
                        Order::Own(OwnOrder::CloseAssault { unit, target }),
                    );
                }
            }
        }
        if self.may_smoke(unit).is_ok() {
            self.list_smoke(unit, menu);
        }
        for target in self.enemies_within(unit, self.profile(unit).stats.range) {
            if let Ok(attack) = self.judge_fire(unit, target, None) {
                menu.offer(
                    key(Intent::Fire, target),
                    Order::Fire { unit, target, manner: Ammunition { shell: Some(attack.shell) } },
                );
            }
        }
    }

    /// A screen in front of an enemy, across its line to the nearest of `unit`'s side.
    pub(super) fn screen_against(&self, unit: UnitId, enemy: UnitId) -> Order {
        let there = self.centre(enemy);
        let victim =
            self.nearest::<1>(there, self.standing_ids(self.side(unit))).next().unwrap_or(unit);
        let toward = self.centre(victim);
        let at = there.toward(toward, IN_FRONT.min(there.distance(toward) / 2));
        Order::Own(OwnOrder::Smoke { unit, at, facing: Facing::between(there, toward) })
    }

    /// Screens against the nearest enemies with heavy weapons or, failing that, in front of the firer.
    fn list_smoke(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let (from, listed) = (self.centre(unit), menu.len());
        let mut offer = |target, order| {
            if let Order::Own(OwnOrder::Smoke { at, facing, .. }) = order
                && self.judge_smoke(unit, at, facing).is_ok()
            {
                menu.offer(Key::new(Some(unit), Intent::Smoke, target, 0), order);
            }
            menu.len() > listed
        };
        let heavy = |&enemy: &UnitId| {
            matches!(self.class(enemy), Class::Afv | Class::Gun | Class::MachineGun)
        };
        let enemies = self.enemies_within(unit, self.profile(unit).stats.range).filter(heavy);
        let offered = self
            .nearest::<4>(from, enemies)
            .map(|enemy| offer(enemy.0, self.screen_against(unit, enemy)));
        if offered.last() != Some(true) {
            let enemy = self.fixed.board.expected_place(!self.side(unit));
            let screen =
                |at| Order::Own(OwnOrder::Smoke { unit, at, facing: Facing::between(from, enemy) });
            let _ = offer(Key::NOBODY, screen(from.toward(enemy, IN_FRONT)))
                || offer(Key::NOBODY, screen(from));
        }
    }

    /// The load that does most to a target.
    pub(super) fn best_load(&self, target: UnitId) -> Shell {
        let attack = |shell| self.fixed.chart.air_attack(shell, self.class(target));
        if attack(Shell::A) > attack(Shell::H) { Shell::A } else { Shell::H }
    }

    fn list_strikes(&self, unit: UnitId, menu: &mut Menu<Order>) {
        for target in self.standing_ids(!self.side(unit)) {
            let order =
                Order::Own(OwnOrder::Strike { unit, target, shell: self.best_load(target) });
            menu.offer(Key::new(Some(unit), Intent::Strike, target.0, 0), order);
        }
    }
}
