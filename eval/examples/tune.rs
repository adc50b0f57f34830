//! Tunes the doctrines' base weights by self-play, and prints a new `[base]` table or, for a
//! game of cards, `[by_cards]`.
//!
//! `cargo run --release --example tune -- WEIGHTS.toml RULES [GENERATIONS [RATE [SCENARIO...]]]`
//!
//! Only the roles that the rule set's troops fill are tuned. Naming a few small scenarios, with a
//! higher rate, is quicker than the usual mix of built-in and generated ones.
//!
//! It is an evolution strategy on the logarithms of the weights, so none changes sign. Each trial
//! and its mirror image play the same games, against the current weights and against `greedy`, on
//! built-in and generated battles. Its seeds start at 2^32, clear of any that results are reported
//! on. The table so far is printed after every tenth generation, so a run can be taken up again.

use rayon::prelude::*;
use sandtable_agents::{Agent, Doctrine, Spec, catalogue};
use sandtable_engine::{Rng, RuleSet, Scenario, Side, Source, Visitor};
use sandtable_eval::battle;
use std::error::Error;

/// The roles of dispersed troops, who are those of `tafelblitz`.
const DISPERSED: [&str; 7] =
    ["armour", "infantry", "anti-tank", "mortars", "transport", "air", "mines"];
const TRIALS: u64 = 48;
const GAMES: usize = 24;
const GENERATED: u64 = 24;
/// Each trial multiplies or divides every weight by e to this power.
const STRIDE: f64 = 0.45;
const USUAL_RATE: f64 = 0.4;
/// A pull back to the starting weights, which keeps those that hardly matter from wandering.
const TETHER: f64 = 0.01;

struct Weight {
    role: String,
    term: String,
    start: f64,
    tuned: bool,
}

struct Book {
    file: toml::Table,
    /// The name of the table that is tuned.
    table: &'static str,
    weights: Vec<Weight>,
}

impl Book {
    fn table(&self, shifts: &[f64]) -> String {
        let mut text = format!("[{}]", self.table);
        let shifted: Vec<_> = self.weights.iter().zip(shifts).collect();
        for role in shifted.chunk_by(|a, b| a.0.role == b.0.role) {
            let term = |(weight, shift): &(&Weight, &f64)| {
                format!("{} = {:.3}", weight.term, weight.start * shift.exp())
            };
            let terms: Vec<_> = role.iter().map(term).collect();
            text += &format!("\n{} = {{ {} }}", role[0].0.role, terms.join(", "));
        }
        text
    }

    fn doctrines(&self, shifts: &[f64]) -> Vec<Doctrine> {
        let source = Source::new("trial", &format!("{}\n{}", self.file, self.table(shifts)));
        Doctrine::from_weights(&source).expect("the file was read once already")
    }
}

/// One game: the trial's doctrine for `side`, against a doctrine or else `greedy`.
struct Game<'a> {
    trial: &'a Doctrine,
    opponent: Option<&'a Doctrine>,
    side: Side,
    seed: u64,
}

impl Visitor for Game<'_> {
    type Output = f64;

    fn visit<G: RuleSet>(self, start: &G) -> f64 {
        let mut opponent: Box<dyn Agent<G>> = match self.opponent {
            Some(doctrine) => Box::new(doctrine.clone()),
            None => "greedy".parse::<Spec>().expect("it is built in").agent(start, !self.side),
        };
        let mut agents: [&mut dyn Agent<G>; 2] = [&mut self.trial.clone(), &mut *opponent];
        agents.rotate_left(self.side as usize);
        let outcome = battle(start, agents, self.seed).outcome;
        let lead = f64::from(outcome.points[self.side] - outcome.points[!self.side]);
        0.5 * outcome.score(self.side) + 0.5 * (lead / 40.0).tanh()
    }
}

