//! Fits the appraisal that ends search's rollouts, and prints it as TOML.
//!
//! `cargo run --release --example fit -- RULES [MILLIONS_OF_STEPS]`
//!
//! Doctrines play each other, with a few slips, on the rule set's built-in battles and on generated
//! ones. Each position is then moved toward a blend of the later ones and the final lead, which is
//! TD(λ). Its seeds start at 2^32, clear of any that results are reported on.

use rayon::prelude::*;
use sandtable_agents::appraisal::{
    Curve, Fit, OF_A_UNIT, OF_GROUND, Rows, Surveyor, Troops, WIDTH, telling_lead,
};
use sandtable_agents::{Spec, suited_doctrines};
use sandtable_engine::{Menu, Rng, RuleSet, Scenario, SeededDice, Side, Visitor, derive_seed};
use std::error::Error;

const GENERATED: u64 = 40;
/// The most that a side slips: one decision in this many, taken by `greedy` or by lot.
const SLIPS: usize = 10;
const EPOCHS: usize = 6;
/// The games that are played for each step of the weights.
const BATCH: usize = 16;
const RATE: f32 = 0.004;
const LAMBDA: f32 = 0.8;
/// One game in this many is kept back, to measure the fit.
const HELD_OUT: usize = 20;

/// Positions of one game, and how it ended.
struct Played {
    positions: Vec<Rows>,
    lead: f32,
    telling: f32,
    troops: Troops,
}

struct Play<'a> {
    /// The doctrines that suit each side.
    suited: &'a [Vec<Spec>; 2],
    seed: u64,
    steps: usize,
}

impl Visitor for Play<'_> {
    type Output = Vec<Played>;

    fn visit<G: RuleSet>(self, start: &G) -> Vec<Played> {
        let (mut rng, mut menu, mut games) = (Rng::new(self.seed), Menu::new(), Vec::new());
        let (mut surveyor, mut steps) = (Surveyor::default(), 0);
        let named = |name: &str| name.parse::<Spec>().expect("it is built in");
        let units = start.units(Side::First).count();
        while steps < self.steps {
            let mut agents = Side::BOTH.map(|side| {
                let doctrine = self.suited[side].get(rng.below(2 * self.suited[side].len()));
                let doctrine = doctrine.cloned().unwrap_or(named("doctrine"));
                let agents = [doctrine, named(["greedy", "random"][rng.below(2)])];
                (agents.map(|spec| spec.agent(start, side)), SLIPS << rng.below(4))
            });
            let (mut game, mut dice) = (start.clone(), SeededDice::new(rng.bits()));
            let (mut positions, mut turn) = (Vec::new(), 0);
            while let Some(side) = game.to_act() {
                // Rollouts end as a turn begins, so those positions matter most.
                let fresh = std::mem::replace(&mut turn, game.standing().turn) != turn;
                if (fresh && !(start.board().turnless && rng.below(8) > 0))
                    || rng.below(4 * units) == 0
                {
                    let mut rows = Rows::default();
                    surveyor.survey(&game, &mut rows);
                    positions.push(rows);
                }
                game.menu(&mut menu);
                let (agents, slips) = &mut agents[side];
                let agent = &mut agents[usize::from(rng.below(*slips) == 0)];
                let order = agent.choose(game.view(side), &menu, &mut rng);
                game.step(&order, &mut dice, &mut ()).expect("built-in agents give legal orders");
                steps += 1 + units / 30;
            }
            let [first, second] = game.standing().points;
            games.push(Played {
                positions,
                lead: (first - second) as f32,
                telling: telling_lead(start),
                troops: Troops::of(start),
            });
        }
        games
    }
}

fn slope_of_ogive(x: f32) -> f32 {
    (1.0 + x * x).sqrt().powi(-3)
}

/// Adds to `slopes` those of a loss that changes by `pull` with each output of `curve`.
fn back<const N: usize>(curve: &Curve, inputs: &[f32; N], pull: [f32; 2], slopes: &mut Curve) {
    let (hidden, mut inner) = (curve.hidden(inputs), [0.0; WIDTH]);
    let add = |to: &mut [f32; WIDTH], row: &[f32; WIDTH], times: f32| {
        to.iter_mut().zip(row).for_each(|(to, from)| *to += times * from);
    };
    for (output, pull) in pull.into_iter().enumerate() {
        add(&mut slopes.0[N + 1 + output], &hidden, pull);
        slopes.0[N + 3][output] += pull;
        add(&mut inner, &curve.0[N + 1 + output], pull);
    }
    let inner = std::array::from_fn(|lane| if hidden[lane] > 0.0 { inner[lane] } else { 0.0 });
    for (row, &input) in slopes.0.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        add(row, &inner, input);
    }
}

