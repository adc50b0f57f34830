//! The keys of a scenario file that every rule set shares.

use super::defaults::Defaults;
use super::keys::Kind;
use super::values::*;
use super::{Given, Keyed, Value};
use crate::geometry::{Area, Distance, Facing, Point};
use crate::plan::OrderKeys;
use crate::story::{EventKeys, MOST_EVENTS, VictoryKeys};
use crate::terrain::TerrainKind;
use crate::{DoctrineSettings, Edition, Hiding, keys};

/// The version of the scenario format that this build writes, and the newest that it reads.
pub(super) const FORMAT: f64 = 1.0;
/// The most units on one side.
pub(crate) const MOST_UNITS: u16 = 500;
/// Who is on which is kept as the bits of a `u16`.
pub(crate) const MOST_OBJECTIVES: usize = 16;

/// The part of a file that is a rule set's own.
pub(crate) trait Form: 'static {
    /// The kinds of hiding place that it has.
    const HIDING: &'static [Hiding];
    type Options: Keyed;
    type Unit: Keyed;
}

type List<T> = Given<Vec<Given<T>>>;
pub(super) type Numbers = Entries<Given<f64>>;

keys! {
    pub(crate) struct File<F: Form> {
        /// The version of this file's format.
        format: Given<f64> = format(),
        /// The rule set.
        rules: Given<String> = text().required(),
        /// A short name, for results and saves.
        name: Given<String> = name().required(),
        /// What the players see it called.
        title: Given<String> = name(),
        /// What the players are told before they begin.
        briefing: Given<String> = prose(),
        /// How long it lasts.
        turns: Given<u16> = whole(1..=200).required(),
        /// Width and depth, in inches or as "120 cm". A point is [x, y] from the south-west corner.
        table: Given<Point> = table_size().required(),
        /// Where the ground is not open. Each feature has one shape.
        terrain: List<FeatureKeys> = list(table(), 500, "terrain features"),
        /// What is fought for, besides the enemy's losses.
        objectives: List<ObjectiveKeys> = list(table(), MOST_OBJECTIVES, "objectives"),
        /// Where troops may hide. Give more than there are hidden units, or there is no secret.
        hiding_places: List<HidingKeys<F>> = hiding_places::<F>(),
        /// Switches for the rules.
        options: Given<F::Options> = table(),
        /// Unit types of your own.
        types: List<TypeKeys> = list(table(), 100, "types"),
        /// Numbers in place of the rule set's: by key, or as a row of a chart.
        tables: Entries<Given<Table>> = entries(Kind::Tables(Defaults::of(&Edition::PLAIN)), numbers_or_row()),
        /// The two sides. The first sets up first.
        sides: List<SideKeys<F>> = list(table(), 2, "sides").required(),
        /// What may happen besides the sides' own doings. Each is tried as a turn begins, in this order.
        events: List<EventKeys<F>> = list(table(), MOST_EVENTS, "events"),
        /// Ways to win. The first that holds ends the battle; with none, points decide.
        victory: List<VictoryKeys> = list(table(), 16, "victories"),
        /// House rules: changes to the rule book, in its own keys.
        book: Given<()> = read_elsewhere(),
        /// The texts of the rule books that it names, by their files.
        books: Given<()> = read_elsewhere(),
    }
}

keys! {
    pub(crate) struct FeatureKeys {
        /// What it is.
        kind: Given<TerrainKind> = terrain_kind().required(),
        /// What it is called.
        name: Given<String> = name(),
        /// The middle of a circle.
        at: Given<Point> = point(),
        /// The radius of a circle.
        radius: Given<Distance> = length(0.5),
        /// Two opposite corners.
        rectangle: Given<Area> = area(),
        /// Three corners or more.
        polygon: Given<Vec<Point>> = points(3),
        /// Two points or more.
        line: Given<Vec<Point>> = points(2),
        /// The width of a line: 2 unless given.
        width: Given<f64> = number().shown_as(Kind::Length),
        /// The side that a fort belongs to, or that has loopholed and barricaded a building.
        held_by: Given<String> = side(),
    }
}

keys! {
    pub(crate) struct ObjectiveKeys {
        /// What it is called.
        name: Given<String> = name().required(),
        /// Its middle.
        at: Given<Point> = point().required(),
        /// A unit whose centre is this near is on it.
        radius: Given<Distance> = length(1.0).required(),
        /// Paid to its holder at the end or, at an exit, for each stand, unit or figure.
        points: Given<i32> = whole(0..=10_000),
        /// Paid to its holder every turn.
        each_turn: Given<i32> = whole(0..=10_000),
        /// Who holds it at the start.
        held_by: Given<String> = side(),
        /// Makes it that side's way off the table.
        exit_for: Given<String> = side(),
    }
}

