//! One line of the chart: a type of troops in a formation, with all that goes by those alone worked out.

use super::amount::{Amount, Bounds};
use super::attack::{Fighting, Method};
use super::blow::share_each;
use super::chart::Chart;
use super::condition::Party;
use super::glossary::{Glossary, Line, Traits};
use crate::Arm;
use crate::battlefield::{Formation, MOST_STRENGTH};
use crate::geometry::{Distance, Face};
use crate::mechanisms::handful::{Handful, MOST_DICE};

/// Stands drawn up in ranks and files.
#[derive(Clone, Copy, Debug)]
pub(in crate::book) struct Block {
    pub(in crate::book) files: u8,
    pub(in crate::book) ranks: u8,
    pub(in crate::book) half_width: Distance,
    pub(in crate::book) half_depth: Distance,
}

#[derive(Clone, Debug)]
pub(in crate::book) struct Row {
    /// Its place in the chart.
    pub(in crate::book) number: usize,
    /// That of its type.
    pub(in crate::book) kind: usize,
    pub(in crate::book) name: &'static str,
    pub(in crate::book) traits: Traits,
    pub(in crate::book) arm: Arm,
    pub(in crate::book) formation: Formation,
    /// The usual strength of a unit.
    pub(in crate::book) size: u8,
    /// The farthest that it can move, and how far it can expect to.
    pub(in crate::book) pace: Distance,
    pub(in crate::book) stride: Distance,
    /// The farthest in any of its formations.
    pub(in crate::book) longest_pace: Distance,
    /// The D6 that are part of its move.
    pub(in crate::book) move_dice: u8,
    pub(in crate::book) charge_bonus: Distance,
    pub(in crate::book) range: Distance,
    /// The longest at which its fire has its full weight.
    pub(in crate::book) good_range: Distance,
    /// The parts of a kill that each stand is worth: exactly, or else on average over all targets.
    pub(in crate::book) fire_share: u32,
    pub(in crate::book) melee_share: u32,
    pub(in crate::book) fire_ranks: u8,
    pub(in crate::book) melee_ranks: u8,
    pub(in crate::book) fire_morale: u8,
    pub(in crate::book) melee_morale: u8,
    /// The number of its test under fire, and the faces of six on which it fails.
    pub(in crate::book) flight: Option<u8>,
    pub(in crate::book) runs_in_six: u8,
    /// It is one base, whatever its strength.
    pub(in crate::book) is_one_base: bool,
    /// It is a square, each of whose faces fires by itself.
    pub(in crate::book) fires_by_faces: bool,
    pub(in crate::book) all_round: bool,
    pub(in crate::book) has_flanks: bool,
    pub(in crate::book) splits_move: bool,
    pub(in crate::book) is_escorted: bool,
    pub(in crate::book) is_carrier: bool,
    pub(in crate::book) evades: bool,
    pub(in crate::book) fires_and_charges: bool,
    /// What agents are told of it.
    pub(in crate::book) charges: bool,
    pub(in crate::book) disciplined: bool,
    pub(in crate::book) might: Option<f32>,
    pub(in crate::book) fires_or_moves: bool,
    /// From one file to the next.
    pub(in crate::book) pitch: Distance,
    /// How each number of stands is drawn up.
    pub(super) blocks: Vec<Block>,
}

impl Row {
    /// Fewer stands never take more room, so losses cannot make units overlap.
    #[inline]
    pub(in crate::book) fn block(&self, stands: u8) -> Block {
        self.blocks[usize::from(stands)]
    }

    /// How many of a unit of this strength can strike a blow at all.
    #[inline]
    pub(in crate::book) fn fighters(&self, strength: u8) -> u8 {
        if self.is_one_base { strength.min(1) } else { strength }
    }

    /// The stands that fire from one face. A square has a quarter of its stands in each.
    #[inline]
    pub(in crate::book) fn firing(&self, strength: u8, face: Face) -> u8 {
        if self.fires_by_faces {
            return (strength + 3 - face as u8) / 4;
        }
        self.fighters(strength).min(self.block(strength).files.saturating_mul(self.fire_ranks))
    }

    /// A fresh unit in the open.
    pub(in crate::book) fn party(&self, strength: u8) -> Party {
        Party { row: self.number, traits: self.traits, strength, ..Party::default() }
    }
}

fn block_of(
    formation: Formation,
    measure: u8,
    (pitch, gap): (Distance, Distance),
    stands: u8,
) -> Block {
    let (files, ranks) = match formation {
        Formation::Column => (measure.min(stands), stands.div_ceil(measure)),
        Formation::Square => {
            let hollow = |side: u8| side.saturating_sub(2 * measure);
            let holds = |side: u8| u32::from(side).pow(2) - u32::from(hollow(side)).pow(2);
            let side = (1..stands).find(|&side| holds(side) >= stands.into()).unwrap_or(stands);
            (side, side)
        }
        _ => (stands.div_ceil(measure), measure.min(stands)),
    };
    let half_width = (pitch * files.into() - gap) / 2;
    Block { files, ranks, half_width, half_depth: Distance::inches(ranks.into()) / 2 }
}

