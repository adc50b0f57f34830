//! Practice: the instinct and the appraisal learn from games that they play against themselves.
//!
//! The appraisal learns from the games' ends, by TD(λ). The instinct learns what search would find: at some
//! decisions a few orders are tried on the same dice to the end of the turn, and it learns how their results
//! differ. The same dice are what make this quick; a policy gradient learnt far less in the same time.
//!
//! It is open only for `examples/practise.rs`, and is no part of the crate's interface.

mod descent;
mod memory;
mod table;

pub use crate::experience::Experience;

use descent::Descent;
use memory::Memory;
use rayon::prelude::*;
use sandtable_engine::{Rng, Scenario, derive_seed};
use table::{Lay, Table};

/// The games that are in progress at once. A step plays a stretch of each.
const TABLES: u64 = 24;

/// The games that are played at a table before another battle is laid out on it.
const SITTING: u32 = 12;

/// The rates of learning, for the instinct and for the appraisal.
const RATES: [f32; 2] = [0.0008, 0.0015];

struct Seat {
    table: Option<Box<dyn Table>>,
    slopes: Experience,
    memory: Memory,
    rng: Rng,
}

/// Practice in progress. One seed gives one result, on any number of threads.
pub struct Practice<'a> {
    /// What has been learnt so far.
    pub experience: Experience,
    battles: &'a [Scenario],
    seats: Vec<Seat>,
    /// One for each layer.
    descents: Vec<Descent>,
    steps: u32,
}

impl<'a> Practice<'a> {
    /// It draws its battles from these.
    pub fn new(experience: Experience, battles: &'a [Scenario], seed: u64) -> Self {
        let mut slopes = experience.clone();
        slopes.layers().for_each(|layer| layer.numbers().fill(0.0));
        let descents = slopes.layers().map(Descent::new).collect();
        let seat = |number| Seat {
            table: None,
            slopes: slopes.clone(),
            memory: Memory::default(),
            rng: Rng::new(derive_seed(seed, number)),
        };
        Self { experience, battles, seats: (0..TABLES).map(seat).collect(), descents, steps: 0 }
    }

    /// Plays on, and learns at this part of the full rate.
    pub fn step(&mut self, pace: f32) {
        let Self { experience, battles, seats, .. } = self;
        let play = |Seat { table, slopes, memory, rng }: &mut Seat| {
            slopes.layers().for_each(|layer| layer.numbers().fill(0.0));
            table.take_if(|table| table.games() >= SITTING);
            memory.recall(experience, slopes, rng);
            let lay = || battles[rng.below(battles.len())].visit(Lay(rng.bits()));
            table.get_or_insert_with(lay).play(experience, slopes, memory);
        };
        seats.par_iter_mut().with_max_len(1).for_each(play);
        self.steps += 1;
        self.descend(pace);
    }

    fn descend(&mut self, pace: f32) {
        let mut slopes = Vec::from_iter(self.descents.iter().map(|_| Vec::new()));
        for seat in &mut self.seats {
            slopes
                .iter_mut()
                .zip(seat.slopes.layers())
                .for_each(|(all, own)| all.push(&*own.numbers()));
        }
        // The first means of the squares are too low, so the first steps are kept short.
        let pace = pace * (self.steps as f32 / 200.0).min(1.0);
        let layers = self.experience.layers().zip(&mut self.descents).zip(slopes).enumerate();

        Vec::from_iter(layers).into_par_iter().for_each(|(number, ((layer, descent), slopes))| {
            descent.step(layer.numbers(), &slopes, pace * RATES[usize::from(number >= 3)]);
        });
    }
}

/// The instinct's score against the doctrine that it corrects, over so many pairs of games of a battle.
pub fn examine(experience: &Experience, battle: &Scenario, pairs: u32, seed: u64) -> f32 {
    battle.visit(Lay(seed)).examine(experience, pairs)
}

#[cfg(test)]
mod tests;
