//! `[morale]`: tests, flight under fire, totals that are compared, rallying, leaders and an army's end.

use super::amount::{Amount, Bounds};
use super::condition::{About, Condition};
use super::glossary::{Glossary, Who};
use super::harm::{Measure, Outcomes};
use super::modifier::phrase;
use super::throw::Check;
use crate::geometry::Distance;
use crate::scenario::values::{choice, flag};
use crate::scenario::{Field, Sheet};
use std::ops::RangeInclusive;

const MOST_TESTS: usize = 16;

/// What calls for a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::book) enum Trigger {
    FiredOn,
    FireLosses,
    MeleeLosses,
    Beaten,
    Charged,
    FriendLost,
    Turn,
}

impl Trigger {
    const NAMES: [(&str, Self); 7] = [
        ("fired-on", Self::FiredOn),
        ("fire-losses", Self::FireLosses),
        ("melee-losses", Self::MeleeLosses),
        ("beaten", Self::Beaten),
        ("charged", Self::Charged),
        ("friend-lost", Self::FriendLost),
        ("turn", Self::Turn),
    ];

    /// Its bit, if it `holds`.
    #[inline]
    pub(in crate::book) fn when(self, holds: bool) -> u8 {
        u8::from(holds) << self as u8
    }

    /// Each of these `bits`, as it follows "when".
    pub(in crate::book) fn words(bits: u8, near: &str) -> String {
        let friend = format!("a friend within {near} is destroyed");
        let words = [
            "it is fired on",
            "it takes losses from fire",
            "it takes losses in a melee",
            "it loses a melee",
            "it is charged",
            &friend,
            "its turn begins",
        ];
        Vec::from_iter(words.into_iter().zip(0..).filter(|it| bits >> it.1 & 1 == 1).map(|it| it.0))
            .join(", or ")
    }
}

#[derive(Debug)]
pub(in crate::book) struct Test {
    pub(in crate::book) name: &'static str,
    /// A bit for each trigger.
    pub(in crate::book) triggers: u8,
    pub(in crate::book) when: Condition,
    pub(in crate::book) check: Check,
    /// By the margin of failure.
    pub(in crate::book) results: Outcomes,
}

/// Which stands run from fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::book) enum Runs {
    /// So many for each stand that fired at them.
    Some,
    All,
    /// Those that fired or, if none did, some.
    Firers,
}

/// A test under fire, in which part of a unit may run and the rest stay.
#[derive(Debug)]
pub(in crate::book) struct Flight {
    pub(in crate::book) who: Who,
    /// Those whose fire calls for it.
    pub(in crate::book) from: Who,
    pub(in crate::book) stands_on: RangeInclusive<u8>,
    pub(in crate::book) runs: Runs,
    /// The stands that run for each that fired, by the first that fits the firer; or else one.
    pub(in crate::book) rates: Vec<(Who, f64)>,
    /// Those who ran may not advance next turn.
    pub(in crate::book) cowed: bool,
}

/// After a fight each side multiplies its stands by their morale and by a die, and the lower retires.
#[derive(Debug)]
pub(in crate::book) struct Totals {
    /// The morale of a stand, if totals are compared after that kind of fight.
    pub(in crate::book) fire: Option<Amount>,
    pub(in crate::book) melee: Option<Amount>,
    /// For each face of the die.
    pub(in crate::book) multipliers: [u8; 6],
    /// Those that never retire for a fire fight.
    pub(in crate::book) steadfast: Who,
}

#[derive(Debug)]
pub(in crate::book) struct Rally {
    pub(in crate::book) check: Check,
    /// The strength that it gives back.
    pub(in crate::book) restores: u8,
}

#[derive(Debug)]
pub(in crate::book) struct Morale {
    pub(in crate::book) tests: Vec<Test>,
    /// The bits of all their triggers.
    pub(in crate::book) triggers: u8,
    /// A friend that is destroyed this near is seen to be.
    pub(in crate::book) near: Distance,
    pub(in crate::book) flights: Vec<Flight>,
    pub(in crate::book) totals: Totals,
    pub(in crate::book) rally: Option<Rally>,
    pub(in crate::book) leaders: Who,
    pub(in crate::book) leaders_reach: Distance,
    /// The share of its worth that an army can lose.
    pub(in crate::book) breaking_point: Option<f32>,
}

