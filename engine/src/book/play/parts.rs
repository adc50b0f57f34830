//! A book's parts of a battle, and how its units take up ground.

use super::event::OwnEvent;
use super::order::OwnOrder;
use super::state::{OwnState, SHAKEN_TURNS, Status};
use crate::battlefield::{Battle, Deploying, Formation, Parts, Placing, Plain, Unit};
use crate::book::format::{Chart, FORMATIONS, Row, Stage, Step, Topic, Troop};
use crate::geometry::Distance;
use crate::{Refusal, Side, UnitId, battlefield};

/// The rules of whichever book a scenario names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BookRules;

/// A game under any book.
pub type BookGame = Battle<BookRules>;
/// One of its decisions.
pub type Order = battlefield::Order<BookRules>;
/// Something that happened in it.
pub type Event = battlefield::Event<OwnEvent>;
pub(super) type Body = Unit<BookRules>;
pub(super) type Crowd<'a> = battlefield::Crowd<'a, BookRules>;
pub(super) type Umpire<'a> = battlefield::Umpire<'a, OwnEvent>;

/// What else never changes about a body.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    /// The number of its row in the chart, in each formation.
    pub(super) rows: [u16; Formation::COUNT],
    pub(super) symbol: Option<crate::Symbol>,
    /// A gun that cannot be moved.
    pub(super) fixed: bool,
    /// The other body of its unit, for troops that can split.
    pub(super) twin: Option<UnitId>,
}

impl Role {
    pub(super) fn new(troop: Troop, rows: [u16; Formation::COUNT], fixed: bool) -> Self {
        Self { rows, symbol: troop.symbol, fixed, twin: None }
    }
}

impl Parts for BookRules {
    type Fixed = Chart;
    type Kind = Role;
    type Strength = u8;
    type Status = Status;
    type State = OwnState;
    type Order = OwnOrder;
    type Manner = Plain;
    type Event = OwnEvent;

    const ORDERS: &[&str] = &[
        "begin",
        "deploy",
        "hide",
        "initiative",
        "hold",
        "move",
        "charge",
        "rejoin",
        "fire",
        "pass",
        "activate",
        "rally",
        "load",
        "unload",
    ];
    const FORMATIONS: &[Formation] = FORMATIONS;

    #[inline]
    fn to_act(state: &OwnState) -> Option<Side> {
        (state.phase.stage != Stage::OVER).then_some(state.to_act)
    }

    fn bytes(state: &OwnState) -> usize {
        state.bytes()
    }
}

impl Placing for BookRules {
    #[inline]
    fn half_size(game: &BookGame, unit: UnitId, formation: Formation) -> [Distance; 2] {
        let block = game.row_in(unit, formation).block(game.state[unit].strength);
        [block.half_width, block.half_depth]
    }

    /// Its formation is kept, since fire that it gave may yet be judged.
    fn remove(game: &mut BookGame, unit: UnitId) {
        game.disengage(unit);
        game.state[unit] = Body::absent(game.state[unit].formation);
    }
}

impl Deploying for BookRules {}

impl Body {
    /// Whether it is on the table, and has not been shaken in this turn.
    #[inline]
    pub(super) fn holds_its_ground(&self) -> bool {
        self.on_table() && self.shaken < SHAKEN_TURNS
    }
}

impl BookGame {
    #[inline]
    pub(super) fn chart(&self) -> &Chart {
        &self.fixed.own
    }

    #[inline]
    pub(super) fn stage(&self) -> u8 {
        self.state.phase.stage
    }

    /// The step that the turn has got to.
    #[inline]
    pub(super) fn step_now(&self) -> &Step {
        &self.chart().turn.steps[usize::from(self.stage())]
    }

    /// The side that begins each step: the first mover or, in the second half of a turn, the other.
    #[inline]
    pub(super) fn leading_side(&self) -> Side {
        if self.state.second_half { !self.state.first } else { self.state.first }
    }

    /// The chart's line for a unit as it stands.
    #[inline]
    pub(super) fn row(&self, unit: UnitId) -> &Row {
        self.row_in(unit, self.state[unit].formation)
    }

    #[inline]
    pub(super) fn row_in(&self, unit: UnitId, formation: Formation) -> &Row {
        &self.chart().rows[usize::from(self.profile(unit).rows[formation as usize])]
    }

    /// Refuses under the book's clause on a topic, if that is `broken`.
    #[inline]
    pub(super) fn refuse(&self, (topic, reason): Rule, broken: bool) -> Result<(), Refusal> {
        if broken { Err(self.refusal((topic, reason))) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn refusal(&self, (topic, reason): Rule) -> Refusal {
        Refusal::new(self.chart().clauses.of(topic), reason)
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

/// A reason to refuse an order, and the topic whose clause it cites.
pub(super) type Rule = (Topic, &'static str);
