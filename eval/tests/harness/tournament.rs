//! Tournaments: pairs, repeatability and forfeits.

use crate::{recorded, start};
use sandtable_agents::{Agent, Spec};
use sandtable_engine::scruby::{Order, Scruby};
use sandtable_engine::{Menu, Rng, Scenario, Side, UnitId, View};
use sandtable_eval::{Entrant, Tournament, TournamentError, battle};

fn outpost(entrants: Vec<Entrant>) -> Tournament {
    Tournament::new(vec![Scenario::load("scruby-outpost").unwrap()], entrants).pairs(12)
}

fn built_in(names: &[&str]) -> Vec<Entrant> {
    names.iter().map(|name| name.parse().unwrap()).collect()
}

#[test]
fn threads_change_nothing_and_the_seed_changes_the_games() {
    let tournament = outpost(built_in(&["doctrine", "greedy", "mcts:sims=4"]));
    let alone = tournament.clone().threads(1).run().unwrap();
    assert_eq!(alone, tournament.clone().threads(3).run().unwrap());
    assert_ne!(alone.digest, tournament.seed(2).run().unwrap().digest);
    assert_eq!((alone.standings.games, alone.pairings.len()), (72, 3));
}

#[test]
fn all_entrants_meet_the_same_luck() {
    let report = outpost(built_in(&["doctrine", "doctrine", "greedy"])).run().unwrap();
    let [mirror, first, again] = &report.pairings[..] else { panic!() };
    assert_eq!((&*mirror.b, mirror.score, mirror.penta), ("doctrine#2", 0.5, [0, 0, 12, 0, 0]));
    assert_eq!((first.penta, first.score_by_side), (again.penta, again.score_by_side));
    let [first_wins, second_wins] = first.side_wins;
    assert!((first.first_side_score - (0.5 + (first_wins - second_wins) / 2.0)).abs() < 1e-12);
}

#[test]
fn a_recorded_game_is_the_same_as_an_unrecorded_one() {
    let start: sandtable_engine::scruby::Scruby = start("scruby-column");
    let [mut first, mut second] =
        Side::BOTH.map(|side| "doctrine".parse::<Spec>().unwrap().agent(&start, side));
    let (bare, record) =
        (battle(&start, [&mut *first, &mut *second], 5), recorded(&start, ["doctrine"; 2], 5));
    assert_eq!(
        (bare.digest, bare.steps, Some(bare.outcome)),
        (record.digest(), record.steps().len(), record.outcome())
    );
}

#[test]
fn an_illegal_order_forfeits_the_game_and_the_tournament_goes_on() {
    struct Cheat;
    impl Agent<Scruby> for Cheat {
        fn choose(&mut self, _: View<Scruby>, _: &Menu<Order>, _: &mut Rng) -> Order {
            Order::Hold { unit: UnitId(999) }
        }
    }
    let entrants = vec!["random".parse().unwrap(), Entrant::new("cheat").playing(|_, _| Cheat)];
    let report = outpost(entrants).run().unwrap();
    assert_eq!((report.standings.games, report.forfeits, report.pairings[0].score), (24, 24, 1.0));
    let reason = report.pairings[0].first_forfeit.as_ref().unwrap();
    assert!(reason.starts_with("cheat: ") && reason.contains("not yours to command"), "{reason}");
}

#[test]
fn a_tournament_that_cannot_be_played_is_refused_at_once() {
    assert!(matches!(outpost(built_in(&["random"])).run(), Err(TournamentError::TooSmall)));
    let idle = outpost(vec![Entrant::new("idle"), "random".parse().unwrap()]).run();
    assert_eq!(idle.unwrap_err().to_string(), "`idle` does not play the rule set `scruby`");
}
