//! Carriers and boats: fetching those who have far to go, and setting them down where the ride ends
//! or the danger begins.

use super::movement::Move;
use super::scheme::Post;
use super::unit::{Subject, is_out};
use super::why::Why;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::plan::{Duty, Nerve};
use sandtable_engine::{Action, Arm, Presence, Stride, UnitInfo, Wargame};

/// The turns that getting on and off take.
const HANDLING: f32 = 0.7;

/// A march longer than this has water in its way.
const CUT_OFF: Distance = Distance::inches(190);

/// Riders get down this near to their post, or to an enemy.
const JUMP_OFF: Distance = Distance::inches(7);

type Choice<G> = Option<(<G as sandtable_engine::Game>::Order, Why)>;

impl<'a, G: Wargame> Subject<'a, G> {
    #[inline]
    fn passenger(&self) -> Option<&'a UnitInfo> {
        let units = self.units;
        self.unit.lift.filter(|_| self.troops.carries).map(|passenger| &units[passenger.index()])
    }

    fn turns_on_foot(&self, walker: &UnitInfo, from: Point, post: &Post) -> f32 {
        self.way(walker.id, from, post).to_inches() / self.pace(walker)
    }

    /// Whether a passenger that got down at a point would be in time, and near enough for its nerve.
    fn could_walk(&self, walker: &UnitInfo, from: Point, post: &Post) -> bool {
        let longest = match self.task(walker.id).0.nerve.unwrap_or_default() {
            Nerve::Cautious => f32::INFINITY,
            Nerve::Steady => self.habits.longest_walk,
            Nerve::Bold => 0.3,
        };
        let heavy = self.study.troops(walker.id).heavy && from.within(post.middle, walker.range);
        heavy || self.turns_on_foot(walker, from, post) <= longest.min(self.moves_left - 1.5)
    }

    /// Whether a carrier puts a friend's task before its own. A tank does so only when told.
    #[inline]
    fn serves(&self, carrier: &UnitInfo, friend: &UnitInfo) -> bool {
        carrier.arm == Arm::Carrier
            || (self.task(friend.id).0.ride == Some(true)
                && self.scheme.group(carrier.id).is_none())
    }

    /// The turns that a carrier needs to fetch a friend and take it to its post, or as near as it can.
    fn ride(&self, carrier: &UnitInfo, friend: &UnitInfo, post: &Post) -> f32 {
        let at = friend.footprint.centre;
        let way = Some(self.way(carrier.id, at, post)).filter(|&way| way < CUT_OFF);
        let way = way.unwrap_or_else(|| self.way(friend.id, at, post));
        (carrier.footprint.centre.distance(at) + way).to_inches() / self.pace(carrier) + HANDLING
    }

    /// Whether a friend will be too late on foot, and in time if a carrier takes it.
    fn is_stranded(&self, carrier: &UnitInfo, friend: &UnitInfo) -> bool {
        let needs_it = |post| {
            self.turns_on_foot(friend, friend.footprint.centre, post) > self.moves_left
                && self.ride(carrier, friend, post) < self.moves_left + 0.3
                && self.view.carries(carrier.id, friend.id)
        };
        self.study.troops(friend.id).rides && self.task(friend.id).1.is_some_and(needs_it)
    }

    /// Whether `carrier` should take a friend that is on foot.
    fn is_fare(&self, carrier: &UnitInfo, friend: &UnitInfo) -> bool {
        let ((task, post), at) = (self.task(friend.id), friend.footprint.centre);
        let wanted = task.ride.unwrap_or(carrier.arm == Arm::Carrier);
        let Some(post) = post.filter(|post| wanted && !at.within(post.at, JUMP_OFF)) else {
            return false;
        };
        let (walk, ride) = (self.turns_on_foot(friend, at, post), self.ride(carrier, friend, post));
        let ahead = at.toward(post.at, carrier.pace / 2);
        let is_safe = || {
            self.fire_on(carrier, ahead) < self.habits.too_hot || !self.could_walk(friend, at, post)
        };
        ride < self.moves_left + 0.3
            && (walk > self.moves_left || walk - ride > self.habits.worth_riding)
            && self.view.carries(carrier.id, friend.id)
            && (walk > self.moves_left
                || !self.friends().any(|other| self.is_stranded(carrier, other)))
            && is_safe()
    }

    /// A carrier that is free, and that this unit should wait for.
    #[inline]
    pub(super) fn lift(&self) -> Option<&'a UnitInfo> {
        (self.troops.rides && !self.is_there()).then_some(())?;
        self.friends().find(|carrier| {
            carrier.lift.is_none()
                && self.study.troops(carrier.id).carries
                && carrier.arm != Arm::Boat
                && self.at.within(carrier.footprint.centre, carrier.pace)
                && self.is_fare(carrier, self.unit)
        })
    }

    /// Whether it has a passenger whose ride is over.
    #[inline]
    pub(super) fn would_set_down(&self) -> bool {
        self.passenger().is_some_and(|passenger| match self.task(passenger.id).1 {
            _ if self.serves(self.unit, passenger) => true,
            Some(post) => self.at.within(post.at, JUMP_OFF),
            None => false,
        })
    }

    /// The order of a unit that is serving as transport. With none, it sees to its own task.
    #[inline]
    pub(super) fn ferry(&self, deeds: &[Action<G::Order>]) -> Choice<G> {
        match self.passenger() {
            _ if !self.troops.carries => None,
            Some(passenger) if self.serves(self.unit, passenger) => self.deliver(passenger),
            Some(riders) => self.drop_riders(riders),
            None => self.fetch(deeds),
        }
    }

    fn deliver(&self, passenger: &'a UnitInfo) -> Choice<G> {
        let (unit, view, rider) = (self.unit, self.view, self.beside(passenger));
        let set_down = |stop, goal, why: fn(_) -> Why| {
            Some((view.set_down(unit.id, stop, goal)?, why(passenger.id)))
        };
        let threat = self.foe.map_or(self.study.homes[!unit.side], |(foe, _)| foe.footprint.centre);
        let post = match (rider.post, rider.task.duty) {
            _ if rider.task.ride == Some(false) => return set_down(self.at, threat, Why::SetsDown),
            (_, Duty::Hunt | Duty::Screen) if rider.post.is_none() => {
                let at =
                    threat.toward(self.at, (passenger.range * 3 / 4).min(threat.distance(self.at)));
                Post { at, middle: at, radius: Distance::inches(2), objective: None }
            }
            (Some(post), _) => *post,
            // Those who are only waiting for their next task wait aboard, unless they are shot at.
            (None, _) => {
                let next =
                    self.scheme.task(passenger.id, self.progress[passenger.id.index()].into());
                let stays = next.is_some() && self.fire_on(unit, self.at) < self.habits.too_hot;
                return if stays {
                    Some((self.hold, Why::Waits))
                } else {
                    set_down(self.at, threat, Why::SetsDown)
                };
            }
        };
        let rides_on = matches!(rider.task.duty, Duty::March | Duty::Exit)
            && (rider.task.duty == Duty::Exit
                || self
                    .scheme
                    .task(passenger.id, self.progress[passenger.id.index()].into())
                    .is_some());
        let stop = post.at.toward(self.at, Distance::inches(1).min(post.at.distance(self.at)));
        let drive = view.stride(unit.id, &Stride::to(if rides_on { post.at } else { stop }));
        let end = drive
            .and_then(|order| view.forecast(&order).after)
            .map_or(self.at, |after| after.footprint.centre);
        if rides_on && drive.is_some() {
            return Some((drive?, Why::Carries(passenger.id)));
        }
        // With another fare waiting and nobody else to fetch it, this one walks as much of the way as it can.
        let is_free = |other: &UnitInfo| other.arm == Arm::Carrier && other.lift.is_none();
        if self.friends().any(|friend| self.is_stranded(unit, friend))
            && !self.friends().any(is_free)
        {
            let stops = [0, 1, 2, 3]
                .map(|quarters| self.at.toward(end, self.at.distance(end) * quarters / 4));
            let in_time =
                |&at: &Point| self.turns_on_foot(passenger, at, &post) <= self.moves_left - 1.2;
            if let Some(choice) = stops
                .into_iter()
                .find(in_time)
                .and_then(|stop| set_down(stop, post.at, Why::SetsDownEarly))
            {
                return Some(choice);
            }
        }
        // It stops short of fire if its passenger can walk from there.
        let is_hot = |at| self.fire_on(unit, at) >= self.habits.too_hot;
        let arrives = end.within(stop, Distance::inches(2)) || drive.is_none();
        if arrives && let Some(order) = view.set_down(unit.id, stop, post.at) {
            let lands = view.forecast(&order).lands.unwrap_or(self.at);
            if post.contains(lands)
                || lands.within(post.at, Distance::inches(2))
                || drive.is_none()
                || (is_hot(end) && self.could_walk(passenger, lands, &post))
            {
                return Some((order, Why::SetsDown(passenger.id)));
            }
        }
        if is_hot(end) {
            let stops = [3, 2, 1, 0]
                .map(|quarters| self.at.toward(end, self.at.distance(end) * quarters / 4));
            let walkable =
                stops.into_iter().take_while(|&at| self.could_walk(passenger, at, &post));
            if let Some(stop) = walkable.clone().find(|&at| !is_hot(at)).or(walkable.take(1).next())
                && let Some(choice) = set_down(stop, post.at, Why::SetsDownShort)
            {
                return Some(choice);
            }
        }
        Some((drive?, Why::Carries(passenger.id)))
    }

    /// A tank goes its own way, and its riders get down when they are near their post or the enemy.
    fn drop_riders(&self, riders: &UnitInfo) -> Choice<G> {
        let (task, post) = self.task(riders.id);
        let wanted = self.manoeuvre();
        let goal = post.map_or(self.at, |post| post.at);
        let same_way = wanted.goal.filter(|bound| bound.within(goal, JUMP_OFF * 2));
        let reaches = same_way.is_some() && self.at.within(goal, self.unit.pace * 3 / 4);
        let stays =
            wanted.goal.is_none() && wanted.why != Why::WaitsForTheRest && wanted.why != Why::Waits;
        let close = self.foe.is_some_and(|(_, gap)| gap < JUMP_OFF);
        let arrives = reaches && !matches!(task.duty, Duty::March | Duty::Exit);
        (arrives || stays || close || task.ride == Some(false)).then_some(())?;
        let stop = same_way.filter(|_| arrives).unwrap_or(self.at);
        Some((self.view.set_down(self.unit.id, stop, goal)?, Why::SetsDown(riders.id)))
    }

    fn fetch(&self, deeds: &[Action<G::Order>]) -> Choice<G> {
        let unit = self.unit;
        let near = self.friends().filter(|friend| {
            let within = |range| self.at.within(friend.footprint.centre, range);
            self.study.troops(friend.id).rides
                && !friend.shaken
                && (within(unit.pace / 2)
                    || self.serves(unit, friend)
                        && (within(unit.pace * 3) || self.is_stranded(unit, friend)))
        });
        let fares = near.filter(|friend| self.is_fare(unit, friend));
        let Some(fare) =
            fares.min_by_key(|friend| self.at.distance_squared(friend.footprint.centre))
        else {
            return (!unit.holds_ground).then(|| self.keep_clear())?;
        };
        let loads = |action: &&Action<G::Order>| {
            action.key.target == fare.id.0
                && self
                    .view
                    .forecast(&action.order)
                    .after
                    .is_some_and(|after| after.lift == Some(fare.id))
        };
        let beside = fare.footprint.centre.toward(self.at, Distance::inches(2));
        let drive =
            || self.view.stride(unit.id, &Stride::to(beside)).filter(|_| self.serves(unit, fare));
        let order = deeds.iter().find(loads).map(|action| action.order).or_else(drive);
        Some((order?, Why::Fetches(fare.id)))
    }

    /// An empty truck drives out of fire, and otherwise stays out of the way.
    fn keep_clear(&self) -> Choice<G> {
        let exposed = self.fire_on(self.unit, self.at) > 0.0;
        let away = self.give_ground(2).filter(|_| exposed).unwrap_or(Move::stay(Why::KeepsClear));
        Some((self.order_for(&away).unwrap_or(self.hold), Why::KeepsClear))
    }

    /// For a unit with water between it and its post: the way aboard a boat.
    #[inline]
    pub(super) fn embark(&self, deeds: &[Action<G::Order>]) -> Choice<G> {
        let post = self.post.filter(|_| self.troops.rides && self.unit.by_dice)?;
        let afloat = self.unit.presence == Presence::Aboard;
        (self.view.march(self.unit.id, self.at, post.at) > CUT_OFF).then_some(())?;
        let boat = |action: &&Action<G::Order>| {
            let boat = self
                .units
                .get(usize::from(action.key.target))
                .filter(|boat| boat.arm == Arm::Boat && is_out(boat));
            boat.is_some() && action.key.intent.kind() == sandtable_engine::IntentKind::Move
        };
        let action = deeds.iter().find(boat).filter(|_| !afloat)?;
        Some((action.order, Why::AwaitsALift(sandtable_engine::UnitId(action.key.target))))
    }

    /// A boat goes to the bank from which its passengers have least far to walk.
    pub(super) fn sail(&self, deeds: &[Action<G::Order>]) -> Choice<G> {
        let passenger = self
            .own
            .iter()
            .find(|one| one.presence == Presence::Aboard && one.lift == Some(self.unit.id))?;
        let goal = self.task(passenger.id).1?.at;
        let left = |action: &&Action<G::Order>| {
            let forecast = self.view.forecast(&action.order);
            let voyage = forecast.bound.map_or(Distance::ZERO, |bound| self.at.distance(bound));
            forecast.lands.map_or(CUT_OFF * 3, |bank| self.view.march(passenger.id, bank, goal))
                + voyage
        };
        Some((deeds.iter().min_by_key(left)?.order, Why::Carries(passenger.id)))
    }
}
