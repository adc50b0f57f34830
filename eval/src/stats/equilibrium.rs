//! The mix of agents that no single one beats, since strength need not be a ladder.

const MOST_AGENTS: usize = 100;
const ROUNDS: u32 = 20_000;

/// Each agent's share, given the mean score of each against each. Nothing, unless all have met.
pub(super) fn equilibrium(scores: &[Vec<Option<f64>>]) -> Option<Vec<f64>> {
    let count = Some(scores.len()).filter(|&count| count <= MOST_AGENTS)?;
    let gain = |a: usize, b: usize| if a == b { Some(0.0) } else { Some(scores[a][b]? - 0.5) };
    let gains: Vec<Vec<f64>> =
        (0..count).map(|a| (0..count).map(|b| gain(a, b)).collect()).collect::<Option<_>>()?;
    let beats_all = |a: usize| (0..count).all(|b| a == b || gains[a][b] > 0.0);
    if let Some(best) = (0..count).find(|&agent| beats_all(agent)) {
        return Some((0..count).map(|agent| f64::from(agent == best)).collect());
    }
    let [first, second] = solve(&gains);
    let mix = first.into_iter().zip(second).map(|(a, b)| a.midpoint(b));
    Some(mix.map(|share| (share * 1e3).round() / 1e3).collect())
}

/// The best mix of rows and that of columns, where each cell is what the row gains and the column loses.
///
/// It is found by alternating regret matching+, whose weighted average tends to an equilibrium.
pub(crate) fn solve(gains: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let shares = |weights: &[f64]| {
        let (total, count): (f64, _) = (weights.iter().sum(), weights.len() as f64);
        Vec::from_iter(weights.iter().map(|it| if total > 0.0 { it / total } else { 1.0 / count }))
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let losses = (0..gains[0].len()).map(|column| gains.iter().map(|row| -row[column]).collect());
    let tables = [gains.to_vec(), losses.collect()];
    let mut regrets = tables.each_ref().map(|table| vec![0.0; table.len()]);
    let mut averages = regrets.clone();
    for round in 0..2 * ROUNDS {
        let player = round as usize % 2;
        let (own, other) = (shares(&regrets[player]), shares(&regrets[1 - player]));
        let worths = Vec::from_iter(tables[player].iter().map(|row| dot(row, &other)));
        let worth = dot(&worths, &own);
        for (regret, each) in regrets[player].iter_mut().zip(worths) {
            *regret = (*regret + each - worth).max(0.0);
        }
        for (average, share) in averages[1 - player].iter_mut().zip(other) {
            *average += f64::from(round).powi(2) * share;
        }
    }
    averages.map(|average| shares(&average))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_of_an_uneven_table_has_its_own_mix() {
        let mixes = solve(&[vec![0.9, 0.3, 1.0], vec![0.2, 0.6, 0.9]]);
        let rounded = mixes.map(|mix| Vec::from_iter(mix.iter().map(|it| (it * 100.0).round())));
        assert_eq!(rounded, [vec![40.0, 60.0], vec![30.0, 70.0, 0.0]]);
    }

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
