//! What each of a rule book's types of troops is worth, estimated by play.
//!
//! Two armies drawn at random fight several times, on a table that is the same from either end. A
//! logistic regression of the score on the difference in their numbers of each type gives each type's weight.

use crate::stats::Z;
use crate::{Entrant, battle};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;
use sandtable_engine::book::TroopEntry;
use sandtable_engine::{Error, Rng, RuleSet, Scenario, Side, Source, Visitor, derive_seed};
use serde::Serialize;

/// The fewest and the most units of the first army of a pair.
const UNITS: [usize; 2] = [4, 7];
/// The second has up to this many more or fewer, or else the weights would have no scale.
const SPREAD: usize = 1;
/// The games of a pair. Loading a battle takes longer than all of them.
const GAMES: u64 = 20;
/// Keeps the fit finite when a type always wins.
const RIDGE: f64 = 0.01;

const TABLE: &str = r#"turns = 12
table = [60, 44]
terrain = [
  { kind = "woods", at = [14, 19], radius = 3 },
  { kind = "woods", at = [46, 25], radius = 3 },
  { kind = "rough", at = [38, 16], radius = 2.5 },
  { kind = "rough", at = [22, 28], radius = 2.5 },
]
"#;
const ZONES: [&str; 2] = ["[[2, 0], [58, 10]]", "[[2, 34], [58, 44]]"];

/// What one type of troops is worth.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Valuation {
    /// Its name.
    pub name: &'static str,
    /// The strength of the units that were tried.
    pub size: u8,
    /// The book's points for each of that.
    pub points: u8,
    /// The points that play gives. One unit of each type costs the same in all as by the book.
    pub estimate: f64,
    /// The lower end of a 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Valuation {
    /// Values each type that fights, in the book with this name or path, from so many `pairs` of armies.
    pub fn by_play(
        book: &str,
        agent: &Entrant,
        pairs: u32,
        seed: u64,
        on_pair: impl Fn() + Sync,
    ) -> Result<Vec<Self>, Error> {
        let lender = Scenario::load(&format!("random:{book}:0"))?;
        let mut troops = lender.board().rules.book.map(|it| it.troops()).unwrap_or_default();
        troops.retain(|troop| troop.fights);
        if troops.len() < 2 {
            return Err(Error::Invalid(format!("`{book}` has fewer than two types that fight")));
        }
        let rules = lender.rules_as_named();
        let trial = |pair| {
            let seen = Trial { lender: &lender, rules: &rules, troops: &troops, agent }
                .play(derive_seed(seed, pair));
            on_pair();
            seen
        };
        let seen: Vec<_> =
            (0..pairs.into()).into_par_iter().map(trial).collect::<Result<_, _>>()?;
        let unclear = "more troops did not win more often, so play gives no points; try more pairs, or another agent";
        values(&troops, &seen).ok_or_else(|| Error::Invalid(unclear.into()))
    }
}

/// How many more of each type one army had, and its mean score.
type Seen = (DVector<f64>, f64);

struct Trial<'a> {
    lender: &'a Scenario,
    rules: &'a str,
    troops: &'a [TroopEntry],
    agent: &'a Entrant,
}

impl Trial<'_> {
    fn play(&self, seed: u64) -> Result<Seen, Error> {
        let mut rng = Rng::new(seed);
        let first = UNITS[0] + rng.below(UNITS[1] - UNITS[0] + 1);
        let sizes = [first, first + rng.below(2 * SPREAD + 1) - SPREAD];
        let [own, other] =
            sizes.map(|size| Vec::from_iter((0..size).map(|_| rng.below(self.troops.len()))));
        let mut lead = DVector::zeros(self.troops.len());
        own.iter().for_each(|&kind| lead[kind] += 1.0);
        other.iter().for_each(|&kind| lead[kind] -= 1.0);
        Ok((lead, self.scenario([&own, &other])?.visit(Fight(self.agent, rng.bits()))?))
    }

    fn scenario(&self, armies: [&[usize]; 2]) -> Result<Scenario, Error> {
        // The ground is worth about one unit: enough to bring on a fight.
        let stakes = (self.troops.iter().map(cost).sum::<f64>() / self.troops.len() as f64)
            .ceil()
            .clamp(1.0, 1000.0);
        let mut text = format!(
            "format = 1\nname = \"trial\"\nrules = {}\n{TABLE}\
             objectives = [{{ name = \"the Middle\", at = [30, 22], radius = 6, points = {stakes} }}]\n",
            toml::Value::from(self.rules)
        );
        for ((name, zone), army) in ["South", "North"].into_iter().zip(ZONES).zip(armies) {
            let unit = |&kind: &usize| format!("{{ type = '{}' }}", self.troops[kind].name);
            let units = Vec::from_iter(army.iter().map(unit)).join(", ");
            text += &format!("[[sides]]\nname = {name:?}\nzone = {zone}\nunits = [{units}]\n");
        }
        Scenario::parse(&self.lender.lend_books(Source::new("a trial of armies", &text)))
    }
}

