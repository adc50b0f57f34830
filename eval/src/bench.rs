//! The benchmark: a fixed amount of work, timed on one thread.

use crate::Luck;
use sandtable_agents::Spec;
use sandtable_engine::{Digest, Menu, Rng, RuleSet, Scenario, SeededDice, Side, Visitor};
use serde::Serialize;
use std::hint::black_box;
use std::time::Instant;

/// Whole random games are played until they add up to this many steps.
const STEPS: u64 = 1_000_000;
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
}

/// Runs the benchmark.
pub fn bench(scenarios: &[Scenario]) -> Bench {
    let mut signature = Digest::default();
    let scenarios =
        scenarios.iter().map(|scenario| scenario.visit(Timing(&mut signature))).collect();
    Bench { signature, scenarios }
}

struct Timing<'a>(&'a mut Digest);

impl Visitor for Timing<'_> {
    type Output = ScenarioSpeed;

    fn visit<G: RuleSet>(self, start: &G) -> ScenarioSpeed {
        // The games are played once for the signature, and again bare for the clock.
        random_games(start, |game, order, dice| self.0.step(game, order, dice, &mut ()).is_ok());
        let clock = Instant::now();
        let [games, steps, choices, forced] =
            random_games(start, |game, order, dice| game.step(order, dice, &mut ()).is_ok());
        let seconds = clock.elapsed().as_secs_f64();

        let (mut copy, clock) = (start.clone(), Instant::now());
        (0..CLONES).for_each(|_| black_box(&mut copy).clone_from(black_box(start)));
        let clone_ns = clock.elapsed().as_secs_f64() * 1e9 / f64::from(CLONES);

        ScenarioSpeed {
            name: start.board().name.clone(),
            steps_per_s: steps as f64 / seconds,
            games_per_s: games as f64 / seconds,
            mean_menu: choices as f64 / steps as f64,
            forced_share: forced as f64 / steps as f64,
            clone_ns,
            state_bytes: start.state_bytes(),
            sims_per_s: match G::TABLETOP {
                true => searches(start, steps / games, self.0),
                false => plain_search(start, self.0),
            },
        }
    }
}

/// Gives the number of games, steps, choices, and steps with only one.
fn random_games<G: RuleSet>(
    start: &G,
    mut step: impl FnMut(&mut G, &G::Order, &mut SeededDice) -> bool,
) -> [u64; 4] {
    let (mut game, mut menu, mut rng) = (start.clone(), Menu::new(), Rng::new(1));
    let [mut games, mut steps, mut choices, mut forced] = [0; 4];
    while steps < STEPS {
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
        if game.step(&order, &mut luck.dice(), &mut ()).is_err() {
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
