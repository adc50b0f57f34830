//! The turn limit, objectives and points (21).

use crate::fixture::{Battle, FAR_OFF};
use sandtable_engine::scruby::Order;
use sandtable_engine::{Game, Side};

const WELL: &str = "turns = 3
objectives = [{ name = 'well', at = [24, 50], radius = 5, points = 10, each_turn = 2 }]";
const EXIT: &str = "turns = 3
objectives = [{ name = 'road', at = [24, 50], radius = 5, points = 3, exit_for = 'A' }]";

fn holder(battle: &Battle) -> Option<Side> {
    battle.game.view(Side::First).holder(0)
}

fn result(battle: &Battle) -> Option<(Option<Side>, [i32; 2])> {
    battle.game.outcome().map(|outcome| (outcome.winner, outcome.points))
}

#[test]
fn the_game_ends_at_the_turn_limit_and_equal_points_draw() {
    let mut battle = Battle::with("turns = 2", &["regulars 24,40"], FAR_OFF);
    battle.turn(&[], &[]);
    assert_eq!(result(&battle), None);
    battle.turn(&[], &[]);
    assert_eq!(result(&battle), Some((None, [0, 0])));
    battle.assert_refused_now(Order::Hold { unit: battle.id("A1") }, 0, "the game is over");
}

#[test]
fn losses_score_for_the_enemy_and_more_points_win() {
    let mut battle = Battle::with("turns = 1", &["regulars 24,40"], &["riflemen 24,50 points = 5"]);
    battle.turn(&["A1 fire B1", "B1 fire A1"], &[6, 1, 1]);
    assert_eq!(result(&battle), Some((Some(Side::First), [10, 2]))); // 2 × 5 and 1 × 2
}

#[test]
fn ground_belongs_to_the_last_side_alone_on_it() {
    let mut battle = Battle::with(WELL, &["askaris 24,40"], FAR_OFF);
    battle.turn(&["A1 move 24,44.9"], &[]);
    assert_eq!(holder(&battle), None);
    battle.turn(&["A1 move 24,45"], &[]);
    assert_eq!((holder(&battle), battle.points()), (Some(Side::First), [2, 0]));
    battle.turn(&["A1 move 24,40"], &[]);
    assert_eq!(result(&battle), Some((Some(Side::First), [14, 0]))); // 2 + 2 + 10
}

#[test]
fn contested_ground_stays_with_its_holder() {
    let held = WELL.replace("points", "held_by = 'B', points");
    let mut battle = Battle::with(&held, &["askaris 24,46"], &["askaris 24,54"]);
    battle.turn(&[], &[]);
    assert_eq!((holder(&battle), battle.points()), (Some(Side::Second), [0, 2]));
    battle.turn(&["B1 move 24,60"], &[]);
    assert_eq!((holder(&battle), battle.points()), (Some(Side::First), [2, 2]));
}

#[test]
fn troops_that_retired_this_turn_take_no_ground() {
    let mut battle = Battle::with(WELL, &["regulars 24,34"], &["regulars 24,44"]);
    battle.turn(&["A1 fire B1", "B1 fire A1"], &[6, 1]);
    assert_eq!((battle.at("B1"), holder(&battle)), ((24.0, 50.0), None));
    battle.turn(&[], &[]);
    assert_eq!(holder(&battle), Some(Side::Second));
}

#[test]
fn a_unit_is_brought_off_by_its_own_sides_exit() {
    let mut battle = Battle::with(EXIT, &["askaris 24,40", "gatling 2,2"], &["askaris 24,60"]);
    battle.turn(&["A1 move 24,46", "B1 move 24,54"], &[]);
    assert_eq!((battle.stands("A1"), battle.stands("B1"), battle.points()), (0, 8, [24, 0]));
}

#[test]
fn a_side_left_alone_takes_all_the_ground_for_the_turns_that_remain() {
    let mut battle = Battle::with(WELL, &["regulars 24,10"], &["gatling 24,20"]);
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!(result(&battle), Some((Some(Side::First), [24, 0]))); // 8 + 3 × 2 + 10
}

#[test]
fn a_side_left_alone_brings_everybody_off() {
    let mut battle = Battle::with(EXIT, &["regulars 24,10"], &["gatling 24,20"]);
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!(battle.points(), [32, 0]); // 8 + 8 × 3
}
