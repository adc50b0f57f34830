//! Reply and counter-reply, until neither side gains.

use super::field::{Field, Mix, Player};
use super::reply::{race, replies};
use super::{Findings, Search, finals};
use crate::Entrant;
use crate::stats::solve;
use sandtable_engine::plan::Plan;
use sandtable_engine::{Error, Rng, Side};

const MOST_ROUNDS: u32 = 6;
/// A reply must gain this much on its side's present mix.
const GAIN: f64 = 0.02;
/// A smaller share than this is taken for none.
const LEAST_SHARE: f64 = 0.01;
/// The games of a cell of the table, for each thousand of a search.
const IN_A_CELL: usize = 32;

/// Shares without the smallest, that still add up to 1.
pub(super) fn tidied(shares: &[f64]) -> Vec<f64> {
    let kept = shares.iter().map(|&share| if share < LEAST_SHARE { 0.0 } else { share });
    let total: f64 = kept.clone().sum();
    kept.map(|share| share / total).collect()
}

pub(super) fn mix<'a>(plans: &'a [Plan], shares: &[f64]) -> Mix<'a> {
    let all = plans.iter().map(Player::Plan).zip(shares.iter().copied());
    all.filter(|&(_, share)| share > 0.0).collect()
}

/// Both sides' plans, and the first side's mean value with each of its own against each of the second's.
struct Table<'a> {
    field: &'a dyn Field,
    plans: [Vec<Plan>; 2],
    values: Vec<Vec<f64>>,
    games: usize,
    seed: u64,
}

impl Table<'_> {
    /// Adds a plan, and gives its side's value against each of the enemy's.
    fn add(&mut self, side: Side, plan: Plan) -> Result<Vec<f64>, Error> {
        let mut values = Vec::new();
        for enemy in &self.plans[!side] {
            let enemy = vec![(Player::Plan(enemy), 1.0)];
            let played = self.field.series((side, &[&plan]), &enemy, self.seed, 0..self.games)?;
            values.push(played[0].iter().map(|game| game.value).sum::<f64>() / self.games as f64);
        }
        match side {
            Side::First => self.values.push(values.clone()),
            Side::Second => {
                self.values.iter_mut().zip(&values).for_each(|(row, value)| row.push(1.0 - value))
            }
        }
        self.plans[side].push(plan);
        Ok(values)
    }

    /// Each side's best mix, and what it is worth.
    fn solved(&self) -> ([Vec<f64>; 2], [f64; 2]) {
        let shares = solve(&self.values).map(|shares| tidied(&shares));
        let rows = self.values.iter().map(|row| dot(row, &shares[1]));
        let value = dot(&Vec::from_iter(rows), &shares[0]);
        (shares, [value, 1.0 - value])
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn against_replies(field: &dyn Field, search: &Search, rng: &mut Rng) -> Result<Findings, Error> {
    let (side, games) = (search.side, search.games as usize);
    let in_a_cell = (games * IN_A_CELL / 1000).max(8);
    let mut table = Table {
        field,
        plans: Default::default(),
        values: Vec::new(),
        games: in_a_cell,
        seed: rng.bits(),
    };
    for side in Side::BOTH {
        let usual = field.proposals(side, rng).iter().find_map(|plan| field.filed(side, plan));
        table.add(side, usual.unwrap_or_default())?;
    }
    let (mut rounds, mut settled, mut others) = (0, false, Vec::new());
    while rounds < MOST_ROUNDS && !settled {
        (rounds, settled) = (rounds + 1, true);
        for replier in [side, !side] {
            let (shares, worth) = table.solved();
            let enemy = mix(&table.plans[!replier], &shares[!replier]);
            let mut found = replies(field, (replier, &table.plans[replier]), &enemy, games, rng)?;
            let best = found.remove(0);
            if replier == side {
                others = found;
            }
            if !table.plans[replier].contains(&best) {
                settled &=
                    dot(&table.add(replier, best)?, &shares[!replier]) < worth[replier] + GAIN;
            }
        }
    }
    let (shares, _) = table.solved();
    let by_share = |side: Side| {
        let mut ranked = Vec::from_iter(table.plans[side].iter().zip(&shares[side]));
        ranked.sort_by(|a, b| b.1.total_cmp(a.1));
        let needed = ranked.iter().filter(|it| *it.1 > 0.0).count();
        (Vec::from_iter(ranked.into_iter().map(|it| it.0.clone())), needed)
    };
    let ((mut own, needed), (mut theirs, kept)) = (by_share(side), by_share(!side));
    own.splice(needed..needed, others);
    theirs.truncate(kept);
    let own = finals::different(
        field,
        (side, own, needed),
        &mix(&table.plans[!side], &shares[!side]),
        rng,
    )?;
    let findings = finals::judge(field, search, own, (None, &theirs), rng)?;
    Ok(Findings { rounds, settled, ..findings })
}

/// An enemy whose games are slow meets only the plans that did best against two quick ones.
fn against_an_agent(
    field: &dyn Field,
    search: &Search,
    agent: &Entrant,
    rng: &mut Rng,
) -> Result<Findings, Error> {
    let (side, games, enemy) =
        (search.side, search.games as usize, vec![(Player::Agent(agent), 1.0)]);
    let quick = ["doctrine", "greedy"].map(|name| name.parse::<Entrant>().expect("it is built in"));
    let sparring = match agent.is_slow() {
        true => vec![(Player::Agent(&quick[0]), 0.75), (Player::Agent(&quick[1]), 0.25)],
        false => enemy.clone(),
    };
    let mut found = Vec::new();
    // Searches that start afresh end in different places.
    for _ in 0..4 {
        found.extend(replies(field, (side, &[]), &sparring, 2 * games, rng)?.into_iter().take(4));
    }
    let first_rung = (games / if agent.is_slow() { 1000 } else { 100 }).max(1);
    let best = race(field, (side, found.clone()), &enemy, (first_rung, rng.bits()))?;
    let own = finals::different(field, (side, [best, found].concat(), 1), &sparring, rng)?;
    let findings = finals::judge(field, search, own, (Some(agent), &[]), rng)?;
    Ok(Findings { rounds: 1, settled: true, ..findings })
}

pub(super) fn search(field: &dyn Field, search: &Search) -> Result<Findings, Error> {
    let rng = &mut Rng::new(search.seed);
    match &search.against {
        Some(agent) => against_an_agent(field, search, agent, rng),
        None => against_replies(field, search, rng),
    }
}
