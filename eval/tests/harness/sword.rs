//! That the doctrines play `sword` as their names say, and that its forecasts can be trusted.

use crate::recorded;
use rayon::prelude::*;
use sandtable_engine::battlefield::Formation;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::OwnOrder;
use sandtable_engine::sword::{Event, Order, Sword};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Game, Intent, Menu, Record, Scenario, ScriptedDice, Side, Step, Wargame};
use std::collections::BTreeSet;

fn games(scenario: &str, names: [&str; 2], count: u64) -> Vec<Record<Sword>> {
    let start: Sword = crate::start(scenario);
    (0..count).into_par_iter().map(|seed| recorded(&start, names, seed)).collect()
}

fn events(record: &Record<Sword>) -> impl Iterator<Item = &Event> {
    record.steps().iter().flat_map(|step| &step.events)
}

fn count(records: &[Record<Sword>], counts: impl Fn(&Sword, &Event) -> bool) -> usize {
    records
        .iter()
        .map(|record| events(record).filter(|event| counts(record.game(), event)).count())
        .sum()
}

/// Calls `look` with the position before each step.
fn walk(scenario: &str, records: &[Record<Sword>], mut look: impl FnMut(&Sword, &Step<Sword>)) {
    let start: Sword = crate::start(scenario);
    for record in records {
        let mut game = start.clone();
        for step in record.steps() {
            look(&game, step);
            game.step(&step.order, &mut ScriptedDice::new(&step.dice), &mut ()).unwrap();
        }
    }
}

/// Warriors board canoes only on the far bank, so to land north of the river is to have crossed.
fn crosses_by_canoe(record: &Record<Sword>) -> bool {
    let is_a_canoe = |boat| record.game().board().bare_name(boat).to_lowercase().contains("canoe");
    record.steps().iter().flat_map(|step| step.events.windows(2)).any(|pair| match *pair {
        [Event::Own(OwnEvent::Landed { boat, .. }), Event::Moved { path, .. }] => {
            is_a_canoe(boat) && path.end().y > 1250
        }
        _ => false,
    })
}

#[test]
fn two_hundred_games_of_bungstarter_show_all_its_pieces_in_use() {
    let records = games("bungstarter", ["doctrine"; 2], 200);
    let games_with = |wanted: fn(&Event) -> bool| {
        records.iter().filter(|record| events(record).any(wanted)).count()
    };
    let counts = [
        (
            "rescue",
            games_with(|event| matches!(event, Event::Own(OwnEvent::Rescued { hunters: 1.., .. }))),
        ),
        ("sabotage", games_with(|event| matches!(event, Event::Own(OwnEvent::Sabotaged { .. })))),
        ("repair", games_with(|event| matches!(event, Event::Own(OwnEvent::Repaired { .. })))),
        ("healing", games_with(|event| matches!(event, Event::Own(OwnEvent::Healed { .. })))),
        ("canoe crossing", records.iter().filter(|record| crosses_by_canoe(record)).count()),
        (
            "captured load",
            games_with(|event| {
                matches!(event, Event::Own(OwnEvent::Captured { unit: Some(_), .. }))
            }),
        ),
    ];
    println!("{counts:?}");
    assert!(counts.iter().all(|&(_, games)| games > 0), "{counts:?}");
    for record in &records {
        // Three hunters, the tree, two of tusks and three bundles: 41 if saved, and 40 if all are lost.
        let outcome = record.outcome().unwrap();
        assert!(outcome.points[0] <= 41 && outcome.points[1] <= 40, "{outcome:?}");
        assert_eq!(record.game().validate(), Ok(()));
    }
    assert!(records.iter().flat_map(|record| record.steps()).all(|step| !step.reason.is_empty()));
}

