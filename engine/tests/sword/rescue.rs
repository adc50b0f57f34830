//! The station, its people and their loads (36–39, 52, 53).

use crate::boats::{CREW, INLAND, LAUNCH, RIVER};
use crate::fixture::*;
use sandtable_engine::geometry::Point;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::{Event, Fate, Figure, Load, Sword};
use sandtable_engine::{
    Arm, Game, Intent, Menu, Presence, Record, Rng, RuleSet, Ruling, Scenario, SeededDice, UnitId,
    Wargame,
};
use serde_json::json;

const RESCUE: &str = "options.rescue = { station = [26, 18], landing = [10, 8.5] }";
/// Three hunters, and bearers with the tree, tusks and a bundle.
const PARTY: &str = "hunters bearers=3 loads=['tree','tusks']";
const AWAY: [&str; 2] = ["B1 move 34,6.5"; 2];
const RIFLES: &str = "zulu-rifles 10,16 figures=4";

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
    assert_eq!(
        shot.count(|event| matches!(
            event,
            Event::Own(OwnEvent::LoadFell { load: Load::Tree, .. })
        )),
        1
    );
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
    let shot = bearer_shot(&["off outnumbering"], 1).dice(MELEE, &[6, 3, 3, 6, 3, 3, 3, 6, 6]);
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
fn the_getaway_is_twelve_inches_from_where_the_people_came_aboard() {
    // The launch goes clear of the landing empty, and they walk to it.
    let battle = rescue(&[], "28,9.5 close", &[], &[INLAND]).dice(MOVEMENT, &[6; 3]);
    let aboard = battle.play(&AWAY).play(&["B3 board B1"]);
    assert_eq!((aboard.at("B3"), aboard.points()), ((28.0, 6.5), [0, 0]));
    assert_eq!(aboard.dice(MOVEMENT, &[6]).play(&AWAY[..1]).points(), [0, 0]);
    // Going back, it is 12 from there but only 6 from the landing.
    let back = aboard.dice(MOVEMENT, &[6, 3, 3]).play(&["B1 move 2,6.5"; 2]);
    assert_eq!((back.at("B3"), back.points()), ((16.0, 6.5), [0, 0]));
}

#[test]
fn a_load_and_its_bearer_score_once_whoever_carries_it() {
    // The tree's bearer is wounded, and a soldier picks it up.
    let battle =
        rescue(&[], "10,12", &["british 12,12 figures=2"], &["zulu-rifles 10,18 figures=2"]);
    let shot = battle.hits("2S").dice("which figure is hit", &[3, 1]).play(&["W1 fire B3"]);
    let laden = shot.play(&["B4 pick", "B4 move 13,9.5", "B3 move 10,9.5", "B3 board B1"]);
    let away = |battle: &Battle| battle.dice(MOVEMENT, &[6; 3]).play(&AWAY);
    assert_eq!(away(&laden.play(&["B4 board B1"])).points(), [32, 0]); // 3 × 5 + 10 + 5 + 2
    // In two trips he first scores 2 for himself, and the tree then adds only 8.
    let first = away(&laden);
    assert_eq!(first.points(), [24, 0]);
    let back = first.dice(MOVEMENT, &[6; 2]).play(&["B1 move 16,6.5", "B4 board B1"]);
    assert_eq!(away(&back).points(), [32, 0]);
}

#[test]
fn those_who_have_not_got_away_score_for_nobody_and_a_rescue_that_saves_nobody_is_lost() {
    for at in ["", "10,12", "aboard=launch"] {
        let outcome = rescue(&["turns = 1"], at, &[], &[INLAND]).play(&[]).game.outcome().unwrap();
        assert_eq!((outcome.winner, outcome.points), (Some(WARRIORS), [0, 0]), "{at}");
    }
    // The sailors get away with the tree, and with nobody.
    let mut tree = bearer_shot(&["turns = 9"], 1);
    let mut state = tree.state();
    (state["fallen"], state["units"][1]["loads"]) = (json!([]), json!(1));
    tree.game = tree.game.restore(serde_json::from_value(state).unwrap()).unwrap();
    let end = (0..9).fold(tree.dice(MOVEMENT, &[6; 3]).play(&AWAY), |b, _| b.play(&[]));
    let outcome = end.game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.points), (Some(WARRIORS), [10, 0]));
}

