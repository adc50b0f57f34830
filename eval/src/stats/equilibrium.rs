//! The mix of agents that no single one beats, since strength need not be a ladder.

const MOST_AGENTS: usize = 100;
const ROUNDS: u32 = 20_000;

/// Each agent's share, given the mean score of each against each. Nothing, unless all have met.
///
/// It is found by alternating regret matching+, whose weighted average tends to an equilibrium.
pub(super) fn equilibrium(scores: &[Vec<Option<f64>>]) -> Option<Vec<f64>> {
    let count = Some(scores.len()).filter(|&count| count <= MOST_AGENTS)?;
    let gain = |a: usize, b: usize| if a == b { Some(0.0) } else { Some(scores[a][b]? - 0.5) };
    let gains: Vec<Vec<f64>> =
        (0..count).map(|a| (0..count).map(|b| gain(a, b)).collect()).collect::<Option<_>>()?;
    let beats_all = |a: usize| (0..count).all(|b| a == b || gains[a][b] > 0.0);
    if let Some(best) = (0..count).find(|&agent| beats_all(agent)) {
        return Some((0..count).map(|agent| f64::from(agent == best)).collect());
    }
    let shares = |weights: &[f64]| {
        let total: f64 = weights.iter().sum();
        Vec::from_iter(
            weights
                .iter()
                .map(|weight| if total > 0.0 { weight / total } else { 1.0 / count as f64 }),
        )
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (mut regrets, mut average) = ([vec![0.0; count], vec![0.0; count]], vec![0.0; count]);
    for round in 0..2 * ROUNDS {
        let player = round as usize % 2;
        let (own, other) = (shares(&regrets[player]), shares(&regrets[1 - player]));
        let worths: Vec<_> = gains.iter().map(|row| dot(row, &other)).collect();
        let worth = dot(&worths, &own);
        for agent in 0..count {
            regrets[player][agent] = (regrets[player][agent] + worths[agent] - worth).max(0.0);
            average[agent] += f64::from(round).powi(2) * other[agent];
        }
    }
    Some(shares(&average).into_iter().map(|share| (share * 1e3).round() / 1e3).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_is_mixed_and_a_loser_is_left_out() {
        // Each is played in proportion to the margin between the other two.
        let table = [
            [0.5, 0.6, 0.3, 0.9],
            [0.4, 0.5, 0.8, 0.9],
            [0.7, 0.2, 0.5, 0.9],
            [0.1, 0.1, 0.1, 0.5],
        ];
        let mut scores: Vec<Vec<_>> = table.iter().map(|row| row.map(Some).into()).collect();
        assert_eq!(equilibrium(&scores), Some(vec![0.5, 0.333, 0.167, 0.0]));
        scores[0][1] = None;
        assert_eq!(equilibrium(&scores), None);
    }
}
