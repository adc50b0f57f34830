//! Tunes the executor's habits by self-play, with simultaneous perturbation (Spall, 1992).
//!
//! It is open only for `examples/drill.rs`, and is no part of the crate's interface.

use crate::executor::{Habits, SCHOOLS};
use crate::planner::{Arena, Brief, Ground};
use rayon::prelude::*;
use sandtable_engine::{Rng, RuleSet, Scenario, Side, Visitor, derive_seed};

/// The logarithm of the factor by which each habit is tried higher and lower.
const NUDGE: f32 = 0.35;

/// The pairs of games between two steps.
const BATCH: usize = 64;

/// Plays two sets of habits against each other from both sides, and gives the first's lead in value.
type Duel = Box<dyn Fn([&Habits; 2], u64) -> f32 + Sync>;

struct Prepare;

impl Visitor for Prepare {
    type Output = (usize, Duel);

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let ground = Ground::new(start.view(Side::First));
        // Mostly a side goes where the points are, and sometimes straight at the enemy.
        let courses = Side::BOTH.map(|side| {
            let brief = Brief::new(ground.start.view(side), &ground.study);
            let plans =
                [brief.spread(), brief.hunt()].map(|plan| ground.course(brief.tidy(plan), side));
            [0, 0, 0, 1].map(|plan| plans[plan].clone())
        });
        let (school, arena) =
            (ground.study.school, Arena::new(&ground.start, &ground.study, &ground.adaptive));
        let duel = move |habits: [&Habits; 2], seed| {
            let (mut arena, mut rng) = (arena.clone(), Rng::new(seed));
            let courses = courses.each_ref().map(|courses| &courses[rng.below(courses.len())]);
            let value = |side: Side| {
                (arena.executors[side].habits, arena.executors[!side].habits) =
                    (*habits[0], *habits[1]);
                let end = arena.run(ground.start.view(side), courses, None, u16::MAX, seed);
                arena.judge(&end, side).value - 0.5
            };
            Side::BOTH.map(value).iter().sum()
        };
        (school, Box::new(duel))
    }
}

/// The table of habits, with those of the troops in these battles tuned for so many steps.
pub fn drill(
    battles: &[Scenario],
    steps: u32,
    rate: f32,
    seed: u64,
) -> impl serde::Serialize + use<> {
    let duels: Vec<_> = battles.iter().map(|battle| battle.visit(Prepare)).collect();
    let mut schools = *SCHOOLS;
    for step in 0..steps {
        let trial = |pair: usize| {
            let mut rng = Rng::new(derive_seed(seed, u64::from(step) << 16 | pair as u64));
            let (school, duel) = &duels[rng.below(duels.len())];
            let signs: Vec<_> =
                (0..size_of::<Habits>() / 4).map(|_| [-1.0_f32, 1.0][rng.below(2)]).collect();
            let [more, less] = [NUDGE, -NUDGE].map(|by| moved(schools.habits[*school], &signs, by));
            (*school, duel([&more, &less], rng.bits()), signs)
        };
        let trials: Vec<_> = (0..BATCH).into_par_iter().map(trial).collect();
        let rate = rate * (1.1 - step as f32 / steps as f32);
        for (school, lead, signs) in trials {
            schools.habits[school] = moved(schools.habits[school], &signs, rate * lead);
        }
    }
    schools
}

fn moved(mut habits: Habits, signs: &[f32], by: f32) -> Habits {
    let numbers: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut habits));
    numbers.iter_mut().zip(signs).for_each(|(number, sign)| *number *= libm::expf(sign * by));
    habits
}
