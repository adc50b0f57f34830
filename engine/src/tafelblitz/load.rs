//! From a scenario file to the start of a game.

use super::chart::{self, Chart, Stats};
use super::crowd::Crowd;
use super::going::Footing;
use super::ground::{Ground, MOST_BRIDGES, MOST_FORTS, outlines};
use super::roster::{Named, RawUnit, Recruit, Recruiter};
use super::routes::Routes;
use super::sites::Sites;
use super::state::{Phase, Search, State};
use super::types::{Army, GROUPS, Shell, TYPES, troop_types};
use super::{BridgeState, Fixed, Tafelblitz};
use crate::bounded::Bounded;
use crate::scenario::{RawScenario, Reader};
use crate::tables::Tables;
use crate::terrain::{CoverSpots, TerrainKind};
use crate::{Board, Error, Side, Source, TableValues, UnitId};
use serde::Deserialize;
use std::sync::Arc;
use toml::Spanned;

pub(super) const TERRAIN: [TerrainKind; 11] = {
    use TerrainKind::*;
    [Hill, Mud, Rough, Fort, Woods, Building, Stream, Road, River, Ford, Bridge]
};
/// Each distinct zone has sites of its own, which every move is checked against.
const MOST_ZONES: usize = 16;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct RawOptions {
    first: Option<Spanned<String>>,
    mud: bool,
    time_limit: bool,
    millimetres: bool,
    forests_admit: Option<Vec<Spanned<String>>>,
    rough_admits: Option<Vec<Spanned<String>>>,
}

type Raw = RawScenario<RawUnit, RawOptions>;

pub(super) fn load(source: &Source, stored: Option<&TableValues>) -> Result<Tafelblitz, Error> {
    let mut raw: Raw = source.toml()?;
    let (reader, options) = (Reader::new(source, &raw)?, raw.options.take().unwrap_or_default());
    if let Some(place) = raw.hiding_places.first() {
        let message = "`tafelblitz` has no hiding places: any cover in a unit's zone hides it";
        return Err(reader.fault(place.span(), message));
    }
    let mut board = reader.board(&raw, &TERRAIN)?;
    board.millimetres = options.millimetres;
    let troops = Vec::from_iter(troop_types());
    let (tables, own) =
        Tables::of_scenario(chart::DEFAULTS, (&reader, &raw), stored, &troops, chart::copy)?;
    let built_in =
        TYPES.iter().map(|like| Named { name: like.name.into(), title: like.title.into(), like });
    let types: Vec<_> = built_in.chain(own).collect();
    let chart = Chart::new(&tables)?;
    // Types that the scenario leaves out are checked too, so that no bad number passes in silence.
    types.iter().try_for_each(|kind| Stats::named(&tables, &kind.name, kind.like).map(drop))?;
    let ground = survey(&reader, &raw, &board, &chart, options.mud)?;

    let admitted = [
        groups(&reader, &types, &options.forests_admit, &GROUPS[..2])?,
        groups(&reader, &types, &options.rough_admits, &GROUPS[..1])?,
    ];
    let recruiter =
        Recruiter { reader: &reader, tables: &tables, chart: &chart, admitted, types: &types };
    let mut recruits = Vec::new();
    let mut force = |side| {
        recruiter.force(&mut board, side, &raw.sides.get_ref()[side as usize], &mut recruits)
    };
    let sides = [force(Side::First)?, force(Side::Second)?];
    check_zones(&reader, &recruits)?;
    let soviet =
        Side::BOTH.into_iter().find(|&side| board.sides[side].army == Some(Army::Soviet.name()));
    let first = options.first.as_ref().map(|name| reader.side(name, &board.sides)).transpose()?;

    let mut roster: Vec<_> = recruits.iter().map(|recruit| recruit.muster).collect();
    let mut movers: Vec<_> = roster.iter_mut().filter(|muster| muster.class.is_troops()).collect();
    let (routes, networks) =
        Routes::new(&board, &ground, &movers.iter().map(|muster| muster.rates).collect::<Vec<_>>());
    movers.iter_mut().zip(networks).for_each(|(muster, network)| muster.network = network);
    let fixed = Fixed {
        sites: Sites::new(&board, &chart, &ground, &mut roster),
        cover: CoverSpots::new(&board.terrain, |kind| {
            super::Plot::of(kind).conceals() && kind != TerrainKind::Rough
        }),
        crests: CoverSpots::new(&board.terrain, |kind| kind == TerrainKind::Hill),
        footings: Footing::grid(board.terrain.table(), &ground),
        first: first.or(soviet).unwrap_or(Side::First),
        time_limit: options.time_limit,
        titles: recruits.iter().map(|recruit| recruit.title.clone()).collect(),
        tables: tables.into_values(),
        board,
        chart,
        roster,
        sides,
        ground,
        routes,
    };
    let mut game = Tafelblitz { state: opening(&fixed, &recruits), fixed: Arc::new(fixed) };
    for (unit, recruit) in
        (0..).map(UnitId).zip(&recruits).filter(|(_, recruit)| recruit.body.on_table())
    {
        Crowd::everyone(&game, unit).judge_room(unit, recruit.body.at).map_err(|refusal| {
            reader.fault(
                recruit.span.clone(),
                format!("{} cannot stand here: {refusal}", recruit.name),
            )
        })?;
    }
    if !game.find_next() {
        game.state.side = Side::Second;
        game.state.side = if game.find_next() { Side::Second } else { Side::First };
    }
    Ok(game)
}

