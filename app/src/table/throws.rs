//! Real dice and cards: asking for a throw, and reading what the player reports of it.
//!
//! A player may give the faces or only what they came to. A result is stored as faces that give it.

use super::cup::{Answer, Trial};
use super::{Objection, Table};
use sandtable_engine::{Card, Deck, RuleSet, Throw};
use serde::Serialize;

/// A throw that the game is waiting for.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Asked {
    /// What to throw, in a sentence.
    pub(crate) text: String,
    pub(crate) dice: u8,
    pub(crate) sides: u8,
    /// If it is a card, those that may still be turned.
    pub(crate) cards: Option<Vec<Card>>,
    /// What it may come to.
    pub(crate) results: Vec<Outcome>,
    /// What an answer may look like.
    pub(crate) example: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Outcome {
    pub(crate) name: String,
    /// For a single die, the faces that give it.
    pub(crate) on: Option<String>,
    #[serde(skip)]
    faces: Vec<u8>,
}

/// A D10 is read from 0 to 9.
pub(super) fn reading(throw: &Throw, face: u8) -> u8 {
    if throw.sides == 10 { face % 10 } else { face }
}

fn is_whole(deck: &Deck) -> bool {
    let cards = || (1..=52).filter_map(Card::from_face);
    let packs = if deck.copies(Card::JOKER) == 1 { 2 } else { 1 };
    cards().all(|card| deck.copies(card) == packs)
}

impl<G: RuleSet> Table<G> {
    fn needs(&self) -> Option<(Throw, Option<Deck>)> {
        self.half_done.as_ref()?.needs
    }

    pub(crate) fn asked(&self) -> Option<Asked> {
        let ((throw, deck), board) = (self.needs()?, self.record.game().board());
        let who = throw.unit.map_or(board.sides[throw.side].name.clone(), |id| board.unit_name(id));
        let (results, Throw { dice, sides, purpose, .. }) = (self.results(&throw), throw);
        let text = match (deck, throw.hits_on) {
            (Some(deck), _) if is_whole(&deck) => {
                let packs = if deck.left() > 52 { "two packs and a joker" } else { "one pack" };
                format!("Shuffle {packs}, and turn a card for {purpose}.")
            }
            (Some(_), _) => format!("Turn a card for {purpose}."),
            (_, Some(needs)) => format!("{who}: throw {dice}D{sides}, hitting on {needs} or less."),
            _ if dice == 1 => format!("{who}: throw a D{sides} for {purpose}."),
            _ => format!("{who}: throw {dice}D{sides} for {purpose}."),
        };
        let faces = (0..dice.min(6)).map(|die| ((die * 3 + 3) % sides + 1).to_string());
        let faces = faces.collect::<Vec<_>>().join(" ") + if dice > 6 { " …" } else { "" };
        let example = match results.get(results.len() / 2) {
            _ if throw.card => "`QH`, `10 spades` or `joker`".into(),
            Some(result) => format!("`{faces}` or `{}`", result.name),
            None => format!("`{faces}`"),
        };
        let cards = deck.map(|deck| {
            (1..=53).filter_map(Card::from_face).filter(|&card| deck.copies(card) > 0).collect()
        });
        Some(Asked { text, dice, sides, cards, results, example })
    }

    /// Each thing that a throw could come to, found by trying its faces on a copy.
    fn results(&self, throw: &Throw) -> Vec<Outcome> {
        let (dice, sides) = (usize::from(throw.dice), throw.sides);
        if let Some(needs) = throw.hits_on.filter(|needs| (1..sides).contains(needs)) {
            let outcome = |hits| Outcome {
                name: format!("{hits} hit{}", if hits == 1 { "" } else { "s" }),
                on: None,
                faces: (0..dice).map(|die| if die < hits { needs } else { needs + 1 }).collect(),
            };
            return (0..=dice).map(outcome).collect();
        }
        // Raising one die at a time passes through every total, whichever dice are dropped.
        let mut tries: Vec<Vec<u8>> = (0..=dice * usize::from(sides - 1))
            .map(|pips| (0..dice).map(|die| 1 + ((pips + die) / dice) as u8).collect())
            .filter(|_| !throw.card && dice <= 6)
            .collect();
        tries.sort_by_key(|faces| reading(throw, faces[0]));
        let mut results: Vec<(Outcome, u8)> = Vec::new();
        for faces in tries {
            let Some(name) = self.result_of(throw, &faces) else { return Vec::new() };
            let face = reading(throw, faces[0]);
            match results.iter_mut().find(|(result, _)| result.name == name) {
                Some((result, low)) => result.on = (dice == 1).then(|| format!("{low}–{face}")),
                None => {
                    let on = (dice == 1).then(|| face.to_string());
                    results.push((Outcome { name, on, faces }, face));
                }
            }
        }
        results.into_iter().map(|(result, _)| result).collect()
    }

