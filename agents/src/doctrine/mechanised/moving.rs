//! What a place is worth to a unit: ground gained, fire given and taken, and company.

use super::lift::Fares;
use super::post::Post;
use super::{SUREST, Yardstick, engineering, shock, tens};
use crate::doctrine::role::{Role, power, worth};
use crate::doctrine::situation::{is_placed, middle, nearest};
use crate::doctrine::terms::{Term, Terms};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Footprint, Point};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Arm, Forecast, Intent, MarkKind, Presence, UnitId, UnitInfo, Wargame};

/// Friends of one role that are this near, in tens of inches, are together.
const TOGETHER: f32 = 0.6;
/// Hidden enemies are feared within this distance of their likely places.
const AMBUSH: Distance = Distance::inches(9);
/// A move shorter than this is a shuffle.
const SHUFFLE: Distance = Distance(150);
/// The most turns that are counted toward digging in.
const LONG_DIG: f32 = 6.0;

/// What a unit looks at before it moves.
pub(super) struct Survey<'a> {
    /// The nearest likely places for hidden enemies, and the chance that each holds one.
    pub(super) suspects: ArrayVec<Point, 6>,
    density: f32,
    /// Points that the enemy should pass, and an enemy that might pass them.
    lanes: ArrayVec<Point, 5>,
    quarry: Option<UnitId>,
    /// The middle of the friends in its role that share its objective, and the foremost of them.
    fellows: Option<Point>,
    /// Friends that it could form a screen with, where they will stand.
    partners: ArrayVec<&'a UnitInfo, 4>,
    /// The enemy nearest to ground that is or was ours.
    intruder: Option<Point>,
    pub(super) fares: Fares<'a>,
}

impl<'a, G: Wargame> Yardstick<'a, G> {
    pub(super) fn survey(&self) -> Survey<'a> {
        let (situation, unit, at) = (self.situation, self.unit, self.at);
        let post = self.post.or(self.drop);
        let marks = |kind| {
            situation
                .marks
                .iter()
                .filter(move |mark| mark.kind == kind)
                .map(|mark| mark.footprint.centre)
        };
        let ahead = post.map_or(at, |post| at.toward(post.at, unit.pace.min(at.distance(post.at))));
        let hidden =
            situation.unseen.iter().filter(|enemy| enemy.presence == Presence::Hidden).count();

        let mut lanes = ArrayVec::new();
        if let Some(post) = post {
            let apart = post.at.distance(situation.enemy_centre);
            lanes.extend([3, 10, 18].map(|inches| {
                post.at.toward(situation.enemy_centre, Distance::inches(inches).min(apart))
            }));
            let own = situation
                .marks
                .iter()
                .filter(|mark| mark.kind == MarkKind::Minefield && mark.side == Some(unit.side));
            lanes.extend(nearest::<_, 2>(own.map(|mark| mark.footprint.centre), |field| {
                field.distance(post.at)
            }));
        }
        // Guns and tanks look out for tanks, and the rest for infantry.
        let wanted =
            if matches!(unit.arm, Arm::Armour | Arm::Gun) { Arm::Armour } else { Arm::Foot };
        let all = situation.enemies.iter().chain(&situation.unseen).chain(&situation.riders);
        let quarry = all.min_by_key(|enemy| enemy.arm != wanted).map(|enemy| enemy.id);

