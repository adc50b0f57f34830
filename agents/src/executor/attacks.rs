//! Which shot to take or charge to make, and whether any is worth what it costs.

use super::unit::Subject;
use super::why::Why;
use sandtable_engine::geometry::Distance;
use sandtable_engine::plan::{Duty, Nerve};
use sandtable_engine::{Action, Forecast, IntentKind, Presence, UnitInfo, Wargame};

/// No weight of fire can be counted on to kill more than this part of its target.
const SUREST: f32 = 0.8;

/// A charge that is less likely than this to arrive is only a move.
const LEAST_CHANCE: f32 = 0.35;

/// The best attack of its kind on a menu.
pub(super) struct Attack<'a, O> {
    pub(super) order: O,
    pub(super) target: &'a UnitInfo,
    /// In points for a shot; for a charge, in parts of the unit's worth above what it must gain.
    pub(super) gain: f32,
    /// The part of the target that it should kill.
    weight: f32,
    /// It is fire at a unit that is moving.
    passing: bool,
}

impl<'a, G: Wargame> Subject<'a, G> {
    /// What each unit of an enemy's strength is worth.
    #[inline]
    fn prize(&self, enemy: &UnitInfo) -> f32 {
        let at = enemy.footprint.centre;
        let menaces = match enemy.fires_or_moves {
            true => enemy.fire > 0.1 && !enemy.shaken,
            false => {
                enemy.engaged || (enemy.may_charge() && self.at.within(at, enemy.rush * 3 / 2))
            }
        };
        let trespasses =
            enemy.holds_ground && self.view.board().objectives.iter().any(|it| it.contains(at));
        enemy.worth.max(0.1)
            * (1.0
                + self.habits.menace * f32::from(menaces)
                + self.habits.trespass * f32::from(trespasses))
            * if self.is_wanted(enemy.id) { 3.0 } else { 1.0 }
    }

