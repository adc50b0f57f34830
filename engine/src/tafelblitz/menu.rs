//! The menu for each step of the turn.
//!
//! Holding comes first and the rarer orders next, so the cap can only cut off surplus targets.

use super::crowd::Neighbours;
use super::planner::Planner;
use super::state::Phase;
use super::types::{Class, Shell};
use super::{Order, Tafelblitz};
use crate::geometry::{Distance, Facing, Point};
use crate::{Intent, Key, Menu, Presence, UnitId};
use arrayvec::ArrayVec;

/// The most sites that a minefield's menu offers.
const MOST_MINE_SITES: usize = 30;
/// A screen is offered this far in front of the enemy that it is to blind.
const IN_FRONT: Distance = Distance(140);
/// The key of a screen that is laid against nobody in particular.
pub(super) const NOBODY: u16 = u16::MAX;

/// The `N` of `units` with the least distance, nearest first.
#[inline]
pub(super) fn nearest<const N: usize>(
    units: impl Iterator<Item = (i64, UnitId)>,
) -> impl Iterator<Item = UnitId> + Clone {
    let mut kept = ArrayVec::<(i64, UnitId), N>::new();
    for unit in units {
        let place = kept.partition_point(|&other| other < unit);
        if place < N {
            kept.truncate(N - 1);
            kept.insert(place, unit);
        }
    }
    kept.into_iter().map(|(_, unit)| unit)
}

impl Tafelblitz {
    /// Each of `units`, with the square of its distance from `point`.
    #[inline]
    pub(super) fn ranged(
        &self,
        point: Point,
        units: impl Iterator<Item = UnitId>,
    ) -> impl Iterator<Item = (i64, UnitId)> {
        units.map(move |unit| (point.distance_squared(self.state[unit].at), unit))
    }

    /// Lists the choices of `unit`, or of the whole side.
    pub(super) fn list(&self, unit: Option<UnitId>, menu: &mut Menu<Order>) {
        menu.clear();
        let hold = Key::new(unit, Intent::Hold, 0, 0);
        let Some(unit) = unit else {
            if let Some(march) = &self.state.march {
                menu.offer(hold, Order::Pass);
                for unit in self.opportunists(march) {
                    menu.offer(
                        Key::new(Some(unit), Intent::Fire, march.unit.0, 0),
                        Order::Opportunity { unit },
                    );
                }
            } else if self.state.phase == Phase::SetUp {
                menu.offer(hold, Order::Begin);
            }
            return;
        };
        if self.state.phase != Phase::SetUp {
            menu.offer(hold, Order::Hold { unit });
        }
        match self.state.phase {
            Phase::SetUp if self.class(unit) == Class::Minefield => {
                self.list_mine_sites(unit, menu)
            }
            Phase::Fire => self.list_fire(unit, menu),
            Phase::Air => self.list_strikes(unit, menu),
            _ if self.state[unit].presence == Presence::Waiting => self.list_arrivals(unit, menu),
            _ => {
                let mut near = Neighbours::default();
                let planner = Planner::new(self, unit, &mut near);
                planner.list_errands(menu);
                planner.list_manoeuvres(menu);
            }
        }
        if menu.is_empty() {
            menu.offer(hold, Order::Hold { unit });
        }
    }

    fn list_mine_sites(&self, unit: UnitId, menu: &mut Menu<Order>) {
        for (number, site) in self.sites_of(unit) {
            for shell in [Shell::A, Shell::H] {
                let order =
                    Order::Lay { unit, at: site.ground.centre, facing: site.ground.facing, shell };
                if menu.len() < 2 * MOST_MINE_SITES && self.judge_arrival(unit, &order).is_ok() {
                    menu.offer(
                        Key::new(Some(unit), Intent::Lay, number as u16, shell as u8),
                        order,
                    );
                }
            }
        }
    }

    fn list_fire(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let key = |intent, target: UnitId| Key::new(Some(unit), intent, target.0, 0);
        for bridge in self.bridges_to_blow(unit) {
            menu.offer(
                Key::new(Some(unit), Intent::Demolish, bridge.into(), 1),
                Order::Blow { unit, bridge },
            );
        }
        if self.class(unit) == Class::Infantry {
            for target in
                self.enemies_within(unit, self.fixed.chart.near.max(self.fixed.chart.touch)).take(8)
            {
                if self.judge_demolish(unit, target).is_ok() {
                    menu.offer(key(Intent::Demolish, target), Order::Demolish { unit, target });
                }
                if self.judge_close_assault(unit, target).is_ok() {
                    menu.offer(key(Intent::Grapple, target), Order::CloseAssault { unit, target });
                }
            }
        }
        if self.may_smoke(unit).is_ok() {
            self.list_smoke(unit, menu);
        }
        for target in self.enemies_within(unit, self.muster(unit).stats.range) {
            if let Ok(attack) = self.judge_fire(unit, target, None) {
                menu.offer(
                    key(Intent::Fire, target),
                    Order::Fire { unit, target, shell: attack.shell },
                );
            }
        }
    }

    /// A screen in front of an enemy, across its line to the nearest of `unit`'s side.
    pub(super) fn screen_against(&self, unit: UnitId, enemy: UnitId) -> Order {
        let there = self.state[enemy].at;
        let victim = nearest::<1>(self.ranged(there, self.standing_of(self.side(unit))))
            .next()
            .unwrap_or(unit);
        let toward = self.state[victim].at;
        let at = there.toward(toward, IN_FRONT.min(there.distance(toward) / 2));
        Order::Smoke { unit, at, facing: Facing::between(there, toward) }
    }

    /// Screens against the nearest enemies with heavy weapons or, failing that, in front of the firer.
    fn list_smoke(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let (from, listed) = (self.state[unit].at, menu.len());
        let mut offer = |target, order| {
            if let Order::Smoke { at, facing, .. } = order
                && self.judge_smoke(unit, at, facing).is_ok()
            {
                menu.offer(Key::new(Some(unit), Intent::Smoke, target, 0), order);
            }
            menu.len() > listed
        };
        let heavy = |&enemy: &UnitId| {
            matches!(self.class(enemy), Class::Afv | Class::Gun | Class::MachineGun)
        };
        let enemies = self.enemies_within(unit, self.muster(unit).stats.range).filter(heavy);
        let offered = nearest::<4>(self.ranged(from, enemies))
            .map(|enemy| offer(enemy.0, self.screen_against(unit, enemy)));
        if offered.last() != Some(true) {
            let enemy = self.fixed.board.expected_place(!self.side(unit));
            let screen = |at| Order::Smoke { unit, at, facing: Facing::between(from, enemy) };
            let _ =
                offer(NOBODY, screen(from.toward(enemy, IN_FRONT))) || offer(NOBODY, screen(from));
        }
    }

    /// The load that does most to a target.
    pub(super) fn best_load(&self, target: UnitId) -> Shell {
        let attack = |shell| self.fixed.chart.air_attack(shell, self.class(target));
        if attack(Shell::A) > attack(Shell::H) { Shell::A } else { Shell::H }
    }

    fn list_strikes(&self, unit: UnitId, menu: &mut Menu<Order>) {
        for target in self.standing_of(!self.side(unit)) {
            let order = Order::Strike { unit, target, shell: self.best_load(target) };
            menu.offer(Key::new(Some(unit), Intent::Strike, target.0, 0), order);
        }
    }
}
