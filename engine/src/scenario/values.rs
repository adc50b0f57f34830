//! What a key can take: numbers, points, names, choices, lists and tables, as people write them.

use super::keys::{Key, Kind};
use super::{Given, Keyed, Keys, Place, Value};
use crate::geometry::{Area, Distance, Facing, Point};
use crate::source::printable;
use std::ops::RangeInclusive;
use toml::de::DeValue;

/// The least and the most inches that a table measures.
const TABLE_INCHES: RangeInclusive<f64> = 12.0..=240.0;
const MOST_CORNERS: usize = 100;
/// The most keys and lists that a table may lie within.
const DEEPEST: usize = 20;

/// Reports that a value is not of the `kind` that its key takes.
pub(super) fn misfit<T>(toml: &DeValue, place: &Place, kind: &str) -> Option<T> {
    place.fault(format_args!("`{}` takes {kind}, and not this {}", place.key(), toml.type_str()));
    None
}

/// Reads a number or a string through one function of its text.
fn scalar<T>(toml: &DeValue, place: &Place, kind: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
    let text = match toml {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(whole) => {
            i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole.to_string())
        }
        DeValue::Float(float) => float.as_str().parse().ok().map(|float: f64| float.to_string()),
        _ => None,
    };
    let Some(text) = text else { return misfit(toml, place, kind) };
    parse(&text).or_else(|| {
        place.fault(format_args!("`{text}` is not {kind}"));
        None
    })
}

fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let unit = text.find(|c: char| c.is_alphabetic() || c == '"');
    let (digits, unit) = text.split_at(unit.unwrap_or(text.len()));
    let per_inch = match unit {
        "" | "\"" | "in" | "inch" | "inches" => 1.0,
        "ft" | "foot" | "feet" => 1.0 / 12.0,
        "cm" => 2.54,
        "mm" => 25.4,
        _ => return None,
    };
    digits.trim().parse::<f64>().ok().map(|value| value / per_inch)
}

/// `6`, `6.0` or `"6"`, or a length with its unit such as `"15 cm"`, which is turned into inches.
pub fn number() -> Value<Given<f64>> {
    let kind = "a number such as 6, 6.5 or \"15 cm\"";
    Value::new(Kind::Number, |toml, place| scalar(toml, place, kind, parse_number))
}

/// A whole number in a range.
pub fn whole<T>(range: RangeInclusive<T>) -> Value<Given<T>>
where
    T: Copy + Into<i32> + TryFrom<i32> + 'static,
{
    let ends = [(*range.start()).into(), (*range.end()).into()];
    let mut whole = number().then(move |given| given.whole(range.clone()));
    whole.takes.range = Some(ends);
    whole
}

/// A length of at least so many inches, and no longer than the largest table.
pub fn length(least: f64) -> Value<Given<Distance>> {
    number().shown_as(Kind::Length).then(move |given| given.inches(least))
}

impl Given<f64> {
    pub(super) fn inches(&self, least: f64) -> Option<Distance> {
        let (value, most) = (self.value?, *TABLE_INCHES.end());
        if !(least..=most).contains(&value) {
            self.fault(format_args!("`{}` must be from {least} to {most} inches", self.key()));
        }
        Distance::from_inches(value.clamp(least, most))
    }
}

/// `true` or `false`, and `usual` unless given.
pub fn flag(usual: bool) -> Value<bool> {
    yes_or_no().or(usual)
}

/// `true` or `false`.
pub(crate) fn yes_or_no() -> Value<Given<bool>> {
    let read = |toml: &DeValue, place: &Place| {
        toml.as_bool().or_else(|| misfit(toml, place, "`true` or `false`, without quotes"))
    };
    Value::new(Kind::Flag, read)
}

/// Any text.
pub fn text() -> Value<Given<String>> {
    Value::new(Kind::Text, |toml, place| {
        toml.as_str().map(String::from).or_else(|| misfit(toml, place, "text in quotes"))
    })
}

/// A name fit to print on one line.
pub fn name() -> Value<Given<String>> {
    text().then(|given| {
        let name = Vec::from_iter(printable(given.get()?).split_whitespace()).join(" ");
        let fits = (1..=100).contains(&name.chars().count());
        given.faults([(!fits, "a name has 1 to 100 characters")]);
        fits.then_some(name)
    })
}

/// One of these names. `what` says what kind of thing they are. One with a space in it is only
/// another spelling, and is not listed.
pub fn choice<T: Copy + 'static>(
    what: &'static str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Value<Given<T>> {
    let choices = Vec::from_iter(choices);
    word(choices.iter().map(|&(name, _)| name).filter(|name| !name.contains(' ')))
        .then(move |given| given.choose(what, choices.clone()))
}