    #[inline]
    fn target(&self, forecast: &Forecast) -> Option<&'a UnitInfo> {
        self.units.get(forecast.target?.index())
    }

    /// The best shot that its orders allow. The flag says whether they forbid any.
    #[inline]
    pub(super) fn best_shot(
        &self,
        menu: &[Action<G::Order>],
    ) -> (Option<Attack<'a, G::Order>>, bool) {
        let (mut best, mut forbidden) = (None::<Attack<_>>, false);
        let fires = |action: &&Action<_>| match action.key.intent.kind() {
            IntentKind::Attack => self.unit.yet_to_fire && self.unit.fires_or_moves,
            kind => kind == IntentKind::Fire,
        };
        for action in menu.iter().filter(fires) {
            let forecast = self.view.forecast(&action.order);
            let Some(target) = self.target(&forecast) else { continue };
            let mut there = *target;
            there.footprint.centre = forecast.bound.unwrap_or(target.footprint.centre);
            if !self.may_attack(&there) {
                forbidden = true;
                continue;
            }
            let strength = f32::from(target.strength.max(1));
            let joint =
                self.habits.massing * forecast.weight.min(SUREST * strength - forecast.declared);
            let pins = self.habits.rout * forecast.routs * if target.shaken { 0.3 } else { 1.0 };
            let kills = (forecast.kills + pins).max(joint * (1.0 + forecast.declared.min(0.3)));
            let gain =
                kills * self.prize(target) - self.habits.running * forecast.runs * self.unit.worth;
            if gain > best.as_ref().map_or(0.0, |best| best.gain) {
                let (order, passing) = (action.order, forecast.bound.is_some());
                best = Some(Attack { order, target, gain, weight: kills / strength, passing });
            }
        }
        (best, forbidden)
    }

    /// Whether an order keeps to its task, whatever else may be said for it.
    pub(super) fn allows(&self, action: &Action<G::Order>) -> bool {
        let (kind, forecast) = (action.key.intent.kind(), self.view.forecast(&action.order));
        let lurks = self.unit.presence == Presence::Hidden
            && self.task.duty == Duty::Ambush
            && !self.is_sprung();
        let unloads = forecast.lands.is_some()
            || forecast.after.is_some_and(|after| after.lift != self.unit.lift);
        match kind {
            IntentKind::Fire | IntentKind::Attack => {
                self.target(&forecast).is_some_and(|target| self.may_attack(target))
            }
            IntentKind::Move => {
                !lurks && (!unloads || self.unit.lift.is_some() || self.scheme.is_free(self.task))
            }
            IntentKind::Engineer | IntentKind::Shed => false,
            _ => true,
        }
    }

    /// The reason not to take a shot, if there is one.
    #[inline]
    pub(super) fn objection_to(&self, shot: &Attack<G::Order>) -> Option<Why> {
        let (unit, habits) = (self.unit, self.habits);
        let last = self.moves_left <= 1.0;
        let told = self.task.fire_within.is_some();
        if unit.presence == Presence::Hidden
            && shot.weight < habits.revealing_shot
            && !told
            && !last
        {
            return Some(Why::NoGoodShot);
        }
        if shot.passing {
            return (shot.weight < habits.passing_shot && !last).then_some(Why::NoGoodShot);
        }
        let costs_a_move = unit.yet_to_move && (unit.fires_or_moves || self.view.board().turnless);
        if !costs_a_move {
            return None;
        }
        if self.would_set_down() {
            return Some(Why::KeepsMoving);
        }
        let gap = unit.gap(shot.target);
        let halts = || match self.task.engage_within {
            Some(within) => gap <= within,
            None => {
                shot.weight >= self.weights().halting_shot
                    && !matches!(self.task.duty, Duty::Withdraw)
            }
        };
        let fires = match self.task.duty {
            Duty::Hunt => halts() || gap <= Distance::inches(3),
            _ if self.is_there() => true,
            // Ground that nobody stands on is taken first.
            Duty::Seize | Duty::Hold if self.can_take_its_place() => false,
            Duty::Seize | Duty::Hold if self.is_manned() && self.trespasser().is_none() => halts(),
            _ => halts() && !self.is_pressed(),
        };
        (!fires).then_some(Why::KeepsMoving)
    }

    /// Whether one move would put it on an objective that is not its side's, and that nobody is on.
    fn can_take_its_place(&self) -> bool {
        self.post.is_some_and(|post| {
            post.objective.is_some_and(|number| self.view.holder(number) != Some(self.unit.side))
                && self.unit.holds_ground
                && self.at.within(post.middle, post.radius + self.unit.pace)
                && self.task.engage_within.is_none()
                && self.trespasser().is_none()
                && !self.is_manned()
        })
    }

    /// The best charge that its orders allow and that gains enough.
    #[inline]
    pub(super) fn best_charge(&self, menu: &[Action<G::Order>]) -> Option<Attack<'a, G::Order>> {
        let (unit, habits, duty) = (self.unit, self.habits, self.task.duty);
        let mut best = None::<Attack<_>>;
        for action in menu.iter().filter(|action| action.key.intent.kind() == IntentKind::Attack) {
            let forecast = self.view.forecast(&action.order);
            let Some(target) = self.target(&forecast).filter(|target| self.may_attack(target))
            else {
                continue;
            };
            let there = target.footprint.centre;
            let in_the_way = self
                .post
                .is_some_and(|post| post.middle.within(there, post.radius + Distance::inches(2)));
            let wanted = self.task.targets.is_empty() || self.is_wanted(target.id);
            let is_its_business = match duty {
                Duty::Hunt | Duty::Ambush => wanted || unit.gap(target) < unit.rush / 2,
                Duty::Seize | Duty::Reserve | Duty::Escort => in_the_way || !self.is_pressed(),
                Duty::Hold => {
                    in_the_way
                        || self.nerve() == Nerve::Bold
                        || (self.troops.closes && self.nerve() == Nerve::Steady)
                }
                _ => self.nerve() == Nerve::Bold,
            };
            let halts = in_the_way
                || self.task.engage_within.is_none_or(|within| unit.gap(target) <= within);
            if !is_its_business || !halts || 1.0 - forecast.hazard < LEAST_CHANCE {
                continue;
            }
            let won = (forecast.kills + habits.rout * forecast.routs) * target.worth.max(0.1);
            let lost = (forecast.losses + habits.running * forecast.runs)
                * unit.worth.max(0.1)
                * self.weights().losses;
            let helpers = self.friends().filter(|friend| {
                friend.id != unit.id
                    && friend.yet_to_move
                    && self.study.troops(friend.id).closes
                    && friend.gap(target) < friend.rush
            });
            let help =
                (helpers.map(UnitInfo::power).sum::<f32>() / target.power().max(0.1)).min(1.0);
            let least =
                self.weights().restraint - 0.5 + habits.nerve * (1.0 - self.nerve() as u8 as f32);
            let urgency = 1.0 + 2.0 / self.moves_left.max(1.0);
            let gain = (won - lost) / unit.points().max(0.5) - least
                + habits.support * help * (1.0 - forecast.wins)
                + habits.clearing * urgency * forecast.wins * f32::from(in_the_way);
            // However bold, troops do not throw themselves away.
            let has_hope = forecast.wins + 0.3 * help >= 0.2 || won >= lost;
            if has_hope && gain > best.as_ref().map_or(0.0, |best| best.gain) {
                let (order, weight) = (action.order, forecast.wins);
                best = Some(Attack { order, target, gain, weight, passing: false });
            }
        }
        best
    }
}
