//! The search for one side's best reply to a mix: generations of plans, each thinned by successive halving.

use super::field::{Field, Mix};
use sandtable_engine::plan::Plan;
use sandtable_engine::{Error, Rng, Side};

const GENERATIONS: usize = 4;
/// The games that each newcomer has. The better half then have twice as many, and so on, for so many rungs.
const FIRST_RUNG: usize = 4;
const RUNGS: usize = 4;
/// The plans that live on from a generation.
const PARENTS: usize = 4;
/// What each task costs a plan. Of two that do as well, the simpler wins.
const FUSS: f64 = 0.002;

fn fuss(plan: &Plan) -> f64 {
    let tasks: usize = plan.groups.iter().map(|group| group.tasks.len()).sum();
    FUSS * tasks as f64 / (plan.groups.len().max(1) as f64).sqrt()
}

/// The best few of some plans, the best first. Of those that play just alike, only the simplest is kept.
pub(super) fn race(
    field: &dyn Field,
    (side, plans): (Side, Vec<Plan>),
    enemy: &Mix,
    (first_rung, seed): (usize, u64),
) -> Result<Vec<Plan>, Error> {
    let mut left = Vec::from_iter(plans.into_iter().map(|plan| (plan, Vec::<f64>::new())));
    left.sort_by(|a, b| fuss(&a.0).total_cmp(&fuss(&b.0)));
    let mut played = 0;
    for rung in 0..RUNGS {
        let (games, plans) = (first_rung << rung, Vec::from_iter(left.iter().map(|it| &it.0)));
        let results = field.series((side, &plans), enemy, seed, played..games)?;
        let (mut twins, mut later) = (Vec::new(), results.iter());
        left.retain_mut(|(_, values)| {
            let Some(games) = later.next() else { return false };
            values.extend(games.iter().map(|game| game.value));
            let tracks = Vec::from_iter(games.iter().map(|game| &game.track));
            let is_new = !twins.contains(&tracks);
            twins.push(tracks);
            is_new
        });
        let merit = |(plan, values): &(Plan, Vec<f64>)| {
            values.iter().sum::<f64>() / games as f64 - fuss(plan)
        };
        left.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        left.truncate((left.len() / 2).max(PARENTS));
        played = games;
    }
    Ok(left.into_iter().map(|(plan, _)| plan).collect())
}

/// The survivors of each generation, the last generation's first, after about so many `games`. It starts from
/// the plain plans, and from any that are `known`.
pub(super) fn replies(
    field: &dyn Field,
    (side, known): (Side, &[Plan]),
    enemy: &Mix,
    games: usize,
    rng: &mut Rng,
) -> Result<Vec<Plan>, Error> {
    // Each rung after the first costs half as much as the first.
    let entrants = (games / GENERATIONS * 2 / (FIRST_RUNG * (RUNGS + 1))).max(2 * PARENTS);
    let plain = field.proposals(side, rng);
    let (mut parents, mut survivors) = (known.to_vec(), Vec::new());
    for generation in 0..GENERATIONS {
        let mut plans = parents.clone();
        let mut ideas = plain.iter().filter(|_| generation == 0).cloned();
        for _ in 0..4 * entrants.max(plain.len()) {
            let plan = match ideas.next() {
                Some(plan) => plan,
                None if plans.len() >= entrants => break,
                // A fresh start now and then gets out of a rut.
                None if parents.is_empty() || rng.below(4) == 0 => {
                    field.mutate(side, &plain[rng.below(plain.len())], rng)
                }
                None => field.mutate(side, &parents[rng.below(parents.len()) * rng.below(2)], rng),
            };
            if plans.iter().all(|other| other.groups != plan.groups) {
                plans.push(plan);
            }
        }
        parents = race(field, (side, plans), enemy, (FIRST_RUNG, rng.bits()))?;
        survivors.splice(..0, parents.iter().cloned());
    }
    let mut filed = Vec::<Plan>::new();
    for plan in survivors.iter().filter_map(|plan| field.filed(side, plan)) {
        if filed.iter().all(|other| other.groups != plan.groups) {
            filed.push(plan);
        }
    }
    match filed.is_empty() {
        true => {
            Err(Error::Invalid(format!("no plan was found for {}", field.board().sides[side].name)))
        }
        false => Ok(filed),
    }
}
