//! Orders as a player types them.

use crate::boats::{CREW, LAUNCH, RIVER};
use crate::fixture::*;
use sandtable_engine::battlefield::Formation;
use sandtable_engine::geometry::{Facing, Path, Point};
use sandtable_engine::sword::OwnOrder;
use sandtable_engine::sword::{How, Order, Part, Sword};
use sandtable_engine::{Game, RuleSet};

#[test]
fn typed_orders_say_what_the_help_says() {
    let battle = Battle::with(&["turnless"], &[LINE], &[IMPI]).give(&["B1 pass"]);
    let (unit, target, formation) = (battle.id("B1"), battle.id("W1"), Formation::Close);
    let to = |x, y| Path::to(Point::inches(x, y));
    let (path, facing) = (to(24, 10), Facing::NORTH);
    let orders = [
        (
            "move to 30,12 in open order facing east",
            Order::manoeuvre(unit, to(30, 12), 90.into(), Formation::Open, How::default()),
        ),
        ("Move 4 north", Order::manoeuvre(unit, to(24, 14), facing, formation, How::default())),
        ("face west", Order::manoeuvre(unit, path, 270.into(), formation, How::default())),
        ("form square", Order::manoeuvre(unit, path, facing, Formation::Square, How::default())),
        (
            "form prone",
            Order::manoeuvre(unit, path, facing, formation, How { prone: true, ..How::default() }),
        ),
        (
            "charge zulu column guarded",
            Order::Charge {
                unit,
                target,
                formation: Some(Formation::Column),
                manner: How { leave_wounded: true, ..How::default() },
            },
        ),
        ("fire at w1", Order::fire(unit, target)),
        ("detach scouts 1", Order::Own(OwnOrder::Detach { unit, part: Part::Scouts, figures: 1 })),
        ("detach platoon", Order::Own(OwnOrder::Detach { unit, part: Part::Half, figures: 10 })),
        ("take 3 logs", Order::Own(OwnOrder::TakeLogs { unit, logs: 3 })),
        ("pick up", Order::Own(OwnOrder::PickUp { unit })),
        ("drop back", Order::Own(OwnOrder::DropBack { unit })),
        ("hold fire", Order::Hold { unit }),
        ("fight", Order::Own(OwnOrder::Resolve { unit })),
    ];
    let view = battle.game.view(BRITISH);
    for (text, order) in orders {
        assert_eq!(view.read_order(unit, text), Ok(order), "{text}");
    }
    for text in [
        "",
        "dance",
        "fire",
        "fire W9",
        "move 3",
        "move -2 north",
        "form wedge",
        "take 300",
        "rally round",
        "stow",
    ] {
        assert!(view.read_order(unit, text).is_err(), "{text}");
    }
    assert!(view.read_order(target, "hold").is_err());
}

#[test]
fn any_typed_order_is_read_judged_and_carried_out_without_a_panic() {
    let british = [LAUNCH, CREW, "british 12,10 figures=10", "wagon 18,11", "field-gun 24,11"];
    let battle = Battle::with(&[RIVER[0], RIVER[1], "turnless"], &british, &["zulu 12,18"])
        .give(&["B1 pass"]);
    let tails = [
        "",
        "B1",
        "B3",
        "B3s",
        "B4",
        "W1",
        "W1s",
        "0,0",
        "36,24",
        "10,6",
        "999 north",
        "0 W1",
        "half",
        "scouts 0",
        "prone",
        "?1",
        "255",
    ];
    for unit in ["B1", "B2", "B3", "B3h", "B4", "B5"].map(|tag| battle.id(tag)) {
        for (verb, tail) in Sword::verbs()
            .into_iter()
            .flat_map(|usage| usage.words)
            .flat_map(|verb| tails.map(|tail| (verb, tail)))
        {
            let order = battle.game.view(BRITISH).read_order(unit, &format!("{verb} {tail}"));
            if let Some(order) = order.ok().filter(|order| battle.game.check(order).is_ok()) {
                battle.clone().step(order, BRITISH);
            }
        }
    }
}
