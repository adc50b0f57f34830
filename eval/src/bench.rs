//! The benchmark: a fixed amount of work, timed on one thread.
//!
//! The work on each scenario has a signature, and `eval/signatures.txt` stores those of the built-in
//! ones. A change to the rules, a menu, a doctrine or the search moves them; a pure speed-up does
//! not. Renew them with `SANDTABLE_BLESS=1 cargo test -p sandtable-eval --lib signatures`.

use crate::Luck;
use sandtable_agents::{Spec, staff};
use sandtable_engine::{Board, Digest, Menu, Rng, RuleSet, Scenario, SeededDice, Side, Visitor};
use serde::Serialize;
use std::hint::black_box;
use std::time::Instant;

/// Whole random games are played until they add up to this many steps.
const STEPS: u64 = 1_000_000;
/// Those of the first this many steps are signed.
const SIGNED_STEPS: u64 = 20_000;
const STORED: &str = include_str!("../signatures.txt");
/// Executors play whole games until they add up to this many decisions.
const DECISIONS: u64 = 100_000;
const CLONES: u32 = 200_000;
/// About this many searches, divided by the number of units, are spread through one game.
const SEARCHES: u64 = 256;

/// The speed of the engine on some scenarios.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bench {
    /// The digest of the work. A change that leaves it alone is a pure speed-up.
    pub signature: Digest,
    /// The figures for each scenario.
    pub scenarios: Vec<ScenarioSpeed>,
}

/// The speed of the engine on one scenario.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScenarioSpeed {
    /// The scenario's name.
    pub name: String,
    /// The digest of the work on it.
    pub signature: Digest,
    /// For a built-in scenario, whether that is the signature that is stored.
    pub as_stored: Option<bool>,
    /// Decisions of whole random games: listing the menu, choosing and stepping.
    pub steps_per_s: f64,
    /// Those games.
    pub games_per_s: f64,
    /// The mean number of choices in them.
    pub mean_menu: f64,
    /// The part of those decisions whose menu has one choice. Most are there to keep a secret.
    pub forced_share: f64,
    /// The time that `clone_from` takes, in nanoseconds.
    pub clone_ns: f64,
    /// The bytes that a state occupies.
    pub state_bytes: usize,
    /// Simulations of the default `mcts`. In a calibration game, they are those of plain UCT with one
    /// random rollout, 100,000 from the first real choice.
    pub sims_per_s: f64,
    /// In a battle, the planner's games between executors who keep to the letter of their plans.
    pub executor: Option<Rate>,
    /// The same with a free hand, where a doctrine weighs a whole menu for each order.
    pub free_hand: Option<Rate>,
}

/// The speed of some whole games.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// The games.
    pub games_per_s: f64,
    /// Their decisions.
    pub decisions_per_s: f64,
}

/// Runs the benchmark.
pub fn bench(scenarios: &[Scenario]) -> Bench {
    let mut signature = Digest::default();
    let scenarios = Vec::from_iter(scenarios.iter().map(|scenario| scenario.visit(Timing)));
    scenarios.iter().for_each(|speed| signature.merge(speed.signature));
    Bench { signature, scenarios }
}

/// The signature that is stored for a scenario, if it is a built-in one and unchanged.
fn stored(board: &Board) -> Option<&'static str> {
    Scenario::built_in_toml(&board.name).filter(|toml| toml.lines().eq(board.toml().lines()))?;
    let mut lines = STORED.lines().filter_map(|line| line.split_once(' '));
    lines.find_map(|(signature, name)| (name == board.name).then_some(signature))
}

/// Does the work that is signed. Gives its signature, and the simulations of its searches a second.
fn signed_work<G: RuleSet>(start: &G) -> (Digest, f64) {
    let mut signature = Digest::default();
    let [games, steps, ..] = random_games(start, SIGNED_STEPS, |game, order, dice| {
        signature.step(game, order, dice, &mut ()).is_ok()
    });
    let rate = match G::TABLETOP {
        true => searches(start, steps / games, &mut signature),
        false => plain_search(start, &mut signature),
    };
    (signature, rate)
}

struct Timing;

impl Visitor for Timing {
    type Output = ScenarioSpeed;

