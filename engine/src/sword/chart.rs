//! The tables, checked and ready to use.

use super::house::House;
use super::troops::{People, Troop, Weapon};
use crate::battlefield::{Tables, UnitType};
use crate::geometry::{Distance, Facing};
use crate::mechanisms::handful::MOST_DICE;
use crate::table;
use std::ops::RangeInclusive;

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
    bands: [Band; 2],
    nerve: Nerve,
}

const DICE: RangeInclusive<u8> = 1..=MOST_DICE as u8;
const INCHES: RangeInclusive<f64> = 0.0..=60.0;
const MODIFIER: RangeInclusive<i8> = -6..=6;

table! {
    pub(super) struct Fire {
        arc: u8 0..=170, open_arc: u8 0..=170, arab_penalty: u8 0..=20,
        jungle_range: Distance INCHES, gunner_dice: u8 1..=4, jam_twenties: u8 1..=20,
        unjam: u8 0..=6,
    }
    pub(super) struct Ammunition {
        imperial_volleys: u8 0..=100, native_volleys: u8 0..=100, cut_off_dice: u8 DICE,
        cut_off_gun_dice: u8 DICE, cut_off: Distance INCHES,
    }
    pub(super) struct Points {
        horse: u8 0..=2, gunner: u8 0..=2, key_figure: u8 0..=100, animal: u8 0..=100,
        wagon: u8 0..=100,
    }
    pub(super) struct Morale {
        white_shields: i8 MODIFIER, open_stand: i8 MODIFIER, close_stand: i8 MODIFIER,
        mass_close: i8 MODIFIER, no_leader: i8 MODIFIER, abandoned: i8 MODIFIER,
        command: Distance INCHES, british_obeys: i8 MODIFIER, obeys: i8 MODIFIER,
        shaken_stand: i8 MODIFIER, undaunted: u8 1..=250,
    }
    pub(super) struct Movement {
        log: u8 DICE, pack_turns: u8 0..=2, pack_angle: u8 10..=180, close: u8 DICE,
        close_charge: u8 DICE, column: u8 DICE, column_charge: u8 DICE, road: u8 DICE,
        open: u8 DICE, open_charge: u8 DICE, native: u8 DICE, native_charge: u8 DICE,
        horse: u8 DICE, horse_charge: u8 DICE, gun: u8 DICE, gun_ready: u8 DICE, pack: u8 DICE,
        wagon: u8 DICE, prone: u8 DICE, scouts: u8 DICE,
    }
    pub(super) struct Melee {
        reach: Distance INCHES, small_reach: Distance INCHES, leader: i8 MODIFIER,
        wounded: i8 MODIFIER, outnumbering: i8 MODIFIER, laden: i8 MODIFIER, nurse: i8 MODIFIER,
        british: i8 MODIFIER, charging: i8 MODIFIER, horse: i8 MODIFIER, wall_or_hill: i8 MODIFIER,
        prone_or_behind: i8 MODIFIER, killed: u8 0..=6, wounded_up_to: u8 0..=6, weary: u8 0..=6,
    }
    pub(super) struct Reaches {
        touch: Distance INCHES, alongside: Distance INCHES, wall: Distance INCHES,
    }
    pub(super) struct Scouting {
        one_in: u8 2..=60, leash: Distance INCHES, scouts_find: Distance INCHES,
        troops_find: Distance INCHES,
    }
    pub(super) struct Wounded {
        wagon_holds: u8 0..=60, for_each_guard: u8 1..=60, nurse_heals: u8 0..=60,
        safe: Distance INCHES,
    }
    pub(super) struct Boats {
        starting_dice: u8 DICE, launch_dice: u8 DICE, fuel_die: u8 1..=100, sabotage: u8 1..=7,
        repair: u8 1..=6, canoe_holds: u8 1..=20, canoe_dice: u8 DICE, rower: Distance INCHES,
        launch_holds: u8 1..=100, most_damage: u8 0..=20,
    }
    pub(super) struct Gate {
        strength: i8 MODIFIER, smashed: u8 0..=6,
    }
    pub(super) struct Rescue {
        hunter: u8 0..=100, tree: u8 0..=100, tusks: u8 0..=100, bearer: u8 0..=100,
        hunter_killed: u8 0..=100, tree_captured: u8 0..=100, load_captured: u8 0..=100,
        relief: Distance INCHES, clear: Distance INCHES,
    }
}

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

