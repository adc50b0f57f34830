//! What both sides of a rescue must know, and how a unit's orders serve its part in it.

use super::chores::FREE;
use super::{Council, Subject};
use crate::doctrine::role::power;
use crate::doctrine::situation::{Situation, tens};
use crate::doctrine::terms::{Term, Terms};
use crate::doctrine::weights::Mission;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{
    Arm, Forecast, Intent, Key, Mark, MarkKind, Presence, Side, Trade, UnitId, UnitInfo, View,
    Wargame,
};

/// A march longer than this has a river in its way.
const CUT_OFF: Distance = Distance::inches(150);
/// Getting into a boat and getting out of one are each worth about this much march, in tens of inches.
const GUNWALE: f32 = 0.6;
/// Those this near to a boat can load it, or go aboard.
const ALONGSIDE: Distance = Distance::inches(2);
/// Without its sailors no launch moves, so each is worth this many points.
const SAILOR: f32 = 5.0;

/// The places and the people that a rescue is about.
pub(super) struct Rescue<'a> {
    pub(super) rescuers: Side,
    pub(super) station: &'a Mark,
    pub(super) landing: Point,
    pub(super) woodlot: Option<&'a Mark>,
    /// The most valuable of the people to be rescued.
    pub(super) ward: Option<&'a UnitInfo>,
    /// The launch that is nearest to being able to take them.
    pub(super) launch: Option<&'a UnitInfo>,
}

/// Where a unit is wanted.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The term that getting there counts under.
    pub(super) purpose: Term,
    pub(super) goal: Point,
    /// It is there when it is this near.
    pub(super) radius: Distance,
    /// How much it matters, beside the other units' plans.
    pub(super) haste: f32,
    /// A boat that it is to go aboard.
    pub(super) boat: Option<UnitId>,
    /// It should not be seen on the way.
    pub(super) by_stealth: bool,
}

impl Plan {
    pub(super) fn to(purpose: Term, goal: Point, inches: i32, haste: f32) -> Self {
        Self {
            purpose,
            goal,
            radius: Distance::inches(inches),
            haste,
            boat: None,
            by_stealth: false,
        }
    }

    pub(super) fn aboard(purpose: Term, boat: &UnitInfo, haste: f32) -> Self {
        Self { boat: Some(boat.id), ..Self::to(purpose, boat.footprint.centre, 0, haste) }
    }

    pub(super) fn stay(unit: &UnitInfo) -> Self {
        Self { boat: unit.lift, ..Self::to(Term::Guard, unit.footprint.centre, 1, 1.0) }
    }
}

/// Whether the view's side has a rescue to make, or one to prevent.
pub(in crate::doctrine) fn mission<G: Wargame>(view: View<G>) -> Option<Mission> {
    let landing = view
        .board()
        .by_cards
        .then(|| view.marks().find(|mark| mark.kind == MarkKind::Landing))??;
    Some(if landing.side == Some(view.side()) { Mission::Rescue } else { Mission::Prevent })
}

/// Fighting men score nothing in a rescue, but they decide it. This gives them a worth.
pub(super) fn reckon_worth<G: Wargame>(view: View<G>, situation: &mut Situation) {
    if situation.marks.iter().any(|mark| mark.kind == MarkKind::Landing) {
        for unit in [&mut situation.friends, &mut situation.enemies, &mut situation.unseen]
            .into_iter()
            .flatten()
        {
            unit.worth += match view.kit(unit.id).trade {
                Trade::Ward => 0.0,
                Trade::Sailor => SAILOR,
                _ if unit.disciplined => 2.0,
                _ => 1.0,
            };
        }
    }
}

