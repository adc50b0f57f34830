//! The things that a doctrine cares about. An action's score is a weighted sum of them.
//!
//! Gains and losses are measured against the unit's own worth, and distances in tens of inches, so
//! one set of weights serves any size of unit. More of a term is always better.

use std::ops::{Index, IndexMut};

macro_rules! terms {
    ($($term:ident $name:literal $reason:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Term {
            $($term,)+
        }

        impl Term {
            /// Each term's key in the weights file.
            pub(super) const ALL: &[(&str, Self)] = &[$(($name, Self::$term),)+];

            /// How an agent explains a choice that this term decided.
            pub(super) fn reason(self) -> &'static str {
                [$($reason,)+][self as usize]
            }
        }
    };
}

terms! {
    Advance "advance" "to get on toward its objective",
    Deadline "deadline" "because time is running out",
    Occupy "occupy" "to be on its objective",
    Close "close" "to close with the enemy",
    Fire "fire" "to bring its fire to bear",
    Shelter "shelter" "to keep out of the enemy's fire",
    Brace "brace" "to be safe from a charge",
    Poise "poise" "to be ready to charge",
    Cohesion "cohesion" "to keep together",
    Escort "escort" "to stay beside its infantry",
    Abreast "abreast" "to go in with the rest, not before them",
    Envelop "envelop" "to get round the enemy's flank",
    Lurk "lurk" "to stay hidden until it pays",
    Wary "wary" "to keep clear of a likely ambush",
    Cover "cover" "to use the cover",
    Steady "steady" "since there is nothing to gain by moving",
    Rejoin "rejoin" "to gather its strength again",
    Line "line" "to keep its line",
    Square "square" "to keep its square",
    Column "column" "to march in column",
    Kills "kills" "for the losses that it should inflict",
    Losses "losses" "to spare its own men",
    Rout "rout" "to drive the enemy off or pin it down",
    Assault "assault" "to get to grips",
    Support "support" "because friends can join the attack",
    Restraint "restraint" "because the charge would not pay",
    Silence "silence" "to silence a dangerous enemy",
    Hazard "hazard" "to keep to ground that is free of mines",
    Seize "seize" "because nobody else can take or keep that ground",
    Dislodge "dislodge" "to clear the enemy off an objective",
    Mass "mass" "to mass fire with its friends",
    Patience "patience" "to wait for a better shot",
    Ambush "ambush" "to let the enemy come close first",
    Forgo "forgo" "to keep its fire for its own turn",
    Tempo "tempo" "to keep moving",
    Evade "evade" "to be free to get out of danger",
    Blind "blind" "to blind the enemy with smoke",
    Field "field" "to cover the ways that the enemy must come",
    Dig "dig" "to have the shelter of trenches",
    Scout "scout" "to search the cover",
    Screen "screen" "so that tanks and infantry protect each other",
    Lift "lift" "to get its infantry or guns forward soonest",
    Mount "mount" "to keep its riders with it",
    Sap "sap" "to get on with the engineers' work",
    Depth "depth" "to drive deep",
    Reserve "reserve" "to keep back until it is needed",
    Counter "counter" "to counter-attack",
}

impl Term {
    /// Whether it measures getting somewhere.
    pub(super) fn is_progress(self) -> bool {
        matches!(
            self,
            Self::Advance
                | Self::Deadline
                | Self::Close
                | Self::Envelop
                | Self::Depth
                | Self::Lift
                | Self::Counter
        )
    }
}

/// A number for each term: an action's measures, or a role's weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Terms([f32; Term::ALL.len()]);

impl Default for Terms {
    #[inline]
    fn default() -> Self {
        Self([0.0; Term::ALL.len()])
    }
}

impl Terms {
    #[inline]
    pub(super) fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }
}

impl Index<Term> for Terms {
    type Output = f32;
    #[inline]
    fn index(&self, term: Term) -> &f32 {
        &self.0[term as usize]
    }
}

impl IndexMut<Term> for Terms {
    #[inline]
    fn index_mut(&mut self, term: Term) -> &mut f32 {
        &mut self.0[term as usize]
    }
}
