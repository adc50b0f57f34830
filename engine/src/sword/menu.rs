//! The menu for each question.
//!
//! Holding comes first, then attacks, then chores, so the cap can only cut off surplus moves.

use super::order::{How, OwnOrder};
use super::parts::{Order, Sword};
use super::state::{Deed, Phase, Question};
use super::troops::People;
use super::{cards, charge, deploy, errands, fire, melee, morale, parties, stride, targets};
use crate::battlefield::{Formation, Manner};
use crate::mechanisms::handful::Handful;
use crate::{Intent, Key, Menu, UnitId};

const MOST_TARGETS: usize = 10;
const MOST_CHARGES: usize = 8;

#[inline]
pub(super) fn list(game: &Sword, menu: &mut Menu<Order>) {
    let key = |unit, intent| Key::new(unit, intent, 0, 0);
    match (game.state.play.phase, game.state.play.question) {
        (_, Question::Begin) => menu.offer(key(None, Intent::Hold), Order::Begin),
        (Phase::SetUp, Question::Orders(unit)) => deploy::list_deploying(game, unit, menu),
        (_, Question::Orders(unit)) => list_orders(game, unit, menu),
        (_, Question::Card) => list_card(game, menu),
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
            menu.offer(key(Some(unit), Intent::Withdraw), Order::Own(OwnOrder::DropBack { unit }));
        }
    }
}

fn list_card(game: &Sword, menu: &mut Menu<Order>) {
    let play = &game.state.play;
    if play.phase == Phase::Turnless {
        menu.offer(Key::new(None, Intent::Hold, 0, 0), Order::Pass);
        let first_of_its_fight = |&unit: &UnitId| {
            let parties = melee::parties(game, unit);
            cards::locked_bodies(game).find(|other| parties.contains(other)) == Some(unit)
        };
        for unit in cards::locked_bodies(game).filter(first_of_its_fight).take(MOST_CHARGES) {
            menu.offer(
                Key::new(Some(unit), Intent::Resolve, 0, 0),
                Order::Own(OwnOrder::Resolve { unit }),
            );
        }
    }
    for unit in cards::ready_units(game, play.card, play.commands) {
        menu.offer(
            Key::new(Some(unit), Intent::Activate, 0, 0),
            Order::Own(OwnOrder::Activate { unit }),
        );
    }
}

/// The choices of a body that may be given an order.
#[inline]
pub(super) fn list_orders(game: &Sword, unit: UnitId, menu: &mut Menu<Order>) {
    let key = |intent, target| Key::new(Some(unit), intent, target, 0);
    menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
    if cards::deed(game) != Some(Deed::Moving) {
        if fire::judge_unjam(game, unit).is_ok() {
            menu.offer(key(Intent::Unjam, 0), Order::Own(OwnOrder::Unjam { unit }));
        }
        for target in fire::aims(game, unit).take(MOST_TARGETS).map(|aim| aim.target) {
            menu.offer(key(Intent::Fire, target.0), Order::fire(unit, target));
        }
    }
    if cards::deed(game) == Some(Deed::Firing) {
        return;
    }
    if game.troop(unit).is_boat() {
        return errands::list_voyages(game, unit, menu);
    }
    if morale::judge_rally(game, unit).is_ok() {
        menu.offer(key(Intent::Rally, 0), Order::Own(OwnOrder::Rally { unit }));
    }
    if charge::may_charge(game, unit).is_ok() {
        list_charges(game, unit, menu);
    }
    errands::list_chores(game, unit, menu);
    game.list_moves(unit, menu);
}

/// Charges that stand a chance of arriving: as it is drawn up and, from open order or a square,
/// in the formation that fights best.
#[inline]
fn list_charges(game: &Sword, unit: UnitId, menu: &mut Menu<Order>) {
    let (body, full) = (&game.state[unit], menu.len() + MOST_CHARGES);
    let loose = matches!(body.formation, Formation::Open | Formation::Square);
    let closer = game
        .profile(unit)
        .formations
        .iter()
        .copied()
        .find(|formation| matches!(formation, Formation::Close | Formation::Mass));
    let reach = Handful::of(stride::dice(game, unit, body.formation, true)).most() * 5 / 6
        + body.footprint.half_depth;
    let guarded =
        game.troop(unit).people == People::Legion && parties::judge_guards(game, unit).is_ok();
    for target in targets::targets(game, unit)
        .filter(|&target| game.state[target].footprint.within(body.footprint.centre, reach))
    {
        for formation in std::iter::once(body.formation).chain(closer.filter(|_| loose)) {
            if menu.len() < full && charge::judge_charge(game, unit, target, formation).is_ok() {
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
