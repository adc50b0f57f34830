//! The network's own games. Values need many games and orders need search, so few decisions are searched.
//!
//! At one that is, a few orders are drawn from its own odds, and each is played to the end of the turn, on the same dice.
//! All get the same number of games: to drop the losers early would make a risky order seem worse than it is.

use super::league::Rival;
use super::notebook::{Notebook, Players};
use super::{DECISIONS, LEAST_LOGIT, Lesson, Sparring};
use crate::agent::{Agent, best, gumbel};
use crate::executor::{Course, Executor, Why};
use crate::network::{HEAT, Hands, Network, Value};
use crate::openings::Openings;
use crate::planner::{Brief, Ground, freed};
use crate::search::Guide;
use sandtable_engine::{Action, MENU_CAP, Menu, Rng, RuleSet, Side, View, derive_seed};

/// The part of the decisions that are searched.
const SEARCHED: f32 = 0.12;
/// The most orders that are tried at one.
const TRIED: usize = 6;
/// The Gumbel noise on its choices. Without strange orders in its games, the value could not learn what they lead to.
const NOISE: f32 = 1.0;
/// No gain is put at more than this many of the battle's usual gains.
const GREATEST_GAIN: f32 = 6.0;
/// Where one side is sure to win, the differences are not magnified more than they are at this.
const LEAST_USUAL_GAIN: f32 = 0.01;
/// In one battle in this many, a side follows a plan.
const PLANNED: usize = 6;
/// One search in this many is offered moves that are off the menu, and that many of them.
const OPENINGS: (usize, usize) = (5, 3);

struct Pupil<G: RuleSet> {
    network: Network<G>,
    rival: Option<(Side, Box<dyn Agent<G>>)>,
    /// It gives the orders of one side's troops who have no free hand.
    executor: Option<(Ground<G>, Executor<G>)>,
    simulations: usize,
}

impl<G: RuleSet> Pupil<G> {
    /// Gives a side a plan by lot, for one game.
    fn brief(&mut self, ground: &Ground<G>, side: Side, rng: &mut Rng) {
        let brief = Brief::new(ground.start.view(side), &ground.study);
        let mut plans = brief.proposals(rng);
        let plan = brief.tidy(freed(plans.swap_remove(rng.below(plans.len()) * rng.below(2))));
        let executor = Executor::new(brief.view, &ground.study, ground.course(plan, side));
        self.executor = Some((ground.clone(), executor));
    }

    fn follow(&mut self) {
        let course = self.executor.as_ref().map(|(_, executor)| (&executor.course, Hands::Skilled));
        self.network.reader.follow(course);
    }

    /// Tries some orders from the menu that the network has just scored, and makes a lesson of how they differ.
    fn search(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        scores: &[f32],
        notes: &mut Notebook<G>,
        rng: &mut Rng,
    ) {
        let mut actions = menu.to_vec();
        if rng.below(OPENINGS.0) == 0
            && let Some(openings) = Openings::new(view, menu, scores)
        {
            actions.extend((0..OPENINGS.1).filter_map(|_| openings.any(rng)));
            actions.truncate(MENU_CAP);
        }
        let mut logits = scores.to_vec();
        if actions.len() > menu.len() {
            logits.resize(actions.len(), 0.0);
            self.network.score(view, &actions, &mut logits);
        }
        let position = self.network.position.clone();
        let top = logits[best(logits.iter().copied())];
        let mut advice = Vec::from_iter(logits.iter().map(|it| [(it - top).max(LEAST_LOGIT), 0.0]));
        let mut lots =
            Vec::from_iter(advice.iter().map(|[logit, _]| logit / HEAT + gumbel(rng)).enumerate());
        lots.sort_by(|a, b| b.1.total_cmp(&a.1));
        lots.truncate(self.simulations.min(TRIED));

        let (rounds, seed) = (self.simulations / lots.len(), rng.bits());
        self.network.prepare(view, menu);
        let mut worth = |place: usize, round: usize| {
            let (mut ahead, mut dice, mut rng) =
                view.suppose(Some(&actions[place].order), derive_seed(seed, round as u64));
            self.network.evaluate(&mut ahead, view.side(), &mut dice, &mut rng)
        };
        for (place, lot) in &mut lots {
            *lot = (0..rounds).map(|round| worth(*place, round)).sum::<f32>() / rounds as f32;
        }
        let mean = lots.iter().map(|(_, worth)| worth).sum::<f32>() / lots.len() as f32;
        for (place, worth) in lots {
            advice[place][1] = if worth == mean { f32::MIN_POSITIVE } else { worth - mean };
        }
        notes.harvest.lessons.push(Lesson { position, advice, ..Lesson::default() });
        notes.harvest.searched += 1;
    }
}