#[test]
fn the_relief_fuels_a_launch_guards_it_and_reaches_the_station() {
    let records = games("bungstarter", ["doctrine:relief", "doctrine:laden-return"], 40);
    let guards = |record: &&Record<Sword>| {
        let mut after_fuelling = events(record)
            .skip_while(|event| !matches!(event, Event::Own(OwnEvent::Stoked { .. })));
        let Some(&Event::Own(OwnEvent::Stoked { launch, .. })) = after_fuelling.next() else {
            return false;
        };
        after_fuelling.any(|event| matches!(*event, Event::Own(OwnEvent::Boarded { unit, boat }) if boat == launch && !record.game().kit(unit).noncombatant))
    };
    assert!(records.iter().filter(guards).count() >= 30);
    assert!(
        count(&records, |_, event| matches!(event, Event::Own(OwnEvent::Relieved { .. }))) >= 32
    );
}

#[test]
fn raiders_go_for_the_launches_while_others_wait_for_the_laden_return() {
    let [raid, waiting] = ["doctrine:raid", "doctrine:laden-return"]
        .map(|name| games("bungstarter", ["doctrine", name], 40));
    let sabotage =
        |_: &Sword, event: &Event| matches!(event, Event::Own(OwnEvent::Sabotaged { .. }));
    assert!(count(&raid, sabotage) > count(&waiting, sabotage));
    let seen_early = |records: &[Record<Sword>]| -> usize {
        let early = |record| {
            events(record)
                .take_while(|event| !matches!(event, Event::Own(OwnEvent::Relieved { .. })))
                .filter(|event| matches!(event, Event::Own(OwnEvent::Showed { .. })))
                .count()
        };
        records.iter().map(early).sum()
    };
    assert!(seen_early(&raid) > seen_early(&waiting));
}

#[test]
fn counted_volleys_are_kept_for_better_shots_than_greedy_takes() {
    let [doctrine, greedy] = ["doctrine", "greedy"].map(|name| {
        let records = games("bungstarter", [name, "doctrine"], 40);
        let (mut volleys, mut hits) = (0.0, 0.0);
        walk("bungstarter", &records, |game, step| {
            if matches!(step.order, Order::Fire { .. }) && step.side == Side::First {
                (volleys, hits) = (volleys + 1.0, hits + game.forecast(&step.order).weight);
            }
        });
        hits / volleys
    });
    assert!(doctrine > 1.15 * greedy, "{doctrine} {greedy}");
}

#[test]
fn snipers_fire_from_shelter_more_than_those_who_rush() {
    let [sniping, rush] = ["doctrine:sniping", "doctrine:rush"].map(|name| {
        let (mut volleys, mut sheltered) = (0.0, 0.0);
        walk("sword-convoy", &games("sword-convoy", ["doctrine", name], 40), |game, step| {
            if let (Order::Fire { unit, .. }, Side::Second) = (step.order, step.side) {
                let at =
                    game.units(Side::Second).find(|info| info.id == unit).unwrap().footprint.centre;
                let covered = !matches!(
                    game.board().terrain.at(at),
                    TerrainKind::Open | TerrainKind::Road | TerrainKind::Hill
                );
                (volleys, sheltered) =
                    (volleys + 1.0, sheltered + f32::from(covered || game.kit(unit).prone));
            }
        });
        sheltered / volleys
    });
    assert!(sniping > rush, "{sniping} {rush}");
}

#[test]
fn each_drilled_doctrine_moves_in_its_own_formation_by_cards_too() {
    let names = ["doctrine:square", "doctrine:firing-line", "doctrine:flying-column"];
    let records = names.map(|name| games("sword-column", [name, "doctrine"], 30));
    for (own, wanted) in
        [Formation::Square, Formation::Close, Formation::Column].into_iter().enumerate()
    {
        let moves = records.each_ref().map(|records| {
            count(
                records,
                |_, event| matches!(event, Event::Moved { formation, .. } if *formation == Some(wanted)),
            )
        });
        assert_eq!(moves.iter().max(), Some(&moves[own]), "{wanted:?}: {moves:?}");
    }
}

