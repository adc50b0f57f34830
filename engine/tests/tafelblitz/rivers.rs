//! Nothing gets over a river by standing close to it (5, 10, 11).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET};
use sandtable_engine::geometry::{Path, Point};
use sandtable_engine::tafelblitz::{Fate, Order};
use sandtable_engine::{Game, Presence};

/// Bases on either bank of it can touch.
const NARROW: &str = "river 0,16 36,17";

#[test]
fn nobody_gets_on_or_off_a_carrier_across_a_river() {
    let battle = Battle::with(&[NARROW], &["truck+soviet-smg 10,15.8"], FAR_GERMAN);
    let (path, at) = (Path::to(Point::new(1000, 1580)), Point::new(1000, 1740));
    let order = Order::Unload { unit: battle.id("S1"), path, at };
    assert_eq!(battle.game.check(&order).unwrap_err().clause, 5);
    assert!(battle.after(&["S1 unload facing north"], &[]).at("S2").1 < 16.0);
    let over = |order| matches!(order, Order::Unload { at, .. } if at.y > 1600);
    assert!(!battle.menu().iter().any(|action| over(action.order)));

    let ford =
        Battle::with(&[NARROW, "ford 8,16 12,17"], &["truck+soviet-smg 10,15.8"], FAR_GERMAN);
    assert_eq!(ford.game.check(&order), Ok(()));

    let fetch = Battle::with(&[NARROW], &["truck 10,15.8", "soviet-smg 10,17.4"], FAR_GERMAN);
    fetch.assert_refused("S1 load S2", 5, "river");
}

#[test]
fn nobody_overruns_assaults_or_demolishes_across_a_river() {
    let soviet = ["t34-c 5,15.8", "soviet-smg 15,15.8", "soviet-engineers 25,15.7"];
    let german = ["german-rifles 5,17.4", "german-rifles 15,17.4", "panther 25,17.4"];
    let battle = Battle::with(&[NARROW, "building 13,17 17,20"], &soviet, &german);
    battle.assert_refused("S1 overrun G1", 5, "river");
    battle.assert_refused("S2 assault G2", 5, "river");
    battle.assert_refused("S3 demolish G3", 5, "river");
    assert_eq!(battle.after(&["S3 move 25,15.8"], &[]).fate("G3"), Fate::Unharmed);
}

#[test]
fn survivors_stay_on_their_own_bank_and_drown_with_a_bridge() {
    // The company is wider than the halftrack, so with a friend on each side it must move off the
    // wreck. The nearest room is 2 to the north, over the water.
    let soviet =
        ["german-halftrack+soviet-smg 10,15.8", "puma 8.4,15.8", "puma 11.6,15.8", "puma 10,14.2"];
    let battle = Battle::with(&[NARROW], &soviet, &["sp-105 10,30"]);
    assert!(battle.after(&["G1 fire S1"], &[0, 9]).at("S2").1 < 16.0);

    let extra = ["river 0,16 36,20", "bridge 16,15 20,21"];
    let soviet = ["truck+soviet-smg 18,17", FAR_SOVIET[0]];
    let battle = Battle::with(&extra, &soviet, &["german-engineers 18,20.75"]);
    assert_eq!(battle.after(&["G1 blow"], &[0, 9]).presence("S2"), Presence::Absent);
}
