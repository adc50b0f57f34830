//! The language of conditions, as a book has it: about an attacker, its target and their ground.

use super::amount::{Amount, Bounds};
use super::glossary::{Glossary, Trait, Traits, Who};
use crate::geometry::{Distance, Face};
use crate::scenario::values::{choice, text, whole, yes_or_no};
use crate::scenario::{Field, Sheet};
use crate::terrain::{Cover, TerrainKind};

/// The most alternatives in one list.
const MOST_PARTS: usize = 16;

/// A bit for each thing that is true of the ground under a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::book) struct Ground(pub(in crate::book) u32);

impl Ground {
    pub(in crate::book) const COVER: u32 = 1 << 24;
    pub(in crate::book) const LIGHT: u32 = 1 << 25;
    pub(in crate::book) const HEAVY: u32 = 1 << 26;
    pub(in crate::book) const HIGHER: u32 = 1 << 27;
    pub(in crate::book) const DEFENDED: u32 = 1 << 28;
    pub(in crate::book) const HARD: u32 = 1 << 29;

    #[inline]
    pub(in crate::book) fn of_kind(kind: TerrainKind) -> u32 {
        1 << kind as u32
    }

    #[inline]
    pub(in crate::book) fn of_cover(cover: Cover) -> u32 {
        [0, Self::COVER | Self::LIGHT, Self::COVER | Self::HEAVY][cover as usize]
    }

    fn named() -> impl Iterator<Item = (&'static str, u32)> {
        let kinds =
            [TerrainKind::Open].into_iter().chain(TerrainKind::all().filter(|it| !it.is_line()));
        let others = [
            ("cover", Self::COVER),
            ("light-cover", Self::LIGHT),
            ("heavy-cover", Self::HEAVY),
            ("higher", Self::HIGHER),
            ("defended", Self::DEFENDED),
            ("hard-going", Self::HARD),
        ];
        others.into_iter().chain(kinds.map(|kind| (kind.name(), Self::of_kind(kind))))
    }
}

/// What a book's conditions look at. Play works out nothing else.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::book) struct Asks {
    pub(in crate::book) traits: Traits,
    pub(in crate::book) ground: u32,
    pub(in crate::book) lost: bool,
    /// Cover counts in a melee.
    pub(in crate::book) melee_cover: bool,
    /// A ban on charges goes by more than the two units' types and states.
    pub(in crate::book) charges_closely: bool,
}

/// One unit, as far as a condition cares.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::book) struct Party {
    /// The number of its row in the chart.
    pub(in crate::book) row: usize,
    pub(in crate::book) traits: Traits,
    pub(in crate::book) ground: Ground,
    pub(in crate::book) contours: u8,
    pub(in crate::book) strength: u8,
    /// What it has lost in the battle, and just now.
    pub(in crate::book) lost: u8,
    pub(in crate::book) losses: u8,
    pub(in crate::book) pins: u8,
    pub(in crate::book) supports: u8,
    /// The share of its worth that its side has lost.
    pub(in crate::book) side_lost: f32,
}

/// A unit that attacks or throws, and the enemy that it has to do with.
#[derive(Clone, Copy, Debug)]
pub(in crate::book) struct Clash {
    pub(in crate::book) own: Party,
    pub(in crate::book) other: Party,
    /// The other's face that is toward it.
    pub(in crate::book) face: Face,
    pub(in crate::book) range: Distance,
    /// How far it can fire.
    pub(in crate::book) reach: Distance,
    pub(in crate::book) is_reaction: bool,
    pub(in crate::book) turn: u16,
}

impl Clash {
    /// Front to front, at no range.
    #[inline]
    pub(in crate::book) fn new(mut own: Party, mut other: Party, turn: u16) -> Self {
        own.ground.0 |= Ground::HIGHER * u32::from(own.contours > other.contours);
        other.ground.0 |= Ground::HIGHER * u32::from(other.contours > own.contours);
        let (range, reach) = (Distance::ZERO, Distance::ZERO);
        Self { own, other, face: Face::Front, range, reach, is_reaction: false, turn }
    }