/// The lead in points that a rescue should yet give the view's side: the prize, by how far it has
/// come and by the balance of the forces that are left.
pub(crate) fn prospects<G: Wargame>(view: View<G>, situation: &mut Situation) -> f32 {
    let mark = |kind| view.marks().find(|mark| mark.kind == kind);
    let Some(landing) = view.board().by_cards.then(|| mark(MarkKind::Landing)).flatten() else {
        return 0.0;
    };
    situation.update(view);
    let (mut forces, mut prize, mut to_go, mut fuel) = ([0.1_f32; 2], 0.0, 0.0, 0.0_f32);
    let lists = [&situation.friends, &situation.enemies, &situation.unseen, &situation.bystanders];
    for unit in lists.into_iter().flatten() {
        let (kit, rescuer) = (view.kit(unit.id), Some(unit.side) == landing.side);
        let steady = if unit.shaken { 0.6 } else { 1.0 };
        forces[usize::from(rescuer)] +=
            steady * power(unit) * (1.0 + 0.08 * f32::from(kit.volleys.unwrap_or(0)));
        if kit.trade == Trade::Launch {
            fuel = fuel.max((0.1 * f32::from(kit.logs)).min(1.0) - 0.4 * f32::from(kit.damage));
        } else if rescuer && kit.prize > 0.0 {
            let ashore = tens(unit.footprint.centre.distance(landing.footprint.centre)) + 1.0;
            (prize, to_go) = (
                prize + kit.prize,
                to_go + kit.prize * if unit.lift.is_some() { 0.0 } else { ashore },
            );
        }
    }
    let unrelieved = mark(MarkKind::Station).map_or(0.0, |station| {
        let soldiers = lists
            .into_iter()
            .flatten()
            .filter(|unit| Some(unit.side) == landing.side && unit.holds_ground);
        soldiers
            .map(|unit| tens(station.footprint.distance(unit.footprint.centre)))
            .fold(10.0, f32::min)
    });
    let hazards = to_go / prize.max(1.0) + 0.5 * unrelieved + 1.5 * (1.0 - fuel) + 0.3;
    let risk = forces[0] * forces[0] / (forces[0] * forces[0] + forces[1] * forces[1]);
    let saved = 1.0 / (1.0 + 0.5 * hazards * risk);
    let fallen: f32 = view
        .marks()
        .filter(|mark| mark.kind == MarkKind::Load)
        .map(|mark| f32::from(mark.amount))
        .sum();
    (prize * (2.0 * saved - 1.0) - 0.7 * fallen)
        * if landing.side == Some(view.side()) { 1.0 } else { -1.0 }
}

impl<'a> Rescue<'a> {
    pub(super) fn new<G: Wargame>(view: View<G>, situation: &'a Situation) -> Option<Self> {
        let mark = |kind| situation.marks.iter().find(|mark| mark.kind == kind);
        let landing = mark(MarkKind::Landing)?;
        let everyone =
            || situation.friends.iter().chain(&situation.enemies).chain(&situation.bystanders);
        let of_trade = |trade| everyone().filter(move |unit| view.kit(unit.id).trade == trade);
        let ward = of_trade(Trade::Ward).max_by_key(|ward| view.kit(ward.id).prize as i32);
        let fitness = |launch: &&UnitInfo| {
            let (kit, aboard) =
                (view.kit(launch.id), || everyone().filter(|unit| unit.lift == Some(launch.id)));
            let manned = aboard().any(|unit| view.kit(unit.id).trade == Trade::Sailor);
            let seized = aboard().any(|unit| unit.side != launch.side);
            let laden = aboard().any(|unit| view.kit(unit.id).prize > 0.0);
            let near = mark(MarkKind::Woodlot)
                .map_or(0, |woodlot| woodlot.footprint.distance(launch.footprint.centre).0 / 100);
            10 * (i32::from(kit.logs.min(10)) - 3 * i32::from(kit.damage) + 4 * i32::from(manned)
                - 5 * i32::from(seized)
                + 6 * i32::from(laden)
                + i32::from(kit.wounded.min(1)))
                - near.min(9)
        };
        Some(Self {
            rescuers: landing.side?,
            station: mark(MarkKind::Station).or(mark(MarkKind::RelievedStation))?,
            landing: landing.footprint.centre,
            woodlot: mark(MarkKind::Woodlot).filter(|woodlot| woodlot.amount > 0),
            launch: of_trade(Trade::Launch)
                .filter(|launch| Some(launch.side) == landing.side)
                .max_by_key(fitness),
            ward,
        })
    }