#[test]
fn hunters_who_are_left_wounded_or_run_off_the_table_are_not_killed() {
    let battle = rescue(&[], "10,12", &[], &["zulu 10,20"]);
    let left = battle.wound("B3", "rankers", 2).play(&["B3 abandon"]);
    assert_eq!((left.figures("B3"), left.points()), ((4, 0), [0, 0]));
    let edge = rescue(&[], "4,16", &[], &["zulu 12,16"]).dice("standing", &[6]);
    let fled = edge.play(&["W1 charge B3"]);
    assert_eq!((fled.figures("B3"), fled.turn(), fled.points()), ((0, 0), None, [0, 0]));
}

#[test]
fn the_game_ends_when_no_launch_can_ever_move() {
    for (others, cards) in [(&["nurse 20,12"][..], "2H 3H"), (&[], "2S 3S")] {
        let after = rescue(&[], "", others, &[RIFLES]).hits(cards).play(&["W1 fire B1"]);
        assert_eq!((after.turn(), after.points()), (None, [0, 0]));
    }
}

#[test]
fn the_game_goes_on_while_the_nurse_may_yet_bring_a_wounded_sailor_round() {
    let shot = rescue(&[], "", &["nurse 16,10"], &[RIFLES]).hits("2S 3H").play(&["W1 fire B1"]);
    assert!(shot.turn().is_some() && !shot.allows(&AWAY[..1]));
    assert_eq!(shot.play(&["B4 move 16,12"]).figures("B2"), (0, 0));
    let tended = shot.play(&["B4 move 12,9", "B4 board B1"]);
    assert_eq!((tended.figures("B2"), tended.is("B2", "aboard")), ((1, 0), true));
    assert!(tended.allows(&AWAY[..1]));
}

#[test]
fn the_nurse_is_offered_the_way_to_those_who_lie_ashore_and_gets_two_of_them_up() {
    let battle = Battle::with(
        &["turnless"],
        &["british 24,10 figures=3", "nurse 30,10"],
        &["zulu-rifles 24,22"],
    );
    let lying = battle.hits("2S 3S 4S").give(&["W1 fire B1", "B2 pass"]);
    assert_eq!((lying.figures("B1"), lying.points()), ((0, 0), [0, 9]));
    let mut menu = Menu::new();
    lying.game.menu_for(lying.id("B2"), &mut menu);
    assert!(menu.iter().any(|action| action.key.intent == Intent::Follow));
    let tended = lying.play(&["B2 move 26,10"]);
    assert_eq!((tended.figures("B1"), tended.points()), ((2, 1), [0, 3]));
}

#[test]
fn hunters_who_all_lie_wounded_in_a_launch_are_rescued_with_it() {
    let british = [LAUNCH, CREW, "hunters figures=1 aboard=launch"];
    let battle = Battle::with(&[RIVER[0], RIVER[1], RESCUE, "turnless"], &british, &[RIFLES]);
    let shot = battle.hits("2S").dice("which figure is hit", &[3]).play(&["W1 fire B1"]);
    let outcome = shot.dice(MOVEMENT, &[6; 3]).play(&AWAY).game.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.points), (Some(BRITISH), [5, 0]));
}

#[test]
fn a_score_for_anybody_or_anything_still_on_the_table_breaks_an_invariant() {
    let battle = rescue(&[], "10,12", &[], &[INLAND]).give(&["B3 pass"]);
    // The three bearers alone could be away, without their loads.
    for (points, sound) in [([6, 0], true), ([7, 0], false), ([0, 1], false)] {
        let mut state = battle.state();
        state["points"] = json!(points);
        let game = battle.game.restore(serde_json::from_value(state).unwrap()).unwrap();
        assert_eq!(game.validate().is_ok(), sound, "{points:?}");
    }
}

