//! Engineers destroy what they touch (21).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET, GERMAN, SOVIET};
use sandtable_engine::Game;
use sandtable_engine::tafelblitz::Fate::{Destroyed, Unharmed};

#[test]
fn engineers_destroy_an_enemy_at_the_moment_of_contact() {
    let soviet = ["soviet-engineers 10,10", "soviet-smg 14,10"];
    let start = Battle::new(&soviet, &["tiger-2 10,14", FAR_GERMAN[0]]);
    // The bases are 2.5 apart, and touch at 0.25.
    let orders = [
        ("S1 move 10,12.25", Destroyed),
        ("S1 demolish G1", Destroyed),
        ("S1 move 10,12.24", Unharmed),
        ("S2 move 11.9,12.4", Unharmed),
    ];
    for (order, fate) in orders {
        let mut battle = start.clone();
        battle.give(&[order, "G1 pass"]);
        assert_eq!((battle.fate("G1"), battle.shots()), (fate, vec![]), "{order}");
    }
    // The Tiger's 10 against their 8 pins them on a 5, where they start.
    let pinned = start.after(&["S1 move 10,12.25", "G1 fire"], &[5]);
    assert_eq!(pinned.fate("G1"), Unharmed);
}

#[test]
fn engineers_destroy_what_comes_to_touch_them_unless_pinned() {
    let (soviet, german) = (["t34-85 10,5", "mortar-82 2,2"], ["german-engineers 10,15"]);
    let start = Battle::new(&soviet, &german);
    let battle = start.after(&["S1 overrun G1"], &[]);
    assert_eq!([battle.fate("S1"), battle.fate("G1")], [Destroyed, Unharmed]);
    // The mortar's 3 against 10 pins on a 0, and the overrun is then made at 45.
    let battle = start.after(&["S2 fire G1", "S1 overrun G1"], &[0, 0]);
    assert_eq!([battle.fate("S1"), battle.fate("G1")], [Unharmed, Destroyed]);
    assert_eq!(start.after(&["S1 move 12.3,20"], &[]).fate("S1"), Unharmed);
    let spent = Battle::with(&["tables.engineers.charges = 0"], &soviet, &german);
    assert_eq!(spent.shots_of(&["S1 overrun G1"]), [(45.0, 10.0, 0)]);
}

#[test]
fn engineers_who_get_down_in_touch_set_a_charge() {
    let battle =
        Battle::new(&["truck+soviet-engineers 10,10"], &["panther 10,13.2", FAR_GERMAN[0]]);
    assert_eq!(battle.after(&["S1 unload facing north"], &[]).fate("G1"), Destroyed);
    assert_eq!(battle.after(&["S1 unload facing south"], &[]).fate("G1"), Unharmed);
}

#[test]
fn the_dearest_enemy_goes_first_and_a_newcomer_strikes_first() {
    let (soviet, german) = (["soviet-engineers 10,10"], ["truck 9,14", "panther 11,14"]);
    for (charges, points) in [(1, 8), (2, 9)] {
        let battle =
            Battle::with(&[&format!("tables.engineers.charges = {charges}")], &soviet, &german);
        assert_eq!(battle.after(&["S1 move 10,12.4"], &[]).points(), [points, 0]);
    }
    let duel = Battle::new(&soviet, &["german-engineers 10,14"]);
    assert_eq!(duel.after(&["S1 demolish G1"], &[]).points(), [3, 0]);
    assert_eq!(duel.after(&["G1 demolish S1"], &[]).points(), [0, 3]);
}

#[test]
fn contact_is_on_the_menu_and_in_the_forecast() {
    let mut battle = Battle::new(&["soviet-engineers 10,10", FAR_SOVIET[0]], &["panther 10,14"]);
    battle.give(&["S1 hold"]);
    let view = battle.game.view(SOVIET);
    let menu = battle.menu();
    let charge = menu.iter().find(|action| view.describe(action).contains("destroys G1")).unwrap();
    let forecast = view.forecast(&charge.order);
    assert_eq!((forecast.target, forecast.kills), (Some(battle.id("G1")), 1.0));

    let overrun =
        |now: &Battle| now.read("G1 overrun S1").filter(|order| now.game.check(order).is_ok());
    let now = battle.moments().find(|now| overrun(now).is_some()).unwrap();
    let forecast = now.game.view(GERMAN).forecast(&overrun(&now).unwrap());
    assert_eq!((forecast.kills, forecast.losses), (0.0, 1.0));
}
