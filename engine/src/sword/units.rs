//! A side's units, from a scenario file.

use super::chart::Chart;
use super::event::Load;
use super::field::{AFLOAT, NATIVE, REGULAR, Station};
use super::figures::Figures;
use super::order::Part;
use super::parts::{Body, Profile, Role, SwordRules};
use super::troops::{Class, People, Troop, Weapon};
use crate::battlefield::keys::{Given, choice, flag, list, name, number, text, whole};
use crate::battlefield::{Draft, Entry, Formation, Recruit};
use crate::{Presence, Side, UnitId, keys, names};
use std::ops::Range;

/// The commands still to act on a card, and the loads that a body carries, are the bits of a `u16`.
const MOST_BITS: u8 = 16;
const LOADS: [(&str, Load); 3] =
    [("tree", Load::Tree), ("tusks", Load::Tusks), ("bundle", Load::Bundle)];

keys! {
    pub struct UnitKeys {
        /// How many of its figures lead it: up to 2.
        leaders: Given<f64> = number(),
        /// A name for each key figure.
        key_figures: Given<Vec<Given<String>>> = list(name(), Figures::MOST.into(), "key figures"),
        /// The name of the boat that it begins in.
        aboard: Given<String> = text(),
        /// The name of its command.
        command: Given<String> = name(),
        /// The army's commander is with it.
        commander: bool = flag(false),
        /// Zulu veterans (rule 30).
        white_shields: bool = flag(false),
        /// Zulus with spears to throw (rule 29).
        throwing_spears: bool = flag(false),
        /// For one Arab unit (rule 33).
        marksmen: bool = flag(false),
        /// The size of a pack train: 6 unless given.
        animals: Given<u8> = whole(1..=24),
        /// The name of the unit on whose card a nurse moves.
        with: Given<String> = text(),
        /// How many canoes keep together.
        canoes: Given<u8> = whole(1..=4),
        /// A launch's fuel.
        logs: Given<u8> = whole(0..=100),
        /// For the hunters of a rescue: up to 16.
        bearers: Given<f64> = number(),
        /// What the bearers carry.
        loads: Given<Vec<Given<Load>>> = list(choice("load", LOADS), MOST_BITS.into(), "loads"),
    }
}

/// What bears on how units are read.
pub(super) struct Recruiter<'a> {
    pub(super) chart: &'a Chart,
    pub(super) spears: bool,
    /// Whether there is a rescue, and its station unless that is at fault.
    pub(super) rescue: bool,
    pub(super) station: Option<Station>,
    pub(super) woodlot: bool,
    /// There is a woodlot or a gate, and so work for a party.
    pub(super) errands: bool,
}