#[test]
fn random_rescues_score_exactly_what_was_saved_killed_and_taken() {
    // A short way to the launch, so that random play often gets somebody there.
    let others = ["british 14,10 figures=4", "nurse aboard=launch"];
    let warriors = ["zulu-rifles 6,17 figures=5", "zulu 16,18 figures=4"];
    let extra = ["place 10,20", "turns = 150", "spears"];
    let starts = ["10,10", "aboard=launch"].map(|at| rescue(&extra, at, &others, &warriors).game);
    let mut menu = Menu::new();
    let mut scored = [0; 2];
    for seed in 0..300 {
        let mut game = starts[seed as usize % 2].clone();
        let (mut rng, mut events) = (Rng::new(seed), Vec::new());
        while game.to_act().is_some() {
            game.menu(&mut menu);
            // A launch waits for the hunters, and orders that may score get a second look.
            let aboard = game.units(BRITISH).any(|u| u.id == UnitId(2) && u.lift.is_some());
            let useful = [Intent::Board, Intent::Take, Intent::Hide, Intent::Fire, Intent::Sail];
            let choices = [(); 4].map(|()| &menu[rng.below(menu.len())]);
            let choice = choices.into_iter().find(|action| useful.contains(&action.key.intent));
            let action = Some(choice.unwrap_or(choices[0]));
            let action = action.filter(|action| aboard || action.key.intent != Intent::Sail);
            game.step(&action.unwrap_or(&menu[0]).order, &mut SeededDice::new(seed), &mut events)
                .unwrap();
            assert_eq!(game.validate(), Ok(()), "seed {seed}");
        }
        let (mut hunters, mut bearers, mut loads, mut enemy) = (0, 0, 0, 0);
        let killed = |unit: UnitId, figure, fate| {
            let dead = matches!(fate, Fate::Killed | Fate::Finished);
            5 * i32::from(unit == UnitId(2) && figure != Figure::Bearer && dead)
        };
        for event in events {
            match event {
                Event::Own(OwnEvent::Rescued { hunters: h, bearers: b, loads: l, .. }) => {
                    (hunters, bearers, loads) = (hunters + h, bearers + b, loads + l);
                }
                Event::Own(OwnEvent::Casualty { unit, figure, fate, .. }) => {
                    enemy += killed(unit, figure, fate)
                }
                Event::Own(OwnEvent::Duel { units, loser, figure, fate, .. }) => {
                    enemy += killed(units[loser], figure, fate);
                }
                Event::Own(OwnEvent::Captured { load, .. }) => {
                    enemy += if load == Load::Tree { 10 } else { 3 }
                }
                _ => {}
            }
        }
        // The loads are worth 10, 5 and 2, and a bearer beyond them 2.
        let people = i32::from(5 * hunters + 2 * bearers.saturating_sub(loads));
        let [least, most] =
            [[0, 2, 7, 17], [0, 10, 15, 17]].map(|worth| people + worth[usize::from(loads)]);
        let outcome = game.outcome().unwrap();
        assert!(
            (least..=most).contains(&outcome.points[0]) && outcome.points[0] <= 32,
            "seed {seed}"
        );
        assert_eq!(outcome.points[1], enemy, "seed {seed}");
        assert!(hunters + bearers > 0 || outcome.winner == Some(WARRIORS), "seed {seed}");
        scored = [0, 1].map(|side| scored[side] + u32::from(outcome.points[side] > 0));
    }
    assert!(scored.iter().all(|&games| games >= 10), "{scored:?}");
}

#[test]
fn the_launches_of_bungstarter_hold_everyone_with_the_hunters_in_either() {
    let game: Sword = Scenario::load("bungstarter").unwrap().game().unwrap();
    let british = || game.units(BRITISH).filter(|unit| unit.side == BRITISH);
    let ashore: u8 = british().filter(|unit| unit.lift.is_none()).map(|unit| unit.strength).sum();
    let launches = british().filter(|unit| unit.arm == Arm::Boat);
    assert_eq!(
        launches.map(|launch| game.kit(launch.id).room >= ashore).collect::<Vec<_>>(),
        [true; 2]
    );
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
    let mut menu = Menu::new();
    while game.view(BRITISH).standing().turn == 0 {
        game.menu(&mut menu);
        game.step(&menu[0].order, &mut SeededDice::new(1), &mut ()).unwrap();
    }
    let on_foot = |side| {
        let units = game.view(side).units().filter(move |unit| unit.side == side);
        units.filter(|unit| unit.arm == sandtable_engine::Arm::Foot).map(|unit| unit.presence)
    };
    assert!(on_foot(BRITISH).all(|at| [Presence::Aboard, Presence::Sheltered].contains(&at)));
    assert!(on_foot(WARRIORS).all(|at| at == Presence::Hidden));
}

#[test]
fn no_ruling_brings_back_hunters_who_were_carried_clear() {
    let battle = rescue(&[], "aboard=launch", &["hunters"], &[INLAND]);
    let (hunters, away, mut menu) = (UnitId(2), battle.read(AWAY[0]).unwrap(), Menu::new());
    let mut record = Record::new(&battle.game, ["one".into(), "another".into()], 1);
    while record.game().standing().points[BRITISH] == 0 {
        assert!(!record.has_departed(hunters));
        record.game().menu(&mut menu);
        let order = if record.game().check(&away).is_ok() { away } else { menu[0].order };
        record.play(order, String::new(), &mut SeededDice::new(1)).unwrap();
    }
    assert!(record.outcome().is_none() && record.has_departed(hunters));
    let place =
        Ruling::Place { unit: hunters, at: Point::inches(10, 10), facing: Default::default() };
    let refusal = record.rule(place, &mut SeededDice::new(1)).unwrap_err();
    assert!(refusal.to_string().contains("was not lost"), "{refusal}");
}
