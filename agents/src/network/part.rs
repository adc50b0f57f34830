//! The network's layers, and their shapes.

use super::{ACTION, FACTS, FIRST_FEATURES, OBJECTIVE, SETTING, UNIT};
use std::ops::Range;

/// One layer of the network, in the order in which a model holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// From a unit's row to its embedding.
    Unit,
    /// From an objective's row to its embedding.
    Objective,
    /// From the facts, and the means of own units, enemy units and objectives, to the context.
    Context,
    /// From the context and a unit's embedding to its outlook.
    UnitOutlook,
    /// From that to the parts of the unit that are lost and brought off.
    UnitFate,
    /// From the context and an objective's embedding to its outlook.
    ObjectiveOutlook,
    /// From that to who gets its points, at the end and until then.
    ObjectiveFate,
    /// From the context to what the sum of the fates misses, how sure a lead is, and a bias to win.
    Overall,
    /// From the context, the embeddings that an action names, its own row, and the setting.
    Action,
    /// A second hidden layer for an action.
    Blend,
    /// From that to its score.
    Score,
    /// From a unit's outlook to its part in the merit of its side's plan.
    Merit,
}

impl Part {
    /// Every part, with its name in a model's file.
    pub const ALL: [(&str, Self); 12] = [
        ("unit", Self::Unit),
        ("objective", Self::Objective),
        ("context", Self::Context),
        ("unit_outlook", Self::UnitOutlook),
        ("unit_fate", Self::UnitFate),
        ("objective_outlook", Self::ObjectiveOutlook),
        ("objective_fate", Self::ObjectiveFate),
        ("overall", Self::Overall),
        ("action", Self::Action),
        ("blend", Self::Blend),
        ("score", Self::Score),
        ("merit", Self::Merit),
    ];

    /// Its inputs and outputs in a network of this width.
    pub const fn shape(self, width: usize) -> (usize, usize) {
        let half = width / 2;
        match self {
            Self::Unit => (UNIT, half),
            Self::Objective => (OBJECTIVE, half),
            Self::Context => (FACTS + 3 * half, width),
            Self::UnitOutlook | Self::ObjectiveOutlook => (width + half, half),
            Self::UnitFate | Self::ObjectiveFate => (half, 2),
            Self::Overall => (width, 3),
            Self::Action => (width + 3 * half + ACTION + SETTING, width),
            Self::Blend => (width, half),
            Self::Score | Self::Merit => (half, 1),
        }
    }

    /// The rows of its weights and biases that a model of the first features lacks.
    pub(super) fn later_rows(self, width: usize) -> Range<usize> {
        let ((inputs, _), [facts, unit, objective, action]) = (self.shape(width), FIRST_FEATURES);
        match self {
            Self::Unit => unit..inputs,
            Self::Objective => objective..inputs,
            Self::Context => facts..FACTS,
            Self::Action => inputs - ACTION - SETTING + action..inputs,
            Self::Merit => 0..inputs + 1,
            _ => 0..0,
        }
    }
}
