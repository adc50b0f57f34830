//! These rules' options in a scenario, and the start of a game.

use super::boats::MOST_PASSENGERS;
use super::chart::Chart;
use super::field::{Field, NATIVE, Station};
use super::house::House;
use super::parts::{OwnFixed, Profile, Sword, SwordRules};
use super::rules::EDITION;
use super::state::{OwnState, Phase, Play, Question};
use super::troops::{Class, People, Troop, Weapon};
use super::units::{Recruiter, UnitKeys, deal_loads};
use super::{ammunition, boats, deploy, rescue, throws};
use crate::battlefield::keys::{Given, Place, choice, flag, length, point, switches, table, whole};
use crate::battlefield::{Bounded, Draft, Enlisting, Formation, Loading, Sites, UnitType};
use crate::geometry::{Distance, Point};
use crate::terrain::{Going, TerrainKind};
use crate::{Deck, Edition, Faults, Presence, Side, Source, TableValues, UnitId, keys};

/// Each scale, and whether it is the small one.
const SCALES: [(&str, bool); 4] =
    [("25mm", false), ("15mm", true), ("25 mm", false), ("15 mm", true)];

keys! {
    pub struct Options {
        /// Play by single cards, which `turns` then counts (rule 34).
        turnless: bool = flag(false),
        /// All spearmen may throw (rule 41).
        spears: bool = flag(false),
        /// Every unit's ammunition is counted (rule 42).
        few_volleys: bool = flag(false),
        /// The size of the figures (rule 19).
        figure_scale: Given<bool> = choice("figure scale", SCALES),
        /// Fuel for a launch (rule 46).
        woodlot: Given<Woodlot> = table(),
        /// A rescue. One side needs hunters, a launch and sailors (rule 39).
        rescue: Given<Rescue> = table(),
        /// The Landwehr rules. Each is true unless given.
        house_rules: Vec<bool> = switches("house rule", House::ABOUT),
    }
}

keys! {
    pub struct Woodlot {
        /// Where it is.
        at: Given<Point> = point().required(),
        /// How many logs it has.
        logs: u8 = whole(0..=100).or(12),
    }
}

keys! {
    pub struct Rescue {
        /// Where the hunters wait.
        station: Given<Point> = point().required(),
        /// The station's size: 2 unless given.
        radius: Given<Distance> = length(1.0),
        /// Where they must take ship.
        landing: Given<Point> = point().required(),
    }
}

impl Enlisting for SwordRules {
    type Type = Troop;
    type Options = Options;
    type UnitKeys = UnitKeys;

    const SIZE_KEYS: &[&str] = &["figures"];

    const MOST_POINTS: u8 = 200;

    fn types(_: &Edition) -> impl Iterator<Item = (&'static str, Troop)> {
        Troop::named()
    }

    fn formations(troop: Troop) -> &'static [Formation] {
        troop.formations()
    }
}

impl Loading for SwordRules {
    fn edition(_: &Source) -> Result<&'static Edition, Faults> {
        Ok(&EDITION)
    }

    /// Its morale, and its fire if it has any.
    fn tables_of(values: &TableValues, own: &UnitType<Troop>, _: &str) -> TableValues {
        let table = |(group, like)| {
            (format!("{group}:{}", own.name), values[&format!("{group}:{like}")].clone())
        };
        let fire = own.like.weapon.map(|weapon| ("fire", Weapon::ALL[weapon as usize].0));
        fire.into_iter()
            .chain([("troops", People::NAMES[own.like.people as usize])])
            .map(table)
            .collect()
    }

    fn open(mut draft: Draft<Self>) -> Sword {
        let (options, setting) = (draft.options, &mut draft.setting);
        (setting.board.by_cards, setting.board.turnless) = (true, options.turnless);
        let chart = Chart::new(&draft.tables, draft.types, House::with(&options.house_rules));
        let woodlot = options.woodlot.get().and_then(|woodlot| setting.dry(&woodlot.at));
        let station = options.rescue.get().and_then(|rescue| {
            let (at, landing) = (setting.dry(&rescue.station), setting.dry(&rescue.landing));
            Some(Station {
                at: at?,
                radius: rescue.radius.or(Distance::inches(2)),
                landing: landing?,
            })
        });
        let recruiter = Recruiter {
            chart: &chart,
            spears: options.spears,
            rescue: options.rescue.is_given() || !options.rescue.is_sound(),
            station,
            woodlot: woodlot.is_some(),
            errands: woodlot.is_some() || setting.features(TerrainKind::Gate).next().is_some(),
        };
        Side::BOTH.into_iter().for_each(|side| recruiter.enlist(&mut draft, side));

        let loads = deal_loads(&mut draft.recruits);
        let (board, profile) =
            (&draft.setting.board, |unit: &UnitId| &draft.recruits[unit.index()].profile);
        let those = |wanted: &dyn Fn(UnitId, &Profile) -> bool| {
            let all = (0..draft.recruits.len() as u16).map(UnitId);
            Vec::from_iter(all.filter(|unit| wanted(*unit, profile(unit))))
        };
        let units =
            Side::BOTH.map(|side| those(&|unit, own| own.side == side && own.card_of == unit));
        let regulars = units.each_ref().map(|units| {
            100 * units.iter().filter(|unit| profile(unit).troop.is_regular()).count()
                / units.len().max(1)
        });
        let boats = those(&|_, own| own.troop.is_boat());
        let field = Field::new(board, &draft.ground, &chart, station, woodlot, !boats.is_empty());
        let is_small = options.figure_scale.or(false) && chart.house.small_figures;
        let own = OwnFixed {
            red: if regulars[1] > regulars[0] { Side::Second } else { Side::First },
            commands: units
                .each_ref()
                .map(|units| units.iter().fold(0, |bits, unit| bits | profile(unit).command)),
            few_volleys: options.few_volleys,
            melee_reach: if is_small { chart.melee.small_reach } else { chart.melee.reach },
            trains: those(&|_, own| own.troop.is_train()),
            nurses: those(&|_, own| own.troop.class == Class::Nurse),
            rescuers: options
                .rescue
                .get()
                .filter(|_| station.is_some())
                .and_then(|rescue| rescuers(&draft, rescue, &field)),
            chart,
            field,
            units,
            boats,
            loads,
        };
        draft.goings =
            Going::for_each(&draft.ground, &own.field.gaits(board, !own.boats.is_empty()));
        draft.sites = Sites::of_thickets(board, &draft.ground, draft.goings[NATIVE].fare(0));
        // A body charges one target, but all who are in a boat are charged together, and fire back.
        draft.most_contacts = if own.boats.is_empty() { 1 } else { MOST_PASSENGERS };
        let state = opening(&own, &draft);
        let places = Vec::from_iter(draft.recruits.iter().map(|recruit| recruit.place));
        let ground = [&draft.setting.terrain.clone(), &*options.rescue];
        let mut game = draft.into_battle(own, state);
        draw_up(&mut game, &places, &ground);
        game
    }
}

