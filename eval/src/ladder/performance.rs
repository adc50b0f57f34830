//! The rating at which an agent would be expected to score what it did, against opponents whose ratings are fixed.

use crate::stats::{ELO_PER_LOGIT, Mean, Z};

/// No rating is taken to be farther than this from those of the opponents.
const FARTHEST: f64 = 2000.0;

/// An opponent's rating, and the mean score of each pair against it on one battle. Every cell has as many.
pub(super) type Cell = (f64, Vec<f64>);

fn expected(rating: f64, opponent: f64) -> f64 {
    1.0 / (1.0 + libm::exp((opponent - rating) / ELO_PER_LOGIT))
}

/// The mean score. The cells differ by design, so only the spread within each is luck.
///
/// The interval is Wilson's, for as many single games as would leave the same doubt. Each cell is given
/// a part of one surprising pair, so that scores which all agree leave a doubt too.
pub(super) fn score(cells: &[&Cell]) -> Mean {
    let pairs = cells.iter().map(|cell| cell.1.len()).sum::<usize>() as f64;
    let mean = cells.iter().flat_map(|cell| &cell.1).sum::<f64>() / pairs;
    let scatter = cells.iter().map(|(_, scores)| {
        let count = scores.len() as f64;
        let own = scores.iter().sum::<f64>() / count;
        scores.iter().map(|score| (score - own).powi(2)).sum::<f64>() * count
            / (count - 1.0).max(1.0)
    });
    let variance = (scatter.sum::<f64>() + 0.25) / (pairs * pairs);
    let centre = (mean * pairs + 0.5) / (pairs + 1.0);
    let k = Z * Z * variance / (centre * (1.0 - centre));
    let reach = (k * mean * (1.0 - mean) + k * k / 4.0).sqrt();
    let [low, high] =
        [-reach, reach].map(|reach| ((mean + k / 2.0 + reach) / (1.0 + k)).clamp(0.0, 1.0));
    Mean::new(mean, low, high)
}

/// A perfect score counts as half a game short of one.
pub(super) fn rating(cells: &[&Cell]) -> Mean {
    let (Mean { mean, low, high, .. }, count) = (score(cells), cells.len() as f64);
    let middle = cells.iter().map(|cell| cell.0).sum::<f64>() / count;
    let least = 0.25 / cells.iter().map(|cell| cell.1.len()).sum::<usize>() as f64;
    let [mean, low, high] = [mean.clamp(least, 1.0 - least), low, high].map(|score| {
        let is_short =
            |rating| cells.iter().map(|cell| expected(rating, cell.0)).sum::<f64>() < score * count;
        crate::stats::bisect(middle - FARTHEST, middle + FARTHEST, is_short)
    });
    Mean::new(mean, low, high)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ladder::ANCHORS;
    use sandtable_engine::Rng;

    #[test]
    fn intervals_hold_the_true_rating_as_often_as_they_say() {
        let mut rng = Rng::new(3);
        for (truth, battles) in [(700.0, 6), (1150.0, 6), (1600.0, 6), (1150.0, 1)] {
            let mut held = 0;
            for _ in 0..400 {
                let mut pair = |opponent| {
                    let wins =
                        (0..2).filter(|_| f64::from(rng.fraction()) < expected(truth, opponent));
                    wins.count() as f64 / 2.0
                };
                let anchors = ANCHORS.iter().cycle().take(battles * ANCHORS.len());
                let cells = Vec::from_iter(
                    anchors.map(|&(_, it)| (it, (0..5).map(|_| pair(it)).collect())),
                );
                let Mean { low, high, .. } = rating(&Vec::from_iter(&cells));
                held += u32::from((low..high).contains(&truth));
            }
            assert!((368..=396).contains(&held), "{truth}: {held} of 400");
        }
    }
}
