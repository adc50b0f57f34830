//! High ground (6, 11).

use crate::fixture::*;
use crate::melee::{PRIVATE, WARRIOR};
use sandtable_engine::{Game, Intent, Menu, Wargame};

/// Its top reaches from y = 5 to 15.
const HILL: &str = "hill 14,4 34,16";
const RIFLES: &str = "zulu-rifles 24,27";
const EXCHANGE: [&str; 2] = ["B1 fire W1", "W1 fire B1"];

#[test]
fn a_unit_on_a_hilltop_sees_out_and_is_seen_but_not_one_on_the_far_slope() {
    let sees = |british| {
        let battle = Battle::with(&[HILL], &[british], &["zulu-rifles 24,22"]);
        EXCHANGE.map(|order| battle.allows(&[order]))
    };
    assert_eq!([LINE, "british 24,4.3"].map(sees), [[true; 2], [false; 2]]);
}

#[test]
fn fire_to_and_from_a_hilltop_passes_over_friends_below() {
    let (british, warriors) = ([LINE, "british 24,18"], [RIFLES, "zulu 24,23"]);
    let fire = |ground| {
        let battle = Battle::with(&[ground], &british, &warriors);
        EXCHANGE.map(|order| battle.allows(&[order]))
    };
    assert_eq!([HILL, ""].map(fire), [[true; 2], [false; 2]]);
    assert!(!Battle::with(&[HILL], &[LINE, "british 24,13"], &[RIFLES]).allows(&EXCHANGE[..1]));
}

#[test]
fn a_wall_or_a_palisade_below_gives_no_cover_from_a_hilltop() {
    for (fence, class) in [("wall 10,25.5 40,25.5", 4), ("palisade 10,25.5 40,25.5", 3)] {
        let classes = [HILL, ""].map(|ground| {
            Battle::with(&[ground, fence], &[LINE], &[RIFLES]).volley(&EXCHANGE[..1]).unwrap().2
        });
        assert_eq!(classes, [2, class], "{fence}");
    }
}

#[test]
fn the_higher_of_two_figures_is_uphill_even_in_rough_ground() {
    // The private at y = 20 is on the top, and the warrior ends his charge on the slope.
    let ground = ["hill 10,10 40,21.4", "rough 20,18 28,22"];
    assert_eq!(
        Battle::with(&ground, &[PRIVATE], &[WARRIOR]).play(&["W1 charge B1"]).added(),
        [2, 1]
    );
}

#[test]
fn the_menu_offers_the_crest_of_a_hill_that_is_near() {
    let battle = Battle::with(&["turnless", HILL], &["british 24,19"], &["zulu 24,44"]);
    let (battle, mut menu) = (battle.give(&["B1 pass"]), Menu::new());
    battle.game.menu_for(battle.id("B1"), &mut menu);
    let climb = menu.iter().find(|action| action.key.intent == Intent::Cover).unwrap();
    assert!(battle.game.view(BRITISH).describe(climb).starts_with("Make for the high ground"));
}