fn bands(tables: &Tables, name: &str, weapon: Weapon, house: House) -> [Band; 2] {
    let (table, mut bands) = (format!("fire:{name}"), [Band::default(); 2]);
    for (band, prefix) in bands.iter_mut().zip(["", "far_"]) {
        if tables.has(&table, &format!("{prefix}range")) {
            band.range = tables.distance(&table, &format!("{prefix}range"), 0.0..=120.0);
            for (hits, class) in band.hits.iter_mut().zip(["i", "ii", "iii", "iv"]) {
                *hits = tables.whole(&table, &format!("{prefix}{class}"), 0..=20);
            }
        }
    }
    match weapon {
        Weapon::DervishRifle if !house.dervish_range => {
            bands[0].range = tables.distance(&table, "short_range", 0.0..=120.0);
        }
        Weapon::Jezail if !house.long_jezails => bands[1] = Band::default(),
        _ => {}
    }
    bands
}

fn nerve(tables: &Tables, people: &str, plain: bool) -> Nerve {
    let table = format!("troops:{people}");
    let read = |key: &str, most| tables.whole(&table, key, 0..=most);
    let pair = |key: &str| [read(key, 6), read(&format!("{key}_alone"), 6)];
    Nerve {
        close: pair(if plain { "plain_close" } else { "close" }),
        stand: pair("stand"),
        rally: pair("rally"),
        major: read("major", 12),
        critical: read("critical", 12),
        points: tables.whole(&table, "points", 0..=100),
    }
}

impl Chart {
    pub(super) fn new(tables: &Tables, types: &[UnitType<Troop>], house: House) -> Self {
        let mut weapons = [[Band::default(); 2]; Weapon::ALL.len()];
        for (row, (name, weapon)) in weapons.iter_mut().zip(Weapon::ALL) {
            *row = bands(tables, name, weapon, house);
        }
        let own = types.iter().filter(|kind| Troop::of(kind).own.is_some());
        let own =
            Vec::from_iter(
                own.map(|UnitType { name, like, .. }| Own {
                    bands: like
                        .weapon
                        .map(|weapon| bands(tables, name, weapon, house))
                        .unwrap_or_default(),
                    nerve: nerve(tables, name, like.people == People::Arab && !house.arab_zeal),
                }),
            );
        let mut nerves = [Nerve::default(); People::NAMES.len()];
        for (row, name) in nerves.iter_mut().zip(People::NAMES) {
            *row = nerve(tables, name, name == "arab" && !house.arab_zeal);
        }
        let fire = Fire::read(tables, "fire");
        let spread = |arc: u8| {
            let edge = Facing::from(i32::from(arc / 2)).offset(Distance::ZERO, Distance(10_000));
            edge.x as f32 / edge.y as f32
        };
        Self {
            house,
            weapons,
            nerves,
            own,
            base: Distance((tables.number("ground", "base", 0.25..=1.5) * 100.0).round() as i32),
            spread: [fire.arc, if house.wide_arc { fire.open_arc } else { fire.arc }].map(spread),
            fire,
            ammunition: Ammunition::read(tables, "ammunition"),
            points: Points::read(tables, "points"),
            morale: Morale::read(tables, "morale"),
            movement: Movement::read(tables, "movement"),
            melee: Melee::read(tables, "melee"),
            ground: Reaches::read(tables, "ground"),
            scouting: Scouting::read(tables, "scouting"),
            wounded: Wounded::read(tables, "wounded"),
            boats: Boats::read(tables, "boats"),
            gate: Gate::read(tables, "gate"),
            rescue: Rescue::read(tables, "rescue"),
        }
    }

    #[inline]
    fn own(&self, troop: &Troop) -> Option<&Own> {
        troop.own.map(|number| &self.own[usize::from(number)])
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
