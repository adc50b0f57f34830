//! What to train, on what, and how hard.

use crate::TrainError;
use sandtable_agents::network::{ALL_RULES, WIDTHS};
use sandtable_engine::{Edition, Scenario, is_rule_set, names, rule_sets};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The settings of a run. All but the rule set, the seed, the width and the starting model may
/// change from one generation to the next.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The name of the rule set that the model is for, or `all`.
    pub rules: String,
    /// The rule sets and the files of books under which battles are generated. With none, it is `rules`.
    #[serde(default)]
    pub books: Vec<String>,
    /// All chance follows from this.
    pub seed: u64,
    /// The size of a new network's widest layers.
    pub width: usize,
    /// The file of a model to start from, or `shipped`. With none, the first generation imitates
    /// the commander.
    pub from: Option<String>,
    /// The scenarios to train on, as [`Scenario::load`] takes them.
    pub scenarios: Vec<String>,
    /// The part of the battles that are generated afresh, from 0 to 1.
    pub generated: f32,
    /// Training stops when there are this many generations.
    pub generations: u32,
    /// The battles of a generation. Each is one scenario, fought again and again for about 6,000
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
    /// The usual plan: from nothing, on the built-in scenarios of some `rules` and on generated ones. They are
    /// a rule set, the file of a book, or `all`.
    pub fn new(rules: &str) -> Result<Self, TrainError> {
        let known = rule_sets().chain([ALL_RULES]).map(|name| (name, name));
        match names::find("rule set", rules, known) {
            Ok(ALL_RULES) => Ok(Self {
                books: rule_sets().map(String::from).collect(),
                generated: 0.85,
                ..Self::usual(ALL_RULES, Scenario::battles())
            }),
            Ok(name) => Ok(Self::usual(name, Scenario::built_in_for(name))),
            Err(unknown) if Path::new(rules).extension().is_none() => {
                Err(TrainError::Input(unknown.to_string()))
            }
            Err(_) => Ok(Self {
                books: vec![rules.into()],
                generated: 1.0,
                ..Self::usual(Edition::open(rules)?.name, [])
            }),
        }
    }

    /// The same on these scenarios alone, under whichever rules they have.
    pub fn for_scenarios(scenarios: &[String]) -> Result<Self, TrainError> {
        let rules = scenarios.iter().map(|name| Ok(Scenario::load(name)?.rules()));
        let mut rules = rules.collect::<Result<Vec<_>, TrainError>>()?;
        rules.dedup();
        let usual = Self::usual(
            if let [only] = rules[..] { only } else { ALL_RULES },
            scenarios.iter().map(|name| &**name),
        );
        Ok(Self { generated: 0.0, ..usual })
    }

    fn usual<'a>(rules: &str, scenarios: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            rules: rules.into(),
            books: Vec::new(),
            seed: 1,
            width: 64,
            from: None,
            scenarios: scenarios.into_iter().map(String::from).collect(),
            generated: 0.4,
            generations: 20,
            battles: 20,
            simulations: 8,
            pairs: 200,
            rate: 0.002,
        }
    }

    /// Leaves out a built-in scenario or, from a run for all rules, a whole rule set.
    pub fn hold_out(&mut self, name: &str) -> Result<(), TrainError> {
        let usual = Self::new(&self.rules)?;
        let known = usual.scenarios.iter().chain(&usual.books).map(|name| (name, name));
        let held = names::find("scenario or rule set of this run", name, known);
        let held = held.map_err(|unknown| TrainError::Input(unknown.to_string()))?;
        self.books.retain(|book| book != held);
        self.scenarios
            .retain(|name| name != held && Scenario::built_in_for(held).all(|it| it != name));
        Ok(())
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
        } else if self.books.is_empty() && self.generated > 0.0 && !is_rule_set(&self.rules) {
            "there are no rules to generate battles under; name a book, or set `generated` to 0"
                .into()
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
