//! The types of troops.

use crate::Arm;
use crate::battlefield::Formation;

/// A type of troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Troop {
    Regulars,
    Askaris,
    MountedInfantry,
    Cavalry,
    AskariCavalry,
    Gatling,
    Artillery,
    Spearmen,
    Riflemen,
    NativeCavalry,
}

impl Troop {
    pub(super) const ALL: [(&str, Self); 10] = [
        ("regulars", Self::Regulars),
        ("askaris", Self::Askaris),
        ("mounted-infantry", Self::MountedInfantry),
        ("cavalry", Self::Cavalry),
        ("askari-cavalry", Self::AskariCavalry),
        ("gatling", Self::Gatling),
        ("artillery", Self::Artillery),
        ("spearmen", Self::Spearmen),
        ("riflemen", Self::Riflemen),
        ("native-cavalry", Self::NativeCavalry),
    ];

    /// A company, or one gun.
    pub(super) fn usual_stands(self) -> u8 {
        if self.arm() == Arm::Gun { 1 } else { 8 }
    }

    /// The formations that it can take, its usual one first.
    pub(super) fn formations(self) -> &'static [Formation] {
        use Formation::*;
        match self {
            Self::Regulars | Self::Askaris => &[Closed, Open, Square, Column],
            Self::Cavalry => &[Line, Column],
            Self::Spearmen => &[Mass],
            _ => &[Line],
        }
    }

    /// The rules' word for troops without European drill, whichever side they serve.
    pub(super) fn is_native(self) -> bool {
        matches!(self, Self::Spearmen | Self::Riflemen | Self::NativeCavalry)
    }

    pub(super) fn is_native_foot(self) -> bool {
        matches!(self, Self::Spearmen | Self::Riflemen)
    }

    pub(super) fn is_drilled_foot(self) -> bool {
        matches!(self, Self::Regulars | Self::Askaris)
    }

    /// Whether some of its stands may run while the rest stay.
    pub(super) fn splits(self) -> bool {
        matches!(self, Self::Spearmen | Self::NativeCavalry)
    }

    pub(super) fn charges(self) -> bool {
        self != Self::Riflemen && self.arm() != Arm::Gun
    }

    /// Whether it may fire in a turn in which it charges (14).
    pub(super) fn fires_and_charges(self) -> bool {
        self == Self::Spearmen
    }

    pub(super) fn arm(self) -> Arm {
        match self {
            Self::Regulars | Self::Askaris | Self::Spearmen | Self::Riflemen => Arm::Foot,
            Self::Gatling | Self::Artillery => Arm::Gun,
            _ => Arm::Horse,
        }
    }
}
