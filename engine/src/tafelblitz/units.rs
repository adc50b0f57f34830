//! A side's units, aircraft and minefields, from a scenario file.

use super::chart::{Chart, Stats};
use super::parts::{Ranks, Role, TafelblitzRules};
use super::types::{Army, Class, Shell, Trait};
use crate::battlefield::keys::{Given, choice, flag, number, whole};
use crate::battlefield::{Draft, Entry, Recruit};
use crate::geometry::{Base, Point};
use crate::{Side, UnitId, keys};

keys! {
    pub struct UnitKeys {
        /// The turn from which a reinforcement or an aircraft is available.
        arrives: Given<f64> = number(),
        /// It starts in trenches.
        dug_in: bool = flag(false),
        /// How many attacks an aircraft has.
        sorties: Given<u8> = whole(1..=200),
        /// A minefield's type.
        fire: Given<Shell> = choice("type of fire", Shell::NAMES.into_iter().take(2)),
        /// Engineers must lay the minefield.
        laid_in_play: bool = flag(false),
    }
}

/// `admitted` are the groups and types that forests admit, and that rough ground does.
pub(super) fn enlist(
    draft: &mut Draft<TafelblitzRules>,
    side: Side,
    chart: &Chart,
    admitted: &[Vec<&str>; 2],
) -> Ranks {
    let all = draft.enlist_side(side, |entry| recruit(entry, chart, admitted));
    // Trucks, aircraft and mines serve the army of the first unit that has one.
    let serves = |aboard: bool| {
        let recruits = draft.recruits[all.clone()].iter();
        recruits
            .filter(|recruit| recruit.is_passenger() == aboard)
            .find_map(|recruit| recruit.profile.kind.army)
    };
    let army = serves(false).or(serves(true)).unwrap_or_else(|| {
        draft.side_fault(side, "this side has no units that can fight");
        Army::German
    });
    let force = &mut draft.setting.board.sides[side];
    force.army = Some(army.name());
    // A base's long side lies along its side's front.
    let sideways = (force.facing.degrees() + 45) / 90 % 2 == 1;
    for Recruit { profile, unit, .. } in &mut draft.recruits[all.clone()] {
        let army = profile.kind.army.unwrap_or(army);
        let half = match (profile.class, chart.base(army)) {
            (Class::Minefield, _) => Point::new(chart.field[0].0, chart.field[1].0),
            (_, base) if sideways => Point::new(base.y, base.x),
            (_, base) => base,
        };
        (profile.own.army, profile.own.half) = (army, half);
        unit.footprint = Base { centre: unit.at(), half }.footprint();
    }

    let ids = Vec::from_iter(all.clone().map(|index| UnitId(index as u16)));
    let kind = |unit: &UnitId| draft.recruits[unit.index()].profile.kind;
    let fields = ids.iter().filter(|unit| kind(unit).class == Class::Minefield).count();
    let engineers = ids.iter().copied().filter(|unit| kind(unit).is(Trait::Engineers)).collect();
    let mut sequence = ids;
    sequence.sort_by_key(|unit| kind(unit).class);
    for (rank, unit) in sequence.iter().enumerate() {
        draft.recruits[unit.index()].profile.own.rank = rank;
    }
    Ranks { engineers, fields: (all.end - fields) as u16..all.end as u16, sequence }
}

fn recruit<'file>(
    entry: &Entry<'_, 'file, TafelblitzRules>,
    chart: &Chart,
    admitted: &[Vec<&str>; 2],
) -> Recruit<'file, TafelblitzRules> {
    let (keys, name, kind) = (entry.keys, &entry.kind.name, entry.kind.like);
    let (air, mines) = (kind.class == Class::Aircraft, kind.class == Class::Minefield);
    let (placed, zoned, late) = (keys.at.is_given(), keys.zone.is_given(), keys.arrives.is_given());
    let needs_zone = !placed && !air && !keys.laid_in_play;
    let overloaded = entry.passenger.is_some_and(|load| !kind.class.carries(load.like.class));
    #[rustfmt::skip]
    entry.place.faults([
        (placed && (air || mines), "aircraft and minefields have no `at`: give a minefield a `zone`"),
        (placed && (zoned || late), "a unit with `at` has no `zone` or `arrives`"),
        (zoned && !needs_zone, "this takes no `zone`"),
        (overloaded, "trucks and halftracks carry infantry or weapons, and AFVs infantry or MGs"),
        (keys.dug_in && (!kind.class.is_foot() || late), "only infantry and weapons that start on the table can be `dug_in`"),
        (keys.sorties.is_given() && !air, "only aircraft have `sorties`"),
        (!mines && (keys.fire.is_given() || keys.laid_in_play), "only a minefield takes `fire` or `laid_in_play`"),
        (mines && (late || keys.points.is_given()), "a minefield has no `arrives` or `points`"),
    ]);
    let stats = Stats::named(entry.tables, name, kind);
    let admits =
        |groups: &Vec<&str>| groups.iter().any(|group| group == name || kind.is_one_of(group));
    let role = Role {
        class: kind.class,
        kind,
        stats,
        rates: chart.rates(kind, &stats, admitted.each_ref().map(admits)),
        arrives: keys.arrives.whole(1..=entry.setting.board.turns).unwrap_or(0),
        dug_in: keys.dug_in,
        laid_in_play: keys.laid_in_play,
        shell: keys.fire.get().copied(),
        // These wait until the whole side is known.
        army: Army::German,
        half: Point::default(),
        rank: 0,
    };
    let mut recruit = entry.recruit(1, stats.points, role);
    recruit.needs_place = needs_zone;
    recruit.profile.zone = recruit.profile.zone.filter(|_| needs_zone);
    recruit.unit.set_down = true;
    recruit.unit.work = if keys.dug_in { chart.digging_turns } else { 0 };
    recruit.unit.rounds = keys.sorties.or(match kind.class {
        Class::Afv => chart.smoke_rounds,
        Class::Aircraft => 1,
        _ if kind.is(Trait::Engineers) => chart.charges,
        _ => 0,
    });
    recruit
}
