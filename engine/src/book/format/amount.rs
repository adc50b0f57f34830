//! A number in a rule. It is written out, or names one of a type's numbers, one of `[numbers]`, or a count
//! that is made in play.

use super::condition::{Asks, Clash, Party};
use super::glossary::{Glossary, Line, Trait};
use crate::book::intern;
use crate::geometry::Distance;
use crate::scenario::Field;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A count that is made in play.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tally {
    Strength,
    Lost,
    Losses,
    Pins,
    Supports,
}

impl Tally {
    pub(super) const NAMES: [(&str, Self); 5] = [
        ("strength", Self::Strength),
        ("lost", Self::Lost),
        ("losses", Self::Losses),
        ("pins", Self::Pins),
        ("supports", Self::Supports),
    ];
}

#[derive(Clone, Debug)]
enum Value {
    Fixed(f64),
    /// By the number of a unit's row.
    ByRow(Vec<f64>),
    Counted(Tally),
}

/// A number, ready to look up.
#[derive(Clone, Debug)]
pub(in crate::book) struct Amount {
    value: Value,
    /// It is the other party's.
    is_theirs: bool,
    sign: f64,
    name: &'static str,
}

impl Default for Amount {
    fn default() -> Self {
        Self::fixed(0.0)
    }
}

impl Amount {
    pub(super) fn fixed(value: f64) -> Self {
        Self { value: Value::Fixed(value), is_theirs: false, sign: 1.0, name: "" }
    }

    /// Its value, if that is the same for all.
    pub(in crate::book) fn constant(&self) -> Option<f64> {
        if let Value::Fixed(value) = self.value { Some(self.sign * value) } else { None }
    }

    /// For one that goes by type and formation alone.
    #[inline]
    pub(in crate::book) fn of_row(&self, row: usize) -> f64 {
        self.sign
            * match &self.value {
                Value::Fixed(value) => *value,
                Value::ByRow(values) => values[row],
                Value::Counted(_) => 0.0,
            }
    }

    /// The same, as a length.
    #[inline]
    pub(in crate::book) fn length(&self, row: usize) -> Distance {
        Distance::from_inches(self.of_row(row)).unwrap_or_default()
    }

    #[inline]
    pub(in crate::book) fn at(&self, clash: &Clash) -> f64 {
        let party: &Party = if self.is_theirs { &clash.other } else { &clash.own };
        let Value::Counted(tally) = self.value else { return self.of_row(party.row) };
        let counts = [party.strength, party.lost, party.losses, party.pins, party.supports];
        self.sign * f64::from(counts[tally as usize])
    }

    /// The same, as the nearest whole number.
    #[inline]
    pub(in crate::book) fn whole_at(&self, clash: &Clash) -> i32 {
        self.at(clash).round() as i32
    }

    /// The least and the most that it could be for a row.
    pub(super) fn extremes(&self, row: usize) -> [f64; 2] {
        let [one, other] = match &self.value {
            Value::Counted(_) => [0.0, self.sign * f64::from(crate::battlefield::MOST_STRENGTH)],
            Value::ByRow(values) if self.is_theirs => [f64::min, f64::max]
                .map(|pick| self.sign * values.iter().copied().reduce(pick).unwrap_or(0.0)),
            _ => [self.of_row(row); 2],
        };
        [one.min(other), one.max(other)]
    }

    /// Such as `4`, `its shoot` or `the other's armour`.
    pub(in crate::book) fn words(&self) -> String {
        let (whose, less) = (if self.is_theirs { "the other’s" } else { "its" }, self.sign < 0.0);
        match self.constant() {
            Some(value) => ((value * 100.0).round() / 100.0).to_string(),
            None => format!(
                "{}{whose} “{}”",
                if less { "minus " } else { "" },
                self.name.replace('_', " ")
            ),
        }
    }
}

/// What an amount may be.
#[derive(Clone)]
pub(super) struct Bounds {
    range: RangeInclusive<f64>,
    is_whole: bool,
    /// Troops with no range need not have it.
    is_for_fire: bool,
    by_row: bool,
    in_play: bool,
}

impl Bounds {
    /// Any kind of number in a range.
    pub(super) fn number(range: RangeInclusive<f64>) -> Self {
        Self { range, is_whole: false, is_for_fire: false, by_row: true, in_play: true }
    }

    pub(super) fn whole(range: RangeInclusive<i32>) -> Self {
        Self { is_whole: true, ..Self::number((*range.start()).into()..=(*range.end()).into()) }
    }

    /// It goes by a unit's own type and formation alone.
    pub(super) fn by_row(self) -> Self {
        Self { in_play: false, ..self }
    }

    pub(super) fn for_fire(self, is_for_fire: bool) -> Self {
        Self { is_for_fire, ..self }
    }

    fn fit(&self, value: f64) -> f64 {
        let value = value.max(*self.range.start()).min(*self.range.end());
        if self.is_whole { value.round() } else { value }
    }
}