fn learn(fit: &Fit, game: &Played, slopes: &mut Fit) {
    let mut target = game.lead;
    for rows in game.positions.iter().rev() {
        let lead = fit.lead(rows);
        let pull = ((lead - target) / game.telling).clamp(-2.0, 2.0) / game.telling;
        for row in &rows.units {
            let outputs = fit.unit.at(&row.inputs);
            let pulls = [0, 1].map(|at| pull * 0.5 * row.stakes[at] * slope_of_ogive(outputs[at]));
            back(&fit.unit, &row.inputs, pulls, &mut slopes.unit);
        }
        for row in &rows.ground {
            let [first, second] = row.inputs.each_ref().map(|inputs| fit.ground.at(inputs));
            let pulls =
                [0, 1].map(|at| pull * row.stakes[at] * slope_of_ogive(first[at] - second[at]));
            back(&fit.ground, &row.inputs[0], pulls, &mut slopes.ground);
            back(&fit.ground, &row.inputs[1], pulls.map(|pull| -pull), &mut slopes.ground);
        }
        target = LAMBDA * target + (1.0 - LAMBDA) * lead;
    }
}

fn filled(mut weight: impl FnMut() -> f32) -> Fit {
    let mut curve = |inputs| {
        Curve((0..inputs + Curve::OTHER_ROWS).map(|_| std::array::from_fn(|_| weight())).collect())
    };
    Fit { troops: Troops::default(), unit: curve(OF_A_UNIT), ground: curve(OF_GROUND) }
}

fn weights(fit: &mut Fit) -> impl Iterator<Item = &mut f32> {
    fit.unit.0.iter_mut().chain(&mut fit.ground.0).flatten()
}

/// The part of the final lead's square that is left unexplained by `guess`.
fn unexplained(games: &[Played], guess: impl Fn(&Rows) -> f32) -> f32 {
    let (mut missed, mut all) = (0.0, 0.0);
    for game in games {
        for rows in &game.positions {
            missed += f64::from((guess(rows) - game.lead) / game.telling).powi(2);
            all += f64::from(game.lead / game.telling).powi(2);
        }
    }
    (missed / all) as f32
}

/// Adam, with a rate that falls to nothing.
fn train(games: &[Played], rng: &mut Rng) -> Fit {
    let mut fit = filled(|| 0.5 * (rng.fraction() - 0.5));
    let mut moments = vec![[0.0_f32; 2]; weights(&mut fit).count()];
    let steps = EPOCHS * games.len() / BATCH;
    for step in 0..steps {
        let mut slopes = filled(|| 0.0);
        (0..BATCH).for_each(|_| learn(&fit, &games[rng.below(games.len())], &mut slopes));
        let rate = RATE * (1.0 - step as f32 / steps as f32) * (step as f32 / 200.0).min(1.0);
        for ((weight, slope), [mean, square]) in
            weights(&mut fit).zip(weights(&mut slopes)).zip(&mut moments)
        {
            *mean += 0.1 * (*slope - *mean);
            *square += 0.005 * (*slope * *slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-6) + 0.01 * *weight);
        }
    }
    fit
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let rules = args.next().ok_or("name the rule set")?;
    let millions: f64 = args.next().map_or(Ok(12.0), |millions| millions.parse())?;
    // A rescue pays nothing for units or ground, so there is nothing in it to fit.
    let built_in: Vec<_> = Scenario::battles().filter(|name| name.starts_with(&rules)).collect();
    let generated = (0..GENERATED).map(|seed| format!("random:{rules}:{}", (1 << 32) + seed));
    let half = 5e5 * millions;
    let shares = built_in.iter().map(|&name| (name.to_owned(), half / built_in.len() as f64));
    let shares: Vec<_> =
        shares.chain(generated.map(|name| (name, half / GENERATED as f64))).collect();
    let play = |(number, (name, steps)): (usize, &(String, f64))| {
        let scenario = Scenario::load(name)?;
        let suited = Side::BOTH.map(|side| {
            suited_doctrines(&scenario, side).iter().filter_map(|name| name.parse().ok()).collect()
        });
        let seed = derive_seed(1 << 32, number as u64);
        Ok(scenario.visit(Play { suited: &suited, seed, steps: *steps as usize }))
    };
    let games: Result<Vec<_>, sandtable_engine::Error> =
        shares.par_iter().enumerate().with_max_len(1).map(play).collect();
    let (mut kept, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in games?.into_iter().flatten().enumerate() {
        if number % HELD_OUT == 0 { &mut held_out } else { &mut kept }.push(game);
    }
    let fit = train(&kept, &mut Rng::new(1 << 32));

    println!(
        "# Made by `cargo run --release --example fit -- {rules} {millions}`, from {} games.",
        kept.len()
    );
    println!(
        "# On {} others it leaves {:.0}% of the final lead's square unexplained; the lead so far leaves {:.0}%.",
        held_out.len(),
        100.0 * unexplained(&held_out, |rows| fit.lead(rows)),
        100.0 * unexplained(&held_out, |rows| rows.lead),
    );
    let mean = |part: fn(Troops) -> f32| {
        kept.iter().map(|game| part(game.troops)).sum::<f32>() / kept.len() as f32
    };
    let [dispersed, by_dice] = [mean(|troops| troops.dispersed), mean(|troops| troops.by_dice)];
    println!("troops = {{ dispersed = {dispersed:.2}, by_dice = {by_dice:.2} }}");
    for (name, curve) in [("unit", &fit.unit), ("ground", &fit.ground)] {
        let row =
            |row: &[f32; WIDTH]| format!("  [{}],\n", row.map(|x| format!("{x:.3}")).join(", "));
        println!("{name} = [\n{}]", curve.0.iter().map(row).collect::<String>());
    }
    Ok(())
}