impl<G: RuleSet> Players<G> for Pupil<G> {
    fn choose(
        &mut self,
        game: &G,
        side: Side,
        menu: &Menu<G::Order>,
        notes: &mut Notebook<G>,
        rng: &mut Rng,
    ) -> G::Order {
        let view = game.view(side);
        if let Some((_, rival)) = self.rival.as_mut().filter(|(theirs, _)| *theirs == side) {
            return rival.choose(view, menu, rng);
        }
        if let Some((ground, executor)) = &mut self.executor
            && executor.course.scheme.side == side
        {
            ground.keep_up(view, executor);
            executor.forget();
            let order = executor.decide(view, rng);
            if executor.why != Why::Doctrine && view.check(&order).is_ok() {
                return order;
            }
        }
        if menu.len() == 1 {
            return menu[0].order;
        }
        let scores = &mut [0.0; MENU_CAP][..menu.len()];
        self.follow();
        self.network.score(view, menu, scores);
        if rng.fraction() < SEARCHED {
            self.search(view, menu, scores, notes, rng);
        }
        menu[best(scores.iter().map(|score| score + NOISE * gumbel(rng)))].order
    }

    fn course(&self, side: Side) -> Option<&Course> {
        self.executor.as_ref().map(|(_, it)| &it.course).filter(|course| course.scheme.side == side)
    }

    fn opinion(&mut self, game: &G, side: Side) -> Value {
        self.follow();
        self.network.value(game, side)
    }
}

pub(super) fn play<G: RuleSet>(start: &G, notebook: &mut Notebook<G>, work: &mut Sparring) {
    let mut network = Network::new(work.models[0].clone(), start);
    let mut rival = Rival::draw(start, &mut network, work);
    let (rng, simulations) = (&mut work.rng, work.simulations as usize);
    let side = rival.as_ref().map_or(Side::BOTH[rng.below(2)], |rival| !rival.side);
    let ground = (rng.below(PLANNED) == 0).then(|| Ground::new(start.view(side)));
    let mut pupil = Pupil { network, rival: None, executor: None, simulations };
    let mut done = 0.0;
    while done < 1.0 {
        pupil.rival = rival.as_mut().map(|rival| (rival.side, rival.next(start, rng)));
        ground.iter().for_each(|ground| pupil.brief(ground, side, rng));
        let (decisions, result) = notebook.play(start, &mut pupil, rng);
        rival.iter_mut().for_each(|rival| rival.learn(result));
        done += decisions.max(1) as f32 * work.cost / DECISIONS;
    }

    // One order matters less in a large battle, and is no less worth learning.
    let advice = notebook.harvest.lessons.iter_mut().flat_map(|lesson| &mut lesson.advice);
    let gains = Vec::from_iter(advice.map(|[_, gain]| gain).filter(|gain| **gain != 0.0));
    let square = gains.iter().map(|gain| **gain * **gain).sum::<f32>() / gains.len().max(1) as f32;
    for gain in gains {
        let size = (gain.abs() / square.sqrt().max(LEAST_USUAL_GAIN)).clamp(1e-3, GREATEST_GAIN);
        *gain = size.copysign(*gain);
    }
}
