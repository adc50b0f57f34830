//! A game with its history: every order, throw and event. A save is an unfinished record.

mod file;

pub use file::RecordFile;

use crate::dice::Watched;
use crate::plan::Notes;
use crate::{
    Dice, Digest, Game, Outcome, Presence, Refusal, RuleSet, Ruling, ScriptedDice, Side, Sink,
    StepError, UnitId,
};
use serde::{Deserialize, Serialize};

const GAME_OVER: Refusal = Refusal::new(0, "the game is over");
/// The enemy was paid nothing for it, so bringing it back would spoil the points.
const DEPARTED: Refusal = Refusal::new(0, "that unit has left the field, and was not lost");

/// One decision, and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Step<G: Game> {
    /// Who decided.
    pub side: Side,
    /// The order.
    pub order: G::Order,
    /// Why, if an agent gave it. This may tell the side's secrets.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// What its agent wanted kept, if it plans. These tell secrets too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<Box<Notes>>,
    /// Each die that was thrown, in order.
    pub dice: Vec<u8>,
    /// What happened, secrets included.
    pub events: Vec<G::Event>,
}

/// An umpire's ruling, and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Ruled<G: Game> {
    /// The number of steps that came before it.
    pub after: usize,
    /// The ruling.
    pub ruling: Ruling,
    /// Each die that was thrown, in order.
    pub dice: Vec<u8>,
    /// What happened, secrets included.
    pub events: Vec<G::Event>,
}

/// One thing in a record.
pub enum Entry<'a, G: Game> {
    /// A side's decision.
    Step(&'a Step<G>),
    /// An umpire's.
    Ruled(&'a Ruled<G>),
}

impl<'a, G: Game> Entry<'a, G> {
    /// Each die that was thrown, in order.
    pub fn dice(&self) -> &'a [u8] {
        match self {
            Self::Step(step) => &step.dice,
            Self::Ruled(ruled) => &ruled.dice,
        }
    }

    /// What happened, secrets included.
    pub fn events(&self) -> &'a [G::Event] {
        match self {
            Self::Step(step) => &step.events,
            Self::Ruled(ruled) => &ruled.events,
        }
    }
}

/// A game given up or lost by default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The side that lost.
    pub side: Side,
    /// Why.
    pub reason: String,
}

impl Forfeit {
    /// `side` loses for `reason`.
    pub fn new(side: Side, reason: impl Into<String>) -> Self {
        Self { side, reason: reason.into() }
    }
}

impl Digest {
    /// Steps `game`, and takes in the order and every throw. After an error nothing is taken in.
    pub fn step<G: Game>(
        &mut self,
        game: &mut G,
        order: &G::Order,
        dice: &mut impl Dice,
        events: &mut impl Sink<G::Event>,
    ) -> Result<(), StepError> {
        let mut next = *self;
        G::digest(order, &mut next);
        game.step(order, &mut Watched { dice, watch: |face: u8| next.add(face.into()) }, events)?;
        *self = next;
        Ok(())
    }
}

/// A game and how it came to stand as it does. It holds the truth, and is not for agents' eyes.
///
/// ```
/// use sandtable_engine::{Game, Menu, Record, RecordFile, Scenario, SeededDice, scruby::Scruby};
///
/// let start: Scruby = Scenario::load("scruby-outpost")?.game()?;
/// let (mut record, mut menu) = (Record::new(&start, ["human".into(), "zero".into()], 7), Menu::new());
/// record.game().menu(&mut menu);
/// record.play(menu[0].order, "it was first".into(), &mut SeededDice::new(7))?;
///
/// let folder = tempfile::tempdir()?;
/// record.save(&folder.path().join("game.json"))?;
/// let again: Record<Scruby> = RecordFile::open(&folder.path().join("game.json"))?.record()?;
/// assert_eq!(again.digest(), record.digest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Record<G: Game> {
    start: G,
    game: G,
    /// The revision of the rules under which it was begun, if it was read from a file.
    revision: Option<u32>,
    players: [String; 2],
    seed: u64,
    steps: Vec<Step<G>>,
    rulings: Vec<Ruled<G>>,
    notes: serde_json::Value,
    digest: Digest,
    forfeit: Option<Forfeit>,
}

