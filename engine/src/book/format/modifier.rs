//! Modifiers and bans: each is a condition, under the words that the book gives it.

use super::amount::{Amount, Bounds};
use super::condition::{About, Clash, Condition};
use super::glossary::Glossary;
use crate::Refusal;
use crate::book::intern;
use crate::scenario::values::whole;
use crate::scenario::{Field, Given};
use crate::source::printable;

/// Those that applied to a throw are the bits of one word.
const MOST_MODIFIERS: usize = 32;
const LONGEST_NAME: usize = 120;

#[derive(Clone, Debug)]
pub(in crate::book) struct Modifier {
    pub(in crate::book) name: &'static str,
    pub(in crate::book) when: Condition,
    /// What it does, by the keys of [`EFFECTS`].
    effects: [Option<Amount>; 5],
}

const EFFECTS: [&str; 5] = ["add", "times", "dice", "save", "instead"];

impl Modifier {
    /// Such as `-1` or `×0.5, +1 to the save`.
    pub(in crate::book) fn effect(&self) -> String {
        let signed = |amount: &Amount| match amount.constant() {
            Some(value) => format!("{:+}", (value * 100.0).round() / 100.0),
            None if amount.words().starts_with("minus") => amount.words(),
            None => format!("plus {}", amount.words()),
        };
        let [add, times, dice, save, instead] = self.effects.each_ref().map(Option::as_ref);
        let words = [
            instead.map(|it| format!("{} instead", it.words())),
            add.map(signed),
            times.map(|it| format!("×{}", it.words())),
            dice.map(|it| format!("{} dice", signed(it))),
            save.map(|it| format!("{} to the save", signed(it))),
        ];
        Vec::from_iter(words.into_iter().flatten()).join(", ")
    }
}

/// What all that apply come to.
#[derive(Clone, Copy, Debug)]
pub(in crate::book) struct Sum {
    pub(in crate::book) add: f64,
    pub(in crate::book) times: f64,
    pub(in crate::book) dice: f64,
    pub(in crate::book) save: f64,
    /// What the last of them puts in place of the mechanism's main number.
    instead: Option<f64>,
    /// A bit for each that made a difference.
    pub(in crate::book) applied: u32,
}

impl Sum {
    #[inline]
    pub(super) fn main(&self, usual: &Amount, clash: &Clash) -> f64 {
        self.instead.unwrap_or_else(|| usual.at(clash))
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::book) struct Modifiers(pub(in crate::book) Vec<Modifier>);

impl Modifiers {
    #[inline]
    pub(in crate::book) fn sum(&self, clash: &Clash) -> Sum {
        let mut sum = Sum { add: 0.0, times: 1.0, dice: 0.0, save: 0.0, instead: None, applied: 0 };
        for (number, modifier) in self.0.iter().enumerate().filter(|(_, it)| it.when.holds(clash)) {
            let value = |effect: usize, none| {
                modifier.effects[effect].as_ref().map_or(none, |it| it.at(clash))
            };
            let [add, times, dice, save] =
                [value(0, 0.0), value(1, 1.0), value(2, 0.0), value(3, 0.0)];
            (sum.add, sum.times) = (sum.add + add, (sum.times * times).min(100.0));
            (sum.dice, sum.save) = (sum.dice + dice, sum.save + save);
            let instead = modifier.effects[4].as_ref().map(|it| it.at(clash));
            sum.instead = instead.or(sum.instead);
            let tells = instead.is_some() || [add, times, dice, save] != [0.0, 1.0, 0.0, 0.0];
            sum.applied |= u32::from(tells) << number;
        }
        sum
    }

    /// The least and the most that they could add for a row, whatever the conditions.
    pub(super) fn extremes(&self, row: usize) -> [f64; 2] {
        let adds = || self.0.iter().filter_map(|it| Some(it.effects[0].as_ref()?.extremes(row)));
        [adds().map(|it| it[0].min(0.0)).sum(), adds().map(|it| it[1].max(0.0)).sum()]
    }

    /// The names of those that `applied`, in brackets. It may be any number.
    pub(in crate::book) fn told(&self, applied: u32) -> String {
        let names = self.0.iter().zip(0..).filter(|(_, bit)| applied >> bit & 1 == 1);
        let names = Vec::from_iter(names.map(|(modifier, _)| modifier.name));
        if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) }
    }
}

/// Orders that a book forbids, each with its reason and any clause of its own.
#[derive(Clone, Debug, Default)]
pub(in crate::book) struct Bans(pub(in crate::book) Vec<(Condition, Refusal)>);

impl Bans {
    /// `clause` is that of the rule which they belong to.
    #[inline]
    pub(in crate::book) fn judge(
        &self,
        clause: u8,
        clash: impl FnOnce() -> Clash,
    ) -> Result<(), Refusal> {
        if self.0.is_empty() {
            return Ok(());
        }
        let clash = clash();
        let ban = self.0.iter().find(|(when, _)| when.holds(&clash));
        ban.map_or(Ok(()), |&(_, it)| {
            Err(Refusal::new(if it.clause > 0 { it.clause } else { clause }, it.reason))
        })
    }
}

/// The words that a book gives a modifier, a ban or a test.
pub(super) fn phrase(given: &Given<String>) -> &'static str {
    let words = Vec::from_iter(printable(&given.or(String::new())).split_whitespace()).join(" ");
    let fits = (1..=LONGEST_NAME).contains(&words.chars().count());
    given.faults([(!fits, "give this a name of 1 to 120 characters")]);
    intern::text(if fits { &words } else { "" })
}

impl Glossary<'_> {
    /// Each may have those of the [`EFFECTS`] that are `offered`.
    pub(super) fn modifiers(&self, field: &Field, about: About, offered: &[&str]) -> Modifiers {
        let read = |(name, field): (Given<String>, Field)| {
            field.table(|sheet| {
                let when = self.condition(&sheet.key("when"), about);
                let effects = EFFECTS.map(|key| {
                    let field = sheet.key(key).given()?;
                    let fault = format!(
                        "`{key}` means nothing to this mechanism; use `{}`",
                        offered.join("` or `")
                    );
                    field.faults([(!offered.contains(&key), &fault)]);
                    self.optional(
                        &field,
                        Bounds::number(if key == "times" { 0.0..=10.0 } else { -60.0..=60.0 }),
                    )
                });
                if effects.iter().all(Option::is_none) && !sheet.has_strays() {
                    sheet.fault_given(
                        &[&field],
                        format_args!("this modifier does nothing; give it `{}`", offered[0]),
                    );
                }
                Modifier { name: phrase(&name), when, effects }
            })
        };
        Modifiers(field.entries(MOST_MODIFIERS, "modifiers").into_iter().map(read).collect())
    }

    pub(super) fn bans(&self, field: &Field, about: About) -> Bans {
        let read = |(reason, field): (Given<String>, Field)| {
            field.table(|sheet| {
                let when = self.condition(&sheet.need("when"), about);
                (when, Refusal::new(sheet.key("clause").read(whole(1..=99)).or(0), phrase(&reason)))
            })
        };
        Bans(field.entries(MOST_MODIFIERS, "bans").into_iter().map(read).collect())
    }
}
