//! Bases, set-up, the sequence of a turn, the time limit and pinning (1, 2, 12, 23).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET, GERMAN, SOVIET};
use sandtable_engine::tafelblitz::OwnEvent;
use sandtable_engine::tafelblitz::{Event, Fate, Order, Tafelblitz};
use sandtable_engine::{Game, Presence, Scenario, Source};

#[test]
fn a_platoon_is_square_and_a_company_is_wider() {
    let battle = Battle::new(&["t34-c 5,5", "truck 9,5"], &["panther 5,25", "truck 9,25"]);
    for (tag, half_width) in [("S1", 125), ("S2", 125), ("G1", 75), ("G2", 75)] {
        let base = battle.info(tag).unwrap().footprint;
        assert_eq!((base.half_width.0, base.half_depth.0), (half_width, 75), "{tag}");
    }
}

#[test]
fn a_companys_long_side_lies_along_its_front_and_the_soviets_start_though_named_second() {
    let text = "format = 1\nrules = 'tafelblitz'\nname = 't'\nturns = 1\ntable = [12, 12]
        [[sides]]\nname = 'West'\nunits = [{ type = 'puma', at = [2, 6] }]
        [[sides]]\nname = 'East'\nfacing = 'west'\nunits = [{ type = 'js-2', at = [10, 6] }]";
    let game: Tafelblitz = Scenario::parse(&Source::new("test", text)).unwrap().game().unwrap();
    let base = game.view(SOVIET).units().last().unwrap().footprint;
    assert_eq!((base.half_width.0, base.half_depth.0), (75, 125));
    let mut battle = Battle { game, events: Vec::new(), soviet_diary: Vec::new() };
    battle.calm_turn(&[]);
    assert_eq!(battle.game.to_act(), battle.game.view(SOVIET).board().side("East").ok());
}

#[test]
fn the_first_side_sets_up_and_then_the_second_wholly_in_its_zone() {
    let mut battle = Battle::before_set_up(&["woods 0,0 8,8"], &["t34-c"], &["panther"]);
    assert_eq!(battle.game.to_act(), Some(SOVIET));
    battle.assert_refused("S1 deploy 18,17.26", 0, "zone");
    battle.assert_refused("S1 deploy 4,4", 6, "does not admit");
    battle.assert_refused("S1 hold", 0, "must set up");
    battle.give(&["S1 deploy 18,17.25"]);
    assert_eq!(battle.game.to_act(), Some(GERMAN));
    battle.give(&["G1 deploy 18,30"]);
    assert_eq!((battle.turn_in_play(), battle.at("G1")), (Some(1), (18.0, 30.0)));
}

#[test]
fn a_unit_with_no_room_stays_away_and_costs_nothing() {
    let soviet = ["t34-c 5,5", "truck+at-57 - zone = [[20, 4], [21, 5]]"];
    let battle = Battle::new(&soviet, &["panther 5,30", "minefield - zone = [[9, 20], [9, 20]]"]);
    assert_eq!(["S2", "S3"].map(|tag| battle.presence(tag)), [Presence::Absent; 2]);
    assert_eq!((battle.turn_in_play(), battle.points()), (Some(1), [0, 0]));
}

#[test]
fn each_side_fires_and_then_moves_and_the_soviets_go_first() {
    let soviet = ["t34-85 10,5", "t34-85 20,5"];
    let mut battle = Battle::new(&soviet, &["panzer-4 10,20", "panzer-4 20,20"]);
    let refusal = |battle: &Battle, text| battle.game.check(&battle.read(text).unwrap());
    assert_eq!(refusal(&battle, "S2 move 20,6").unwrap_err().clause, 2);
    assert!(battle.game.check(&Order::Hold { unit: battle.id("G1") }).is_err());
    battle.turn(&["S1 fire G1", "S2 move 20,6", "G1 fire S1", "G2 move 20,19"], &[9, 9]);
    let course = battle.pick(|event| match event {
        Event::Own(OwnEvent::Attacked { .. }) => Some("fire"),
        Event::Moved { .. } => Some("move"),
        Event::Own(OwnEvent::SideBegan { side }) => {
            Some(if side == SOVIET { "Soviet" } else { "German" })
        }
        _ => None,
    });
    assert_eq!(course, ["fire", "move", "German", "fire", "move", "Soviet"]);
}

