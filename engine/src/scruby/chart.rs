//! The chart and the other tables, checked and ready to use.

use super::troops::Troop;
use crate::battlefield::{Formation, MOST_STRENGTH, Tables, UnitType};
use crate::geometry::Distance;
use crate::terrain::Rates;
use std::ops::RangeInclusive;

/// One kill, in parts that every usual "per kill" divides, even when it is halved twice.
pub(super) const KILL: u32 = 4 * 55_440;

/// One line of the chart: a type of troops in a formation.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) pace: Distance,
    pub(super) range: Distance,
    /// The parts of a kill that each stand's fire is worth.
    pub(super) fire_share: u32,
    pub(super) melee_share: u32,
    pub(super) fire_ranks: u8,
    pub(super) melee_ranks: u8,
    pub(super) fire_morale: u8,
    pub(super) melee_morale: u8,
    /// From one file to the next.
    pub(super) pitch: Distance,
    /// How each number of stands is drawn up.
    blocks: Vec<Block>,
}

/// Stands drawn up in ranks and files.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) files: u8,
    pub(super) ranks: u8,
    pub(super) half_width: Distance,
    pub(super) half_depth: Distance,
}

impl Row {
    fn new(tables: &Tables, name: &str, formation: Formation) -> Self {
        let share = |key| (f64::from(KILL) / tables.number(name, key, 0.1..=100.0)).ceil() as u32;
        let gap = tables.distance("ground", "open_order_gap", 0.0..=2.0);
        let gap = if formation == Formation::Open { gap } else { Distance::ZERO };
        let pitch = Distance::inches(1) + gap;
        let key = if formation == Formation::Column { "wide" } else { "deep" };
        let measure: u8 = tables.whole(name, key, 1..=12);
        let block = |stands: u8| {
            let (files, ranks) = match formation {
                Formation::Column => (measure.min(stands), stands.div_ceil(measure)),
                Formation::Square => {
                    let hollow = |side: u8| side.saturating_sub(2 * measure);
                    let holds = |side: u8| u32::from(side).pow(2) - u32::from(hollow(side)).pow(2);
                    let side =
                        (1..stands).find(|&side| holds(side) >= stands.into()).unwrap_or(stands);
                    (side, side)
                }
                _ => (stands.div_ceil(measure), measure.min(stands)),
            };
            let half_width = (pitch * files.into() - gap) / 2;
            Block { files, ranks, half_width, half_depth: Distance::inches(ranks.into()) / 2 }
        };
        Self {
            pace: tables.distance(name, "move", 0.0..=60.0),
            range: tables.distance(name, "range", 0.0..=240.0),
            fire_share: share("fire_per_kill"),
            melee_share: share("melee_per_kill"),
            fire_ranks: tables.whole(name, "fire_ranks", 1..=12),
            melee_ranks: tables.whole(name, "melee_ranks", 1..=12),
            fire_morale: tables.whole(name, "fire_morale", 0..=100),
            melee_morale: tables.whole(name, "melee_morale", 0..=100),
            pitch,
            blocks: (0..=MOST_STRENGTH).map(|stands| block(stands.max(1))).collect(),
        }
    }

    /// Fewer stands never take more room, so losses cannot make units overlap.
    #[inline]
    pub(super) fn block(&self, stands: u8) -> Block {
        self.blocks[usize::from(stands)]
    }
}

/// A type of troops, and its lines of the chart.
#[derive(Debug)]
pub(super) struct Kind {
    pub(super) points: u8,
    rows: [Row; Formation::COUNT],
}

/// What becomes of a part of a kill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remainders {
    Dice,
    Drop,
}

impl Remainders {
    pub(super) const NAMES: [(&str, Self); 2] = [("dice", Self::Dice), ("drop", Self::Drop)];
}

