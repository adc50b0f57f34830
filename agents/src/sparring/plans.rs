//! Lessons about plans: how some compare in the planner's own games, and how those end from part of the way.

use super::notebook::Notebook;
use crate::network::{Hands, MERIT};
use crate::planner::{Beliefs, Brief, Planner};
use sandtable_engine::{Rng, RuleSet, View, derive_seed};

/// The plans in a race, and the games of each.
const PLANS: usize = 8;
const GAMES: usize = 3;

/// The enemy of a game is drawn from this many, among which each kind is as common as it is likely.
const ENEMIES: usize = 20;

pub(super) fn race<G: RuleSet>(
    start: &G,
    view: View<G>,
    notebook: &mut Notebook<G>,
    rng: &mut Rng,
) {
    let (side, turn) = (view.side(), view.standing().turn);
    let mut planner = Planner::new(start.view(side), 1, None);
    if planner.ground.keep_up(view, &mut planner.arenas[0].executors[side]) {
        planner.arenas[0].restudy(&planner.ground.study);
    }
    let opposition = planner.opposition(view, &Beliefs::default(), rng);
    let (ground, arena) = (&planner.ground, &mut planner.arenas[0]);
    let (brief, enemies) = (Brief::new(view, &ground.study), opposition.schedule(ENEMIES));
    let plans = brief.ideas(rng);
    let games = [(); GAMES].map(|()| (enemies[rng.below(ENEMIES)], rng.bits()));
    let left = usize::from(view.board().turns.saturating_sub(turn));

    let mut results = Vec::new();
    for number in 0..PLANS {
        // The first is the usual plan, and one in three of the rest is changed.
        let plan = &plans[rng.below(plans.len()) * number.min(1)];
        let is_changed = number > 0 && view.mission().is_none() && rng.below(3) == 0;
        let plan = if is_changed { brief.mutate(plan, rng) } else { plan.clone() };
        let (course, mut value) = (ground.course(brief.tidy(plan), side), 0.0);
        for (enemy, seed) in games {
            // Every plan is stopped at the same turn, so that all have the same dice after it too.
            let until = turn + 1 + Rng::new(derive_seed(seed, 0)).below(left) as u16;
            let halfway = arena.run(view, [&course, enemy], None, until, seed);
            let courses = arena.executors.each_ref().map(|executor| executor.course.clone());
            let end = arena.run(halfway.view(side), courses.each_ref(), None, u16::MAX, !seed);
            value += arena.judge(&end, side).value / GAMES as f32;
            if halfway.to_act().is_some() {
                let result = notebook.reader.result(&end, side);
                notebook
                    .note(halfway.view(side), Some((&courses[side], Hands::Executors)), &[])
                    .value = result;
            }
        }
        results.push((course, value));
    }
    let mean = results.iter().map(|(_, value)| value).sum::<f32>() / PLANS as f32;
    for (course, value) in results {
        notebook.note(view, Some((&course, Hands::Executors)), &[]).merit =
            Some(MERIT * (value - mean));
    }
}
