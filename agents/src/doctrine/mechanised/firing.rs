//! Whether to fire, and at what: massing, patience and smoke.

use super::{SUREST, Yardstick, engineering, place, silencing};
use crate::doctrine::role::worth;
use crate::doctrine::terms::{Term, Terms};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Footprint};
use sandtable_engine::{Arm, Forecast, Intent, MarkKind, Presence, UnitInfo, Wargame};

/// What a pin is worth beside a kill, when planning a concentration.
const PIN: f32 = 0.25;
/// A concentration is planned with at most this many friends.
const MOST_HELPERS: usize = 5;
/// The range, between centres, that an ambush waits for.
const CLOSE: Distance = Distance::inches(5);
/// A screen is about the enemies that are this near to it.
const BEHIND_SCREEN: Distance = Distance::inches(4);

impl<G: Wargame> Yardstick<'_, G> {
    /// What any shot costs: the move that it forgoes, and the cover that it breaks.
    pub(super) fn cost_of_firing(&self) -> Terms {
        let (mut terms, unit) = (Terms::default(), self.unit);
        if let Some(post) = self.post.or(self.drop) {
            let turns =
                10.0 * post.to_go(self.view, unit, self.at) / unit.pace.to_inches().max(0.5);
            let slack = self.situation.turns_left + 1.0 - turns;
            if slack >= 0.0 && turns > 0.0 {
                terms[Term::Tempo] = -post.urgency * turns.min(1.0);
                let needed = post.urgency == 1.0 && post.objective.is_some();
                terms[Term::Deadline] = -f32::from(needed) * (2.0 - slack).clamp(0.0, 1.0);
            }
        }
        terms[Term::Seize] = -self.seizing_by_a_move() * self.scale;
        terms[Term::Poise] = -self.best_charge(unit, self.at) * self.scale;
        if let Some((passenger, post)) = self.passenger.zip(self.drop) {
            // Passengers who have arrived are doing nothing until they are set down.
            let arrived = post.to_go(self.view, unit, self.at) < 0.3;
            terms[Term::Lift] = -f32::from(arrived) * worth(passenger) * self.scale * 3.0;
        }
        terms[Term::Evade] = -self.danger(unit, self.at);
        terms[Term::Lurk] = -f32::from(unit.presence == Presence::Hidden)
            * (self.situation.turns_left / 3.0).min(1.0);
        terms
    }

    pub(super) fn measure_fire(&self, intent: Intent, forecast: &Forecast, cost: Terms) -> Terms {
        let mut terms = Terms::default();
        match (intent, forecast.bound) {
            (Intent::Hold, _) => {}
            // A shot at a mover leaves the unit its next move.
            (_, Some(_)) => terms[Term::Lurk] = cost[Term::Lurk],
            _ => terms = cost,
        }
        match forecast.mark {
            Some(mark) if mark.kind == MarkKind::Smoke => {
                terms[Term::Blind] =
                    self.blinding(&mark.footprint) * self.scale * self.situation.turns_left.min(1.0)
            }
            Some(mark) => {
                let wanted = engineering::is_worth_blowing(self.view, self.situation, &mark);
                terms[Term::Sap] = if wanted { 4.0 } else { -4.0 };
            }
            None => {}
        }
        let Some(target) = self.situation.unit(forecast.target) else { return terms };
        self.attack(target, forecast, &mut terms);
        terms[Term::Mass] = self.massing(target, forecast) * self.stake(target) * self.scale;
        let now = forecast.weight.min(SUREST) * self.stake(target);
        terms[Term::Ambush] = -(self.ambush() - now).max(0.0) * self.scale;
        match forecast.bound {
            // A shot at a mover takes the place of the unit's best in its own turn, which matters less
            // if it will have to move then.
            Some(end) => {
                let later = self.view.firepower(place(self.unit), (target.id, end)).min(SUREST)
                    * self.stake(target);
                terms[Term::Forgo] = -later.max(self.best_shot(self.unit, self.at))
                    * self.scale
                    * (1.0 + 0.7 * cost[Term::Tempo]);
            }
            None => terms[Term::Patience] = -(self.better_shot(target) - now).max(0.0) * self.scale,
        }
        terms
    }

    /// The worth of what an attack is expected to do.
    pub(super) fn attack(&self, target: &UnitInfo, forecast: &Forecast, terms: &mut Terms) {
        terms[Term::Kills] = forecast.kills * target.worth * self.scale;
        terms[Term::Silence] = silencing(self.situation, target, forecast) * self.scale;
        terms[Term::Dislodge] = forecast.kills.min(1.0) * self.dislodging(target) * self.scale;
        // To turn a pin into a kill loses nothing, and to pin the pinned gains little.
        terms[Term::Rout] = forecast.routs
            * target.worth
            * self.scale
            * if target.shaken && forecast.routs > 0.0 { 0.5 } else { 1.0 };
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
        let alone = self.view.firepower(place(self.unit), (target.id, there));
        let garrison = (forecast.weight / alone.max(1e-6)).min(1.0);
        let weights = self
            .situation
            .friends
            .iter()
            .filter(able)
            .map(|friend| garrison * self.view.firepower(place(friend), (target.id, there)));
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
        let coming = self
            .post
            .filter(|post| post.is_held() && !target.shaken && !there.within(post.at, post.radius));
        let Some(post) = coming.filter(|_| self.situation.turns_left > 0.0) else { return 0.0 };
        let nearer = there.toward(post.at, (target.pace / 2).min(there.distance(post.at)));
        // Waiting is free only for a unit that cannot be shot at.
        let safety = if self.unit.presence == Presence::Hidden { 1.0 } else { 0.5 };
        safety
            * self.view.firepower(place(self.unit), (target.id, nearer)).min(SUREST)
            * self.stake(target)
    }

    /// The worth of the shot that a hidden unit would get, were the enemy to come on to close range.
    fn ambush(&self) -> f32 {
        if self.unit.presence != Presence::Hidden {
            return 0.0;
        }
        let goal = self.post.map_or(self.at, |post| post.at);
        let shots = self.threats.iter().map(|threat| {
            let (enemy, there) = (threat.enemy, threat.enemy.footprint.centre);
            let coming =
                there.distance(goal) > self.at.distance(goal) && there.distance(self.at) > CLOSE;
            let close = self.at.toward(there, CLOSE);
            f32::from(coming)
                * self.view.firepower(place(self.unit), (enemy.id, close)).min(SUREST)
                * self.stake(enemy)
        });
        shots.fold(0.0, f32::max) * (self.situation.turns_left / 3.0).min(1.0)
    }

    /// The points that a screen should save, less those that it should cost.
    fn blinding(&self, screen: &Footprint) -> f32 {
        let behind = self.situation.enemies.iter().filter(|enemy| {
            !enemy.shaken && enemy.footprint.centre.within(screen.centre, BEHIND_SCREEN)
        });
        let gains = behind.map(|enemy| {
            let there = enemy.footprint.centre;
            let covered = self.situation.friends.iter().filter(|friend| {
                let at = friend.footprint.centre;
                friend.presence == Presence::OnTable
                    && at.within(there, enemy.range.max(friend.range))
                    && screen.crossed_by(at, there, Distance::ZERO)
            });
            let (saved, lost) = covered.fold((0.0_f32, 0.0), |(saved, lost), friend| {
                let theirs =
                    self.view.firepower(place(enemy), place(friend)).min(SUREST) * worth(friend);
                let ours = if friend.yet_to_fire && friend.id != self.unit.id {
                    self.view.firepower(place(friend), place(enemy))
                } else {
                    0.0
                };
                (saved.max(theirs), lost + ours)
            });
            saved * if enemy.arm == Arm::Armour { 1.0 } else { 0.7 }
                - 0.5 * lost.min(SUREST) * worth(enemy)
        });
        gains.sum()
    }
}
