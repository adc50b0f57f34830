//! High ground is worth having (15).

use crate::fixture::{Battle, FAR_GERMAN, SOVIET};
use sandtable_engine::Game;
use sandtable_engine::geometry::Point;

#[test]
fn a_gun_on_a_hilltop_fires_at_the_plain() {
    let hill = ["hill 14,6 22,14"];
    let battle = Battle::with(&hill, &["soviet-smg 18,20", "soviet-smg 18,2"], &["flak-88 18,10"]);
    assert_eq!(battle.shots_of(&["G1 fire S1"]), [(10.0, 12.0, 0)]); // half of 20
    assert!(battle.allows("G1 fire S2"));
    // On the southern slope it sees only to the south.
    let battle = Battle::with(&hill, &["soviet-smg 18,20", "soviet-smg 18,2"], &["flak-88 18,6.5"]);
    battle.assert_refused("G1 fire S1", 13, "line of sight");
    assert!(battle.allows("G1 fire S2"));
}

#[test]
fn a_hilltop_counts_in_firepower_and_is_on_the_menu() {
    let mut battle = Battle::with(&["hill 10,10 26,26"], &["t34-85 18,4"], FAR_GERMAN);
    let (tank, foot) = (battle.id("S1"), battle.id("G1"));
    let weight = |from, at| {
        battle
            .game
            .view(SOVIET)
            .firepower((tank, Point::new(1800, from)), (foot, Point::new(1800, at)))
    };
    // 7.5 against 6 on the top, and against 3 on the slope; a weight is a fifth of the odds.
    assert_eq!([weight(1800, 1300), weight(1800, 1050), weight(400, 1050)], [0.25, 0.5, 0.25]);
    battle.give(&["S1 hold"]);
    let view = battle.game.view(SOVIET);
    let words = Vec::from_iter(battle.menu().iter().map(|action| view.describe(action)));
    assert!(
        words.iter().any(|text| text.contains("high ground") && text.contains("on a hill")),
        "{words:?}"
    );
}
