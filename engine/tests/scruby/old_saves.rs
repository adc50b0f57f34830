//! States that were stored under revision 1 of the rules.

use crate::fixture::{Battle, Calm};
use sandtable_engine::scruby::{Cause, Order};
use sandtable_engine::{Game, RuleSet};
use serde_json::json;

#[test]
fn a_save_that_waits_for_a_chargers_volley_goes_on_without_it() {
    let mut battle = Battle::new(&["cavalry 24,40"], &["regulars 24,50"]);
    battle.give(&["A1 charge B1"]);
    let mut state = serde_json::to_value(battle.game.state(None)).unwrap();
    assert_eq!(state["phase"], "small-arms");
    (state["to_act"], state["next"]) = (state["first"].clone(), json!(0));
    state["bodies"] = state.as_object_mut().unwrap().remove("units").unwrap();
    for body in state["bodies"].as_array_mut().unwrap() {
        body.as_object_mut().unwrap().remove("charged").unwrap();
        body["stands"] = body.as_object_mut().unwrap().remove("strength").unwrap();
    }
    let state = battle.game.upgrade_state(state);
    battle.game = battle.game.restore(serde_json::from_value(state).unwrap()).unwrap();
    assert_eq!(battle.menu("A1"), ["Hold fire"]);
    let (unit, target) = (battle.id("A1"), battle.id("B1"));
    battle.assert_refused_now(Order::fire(unit, target), 14, "only spearmen");
    battle.step(Order::Hold { unit }, &mut Calm);
    battle.calm_turn(&["B1 fire A1"]);
    assert_eq!(battle.attacks("A1", Cause::Melee)[0], 6); // 8 - 8/4
}
