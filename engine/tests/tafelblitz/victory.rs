//! Reinforcements, objectives and the end of the game (1, 32).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET, GERMAN, SOVIET};
use sandtable_engine::{Game, Presence, Side};

const VILLAGE: &str =
    "objectives = [{ name = 'V', at = [18, 22], radius = 4, each_turn = 1, points = 10 }]";
const EXIT: &str =
    "objectives = [{ name = 'X', at = [18, 20], radius = 2, points = 4, exit_for = 'Soviet' }]";

fn holder(battle: &Battle) -> Option<Side> {
    battle.game.view(SOVIET).holder(0)
}

#[test]
fn the_game_ends_at_the_turn_limit_and_equal_points_draw() {
    let battle = Battle::with(&["turns = 2"], FAR_SOVIET, FAR_GERMAN).after(&[], &[]);
    assert_eq!(battle.game.outcome(), None);
    assert_eq!(battle.after(&[], &[]).game.outcome().unwrap().winner, None);
}

#[test]
fn losses_score_what_the_scenario_says_and_more_points_win() {
    let german = ["truck 10,10 points = 7", FAR_GERMAN[0]];
    let battle = Battle::with(&["turns = 1"], &["soviet-mg 10,5"], &german);
    let outcome = battle.after(&["S1 fire G1"], &[0]).game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.points), (Some(SOVIET), [7, 0]));
}

#[test]
fn ground_pays_the_last_side_that_was_alone_on_it() {
    let mut battle = Battle::with(&[VILLAGE, "turns = 4"], &["t34-c 18,10"], &["puma 18,34"]);
    battle.turn(&["S1 move 18,18"], &[]);
    battle.turn(&["G1 move 18,25"], &[]);
    assert_eq!((holder(&battle), battle.points()), (Some(SOVIET), [2, 0]));
    battle.turn(&["S1 move 18,17.9"], &[]);
    battle.turn(&["G1 move 18,34"], &[]);
    assert_eq!((holder(&battle), battle.points()), (Some(GERMAN), [2, 12]));
}

#[test]
fn a_truck_neither_takes_ground_nor_contests_it() {
    let soviet = ["truck+soviet-smg 18,20"];
    assert_eq!(holder(&Battle::with(&[VILLAGE], &soviet, FAR_GERMAN).after(&[], &[])), None);
    let battle = Battle::with(&[VILLAGE], &soviet, &["german-halftrack 18,24"]);
    assert_eq!(holder(&battle.after(&[], &[])), Some(GERMAN));
}

#[test]
fn a_hidden_unit_takes_no_ground_but_shows_itself_to_deny_it() {
    let extra = [VILLAGE, "woods 14,23 22,28"];
    let mut battle = Battle::set_up(&extra, &["t34-c 18,10"], &["german-smg"], &["G1 hide 18,25"]);
    battle.turn(&[], &[]);
    assert_eq!((holder(&battle), battle.presence("G1")), (None, Presence::Hidden));
    battle.turn(&["S1 move 18,19"], &[]);
    assert_eq!((holder(&battle), battle.presence("G1")), (None, Presence::OnTable));
}

#[test]
fn an_exit_pays_for_each_unit_of_its_side_but_a_truck() {
    let soviet = ["t34-c+soviet-smg 18,10", "truck+at-57 18,13", FAR_SOVIET[0]];
    let mut battle = Battle::with(&[EXIT], &soviet, &["puma 18,30"]);
    battle.turn(&["S1 move 18,20", "S3 move 18,20", "G1 move 18,20"], &[]);
    assert_eq!((battle.points(), battle.presence("S1")), ([12, 0], Presence::Absent));
    assert_eq!(battle.presence("G1"), Presence::OnTable);
}

#[test]
fn a_side_with_only_trucks_left_is_beaten_and_the_other_takes_all() {
    let german = ["pak-75 10,10", "truck 30,30"];
    let points = |objective| {
        let battle = Battle::with(&[objective], &["soviet-mg 10,5"], &german);
        battle.after(&["S1 fire G1"], &[0]).game.outcome().unwrap().points
    };
    assert_eq!(points(VILLAGE), [22, 0]); // 3 + 9 turns + 10
    assert_eq!(points(EXIT), [7, 0]);
}

#[test]
fn a_reinforcement_is_set_down_in_its_zone_as_its_move_from_its_turn_on() {
    let soviet = ["soviet-smg - arrives = 2, zone = [[0, 0], [8, 4]]"];
    let mut battle = Battle::with(&["woods 0,0 8,4"], &soviet, FAR_GERMAN);
    assert!(!battle.allows("S1 deploy 4,2"));
    battle.turn(&[], &[]);
    assert!(battle.after(&[], &[]).allows("S1 deploy 4,2"), "it may wait");
    battle.assert_refused("S1 deploy 12,2", 0, "zone");
    battle.give(&["S1 deploy 4,2"]);
    assert_eq!(battle.presence("S1"), Presence::Hidden);
    assert!(!battle.allows("S1 move 4,3"));
}
