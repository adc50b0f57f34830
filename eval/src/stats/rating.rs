//! Bradley–Terry ratings on the Elo scale, with a term for each scenario's first side.

use super::equilibrium::equilibrium;
use super::fit::fit;
use super::{ELO_PER_LOGIT, FARTHEST_ELO, Tally};
use serde::Serialize;

/// An agent's strength, relative to the mean of its group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The agent's name.
    pub agent: String,
    /// Its rating. A lead of 400 is odds of ten to one, on even ground.
    pub elo: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The games that it played.
    pub games: u64,
    /// Agents that are linked by games share a number, from 1. Others cannot be compared.
    pub group: usize,
    /// Its share of the equilibrium mix, if every agent has met every other.
    pub equilibrium: Option<f64>,
    /// Its mean score against each agent, in the order of the ratings.
    pub scores: Vec<Option<f64>>,
}

/// What it is worth to have a scenario's first side, in Elo.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Advantage {
    /// The scenario's name.
    pub scenario: String,
    /// The advantage.
    pub elo: f64,
    /// The lower end of its 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// How a field of agents compares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The games behind it.
    pub games: u64,
    /// The agents, by group, and the strongest first.
    pub ratings: Vec<Rating>,
    /// The scenarios, where the sides are known.
    pub advantages: Vec<Advantage>,
    /// Whether every agent is linked to every other by some chain of games.
    pub connected: bool,
}

/// For each agent, the number of its group, from 1.
fn groups(count: usize, met: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut groups, mut number) = (vec![0; count], 0);
    let mut rest = Vec::from_iter((0..count).rev());
    while let Some(first) = rest.pop() {
        let mut linked = vec![first];
        number += 1;
        while let Some(agent) = linked.pop() {
            groups[agent] = number;
            linked.extend(rest.extract_if(.., |&mut other| met(agent, other)));
        }
    }
    groups
}

