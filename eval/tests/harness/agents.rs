//! The agents: that they are strong enough and vary their play, and that the colonial doctrines
//! fight as their names say.

use crate::recorded;
use sandtable_engine::battlefield::Formation;
use sandtable_engine::geometry::Face;
use sandtable_engine::scruby::OwnEvent;
use sandtable_engine::scruby::{Event, Order, Scruby};
use sandtable_engine::{Record, Scenario, Side};
use sandtable_eval::Tournament;
use std::collections::BTreeSet;

fn start(name: &str) -> Scruby {
    crate::start(name)
}

/// How many events of the side's own steps pass `counts`, over some games.
fn count(start: &Scruby, names: [&str; 2], side: Side, counts: impl Fn(&Event) -> bool) -> usize {
    let in_game = |record: Record<Scruby>| {
        let own = record.steps().iter().filter(|step| step.side == side);
        own.flat_map(|step| &step.events).filter(|event| counts(event)).count()
    };
    (0..60).map(|seed| in_game(recorded(start, names, seed))).sum()
}

/// The battles of the published games that have no victories of their own. Doctrines are tuned for no others.
fn fought_for_points() -> Vec<Scenario> {
    let names = ["scruby", "tafelblitz", "sword"].into_iter().flat_map(Scenario::built_in_for);
    let battles = names.map(|name| Scenario::load(name).unwrap());
    battles.filter(|battle| !battle.toml().contains("[[victory]]")).collect()
}

#[test]
#[ignore = "plays 5,600 games"]
fn doctrine_beats_both_baselines_wherever_points_decide() {
    let scenarios = fought_for_points();
    let entrants = ["doctrine", "greedy", "random"].map(|name| name.parse().unwrap()).to_vec();
    let report = Tournament::new(scenarios, entrants).gauntlet().seed(7).run().unwrap();
    for pairing in report.pairings.iter().filter(|pairing| pairing.a == "doctrine") {
        assert!(pairing.score >= if pairing.b == "random" { 0.95 } else { 0.65 }, "{pairing:?}");
    }
}

#[test]
#[ignore = "plays 5,600 games"]
fn between_doctrines_each_side_wins_three_games_in_ten() {
    let scenarios = fought_for_points();
    let report = Tournament::new(scenarios, vec!["doctrine".parse().unwrap(); 2])
        .seed(7)
        .pairs(200)
        .run()
        .unwrap();
    for pairing in report.pairings {
        assert!(pairing.side_wins.iter().all(|&wins| wins >= 0.3), "{pairing:?}");
    }
}

#[test]
fn search_beats_the_doctrine_that_guides_it() {
    let entrants = ["mcts:sims=64", "doctrine"].map(|name| name.parse().unwrap()).to_vec();
    let report = Tournament::new(vec![Scenario::load("scruby-outpost").unwrap()], entrants)
        .pairs(40)
        .run()
        .unwrap();
    assert!(report.pairings[0].low > 0.5, "{:?}", report.pairings);
}

#[test]
fn a_time_budget_plays_a_whole_game() {
    assert!(recorded(&start("scruby-outpost"), ["mcts:ms=2", "random"], 1).outcome().is_some());
}

#[test]
fn set_ups_and_hiding_places_differ_from_game_to_game() {
    let start = start("scruby-outpost");
    for agent in ["doctrine", "mcts:sims=16"] {
        let (mut set_ups, mut places) = ([BTreeSet::new(), BTreeSet::new()], BTreeSet::new());
        for seed in 0..12 {
            let record = recorded(&start, [agent; 2], seed);
            for side in Side::BOTH {
                let orders = record.steps()[..8]
                    .iter()
                    .filter(|step| step.side == side)
                    .map(|step| step.order);
                let orders: Vec<_> = orders.collect();
                set_ups[side].insert(format!("{orders:?}"));
                places.extend(orders.iter().filter_map(|order| match order {
                    Order::Hide { place, .. } => Some(*place),
                    _ => None,
                }));
            }
        }
        assert!(
            set_ups.iter().all(|seen| seen.len() >= 9) && places.len() >= 3,
            "{agent}: {set_ups:?}"
        );
    }
}

