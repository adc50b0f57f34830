//! These rules' options in a scenario, and the start of a game.

use super::chart::{Chart, Stats};
use super::event::BridgeState;
use super::mines::mine_sites;
use super::parts::{OwnFixed, Profile, Tafelblitz, TafelblitzRules};
use super::rules::EDITION;
use super::state::{OwnState, Phase};
use super::turn;
use super::types::{Army, Class, GROUPS, Shell, TYPES, Type, troop_types};
use super::units::{self, UnitKeys};
use super::works::most_works;
use crate::battlefield::keys::{Given, Value, flag, list, side, unit_type_among};
use crate::battlefield::{Bounded, Draft, Enlisting, Loading, Setting, Sites};
use crate::geometry::{Base, Distance, Point};
use crate::terrain::{Detail, Gait, Going, Ground, Rates, Surface, TerrainKind};
use crate::{Board, Edition, Faults, Hiding, Side, Source, UnitId, keys};

type Groups = Given<Vec<Given<String>>>;

keys! {
    pub struct Options {
        /// Who moves first: the Soviet side unless given (rule 2).
        first: Given<String> = side(),
        /// All the ground is mud (rule 26).
        mud: bool = flag(false),
        /// The optional time limit (rule 12).
        time_limit: bool = flag(false),
        /// Show a millimetre for each inch (rule 31).
        millimetres: bool = flag(false),
        /// Who may enter woods (rule 6).
        forests_admit: Groups = groups(),
        /// Who may enter rough ground (rule 6).
        rough_admits: Groups = groups(),
    }
}

fn groups() -> Value<Groups> {
    list(
        unit_type_among(GROUPS.into_iter().chain(troop_types().map(|(name, _)| name))),
        1000,
        "names",
    )
}

impl Enlisting for TafelblitzRules {
    type Type = &'static Type;
    type Options = Options;
    type UnitKeys = UnitKeys;

    const SIZE_KEYS: &[&str] = &[];

    const HIDING: &[Hiding] = &[];
    const PASSENGERS: bool = true;
    const STORES: &[(&str, &str)] = &[("aircraft", "a"), ("minefield", "m")];
    const NUMBERS_ALL: bool = false;

    fn types(_: &Edition) -> impl Iterator<Item = (&'static str, &'static Type)> {
        TYPES.iter().map(|kind| (kind.name, kind))
    }

    fn title(_: &str, kind: &Type) -> String {
        kind.title.into()
    }
}

impl Loading for TafelblitzRules {
    fn edition(_: &Source) -> Result<&'static Edition, Faults> {
        Ok(&EDITION)
    }

    fn is_all_mud(options: &Options) -> bool {
        options.mud
    }

    fn open(mut draft: Draft<Self>) -> Tafelblitz {
        let (options, chart) = (draft.options, Chart::new(&draft.tables));
        draft.setting.board.millimetres = options.millimetres;
        // Types that the scenario leaves out are checked too, so that no bad number passes in silence.
        for kind in draft.types {
            Stats::named(&draft.tables, &kind.name, kind.like);
        }
        check_villages(&draft.setting, chart.village);
        let admitted = [
            admitted(&draft, &options.forests_admit, &GROUPS[..2]),
            admitted(&draft, &options.rough_admits, &GROUPS[..1]),
        ];
        let ranks = Side::BOTH.map(|side| units::enlist(&mut draft, side, &chart, &admitted));
        draft.goings = goings(&mut draft);
        let (board, roster) = (
            &draft.setting.board,
            Vec::from_iter(draft.recruits.iter().map(|recruit| recruit.profile.clone())),
        );
        let soviet = Side::BOTH
            .into_iter()
            .find(|&side| board.sides[side].army == Some(Army::Soviet.name()));
        let first = draft.setting.side(&options.first).or(soviet).unwrap_or(Side::First);
        let state = opening(&draft.ground, &roster);
        (draft.sites, draft.most_contacts) =
            (sites(board, &draft.ground, &draft.goings, &roster), 0);
        let mut game = draft
            .into_battle(OwnFixed { chart, ranks, first, time_limit: options.time_limit }, state);
        if !turn::find_next(&mut game) {
            game.state.side = Side::Second;
            game.state.side = if turn::find_next(&mut game) { Side::Second } else { Side::First };
        }
        game
    }
}

fn admitted<'file>(
    draft: &Draft<'file, TafelblitzRules>,
    given: &Groups,
    usual: &[&'file str],
) -> Vec<&'file str> {
    let troops = draft.types.iter().filter(|kind| kind.like.class.is_troops());
    let names = GROUPS.into_iter().chain(troops.map(|kind| &*kind.name)).map(|name| (name, name));
    let group = |name: &Given<String>| {
        // A name that is at fault keeps nobody out.
        name.choose_among("group or unit type", names.clone(), draft.all_types).unwrap_or("all")
    };
    given.get().map_or(usual.into(), |names| names.iter().map(group).collect())
}

/// Buildings that share a name are a village (7).
fn check_villages(setting: &Setting, most: Distance) {
    let (buildings, is_sound) =
        (setting.features(TerrainKind::Building), setting.terrain.is_sound());
    for (building, place) in buildings.clone().filter(|_| is_sound) {
        let Some(name) = &building.name else { continue };
        let others = buildings.clone().map(|(other, _)| other);
        let others =
            others.filter(|&other| !std::ptr::eq(other, building) && other.name == building.name);
        let bounds = Base::round(building.shape.bounds());
        if others.map(|other| Base::round(other.shape.bounds()).gap(bounds)).min() > Some(most) {
            return place.fault(format!(
                "each building of {name} must stand within {most} of another (rule 7)"
            ));
        }
    }
}

/// The ground for each distinct class of movers. Each unit is told the number of its own.
fn goings(draft: &mut Draft<TafelblitzRules>) -> Vec<Going> {
    let mut gaits = Vec::<Gait>::new();
    let profiles = draft.recruits.iter_mut().map(|recruit| &mut recruit.profile);
    for profile in profiles.filter(|profile| profile.class.is_troops()) {
        profile.gait =
            gaits.iter().position(|gait| gait.rates == profile.rates).unwrap_or_else(|| {
                let gait = Gait::new(profile.rates, draft.setting.board.landmarks());
                gaits.push(Gait { detail: Detail::MEDIUM, minds_bridges: true, ..gait });
                gaits.len() - 1
            });
    }
    Going::for_each(&draft.ground, &gaits)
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
