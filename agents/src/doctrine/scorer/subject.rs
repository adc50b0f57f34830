//! The unit whose orders are being measured, with all that is the same for each of them.

use super::post::{self, Post};
use crate::distances::{is_placed, nearest};
use crate::doctrine::role::Role;
use crate::doctrine::situation::Situation;
use crate::doctrine::terms::{Term, Terms};
use crate::doctrine::weights::Weights;
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Arm, Errand, Kit, Presence, UnitId, UnitInfo, View, Wargame};

/// A unit minds this many of the enemies that can most readily reach it, and of the nearest friends.
pub(super) const MINDED: usize = 9;
/// Where units vie for each card, points are measured against those of a usual unit.
pub(super) const USUAL_POINTS: f32 = 20.0;
/// The gap to what is out of reach.
const FAR: Distance = Distance::inches(1000);
/// The part of a passenger that is lost with its carrier.
const LOST_ABOARD: f32 = 0.8;

/// An enemy that a unit minds.
pub(super) struct Threat<'a> {
    pub(super) enemy: &'a UnitInfo,
    /// The part of its fire that the unit can expect. Were each to reckon with all of it, a host
    /// would hang back at the edge of its range.
    pub(super) share: f32,
    /// How far it may yet come before it fires.
    pub(super) stride: Distance,
    /// From its centre, how far it can strike after that.
    reach: Distance,
}

/// A threat that is near enough to matter where a unit would stand.
pub(super) struct Contact<'a> {
    pub(super) threat: &'a Threat<'a>,
    /// The gap from the unit to the enemy, and from the enemy to the unit.
    pub(super) ours: Distance,
    pub(super) theirs: Distance,
}

pub(super) type Contacts<'a> = ArrayVec<Contact<'a>, MINDED>;

pub(super) struct Subject<'a, G> {
    pub(super) view: View<'a, G>,
    pub(super) situation: &'a Situation,
    pub(super) unit: &'a UnitInfo,
    pub(super) kit: Kit,
    pub(super) role: Role,
    pub(super) weights: &'a Terms,
    /// Where it is or, before it is set up, where its side is.
    pub(super) at: Point,
    pub(super) passenger: Option<&'a UnitInfo>,
    pub(super) errand: Option<Errand>,
    /// Where it should be, unless it has an errand, and where its passenger should.
    pub(super) post: Option<Post>,
    pub(super) drop: Option<Post>,
    /// What turns points into terms.
    pub(super) scale: f32,
    /// The unit and its passenger, in those terms.
    pub(super) at_stake: f32,
    pub(super) threats: ArrayVec<Threat<'a>, MINDED>,
    /// The nearest others that are on the table.
    pub(super) friends: ArrayVec<&'a UnitInfo, MINDED>,
}

/// From its centre, the farthest that a unit can fire or charge. A thrown charge may go half as far
/// again as its mean.
#[inline]
fn reach(unit: &UnitInfo) -> Distance {
    let rush = if unit.by_dice { unit.rush * 3 / 2 } else { unit.rush };
    unit.range.max(rush) + unit.footprint.half_depth * 3 / 2
}

/// Whether a unit is deciding on fire that costs it no move.
#[inline]
pub(super) fn only_fires(unit: &UnitInfo) -> bool {
    unit.yet_to_fire && !unit.yet_to_move && !unit.fires_or_moves
}

/// The errand that a doctrine favours. A boat goes where its passenger is wanted.
fn errand<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    weights: &Weights,
    unit: &UnitInfo,
    role: Role,
) -> Option<Errand> {
    let passenger = (unit.arm == Arm::Boat).then(|| situation.aboard(unit.id).next()).flatten();
    let weights = &weights[passenger.map_or(role, Role::of) as usize];
    let asked = situation.tasks.direction(passenger.unwrap_or(unit).id).1;
    let appeal = |errand: &Errand| {
        (asked == Some(errand.concern), errand.merit * weights[errand.concern.into()])
    };
    let errands = view.errands(situation, unit).into_iter();
    errands.reduce(|best, other| if appeal(&other) > appeal(&best) { other } else { best })
}

