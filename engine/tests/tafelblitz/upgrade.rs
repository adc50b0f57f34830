//! States saved under revision 1 of the rules go on under these.

use crate::fixture::{Battle, FAR_GERMAN};
use sandtable_engine::{Game, RuleSet};
use serde_json::{Value, json};

/// The battle as revision 1 would have stored it, with one more change.
fn restored(battle: &Battle, change: impl Fn(&mut Value)) -> Battle {
    let mut state = serde_json::to_value(battle.game.state(None)).unwrap();
    state["bodies"] = state.as_object_mut().unwrap().remove("units").unwrap();
    for body in state["bodies"].as_array_mut().unwrap() {
        (body["at"], body["facing"]) = (body["footprint"]["centre"].take(), json!(0));
        let newer = ["stood", "footprint", "formation", "strength", "secret", "engaged"];
        body.as_object_mut().unwrap().retain(|key, _| !newer.contains(&&**key));
    }
    change(&mut state);
    let state = battle.game.upgrade_state(state);
    let game = battle.game.restore(serde_json::from_value(state).unwrap()).unwrap();
    Battle { game, ..battle.clone() }
}

#[test]
fn a_save_with_other_sites_goes_on() {
    let battle =
        Battle::set_up(&["woods 10,20 26,26"], &["t34-c 5,5"], &["pak-75"], &["G1 hide 18,23"]);
    let old = restored(&battle, |state| state["searches"] = json!(["searched"]));
    assert!(old.game.state(None) == battle.game.state(None));
}

#[test]
fn a_unit_that_was_next_to_fire_and_has_lost_its_target_holds() {
    let battle = Battle::new(&["soviet-mg 5,5"], &["german-smg 5,12"]);
    let mut old = restored(&battle, |state| state["bodies"][1]["at"] = json!([500, 3000]));
    assert_eq!(old.menu().len(), 1);
    old.calm_turn(&["S1 move 5,7"]);
}

#[test]
fn a_unit_that_had_lost_its_move_to_opportunity_fire_pays_no_more() {
    let mut battle = Battle::new(&["t34-c 5,5", "t34-c 25,30"], FAR_GERMAN);
    battle.give(&["S1 move 5,6"]);
    let old = restored(&battle, |state| state["bodies"][1]["spent"] = json!(true));
    assert!(old.after(&[], &[]).allows("S2 fire G1"));
}
