//! What a unit is for, read from what it can do.

use sandtable_engine::geometry::Distance;
use sandtable_engine::{Arm, Posture, UnitInfo};

/// A weapon that reaches no farther than this is a spear.
pub(super) const THROWN: Distance = Distance::inches(10);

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
    /// Those who must be protected: trains, boats and their crews, nurses, and people to be rescued.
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
            _ if unit.range > THROWN => Self::Skirmishers,
            _ => Self::Warriors,
        }
    }
}

/// The victory points that a unit stands for.
#[inline]
pub(crate) fn worth(unit: &UnitInfo) -> f32 {
    f32::from(unit.strength) * unit.worth
}

/// A rough measure of fighting power, whatever the formation and whatever the scenario pays for it.
#[inline]
pub(crate) fn power(unit: &UnitInfo) -> f32 {
    f32::from(unit.strength)
        * match unit.arm {
            _ if unit.posture == Posture::Dispersed => 4.0 * (unit.fire * unit.resolve).sqrt(),
            Arm::Train => 0.2,
            Arm::Gun => 6.0,
            _ if unit.disciplined => 2.0,
            _ => 1.0,
        }
}