keys! {
    pub(crate) struct HidingKeys<F: Form> {
        /// What it is called.
        name: Given<String> = name().required(),
        /// Who may use it.
        side: Given<String> = side().required(),
        /// How it hides them.
        kind: Given<Hiding> = hiding_kind(F::HIDING).required(),
        /// Where they wait, or come on.
        at: Given<Point> = point().required(),
        /// An enemy this near has moved into it: 3 unless given.
        radius: Given<Distance> = length(1.0),
    }
}

keys! {
    pub(crate) struct TypeKeys {
        /// What units give as their type.
        name: Given<String> = name().required(),
        /// The type whose rules it follows.
        like: Given<String> = word([]).required(),
        /// The numbers in which it differs, by their keys in that type's tables.
        numbers: Numbers = entries(Kind::Numbers, number()),
    }
}

keys! {
    pub(crate) struct SideKeys<F: Form> {
        /// What it is called.
        name: Given<String> = name().required(),
        /// Where it sets up, as two opposite corners.
        zone: Given<Area> = area(),
        /// The way it looks: toward the middle unless given.
        facing: Given<Facing> = bearing(),
        /// How the computer fights when it has this side.
        doctrine: Given<&'static str> = doctrine(),
        /// Changes to that doctrine, as ROLE.TERM = WEIGHT.
        weights: Entries<Numbers> = entries(Kind::Weights, entries(Kind::Numbers, number())),
        /// Its troops.
        units: List<F::Unit> = list(table(), MOST_UNITS.into(), "units a side").required(),
        /// The computer's orders when it has this side, with the keys of a plan. Of several, it draws one.
        plan: List<OrderKeys> = one_or_more(table, 8, "plans a side"),
        /// How much the computer weighs losses beside the result, from 0 to 0.5.
        thrift: Given<f64> = number(),
    }
}

pub(crate) fn format() -> Value<Given<f64>> {
    number().required().then(|given| {
        let message = format!("this version of Sandtable reads `format = {FORMAT}`");
        given.faults([(given.value != Some(FORMAT), &message)]);
        given.value
    })
}

fn read_elsewhere() -> Value<Given<()>> {
    Value::new(Kind::Text, |_, _| Some(())).listed_if(false)
}

fn doctrine() -> Value<Given<&'static str>> {
    choice("doctrine", DoctrineSettings::DOCTRINES.iter().map(|&name| (name, name)))
}

fn terrain_kind() -> Value<Given<TerrainKind>> {
    let kinds = || TerrainKind::all().map(|kind| (kind.name(), kind));
    let others = TerrainKind::NAMES.iter().filter(|(name, kind)| *name != kind.name());
    let names = kinds().map(|(name, _)| name).collect();
    text().shown_as(Kind::Choice(names, others.map(|&(name, _)| name).collect())).then(
        move |given| {
            let kind = TerrainKind::parse(given.get()?).ok();
            let is_open = kind == Some(TerrainKind::Open);
            given.faults([(is_open, "ground is open unless a feature covers it")]);
            kind.or_else(|| given.choose("terrain", kinds())).filter(|_| !is_open)
        },
    )
}

fn hiding_kind(kinds: &[Hiding]) -> Value<Given<Hiding>> {
    choice(
        "kind of hiding place",
        Hiding::NAMES.into_iter().filter(|(_, kind)| kinds.contains(kind)),
    )
}

fn hiding_places<F: Form>() -> Value<List<HidingKeys<F>>> {
    // The places still unsearched are the bits of one word.
    if !F::HIDING.is_empty() {
        return list(table(), 64, "hiding places");
    }
    let none = Value::new(Kind::Text, |toml, place| {
        let first = toml.as_array().map_or(Some(place.span()), |list| Some(list.first()?.span()));
        let message = "these rules have no hiding places: any cover in a unit's zone hides it";
        first.into_iter().for_each(|span| place.item(span).fault(message));
        Some(Vec::new())
    });
    none.listed_if(false)
}

/// One of a scenario's `[tables]`.
pub(crate) enum Table {
    Keys(Numbers),
    /// As a printed chart has it.
    Row(Vec<Given<f64>>),
}

fn numbers_or_row() -> Value<Given<Table>> {
    Value::new(Kind::Numbers, |toml, place| {
        if toml.is_table() {
            return Some(Table::Keys((entries(Kind::Numbers, number()).read)(
                Some(toml),
                place.clone(),
            )));
        }
        let rule = "give numbers by key, such as { move = 6 }, or a row, such as [6, 18, 4]";
        place.faults([(!toml.is_array(), rule)]);
        let row = toml.as_array()?.iter();
        Some(Table::Row(
            row.map(|item| (number().read)(Some(item.get_ref()), place.item(item.span())))
                .collect(),
        ))
    })
}
