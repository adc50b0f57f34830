//! `[losses]`: what strength is counted in, and how units give ground.

use super::glossary::Glossary;
use super::harm::Harm;
use super::troops::word;
use crate::book::intern;
use crate::geometry::Distance;
use crate::scenario::Field;
use crate::scenario::values::{choice, text};

const MOST_STEPS: usize = 8;

/// What strength is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::book) enum Counting {
    Stands,
    Figures,
    HitPoints,
    Steps,
}

impl Counting {
    /// The keys that give a unit's strength in a scenario.
    pub(in crate::book) const KEYS: &[&str] = &["stands", "figures", "hit_points", "steps"];

    pub(in crate::book) fn word(self) -> &'static str {
        ["stand", "figure", "hit point", "step"][self as usize]
    }

    pub(super) fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }

    /// Whether each stands on the table, and fights. If not, a unit is one base until it is destroyed.
    #[inline]
    pub(in crate::book) fn has_ranks(self) -> bool {
        matches!(self, Self::Stands | Self::Figures)
    }
}

/// What becomes of a part of a kill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remainders {
    Dice,
    Drop,
}

impl Remainders {
    pub(in crate::book) const NAMES: [(&str, Self); 2] =
        [("dice", Self::Dice), ("drop", Self::Drop)];
}

#[derive(Debug)]
pub(in crate::book) struct Losses {
    pub(in crate::book) counting: Counting,
    /// The name of each state that a unit goes through, from the best.
    pub(in crate::book) steps: Vec<&'static str>,
    pub(in crate::book) remainders: Remainders,
    pub(in crate::book) recoil: Distance,
    /// What befalls a unit that cannot recoil.
    pub(in crate::book) trapped: Harm,
    /// The moves that a unit goes back when it retires.
    pub(in crate::book) retirement: u8,
}

/// The part that must be known before the troops are read.
pub(super) fn counting(field: &Field) -> (Counting, Vec<&'static str>) {
    field.table(|sheet| {
        sheet.skip_the_rest();
        use Counting::*;
        let names =
            [("stands", Stands), ("figures", Figures), ("hit-points", HitPoints), ("steps", Steps)];
        let (given, list) =
            (sheet.key("counted_in").read(choice("count", names)), sheet.key("steps"));
        let mut steps = Vec::new();
        for step in list.items(MOST_STEPS, "steps") {
            let name = word(&step.read(text()), |word| steps.contains(&word));
            steps.extend(name.map(|name| intern::text(&name)));
        }
        let counting = given.or(if list.is_given() { Steps } else { Stands });
        list.faults([
            (
                counting != Steps && list.is_given(),
                "only a book with `counted_in = \"steps\"` has these",
            ),
            (
                counting == Steps && steps.is_empty() && list.is_sound(),
                "name the `steps`, such as [\"fresh\", \"disordered\"]",
            ),
        ]);
        (counting, steps)
    })
}

impl Glossary<'_> {
    pub(super) fn losses(&self, field: &Field, steps: Vec<&'static str>) -> Losses {
        field.table(|sheet| {
            sheet.key("counted_in");
            sheet.key("steps");
            let trapped = sheet.key("trapped");
            let harm = self.harm(&trapped);
            trapped.faults([(
                harm.recoils,
                "a unit that is trapped cannot recoil; give another effect",
            )]);
            Losses {
                counting: self.counting,
                steps,
                remainders: sheet
                    .key("remainders")
                    .read(choice("option", Remainders::NAMES))
                    .or(Remainders::Dice),
                recoil: self.inches(&sheet.key("recoil"), 24.0, 2.0),
                trapped: Harm { recoils: false, ..harm },
                retirement: self.count(&sheet.key("retire"), 1..=4, 1),
            }
        })
    }
}
