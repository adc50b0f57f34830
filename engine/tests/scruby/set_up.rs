//! Setting up, and the suggested army (19).

use crate::fixture::{Battle, FAR_OFF, load};
use sandtable_engine::battlefield::Formation;
use sandtable_engine::geometry::{Facing, Point};
use sandtable_engine::scruby::{Event, Order};
use sandtable_engine::{Game, Scenario, Side};

#[test]
fn the_first_side_sets_up_and_then_the_second() {
    let mut battle = Battle::before_set_up("", &["regulars", "gatling"], &["spearmen"]);
    battle.give(&["A1 move 10,5 square facing east"]);
    assert_eq!((battle.at("A1"), battle.size("A1")), ((10.0, 5.0), (3, 3)));
    assert_eq!(battle.game.to_act(), Some(Side::First));
    battle.assert_refused_now(Order::Begin, 2, "this step");
    battle.give(&["A2 move 20,5"]);
    assert_eq!(battle.game.to_act(), Some(Side::Second));
    battle.give(&["B1 move 20,90"]);
    assert!(battle.events.contains(&Event::TurnBegan { turn: 1 }));
}

#[test]
fn a_unit_sets_up_wholly_in_its_zone_on_clear_ground() {
    let river = "terrain = [{ kind = 'river', line = [[40, 0], [40, 20]] }]";
    let battle = Battle::before_set_up(river, &["regulars", "gatling 20,5"], FAR_OFF);
    let unit = battle.id("A1");
    let deploy = |x, y, formation| Order::Deploy {
        unit,
        at: Point::inches(x, y),
        facing: Some(Facing::NORTH),
        formation: Some(formation),
    };
    assert_eq!(battle.game.check(&deploy(10, 9, Formation::Closed)), Ok(()));
    battle.assert_refused_now(deploy(10, 9, Formation::Column), 0, "set-up zone");
    battle.assert_refused_now(deploy(21, 5, Formation::Closed), 0, "another unit");
    battle.assert_refused_now(deploy(40, 5, Formation::Closed), 0, "does not admit it");
    battle.assert_refused_now(deploy(10, 5, Formation::Mass), 4, "no such formation");
    battle.assert_refused_now(Order::Hold { unit }, 0, "must set up");
}

#[test]
fn a_unit_with_no_room_stays_off_the_table() {
    // 30 stands in open order are 59 wide, on a table of 48.
    let mut battle = Battle::before_set_up("", &["regulars:open*30", "gatling 20,5"], FAR_OFF);
    battle.give(&["A1 hold"]);
    assert!(battle.events.contains(&Event::StayedAway { unit: battle.id("A1") }));
    assert_eq!((battle.stands("A1"), battle.points()), (0, [0, 0]));
    assert!(battle.allows("A2 move 20,6"));
}

#[test]
fn a_scenario_cannot_overlap_units_or_fix_anything_but_a_gun() {
    let faults = [
        (["regulars 24,40", "regulars 26,40"], "on top of another unit"),
        (["gatling", "regulars - fixed = true"], "only guns"),
    ];
    for (ours, fault) in faults {
        let error = load("", &ours, FAR_OFF).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn the_rivals_both_field_the_suggested_army() {
    let file: toml::Table = Scenario::load("scruby-rivals").unwrap().toml().parse().unwrap();
    let sides = file["sides"].as_array().unwrap();
    assert_eq!(sides.len(), 2);
    for side in sides {
        let stands = |types: &[&str], usual: i64| -> i64 {
            let number = |unit: &toml::Value, key, usual| {
                unit.get(key).map_or(usual, |n: &toml::Value| n.as_integer().unwrap())
            };
            let units = side["units"].as_array().unwrap().iter();
            units
                .filter(|unit| types.contains(&unit["type"].as_str().unwrap()))
                .map(|unit| number(unit, "stands", usual) * number(unit, "count", 1))
                .sum()
        };
        let core = ["regulars", "askaris", "mounted-infantry"];
        let arms = [&core[..], &["cavalry"], &["native-cavalry"], &["riflemen"], &["spearmen"]];
        let arms = arms.map(|types| stands(types, 8));
        let total = arms.iter().sum::<i64>() + stands(&["askari-cavalry"], 8);
        assert_eq!(arms.map(|arm| arm * 100), [40, 10, 15, 15, 20].map(|share| share * total));
        assert!((1..=total / 10).contains(&stands(&["gatling", "artillery"], 1)));
    }
}

#[test]
fn either_side_may_field_natives() {
    let mut battle = Battle::new(
        &["spearmen*16 20,40", "regulars 28,40"],
        &["regulars 20,55", "spearmen*16 28,55"],
    );
    battle.turn(&["A2 fire B2", "B1 fire A1"], &[1, 1]);
    assert_eq!((battle.stands("A1r"), battle.stands("B2r")), (8, 8));
}
