//! The scenarios that a run trains and tests on.

use crate::{Plan, TrainError};
use sandtable_engine::{Rng, Scenario};

/// Generated battles take seeds from here up, clear of any that a person would type.
const FIRST_GENERATED: u64 = 1 << 40;

pub(crate) struct Battles {
    rules: String,
    named: Vec<Scenario>,
    generated: f32,
}

impl Battles {
    pub(crate) fn new(plan: &Plan) -> Result<Self, TrainError> {
        let load = |name: &String| match Scenario::load(name)? {
            scenario if scenario.rules() == plan.rules => Ok(scenario),
            scenario => Err(TrainError::Input(format!(
                "{name} is a game of `{}`, not `{}`",
                scenario.rules(),
                plan.rules
            ))),
        };
        let named = plan.scenarios.iter().map(load).collect::<Result<_, _>>()?;
        Ok(Self { rules: plan.rules.clone(), named, generated: plan.generated })
    }

    /// The battle with this number. The named scenarios take turns, with generated ones spread
    /// evenly among them.
    pub(crate) fn nth(&self, number: u32, rng: &mut Rng) -> Result<Scenario, TrainError> {
        let named_before =
            |number: u32| (f64::from(number) * f64::from(1.0 - self.generated)).ceil();
        if named_before(number + 1) > named_before(number) {
            return Ok(self.named[named_before(number) as usize % self.named.len()].clone());
        }
        // Nobody chose this battle's troops, so a run does not stop if one of them finds no room.
        let name = format!("random:{}:{}", self.rules, rng.bits() | FIRST_GENERATED);
        Ok(Scenario::parse(&Scenario::toml_of(&name, None)?)?)
    }
}

/// About what one decision costs in a scenario, where 1 is that of a small one.
pub(crate) fn cost(scenario: &Scenario) -> f32 {
    let units = scenario.board().sides.iter().map(|side| side.units).sum::<usize>();
    (units as f32 / 12.0).max(1.0)
}