#[test]
fn the_horns_take_flanks_more_than_the_rush() {
    let start = start("scruby-square");
    let flanked = |name| {
        let charges = |counts: &dyn Fn(Face) -> bool| {
            count(
                &start,
                ["doctrine:firing-line", name],
                Side::Second,
                |event| matches!(event, Event::Own(OwnEvent::Charged { face, .. }) if counts(*face)),
            )
        };
        charges(&|face| face != Face::Front) as f64 / charges(&|_| true) as f64
    };
    assert!(flanked("doctrine:horns") > flanked("doctrine:rush"));
}

#[test]
fn the_ambush_springs_more_ambushes_than_the_rush() {
    let start = start("scruby-column");
    let sprung = |name| {
        count(&start, ["greedy", name], Side::First, |event| {
            matches!(event, Event::Own(OwnEvent::Ambushed { .. }))
        })
    };
    assert!(sprung("doctrine:ambush") > sprung("doctrine:rush"));
}

#[test]
fn each_drilled_doctrine_moves_in_its_own_formation() {
    let start = start("scruby-square");
    let names = ["doctrine:square", "doctrine:firing-line", "doctrine:flying-column"];
    for (own, wanted) in
        [Formation::Square, Formation::Closed, Formation::Column].into_iter().enumerate()
    {
        // In thousandths of the moves of its foot, since one doctrine marches more than another.
        let moves = names.map(|name| {
            let those = |counts: &dyn Fn(Formation) -> bool| {
                count(&start, [name, "doctrine"], Side::First, |event| {
                    matches!(event, Event::Moved { formation, .. } if formation.is_some_and(counts))
                })
            };
            1000 * those(&|it| it == wanted) / those(&|it| it != Formation::Line)
        });
        assert_eq!(moves.iter().max(), Some(&moves[own]), "{wanted:?}: {moves:?}");
    }
}

#[test]
fn doctrines_use_every_kind_of_order_and_meet_every_kind_of_event() {
    let mut kinds = BTreeSet::new();
    for start in Scenario::battles().filter(|name| name.starts_with("scruby")).map(start) {
        for record in (0..60).map(|seed| recorded(&start, ["doctrine"; 2], seed)) {
            for step in record.steps() {
                assert!(!step.reason.is_empty());
                kinds.insert(serde_json::to_value(step.order).unwrap()["order"].to_string());
                kinds.extend(
                    step.events
                        .iter()
                        .map(|event| serde_json::to_value(event).unwrap()["event"].to_string()),
                );
            }
        }
    }
    let wanted = "deploy hide initiative hold move charge rejoin fire fell-back emerged found searched \
        ambushed tested morale broke split retired fled rejoined brought-off took";
    let missing: Vec<_> =
        wanted.split(' ').filter(|kind| !kinds.contains(&format!("\"{kind}\""))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn generated_battles_are_varied_and_fought_out() {
    let (mut titles, mut winners) = (BTreeSet::new(), [0, 0]);
    for seed in 0..30 {
        let scenario = Scenario::load(&format!("random:scruby:{seed}")).unwrap();
        let record = recorded(&scenario.game::<Scruby>().unwrap(), ["doctrine"; 2], seed);
        let events = || record.steps().iter().flat_map(|step| &step.events);
        assert!(
            events()
                .filter(|event| matches!(event, Event::Own(OwnEvent::Losses { lost: 1.., .. })))
                .count()
                >= 5,
            "{seed}"
        );
        assert!(!events().any(|event| matches!(event, Event::StayedAway { .. })), "{seed}");
        titles.insert((scenario.board().title.clone(), scenario.board().terrain.table().max.x));
        record.outcome().unwrap().winner.into_iter().for_each(|side| winners[side] += 1);
    }
    assert!(titles.len() >= 7 && winners.iter().all(|&wins| wins >= 8), "{titles:?} {winners:?}");
}
