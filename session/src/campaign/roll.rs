//! What a scenario's rule set makes of its units, in terms that hold for any.

use sandtable_engine::names::fold;
use sandtable_engine::{Arm, RuleSet, Scenario, Side, TableValues, UnitId, Visitor};

/// Every unit of a battle, in the order of their numbers, and the numbers in force.
pub(super) struct Roll {
    /// The key that gives a unit's strength, if that can vary.
    pub(super) size_key: Option<&'static str>,
    /// What strength is counted in.
    pub(super) strength: &'static str,
    pub(super) tables: TableValues,
    units: Vec<(Side, String, Option<Listed>)>,
}

/// A body of troops that is there from the start.
pub(super) struct Listed {
    /// What players call its type.
    pub(super) kind: String,
    pub(super) size: u8,
    /// The victory points that each stand or figure is worth.
    pub(super) worth: f32,
    pub(super) is_train: bool,
}

struct Call;

impl Visitor for Call {
    type Output = Roll;

    fn visit<G: RuleSet>(self, start: &G) -> Roll {
        Roll::of_game(start)
    }
}

impl Roll {
    pub(super) fn of(scenario: &Scenario) -> Self {
        scenario.visit(Call)
    }

    pub(super) fn of_game<G: RuleSet>(start: &G) -> Self {
        let board = start.board();
        let unit = |unit: UnitId| {
            let side = board.side_of(unit);
            let listed = start.unit(side, unit).map(|info| Listed {
                kind: start.badge(unit, side).unwrap_or_default().kind,
                size: info.strength,
                worth: info.worth.max(1.0),
                is_train: info.arm == Arm::Train,
            });
            (side, fold(board.bare_name(unit)), listed)
        };
        Self {
            size_key: start.rules().size_key,
            strength: start.rules().strength,
            tables: start.tables().clone(),
            units: (0..board.most_units() as u16).map(UnitId).map(unit).collect(),
        }
    }

    /// The unit of the entry with this name or, if it `rides`, the passenger, who is numbered next.
    pub(super) fn number(&self, side: Side, name: &str, rides: bool) -> Option<UnitId> {
        let name = fold(name);
        let entry = self.units.iter().position(|unit| unit.0 == side && unit.1 == name)?;
        Some(UnitId(entry as u16 + u16::from(rides)))
    }

    /// Nothing for aircraft, minefields and the like.
    pub(super) fn find(&self, side: Side, name: &str, rides: bool) -> Option<&Listed> {
        self.units.get(self.number(side, name, rides)?.index())?.2.as_ref()
    }

    /// The tables of a type that the scenario adds. Each is named for it, or has it on one side of a colon.
    pub(super) fn tables_of(&self, kind: &str) -> impl Iterator<Item = &String> {
        let kind = fold(kind);
        self.tables.keys().filter(move |name| {
            let (before, after) = (name.rsplit_once(':'), name.split_once(':'));
            [Some(name.as_str()), before.map(|it| it.0), after.map(|it| it.1)]
                .contains(&Some(&*kind))
        })
    }
}
