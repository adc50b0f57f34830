//! The doctrines of `tafelblitz`: that they use the whole game, and fight as their names say.

use crate::recorded;
use sandtable_agents::Spec;
use sandtable_engine::geometry::Distance;
use sandtable_engine::tafelblitz::OwnEvent;
use sandtable_engine::tafelblitz::OwnOrder;
use sandtable_engine::tafelblitz::{Column, Event, Method, Order, Tafelblitz};
use sandtable_engine::{
    Arm, Game, Intent, Menu, Presence, Record, Rng, Scenario, ScriptedDice, Side, Step, UnitId,
    UnitInfo, View, Wargame,
};
use sandtable_eval::take_turn;
use std::collections::BTreeMap;

const GAMES: u64 = 20;

fn start(name: &str) -> Tafelblitz {
    crate::start(&format!("tafelblitz-{name}"))
}

fn side(start: &Tafelblitz, name: &str) -> Side {
    start.board().side(name).unwrap()
}

/// Games in which `agent` commands the side called `own`, against `doctrine`.
fn games(start: &Tafelblitz, own: &str, agent: &str) -> Vec<Record<Tafelblitz>> {
    let mut names = ["doctrine"; 2];
    names[side(start, own)] = agent;
    (0..GAMES).map(|seed| recorded(start, names, seed)).collect()
}

/// Whatever `pick` finds in the steps of those games, given the commander's view before each.
fn gather<T>(
    scenario: &str,
    own: &str,
    agent: &str,
    mut pick: impl FnMut(View<Tafelblitz>, &Step<Tafelblitz>) -> Vec<T>,
) -> Vec<T> {
    let (start, mut found) = (start(scenario), Vec::new());
    for record in games(&start, own, agent) {
        let mut game = start.clone();
        for step in record.steps() {
            found.extend(pick(game.view(side(&start, own)), step));
            game.step(&step.order, &mut ScriptedDice::new(&step.dice), &mut ()).unwrap();
        }
    }
    found
}

/// As [`gather`], for the commander's own orders alone.
fn orders<T>(
    scenario: &str,
    own: &str,
    agent: &str,
    pick: impl Fn(View<Tafelblitz>, Order) -> Option<T>,
) -> Vec<T> {
    gather(scenario, own, agent, |view, step| {
        (step.side == view.side()).then(|| pick(view, step.order)).flatten().into_iter().collect()
    })
}

fn unit(view: View<Tafelblitz>, id: UnitId) -> Option<UnitInfo> {
    view.units().find(|unit| unit.id == id)
}

fn mean(values: Vec<f32>) -> f32 {
    assert!(values.len() >= 10, "too few to judge by: {values:?}");
    values.iter().sum::<f32>() / values.len() as f32
}

/// The mean distance in inches from each of a side's units of one arm to each other.
fn spacing(view: View<Tafelblitz>, arm: Arm) -> Option<f32> {
    let placed = |unit: &UnitInfo| matches!(unit.presence, Presence::OnTable | Presence::Hidden);
    let units: Vec<_> = view
        .units()
        .filter(|unit| unit.side == view.side() && unit.arm == arm && placed(unit))
        .collect();
    let pairs = units.iter().flat_map(|a| {
        units
            .iter()
            .filter(move |b| b.id != a.id)
            .map(move |b| a.footprint.centre.distance(b.footprint.centre).to_inches())
    });
    let apart: Vec<_> = pairs.collect();
    (!apart.is_empty()).then(|| apart.iter().sum::<f32>() / apart.len() as f32)
}

#[test]
fn doctrines_give_every_kind_of_order() {
    let mut counts = BTreeMap::<String, usize>::new();
    for name in Scenario::battles().filter(|name| name.starts_with("tafelblitz")) {
        let start: Tafelblitz = crate::start(name);
        for record in (0..30).map(|seed| recorded(&start, ["doctrine"; 2], seed)) {
            for step in record.steps() {
                assert!(!step.reason.is_empty());
                let kind =
                    serde_json::to_value(step.order).unwrap()["order"].as_str().unwrap().to_owned();
                *counts.entry(kind).or_default() += 1;
                let riders =
                    matches!(step.order, Order::Own(OwnOrder::Overrun { riders: true, .. }));
                *counts.entry("riders".into()).or_default() += usize::from(riders);
                // Engineers set most of their charges by a plain move.
                let charge =
                    |event: &Event| matches!(event, Event::Own(OwnEvent::Demolished { .. }));
                *counts.entry("demolish".into()).or_default() +=
                    usize::from(step.events.iter().any(charge));
            }
        }
    }
    println!("{counts:?}");
    // `begin` is the only other kind, and is for a scenario that leaves nothing to set up.
    let wanted = "deploy lay hold fire close-assault smoke demolish blow strike move load unload \
        overrun riders assault dig clear opportunity pass";
    let missing: Vec<_> = wanted
        .split(' ')
        .filter(|&kind| counts.get(kind).is_none_or(|&count| count == 0))
        .collect();
    assert!(missing.is_empty(), "{missing:?} in {counts:?}");
}

