//! One battle's games, and the samples in them.
//!
//! Values need many games and policies need search, so only a few decisions of each game are searched.
//! A sample's value is TD(λ): a blend of the teacher's later opinions and the result.

use crate::samples::{Sample, Samples, Tally};
use crate::teacher::Teacher;
use sandtable_agents::network::{Model, Network, Reader, Rollouts, Value};
use sandtable_agents::search::{Budget, Search, Verdict};
use sandtable_agents::{Agent, Spec};
use sandtable_engine::{MENU_CAP, Menu, Rng, RuleSet, SeededDice, Side, Visitor};
use std::sync::Arc;

/// The decisions in a small battle.
const DECISIONS: f32 = 8_000.0;
/// The part of the decisions that are searched.
const SEARCHED: f32 = 0.1;
/// The Gumbel noise on the others, in setting up and in play.
const NOISE: (f32, f32) = (0.7, 0.3);
/// How much of a sample's value comes from beyond the next sample.
const LAMBDA: f32 = 0.85;
/// The part of a small battle's decisions that give a sample in value alone.
const VALUED: f32 = 0.1;
/// The part of the games in which one side is a rival.
const RIVALLED: f32 = 0.3;
/// No gain is put at more than this many of the battle's usual gains.
const GREATEST_GAIN: f32 = 6.0;

/// A guide's logits are soft, to give search room. A policy's are this many times as sharp.
const SHARPNESS: f32 = 3.0;
/// How bad a hopeless action is does not matter.
pub(crate) const LEAST_LOGIT: f32 = -20.0;

/// The work of one battle.
pub(crate) struct SelfPlay<'a> {
    /// The teacher; with none, it is the doctrines.
    pub(crate) model: Option<&'a Arc<Model>>,
    /// For each side: earlier models, and the doctrines that suit it.
    pub(crate) rivals: [[&'a [Spec]; 2]; 2],
    pub(crate) simulations: u32,
    /// See [`crate::battles::cost`].
    pub(crate) cost: f32,
    pub(crate) rng: Rng,
}

impl Visitor for SelfPlay<'_> {
    type Output = Samples;

    fn visit<G: RuleSet>(self, start: &G) -> Samples {
        match self.model {
            _ if !G::TABLETOP => Samples::default(),
            Some(model) => Class::new(self, start, Network::new(model.clone(), start)).run(),
            None => Class::new(self, start, Rollouts::new(start)).run(),
        }
    }
}

struct Class<'a, G: RuleSet, T> {
    work: SelfPlay<'a>,
    start: &'a G,
    teacher: T,
    search: Search<G, T>,
    reader: Reader,
    samples: Vec<Sample>,
    /// The side of each sample of the game in play.
    sides: Vec<Side>,
    tally: Tally,
}

/// The place of the greatest logit, once each has had this much Gumbel noise.
fn draw(logits: &[f32], noise: f32, rng: &mut Rng) -> usize {
    let noisy = |logit| logit - noise * libm::logf(-libm::logf(rng.fraction().max(1e-9)));
    let places = logits.iter().map(noisy).enumerate();
    places.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
}

/// What each action gains over the policy's own mean. One that was not tried is presumed to gain nothing.
fn gains(logits: &[f32], verdict: &Verdict) -> impl Iterator<Item = f32> {
    let tried =
        logits.iter().zip(&verdict.values).filter_map(|(logit, value)| Some((logit, (*value)?)));
    let (mut sum, mut weight) = (0.0, f32::MIN_POSITIVE);
    for (&logit, value) in tried {
        (sum, weight) = (sum + libm::expf(logit) * value, weight + libm::expf(logit));
    }
    verdict.values.iter().map(move |value| value.map_or(0.0, |value| value - sum / weight))
}

impl<'a, G: RuleSet, T: Teacher<G>> Class<'a, G, T> {
    fn new(work: SelfPlay<'a>, start: &'a G, teacher: T) -> Self {
        let (search, reader) = (Search::new(start, teacher.clone()), Reader::new(start));
        let (samples, sides, tally) = Default::default();
        Self { work, start, teacher, search, reader, samples, sides, tally }
    }

    fn run(mut self) -> Samples {
        let mut decisions = 0;
        while (decisions as f32) < DECISIONS / self.work.cost {
            decisions += self.play().max(1);
            self.tally.games += 1;
        }
        // One order matters less in a large battle, and is no less worth learning.
        let gains = || self.samples.iter().flat_map(|sample| &sample.advice).map(|[_, gain]| gain);
        let tried = gains().filter(|&&gain| gain != 0.0).count().max(1) as f32;
        let usual = (gains().map(|gain| gain * gain).sum::<f32>() / tried).sqrt().max(1e-4);
        let mut samples = Samples::default();
        samples.tally = self.tally;
        for sample in &mut self.samples {
            for [_, gain] in &mut sample.advice {
                *gain = (*gain / usual).clamp(-GREATEST_GAIN, GREATEST_GAIN);
            }
            samples.push(sample);
        }
        samples
    }

