//! These rules' parts of a battle, and how their units take up ground.

use super::chart::{Chart, Row};
use super::event::OwnEvent;
use super::order::OwnOrder;
use super::state::{OwnState, Phase, SHAKEN_TURNS, Status};
use super::troops::Troop;
use crate::battlefield::{Battle, Clauses, Deploying, Formation, Parts, Placing, Plain, Unit};
use crate::geometry::Distance;
use crate::{Side, UnitId, battlefield};

/// Scruby's African Colonial rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScrubyRules;

/// A game of them.
pub type Scruby = Battle<ScrubyRules>;
/// One of its decisions.
pub type Order = battlefield::Order<ScrubyRules>;
/// Something that happened in it.
pub type Event = battlefield::Event<OwnEvent>;
pub(super) type Body = Unit<ScrubyRules>;
pub(super) type Crowd<'a> = battlefield::Crowd<'a, ScrubyRules>;
pub(super) type Umpire<'a> = battlefield::Umpire<'a, OwnEvent>;

/// What else never changes about a body.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub(super) troop: Troop,
    /// The number of its type in the chart.
    pub(super) kind: u8,
    /// A gun that cannot be moved (18).
    pub(super) fixed: bool,
    /// The other body of its unit, for troops that can split (12).
    pub(super) twin: Option<UnitId>,
}

/// What is worked out when a scenario loads.
#[derive(Debug)]
pub struct OwnFixed {
    pub(super) chart: Chart,
}

impl Parts for ScrubyRules {
    type Fixed = OwnFixed;
    type Kind = Role;
    type Strength = u8;
    type Status = Status;
    type State = OwnState;
    type Order = OwnOrder;
    type Manner = Plain;
    type Event = OwnEvent;

    const ORDERS: &[&str] =
        &["begin", "deploy", "hide", "initiative", "hold", "move", "charge", "rejoin", "fire"];
    const FORMATIONS: &[Formation] = {
        use Formation::*;
        &[Closed, Open, Square, Column, Line, Mass]
    };
    const CLAUSES: Clauses = Clauses {
        formations: 4,
        moves: 4,
        going: 20,
        charges: 14,
        hiding: 17,
        victory: 21,
        ..Clauses::NONE
    };

    #[inline]
    fn to_act(state: &OwnState) -> Option<Side> {
        (state.phase != Phase::Over).then_some(state.to_act)
    }

    fn bytes(state: &OwnState) -> usize {
        state.bytes()
    }
}

impl Placing for ScrubyRules {
    #[inline]
    fn half_size(game: &Scruby, unit: UnitId, formation: Formation) -> [Distance; 2] {
        let block = game.row_in(unit, formation).block(game.state[unit].strength);
        [block.half_width, block.half_depth]
    }

    /// Its formation is kept, since fire that it gave may yet be judged.
    fn remove(game: &mut Scruby, unit: UnitId) {
        game.disengage(unit);
        game.state[unit] = Body::absent(game.state[unit].formation);
    }
}

impl Deploying for ScrubyRules {}

impl Body {
    /// Whether it is on the table, and has not retired in this turn.
    #[inline]
    pub(super) fn holds_its_ground(&self) -> bool {
        self.on_table() && self.shaken < SHAKEN_TURNS
    }
}

impl Scruby {
    #[inline]
    pub(super) fn troop(&self, unit: UnitId) -> Troop {
        self.profile(unit).troop
    }

    /// The chart's line for a unit as it stands.
    #[inline]
    pub(super) fn row(&self, unit: UnitId) -> &Row {
        self.row_in(unit, self.state[unit].formation)
    }

    #[inline]
    pub(super) fn row_in(&self, unit: UnitId, formation: Formation) -> &Row {
        self.fixed.chart.row(self.profile(unit).kind, formation)
    }

    /// Sets a body's strength, and draws it up again about its centre.
    pub(super) fn set_stands(&mut self, unit: UnitId, stands: u8) {
        self.state[unit].strength = stands;
        self.state[unit].footprint = self.redrawn(unit);
    }

    /// Takes a unit out of any melee, and frees those who had no other opponent.
    pub(super) fn disengage(&mut self, unit: UnitId) {
        if self.state[unit].engaged {
            self.release(|contact| contact.opponent_of(unit).is_some());
            self.state.units.iter_mut().for_each(|body| body.own.locked &= body.engaged);
        }
    }
}
