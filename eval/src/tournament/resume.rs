//! Making sure that the players of a stored tournament still play as they did.
//!
//! No fingerprint covers the modules that a bot imports, or an agent that is compiled in. So one
//! stored game of each agent is played again.

use super::TournamentError;
use super::plan::Plan;
use super::store::Store;
use crate::Summary;
use sandtable_engine::{Digest, Side};
use std::collections::BTreeMap;

/// The games are chosen from this many seeds at the start.
const ROUNDS: u64 = 4;
/// A game that comes out otherwise this many times alike shows a change. One that comes out
/// differently each time shows only that a player does not repeat.
const REPEATS: usize = 3;

/// A game of each agent, by number. One that was played out tells more than a forfeit.
pub(super) fn samples(store: &Store) -> Result<BTreeMap<u64, Summary>, TournamentError> {
    let (plan, mut chosen) = (&store.plan, BTreeMap::<usize, (u64, Summary)>::new());
    let last = plan.game_at(ROUNDS * plan.round() - 1, store.shard);
    store.each(0..=last, false, |number, game, _| {
        for agent in plan.fixture(number).agents {
            let is_better =
                |(_, old): &(u64, Summary)| old.forfeit.is_some() && game.forfeit.is_none();
            if chosen.get(&agent).is_none_or(is_better) {
                chosen.insert(agent, (number, game.clone()));
            }
        }
        Ok::<_, TournamentError>(())
    })?;
    Ok(chosen.into_values().collect())
}

/// The words of a forfeit may hold a time or an address, so only its side is compared.
fn course(game: &Summary) -> (Digest, Option<Side>) {
    (game.digest, game.forfeit.as_ref().map(|forfeit| forfeit.side))
}

pub(super) fn verify(
    plan: &Plan,
    samples: &BTreeMap<u64, Summary>,
    play: impl Fn(u64) -> Result<Summary, TournamentError>,
) -> Result<(), TournamentError> {
    'samples: for (&number, stored) in samples {
        let fresh = course(&play(number)?);
        for _ in 1..REPEATS {
            if fresh == course(stored) || fresh != course(&play(number)?) {
                continue 'samples;
            }
        }
        let [first, second] = plan.fixture(number).agents.map(|agent| &plan.agents[agent]);
        return Err(TournamentError::ChangedPlayer(format!(
            "`{first}` and `{second}` no longer play game {number} as it is stored, so one of them has changed"
        )));
    }
    Ok(())
}
