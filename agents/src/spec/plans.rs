//! The plan that an agent's name gives it, set against the battle that it is to fight.

use super::{Kind, Spec, SpecError};
use sandtable_engine::plan::Plan;
use sandtable_engine::{Digest, Faults, RuleSet, Scenario, Side, Visitor};

impl Spec {
    /// The text of its plan, if it was given one.
    pub fn plan_text(&self) -> Option<&str> {
        self.plan.as_deref().map(|source| source.text())
    }

    /// A hash of that text and of how the plan is carried out, which owes nothing to the file's name.
    pub fn plan_digest(&self) -> Option<Digest> {
        let mut digest = Digest::default();
        self.plan_text()?.bytes().for_each(|byte| digest.add(byte.into()));
        if let Kind::Commander(thought) = self.kind {
            let time = thought.time.map(|time| time.as_millis() as u32);
            let budget = [thought.level.map(u32::from), time, thought.games];
            let budget = if thought.level.is_some() { &budget[..2] } else { &budget };
            budget.iter().for_each(|part| digest.add(part.unwrap_or(0).into()));
        }
        Some(digest)
    }

    /// The same agent, for a match in which sides are swapped. If its plan is for just one side, it plays
    /// the other with none: as `commander`, or in place of `plan`, as `doctrine`.
    pub fn on_both_sides(self) -> Self {
        Self { both_sides: true, ..self }
    }

    /// Finds out whether it can play one side of a scenario.
    pub fn check_on(&self, scenario: &Scenario, side: Side) -> Result<(), SpecError> {
        self.check(scenario.rules())?;
        scenario.visit(Fit(self, side)).map(drop)
    }

    /// Says so, if it will play a side of a scenario [without its plan](Self::on_both_sides).
    pub fn caveat(&self, scenario: &Scenario) -> Option<String> {
        let lacks = |&side: &Side| matches!(scenario.visit(Fit(self, side)), Ok(None));
        let side = self.plan.as_ref().and_then(|_| Side::BOTH.into_iter().find(lacks))?;
        let deputy = if matches!(self.kind, Kind::Plan) { "doctrine" } else { "commander" };
        let (board, name) = (scenario.board(), |side: Side| &scenario.board().sides[side].name);
        Some(format!(
            "the plan of `{self}` is for {} in {}, so it plays {} as `{deputy}` would",
            name(!side),
            board.name,
            name(side)
        ))
    }

    pub(super) fn plan<G: RuleSet>(
        &self,
        start: &G,
        side: Side,
    ) -> Result<Option<Plan>, SpecError> {
        let Some(source) = &self.plan else { return Ok(None) };
        let board = start.board();
        let refusal = |what: &str, faults: Faults| {
            let joint = if faults.errors().len() > 1 { '\n' } else { ' ' };
            SpecError::Plan(format!("`{self}` cannot play {what}{}:{joint}{faults}", board.name))
        };
        if self.both_sides {
            let plans = Plan::read_for_either(source, start).map_err(|it| refusal("", it))?;
            return Ok(plans.into_iter().find(|(own, _)| *own == side).map(|(_, plan)| plan));
        }
        let what = format!("{} in ", board.sides[side].name);
        Plan::read(source, start, side).map(Some).map_err(|faults| refusal(&what, faults))
    }
}

struct Fit<'a>(&'a Spec, Side);

impl Visitor for Fit<'_> {
    type Output = Result<Option<Plan>, SpecError>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        self.0.plan(start, self.1)
    }
}
