//! Asking for real dice and cards, and working out what each throw could come to.

use super::Table;
use super::cards::{Turned, is_whole};
use super::foresight::{Guess, is_for_action};
use super::trial_step::{Supply, Trial};
use sandtable_engine::battlefield::count;
use sandtable_engine::{Card, Deck, Happening, RuleSet, Side, Throw, UnitId};
use serde::Serialize;

/// The most throws that are asked for at once, and the most dice of a side's in a close combat.
const MOST_THROWS: usize = 8;
const HANDFUL: usize = 20;
/// The cards that are asked for when none of them can be the player's.
const SPARE_CARDS: u8 = 6;
const NOUGHT: &str = ", where 0 counts as 10";

/// All the throws that the game is waiting for. They may be answered in one line, in order.
#[derive(Clone, Debug, Serialize)]
pub struct Asked {
    /// The one that is due.
    #[serde(flatten)]
    pub first: Ask,
    /// Those that follow it, however it falls.
    pub then: Vec<Ask>,
    /// What an answer may look like.
    pub example: String,
}

/// One throw, one handful, or one run of cards.
#[derive(Clone, Debug, Serialize)]
pub struct Ask {
    /// What to throw, in a sentence.
    pub text: String,
    /// How many dice or cards; 0 for a card to each hit.
    pub dice: u8,
    /// The faces of each.
    pub sides: u8,
    /// If it is a card that is due, those that may still be turned.
    pub cards: Option<Vec<Card>>,
    /// What it may come to.
    pub results: Vec<Outcome>,
    /// What it is for.
    pub kind: Kind,
    #[serde(skip)]
    pub(super) throw: Throw,
}

/// What is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Dice for one purpose.
    Dice,
    /// A side's dice for a close combat, which the figures then take in turn.
    Handful,
    /// A card for each hit.
    Casualties,
    /// Cards for who acts.
    Actions,
}

/// One thing that a throw may come to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    /// As it may be typed.
    pub name: String,
    /// For a single die, the faces that give it.
    pub on: Option<String>,
    #[serde(skip)]
    pub(super) faces: Vec<u8>,
}

/// A D10 is read from 0 to 9, but from 1 to 10 for an event and in a rule book.
pub(super) fn reading(throw: &Throw, face: u8) -> u8 {
    let to_ten = throw.event.is_some() || throw.purpose.is_read_to_ten();
    if throw.sides == 10 && !to_ten { face % 10 } else { face }
}

impl Asked {
    /// In order.
    pub fn all(&self) -> impl Iterator<Item = &Ask> {
        [&self.first].into_iter().chain(&self.then)
    }
}

impl Ask {
    /// An answer, as faces or else by its result.
    fn example(&self, by_result: bool) -> String {
        let faces = (0..self.dice).map(|die| (u16::from(die) * 5 + 3) % u16::from(self.sides) + 1);
        let faces = faces.map(|face| face.to_string());
        match (self.kind, self.results.get(self.results.len() / 2)) {
            (Kind::Actions, _) => if by_result { "black red" } else { "4S QH" }.into(),
            (Kind::Casualties, _) if self.dice == 0 => "1 killed 2 wounded".into(),
            (Kind::Casualties, _) if by_result && self.dice == 1 => "wounded".into(),
            (Kind::Casualties, _) if by_result => format!("1 killed {} wounded", self.dice - 1),
            (Kind::Casualties, _) => {
                abridged(["7H", "KC", "2S"].repeat(self.dice.into()), self.dice)
            }
            (Kind::Handful, _) => abridged(faces, self.dice).replace(' ', ""),
            (_, Some(result)) if by_result => result.name.clone(),
            _ if self.sides == 100 => "65".into(),
            _ => abridged(faces, self.dice),
        }
    }
}

fn abridged(words: impl IntoIterator<Item: Into<String>>, count: u8) -> String {
    let words = words.into_iter().take(count.min(if count > 6 { 3 } else { 6 }).into());
    Vec::from_iter(words.map(Into::into).chain((count > 6).then(|| "…".into()))).join(" ")
}

impl<G: RuleSet> Table<G> {
    pub(super) fn needs(&self) -> Option<(Throw, Option<Deck>)> {
        self.half_done.as_ref()?.needs
    }

