//! Play without turns (34, 35).

use crate::cards::deck;
use crate::fixture::*;
use sandtable_engine::Game;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::{Event, Test};

fn turnless(british: &[&str], warriors: &[&str]) -> Battle {
    Battle::with(&["turnless"], british, warriors)
}

#[test]
fn the_five_card_example_plays_as_the_text_tells_it() {
    let british = ["british 24,10 figures=10", "british 6,4 figures=10"];
    let battle =
        Battle::with(&["turnless", "spears", "few_volleys"], &british, &["zulu 24,32 figures=10"]);
    let battle = battle.cards(ACTION, "2H 3D 4S 5H 6C 7H");
    let moved = battle.give(&["B1 move 24,40", "B1 move 24,40"]);
    assert_eq!(moved.at("B1"), (24.0, 22.0));
    let charged = moved.give(&["W1 charge B1"]);
    assert_eq!(charged.needs(Test::Close).len(), 1);
    // Eight rifles and two pistols; two ranks of three spears.
    assert_eq!(charged.volleys(), [(8, 2, 1, 7), (6, 0, 1, 4)]);
    assert!(
        charged.is("B1", "engaged") && charged.is("W1", "engaged") && charged.melees().is_empty()
    );
    charged.assert_refused(&["B1 fire W1"], 35);
    let hurried = charged.give(&["B2 move 24,20"]);
    assert!(hurried.melees().is_empty() && !hurried.is("B2", "engaged"));
    let resolved = hurried.play(&["W1 fight"]);
    assert_eq!((resolved.melees().len(), resolved.turn()), (1, Some(6)));
    assert!(resolved.is("W1", "shaken") && !resolved.is("B1", "engaged"));
    assert!(resolved.at("W1").1 > 30.0);
}

#[test]
fn a_card_moves_a_unit_or_fires_it_and_moves_all_its_detached_men() {
    let battle = turnless(&[LINE], &[IMPI]);
    let split = battle.give(&["B1 detach scouts", "B1 move 1 north"]);
    let fire = split.read("B1s fire W1").unwrap();
    assert_eq!(split.game.check(&fire).unwrap_err().clause, 34);
    assert_eq!((split.turn(), split.give(&["B1s move 34,8"]).turn()), (Some(1), Some(2)));
}

#[test]
fn with_unlimited_ammunition_no_unit_fires_twice_without_an_enemy_card_between() {
    let twice = ["B1 fire W1", "B1 fire W1"];
    let battle = turnless(&[LINE], &[IMPI]);
    assert!(!battle.cards(ACTION, "2H 3H 4H 5H").allows(&twice));
    assert!(battle.cards(ACTION, "2H 3S 4H").allows(&twice));
    let counted = Battle::with(&["turnless", "few_volleys"], &[LINE], &[IMPI]);
    assert!(counted.cards(ACTION, "2H 3H 4H 5H").allows(&twice));
}

#[test]
fn without_turns_a_joker_only_reshuffles_and_so_does_an_empty_deck() {
    let after = turnless(&[LINE], &[IMPI]).cards(ACTION, "2H joker 3S").give(&["B1 pass"]);
    assert!(after.events.contains(&Event::Own(OwnEvent::Joker { ends_phase: false })));
    assert_eq!(
        (after.turn(), after.game.to_act(), deck(&after).left()),
        (Some(2), Some(WARRIORS), 104)
    );
    let one_pack = Battle::with(&["turnless", "off joker"], &[LINE], &[IMPI]);
    let spent = (0..50).fold(one_pack, |battle, _| battle.play(&[]));
    assert_eq!([deck(&spent).left(), deck(&spent.play(&[])).left()], [1, 52]);
}

#[test]
fn without_turns_morale_acts_at_once_and_again_when_the_unit_next_acts() {
    let hit = turnless(&[LINE], &["zulu 24,22 figures=3"]).hits("2H 3H").give(&["B1 fire W1"]);
    assert_eq!(hit.needs(Test::Critical), [7]);
    assert_eq!(hit.play(&["B1 move 1 south"]).needs(Test::Critical), [0; 0]);
    let failed = hit.dice("critical morale", &[6, 6]).play(&["W1 move 5 south"]);
    assert_eq!((failed.at("W1"), failed.is("W1", "shaken")), ((24.0, 34.0), true));
}

#[test]
fn locked_units_neither_move_nor_are_fired_on_and_others_may_charge_in() {
    let locked = turnless(&[LINE, "british 34,13 facing=west"], &[IMPI]).give(&["W1 charge B1"]);
    for order in ["B1 move 2 south", "W1 move 2 north", "B2 fire W1"] {
        locked.assert_refused(&[order], 35);
    }
    let joined = locked.dice(MOVEMENT, &[6; 3]).give(&["B2 charge W1"]);
    assert!(joined.is("B2", "engaged") && joined.volleys().is_empty());
    for order in ["B1 fight", "B2 fight", "W1 fight"] {
        assert_eq!(
            joined
                .play(&[order])
                .count(|event| matches!(event, Event::Own(OwnEvent::Fought { .. }))),
            3
        );
    }
}

#[test]
fn the_game_ends_at_the_card_limit_passes_included() {
    let battle =
        Battle::with(&["turnless", "turns = 3"], &[LINE], &[IMPI]).give(&["B1 pass", "W1 pass"]);
    assert_eq!((battle.turn(), battle.play(&[]).turn()), (Some(3), None));
    assert!(!Battle::new(&[LINE, FAR_BRITISH], &[IMPI]).allows(&["B1 pass"]));
}