/// Every number in force, and the options.
#[derive(Debug)]
pub struct Chart {
    /// The built-in types in their order, then the scenario's.
    pub(super) kinds: Vec<Kind>,
    /// The morale multiplier for each face of the die.
    pub(super) multipliers: [u8; 6],
    pub(super) moves_retired: u8,
    /// The faces on which spearmen, riflemen and native cavalry stand under fire.
    stands_on: [RangeInclusive<u8>; 3],
    pub(super) run_for_stand: f64,
    pub(super) run_for_open_stand: f64,
    pub(super) run_for_gun: f64,
    pub(super) open_order_shelter: f64,
    pub(super) cover_shelter: f64,
    pub(super) hard_going: u32,
    pub(super) wall_reach: Distance,
    pub(super) escort_reach: Distance,
    pub(super) escape: Distance,
    pub(super) remainders: Remainders,
}

impl Chart {
    pub(super) fn new(tables: &Tables, types: &[UnitType<Troop>], remainders: Remainders) -> Self {
        let kind = |UnitType { name, like, number, .. }: &UnitType<Troop>| {
            let mut rows: [Row; Formation::COUNT] = Default::default();
            for (word, formation) in Formation::named(like.formations()) {
                rows[formation as usize] = Row::new(tables, &format!("{name}:{word}"), formation);
            }
            let is_own = usize::from(*number) >= Troop::ALL.len();
            let (table, key) = if is_own { (&**name, "points") } else { ("points", &**name) };
            Kind { points: tables.whole(table, key, 0..=100), rows }
        };
        let low_up_to = tables.whole("morale", "low_up_to", 0..=6);
        let (low, high) =
            (tables.whole("morale", "low", 0..=20), tables.whole("morale", "high", 0..=20));
        let stands_on = |who: &str| {
            let face = |end| tables.whole("under-fire", &format!("{who}_{end}"), 1..=6);
            face("from")..=face("to")
        };
        let hard_going = tables.number("ground", "hard_going", 1.0..=10.0);
        Self {
            kinds: types.iter().map(kind).collect(),
            multipliers: [1, 2, 3, 4, 5, 6].map(|face| if face <= low_up_to { low } else { high }),
            moves_retired: tables.whole("morale", "moves_retired", 1..=4),
            stands_on: [stands_on("spearmen"), stands_on("riflemen"), stands_on("cavalry")],
            run_for_stand: tables.number("under-fire", "run_for_stand", 0.0..=60.0),
            run_for_open_stand: tables.number("under-fire", "run_for_open_stand", 0.0..=60.0),
            run_for_gun: tables.number("under-fire", "run_for_gun", 0.0..=60.0),
            open_order_shelter: tables.number("shelter", "open_order_from_artillery", 0.0..=1.0),
            cover_shelter: tables.number("shelter", "cover", 0.0..=1.0),
            hard_going: (hard_going * 12.0).round() as u32 * (Rates::OPEN / 12),
            wall_reach: tables.distance("ground", "wall", 0.0..=12.0),
            escort_reach: tables.distance("ground", "escort", 0.0..=24.0),
            escape: tables.distance("ground", "escape", 0.0..=24.0),
            remainders,
        }
    }

    #[inline]
    pub(super) fn row(&self, kind: u8, formation: Formation) -> &Row {
        &self.kinds[usize::from(kind)].rows[formation as usize]
    }

    /// The faces on which these troops stand under disciplined fire, if they must throw at all.
    #[inline]
    pub(super) fn stands_on(&self, troop: Troop) -> Option<&RangeInclusive<u8>> {
        match troop {
            Troop::Spearmen => Some(&self.stands_on[0]),
            Troop::Riflemen => Some(&self.stands_on[1]),
            Troop::NativeCavalry => Some(&self.stands_on[2]),
            _ => None,
        }
    }

    /// The faces out of six on which they run.
    #[inline]
    pub(super) fn runs_in_six(&self, troop: Troop) -> u8 {
        self.stands_on(troop).map_or(0, |faces| 6 - faces.len() as u8)
    }
}
