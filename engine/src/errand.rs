//! What a game's own rules ask of a unit besides fighting, in terms that any agent can weigh.
//!
//! The rule set says where a unit is wanted and which orders do needed work. The agent decides how
//! much it cares for each [`Concern`].

use crate::geometry::{Distance, Footprint, Point};
use crate::{Forecast, Side, UnitId, UnitInfo};
use arrayvec::ArrayVec;

/// What an errand or a chore is for. A doctrine has a weight of the same name for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concern {
    /// Keeping a unit in order.
    Chore,
    /// Looking for hidden enemies.
    Scout,
    /// Protecting somebody or something.
    Guard,
    /// Keeping the enemy out.
    Gate,
    /// Carrying off what scores.
    Prize,
    /// Bringing supplies.
    Fuel,
    /// Reaching those who are cut off.
    Relieve,
    /// Getting aboard and away.
    Embark,
    /// Falling on the enemy's troops as they pass.
    Ambush,
    /// Wrecking the enemy's transport.
    Raid,
    /// Catching whoever carries the prize.
    Waylay,
}

/// A place where a unit is wanted. It takes the place of the unit's objective.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Errand {
    /// What it is for.
    pub concern: Concern,
    /// Where it leads.
    pub goal: Point,
    /// The unit is there when it is this near.
    pub radius: Distance,
    /// What each ten inches of progress is worth, beside other units' errands.
    pub haste: f32,
    /// How promising it is, beside the same unit's other errands.
    pub merit: f32,
    /// A boat or carrier that the unit is to go aboard.
    pub vehicle: Option<UnitId>,
    /// The unit should not be seen on the way.
    pub by_stealth: bool,
}

/// The errands that one unit may choose among.
pub type Errands = ArrayVec<Errand, 4>;

impl Errand {
    /// To come within some inches of a point.
    pub fn to(concern: Concern, goal: Point, inches: i32, haste: f32) -> Self {
        let radius = Distance::inches(inches);
        Self { concern, goal, radius, haste, merit: 1.0, vehicle: None, by_stealth: false }
    }

    /// To go aboard.
    pub fn aboard(concern: Concern, vehicle: &UnitInfo, haste: f32) -> Self {
        Self { vehicle: Some(vehicle.id), ..Self::to(concern, vehicle.footprint.centre, 0, haste) }
    }

    /// The tens of inches that an order would leave to go, given the `march` from any point.
    #[inline]
    pub(crate) fn way_left(
        &self,
        unit: &UnitInfo,
        forecast: &Forecast,
        march: impl Fn(Point) -> Distance,
    ) -> f32 {
        let after = forecast.after.as_ref().unwrap_or(unit);
        let aboard = self.vehicle.is_some() && after.lift == self.vehicle;
        if aboard { 0.0 } else { (march(after.footprint.centre) - self.radius).tens().max(0.0) }
    }

    /// To stay where it is.
    pub fn stay(unit: &UnitInfo) -> Self {
        Self { vehicle: unit.lift, ..Self::to(Concern::Guard, unit.footprint.centre, 1, 1.0) }
    }
}

/// Work that an order does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chore {
    /// It takes the unit's action, and is worth this much.
    Worth(Concern, f32),
    /// It costs the unit none of its move, so it should be done first.
    Free(Concern),
    /// It is legal, but should not be done.
    Harmful,
}

/// A prize that one side must carry off and the other deny it, and how far that has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mission {
    /// The side that must carry it off.
    pub side: Side,
    /// The place on which it turns next.
    pub goal: Footprint,
    /// Whether that side has reached the prize.
    pub reached: bool,
    /// The most supplies in any of the vehicles that could carry it away.
    pub supplies: u8,
    /// The most damage to any of them.
    pub damage: u8,
}

impl Mission {
    /// A mission that needs no vehicle.
    pub fn new(side: Side, goal: Footprint, reached: bool) -> Self {
        Self { side, goal, reached, supplies: 0, damage: 0 }
    }
}