/// One of these names, where other keys decide which will do: see [`Given::choose`].
pub fn word(names: impl IntoIterator<Item = &'static str>) -> Value<Given<String>> {
    text().shown_as(Kind::Choice(Vec::from_iter(names), Vec::new()))
}

/// One of the rule set's types of unit, or one that the scenario adds.
pub fn unit_type() -> Value<Given<String>> {
    text().shown_as(Kind::Type(Vec::new()))
}

/// One of these words for types of unit, or a type that the scenario adds.
pub fn unit_type_among(names: impl IntoIterator<Item = &'static str>) -> Value<Given<String>> {
    text().shown_as(Kind::Type(Vec::from_iter(names)))
}

/// The name of a side.
pub fn side() -> Value<Given<String>> {
    text().shown_as(Kind::Side)
}

/// A unit's tag, name or type.
pub(crate) fn unit() -> Value<Given<String>> {
    text().shown_as(Kind::Unit)
}

/// The name of an event.
pub(crate) fn event() -> Value<Given<String>> {
    text().shown_as(Kind::Event)
}

/// Text of some length, for players to read.
pub(crate) fn prose() -> Value<Given<String>> {
    text().shown_as(Kind::Prose).then(|given| Some(printable(given.get()?.trim())))
}

/// A compass point, or degrees clockwise from north.
pub fn bearing() -> Value<Given<Facing>> {
    let kind = "a compass point such as \"north-east\", or whole degrees from 0 to 360";
    Value::new(Kind::Bearing, |toml, place| scalar(toml, place, kind, Facing::parse))
}

/// Two numbers. `rule` says what they are.
fn pair(toml: &DeValue, place: &Place, rule: impl Fn() -> String) -> Option<[f64; 2]> {
    let Some([x, y]) = toml.as_array().map(|list| &list[..]) else {
        place.fault(rule());
        return None;
    };
    let [x, y] = [x, y].map(|item| (number().read)(Some(item.get_ref()), place.item(item.span())));
    Some([x.value?, y.value?])
}

fn in_hundredths([x, y]: [f64; 2]) -> Option<Point> {
    Some(Point::new(Distance::from_inches(x)?.0, Distance::from_inches(y)?.0))
}

/// The far corner of the table, which the points that are read after it must lie on.
pub(super) fn table_size() -> Value<Given<Point>> {
    let (least, most) = TABLE_INCHES.into_inner();
    let rule = move || format!("`table` is [width, depth], each from {least} to {most} inches");
    Value::new(Kind::Point, move |toml, place| {
        let size = pair(toml, place, rule)?;
        if !size.iter().all(|inches| TABLE_INCHES.contains(inches)) {
            place.fault(rule());
            return None;
        }
        let corner = in_hundredths(size)?;
        place.table().set(Area::spanning(Point::default(), corner));
        Some(corner)
    })
}

/// `[x, y]`, on the table.
pub fn point() -> Value<Given<Point>> {
    Value::new(Kind::Point, |toml, place| {
        let table = place.table().get();
        let (width, depth) = (Distance(table.max.x), Distance(table.max.y));
        let rule = || format!("a point is [x, y], on the table of {width} by {depth}");
        let point =
            in_hundredths(pair(toml, place, rule)?.map(|inches| inches.clamp(-1.0, 241.0)))?;
        let nearest = table.clamp(point);
        if nearest != point {
            let nearest = written(nearest);
            place.fault(format!("this is off the table: {}; the nearest is {nearest}", rule()));
        }
        Some(nearest)
    })
}

/// A point as a file has it.
pub(crate) fn written(point: Point) -> String {
    let inches = |length| f64::from(length) / f64::from(Distance::inches(1).0);
    format!("[{}, {}]", inches(point.x), inches(point.y))
}

/// So many points. `rule` is the fault otherwise.
fn corners(count: RangeInclusive<usize>, rule: String) -> Value<Given<Vec<Point>>> {
    Value::new(Kind::Points, move |toml, place| {
        let flat =
            |list: &[toml::Spanned<DeValue>]| !list.iter().any(|item| item.get_ref().is_array());
        let list = toml.as_array().filter(|list| count.contains(&list.len()) && !flat(list));
        place.faults([(list.is_none(), &rule)]);
        let read =
            |item: &toml::Spanned<_>| (point().read)(Some(item.get_ref()), place.item(item.span()));
        Vec::from_iter(list?.iter().map(read)).into_iter().map(|point| point.value).collect()
    })
}

/// At least so many points.
pub(super) fn points(least: usize) -> Value<Given<Vec<Point>>> {
    corners(least..=MOST_CORNERS, format!("give {least} to {MOST_CORNERS} points"))
}

