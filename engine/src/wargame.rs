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
}

/// Where a unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    /// Yet to be set up.
    Waiting,
    /// In a hiding place. Only its own side knows which.
    Hidden,
    /// On the table, for all to see.
    OnTable,
    /// Out of play: destroyed, fled, brought off, or a body that has not split off.
    Absent,
}

/// A unit in the tactical picture. Strength is in stands or figures.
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
    /// Where it stands. This means nothing unless it is on the table, or a hidden friend.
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
    /// Its weight in the morale test after a melee.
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
    /// The enemy's strength that is sent to the rear.
    pub routs: f32,
    /// The unit's own strength that is sent to the rear.
    pub runs: f32,
    /// The unit would be one body with the rest of its strength again.
    pub rejoins: bool,
    /// The chance that a charge leaves the unit in possession of the ground.
    pub wins: f32,
}
