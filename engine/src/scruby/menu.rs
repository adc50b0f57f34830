//! The menu for each step of the turn.
//!
//! Holding comes first and the attacks next, so the cap can only ever cut off surplus targets.

use super::crowd::Crowd;
use super::state::Phase;
use super::{Formation, Order, Scruby};
use crate::geometry::{Distance, Facing, Obstacles, Point};
use crate::{Intent, Key, Menu, UnitId};

/// The most charges on one menu.
const MOST_CHARGES: usize = 16;

impl Scruby {
    /// Lists the choices of `unit`, or of the whole side.
    pub(super) fn list(&self, unit: Option<UnitId>, menu: &mut Menu<Order>) {
        menu.clear();
        let key = |intent, target| Key::new(unit, intent, target, 0);
        match (self.state.phase, unit) {
            (Phase::SetUp, None) => menu.offer(key(Intent::Hold, 0), Order::Begin),
            (Phase::SetUp, Some(unit)) => self.list_set_up(unit, menu),
            (Phase::Initiative, _) => {
                menu.offer(key(Intent::MoveFirst, 0), Order::Initiative { first: true });
                menu.offer(key(Intent::MoveSecond, 0), Order::Initiative { first: false });
            }
            (Phase::Artillery | Phase::SmallArms, Some(unit)) => {
                menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
                for target in self.aims(unit).map(|aim| aim.target) {
                    menu.offer(key(Intent::Fire, target.0), Order::Fire { unit, target });
                }
            }
            (Phase::Movement | Phase::SplitMove, Some(unit)) => {
                menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
                let (pace, radius) = self.greatest_move(unit);
                let (reach, mut near) = (pace + radius + Distance::inches(1), Obstacles::default());
                // With an umpire's leave, a move may end anywhere.
                let crowd = if self.state.rulings.allows(unit) {
                    Crowd::everyone(self, unit)
                } else {
                    Crowd::within(self, unit, self.centre(unit), reach, &mut near)
                };
                if self.state.phase == Phase::Movement && self.may_charge(unit).is_ok() {
                    self.list_charges(&crowd, pace + self.deepest_charge(unit), menu);
                }
                self.list_manoeuvres(&crowd, menu);
            }
            _ => {}
        }
    }

    /// The longest move and the largest radius that any formation gives a unit.
    fn greatest_move(&self, unit: UnitId) -> (Distance, Distance) {
        let Some(formations) = Some(self.troop(unit).formations()).filter(|all| all.len() > 1)
        else {
            let body = &self.state[unit];
            return (self.allowance(unit, body.formation), body.footprint.radius());
        };
        let footprint = self.state[unit].footprint;
        formations.iter().fold(Default::default(), |(pace, radius), &formation| {
            let drawn_up = self.footprint(unit, footprint.centre, footprint.facing, formation);
            (self.allowance(unit, formation).max(pace), drawn_up.radius().max(radius))
        })
    }

    /// The formations that a menu offers to charge in. A square may stay as it is.
    fn assault_formations(&self, unit: UnitId) -> impl Iterator<Item = Formation> {
        let formations = self.troop(unit).formations().iter().copied();
        let in_square = self.state[unit].formation == Formation::Square;
        formations.filter(move |formation| match formation {
            Formation::Open => false,
            Formation::Square => in_square,
            _ => true,
        })
    }

    /// How far a charger's centre can end from its target.
    fn deepest_charge(&self, unit: UnitId) -> Distance {
        let radius =
            |formation| self.footprint(unit, Point::default(), Facing::NORTH, formation).radius();
        self.assault_formations(unit).map(radius).max().unwrap_or_default()
    }

    fn list_charges(&self, crowd: &Crowd, reach: Distance, menu: &mut Menu<Order>) {
        let (unit, start) = (crowd.mover, self.centre(crowd.mover));
        for (target, enemy) in self.standing_of(!self.side(unit)) {
            if !start.within(enemy.footprint.centre, reach + enemy.footprint.radius())
                || !enemy.footprint.within(start, reach)
            {
                continue;
            }
            for formation in self.assault_formations(unit) {
                if menu.len() <= MOST_CHARGES && self.judge_charge(crowd, target, formation).is_ok()
                {
                    let key = Key::new(Some(unit), Intent::Charge, target.0, formation as u8);
                    menu.offer(key, Order::Charge { unit, target, formation });
                }
            }
        }
    }
}