fn cost(troop: &TroopEntry) -> f64 {
    f64::from(troop.size) * f64::from(troop.points)
}

/// The first side's mean score, from a seed.
struct Fight<'a>(&'a Entrant, u64);

impl Visitor for Fight<'_> {
    type Output = Result<f64, Error>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let Self(agent, seed) = self;
        let enlist =
            |side| agent.enlist(start, side).map_err(|why| Error::Invalid(why.to_string()));
        let score = |game| {
            let (mut first, mut second) = (enlist(Side::First)?, enlist(Side::Second)?);
            let summary = battle(start, [&mut *first, &mut *second], derive_seed(seed, game));
            match summary.forfeit {
                Some(it) => Err(Error::Invalid(format!("`{}` {}", agent.name(), it.reason))),
                None => Ok(summary.outcome.score(Side::First) / GAMES as f64),
            }
        };
        (0..GAMES).map(score).sum()
    }
}

/// The weights, and their covariance by the sandwich estimate, since a score is not a single win or loss.
fn regress(kinds: usize, seen: &[Seen]) -> Option<(DVector<f64>, DMatrix<f64>)> {
    let mut weights = DVector::zeros(kinds);
    for _ in 0..100 {
        let mut slope = -RIDGE * &weights;
        let (mut bend, mut spread) =
            (DMatrix::identity(kinds, kinds) * RIDGE, DMatrix::zeros(kinds, kinds));
        for (lead, score) in seen {
            let expected = 1.0 / (1.0 + (-lead.dot(&weights)).exp());
            slope.axpy(score - expected, lead, 1.0);
            bend.ger(expected * (1.0 - expected), lead, lead, 1.0);
            spread.ger((score - expected).powi(2), lead, lead, 1.0);
        }
        let inverse = bend.try_inverse()?;
        let step = &inverse * slope;
        if step.amax() < 1e-9 {
            return Some((weights, &inverse * spread * &inverse));
        }
        weights += step;
    }
    None
}

fn values(troops: &[TroopEntry], seen: &[Seen]) -> Option<Vec<Valuation>> {
    let (weights, covariance) = regress(troops.len(), seen)?;
    let (all, total) = (weights.sum(), troops.iter().map(cost).sum::<f64>().max(1.0));
    let value = |(kind, troop): (usize, &TroopEntry)| {
        let (share, scale) = (weights[kind] / all, total / f64::from(troop.size));
        let slope = DVector::from_fn(troops.len(), |it, _| (f64::from(it == kind) - share) / all);
        let margin = Z * slope.dot(&(&covariance * &slope)).sqrt();
        let [estimate, low, high] = [share, share - margin, share + margin].map(|it| it * scale);
        Valuation { name: troop.name, size: troop.size, points: troop.points, estimate, low, high }
    };
    // The shares mean nothing unless their sum is well clear of zero.
    (all > 4.0 * covariance.sum().sqrt()).then(|| troops.iter().enumerate().map(value).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_engine::Edition;

    #[test]
    fn intervals_cover_known_values_as_often_as_they_say() {
        let troops = &Edition::named("shieldwall").unwrap().book.unwrap().troops()[..4];
        let (mut rng, mut covered) = (Rng::new(5), 0);
        for _ in 0..100 {
            let mut pair = || {
                let lead = DVector::from_fn(4, |_, _| rng.below(5) as f64 - 2.0);
                let edge: f64 =
                    troops.iter().zip(&lead).map(|(it, more)| 0.04 * cost(it) * more).sum();
                let chance = 1e6 / (1.0 + (-edge).exp());
                let wins = (0..2).filter(|_| (rng.below(1_000_000) as f64) < chance).count();
                (lead, wins as f64 / 2.0)
            };
            let found = values(troops, &Vec::from_iter((0..300).map(|_| pair()))).unwrap();
            covered +=
                found.iter().filter(|it| (it.low..it.high).contains(&it.points.into())).count();
        }
        assert!((368..=392).contains(&covered), "{covered} of 400");
    }
}