impl<G: Game> Record<G> {
    /// A game not yet begun. `players` and `seed` are kept so that it can be resumed.
    pub fn new(start: &G, players: [String; 2], seed: u64) -> Self {
        Self {
            start: start.clone(),
            game: start.clone(),
            revision: None,
            players,
            seed,
            steps: Vec::new(),
            rulings: Vec::new(),
            notes: serde_json::Value::Null,
            digest: Digest::default(),
            forfeit: None,
        }
    }

    /// The game before its first step.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Who plays each side.
    pub fn players(&self) -> &[String; 2] {
        &self.players
    }

    /// Hands a side to another player, who is left none of the last one's notes.
    pub fn set_player(&mut self, side: Side, player: String) {
        if self.players[side] != player {
            let own = self.steps.iter_mut().filter(|step| step.side == side);
            own.for_each(|step| step.notes = None);
        }
        self.players[side] = player;
    }

    /// The seed of its dice and agents.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Every decision so far.
    pub fn steps(&self) -> &[Step<G>] {
        &self.steps
    }

    /// What a side's agent has left beside its orders, the earliest first: all that it needs in order
    /// to take the game up again.
    pub fn notes_of(&self, side: Side) -> Vec<&Notes> {
        let own = self.steps.iter().filter(|step| step.side == side);
        own.filter_map(|step| step.notes.as_deref()).collect()
    }

    /// What a side has seen happen since it last had to decide.
    pub fn news_for(&self, side: Side) -> Vec<G::Event> {
        let entries = Vec::from_iter(self.entries());
        let own = |entry: &Entry<G>| matches!(entry, Entry::Step(step) if step.side == side);
        let since = entries[entries.iter().rposition(own).unwrap_or(0)..].iter();
        since.flat_map(Entry::events).filter_map(|event| self.game.witness(event, side)).collect()
    }

    /// Every ruling so far.
    pub fn rulings(&self) -> &[Ruled<G>] {
        &self.rulings
    }

