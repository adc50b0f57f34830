//! An umpire's rulings.

use crate::fixture::*;
use crate::umpire::{Call, Call::*, legal_and_listed};
use sandtable_engine::Game;
use sandtable_engine::sword::Order;
use sandtable_engine::sword::OwnOrder;
use sandtable_engine::terrain::TerrainKind;

const FIRE_AT: [&str; 1] = ["B1 fire W1"];
const SECOND_LINE: &str = "british 10,10";
/// Its front is 31.75 from the line's, and a rifle carries 24.
const DISTANT: &str = "zulu 24,44";

impl Battle {
    #[track_caller]
    fn rule(&self, call: Call) -> Self {
        self.ruled(call.on(&self.game)).unwrap()
    }

    fn refuses(&self, call: Call) -> bool {
        self.ruled(call.on(&self.game)).is_err()
    }

    fn offers(&self, text: &str) -> [bool; 2] {
        legal_and_listed(&self.game, self.id(&text[..2]), self.read(text))
    }

    fn is_legal(&self, text: &str) -> bool {
        self.offers(text)[0]
    }

    fn begun(mut self) -> Self {
        self.step(Order::Begin, BRITISH);
        self
    }
}

/// There are no turns, and the British have the first card.
fn on_a_card(extra: &str, enemy: &str) -> Battle {
    Battle::with(&["turnless", extra], &[LINE, SECOND_LINE], &[enemy]).begun()
}

#[test]
fn a_ruled_range_brings_a_target_into_reach_or_takes_it_out() {
    for (enemy, range, before, after) in [(DISTANT, 24, false, true), (IMPI, 25, true, false)] {
        let battle = on_a_card("", enemy);
        assert_eq!(battle.offers(FIRE_AT[0]), [before; 2]);
        assert_eq!(battle.rule(Range("B1", "W1", range)).offers(FIRE_AT[0]), [after; 2]);
        let with_turns = Battle::new(&[LINE], &[enemy]).rule(Range("B1", "W1", range));
        assert_eq!(with_turns.allows(&FIRE_AT), after);
    }
}

#[test]
fn a_ruled_sight_line_opens_or_closes_fire_for_both_units() {
    for (ground, sees) in [("hill 10,13 40,18", true), ("", false)] {
        let battle = on_a_card(ground, "zulu-rifles 24,22");
        assert_eq!(battle.offers(FIRE_AT[0]), [!sees; 2]);
        let battle = battle.rule(Sight("W1", "B1", sees));
        assert_eq!(battle.offers(FIRE_AT[0]), [sees; 2]);
        assert_eq!(battle.allows(&["W1 fire B1"]), sees);
    }
}

#[test]
fn ruled_cover_sets_the_class_of_the_target() {
    let cases = [
        ("", TerrainKind::Rough, (3, 4)),
        ("", TerrainKind::Building, (4, 3)),
        ("", TerrainKind::Wall, (4, 3)),
        ("wall 10,20 40,20", TerrainKind::Open, (1, 7)),
    ];
    for (extra, ground, class_and_needs) in cases {
        let battle = on_a_card(extra, IMPI).rule(Cover("W1", ground));
        let (_, _, class, needs) = battle.volley(&FIRE_AT).unwrap();
        assert_eq!((class, needs), class_and_needs, "{ground:?}");
    }
}

#[test]
fn a_ruling_holds_from_turn_to_turn_and_lapses_when_either_unit_moves() {
    let battle = Battle::new(&[LINE], &[DISTANT]).rule(Range("B1", "W1", 10));
    assert!(battle.play(&["B1 hold"]).allows(&FIRE_AT));
    for order in ["B1 move 24,11", "W1 move 24,43"] {
        assert!(!battle.play(&[order]).allows(&FIRE_AT), "{order}");
    }
}

#[test]
fn leave_lets_one_long_shot_through_for_that_unit_only() {
    let battle = on_a_card("", DISTANT).rule(Allow("B1"));
    assert!(!battle.is_legal("B2 fire W1"));
    let after = battle.give(&FIRE_AT);
    assert_eq!(after.volleys(), [(18, 0, 1, 7)]); // as at the longest range
    assert!(!after.give(&["W1 hold"]).allows(&FIRE_AT));
}

#[test]
fn leave_is_lost_if_another_unit_has_the_next_order() {
    assert!(!on_a_card("", DISTANT).rule(Allow("B1")).allows(&["B2 hold", FIRE_AT[0]]));
}

#[test]
fn leave_outlasts_giving_its_unit_the_card() {
    let mut battle = on_a_card("", DISTANT).rule(Allow("B1"));
    battle.step(Order::Own(OwnOrder::Activate { unit: battle.id("B1") }), BRITISH);
    assert!(battle.is_legal(FIRE_AT[0]));
}