#[test]
fn close_combats_go_about_as_they_are_forecast() {
    // For fights that are thought lost, even and won: how many, the forecast wins, and the real ones.
    let mut bands = [[0.0_f32; 3]; 3];
    walk("bungstarter", &games("bungstarter", ["greedy"; 2], 300), |game, step| {
        if let Order::Own(OwnOrder::Resolve { unit }) = step.order
            && let Some(Event::Own(OwnEvent::Fought { beaten, .. })) = step
                .events
                .iter()
                .find(|event| matches!(event, Event::Own(OwnEvent::Fought { unit: party, .. }) if *party == unit))
        {
            let wins = game.forecast(&step.order).wins;
            let band = &mut bands[usize::from(wins > 0.4) + usize::from(wins > 0.8)];
            *band = [band[0] + 1.0, band[1] + wins, band[2] + f32::from(!beaten)];
        }
    });
    for [fights, forecast, real] in bands {
        assert!(fights > 30.0 && (forecast - real).abs() < 0.15 * fights, "{bands:?}");
    }
}

#[test]
fn a_menu_keeps_one_of_each_kind_of_order_that_is_legal() {
    let mut seen = BTreeSet::new();
    for scenario in ["bungstarter", "sword-convoy", "sword-skirmish"] {
        walk(scenario, &games(scenario, ["doctrine", "random"], 12), |game, _| {
            let mut menu = Menu::new();
            game.menu(&mut menu);
            let Some(unit) = menu[0].key.unit.filter(|_| menu[0].key.intent == Intent::Hold) else {
                return;
            };
            let bare = [
                Order::Own(OwnOrder::Unjam { unit }),
                Order::Own(OwnOrder::Rally { unit }),
                Order::Rejoin { unit },
                Order::Own(OwnOrder::Abandon { unit }),
                Order::Own(OwnOrder::Unstow { unit }),
                Order::Own(OwnOrder::Sabotage { unit }),
                Order::Own(OwnOrder::Repair { unit }),
                Order::Own(OwnOrder::PickUp { unit }),
                Order::Own(OwnOrder::Drop { unit }),
                Order::Own(OwnOrder::Bar { unit }),
            ];
            let aimed = game.units(Side::First).flat_map(|other| {
                [Order::fire(unit, other.id), Order::Board { unit, boat: other.id }]
            });
            for order in bare.into_iter().chain(aimed).filter(|order| game.check(order).is_ok()) {
                let kind = |order| serde_json::to_value(order).unwrap()["order"].to_string();
                assert!(menu.iter().any(|action| kind(action.order) == kind(order)), "{order:?}");
                seen.insert(kind(order));
            }
        });
    }
    assert!(seen.len() >= 8, "{seen:?}");
}

#[test]
fn generated_card_battles_are_varied_and_fought_out() {
    let is_a_blow = |event: &&Event| {
        matches!(event, Event::Own(OwnEvent::Casualty { .. }) | Event::Own(OwnEvent::Duel { .. }))
    };
    let battle = |seed| {
        let scenario = Scenario::load(&format!("random:sword:{seed}")).unwrap();
        let record = recorded(&scenario.game::<Sword>().unwrap(), ["doctrine"; 2], seed);
        assert!(events(&record).filter(is_a_blow).count() >= 5, "{seed}");
        assert!(!events(&record).any(|event| matches!(event, Event::StayedAway { .. })), "{seed}");
        let board = scenario.board();
        (
            (board.title.clone(), board.sides[1].name.clone(), board.turnless),
            record.outcome().unwrap().winner,
        )
    };
    let (kinds, winners): (BTreeSet<_>, Vec<_>) = (0..40).into_par_iter().map(battle).unzip();
    let wins =
        Side::BOTH.map(|side| winners.iter().filter(|&&winner| winner == Some(side)).count());
    assert!(kinds.len() >= 15 && wins.iter().all(|&wins| wins >= 10), "{kinds:?} {wins:?}");
}
