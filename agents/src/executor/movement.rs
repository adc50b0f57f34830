//! Where each duty takes a unit, and how it goes there: together with its group, formed to fight when
//! the enemy is near, and without stopping when time is short.

use super::scheme::Post;
use super::unit::Subject;
use super::why::Why;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::plan::Duty;
use sandtable_engine::{Goal, MarkKind, Posture, Presence, Stride, UnitId, UnitInfo, Wargame};

/// A unit this near to its own spot is on it.
const ON_THE_SPOT: Distance = Distance(120);

/// A margin on the safe side of a range.
const MARGIN: Distance = Distance(60);

/// A reserve strikes at an enemy who is this near to its side's ground.
const BROKEN_IN: Distance = Distance::inches(6);

/// A unit looks at an enemy who is this near, and otherwise the way that it goes.
const IN_MIND: Distance = Distance::inches(36);

/// Where to go, if anywhere, and why.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) goal: Option<Point>,
    pub(super) limit: Option<Distance>,
    /// How it should end, and whom it should face, if that has been thought about.
    pub(super) posture: Option<Posture>,
    pub(super) facing: Option<UnitId>,
    /// It goes in its quickest formation, whatever threatens.
    pub(super) hurries: bool,
    pub(super) why: Why,
}

impl Move {
    pub(super) fn stay(why: Why) -> Self {
        Self { goal: None, limit: None, posture: None, facing: None, hurries: false, why }
    }

    pub(super) fn to(goal: Point, why: Why) -> Self {
        Self { goal: Some(goal), ..Self::stay(why) }
    }
}

