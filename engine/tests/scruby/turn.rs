//! The sequence of a turn (2), and orders that are out of place.

use crate::fixture::{Battle, Calm, FAR_OFF};
use sandtable_engine::battlefield::Formation;
use sandtable_engine::scruby::OwnEvent;
use sandtable_engine::scruby::OwnOrder;
use sandtable_engine::scruby::{Cause, Event, Order};
use sandtable_engine::{Game, ScriptedDice, Side, StepError, UnitId};

#[test]
fn the_higher_die_chooses_who_moves_first() {
    for (faces, winner) in [([4, 3], Side::First), ([1, 2], Side::Second)] {
        for first in [true, false] {
            let mut battle = Battle::before_set_up("", &["regulars 24,40"], FAR_OFF);
            battle.step(Order::Begin, &mut ScriptedDice::new(&faces));
            assert_eq!(battle.game.to_act(), Some(winner));
            battle.step(Order::Own(OwnOrder::Initiative { first }), &mut Calm);
            assert_eq!(battle.game.to_act(), Some(if first { winner } else { !winner }));
        }
    }
}

#[test]
fn equal_initiative_dice_are_thrown_again() {
    let mut battle = Battle::before_set_up("", &["regulars 24,40"], FAR_OFF);
    battle.step(Order::Begin, &mut ScriptedDice::new(&[3, 3, 6, 6, 2, 5]));
    assert_eq!(battle.game.to_act(), Some(Side::Second));
}

#[test]
fn the_steps_of_a_turn_come_in_order() {
    let ours = ["artillery 6,30", "mounted-infantry 6,44", "askaris 40,40"];
    let mut battle = Battle::new(&ours, &["regulars 12,56", "spearmen*16 40,48"]);
    battle.calm_turn(&["B2 charge A3", "A1 fire B1", "A2 fire B1", "A3 fire B2", "A2 move 16,44"]);
    let steps = battle.pick(|event| match event {
        Event::Own(OwnEvent::Charged { .. }) | Event::Moved { .. } => Some("move"),
        Event::Own(OwnEvent::Losses { cause: Cause::Artillery, .. }) => Some("artillery"),
        Event::Own(OwnEvent::Losses { cause: Cause::Fire, .. }) => Some("fire"),
        Event::Own(OwnEvent::Tested { .. }) => Some("test"),
        Event::Own(OwnEvent::Losses { cause: Cause::Melee, .. }) => Some("melee"),
        Event::Own(OwnEvent::Morale { .. }) => Some("morale"),
        _ => None,
    });
    assert_eq!(steps.join(" "), "move artillery fire fire test melee melee morale move");
}

#[test]
fn losses_within_a_step_are_simultaneous() {
    let mut battle = Battle::new(&["gatling 24,40"], &["gatling 24,50"]);
    battle.turn(&["A1 fire B1", "B1 fire A1"], &[]);
    assert_eq!((battle.stands("A1"), battle.stands("B1")), (0, 0));
}

#[test]
fn stands_killed_by_artillery_do_not_fire() {
    let mut battle = Battle::new(&["artillery*4 24,40"], &["regulars 24,50"]);
    battle.calm_turn(&["A1 fire B1", "B1 fire A1"]);
    assert_eq!(battle.attacks("B1", Cause::Fire), [4]); // 8 - 4
}

#[test]
fn a_unit_moves_once_and_fires_once() {
    let mut battle = Battle::new(&["regulars 24,40", "regulars 34,44"], &["regulars 24,62"]);
    battle.give(&["A1 move 24,42"]);
    battle.assert_refused("A1 move 24,43", 2, "nothing more to do");
    battle.give(&["A1 fire B1"]);
    battle.assert_refused("A1 fire B1", 2, "nothing more to do");
}

#[test]
fn a_side_takes_its_units_in_any_order() {
    let mut battle = Battle::new(&["regulars 24,40", "regulars 34,40"], FAR_OFF);
    battle.step(battle.read("A2 move 34,43").unwrap(), &mut Calm);
    assert!(battle.allows("A1 move 24,43"));
}

#[test]
fn an_order_must_suit_the_step() {
    let mut battle = Battle::before_set_up("", &["regulars 24,40"], &["regulars 24,50"]);
    battle.step(Order::Begin, &mut Calm);
    battle.assert_refused_now(Order::Hold { unit: battle.id("A1") }, 2, "this step");
    battle.step(Order::Own(OwnOrder::Initiative { first: true }), &mut Calm);
    for order in [
        Order::Begin,
        Order::Own(OwnOrder::Initiative { first: true }),
        battle.read("A1 fire B1").unwrap(),
    ] {
        battle.assert_refused_now(order, 2, "this step");
    }
}

#[test]
fn a_side_commands_only_its_own_units_against_the_enemy() {
    let battle = Battle::new(&["cavalry 24,40", "regulars 34,40"], &["spearmen 24,50"]);
    for unit in [battle.id("B1"), UnitId(999)] {
        battle.assert_refused_now(Order::Hold { unit }, 0, "not yours");
    }
    for target in [battle.id("A2"), battle.id("B1r"), UnitId(999)] {
        let order = Order::charge(battle.id("A1"), target, Formation::Line);
        battle.assert_refused_now(order, 0, "no such enemy");
    }
    battle.assert_refused("A1 fire A2", 0, "no such enemy");
    let early = battle.game.view(Side::Second).check(&Order::Hold { unit: battle.id("B1") });
    assert!(early.unwrap_err().reason.contains("not this side's decision"));
}

#[test]
fn a_refused_order_changes_nothing() {
    let mut battle = Battle::new(&["regulars 24,40"], FAR_OFF);
    let (before, order) = (battle.game.state(None), battle.read("A1 move 24,44").unwrap());
    let Err(StepError::Refused(refusal)) = battle.game.step(&order, &mut Calm, &mut ()) else {
        panic!("closed order moves 3");
    };
    assert!(refusal.to_string().ends_with("it needs 4\" and has 3\" (rule 4)"), "{refusal}");
    assert_eq!(battle.game.state(None), before);
}
