//! The units of a scenario file, checked and numbered.

use super::chart::Chart;
use super::event::Load;
use super::field::{AFLOAT, NATIVE, REGULAR};
use super::figures::Figures;
use super::load::Options;
use super::order::Part;
use super::parts::{Body, Profile, Role};
use super::state::Status;
use super::troops::{Class, People, Troop, Weapon};
use crate::battlefield::Formation;
use crate::scenario::{Bearing, MAX_UNITS_A_SIDE, Number, RawPoint, RawSide, Reader};
use crate::{Board, Error, Presence, Side, UnitId, names};
use serde::Deserialize;
use std::ops::{Range, RangeInclusive};
use toml::Spanned;

/// The commands still to act on a card, and the loads that a body carries, are the bits of a `u16`.
const MOST_BITS: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RawUnit {
    name: Option<Spanned<String>>,
    #[serde(rename = "type")]
    troop: Spanned<String>,
    count: Option<Spanned<Number>>,
    figures: Option<Spanned<Number>>,
    leaders: Option<Spanned<Number>>,
    #[serde(default)]
    key_figures: Vec<Spanned<String>>,
    formation: Option<Spanned<String>>,
    at: Option<RawPoint>,
    facing: Option<Bearing>,
    points: Option<Spanned<Number>>,
    command: Option<Spanned<String>>,
    aboard: Option<Spanned<String>>,
    with: Option<Spanned<String>>,
    animals: Option<Spanned<Number>>,
    canoes: Option<Spanned<Number>>,
    logs: Option<Spanned<Number>>,
    bearers: Option<Spanned<Number>>,
    #[serde(default)]
    loads: Vec<Spanned<String>>,
    #[serde(default)]
    commander: bool,
    #[serde(default)]
    may_hide: bool,
    #[serde(default)]
    white_shields: bool,
    #[serde(default)]
    throwing_spears: bool,
    #[serde(default)]
    marksmen: bool,
}

/// One body, as the file describes it.
#[derive(Clone)]
pub(super) struct Recruit {
    pub(super) name: String,
    pub(super) profile: Profile,
    pub(super) body: Body,
    pub(super) loads: Vec<Load>,
    aboard: Option<Spanned<String>>,
    with: Option<Spanned<String>>,
    /// Where the file places it.
    pub(super) span: Range<usize>,
}

/// Reads one side's units.
pub(super) struct Recruiter<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(super) chart: &'a Chart,
    pub(super) options: &'a Options,
    pub(super) side: Side,
    pub(super) commands: Vec<String>,
}