/// Two opposite corners.
pub fn area() -> Value<Given<Area>> {
    let corners = corners(2..=2, "give two opposite corners: [[x, y], [x, y]]".into());
    corners
        .shown_as(Kind::Area)
        .then(|given| Some(Area::spanning(given.items()[0], given.items()[1])))
}

/// A place, as a file gives it.
pub(crate) enum Whereabouts {
    Named(String),
    Point(Point),
    Zone(Area),
}

/// A name, a point, or two opposite corners.
pub(crate) fn whereabouts() -> Value<Given<Whereabouts>> {
    Value::new(Kind::Place, |toml, place| match toml {
        DeValue::String(name) => Some(Whereabouts::Named(name.to_string())),
        DeValue::Array(list) if list.iter().any(|item| item.get_ref().is_array()) => {
            (area().read)(Some(toml), place.clone()).value.map(Whereabouts::Zone)
        }
        DeValue::Array(_) => {
            (point().read)(Some(toml), place.clone()).value.map(Whereabouts::Point)
        }
        _ => misfit(toml, place, "a name in quotes, a point [x, y] or a zone [[x, y], [x, y]]"),
    })
}

/// A [`list`], or else one item without its brackets.
pub(crate) fn one_or_more<T: 'static>(
    item: fn() -> Value<T>,
    most: usize,
    what: &'static str,
) -> Value<Given<Vec<T>>> {
    let many = list(item(), most, what);
    Value::new(Kind::OneOrMore(item().takes.into()), move |toml, place| match toml.is_array() {
        true => (many.read)(Some(toml), place.clone()).value,
        false => Some(vec![(item().read)(Some(toml), place.item(place.span()))]),
    })
}

/// A condition: a [`table`] that may hold others of its kind, so its keys are asked for only when one is met.
pub(crate) fn nested<T: Keyed>() -> Value<Given<Box<T>>> {
    Value::new(Kind::Condition, |toml, place| {
        if place.depth() > DEEPEST {
            place.fault("this is nested too deeply");
            return None;
        }
        (table().read)(Some(toml), place.clone()).value.map(Box::new)
    })
}

/// A list of at most so many items. `what` names them, in the plural.
pub fn list<T: 'static>(item: Value<T>, most: usize, what: &'static str) -> Value<Given<Vec<T>>> {
    let Value { takes, read } = item;
    Value::new(Kind::List(Box::new(takes)), move |toml, place| {
        let list = toml.as_array().or_else(|| misfit(toml, place, "a list in [brackets]"))?;
        if let Some(extra) = list.get(most) {
            place.item(extra.span()).fault(format_args!("the limit is {most} {what}"));
        }
        let items = list.iter().take(most);
        Some(items.map(|item| read(Some(item.get_ref()), place.item(item.span()))).collect())
    })
}

/// A table with the keys that `T` declares.
pub fn table<T: Keyed>() -> Value<Given<T>> {
    let mut keys = Keys::of::<T>();
    let declared = Vec::from_iter(keys.iter().map(|key| key.name));
    keys.retain(|key| key.takes.listed);
    Value::new(Kind::Table(keys), move |toml, place| {
        let table = toml.as_table().or_else(|| misfit(toml, place, "a table of keys"))?;
        Some(T::read(&mut Keys::open(table, &declared, place.clone(), false)))
    })
}

/// The keys of a table, which may be any words, with their values.
pub(super) type Entries<T> = Given<Vec<(Given<String>, T)>>;

pub(super) fn entries<T: 'static>(kind: Kind, value: Value<T>) -> Value<Entries<T>> {
    Value::new(kind, move |toml, place| {
        let table = toml.as_table().or_else(|| misfit(toml, place, "a table of keys"))?;
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(key, _)| key.span().start);
        let read = entries.into_iter().map(|(key, item)| {
            let word = Some(key.get_ref().to_string());
            let key = Given { value: word, written: true, place: place.item(key.span()) };
            (key, (value.read)(Some(item.get_ref()), place.item(item.span())))
        });
        Some(read.collect())
    })
}

/// Switches that are on unless given, by name and help. It gives the state of each, in order.
pub fn switches(
    what: &'static str,
    all: &'static [(&'static str, &'static str)],
) -> Value<Vec<bool>> {
    let keys = all.iter().map(|&(name, about)| Key { name, about, takes: flag(true).takes });
    entries(Kind::Table(keys.collect()), flag(true)).map(move |given| {
        let mut states = vec![true; all.len()];
        for (name, on) in given.items() {
            let index = name.choose(what, all.iter().map(|&(name, _)| name).zip(0..));
            index.into_iter().for_each(|index: usize| states[index] = *on);
        }
        states
    })
}
