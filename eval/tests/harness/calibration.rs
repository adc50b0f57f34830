//! Search on games whose answers are known.

use crate::start;
use rayon::prelude::*;
use sandtable_agents::Spec;
use sandtable_engine::calibration::{Calibration, Order};
use sandtable_engine::{Game, Menu, Rng, RuleSet, Scenario, ScriptedDice, Side};
use sandtable_eval::Tournament;
use serde_json::json;
use std::collections::BTreeSet;

fn after(name: &str, orders: &[Order], dice: &[u8]) -> Calibration {
    let (mut game, mut dice) = (start::<Calibration>(name), ScriptedDice::new(dice));
    orders.iter().for_each(|order| game.step(order, &mut dice, &mut ()).unwrap());
    game
}

fn drops(columns: &[u8]) -> Calibration {
    after(
        "connect-four",
        &Vec::from_iter(columns.iter().map(|&column| Order::Drop { column })),
        &[],
    )
}

fn choice(agent: &str, game: &Calibration, seed: u64) -> Order {
    let (side, mut menu) = (game.to_act().unwrap(), Menu::new());
    game.menu(&mut menu);
    let mut agent = agent.parse::<Spec>().unwrap().agent(game, side);
    agent.choose(game.view(side), &menu, &mut Rng::new(seed))
}

fn successors(game: &Calibration) -> impl Iterator<Item = Calibration> {
    let mut menu = Menu::new();
    game.menu(&mut menu);
    (0..menu.len()).map(move |place| {
        let mut next = game.clone();
        next.step(&menu[place].order, &mut ScriptedDice::new(&[]), &mut ()).unwrap();
        next
    })
}

#[test]
fn connect_four_has_the_known_counts_of_games_and_of_positions() {
    fn count(game: &Calibration, depth: u32) -> u64 {
        if depth == 0 { 1 } else { successors(game).map(|next| count(&next, depth - 1)).sum() }
    }
    let counts = [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234];
    assert_eq!(Vec::from_iter((1..=8).map(|depth| count(&drops(&[]), depth))), counts);
    // Sequence A212693 of the On-Line Encyclopedia of Integer Sequences.
    let mut level = vec![drops(&[])];
    for positions in [7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275] {
        let mut seen = BTreeSet::new();
        let is_new =
            |game: &Calibration| seen.insert(serde_json::to_string(&game.state(None)).unwrap());
        level = level.iter().flat_map(successors).filter(is_new).collect();
        assert_eq!(level.len(), positions);
    }
}

#[test]
fn four_in_any_direction_wins_and_no_line_wraps_round_the_edge() {
    let winner = |columns: &[u8]| drops(columns).outcome().map(|outcome| outcome.winner);
    assert_eq!(winner(&[1, 2, 1, 2, 1, 2, 1]), Some(Some(Side::First)));
    assert_eq!(winner(&[1, 4, 1, 5, 2, 6, 2, 7]), Some(Some(Side::Second)));
    assert_eq!(winner(&[1, 2, 2, 3, 4, 3, 3, 4, 7, 4, 4]), Some(Some(Side::First)));
    assert_eq!(winner(&[7, 6, 6, 5, 4, 5, 5, 4, 1, 4, 4]), Some(Some(Side::First)));
    assert_eq!(winner(&[2, 1, 7, 1, 6, 1, 1, 7, 1, 6, 1]), None);
}

#[test]
fn both_methods_see_a_double_threat_coming() {
    // Red has the third and fourth squares of the bottom row. A third in line, open at both ends, wins.
    for agent in ["mcts:sims=4000", "mcts:sims=4000,method=uct"] {
        for seed in 0..10 {
            let answers = [2, 5].map(|column| Order::Drop { column });
            assert!(
                answers.contains(&choice(agent, &drops(&[3, 3, 4]), seed)),
                "{agent} must block"
            );
            assert!(
                answers.contains(&choice(agent, &drops(&[3, 3, 4, 4]), seed)),
                "{agent} must win"
            );
        }
    }
}

#[test]
fn in_connect_four_the_usual_search_is_no_weaker_than_plain_uct() {
    let entrants =
        ["mcts:sims=1000", "mcts:sims=1000,method=uct"].map(|name| name.parse().unwrap());
    let tournament =
        Tournament::new(vec![Scenario::load("connect-four").unwrap()], entrants.to_vec());
    let pairing = tournament.run().unwrap().pairings.remove(0);
    println!("{pairing:?}");
    assert!(pairing.score > 0.65);
}

/// The chance of winning Pig with best play: by own score, the other's, and the total at risk.
struct Solved(Vec<[[f64; 100]; 100]>);