    fn visit<G: RuleSet>(self, start: &G) -> ScenarioSpeed {
        let (signature, sims_per_s) = signed_work(start);
        let clock = Instant::now();
        let [games, steps, choices, forced] =
            random_games(start, STEPS, |game, order, dice| game.step(order, dice, &mut ()).is_ok());
        let seconds = clock.elapsed().as_secs_f64();

        let (mut copy, clock) = (start.clone(), Instant::now());
        (0..CLONES).for_each(|_| black_box(&mut copy).clone_from(black_box(start)));
        let clone_ns = clock.elapsed().as_secs_f64() * 1e9 / f64::from(CLONES);

        let staff = staff(start, Side::First);
        let [executor, free_hand] = [false, true].map(|free_hand| {
            let clock = Instant::now();
            let counts = staff.as_ref()?.rehearse(free_hand, DECISIONS);
            let [games_per_s, decisions_per_s] =
                counts.map(|count| count as f64 / clock.elapsed().as_secs_f64());
            Some(Rate { games_per_s, decisions_per_s })
        });

        ScenarioSpeed {
            name: start.board().name.clone(),
            signature,
            as_stored: stored(start.board()).map(|stored| stored == signature.to_string()),
            steps_per_s: steps as f64 / seconds,
            games_per_s: games as f64 / seconds,
            mean_menu: choices as f64 / steps as f64,
            forced_share: forced as f64 / steps as f64,
            clone_ns,
            state_bytes: start.state_bytes(),
            sims_per_s,
            executor,
            free_hand,
        }
    }
}

/// Gives the number of games, steps, choices, and steps with only one.
fn random_games<G: RuleSet>(
    start: &G,
    least: u64,
    mut step: impl FnMut(&mut G, &G::Order, &mut SeededDice) -> bool,
) -> [u64; 4] {
    let (mut game, mut menu, mut rng) = (start.clone(), Menu::new(), Rng::new(1));
    let [mut games, mut steps, mut choices, mut forced] = [0; 4];
    while steps < least {
        game.clone_from(start);
        let (mut dice, mut going) = (SeededDice::new(games), true);
        while going && game.to_act().is_some() {
            game.menu(&mut menu);
            going = step(&mut game, &menu[rng.below(menu.len())].order, &mut dice);
            (steps, choices) = (steps + 1, choices + menu.len() as u64);
            forced += u64::from(menu.len() == 1);
        }
        games += 1;
    }
    [games, steps, choices, forced]
}

/// Times `mcts` at decisions spread through a game between doctrines, of about `length` steps.
fn searches<G: RuleSet>(start: &G, length: u64, signature: &mut Digest) -> f64 {
    let agents =
        |name: &str| name.parse().map(|spec: Spec| Side::BOTH.map(|side| spec.agent(start, side)));
    let (Ok(mut doctrines), Ok(mut searchers)) = (agents("doctrine"), agents("mcts")) else {
        return 0.0;
    };
    let units = start.board().sides.iter().map(|side| side.units as u64).sum::<u64>();
    let searches = (SEARCHES / units).max(1);
    let stride = (length / searches).max(1);
    let (mut game, mut menu, luck) = (start.clone(), Menu::new(), Luck::new(1));
    let (mut simulations, mut seconds) = (0, 0.0);
    for step in 0.. {
        let Some(side) = game.to_act() else { break };
        game.menu(&mut menu);
        let mut rng = luck.rng(side, step as usize);
        if step % stride == stride / 2 {
            let clock = Instant::now();
            G::digest(&searchers[side].choose(game.view(side), &menu, &mut rng), signature);
            seconds += clock.elapsed().as_secs_f64();
            simulations += searchers[side].simulations();
        }
        let order = doctrines[side].choose(game.view(side), &menu, &mut rng);
        if signature.step(&mut game, &order, &mut luck.dice(), &mut ()).is_err() {
            break;
        }
    }
    f64::from(simulations) / seconds.max(1e-9)
}

/// The median of five searches, each with a new tree.
fn plain_search<G: RuleSet>(start: &G, signature: &mut Digest) -> f64 {
    let (mut game, mut menu) = (start.clone(), Menu::new());
    game.menu(&mut menu);
    while let [only] = menu[..]
        && game.step(&only.order, &mut Luck::new(1).dice(), &mut ()).is_ok()
    {
        game.menu(&mut menu);
    }
    let (Ok(spec), Some(side)) = ("mcts:sims=100000,method=uct".parse::<Spec>(), game.to_act())
    else {
        return 0.0;
    };
    let mut rates = [1, 2, 3, 4, 5].map(|seed| {
        let (mut agent, clock) = (spec.agent(start, side), Instant::now());
        G::digest(&agent.choose(game.view(side), &menu, &mut Rng::new(seed)), signature);
        f64::from(agent.simulations()) / clock.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[2]
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Line;

    impl Visitor for Line {
        type Output = String;

        fn visit<G: RuleSet>(self, start: &G) -> String {
            format!("{} {}\n", signed_work(start).0, start.board().name)
        }
    }

    #[test]
    fn the_signatures_are_those_stored() {
        let line = |name| Scenario::load(name).unwrap().visit(Line);
        let now: String = Scenario::built_in().map(line).collect();
        if std::env::var_os("SANDTABLE_BLESS").is_some() {
            return std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/signatures.txt"), now)
                .unwrap();
        }
        let moved =
            Vec::from_iter(now.lines().filter(|&line| !STORED.lines().any(|old| old == line)));
        assert!(
            moved.is_empty(),
            "play has changed; if that is meant, run this with SANDTABLE_BLESS=1: {moved:#?}"
        );
    }
}
