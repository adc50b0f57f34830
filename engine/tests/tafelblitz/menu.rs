//! The menu offers each kind of order where it is legal.

use crate::engineers::BRIDGE;
use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET};
use sandtable_engine::tafelblitz::Order;
use sandtable_engine::tafelblitz::OwnOrder;
use sandtable_engine::{Game, Menu};
use std::collections::BTreeSet;

fn kind(order: &Order) -> String {
    serde_json::to_value(order).unwrap()["order"].as_str().unwrap().to_owned()
}

/// The kinds of order that a unit is offered in the rest of the turn, in alphabetical order.
fn offered(battle: &Battle, tag: &str) -> String {
    let (mut kinds, mut menu) = (BTreeSet::new(), Menu::new());
    for now in battle.moments() {
        now.game.view(now.game.to_act().unwrap()).menu_for(now.id(tag), &mut menu);
        for action in menu.iter() {
            assert_eq!(now.game.check(&action.order), Ok(()), "{action:?}");
            kinds.insert(kind(&action.order));
        }
    }
    Vec::from_iter(kinds).join(" ")
}

#[test]
fn set_up_offers_places_for_units_and_minefields() {
    let battle = Battle::before_set_up(&[], FAR_SOVIET, &["puma", "minefield"]);
    assert_eq!([offered(&battle, "G1"), offered(&battle, "Gm1")], ["deploy", "lay"]);
    let placed = Battle::before_set_up(&[], FAR_SOVIET, FAR_GERMAN);
    assert_eq!(placed.menu().iter().map(|action| action.order).collect::<Vec<_>>(), [Order::Begin]);
}

#[test]
fn each_unit_is_offered_the_orders_that_are_open_to_it() {
    let soviet = [
        "t34-c 10,12",
        "truck+at-57 4,4",
        "truck 30,4",
        "soviet-mg 30,7",
        "soviet-smg 22,18",
        "t34-c - arrives = 1",
        "aircraft",
    ];
    let german = ["german-rifles 10,20", "german-smg 22,20.5"];
    let battle = Battle::with(&["building 18,20 26,22"], &soviet, &german);
    let menus = [
        ("S1", "fire hold load move overrun smoke"),
        ("S2", "hold move unload"),
        ("S3", ""),
        ("S4", "hold load move"),
        ("S5", "dig hold move"),
        ("S6", "assault close-assault dig fire hold move"),
        ("S7", "deploy hold"),
        ("Sa1", "hold strike"),
    ];
    for (tag, kinds) in menus {
        assert_eq!(offered(&battle, tag), kinds, "{tag}");
    }
}

#[test]
fn engineers_are_offered_their_work() {
    let soviet = ["soviet-engineers 18,20.75", "minefield - laid_in_play = true"];
    let battle = Battle::with(&BRIDGE, &soviet, &["puma 18,22.25"]);
    assert_eq!(offered(&battle, "S1"), "blow close-assault demolish dig fire hold lay move");
    let battle = battle.after(&["S1 lay 20.5,22 facing east"], &[]);
    assert_eq!(offered(&battle, "S1"), "blow clear close-assault demolish dig fire hold move");
}

#[test]
fn an_overrun_is_offered_with_riders_and_without() {
    let mut battle = Battle::new(&["t34-c+soviet-smg 10,12"], &["german-rifles 10,20"]);
    battle.give(&["S1 hold"]);
    let riders = |action: &sandtable_engine::Action<Order>| match action.order {
        Order::Own(OwnOrder::Overrun { riders, .. }) => Some(riders),
        _ => None,
    };
    assert_eq!(battle.menu().iter().filter_map(riders).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_move_offers_the_enemy_each_unit_with_a_shot() {
    let mut battle = Battle::new(&["t34-85 4,20"], &["panzer-4 15,24", "german-mg 15,30"]);
    battle.give(&["S1 move 26,20"]);
    let orders: Vec<_> = battle.menu().iter().map(|action| action.order).collect();
    assert_eq!(orders, [Order::Pass, Order::Own(OwnOrder::Opportunity { unit: battle.id("G1") })]);
}

#[test]
fn pinned_infantry_are_offered_only_a_crawl() {
    let battle = Battle::new(&["soviet-rifles 10,10"], &["sp-105 10,15"]);
    assert_eq!(offered(&battle.after(&["G1 fire S1"], &[5]), "S1"), "hold move");
}