/// The mean result of `trial` in the games that `seed` picks.
fn fitness(trial: &[Doctrine], current: &[Doctrine], scenarios: &[Scenario], seed: u64) -> f64 {
    let mut rng = Rng::new(seed);
    let mut game = || {
        let built_in =
            scenarios.len().checked_sub(GENERATED as usize).unwrap_or(scenarios.len()).max(1);
        let scenario = &scenarios[{
            let pool = [built_in, scenarios.len()][rng.below(2)];
            rng.below(pool)
        }];
        let (side, listings) = (Side::BOTH[rng.below(2)], catalogue(Some(scenario)));
        let mut suited = |side: Side| {
            let suits = |&index: &usize| {
                let name = format!("doctrine:{}", current[index].name());
                listings
                    .iter()
                    .any(|l| l.name == name && l.suits.contains(&scenario.board().sides[side].name))
            };
            let suited: Vec<_> = (0..current.len()).filter(suits).collect();
            suited[rng.below(suited.len())]
        };
        let (trial, opponent) = (&trial[suited(side)], &current[suited(!side)]);
        scenario.visit(Game {
            trial,
            opponent: (rng.below(3) > 0).then_some(opponent),
            side,
            seed: rng.bits(),
        })
    };
    (0..GAMES).map(|_| game()).sum::<f64>() / GAMES as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let text = std::fs::read_to_string(args.next().ok_or("name the weights file")?)?;
    let rules = args.next().ok_or("name the rule set")?;
    let generations: u64 = args.next().map_or(Ok(100), |count| count.parse())?;
    let rate: f64 = args.next().map_or(Ok(USUAL_RATE), |rate| rate.parse())?;
    Doctrine::from_weights(&Source::new("the weights file", &text))?;
    let generated = (0..GENERATED).map(|seed| format!("random:{rules}:{}", (1 << 32) + seed));
    let mut names: Vec<_> = args.collect();
    if names.is_empty() {
        names.extend(Scenario::built_in().map(String::from).chain(generated));
    }
    let mut scenarios =
        names.par_iter().map(|name| Scenario::load(name)).collect::<Result<Vec<_>, _>>()?;
    scenarios.retain(|scenario| scenario.rules() == rules);

    let first = scenarios.first().ok_or("no scenario is of that rule set")?;
    let table = if first.board().by_cards { "by_cards" } else { "base" };
    let mut file: toml::Table = text.parse()?;
    let base: std::collections::BTreeMap<String, std::collections::BTreeMap<String, f64>> =
        file.remove(table).ok_or(format!("there is no [{table}]"))?.try_into()?;
    let weights = base.into_iter().flat_map(|(role, terms)| {
        let tuned = DISPERSED.contains(&&*role) == (rules == "tafelblitz");
        terms.into_iter().map(move |(term, start)| Weight {
            role: role.clone(),
            term,
            start,
            tuned,
        })
    });
    let book = Book { file, table, weights: weights.collect() };

    let mut shifts = vec![0.0; book.weights.len()];
    for generation in 1..=generations {
        let current = book.doctrines(&shifts);
        let trial = |number| {
            let mut rng = Rng::new((generation << 32) + number);
            let signs: Vec<f64> = book
                .weights
                .iter()
                .map(|weight| if weight.tuned { [-1.0, 1.0][rng.below(2)] } else { 0.0 })
                .collect();
            let seed = rng.bits();
            let [more, less] = [STRIDE, -STRIDE].map(|stride| {
                let tried: Vec<_> =
                    shifts.iter().zip(&signs).map(|(shift, sign)| shift + stride * sign).collect();
                fitness(&book.doctrines(&tried), &current, &scenarios, seed)
            });
            (signs, (more - less) / (2.0 * STRIDE))
        };
        let trials: Vec<_> = (0..TRIALS).into_par_iter().map(trial).collect();
        for (index, shift) in shifts.iter_mut().enumerate() {
            let slope = trials.iter().map(|(signs, slope)| signs[index] * slope).sum::<f64>()
                / TRIALS as f64;
            *shift += rate * slope / STRIDE - TETHER * *shift;
        }
        if generation % 10 == 0 || generation == generations {
            println!("# generation {generation}\n{}\n", book.table(&shifts));
        }
    }
    Ok(())
}
