//! What an order, or a weight of fire, is expected to do.

use crate::geometry::Point;
use crate::{Mark, UnitId, UnitInfo};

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
    /// The weight of the attack, in the terms of [`View::firepower`](crate::View::firepower); or the
    /// supplies that would be taken or loaded, or the worth of a load that would be picked up; or the part
    /// of its use that a unit has lost, and that a rally would give back.
    pub weight: f32,
    /// The weight already declared against the same target.
    pub declared: f32,
    /// The chance of running into a minefield that is still secret, or that a charge never closes.
    pub hazard: f32,
    /// For an attack, or the choice of a unit: the chance that it fails its throw to obey. The amounts here
    /// allow for that.
    pub fails: f32,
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

/// The expected result of fire, in strength.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Toll {
    /// Destroyed.
    pub kills: f32,
    /// Not destroyed, but pinned down.
    pub pins: f32,
}