#[test]
fn fire_is_massed_to_odds_that_pay_and_no_further() {
    for own in ["German", "Soviet"] {
        let joined = orders("kampfgruppe", own, "doctrine", |view, order| {
            matches!(order, Order::Fire { .. }).then(|| view.forecast(&order).declared)
        });
        let full = |&&declared: &&f32| declared >= 0.8;
        assert_eq!(joined.iter().filter(full).count(), 0, "fire was added beyond 4:1");
        assert!(joined.iter().filter(|&&declared| declared > 0.0).count() * 5 > joined.len());

        let odds = gather("kampfgruppe", own, "doctrine", |view, step| {
            let enemy = |target| unit(view, target).is_some_and(|unit| unit.side != view.side());
            let column = |event: &Event| match *event {
                Event::Own(OwnEvent::Attacked { target, column, .. }) if enemy(target) => {
                    Some(Some(column))
                }
                Event::Own(OwnEvent::TooWeak { target, .. }) if enemy(target) => Some(None),
                _ => None,
            };
            step.events.iter().filter_map(column).collect()
        });
        let futile = odds.iter().filter(|&&column| column <= Some(Column::OneToFour)).count();
        assert!(futile * 10 < odds.len(), "{own}: {futile} of {}", odds.len());
    }
}

#[test]
fn hidden_guns_hold_their_fire_for_a_better_shot_than_greedy_takes() {
    let opening = |agent| {
        mean(orders("breakthrough", "Soviet", agent, |view, order| {
            let hidden = unit(view, order.unit()?)?.presence == Presence::Hidden;
            let forecast = view.forecast(&order);
            forecast.target.filter(|_| hidden).map(|_| forecast.weight)
        }))
    };
    assert!(opening("doctrine") > 1.2 * opening("greedy"));
}

#[test]
fn trucks_lift_infantry_and_set_them_down_before_they_are_shot_up() {
    let fates = |agent| {
        let fates = gather("kampfgruppe", "German", agent, |view, step| {
            let ours = |id| unit(view, id).is_some_and(|unit| unit.side == view.side());
            let fate = |event: &Event| match *event {
                Event::Own(OwnEvent::Unloaded { unit, .. }) if ours(unit) => Some(0.0),
                Event::Own(OwnEvent::BailedOut { unit, .. }) if ours(unit) => Some(1.0),
                _ => None,
            };
            step.events.iter().filter_map(fate).collect()
        });
        (fates.len(), mean(fates))
    };
    let ((lifts, shot_up), (_, blindly)) = (fates("doctrine"), fates("greedy"));
    assert!(
        lifts as u64 > 12 * GAMES && shot_up < 0.2 && shot_up < blindly,
        "{lifts} {shot_up} {blindly}"
    );
}

#[test]
fn smoke_falls_between_an_enemy_and_a_friend_in_its_range() {
    let screens = orders("kampfgruppe", "German", "doctrine", |view, order| {
        let screen = view
            .forecast(&order)
            .mark
            .filter(|_| matches!(order, Order::Own(OwnOrder::Smoke { .. })))?
            .footprint;
        let standing = |side| {
            view.units().filter(move |unit| unit.side == side && unit.presence == Presence::OnTable)
        };
        let saves = standing(!view.side()).any(|enemy| {
            standing(view.side()).any(|friend| {
                let (from, to) = (enemy.footprint.centre, friend.footprint.centre);
                screen.crossed_by(from, to, Distance::ZERO)
                    && view.firepower((enemy.id, from), (friend.id, to)) > 0.0
            })
        });
        Some(f32::from(saves))
    });
    assert!(mean(screens) > 0.9);
}

#[test]
fn mines_are_laid_where_the_enemy_comes_and_known_ones_are_avoided() {
    // The same commanders fight each time, and only the laying of the mines differs.
    let start = start("breakthrough");
    let sprung = |sapper: &str| {
        let game = |seed| {
            let agent = |name: &str, side| name.parse::<Spec>().unwrap().agent(&start, side);
            let mut sapper = agent(sapper, Side::First);
            let mut commanders = [agent("doctrine", Side::First), agent("greedy", Side::Second)];
            let (mut record, mut menu) =
                (Record::new(&start, Default::default(), seed), Menu::new());
            while let Some(side) = record.game().to_act() {
                record.game().menu(&mut menu);
                let lays = menu[0].key.intent == Intent::Lay;
                take_turn(&mut record, if lays { &mut *sapper } else { &mut *commanders[side] });
            }
            let events = record.steps().iter().flat_map(|step| &step.events);
            events
                .filter(|event| {
                    matches!(event, Event::Own(OwnEvent::Declared { manner: Method::Mines, .. }))
                })
                .count()
        };
        (0..3 * GAMES).map(game).sum::<usize>()
    };
    let (sited, scattered) = (sprung("doctrine"), sprung("random"));
    assert!(sited > scattered, "{sited} {scattered}");
    let crossings = orders("breakthrough", "German", "doctrine", |view, order| {
        matches!(order, Order::Move { .. }).then(|| f32::from(view.forecast(&order).losses > 0.0))
    });
    assert!(mean(crossings) < 0.02);
}

