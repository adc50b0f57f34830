//! One game between two agents.

use crate::{Agent, Duties};
use sandtable_engine::plan::Notes;
use sandtable_engine::{
    Card, Deck, Dice, Digest, Forfeit, Game, Luck, Menu, Outcome, Record, SeededDice, Side, Step,
    Throw,
};
use serde::{Deserialize, Serialize};

/// How a game went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The result.
    pub outcome: Outcome,
    /// The decisions taken.
    pub steps: usize,
    /// The hash of every order and throw.
    pub digest: Digest,
    /// The illegal order or other fault that ended it, if one did.
    pub forfeit: Option<Forfeit>,
}

impl Summary {
    /// That of a game which was stored.
    #[doc(hidden)]
    pub fn new(outcome: Outcome, steps: usize, digest: Digest, forfeit: Option<Forfeit>) -> Self {
        Self { outcome, steps, digest, forfeit }
    }
}

fn illegal(side: Side, order: impl std::fmt::Debug, error: impl std::fmt::Display) -> Forfeit {
    Forfeit::new(side, format!("gave the illegal order {order:?}: {error}"))
}

/// The least that a game can be played again from.
#[derive(Serialize, Deserialize)]
#[doc(hidden)]
pub struct Moves<O> {
    pub orders: Vec<O>,
    /// Every face that was thrown, in order.
    pub dice: Vec<u8>,
    /// The plans that were taken up and the tasks that were begun, by the number of the step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plans: Vec<(usize, Notes)>,
}

/// Seeded dice that note their faces, if there is anywhere to note them.
struct Noted<'a>(SeededDice, Option<&'a mut Vec<u8>>);

impl Dice for Noted<'_> {
    #[inline]
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        self.0.roll(throw, faces)?;
        self.1.iter_mut().for_each(|noted| noted.extend(&*faces));
        Ok(())
    }

    #[inline]
    fn draw(&mut self, throw: Throw, deck: &Deck) -> Result<Card, Throw> {
        let card = self.0.draw(throw, deck)?;
        self.1.iter_mut().for_each(|noted| noted.push(card.face()));
        Ok(card)
    }
}

/// Plays a game to its end, keeping no record. The first agent takes the first side.
pub fn battle<G: Game>(start: &G, agents: [&mut dyn Agent<G>; 2], seed: u64) -> Summary {
    noted_battle(start, agents, seed, None)
}

#[doc(hidden)]
pub fn noted_battle<G: Game>(
    start: &G,
    agents: [&mut dyn Agent<G>; 2],
    seed: u64,
    mut moves: Option<&mut Moves<G::Order>>,
) -> Summary {
    let (mut game, luck, mut menu) = (start.clone(), Luck::new(seed), Menu::new());
    let (mut steps, mut digest, mut forfeit) = (0, Digest::default(), None);
    let listeners = agents.each_ref().map(|agent| agent.listens());
    let (mut events, mut heard) = (Vec::new(), [0; 2]);
    while let Some(side) = game.to_act() {
        game.menu(&mut menu);
        let agent = &mut *agents[side as usize];
        if listeners[side] {
            let news = &events[std::mem::replace(&mut heard[side], events.len())..];
            agent.hear(news.iter().filter_map(|event| game.witness(event, side)).collect());
        }
        let order = agent.choose(game.view(side), &menu, &mut luck.rng(side, steps));
        let mut dice = Noted(luck.dice(), moves.as_mut().map(|moves| &mut moves.dice));
        forfeit = agent.fault().map(|fault| Forfeit::new(side, fault)).or_else(|| {
            let played = match listeners {
                [false, false] => digest.step(&mut game, &order, &mut dice, &mut ()),
                _ => digest.step(&mut game, &order, &mut dice, &mut events),
            };
            played.err().map(|error| illegal(side, order, error))
        });
        if forfeit.is_some() {
            break;
        }
        if let Some(moves) = &mut moves {
            moves.orders.push(order);
            moves.plans.extend(agent.notes().and_then(Duties::gist).map(|notes| (steps, notes)));
        }
        steps += 1;
    }
    let forfeited = forfeit.as_ref().map(|forfeit| Outcome::forfeited_by(forfeit.side));
    let outcome = forfeited.or(game.outcome()).unwrap_or(Outcome::on_points([0, 0]));
    agents.into_iter().for_each(|agent| agent.finish(outcome));
    Summary { outcome, steps, digest, forfeit }
}

/// Has `agent` take the next decision of a recorded game, just as it would in [`battle`]. Gives the
/// step, unless the game is over or the agent forfeits.
pub fn take_turn<'a, G: Game>(
    record: &'a mut Record<G>,
    agent: &mut dyn Agent<G>,
) -> Option<&'a Step<G>> {
    let side = record.game().to_act().filter(|_| record.outcome().is_none())?;
    let (luck, mut menu) = (Luck::new(record.seed()), Menu::new());
    record.game().menu(&mut menu);
    agent.recall(&record.notes_of(side));
    if agent.listens() {
        agent.hear(record.news_for(side));
    }
    let order =
        agent.choose(record.game().view(side), &menu, &mut luck.rng(side, record.steps().len()));
    let forfeit = agent.fault().map(|fault| Forfeit::new(side, fault)).or_else(|| {
        let refused =
            record.play_noted(order, agent.reason(), agent.notes(), &mut luck.dice()).err();
        refused.map(|error| illegal(side, order, error))
    });
    if let Some(forfeit) = forfeit {
        record.end_by(forfeit);
        return None;
    }
    record.steps().last()
}
