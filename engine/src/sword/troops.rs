//! The types of troops, and their formations (1, 3).

use crate::Arm;
use crate::battlefield::{Formation, UnitType};

/// Whose morale a type has. Each is a row of the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum People {
    British,
    Legion,
    Askari,
    Indian,
    Egyptian,
    Zulu,
    Dervish,
    Pathan,
    Arab,
}

impl People {
    pub(super) const NAMES: [&str; 9] =
        ["british", "legion", "askari", "indian", "egyptian", "zulu", "dervish", "pathan", "arab"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weapon {
    BritishRifle,
    Rifle,
    Carbine,
    DervishRifle,
    Musket,
    Jezail,
    ZuluRifle,
    Pistol,
    MachineGun,
    FieldGun,
    Spear,
}

impl Weapon {
    pub(super) const ALL: [(&str, Self); 11] = [
        ("british-rifle", Self::BritishRifle),
        ("rifle", Self::Rifle),
        ("carbine", Self::Carbine),
        ("dervish-rifle", Self::DervishRifle),
        ("musket", Self::Musket),
        ("jezail", Self::Jezail),
        ("zulu-rifle", Self::ZuluRifle),
        ("pistol", Self::Pistol),
        ("machine-gun", Self::MachineGun),
        ("field-gun", Self::FieldGun),
        ("spear", Self::Spear),
    ];
}

/// Which rules a type follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Foot,
    Horse,
    Gun,
    Pack,
    Wagon,
    Hunters,
    Sailors,
    Nurse,
    Launch,
    Canoe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Troop {
    pub(super) name: &'static str,
    pub(super) class: Class,
    pub(super) people: People,
    pub(super) weapon: Option<Weapon>,
    /// Its number among the scenario's own types, if it is one. The rest is of the type that it is like.
    pub(super) own: Option<u8>,
}

impl Troop {
    const ALL: [Self; 30] = {
        use {Class::*, People::*, Weapon::*};
        const fn armed(name: &'static str, class: Class, people: People, weapon: Weapon) -> Troop {
            Troop { name, class, people, weapon: Some(weapon), own: None }
        }
        const fn unarmed(name: &'static str, class: Class, people: People) -> Troop {
            Troop { name, class, people, weapon: None, own: None }
        }
        [
            armed("british", Foot, British, BritishRifle),
            armed("legion", Foot, Legion, BritishRifle),
            armed("askari", Foot, Askari, Rifle),
            armed("indian", Foot, Indian, Rifle),
            armed("egyptian", Foot, Egyptian, Rifle),
            armed("zulu", Foot, Zulu, Spear),
            armed("zulu-rifles", Foot, Zulu, ZuluRifle),
            armed("dervish", Foot, Dervish, Spear),
            armed("dervish-rifles", Foot, Dervish, DervishRifle),
            armed("pathan", Foot, Pathan, Rifle),
            armed("pathan-jezails", Foot, Pathan, Jezail),
            armed("arab", Foot, Arab, Rifle),
            armed("arab-muskets", Foot, Arab, Musket),
            armed("british-cavalry", Horse, British, Carbine),
            armed("indian-cavalry", Horse, Indian, Carbine),
            armed("egyptian-cavalry", Horse, Egyptian, Carbine),
            armed("dervish-cavalry", Horse, Dervish, Spear),
            armed("pathan-cavalry", Horse, Pathan, Carbine),
            armed("arab-cavalry", Horse, Arab, Carbine),
            armed("field-gun", Gun, British, FieldGun),
            armed("machine-gun", Gun, British, MachineGun),
            armed("egyptian-gun", Gun, Egyptian, FieldGun),
            armed("dervish-gun", Gun, Dervish, FieldGun),
            unarmed("pack-animals", Pack, Askari),
            unarmed("wagon", Wagon, Askari),
            armed("hunters", Hunters, British, BritishRifle),
            armed("sailors", Sailors, British, BritishRifle),
            unarmed("nurse", Nurse, British),
            unarmed("launch", Launch, British),
            unarmed("canoe", Canoe, Zulu),
        ]
    };

    pub(super) fn named() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL.into_iter().map(|troop| (troop.name, troop))
    }

    /// That of a type which a scenario names.
    pub(super) fn of(kind: &UnitType<Self>) -> Self {
        Self { own: kind.number.checked_sub(Self::ALL.len() as u8), ..kind.like }
    }

    /// Imperial troops, who are drilled and carry their wounded.
    #[inline]
    pub(super) fn is_regular(&self) -> bool {
        (self.people as u8) < People::Zulu as u8
    }

    #[inline]
    pub(super) fn is_boat(&self) -> bool {
        matches!(self.class, Class::Launch | Class::Canoe)
    }

    #[inline]
    pub(super) fn is_train(&self) -> bool {
        matches!(self.class, Class::Pack | Class::Wagon)
    }

    /// Men on foot with a weapon in their hands.
    #[inline]
    pub(super) fn is_infantry(&self) -> bool {
        matches!(self.class, Class::Foot | Class::Hunters | Class::Sailors)
    }

    #[inline]
    pub(super) fn charges(&self) -> bool {
        self.is_infantry() || self.class == Class::Horse
    }

    /// The units that count toward half an army (12).
    pub(super) fn is_fighting_unit(&self) -> bool {
        matches!(self.class, Class::Foot | Class::Horse | Class::Gun)
    }

    #[inline]
    pub(super) fn arm(&self) -> Arm {
        match self.class {
            Class::Horse => Arm::Horse,
            Class::Gun => Arm::Gun,
            Class::Pack | Class::Wagon => Arm::Train,
            Class::Launch | Class::Canoe => Arm::Boat,
            _ => Arm::Foot,
        }
    }

    /// The figures and the leaders among them that a unit has, unless its scenario says otherwise.
    pub(super) fn establishment(&self) -> (u8, u8) {
        let leaders = 1 + u8::from(self.is_regular());
        match self.class {
            Class::Foot => (20, leaders),
            Class::Horse => (12, leaders),
            Class::Gun => (4, 1),
            Class::Pack | Class::Wagon => (2, 0),
            Class::Hunters => (3, 1),
            Class::Sailors => (2, 1),
            Class::Nurse => (1, 0),
            Class::Launch | Class::Canoe => (0, 0),
        }
    }

    /// The formations that it may take, the usual one first.
    #[inline]
    pub(super) fn formations(&self) -> &'static [Formation] {
        use Formation::*;
        match (self.class, self.is_regular(), self.weapon == Some(Weapon::Spear)) {
            (Class::Foot, true, _) => &[Close, Open, Square, Column],
            (Class::Horse, true, _) => &[Close, Open, Column],
            (Class::Hunters, ..) => &[Column, Open, Close],
            (Class::Foot, false, true) | (Class::Horse, false, _) => &[Mass, Open],
            (Class::Foot, false, false) => &[Open, Mass],
            _ => &[Open],
        }
    }
}
