//! The station, its people and their loads (36–39, 52, 53).

use crate::boats::{CREW, INLAND, LAUNCH, RIVER};
use crate::fixture::*;
use sandtable_engine::sword::{Event, Load, Sword};
use sandtable_engine::{Game, Presence, Scenario};

const RESCUE: &str = "options.rescue = { station = [26, 18], landing = [10, 8.5] }";
/// Three hunters, and bearers with the tree, tusks and a bundle.
const PARTY: &str = "hunters bearers=3 loads=['tree','tusks']";
const AWAY: [&str; 2] = ["B1 move 34,6.5"; 2];

/// `B1` is the launch, `B2` its crew, and `B3` the hunters.
fn rescue(extra: &[&str], hunters: &str, others: &[&str], warriors: &[&str]) -> Battle {
    let extra = [&RIVER, &[RESCUE, "turnless"][..], extra].concat();
    Battle::with(
        &extra,
        &[&[LAUNCH, CREW, &format!("{PARTY} {hunters}")], others].concat(),
        warriors,
    )
}

/// The hunters in the open, with the bearer of this load just shot: 1 is the tree.
fn bearer_shot(extra: &[&str], load: u8) -> Battle {
    let battle = rescue(extra, "10,12", &[], &["zulu-rifles 10,18 figures=2"]);
    // The die first picks among two hunters and three bearers.
    battle.hits("2H").dice("which figure is hit", &[3, load]).play(&["W1 fire B3"])
}

#[test]
fn people_and_loads_score_when_their_launch_is_twelve_inches_from_the_landing() {
    let battle = rescue(&[], "aboard=launch", &[], &[INLAND]);
    assert_eq!(battle.dice(MOVEMENT, &[5, 3, 3]).play(&AWAY).points(), [0, 0]);
    let clear = battle.dice(MOVEMENT, &[6, 3, 3]).play(&AWAY);
    assert_eq!((clear.points(), clear.turn()), ([32, 0], None)); // 3 × 5 + 10 + 5 + 2
}

#[test]
fn a_hunter_scores_for_the_enemy_when_killed_but_not_when_wounded() {
    let battle = rescue(&[], "10,12", &[], &["zulu-rifles 10,18 figures=2"]);
    let points = ["AH", "AS"].map(|card| battle.hits(card).play(&["W1 fire B3"]).points());
    assert_eq!(points, [[0, 5], [0, 0]]);
}

#[test]
fn a_load_is_captured_once_it_is_carried_to_a_hiding_place() {
    for (load, points) in [(1, 10), (2, 3), (3, 3)] {
        let fallen = bearer_shot(&["place 3,20"], load).play(&["B3 move 18,12", "W1 move 10,13"]);
        let taken = fallen.play(&["W1 pick"]);
        assert_eq!(taken.points(), [0, 0]);
        assert_eq!(taken.play(&["W1 move 3,20"]).points(), [0, points]);
    }
}

#[test]
fn whoever_picks_up_a_fallen_load_cannot_fire_and_it_scores_all_the_same() {
    let shot = bearer_shot(&[], 1);
    assert_eq!(shot.count(|event| matches!(event, Event::LoadFell { load: Load::Tree, .. })), 1);
    assert_eq!(shot.volley(&["B3 fire W1"]).unwrap().0, 3);
    let laden = shot.play(&["B3 pick"]);
    assert_eq!(laden.volley(&["B3 fire W1"]).unwrap().0, 2);
    let aboard = laden.play(&["B3 move 10,9.5", "B3 board B1"]);
    assert_eq!(aboard.dice(MOVEMENT, &[6; 3]).play(&AWAY).points(), [32, 0]);
}

#[test]
fn bearers_and_those_who_carry_their_loads_fight_at_minus_one() {
    let added = |battle: Battle| {
        let after = battle.assault("W1 charge B3");
        let mut added: Vec<_> = after.duels().iter().map(|duel| duel.0[0]).collect();
        added.sort();
        added
    };
    // The leader has 2, the other hunters 1, and one of them 0 with a load.
    let shot = bearer_shot(&["off outnumbering"], 1).dice(MELEE, &[6, 3, 3, 3, 6, 3, 3]);
    assert_eq!(added(shot.clone()), [-1, -1, 1, 1, 2]);
    assert_eq!(added(shot.give(&["B3 pick", "B3 hold"])), [-1, -1, 0, 1, 2]);
}

#[test]
fn the_stations_people_leave_only_once_a_unit_and_not_its_scouts_has_reached_it() {
    let battle = rescue(&[], "", &["british 15,18 figures=10"], &[INLAND]);
    let leave = ["B3 move 20,12"];
    battle.assert_refused(&leave, 39);
    battle.play(&["B4 detach scouts", "B4s move 22,18"]).assert_refused(&leave, 39);
    let out = battle.play(&["B4 move 21,18", leave[0]]);
    assert_eq!((out.at("B3"), out.moves()[1].0), ((20.0, 12.0), 3));
    out.assert_refused(&["B3 move 26,18"], 4);
}

#[test]
fn the_station_is_not_attacked_and_nobody_fires_from_it() {
    let battle = rescue(
        &[],
        "",
        &["british 22,20 figures=2"],
        &["zulu-rifles 23,11 figures=2 facing=north"],
    );
    assert!(!battle.allows(&["W1 fire B3"]) && !battle.allows(&["W1 charge B3"]));
    battle.assert_refused(&["B3 fire W1"], 52);
}

#[test]
fn at_the_card_limit_hunters_ashore_count_as_killed_and_their_loads_as_captured() {
    let points = ["", "10,12", "aboard=launch"]
        .map(|at| rescue(&["turns = 1"], at, &[], &[INLAND]).play(&[]).points());
    assert_eq!(points, [[0, 31], [0, 31], [0, 0]]); // 3 × 5 + 10 + 3 + 3
}

#[test]
fn the_game_ends_when_no_launch_can_ever_move() {
    let battle = rescue(&[], "", &[], &["zulu-rifles 10,16 figures=2"]);
    let after = battle.hits("2H 3H").play(&["W1 fire B1"]);
    assert_eq!((after.turn(), after.points()), (None, [0, 31]));
}

#[test]
fn a_rescue_can_be_played_with_turns() {
    let british = [LAUNCH, CREW, &format!("{PARTY} aboard=launch")];
    let battle = Battle::with(&[RIVER[0], RIVER[1], RESCUE], &british, &[INLAND]);
    assert_eq!(battle.dice(MOVEMENT, &[6; 3]).play(&AWAY).points(), [32, 0]);
}

#[test]
fn bungstarter_begins_with_the_relief_afloat_and_its_enemy_hidden() {
    let mut game: Sword = Scenario::load("bungstarter").unwrap().game().unwrap();
    let mut menu = sandtable_engine::Menu::new();
    while game.view(BRITISH).standing().turn == 0 {
        game.menu(&mut menu);
        game.step(&menu[0].order, &mut sandtable_engine::SeededDice::new(1), &mut ()).unwrap();
    }
    let on_foot = |side| {
        let units = game.view(side).units().filter(move |unit| unit.side == side);
        units.filter(|unit| unit.arm == sandtable_engine::Arm::Foot).map(|unit| unit.presence)
    };
    assert!(on_foot(BRITISH).all(|at| [Presence::Aboard, Presence::Sheltered].contains(&at)));
    assert!(on_foot(WARRIORS).all(|at| at == Presence::Hidden));
}