/// The side with people to rescue, if it has all that a rescue needs.
fn rescuers(draft: &Draft<SwordRules>, rescue: &Rescue, field: &Field) -> Option<Side> {
    let has = |side, class| {
        draft
            .recruits
            .iter()
            .any(|recruit| (recruit.profile.side, recruit.profile.troop.class) == (side, class))
    };
    let mut sides = Side::BOTH.into_iter().filter(|&side| has(side, Class::Hunters));
    let fault = match (sides.next(), sides.next()) {
        (Some(side), None) if !has(side, Class::Launch) || !has(side, Class::Sailors) => {
            "the hunters' side needs a `launch` and `sailors`"
        }
        (Some(_), None) if field.offing.is_empty() => {
            let ground = [&draft.setting.terrain, &*rescue.landing];
            rescue.station.fault_given(&ground, "no river leads clear of the landing");
            return None;
        }
        (Some(side), None) => return Some(side),
        _ => "a rescue needs `hunters`, on one side only",
    };
    rescue.station.faults([(Side::BOTH.into_iter().all(|side| draft.is_whole(side)), fault)]);
    None
}

fn opening(fixed: &OwnFixed, draft: &Draft<SwordRules>) -> OwnState {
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
        woodlot: draft.options.woodlot.get().map_or(0, |woodlot| woodlot.logs),
        smashed: 0,
        shut: [0; 2],
        spare_bearers: 0,
        nobody_saved: false,
    };
    let tended = fixed.rescuers.is_some() || !fixed.nurses.is_empty();
    OwnState {
        play,
        volleys: Bounded::new(draft.most_contacts + 1),
        fallen: Bounded::new(fixed.loads.len()),
        helpless: Bounded::new(if tended { draft.recruits.len() } else { 0 }),
    }
}

/// Issues ammunition, and seats passengers. `places` are the units' entries in the file, and
/// `ground` is what the station depends on.
fn draw_up(game: &mut Sword, places: &[&Place], ground: &[&Place]) {
    game.state.play.deck = throws::full_deck(game);
    for unit in game.ids() {
        if game.state[unit].in_play() {
            game.state[unit].volleys = ammunition::issued_volleys(game, unit);
        }
    }
    let mut overloaded = Vec::new();
    for (unit, place) in game.ids().zip(places) {
        let (body, name) = (game.state[unit], game.fixed.board.bare_name(unit));
        let is_firm = |at| game.table().contains(at) && game.fare(unit).admits(at);
        if body.presence == Presence::Sheltered && !is_firm(body.at()) {
            let fault = "the station needs firm ground on the side toward the landing";
            place.fault_given(ground, format!("{name} cannot come out: {fault}"));
        }
        let Some(boat) = body.lift else { continue };
        if boats::is_overloaded(game, boat) && !overloaded.contains(&boat) {
            place.fault_given(
                &[places[boat.index()]],
                format!("{name} is in a boat that is overloaded"),
            );
            overloaded.push(boat);
        }
        game.state[unit].footprint = game.state[boat].footprint;
        rescue::note_embarking(game, unit);
    }
    deploy::ask_set_up(game);
}
