//! Tunes one table of the doctrines' weights by self-play, and prints it.
//!
//! `cargo run --release --example tune -- WEIGHTS.toml RULES TABLE [GENERATIONS [RATE [SCENARIO...]]]`
//!
//! TABLE is `base`, which all doctrines share, or `stress`, which is each one's own; for troops who
//! move by dice, the table that takes its place is tuned. Only the rows that the rule set uses change. Naming
//! a few small scenarios is quicker than the usual mix of built-in and generated ones.
//!
//! If RULES is a folder that `scripts/practice_books.py` wrote, `base` is the table of the general school.
//!
//! It is an evolution strategy on the logarithms of the weights, so none changes sign. Each trial
//! and its mirror image play the same games, against the current weights and against `greedy`. Its
//! seeds start at 2^32, clear of any that results are reported on. The table so far is printed after
//! every tenth generation, so a run can be taken up again.

#[path = "common/practice_books.rs"]
mod practice_books;

use rayon::prelude::*;
use sandtable_agents::appraisal::Troops;
use sandtable_agents::{Agent, Doctrine, Spec, suited_doctrines};
use sandtable_engine::{Rng, RuleSet, Scenario, Side, Source, Visitor};
use sandtable_eval::battle;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

/// The roles of dispersed troops.
const DISPERSED: [&str; 7] =
    ["armour", "infantry", "anti-tank", "mortars", "transport", "air", "mines"];
/// The usual doctrines of the general school, which alone are tried for its table.
const USUAL: [&str; 2] = ["firing-line", "rush"];
/// The trials of each doctrine in a generation, and the games of each trial.
const TRIALS: usize = 16;
const GAMES: usize = 12;
const GENERATED: u64 = 24;
/// Each trial multiplies or divides every weight by e to this power.
const STRIDE: f64 = 0.45;
const USUAL_RATE: f64 = 0.4;
/// A pull back to the starting weights, which keeps those that hardly matter from wandering.
const TETHER: f64 = 0.01;

struct Weight {
    /// A role, or a doctrine.
    row: String,
    term: String,
    start: f64,
}

struct Book {
    /// The file without that table.
    rest: String,
    /// The name of the table that is tuned.
    table: &'static str,
    weights: Vec<Weight>,
}

impl Book {
    fn table(&self, shifts: &[f64]) -> String {
        let mut text = format!("[{}]", self.table);
        let shifted: Vec<_> = self.weights.iter().zip(shifts).collect();
        for row in shifted.chunk_by(|a, b| a.0.row == b.0.row) {
            let term = |(weight, shift): &(&Weight, &f64)| {
                format!("{} = {:.3}", weight.term, weight.start * shift.exp())
            };
            let terms: Vec<_> = row.iter().map(term).collect();
            text += &format!("\n{} = {{ {} }}", row[0].0.row, terms.join(", "));
        }
        text
    }

    fn doctrines(&self, shifts: &[f64]) -> Vec<Doctrine> {
        let source = Source::new("trial", &format!("{}\n{}", self.rest, self.table(shifts)));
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

struct CountTroops;

impl Visitor for CountTroops {
    type Output = Troops;

    fn visit<G: RuleSet>(self, start: &G) -> Troops {
        Troops::of(start)
    }
}

/// One side of one scenario.
struct Seat<'a> {
    scenario: &'a Scenario,
    side: Side,
    /// The doctrines that suit it, and those that suit its enemy, by their places in the file.
    suited: [Vec<usize>; 2],
}

fn seats<'a>(scenario: &'a Scenario, doctrines: &[Doctrine]) -> [Seat<'a>; 2] {
    let suited = |side: Side| {
        let names = suited_doctrines(scenario, side);
        let suits =
            |&place: &usize| names.contains(&format!("doctrine:{}", doctrines[place].name()));
        (0..doctrines.len()).filter(suits).collect()
    };
    Side::BOTH.map(|side| Seat { scenario, side, suited: [suited(side), suited(!side)] })
}

/// The mean result of `trial` in the games that `seed` picks.
fn fitness(trial: &Doctrine, current: &[Doctrine], seats: &[&Seat], seed: u64) -> f64 {
    let mut rng = Rng::new(seed);
    let mut game = || {
        let Seat { scenario, side, suited: [_, enemies] } = seats[rng.below(seats.len())];
        let opponent = enemies.get(rng.below(enemies.len())).filter(|_| rng.below(3) > 0);
        let opponent = opponent.map(|&place| &current[place]);
        scenario.visit(Game { trial, opponent, side: *side, seed: rng.bits() })
    };
    (0..GAMES).map(|_| game()).sum::<f64>() / GAMES as f64
}

