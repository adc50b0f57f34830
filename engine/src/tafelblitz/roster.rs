//! The sides' units, aircraft and minefields, from a scenario file.

use super::chart::{Chart, Stats};
use super::parts::{Body, Profile, Ranks, Role};
use super::state::Status;
use super::types::{Army, Class, Shell, Trait, Type};
use crate::battlefield::Formation;
use crate::geometry::{Base, Point};
use crate::scenario::{MAX_UNITS_A_SIDE, Number, RawPoint, RawSide, Reader};
use crate::tables::{OwnType, Tables};
use crate::{Board, Error, Presence, Side, UnitId};
use serde::Deserialize;
use std::ops::Range;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RawUnit {
    name: Option<Spanned<String>>,
    #[serde(rename = "type")]
    kind: Spanned<String>,
    count: Option<Spanned<Number>>,
    at: Option<RawPoint>,
    zone: Option<Spanned<Vec<RawPoint>>>,
    arrives: Option<Spanned<Number>>,
    carries: Option<Spanned<String>>,
    points: Option<Spanned<Number>>,
    #[serde(default)]
    dug_in: bool,
    sorties: Option<Spanned<Number>>,
    fire: Option<Spanned<String>>,
    #[serde(default)]
    laid_in_play: bool,
}

/// A type that a file may name. A built-in one is like itself.
pub(super) type Named = OwnType<&'static Type>;

/// One body, as the file describes it.
#[derive(Clone)]
pub(super) struct Recruit {
    pub(super) name: String,

    pub(super) profile: Profile,
    pub(super) body: Body,
    /// Where the file places it.
    pub(super) span: Range<usize>,
}

/// Reads the sides of one file.
pub(super) struct Recruiter<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(super) tables: &'a Tables<'a>,
    pub(super) chart: &'a Chart,
    /// The groups and types that forests admit, and that rough ground does.
    pub(super) admitted: [Vec<&'a str>; 2],
    pub(super) types: &'a [Named],
}

