//! The menu for each question.
//!
//! Holding comes first, then attacks, then chores, so the cap can only cut off surplus moves.

use super::handful::Handful;
use super::order::{How, OwnOrder};
use super::parts::{Order, Sword};
use super::state::{Deed, Phase, Question};
use super::troops::People;
use crate::battlefield::{Formation, Manner};
use crate::{Intent, Key, Menu, UnitId};

const MOST_TARGETS: usize = 10;
const MOST_CHARGES: usize = 8;

impl Sword {
    #[inline]
    pub(super) fn list(&self, menu: &mut Menu<Order>) {
        let key = |unit, intent| Key::new(unit, intent, 0, 0);
        match (self.state.play.phase, self.state.play.question) {
            (_, Question::Begin) => menu.offer(key(None, Intent::Hold), Order::Begin),
            (Phase::SetUp, Question::Orders(unit)) => self.list_deploying(unit, menu),
            (_, Question::Orders(unit)) => self.list_orders(unit, menu),
            (_, Question::Card) => self.list_card(menu),
            (_, Question::Casualty(unit, _)) => {
                for (intent, kill) in [(Intent::Kill, true), (Intent::Wound, false)] {
                    menu.offer(
                        Key::new(None, intent, unit.0, 0),
                        Order::Own(OwnOrder::Casualty { kill }),
                    );
                }
            }
            (_, Question::Palisade(unit)) => {
                menu.offer(key(Some(unit), Intent::Hold), Order::Hold { unit });
                menu.offer(
                    key(Some(unit), Intent::Withdraw),
                    Order::Own(OwnOrder::DropBack { unit }),
                );
            }
        }
    }

    fn list_card(&self, menu: &mut Menu<Order>) {
        let play = &self.state.play;
        if play.phase == Phase::Turnless {
            menu.offer(Key::new(None, Intent::Hold, 0, 0), Order::Pass);
            let first_of_its_fight = |&unit: &UnitId| {
                let parties = self.parties(unit);
                self.locked_bodies().find(|other| parties.contains(other)) == Some(unit)
            };
            for unit in self.locked_bodies().filter(first_of_its_fight).take(MOST_CHARGES) {
                menu.offer(
                    Key::new(Some(unit), Intent::Resolve, 0, 0),
                    Order::Own(OwnOrder::Resolve { unit }),
                );
            }
        }
        for unit in self.ready_units(play.card, play.commands) {
            menu.offer(
                Key::new(Some(unit), Intent::Activate, 0, 0),
                Order::Own(OwnOrder::Activate { unit }),
            );
        }
    }

    /// The choices of a body that may be given an order.
    #[inline]
    pub(super) fn list_orders(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let key = |intent, target| Key::new(Some(unit), intent, target, 0);
        menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
        if self.deed() != Some(Deed::Moving) {
            if self.judge_unjam(unit).is_ok() {
                menu.offer(key(Intent::Unjam, 0), Order::Own(OwnOrder::Unjam { unit }));
            }
            for target in self.aims(unit).take(MOST_TARGETS).map(|aim| aim.target) {
                menu.offer(key(Intent::Fire, target.0), Order::fire(unit, target));
            }
        }
        if self.deed() == Some(Deed::Firing) {
            return;
        }
        if self.troop(unit).is_boat() {
            return self.list_voyages(unit, menu);
        }
        if self.judge_rally(unit).is_ok() {
            menu.offer(key(Intent::Rally, 0), Order::Own(OwnOrder::Rally { unit }));
        }
        if self.may_charge(unit).is_ok() {
            self.list_charges(unit, menu);
        }
        self.list_chores(unit, menu);
        self.list_moves(unit, menu);
    }

    /// Charges that stand a chance of arriving: as it is drawn up and, from open order or a square,
    /// in the formation that fights best.
    #[inline]
    fn list_charges(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let (body, full) = (&self.state[unit], menu.len() + MOST_CHARGES);
        let loose = matches!(body.formation, Formation::Open | Formation::Square);
        let closer = self
            .profile(unit)
            .formations
            .iter()
            .copied()
            .find(|formation| matches!(formation, Formation::Close | Formation::Mass));
        let reach = Handful::of(self.dice(unit, body.formation, true)).most() * 5 / 6
            + body.footprint.half_depth;
        let guarded = self.troop(unit).people == People::Legion && self.judge_guards(unit).is_ok();
        for target in self
            .targets(unit)
            .filter(|&target| self.state[target].footprint.within(body.footprint.centre, reach))
        {
            for formation in std::iter::once(body.formation).chain(closer.filter(|_| loose)) {
                if menu.len() < full && self.judge_charge(unit, target, formation).is_ok() {
                    for leave_wounded in [false, true].into_iter().take(1 + usize::from(guarded)) {
                        let manner = How { leave_wounded, ..How::default() };
                        let (variant, order) = (
                            Order::code_of(formation) | manner.code() << 1,
                            Order::Charge { unit, target, formation: Some(formation), manner },
                        );
                        menu.offer(Key::new(Some(unit), Intent::Charge, target.0, variant), order);
                    }
                }
            }
        }
    }
}
