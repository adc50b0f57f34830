//! What a unit is for, read from what it can do.

use sandtable_engine::{Arm, Kit, Posture, UnitInfo};

/// The number of roles.
pub(crate) const ROLES: usize = Role::ALL.len();

/// A doctrine has weights for each role, so it can command any mix of troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Drilled foot, who win by fire.
    Line,
    /// Foot who win by charging.
    Warriors,
    /// Foot or horse who shoot and keep their distance.
    Skirmishers,
    /// Horse who charge.
    Horse,
    Guns,
    /// Those who must be protected: trains, boats, and all who are not there to fight.
    Escorted,
    // The roles of dispersed troops.
    Armour,
    Infantry,
    AntiTank,
    Mortars,
    Transport,
    Air,
    Mines,
}

impl Role {
    pub(super) const ALL: [(&str, Self); 13] = [
        ("line", Self::Line),
        ("warriors", Self::Warriors),
        ("skirmishers", Self::Skirmishers),
        ("horse", Self::Horse),
        ("guns", Self::Guns),
        ("escorted", Self::Escorted),
        ("armour", Self::Armour),
        ("infantry", Self::Infantry),
        ("anti-tank", Self::AntiTank),
        ("mortars", Self::Mortars),
        ("transport", Self::Transport),
        ("air", Self::Air),
        ("mines", Self::Mines),
    ];

    #[inline]
    pub(super) fn of(unit: &UnitInfo) -> Self {
        match unit.arm {
            Arm::Armour => Self::Armour,
            Arm::Carrier => Self::Transport,
            Arm::Mortar => Self::Mortars,
            Arm::Train | Arm::Boat => Self::Escorted,
            Arm::Gun if unit.posture == Posture::Dispersed => Self::AntiTank,
            _ if unit.posture == Posture::Dispersed => Self::Infantry,
            Arm::Gun => Self::Guns,
            _ if !unit.charges => Self::Skirmishers,
            Arm::Horse if unit.shock < 1.5 * unit.fire => Self::Skirmishers,
            Arm::Horse => Self::Horse,
            _ if unit.disciplined => Self::Line,
            _ if !unit.throws() => Self::Skirmishers,
            _ => Self::Warriors,
        }
    }

    /// The role of a unit that has this kit.
    #[inline]
    pub(super) fn with(unit: &UnitInfo, kit: &Kit) -> Self {
        if kit.noncombatant { Self::Escorted } else { Self::of(unit) }
    }
}
