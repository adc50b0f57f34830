//! Hiding, for those whom their player did not set up (29).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET, GERMAN, SOVIET};
use sandtable_engine::Presence::{Hidden, OnTable};
use sandtable_engine::geometry::Point;
use sandtable_engine::{Game, MarkKind, Rng};

/// From the south, only its southern inch can be seen into.
const WOOD: &str = "woods 10,20 26,26";
const WATCHER: &[&str] = &["soviet-rifles 18,5"];

#[test]
fn a_reinforcement_hides_in_cover_unless_it_is_seen() {
    let german = ["german-smg - arrives = 1", FAR_GERMAN[0]];
    let arrive = |soviet, order| Battle::with(&[WOOD], soviet, &german).after(&[order], &[]);
    for (order, presence) in
        [("G1 deploy 18,23", Hidden), ("G1 deploy 18,20.5", OnTable), ("G1 deploy 18,28", OnTable)]
    {
        assert_eq!(arrive(WATCHER, order).presence("G1"), presence, "{order}");
    }
    let [one, other] = ["G1 deploy 18,23", "G1 deploy 13,24"].map(|order| arrive(WATCHER, order));
    assert!(one.soviet_diary == other.soviet_diary);
    // A truck is no watcher.
    let soviet = ["truck 18,5", "soviet-rifles - arrives = 9"];
    assert_eq!(arrive(&soviet, "G1 deploy 18,20.5").presence("G1"), Hidden);
}

/// G2 has got down from behind the wood, to 18,25.45.
fn unloaded(extra: &[&str], soviet: &[&str]) -> Battle {
    let battle = Battle::with(extra, soviet, &["truck+german-mg 18,27"]);
    battle.after(&["G1 unload facing south"], &[])
}

#[test]
fn a_passenger_hides_in_cover_unless_it_or_its_carrier_is_seen() {
    let battle = unloaded(&[WOOD], &["mortar-82 18,5"]);
    assert_eq!((battle.presence("G2"), battle.at("G2")), (Hidden, (18.0, 25.45)));
    battle.assert_refused("S1 fire G2", 13, "on the table");
    assert_eq!(unloaded(&[WOOD], &["soviet-rifles 18,34"]).presence("G2"), OnTable);
    // This one looks along the back of the wood, and sees only the truck.
    let screen = "woods 4,22 8,26.5";
    assert_eq!(unloaded(&[WOOD, screen], &["soviet-rifles 2,26.8"]).presence("G2"), OnTable);
    assert_eq!(unloaded(&["woods 10,20 26,24"], WATCHER).presence("G2"), OnTable);
}

#[test]
fn a_placed_unit_hides_in_cover_unless_it_is_seen() {
    let battle = Battle::with(&[WOOD], WATCHER, &["german-smg 18,23", "german-smg 22,20.5"]);
    assert_eq!([battle.presence("G1"), battle.presence("G2")], [Hidden, OnTable]);
}

#[test]
fn troops_with_ground_to_take_do_not_hide() {
    for (holder, presence, points) in [("Soviet", OnTable, [0, 1]), ("German", Hidden, [0, 1])] {
        let objective = format!(
            "objectives = [{{ name = 'o', at = [18, 24], radius = 3, each_turn = 1, held_by = '{holder}' }}]"
        );
        let battle = unloaded(&[WOOD, &objective], FAR_SOVIET);
        assert_eq!((battle.presence("G2"), battle.points()), (presence, points), "{holder}");
    }
}

#[test]
fn samples_follow_a_unit_from_where_it_hid() {
    let start = unloaded(&[WOOD], &["soviet-rifles 18,19"]);
    let lair = Point::new(1800, 2545);
    let guesses = |battle: &Battle| {
        let rng = &mut Rng::new(7);
        Vec::from_iter((0..100).map(|_| {
            let sample = battle.game.view(SOVIET).sample(rng);
            assert_eq!(sample.validate(), Ok(()));
            let gun = sample.view(GERMAN).units().find(|unit| unit.presence == Hidden);
            gun.unwrap().footprint.centre
        }))
    };
    let suspects = |battle: &Battle| {
        battle.game.view(SOVIET).marks().filter(|mark| mark.kind == MarkKind::Suspect).count()
    };
    let [west, crept] =
        ["G2 move 15,25.45", "G2 move 21,25.45"].map(|order| start.after(&[order], &[]));
    assert!(west.soviet_diary == crept.soviet_diary && guesses(&west) == guesses(&crept));
    let there = guesses(&crept).into_iter().filter(|&at| at == lair).count();
    assert!((60..100).contains(&there) && suspects(&crept) == 1, "{there}");

    let searched = crept.after(&["S1 move 17.5,22.96"], &[]).after(&["S1 move 17.5,19"], &[]);
    assert_eq!((searched.presence("G2"), suspects(&searched)), (Hidden, 0));
    assert!(!guesses(&searched).contains(&lair));
}
