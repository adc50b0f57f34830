//! Keeping company: together, abreast, on the enemy's flank, beside the other arm, and between the
//! enemy and those who cannot fight.

use super::subject::Subject;
use crate::distances::{apart, is_placed, middle, nearest};
use crate::doctrine::role::Role;
use crate::doctrine::terms::{Term, Terms};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::{Arm, Goal, Presence, UnitInfo, Wargame};
use std::cmp::Reverse;

/// Friends this near, in tens of inches, are together.
const TOGETHER: f32 = 0.6;
/// A gun this near to infantry is escorted.
const BESIDE: f32 = 0.25;
/// An enemy this near to the edge of an objective has broken in.
const BROKEN_IN: Distance = Distance::inches(8);
/// Friends whose middles are farther apart than this are not shoulder to shoulder.
const NEIGHBOURING: Distance = Distance::inches(12);

/// The friends that a unit takes its bearings from.
#[derive(Default)]
pub(super) struct Company<'a> {
    /// The middle of those that it keeps together with.
    fellows: Option<Point>,
    /// How far from the enemy its comrades will be, once they have moved.
    pub(super) pack: Option<f32>,
    /// The bearing from the enemy that it should come in on, if it is a horn.
    horn: Option<Facing>,
    /// Those of the other arm that it could form a screen with.
    partners: ArrayVec<&'a UnitInfo, 4>,
    /// The enemy nearest to it that has broken in to ground that began as ours.
    intruder: Option<Point>,
}

impl<'a, G: Wargame> Subject<'a, G> {
    pub(super) fn company(&self) -> Company<'a> {
        let (situation, unit, enemy) = (self.situation, self.unit, self.situation.enemy_centre);
        if self.errand.is_some() {
            return Company::default();
        }
        let others = situation.friends.iter().filter(|friend| {
            friend.id != unit.id && matches!(friend.presence, Presence::OnTable | Presence::Hidden)
        });
        // Its comrades have its role, but loaded carriers keep station on the tanks.
        let role =
            if self.post.is_none() && self.drop.is_some() { Role::Armour } else { Role::of(unit) };
        let comrades = others.clone().filter(|friend| Role::of(friend) == role);

        // Its fellows are the comrades bound for its objective or, with none, the whole force.
        let leader = if self.post.is_none() { self.passenger.unwrap_or(unit) } else { unit };
        let fellows =
            comrades.clone().filter(|friend| situation.tasks.is_shared(friend.id, leader.id));
        let settled = |friend: &UnitInfo| {
            let at = friend.footprint.centre;
            // Those yet to move are taken to be half a move on.
            let goal =
                self.post.or(self.drop).filter(|_| friend.yet_to_move).map_or(at, |post| post.at);
            (at.toward(goal, (friend.pace / 2).min(at.distance(goal))), friend.power())
        };
        let force =
            || middle(others.clone().map(|friend| (friend.footprint.centre, friend.power())));

