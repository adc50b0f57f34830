//! What lies on the table besides units and terrain.

use crate::geometry::Footprint;
use crate::{Side, UnitId};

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