impl Recruiter<'_> {
    /// The side's bodies, numbered from `first` and enrolled on the board.
    pub(super) fn force(
        mut self,
        board: &mut Board,
        raw: &RawSide<RawUnit>,
        first: u16,
    ) -> Result<Vec<Recruit>, Error> {
        let (reader, mut recruits) = (self.reader, Vec::new());
        for unit in &raw.units {
            let recruit = self.recruit(board, unit)?;
            let single =
                recruit.body.on_table() || recruit.profile.commander || recruit.profile.marksmen;
            let most = if single { 1 } else { MAX_UNITS_A_SIDE as i32 };
            match &unit.get_ref().count {
                None => recruits.push(recruit),
                Some(count) => {
                    recruits.extend((1..=reader.whole("count", count, 1..=most)?).map(|number| {
                        Recruit { name: format!("{} {number}", recruit.name), ..recruit.clone() }
                    }))
                }
            }
            let several =
                |has: fn(&Profile) -> bool| recruits.iter().filter(|r| has(&r.profile)).count() > 1;
            let faults = [
                (
                    recruits.len() > MAX_UNITS_A_SIDE,
                    format!("the limit is {MAX_UNITS_A_SIDE} units a side"),
                ),
                (several(|profile| profile.commander), "a side has one commander".into()),
                (several(|profile| profile.marksmen), "only one unit may be marksmen".into()),
            ];
            if let Some((_, fault)) = faults.into_iter().find(|&(found, _)| found) {
                return Err(reader.fault(unit.span(), fault));
            }
        }
        let has =
            |wanted: &dyn Fn(&Troop) -> bool| recruits.iter().any(|r| wanted(&r.profile.troop));
        if !has(&|troop| !troop.is_boat()) {
            return Err(reader.fault(raw.name.span(), "this side has no troops"));
        }
        if self.chart.house.wagons
            && has(&|troop| troop.people == People::Legion)
            && !has(&|troop| troop.class == Class::Wagon)
        {
            let fault = "the Legion needs a `wagon`, unless the house rule `wagons` is turned off";
            return Err(reader.fault(raw.name.span(), fault));
        }
        board.sides[self.side].units = recruits.len();
        for (number, recruit) in (1..).zip(&mut recruits) {
            let id = board.enrol(self.side, &number.to_string(), recruit.name.clone());
            (recruit.profile.own.main, recruit.profile.own.card_of) = (id, id);
        }
        self.link(&mut recruits, first)?;
        self.add_parts(board, &mut recruits);
        Ok(recruits)
    }

    fn whole(
        &self,
        key: &str,
        number: &Option<Spanned<Number>>,
        range: RangeInclusive<u8>,
        default: u8,
    ) -> Result<u8, Error> {
        let range = (*range.start()).into()..=(*range.end()).into();
        self.reader.whole_or(key, number, range, default.into()).map(|number| number as u8)
    }

    fn recruit(&mut self, board: &Board, spanned: &Spanned<RawUnit>) -> Result<Recruit, Error> {
        let (raw, reader, chart) = (spanned.get_ref(), self.reader, self.chart);
        let troop = reader.choice("unit type", &raw.troop, chart.troops())?;
        if let Some(fault) = self.misfit(board, raw, &troop) {
            return Err(reader.fault(spanned.span(), fault));
        }
        let formation = match &raw.formation {
            Some(name) => reader.choice("formation", name, Formation::named(troop.formations()))?,
            None => troop.formations()[0],
        };
        let (soldiers, loads) = (self.soldiers(spanned, &troop)?, self.loads(spanned)?);
        let fit = Figures { bearers: loads.len() as u8, ..soldiers };
        let fuel = if self.options.woodlot.is_some() { 0 } else { chart.boats.fuel_die };
        let logs = self.whole(
            "logs",
            &raw.logs,
            0..=100,
            if troop.class == Class::Launch { fuel } else { 0 },
        )?;
        let mut body = Body {
            presence: Presence::Waiting,
            strength: fit,
            own: Status { logs, ..Default::default() },
            ..Body::absent(formation)
        };
        body.footprint.facing =
            raw.facing.map_or(board.sides[self.side].facing, |bearing| bearing.0);
        if let Some(at) = &raw.at {
            (body.presence, body.footprint.centre) = (Presence::OnTable, reader.point(at)?);
        } else if let (Class::Hunters, Some(station)) = (troop.class, self.options.station) {
            (body.presence, body.footprint.centre) = (Presence::Sheltered, station.door());
        }
        let count = match troop.class {
            Class::Pack => self.whole("animals", &raw.animals, 1..=24, 6)?,
            _ => self.whole("canoes", &raw.canoes, 1..=4, 1)?,
        };
        // In a rescue, only the people and their loads score (36).
        let scored = u8::from(self.options.station.is_none());
        let (times, cargo) = match troop.class {
            Class::Horse => (chart.points.horse, 0),
            Class::Gun => (chart.points.gunner, 0),
            Class::Pack => (1, u16::from(chart.points.animal) * u16::from(count)),
            Class::Wagon => (1, chart.points.wagon.into()),
            _ => (1, 0),
        };
        let counts_spears = raw.throwing_spears && chart.house.throwing_spears;
        let throws = counts_spears || self.options.spears;
        let role = Role {
            troop,
            main: UnitId(0),
            card_of: UnitId(0),
            part: None,
            parts: [None; 3],
            companion: None,
            command: self.command(raw)?,

            key_figures: raw
                .key_figures
                .iter()
                .map(|name| reader.name(name))
                .collect::<Result<_, _>>()?,
            count,
            weapon: troop.weapon.filter(|&weapon| weapon != Weapon::Spear || throws),

            cargo: cargo * u16::from(scored),
            commander: raw.commander,

            white_shields: raw.white_shields && chart.house.white_shields,
            counts_spears,
            marksmen: raw.marksmen,
        };
        let profile = Profile {
            side: self.side,
            title: chart.title(&troop),
            full: fit,
            points: self.whole(
                "points",
                &raw.points,
                0..=200,
                scored * times * chart.nerve(&troop).points,
            )?,
            formations: troop.formations(),
            gait: if troop.is_boat() {
                AFLOAT
            } else if troop.is_regular() {
                REGULAR
            } else {
                NATIVE
            },
            zone: board.sides[self.side].zone,
            may_hide: raw.may_hide,
            own: role,
        };
        Ok(Recruit {
            name: raw.name.as_ref().map_or(Ok(chart.title(&troop)), |name| reader.name(name))?,
            profile,
            body,
            loads,
            aboard: raw.aboard.clone(),
            with: raw.with.clone(),
            span: raw.at.as_ref().map_or(spanned.span(), Spanned::span),
        })
    }

    /// What is wrong with a unit's keys, taken together.
    fn misfit(&self, board: &Board, raw: &RawUnit, troop: &Troop) -> Option<&'static str> {
        let class = troop.class;
        let in_station = class == Class::Hunters && self.options.station.is_some();
        let placed = [raw.at.is_some(), raw.aboard.is_some(), raw.may_hide]
            .iter()
            .filter(|&&yes| yes)
            .count();
        let faults = [
            (placed > 1, "give a unit only one of `at`, `aboard` and `may_hide`"),
            (troop.is_boat() && raw.at.is_none(), "a boat needs `at`"),
            (
                placed == 0 && !in_station && board.sides[self.side].zone.is_none(),
                "this unit needs `at`, or its side needs a `zone`",
            ),
            (raw.may_hide && !troop.is_fighting_unit(), "only foot, horse and guns may hide"),
            (
                raw.may_hide && board.places_of(self.side) == 0,
                "this unit may hide, but its side has no `[[hiding_places]]`",
            ),
            (
                raw.aboard.is_some() && !troop.is_infantry() && class != Class::Nurse,
                "only people on foot can be aboard a boat",
            ),
            (raw.with.is_some() && class != Class::Nurse, "only a nurse goes `with` another unit"),
            (raw.animals.is_some() && class != Class::Pack, "only pack-animals take `animals`"),
            (raw.canoes.is_some() && class != Class::Canoe, "only a canoe takes `canoes`"),
            (raw.logs.is_some() && class != Class::Launch, "only a launch takes `logs`"),
            (
                (raw.bearers.is_some() || !raw.loads.is_empty()) && !in_station,
                "only hunters have `bearers` and `loads`, and they need the option `rescue`",
            ),
            (raw.white_shields && troop.people != People::Zulu, "only Zulus are `white_shields`"),
            (
                raw.throwing_spears && troop.name != "zulu",
                "only the type `zulu` has `throwing_spears`",
            ),
            (raw.marksmen && troop.people != People::Arab, "only Arabs are `marksmen`"),
            (raw.commander && !troop.is_fighting_unit(), "a commander is with foot, horse or guns"),
        ];
        faults.into_iter().find(|&(found, _)| found).map(|(_, fault)| fault)
    }

    fn soldiers(&self, spanned: &Spanned<RawUnit>, troop: &Troop) -> Result<Figures, Error> {
        let (raw, (usual, leaders)) = (spanned.get_ref(), troop.establishment());
        let range = match troop.class {
            Class::Launch | Class::Canoe | Class::Nurse => usual..=usual,
            Class::Hunters => 1..=Figures::MOST - MOST_BITS as u8,
            _ => 1..=Figures::MOST,
        };
        let figures = self.whole("figures", &raw.figures, range, usual)?;
        let fewest = u8::from(raw.commander);
        let leaders =
            self.whole("leaders", &raw.leaders, fewest..=figures.min(2), leaders.min(figures))?;
        let keys = raw.key_figures.len().min(255) as u8;
        let rankers = (figures - leaders).checked_sub(keys).ok_or_else(|| {
            self.reader.fault(spanned.span(), "it has more leaders and key figures than figures")
        })?;
        Ok(Figures { leaders, keys, rankers, bearers: 0 })
    }

    /// One for each bearer: those that the file names, then bundles.
    fn loads(&self, spanned: &Spanned<RawUnit>) -> Result<Vec<Load>, Error> {
        let (raw, kinds) = (
            spanned.get_ref(),
            [("tree", Load::Tree), ("tusks", Load::Tusks), ("bundle", Load::Bundle)],
        );
        if raw.loads.len() > MOST_BITS {
            return Err(self
                .reader
                .fault(spanned.span(), format!("the limit is {MOST_BITS} loads")));
        }
        let named = raw.loads.len() as u8;
        let bearers = self.whole("bearers", &raw.bearers, named..=MOST_BITS as u8, named)?;
        let loads = raw.loads.iter().map(|load| self.reader.choice("load", load, kinds));
        loads.chain((named..bearers).map(|_| Ok(Load::Bundle))).collect()
    }

    /// Units that name no command are together in one of their own.
    fn command(&mut self, raw: &RawUnit) -> Result<u16, Error> {
        let name = raw.command.as_ref().map(|name| self.reader.name(name)).transpose()?;
        let name = names::fold(&name.unwrap_or_default());
        let number = self.commands.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.commands.push(name);
            self.commands.len() - 1
        });
        if number >= MOST_BITS {
            let fault = format!("the limit is {MOST_BITS} commands a side");
            return Err(self.reader.fault(raw.troop.span(), fault));
        }
        Ok(if self.chart.house.commands { 1 << number } else { 1 })
    }

    /// Puts units aboard their boats, and nurses with their units.
    fn link(&self, recruits: &mut [Recruit], first: u16) -> Result<(), Error> {
        for index in 0..recruits.len() {
            let find = |what, name: &Option<Spanned<String>>, wanted: fn(&Profile) -> bool| {
                let named = recruits
                    .iter()
                    .filter(|r| wanted(&r.profile))
                    .map(|r| (&r.name, r.profile.main));
                name.as_ref().map(|name| self.reader.choice(what, name, named)).transpose()
            };
            let boat = find("boat", &recruits[index].aboard, |profile| profile.troop.is_boat())?;
            let free =
                |profile: &Profile| profile.troop.is_infantry() && profile.companion.is_none();
            if let Some(unit) = find("unit without a nurse", &recruits[index].with, free)? {
                let (nurse, host) = (
                    recruits[index].profile.main,
                    &mut recruits[usize::from(unit.0 - first)].profile.own,
                );
                host.companion = Some(nurse);
                (recruits[index].profile.own.command, recruits[index].profile.own.card_of) =
                    (host.command, unit);
            }
            if let Some(boat) = boat {
                (recruits[index].body.presence, recruits[index].body.lift) =
                    (Presence::Aboard, Some(boat));
            }
        }
        Ok(())
    }

    /// Adds a body for each part that a unit could ever have a use for.
    fn add_parts(&self, board: &mut Board, recruits: &mut Vec<Recruit>) {
        let (house, units) = (&self.chart.house, recruits.len());
        let canoes = recruits.iter().any(|recruit| recruit.profile.troop.class == Class::Canoe);
        for index in 0..units {
            let Profile { own: Role { troop, .. }, full: figures, may_hide, .. } =
                recruits[index].profile;
            let foot = troop.class == Class::Foot && figures.total() > 1;
            let halves = if troop.is_regular() {
                house.platoons && figures.leaders == 2
            } else {
                may_hide || canoes
            };
            let scouts = (foot || troop.class == Class::Horse)
                && figures.total() >= self.chart.scouting.one_in;
            let errands = self.options.errands || (house.guards && troop.people == People::Legion);
            let wanted = [
                (foot && halves, "h", "Half of"),
                (scouts, "s", "Scouts of"),
                (foot && errands, "p", "Party from"),
            ];
            for ((_, part), (wanted, mark, title)) in Part::ALL.into_iter().zip(wanted) {
                if wanted {
                    let unit = &recruits[index];
                    let name = format!("{title} {}", unit.name);
                    let id = board.enrol(self.side, &format!("{}{mark}", index + 1), name.clone());
                    let own = Role {
                        part: Some(part),
                        parts: [None; 3],
                        companion: None,
                        ..unit.profile.own.clone()
                    };
                    let formations =
                        if part == Part::Half { troop.formations() } else { &[Formation::Open] };
                    let profile = Profile { own, formations, ..unit.profile.clone() };
                    let body = Body::absent(Formation::Open);
                    recruits.push(Recruit {
                        name,
                        profile,
                        body,
                        loads: Vec::new(),
                        ..unit.clone()
                    });
                    recruits[index].profile.own.parts[part as usize] = Some(id);
                }
            }
        }
    }
}
