//! The loop: play, learn, test.

use crate::battles::{Battles, cost};
use crate::folder::{self, Folder};
use crate::samples::Samples;
use crate::{Device, Generation, Plan, Stage, TrainError};
use rayon::prelude::*;
use sandtable_agents::network::{ALL_RULES, Model};
use sandtable_agents::sparring::Sparring;
use sandtable_engine::{Rng, derive_seed};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[cfg(feature = "train")]
mod training;

#[cfg(not(feature = "train"))]
impl Run {
    /// With the feature `train`, this plays, learns and tests one more generation.
    pub fn advance(
        &mut self,
        _watch: &(dyn Fn(Stage, u32, u32) + Sync),
    ) -> Result<&Generation, TrainError> {
        Err(TrainError::Failed(
            "training needs libtorch, and this Sandtable was built without it. In its source, \
             `scripts/training.sh` installs libtorch and builds with the feature `train`"
                .into(),
        ))
    }
}

/// The latest model plays, and meets those of so many generations before it.
const POOL: [usize; 7] = [0, 1, 2, 4, 8, 16, 32];

#[derive(Deserialize, Serialize)]
struct Journal {
    plan: Plan,
    generations: Vec<Generation>,
}

/// A course of training, in its folder.
pub struct Run {
    folder: Folder,
    journal: Journal,
    battles: Battles,
    device: Device,
}

impl Run {
    /// The plan of the run in `folder`, if there is one.
    pub fn plan_in(folder: &Path) -> Result<Option<Plan>, TrainError> {
        let journal = folder::read_json::<Journal>(&Folder(folder.into()).journal())?;
        Ok(journal.map(|journal| journal.plan))
    }

    /// Opens the run in `folder`, or prepares one. Nothing is written yet.
    pub fn open(folder: &Path, plan: Plan) -> Result<Self, TrainError> {
        plan.check()?;
        let (place, folder) = (folder.display(), Folder(folder.into()));
        if folder.0.is_file() || folder.is_in_other_use() {
            return Err(TrainError::Input(format!(
                "{place} holds other things; name a new folder"
            )));
        }
        let earlier = folder::read_json::<Journal>(&folder.journal())?;
        if let Some((name, value)) = earlier.as_ref().and_then(|earlier| plan.clash(&earlier.plan))
        {
            return Err(TrainError::Input(format!(
                "the run in {place} began with `{name}` as {value}, which cannot change"
            )));
        }
        let (battles, generations) = (Battles::new(&plan)?, earlier.map(|run| run.generations));
        let journal = Journal { plan, generations: generations.unwrap_or_default() };
        let run = Self { folder, journal, battles, device: Device::Auto };
        run.champions().last().map(|&best| run.model(best)).transpose()?;
        Ok(run)
    }

    /// Has it learn on `device`. One that is absent is refused before the next generation begins.
    pub fn on(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Its settings.
    pub fn plan(&self) -> &Plan {
        &self.journal.plan
    }

    /// The generations that are finished.
    pub fn generations(&self) -> &[Generation] {
        &self.journal.generations
    }

    /// Whether it has all the generations that were planned.
    pub fn is_finished(&self) -> bool {
        self.pending() > self.plan().generations
    }

    /// The file of its best model, for `policy:model=FILE`.
    pub fn best(&self) -> PathBuf {
        self.folder.best()
    }

    fn pending(&self) -> u32 {
        self.generations().len() as u32 + 1
    }

    /// The generations that have had the best model, in order. The starting model is number 0.
    fn champions(&self) -> Vec<u32> {
        let promoted = self.generations().iter().filter(|one| one.promoted).map(|one| one.number);
        self.plan().from.iter().map(|_| 0).chain(promoted).collect()
    }

    fn model(&self, generation: u32) -> Result<Arc<Model>, TrainError> {
        let (path, Plan { rules, from, .. }) = (self.folder.model(generation), self.plan());
        let model = match from.as_deref().filter(|_| generation == 0 && !path.exists()) {
            Some(from) if from.trim().eq_ignore_ascii_case("shipped") => Model::shipped(),
            from => Arc::new(Model::load(from.map_or(&path, Path::new))?),
        };
        if !model.plays(rules) && rules != ALL_RULES {
            let theirs = sandtable_engine::printable(model.rules());
            let why = format!("the model was trained for `{theirs}`, not `{rules}`");
            return Err(TrainError::Input(why));
        }
        Ok(model)
    }

    /// Writes the plan and the starting model to the folder, so that shards can be played from it.
    pub fn store(&self) -> Result<(), TrainError> {
        self.begin().map(drop)
    }

    /// Keeps other trainers out of the folder for as long as the file is held.
    fn begin(&self) -> Result<File, TrainError> {
        let lock = self.folder.lock()?;
        let stored = folder::read_json::<Journal>(&self.folder.journal())?;
        if stored.is_some_and(|stored| stored.generations != self.generations()) {
            let why = format!("another trainer is at work in {}", self.folder.0.display());
            return Err(TrainError::Input(why));
        }
        if self.plan().from.is_some() && !self.folder.model(0).exists() {
            folder::write(&self.folder.model(0), &self.model(0)?.to_bytes())?;
        }
        self.save()?;
        Ok(lock)
    }

    fn save(&self) -> Result<(), TrainError> {
        if let Some(&best) = self.champions().last() {
            folder::write(&self.folder.best(), &self.model(best)?.to_bytes())?;
        }
        folder::write_json(&self.folder.journal(), &self.journal)
    }

    fn seed(&self, stage: Stage) -> u64 {
        derive_seed(derive_seed(self.plan().seed, self.pending().into()), stage as u64)
    }

    /// Plays part `shard` of `shards`, counting from 1, of the next generation's battles. Those that
    /// are in the folder already are passed over. Gives the number that it played.
    pub fn play(
        &self,
        (shard, shards): (u32, u32),
        watch: &(dyn Fn(Stage, u32, u32) + Sync),
    ) -> Result<u32, TrainError> {
        let earlier = u32::from(self.plan().from.is_none())..self.pending();
        let pool = POOL.iter().filter_map(|&back| earlier.clone().nth_back(back));
        let pool = pool.map(|number| self.model(number));
        let pool = pool.collect::<Result<Vec<_>, _>>()?;
        let path = |number| self.folder.samples(self.pending(), number);
        let ours = (0..self.plan().battles).filter(|number| number % shards.max(1) + 1 == shard);
        let wanted: Vec<_> = ours.filter(|&number| !path(number).exists()).collect();
        let (done, all) = (AtomicU32::new(0), wanted.len() as u32);
        watch(Stage::Playing, 0, all);
        wanted.into_par_iter().with_max_len(1).try_for_each(|number| {
            let mut rng = Rng::new(derive_seed(self.seed(Stage::Playing), number.into()));
            let played = (self.pending() - 1).wrapping_mul(self.plan().battles);
            let scenario = self.battles.nth(played.wrapping_add(number), &mut rng)?;
            let (simulations, cost) = (self.plan().simulations, cost(&scenario));
            let harvest = Sparring { models: &pool, simulations, cost, rng }.on(&scenario);
            Samples::from(harvest).save(&path(number))?;
            watch(Stage::Playing, done.fetch_add(1, Relaxed) + 1, all);
            Ok::<_, TrainError>(())
        })?;
        Ok(all)
    }
}
