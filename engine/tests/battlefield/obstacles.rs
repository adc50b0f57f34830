//! Cliffs, wire, ditches and defended buildings.

use crate::fixture::{OURS, at, duel, load, next_step, rifles, rules, theirs};
use sandtable_engine::tafelblitz::Tafelblitz;
use sandtable_engine::{Intent, Menu, RuleSet, SeededDice, Side, Wargame};

fn belt(kind: &str) -> String {
    format!("{{ kind = '{kind}', line = [[0, 12], [48, 12]], width = 6 }}")
}

#[test]
fn nobody_climbs_a_cliff() {
    fn check<G: RuleSet>() {
        let game: G = duel(&belt("cliff"), (40, 44));
        assert_eq!(game.travel_time(OURS, at(10, 6), at(10, 20)), None);
        assert!(game.watchers(Side::First, at(10, 20)).any(|unit| unit == OURS));
    }
    in_every_game!(check);
}

#[test]
fn wire_and_ditches_hold_up_infantry() {
    fn check<G: RuleSet>() {
        let turns = |terrain: &str| {
            let crossing = |seed| {
                let (mut game, mut dice) = (duel::<G>(terrain, (40, 45)), SeededDice::new(seed));
                while game.unit(Side::First, OURS).unwrap().footprint.centre.y < at(0, 18).y {
                    let step = next_step(&mut game, &mut dice, at(10, 22)).unwrap();
                    game.step(&step, &mut dice, &mut ()).unwrap();
                }
                game.standing().turn
            };
            (0..6).map(crossing).sum::<u16>()
        };
        let open = turns("");
        for kind in ["wire", "ditch"] {
            assert!(
                2 * turns(&belt(kind)) >= 3 * open,
                "{} {kind}: {open} {}",
                rules::<G>(),
                turns(&belt(kind))
            );
        }
    }
    in_every_game!(check);
}

#[test]
fn tanks_crush_wire_and_no_vehicle_crosses_a_ditch() {
    let crosses = |kind: &str, vehicle: &str| {
        let units = [
            format!(
                "{{ type = '{vehicle}', at = [10, 6] }}, {{ type = 'soviet-rifles', at = [30, 3] }}"
            ),
            "{ type = 'german-rifles', at = [40, 44] }".into(),
        ];
        let game: Tafelblitz = load(&belt(kind), [&units[0], &units[1]]);
        game.travel_time(OURS, at(10, 6), at(10, 20))
    };
    assert!(crosses("wire", "t34-c").is_some_and(|turns| turns < 2.0));
    let barred = [("wire", "truck"), ("ditch", "truck"), ("ditch", "t34-c")];
    assert_eq!(barred.map(|(kind, vehicle)| crosses(kind, vehicle)), [None; 3]);
}

#[test]
fn a_defended_building_is_harder_to_take() {
    fn check<G: RuleSet>() {
        let harm = |held_by: &str| {
            let house =
                format!("{{ kind = 'building', rectangle = [[3, 10.6], [17, 12.4]] {held_by} }}");
            let [ours, others] = rifles::<G>();
            let units = [
                format!("{{ type = '{ours}', at = [10, 8.5] }}"),
                format!("{{ type = '{others}', at = [10, 11.2] }}"),
            ];
            let (mut game, mut menu) = (load::<G>(&house, [&units[0], &units[1]]), Menu::new());
            if rules::<G>() == "tafelblitz" {
                return game.firepower(Side::First, (OURS, at(10, 8)), (theirs(&game), at(10, 11)));
            }
            loop {
                game.menu(&mut menu);
                if let Some(attack) = menu
                    .iter()
                    .find(|it| it.key.unit == Some(OURS) && it.key.intent == Intent::Charge)
                {
                    let forecast = game.forecast(&attack.order);
                    assert_eq!(forecast.target, Some(theirs(&game)));
                    return forecast.kills + forecast.routs;
                }
                game.step(&menu[0].order, &mut SeededDice::new(1), &mut ()).unwrap();
            }
        };
        assert!(harm(", held_by = 'North'") < harm(""), "{}", rules::<G>());
        assert_eq!(harm(", held_by = 'South'"), harm(""), "{}", rules::<G>());
    }
    in_every_game!(check);
}
