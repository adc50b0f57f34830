//! How far a cell's figures could go, which its intervals need when its games all agree.

use sandtable_engine::{Goal, RuleSet, Scenario, Side, Visitor};

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The first side's lead if the second won every point, and if it did itself.
    pub(super) lead: [f64; 2],
    /// All that each side has to lose.
    pub(super) strength: [f64; 2],
}

impl Bounds {
    pub(super) fn of(scenario: &Scenario) -> Self {
        scenario.visit(Count)
    }
}

struct Count;

impl Visitor for Count {
    type Output = Bounds;

    fn visit<G: RuleSet>(self, start: &G) -> Bounds {
        let board = start.board();
        let units = |side: Side| start.units(side).filter(move |unit| unit.side == side);
        let strength = Side::BOTH.map(|side| {
            let troops: f64 = units(side).map(|unit| f64::from(unit.strength)).sum();
            (troops + board.sides[side].stores.len() as f64).max(1.0)
        });
        let [first, second] = Side::BOTH.map(|side| {
            // Where troops are worth nothing, as in a rescue, points go by heads.
            let kills =
                units(!side).map(|unit| f64::from(unit.strength) * f64::from(unit.worth.max(1.0)));
            let ground = board.objectives.iter().map(|objective| match objective.goal {
                Goal::Hold { at_end, each_turn, .. } => {
                    f64::from(at_end) + f64::from(each_turn) * f64::from(board.turns)
                }
                Goal::Exit { side: leaver, each, .. } if leaver == side => {
                    f64::from(each) * strength[side]
                }
                _ => 0.0,
            });
            kills.chain(ground).sum::<f64>().max(1.0)
        });
        Bounds { lead: [-second, first], strength }
    }
}