impl Glossary<'_> {
    fn blocks(&self, line: &Line, pitch: Distance) -> Vec<Block> {
        let formation = line.formation;
        if self.counting.has_ranks() {
            let [deep, wide] =
                ["deep", "wide"].map(|key| self.stat(line, key, &Bounds::whole(1..=12)));
            let measure = if formation == Formation::Column { wide } else { deep };
            let usual = match formation {
                Formation::Open => 1,
                Formation::Mass => 4,
                _ => 2,
            };
            let (measure, gap) =
                (measure.map_or(usual, |it| it as u8), pitch - Distance::inches(1));
            return (0..=MOST_STRENGTH)
                .map(|stands| block_of(formation, measure, (pitch, gap), stands.max(1)))
                .collect();
        }
        let usual = match formation {
            Formation::Column => [2.0, 4.0],
            Formation::Square => [3.0, 3.0],
            _ => [4.0, 2.0],
        };
        let [half_width, half_depth] =
            [("width", usual[0]), ("depth", usual[1])].map(|(key, usual)| {
                let inches = self.stat(line, key, &Bounds::number(1.0..=12.0)).unwrap_or(usual);
                Distance::from_inches(inches).unwrap_or_default() / 2
            });
        vec![Block { files: 1, ranks: 1, half_width, half_depth }; usize::from(MOST_STRENGTH) + 1]
    }

    /// The chart has all but its rows. What depends on other rows is left for it to work out.
    pub(super) fn row(&self, (number, line): (usize, &Line), chart: &Chart) -> Row {
        let Chart { fire, melee, charges, movement, morale, .. } = chart;
        let (traits, is_one_base) = (line.traits, !self.counting.has_ranks());
        let inches = |key, most| {
            self.stat(line, key, &Bounds::number(0.0..=most)).and_then(Distance::from_inches)
        };
        let move_dice =
            self.stat(line, "move_dice", &Bounds::whole(0..=MOST_DICE as i32)).unwrap_or(0.0) as u8;
        let fixed = inches("move", 60.0);
        if fixed.is_none() && move_dice == 0 {
            self.report_lack(line, "move");
        }
        let (fixed, thrown) =
            (fixed.unwrap_or_default(), (move_dice > 0).then(|| Handful::of(move_dice)));
        let whole = |amount: &Option<Amount>, usual| {
            amount.as_ref().map_or(usual, |it| it.of_row(number) as u8)
        };
        let share = |fighting: &Fighting| match &fighting.method {
            Method::PerKill { stands } => share_each(stands.of_row(number)),
            _ => 0,
        };
        let flight = morale.flights.iter().position(|flight| flight.who.has(line.troop.traits));
        let (is_square, is_open) =
            (line.formation == Formation::Square, line.formation == Formation::Open);
        let pitch = Distance::inches(1) + if is_open { movement.open_gap } else { Distance::ZERO };
        Row {
            number,
            kind: line.kind,
            name: line.troop.name,
            traits,
            arm: line.troop.arm,
            formation: line.formation,
            size: line.troop.size,
            pace: fixed + thrown.map_or(Distance::ZERO, Handful::most),
            stride: fixed + thrown.map_or(Distance::ZERO, Handful::mean),
            longest_pace: Distance::ZERO,
            move_dice,
            charge_bonus: charges.bonus.length(number),
            range: inches("range", 240.0).filter(|_| fire.is_given).unwrap_or_default(),
            good_range: Distance::ZERO,
            fire_share: share(&fire.fighting),
            melee_share: share(&melee.fighting),
            fire_ranks: whole(&fire.fighting.ranks, u8::MAX),
            melee_ranks: whole(&melee.fighting.ranks, u8::MAX),
            fire_morale: whole(&morale.totals.fire, 1),
            melee_morale: whole(&morale.totals.melee, 1),
            flight: flight.map(|number| number as u8),
            runs_in_six: flight.map_or(0, |it| 6 - morale.flights[it].stands_on.len() as u8),
            is_one_base,
            fires_by_faces: is_square && !is_one_base && !fire.all_round.has(traits),
            all_round: is_square || fire.all_round.has(traits),
            has_flanks: !is_square && !melee.no_flanks.has(traits),
            splits_move: movement.split.has(line.troop.traits),
            is_escorted: movement.escorted.has(line.troop.traits),
            is_carrier: movement.carriers.has(line.troop.traits),
            evades: charges.evading.has(traits),
            fires_and_charges: charges.with_fire.has(traits),
            charges: false,
            disciplined: false,
            might: None,
            fires_or_moves: false,
            pitch,
            blocks: self.blocks(line, pitch),
        }
    }
}
