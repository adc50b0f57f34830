//! A game with its history: every order, throw and event. A save is an unfinished record.

mod file;

pub use file::RecordFile;

use crate::dice::Watched;
use crate::{Dice, Digest, Game, Outcome, RuleSet, ScriptedDice, Side, Sink, StepError};
use serde::{Deserialize, Serialize};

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
    /// Each die that was thrown, in order.
    pub dice: Vec<u8>,
    /// What happened, secrets included.
    pub events: Vec<G::Event>,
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
#[derive(Clone)]
pub struct Record<G: Game> {
    start: G,
    game: G,
    /// The revision of the rules under which it was begun, if it was read from a file.
    revision: Option<u32>,
    players: [String; 2],
    seed: u64,
    steps: Vec<Step<G>>,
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
            digest: Digest::default(),
            forfeit: None,
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Who plays each side.
    pub fn players(&self) -> &[String; 2] {
        &self.players
    }

    /// Hands a side to another player.
    pub fn set_player(&mut self, side: Side, player: String) {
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
        let side = self.game.to_act().filter(|_| self.forfeit.is_none());
        let side = side.ok_or(crate::Refusal::new(0, "the game is over"))?;
        let mut step = Step { side, order, reason, dice: Vec::new(), events: Vec::new() };
        let mut game = self.game.clone();
        let mut dice = Watched { dice, watch: |face| step.dice.push(face) };
        self.digest.step(&mut game, &order, &mut dice, &mut step.events)?;
        self.game = game;
        self.steps.push(step);
        Ok(&self.steps[self.steps.len() - 1])
    }

    /// Plays every order again with its dice, and names the first thing that comes out otherwise.
    pub fn replay(&self) -> Result<(), String> {
        let mut again = Self::new(&self.start, self.players.clone(), self.seed);
        for (number, step) in (1..).zip(&self.steps) {
            let mut dice = ScriptedDice::new(&step.dice);
            let replayed = again
                .play(step.order, String::new(), &mut dice)
                .map_err(|error| format!("step {number} cannot be played: {error}"))?;
            if replayed.side != step.side
                || replayed.events != step.events
                || !dice.left().is_empty()
            {
                return Err(format!("step {number} plays out differently"));
            }
        }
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
    /// The revision of the rules under which it was begun.
    pub fn revision(&self) -> u32 {
        self.revision.unwrap_or(G::REVISION)
    }
}
