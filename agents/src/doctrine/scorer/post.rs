//! Where a unit should be, and how badly it is needed there.

use super::obstacles;
use crate::distances::turns_to;
use crate::doctrine::objectives::Stake;
use crate::doctrine::role::Role;
use crate::doctrine::situation::Situation;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Arm, UnitInfo, View, Wargame};

/// The need to reach ground that is ours, with no enemy near it.
const AT_LEISURE: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Post {
    pub(super) at: Point,
    /// Within this distance it has arrived.
    pub(super) radius: Distance,
    pub(super) urgency: f32,
    /// The objective that it serves, unless it is a job for engineers.
    pub(super) stake: Option<Stake>,
}

impl Post {
    /// The tens of inches that `unit` would have to march from `from`.
    #[inline]
    pub(super) fn way_left<G: Wargame>(&self, view: View<G>, unit: &UnitInfo, from: Point) -> f32 {
        let straight = from.distance(self.at);
        if straight <= self.radius {
            return 0.0;
        }
        // The part inside the radius is taken to be as slow as the rest.
        view.march(unit.id, from, self.at).tens() * (1.0 - self.radius.tens() / straight.tens())
    }

    #[inline]
    pub(super) fn is_held(&self) -> bool {
        self.stake.is_some_and(|stake| stake.held)
    }

    /// Whether it is an objective that cannot wait.
    #[inline]
    pub(super) fn is_pressing(&self) -> bool {
        self.stake.is_some() && self.urgency > AT_LEISURE
    }
}

/// The posts of a unit and of its passenger. A truck or halftrack goes where its passenger is
/// wanted, and riders go where their tank does.
pub(super) fn of<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    unit: &UnitInfo,
    passenger: Option<&UnitInfo>,
) -> (Option<Post>, Option<Post>) {
    match passenger {
        Some(passenger) if unit.arm == Arm::Carrier => {
            (None, serving(view, situation, passenger, passenger))
        }
        None if unit.arm == Arm::Carrier && !unit.holds_ground => (None, None),
        _ => {
            let post = |one| serving(view, situation, one, unit);
            (post(unit), passenger.and_then(post))
        }
    }
}

/// The post of `unit` at the objective that `leader` has been given.
pub(super) fn serving<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    unit: &UnitInfo,
    leader: &UnitInfo,
) -> Option<Post> {
    if unit.engineer
        && let Some((at, radius)) = obstacles::job(view, situation, unit)
    {
        return Some(Post { at, radius, urgency: 1.0, stake: None });
    }
    let stake = *situation.tasks.of(leader.id)?;
    let objective = &view.board().objectives[stake.number];
    // Weapons serve an objective from as far off as they can cover it.
    let stand_off = match Role::of(unit) {
        _ if stake.exit => Distance::ZERO,
        Role::AntiTank => unit.range.min(Distance::inches(16)) / 2,
        Role::Mortars => (unit.range / 2).min(Distance::inches(24)),
        _ => Distance::ZERO,
    };
    // Ground is quiet while the unit could still get there before any enemy.
    let turns = turns_to(unit, unit.footprint.centre, objective).min(3.0);
    let presses = |enemy: &UnitInfo| {
        enemy.power() > 0.0 && turns_to(enemy, enemy.footprint.centre, objective) <= 1.0 + turns
    };
    let quiet = stake.held && !situation.setting_up && !situation.enemies.iter().any(presses);
    let urgency = if quiet { AT_LEISURE } else { 1.0 };
    Some(Post {
        at: objective.at,
        radius: objective.radius + stand_off,
        urgency,
        stake: Some(stake),
    })
}
