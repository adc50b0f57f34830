//! Hidden spearmen (17).

use crate::fixture::{Battle, load};
use sandtable_engine::scruby::OwnEvent;
use sandtable_engine::scruby::{Cause, Event, Order};
use sandtable_engine::{Game, Presence, Side};

const GROUND: &str = "
terrain = [{ kind = 'hill', rectangle = [[4, 62], [16, 70]] }]
hiding_places = [
  { name = 'grass', side = 'B', kind = 'ambush', at = [36, 48] },
  { name = 'hollow', side = 'B', kind = 'behind-hill', at = [10, 74] },
  { name = 'valley', side = 'B', kind = 'off-table', at = [48, 20] },
  { name = 'kraal', side = 'A', kind = 'ambush', at = [4, 4] },
]";
const HIDERS: &str = "spearmen*16 - may_hide = true";

/// The enemy's gun far off keeps the turn from running on before a test has looked at it.
fn hidden_in(place: &str, ours: &str) -> Battle {
    let mut battle = Battle::before_set_up(GROUND, &[ours], &[HIDERS, "gatling 46,95"]);
    battle.give(&[&format!("B1 hide {place}")]);
    battle
}

fn is_hidden(battle: &Battle) -> bool {
    battle.info("B1").unwrap().presence == Presence::Hidden
}

#[test]
fn the_enemy_is_not_told_where_a_unit_hides() {
    let [grass, hollow] = ["grass", "hollow"].map(|place| hidden_in(place, "regulars 10,50"));
    assert!(is_hidden(&grass) && is_hidden(&hollow));
    let known = |battle: &Battle, side| battle.game.view(side).state();
    assert_eq!(known(&grass, Side::First), known(&hollow, Side::First));
    assert_ne!(known(&grass, Side::Second), known(&hollow, Side::Second));
    let told = grass.game.witness(&grass.events[0], Side::First);
    assert_eq!(told, Some(Event::Hid { unit: grass.id("B1"), place: None, at: None }));
}

#[test]
fn only_spearmen_hide_and_one_unit_to_a_place_of_their_own() {
    let mut battle =
        Battle::before_set_up(GROUND, &["regulars 10,50"], &[HIDERS, HIDERS, "spearmen"]);
    battle.give(&["B1 hide grass"]);
    let hide = |tag, place| Order::Hide { unit: battle.id(tag), place };
    battle.assert_refused_now(hide("B2", 0), 17, "only one unit");
    battle.assert_refused_now(hide("B2", 3), 17, "no such hiding place");
    battle.assert_refused_now(hide("B2", 200), 17, "no such hiding place");
    battle.assert_refused_now(hide("B3", 1), 17, "may not hide");
    let error = load(GROUND, &["regulars"], &["riflemen - may_hide = true"]).unwrap_err();
    assert!(error.to_string().contains("only spearmen may hide"), "{error}");
}

#[test]
fn hidden_troops_neither_fire_nor_are_attacked() {
    let battle = hidden_in("grass", "cavalry 36,42");
    battle.assert_refused("A1 charge B1", 0, "no such enemy");
    assert!(!battle.allows("A1 fire B1") && !battle.allows("B1 fire A1"));
}

#[test]
fn an_ambush_is_sprung_by_moving_into_it_and_kills_first() {
    let mut battle = hidden_in("grass", "askaris 36,40");
    battle.give(&["A1 move 36,46 facing north"]);
    // They halt once their front is within 3 of the place, and lose 16/4 = 4 with no reply.
    assert!((44.0..=44.5).contains(&battle.at("A1").1));
    assert_eq!(
        (battle.due("A1", Cause::Ambush), battle.stands("A1"), battle.stands("B1")),
        (400, 4, 16)
    );
    assert!(!battle.allows("A1 fire B1") && !battle.allows("B1 fire A1"));
    battle.turn(&[], &[]); // the melee proper: 16/4 and 4/4
    assert_eq!((battle.stands("A1"), battle.stands("B1")), (0, 15));
}

#[test]
fn an_ambush_is_not_found_from_outside() {
    let mut battle = hidden_in("grass", "askaris 36,40");
    battle.turn(&["A1 move 36,43.9 facing north"], &[]);
    assert!(is_hidden(&battle));
}

#[test]
fn an_empty_place_is_searched_in_passing() {
    let mut battle = hidden_in("valley", "cavalry 36,42");
    battle.give(&["A1 move 36,54"]);
    assert!(battle.events.contains(&Event::Own(OwnEvent::Searched { place: 0 })));
    assert_eq!(battle.at("A1"), (36.0, 54.0));
    assert!(!battle.game.view(Side::First).suspect(0));
}

#[test]
fn troops_behind_a_hill_are_seen_from_its_top_or_its_side() {
    for (order, found) in [("A1 move 10,61", false), ("A1 move 10,66", true)] {
        let mut battle = hidden_in("hollow", "cavalry 10,56");
        battle.give(&[order]);
        assert_eq!(is_hidden(&battle), !found, "{order}");
    }
    let mut battle = hidden_in("hollow", "cavalry 18,60");
    assert!(is_hidden(&battle));
    battle.give(&["A1 move 22,70"]);
    assert_eq!((is_hidden(&battle), battle.at("B1")), (false, (10.0, 74.0)));
}

#[test]
fn troops_off_the_table_are_never_found_and_march_on_from_their_place() {
    let mut battle = hidden_in("valley", "cavalry 44,12");
    battle.turn(&["A1 move 46,20 facing north"], &[]);
    assert!(is_hidden(&battle));
    battle.give(&["A1 move 40,12"]);
    battle.assert_refused("B1 move 37.9,20", 4, "more than");
    battle.give(&["B1 move 38,20"]);
    assert_eq!((is_hidden(&battle), battle.at("B1")), (false, (38.0, 20.0)));
}

#[test]
fn a_charge_out_of_hiding_is_an_ordinary_charge() {
    let mut battle = hidden_in("grass", "regulars 36,40");
    battle.calm_turn(&["B1 charge A1", "A1 fire B1"]);
    assert_eq!(battle.due("A1", Cause::Ambush), 0);
    assert_eq!(battle.attacks("B1", Cause::Melee), [14]);
}

#[test]
fn a_retreat_through_a_hiding_place_finds_who_is_there() {
    let place = "hiding_places = [{ name = 'copse', side = 'B', kind = 'ambush', at = [24, 28] }]";
    let theirs = ["spearmen - may_hide = true", "regulars 24,50"];
    let mut battle = Battle::before_set_up(place, &["mounted-infantry 24,40"], &theirs);
    battle.give(&["B1 hide copse"]);
    battle.turn(&["A1 fire B2", "B2 fire A1"], &[1, 6]);
    assert_eq!((battle.at("A1"), battle.at("B1")), ((24.0, 16.0), (24.0, 28.0)));
}