impl Solved {
    /// The chances after holding and after rolling.
    fn options(&self, own: usize, other: usize, risk: usize) -> [f64; 2] {
        let wins = |risk: usize| if own + risk >= 100 { 1.0 } else { self.0[own][other][risk] };
        let rolled =
            1.0 - self.0[other][own][0] + (2..=6).map(|face| wins(risk + face)).sum::<f64>();
        [if risk == 0 { 0.0 } else { 1.0 - self.0[other][own + risk][0] }, rolled / 6.0]
    }

    /// Value iteration. Scores never fall, so the highest are settled first.
    fn new() -> Self {
        let mut solved = Self(vec![[[0.0; 100]; 100]; 100]);
        for (high, low) in
            (0..100).rev().flat_map(|high| (0..=high).rev().map(move |low| (high, low)))
        {
            for (own, other) in [(high, low), (low, high)].repeat(60) {
                for risk in (0..100 - own).rev() {
                    let [hold, roll] = solved.options(own, other, risk);
                    solved.0[own][other][risk] = hold.max(roll);
                }
            }
        }
        solved
    }
}

#[test]
#[ignore = "searches 400 positions deeply"]
fn in_pig_search_draws_nearer_to_value_iteration() {
    let (solved, pig, mut rng) = (Solved::new(), start::<Calibration>("pig"), Rng::new(1879));
    // Neller and Presser give the first player 53.06%.
    assert!((solved.0[0][0][0] - 0.5306).abs() < 5e-5, "{}", solved.0[0][0][0]);
    let positions = std::iter::repeat_with(|| (rng.below(98), rng.below(100), 2 + rng.below(34)));
    let positions: Vec<_> = positions.filter(|(own, _, risk)| own + risk < 100).take(400).collect();
    let agents = ["random", "greedy", "mcts:sims=256", "mcts:sims=2048", "mcts:sims=16384"];
    let [random, greedy, few, more, many] = agents.map(|agent| {
        let regrets = positions.par_iter().enumerate().map(|(seed, &(own, other, risk))| {
            let state = json!({ "pig": { "banked": [own, other], "at_risk": risk, "passed": 0 } });
            let game = pig.restore(serde_json::from_value(state).unwrap()).unwrap();
            let [hold, roll] = solved.options(own, other, risk);
            hold.max(roll)
                - if choice(agent, &game, seed as u64) == Order::Hold { hold } else { roll }
        });
        let regrets: Vec<_> = regrets.collect();
        let (best, mean) = (
            regrets.iter().filter(|&&lost| lost == 0.0).count(),
            regrets.iter().sum::<f64>() / 400.0,
        );
        println!(
            "{agent}: the best choice in {best} of 400; {:.3} points of winning chance lost",
            100.0 * mean
        );
        mean
    });
    assert!(many < more && more < few && many < greedy / 2.0 && many < random / 3.0);
}

#[test]
fn in_kuhn_poker_the_hidden_card_never_affects_a_choice() {
    let lines = [&[][..], &[Order::Check], &[Order::Bet], &[Order::Check, Order::Bet]];
    let mut given = BTreeSet::new();
    for (line, own) in lines.into_iter().flat_map(|line| (1..=3).map(move |own| (line, own))) {
        let side = Side::BOTH[line.len() % 2];
        // The second die picks the lower or the higher of the cards that the first has left.
        let deals = (1..=3).flat_map(|first| [[first, 1], [first, 2]]);
        let games = deals.map(|dice| after("kuhn-poker", &[&[Order::Deal], line].concat(), &dice));
        let card = |game: &Calibration| {
            json!(game.state(None))["kuhn-poker"]["cards"][side as usize] == own
        };
        let [a, b] = &Vec::from_iter(games.filter(card))[..] else {
            panic!("two deals give each card")
        };
        assert_ne!(a.state(None), b.state(None));
        for agent in
            ["mcts:sims=2", "mcts", "mcts:sims=50,method=uct", "mcts:sims=64,threads=2", "greedy"]
        {
            for seed in 0..20 {
                assert_eq!(choice(agent, a, seed), choice(agent, b, seed), "{agent}, {line:?}");
            }
        }
        given.insert((own, format!("{:?}", choice("mcts", a, 1))));
    }
    // Its own card does: it never folds the king, and never calls with the jack.
    let gave = |own, order: &str| given.contains(&(own, order.into()));
    assert!(
        gave(3, "Call") && !gave(3, "Fold") && gave(1, "Fold") && !gave(1, "Call"),
        "{given:?}"
    );
}
