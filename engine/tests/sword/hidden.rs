//! Hidden troops, and what their enemy knows of them (13, 40).

use crate::fixture::*;
use sandtable_engine::geometry::Point;
use sandtable_engine::{Game, Menu, Presence, Rng};

/// Two jungles, with two hiding places in the first and one in the second.
const JUNGLES: [&str; 5] =
    ["jungle 0,24 30,48", "jungle 38,24 48,48", "place 6,24.5", "place 24,30", "place 43,30"];
const HIDER: &str = "zulu-rifles may_hide figures=10";

fn hidden(system: &str, british: &str, place: u8) -> Battle {
    let extra = [&JUNGLES[..], &[system]].concat();
    Battle::with(&extra, &[british], &[HIDER]).give(&[&format!("W1 hide ?{place}")])
}

fn samples(battle: &Battle) -> Vec<Point> {
    let mut rng = Rng::new(7);
    let sample = |_| {
        let game = battle.game.view(BRITISH).sample(&mut rng);
        assert_eq!(game.validate(), Ok(()));
        assert_eq!(game.state(Some(BRITISH)), battle.game.state(Some(BRITISH)));
        let hidden = game.view(WARRIORS).units().find(|unit| unit.presence == Presence::Hidden);
        hidden.unwrap().footprint.centre
    };
    (0..400).map(sample).collect()
}

/// All that the British can ask about the position, and were told of the latest call.
fn picture(battle: &Battle) -> String {
    let (view, mut menu) = (battle.game.view(BRITISH), Menu::new());
    view.menu(&mut menu);
    let choices: Vec<_> =
        menu.iter().map(|a| (a, view.describe(a), view.forecast(&a.order))).collect();
    let events: Vec<_> =
        battle.events.iter().map(|event| battle.game.witness(event, BRITISH)).collect();
    let (units, marks): (Vec<_>, Vec<_>) = (view.units().collect(), view.marks().collect());
    let (report, samples) = (view.report(battle.id("W1")), samples(battle));
    format!("{:?}", (view.state(), view.prompt(), choices, events, units, marks, report, samples))
}

#[test]
fn a_hiding_place_holds_one_unit_or_half_unit() {
    let battle = Battle::with(&JUNGLES, &[LINE], &[HIDER]);
    battle.assert_refused(&["W1 detach half", "W1 hide ?1", "W1h hide ?1"], 40);
    let after = battle.give(&["W1 detach half", "W1 hide ?1", "W1h hide ?3"]);
    assert_eq!([after.at("W1"), after.at("W1h")], [(6.0, 24.5), (43.0, 30.0)]);
    assert_eq!([after.figures("W1").0, after.figures("W1h").0], [5, 5]);
}

#[test]
fn scouts_find_hidden_troops_at_six_inches_and_formed_troops_at_three() {
    let battle = hidden("", "british 24,20", 2);
    let finds = |orders: &[&str]| battle.dice(MOVEMENT, &[6, 6]).play(orders).is("W1", "on-table");
    // The line's front is 0.75 ahead of its centre, and the scouts' 0.37.
    assert!(!finds(&["B1 move 24,26"]) && finds(&["B1 move 24,26", "B1 move 24,26.5"]));
    assert!(!finds(&["B1 detach scouts", "B1s move 24,23.4"]));
    assert!(finds(&["B1 detach scouts", "B1s move 24,23.8"]));
}

#[test]
fn hidden_troops_cannot_be_attacked_and_show_when_they_fire_or_enter_the_open() {
    let battle = hidden("", "british 6,14", 1);
    assert!(!battle.allows(&["B1 fire W1"]) && !battle.allows(&["B1 charge W1"]));
    for order in ["W1 fire B1", "W1 move 10,22"] {
        assert!(battle.play(&[order]).is("W1", "on-table"), "{order}");
    }
}

#[test]
fn a_hidden_unit_moves_in_secret_while_it_keeps_to_cover() {
    for system in BOTH_SYSTEMS {
        let after = hidden(system, LINE, 2).play(&["W1 move 24,46"]);
        assert_eq!((after.at("W1"), after.is("W1", "hidden")), ((24.0, 39.0), true));
    }
}

#[test]
fn what_the_enemy_sees_does_not_depend_on_where_the_hidden_are() {
    for system in BOTH_SYSTEMS {
        // The first has a shot at the British, and the second has none.
        let [mut one, mut other] = [1, 3].map(|place| hidden(system, "british 6,14", place));
        for (ours, theirs) in [("W1 hold", "W1 hold"), ("W1 move 8,24.5", "W1 move 44,46")] {
            assert!(picture(&one) == picture(&other));
            (one, other) =
                (one.play(&["B1 move 1 east", ours]), other.play(&["B1 move 1 east", theirs]));
        }
        assert!(picture(&one) == picture(&other));
        assert_ne!(one.game.state(None), other.game.state(None));
    }
}

#[test]
fn samples_spread_from_the_hiding_places_no_farther_than_a_secret_move_could_go() {
    let (battle, places) = (hidden("turnless", LINE, 2), [(600, 2450), (2400, 3000), (4300, 3000)]);
    let places = places.map(|(x, y)| Point::new(x, y));
    assert!(samples(&battle).iter().all(|at| places.contains(at)));
    let after = samples(&battle.dice(MOVEMENT, &[2; 3]).play(&["W1 move 24,46"]));
    // A sample may be half a step of its grid, 2 inches, beyond the throw of 6.
    let reached = |at: &Point| places.iter().any(|place| place.distance(*at).0 <= 800);
    assert!(after.iter().all(|at| reached(at) && at.y >= 2400 && !(3001..3800).contains(&at.x)));
    assert!(after.iter().any(|at| at.distance(Point::inches(24, 36)).0 <= 300));
}

#[test]
fn samples_hide_nobody_where_the_enemy_has_looked_even_after_a_secret_move() {
    let looked =
        hidden("turnless", "british 24,23", 3).dice(MOVEMENT, &[6, 6]).play(&["B1 move 24,28"]);
    let moved = looked.play(&["W1 move 43,40", "W1 move 43,46"]);
    for battle in [looked, moved] {
        let seen = |at: &Point| (at.x - 2400).abs() <= 375 && (at.y - 2800).abs() <= 375;
        assert!(!samples(&battle).iter().any(seen));
    }
}

#[test]
fn samples_put_nobody_in_the_place_that_another_unit_was_seen_to_come_from() {
    let battle = Battle::with(&JUNGLES, &["british 6,14"], &[HIDER, HIDER]);
    let (battle, place) = (battle.give(&["W1 hide ?1", "W2 hide ?3"]), Point::new(600, 2450));
    for order in ["W1 fire B1", "W1 move 12,21", "W1 charge B1"] {
        assert!(!samples(&battle.give(&[order])).contains(&place), "{order}");
    }
    // One that has moved in secret may have begun anywhere.
    let crept = battle.play(&["W1 move 6,26", "W1 move 6,24.5", "W1 fire B1"]);
    assert!(samples(&crept).contains(&place));
}
