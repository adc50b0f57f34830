//! One game between two agents.

use sandtable_agents::Agent;
use sandtable_engine::{
    Digest, Forfeit, Game, Menu, Outcome, Record, Rng, SeededDice, Side, derive_seed,
};

/// All the chance in one game, from one seed. The dice and each side's agent get unrelated streams.
#[derive(Clone, Copy, Debug)]
pub struct Luck(u64);

impl Luck {
    /// The luck that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The dice.
    pub fn dice(self) -> SeededDice {
        SeededDice::new(derive_seed(self.0, 0))
    }

    /// The generator for one step. It owes nothing to earlier steps, so a resumed game plays on
    /// just as an unbroken one would.
    pub fn rng(self, side: Side, step: usize) -> Rng {
        Rng::new(derive_seed(derive_seed(self.0, 1 + side as u64), step as u64))
    }
}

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
    /// The illegal order that ended it, if one did.
    pub forfeit: Option<Forfeit>,
}

fn illegal(side: Side, order: impl std::fmt::Debug, error: impl std::fmt::Display) -> Forfeit {
    Forfeit::new(side, format!("gave the illegal order {order:?}: {error}"))
}

/// Plays a game to its end, keeping no record. The first agent takes the first side.
pub fn battle<G: Game>(start: &G, agents: [&mut dyn Agent<G>; 2], seed: u64) -> Summary {
    let (mut game, luck, mut menu) = (start.clone(), Luck::new(seed), Menu::new());
    let (mut steps, mut digest, mut forfeit) = (0, Digest::default(), None);
    while let Some(side) = game.to_act() {
        game.menu(&mut menu);
        let order =
            agents[side as usize].choose(game.view(side), &menu, &mut luck.rng(side, steps));
        if let Err(error) = digest.step(&mut game, &order, &mut luck.dice(), &mut ()) {
            forfeit = Some(illegal(side, order, error));
            break;
        }
        steps += 1;
    }
    let forfeited = forfeit.as_ref().map(|forfeit| Outcome::forfeited_by(forfeit.side));
    let outcome = forfeited.or(game.outcome()).unwrap_or(Outcome::on_points([0, 0]));
    Summary { outcome, steps, digest, forfeit }
}

/// Has `agent` take the next decision of a recorded game, just as it would in [`battle`].
pub fn take_turn<G: Game>(record: &mut Record<G>, agent: &mut dyn Agent<G>) {
    let Some(side) = record.game().to_act().filter(|_| record.outcome().is_none()) else { return };
    let (luck, mut menu) = (Luck::new(record.seed()), Menu::new());
    record.game().menu(&mut menu);
    let order =
        agent.choose(record.game().view(side), &menu, &mut luck.rng(side, record.steps().len()));
    if let Err(error) = record.play(order, agent.reason(), &mut luck.dice()) {
        record.end_by(illegal(side, order, error));
    }
}
