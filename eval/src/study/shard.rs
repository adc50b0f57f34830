//! A study in parts, for more than one machine. Each part has a run of the seeds, in every cell.

use super::observe::{Seen, observe};
use super::players::Players;
use super::{Findings, Study};
use sandtable_engine::{Digest, Error, Source};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const FORMAT: u32 = 1;
const MOST_MEGABYTES: u64 = 2048;

/// One share of a study's games, played. Serialize it as JSON, for [`open`](Self::open).
#[derive(Deserialize, Serialize)]
pub struct Shard {
    format: u32,
    /// The hash of all that decides the games.
    study: Digest,
    /// The first release did not keep them.
    #[serde(default)]
    players: Option<Players>,
    shard: [u32; 2],
    cells: Vec<Seen>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Shard {
    /// Reads one from its file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let source = Source::read(path, MOST_MEGABYTES)?;
        let fault =
            |why| Error::Invalid(format!("{} is not a study's shard: {why}", source.name()));
        let unreadable = |error: serde_json::Error| fault(error.to_string());
        let Version { format } = serde_json::from_str(source.text()).map_err(unreadable)?;
        if format != FORMAT {
            return Err(fault(format!(
                "its format is {format}, and this Sandtable reads {FORMAT}"
            )));
        }
        serde_json::from_str(source.text()).map_err(unreadable)
    }
}

impl Study {
    fn fingerprint(&self) -> Digest {
        let mut digest = Digest::default();
        [self.0.seed, self.0.games.into()].into_iter().for_each(|number| digest.add(number));
        for cell in &self.0.cells {
            let names = cell.agents.iter().map(|agent| agent.name());
            let bytes = names.chain([cell.scenario.toml()]).flat_map(str::bytes);
            bytes.for_each(|byte| digest.add(byte.into()));
            let models = cell.agents.iter().filter_map(|agent| agent.model_digest());
            models.for_each(|model| digest.merge(model));
        }
        digest
    }

    /// The scenarios and the agents that it names, so that their files can be sent with it.
    #[doc(hidden)]
    pub fn names(&self) -> (Vec<String>, Vec<String>) {
        let agents = self.0.cells.iter().flat_map(|cell| &cell.agents);
        let agents = BTreeSet::from_iter(agents.map(|agent| agent.name().to_owned()));
        let scenarios = BTreeSet::from_iter(self.0.cells.iter().map(|cell| cell.base.clone()));
        (Vec::from_iter(scenarios), Vec::from_iter(agents))
    }

    fn seeds(&self, [number, count]: [u32; 2]) -> Result<Range<u32>, Error> {
        if !(1..=count).contains(&number) {
            return Err(Error::Invalid("a shard is I/N, with I from 1 to N".into()));
        }
        let end =
            |shard: u32| (u64::from(self.0.games) * u64::from(shard) / u64::from(count)) as u32;
        Ok(end(number - 1)..end(number))
    }

    /// Plays share `[number, count]` of the games, counting from 1. It fails soon after `stop` is set.
    pub fn play(
        &self,
        shard: [u32; 2],
        stop: &Arc<AtomicBool>,
        on_game: impl Fn() + Sync,
    ) -> Result<Shard, Error> {
        let players = Some(Players::of(self));
        let seeds = self.seeds(shard)?;
        let cells = self.0.cells.iter().map(|cell| {
            observe(&cell.scenario, &cell.agents, self.0.seed, seeds.clone(), (stop, &on_game))?
                .with_everyone(&cell.label)
        });
        let cells = cells.collect::<Result<_, _>>()?;
        Ok(Shard { format: FORMAT, study: self.fingerprint(), players, shard, cells })
    }

    /// What all the shards found, just as one run would. One that is given twice counts once.
    pub fn merge(&self, shards: Vec<Shard>) -> Result<Findings, Error> {
        let now = Players::of(self);
        for Shard { players, shard: [number, of], .. } in &shards {
            if let Some(change) = players.as_ref().and_then(|players| players.change(&now)) {
                return Err(Error::Invalid(format!(
                    "{change} from what played shard {number}/{of}. Play that again, or allow changed players"
                )));
            }
        }
        self.merge_changed_players(shards)
    }

    /// The same, even if a bot's files are not those that played a shard.
    pub fn merge_changed_players(&self, mut shards: Vec<Shard>) -> Result<Findings, Error> {
        // Shards of the first release go with one another.
        let is_noted = shards.iter().any(|part| part.players.is_some());
        let revisions = is_noted.then(|| Players::of(self).revisions);
        shards.sort_by_key(|part| part.shard);
        let (study, count) = (self.fingerprint(), shards.first().map_or(1, |part| part.shard[1]));
        for part in &shards {
            let ([number, of], games) = (part.shard, self.seeds(part.shard)?.len());
            let is_whole = |seen: &Seen| seen.games.len() == games && seen.digests.len() == games;
            let why = if part.study != study {
                "is of another study, or another version of this one"
            } else if part.players.as_ref().map(|players| &players.revisions) != revisions.as_ref()
            {
                "was played under another revision of the rules"
            } else if of != count {
                "is from another number of shards"
            } else if part.cells.len() != self.0.cells.len() || !part.cells.iter().all(is_whole) {
                "is damaged"
            } else {
                continue;
            };
            return Err(Error::Invalid(format!("shard {number}/{of} {why}")));
        }
        shards.dedup_by_key(|part| part.shard);
        let is_there = |number: &u32| shards.binary_search_by_key(number, |p| p.shard[0]).is_ok();
        let missing = (1..=count).filter(|number| !is_there(number)).take(20);
        let missing: Vec<_> = missing.map(|number| format!("{number}/{count}")).collect();
        if !missing.is_empty() {
            return Err(Error::Invalid(format!("missing: shard {}", missing.join(", shard "))));
        }
        let mut whole = Vec::from_iter(self.0.cells.iter().map(|_| Seen::default()));
        for part in shards {
            whole.iter_mut().zip(part.cells).for_each(|(whole, later)| whole.extend(later));
        }
        Ok(self.findings(whole))
    }
}
