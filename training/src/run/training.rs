//! The part of the loop that needs libtorch.

use super::Run;
use crate::learner::{self, Course};
use crate::samples::{Samples, Tally};
use crate::{Generation, Stage, TrainError, folder, gate};
use rayon::prelude::*;
use sandtable_agents::Spec;
use sandtable_agents::network::Model;
use sandtable_engine::derive_seed;
use std::sync::Arc;
use std::time::Instant;

/// The learner draws on the samples of this many generations.
const WINDOW: u32 = 4;
/// It holds at most this many bytes of samples, however long or large the run.
const MOST_BYTES: usize = 2 << 30;
/// The files that are read together, on all threads.
const AT_ONCE: usize = 32;

fn policy(model: Arc<Model>) -> Spec {
    "policy".parse::<Spec>().expect("it is built in").with_model(model)
}

impl Run {
    /// The latest samples that fit in memory, and the tally of all the pending generation's.
    fn window(&self) -> Result<(Vec<Samples>, Tally, usize), TrainError> {
        let (mut window, mut tally, mut fresh, mut bytes) = (Vec::new(), Tally::default(), 0, 0);
        let imitated = |number: u32| number == 1 && self.plan().from.is_none();
        let generations = (1..=self.pending()).rev().take(WINDOW as usize);
        for number in generations.filter(|&number| number == self.pending() || !imitated(number)) {
            let files = self.folder.samples_of(number).read_dir().into_iter().flatten().flatten();
            let mut paths: Vec<_> = files.map(|file| file.path()).collect();
            paths.retain(|path| path.extension().is_some_and(|ending| ending == "lessons"));
            paths.sort();
            for paths in paths.chunks(AT_ONCE) {
                if number < self.pending() && bytes > MOST_BYTES {
                    break;
                }
                let read = paths.par_iter().map(|path| Samples::load(path));
                for samples in read.collect::<Vec<_>>() {
                    let samples = samples?;
                    if number == self.pending() {
                        tally.games += samples.tally.games;
                        tally.searched += samples.tally.searched;
                        fresh += samples.len();
                    }
                    bytes += samples.bytes();
                    if bytes <= MOST_BYTES {
                        window.push(samples);
                    }
                }
            }
        }
        Ok((window, tally, fresh))
    }

    /// Plays, learns and tests one more generation, taking up whatever was left unfinished.
    pub fn advance(
        &mut self,
        watch: &(dyn Fn(Stage, u32, u32) + Sync),
    ) -> Result<&Generation, TrainError> {
        let device = learner::find(self.device)?;
        let (_lock, number, mut clock) = (self.begin()?, self.pending(), Instant::now());
        let processor = cpu_time::ProcessTime::now();
        let mut lap = || std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f32();
        self.play((1, 1), watch)?;
        let playing = lap();

        let (window, tally, fresh) = self.window()?;
        let best = self.champions().last().map(|&best| self.model(best)).transpose()?;
        // Learning goes on from the latest model, even if that was not promoted.
        let latest = best.as_ref().map(|_| self.model(number - 1)).transpose()?;
        let course = Course {
            plan: self.plan(),
            device,
            start: latest.as_deref(),
            window: &window,
            fresh,
            generation: number,
            seed: self.seed(Stage::Learning),
        };
        let (model, [first_losses, losses]) = learner::learn(&course, watch)?;
        drop(window);
        folder::write(&self.folder.model(number), &model.to_bytes())?;
        let learning = lap();

        // Every generation meets the doctrine in the same games, so that the curve shows what it has learnt.
        let seeds = [self.seed(Stage::Testing), derive_seed(self.plan().seed, 0)];
        let candidate = policy(Arc::new(model));
        let meet = |rival, pairs, leg| {
            watch(Stage::Testing, leg, 2);
            gate::play([&candidate, &rival], &self.battles, pairs, seeds[leg as usize])
        };
        let against_best = best.map(|best| meet(policy(best), self.plan().pairs, 0)).transpose()?;
        let doctrine = "doctrine".parse().expect("it is built in");
        let against_doctrine = meet(doctrine, self.plan().pairs.div_ceil(2), 1)?;
        self.journal.generations.push(Generation {
            number,
            imitation: against_best.is_none(),
            games: tally.games,
            searched: tally.searched,
            first_losses,
            losses,
            against_best,
            against_doctrine,
            promoted: against_best.is_none_or(|result| result.score > 0.5),
            seconds: [playing, learning, lap()],
            processor_seconds: Some(processor.elapsed().as_secs_f32()),
        });
        self.save()?;
        // Samples that have left the window are of no more use.
        let stale = (number + 1).saturating_sub(WINDOW);
        let _ = std::fs::remove_dir_all(self.folder.samples_of(stale));
        Ok(&self.journal.generations[number as usize - 1])
    }
}
