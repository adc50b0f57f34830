//! Transport: a lift is worth the turns that it saves, and ends where the danger begins.

use super::concealment::Suspects;
use super::post::{self, Post};
use super::subject::Subject;
use crate::distances::{apart, is_placed, nearest};
use crate::doctrine::terms::{Term, Terms};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Arm, Forecast, Presence, UnitInfo, Wargame};

/// The turns that unloading takes, and that loading must save before it is worth while.
const UNLOADING: f32 = 0.6;
const WORTH_LOADING: f32 = 1.5;
/// Weapons stay where they are put, so a walk is not reckoned at their true pace.
const SLOWEST_WALK: f32 = 2.0;
/// A carrier keeps this far from a likely ambush, and at most this far from a known enemy.
const FROM_SUSPECTS: Distance = Distance::inches(5);
const FROM_ENEMIES: Distance = Distance::inches(12);

/// Friends on foot who have far to go, each with its post.
pub(super) type Fares<'a> = ArrayVec<(&'a UnitInfo, Post), 4>;

impl<'a, G: Wargame> Subject<'a, G> {
    pub(super) fn fares(&self) -> Fares<'a> {
        let (situation, unit) = (self.situation, self.unit);
        if !matches!(unit.arm, Arm::Carrier | Arm::Armour) || self.passenger.is_some() {
            return Fares::new();
        }
        // A carrier takes any who walk, and a tank only infantry who are going its way.
        let rides = |friend: &&UnitInfo| {
            matches!(friend.arm, Arm::Foot | Arm::Gun | Arm::Mortar)
                && friend.pace < unit.pace
                && matches!(friend.presence, Presence::OnTable | Presence::Hidden)
                && (unit.arm == Arm::Carrier
                    || (friend.arm == Arm::Foot && situation.tasks.is_shared(friend.id, unit.id)))
        };
        let near = nearest::<_, 4>(situation.friends.iter().filter(rides), |friend| {
            friend.footprint.centre.distance(self.at)
        });
        near.into_iter()
            .filter_map(|friend| {
                Some((friend, post::serving(self.view, situation, friend, friend)?))
            })
            .collect()
    }

    fn turns_walking(&self, passenger: &UnitInfo, from: Point, post: &Post) -> f32 {
        10.0 * post.way_left(self.view, passenger, from)
            / passenger.pace.to_inches().max(SLOWEST_WALK)
    }

    /// The turns to ride as far as is safe, get down, and walk the rest.
    fn turns_riding(
        &self,
        passenger: &UnitInfo,
        from: Point,
        post: &Post,
        suspects: &Suspects,
    ) -> f32 {
        let to_go = post.way_left(self.view, self.unit, from);
        let straight = (from.distance(post.at) - post.radius).tens().max(1e-3);
        // Armour can go much closer than a truck.
        let caution = (2.0 / self.unit.resolve).clamp(0.3, 1.0);
        let enemies = self
            .threats
            .iter()
            .filter(|threat| threat.enemy.fire > 0.0 && threat.enemy.arm != Arm::Mortar);
        let enemies = enemies.map(|threat| {
            (
                threat.enemy.footprint.centre,
                threat.enemy.range.min(FROM_ENEMIES) + Distance::inches(3),
            )
        });
        let dangers = enemies.chain(suspects.sites.iter().map(|&site| (site, FROM_SUSPECTS)));
        let limits = dangers.filter_map(|(danger, reach)| {
            let (abreast, reach) = (danger.nearest_on(from, post.at), reach.tens() * caution);
            let aside = apart(abreast, danger);
            (aside < reach).then(|| apart(from, abreast) - (reach * reach - aside * aside).sqrt())
        });
        let ridden = (limits.fold(straight, f32::min) / straight).max(0.0);
        let riding = 10.0 * to_go * ridden / self.unit.pace.to_inches().max(0.5);
        riding + UNLOADING + (1.0 - ridden) * self.turns_walking(passenger, from, post)
    }

    #[inline]
    pub(super) fn lift(
        &self,
        after: &UnitInfo,
        forecast: &Forecast,
        fares: &Fares,
        suspects: &Suspects,
        terms: &mut Terms,
    ) {
        let at = after.footprint.centre;
        if !matches!(after.arm, Arm::Carrier | Arm::Armour) {
            return;
        }
        terms[Term::Mount] = f32::from(after.lift.is_some());
        if let Some((passenger, post)) = self.passenger.zip(self.drop) {
            let turns = match forecast.lands {
                Some(lands) => self.turns_walking(passenger, lands, &post),
                None => self.turns_riding(passenger, at, &post, suspects),
            };
            // Driving back counts twice, or a carrier under fire would shuttle to and fro.
            let lost = (apart(at, post.at) - apart(self.at, post.at)).max(0.0);
            let placed = is_placed(self.unit);
            terms[Term::Lift] =
                -turns.min(20.0) - f32::from(placed && forecast.lands.is_none()) * lost;
            return;
        }
        let gains = fares.iter().map(|(friend, post)| {
            let there = friend.footprint.centre;
            let riding = self.turns_riding(friend, there, post, suspects);
            let saved = post.urgency * (self.turns_walking(friend, there, post) - riding).min(6.0)
                - WORTH_LOADING;
            match after.lift {
                Some(passenger) if passenger == friend.id => {
                    saved.min(self.situation.turns_left + 0.5 - riding)
                }
                Some(_) => -WORTH_LOADING,
                // Only a truck or halftrack goes out of its way to fetch anyone.
                None if self.unit.arm == Arm::Armour
                    || riding > self.situation.turns_left - 1.0 =>
                {
                    0.0
                }
                None => {
                    0.4 * saved.max(0.0) / (1.0 + apart(at, there) / self.unit.pace.tens().max(0.1))
                }
            }
        });
        terms[Term::Lift] =
            gains.fold(if after.lift.is_some() { -WORTH_LOADING } else { 0.0 }, f32::max);
    }
}
