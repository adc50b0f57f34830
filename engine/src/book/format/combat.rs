//! `[fire]`, `[charges]` and `[melee]`.

use super::amount::{Amount, Bounds};
use super::attack::Fighting;
use super::condition::{About, Condition};
use super::glossary::{Glossary, Who};
use super::harm::{Measure, Outcomes};
use super::modifier::Bans;
use crate::geometry::Distance;
use crate::scenario::Field;
use crate::scenario::values::{choice, flag};

#[derive(Debug)]
pub(in crate::book) struct Fire {
    pub(in crate::book) is_given: bool,
    pub(in crate::book) fighting: Fighting,
    /// Those that need not face their target.
    pub(in crate::book) all_round: Who,
    /// Those that friends do not mask.
    pub(in crate::book) overhead: Who,
    pub(in crate::book) while_shaken: bool,
    pub(in crate::book) bans: Bans,
    /// When a unit may fire at an enemy that has just moved or charged.
    pub(in crate::book) reaction: Option<Reaction>,
}

#[derive(Debug)]
pub(in crate::book) struct Reaction {
    pub(in crate::book) when: Condition,
    /// It takes the place of the unit's order in this step, which it must not have had.
    pub(in crate::book) takes_its_order: bool,
}

#[derive(Debug)]
pub(in crate::book) struct Charges {
    pub(in crate::book) bonus: Amount,
    /// Those that may fire in the turn that they charge.
    pub(in crate::book) with_fire: Who,
    /// Why any other may not.
    pub(in crate::book) without_fire: &'static str,
    /// Those that give way, and how far they must get clear.
    pub(in crate::book) evading: Who,
    pub(in crate::book) clear: Distance,
    pub(in crate::book) bans: Bans,
}

/// Who strikes in a melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::book) enum Strikers {
    Both,
    /// The side whose turn it is or, where sides share the turn, the charger.
    Active,
}

#[derive(Debug)]
pub(in crate::book) struct Melee {
    pub(in crate::book) is_given: bool,
    pub(in crate::book) fighting: Fighting,
    pub(in crate::book) strikers: Strikers,
    /// Those that cannot be outflanked.
    pub(in crate::book) no_flanks: Who,
    /// What becomes of the side that lost more.
    pub(in crate::book) beaten: Outcomes,
    /// When a charged unit strikes no blow, and retires.
    pub(in crate::book) gives_way: Option<Condition>,
    /// A charger that is still in contact after a round recoils.
    pub(in crate::book) breaks_off: bool,
    /// A steady friend this near supports a unit.
    pub(in crate::book) support: Distance,
    pub(in crate::book) pursuers: Who,
    pub(in crate::book) pursuit: Distance,
}

impl Glossary<'_> {
    pub(super) fn fire(&self, field: &Field) -> Fire {
        field.table(|sheet| Fire {
            is_given: field.is_given(),
            all_round: self.kinds(&sheet.key("all_round")),
            overhead: self.kinds(&sheet.key("overhead")),
            while_shaken: sheet.key("while_shaken").read(flag(false)),
            bans: self.bans(&sheet.key("forbid"), About::Attack),
            reaction: sheet.key("reaction").section(|sheet| Reaction {
                when: self.condition(&sheet.key("when"), About::Attack),
                takes_its_order: sheet.key("takes_its_order").read(flag(false)),
            }),
            fighting: if field.is_given() {
                self.fighting(sheet, true)
            } else {
                Fighting::harmless(true)
            },
        })
    }

    pub(super) fn charges(&self, field: &Field) -> Charges {
        field.table(|sheet| {
            let (evading, clear) = sheet.key("evade").table(|sheet| {
                (self.kinds(&sheet.need("who")), self.inches(&sheet.key("clear"), 24.0, 2.0))
            });
            let with_fire = self.kinds(&sheet.key("with_fire"));
            Charges {
                without_fire: match with_fire.is_nobody() {
                    true => "a unit that charges does not fire in that turn",
                    false => crate::book::intern::text(&format!(
                        "only {} both fire and charge in one turn",
                        with_fire.words
                    )),
                },
                bonus: self.amount(&sheet.key("bonus"), Bounds::number(0.0..=24.0).by_row(), 0.0),
                with_fire,
                evading,
                clear,
                bans: self.bans(&sheet.key("forbid"), About::Attack),
            }
        })
    }

    pub(super) fn melee(&self, field: &Field) -> Melee {
        field.table(|sheet| {
            let (pursuers, pursuit) = sheet.key("pursuit").table(|sheet| {
                (self.kinds(&sheet.need("who")), self.inches(&sheet.key("inches"), 24.0, 2.0))
            });
            let strikers =
                choice("strikers", [("both", Strikers::Both), ("active", Strikers::Active)]);
            let (beaten, strikers) = (sheet.key("beaten"), sheet.key("strikes").read(strikers));
            let melee = Melee {
                is_given: field.is_given(),
                strikers: strikers.or(Strikers::Both),
                no_flanks: self.kinds(&sheet.key("no_flanks")),
                beaten: self.outcomes(&beaten, About::Attack, Measure::Margin),
                gives_way: sheet
                    .key("gives_way")
                    .given()
                    .map(|it| self.condition(&it, About::Attack)),
                breaks_off: sheet.key("break_off").read(flag(false)),
                support: self.inches(&sheet.key("support"), 24.0, 1.0),
                pursuers,
                pursuit,
                fighting: if field.is_given() {
                    self.fighting(sheet, false)
                } else {
                    Fighting::harmless(false)
                },
            };
            let is_opposed = melee.fighting.is_opposed() && field.is_sound();
            beaten.faults([(
                is_opposed && beaten.is_given(),
                "an opposed throw has its own `results`; remove this",
            )]);
            strikers.faults([(
                is_opposed && strikers.is_given(),
                "in an opposed throw both strike; remove this",
            )]);
            melee
        })
    }
}
