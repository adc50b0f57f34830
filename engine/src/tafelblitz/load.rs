//! From a scenario file to the start of a game.

use super::chart;
use super::chart::{Chart, Stats};
use super::event::BridgeState;
use super::mines::mine_sites;
use super::parts::{Crowd, OwnFixed, Profile, Tafelblitz};
use super::roster::{Named, RawUnit, Recruit, Recruiter};
use super::state::{OwnState, Phase};
use super::types::{Army, Class, GROUPS, Shell, TYPES, troop_types};
use super::works::most_works;
use crate::battlefield::{Bounded, Fixed, Sites};
use crate::geometry::{Base, Point};
use crate::scenario::{RawScenario, Reader};
use crate::tables::Tables;
use crate::terrain::{Detail, Gait, Going, Ground, Rates, Rows, Surface, TerrainKind};
use crate::{Board, Error, Side, Source, TableValues, UnitId};
use serde::Deserialize;
use toml::Spanned;

pub(super) const TERRAIN: &str = include_str!("terrain.toml");
const MOST_BRIDGES: usize = 8;
const MOST_FORTS: usize = 64;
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
    let mut board = reader.board(&raw)?;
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
    let ranks = [force(Side::First)?, force(Side::Second)?];
    check_zones(&reader, &recruits)?;
    let soviet =
        Side::BOTH.into_iter().find(|&side| board.sides[side].army == Some(Army::Soviet.name()));
    let first = options.first.as_ref().map(|name| reader.side(name, &board.sides)).transpose()?;

    let mut roster: Vec<_> = recruits.iter().map(|recruit| recruit.profile.clone()).collect();
    let goings = goings(&board, &ground, &mut roster);
    let sites = sites(&board, &ground, &goings, &roster);
    let (state, first) = (opening(&ground, &roster), first.or(soviet).unwrap_or(Side::First));
    let own = OwnFixed { chart, ranks, first, time_limit: options.time_limit };
    let fixed = Fixed::new(board, tables.into_values(), ground, goings, sites, roster, own);
    let mut game = Tafelblitz::new(fixed, recruits.iter().map(|recruit| recruit.body), 0, state);
    for (unit, recruit) in
        (0..).map(UnitId).zip(&recruits).filter(|(_, recruit)| recruit.body.on_table())
    {
        Crowd::everyone(&game, unit).judge_spot(unit, recruit.body.at()).map_err(|refusal| {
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
        if Ground::outlines(&board.terrain, kind).len() > most {
            return fault(kind, most, format!("the limit is {most} {}s", kind.name()));
        }
    }
    // Buildings that share a name are a village (7).
    let buildings = Ground::outlines(&board.terrain, TerrainKind::Building);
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
    let ground = Ground::new(&board.terrain, Rows::with(TERRAIN), mud);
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
        let Some(zone) = recruit.profile.zone.filter(|zone| !zones.contains(zone)) else {
            continue;
        };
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

/// The ground for each distinct class of movers. Each of the roster is told the number of its own.
fn goings(board: &Board, ground: &Ground, roster: &mut [Profile]) -> Vec<Going> {
    let mut gaits = Vec::<Gait>::new();
    for profile in roster.iter_mut().filter(|profile| profile.class.is_troops()) {
        profile.gait =
            gaits.iter().position(|gait| gait.rates == profile.rates).unwrap_or_else(|| {
                gaits.push(Gait {
                    detail: Detail::MEDIUM,
                    minds_bridges: true,
                    ..Gait::new(profile.rates, board.landmarks())
                });
                gaits.len() - 1
            });
    }
    Going::for_each(ground, &gaits)
}

/// Units with the same zone, base and ground share their sites.
fn sites(board: &Board, ground: &Ground, goings: &[Going], roster: &[Profile]) -> Sites {
    let (mut sites, mut groups) = (Sites::of_places(board), Vec::new());
    for (unit, profile) in (0..).map(UnitId).zip(roster) {
        let (Some(zone), side, mines) =
            (profile.zone, profile.side, profile.class == Class::Minefield)
        else {
            continue;
        };
        let admits = [Surface::Woods, Surface::Rough]
            .map(|surface| profile.rates.on(surface, false) != Rates::BARRED);
        let (key, shape) = (
            (side, zone, mines, profile.half, admits),
            Base { centre: Point::default(), half: profile.half }.footprint(),
        );
        let group = groups
            .iter()
            .find(|&&(known, _)| known == key)
            .map(|&(_, group)| group)
            .unwrap_or_else(|| {
                sites.add_group(match mines {
                    true => mine_sites(board, ground, side, zone, shape),
                    false => Sites::in_cover(
                        board,
                        ground,
                        goings[profile.gait].fare(0),
                        side,
                        zone,
                        shape,
                    ),
                })
            });
        groups.push((key, group));
        sites.assign(unit, group);
    }
    sites
}

fn opening(ground: &Ground, roster: &[Profile]) -> OwnState {
    let smokers = roster
        .iter()
        .filter(|profile| profile.stats.weapons().any(|weapon| weapon.shell != Shell::I));
    OwnState {
        phase: Phase::SetUp,
        side: Side::First,
        next: None,
        march: None,
        minutes: None,
        captured: 0,
        bridges: Bounded::filled(ground.bridges.iter().map(|_| BridgeState::Intact)),
        attacks: Bounded::new(roster.iter().filter(|profile| profile.stats.is_armed()).count()),
        // A screen lasts into the next turn, when its firer may lay another.
        smoke: Bounded::new(2 * smokers.count()),
        works: Bounded::new(most_works(roster)),
    }
}
