//! The five ways of working out an attack. Fire and melee each choose one.

use super::amount::{Amount, Bounds};
use super::condition::About;
use super::glossary::Glossary;
use super::harm::{Harm, Measure, Outcomes};
use super::modifier::Modifiers;
use super::throw::Roll;
use crate::scenario::Sheet;

/// Their keys.
pub(in crate::book) const METHODS: [&str; 5] =
    ["handfuls", "one-die", "opposed", "odds", "per-kill"];

#[derive(Clone, Debug)]
pub(in crate::book) enum Method {
    /// So many stands make one kill.
    PerKill { stands: Amount },
    /// Dice for each stand, which throw to hit. The target may throw to save.
    Handfuls {
        sides: u8,
        dice: Amount,
        hits_on: Amount,
        /// The best and the worst that modifiers can make of that.
        limits: [u8; 2],
        /// 0 is no save.
        saves_on: Amount,
        hits_per_loss: Amount,
    },
    /// The total of a throw is the hits.
    OneDie { roll: Roll, add: Amount },
    /// Each party throws, and adds its factor. Fire is thrown `against` a number of the target's.
    Opposed { sides: u8, factor: Amount, against: Amount, results: Outcomes },
    /// The ratio of two strengths picks the column of a table.
    Odds { roll: Roll, attack: Amount, defence: Amount, results: Outcomes },
}

/// How fire, or a melee, is worked out.
#[derive(Clone, Debug)]
pub(in crate::book) struct Fighting {
    pub(in crate::book) method: Method,
    pub(in crate::book) is_fire: bool,
    pub(in crate::book) modifiers: Modifiers,
    /// The ranks that count. With none, every stand does.
    pub(in crate::book) ranks: Option<Amount>,
    /// What any hit does besides its losses, even if it is saved.
    pub(in crate::book) on_hit: Harm,
}

impl Fighting {
    /// For a book that lacks the section: nothing comes of it.
    pub(super) fn harmless(is_fire: bool) -> Self {
        let (factor, against, results) = Default::default();
        let method = Method::Opposed { sides: 2, factor, against, results };
        Self { method, is_fire, modifiers: Modifiers::default(), ranks: None, on_hit: Harm::NONE }
    }

    pub(in crate::book) fn results(&self) -> Option<&Outcomes> {
        match &self.method {
            Method::Opposed { results, .. } | Method::Odds { results, .. } => Some(results),
            _ => None,
        }
    }

    pub(in crate::book) fn is_per_kill(&self) -> bool {
        matches!(self.method, Method::PerKill { .. })
    }

    pub(in crate::book) fn is_opposed(&self) -> bool {
        matches!(self.method, Method::Opposed { .. })
    }
}

impl Glossary<'_> {
    pub(super) fn fighting(&self, sheet: &mut Sheet, is_fire: bool) -> Fighting {
        let given = Vec::from_iter(METHODS.into_iter().filter_map(|key| sheet.key(key).given()));
        given.iter().skip(1).for_each(|it| {
            it.fault(format_args!("choose one mechanism; `{}` is given too", given[0].key()))
        });
        let Some(chosen) = given.first() else {
            let name = sheet.key_name();
            sheet.fault(format_args!(
                "choose a mechanism, such as `[{name}.handfuls]`: {}",
                METHODS.join(", ")
            ));
            sheet.skip_the_rest();
            return Fighting::harmless(is_fire);
        };
        let method = chosen.table(|sheet| self.method(sheet, is_fire));
        let (offered, counts_hits): (&[&str], _) = match method {
            Method::PerKill { .. } => (&["times"], false),
            Method::Handfuls { .. } => (&["add", "times", "dice", "save", "instead"], true),
            Method::OneDie { .. } => (&["add", "times", "instead"], true),
            Method::Opposed { .. } => (&["add", "instead"], false),
            Method::Odds { .. } => (&["add", "times", "instead"], false),
        };
        let (ranks, on_hit) = (sheet.key("ranks"), sheet.key("on_hit"));
        ranks.faults([(
            ranks.is_given() && !self.counting.has_ranks(),
            "only stands and figures have ranks; remove this",
        )]);
        on_hit.faults([(
            on_hit.is_given() && !counts_hits,
            "only `handfuls` and `one-die` count hits; remove this",
        )]);
        Fighting {
            method,
            is_fire,
            modifiers: self.modifiers(&sheet.key("modifiers"), About::Attack, offered),
            ranks: self.optional(&ranks, Bounds::whole(1..=12).by_row().for_fire(is_fire)),
            on_hit: self.harm(&on_hit),
        }
    }

    fn method(&self, sheet: &mut Sheet, is_fire: bool) -> Method {
        let (number, whole) = (
            |range| Bounds::number(range).for_fire(is_fire),
            |range| Bounds::whole(range).for_fire(is_fire),
        );
        match sheet.key_name() {
            "per-kill" => Method::PerKill {
                stands: self.amount(&sheet.need("stands"), number(0.1..=100.0).by_row(), 1.0),
            },
            "handfuls" => {
                let (sides, limits) = (self.sides(sheet), sheet.key("limits"));
                let ends = Vec::from_iter(
                    limits.items(2, "limits").iter().map(|it| self.count(it, 1..=21, 1)),
                );
                let is_sound = matches!(ends[..], [best, worst] if best <= worst);
                limits.faults([(
                    limits.is_given() && !is_sound,
                    "give the best and the worst, such as [2, 6]",
                )]);
                Method::Handfuls {
                    sides,
                    dice: self.amount(&sheet.key("dice"), number(0.0..=60.0), 1.0),
                    hits_on: self.amount(&sheet.need("hits_on"), whole(1..=21), 4.0),
                    limits: if is_sound { [ends[0], ends[1]] } else { [1, sides + 1] },
                    saves_on: self.amount(&sheet.key("saves_on"), whole(0..=21), 0.0),
                    hits_per_loss: self.amount(&sheet.key("hits_per_loss"), whole(1..=20), 1.0),
                }
            }
            "one-die" => Method::OneDie {
                roll: self.roll(sheet),
                add: self.amount(&sheet.key("add"), whole(-20..=20), 0.0),
            },
            "opposed" => Method::Opposed {
                sides: self.sides(sheet),
                factor: self.amount(&sheet.need("factor"), whole(-20..=60), 0.0),
                against: match is_fire {
                    true => self.amount(&sheet.need("against"), whole(-20..=60), 0.0),
                    false => Amount::default(),
                },
                results: self.outcomes(&sheet.need("results"), About::Attack, Measure::Totals),
            },
            _ => Method::Odds {
                roll: self.roll(sheet),
                attack: self.amount(&sheet.need("attack"), number(0.0..=100.0), 1.0),
                defence: self.amount(&sheet.need("defence"), number(0.1..=100.0), 1.0),
                results: self.outcomes(&sheet.need("results"), About::Attack, Measure::Odds),
            },
        }
    }
}
