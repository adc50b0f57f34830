//! Bradley–Terry ratings on the Elo scale, with a term for each scenario's first side.

use super::equilibrium::equilibrium;
use super::{ELO_PER_LOGIT, Z};
use nalgebra::{DMatrix, DVector};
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

/// The results of one agent against another on one scenario, all by number. Scores are in halves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meeting {
    pub(crate) agents: [usize; 2],
    pub(crate) scenario: Option<usize>,
    /// Pairs, by the first agent's score with the first side and with the second.
    pub(crate) pairs: [[u64; 3]; 3],
    /// Single games, in which it had the first side.
    pub(crate) singles: [u64; 3],
}

/// Games that share their luck: how often they came up, and the score with each side.
type Cluster = (f64, [Option<f64>; 2]);

impl Meeting {
    fn clusters(&self) -> impl Iterator<Item = Cluster> {
        let score = |halves: usize| Some(halves as f64 / 2.0);
        let pairs = (0..9)
            .map(move |at| (self.pairs[at / 3][at % 3] as f64, [score(at / 3), score(at % 3)]));
        pairs.chain((0..3).map(move |at| (self.singles[at] as f64, [score(at), None])))
    }

    /// The games, and the first agent's total.
    fn totals(&self) -> (f64, f64) {
        let each = self.clusters().flat_map(|(count, scores)| {
            scores.into_iter().flatten().map(move |score| (count, score))
        });
        each.fold((0.0, 0.0), |(games, total), (count, score)| {
            (games + count, total + count * score)
        })
    }

    /// This much of a win and of a loss, which keep a perfect score finite.
    fn prior(&self, weight: f64) -> [Cluster; 2] {
        let paired = self.singles == [0; 3];
        [0.0, 1.0].map(|score| (weight, [Some(score), paired.then_some(score)]))
    }
}

/// For each agent, the first agent of its group.
fn groups(count: usize, meetings: &[&Meeting]) -> Vec<usize> {
    let mut groups: Vec<_> = (0..count).collect();
    for meeting in meetings {
        let [a, b] = meeting.agents.map(|agent| groups[agent]);
        if a != b {
            groups
                .iter_mut()
                .filter(|group| **group == a.max(b))
                .for_each(|group| *group = a.min(b));
        }
    }
    groups
}

/// The strengths and then the advantages, in logits, each with its variance.
///
/// Variances use the spread of the clusters themselves (a sandwich estimate), since the two games of
/// a pair are not independent, and a draw is not half of each result.
fn fit(meetings: &[&Meeting], groups: &[usize], scenarios: usize) -> Vec<(f64, f64)> {
    let (agents, size) = (groups.len(), groups.len() + scenarios);
    let mut met = vec![0.0_f64; agents];
    meetings.iter().flat_map(|meeting| meeting.agents).for_each(|agent| met[agent] += 1.0);
    let mut values = DVector::<f64>::zeros(size);
    for round in 1.. {
        // The constant pins each group's mean at zero. The small one settles an advantage that the
        // games cannot tell from strength, as when an agent always had the same side.
        let pin = |a: usize, b: usize| f64::from(a.max(b) < agents && groups[a] == groups[b]);
        let mut curvature = DMatrix::from_fn(size, size, |a, b| {
            pin(a, b) + 1e-3 * f64::from(a == b && a >= agents)
        });
        let mut slope =
            DVector::from_fn(size, |at, _| if at < agents { 0.0 } else { -1e-3 * values[at] });
        let mut spread =
            DMatrix::from_fn(size, size, |a, b| 1e-3 * f64::from(a == b && a >= agents));
        for meeting in meetings {
            let ([a, b], side) =
                (meeting.agents, meeting.scenario.map(|scenario| agents + scenario));
            let (lead, advantage) = (values[a] - values[b], side.map_or(0.0, |side| values[side]));
            let terms =
                || [(a, 0, 1.0), (b, 0, -1.0)].into_iter().chain(side.map(|side| (side, 1, 1.0)));
            let prior = 0.5 / met[a].min(met[b]);
            if let Some(side) = side.filter(|_| meeting.singles == [0; 3]) {
                // Pairs that are all won outright say nothing of the sides, and must not seem to.
                spread[(side, side)] += 2.0 * prior;
            }
            for (count, scores) in meeting.clusters().chain(meeting.prior(prior)) {
                // By the lead and by the advantage.
                let (mut surprise, mut information) = ([0.0; 2], [0.0; 2]);
                for (score, sign) in scores
                    .into_iter()
                    .zip([1.0, -1.0])
                    .filter_map(|(score, sign)| Some((score?, sign)))
                {
                    let expected = 1.0 / (1.0 + libm::exp(-lead - sign * advantage));
                    for (part, times) in [1.0, sign].into_iter().enumerate() {
                        surprise[part] += times * (score - expected);
                        information[part] += times * expected * (1.0 - expected);
                    }
                }
                for (row, part, sign) in terms() {
                    slope[row] += count * sign * surprise[part];
                    for (column, other, other_sign) in terms() {
                        let weight = count * sign * other_sign;
                        curvature[(row, column)] += weight * information[part ^ other];
                        spread[(row, column)] += weight * surprise[part] * surprise[other];
                    }
                }
            }
        }
        let Some(factors) = curvature.cholesky() else { break };
        let step = factors.solve(&slope);
        values += &step / step.amax().max(1.0);
        if step.amax() < 1e-9 || round == 200 {
            // Products are summed column by column, so that no processor's kernel changes the bits.
            let inverse = factors.inverse();
            let variance =
                |at: usize| inverse.column(at).dot(&(&spread * inverse.column(at))).max(0.0);
            return (0..size).map(|at| (values[at], variance(at))).collect();
        }
    }
    values.iter().map(|&value| (value, 1e3)).collect()
}