    /// A unit with no enemy.
    #[inline]
    pub(in crate::book) fn alone(own: Party, turn: u16) -> Self {
        Self::new(own, Party { row: own.row, contours: own.contours, ..Party::default() }, turn)
    }

    /// As the other party has it.
    #[inline]
    pub(in crate::book) fn reversed(&self) -> Self {
        Self { own: self.other, other: self.own, face: Face::Front, ..*self }
    }
}

/// What a condition is about, which decides its keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum About {
    /// `attacker` and `target`.
    Attack,
    /// `unit` and `enemy`.
    Unit,
}

#[derive(Clone, Debug)]
enum Part {
    /// The flag says that it is about the other party.
    Is(bool, Who),
    On(bool, u32),
    Faces(u8),
    /// With no length, half of the attacker's range.
    Within(bool, Option<Amount>),
    Reacting(bool),
    Turn(u16),
    Lost(f32),
    Any(Vec<Condition>),
    Not(Condition),
}

/// All of its parts must hold, so one with none always does.
#[derive(Clone, Debug, Default)]
pub(in crate::book) struct Condition {
    parts: Vec<Part>,
    pub(in crate::book) words: String,
}

impl Condition {
    #[inline]
    pub(in crate::book) fn holds(&self, clash: &Clash) -> bool {
        let party = |is_other: bool| if is_other { &clash.other } else { &clash.own };
        self.parts.iter().all(|part| match part {
            Part::Is(is_other, who) => who.has(party(*is_other).traits),
            Part::On(is_other, bits) => party(*is_other).ground.0 & bits != 0,
            Part::Faces(bits) => bits >> clash.face as u8 & 1 == 1,
            Part::Within(is_near, length) => {
                let limit = length.as_ref().map_or(clash.reach / 2, |it| it.length(clash.own.row));
                (clash.range <= limit) == *is_near
            }
            Part::Reacting(so) => clash.is_reaction == *so,
            Part::Turn(turn) => clash.turn >= *turn,
            Part::Lost(share) => clash.own.side_lost >= *share,
            Part::Any(ways) => ways.iter().any(|way| way.holds(clash)),
            Part::Not(other) => !other.holds(clash),
        })
    }

    /// Whether any of its simple parts is `so`.
    fn has_part(&self, so: &dyn Fn(&Part) -> bool) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Any(ways) => ways.iter().any(|way| way.has_part(so)),
            Part::Not(other) => other.has_part(so),
            simple => so(simple),
        })
    }

    pub(super) fn asks_for_cover(&self) -> bool {
        let cover = Ground::COVER | Ground::LIGHT | Ground::HEAVY;
        self.has_part(&|part| matches!(part, Part::On(_, bits) if bits & cover != 0))
    }

    /// Whether it goes by more than the types and states of two units.
    pub(super) fn looks_round(&self) -> bool {
        let neighbours = Trait::Led.bit() | Trait::Supported.bit();
        self.has_part(&|part| !matches!(part, Part::Is(_, who) if !who.speaks_of(neighbours)))
    }

    pub(in crate::book) fn is_always(&self) -> bool {
        self.parts.is_empty()
    }

    fn add(&mut self, part: Part, words: String) {
        self.words += if self.parts.is_empty() { "" } else { " and " };
        self.words += &words;
        self.parts.push(part);
    }
}

