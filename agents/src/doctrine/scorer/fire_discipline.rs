//! Whether to fire now: what a shot gives up, massing with friends, and waiting for a better one.

use super::subject::Subject;
use crate::doctrine::terms::{Term, Terms};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Forecast, Presence, UnitInfo, Wargame};

/// What a pin is worth beside a kill, when planning a concentration.
const PIN: f32 = 0.25;
/// A concentration is planned with at most this many friends.
const MOST_HELPERS: usize = 5;
/// The range, between centres, that an ambush waits for.
const CLOSE: Distance = Distance::inches(5);
/// No weight of fire can be counted on to kill more than this part of its target.
const SUREST: f32 = 0.8;

/// What any shot of a unit's gives up.
#[derive(Default)]
pub(super) struct Cost {
    /// The move that it forgoes.
    moving: Terms,
    /// The points that its best shot in its own turn would earn.
    best_shot: f32,
    /// Those that it would earn from hiding, were the enemy to come on to close range.
    ambush: f32,
}

impl<G: Wargame> Subject<'_, G> {
    pub(super) fn cost_of_firing(&self) -> Cost {
        let (unit, mut cost) = (self.unit, Cost::default());
        if unit.presence == Presence::Hidden && self.weighs(Term::Patience) {
            cost.ambush = self.ambush();
        }
        if !unit.fires_or_moves {
            return cost;
        }
        let (terms, contacts) = (&mut cost.moving, self.contacts(unit, None));
        // A shot at a mover leaves the unit its next move, and takes the place of its next shot.
        let reacts = !unit.yet_to_move;
        let fire = self.firefight(unit, &contacts, [reacts, !reacts]);
        cost.best_shot = fire.given;
        if let Some(post) = self.post.or(self.drop) {
            let to_go = post.way_left(self.view, unit, self.at);
            let turns = 10.0 * to_go / unit.pace.to_inches().max(0.5);
            let slack = self.situation.turns_left + 1.0 - turns;
            if slack >= 0.0 && turns > 0.0 {
                terms[Term::Tempo] = -post.urgency * turns.min(1.0);
                terms[Term::Deadline] =
                    -f32::from(post.is_pressing()) * (2.0 - slack).clamp(0.0, 1.0);
            }
        }
        if reacts {
            return cost;
        }
        if let Some((passenger, post)) = self.passenger.zip(self.drop) {
            // Passengers who have arrived are doing nothing until they are set down.
            let arrived = post.way_left(self.view, unit, self.at) < 0.3;
            terms[Term::Lift] = -f32::from(arrived) * passenger.points() * self.scale * 3.0;
        }
        terms[Term::Seize] = -self.seizing_by_a_move() * self.scale;
        terms[Term::Poise] = -self.best_charge(unit, &contacts) * self.scale;
        terms[Term::Evade] = -fire.taken;
        cost
    }

    /// Adds the merits of firing now, to those of the place where the unit stands.
    #[inline]
    pub(super) fn open_fire(&self, forecast: &Forecast, cost: &Cost, terms: &mut Terms) {
        if self.unit.presence == Presence::Hidden {
            // To fire is to be seen. It loses what hiding was counted for, or else what it might be.
            terms[Term::Lurk] = if terms[Term::Lurk] > 0.0 { 0.0 } else { -self.time_to_wait() };
        }
        terms[Term::Thrift] = -self.price_of_a_volley();
        // Fire at a mover may take the place of the unit's own order.
        let is_its_order =
            forecast.bound.is_none() || self.view.is_general() && self.unit.yet_to_move;
        if is_its_order && self.unit.fires_or_moves {
            terms.add(&cost.moving, 1.0);
        }
        let Some(target) = self.situation.unit(forecast.target) else { return };
        if self.weighs(Term::Mass) {
            terms[Term::Mass] = self.massing(target, forecast) * self.prize(target) * self.scale;
        }
        let now = self.earnings(forecast.weight, target);
        if cost.ambush > now {
            terms[Term::Ambush] -= (cost.ambush - now) * self.scale;
        }
        if let Some(end) = forecast.bound {
            // Its next shot matters less if it will have to move then.
            let later = self.shot_at(target, end).max(cost.best_shot);
            terms[Term::Forgo] = -later * self.scale * (1.0 + 0.7 * cost.moving[Term::Tempo]);
        } else if self.weighs(Term::Patience) {
            terms[Term::Patience] = -(self.better_shot(target) - now).max(0.0) * self.scale;
        }
    }

    /// What a counted volley might do later: the fewer that are left, the better a shot must be.
    /// The last is kept for a charge.
    #[inline]
    pub(super) fn price_of_a_volley(&self) -> f32 {
        let (unit, situation) = (self.unit, self.situation);
        let scarce = |&volleys: &u8| f32::from(volleys) < situation.turns_left + 1.0;
        let share = match self.kit.volleys.filter(scarce) {
            None => return 0.0,
            Some(0 | 1) if !unit.throws() && unit.disciplined => 1.1,
            Some(0..=2) => 0.65,
            Some(_) => 0.45,
        };
        let enemies = situation.enemies.iter().chain(&situation.unseen);
        let cheapest = enemies.map(|enemy| enemy.worth).reduce(f32::min).unwrap_or_default();
        share * unit.fire * cheapest * self.scale
    }

    /// The points that fire of this weight should earn.
    fn earnings(&self, weight: f32, target: &UnitInfo) -> f32 {
        weight.min(SUREST * f32::from(target.strength)) * self.prize(target)
    }

    /// The points that the unit's fire should earn, were `target` at a point.
    fn shot_at(&self, target: &UnitInfo, at: Point) -> f32 {
        self.earnings(self.view.firepower((self.unit.id, self.at), (target.id, at)), target)
    }

    /// The unit's fair share of the best concentration that friends could still complete, beyond
    /// what its own shot does alone. Fire that can raise the odds no further earns nothing.
    fn massing(&self, target: &UnitInfo, forecast: &Forecast) -> f32 {
        let value = |weight| {
            let toll = self.view.toll(weight);
            toll.kills + PIN * toll.pins
        };
        let there = forecast.bound.unwrap_or(target.footprint.centre);
        let able = |friend: &&UnitInfo| {
            friend.yet_to_fire
                && friend.id != self.unit.id
                && friend.footprint.centre.within(there, friend.range + Distance::inches(3))
        };
        // Firepower is against the target alone, and the forecast against its whole garrison.
        let alone = self.view.firepower((self.unit.id, self.at), (target.id, there));
        let garrison = (forecast.weight / alone.max(1e-6)).min(1.0);
        let weights = self.situation.friends.iter().filter(able).map(|friend| {
            garrison * self.view.firepower((friend.id, friend.footprint.centre), (target.id, there))
        });
        let mut helpers: ArrayVec<f32, MOST_HELPERS> =
            weights.filter(|&weight| weight > 0.0).take(MOST_HELPERS).collect();
        helpers.sort_unstable_by(|a, b| b.total_cmp(a));
        let (own, declared) = (forecast.weight, forecast.declared);
        let (before, mut help) = (value(declared), 0.0);
        let share =
            |help: f32| (value(declared + own + help) - before) * own / (own + help).max(1e-6);
        let shares = helpers.iter().flat_map(|&helper| {
            help += helper;
            [share(helper), share(help)]
        });
        (shares.fold(0.0, f32::max) - share(0.0)).max(0.0)
    }

    /// The worth of a shot at a target that is coming on, once it has come half a move nearer.
    fn better_shot(&self, target: &UnitInfo) -> f32 {
        let there = target.footprint.centre;
        let post = self.post.filter(|post| post.is_held() && !there.within(post.at, post.radius));
        let post = post.filter(|_| !target.shaken && self.situation.turns_left > 0.0);
        // Waiting is free only for a unit that cannot be shot at.
        let safety = if self.unit.presence == Presence::Hidden { 1.0 } else { 0.5 };
        post.map_or(0.0, |post| {
            let nearer = there.toward(post.at, (target.pace / 2).min(there.distance(post.at)));
            safety * self.shot_at(target, nearer)
        })
    }

    fn ambush(&self) -> f32 {
        let goal = self.post.map_or(self.at, |post| post.at);
        let coming = self.threats.iter().map(|threat| threat.enemy).filter(|enemy| {
            let there = enemy.footprint.centre;
            there.distance(goal) > self.at.distance(goal) && there.distance(self.at) > CLOSE
        });
        let shots =
            coming.map(|one| self.shot_at(one, self.at.toward(one.footprint.centre, CLOSE)));
        shots.fold(0.0, f32::max) * self.time_to_wait()
    }
}