    /// Only the event that the throw itself decides is looked at, so no secret beyond it is touched.
    fn result_of(&self, throw: &Throw, faces: &[u8]) -> Option<String> {
        let (mut pending, so_far) = (self.notes.pending.clone()?, self.half_done.as_ref()?);
        pending.answers.push(Answer::new(throw, faces.into()));
        let Trial { events, thrown, game, .. } = self.attempt(&pending).ok()?;
        let told = so_far.events.len();
        let alone = thrown.get(so_far.thrown.len() + 1).is_none_or(|next| next.after > told);
        game.gist(events.get(told).filter(|_| alone)?).result
    }

    /// Takes a player's report of the throw that is due. More faces or cards than it needs go to
    /// the throws after it. Returns what was left over, if anything was.
    pub(crate) fn report_throw(&mut self, text: &str) -> Result<Option<String>, Objection> {
        let text = text.to_lowercase();
        let mut words: Vec<_> =
            text.split([' ', ',', '+', '\t']).filter(|w| !w.is_empty()).collect();
        let (throw, _) = self.needs().ok_or("No throw is due.")?;
        match words[..] {
            [] | ["roll" | "r"] => return self.take(Answer::rolled(&throw)).map(|()| None),
            ["roll", "all" | "rest"] => {
                let entries = self.entries();
                while let Some((throw, _)) = self.needs().filter(|_| self.entries() == entries) {
                    self.take(Answer::rolled(&throw))?;
                }
                return Ok(None);
            }
            _ => {}
        }
        let faces = self.read_throw(&mut words)?;
        self.take(Answer::new(&throw, faces))?;
        while let Some((throw, _)) = self.needs().filter(|_| !words.is_empty()) {
            let mut rest = words.clone();
            let Ok(faces) = self.read_throw(&mut rest) else { break };
            self.take(Answer::new(&throw, faces))?;
            words = rest;
        }
        Ok((!words.is_empty()).then(|| format!("Not used: `{}`.", words.join(" "))))
    }

    fn take(&mut self, answer: Answer) -> Result<(), Objection> {
        let mut pending = self.notes.pending.clone().ok_or("No throw is due.")?;
        pending.answers.push(answer);
        Ok(self.perform(pending)?)
    }

    /// Reads the faces of the throw that is due off the front of `words`.
    fn read_throw(&self, words: &mut Vec<&str>) -> Result<Vec<u8>, Objection> {
        let ((throw, deck), asked) = self.needs().zip(self.asked()).ok_or("No throw is due.")?;
        let usage = || format!("Give it as {}, or type `roll`.", asked.example);
        if let Some(deck) = deck {
            let card = read_card(words).ok_or_else(|| format!("That is no card. {}", usage()))?;
            if deck.copies(card) == 0 {
                return Err(format!("The {card} is not among the cards that remain.").into());
            }
            return Ok(vec![card.face()]);
        }
        let jams =
            throw.hits_on.is_some() && words.pop_if(|word| word.starts_with("jam")).is_some();
        let said = words.join(" ").replace("no hits", "0 hits");
        let names = |result: &&Outcome| {
            let mut name = result.name.split(' ');
            let key_word = result.name.trim_start_matches("they ").trim_end_matches('s');
            let bare_number =
                throw.dice > 1 && name.any(|word| word == said && word.parse::<u8>().is_ok());
            bare_number || said.trim_start_matches("they ").trim_end_matches('s') == key_word
        };
        if let Some(result) = asked.results.iter().find(names) {
            words.clear();
            let jammed = |&face: &u8| if jams && Some(face) > throw.hits_on { 20 } else { face };
            return Ok(result.faces.iter().map(jammed).collect());
        }
        let (dice, sides) = (usize::from(throw.dice), throw.sides);
        let face = |word: &&str| match word.parse::<u8>().ok()? {
            0 if sides == 10 || sides == 100 => Some(sides),
            face => (1..=sides).contains(&face).then_some(face),
        };
        let is_result = words.get(dice).is_some_and(|word| word.starts_with("hit"));
        let faces = words.get(..dice).and_then(|words| words.iter().map(face).collect());
        let faces = faces.filter(|_| !is_result).ok_or_else(|| {
            format!("That is not a throw of {dice}D{sides}, or a result of one. {}", usage())
        })?;
        words.drain(..dice);
        Ok(faces)
    }
}

/// Takes `QH`, `queen of hearts`, `10 spades` or `joker` off the front of `words`.
fn read_card(words: &mut Vec<&str>) -> Option<Card> {
    words.retain(|&word| word != "of");
    if let Some(card) = Card::parse(words.first()?) {
        words.remove(0);
        return Some(card);
    }
    let (rank, suit) = (words.first()?, words.get(1)?);
    let card = (1..=52).filter_map(Card::from_face).find(|card| {
        let name = card.to_string();
        name.split_once(" of ").is_some_and(|(long_rank, long_suit)| {
            (long_rank == *rank || rank.len() == 1 && rank != &"1" && long_rank.starts_with(rank))
                && long_suit.starts_with(suit)
        })
    })?;
    words.drain(..2);
    Some(card)
}