impl Glossary<'_> {
    pub(super) fn condition(&self, field: &Field, about: About) -> Condition {
        field.table(|sheet| {
            let mut all = Condition::default();
            self.parties(sheet, about, &mut all);
            if about == About::Attack {
                self.bearing(sheet, &mut all);
            }
            if let Some(&turn) = sheet.key("turn").read(whole(1_u16..=200)).get() {
                all.add(Part::Turn(turn), format!("it is turn {turn} or later"));
            }
            if let Some(lost) = sheet.key("lost").given() {
                let share = self.constant(&lost, Bounds::number(0.01..=1.0), 1.0);
                self.asks.set(Asks { lost: true, ..self.asks.get() });
                all.add(
                    Part::Lost(share as f32),
                    format!("its side has lost {:.0}%", 100.0 * share),
                );
            }
            if let Some(any) = sheet.key("any").given() {
                let ways = any.items(MOST_PARTS, "alternatives");
                let ways = Vec::from_iter(ways.iter().map(|way| self.condition(way, about)));
                let words = Vec::from_iter(ways.iter().map(|way| &*way.words)).join(", or ");
                all.add(Part::Any(ways), format!("either {words}"));
            }
            if let Some(not) = sheet.key("not").given().map(|not| self.condition(&not, about)) {
                let words = format!("it is not so that {}", not.words);
                all.add(Part::Not(not), words);
            }
            all
        })
    }

    fn parties(&self, sheet: &mut Sheet, about: About, all: &mut Condition) {
        let keys = match about {
            About::Attack => [("attacker", "attacker_ground"), ("target", "ground")],
            About::Unit => [("unit", "ground"), ("enemy", "enemy_ground")],
        };
        for (is_other, (party, ground)) in [false, true].into_iter().zip(keys) {
            if let Some(who) = sheet.key(party).given().map(|field| self.units(&field)) {
                let words = format!("the {party} is {}", who.words);
                all.add(Part::Is(is_other, who), words);
            }
            let Some(field) = sheet.key(ground).given() else { continue };
            let kinds = field.items(MOST_PARTS, "kinds of ground");
            let named = || Ground::named().map(|it| (it.0, it));
            let kinds = Vec::from_iter(
                kinds.iter().filter_map(|it| it.read(text()).choose("ground", named())),
            );
            let bits = kinds.iter().fold(0, |bits, kind| bits | kind.1);
            self.asks.set(Asks { ground: self.asks.get().ground | bits, ..self.asks.get() });
            let words =
                Vec::from_iter(kinds.iter().map(|kind| kind.0.replace('-', " "))).join(" or ");
            all.add(Part::On(is_other, bits), format!("the {party}’s ground is {words}"));
        }
    }

    fn bearing(&self, sheet: &mut Sheet, all: &mut Condition) {
        if let Some(field) = sheet.key("face").given() {
            let bit = |face: Face| 1_u8 << face as u8;
            let faces = [
                ("front", bit(Face::Front)),
                ("flank", bit(Face::Left) | bit(Face::Right)),
                ("rear", bit(Face::Rear)),
            ];
            let read =
                |item: &Field| item.read(choice("face", faces.map(|it| (it.0, it)))).get().copied();
            let given = Vec::from_iter(field.items(faces.len(), "faces").iter().filter_map(read));
            let words = Vec::from_iter(given.iter().map(|face| face.0)).join(" or ");
            all.add(
                Part::Faces(given.iter().fold(0, |bits, it| bits | it.1)),
                format!("the target is struck in the {words}"),
            );
        }
        for (key, is_near) in [("within", true), ("beyond", false)] {
            let Some(field) = sheet.key(key).given() else { continue };
            let is_half = field
                .toml()
                .and_then(|it| it.as_str())
                .is_some_and(|it| it.trim().eq_ignore_ascii_case("half"));
            let length =
                (!is_half).then(|| self.amount(&field, Bounds::number(0.0..=240.0).by_row(), 0.0));
            let words = length.as_ref().map_or("half range".into(), Amount::words);
            all.add(Part::Within(is_near, length), format!("the target is {key} {words}"));
        }
        if let Some(&so) = sheet.key("reacting").read(yes_or_no()).get() {
            all.add(
                Part::Reacting(so),
                format!("it is {}reaction fire", if so { "" } else { "not " }),
            );
        }
    }
}
