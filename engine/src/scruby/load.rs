//! From a scenario file to the start of a game.

use super::chart;
use super::chart::{Chart, Kind, MAX_STANDS, Remainders};
use super::parts::{Body, Crowd, OwnFixed, Profile, Role, Scruby};
use super::state::{OwnState, Phase};
use super::troops::Troop;
use crate::battlefield::{Bounded, Fixed, Formation, Sites};
use crate::scenario::{Bearing, MAX_UNITS_A_SIDE, Number, RawPoint, RawScenario, RawSide, Reader};
use crate::tables::Tables;
use crate::terrain::{Gait, Going, Ground, Rates, Rows};
use crate::{Arm, Board, Error, Presence, Side, Source, TableValues, UnitId};
use serde::Deserialize;
use std::ops::Range;
use toml::Spanned;

pub(super) const TERRAIN: &str = include_str!("terrain.toml");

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
    profile: Profile,
    body: Body,
    /// Where the file places it.
    span: Range<usize>,
}

pub(super) fn load(source: &Source, stored: Option<&TableValues>) -> Result<Scruby, Error> {
    let raw: RawScenario<RawUnit, RawOptions> = source.toml()?;
    let reader = Reader::new(source, &raw)?;
    let mut board = reader.board(&raw)?;
    let remainders = match raw.options.as_ref().and_then(|options| options.remainders.as_ref()) {
        Some(name) => reader.choice("option", name, Remainders::NAMES)?,
        None => Remainders::default(),
    };
    let (tables, own) =
        Tables::of_scenario(chart::DEFAULTS, (&reader, &raw), stored, &Troop::ALL, chart::copy)?;
    let chart = Chart::new(&tables, &own, remainders)?;

    let mut recruits = Vec::new();
    for (side, raw) in Side::BOTH.into_iter().zip(raw.sides.get_ref()) {
        let start = recruits.len() as u16;
        recruits.extend(enrol(force(&reader, &board, &chart, side, raw)?, start, &mut board));
    }
    let roster: Vec<_> = recruits.iter().map(|recruit| recruit.profile.clone()).collect();
    let (ground, sites) =
        (Ground::new(&board.terrain, Rows::with(TERRAIN), false), Sites::of_places(&board));
    // Native foot make nothing of hard going.
    let gaits = [chart.hard_going, Rates::OPEN]
        .map(|hard| Gait::new(Rates::on_land(hard), board.landmarks()));
    // A body charges one enemy, and each contact is two blows; a square fires four times.
    let volleys = |profile: &Profile| if profile.troop.is_drilled_foot() { 4 } else { 1 };
    let attacks = Bounded::new(roster.iter().map(volleys).sum::<usize>().max(2 * roster.len()));
    let (suspect, goings) = (sites.places[0] | sites.places[1], Going::for_each(&ground, &gaits));
    let state = OwnState {
        phase: Phase::SetUp,
        to_act: Side::First,
        first: Side::First,
        next: None,
        suspect,
        attacks,
    };
    let fixed =
        Fixed::new(board, tables.into_values(), ground, goings, sites, roster, OwnFixed { chart });
    let mut game =
        Scruby::new(fixed, recruits.iter().map(|recruit| recruit.body), recruits.len(), state);
    for unit in game.ids() {
        if game.state[unit].presence != Presence::Absent {
            game.set_stands(unit, game.state[unit].strength);
        }
    }

    let misplaced = |&unit: &UnitId| {
        game.state[unit].on_table()
            && !Crowd::everyone(&game, unit).has_room(&game.state[unit].footprint)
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
        Some(name) => reader.choice("formation", name, Formation::named(troop.formations()))?,
        None => troop.formations()[0],
    };
    let mut body =
        Body { presence: Presence::Waiting, strength: stands, ..Body::absent(formation) };
    body.footprint.facing = raw.facing.map_or(board.sides[side].facing, |bearing| bearing.0);
    if let Some(at) = &raw.at {
        (body.presence, body.footprint.centre) = (Presence::OnTable, reader.point(at)?);
    }
    Ok(Recruit {
        name: raw.name.as_ref().map_or(Ok(title.clone()), |name| reader.name(name))?,
        profile: Profile {
            side,
            title: title.clone(),
            full: stands,
            points,
            formations: troop.formations(),
            gait: troop.is_native_foot().into(),
            zone: board.sides[side].zone,
            may_hide: raw.may_hide,
            own: Role { troop, kind, fixed: raw.fixed, twin: None },
        },
        body,
        span: raw.at.as_ref().map_or(spanned.span(), Spanned::span),
    })
}

/// Numbers a side's units from `first`, then adds a body for the runners of each that can split.
fn enrol(mut recruits: Vec<Recruit>, first: u16, board: &mut Board) -> Vec<Recruit> {
    let units = recruits.len();
    for (number, recruit) in (1..).zip(&recruits) {
        board.sides[recruit.profile.side].units = units;
        board.enrol(recruit.profile.side, &number.to_string(), recruit.name.clone());
    }
    for index in 0..units {
        let mut runners = recruits[index].clone();
        if runners.profile.troop.splits() {
            let (mark, name) = (format!("{}r", index + 1), format!("Party from {}", runners.name));
            recruits[index].profile.own.twin = Some(board.enrol(runners.profile.side, &mark, name));
            runners.profile.own.twin = Some(UnitId(first + index as u16));
            runners.body = Body::absent(runners.body.formation);
            recruits.push(runners);
        }
    }
    recruits
}
