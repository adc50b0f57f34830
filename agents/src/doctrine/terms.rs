//! The things that a doctrine cares about. An action's score is a weighted sum of them.
//!
//! Gains and losses are measured against the unit's own worth, and distances in tens of inches, so
//! one set of weights serves any size of unit. More of a term is always better.

use sandtable_engine::Concern;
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
    Urgency "urgency" "because it has most need to act",
    Finish "finish" "to finish the fight before the enemy adds to it",
    Rally "rally" "to get its men in hand again",
    Thrift "thrift" "to keep its ammunition for a shot that counts",
    Snipe "snipe" "to shoot from where it is hard to hit",
    Chore "chore" "because the work needs doing",
    Guard "guard" "to protect those who cannot fight",
    Gate "gate" "to keep the enemy outside the gate",
    Prize "prize" "to carry off the prize",
    Fuel "fuel" "to get fuel for the launch",
    Relieve "relieve" "to reach the station",
    Embark "embark" "to get the people to the launch",
    Raid "raid" "to strike at the launches",
    Waylay "waylay" "to catch them laden, on their way back",
    Shoulder "shoulder" "to stand shoulder to shoulder with its friends",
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
                | Self::Fuel
                | Self::Relieve
                | Self::Embark
                | Self::Raid
                | Self::Waylay
        )
    }
}

impl From<Concern> for Term {
    #[inline]
    fn from(concern: Concern) -> Self {
        match concern {
            Concern::Scout => Self::Scout,
            Concern::Guard => Self::Guard,
            Concern::Gate => Self::Gate,
            Concern::Prize => Self::Prize,
            Concern::Fuel => Self::Fuel,
            Concern::Relieve => Self::Relieve,
            Concern::Embark => Self::Embark,
            Concern::Ambush => Self::Ambush,
            Concern::Raid => Self::Raid,
            Concern::Waylay => Self::Waylay,
            _ => Self::Chore,
        }
    }
}

/// Sums run in this many lanes, which vector instructions take at once.
const LANES: usize = 8;
/// The number of terms, with room to spare.
pub(crate) const MEASURES: usize = Term::ALL.len().next_multiple_of(LANES);

/// A number for each term: an action's measures, or a role's weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Terms(pub(super) [f32; MEASURES]);

impl Default for Terms {
    #[inline]
    fn default() -> Self {
        Self::NONE
    }
}

impl Terms {
    pub(super) const NONE: Self = Self([0.0; MEASURES]);

    /// Adds `other`, `times` over.
    #[inline]
    pub(super) fn add(&mut self, other: &Self, times: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own += times * other);
    }

    #[inline]
    pub(super) fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; LANES];
        for (own, other) in self.0.as_chunks::<LANES>().0.iter().zip(other.0.as_chunks::<LANES>().0)
        {
            sums = std::array::from_fn(|lane| sums[lane] + own[lane] * other[lane]);
        }
        let half: [f32; LANES / 2] =
            std::array::from_fn(|lane| sums[lane] + sums[lane + LANES / 2]);
        half.into_iter().sum()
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