impl Recruiter<'_> {
    /// A side's units, then their parts.
    pub(super) fn enlist(&self, draft: &mut Draft<SwordRules>, side: Side) {
        let mut commands = Vec::new();
        let units = draft.enlist_side(side, |entry| self.recruit(entry, &mut commands));
        for index in units.clone() {
            let role = &mut draft.recruits[index].profile.own;
            (role.main, role.card_of) = (UnitId(index as u16), UnitId(index as u16));
        }
        let recruits = &draft.recruits[units.clone()];
        let only_one = |has: fn(&Role) -> bool, fault| {
            recruits
                .iter()
                .filter(|recruit| has(&recruit.profile))
                .skip(1)
                .for_each(|extra| extra.place.fault(fault));
        };
        let has = |wanted: fn(&Troop) -> bool| {
            recruits.iter().any(|recruit| wanted(&recruit.profile.troop))
        };
        let needs_wagon = self.chart.house.wagons && has(|troop| troop.people == People::Legion);
        if !has(|troop| !troop.is_boat()) {
            draft.side_fault(side, "this side has no troops");
        } else if needs_wagon && !has(|troop| troop.class == Class::Wagon) {
            draft.side_fault(
                side,
                "the Legion needs a `wagon`, unless the house rule `wagons` is turned off",
            );
        }
        only_one(|role| role.commander, "a side has one commander");
        only_one(|role| role.marksmen, "only one unit may be marksmen");
        let canoes = has(|troop| troop.class == Class::Canoe);
        link(draft, side, units.clone());
        units.for_each(|index| self.add_parts(draft, index, canoes));
    }

    fn recruit<'file>(
        &self,
        entry: &Entry<'_, 'file, SwordRules>,
        commands: &mut Vec<String>,
    ) -> Recruit<'file, SwordRules> {
        let (keys, chart, troop) = (entry.keys, self.chart, Troop::of(entry.kind));
        let in_station = troop.class == Class::Hunters && self.rescue;
        check_keys(entry, &troop, in_station);
        let count = if troop.class == Class::Pack { keys.animals.or(6) } else { keys.canoes.or(1) };
        // In a rescue, only the people and their loads score (36).
        let scored = u8::from(!self.rescue);
        let (times, cargo) = match troop.class {
            Class::Horse => (chart.points.horse, 0),
            Class::Gun => (chart.points.gunner, 0),
            Class::Pack => (1, u16::from(chart.points.animal) * u16::from(count)),
            Class::Wagon => (1, chart.points.wagon.into()),
            _ => (1, 0),
        };
        let counts_spears = keys.throwing_spears && chart.house.throwing_spears;
        let command = command(&keys.command, commands);
        let role = Role {
            troop,
            main: UnitId(0),
            card_of: UnitId(0),
            part: None,
            parts: [None; 3],
            companion: None,
            command: if chart.house.commands { command } else { 1 },
            key_figures: keys.key_figures.each().map(|(name, _)| name.clone()).collect(),
            count,
            weapon: troop
                .weapon
                .filter(|&weapon| weapon != Weapon::Spear || counts_spears || self.spears),
            cargo: cargo * u16::from(scored),
            commander: keys.commander,
            white_shields: keys.white_shields && chart.house.white_shields,
            counts_spears,
            marksmen: keys.marksmen,
        };
        let mut recruit = entry.recruit(
            figures(entry, &troop),
            scored * times * chart.nerve(&troop).points,
            role,
        );
        recruit.profile.gait = if troop.is_boat() {
            AFLOAT
        } else if troop.is_regular() {
            REGULAR
        } else {
            NATIVE
        };
        recruit.needs_place = !in_station && !keys.aboard.is_given();
        let is_fuelled = troop.class == Class::Launch && !self.woodlot;
        recruit.unit.logs = keys.logs.or(if is_fuelled { chart.boats.fuel_die } else { 0 });
        if let Some(station) = self.station.filter(|_| in_station && !keys.at.is_given()) {
            (recruit.unit.presence, recruit.unit.footprint.centre) =
                (Presence::Sheltered, station.door());
        }
        recruit
    }

    /// Adds a body for each part that a unit could ever have a use for.
    fn add_parts(&self, draft: &mut Draft<SwordRules>, index: usize, canoes: bool) {
        let Profile { own: Role { troop, .. }, full: figures, may_hide, .. } =
            draft.recruits[index].profile;
        let (house, foot) = (&self.chart.house, troop.class == Class::Foot && figures.total() > 1);
        let halves = if troop.is_regular() {
            house.platoons && figures.leaders == 2
        } else {
            may_hide || canoes
        };
        let scouts =
            (foot || troop.class == Class::Horse) && figures.total() >= self.chart.scouting.one_in;
        let errands = self.errands || (house.guards && troop.people == People::Legion);
        let wanted = [
            (foot && halves, "h", "Half of"),
            (scouts, "s", "Scouts of"),
            (foot && errands, "p", "Party from"),
        ];
        for ((_, part), (_, letter, prefix)) in
            Part::ALL.into_iter().zip(wanted).filter(|(_, wanted)| wanted.0)
        {
            let id = draft.add_part(index, letter, prefix);
            let Recruit { profile, unit, .. } = &mut draft.recruits[id.index()];
            (profile.own.part, profile.own.parts, profile.own.companion) =
                (Some(part), [None; 3], None);
            profile.formations =
                if part == Part::Half { troop.formations() } else { &[Formation::Open] };
            *unit = Body::absent(Formation::Open);
            draft.recruits[index].profile.own.parts[part as usize] = Some(id);
        }
    }
}

/// Reports what is wrong with a unit's keys, taken together.
#[rustfmt::skip]
fn check_keys(Entry { keys, place, .. }: &Entry<SwordRules>, troop: &Troop, in_station: bool) {
    let (class, placed, aboard) = (troop.class, keys.at.is_given(), keys.aboard.is_given());
    let laden = keys.bearers.is_given() || !keys.loads.items().is_empty();
    place.faults([
        (aboard && (placed || keys.may_hide), "give a unit only one of `at`, `aboard` and `may_hide`"),
        (troop.is_boat() && !placed, "a boat needs `at`"),
        (keys.may_hide && !troop.is_fighting_unit(), "only foot, horse and guns may hide"),
        (aboard && !troop.is_infantry() && class != Class::Nurse, "only people on foot can be aboard a boat"),
        (keys.with.is_given() && class != Class::Nurse, "only a nurse goes `with` another unit"),
        (keys.animals.is_given() && class != Class::Pack, "only pack-animals take `animals`"),
        (keys.canoes.is_given() && class != Class::Canoe, "only a canoe takes `canoes`"),
        (keys.logs.is_given() && class != Class::Launch, "only a launch takes `logs`"),
        (laden && !in_station, "only hunters have `bearers` and `loads`, and they need the option `rescue`"),
        (keys.white_shields && troop.people != People::Zulu, "only Zulus are `white_shields`"),
        (keys.throwing_spears && troop.name != "zulu", "only the type `zulu` has `throwing_spears`"),
        (keys.marksmen && troop.people != People::Arab, "only Arabs are `marksmen`"),
        (keys.commander && !troop.is_fighting_unit(), "a commander is with foot, horse or guns"),
    ]);
}

