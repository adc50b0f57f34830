//! Who is in which group: units by tag, name or type, a share of the force, and the rest.

use crate::names::{self, fold};
use crate::{Board, RuleSet, Side, UnitId};

/// Whether a word stands for all the units that no other group has.
pub(super) fn is_rest(word: &str) -> bool {
    matches!(&*fold(word), "rest" | "the-rest")
}

/// A side's units as its scenario lists them: no stores, and no bodies that may split off.
pub(super) fn troops(board: &Board, side: Side) -> impl Iterator<Item = UnitId> {
    (0..board.most_units() as u16).map(UnitId).filter(move |&unit| {
        board.side_of(unit) == side
            && board.whole_of(unit) == unit
            && !board.sides[side].stores.contains(&unit)
    })
}

/// The words that each unit of a side answers to.
pub(super) struct Roster<'a> {
    board: &'a Board,
    side: Side,
    /// Each unit with its tag, its name, its name without a number, and its type, all folded.
    words: Vec<(UnitId, [String; 4])>,
}

impl<'a> Roster<'a> {
    pub(super) fn of(board: &'a Board, side: Side) -> Self {
        let words = |unit: UnitId| {
            let name = board.bare_name(unit);
            let counted = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u16>().is_ok());
            let stem = counted.map_or(name, |(stem, _)| stem);
            (unit, [board.tag(unit), name, stem, &board.types[unit.index()]].map(fold))
        };
        Self { board, side, words: troops(board, side).map(words).collect() }
    }

    /// The units that answer to a word. A tag comes first, and then a name that is spelled exactly so.
    pub(super) fn called(&self, word: &str) -> Vec<UnitId> {
        let folded = fold(word);
        let those = |fits: &dyn Fn(UnitId, &[String; 4]) -> bool| {
            let found = self.words.iter().filter(|(unit, words)| fits(*unit, words));
            Some(Vec::from_iter(found.map(|&(unit, _)| unit))).filter(|found| !found.is_empty())
        };
        let is_type = self.words.iter().any(|(unit, _)| self.board.types[unit.index()] == word);
        those(&|_, [tag, ..]| *tag == folded)
            .or_else(|| those(&|unit, _| !is_type && self.board.bare_name(unit) == word))
            .or_else(|| those(&|_, words| words.contains(&folded)))
            .unwrap_or_default()
    }

    /// What is wrong with a word that neither side's units answer to.
    pub(super) fn unknown(&self, word: &str) -> String {
        let board = self.board;
        match board.unit(word) {
            Ok(part) if board.whole_of(part) != part => {
                let whole = board.tag(board.whole_of(part));
                return format!("`{word}` goes with the unit that it splits from; write `{whole}`");
            }
            Ok(store) => return format!("{} takes no part in a group", board.unit_name(store)),
            Err(_) => {}
        }
        let parts = Vec::from_iter(word.split([',', ';']).map(str::trim));
        if parts.len() > 1 && parts.iter().all(|part| !self.called(part).is_empty()) {
            return format!("give several units as a list: {parts:?}");
        }
        let units = || troops(board, self.side);
        let all =
            units().map(|unit| board.tag(unit)).chain(units().map(|unit| board.bare_name(unit)));
        let mut known = Vec::<&str>::new();
        for word in all.chain(units().map(|unit| &*board.types[unit.index()])) {
            known.extend(Some(word).filter(|word| !known.contains(word)));
        }
        let found = names::find("unit", word, known.iter().map(|word| (word, ())));
        found.err().map_or_else(String::new, |unknown| unknown.to_string())
    }

    /// The plainest word that finds a unit alone.
    pub(super) fn word_for(&self, unit: UnitId) -> &'a str {
        let name = self.board.bare_name(unit);
        if !is_rest(name) && self.called(name) == [unit] { name } else { self.board.tag(unit) }
    }
}

/// Units that a share never parts: a carrier with its passengers, or a unit with those attached to it.
struct Party {
    units: Vec<UnitId>,
    worth: f32,
    /// Parties of the same types share this number.
    sort: usize,
}

/// Deals the `free` units of a side out to groups that ask for `shares` of its whole worth. Each gets about
/// the same part of every type. With `leave_some`, somebody is kept for the rest.
pub(super) fn deal<G: RuleSet>(
    start: &G,
    side: Side,
    free: &[UnitId],
    shares: &[f32],
    leave_some: bool,
) -> Vec<Vec<UnitId>> {
    let worth = |unit| {
        start.unit(side, unit).map_or(0.0, |info| f32::from(info.strength) * info.worth.max(1.0))
    };
    let mut left = parties(start, side, free, worth);
    let total: f32 = troops(start.board(), side).map(worth).sum();
    // What the groups so far are still owed carries over, so that shares which make 1 leave nobody out.
    let mut owed = 0.0;
    let mut hand = |(number, share): (usize, &f32)| {
        let kept = shares.len() - 1 - number + usize::from(leave_some);
        let (mut there, mut taken) = ([0.0].repeat(free.len()), [0.0].repeat(free.len()));
        left.iter().for_each(|party| there[party.sort] += party.worth);
        let mut units = Vec::new();
        owed += share * total;
        while left.len() > kept || (units.is_empty() && !left.is_empty()) {
            let part = |party: &Party| {
                // The sorts are staggered, so that a share has its part of those that have one party each.
                let stagger = (0.5 + 0.618 * party.sort as f32).fract();
                (taken[party.sort] + party.worth * stagger) / there[party.sort].max(1.0)
            };
            let numbered = || left.iter().enumerate();
            let fitting = numbered().filter(|(_, party)| party.worth <= 2.0 * owed + 0.01);
            let least = || numbered().min_by(|a, b| a.1.worth.total_cmp(&b.1.worth));
            let next = fitting.min_by(|a, b| part(a.1).total_cmp(&part(b.1)));
            let Some((index, _)) = next.or_else(|| least().filter(|_| units.is_empty())) else {
                break;
            };
            let party = left.remove(index);
            taken[party.sort] += party.worth;
            owed -= party.worth;
            units.extend(party.units);
        }
        units.sort();
        units
    };
    shares.iter().enumerate().map(&mut hand).collect()
}

fn parties<G: RuleSet>(
    start: &G,
    side: Side,
    free: &[UnitId],
    worth: impl Fn(UnitId) -> f32,
) -> Vec<Party> {
    let board = start.board();
    let follows = |unit: UnitId| {
        let aboard = start.unit(side, unit).filter(|info| info.presence == crate::Presence::Aboard);
        let leader = aboard.and_then(|info| info.lift).or(start.kit(unit).parent);
        leader.filter(|leader| free.contains(leader)).unwrap_or(unit)
    };
    // A unit may be attached to one that is aboard a third.
    let leaders = Vec::from_iter(free.iter().map(|&unit| follows(follows(unit))));
    let mut parties = Vec::<Party>::new();
    for (index, leader) in leaders.iter().enumerate() {
        if leaders[..index].contains(leader) {
            continue;
        }
        let members = free.iter().zip(&leaders).filter(|(_, own)| *own == leader);
        let units = Vec::from_iter(members.map(|(&unit, _)| unit));
        let types =
            |units: &[UnitId]| Vec::from_iter(units.iter().map(|it| &board.types[it.index()]));
        let alike = parties.iter().find(|other| types(&other.units) == types(&units));
        let fresh = || parties.iter().map(|other| other.sort + 1).max().unwrap_or(0);
        let sort = alike.map_or_else(fresh, |other| other.sort);
        let worth = units.iter().map(|&unit| worth(unit)).sum();
        parties.push(Party { units, worth, sort });
    }
    parties
}
