//! A study in parts, for more than one machine. Each part has a run of the seeds, in every cell. If the study
//! is a search, each part has some of the cells, whole.

use super::design::Cell;
use super::journal::Journal;
use super::observe::{Seen, observe};
use super::players::Players;
use super::{Findings, Study, figure_of};
use sandtable_engine::{Digest, Error, Source, derive_seed};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const FORMAT: u32 = 1;
const MOST_MEGABYTES: u64 = 2048;
/// A stopped study loses no more than this many games.
const CHECKPOINT: u32 = 128;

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
    /// In a search: for each cell, the values that were tried, with the mean and the interval of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    probes: Vec<Vec<[f64; 4]>>,
}

/// What the games of one shard are played with.
struct Umpire<'a> {
    journal: Journal,
    stop: &'a Arc<AtomicBool>,
    on_game: &'a (dyn Fn() + Sync),
}

impl Umpire<'_> {
    /// `place` tells the cell apart from the others in its study.
    fn play(
        &mut self,
        cell: &Cell,
        place: [u64; 2],
        seed: u64,
        games: Range<u32>,
    ) -> Result<Seen, Error> {
        let mut all = Seen::default();
        for first in games.clone().step_by(CHECKPOINT as usize) {
            let (games, mut key) = (first..games.end.min(first + CHECKPOINT), Digest::default());
            place.into_iter().chain([seed, first.into()]).for_each(|number| key.add(number));
            let kept =
                self.journal.take(key).filter(|seen| seen.is_whole(games.len(), cell.gauges.len()));
            all.extend(match kept {
                Some(seen) => {
                    games.for_each(|_| (self.on_game)());
                    seen
                }
                None => {
                    let seen = observe(
                        (&cell.scenario, &cell.gauges),
                        &cell.agents,
                        seed,
                        games,
                        (self.stop, self.on_game),
                    );
                    let seen = seen?.with_everyone(&cell.label)?;
                    self.journal.keep(key, &seen).map(|()| seen)?
                }
            });
        }
        Ok(all)
    }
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
            let gauges = cell.gauges.iter().map(|gauge| format!("{gauge:?}"));
            (cell.edits.clone() + &String::from_iter(gauges))
                .bytes()
                .for_each(|byte| digest.add(byte.into()));
        }
        let search = self.0.search.iter().map(|(search, _)| format!("{search:?}"));
        let sampled = self.0.is_sampled.then(|| "sampled".into());
        String::from_iter(search.chain(sampled)).bytes().for_each(|byte| digest.add(byte.into()));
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

    /// The games of one cell that a shard has.
    fn seeds(&self, [number, count]: [u32; 2], cell: usize) -> Result<Range<u32>, Error> {
        if !(1..=count).contains(&number) {
            return Err(Error::Invalid("a shard is I/N, with I from 1 to N".into()));
        }
        let end =
            |shard: u32| (u64::from(self.0.games) * u64::from(shard) / u64::from(count)) as u32;
        Ok(match self.0.search {
            Some(_) => 0..self.0.games * u32::from(cell as u32 % count == number - 1),
            None => end(number - 1)..end(number),
        })
    }

    /// The file in `folder` that keeps a shard's games as they are played. Another study, player or version has another.
    pub fn journal_in(&self, folder: &Path, shard: [u32; 2]) -> PathBuf {
        let (mut digest, players) = (self.fingerprint(), serde_json::to_string(&Players::of(self)));
        let terms =
            format!("{shard:?} {} {}", env!("CARGO_PKG_VERSION"), players.unwrap_or_default());
        terms.bytes().for_each(|byte| digest.add(byte.into()));
        folder.join(format!("progress-{digest}.jsonl"))
    }

    /// Plays share `[number, count]` of the games, counting from 1. It fails soon after `stop` is set.
    pub fn play(
        &self,
        shard: [u32; 2],
        stop: &Arc<AtomicBool>,
        on_game: impl Fn() + Sync,
    ) -> Result<Shard, Error> {
        self.resume(shard, None, stop, on_game)
    }

    /// The same, but it keeps its games in a [`journal`](Self::journal_in), and plays none that is there.
    pub fn resume(
        &self,
        shard: [u32; 2],
        journal: Option<&Path>,
        stop: &Arc<AtomicBool>,
        on_game: impl Fn() + Sync,
    ) -> Result<Shard, Error> {
        let (design, players) = (&self.0, Some(Players::of(self)));
        let journal = journal.map(Journal::open).transpose()?.unwrap_or_default();
        let (mut umpire, mut cells, mut probes) =
            (Umpire { journal, stop, on_game: &on_game }, Vec::new(), Vec::new());
        for (number, cell) in design.cells.iter().enumerate() {
            let (games, seed) = (self.seeds(shard, number)?, design.seed_of(number));
            let Some((search, _)) = design.search.as_ref().filter(|_| !games.is_empty()) else {
                probes.extend(design.search.iter().map(|_| Vec::new()));
                cells.push(umpire.play(cell, [number as u64, 0], seed, games)?);
                continue;
            };
            let mut play = |value: f64, seed| {
                let cell = design.cell(
                    &mut design.loader(),
                    &cell.levels,
                    Some(search.between.value(value)),
                )?;
                let seen =
                    umpire.play(&cell, [number as u64, value.to_bits()], seed, games.clone())?;
                Ok::<_, Error>((figure_of(&cell, &seen, search.figure), seen))
            };
            let crossing = search.run(|value| Ok(play(value, seed)?.0))?;
            cells.push(play(crossing.value, derive_seed(seed, u64::MAX))?.1);
            probes.push(
                crossing
                    .probes
                    .iter()
                    .map(|(value, it)| [*value, it.mean, it.low, it.high])
                    .collect(),
            );
        }
        Ok(Shard { format: FORMAT, study: self.fingerprint(), players, shard, cells, probes })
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
            let [number, of] = part.shard;
            self.seeds(part.shard, 0)?;
            let is_whole = |(cell, seen): (usize, &Seen)| {
                self.seeds(part.shard, cell)
                    .is_ok_and(|games| seen.is_whole(games.len(), self.0.measures.len()))
            };
            let why = if part.study != study {
                "is of another study, or another version of this one"
            } else if part.players.as_ref().map(|players| &players.revisions) != revisions.as_ref()
            {
                "was played under another revision of the rules"
            } else if of != count {
                "is from another number of shards"
            } else if part.cells.len() != self.0.cells.len()
                || !part.cells.iter().enumerate().all(is_whole)
            {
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
        let mut probes = vec![Vec::new(); whole.len()];
        for part in shards {
            whole.iter_mut().zip(part.cells).for_each(|(whole, later)| whole.extend(later));
            probes.iter_mut().zip(part.probes).for_each(|(all, own)| all.extend(own));
        }
        self.findings(whole, &probes)
    }
}
