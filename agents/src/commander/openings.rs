//! Moves that are not on the menu. A table has no squares, so the best place to stop is seldom one of the
//! few that a menu can list. These are drawn by lot, and then again around the best so far.

use crate::doctrine::Doctrine;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::{
    Action, IntentKind, MENU_CAP, Posture, Presence, Rng, Stride, UnitInfo, View, Wargame,
};

/// The moves that are drawn in each round, and how far from a good one, in parts of the unit's move.
const ROUNDS: [(usize, f32); 3] = [(32, 1.0), (24, 0.3), (16, 0.1)];

/// The best so many, with those on the menu, are kept.
const KEPT: usize = 4;

/// Moves that end nearer together than this part of the unit's move count as one.
const ALIKE: f32 = 0.2;

/// A move, where and how it ends, and the doctrine's score for it.
struct Opening<O> {
    order: O,
    after: UnitInfo,
    score: f32,
}

/// The best few moves that a unit could make and that its menu lacks, with their scores. `scores` are the
/// doctrine's for the menu.
pub(super) fn openings<G: Wargame>(
    view: View<G>,
    unit: &UnitInfo,
    (menu, scores): (&[Action<G::Order>], &[f32]),
    doctrine: &mut Doctrine,
    rng: &mut Rng,
) -> Vec<(G::Order, f32)> {
    let opening = |(action, &score): (&Action<G::Order>, &f32)| {
        let forecast = view.forecast(&action.order);
        let is_plain = action.key.intent.kind() == IntentKind::Move
            && forecast.lands.is_none()
            && !forecast.rejoins;
        let after = forecast.after.filter(|after| {
            is_plain && after.lift == unit.lift && after.presence == Presence::OnTable
        })?;
        Some((*action, Opening { order: action.order, after, score }))
    };
    let (patterns, mut known): (Vec<_>, Vec<_>) =
        menu.iter().zip(scores).filter_map(opening).unzip();
    let Some(&pattern) = patterns.last() else { return Vec::new() };
    let (at, is_waiting) = (unit.footprint.centre, unit.presence == Presence::Waiting);
    let enemies =
        view.units().filter(|enemy| enemy.side != unit.side && enemy.presence == Presence::OnTable);
    let mut enemies: Vec<_> = enemies.map(|enemy| enemy.footprint.centre).collect();
    enemies.sort_by_key(|&enemy| at.distance(enemy));
    let pace = known.iter().map(|it| it.after.pace).fold(unit.pace, Distance::max).to_inches();
    for (round, (count, spread)) in ROUNDS.into_iter().enumerate() {
        known.sort_by(|a, b| b.score.total_cmp(&a.score));
        let draw = |_| {
            let like = &known[rng.below(known.len().min(4))].after;
            let (from, far) = match round {
                0 if !is_waiting => (at, (1.3 * rng.fraction().sqrt()).min(1.0)),
                _ => (like.footprint.centre, spread * rng.fraction().sqrt()),
            };
            let goal = from
                + Facing::from(rng.below(360) as i32)
                    .offset(Distance::ZERO, Distance((100.0 * pace * far) as i32));
            let ahead = |facing: Facing| goal + facing.offset(Distance::ZERO, Distance::inches(6));
            let face: Option<Point> =
                enemies.get(rng.below(4)).copied().or(Some(ahead(like.footprint.facing)));
            let stride = Stride::to(goal)
                .ending(face, Some(like.posture).filter(|&it| it != Posture::Dispersed));
            let mut action = pattern;
            action.order = if is_waiting {
                view.set_up(unit.id, &stride)
            } else {
                view.stride(unit.id, &stride)
            }?;
            Some(action)
        };
        let drawn: Vec<_> = [menu[0]].into_iter().chain((0..count).filter_map(draw)).collect();
        let scores = &mut [0.0; MENU_CAP][..drawn.len()];
        doctrine.score(view, &drawn, scores);
        known.extend(
            drawn.iter().zip(&*scores).skip(1).filter_map(opening).map(|(_, opening)| opening),
        );
    }
    known.sort_by(|a, b| b.score.total_cmp(&a.score));
    let apart = Distance((100.0 * pace * ALIKE) as i32);
    let mut kept: Vec<Opening<_>> = Vec::new();
    for opening in known {
        let is_alike = |other: &Opening<_>| {
            other.after.posture == opening.after.posture
                && other.after.footprint.centre.within(opening.after.footprint.centre, apart)
        };
        if kept.len() < KEPT && !kept.iter().any(is_alike) {
            kept.push(opening);
        }
    }
    kept.retain(|opening| menu.iter().all(|action| action.order != opening.order));
    kept.into_iter().map(|opening| (opening.order, opening.score)).collect()
}
