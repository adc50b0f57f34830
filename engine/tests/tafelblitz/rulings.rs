//! An umpire's rulings.

use crate::fixture::{Battle, Calm, FAR_GERMAN};
use crate::umpire::{Call, Call::*, legal_and_listed};
use sandtable_engine::tafelblitz::Order;
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Game, Presence};

impl Battle {
    fn ruled(&self, call: Call) -> Result<Self, String> {
        let mut next = self.clone();
        let heeded = next.game.rule(&call.on(&self.game), &mut Calm, &mut next.events);
        heeded.map(|()| next).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn rule(&self, call: Call) -> Self {
        self.ruled(call).unwrap()
    }

    fn offers(&self, text: &str) -> [bool; 2] {
        legal_and_listed(&self.game, self.id(&text[..2]), self.read(text))
    }

    fn is_legal(&self, text: &str) -> bool {
        self.offers(text)[0]
    }
}

/// The guards at 10,5 and 4,5 reach 10. The mortar can always lay smoke, which keeps fire open.
fn firing(extra: &[&str], y: f64) -> Battle {
    let soviet = ["soviet-guards 10,5", "soviet-guards 4,5", "mortar-82 30,5"];
    Battle::with(extra, &soviet, &[&format!("german-rifles 10,{y}")])
}

/// Nobody has a shot, so the Soviets are to move.
fn moving() -> Battle {
    Battle::new(&["soviet-rifles 10,5", "soviet-rifles 4,5"], FAR_GERMAN)
}

#[test]
fn a_ruled_range_brings_a_target_into_reach_or_takes_it_out() {
    for (y, range, before, after) in [(30.0, 10, false, true), (14.0, 11, true, false)] {
        let battle = firing(&[], y);
        assert_eq!(battle.offers("S1 fire G1"), [before; 2]);
        assert_eq!(battle.rule(Range("S1", "G1", range)).offers("S1 fire G1"), [after; 2]);
    }
}

#[test]
fn a_ruled_sight_line_opens_or_closes_fire_for_both_units() {
    for (ground, sees) in [(&["woods 5,8 15,11"][..], true), (&[], false)] {
        let battle = firing(ground, 14.0);
        assert_eq!(battle.offers("S1 fire G1"), [!sees; 2]);
        let battle = battle.rule(Sight("G1", "S1", sees));
        assert_eq!(battle.offers("S1 fire G1"), [sees; 2]);
        assert_eq!(battle.allows("G1 fire S1"), sees);
    }
}

#[test]
fn ruled_cover_doubles_the_defence_and_ruled_open_ground_does_not() {
    let cases = [
        (&[][..], TerrainKind::Woods, [8.0, 16.0]),
        (&[], TerrainKind::Building, [8.0, 16.0]),
        (&["woods 6,20 16,22"], TerrainKind::Open, [16.0, 8.0]),
        (&["building 6,20 16,22"], TerrainKind::Open, [16.0, 8.0]),
    ];
    for (extra, ground, defences) in cases {
        let battle = Battle::with(extra, &["soviet-mortar-120 10,5"], &["german-rifles 8,20.5"]);
        let battles = [battle.clone(), battle.rule(Cover("G1", ground))];
        let shots = battles.map(|battle| battle.shots_of(&["S1 fire G1"]));
        assert_eq!(shots, defences.map(|defence| [(24.0, defence, 0)]), "{extra:?} {ground:?}");
    }
}

#[test]
fn a_ruling_holds_from_turn_to_turn_and_lapses_when_either_unit_moves() {
    let battle = firing(&[], 30.0).rule(Range("S1", "G1", 5));
    assert!(battle.after(&[], &[]).allows("S1 fire G1"));
    for order in ["S1 move 10,6", "G1 move 10,29"] {
        assert!(!battle.after(&[order], &[]).allows("S1 fire G1"), "{order}");
    }
}

#[test]
fn leave_lets_one_long_move_through_for_that_unit_only() {
    assert!(!moving().is_legal("S1 move 10,30"));
    let battle = moving().rule(Allow("S1"));
    assert!(!battle.is_legal("S2 move 4,30"));
    let battle = battle.after(&["S1 move 10,30"], &[]);
    assert_eq!(battle.at("S1"), (10.0, 30.0));
    assert!(!battle.allows("S1 move 10,5"));
}

#[test]
fn a_move_by_leave_may_be_of_any_length() {
    // 3 × 196 is more than a sound state can have spent.
    let battle =
        Battle::with(&["table = [200, 36]"], &["soviet-rifles 2,5"], FAR_GERMAN).rule(Allow("S1"));
    let battle = battle.after(&["S1 move 198,9 via 198,5 via 2,7"], &[]);
    assert_eq!(battle.at("S1"), (198.0, 9.0));
}

#[test]
fn leave_is_lost_if_another_unit_has_the_next_order() {
    let mut battle = moving().rule(Allow("S1"));
    battle.give(&["S2 hold"]);
    assert!(!battle.allows("S1 move 10,30"));
}

#[test]
fn leave_lets_one_long_shot_or_close_assault_through() {
    for order in ["S1 fire G1", "S1 close G1"] {
        assert!(!firing(&[], 30.0).is_legal(order));
        let mut battle = firing(&[], 30.0).rule(Allow("S1"));
        assert!(!battle.is_legal("S2 fire G1"));
        battle.calm_turn(&[order]);
        assert_eq!(battle.shots().len(), 1);
        assert!(!battle.allows(order));
    }
}

#[test]
fn leave_does_not_change_whose_unit_it_is_or_what_may_be_ordered() {
    let theirs = moving().rule(Allow("G1"));
    let refusal = theirs.game.check(&Order::Hold { unit: theirs.id("G1") }).unwrap_err();
    assert!(refusal.reason.contains("yours"), "{refusal}");
    for order in ["S1 fire G1", "S1 move 4,5", "S1 move 10,37"] {
        assert!(!moving().rule(Allow("S1")).is_legal(order), "{order}");
    }
    assert!(!firing(&[], 30.0).rule(Allow("S1")).is_legal("S1 fire S2"));
}

#[test]
fn a_placed_unit_keeps_its_move_and_gives_way_to_one_that_is_there() {
    let moved = moving().rule(Place("S1", 20, 20));
    assert!(moved.at("S1") == (20.0, 20.0) && moved.is_legal("S1 move 20,22"));
    // Bases are 1.5 deep, so the ring at 1 has no room, and the ring at 2 begins in the north.
    assert_eq!(moving().rule(Place("S1", 4, 5)).at("S1"), (4.0, 7.0));
    assert!(moving().ruled(Place("S1", 37, 5)).is_err());
}

#[test]
fn a_lost_unit_pays_the_enemy_until_it_is_placed_again() {
    let worth = moving().info("S1").unwrap().worth as i32;
    let lost = moving().rule(Strength("S1", 0));
    assert!(worth > 0);
    assert_eq!((lost.presence("S1"), lost.points()), (Presence::Absent, [0, worth]));
    let back = lost.rule(Place("S1", 20, 20));
    assert_eq!((back.at("S1"), back.points()), ((20.0, 20.0), [0, 0]));
    assert!(back.ruled(Strength("S1", 2)).is_err());
}

#[test]
fn a_reserve_costs_nothing_and_arrives_ready_to_move() {
    let battle = Battle::before_set_up(&[], &["soviet-rifles", "soviet-rifles 20,5"], FAR_GERMAN);
    let battle = battle.rule(Withhold("S1"));
    assert_eq!(
        (battle.turn_in_play(), battle.presence("S1"), battle.points()),
        (Some(1), Presence::Absent, [0, 0])
    );
    assert!(battle.ruled(Withhold("S2")).is_err() && battle.ruled(Arrive("S2", 9, 9)).is_err());
    let battle = battle.rule(Arrive("S1", 2, 2));
    assert_eq!((battle.at("S1"), battle.points()), ((2.0, 2.0), [0, 0]));
    assert!(battle.allows("S1 move 2,4"));
}

#[test]
fn no_ruling_is_made_on_a_hidden_unit() {
    let (ruin, german) = (["building 10,20 26,22"], ["pak-75", FAR_GERMAN[0]]);
    let battle = Battle::set_up(&ruin, &["t34-85 18,5"], &german, &["G1 hide 18,20.5"]);
    for call in Call::all("G1", "S1") {
        assert!(battle.ruled(call).is_err(), "{call:?}");
    }
}

#[test]
fn a_unit_placed_on_a_hidden_enemy_finds_it() {
    let (ruin, german) = (["building 10,20 26,22"], ["pak-75", FAR_GERMAN[0]]);
    let battle = Battle::set_up(&ruin, &["soviet-rifles 18,5"], &german, &["G1 hide 18,21"]);
    assert_eq!(battle.rule(Place("S1", 18, 21)).presence("G1"), Presence::OnTable);
}
