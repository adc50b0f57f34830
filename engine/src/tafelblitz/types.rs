//! The types of unit: what each is, as opposed to how good it is.

use serde::{Deserialize, Serialize};

/// A type of fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shell {
    /// Armour-piercing.
    #[default]
    A,
    /// High explosive.
    H,
    /// Small arms.
    I,
}

impl Shell {
    pub(super) const NAMES: [(&str, Self); 3] = [("a", Self::A), ("h", Self::H), ("i", Self::I)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Army {
    German,
    Soviet,
}

impl Army {
    pub(super) fn name(self) -> &'static str {
        ["german", "soviet"][self as usize]
    }
}

/// Listed in the sequence that bots move them: carriers before those they may pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Afv,
    Halftrack,
    Truck,
    Infantry,
    MachineGun,
    Mortar,
    Gun,
    Aircraft,
    Minefield,
}

impl Class {
    pub(super) fn is_vehicle(self) -> bool {
        self <= Self::Truck
    }

    /// Infantry or weapons.
    pub(super) fn is_foot(self) -> bool {
        (Self::Infantry..=Self::Gun).contains(&self)
    }

    /// Whether it stands on the table as a unit.
    pub(super) fn is_troops(self) -> bool {
        self <= Self::Gun
    }

    /// Rule 10.
    pub(super) fn carries(self, passenger: Self) -> bool {
        match self {
            Self::Afv => matches!(passenger, Self::Infantry | Self::MachineGun),
            _ => self.is_vehicle() && passenger.is_foot(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trait {
    Wheeled,
    AntiAircraft,
    Engineers,
    /// It fires over obstacles (13).
    Lobs,
    /// A light weapon, which forests admit (6).
    Light,
    /// A weapon no heavier than the 81 mm mortar (22).
    Portable,
}

#[derive(Debug)]
pub struct Type {
    pub(super) name: &'static str,
    /// What players call it.
    pub(super) title: &'static str,
    pub(super) class: Class,
    /// Trucks, mines and aircraft serve either army.
    pub(super) army: Option<Army>,
    pub(super) shell: Option<Shell>,
    traits: u8,
}

impl Type {
    #[inline]
    pub(super) fn is(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u8 & 1 == 1
    }

    /// Whether it is in a group that a scenario can admit to forests or rough ground.
    pub(super) fn is_one_of(&self, group: &str) -> bool {
        match group {
            "all" => true,
            "infantry" => self.class == Class::Infantry,
            "light-weapons" => self.is(Trait::Light),
            "weapons" => self.class.is_foot() && self.class != Class::Infantry,
            "afvs" => self.class == Class::Afv,
            "halftracks" => self.class == Class::Halftrack,
            name => self.name == name || (name, self.class) == ("trucks", Class::Truck),
        }
    }
}

pub(super) const GROUPS: [&str; 7] =
    ["infantry", "light-weapons", "weapons", "afvs", "halftracks", "trucks", "all"];

macro_rules! types {
    (@some $kind:ident _) => { None };
    (@some $kind:ident $value:ident) => { Some($kind::$value) };
    ($($name:literal $title:literal $army:tt $class:ident $shell:tt $($is:ident)*,)+) => {
        pub(super) static TYPES: &[Type] = &[$(Type {
            name: $name,
            title: $title,
            class: Class::$class,
            army: types!(@some Army $army),
            shell: types!(@some Shell $shell),
            traits: 0 $(| 1 << Trait::$is as u8)*,
        },)+];
    };
}

types! {
    "panzer-4" "Panzer IV" German Afv A,
    "panther" "Panther" German Afv A,
    "tiger-1" "Tiger I" German Afv A,
    "tiger-2" "Tiger II" German Afv A,
    "stug-3" "StuG III" German Afv A,
    "hetzer" "Hetzer" German Afv A,
    "jagdpanther" "Jagdpanther" German Afv A,
    "jagdtiger" "Jagdtiger" German Afv A,
    "puma" "Puma" German Afv A Wheeled,
    "sp-105" "105 mm SP howitzer" German Afv H Lobs,
    "german-rifles" "Rifles" German Infantry I,
    "german-smg" "SMG platoon" German Infantry I,
    "german-engineers" "Engineers" German Infantry I Engineers,
    "german-mg" "Machine guns" German MachineGun I Light Portable,
    "mortar-81" "81 mm mortars" German Mortar H Lobs Light Portable,
    "german-mortar-120" "120 mm mortars" German Mortar H Lobs,
    "pak-50" "50 mm Pak" German Gun A Light,
    "pak-75" "75 mm Pak" German Gun A Light,
    "flak-88" "88 mm Flak" German Gun A AntiAircraft,
    "flak-20" "20 mm Flak" German Gun H AntiAircraft Light,
    "german-halftrack" "Halftracks" German Halftrack I,
    "t34-c" "T-34c" Soviet Afv A,
    "t34-85" "T-34/85" Soviet Afv A,
    "su-85" "SU-85" Soviet Afv A,
    "su-100" "SU-100" Soviet Afv A,
    "js-2" "JS-2" Soviet Afv A,
    "js-3" "JS-3" Soviet Afv A,
    "soviet-rifles" "Rifles" Soviet Infantry I,
    "soviet-guards" "Guards" Soviet Infantry I,
    "soviet-smg" "SMG company" Soviet Infantry I,
    "soviet-engineers" "Sappers" Soviet Infantry I Engineers,
    "soviet-mg" "Machine guns" Soviet MachineGun I AntiAircraft Light Portable,
    "mortar-82" "82 mm mortars" Soviet Mortar H Lobs Light Portable,
    "soviet-mortar-120" "120 mm mortars" Soviet Mortar H Lobs,
    "at-45" "45 mm AT guns" Soviet Gun A Light,
    "at-57" "57 mm AT guns" Soviet Gun A Light,
    "gun-76" "76 mm guns" Soviet Gun A Light,
    "soviet-halftrack" "Halftracks" Soviet Halftrack I,
    "truck" "Trucks" _ Truck _ Wheeled,
    "aircraft" "Aircraft" _ Aircraft _,
    "minefield" "Minefield" _ Minefield _,
}

/// Every type that stands on the table, by name.
pub(super) fn troop_types() -> impl Iterator<Item = (&'static str, &'static Type)> {
    TYPES.iter().filter(|kind| kind.class.is_troops()).map(|kind| (kind.name, kind))
}
