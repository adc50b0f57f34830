//! The tactical picture: units, ground and expectations, in terms that hold for any rule set.

use crate::geometry::{Distance, Footprint, Point};
use crate::{Board, Game, Menu, Presence, Side, UnitId};

/// A game of units on a table. Agents reach these methods through a [`View`](crate::View), which
/// supplies their side and keeps them from asking about the enemy's orders.
pub trait Wargame: Game {
    /// Whether there really is a table. The calibration games have an empty one, so that the harness
    /// can take them as it takes a battle.
    const TABLETOP: bool = true;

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

    /// The turns that `unit` needs between two points by its best route, at its usual pace; `None` if it
    /// can never get there.
    fn travel_time(&self, _unit: UnitId, _from: Point, _to: Point) -> Option<f32> {
        None
    }

    /// The turns that a unit of `side` needs from where it is, if `carrier` fetches it and takes it as near
    /// as it can, and it walks the rest.
    fn travel_time_carried(
        &self,
        _side: Side,
        _unit: UnitId,
        _carrier: UnitId,
        _to: Point,
    ) -> Option<f32> {
        None
    }

    /// The best legal move toward `goal` by the real route, if `unit` can make one now. It lists no menu.
    fn step_toward(&self, _unit: UnitId, _goal: Point) -> Option<Self::Order> {
        None
    }

    /// The units of either side that can see a point, of those whose places `side` knows.
    fn watchers(&self, _side: Side, _point: Point) -> impl Iterator<Item = UnitId> {
        std::iter::empty()
    }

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

    /// What a unit has with it. Both sides know.
    fn kit(&self, _unit: UnitId) -> Kit {
        Kit::default()
    }

    /// For a game with no table: all that `side` knows, as a fixed count of numbers from -1 to 1.
    fn tokens(&self, _side: Side) -> impl Iterator<Item = f32> {
        std::iter::empty()
    }
}

/// What a unit has with it, under rules that count such things.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Kit {
    /// What it is there for.
    pub trade: Trade,
    /// The unit on whose card it acts, if that is another.
    pub parent: Option<UnitId>,
    /// The volleys that it has left, if they are counted.
    pub volleys: Option<u8>,
    /// Its wounded.
    pub wounded: u8,
    /// The logs that it carries, or that a launch has to burn.
    pub logs: u8,
    /// The acts of sabotage on a launch that are still to be repaired.
    pub damage: u8,
    /// The figures that a boat has room for still.
    pub room: u8,
    /// The points that a rescue of its people and loads would earn.
    pub prize: f32,
    /// It has flinched from a charge, and must rally before it tries another.
    pub pinned: bool,
    /// It is lying down.
    pub prone: bool,
}

/// What a unit is there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trade {
    /// To fight.
    #[default]
    Fighter,
    /// To find hidden troops.
    Scout,
    /// To work and repair a launch.
    Sailor,
    /// To heal the wounded.
    Nurse,
    /// To be rescued.
    Ward,
    /// A boat that needs fuel and a sailor.
    Launch,
    /// A boat that its passengers paddle.
    Canoe,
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
    /// The logs in a woodlot, the points that a load is worth to its rescuers, or a gate's holders.
    pub amount: u8,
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
    /// A station whose people wait for relief.
    Station,
    /// A station that has been reached, so that its people may leave.
    RelievedStation,
    /// The place from which the rescued must be carried away.
    Landing,
    /// Fuel for launches.
    Woodlot,
    /// A load that has fallen.
    Load,
    /// A gate. It belongs to the side that holds it shut, if any does.
    Gate,
    /// A gate that cannot be shut again.
    SmashedGate,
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
    /// Pack animals and wagons.
    Train,
    /// Launches and canoes.
    Boat,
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
    /// How far it can expect to charge.
    pub rush: Distance,
    /// How far it shoots or throws.
    pub range: Distance,
    /// The strength that it expects to kill by a turn's fire at one target in the open.
    pub fire: f32,
    /// The part of the enemy's fire that tells on it, for the way it is drawn up.
    pub profile: f32,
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
    /// The chance that a charge leaves the unit in possession of the ground, or that a task succeeds.
    pub wins: f32,
    /// The weight of the attack, in the terms of [`Wargame::firepower`]; or the logs that would be
    /// taken or loaded, or the worth of a load that would be picked up.
    pub weight: f32,
    /// The weight already declared against the same target.
    pub declared: f32,
    /// The chance of running into a minefield that is still secret, or that a charge never closes.
    pub hazard: f32,
    /// What the loss of the unit would cost, if it is not in the picture, as an aircraft is not.
    pub price: f32,
    /// Where the unit's passengers would be set down.
    pub lands: Option<Point>,
    /// For fire at a unit that is moving, where it is going. For a move by dice, its destination.
    pub bound: Option<Point>,
    /// What the order would lay, clear, blow up or make for.
    pub mark: Option<Mark>,
    /// The victory points that it should earn at once, other than from losses and objectives.
    pub points: f32,
}