    /// Every step and ruling, in the order that they were made.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_, G>> {
        let (mut steps, mut rulings) = (self.steps.iter(), self.rulings.iter().peekable());
        std::iter::from_fn(move || {
            let taken = self.steps.len() - steps.len();
            let ruled = rulings.next_if(|ruled| ruled.after <= taken || steps.len() == 0);
            ruled.map(Entry::Ruled).or_else(|| steps.next().map(Entry::Step))
        })
    }

    /// Whatever the program that keeps the record has stored with it.
    pub fn notes(&self) -> &serde_json::Value {
        &self.notes
    }

    /// Stores something with the record, such as the settings of a game with a person.
    pub fn set_notes(&mut self, notes: serde_json::Value) {
        self.notes = notes;
    }

    /// The hash of every order and throw so far.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The forfeit that ended the game, if one did.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// The result, once the game is over or forfeited.
    pub fn outcome(&self) -> Option<Outcome> {
        self.forfeit.as_ref().map(|lost| Outcome::forfeited_by(lost.side)).or(self.game.outcome())
    }

    /// Ends the game by forfeit.
    pub fn end_by(&mut self, forfeit: Forfeit) {
        self.forfeit = Some(forfeit);
    }

    /// Carries out an order. After an error, even a lack of dice, the record is as it was.
    pub fn play(
        &mut self,
        order: G::Order,
        reason: String,
        dice: &mut impl Dice,
    ) -> Result<&Step<G>, StepError> {
        self.play_noted(order, reason, None, dice)
    }

    /// The same, keeping the `notes` that an agent left beside the order.
    pub fn play_noted(
        &mut self,
        order: G::Order,
        reason: String,
        notes: Option<Notes>,
        dice: &mut impl Dice,
    ) -> Result<&Step<G>, StepError> {
        let side = self.game.to_act().filter(|_| self.forfeit.is_none());
        let side = side.ok_or(GAME_OVER)?;
        let notes = notes.map(Box::new);
        let mut step = Step { side, order, reason, notes, dice: Vec::new(), events: Vec::new() };
        let mut game = self.game.clone();
        let mut dice = Watched { dice, watch: |face| step.dice.push(face) };
        self.digest.step(&mut game, &order, &mut dice, &mut step.events)?;
        self.game = game;
        self.steps.push(step);
        Ok(&self.steps[self.steps.len() - 1])
    }

    /// Carries out a step of another record, with its reason, its notes and its dice.
    pub fn repeat(&mut self, step: &Step<G>) -> Result<&Step<G>, StepError> {
        let (reason, notes) = (step.reason.clone(), step.notes.as_deref().cloned());
        self.play_noted(step.order, reason, notes, &mut ScriptedDice::new(&step.dice))
    }

    /// Heeds a ruling of another record again, with its dice. What was once allowed stays so.
    pub fn rule_again(&mut self, ruled: &Ruled<G>) -> Result<&Ruled<G>, StepError> {
        self.heed(ruled.ruling, &mut ScriptedDice::new(&ruled.dice))
    }

    fn heed(&mut self, ruling: Ruling, dice: &mut impl Dice) -> Result<&Ruled<G>, StepError> {
        GAME_OVER.when(self.outcome().is_some())?;
        ruling.judge_after(self.rulings.iter().map(|ruled| ruled.ruling))?;
        let (mut game, mut faces, mut events) = (self.game.clone(), Vec::new(), Vec::new());
        game.rule(&ruling, &mut Watched { dice, watch: |face| faces.push(face) }, &mut events)?;
        let text = serde_json::to_vec(&ruling).unwrap_or_default();
        text.iter().chain(&faces).for_each(|&byte| self.digest.add(byte.into()));
        self.game = game;
        self.rulings.push(Ruled { after: self.steps.len(), ruling, dice: faces, events });
        Ok(&self.rulings[self.rulings.len() - 1])
    }

    /// The record as it stood after this many of its [`entries`](Self::entries). They are played
    /// again with their dice, and the first that comes out otherwise is named.
    pub fn until(&self, entries: usize) -> Result<Self, String> {
        let mut again = Self::new(&self.start, self.players.clone(), self.seed);
        again.notes.clone_from(&self.notes);
        for entry in self.entries().take(entries) {
            let number = again.steps.len() + 1;
            let (what, same) = match entry {
                Entry::Step(step) => {
                    let played = again.repeat(step);
                    (
                        "step",
                        played.map(|new| {
                            new.side == step.side
                                && new.events == step.events
                                && new.dice == step.dice
                        }),
                    )
                }
                Entry::Ruled(ruled) => {
                    let heeded = again.rule_again(ruled);
                    (
                        "the ruling before step",
                        heeded.map(|new| new.events == ruled.events && new.dice == ruled.dice),
                    )
                }
            };
            let same =
                same.map_err(|error| format!("{what} {number} cannot be played: {error}"))?;
            if !same {
                return Err(format!("{what} {number} plays out differently"));
            }
        }
        Ok(again)
    }

    /// Plays every order again with its dice, and names the first thing that comes out otherwise.
    pub fn replay(&self) -> Result<(), String> {
        let again = self.until(usize::MAX)?;
        if again.game.state(None) != self.game.state(None) {
            return Err("the orders do not lead to the stored state".into());
        }
        if again.digest != self.digest {
            return Err(format!(
                "the orders give the digest {}, not {}",
                again.digest, self.digest
            ));
        }
        Ok(())
    }
}

impl<G: RuleSet> Record<G> {
    /// Heeds a ruling. After an error, even a lack of dice, the record is as it was.
    pub fn rule(&mut self, ruling: Ruling, dice: &mut impl Dice) -> Result<&Ruled<G>, StepError> {
        DEPARTED.when(matches!(ruling, Ruling::Place { unit, .. } if self.has_departed(unit)))?;
        self.heed(ruling, dice)
    }

    /// Whether a unit has left play without being lost. To a state the two are alike.
    pub fn has_departed(&self, unit: UnitId) -> bool {
        let gists = self.entries().flat_map(|it| it.events()).map(|event| self.game.gist(event));
        let last = gists.filter(|it| it.unit == Some(unit) && (it.departs || it.lost > 0)).last();
        let now = || self.game.view(self.game.board().side_of(unit)).unit(unit);
        last.is_some_and(|it| it.departs) && now().is_none_or(|it| it.presence == Presence::Absent)
    }

    /// The revision of the rules under which it was begun.
    pub fn revision(&self) -> u32 {
        self.revision.unwrap_or(self.start.rules().revision)
    }
}