impl Glossary<'_> {
    fn look_up(&self, table: &str, key: &str, bounds: &Bounds) -> f64 {
        let (least, most) = bounds.range.clone().into_inner();
        match bounds.is_whole {
            true => self.tables.whole(table, key, least as i32..=most as i32).into(),
            false => self.tables.number(table, key, least..=most),
        }
    }

    /// One of a type's numbers that the engine itself knows, if the type has it.
    pub(super) fn stat(&self, line: &Line, key: &str, bounds: &Bounds) -> Option<f64> {
        self.used.borrow_mut().insert(key.into());
        self.tables.has(&line.table, key).then(|| self.look_up(&line.table, key, bounds))
    }

    /// Reports that a type lacks a number.
    pub(super) fn report_lack(&self, line: &Line, key: &str) {
        let fault = format!(
            "`{}` lacks `{key}`; give it here, or for all under `[usual]`",
            line.troop.name
        );
        self.muster.names.get(line.kind).into_iter().for_each(|name| name.fault(&fault));
    }

    /// It is `usual` unless given.
    pub(super) fn amount(&self, field: &Field, bounds: Bounds, usual: f64) -> Amount {
        let name = field.toml().and_then(|toml| toml.as_str()).map(str::trim);
        let (sign, name) =
            name.and_then(|it| it.strip_prefix('-')).map_or((1.0, name), |it| (-1.0, Some(it)));
        match name.map(str::trim).filter(|name| name.starts_with(char::is_alphabetic)) {
            Some(name) => {
                self.named(field, (sign, name), &bounds).unwrap_or(Amount::fixed(bounds.fit(usual)))
            }
            None => {
                let (given, (least, most)) = (field.number(), bounds.range.clone().into_inner());
                let kind = if bounds.is_whole { "a whole number " } else { "" };
                if given.get().is_some_and(|&value| bounds.fit(value) != value) {
                    field.fault(format_args!(
                        "`{}` must be {kind}from {least} to {most}",
                        field.key()
                    ));
                }
                Amount::fixed(given.get().map_or(usual, |&value| bounds.fit(value)))
            }
        }
    }

    /// The same, if it is given.
    pub(super) fn optional(&self, field: &Field, bounds: Bounds) -> Option<Amount> {
        field.is_given().then(|| self.amount(field, bounds, 1.0))
    }

    /// One that is the same for all units.
    pub(super) fn constant(&self, field: &Field, bounds: Bounds, usual: f64) -> f64 {
        self.amount(field, Bounds { by_row: false, in_play: false, ..bounds }, usual).of_row(0)
    }

    pub(super) fn count(&self, field: &Field, range: RangeInclusive<i32>, usual: u8) -> u8 {
        self.constant(field, Bounds::whole(range), usual.into()) as u8
    }

    pub(super) fn inches(&self, field: &Field, most: f64, usual: f64) -> Distance {
        Distance::from_inches(self.constant(field, Bounds::number(0.0..=most), usual))
            .unwrap_or_default()
    }

    fn named(&self, field: &Field, (sign, name): (f64, &str), bounds: &Bounds) -> Option<Amount> {
        let lower = name.to_lowercase();
        let theirs = ["target.", "enemy."].into_iter().find_map(|whose| lower.strip_prefix(whose));
        let (is_theirs, name) = (theirs.is_some(), theirs.unwrap_or(name));
        let mut known = BTreeSet::from_iter(Tally::NAMES.map(|(name, _)| name.to_owned()));
        for (table, key, _) in self.muster.numbers.iter().filter(|it| it.0 != "points") {
            known.insert(if table.contains(':') { key.clone() } else { format!("{table}.{key}") });
        }
        let name = field.word(name).choose_among(
            "number",
            known.iter().map(|it| (it, it)),
            self.muster.is_whole,
        )?;
        self.used.borrow_mut().insert(name.clone());
        let tally = Tally::NAMES.into_iter().find(|it| it.0 == name).map(|it| it.1);
        let is_own = !name.contains('.');
        field.faults([
            (
                sign < 0.0 && *bounds.range.start() >= 0.0,
                "this cannot be less than nothing; remove the minus",
            ),
            (
                is_own && !bounds.by_row,
                "this is the same for all troops: give a number, or one of `[numbers]`",
            ),
            (
                (is_theirs || tally.is_some()) && !bounds.in_play,
                "this goes by the unit's own type: give a number, or name one of its own",
            ),
        ]);
        let value = match (tally, name.split_once('.')) {
            _ if field.has_fault() => return None,
            (Some(tally), _) => {
                let traits = Trait::Supported.when(matches!(tally, Tally::Supports));
                self.asks.set(Asks { traits: self.asks.get().traits | traits, ..self.asks.get() });
                Value::Counted(tally)
            }
            (None, Some((table, key))) => Value::Fixed(self.look_up(table, key, bounds)),
            (None, None) => Value::ByRow(
                self.lines.iter().map(|it| self.of_line(it, name, bounds, is_theirs)).collect(),
            ),
        };
        Some(Amount { value, is_theirs, sign, name: intern::text(name) })
    }

    /// A type that lacks a number has 0, where that would do.
    fn of_line(&self, line: &Line, key: &str, bounds: &Bounds, is_theirs: bool) -> f64 {
        self.stat(line, key, bounds).unwrap_or_else(|| {
            let never_fires =
                self.stat(line, "range", &Bounds::number(0.0..=240.0)).unwrap_or(0.0) == 0.0;
            let is_unused = bounds.is_for_fire && !is_theirs && never_fires;
            if !bounds.range.contains(&0.0) && !is_unused {
                self.report_lack(line, key);
            }
            bounds.fit(0.0)
        })
    }
}
