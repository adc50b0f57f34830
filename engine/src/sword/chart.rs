//! The tables, checked and ready to use.

use super::handful::MOST_DICE;
use super::house::House;
use super::troops::{People, Troop, Weapon};
use crate::geometry::{Distance, Facing};
use crate::tables::{Defaults, OwnType, Tables};
use crate::{Error, TableValues};

#[rustfmt::skip]
pub(super) const DEFAULTS: Defaults = Defaults {
    toml: include_str!("tables.toml"),
    columns: &[
        "range", "i", "ii", "iii", "iv", "far_range", "far_i", "far_ii", "far_iii", "far_iv",
        "close", "close_alone", "stand", "stand_alone", "rally", "rally_alone", "major", "critical",
        "points",
    ],
};

/// A band of range, and the number that hits each class of target in it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Band {
    pub(super) range: Distance,
    pub(super) hits: [u8; 4],
}

/// One people's morale. The pairs are with a leader, and without.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nerve {
    pub(super) close: [i8; 2],
    pub(super) stand: [i8; 2],
    pub(super) rally: [i8; 2],
    pub(super) major: i8,
    pub(super) critical: i8,
    pub(super) points: u8,
}

/// A type that the scenario adds.
#[derive(Debug)]
struct Own {
    title: String,
    troop: Troop,
    bands: [Band; 2],
    nerve: Nerve,
}

/// The tables of a type that a scenario adds: its morale, and its fire if it has any.
pub(super) fn copy(values: &TableValues, own: &OwnType<Troop>) -> TableValues {
    let table = |(group, like)| {
        (format!("{group}:{}", own.name), values[&format!("{group}:{like}")].clone())
    };
    let fire = own.like.weapon.map(|weapon| ("fire", Weapon::ALL[weapon as usize].0));
    fire.into_iter()
        .chain([("troops", People::NAMES[own.like.people as usize])])
        .map(table)
        .collect()
}

/// Declares a struct for one table, with a field for each key.
macro_rules! table {
    ($name:ident $table:literal { $($field:ident: $kind:tt $($range:expr)?,)+ }) => {
        #[derive(Debug)]
        pub(super) struct $name {
            $(pub(super) $field: $kind,)+
        }

        impl $name {
            fn new(tables: &Tables) -> Result<Self, Error> {
                Ok(Self { $($field: table!(@read tables, $table, $field, $kind $($range)?),)+ })
            }
        }
    };
    (@read $tables:ident, $table:literal, $key:ident, Distance) => {
        $tables.distance($table, stringify!($key), 60.0)?
    };
    (@read $tables:ident, $table:literal, $key:ident, i8) => {
        $tables.integer($table, stringify!($key), -6..=6)? as i8
    };
    (@read $tables:ident, $table:literal, $key:ident, u8 $range:expr) => {
        $tables.whole($table, stringify!($key), $range)?
    };
}

const DICE: std::ops::RangeInclusive<u8> = 1..=MOST_DICE as u8;

