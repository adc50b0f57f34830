//! The numbers of a book's clauses. They follow its own `[clauses]`, and the rest are counted off.

use super::chart::Chart;
use crate::battlefield::Clauses;
use crate::scenario::Field;
use crate::scenario::values::whole;

macro_rules! topics {
    ($($topic:ident $key:literal $title:literal $(under $parent:ident)?,)*) => {
        /// Something that a clause may be about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(in crate::book) enum Topic {
            $($topic,)*
        }

        /// Each with its key, its title, and the topic whose number it shares unless it is given one.
        const TOPICS: &[(Topic, &str, &str, Option<Topic>)] =
            &[$((Topic::$topic, $key, $title, [$(Some(Topic::$parent),)? None][0]),)*];
    };
}

topics! {
    Troops "troops" "Troops",
    Turn "turn" "The turn",
    Command "command" "Command",
    Moves "moves" "Moving",
    Fixed "fixed" "Fixed guns" under Moves,
    Zones "zones" "Zones of control",
    Ground "ground" "Ground and sight",
    Transport "transport" "Transport",
    Fire "fire" "Fire",
    Arcs "arcs" "Arcs" under Fire,
    Artillery "artillery" "Artillery" under Fire,
    Reaction "reaction" "Reaction fire",
    Charges "charges" "Charges",
    Evading "evading" "Evading" under Charges,
    Melee "melee" "Melee",
    GivingWay "giving_way" "Giving way" under Melee,
    Losses "losses" "Losses",
    Shaken "shaken" "Giving ground",
    Tests "tests" "Morale",
    Flight "flight" "Flight under fire",
    Runners "runners" "Runners" under Flight,
    Totals "totals" "Morale totals",
    Rally "rally" "Rallying",
    Hiding "hiding" "Hiding",
    Victory "victory" "Victory",
}

impl Topic {
    pub(in crate::book) fn all() -> impl Iterator<Item = Self> {
        TOPICS.iter().map(|entry| entry.0)
    }

    pub(in crate::book) fn title(self) -> &'static str {
        TOPICS[self as usize].2
    }
}

/// The clause of each topic, or 0 if the book has nothing on it.
#[derive(Clone, Debug, Default)]
pub(in crate::book) struct Numbering([u8; TOPICS.len()]);

impl Numbering {
    pub(super) fn read(field: &Field, chart: &Chart) -> Self {
        let given = field.table(|sheet| {
            Vec::from_iter(TOPICS.iter().map(|it| sheet.key(it.1).read(whole(1_u8..=99)).or(0)))
        });
        let (mut numbers, mut last) = (Self::default(), given.iter().copied().max().unwrap_or(0));
        for &(topic, .., parent) in TOPICS {
            numbers.0[topic as usize] = match (given[topic as usize], parent) {
                (0, Some(parent)) => numbers.of(parent),
                (0, None) if chart.speaks_of(topic) => {
                    last += 1;
                    last
                }
                (number, _) => number,
            };
        }
        numbers
    }

    #[inline]
    pub(in crate::book) fn of(&self, topic: Topic) -> u8 {
        self.0[topic as usize]
    }

    pub(super) fn of_the_battlefield(&self) -> Clauses {
        Clauses {
            formations: self.of(Topic::Troops),
            moves: self.of(Topic::Moves),
            going: self.of(Topic::Ground),
            charges: self.of(Topic::Charges),
            hiding: self.of(Topic::Hiding),
            victory: self.of(Topic::Victory),
            ..Clauses::NONE
        }
    }
}