/// The built-in battles, each often enough that together they match the generated ones.
fn usual_mix(rules: &str) -> Vec<String> {
    let generated = (0..GENERATED).map(|seed| format!("random:{rules}:{}", (1 << 32) + seed));
    (0..5).flat_map(|_| Scenario::battles()).map(String::from).chain(generated).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let text = std::fs::read_to_string(args.next().ok_or("name the weights file")?)?;
    let rules = args.next().ok_or("name the rule set")?;
    let shared = args.next().filter(|table| ["base", "stress"].contains(&&**table));
    let shared = shared.ok_or("name the table: base or stress")? == "base";
    let generations: u64 = args.next().map_or(Ok(100), |count| count.parse())?;
    let rate: f64 = args.next().map_or(Ok(USUAL_RATE), |rate| rate.parse())?;
    let doctrines = Doctrine::from_weights(&Source::new("the weights file", &text))?;
    let names = Some(Vec::from_iter(args)).filter(|names| !names.is_empty());
    let is_general = Path::new(&rules).is_dir();
    let battles = if is_general {
        practice_books::battles(&rules, 2)?
    } else {
        let names = names.unwrap_or_else(|| usual_mix(&rules));
        let all = names.iter().map(|name| Scenario::load(name)).collect::<Result<Vec<_>, _>>()?;
        all.into_iter().filter(|one| one.rules() == rules).collect()
    };
    let scenarios = battles.iter();
    let seats: Vec<_> = scenarios.flat_map(|scenario| seats(scenario, &doctrines)).collect();
    let suits = |place| {
        (place, Vec::from_iter(seats.iter().filter(|seat| seat.suited[0].contains(&place))))
    };
    let is_entered = |&place: &usize| !is_general || USUAL.contains(&doctrines[place].name());
    let entered: Vec<_> = (0..doctrines.len())
        .filter(is_entered)
        .map(suits)
        .filter(|(_, seats)| !seats.is_empty())
        .collect();

    let troops =
        seats.first().ok_or("no scenario is of that rule set")?.scenario.visit(CountTroops);
    let table = [["stress", "stress_by_dice"], ["base", "by_dice"]][usize::from(shared)]
        [usize::from(troops.by_dice > 0.5)];
    let table = if is_general && shared { "general" } else { table };
    let mut file: toml::Table = text.parse()?;
    let rows: BTreeMap<String, BTreeMap<String, f64>> =
        file.remove(table).ok_or(format!("there is no [{table}]"))?.try_into()?;
    let weights = rows.into_iter().flat_map(|(row, terms)| {
        terms.into_iter().map(move |(term, start)| Weight { row: row.clone(), term, start })
    });
    let book = Book { rest: file.to_string(), table, weights: weights.collect() };
    let is_tried = |weight: &Weight, doctrine: usize| match shared {
        true => is_general || DISPERSED.contains(&&*weight.row) == (troops.dispersed > 0.5),
        false => weight.row == doctrines[doctrine].name(),
    };

    let mut shifts = vec![0.0; book.weights.len()];
    for generation in 1..=generations {
        let current = book.doctrines(&shifts);
        let trial = |number: usize| {
            let (doctrine, seats) = &entered[number / TRIALS];
            let mut rng = Rng::new((generation << 32) + number as u64);
            // Roles have much in common, so every other trial moves a term alike in all of them.
            let mut drawn = BTreeMap::new();
            let sign = |weight: &Weight| {
                let key =
                    (weight.term.clone(), number.is_multiple_of(2).then(|| weight.row.clone()));
                let sign = *drawn.entry(key).or_insert_with(|| [-1.0, 1.0][rng.below(2)]);
                if is_tried(weight, *doctrine) { sign } else { 0.0 }
            };
            let signs: Vec<f64> = book.weights.iter().map(sign).collect();
            let seed = rng.bits();
            let [more, less] = [STRIDE, -STRIDE].map(|stride| {
                let tried: Vec<_> =
                    shifts.iter().zip(&signs).map(|(shift, sign)| shift + stride * sign).collect();
                fitness(&book.doctrines(&tried)[*doctrine], &current, seats, seed)
            });
            (signs, (more - less) / (2.0 * STRIDE))
        };
        let trials: Vec<_> = (0..TRIALS * entered.len()).into_par_iter().map(trial).collect();
        for (index, shift) in shifts.iter_mut().enumerate() {
            let tried = trials.iter().filter(|(signs, _)| signs[index] != 0.0);
            let slope = tried.clone().map(|(signs, slope)| signs[index] * slope).sum::<f64>()
                / tried.count().max(1) as f64;
            *shift += rate * slope / STRIDE - TETHER * *shift;
        }
        if generation % 10 == 0 || generation == generations {
            println!("# generation {generation}\n{}\n", book.table(&shifts));
        }
    }
    Ok(())
}