#[test]
fn defending_engineers_get_to_the_bridge_and_try_to_blow_it_and_attacking_ones_never_do() {
    let tries = |own| {
        orders("river", own, "doctrine", |view, order| {
            matches!(order, Order::Own(OwnOrder::Blow { .. })).then(|| view.standing().turn)
        })
    };
    let early = tries("German").into_iter().filter(|&turn| turn == 2).count();
    assert!(2 * early as u64 > GAMES, "{early}");
    assert_eq!(tries("Soviet"), [0_u16; 0]);
}

#[test]
fn deep_battle_drives_deeper_and_tank_riders_ride_more() {
    let west = |agent| {
        mean(orders("kampfgruppe", "Soviet", agent, |view, order| {
            let tank = unit(view, order.unit()?)
                .filter(|unit| unit.arm == Arm::Armour && view.standing().turn > 1)?;
            Some(-Distance(tank.footprint.centre.x).to_inches())
        }))
    };
    assert!(west("doctrine:deep-battle") > west("doctrine:tank-riders"));
    let riding = |agent| {
        mean(orders("river", "Soviet", agent, |view, order| {
            let tank = unit(view, order.unit()?).filter(|unit| unit.arm == Arm::Armour)?;
            Some(f32::from(tank.lift.is_some()))
        }))
    };
    assert!(riding("doctrine:tank-riders") > riding("doctrine:deep-battle"));
}

#[test]
fn the_anti_tank_front_masses_its_guns_and_the_wedge_its_tanks() {
    let guns = |agent| {
        mean(orders("breakthrough", "Soviet", agent, |view, _| {
            spacing(view, Arm::Gun).filter(|_| view.standing().turn == 1)
        }))
    };
    assert!(guns("doctrine:anti-tank-front") < guns("doctrine:deep-battle"));
    let tanks =
        |agent| mean(orders("breakthrough", "German", agent, |view, _| spacing(view, Arm::Armour)));
    assert!(tanks("doctrine:armoured-wedge") < tanks("doctrine:elastic-defence"));
}

#[test]
fn elastic_defence_counter_attacks_what_breaks_in() {
    let closes = |agent: &str| {
        // Both are asked about the same positions.
        let (start, spec) = (start("river"), agent.parse::<Spec>().unwrap());
        mean(orders("river", "German", "doctrine", |view, _| {
            let mut menu = Menu::new();
            view.menu(&mut menu);
            let order = spec.agent(&start, view.side()).choose(view, &menu, &mut Rng::new(1));
            let after = view.forecast(&order).after.filter(|unit| unit.arm == Arm::Armour)?;
            let objectives = &view.board().objectives;
            let intruders = view.units().filter(|enemy| {
                enemy.side != view.side()
                    && enemy.presence == Presence::OnTable
                    && objectives.iter().any(|objective| objective.contains(enemy.footprint.centre))
            });
            intruders
                .map(|enemy| enemy.footprint.centre.distance(after.footprint.centre))
                .min()
                .map(Distance::to_inches)
        }))
    };
    assert!(closes("doctrine:elastic-defence") < closes("doctrine:armoured-wedge"));
}

#[test]
fn generated_battles_are_varied_and_fought_out() {
    let (mut titles, mut winners) = (BTreeMap::new(), [0, 0]);
    for seed in 0..24 {
        let start: Tafelblitz = crate::start(&format!("random:tafelblitz:{seed}"));
        let record = recorded(&start, ["doctrine"; 2], seed);
        let events = || record.steps().iter().flat_map(|step| &step.events);
        assert!(
            events().filter(|event| matches!(event, Event::Own(OwnEvent::Attacked { .. }))).count()
                >= 5,
            "{seed}"
        );
        assert!(!events().any(|event| matches!(event, Event::StayedAway { .. })), "{seed}");
        titles.insert((start.board().title.clone(), start.board().sides[0].name.clone()), seed);
        record.outcome().unwrap().winner.into_iter().for_each(|side| winners[side] += 1);
    }
    assert!(titles.len() >= 5 && winners.iter().all(|&wins| wins >= 6), "{titles:?} {winners:?}");
}
