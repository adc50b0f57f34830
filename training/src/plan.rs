//! What to train, on what, and how hard.

use crate::TrainError;
use sandtable_agents::network::WIDTHS;
use sandtable_engine::{Scenario, names, rule_sets};
use serde::{Deserialize, Serialize};

/// The settings of a run. All but the rule set, the seed, the width and the starting model may
/// change from one generation to the next.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The rule set.
    pub rules: String,
    /// All chance follows from this.
    pub seed: u64,
    /// The size of a new network's widest layers.
    pub width: usize,
    /// The file of a model to start from, or `shipped`. With none, the first generation imitates
    /// the doctrines and their search.
    pub from: Option<String>,
    /// The scenarios to train on, as [`Scenario::load`] takes them.
    pub scenarios: Vec<String>,
    /// The part of the battles that are generated afresh, from 0 to 1.
    pub generated: f32,
    /// Training stops when there are this many generations.
    pub generations: u32,
    /// The battles of a generation. Each is one scenario, fought again and again for about 8,000
    /// decisions, or fewer if it is large.
    pub battles: u32,
    /// The simulations for each decision that is searched.
    pub simulations: u32,
    /// The pairs of games in each match.
    pub pairs: u32,
    /// The learning rate at its height.
    pub rate: f64,
}

impl Plan {
    /// The usual plan: from nothing, on the rule set's built-in scenarios and on generated ones.
    pub fn new(rules: &str) -> Result<Self, TrainError> {
        let known = rule_sets().map(|name| (name, name));
        let rules = names::find("rule set", rules, known)
            .map_err(|unknown| TrainError::Input(unknown.to_string()))?;
        Ok(Self {
            rules: rules.into(),
            seed: 1,
            width: 64,
            from: None,
            scenarios: Scenario::built_in_for(rules).map(String::from).collect(),
            generated: 0.4,
            generations: 20,
            battles: 20,
            simulations: 8,
            pairs: 200,
            rate: 0.002,
        })
    }

    pub(crate) fn check(&self) -> Result<(), TrainError> {
        let counts = [
            ("generations", self.generations, 0..=100_000),
            ("battles", self.battles, 1..=100_000),
            ("sims", self.simulations, 4..=4096),
            ("pairs", self.pairs, 1..=1_000_000),
        ];
        let why = if let Some((name, _, range)) =
            counts.iter().find(|(_, count, range)| !range.contains(count))
        {
            format!("`{name}` must be from {} to {}", range.start(), range.end())
        } else if !WIDTHS.contains(&self.width) {
            format!("`width` must be one of {WIDTHS:?}")
        } else if !(0.0..=1.0).contains(&self.generated) {
            "`generated` must be from 0 to 1".into()
        } else if !(1e-7..=0.1).contains(&self.rate) {
            "`rate` must be from 0.0000001 to 0.1".into()
        } else if self.scenarios.is_empty() && self.generated < 1.0 {
            "there is no scenario left to train on; name one, or set `generated` to 1".into()
        } else {
            return Ok(());
        };
        Err(TrainError::Input(why))
    }

    /// A setting that cannot change from `earlier`, if one has, with its earlier value.
    pub(crate) fn clash(&self, earlier: &Self) -> Option<(&'static str, String)> {
        let fixed = |plan: &Self| {
            [
                ("rules", plan.rules.clone()),
                ("seed", plan.seed.to_string()),
                ("width", plan.width.to_string()),
                ("from", plan.from.clone().unwrap_or("nothing".into())),
            ]
        };
        fixed(earlier).into_iter().zip(fixed(self)).find(|(was, is)| was != is).map(|(was, _)| was)
    }
}
