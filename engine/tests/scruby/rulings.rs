//! An umpire's rulings.

use crate::fixture::{Battle, Calm, FAR_OFF};
use crate::umpire::{Call, Call::*, legal_and_listed};
use sandtable_engine::Game;
use sandtable_engine::scruby::OwnOrder;
use sandtable_engine::scruby::{Cause, Order};
use sandtable_engine::terrain::TerrainKind;

const WOOD: &str = "terrain = [{ kind = 'woods', rectangle = [[20, 43], [28, 47]] }]";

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

/// A's small arms are to fire, from 24,40 and 8,40. A3 has a target, which keeps the step open.
fn firing(extra: &str, y: i32) -> Battle {
    let ours = ["regulars 24,40", "regulars 8,40", "regulars 44,80"];
    let mut battle = Battle::with(extra, &ours, &[&format!("regulars 24,{y}"), "regulars 44,90"]);
    battle.give(&["A1 hold", "A2 hold", "A3 hold", "B1 hold", "B2 hold"]);
    battle
}

#[test]
fn a_ruled_range_brings_a_target_into_reach_or_takes_it_out() {
    // A rifle carries 18.
    for (y, range, before, after) in [(70, 18, false, true), (50, 19, true, false)] {
        let battle = firing("", y);
        assert_eq!(battle.offers("A1 fire B1"), [before; 2]);
        assert_eq!(battle.rule(Range("A1", "B1", range)).offers("A1 fire B1"), [after; 2]);
    }
}

#[test]
fn a_ruled_sight_line_opens_or_closes_fire_for_both_units() {
    for (ground, sees) in [(WOOD, true), ("", false)] {
        let battle = firing(ground, 50);
        assert_eq!(battle.offers("A1 fire B1"), [!sees; 2]);
        let battle = battle.rule(Sight("B1", "A1", sees));
        assert_eq!(battle.offers("A1 fire B1"), [sees; 2]);
        assert_eq!(battle.allows("B1 fire A1"), sees);
    }
}

#[test]
fn ruled_cover_halves_the_losses_and_ruled_open_ground_does_not() {
    let wood = "terrain = [{ kind = 'woods', rectangle = [[20, 49.5], [28, 55]] }]";
    // 8 / 4 = 2 in the open.
    for (extra, ground, due) in [("", TerrainKind::Woods, 100), (wood, TerrainKind::Open, 200)] {
        let plain = firing(extra, 50);
        for (mut battle, due) in [(plain.rule(Cover("B1", ground)), due), (plain, 300 - due)] {
            battle.calm_turn(&["A1 fire B1"]);
            assert_eq!(battle.due("B1", Cause::Fire), due);
        }
    }
}

#[test]
fn a_ruling_holds_from_turn_to_turn_and_lapses_when_either_unit_moves() {
    let mut battle = firing("", 70).rule(Range("A1", "B1", 10));
    battle.calm_turn(&[]);
    assert!(battle.allows("A1 fire B1"));
    for order in ["A1 move 24,41", "B1 move 24,69"] {
        let mut battle = battle.clone();
        battle.give(&[order]);
        assert!(!battle.allows("A1 fire B1"), "{order}");
    }
}

#[test]
fn leave_lets_one_long_move_through_for_that_unit_only() {
    let battle = Battle::new(&["regulars 24,40", "regulars 8,40"], FAR_OFF);
    assert!(!battle.is_legal("A1 move 24,60"));
    let mut battle = battle.rule(Allow("A1"));
    assert!(!battle.is_legal("A2 move 8,60"));
    battle.calm_turn(&["A1 move 24,60"]);
    assert_eq!(battle.at("A1"), (24.0, 60.0));
    assert!(!battle.allows("A1 move 24,80"));
}

#[test]
fn leave_is_lost_if_another_unit_has_the_next_order() {
    let mut battle = Battle::new(&["regulars 24,40", "regulars 8,40"], FAR_OFF).rule(Allow("A1"));
    battle.give(&["A2 hold"]);
    assert!(!battle.allows("A1 move 24,60"));
}

#[test]
fn leave_lets_a_long_charge_through() {
    let battle = Battle::new(&["spearmen*16 24,20"], &["regulars 24,53"]);
    assert!(!battle.is_legal("A1 charge B1"));
    let mut battle = battle.rule(Allow("A1"));
    battle.give(&["A1 charge B1"]);
    assert_eq!(battle.at("A1"), (24.0, 50.0)); // 3 short of the enemy's centre
}