    /// The throws that are awaited, if any.
    pub fn asked(&self) -> Option<Asked> {
        let (due, deck) = self.needs()?;
        let mut asks =
            if due.purpose.is_duel() { self.handfuls(due) } else { self.throws(due, deck) };
        let line = |by_result| {
            let examples = asks.iter().take(2).map(|ask| ask.example(by_result));
            Vec::from_iter(examples.chain((asks.len() > 2).then(|| "…".into()))).join(", ")
        };
        let (faces, results) = (line(false), line(true));
        let example = match self.example_of_a_fight().filter(|_| due.purpose.is_duel()) {
            Some(result) => format!("`{faces}` or `{result}`"),
            None if due.hits_on.is_some() => {
                let after = asks.iter().skip_while(|ask| ask.kind == Kind::Dice);
                let losses = Vec::from_iter(after.map(|ask| ask.example(true))).join(", ");
                let [faces, hits] = [false, true].map(|by_result| asks[0].example(by_result));
                format!("`{faces}`, `{hits}` or `{losses}`")
            }
            None if faces == results => format!("`{faces}`"),
            None => format!("`{faces}` or `{results}`"),
        };
        Some(Asked { first: asks.remove(0), then: asks, example })
    }

    /// Enough dice for the fight, or else as many as a hand holds, for each side that lacks them.
    fn handfuls(&self, due: Throw) -> Vec<Ask> {
        let (needed, left) = (self.dice_for_the_fight(), self.dice_in_hand());
        let ask = |side: Side| {
            let mut throw = due;
            (throw.side, throw.unit) = (side, None);
            let lacking = needed[side].saturating_sub(left[side]).max((side == due.side).into());
            let dice = lacking.min(HANDFUL) as u8;
            let (name, sides) = (&self.record.game().board().sides[side].name, throw.sides);
            let text = format!("{name}: throw {dice}D{sides} for {}.", throw.purpose);
            let (cards, results, kind) = (None, Vec::new(), Kind::Handful);
            let wanted =
                side == due.side || self.is_by_hand(&throw) && dice > 0 && left[side] < HANDFUL;
            wanted.then_some(Ask { text, dice, sides, cards, results, kind, throw })
        };
        Side::BOTH.into_iter().filter_map(ask).collect()
    }

    fn throws(&self, due: Throw, deck: Option<Deck>) -> Vec<Ask> {
        let (foreseen, mut before) = (self.foreseen(due), 0);
        let runs = foreseen.chunk_by(|a, b| a.purpose.is_casualty() && b.purpose.is_casualty());
        let asks = runs.take(MOST_THROWS).map(|run| {
            let (throw, place) = (run[0], before);
            before += usize::from(!throw.card);
            if throw.card {
                return self.cards(throw, run.len() as u8, deck.filter(|_| throw == due));
            }
            // What a later throw would come to is told only if the earlier ones cannot change it.
            let mut results = self.results(&throw, place, Guess::Lowest);
            let text = self.request_for_an_event(&throw, !results.is_empty());
            if place > 0 && results != self.results(&throw, place, Guess::Highest) {
                results.clear();
            }
            let (text, Throw { dice, sides, .. }) =
                (text.unwrap_or_else(|| self.request(&throw)), throw);
            Ask { text, dice, sides, cards: None, results, kind: Kind::Dice, throw }
        });
        let mut asks = Vec::from_iter(asks);
        if let Some(last) = asks.iter().rposition(|ask| ask.throw.hits_on.is_some()) {
            let (text, kind) = ("Turn a card for each hit.".into(), Kind::Casualties);
            let cards = Ask { text, dice: 0, results: Vec::new(), kind, ..asks[last].clone() };
            asks.insert(last + 1, cards);
        }
        asks
    }

    /// Of an event's own throws, only that for whether it happens `has_results`. The others are lots.
    fn request_for_an_event(&self, throw: &Throw, has_results: bool) -> Option<String> {
        let (&Throw { sides, purpose, .. }, board) = (throw, self.record.game().board());
        let what = match (throw.unit, self.event_of(throw).filter(|_| has_results)) {
            (Some(unit), _) => format!("for {purpose}, on {}", board.unit_name(unit)),
            (None, Some(event)) => format!("for whether it happens. It needs {}", event.chance),
            (None, None) => format!("for {purpose}"),
        };
        let nought = if sides == 10 { NOUGHT } else { "" };
        Some(format!("“{}”: throw a D{sides} {what}{nought}.", board.event_name(throw.event?)))
    }