impl Glossary<'_> {
    pub(super) fn morale(&self, field: &Field) -> Morale {
        field.table(|sheet| {
            let tests = sheet.key("tests").entries(MOST_TESTS, "tests").into_iter();
            let tests = Vec::from_iter(
                tests.map(|(name, it)| it.table(|sheet| self.test(phrase(&name), sheet))),
            );
            let flights = sheet.key("flight").entries(MOST_TESTS, "tests under fire").into_iter();
            let (leaders, leaders_reach) = sheet.key("leaders").table(|sheet| {
                (self.kinds(&sheet.need("who")), self.inches(&sheet.need("within"), 240.0, 0.0))
            });
            let breaking_point = sheet.key("army_breaks").given();
            Morale {
                triggers: tests.iter().fold(0, |bits, test| bits | test.triggers),
                tests,
                near: self.inches(&sheet.key("near"), 60.0, 6.0),
                flights: flights.map(|(_, it)| it.table(|sheet| self.flight(sheet))).collect(),
                totals: sheet.key("totals").table(|sheet| self.totals(sheet)),
                rally: sheet.key("rally").section(|sheet| {
                    let (check, restores) = (self.check(sheet), sheet.key("restores"));
                    let fault = "only hit points and steps can be restored; remove this";
                    restores.faults([(restores.is_given() && self.counting.has_ranks(), fault)]);
                    Rally { check, restores: self.count(&restores, 0..=10, 0) }
                }),
                leaders,
                leaders_reach,
                breaking_point: breaking_point
                    .map(|it| self.constant(&it, Bounds::number(0.1..=1.0), 1.0) as f32),
            }
        })
    }

    fn test(&self, name: &'static str, sheet: &mut Sheet) -> Test {
        let on = sheet.need("on").items(Trigger::NAMES.len(), "triggers");
        let triggers =
            on.iter().filter_map(|it| it.read(choice("trigger", Trigger::NAMES)).get().copied());
        Test {
            name,
            triggers: triggers.fold(0, |bits, trigger| bits | trigger.when(true)),
            when: self.condition(&sheet.key("when"), About::Unit),
            check: self.check(sheet),
            results: self.outcomes(&sheet.need("results"), About::Unit, Measure::Margin),
        }
    }

    fn flight(&self, sheet: &mut Sheet) -> Flight {
        let faces = sheet.need("stands_on");
        let ends =
            Vec::from_iter(faces.items(2, "faces").iter().map(|it| self.count(it, 1..=6, 1)));
        faces.faults([(
            faces.is_given() && ends.len() != 2,
            "give the lowest and the highest face, such as [3, 6]",
        )]);
        let runs = sheet.key("runs").read(choice(
            "runners",
            [("some", Runs::Some), ("all", Runs::All), ("firers", Runs::Firers)],
        ));
        let runs = runs.or(Runs::All);
        let fault = "only stands and figures can leave a unit; write `runs = \"all\"`";
        sheet.key("runs").faults([(runs != Runs::All && !self.counting.has_ranks(), fault)]);
        let rate = |sheet: &mut Sheet| {
            (
                self.kinds_or_all(&sheet.key("by")),
                self.constant(&sheet.need("each"), Bounds::number(0.0..=60.0), 1.0),
            )
        };
        Flight {
            who: self.kinds(&sheet.need("who")),
            from: self.kinds_or_all(&sheet.key("from")),
            stands_on: ends.first().copied().unwrap_or(1)..=ends.last().copied().unwrap_or(6),
            runs,
            rates: sheet
                .key("rates")
                .items(MOST_TESTS, "rates")
                .iter()
                .map(|it| it.table(rate))
                .collect(),
            cowed: sheet.key("cowed").read(flag(false)),
        }
    }

    fn totals(&self, sheet: &mut Sheet) -> Totals {
        let [fire, melee] = ["fire", "melee"]
            .map(|key| self.optional(&sheet.key(key), Bounds::whole(0..=100).by_row()));
        let low_up_to = self.count(&sheet.key("low_up_to"), 0..=6, 3);
        let (low, high) =
            (self.count(&sheet.key("low"), 0..=20, 2), self.count(&sheet.key("high"), 0..=20, 3));
        let multipliers = [1, 2, 3, 4, 5, 6].map(|face| if face <= low_up_to { low } else { high });
        Totals { fire, melee, multipliers, steadfast: self.kinds(&sheet.key("steadfast")) }
    }
}