fn groups<'a>(
    reader: &Reader,
    types: &'a [Named],
    raw: &Option<Vec<Spanned<String>>>,
    default: &[&'a str],
) -> Result<Vec<&'a str>, Error> {
    let troops = types.iter().filter(|kind| kind.like.class.is_troops()).map(|kind| &*kind.name);
    let names = || GROUPS.into_iter().chain(troops.clone()).map(|name| (name, name));
    raw.as_ref().map_or(Ok(default.to_vec()), |raw| {
        raw.iter().map(|name| reader.choice("group or unit type", name, names())).collect()
    })
}

/// Reads the ground, and checks its bridges, forts and villages.
fn survey(
    reader: &Reader,
    raw: &Raw,
    board: &Board,
    chart: &Chart,
    mud: bool,
) -> Result<Ground, Error> {
    let fault = |kind, number: usize, message: String| {
        let features = board.terrain.features().iter().zip(&raw.terrain);
        let span = features
            .filter(|(feature, _)| feature.kind == kind)
            .nth(number)
            .map(|(_, raw)| raw.span());
        Err(reader.fault(span.unwrap_or_default(), message))
    };
    for (kind, most) in [(TerrainKind::Bridge, MOST_BRIDGES), (TerrainKind::Fort, MOST_FORTS)] {
        if outlines(&board.terrain, kind).len() > most {
            return fault(kind, most, format!("the limit is {most} {}s", kind.name()));
        }
    }
    // Buildings that share a name are a village (7).
    let buildings = outlines(&board.terrain, TerrainKind::Building);
    for (number, (bounds, building)) in buildings.iter().enumerate() {
        let others = buildings
            .iter()
            .enumerate()
            .filter(|&(other, (_, feature))| other != number && feature.name == building.name);
        let nearest = others.map(|(_, (other, _))| other.gap(*bounds)).min();
        if let Some(name) = building.name.as_ref().filter(|_| nearest > Some(chart.village)) {
            let message = format!(
                "each building of {name} must stand within {} of another (rule 7)",
                chart.village
            );
            return fault(TerrainKind::Building, number, message);
        }
    }
    let ground = Ground::new(&board.terrain, mud);
    match ground.bridges.iter().position(|bridge| !bridge.spans_water()) {
        Some(number) => {
            fault(TerrainKind::Bridge, number, "this bridge is not over a river".into())
        }
        None => Ok(ground),
    }
}

fn check_zones(reader: &Reader, recruits: &[Recruit]) -> Result<(), Error> {
    let mut zones = Vec::new();
    for recruit in recruits {
        let Some(zone) = recruit.muster.zone.filter(|zone| !zones.contains(zone)) else { continue };
        zones.push(zone);
        if zones.len() > MOST_ZONES {
            return Err(reader.fault(
                recruit.span.clone(),
                format!("the limit is {MOST_ZONES} different zones"),
            ));
        }
    }
    Ok(())
}

fn opening(fixed: &Fixed, recruits: &[Recruit]) -> State {
    let smokers = fixed
        .roster
        .iter()
        .filter(|muster| muster.stats.weapons().any(|weapon| weapon.shell != Shell::I));
    State {
        rulings: Default::default(),
        turn: 0,
        phase: Phase::SetUp,
        side: Side::First,
        next: None,
        march: None,
        minutes: None,
        points: [0, 0],
        captured: 0,
        holders: fixed.board.first_holders(),
        bridges: Bounded::filled(fixed.ground.bridges.iter().map(|_| BridgeState::Intact)),
        bodies: Bounded::filled(recruits.iter().map(|recruit| recruit.body)),
        attacks: Bounded::new(fixed.roster.iter().filter(|muster| muster.stats.is_armed()).count()),
        // A screen lasts into the next turn, when its firer may lay another.
        smoke: Bounded::new(2 * smokers.count()),
        works: Bounded::new(fixed.most_works()),
        searches: Bounded::filled(fixed.sites.all.iter().map(|_| Search::Untried)),
    }
}
