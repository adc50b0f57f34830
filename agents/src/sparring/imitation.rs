//! The first lessons: the commander's orders, with the plan that they serve.
//!
//! Its games are too slow to give many, so its instinct then plays more alone, and the appraisal judges all.

use super::notebook::{Notebook, Players};
use super::{DECISIONS, LEAST_LOGIT, Sparring};
use crate::agent::{Agent, best};
use crate::commander::{Commander, Thought};
use crate::doctrine::Doctrine;
use crate::executor::Course;
use crate::network::{Hands, Uses, Value};
use crate::rollouts::Rollouts;
use sandtable_engine::{Action, MENU_CAP, Menu, Rng, RuleSet, Side, View};

/// The part of a battle's decisions that are the commander's.
const COMMANDED: f32 = 0.04;

/// In a battle that costs more than this, it thinks at level 2 and not 3.
const LARGE: f32 = 2.5;

/// What the commander's choice adds to the instinct's logit.
const CHOSEN: f32 = 5.0;

/// The part of the instinct's decisions that are kept.
const KEPT: f32 = 0.25;

struct Teachers<G: RuleSet> {
    commanders: Option<[Commander<G>; 2]>,
    instincts: [Doctrine; 2],
    judge: Rollouts<G>,
}

/// The place on the menu of an order or, if it is a move that is not there, of the unit's nearest.
fn likest<G: RuleSet>(view: View<G>, menu: &[Action<G::Order>], order: &G::Order) -> Option<usize> {
    menu.iter().position(|action| action.order == *order).or_else(|| {
        let meant = view.forecast(order);
        let after = meant.after?;
        let miss = |action: &Action<G::Order>| {
            let forecast = view.forecast(&action.order);
            let other =
                forecast.after.filter(|it| it.id == after.id && forecast.target == meant.target)?;
            let apart = other.footprint.centre.distance(after.footprint.centre).to_inches();
            Some(apart + if other.posture == after.posture { 0.0 } else { 3.0 })
        };
        let place = best(menu.iter().map(|action| -miss(action).unwrap_or(f32::MAX)));
        miss(&menu[place]).map(|_| place)
    })
}

impl<G: RuleSet> Players<G> for Teachers<G> {
    fn choose(
        &mut self,
        game: &G,
        side: Side,
        menu: &Menu<G::Order>,
        notes: &mut Notebook<G>,
        rng: &mut Rng,
    ) -> G::Order {
        let view = game.view(side);
        let (order, chosen) = match &mut self.commanders {
            Some(commanders) => {
                let order = commanders[side].choose(view, menu, rng);
                (order, likest(view, menu, &order))
            }
            None => (self.instincts[side].choose(view, menu, rng), None),
        };
        if menu.len() > 1 && (chosen.is_some() || rng.fraction() < KEPT) {
            notes.harvest.searched += u64::from(chosen.is_some());
            let (logits, instinct) =
                (&mut [0.0; MENU_CAP][..menu.len()], &mut self.instincts[side]);
            let course = self.commanders.as_ref().map(|commanders| commanders[side].course());
            instinct.direct(course.into_iter().flat_map(Course::directions));
            instinct.logits(view, menu, logits);
            instinct.direct(std::iter::empty());
            let top = logits[best(logits.iter().copied())];
            let advice = logits.iter().enumerate().map(|(place, logit)| {
                [(logit - top).max(LEAST_LOGIT), if chosen == Some(place) { CHOSEN } else { 0.0 }]
            });
            notes.note(view, course.map(|it| (it, Hands::Skilled)), menu).advice = advice.collect();
        }
        order
    }

    fn course(&self, side: Side) -> Option<&Course> {
        self.commanders.as_ref().map(|commanders| commanders[side].course())
    }

    fn opinion(&mut self, game: &G, side: Side) -> Value {
        self.judge.value(game, side)
    }
}

pub(super) fn play<G: RuleSet>(start: &G, notebook: &mut Notebook<G>, work: &mut Sparring) {
    let level = if work.cost > LARGE { 2 } else { 3 };
    // A run from nothing owes nothing to the shipped network.
    let thought = Thought { threads: 1, uses: Uses::NONE, ..Thought::level(level) };
    let mut teachers = Teachers {
        commanders: None,
        instincts: Side::BOTH.map(|side| {
            let mut doctrine = Doctrine::of_side(start.view(side), None);
            doctrine.is_seasoned = true;
            doctrine
        }),
        judge: Rollouts::new(start),
    };
    let mut done = 0.0;
    while done < 1.0 {
        let commander = |side| Commander::new(start.view(side), thought, None, None);
        teachers.commanders = (done < COMMANDED).then(|| Side::BOTH.map(commander));
        let (decisions, _) = notebook.play(start, &mut teachers, &mut work.rng);
        done += decisions.max(1) as f32 * work.cost / DECISIONS;
    }
}
