//! Where a unit should be, and how badly it is needed there.

use super::{engineering, tens};
use crate::doctrine::role::{Role, power};
use crate::doctrine::situation::{Situation, Stake, turns_to};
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
    pub(super) objective: Option<(usize, Stake)>,
}

impl Post {
    /// The tens of inches that `unit` would have to march from `from`.
    pub(super) fn to_go<G: Wargame>(self, view: View<G>, unit: &UnitInfo, from: Point) -> f32 {
        let straight = from.distance(self.at);
        if straight <= self.radius {
            return 0.0;
        }
        // The part inside the radius is taken to be as slow as the rest.
        tens(view.march(unit.id, from, self.at)) * (1.0 - tens(self.radius) / tens(straight))
    }

    pub(super) fn is_held(&self) -> bool {
        self.objective.is_some_and(|(_, stake)| stake.held)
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
    let leader = passenger.filter(|_| unit.arm == Arm::Carrier).unwrap_or(unit);
    let post = |unit| serving(view, situation, unit, leader);
    match passenger {
        Some(passenger) if unit.arm == Arm::Carrier => (None, post(passenger)),
        _ => (post(unit).filter(|_| unit.holds_ground), passenger.and_then(post)),
    }
}

/// The post of `unit` at the objective that `leader` has been given.
pub(super) fn serving<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    unit: &UnitInfo,
    leader: &UnitInfo,
) -> Option<Post> {
    let task = situation.task_of(leader.id);
    if unit.engineer
        && let Some((at, radius)) = engineering::job(view, situation, unit)
    {
        return Some(Post { at, radius, urgency: 1.0, objective: None });
    }
    let (number, stake) = task?;
    let objective = &view.board().objectives[number];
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
        power(enemy) > 0.0 && turns_to(enemy, enemy.footprint.centre, objective) <= 1.0 + turns
    };
    let quiet = stake.held && !situation.setting_up && !situation.enemies.iter().any(presses);
    Some(Post {
        at: objective.at,
        radius: objective.radius + stand_off,
        urgency: if quiet { AT_LEISURE } else { 1.0 },
        objective: Some((number, stake)),
    })
}