    fn request(&self, throw: &Throw) -> String {
        let &Throw { dice, sides, purpose, unit, side, hits_on, side_arms, .. } = throw;
        let board = self.record.game().board();
        let who = unit.map_or(board.sides[side].name.clone(), |id| board.unit_name(id));
        let nought = if sides == 10 && purpose.is_read_to_ten() { NOUGHT } else { "" };
        match hits_on {
            Some(needs) => {
                let pistols = if side_arms { " for its pistols" } else { "" };
                let at = self.target_of(throw).map(|it| format!(" at {}", board.unit_name(it)));
                let at = at.unwrap_or_default();
                format!("{who}: throw {dice}D{sides}{pistols}{at}, hitting on {needs} or less.")
            }
            _ if purpose.is_drawn() => format!("Draw a token from the bag for {purpose}."),
            _ if dice == 1 => format!("{who}: throw a D{sides} for {purpose}{nought}."),
            _ => format!("{who}: throw {dice}D{sides} for {purpose}{nought}."),
        }
    }

    fn target_of(&self, volley: &Throw) -> Option<UnitId> {
        let mut supply = |it: &Throw| if it.hits_on.is_some() { Supply::Roll } else { Supply::Ask };
        let Trial { game, events, .. } = self.play_ahead(0, &mut supply)?;
        let mut gists = events.iter().map(|event| game.gist(event));
        gists.find(|gist| gist.kind == Happening::Fire && gist.unit == volley.unit)?.target
    }

    /// The `deck` is known only for a card that is due.
    fn cards(&self, throw: Throw, mut dice: u8, deck: Option<Deck>) -> Ask {
        // Until one of the player's colour comes up, they have nothing to decide.
        let (own, colour) = match [throw.side, !throw.side].map(|side| self.is_human(side)) {
            [true, false] => (Turned::Red, Some("red")),
            [false, true] => (Turned::Black, Some("black")),
            _ => (Turned::Red, None),
        };
        let (kind, what) = match colour {
            _ if !is_for_action(&throw) && dice == 1 => {
                (Kind::Casualties, "a card for a casualty".into())
            }
            _ if !is_for_action(&throw) => {
                (Kind::Casualties, format!("{} for casualties", count(dice, "card")))
            }
            Some(_) if self.has_no_use_for(own) => {
                dice = SPARE_CARDS;
                (Kind::Actions, format!("up to {dice} cards for {}", throw.purpose))
            }
            Some(colour) => (
                Kind::Actions,
                format!("cards for {}, up to the first {colour} one", throw.purpose),
            ),
            None => (Kind::Actions, format!("a card for {}", throw.purpose)),
        };
        let text = match deck.filter(is_whole) {
            Some(deck) if deck.left() > 52 => {
                format!("Shuffle two packs and a joker, and turn {what}.")
            }
            Some(_) => format!("Shuffle one pack, and turn {what}."),
            None => format!("Turn {what}."),
        };
        let cards = deck.map(|deck| {
            (1..=53).filter_map(Card::from_face).filter(|&card| deck.copies(card) > 0).collect()
        });
        Ask { text, dice, sides: throw.sides, cards, results: Vec::new(), kind, throw }
    }

    /// Each thing that a throw could come to, after so many of the player's `before` it fall by a guess.
    pub(super) fn results(&self, throw: &Throw, before: usize, guess: Guess) -> Vec<Outcome> {
        let (dice, sides) = (usize::from(throw.dice), throw.sides);
        if let Some(needs) = throw.hits_on.filter(|needs| (1..sides).contains(needs)) {
            // These hit and miss whatever a later ruling makes of the range or the cover.
            let miss = (sides - 1).max(needs + 1);
            let outcome = |hits| Outcome {
                name: count(hits as i64, "hit"),
                on: None,
                faces: (0..dice).map(|die| if die < hits { 1 } else { miss }).collect(),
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
            let Some(name) = self.result_of(&faces, before, guess) else { return Vec::new() };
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
    fn result_of(&self, faces: &[u8], before: usize, guess: Guess) -> Option<String> {
        let mut by_hand = 0;
        let mut supply = |throw: &Throw| {
            let (number, counts) = (by_hand, self.is_by_hand(throw) && !throw.card);
            by_hand += usize::from(counts);
            match number {
                _ if number > before => Supply::Ask,
                _ if number == before && counts => Supply::Faces(faces.into()),
                _ => guess.supply(throw),
            }
        };
        let Trial { events, thrown, game, .. } = self.play_ahead(0, &mut supply)?;
        let last = thrown.last().filter(|last| last.faces == faces)?;
        let result = game.gist(events.get(last.after)?).result?;
        // A bare number could be taken for a face, and so could `no`, which is typed for 0.
        Some(match (last.throw.event.and(last.throw.unit), self.event_of(&last.throw)) {
            (Some(_), _) => format!("{result} lost"),
            (None, Some(event)) if faces[0] <= event.chance.needs => "it happens".into(),
            (None, Some(_)) => "not now".into(),
            (None, None) => result,
        })
    }
}