#[test]
fn a_unit_fires_or_moves_once_in_a_turn() {
    let start = Battle::new(&["t34-85 10,5", "t34-85 20,5"], &["panzer-4 10,20"]);
    let mut battle = start.clone();
    battle.give(&["S1 fire G1"]);
    battle.assert_refused("S1 move 10,6", 2, "has fired");
    assert!(!battle.allows("S1 fire G1"));
    battle = start;
    battle.give(&["S1 move 10,6"]);
    assert!(!battle.allows("S1 fire G1") && !battle.allows("S1 move 10,7"));
    battle.calm_turn(&[]);
    assert!(battle.allows("S1 fire G1"));
}

#[test]
fn a_unit_destroyed_by_the_first_side_does_not_reply() {
    let mut battle = Battle::new(&["t34-85 10,5"], &["panzer-4 10,9", "german-smg 35,35"]);
    battle.drive(&["S1 fire G1"], &mut sandtable_engine::ScriptedDice::new(&[1]), false);
    assert!(!battle.allows("G1 fire S1"));
}

#[test]
fn a_scenario_may_have_the_germans_go_first() {
    let mut battle = Battle::with(&["options.first = 'German'"], FAR_SOVIET, FAR_GERMAN);
    assert_eq!(battle.game.to_act(), Some(GERMAN));
    battle.turn(&["G1 move 35,33", "S1 move 2,3"], &[]);
}

#[test]
fn with_a_time_limit_each_side_rolls_a_d6_between_fire_and_movement() {
    let extra = ["options.time_limit = true", "turns = 1"];
    let mut battle = Battle::with(&extra, &["t34-85 10,5"], &["panzer-4 10,20"]);
    battle.turn(&["S1 fire G1"], &[9, 6, 1]);
    let minutes = battle.pick(|event| match event {
        Event::Own(OwnEvent::TimeLimit { side, minutes }) => Some((side, minutes)),
        _ => None,
    });
    assert_eq!(minutes, [(SOVIET, 6), (GERMAN, 1)]);
}

#[test]
fn without_a_time_limit_a_quiet_turn_rolls_nothing() {
    Battle::new(FAR_SOVIET, FAR_GERMAN).turn(&[], &[]);
}

/// The start of turn 2, with S1 pinned by German fire. S2 and S3 are a truck and a tank beside it.
fn pinned(kind: &str, roll: u8) -> Battle {
    let soviet = [&format!("{kind} 10,10"), "truck 14,10", "t34-c 6,10"];
    let battle = Battle::new(&soviet, &["sp-105 10,15"]).after(&["G1 fire S1"], &[roll]);
    assert_eq!(battle.fate("S1"), Fate::Pinned);
    battle
}

#[test]
fn pinned_infantry_crawl_an_inch_and_do_nothing_else() {
    let battle = pinned("soviet-rifles", 5); // 40 against 16
    assert!(battle.allows("S1 move 10,9"));
    battle.assert_refused("S1 move 10,8.99", 23, "crawl");
    battle.assert_refused("S1 dig", 23, "pinned");
    battle.assert_refused("S1 fire G1", 23, "pinned");
}

#[test]
fn pinned_vehicles_and_weapons_neither_move_nor_fire() {
    for (kind, roll) in [("t34-85", 5), ("soviet-halftrack", 8), ("soviet-mg", 8), ("at-57", 8)] {
        let battle = pinned(kind, roll);
        battle.assert_refused("S1 move 10,9.5", 23, "pinned");
        battle.assert_refused("S1 fire G1", 23, "pinned");
    }
}

#[test]
fn pinned_troops_board_a_truck_but_not_a_tank() {
    let battle = pinned("soviet-rifles", 5);
    assert!(battle.allows("S2 load S1"));
    battle.assert_refused("S3 load S1", 23, "cannot board");
    assert!(pinned("at-57", 8).allows("S2 load S1"));
}

#[test]
fn a_pin_lasts_one_turn_unless_it_is_renewed() {
    let battle = pinned("t34-85", 5);
    assert!(battle.after(&[], &[]).allows("S1 fire G1"));
    assert!(!battle.after(&["G1 fire S1"], &[5]).allows("S1 fire G1"));
}

#[test]
fn the_minutes_last_for_the_movement_phase() {
    use sandtable_engine::RuleSet;
    let extra = ["options.time_limit = true"];
    let battle = Battle::with(&extra, &["t34-c 10,10"], &["panzer-4 10,20"]);
    // Each side fires and then moves, and calm dice throw a 6.
    let limits = Vec::from_iter(battle.moments().map(|now| now.game.minutes_to_move()));
    assert_eq!(limits, [None, Some((SOVIET, 6)), None, Some((GERMAN, 6))]);
}
