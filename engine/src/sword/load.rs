//! From a scenario file to the start of a game.

use super::boats::MOST_PASSENGERS;
use super::chart;
use super::chart::Chart;
use super::event::Load;
use super::field::{Field, NATIVE, Station, TERRAIN};
use super::house::House;
use super::muster::{RawUnit, Recruit, Recruiter};
use super::parts::{OwnFixed, Sword, SwordRules};
use super::state::{OwnState, Phase, Play, Question};
use super::troops::{Class, Troop};
use crate::battlefield::{Bounded, Fixed, Sites};
use crate::geometry::{Distance, Point};
use crate::scenario::{Number, RawPoint, RawScenario, Reader};
use crate::tables::Tables;
use crate::terrain::{Going, Ground, Rows, TerrainKind};
use crate::{Board, Deck, Error, Hiding, Presence, Side, Source, TableValues, UnitId};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

/// Smashed gates and carried loads are the bits of a `u16`.
const MOST_BITS: usize = 16;
/// Any narrower, and no route would lead through.
const NARROWEST_GATE: Distance = Distance::inches(3);

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct RawOptions {
    #[serde(default)]
    turnless: bool,
    #[serde(default)]
    few_volleys: bool,
    #[serde(default)]
    spears: bool,
    figure_scale: Option<Spanned<String>>,
    woodlot: Option<RawWoodlot>,
    rescue: Option<RawRescue>,
    #[serde(default)]
    house_rules: BTreeMap<Spanned<String>, bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawWoodlot {
    at: RawPoint,
    logs: Option<Spanned<Number>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawRescue {
    station: RawPoint,
    radius: Option<Spanned<Number>>,
    landing: RawPoint,
}

/// The options that bear on how units are read.
pub(super) struct Options {
    pub(super) spears: bool,
    pub(super) station: Option<Station>,
    pub(super) woodlot: Option<(Point, u8)>,
    /// There is a woodlot or a gate, and so work for a party.
    pub(super) errands: bool,
}

type Raw = RawScenario<RawUnit, RawOptions>;

pub(super) fn load(source: &Source, stored: Option<&TableValues>) -> Result<Sword, Error> {
    let mut raw: Raw = source.toml()?;
    let raw_options = raw.options.take().unwrap_or_default();
    let reader = Reader::new(source, &raw)?;
    let mut board = reader.board(&raw)?;
    (board.by_cards, board.turnless) = (true, raw_options.turnless);
    check_ground(&reader, &raw, &board)?;
    let mut house = House::ALL_ON;
    for (name, &on) in &raw_options.house_rules {
        *reader.choice("house rule", name, house.switches())? = on;
    }
    let scales = [("15mm", true), ("15 mm", true), ("25mm", false), ("25 mm", false)];
    let small =
        raw_options.figure_scale.as_ref().map(|scale| reader.choice("figure scale", scale, scales));
    let small = small.transpose()?.unwrap_or(false) && house.small_figures;
    let built_in = Vec::from_iter(Troop::named());
    let (tables, own) =
        Tables::of_scenario(chart::DEFAULTS, (&reader, &raw), stored, &built_in, chart::copy)?;
    let (chart, options) =
        (Chart::new(&tables, &own, house)?, options(&reader, &board, &raw_options)?);

    let mut recruits = Vec::new();
    for (side, raw) in Side::BOTH.into_iter().zip(raw.sides.get_ref()) {
        let first = recruits.len() as u16;
        let recruiter = Recruiter {
            reader: &reader,
            chart: &chart,
            options: &options,
            side,
            commands: Vec::new(),
        };
        recruits.extend(recruiter.force(&mut board, raw, first)?);
    }
    let those = |wanted: &dyn Fn(UnitId, &Recruit) -> bool| -> Vec<_> {
        (0..)
            .map(UnitId)
            .zip(&recruits)
            .filter(|&(id, recruit)| wanted(id, recruit))
            .map(|(id, _)| id)
            .collect()
    };
    let of_type = |wanted: fn(&Troop) -> bool| those(&|_, recruit| wanted(&recruit.profile.troop));
    let units =
        Side::BOTH.map(|side| those(&|id, r| r.profile.side == side && r.profile.card_of == id));
    let (boats, trains) = (of_type(Troop::is_boat), of_type(Troop::is_train));
    let nurses = of_type(|troop| troop.class == Class::Nurse);
    let regulars = units.each_ref().map(|units| {
        let regular = units.iter().filter(|unit| recruits[unit.index()].profile.troop.is_regular());
        100 * regular.count() / units.len()
    });
    let ground = Ground::new(&board.terrain, Rows::with(TERRAIN), false);
    let field = Field::new(
        &board,
        &ground,
        &chart,
        options.station,
        options.woodlot.map(|(at, _)| at),
        !boats.is_empty(),
    );
    let rescuers = match &raw_options.rescue {
        Some(rescue) => Some(rescuers(&reader, rescue, &field, &recruits)?),
        None => None,
    };
    let loads = deal_loads(&reader, &mut recruits)?;
    let goings = Going::for_each(&ground, &field.gaits(&board, !boats.is_empty()));
    let sites = Sites::of_thickets(&board, &ground, goings[NATIVE].fare(0));
    let own = OwnFixed {
        red: if regulars[1] > regulars[0] { Side::Second } else { Side::First },
        commands: units.each_ref().map(|units| {
            units.iter().fold(0, |bits, unit| bits | recruits[unit.index()].profile.command)
        }),
        few_volleys: raw_options.few_volleys,
        melee_reach: if small { chart.melee.small_reach } else { chart.melee.reach },

        chart,
        field,
        units,
        boats,
        trains,
        nurses,
        rescuers,
        loads,
    };
    let roster = recruits.iter().map(|recruit| recruit.profile.clone()).collect();
    let fixed = Fixed::new(board, tables.into_values(), ground, goings, sites, roster, own);
    let mut game = opening(fixed, &recruits, options.woodlot.map_or(0, |(_, logs)| logs));
    game.draw_up().map_err(|(unit, fault)| {
        let recruit = &recruits[unit.index()];
        let (at, terrain) = (recruit.body.footprint.centre, &game.fixed.board.terrain);
        let on_foot = recruit.body.on_table() && !recruit.profile.troop.is_boat();
        let wet =
            reader.in_river(&recruit.name, at, recruit.span.clone(), terrain).filter(|_| on_foot);
        wet.unwrap_or_else(|| {
            reader.fault(recruit.span.clone(), format!("{} {fault}", recruit.name))
        })
    })?;
    Ok(game)
}

fn check_ground(reader: &Reader, raw: &Raw, board: &Board) -> Result<(), Error> {
    if let Some(place) = board.hiding_places.iter().position(|place| place.kind != Hiding::Ambush) {
        let fault = "under these rules troops are found by distance: use `kind = \"ambush\"`";
        return Err(reader.fault(raw.hiding_places[place].span(), fault));
    }
    let features = board.terrain.features().iter().zip(&raw.terrain);
    for (number, (gate, raw)) in
        features.filter(|(feature, _)| feature.kind == TerrainKind::Gate).enumerate()
    {
        let edges: Vec<_> = gate.shape.edges().collect();
        if !matches!(edges[..], [(a, b)] if a.distance(b) >= NARROWEST_GATE) {
            let fault =
                format!("a gate is a `line` of two points, at least {NARROWEST_GATE} apart");
            return Err(reader.fault(raw.span(), fault));
        }
        if number >= MOST_BITS {
            return Err(reader.fault(raw.span(), format!("the limit is {MOST_BITS} gates")));
        }
    }
    Ok(())
}

fn options(reader: &Reader, board: &Board, raw: &RawOptions) -> Result<Options, Error> {
    let dry = |raw| reader.dry(raw, &board.terrain);
    let station = raw.rescue.as_ref().map(|raw| {
        let radius = raw.radius.as_ref().map(|radius| reader.length("radius", radius, 1.0));
        let radius = radius.transpose()?.unwrap_or(Distance::inches(2));
        Ok::<_, Error>(Station { at: dry(&raw.station)?, radius, landing: dry(&raw.landing)? })
    });
    let woodlot = raw.woodlot.as_ref().map(|raw| {
        Ok::<_, Error>((dry(&raw.at)?, reader.whole_or("logs", &raw.logs, 0..=100, 12)? as u8))
    });
    Ok(Options {
        spears: raw.spears,
        errands: woodlot.is_some() || board.terrain.lines(TerrainKind::Gate).next().is_some(),
        station: station.transpose()?,
        woodlot: woodlot.transpose()?,
    })
}

/// The side with people to rescue, if it has all that a rescue needs.
fn rescuers(
    reader: &Reader,
    raw: &RawRescue,
    field: &Field,
    recruits: &[Recruit],
) -> Result<Side, Error> {
    let has = |side, class| {
        recruits.iter().any(|r| r.profile.side == side && r.profile.troop.class == class)
    };
    let mut sides = Side::BOTH.into_iter().filter(|&side| has(side, Class::Hunters));
    let fault = match (sides.next(), sides.next()) {
        (Some(side), None) if !has(side, Class::Launch) || !has(side, Class::Sailors) => {
            "the hunters' side needs a `launch` and `sailors`"
        }
        (Some(_), None) if field.offing.is_empty() => "no river leads clear of the landing",
        (Some(side), None) => return Ok(side),
        _ => "a rescue needs `hunters`, on one side only",
    };
    Err(reader.fault(raw.station.span(), fault))
}

/// Numbers the loads, the most valuable first, and hands each to its unit.
fn deal_loads(reader: &Reader, recruits: &mut [Recruit]) -> Result<Vec<Load>, Error> {
    let of = |(index, recruit): (usize, &Recruit)| {
        recruit.loads.clone().into_iter().map(move |load| (load, index))
    };
    let mut loads: Vec<_> = recruits.iter().enumerate().flat_map(of).collect();
    loads.sort();
    for (number, &(_, index)) in loads.iter().enumerate() {
        if number >= MOST_BITS {
            return Err(reader
                .fault(recruits[index].span.clone(), format!("the limit is {MOST_BITS} loads")));
        }
        recruits[index].body.loads |= 1 << number;
    }
    Ok(loads.into_iter().map(|(load, _)| load).collect())
}

fn opening(fixed: Fixed<SwordRules>, recruits: &[Recruit], woodlot: u8) -> Sword {
    // A body charges one target, but all who are in a boat are charged together, and fire back.
    let defenders = if fixed.boats.is_empty() { 1 } else { MOST_PASSENGERS };
    let play = Play {
        phase: Phase::SetUp,
        to_act: Side::First,
        question: Question::Begin,
        deck: Deck::ONE_PACK,
        draws: 0,
        card: Side::First,
        commands: 0,
        active: None,
        deed: None,
        joker: false,
        aimed: false,
        fight: None,

        tested: [false; 2],
        relieved: false,
        woodlot,
        smashed: 0,
        shut: [0; 2],
        spare_bearers: 0,
        nobody_saved: false,
    };
    let tended = fixed.rescuers.is_some() || !fixed.nurses.is_empty();
    let own = OwnState {
        play,
        volleys: Bounded::new(defenders + 1),
        fallen: Bounded::new(fixed.loads.len()),
        helpless: Bounded::new(if tended { recruits.len() } else { 0 }),
    };
    Sword::new(fixed, recruits.iter().map(|recruit| recruit.body), recruits.len() * defenders, own)
}

impl Sword {
    /// Gives each body its footprint and its ammunition, and names any that is misplaced.
    fn draw_up(&mut self) -> Result<(), (UnitId, &'static str)> {
        self.state.play.deck = self.full_deck();
        for unit in self.ids() {
            let body = self.state[unit];
            if body.in_play() {
                self.state[unit].footprint = self.redrawn(unit);
                self.state[unit].volleys = self.issued_volleys(unit);
            }
        }
        for unit in self.ids() {
            let (body, table) = (self.state[unit], self.table());
            let fault = match (body.presence, body.lift) {
                (Presence::OnTable, _) if self.has_room(unit, &body.footprint) => continue,
                (Presence::OnTable, _) if self.troop(unit).is_boat() => {
                    "must lie in a river, clear of other units"
                }
                (Presence::OnTable, _) => {
                    "overlaps another unit, a river, a palisade, the station or the table's edge"
                }
                (Presence::Sheltered, _)
                    if !table.contains(self.centre(unit))
                        || !self.fare(unit).admits(self.centre(unit)) =>
                {
                    "cannot come out: the station needs firm ground on the side toward the landing"
                }
                (_, Some(boat)) if self.is_overloaded(boat) => "is in a boat that is overloaded",
                (_, Some(boat)) => {
                    self.state[unit].footprint = self.state[boat].footprint;
                    self.note_embarking(unit);
                    continue;
                }
                _ => continue,
            };
            return Err((unit, fault));
        }
        self.ask_set_up();
        Ok(())
    }
}