#[test]
fn leave_lets_one_long_shot_through() {
    let mut battle = firing("", 70).rule(Allow("A1"));
    assert!(!battle.is_legal("A2 fire B1"));
    battle.calm_turn(&["A1 fire B1"]);
    assert_eq!(battle.stands("B1"), 6); // 8 / 4 = 2
    assert!(!battle.allows("A1 fire B1"));
}

#[test]
fn leave_does_not_change_whose_unit_it_is_or_what_may_be_ordered() {
    let battle = Battle::new(&["regulars 24,40", "regulars 8,40"], &["regulars 24,50"]);
    battle.rule(Allow("B1")).assert_refused_now(Order::Hold { unit: battle.id("B1") }, 0, "yours");
    for order in ["A1 fire B1", "A1 move 8,40", "A1 move 24,97", "A1 charge A2"] {
        assert!(!battle.rule(Allow("A1")).is_legal(order), "{order}");
    }
}

#[test]
fn a_lower_strength_pays_the_enemy_and_a_higher_takes_the_points_back() {
    let fewer = Battle::new(&["regulars 24,40"], FAR_OFF).rule(Strength("A1", 5));
    assert_eq!((fewer.stands("A1"), fewer.points()), (5, [0, 6])); // 3 × 2
    let more = fewer.rule(Strength("A1", 7));
    assert_eq!((more.stands("A1"), more.points()), (7, [0, 2]));
    assert!(more.ruled(Strength("A1", 9)).is_err());
}

#[test]
fn a_placed_unit_keeps_its_move_and_gives_way_to_one_that_is_there() {
    let battle = Battle::new(&["regulars 24,40", "regulars 8,40"], FAR_OFF);
    let moved = battle.rule(Place("A1", 30, 70));
    assert!(moved.at("A1") == (30.0, 70.0) && moved.is_legal("A1 move 30,72"));
    let (x, y) = battle.rule(Place("A1", 8, 40)).at("A1");
    assert!((2.0..=4.0).contains(&(x - 8.0).hypot(y - 40.0)), "{x},{y}");
    assert!(battle.ruled(Place("A1", 49, 40)).is_err());
}

#[test]
fn a_lost_unit_is_placed_again_with_one_stand() {
    let lost = Battle::new(&["regulars 24,40", "regulars 8,40"], FAR_OFF).rule(Strength("A1", 0));
    assert_eq!((lost.stands("A1"), lost.points()), (0, [0, 16]));
    let back = lost.rule(Place("A1", 30, 30));
    assert_eq!((back.stands("A1"), back.at("A1"), back.points()), (1, (30.0, 30.0), [0, 14]));
}

#[test]
fn a_reserve_costs_nothing_and_arrives_whole() {
    let battle = Battle::before_set_up("", &["regulars 24,40", "regulars 8,40"], FAR_OFF);
    let mut battle = battle.rule(Withhold("A1"));
    battle.step(Order::Begin, &mut Calm);
    battle.step(Order::Own(OwnOrder::Initiative { first: true }), &mut Calm);
    assert_eq!((battle.stands("A1"), battle.points()), (0, [0, 0]));
    assert!(battle.ruled(Withhold("A2")).is_err() && battle.ruled(Arrive("A2", 9, 9)).is_err());
    let battle = battle.rule(Arrive("A1", 24, 5));
    assert_eq!((battle.stands("A1"), battle.at("A1"), battle.points()), (8, (24.0, 5.0), [0, 0]));
    assert!(battle.is_legal("A1 move 24,7"));
}

#[test]
fn no_ruling_is_made_on_a_hidden_unit() {
    let grass = "hiding_places = [{ name = 'grass', side = 'B', kind = 'ambush', at = [36, 48] }]";
    let theirs = ["spearmen*16 - may_hide = true", FAR_OFF[0]];
    let mut battle = Battle::before_set_up(grass, &["regulars 10,20"], &theirs);
    battle.give(&["B1 hide grass"]);
    for call in Call::all("B1", "A1") {
        assert!(battle.ruled(call).is_err(), "{call:?}");
    }
}
