//! The tactical picture: units, ground and expectations, in terms that hold for any rule set.

use crate::geometry::{Distance, Footprint, Point};
use crate::{Board, Game, Menu, Side, UnitId};

/// A game of units on a table. Agents reach these methods through a [`View`](crate::View), which
/// supplies their side and keeps them from asking about the enemy's orders.
pub trait Wargame: Game {
    /// The table, the objectives and the sides.
    fn board(&self) -> &Board;

    /// How the game stands.
    fn standing(&self) -> Standing;

    /// Every unit in play as `side` knows it, in the order of their numbers.
    fn units(&self, side: Side) -> impl Iterator<Item = UnitInfo>;

    /// The side that holds an objective.
    fn holder(&self, objective: usize) -> Option<Side>;

    /// Whether the enemy of a hiding place's owner must still reckon with troops in it.
    fn suspect(&self, hiding_place: usize) -> bool;

    /// The menu for any unit of the side to act; empty if it has nothing to decide now.
    fn menu_for(&self, unit: UnitId, menu: &mut Menu<Self::Order>);

    /// What a legal order is expected to do, by what its side knows.
    fn forecast(&self, order: &Self::Order) -> Forecast;

    /// About how much movement `unit` would spend between two points.
    fn march(&self, unit: UnitId, from: Point, to: Point) -> Distance;

    /// The part of fire from `firer` that would tell on troops standing at `target`, for their cover.
    fn exposure(&self, firer: Point, target: &Footprint) -> f32;

    /// The weight of a turn's fire by one unit at another, were they to stand at these points, as
    /// far as `side` can tell. Weights add up, and are about the strength that they would kill.
    fn firepower(&self, side: Side, firer: (UnitId, Point), target: (UnitId, Point)) -> f32;

    /// What fire of this weight does to one target, once the rules have rounded it.
    fn toll(&self, weight: f32) -> Toll {
        Toll { kills: weight, pins: 0.0 }
    }

    /// What `side` knows or suspects to be on the table, besides units and terrain.
    fn marks(&self, _side: Side) -> impl Iterator<Item = Mark> {
        std::iter::empty()
    }
}

/// The expected result of fire, in strength.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Toll {
    /// Destroyed.
    pub kills: f32,
    /// Not destroyed, but pinned down.
    pub pins: f32,
}

/// Something on the table that is not a unit, and that play can change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What it is.
    pub kind: MarkKind,
    /// Where it lies.
    pub footprint: Footprint,
    /// The side that it belongs to, if any.
    pub side: Option<Side>,
    /// The number that orders name it by, if it has one.
    pub id: Option<UnitId>,
}

/// A kind of [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkKind {
    /// A minefield that the side knows of.
    Minefield,
    /// A smoke screen.
    Smoke,
    /// A bridge that carries anything.
    Bridge,
    /// A bridge that carries only light loads.
    WeakBridge,
    /// A bridge that is down.
    BrokenBridge,
    /// Empty trenches.
    Works,
    /// A fort that has not been captured.
    Fort,
    /// A likely place for hidden enemies, where nobody has looked yet.
    Suspect,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The turn, from 1; 0 during set-up.
    pub turn: u16,
    /// The victory points that each side has earned so far.
    pub points: [i32; 2],
}

/// An arm of service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arm {
    /// Troops on foot.
    Foot,
    /// Mounted troops.
    Horse,
    /// Artillery and machine guns.
    Gun,
    /// Weapons that fire over obstacles.
    Mortar,
    /// Tanks and other armoured fighting vehicles.
    Armour,
    /// Trucks and halftracks.
    Carrier,
}

/// A formation, by what it is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Posture {
    /// Spread out to move and skirmish.
    Open,
    /// Shoulder to shoulder, to fight to the front.
    Close,
    /// Facing all ways.
    Square,
    /// Narrow, to march or assault.
    Column,
    /// No formation at all: it fights all round, and moves or fires in its side's own turn.
    Dispersed,
}

/// Where a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    /// Yet to be set up, or to arrive.
    Waiting,
    /// In hiding. Only its own side knows where.
    Hidden,
    /// On the table, for all to see.
    OnTable,
    /// Carried by another unit.
    Aboard,
    /// Out of play: destroyed, fled, brought off, or a body that has not split off.
    Absent,
}

/// A unit in the tactical picture. Strength is in stands or figures, or 1 for a unit that stands or falls whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitInfo {
    /// Its number.
    pub id: UnitId,
    /// Its side.
    pub side: Side,
    /// Its arm of service.
    pub arm: Arm,
    /// Whether it is on the table.
    pub presence: Presence,
    /// Where it stands. This means nothing for a hidden enemy, or a unit yet to be set up.
    pub footprint: Footprint,
    /// Its formation.
    pub posture: Posture,
    /// What is left of it.
    pub strength: u8,
    /// The victory points that the enemy earns for each unit of strength lost.
    pub worth: f32,
    /// Its move over open ground.
    pub pace: Distance,
    /// How far it shoots or throws.
    pub range: Distance,
    /// The strength that it expects to kill by a turn's fire at one target in the open.
    pub fire: f32,
    /// The strength that it expects to kill in a melee to its front.
    pub shock: f32,
    /// Its staying power: its weight in the morale test after a melee, or its defence.
    pub resolve: f32,
    /// The chance that disciplined fire sets it running.
    pub skittishness: f32,
    /// Whether its own fire is disciplined.
    pub disciplined: bool,
    /// Whether it is ever willing to charge.
    pub charges: bool,
    /// Whether it is in contact with an enemy.
    pub engaged: bool,
    /// Whether it is barred from attacking for now.
    pub shaken: bool,
    /// Whether it still has a move to make before the next fire.
    pub yet_to_move: bool,
    /// Whether it would have some of its move left after firing.
    pub moves_again: bool,
    /// Whether it has yet to say what it does, in the fire now being declared.
    pub yet_to_fire: bool,
    /// Whether it can hold an objective.
    pub holds_ground: bool,
    /// Whether it can clear mines and blow bridges.
    pub engineer: bool,
    /// The turns of work that it needs to be dug in, if it can dig.
    pub digging_left: Option<u8>,
    /// Its passenger or, if it is aboard, its carrier.
    pub lift: Option<UnitId>,
}

/// What an order is expected to do. Amounts are expected strength, on top of what the orders
/// already given will do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The unit as the order would leave it, if the order places it.
    pub after: Option<UnitInfo>,
    /// The enemy that it attacks.
    pub target: Option<UnitId>,
    /// The enemy's losses.
    pub kills: f32,
    /// The unit's own losses.
    pub losses: f32,
    /// The enemy's strength that is sent to the rear, or pinned down.
    pub routs: f32,
    /// The unit's own strength that is sent to the rear, or pinned down.
    pub runs: f32,
    /// The unit would be one body with the rest of its strength again.
    pub rejoins: bool,
    /// The chance that a charge leaves the unit in possession of the ground.
    pub wins: f32,
    /// The weight of the attack, in the terms of [`Wargame::firepower`].
    pub weight: f32,
    /// The weight already declared against the same target.
    pub declared: f32,
    /// The chance of running into a minefield that is still secret.
    pub hazard: f32,
    /// What the loss of the unit would cost, if it is not in the picture, as an aircraft is not.
    pub price: f32,
    /// Where the unit's passenger would be set down.
    pub lands: Option<Point>,
    /// For fire at a unit that is moving, where it is going.
    pub bound: Option<Point>,
    /// What the order would lay, clear or blow up.
    pub mark: Option<Mark>,
}