table!(Fire "fire" {
    arc: u8 0..=170, open_arc: u8 0..=170, arab_penalty: u8 0..=20, jungle_range: Distance,
    gunner_dice: u8 1..=4, jam_twenties: u8 1..=20, unjam: u8 0..=6,
});
table!(Ammunition "ammunition" {
    imperial_volleys: u8 0..=100, native_volleys: u8 0..=100, cut_off_dice: u8 DICE,
    cut_off_gun_dice: u8 DICE, cut_off: Distance,
});
table!(Points "points" {
    horse: u8 0..=2, gunner: u8 0..=2, key_figure: u8 0..=100, animal: u8 0..=100,
    wagon: u8 0..=100,
});
table!(Morale "morale" {
    white_shields: i8, open_stand: i8, close_stand: i8, mass_close: i8, no_leader: i8,
    abandoned: i8, command: Distance, british_obeys: i8, obeys: i8, shaken_stand: i8,
    undaunted: u8 1..=250,
});
table!(Movement "movement" {
    log: u8 DICE, pack_turns: u8 0..=2, pack_angle: u8 10..=180, close: u8 DICE,
    close_charge: u8 DICE, column: u8 DICE, column_charge: u8 DICE, road: u8 DICE, open: u8 DICE,
    open_charge: u8 DICE, native: u8 DICE, native_charge: u8 DICE, horse: u8 DICE,
    horse_charge: u8 DICE, gun: u8 DICE, gun_ready: u8 DICE, pack: u8 DICE, wagon: u8 DICE,
    prone: u8 DICE, scouts: u8 DICE,
});
table!(Melee "melee" {
    reach: Distance, small_reach: Distance, leader: i8, wounded: i8, outnumbering: i8, laden: i8,
    nurse: i8, british: i8, charging: i8, horse: i8, wall_or_hill: i8, prone_or_behind: i8,
    killed: u8 0..=6, wounded_up_to: u8 0..=6, weary: u8 0..=6,
});
table!(Reaches "ground" { touch: Distance, alongside: Distance, wall: Distance, });
table!(Scouting "scouting" {
    one_in: u8 2..=60, leash: Distance, scouts_find: Distance, troops_find: Distance,
});
table!(Wounded "wounded" {
    wagon_holds: u8 0..=60, for_each_guard: u8 1..=60, nurse_heals: u8 0..=60, safe: Distance,
});
table!(Boats "boats" {
    starting_dice: u8 DICE, launch_dice: u8 DICE, fuel_die: u8 1..=100, sabotage: u8 1..=7,
    repair: u8 1..=6, canoe_holds: u8 1..=20, canoe_dice: u8 DICE, rower: Distance,
    launch_holds: u8 1..=100, most_damage: u8 0..=20,
});
table!(Gate "gate" { strength: i8, smashed: u8 0..=6, });
table!(Rescue "rescue" {
    hunter: u8 0..=100, tree: u8 0..=100, tusks: u8 0..=100, bearer: u8 0..=100,
    hunter_killed: u8 0..=100, tree_captured: u8 0..=100, load_captured: u8 0..=100,
    relief: Distance, clear: Distance,
});

/// Every number in force, and the house rules.
#[derive(Debug)]
pub(super) struct Chart {
    pub(super) house: House,
    /// The near and the far band of each weapon. Most have no far one.
    weapons: [[Band; 2]; Weapon::ALL.len()],
    nerves: [Nerve; People::NAMES.len()],
    own: Vec<Own>,
    /// The width of a figure on foot.
    pub(super) base: Distance,
    /// How far an arc spreads to each side in an inch: in other formations, and in open order.
    pub(super) spread: [f32; 2],
    pub(super) fire: Fire,
    pub(super) ammunition: Ammunition,
    pub(super) points: Points,
    pub(super) morale: Morale,
    pub(super) movement: Movement,
    pub(super) melee: Melee,
    pub(super) ground: Reaches,
    pub(super) scouting: Scouting,
    pub(super) wounded: Wounded,
    pub(super) boats: Boats,
    pub(super) gate: Gate,
    pub(super) rescue: Rescue,
}

fn bands(tables: &Tables, name: &str, weapon: Weapon, house: House) -> Result<[Band; 2], Error> {
    let (table, mut bands) = (format!("fire:{name}"), [Band::default(); 2]);
    for (band, prefix) in bands.iter_mut().zip(["", "far_"]) {
        if tables.has(&table, &format!("{prefix}range")) {
            band.range = tables.distance(&table, &format!("{prefix}range"), 120.0)?;
            for (hits, class) in band.hits.iter_mut().zip(["i", "ii", "iii", "iv"]) {
                *hits = tables.whole(&table, &format!("{prefix}{class}"), 0..=20)?;
            }
        }
    }
    match weapon {
        Weapon::DervishRifle if !house.dervish_range => {
            bands[0].range = tables.distance(&table, "short_range", 120.0)?;
        }
        Weapon::Jezail if !house.long_jezails => bands[1] = Band::default(),
        _ => {}
    }
    Ok(bands)
}

