//! Fire at a moving enemy (3).

use crate::fixture::{Battle, FAR_SOVIET, GERMAN, SOVIET};
use sandtable_engine::Game;
use sandtable_engine::tafelblitz::Fate;

/// The tank passes 2.5 from G1. Of the whole inches of its path, 12 is the first under 3.
const DASH: &str = "S1 move 26,20";

fn crossing(german: &[&str]) -> Battle {
    Battle::new(&["t34-85 4,20", FAR_SOVIET[0]], german)
}

#[test]
fn opportunity_fire_falls_at_the_best_point_and_a_pinned_mover_stops_there() {
    let battle = crossing(&["panzer-4 15,24"]).after(&[DASH, "G1 fire"], &[7]);
    assert_eq!(battle.shots(), [(28.0, 10.0, 0)]);
    assert_eq!((battle.fate("S1"), battle.at("S1")), (Fate::Pinned, (12.0, 20.0)));
}

#[test]
fn a_mover_that_is_missed_goes_on_and_is_not_fired_at_again() {
    let mut battle = crossing(&["panzer-4 15,24", "panzer-4 25,24"]);
    battle.give(&[DASH, "G1 fire", "G2 pass"]);
    assert_eq!((battle.at("S1"), battle.game.to_act()), ((26.0, 20.0), Some(SOVIET)));
    assert!(!battle.allows("G2 fire"));
}

#[test]
fn a_mover_can_be_destroyed_on_the_way() {
    let battle = crossing(&["panzer-4 15,24"]).after(&[DASH, "G1 fire"], &[3]);
    assert_eq!((battle.fate("S1"), battle.points()), (Fate::Destroyed, [0, 6]));
}

#[test]
fn opportunity_firers_combine() {
    let battle = crossing(&["panzer-4 15,24", "panther 15,30"]);
    assert_eq!(battle.shots_of(&[DASH, "G1 fire", "G2 fire"]), [(44.0, 10.0, 0)]); // 28 + 16
}

#[test]
fn firers_combine_only_at_a_point_that_all_of_them_reach() {
    let mut battle =
        Battle::new(&["t34-85 4,20"], &["german-mg 4,24", "german-mg 26,24", "puma 4,26"]);
    battle.give(&[DASH, "G1 fire"]);
    battle.assert_refused("G2 fire", 3, "no shot");
    assert!(battle.allows("G3 fire"));
}

#[test]
fn an_opportunity_firer_loses_its_next_fire_phase_and_nothing_else() {
    let mut battle =
        Battle::new(&["t34-85 4,20", "t34-85 4,16"], &["panzer-4 15,24", "panther 30,30"]);
    battle.give(&[DASH, "G1 fire"]);
    battle.assert_refused("G1 fire S1", 3, "cost that unit");
    assert!(battle.allows("G1 move 15,25"));
    battle.give(&["S2 move 15,16"]);
    assert!(!battle.allows("G1 fire"));
    battle.calm_turn(&[]);
    assert!(battle.allows("G1 fire S1"));
    battle.give(&["S2 move 15,17"]);
    assert!(battle.allows("G1 fire"));
}

#[test]
fn only_a_unit_that_moved_in_its_last_turn_has_no_opportunity_fire() {
    let start = crossing(&["pak-75 15,24", "panther 15,30"]);
    let orders = [
        ("G1 hold", true),
        ("G1 fire S1", true),
        ("G1 smoke 20,26", true),
        ("G1 dig", true),
        ("G1 move 16,24", false),
    ];
    for (order, open) in orders {
        let mut battle = start.clone();
        battle.calm_turn(&[order]);
        battle.give(&[DASH]);
        assert_eq!(battle.allows("G1 fire"), open, "{order}");
    }
}

#[test]
fn a_pinned_unit_has_no_opportunity_fire() {
    let soviet = ["t34-85 4,20", "soviet-mortar-120 15,2"];
    let mut battle = Battle::new(&soviet, &["pak-75 15,24", "panther 15,30"]);
    battle.give(&["S2 fire G1", DASH]); // a 9 pins at 4:1
    battle.assert_refused("G1 fire", 23, "pinned");
}

#[test]
fn a_mover_pinned_on_the_way_loses_the_whole_of_its_next_turn() {
    let mut battle = crossing(&["panzer-4 15,24"]).after(&[DASH, "G1 fire"], &[7]);
    battle.assert_refused("S1 move 12,19", 23, "pinned");
    battle.calm_turn(&[]);
    assert!(battle.allows("S1 move 12,19"));
}

#[test]
fn a_unit_is_caught_between_two_pieces_of_cover() {
    let woods = ["woods 0,22 13,25", "woods 17,22 36,25"];
    let mut battle = Battle::with(&woods, &["t34-85 4,20"], &["panther 15,30"]);
    battle.give(&[DASH]);
    assert_eq!(battle.game.to_act(), Some(GERMAN));
    assert_eq!(battle.shots_of(&["G1 fire"]), [(16.0, 10.0, 0)]);
}

#[test]
fn mortars_do_not_fire_over_obstacles_at_a_mover() {
    let german = ["mortar-81 15,30", "german-mg 15,17"];
    let mut battle = Battle::with(&["woods 0,22 36,25"], &["t34-85 4,20"], &german);
    battle.give(&[DASH]);
    battle.assert_refused("G1 fire", 3, "no shot");
}

#[test]
fn a_mover_has_the_cover_of_the_ground_but_no_trenches_or_screen() {
    let soviet = ["german-engineers 10,10.5 dug_in = true", "t34-c 10,12"];
    let battle = Battle::with(&["woods 0,10 36,11"], &soviet, &["german-mg 10,5"]);
    let battle = battle.after(&["S1 move 12,10.5", "G1 fire"], &[0]);
    assert_eq!((battle.shots(), battle.fate("S1")), (vec![(6.0, 20.0, 0)], Fate::Pinned));
}

#[test]
fn a_mover_that_mines_stop_short_of_the_best_point_is_shot_at_where_it_stands() {
    let (soviet, german) = (["t34-85 4,20", FAR_SOVIET[0]], ["panzer-4 20,24", "minefield"]);
    let battle = Battle::set_up(&[], &soviet, &german, &["Gm1 lay 8,20 a facing east"]);
    // The mines pin it at 6.75, which is 11.5 from the Panzer: beyond half range, so 7 and not 28.
    let battle = battle.after(&[DASH, "G1 fire"], &[7, 0]);
    assert_eq!(battle.shots(), [(20.0, 10.0, 0), (7.0, 10.0, 0)]);
    assert_eq!(battle.fate("S1"), Fate::Destroyed);
}