impl Recruiter<'_> {
    fn passenger(&self, name: &Spanned<String>) -> Result<&Named, Error> {
        let troops = self.types.iter().filter(|kind| kind.like.class.is_troops());
        self.reader.choice("unit type", name, troops.map(|kind| (&kind.name, kind)))
    }

    /// Adds a side's recruits to `all`, and enrols them on the board.
    pub(super) fn force(
        &self,
        board: &mut Board,
        side: Side,
        raw: &RawSide<RawUnit>,
        all: &mut Vec<Recruit>,
    ) -> Result<Ranks, Error> {
        let kinds = raw.units.iter().map(|unit| {
            self.reader.choice(
                "unit type",
                &unit.get_ref().kind,
                self.types.iter().map(|kind| (&kind.name, kind)),
            )
        });
        let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
        let carried = raw.units.iter().filter_map(|unit| unit.get_ref().carries.as_ref());
        let carried = carried.filter_map(|name| self.passenger(name).ok());
        let army = kinds.iter().copied().chain(carried).find_map(|kind| kind.like.army);
        let army = army.ok_or_else(|| {
            self.reader.fault(raw.name.span(), "this side has no units that can fight")
        })?;
        let mut entries: Vec<_> = kinds.into_iter().zip(&raw.units).collect();
        entries.sort_by_key(|(kind, _)| kind.like.class.max(Class::Gun));

        let first = all.len();
        for (kind, spanned) in entries {
            let (recruit, passenger) = self.entry(board, side, army, kind, spanned)?;
            let most = if recruit.body.on_table() { 1 } else { MAX_UNITS_A_SIDE as i32 };
            let count = self.reader.whole_or("count", &spanned.get_ref().count, 1..=most, 1)?;
            for number in 1..=count {
                let carrier = all.len();
                all.extend([&recruit].into_iter().chain(&passenger).map(|recruit| {
                    let name = if count > 1 && spanned.get_ref().name.is_some() {
                        format!("{} {number}", recruit.name)
                    } else {
                        recruit.name.clone()
                    };
                    Recruit { name, ..recruit.clone() }
                }));
                if passenger.is_some() {
                    all[carrier].body.lift = Some(UnitId(carrier as u16 + 1));
                    all[carrier + 1].body.lift = Some(UnitId(carrier as u16));
                }
            }
            if all.len() - first > MAX_UNITS_A_SIDE {
                return Err(self.reader.fault(
                    spanned.span(),
                    format!("the limit is {MAX_UNITS_A_SIDE} units a side"),
                ));
            }
        }
        board.sides[side].army = Some(army.name());
        Ok(enrol(board, side, first as u16, &mut all[first..]))
    }

    /// One entry of a side's list, and the passenger that it carries.
    fn entry(
        &self,
        board: &Board,
        side: Side,
        army: Army,
        named: &Named,
        spanned: &Spanned<RawUnit>,
    ) -> Result<(Recruit, Option<Recruit>), Error> {
        let (reader, raw, kind) = (self.reader, spanned.get_ref(), named.like);
        let zone =
            raw.zone.as_ref().map(|zone| reader.area(zone)).transpose()?.or(board.sides[side].zone);
        let passenger = raw.carries.as_ref().map(|name| self.passenger(name)).transpose()?;
        let (air, mines) = (kind.class == Class::Aircraft, kind.class == Class::Minefield);
        let needs_zone = raw.at.is_none() && !air && !raw.laid_in_play;
        let faults = [
            (
                raw.at.is_some() && (air || mines),
                "aircraft and minefields have no `at`: give a minefield a `zone`",
            ),
            (
                raw.at.is_some() && (raw.zone.is_some() || raw.arrives.is_some()),
                "a unit with `at` has no `zone` or `arrives`",
            ),
            (raw.zone.is_some() && !needs_zone, "this takes no `zone`"),
            (
                needs_zone && zone.is_none(),
                "this needs `at` or a `zone`, or its side needs a `zone`",
            ),
            (
                passenger.is_some_and(|load| !kind.class.carries(load.like.class)),
                "trucks and halftracks carry infantry or weapons, and AFVs infantry or MGs",
            ),
            (
                raw.dug_in && (!kind.class.is_foot() || raw.arrives.is_some()),
                "only infantry and weapons that start on the table can be `dug_in`",
            ),
            (raw.sorties.is_some() && !air, "only aircraft have `sorties`"),
            (
                !mines && (raw.fire.is_some() || raw.laid_in_play),
                "only a minefield takes `fire` or `laid_in_play`",
            ),
            (
                mines && (raw.arrives.is_some() || raw.points.is_some()),
                "a minefield has no `arrives` or `points`",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|&(found, _)| found) {
            return Err(reader.fault(spanned.span(), fault));
        }
        let span = raw.at.as_ref().map_or(spanned.span(), Spanned::span);
        let mut recruit = self.recruit(board, side, army, named, span.clone())?;
        let (profile, body) = (&mut recruit.profile, &mut recruit.body);
        profile.zone = zone.filter(|_| needs_zone);
        profile.own.arrives =
            reader.whole_or("arrives", &raw.arrives, 1..=board.turns.into(), 0)? as u16;
        profile.points =
            reader.whole_or("points", &raw.points, 0..=100, profile.points.into())? as u8;
        (profile.own.dug_in, profile.own.laid_in_play) = (raw.dug_in, raw.laid_in_play);
        let shell = |name| reader.choice("type of fire", name, Shell::NAMES.into_iter().take(2));
        profile.own.shell = raw.fire.as_ref().map(shell).transpose()?;
        body.rounds = reader.whole_or("sorties", &raw.sorties, 1..=200, body.rounds.into())? as u8;
        body.work = if raw.dug_in { self.chart.digging_turns } else { 0 };
        if let Some(at) = &raw.at {
            (body.presence, body.footprint.centre) = (Presence::OnTable, reader.point(at)?);
        }
        if let Some(name) = &raw.name {
            recruit.name = reader.name(name)?;
        }
        let mut passenger =
            passenger.map(|kind| self.recruit(board, side, army, kind, span)).transpose()?;
        passenger.iter_mut().for_each(|passenger| passenger.body.presence = Presence::Aboard);
        Ok((recruit, passenger))
    }

    /// A unit of a type, with nothing said of it yet.
    fn recruit(
        &self,
        board: &Board,
        side: Side,
        army: Army,
        Named { name, title, like: kind }: &Named,
        span: Range<usize>,
    ) -> Result<Recruit, Error> {
        let (chart, army) = (self.chart, kind.army.unwrap_or(army));
        let stats = Stats::named(self.tables, name, kind)?;
        let admitted = self
            .admitted
            .each_ref()
            .map(|groups| groups.iter().any(|group| group == name || kind.is_one_of(group)));
        // A base's long side lies along its side's front.
        let (base, sideways) =
            (chart.base(army), (board.sides[side].facing.degrees() + 45) / 90 % 2 == 1);
        let rounds = match kind.class {
            Class::Afv => chart.smoke_rounds,
            Class::Aircraft => 1,
            _ if kind.is(Trait::Engineers) => chart.charges,
            _ => 0,
        };
        let half = match kind.class {
            Class::Minefield => Point::new(chart.field[0].0, chart.field[1].0),
            _ => {
                if sideways {
                    Point::new(base.y, base.x)
                } else {
                    base
                }
            }
        };
        let rates = chart.rates(kind, &stats, admitted);
        let own = Role {
            class: kind.class,
            half,
            army,
            kind,
            stats,
            rates,
            rank: 0,
            arrives: 0,
            dug_in: false,
            laid_in_play: false,
            shell: None,
        };
        let profile = Profile {
            side,
            title: title.clone(),
            full: 1,
            points: stats.points,
            formations: &[Formation::Dispersed],
            gait: 0,
            zone: None,
            may_hide: false,
            own,
        };
        let body = Body {
            presence: Presence::Waiting,
            footprint: Base { centre: Point::default(), half }.footprint(),
            strength: 1,
            own: Status { rounds, set_down: true, ..Status::default() },
            ..Body::absent(Formation::Dispersed)
        };
        Ok(Recruit { name: title.clone(), profile, body, span })
    }
}