impl<G: Wargame> Subject<'_, G> {
    /// The move that its task calls for.
    #[inline]
    pub(super) fn manoeuvre(&self) -> Move {
        let waits = self.progress[self.unit.id.index()] == 0;
        match (self.task.duty, self.post) {
            _ if waits => Move::stay(Why::Waits),
            (Duty::Hunt, _) => self.hunt(),
            (Duty::Escort, _) => self.escort(),
            (Duty::Screen, _) => self.screen(),
            (Duty::Ambush, _) if self.is_there() && self.troops.closes && self.is_sprung() => {
                self.hunt()
            }
            (Duty::Reserve, _) if self.intruder().is_some() => {
                self.intruder().map_or(Move::stay(Why::AtPost), |intruder| self.close_on(intruder))
            }
            (Duty::Withdraw, None) => self.give_ground(2).unwrap_or(Move::stay(Why::AtPost)),
            (_, Some(post)) => self.take_post(post),
            (_, None) => Move::stay(Why::AtPost),
        }
    }

    /// The order for a move, if it changes anything.
    #[inline]
    pub(super) fn order_for(&self, wanted: &Move) -> Option<G::Order> {
        let (unit, troops) = (self.unit, self.troops);
        if wanted.goal.is_none() && (troops.dispersed || unit.presence != Presence::OnTable) {
            return None;
        }
        let looks_at = match (wanted.facing, wanted.why) {
            (Some(enemy), _) | (_, Why::Closes(enemy) | Why::Halts(enemy)) => {
                Some(&self.units[enemy.index()])
            }
            _ => self.foe.filter(|&(_, gap)| gap < IN_MIND && !troops.helpless).map(|(foe, _)| foe),
        };
        let unseen = wanted.goal.is_none().then_some(self.study.homes[!unit.side]);
        let face =
            looks_at.map(|enemy| enemy.footprint.centre).or(unseen.filter(|_| self.foe.is_none()));
        let fights = wanted.goal.is_none() || (!wanted.hurries && self.is_threatened());
        let usual = if fights { troops.fighting } else { troops.marching };
        let posture = match self.task.formation {
            _ if wanted.posture.is_some() => wanted.posture,
            Some(_) if wanted.hurries => usual,
            // A change of formation slows a thrown move, which is not worth it for a little more speed.
            None if unit.by_dice && !fights && unit.pace.to_inches() >= troops.pace => None,
            None if unit.posture == Posture::Square
                && wanted.goal.is_none()
                && self.is_threatened() =>
            {
                None
            }
            given => given.or(usual),
        };
        let stride = Stride::to(wanted.goal.unwrap_or(self.at)).ending(face, posture);
        self.view.stride(unit.id, &stride.at_most(wanted.limit))
    }

    /// Whether it could be in a fight before it moves again.
    #[inline]
    fn is_threatened(&self) -> bool {
        self.foe.is_some_and(|(foe, gap)| {
            let charge = (foe.rush + foe.pace).to_inches();
            let reach = self.troops.range.to_inches().max(if foe.charges { charge } else { 0.0 });
            gap.to_inches() <= reach + self.troops.fighting_pace
        })
    }

    fn take_post(&self, post: &Post) -> Move {
        let (unit, duty) = (self.unit, self.task.duty);
        let takes = matches!(duty, Duty::Seize | Duty::Hold);
        let trespasser = self.trespasser().filter(|_| takes);
        if let Some(enemy) =
            trespasser.filter(|enemy| self.troops.closes && unit.gap(enemy) < unit.rush * 2)
        {
            return self.close_on(enemy);
        }
        if self.is_there() && duty != Duty::Exit {
            return self.settle(post);
        }
        let pressed = self.is_pressed();
        if takes && !pressed && self.lurks(post) {
            return Move::stay(Why::Lurks);
        }
        // When time is short the nearest part of the place will do, and so it will if nobody is on it.
        let anywhere = post.objective.is_some()
            && takes
            && !post.contains(post.at)
            && !self.troops.heavy
            && !self.is_manned();
        let goal = match pressed && post.contains(post.at) && self.moves_left < 1.5 {
            true if !unit.by_dice => post.middle.toward(self.at, post.radius * 3 / 4),
            _ if anywhere => post.middle,
            _ => self.round_the_bend().unwrap_or(post.at),
        };
        let onward = Move {
            hurries: pressed && !self.arrives_fighting(post),
            ..Move::to(goal, Why::Advances)
        };
        if pressed || matches!(duty, Duty::Withdraw | Duty::Demolish) {
            return onward;
        }
        self.halt_to_fire().unwrap_or_else(|| self.in_step(onward))
    }

    /// Where this move ends, if it takes the unit past a bend in its way.
    fn round_the_bend(&self) -> Option<Point> {
        let [bend, end] = self.leg_beyond()?;
        let spare = self.unit.pace - self.view.march(self.unit.id, self.at, bend);
        (spare > Distance::ZERO).then(|| bend.toward(end, spare.min(bend.distance(end))))
    }

    /// Whether it is hidden, and loses nothing by letting the enemy come on.
    fn lurks(&self, post: &Post) -> bool {
        let pays = |number: usize| {
            matches!(self.view.board().objectives[number].goal, Goal::Hold { each_turn: 1.., .. })
                && self.view.holder(number) != Some(self.unit.side)
        };
        self.unit.presence == Presence::Hidden
            && self.task.when.is_none()
            && self.task.engage_within.is_none()
            && post.objective.is_some_and(|number| !pays(number))
            && self.time_in_hand() > self.habits.lurking
    }

    /// Whether it would be in time even in its fighting formation.
    fn arrives_fighting(&self, post: &Post) -> bool {
        let way = self.way(self.unit.id, self.at, post).to_inches();
        self.task.duty != Duty::March
            && way <= self.troops.fighting_pace * (self.moves_left - 0.3).min(1.0)
    }

    /// In its place, it goes on to its own spot only if that is better, and no enemy is upon it.
    fn settle(&self, post: &Post) -> Move {
        let unit = self.unit;
        let threat = self.foe.map_or(self.study.homes[!unit.side], |(foe, _)| foe.footprint.centre);
        let exposure = |at| self.view.exposure(threat, &unit.footprint.at(at));
        let free = || {
            self.friends().all(|friend| {
                friend.id == unit.id || !friend.footprint.within(post.at, ON_THE_SPOT)
            })
        };
        let shifts = unit.presence == Presence::OnTable
            && unit.digging_left != Some(0)
            && post.contains(post.at)
            && !self.at.within(post.at, ON_THE_SPOT)
            && exposure(post.at) < exposure(self.at)
            && free();
        if shifts { Move::to(post.at, Why::Advances) } else { Move::stay(Why::AtPost) }
    }

    /// Troops who have been told when to halt stand and shoot.
    #[inline]
    fn halt_to_fire(&self) -> Option<Move> {
        let (unit, troops, within) = (self.unit, self.troops, self.task.engage_within?);
        let (foe, gap) =
            self.foe.filter(|_| !troops.closes && !unit.fires_or_moves && !troops.helpless)?;
        let [ours, theirs] = [unit, foe].map(|one| (one.id, one.footprint.centre));
        let halts = gap <= within.min(troops.range)
            && self.may_attack(foe)
            && self.view.firepower(ours, theirs) > 0.0;
        halts.then_some(Move::stay(Why::Halts(foe.id)))
    }

    /// The same move, cut short so as not to outrun its group. Unless told, formed troops wait for each
    /// other only when they are bound for a fight.
    #[inline]
    fn in_step(&self, wanted: Move) -> Move {
        let (unit, troops, pace) = (self.unit, self.troops, self.pace(self.unit));
        let fights = || self.foe.is_some() && (self.post.is_none() || self.trespasser().is_some());
        let together =
            self.task.together.unwrap_or_else(|| !troops.dispersed && !troops.helpless && fights());
        let goal = self
            .post
            .map(|post| post.middle)
            .or(self.quarry().map(|quarry| quarry.footprint.centre));
        let Some(goal) = goal.filter(|_| together) else { return wanted };
        let (group, stage) = (self.scheme.group_number(unit.id), self.progress[unit.id.index()]);
        let fellows = self.friends().filter(|friend| {
            friend.id != unit.id
                && self.scheme.group_number(friend.id) == group
                && self.progress[friend.id.index()] == stage
                && self.view.board().whole_of(friend.id) == friend.id
                && friend.presence == Presence::OnTable
                && !(friend.shaken || friend.engaged || self.study.troops(friend.id).heavy)
        });
        let last = fellows.fold(0.0, |last, friend| {
            let (at, pace) = (friend.footprint.centre, self.pace(friend));
            let way = self.view.march(friend.id, at, goal).to_inches();
            let left = way - if friend.yet_to_move { pace } else { 0.0 };
            let is_fighting = |enemy: &UnitInfo| {
                at.within(
                    enemy.footprint.centre,
                    friend.range.min(enemy.range) + Distance::inches(2),
                )
            };
            // The dearest test comes last, and few get that far.
            let lags =
                left > last && way / pace < self.moves_left && !self.enemies().any(is_fighting);
            if lags { left } else { last }
        });
        let lead = if self.task.together.is_some() { 3.0 } else { self.habits.lead };
        match self.view.march(unit.id, self.at, goal).to_inches() - last + lead {
            limit if limit >= pace || last <= 2.0 * lead => wanted,
            ..1.0 => Move::stay(Why::WaitsForTheRest),
            limit => Move {
                limit: Some(Distance((100.0 * limit) as i32)),
                why: Why::WaitsForTheRest,
                ..wanted
            },
        }
    }

    fn close_on(&self, enemy: &UnitInfo) -> Move {
        let (unit, troops) = (self.unit, self.troops);
        let (gap, there) = (unit.gap(enemy), enemy.footprint.centre);
        let wanted = match self.task.engage_within {
            _ if troops.closes => Distance::inches(2),
            Some(within) => within.min(troops.range) - MARGIN,
            None => {
                Distance((troops.range.0 as f32 * self.habits.halt_at.min(1.0)) as i32) - MARGIN * 2
            }
        };
        let wanted = wanted.max(Distance::inches(2));
        let hits = |from| self.view.firepower((unit.id, from), (enemy.id, there)) > 0.0;
        if gap <= wanted + MARGIN && (troops.closes || hits(self.at)) {
            return Move::stay(Why::Halts(enemy.id));
        }
        // It stops at its range only if it could shoot from there.
        let stop = self.at.toward(there, (gap - wanted).max(Distance::ZERO));
        let short = if troops.closes || hits(stop) {
            stop
        } else {
            self.at.toward(there, gap - Distance::inches(2))
        };
        let onward = Move::to(short, Why::Closes(enemy.id));
        if self.moves_left < 2.5 { onward } else { self.in_step(onward) }
    }

    fn hunt(&self) -> Move {
        if !self.unit.holds_ground {
            return self.give_ground(2).unwrap_or(Move::stay(Why::KeepsClear));
        }
        if let Some(quarry) = self.quarry() {
            return self.close_on(quarry);
        }
        let (board, side) = (self.view.board(), self.unit.side);
        let places = board.hiding_places.iter().enumerate();
        let places =
            places.filter(|&(number, place)| place.side != side && self.view.suspect(number));
        let sites = self.view.marks().filter(|mark| mark.kind == MarkKind::Suspect);
        let suspects =
            places.map(|(_, place)| place.at).chain(sites.map(|mark| mark.footprint.centre));
        let nearest = suspects.min_by_key(|&at| self.at.distance_squared(at));
        Move::to(nearest.unwrap_or(self.study.homes[!side]), Why::Searches)
    }

    /// It goes with its ward, on the side toward the enemy.
    fn escort(&self) -> Move {
        let Some(ward) = self.ward() else { return Move::stay(Why::AtPost) };
        let (there, bound) = (ward.footprint.centre, self.task(ward.id).1.map(|post| post.at));
        let stride = if ward.yet_to_move { ward.pace } else { Distance::ZERO };
        let next =
            bound.map_or(there, |bound| there.toward(bound, stride.min(there.distance(bound))));
        let threat = self.foe.map_or(self.study.homes[!ward.side], |(foe, _)| foe.footprint.centre);
        let room = ward.footprint.radius() + self.troops.radius + Distance::inches(2);
        let goal = next.toward(threat, room.min(next.distance(threat) / 2));
        let beside = self.at.within(goal, Distance::inches(8));
        match self.halt_to_fire().filter(|_| beside) {
            Some(halt) => halt,
            None if self.at.within(goal, ON_THE_SPOT * 2) => Move::stay(Why::Guards(ward.id)),
            None => Move::to(goal, Why::Guards(ward.id)),
        }
    }

    fn screen(&self) -> Move {
        self.give_ground(1).unwrap_or_else(|| match (self.post, self.quarry()) {
            (Some(post), _)
                if !self.is_there()
                    && self
                        .foe
                        .is_none_or(|(foe, gap)| gap > self.reach_of(foe) + self.unit.pace) =>
            {
                self.take_post(post)
            }
            (None, Some(enemy)) => {
                let spare =
                    self.unit.gap(enemy) - self.reach_of(enemy).max(self.troops.range - MARGIN * 2);
                let goal = self.at.toward(enemy.footprint.centre, spare);
                if spare > ON_THE_SPOT {
                    Move::to(goal, Why::Closes(enemy.id))
                } else {
                    Move::stay(Why::Halts(enemy.id))
                }
            }
            _ => Move::stay(Why::AtPost),
        })
    }

    /// How near an enemy may come: to the end of its charge, or of its fire if that is the shorter weapon.
    fn reach_of(&self, enemy: &UnitInfo) -> Distance {
        let charge = if self.study.troops(enemy.id).closes { enemy.rush } else { Distance::ZERO };
        let outranged = enemy.range < self.troops.range || self.task.duty != Duty::Screen;
        let fire = if outranged { enemy.range } else { enemy.range / 3 };
        charge.max(fire) + MARGIN * 2
    }

    /// Away from the enemy, if he is within so many times his reach: to the point a move away that is
    /// farthest from all of them, so that it slips along the table's edge and is not cornered.
    pub(super) fn give_ground(&self, reaches: i32) -> Option<Move> {
        let (foe, gap) = self.foe?;
        let short = self.reach_of(foe) * reaches - gap;
        (short > Distance::ZERO && self.unit.presence == Presence::OnTable).then_some(())?;
        let far =
            Distance((100.0 * self.pace(self.unit)) as i32).min(short.max(Distance::inches(2)));
        let away = sandtable_engine::geometry::Facing::between(foe.footprint.centre, self.at);
        let table = self.view.board().terrain.table();
        let goals = [-70, 70, -35, 35, 0]
            .map(|turn| table.clamp(self.at + away.turned(turn).offset(Distance::ZERO, far)));
        let clearance = |&goal: &Point| {
            self.enemies().map(|enemy| goal.distance_squared(enemy.footprint.centre)).min()
        };
        let goal = goals.into_iter().max_by_key(clearance)?;
        Some(Move { hurries: short > self.unit.pace, ..Move::to(goal, Why::GivesGround(foe.id)) })
    }

    /// The nearest enemy that threatens ground of its side's.
    fn intruder(&self) -> Option<&UnitInfo> {
        let (board, side) = (self.view.board(), self.unit.side);
        let threatens = |enemy: &&UnitInfo| {
            board.objectives.iter().enumerate().any(|(number, objective)| {
                let ours = self.view.holder(number) == Some(side)
                    || matches!(objective.goal, Goal::Hold { held_by, .. } if held_by == Some(side));
                ours && objective.at.within(enemy.footprint.centre, objective.radius + BROKEN_IN)
            })
        };
        self.enemies()
            .filter(threatens)
            .min_by_key(|enemy| self.at.distance_squared(enemy.footprint.centre))
    }
}