fn figures(Entry { keys, place, .. }: &Entry<SwordRules>, troop: &Troop) -> Figures {
    let (usual, leaders) = troop.establishment();
    let figures = keys.size.whole(match troop.class {
        Class::Launch | Class::Canoe | Class::Nurse => usual..=usual,
        Class::Hunters => 1..=Figures::MOST - MOST_BITS,
        _ => 1..=Figures::MOST,
    });
    let figures = figures.filter(|_| keys.size.is_sound()).unwrap_or(usual);
    let leaders =
        keys.leaders.whole(keys.commander.into()..=figures.min(2)).unwrap_or(leaders).min(figures);
    let (others, named) = (figures - leaders, keys.key_figures.each().count() as u8);
    if named > others {
        place.fault_given(
            &[&keys.size, &keys.leaders],
            "it has more leaders and key figures than figures",
        );
    }
    let loads = keys.loads.items().len() as u8;
    let bearers = keys.bearers.whole(loads..=MOST_BITS).unwrap_or(loads);
    Figures { leaders, keys: named.min(others), rankers: others.saturating_sub(named), bearers }
}

/// The bit of a command. Units that name none are together in one of their own.
fn command(given: &Given<String>, commands: &mut Vec<String>) -> u16 {
    let name = names::fold(&given.or(String::new()));
    let number = commands.iter().position(|known| *known == name).unwrap_or_else(|| {
        commands.push(name);
        commands.len() - 1
    });
    1_u16.checked_shl(number as u32).unwrap_or_else(|| {
        given.fault(format_args!("the limit is {MOST_BITS} commands a side"));
        1
    })
}

/// Puts units aboard their boats, and nurses with their units.
fn link(draft: &mut Draft<SwordRules>, side: Side, units: Range<usize>) {
    let is_whole = draft.is_whole(side);
    for index in units.clone() {
        let find = |what, name: &Given<String>, wanted: fn(&Profile) -> bool| {
            let named = draft.recruits[units.clone()].iter().filter(|other| wanted(&other.profile));
            name.choose_among(what, named.map(|other| (&other.name, other.profile.main)), is_whole)
        };
        let Recruit { keys, place, .. } = draft.recruits[index];
        if place.has_fault() {
            continue;
        }
        let boat = find("boat", &keys.aboard, |profile| profile.troop.is_boat());
        let free = |profile: &Profile| profile.troop.is_infantry() && profile.companion.is_none();
        if let Some(unit) = find("unit without a nurse", &keys.with, free) {
            draft.recruits[unit.index()].profile.own.companion = Some(UnitId(index as u16));
            let command = draft.recruits[unit.index()].profile.command;
            let nurse = &mut draft.recruits[index].profile.own;
            (nurse.command, nurse.card_of) = (command, unit);
        }
        if boat.is_some() {
            let body = &mut draft.recruits[index].unit;
            (body.presence, body.lift) = (Presence::Aboard, boat);
        }
    }
}

/// Numbers the loads, the most valuable first, and hands each to its unit. A bearer has a bundle
/// unless the file names his load.
pub(super) fn deal_loads(recruits: &mut [Recruit<SwordRules>]) -> Vec<Load> {
    let mut loads = Vec::new();
    for (index, Recruit { keys, unit, .. }) in recruits.iter().enumerate() {
        let named = keys.loads.each().map(|(&load, _)| load).chain(std::iter::repeat(Load::Bundle));
        loads.extend(named.take(unit.strength.bearers.into()).map(|load| (load, index)));
    }
    loads.sort();
    if let Some(&(_, index)) = loads.get(usize::from(MOST_BITS)) {
        recruits[index].place.fault(format_args!("the limit is {MOST_BITS} loads"));
    }
    loads.truncate(MOST_BITS.into());
    for (number, &(_, index)) in loads.iter().enumerate() {
        recruits[index].unit.loads |= 1 << number;
    }
    loads.into_iter().map(|(load, _)| load).collect()
}