#[test]
fn leave_lets_a_long_charge_be_tried_and_the_dice_still_say_how_far() {
    let battle = on_a_card("", DISTANT);
    assert!(!battle.is_legal("B1 charge W1"));
    let after = battle.rule(Allow("B1")).give(&["B1 charge W1"]);
    let (dice, ..) = after.moves()[0];
    assert_eq!(after.at("B1"), (24.0, 10.0 + 3.0 * f64::from(dice)));
}

#[test]
fn leave_lets_a_move_cross_ground_that_bars_it() {
    let battle = on_a_card("river 0,16 48,16", DISTANT).dice(MOVEMENT, &[6; 3]);
    assert!(!battle.is_legal("B1 move 24,22"));
    assert_eq!(battle.rule(Allow("B1")).give(&["B1 move 24,22"]).at("B1"), (24.0, 22.0));
}

#[test]
fn leave_does_not_change_whose_unit_it_is_or_what_may_be_ordered() {
    let battle = on_a_card("", IMPI);
    assert!(battle.rule(Allow("W1")).game.check(&Order::Hold { unit: battle.id("W1") }).is_err());
    for order in ["B1 fire B2", "B1 charge B2", "B1 unjam"] {
        assert!(!battle.rule(Allow("B1")).is_legal(order), "{order}");
    }
}

#[test]
fn a_lower_strength_pays_the_enemy_and_a_higher_takes_the_points_back() {
    let fewer = on_a_card("", IMPI).rule(Strength("W1", 15));
    assert_eq!((fewer.figures("W1"), fewer.points()), ((15, 0), [5, 0]));
    let more = fewer.rule(Strength("W1", 18));
    assert_eq!((more.figures("W1"), more.points()), ((18, 0), [2, 0]));
    assert!(more.refuses(Strength("W1", 21)));
}

#[test]
fn a_higher_strength_returns_the_wounded_first() {
    let hit = on_a_card("", IMPI).hits("2H 3S 4S").give(&FIRE_AT);
    assert_eq!(hit.figures("W1"), (17, 2));
    assert_eq!(hit.rule(Strength("W1", 18)).figures("W1"), (18, 1));
}

#[test]
fn a_placed_unit_keeps_its_move_and_gives_way_to_one_that_is_there() {
    let battle = on_a_card("", DISTANT);
    let moved = battle.rule(Place("B1", 30, 30));
    assert!(moved.at("B1") == (30.0, 30.0) && moved.is_legal("B1 move 30,32"));
    let (x, y) = battle.rule(Place("B1", 10, 10)).at("B1");
    assert!((1.5..=4.0).contains(&(x - 10.0).hypot(y - 10.0)), "{x},{y}");
    assert!(battle.refuses(Place("B1", 49, 10)));
}

#[test]
fn a_lost_unit_is_placed_again_with_one_figure_and_can_be_made_whole() {
    let lost = on_a_card("", IMPI).rule(Strength("B1", 0));
    assert!(lost.is("B1", "absent") && lost.points()[1] >= 20);
    let back = lost.rule(Place("B1", 30, 30));
    assert_eq!((back.figures("B1"), back.at("B1")), ((1, 0), (30.0, 30.0)));
    let whole = back.rule(Strength("B1", 20));
    assert_eq!((whole.points(), whole.size("B1")), ([0, 0], (7.5, 1.5)));
}

#[test]
fn a_wagon_that_is_placed_again_takes_back_the_points_for_its_load() {
    let lost = Battle::new(&[LINE], &["wagon 24,22", DISTANT]).rule(Strength("W1", 0));
    assert_eq!(lost.points(), [16, 0]);
    assert_eq!(lost.rule(Place("W1", 30, 30)).rule(Strength("W1", 2)).points(), [0, 0]);
}

#[test]
fn a_reserve_costs_nothing_and_arrives_whole() {
    let battle = Battle::with(&["turnless"], &[LINE, SECOND_LINE], &[DISTANT]);
    let battle = battle.rule(Withhold("B1")).begun();
    assert!(battle.is("B1", "absent") && battle.points() == [0, 0]);
    assert!(battle.refuses(Withhold("B2")) && battle.refuses(Arrive("B2", 30, 5)));
    let battle = battle.rule(Arrive("B1", 24, 5));
    assert_eq!((battle.figures("B1"), battle.at("B1")), ((20, 0), (24.0, 5.0)));
    assert!(battle.points() == [0, 0] && battle.is_legal("B1 move 24,7"));
}

#[test]
fn no_ruling_is_made_on_a_hidden_unit() {
    let battle = Battle::with(&["jungle 0,24 30,48", "place 6,30"], &[LINE], &["zulu may_hide"]);
    let battle = battle.give(&["W1 hide ?1"]);
    for call in Call::all("W1", "B1") {
        assert!(battle.refuses(call), "{call:?}");
    }
}