    pub(super) fn is_relieved(&self) -> bool {
        self.station.kind == MarkKind::RelievedStation
    }

    /// The people, once they have come out and until they are aboard.
    pub(super) fn ward_ashore(&self) -> Option<&'a UnitInfo> {
        self.ward.filter(|ward| ward.presence == Presence::OnTable)
    }
}

impl<'a, G: Wargame> Council<'a, G> {
    pub(super) fn plan(&self, rescue: &Rescue<'a>, subject: &Subject<'a>) -> Plan {
        if rescue.rescuers == self.view.side() {
            self.plan_relief(rescue, subject)
        } else {
            self.plan_hunt(rescue, subject)
        }
    }

    /// The most valuable fallen load that is worth a detour from `at`.
    pub(super) fn load_near(&self, at: Point, reach: Distance) -> Option<&'a Mark> {
        let loads = self
            .situation
            .marks
            .iter()
            .filter(|mark| mark.kind == MarkKind::Load && mark.footprint.within(at, reach));
        loads.max_by_key(|load| load.amount)
    }

    /// How far a unit has yet to go on foot from `at`, in tens of inches, if no river is in the way.
    fn walk(&self, unit: UnitId, at: Point, goal: Point) -> Option<f32> {
        Some(self.view.march(unit, at, goal)).filter(|&march| march < CUT_OFF).map(tens)
    }

    /// How far a unit would be from what its plan asks.
    fn to_go(&self, rescue: &Rescue, plan: &Plan, after: &UnitInfo) -> f32 {
        let (at, boat) = (after.footprint.centre, self.situation.unit(plan.boat));
        let straight = tens(at.distance(plan.goal));
        let to_go = match boat {
            Some(boat) if after.lift == Some(boat.id) => return 0.0,
            Some(boat) if after.lift.is_some() => 2.0 * GUNWALE + tens(boat.footprint.distance(at)),
            Some(boat)
                if boat.footprint.within(at, Distance::inches(12))
                    && !self.is_across(rescue, after, boat) =>
            {
                // The last inch to the boat's side takes a card, as a longer way would.
                let gap = boat.footprint.distance(at) - after.footprint.half_depth;
                GUNWALE + tens(gap).max(0.15) + 0.5 * GUNWALE * f32::from(gap > ALONGSIDE)
            }
            Some(_) => {
                GUNWALE
                    + self
                        .walk(after.id, at, rescue.landing)
                        .filter(|_| self.is_by(rescue, plan.goal))
                        .map_or(straight, |walk| walk.max(straight))
            }
            None if self.situation.setting_up => straight,
            None if after.lift.is_some() => straight + GUNWALE,
            None => self.walk(after.id, at, plan.goal).unwrap_or(straight + 4.0 * GUNWALE),
        };
        (to_go - tens(plan.radius)).max(0.0)
    }

    fn is_by(&self, rescue: &Rescue, point: Point) -> bool {
        point.within(rescue.landing, Distance::inches(10))
    }

    fn is_across(&self, rescue: &Rescue, unit: &UnitInfo, boat: &UnitInfo) -> bool {
        self.is_by(rescue, boat.footprint.centre)
            && self.view.kit(boat.id).trade == Trade::Launch
            && self.is_cut_off(rescue, unit)
    }

    /// Whether a unit ashore has the river between it and the landing.
    pub(super) fn is_cut_off(&self, rescue: &Rescue, unit: &UnitInfo) -> bool {
        unit.lift.is_none() && self.walk(unit.id, unit.footprint.centre, rescue.landing).is_none()
    }

    /// Replaces the usual urge toward the enemy with the unit's part in the rescue.
    pub(super) fn duty(
        &self,
        rescue: &Rescue,
        plan: &Plan,
        subject: &Subject,
        key: Key,
        forecast: &Forecast,
        terms: &mut Terms,
    ) {
        for term in [
            Term::Close,
            Term::Cohesion,
            Term::Abreast,
            Term::Envelop,
            Term::Escort,
            Term::Cover,
            Term::Line,
            Term::Square,
            Term::Column,
        ] {
            terms[term] = 0.0;
        }
        // The risks of the road must be run sooner or later, and the plan has said when.
        if subject.unit.presence == Presence::Sheltered {
            (terms[Term::Brace], terms[Term::Shelter]) = (0.2 * terms[Term::Brace], 0.0);
        }
        terms[Term::Prize] = 0.1 * forecast.points;
        let Some(after) = &forecast.after else { return };
        if subject.unit.arm == Arm::Boat {
            *terms = Terms::default();
            terms[Term::Prize] = 0.1 * forecast.points;
            terms[Term::Steady] = f32::from(key.intent == Intent::Hold);
            return terms[plan.purpose] = -plan.haste * self.voyage(plan, subject, after, forecast);
        }
        terms[Term::Lurk] = f32::from(after.presence == Presence::Hidden)
            * if plan.by_stealth { 1.0 } else { 0.05 };
        // A stalker that shows itself has got nowhere.
        let seen = plan.by_stealth
            && subject.unit.presence == Presence::Hidden
            && after.presence != Presence::Hidden;
        terms[plan.purpose] =
            -plan.haste * self.to_go(rescue, plan, if seen { subject.unit } else { after });
        let chosen = rescue.launch.map(|launch| launch.id.0) == Some(key.target);
        let wanted = match key.intent {
            Intent::Take if key.target == 0 => plan.purpose == Term::Fuel,
            Intent::Take => {
                subject.kit.trade != Trade::Sailor
                    && (subject.kit.trade == Trade::Ward
                        || !subject.unit.disciplined
                        || forecast.weight > 2.0
                        || self.situation.enemies.is_empty())
            }
            Intent::Stoke => plan.boat == Some(UnitId(key.target)) && (key.variant == 0 || !chosen),
            // The wounded of a unit that has nobody fit wait for the nurse.
            Intent::Follow if self.situation.unit(Some(UnitId(key.target))).is_none() => {
                let needed = match self.view.kit(UnitId(key.target)).trade {
                    Trade::Sailor => self.wants_sailors(),
                    trade => trade == Trade::Ward,
                };
                return terms[Term::Embark] += 5.0 * f32::from(needed);
            }
            Intent::Sabotage => {
                return terms[Term::Raid] += forecast.wins
                    * if subject.unit.lift == rescue.launch.map(|launch| launch.id) {
                        10.0
                    } else {
                        6.0
                    };
            }
            Intent::Repair => {
                return terms[Term::Embark] += forecast.wins
                    * if subject.unit.lift == rescue.launch.map(|launch| launch.id) {
                        6.0
                    } else {
                        2.0
                    };
            }
            _ => return,
        };
        terms[Term::Chore] = if wanted { FREE } else { -FREE };
    }

    /// How far a boat, and then its passengers, would have yet to go.
    fn voyage(&self, plan: &Plan, subject: &Subject, after: &UnitInfo, forecast: &Forecast) -> f32 {
        let (at, here) = (after.footprint.centre, subject.unit.footprint.centre);
        if subject.kit.trade == Trade::Launch {
            // Its plan is to be a given distance from a point, or to stay.
            let off = |point: Point| {
                if plan.boat.is_some() {
                    tens(point.distance(plan.goal))
                } else {
                    tens(plan.radius - point.distance(plan.goal)).max(0.0)
                }
            };
            let bound = forecast.bound.filter(|_| at != here).map_or(off(here), off);
            return off(here) + forecast.wins * (off(at) - off(here)) + 0.2 * bound;
        }
        let passenger = self.situation.friends.iter().find(|friend| friend.lift == Some(after.id));
        let onward = passenger
            .zip(forecast.lands)
            .and_then(|(passenger, bank)| self.walk(passenger.id, bank, plan.goal));
        let near = |point: Point| at.within(point, Distance::inches(1));
        let held_up = at == here || (near(here) && !forecast.bound.is_some_and(near));
        let stuck = f32::from(held_up) * GUNWALE * 10.0;
        let paddling = forecast.bound.map_or(0.0, |bound| tens(at.distance(bound)) + stuck);
        paddling + onward.unwrap_or(tens(at.distance(plan.goal)) + 3.0 * GUNWALE)
    }
}