/// Numbers a side's recruits from `first`. Aircraft are tagged `a1`, `a2`, and minefields `m1`, `m2`.
fn enrol(board: &mut Board, side: Side, first: u16, recruits: &mut [Recruit]) -> Ranks {
    let mut counts = [0; 3];
    for recruit in &*recruits {
        let list = recruit.profile.class.max(Class::Gun) as usize - Class::Gun as usize;
        counts[list] += 1;
        let mark = format!("{}{}", ["", "a", "m"][list], counts[list]);
        let id = board.enrol(side, &mark, recruit.name.clone());
        board.sides[side].stores.extend((list > 0).then_some(id));
    }
    board.sides[side].units = counts[0].into();
    let mut sequence: Vec<_> = (0..recruits.len()).collect();
    sequence.sort_by_key(|&index| recruits[index].profile.class);
    for (rank, &index) in sequence.iter().enumerate() {
        recruits[index].profile.own.rank = rank;
    }
    let end = first + recruits.len() as u16;
    let engineers =
        (first..).zip(&*recruits).filter(|(_, recruit)| recruit.profile.kind.is(Trait::Engineers));
    Ranks {
        engineers: engineers.map(|(id, _)| UnitId(id)).collect(),

        fields: end - counts[2]..end,
        sequence: sequence.into_iter().map(|index| UnitId(first + index as u16)).collect(),
    }
}