pub(crate) fn rate(names: &[String], scenarios: &[String], meetings: &[Meeting]) -> Standings {
    let count = names.len();
    let (mut games, mut totals) = (vec![vec![0.0; count]; count], vec![vec![0.0; count]; count]);
    let meetings: Vec<_> = meetings.iter().filter(|meeting| meeting.totals().0 > 0.0).collect();
    for meeting in &meetings {
        let ([a, b], (played, total)) = (meeting.agents, meeting.totals());
        for (own, other, total) in [(a, b, total), (b, a, played - total)] {
            games[own][other] += played;
            totals[own][other] += total;
        }
    }
    let score =
        |a: usize, b: usize| (a != b && games[a][b] > 0.0).then(|| totals[a][b] / games[a][b]);
    let mix =
        equilibrium(&Vec::from_iter((0..count).map(|a| (0..count).map(|b| score(a, b)).collect())));
    let groups = groups(count, &meetings);
    let fitted = fit(&meetings, &groups, scenarios.len());
    let in_elo = |at: usize| {
        let (value, margin) = (fitted[at].0, Z * fitted[at].1.sqrt());
        [value, value - margin, value + margin].map(|logit| logit * ELO_PER_LOGIT)
    };
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| groups[a].cmp(&groups[b]).then(fitted[b].0.total_cmp(&fitted[a].0)));
    let rating = |&agent: &usize| {
        let [elo, low, high] = in_elo(agent);
        Rating {
            agent: names[agent].clone(),
            elo,
            low,
            high,
            games: games[agent].iter().sum::<f64>() as u64,
            group: (0..=groups[agent]).filter(|&first| groups[first] == first).count(),
            equilibrium: mix.as_ref().map(|mix| mix[agent]),
            scores: order.iter().map(|&other| score(agent, other)).collect(),
        }
    };
    let advantage = |(number, scenario): (usize, &String)| {
        let [elo, low, high] = in_elo(count + number);
        Advantage { scenario: scenario.clone(), elo, low, high }
    };
    Standings {
        games: meetings.iter().map(|meeting| meeting.totals().0 as u64).sum(),
        ratings: order.iter().map(rating).collect(),
        advantages: scenarios.iter().enumerate().map(advantage).collect(),
        connected: groups.iter().all(|&group| group == 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(count: usize, meetings: &[([usize; 2], [[u64; 3]; 3])]) -> Standings {
        let names: Vec<_> = (0..count).map(|number| number.to_string()).collect();
        let meeting =
            |&(agents, pairs)| Meeting { agents, scenario: Some(0), pairs, singles: [0; 3] };
        rate(&names, &["ground".into()], &Vec::from_iter(meetings.iter().map(meeting)))
    }

    #[test]
    fn strength_is_told_apart_from_the_side() {
        // It wins 9 in 10 with the first side and 1 in 2 with the second: each is worth odds of 3.
        let standings = rated(2, &[([0, 1], [[5000, 0, 5000], [0; 3], [45_000, 0, 45_000]])]);
        let (ratings, advantage) = (&standings.ratings, &standings.advantages[0]);
        assert!(
            (ratings[0].elo - 190.85 / 2.0).abs() < 0.1 && (advantage.elo - 190.85).abs() < 0.1
        );
        assert!((ratings[0].elo + ratings[1].elo).abs() < 1e-6);
        // The lead is the mean of two independent logits.
        let error = (1.0 / (1e5 * 0.09) + 1.0 / (1e5 * 0.25_f64)).sqrt() / 2.0;
        assert!((ratings[0].high - ratings[0].elo - Z * error * ELO_PER_LOGIT / 2.0).abs() < 0.01);
        assert_eq!(
            (&ratings[0].scores, ratings[0].equilibrium),
            (&vec![None, Some(0.7)], Some(1.0))
        );
    }

    #[test]
    fn perfect_scores_stay_finite_and_in_order() {
        let sweep = [[0; 3], [0; 3], [0, 0, 100_000]];
        let ratings = rated(3, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep)]).ratings;
        assert!(ratings.iter().all(|rating| rating.low.is_finite() && rating.low < rating.high));
        assert!(ratings[0].agent == "0" && ratings[2].agent == "2" && ratings[0].elo < 3000.0);
    }

    #[test]
    fn a_clean_sweep_leaves_the_side_advantage_open() {
        let advantage = &rated(2, &[([0, 1], [[0; 3], [0; 3], [0, 0, 40]])]).advantages[0];
        assert!(advantage.low < -200.0 && advantage.high > 200.0, "{advantage:?}");
    }

    #[test]
    fn agents_that_no_games_link_are_in_separate_groups() {
        let close = [[3, 0, 4], [0; 3], [5, 0, 6]];
        let standings = rated(4, &[([0, 2], close), ([1, 3], close)]);
        let groups: Vec<_> = standings.ratings.iter().map(|one| (&*one.agent, one.group)).collect();
        assert_eq!(
            (standings.connected, groups),
            (false, vec![("0", 1), ("2", 1), ("1", 2), ("3", 2)])
        );
        assert!((standings.ratings[0].elo - standings.ratings[2].elo).abs() < 1e-6);
    }
}
