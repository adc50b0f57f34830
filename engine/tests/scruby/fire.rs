//! Range, kills, pooling and remainders (7), and who is in the way (20).

use crate::fixture::Battle;
use sandtable_engine::scruby::Cause;

#[test]
fn kills_are_the_stands_that_count_over_the_charts_number() {
    let mut battle = Battle::new(&["regulars*12 24,40"], &["regulars 24,50"]);
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!(battle.stands("B1"), 5); // 12 / 4 = 3
}

#[test]
fn a_remainder_kills_on_a_percentile_die_up_to_its_size() {
    // 8 / 5 = 1.6
    for (die, left) in [(1, 6), (60, 6), (61, 7), (100, 7)] {
        let mut battle = Battle::new(&["askaris 24,40"], &["regulars 24,50"]);
        battle.turn(&["A1 fire B1"], &[die]);
        assert_eq!(battle.stands("B1"), left, "on {die}");
    }
}

#[test]
fn a_remainder_is_rounded_to_the_nearest_hundredth() {
    // 1/3 = 0.333…, 2/3 = 0.666…
    for (stands, due) in [(1, 33), (2, 67)] {
        let mut battle = Battle::new(&[&format!("cavalry*{stands} 24,40")], &["regulars*2 24,50"]);
        battle.calm_turn(&["A1 charge B1"]);
        assert_eq!(battle.due("B1", Cause::Melee), due);
    }
}

#[test]
fn units_on_one_target_pool_their_shares() {
    let mut battle =
        Battle::new(&["regulars*6 20,40", "askaris:open*5 30,40"], &["regulars 24,50"]);
    battle.turn(&["A1 fire B1", "A2 fire B1"], &[]);
    assert_eq!(battle.stands("B1"), 6); // 6/4 + 5/10 = 2, with no die
}

#[test]
fn artillery_and_small_arms_are_pooled_apart() {
    let mut battle =
        Battle::new(&["artillery 20,40", "regulars*2 30,40"], &["regulars:open 24,50"]);
    battle.turn(&["A1 fire B1", "A2 fire B1"], &[50, 50]);
    assert_eq!(battle.stands("B1"), 6); // 1/2 and 2/4, each diced for
}

#[test]
fn the_drop_option_discards_what_is_left_after_pooling() {
    let ours = ["askaris 20,40", "askaris 28,40"];
    let battle = Battle::with("options.remainders = 'drop'", &ours, &["regulars 24,50"]);
    // 1.6 kills 1; 3.2 kills 3.
    for (orders, left) in [(&["A1 fire B1"][..], 7), (&["A1 fire B1", "A2 fire B1"], 5)] {
        let mut battle = battle.clone();
        battle.turn(orders, &[]);
        assert_eq!(battle.stands("B1"), left);
    }
}

#[test]
fn fire_kills_no_more_than_is_there() {
    let mut battle = Battle::new(&["askaris 24,40"], &["regulars*1 24,50"]);
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!((battle.stands("B1"), battle.points()), (0, [2, 0]));
}

#[test]
fn range_runs_from_the_middle_of_the_front_to_the_nearest_edge() {
    // From 24,41, the corner of B2 at 34.8,55.4 is 18 away: 10.8² + 14.4² = 18².
    let battle =
        |y| Battle::new(&["regulars 24,40"], &["gatling 20,50", &format!("regulars 36.8,{y}")]);
    assert!(battle(56.4).allows("A1 fire B2"));
    battle(56.5).assert_refused("A1 fire B2", 2, "out of range");
}

#[test]
fn each_gatling_kills_one_stand_a_turn() {
    let mut battle = Battle::new(&["gatling 20,40", "gatling*2 28,40"], &["regulars 24,50"]);
    battle.turn(&["A1 fire B1"], &[]);
    assert_eq!(battle.stands("B1"), 7);
    battle.turn(&["A1 fire B1", "A2 fire B1"], &[]);
    assert_eq!(battle.stands("B1"), 4);
}

#[test]
fn friends_block_fire() {
    for firer in ["regulars 24,40", "artillery 24,40"] {
        let battle = Battle::new(&[firer, "askaris 24,45"], &["regulars 24,55", "regulars 34,52"]);
        battle.assert_refused("A1 fire B1", 20, "friends are in the line of fire");
        assert!(battle.allows("A1 fire B2"));
    }
}

#[test]
fn enemies_do_not_block_fire() {
    let battle = Battle::new(&["regulars 24,40"], &["regulars 24,45", "regulars 24,55"]);
    assert!(battle.allows("A1 fire B2"));
}