        let task = post.and_then(|post| post.objective).map(|(number, _)| number);
        let others = || {
            situation.friends.iter().filter(|friend| {
                friend.id != unit.id && is_placed(friend) && friend.presence != Presence::Aboard
            })
        };
        // Loaded carriers keep station on the tanks.
        let leaders =
            if self.post.is_none() && self.drop.is_some() { Role::Armour } else { Role::of(unit) };
        let fellow = |friend: &&UnitInfo| {
            Role::of(friend) == leaders
                && situation.task_of(friend.id).map(|(number, _)| number) == task
        };
        // Those yet to move are taken to be half a move on.
        let settled = |friend: &UnitInfo| match post.filter(|_| friend.yet_to_move) {
            Some(post) => friend
                .footprint
                .centre
                .toward(post.at, (friend.pace / 2).min(friend.footprint.centre.distance(post.at))),
            None => friend.footprint.centre,
        };
        let partner = |friend: &&UnitInfo| {
            matches!((unit.arm, friend.arm), (Arm::Armour, Arm::Foot) | (Arm::Foot, Arm::Armour))
        };
        let ours = self
            .view
            .board()
            .objectives
            .iter()
            .filter(|objective| situation.is_ours_to_keep(objective, unit.side));
        let intruders = ours.flat_map(|objective| {
            let near = move |enemy: &&UnitInfo| {
                enemy.footprint.centre.within(objective.at, objective.radius + Distance::inches(8))
            };
            situation.enemies.iter().filter(near).map(|enemy| enemy.footprint.centre)
        });
        Survey {
            suspects: nearest(marks(MarkKind::Suspect), |site| site.distance(ahead)),
            density: (hidden as f32 / marks(MarkKind::Suspect).count().max(1) as f32).min(1.0),
            lanes,
            quarry,
            fellows: middle(others().filter(fellow).map(|friend| (settled(friend), power(friend)))),
            partners: nearest(others().filter(partner), |friend| {
                friend.footprint.centre.distance(at)
            }),
            intruder: intruders.min_by_key(|&enemy| enemy.distance(at)),
            fares: self.fares(),
        }
    }

    pub(super) fn measure_move(
        &self,
        intent: Intent,
        forecast: &Forecast,
        survey: &Survey,
    ) -> Terms {
        let mut terms = Terms::default();
        // A reinforcement gains nothing by waiting.
        let Some(after) = &forecast.after else {
            terms[Term::Advance] = -100.0;
            return terms;
        };
        let at = after.footprint.centre;
        let landed = self.passenger.zip(forecast.lands);
        let part = |unit| (worth(unit) * self.scale).clamp(0.0, 1.0);
        let own_part = landed.map_or(1.0, |(passenger, _)| 1.0 - part(passenger));
        self.stand(after, at, self.post, own_part, survey, &mut terms);
        if let Some((passenger, at)) = landed {
            self.stand(passenger, at, self.drop, part(passenger), survey, &mut terms);
        }
        self.progress(after, &mut terms);
        self.company(after, survey, &mut terms);
        self.lifting(after, forecast, survey, &mut terms);
        let holders = [after.holds_ground.then_some(at), forecast.lands].into_iter().flatten();
        terms[Term::Seize] = holders.map(|at| self.seizing(at)).fold(0.0, f32::max) * self.scale;
        terms[Term::Steady] = f32::from(intent == Intent::Hold);
        // A shuffle gains next to nothing, and costs the chance to fire at a mover.
        let shuffles =
            at != self.at && at.within(self.at, SHUFFLE.min(after.pace / 3)) && !after.shaken;
        if shuffles
            && forecast.target.is_none()
            && after.lift == self.unit.lift
            && intent != Intent::Sap
        {
            terms[Term::Steady] = -3.0;
        }
        terms[Term::Losses] = -(forecast.losses + 0.3 * forecast.runs);
        terms[Term::Hazard] = -forecast.hazard;
        if let Some(target) = self.situation.unit(forecast.target) {
            self.attack(target, forecast, &mut terms);
            terms[Term::Assault] =
                (forecast.declared + forecast.weight).min(SUREST) - forecast.declared.min(SUREST);
        }
        if self.post.is_some_and(|post| post.objective.is_none()) {
            // Engineers' work is done from an exact place, and never from on the bridge itself.
            let on_bridge = self.view.board().terrain.at(at) == TerrainKind::Bridge;
            terms[Term::Sap] =
                if on_bridge { -2.0 } else { 0.5 * f32::from(intent == Intent::Sap) };
        }
        if let Some(mark) = forecast.mark {
            terms[Term::Sap] = match intent {
                Intent::Lay => self.post.filter(Post::is_held).map_or(-1.0, |_| {
                    engineering::mine_siting(self.view, self.situation, mark.footprint.centre)
                        + forecast.weight
                }),
                _ if mark.side == Some(after.side) => -1.0,
                _ => 1.0,
            };
        }
        terms
    }

    /// Adds what it is worth for `unit`, which is this `part` of the whole, to stand at a point.
    fn stand(
        &self,
        unit: &UnitInfo,
        at: Point,
        post: Option<Post>,
        part: f32,
        survey: &Survey,
        terms: &mut Terms,
    ) {
        let (view, situation) = (self.view, self.situation);
        let hidden = unit.presence == Presence::Hidden;
        let exposure =
            view.exposure(situation.enemy_centre, &Footprint { centre: at, ..unit.footprint });
        terms[Term::Cover] += part * (1.0 - exposure);
        terms[Term::Fire] += self.best_shot(unit, at) * self.scale * situation.turns_left.min(1.0);
        if hidden {
            terms[Term::Lurk] += (situation.turns_left / 3.0).min(1.0);
        } else {
            terms[Term::Shelter] -= part * self.danger(unit, at);
            let nearness = survey
                .suspects
                .iter()
                .map(|&site| (1.0 - tens(site.distance(at)) / tens(AMBUSH)).max(0.0));
            terms[Term::Wary] -= part * survey.density * nearness.sum::<f32>();
            terms[Term::Scout] += f32::from(
                unit.holds_ground
                    && survey.suspects.iter().any(|&site| site.within(at, Distance::inches(3))),
            );
        }
        if unit.arm == Arm::Foot && exposure == 1.0 {
            let able = self.threats.iter().filter(|threat| {
                threat.enemy.charges
                    && !unit.engineer
                    && !threat.enemy.shaken
                    && threat.enemy.footprint.centre.within(at, threat.enemy.pace)
            });
            terms[Term::Brace] -= part
                * able
                    .map(|threat| threat.share * shock(threat.enemy, unit))
                    .sum::<f32>()
                    .min(SUREST);
        }
        if let Some(quarry) = survey.quarry.filter(|_| self.weights[Term::Field] != 0.0) {
            let covered = survey
                .lanes
                .iter()
                .filter(|lane| lane.within(at, unit.range + Distance::inches(3)));
            let weights =
                covered.map(|&lane| view.firepower((unit.id, at), (quarry, lane)).min(0.4));
            terms[Term::Field] += weights.sum::<f32>()
                * if post.is_some_and(|post| post.is_held()) { 1.0 } else { 0.3 };
        }
        if let Some(left) = unit
            .digging_left
            .map(f32::from)
            .filter(|&left| left == 0.0 || left < situation.turns_left)
        {
            // Trenches double a defence that a building has doubled already, so add nothing to it.
            let useful = view.board().terrain.at(at) != TerrainKind::Building;
            let staying = post.is_none_or(|post| post.is_held() || at.within(post.at, post.radius));
            terms[Term::Dig] +=
                f32::from(useful && staying) * (1.0 - (left + 1.0) / LONG_DIG).max(0.0);
        }
        if let Some((number, stake)) = post.and_then(|post| post.objective)
            && unit.holds_ground
            && view.board().objectives[number].contains(at)
        {
            let prize = 1.0 + stake.value * self.scale / (1.0 + situation.turns_left);
            terms[Term::Occupy] +=
                if stake.exit { 10.0 } else { prize * post.map_or(1.0, |post| post.urgency) };
        }
    }

    fn progress(&self, after: &UnitInfo, terms: &mut Terms) {
        let (at, situation, board) = (after.footprint.centre, self.situation, self.view.board());
        let enemy =
            self.threats.iter().map(|threat| at.distance(threat.enemy.footprint.centre)).min();
        let enemy = tens(enemy.unwrap_or_else(|| at.distance(situation.enemy_centre)));
        let Some(post) = self.post else {
            // An empty truck has no post but safety; anything else seeks the enemy out.
            match (after.holds_ground, self.drop) {
                (_, Some(_)) => {}
                (true, None) => terms[Term::Advance] = -enemy,
                (false, None) => terms[Term::Reserve] = enemy.min(3.0),
            }
            return;
        };
        let to_go = post.to_go(self.view, after, at);
        terms[Term::Advance] = -post.urgency * (to_go + 0.05 * tens(at.distance(post.at)));
        if post.objective.is_none() {
            terms[Term::Advance] *= 4.0;
        } else if post.urgency == 1.0 && !situation.setting_up {
            // Ground that must be fought for should be reached with a turn in hand.
            let turns = 10.0 * to_go / after.pace.to_inches().max(0.5);
            let late = turns - (situation.turns_left - f32::from(!post.is_held())).max(0.0);
            terms[Term::Deadline] = -late.clamp(0.0, 3.0);
        }
        if post.is_held() {
            terms[Term::Reserve] = enemy.min(2.0) * f32::from(post.urgency < 1.0);
        } else {
            terms[Term::Close] = -enemy;
            terms[Term::Depth] = -tens(at.distance(board.expected_place(!after.side)));
        }
    }

    fn company(&self, after: &UnitInfo, survey: &Survey, terms: &mut Terms) {
        let at = after.footprint.centre;
        if let Some(fellows) = survey.fellows {
            let enemy = self.situation.enemy_centre;
            terms[Term::Cohesion] = -(tens(at.distance(fellows)) - TOGETHER).clamp(0.0, 2.0);
            terms[Term::Abreast] =
                -(tens(fellows.distance(enemy) - at.distance(enemy)) - 0.4).clamp(0.0, 1.0);
        }
        let (half_width, half_depth) = (after.footprint.half_width, after.footprint.half_depth);
        let beside = |friend: &&UnitInfo| {
            let line = friend.footprint.centre - at;
            !friend.yet_to_move
                && line.x.abs() <= (half_width + friend.footprint.half_width).0 + 20
                && line.y.abs() <= (half_depth + friend.footprint.half_depth).0 + 20
        };
        terms[Term::Screen] = f32::from(survey.partners.iter().any(beside));
        if let Some(intruder) = survey.intruder {
            terms[Term::Counter] =
                -(tens(at.distance(intruder)) - 0.5 * tens(after.range)).max(0.0);
        }
    }
}

/// Secret mines on the way must be risked sooner or later, so to wait is no safer than to take the
/// best lane. Each move is charged for the part of that lane which it leaves for another turn.
pub(super) fn charge_for_hazards_ahead(moves: &mut [(Role, Terms)]) {
    let progress = |terms: &Terms| terms[Term::Advance] + terms[Term::Lift];
    let Some(&(_, standing)) = moves.first().filter(|(_, terms)| terms[Term::Steady] > 0.0) else {
        return;
    };
    let gain = |terms: &Terms| (progress(terms) - progress(&standing)).max(0.0);
    let most = moves.iter().map(|(_, terms)| gain(terms)).fold(1e-3, f32::max);
    let lanes = moves.iter().filter(|(_, terms)| gain(terms) > 0.7 * most);
    let safest = lanes.map(|(_, terms)| terms[Term::Hazard]).reduce(f32::max).unwrap_or(0.0);
    for (_, terms) in moves {
        terms[Term::Hazard] += safest * (1.0 - gain(terms) / most);
    }
}
