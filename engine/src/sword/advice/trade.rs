//! What each unit is there for.

use crate::UnitId;
use crate::sword::order::Part;
use crate::sword::parts::Sword;
use crate::sword::troops::Class;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sword) enum Trade {
    /// To fight.
    Fighter,
    /// To find hidden troops.
    Scout,
    /// To work and repair a launch.
    Sailor,
    /// To heal the wounded.
    Nurse,
    /// To be rescued.
    Ward,
    /// A boat that needs fuel and a sailor.
    Launch,
    /// A boat that its passengers paddle.
    Canoe,
}

impl Trade {
    #[inline]
    pub(in crate::sword) fn of(game: &Sword, unit: UnitId) -> Self {
        match game.troop(unit).class {
            _ if game.profile(unit).part == Some(Part::Scouts) => Self::Scout,
            _ if game.is_ward(unit) => Self::Ward,
            Class::Sailors => Self::Sailor,
            Class::Nurse => Self::Nurse,
            Class::Launch => Self::Launch,
            Class::Canoe => Self::Canoe,
            _ => Self::Fighter,
        }
    }

    /// Fighting men score nothing in a rescue, but they decide it, and without its sailors no launch
    /// moves. This is what each figure is worth to it, in points.
    pub(in crate::sword) fn importance(self, regular: bool) -> f32 {
        match self {
            Self::Ward | Self::Launch | Self::Canoe => 0.0,
            Self::Sailor => 5.0,
            _ if regular => 2.0,
            _ => 1.0,
        }
    }
}