fn nerve(tables: &Tables, people: &str, plain: bool) -> Result<Nerve, Error> {
    let table = format!("troops:{people}");
    let read = |key: &str, most| tables.whole(&table, key, 0..=most).map(|number| number as i8);
    let pair = |key: &str| Ok::<_, Error>([read(key, 6)?, read(&format!("{key}_alone"), 6)?]);
    Ok(Nerve {
        close: pair(if plain { "plain_close" } else { "close" })?,
        stand: pair("stand")?,
        rally: pair("rally")?,
        major: read("major", 12)?,
        critical: read("critical", 12)?,
        points: tables.whole(&table, "points", 0..=100)?,
    })
}

impl Chart {
    pub(super) fn new(
        tables: &Tables,
        own: &[OwnType<Troop>],
        house: House,
    ) -> Result<Self, Error> {
        let mut weapons = [[Band::default(); 2]; Weapon::ALL.len()];
        for (row, (name, weapon)) in weapons.iter_mut().zip(Weapon::ALL) {
            *row = bands(tables, name, weapon, house)?;
        }
        let own = (0..).zip(own).map(|(number, OwnType { name, title, like })| {
            let fire = like.weapon.map(|weapon| bands(tables, name, weapon, house));
            Ok(Own {
                title: title.clone(),
                troop: Troop { own: Some(number), ..*like },
                bands: fire.transpose()?.unwrap_or_default(),
                nerve: nerve(tables, name, like.people == People::Arab && !house.arab_zeal)?,
            })
        });
        let own = own.collect::<Result<_, Error>>()?;
        let mut nerves = [Nerve::default(); People::NAMES.len()];
        for (row, name) in nerves.iter_mut().zip(People::NAMES) {
            *row = nerve(tables, name, name == "arab" && !house.arab_zeal)?;
        }
        let fire = Fire::new(tables)?;
        let spread = |arc: u8| {
            let edge = Facing::from(i32::from(arc / 2)).offset(Distance::ZERO, Distance(10_000));
            edge.x as f32 / edge.y as f32
        };
        Ok(Self {
            house,
            weapons,
            nerves,
            own,
            base: Distance((tables.number("ground", "base", 0.25..=1.5)? * 100.0).round() as i32),
            spread: [fire.arc, if house.wide_arc { fire.open_arc } else { fire.arc }].map(spread),
            fire,
            ammunition: Ammunition::new(tables)?,
            points: Points::new(tables)?,
            morale: Morale::new(tables)?,
            movement: Movement::new(tables)?,
            melee: Melee::new(tables)?,
            ground: Reaches::new(tables)?,
            scouting: Scouting::new(tables)?,
            wounded: Wounded::new(tables)?,
            boats: Boats::new(tables)?,
            gate: Gate::new(tables)?,
            rescue: Rescue::new(tables)?,
        })
    }

    /// The built-in types, then the scenario's.
    pub(super) fn troops(&self) -> impl Iterator<Item = (&str, Troop)> {
        let own = self.own.iter().map(|own| (&*own.title, own.troop));
        Troop::named().map(|(name, troop)| (name as &str, troop)).chain(own)
    }

    #[inline]
    fn own(&self, troop: &Troop) -> Option<&Own> {
        troop.own.map(|number| &self.own[usize::from(number)])
    }

    /// What players call a type.
    pub(super) fn title(&self, troop: &Troop) -> String {
        self.own(troop).map_or(troop.name.replace('-', " "), |own| own.title.clone())
    }

    /// The bands of a weapon, as the built-in types have them.
    #[inline]
    pub(super) fn common_bands(&self, weapon: Weapon) -> &[Band; 2] {
        &self.weapons[weapon as usize]
    }

    #[inline]
    pub(super) fn bands(&self, troop: &Troop, weapon: Weapon) -> &[Band; 2] {
        let own = self.own(troop).filter(|_| troop.weapon == Some(weapon));
        own.map_or(self.common_bands(weapon), |own| &own.bands)
    }

    #[inline]
    pub(super) fn nerve(&self, troop: &Troop) -> &Nerve {
        self.own(troop).map_or(&self.nerves[troop.people as usize], |own| &own.nerve)
    }
}