impl<'a, G: Wargame> Subject<'a, G> {
    pub(super) fn new(
        view: View<'a, G>,
        situation: &'a Situation,
        weights: &'a Weights,
        unit: &'a UnitInfo,
    ) -> Self {
        let (board, kit, passenger) = (view.board(), view.kit(unit.id), situation.passenger(unit));
        let role = Role::with(unit, &kit);
        let at =
            if is_placed(unit) { unit.footprint.centre } else { board.expected_place(unit.side) };
        let errand = errand(view, situation, weights, unit, role);
        let (post, drop) = match errand {
            Some(_) => (None, None),
            None => post::of(view, situation, unit, passenger),
        };
        let points = unit.points() + passenger.map_or(0.0, UnitInfo::points);
        let scale = 1.0 / if board.turnless { USUAL_POINTS } else { points.max(1.0) };

        let others = situation.friends.iter().filter(|friend| friend.id != unit.id);
        let others = others.filter(|friend| friend.presence == Presence::OnTable);
        let remoteness = |enemy: &&UnitInfo| {
            at.distance(enemy.footprint.centre) - enemy.range.min(Distance::inches(24)) / 2
        };
        let threat = |enemy: &'a UnitInfo| {
            let exposed = others.clone().filter(|friend| {
                let reach =
                    enemy.range + if friend.fires_or_moves { Distance::ZERO } else { friend.pace };
                friend.footprint.centre.within(enemy.footprint.centre, reach)
            });
            let share = 1.0 / (1.0 + 0.3 * exposed.count() as f32);
            let comes = enemy.yet_to_move && !enemy.shaken && !enemy.fires_or_moves;
            let stride = if comes { enemy.pace } else { Distance::ZERO };
            Threat { enemy, share, stride, reach: reach(enemy) + stride }
        };
        let minded = !only_fires(unit) || unit.presence == Presence::Hidden;
        let threats = nearest::<_, MINDED>(situation.enemies.iter().filter(|_| minded), remoteness);
        Self {
            view,
            situation,
            unit,
            kit,
            role,
            weights: &weights[role as usize],
            at,
            passenger,
            errand,
            post,
            drop,
            scale,
            at_stake: points * scale,
            threats: threats.into_iter().map(threat).collect(),
            friends: nearest(others, |friend| at.distance(friend.footprint.centre)),
        }
    }

    #[inline]
    pub(super) fn weighs(&self, term: Term) -> bool {
        self.weights[term] != 0.0
    }

    /// What each unit of an enemy's strength is worth, with its passenger.
    #[inline]
    pub(super) fn prize(&self, enemy: &UnitInfo) -> f32 {
        let carried = self.situation.passenger(enemy);
        let carried =
            carried.map(|one| LOST_ABOARD * one.points() / f32::from(enemy.strength.max(1)));
        enemy.worth + carried.unwrap_or(0.0)
    }

    /// The threats that might fire on or charge a unit where it is pictured, or be fired on or charged
    /// by it. Those locked in a fight are left out, and so is one that it has `charged`.
    #[inline(always)]
    pub(super) fn contacts(&self, unit: &UnitInfo, charged: Option<UnitId>) -> Contacts<'_> {
        let bulk = |unit: &UnitInfo| unit.footprint.half_width + unit.footprint.half_depth;
        let (at, own_reach, mut contacts) = (unit.footprint.centre, reach(unit), Contacts::new());
        for threat in &self.threats {
            let (enemy, there) = (threat.enemy, threat.enemy.footprint.centre);
            let reaches = at.within(there, own_reach + threat.stride / 2 + bulk(enemy));
            let reached = at.within(there, threat.reach + bulk(unit));
            if (reaches || reached) && !enemy.engaged && Some(enemy.id) != charged {
                let ours = if reaches { unit.gap(enemy) } else { FAR };
                let theirs = if reached { enemy.gap(unit) } else { FAR };
                contacts.push(Contact { threat, ours, theirs });
            }
        }
        contacts
    }
}