    fn rival(&mut self) -> Option<(Side, Box<dyn Agent<G>>)> {
        let rng = &mut self.work.rng;
        let side = Side::BOTH[rng.below(2)];
        let pool = self.work.rivals[side][rng.below(2)];
        let spec = pool.get(rng.below(pool.len())).filter(|_| rng.fraction() < RIVALLED)?;
        Some((side, spec.agent(self.start, side)))
    }

    /// Plays one game, and gives the number of its decisions.
    fn play(&mut self) -> usize {
        let (mut game, mut menu, mut decisions) = (self.start.clone(), Menu::new(), 0);
        let (mut dice, mut rival) = (SeededDice::new(self.work.rng.bits()), self.rival());
        let mut turn = 0;
        while let Some(side) = game.to_act() {
            // Rollouts end as a turn begins, so those positions matter most.
            let fresh = std::mem::replace(&mut turn, game.standing().turn) != turn;
            let chance =
                if fresh && !game.board().turnless { 1.0 } else { VALUED / self.work.cost };
            if self.work.rng.fraction() < chance {
                let viewer = Side::BOTH[self.work.rng.below(2)];
                self.note(&game, viewer, &Menu::new(), Vec::new());
            }
            game.menu(&mut menu);
            let order = match &mut rival {
                _ if menu.len() == 1 => menu[0].order,
                Some((theirs, rival)) if *theirs == side => {
                    rival.choose(game.view(side), &menu, &mut self.work.rng)
                }
                _ => menu[self.choose(&game, side, &menu)].order,
            };
            if game.step(&order, &mut dice, &mut ()).is_err() {
                break;
            }
            decisions += 1;
        }
        self.settle(&game);
        decisions
    }

    fn choose(&mut self, game: &G, side: Side, menu: &Menu<G::Order>) -> usize {
        let (view, logits) = (game.view(side), &mut [0.0; MENU_CAP][..menu.len()]);
        self.teacher.logits(view, menu, logits);
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        logits.iter_mut().for_each(|logit| *logit -= top);
        let taught = &mut [0.0; MENU_CAP][..menu.len()];
        for (taught, logit) in taught.iter_mut().zip(&*logits) {
            *taught = (SHARPNESS * logit).max(LEAST_LOGIT);
        }
        let (rng, simulations) = (&mut self.work.rng, self.work.simulations);
        let lot = rng.fraction() / SEARCHED;
        if lot < 1.0 {
            let (entrants, budget) = (simulations as usize / 2, Budget::Simulations(simulations));
            let verdict = self.search.gumbel(view, menu, logits, entrants.min(16), budget, rng);
            let advice = taught.iter().zip(gains(taught, &verdict)).map(|(&a, b)| [a, b]).collect();
            self.note(game, side, menu, advice);
            self.tally.searched += 1;
            return verdict.best;
        } else if T::IMITATED && lot < 1.5 {
            self.note(game, side, menu, taught.iter().map(|&logit| [logit, 0.0]).collect());
        }
        let noise = if game.standing().turn == 0 { NOISE.0 } else { NOISE.1 };
        draw(taught, noise, &mut self.work.rng)
    }

    /// Keeps a position, with the teacher's opinion of it for now.
    fn note(&mut self, game: &G, side: Side, menu: &Menu<G::Order>, advice: Vec<[f32; 2]>) {
        let mut sample =
            Sample { value: self.teacher.opinion(game, side), advice, ..Sample::default() };
        self.reader.read(game.view(side), menu, &mut sample.position);
        self.samples.push(sample);
        self.sides.push(side);
    }

    /// Puts what came after each of a finished game's samples in place of the teacher's opinion.
    fn settle(&mut self, game: &G) {
        let for_first = |value: Value, side| match side {
            Side::First => value,
            Side::Second => Value { lead: -value.lead, score: 1.0 - value.score },
        };
        let mut after = self.teacher.opinion(game, Side::First);
        for (sample, side) in self.samples.iter_mut().rev().zip(self.sides.drain(..).rev()) {
            let opinion = for_first(sample.value, side);
            sample.value = for_first(after, side);
            after.lead += (1.0 - LAMBDA) * (opinion.lead - after.lead);
            after.score += (1.0 - LAMBDA) * (opinion.score - after.score);
        }
    }
}
