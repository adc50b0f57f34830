//! Scouts and platoons (13, 31).

use crate::fixture::*;
use sandtable_engine::sword::Event;
use sandtable_engine::sword::OwnEvent;

#[test]
fn one_figure_in_ten_scouts_with_three_dice_within_twenty_four_inches() {
    let battle = Battle::new(&[LINE], &[FAR_WARRIORS]);
    battle.assert_refused(&["B1 detach scouts 3"], 13);
    battle.assert_refused(&["B1 detach scouts", "B1s move 24,34.5"], 13);
    let after = battle.play(&["B1 detach scouts", "B1s move 24,34"]);
    assert_eq!((after.figures("B1").0, after.figures("B1s").0), (18, 2));
    assert_eq!(after.moves(), [(3, 0, 9)]);
}

#[test]
fn platoons_of_ten_each_have_a_leader_and_move_and_fire_on_one_card() {
    let [on, off] = Battle::on_and_off("platoons", &[], &[LINE], &["zulu 24,30"]);
    let orders = ["B1 detach half", "B1 move 21,11", "B1h move 27,11", "B1 fire W1", "B1h fire W1"];
    let after = on.give(&orders);
    assert_eq!(after.volleys(), [(9, 0, 1, 7); 2]);
    // One card to move, one to fire, and the first of the next turn.
    assert_eq!(
        after.count(|event| matches!(
            event,
            Event::Own(OwnEvent::Turned { side: Some(BRITISH), .. })
        )),
        3
    );
    off.assert_refused(&orders[..1], 1);
}

#[test]
fn platoons_need_two_living_leaders_and_may_rejoin() {
    let battle = Battle::new(&[LINE], &["zulu-rifles 24,22"]);
    let after = |card| battle.hits(card).play(&["W1 fire B1"]);
    after("AH").assert_refused(&["B1 detach half"], 31);
    assert!(after("AS").allows(&["B1 detach half"]));
    let split = battle.play(&["B1 detach half"]);
    assert_eq!(split.play(&["B1h rejoin"]).figures("B1"), (20, 0));
}
