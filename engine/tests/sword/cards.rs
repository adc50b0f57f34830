//! Turns and their cards (2, 14, 15).

use crate::fixture::*;
use sandtable_engine::sword::Event;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::{Card, Deck, Game, Rng, Side};

pub fn deck(battle: &Battle) -> Deck {
    serde_json::from_value(battle.state()["play"]["deck"].take()).unwrap()
}

fn dealt(battle: &Battle) -> Vec<Option<Side>> {
    battle.pick(|event| {
        if let Event::Own(OwnEvent::Turned { side, .. }) = event { Some(side) } else { None }
    })
}

#[test]
fn red_cards_are_imperial_and_a_card_for_a_side_that_has_finished_is_discarded() {
    let battle = Battle::new(&[FAR_BRITISH], &[FAR_WARRIORS]).cards(ACTION, "2S 3C 4D 5H");
    // Nobody has a target, so the fire phase turns no card, and the last is the next turn's.
    assert_eq!(dealt(&battle.play(&[])), [Some(WARRIORS), None, Some(BRITISH), Some(BRITISH)]);
    let swapped = Battle::new(&[FAR_WARRIORS], &[FAR_BRITISH]).cards(ACTION, "2H");
    assert_eq!(dealt(&swapped.play(&[]))[0], Some(Side::Second));
}

#[test]
fn a_unit_moves_once_and_then_fires_once_in_a_turn() {
    let battle = Battle::new(&[LINE, FAR_BRITISH], &[IMPI]);
    assert!(battle.allows(&["B1 move 1 north", "B1 fire W1"]));
    battle.assert_refused(&["B1 move 1 north", "B1 move 1 north"], 2);
    assert!(!battle.allows(&["B1 fire W1", "B1 fire W1"]));
    assert!(!battle.allows(&["B1 fire W1", "B1 move 1 north"]));
}

#[test]
fn fire_comes_before_close_combat_and_morale_comes_last() {
    let battle = Battle::new(&[LINE, "british 40,10"], &[IMPI, "zulu 40,22"]);
    let after = battle.wound("W2", "rankers", 11).play(&["W1 charge B1", "B2 fire W2"]);
    let steps = after.pick(|event| match event {
        Event::Own(OwnEvent::Closed { .. }) => Some("movement"),
        Event::Own(OwnEvent::FireBegan) => Some("fire"),
        Event::Own(OwnEvent::Melee { .. }) => Some("close combat"),
        Event::Own(OwnEvent::Tested { unit, .. }) if unit == battle.id("W2") => Some("morale"),
        _ => None,
    });
    assert_eq!(steps, ["movement", "fire", "close combat", "morale"]);
}

#[test]
fn the_joker_rule_gives_two_packs_that_are_reshuffled_after_each_phase() {
    let left = Battle::on_and_off("joker", &[], &[LINE], &[IMPI]).map(|battle| {
        let firing = battle.give(&["B1 hold", "W1 hold"]);
        [deck(&battle).left(), deck(&battle).copies(Card::JOKER), deck(&firing).left()]
    });
    // Two cards for movement, then a black one that is discarded and a red one for fire.
    assert_eq!(left, [[105, 1, 103], [52, 0, 48]]);
}

#[test]
fn a_joker_ends_the_phase_for_those_who_have_not_acted() {
    let battle = Battle::new(&[LINE], &[IMPI]);
    let cut_short = battle.cards(ACTION, "2S joker");
    assert!(!cut_short.allows(&["B1 move 1 north"]) && cut_short.allows(&["B1 fire W1"]));
    assert!(!battle.cards(ACTION, "2S 2H joker").allows(&["B1 fire W1"]));
}

#[test]
fn a_joker_among_the_casualty_cards_is_redrawn_and_ends_the_phase() {
    let battle = Battle::new(&[LINE], &["zulu-rifles 24,22"]).dice(FIRE, &[1, 1]);
    let orders = ["B1 fire W1", "W1 fire B1"];
    assert!(battle.allows(&orders));
    let joker = battle.cards(CASUALTY, "joker 2H 3H");
    assert!(!joker.allows(&orders));
    assert_eq!(joker.give(&orders[..1]).figures("W1"), (18, 0));
}

#[test]
fn each_command_acts_with_one_unit_on_its_sides_card() {
    let british = ["british 10,5 command=left", "british 20,5 command=left", "british 30,5"];
    let [on, off] = Battle::on_and_off("commands", &[], &british, &[FAR_WARRIORS]);
    let cards = |battle: &Battle, second| {
        let after = battle.give(&["B1 move 1 north", second]);
        let before_the_last =
            after.events.iter().rposition(|event| matches!(event, Event::Moved { .. })).unwrap();
        let red = |event: &&Event| {
            matches!(event, Event::Own(OwnEvent::Turned { side: Some(BRITISH), .. }))
        };
        after.events[..before_the_last].iter().filter(red).count()
    };
    assert_eq!([cards(&on, "B3 move 1 north"), cards(&on, "B2 move 1 north")], [1, 2]);
    assert_eq!(cards(&off, "B3 move 1 north"), 2);
}

#[test]
fn a_view_holds_which_cards_have_gone_and_no_order_of_the_rest() {
    let battle = Battle::with(&["turnless"], &[LINE], &[IMPI]);
    let [one, other] = ["2H KS 2H 7C", "KS 2H 2H 7C"]
        .map(|cards| battle.cards(ACTION, cards).give(&["B1 pass", "B1 pass"]));
    let seen = serde_json::to_value(one.game.view(WARRIORS).state()).unwrap();
    let left: Deck = serde_json::from_value(seen["play"]["deck"].clone()).unwrap();
    let copies = ["2H", "KS", "7C", "AD"].map(|card| left.copies(Card::parse(card).unwrap()));
    assert_eq!((copies, left.left()), ([0, 1, 1, 2], 101));
    assert_eq!(one.game.state(None), other.game.state(None));
    // Any card that is left may be the next, in the game and in a sample of it; no other may.
    let sample = one.game.view(WARRIORS).sample(&mut Rng::new(1));
    for game in [one.game, sample] {
        for card in (1..=52).filter_map(Card::from_face) {
            let (pass, face) = (sandtable_engine::sword::Order::Pass, [card.face()]);
            let mut dice = sandtable_engine::ScriptedDice::new(&face);
            assert_eq!(game.clone().step(&pass, &mut dice, &mut ()).is_ok(), left.copies(card) > 0);
        }
    }
}