        let active =
            comrades.filter(|friend| friend.presence == Presence::OnTable && !friend.shaken);
        let (sum, total) = active.clone().fold((0.0, 0.0), |(sum, total), friend| {
            let stride = if friend.yet_to_move { friend.pace.tens() } else { 0.0 };
            let away = apart(friend.footprint.centre, enemy) - stride;
            (sum + friend.power() * away, total + friend.power())
        });
        let partner = |friend: &&UnitInfo| {
            matches!((unit.arm, friend.arm), (Arm::Armour, Arm::Foot) | (Arm::Foot, Arm::Armour))
        };
        Company {
            fellows: middle(fellows.map(settled)).or_else(force),
            pack: (total > 0.0).then(|| sum / total),
            horn: self.weighs(Term::Envelop).then(|| self.horn(active)).flatten(),
            partners: nearest(others.clone().filter(partner), |friend| {
                friend.footprint.centre.distance(self.at)
            }),
            intruder: self.weighs(Term::Counter).then(|| self.intruder()).flatten(),
        }
    }

    /// The strongest of the comrades is the chest; the rest swing out to whichever side they are on.
    fn horn(&self, comrades: impl Iterator<Item = &'a UnitInfo>) -> Option<Facing> {
        let (unit, enemy) = (self.unit, self.situation.enemy_centre);
        let rank = |unit: &UnitInfo| (unit.strength, Reverse(unit.id));
        let chest =
            comrades.max_by_key(|friend| rank(friend)).filter(|chest| rank(chest) > rank(unit))?;
        let axis = Facing::between(enemy, chest.footprint.centre);
        let right = match is_placed(unit) {
            true => Facing::between(enemy, self.at).angle_to(axis.turned(90)) < 90,
            false => unit.id.0.is_multiple_of(2),
        };
        Some(axis.turned(if right { 90 } else { -90 }))
    }

    fn intruder(&self) -> Option<Point> {
        let ours = self.view.board().objectives.iter().filter(|objective| {
            matches!(objective.goal, Goal::Hold { held_by, .. } if held_by == Some(self.unit.side))
        });
        let enemies = self.situation.enemies.iter().map(|enemy| enemy.footprint.centre);
        let intruders = enemies
            .filter(|at| ours.clone().any(|goal| at.within(goal.at, goal.radius + BROKEN_IN)));
        intruders.min_by_key(|at| at.distance(self.at))
    }

    #[inline]
    pub(super) fn keep_company(&self, after: &UnitInfo, company: &Company, terms: &mut Terms) {
        let (at, enemy) = (after.footprint.centre, self.situation.enemy_centre);
        if let Some(fellows) = company.fellows {
            terms[Term::Cohesion] = -(apart(at, fellows) - TOGETHER).clamp(0.0, 3.0);
        }
        if let Some(pack) = company.pack.filter(|_| after.presence != Presence::Hidden) {
            terms[Term::Abreast] = -(pack - apart(at, enemy) - 0.3).clamp(0.0, 1.0);
        }
        if self.weighs(Term::Escort) {
            // Only a gun that reaches no farther than the rifles needs to be up with them.
            let rifles = self.friends.iter().filter(|friend| Role::of(friend) == Role::Line);
            let escorts = rifles.filter(|friend| friend.range >= after.range);
            let away = escorts.map(|friend| friend.footprint.distance(at)).min();
            terms[Term::Escort] = away.map_or(0.0, |away| -(away.tens() - BESIDE).max(0.0).sqrt());
        }
        if let Some(horn) = company.horn {
            terms[Term::Envelop] = -f32::from(Facing::between(enemy, at).angle_to(horn)) / 90.0;
        }
        let beside = |friend: &&UnitInfo| {
            let (ours, theirs) = (&after.footprint, &friend.footprint);
            let line = theirs.centre - at;
            !friend.yet_to_move
                && line.x.abs() <= (ours.half_width + theirs.half_width).0 + 20
                && line.y.abs() <= (ours.half_depth + theirs.half_depth).0 + 20
        };
        terms[Term::Screen] = f32::from(company.partners.iter().any(beside));
        if let Some(reach) = self.kit.shoulder {
            let abreast = self.friends.iter().filter(|friend| {
                friend.footprint.centre.within(at, NEIGHBOURING)
                    && friend.footprint.gap(&after.footprint) <= reach
            });
            // One that has yet to move may not stay.
            let count: f32 = abreast.map(|friend| if friend.yet_to_move { 0.4 } else { 1.0 }).sum();
            terms[Term::Shoulder] = count.min(2.0).sqrt();
        }
        if let Some(intruder) = company.intruder {
            terms[Term::Counter] = -(apart(at, intruder) - 0.5 * after.range.tens()).max(0.0);
        }
    }

    /// An escort keeps with its train, and a train goes no nearer to the enemy than its escort is.
    #[inline]
    pub(super) fn protect(&self, after: &UnitInfo, terms: &mut Terms) {
        let (situation, at) = (self.situation, after.footprint.centre);
        if !situation.has_trains {
            return;
        }
        if after.arm == Arm::Train {
            let clearance = |at: Point| {
                let enemies = situation.enemies.iter().filter(|enemy| !enemy.shaken);
                enemies.map(|enemy| enemy.footprint.distance(at).tens()).fold(3.0, f32::min)
            };
            let escorts = self.friends.iter().filter(|friend| friend.holds_ground);
            let screen = escorts.map(|escort| clearance(escort.footprint.centre)).reduce(f32::min);
            terms[Term::Guard] =
                screen.map_or(0.0, |screen| -2.0 * (screen - clearance(at)).max(0.0));
        } else if self.role != Role::Escorted {
            let trains = situation.friends.iter().filter(|friend| friend.arm == Arm::Train);
            let away = trains.map(|train| train.footprint.distance(at)).min();
            terms[Term::Guard] = away.map_or(0.0, |away| -(away.tens() - TOGETHER).max(0.0));
        }
    }
}
