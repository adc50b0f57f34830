//! Each way of sharing a turn, and the limits on movement.

use crate::fixture::*;
use sandtable_engine::Side::{First as SOUTH, Second as NORTH};

const PAIRS: [&str; 2] = ["foot 10 5, foot 30 5", "foot 10 43, foot 30 43"];
const FIGHTING: &str = "[fire]\none-die = { add = -3 }\n[melee]\none-die = { add = -3 }\n";

fn shared(by: &str) -> String {
    format!(
        "[turn]\nfirst = 'fixed'\nsteps = [{{ do = ['move', 'charge', 'fire'], by = '{by}' }}]\n{FIGHTING}"
    )
}

fn in_turn(more: &str) -> String {
    format!("{IN_TURN}{more}\n{FIGHTING}")
}

#[test]
fn units_alternate() {
    let mut fight = Fight::new(&shared("alternating"), PAIRS, &[]);
    assert_eq!(fight.order("S2 hold", &[]).to_act(), Some(NORTH));
    assert_eq!(fight.order("N1 hold", &[]).to_act(), Some(SOUTH));
    assert!(fight.attempt("S2 move 30,8", &[]).is_err());
}

#[test]
fn a_bag_has_a_token_for_each_unit_that_is_yet_to_act() {
    // Of four tokens, 3 and 4 are North's. Of the three that are left, only 3 is.
    let mut fight = Fight::new(&shared("bag"), PAIRS, &[3]);
    assert_eq!(fight.to_act(), Some(NORTH));
    assert_eq!(fight.order("N1 hold", &[2]).to_act(), Some(SOUTH));
    assert_eq!(fight.order("S1 hold", &[2]).to_act(), Some(NORTH));
}

#[test]
fn command_points_run_out_and_a_line_moves_for_one() {
    let book = in_turn("command = { group = 1.5 }");
    let sides = ["foot 10 5, foot 12.5 5, foot 30 5", "foot 10 43"];
    let mut fight = Fight::new(&book, sides, &[1]);
    fight.order("S1 move 10,10", &[]);
    assert!(fight.refusal("S3 move 30,10").contains("command points"));
    assert_eq!(fight.order("S2 move 12.5,10", &[4]).to_act(), Some(NORTH));
}

#[test]
fn a_failed_throw_may_end_the_turn_and_a_good_one_give_another_order() {
    let book = in_turn("activation = { dice = 2, needs = 7, ends_turn = true, again = true }");
    let mut fight = Fight::new(&book, PAIRS, &[]);
    fight.order("S1 move 10,10", &[3, 4]).order("S1 move 10,15", &[6, 1]);
    assert_eq!(fight.order("S2 move 30,10", &[3, 3]).to_act(), Some(NORTH));
    assert_eq!(fight.log().matches(" moves ").count(), 2);
}

#[test]
fn an_enemy_may_react_once() {
    let book = shared("sides").replace("[fire]", "[fire]\nreaction = {}");
    let mut fight = Fight::new(&book, ["foot 20 5, foot 24 5", "foot 22 20"], &[]);
    assert_eq!(fight.order("S1 move 20,10", &[]).to_act(), Some(NORTH));
    assert_eq!(fight.order("N1 fire S1", &[5]).strength("S1"), 2);
    fight.order("S2 move 24,10", &[]);
    assert!(fight.attempt("N1 fire S2", &[5]).is_err());
}

#[test]
fn a_zone_of_control_is_entered_only_by_a_charge() {
    let mut fight =
        Fight::new(&in_turn("[movement]\nzone = 3"), ["horse 20 10", "foot 20 20"], &[]);
    fight.attempt("S1 move 20,17", &[]).ok();
    let game = fight.0.game();
    let units = Vec::from_iter(sandtable_engine::Wargame::units(game, SOUTH));
    assert!(
        units[0].footprint.centre.y <= sandtable_engine::geometry::Point::inches(20, 15).y,
        "{}",
        fight.log()
    );
}

#[test]
fn a_thrown_move_goes_as_far_as_its_dice() {
    let dice = "[troops.scouts]\nmove = 2\nmove_dice = 2\n";
    let mut fight =
        Fight::new(&(dice.to_owned() + &in_turn("")), ["scouts 20 10", "foot 20 43"], &[]);
    fight.order("S1 move 20,22", &[1, 3]).tells("to 20,16");
}

#[test]
fn a_rally_ends_pins_and_restores_hit_points() {
    let book = "[losses]\ncounted_in = 'hit-points'\n[turn]\nsides = 'in-turn'\nsteps = [{ do = ['move', 'fire', 'rally'] }]\n\
         [fire]\none-die = { add = -3 }\non_hit = { effect = 'pinned' }\n[morale.rally]\nneeds = 4\nrestores = 1";
    let mut fight = Fight::new(book, ["foot 20 10", "foot 20 18"], &[]);
    fight.order("S1 fire N1", &[5]).tells("has 1 pin");
    assert_eq!(fight.order("N1 rally", &[4]).strength("N1"), 3);
}
