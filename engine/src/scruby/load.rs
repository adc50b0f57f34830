//! From a scenario file to the start of a game.

use super::chart::{self, Chart, Kind, MAX_STANDS, Remainders};
use super::crowd::Crowd;
use super::state::{Body, Phase, State};
use super::troops::Troop;
use super::{Fixed, Muster, Scruby, volley};
use crate::bounded::Bounded;
use crate::scenario::{Bearing, MAX_UNITS_A_SIDE, Number, RawPoint, RawScenario, RawSide, Reader};
use crate::tables::Tables;
use crate::terrain::{CoverSpots, Going, Rate, TerrainKind};
use crate::{Arm, Board, Error, Presence, Side, Source, TableValues, UnitId};
use serde::Deserialize;
use std::ops::Range;
use std::sync::Arc;
use toml::Spanned;

pub(super) const TERRAIN: [TerrainKind; 8] = {
    use TerrainKind::*;
    [Hill, Rough, Woods, Building, Road, River, Ford, Wall]
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawOptions {
    remainders: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawUnit {
    name: Option<Spanned<String>>,
    #[serde(rename = "type")]
    troop: Spanned<String>,
    stands: Option<Spanned<Number>>,
    count: Option<Spanned<Number>>,
    formation: Option<Spanned<String>>,
    at: Option<RawPoint>,
    facing: Option<Bearing>,
    points: Option<Spanned<Number>>,
    #[serde(default)]
    may_hide: bool,
    #[serde(default)]
    fixed: bool,
}

/// One body, as the file describes it.
#[derive(Clone)]
struct Recruit {
    name: String,
    muster: Muster,
    body: Body,
    /// Where the file places it.
    span: Range<usize>,
}

pub(super) fn load(source: &Source, stored: Option<&TableValues>) -> Result<Scruby, Error> {
    let raw: RawScenario<RawUnit, RawOptions> = source.toml()?;
    let reader = Reader::new(source, &raw)?;
    let mut board = reader.board(&raw, &TERRAIN)?;
    let remainders = match raw.options.as_ref().and_then(|options| options.remainders.as_ref()) {
        Some(name) => reader.choice("option", name, Remainders::NAMES)?,
        None => Remainders::default(),
    };
    let (tables, own) =
        Tables::of_scenario(chart::DEFAULTS, (&reader, &raw), stored, &Troop::ALL, chart::copy)?;
    let chart = Chart::new(&tables, &own, remainders)?;

    let (mut recruits, mut sides) = (Vec::new(), [0..0, 0..0]);
    for (side, raw) in Side::BOTH.into_iter().zip(raw.sides.get_ref()) {
        let start = recruits.len() as u16;
        recruits.extend(enrol(force(&reader, &board, &chart, side, raw)?, start, &mut board));
        sides[side] = start..recruits.len() as u16;
    }
    let roster = recruits.iter().map(|recruit| recruit.muster).collect();
    let fixed = Fixed::new(board, chart, tables.into_values(), roster, sides);
    let mut game = Scruby { state: opening(&fixed, &recruits), fixed: Arc::new(fixed) };
    for unit in game.ids() {
        if game.state[unit].presence != Presence::Absent {
            game.set_stands(unit, game.state[unit].stands);
        }
    }
    let table = game.fixed.board.terrain.table();
    let misplaced = |&unit: &UnitId| {
        game.state[unit].on_table()
            && !Crowd::everyone(&game, unit).has_room(&game.state[unit].footprint, table)
    };
    if let Some(recruit) = game.ids().find(misplaced).map(|unit| &recruits[unit.index()]) {
        let message =
            format!("{} overlaps another unit, a river or the table's edge", recruit.name);
        let (at, terrain) = (recruit.body.footprint.centre, &game.fixed.board.terrain);
        let wet = reader.in_river(&recruit.name, at, recruit.span.clone(), terrain);
        return Err(wet.unwrap_or_else(|| reader.fault(recruit.span.clone(), message)));
    }
    game.find_next();
    Ok(game)
}

fn force(
    reader: &Reader,
    board: &Board,
    chart: &Chart,
    side: Side,
    raw: &RawSide<RawUnit>,
) -> Result<Vec<Recruit>, Error> {
    let mut recruits = Vec::new();
    for unit in &raw.units {
        let recruit = recruit(reader, board, chart, side, unit)?;
        let most = if recruit.body.on_table() { 1 } else { MAX_UNITS_A_SIDE as i32 };
        match &unit.get_ref().count {
            None => recruits.push(recruit),
            Some(count) => {
                recruits.extend((1..=reader.whole("count", count, 1..=most)?).map(|number| {
                    Recruit { name: format!("{} {number}", recruit.name), ..recruit.clone() }
                }))
            }
        }
        if recruits.len() > MAX_UNITS_A_SIDE {
            return Err(
                reader.fault(unit.span(), format!("the limit is {MAX_UNITS_A_SIDE} units a side"))
            );
        }
    }
    if recruits.is_empty() {
        return Err(reader.fault(raw.name.span(), "this side has no units"));
    }
    Ok(recruits)
}

fn recruit(
    reader: &Reader,
    board: &Board,
    chart: &Chart,
    side: Side,
    spanned: &Spanned<RawUnit>,
) -> Result<Recruit, Error> {
    let raw = spanned.get_ref();
    let own = chart.kinds[Troop::ALL.len()..].iter().map(|kind| &*kind.title);
    let names = Troop::ALL.map(|(name, _)| name).into_iter().chain(own);
    let kind: u8 = reader.choice("unit type", &raw.troop, names.zip(0..))?;
    let Kind { troop, points, ref title, .. } = chart.kinds[usize::from(kind)];
    let has_places = board.hiding_places.iter().any(|place| place.side == side);
    let faults = [
        (raw.may_hide && troop != Troop::Spearmen, "only spearmen may hide"),
        (
            raw.may_hide && raw.at.is_some(),
            "a unit with `may_hide` chooses its own place: remove `at`",
        ),
        (
            raw.may_hide && !has_places,
            "this unit may hide, but its side has no `[[hiding_places]]`",
        ),
        (raw.fixed && troop.arm() != Arm::Gun, "only guns can be fixed"),
        (
            raw.at.is_none() && !raw.may_hide && board.sides[side].zone.is_none(),
            "this unit needs `at`, or its side needs a `zone`",
        ),
    ];
    if let Some((_, fault)) = faults.into_iter().find(|&(found, _)| found) {
        return Err(reader.fault(spanned.span(), fault));
    }
    let whole = |key, number: &Option<Spanned<Number>>, range, default: u8| {
        reader.whole_or(key, number, range, default.into()).map(|number| number as u8)
    };
    let stands = whole(
        "stands",
        &raw.stands,
        1..=MAX_STANDS.into(),
        if troop.arm() == Arm::Gun { 1 } else { 8 },
    )?;
    let points = whole("points", &raw.points, 0..=100, points)?;
    let formation = match &raw.formation {
        Some(name) => reader.choice("formation", name, troop.named_formations())?,
        None => troop.formations()[0],
    };
    let mut body = Body { presence: Presence::Waiting, stands, ..Body::absent(formation) };
    body.footprint.facing = raw.facing.map_or(board.sides[side].facing, |bearing| bearing.0);
    if let Some(at) = &raw.at {
        (body.presence, body.footprint.centre) = (Presence::OnTable, reader.point(at)?);
    }
    Ok(Recruit {
        name: raw.name.as_ref().map_or(Ok(title.clone()), |name| reader.name(name))?,
        muster: Muster {
            side,
            troop,
            kind,
            stands,
            points,
            may_hide: raw.may_hide,
            fixed: raw.fixed,
            twin: None,
        },
        body,
        span: raw.at.as_ref().map_or(spanned.span(), Spanned::span),
    })
}

/// Numbers a side's units from `first`, then adds a body for the runners of each that can split.
fn enrol(mut recruits: Vec<Recruit>, first: u16, board: &mut Board) -> Vec<Recruit> {
    let units = recruits.len();
    for (number, recruit) in (1..).zip(&recruits) {
        board.sides[recruit.muster.side].units = units;
        board.enrol(recruit.muster.side, &number.to_string(), recruit.name.clone());
    }
    for index in 0..units {
        let mut runners = recruits[index].clone();
        if runners.muster.troop.splits() {
            let (mark, name) = (format!("{}r", index + 1), format!("Party from {}", runners.name));
            recruits[index].muster.twin = Some(board.enrol(runners.muster.side, &mark, name));
            runners.muster.twin = Some(UnitId(first + index as u16));
            runners.body = Body::absent(runners.body.formation);
            recruits.push(runners);
        }
    }
    recruits
}

impl Fixed {
    fn new(
        board: Board,
        chart: Chart,
        tables: TableValues,
        roster: Vec<Muster>,
        sides: [Range<u16>; 2],
    ) -> Self {
        let landmarks: Vec<_> = board.objectives.iter().map(|objective| objective.at).collect();
        let going = [chart.hard_going, Rate::NORMAL].map(|hard_going| {
            Going::new(&board.terrain, &landmarks, |kind| match kind {
                TerrainKind::River => Rate::IMPASSABLE,
                TerrainKind::Woods | TerrainKind::Rough => hard_going,
                _ => Rate::NORMAL,
            })
        });
        let cover = CoverSpots::new(&board.terrain, volley::gives_cover);
        let crests = CoverSpots::new(&board.terrain, |kind| kind == TerrainKind::Hill);
        let positions = [cover.all(), crests.all()].concat();
        let spots = Side::BOTH.map(|side| board.spots(side, &positions));
        let places = Side::BOTH.map(|side| board.places_of(side));
        Self { board, chart, tables, roster, sides, going, spots, cover, crests, places }
    }
}

fn opening(fixed: &Fixed, recruits: &[Recruit]) -> State {
    let bodies = Bounded::filled(recruits.iter().map(|recruit| recruit.body));
    // A body charges one enemy, and each contact is two blows; a square fires four times.
    let volleys = |muster: &Muster| if muster.troop.is_drilled_foot() { 4 } else { 1 };
    let attacks = fixed.roster.iter().map(volleys).sum::<usize>().max(2 * recruits.len());
    State {
        rulings: Default::default(),
        turn: 0,
        phase: Phase::SetUp,
        to_act: Side::First,
        first: Side::First,
        next: None,
        points: [0, 0],
        suspect: fixed.places[0] | fixed.places[1],
        holders: fixed.board.first_holders(),
        bodies,
        contacts: Bounded::new(recruits.len()),
        attacks: Bounded::new(attacks),
    }
}
