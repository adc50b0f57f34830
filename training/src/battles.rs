//! The scenarios that a run trains and tests on.

use crate::{Plan, TrainError, stories};
use sandtable_agents::network::ALL_RULES;
use sandtable_engine::{Edition, Rng, Scenario, is_rule_set};

/// Generated battles take seeds from here up, clear of any that a person would type.
const FIRST_GENERATED: u64 = 1 << 40;

/// One generated battle in this many is given a story.
const STORIES: usize = 4;

pub(crate) struct Battles {
    /// These take turns to have a battle generated. Each built-in rule set is one, and all the books in files another.
    books: Vec<Vec<String>>,
    named: Vec<Scenario>,
    generated: f32,
}

impl Battles {
    pub(crate) fn new(plan: &Plan) -> Result<Self, TrainError> {
        let check = |name: &str, rules: &str| match [rules, ALL_RULES].contains(&&*plan.rules) {
            true => Ok(()),
            false => Err(TrainError::Input(format!(
                "{name} is a game of `{rules}`, not `{}`",
                plan.rules
            ))),
        };
        let load = |name: &String| match Scenario::load(name)? {
            scenario if scenario.is_battle() => check(name, scenario.rules()).map(|()| scenario),
            _ => Err(TrainError::Input(format!("{name} is not a battle"))),
        };
        let named = plan.scenarios.iter().map(load).collect::<Result<_, _>>()?;
        let books =
            if plan.books.is_empty() { std::slice::from_ref(&plan.rules) } else { &plan.books };
        for book in books.iter().filter(|_| plan.generated > 0.0) {
            check(book, Edition::open(book)?.name)?;
        }
        let (built_in, files): (Vec<_>, Vec<_>) =
            books.iter().cloned().partition(|book| is_rule_set(book));
        let books = built_in.into_iter().map(|name| vec![name]).chain([files]);
        Ok(Self {
            books: books.filter(|it| !it.is_empty()).collect(),
            named,
            generated: plan.generated,
        })
    }

    /// The battle with this number. The named scenarios take turns, with generated ones spread
    /// evenly among them.
    pub(crate) fn nth(&self, number: u32, rng: &mut Rng) -> Result<Scenario, TrainError> {
        let named_before =
            |number: u32| (f64::from(number) * f64::from(1.0 - self.generated)).ceil() as usize;
        if named_before(number.saturating_add(1)) > named_before(number) {
            return Ok(self.named[named_before(number) % self.named.len()].clone());
        }
        let books = &self.books[(number as usize - named_before(number)) % self.books.len()];
        let name =
            format!("random:{}:{}", books[rng.below(books.len())], rng.bits() | FIRST_GENERATED);
        let plain = Scenario::toml_of(&name, None)?;
        let told = (rng.below(STORIES) == 0).then(|| stories::told(&plain, rng)).flatten();
        // Nobody chose this battle's troops, so a run does not stop if one of them finds no room.
        Ok(told.map_or_else(|| Scenario::parse(&plain), Ok)?)
    }
}

/// About what one decision costs in a scenario, where 1 is that of a small one.
pub(crate) fn cost(scenario: &Scenario) -> f32 {
    let units = scenario.board().sides.iter().map(|side| side.units).sum::<usize>();
    (units as f32 / 12.0).max(1.0)
}