pub(crate) fn rate(names: &[String], scenarios: &[String], tally: &Tally) -> Standings {
    let count = names.len();
    let mut scored = vec![vec![0.0; count]; count];
    for (matchup, (games, total)) in tally.results() {
        let [a, b] = matchup.agents;
        scored[a][b] += total;
        scored[b][a] += games - total;
    }
    let games = |a: usize, b: usize| scored[a][b] + scored[b][a];
    let score = |a: usize, b: usize| (games(a, b) > 0.0).then(|| scored[a][b] / games(a, b));
    let mix =
        equilibrium(&Vec::from_iter((0..count).map(|a| (0..count).map(|b| score(a, b)).collect())));
    let groups = groups(count, |a, b| games(a, b) > 0.0);
    let fitted = fit(tally, &groups);
    let in_elo = |at: usize| {
        let [elo, below, above] = fitted[at].map(|logit| logit * ELO_PER_LOGIT);
        [elo, elo - below.min(FARTHEST_ELO), elo + above.min(FARTHEST_ELO)]
    };
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| groups[a].cmp(&groups[b]).then(fitted[b][0].total_cmp(&fitted[a][0])));
    let rating = |&agent: &usize| {
        let [elo, low, high] = in_elo(agent);
        Rating {
            agent: names[agent].clone(),
            elo,
            low,
            high,
            games: (0..count).map(|other| games(agent, other)).sum::<f64>() as u64,
            group: groups[agent],
            equilibrium: mix.as_ref().map(|mix| mix[agent]),
            scores: order.iter().map(|&other| score(agent, other)).collect(),
        }
    };
    let advantage = |(number, scenario): (usize, &String)| {
        let [elo, low, high] = in_elo(count + number);
        Advantage { scenario: scenario.clone(), elo, low, high }
    };
    Standings {
        games: scored.iter().flatten().sum::<f64>() as u64,
        ratings: order.iter().map(rating).collect(),
        advantages: scenarios.iter().enumerate().map(advantage).collect(),
        connected: groups.iter().all(|&group| group == 1),
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Matchup, Z};
    use super::*;

    /// Each seed has a pair for each of `meetings`. The earlier agent's scores with the first side and
    /// with the second are the same in all of them, and come up so many times.
    fn rated(count: usize, meetings: &[[usize; 2]], seeds: &[([f64; 2], usize)]) -> Standings {
        let mut tally = Tally::new(count, 1);
        for &([first, second], times) in seeds {
            let game = |agents, score| (Matchup { agents, scenario: Some(0) }, score);
            let pair = |&[a, b]: &[usize; 2]| [game([a, b], first), game([b, a], 1.0 - second)];
            (0..times).for_each(|_| tally.add(meetings.iter().flat_map(pair).collect()));
        }
        let names: Vec<_> = (0..count).map(|number| number.to_string()).collect();
        rate(&names, &["ground".into()], &tally)
    }

    #[test]
    fn strength_is_told_apart_from_the_side() {
        // It wins 9 in 10 with the first side and 1 in 2 with the second: each is worth odds of 3.
        let seeds =
            [([0.0, 0.0], 5000), ([0.0, 1.0], 5000), ([1.0, 0.0], 45_000), ([1.0, 1.0], 45_000)];
        let standings = rated(2, &[[0, 1]], &seeds);
        let (ratings, advantage) = (&standings.ratings, &standings.advantages[0]);
        assert!(
            (ratings[0].elo - 190.85 / 2.0).abs() < 0.1 && (advantage.elo - 190.85).abs() < 0.1
        );
        assert!((ratings[0].elo + ratings[1].elo).abs() < 1e-6);
        // The lead is the mean of two independent logits.
        let error = (1.0 / (1e5 * 0.09) + 1.0 / (1e5 * 0.25_f64)).sqrt() / 2.0;
        assert!((ratings[0].high - ratings[0].low - Z * error * ELO_PER_LOGIT).abs() < 0.01);
        assert_eq!(
            (&ratings[0].scores, ratings[0].equilibrium),
            (&vec![None, Some(0.7)], Some(1.0))
        );
    }

    #[test]
    fn more_pairings_on_the_same_seeds_say_no_more_of_the_sides() {
        // The seed alone decides which side wins, so this is a coin thrown 400 times. Its logit has
        // an error of 0.1, and 1.966 of those are 34.2 Elo.
        let seeds = [([1.0, 0.0], 200), ([0.0, 1.0], 200)];
        for (count, meetings) in [(2, &[[0, 1]][..]), (3, &[[0, 1], [0, 2], [1, 2]])] {
            let advantage = &rated(count, meetings, &seeds).advantages[0];
            assert!((advantage.high - 34.2).abs() < 0.1, "{advantage:?}");
        }
    }

    #[test]
    fn perfect_scores_stay_finite_and_in_order() {
        let ratings = rated(3, &[[0, 1], [0, 2], [1, 2]], &[([1.0, 1.0], 100_000)]).ratings;
        assert!(ratings.iter().all(|rating| rating.low.is_finite() && rating.low < rating.high));
        assert!(ratings[0].agent == "0" && ratings[2].agent == "2" && ratings[0].elo < 3000.0);
    }

    #[test]
    fn a_clean_sweep_leaves_the_lead_and_the_side_advantage_open() {
        let standings = rated(2, &[[0, 1]], &[([1.0, 1.0], 40)]);
        let (winner, advantage) = (&standings.ratings[0], &standings.advantages[0]);
        // An agent that loses one game in 100,000 is 2,000 ahead, and would have done just this.
        assert!(winner.low > 0.0 && winner.high > 1000.0, "{winner:?}");
        assert!(advantage.low < -200.0 && advantage.high > 200.0, "{advantage:?}");
    }

    #[test]
    fn agents_that_no_games_link_are_in_separate_groups() {
        let close = [([0.0, 0.0], 3), ([0.0, 1.0], 4), ([1.0, 0.0], 5), ([1.0, 1.0], 6)];
        let standings = rated(5, &[[0, 2], [1, 3]], &close);
        let groups: Vec<_> = standings.ratings.iter().map(|one| (&*one.agent, one.group)).collect();
        assert_eq!(
            (standings.connected, groups),
            (false, vec![("0", 1), ("2", 1), ("1", 2), ("3", 2), ("4", 3)])
        );
        assert!((standings.ratings[0].elo - standings.ratings[2].elo).abs() < 1e-6);
        // Nothing is known of one that has not played.
        assert_eq!(standings.ratings[4].high, FARTHEST_ELO);
    }
}
