//! Jack Scruby's African Colonial game, 1880–1910 (Soldier Factory News, 1974).
//!
//! Each file holds the rules that its name suggests. Numbers in comments are the clauses of
//! `docs/rules/scruby.md`.

mod ambush;
mod charge;
mod charge_odds;
mod chart;
mod crowd;
mod deploy;
mod display;
mod event;
mod fire_odds;
mod forecast;
mod form;
mod load;
mod losses;
mod manoeuvres;
mod melee;
mod menu;
mod morale;
mod movement;
mod narrate;
mod odds;
mod order;
mod picture;
mod retire;
mod rulings;
mod runners;
mod state;
mod troops;
mod turn;
mod typed;
mod validate;
mod victory;
mod volley;
mod wording;

pub use event::{Cause, Event};
pub use order::Order;
pub use state::Snapshot;
pub use troops::Formation;

use crate::erased::{AnyDice, AnySink};
use crate::geometry::{Facing, Footprint, Point};
use crate::terrain::{CoverSpots, Going};
use crate::{
    Action, Badge, Board, Dice, Digest, Error, Game, Gist, Menu, Odds, OddsQuery, Outcome,
    Presence, Refusal, Rng, RuleSet, Ruling, Side, Sink, Source, StepError, TableValues, UnitId,
};
use chart::{Chart, Row};
use state::{Body, Phase, State};
use std::ops::Range;
use std::sync::Arc;
use troops::Troop;

/// What never changes about a body.
#[derive(Clone, Copy, Debug)]
struct Muster {
    side: Side,
    troop: Troop,
    /// The number of its type in the chart.
    kind: u8,
    /// The stands that its unit began with.
    stands: u8,
    /// The enemy's points for each stand lost.
    points: u8,
    may_hide: bool,
    /// A gun that cannot be moved (18).
    fixed: bool,
    /// The other body of its unit, for troops that can split (12).
    twin: Option<UnitId>,
}

/// All that is worked out when a scenario loads. Every clone of a game shares it.
#[derive(Debug)]
struct Fixed {
    board: Board,
    chart: Chart,
    tables: TableValues,
    roster: Vec<Muster>,
    /// The numbers of each side's bodies: its units, then a body for the runners of each.
    sides: [Range<u16>; 2],
    /// The ground for most troops, and for native foot.
    going: [Going; 2],
    /// Where each side's menu offers to set up.
    spots: [Vec<Point>; 2],
    /// Where menus offer to take cover.
    cover: CoverSpots,
    /// Where they offer to take the high ground.
    crests: CoverSpots,
    /// A bit for each hiding place that a side may use.
    places: [u64; 2],
}

/// A game of Scruby's African Colonial rules.
#[derive(Debug)]
pub struct Scruby {
    fixed: Arc<Fixed>,
    state: State,
}

impl Clone for Scruby {
    fn clone(&self) -> Self {
        Self { fixed: Arc::clone(&self.fixed), state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        crate::bounded::share(&mut self.fixed, &source.fixed);
        self.state.clone_from(&source.state);
    }
}

impl Scruby {
    #[inline]
    fn muster(&self, unit: UnitId) -> &Muster {
        &self.fixed.roster[unit.index()]
    }

    #[inline]
    fn troop(&self, unit: UnitId) -> Troop {
        self.muster(unit).troop
    }

    #[inline]
    fn side(&self, unit: UnitId) -> Side {
        self.muster(unit).side
    }

    #[inline]
    fn centre(&self, unit: UnitId) -> Point {
        self.state[unit].footprint.centre
    }

    /// The chart's line for a unit as it stands.
    #[inline]
    fn row(&self, unit: UnitId) -> &Row {
        self.row_in(unit, self.state[unit].formation)
    }

    #[inline]
    fn row_in(&self, unit: UnitId, formation: Formation) -> &Row {
        self.fixed.chart.row(self.muster(unit).kind, formation)
    }

    /// What players call its type.
    fn title(&self, unit: UnitId) -> &str {
        &self.fixed.chart.kinds[usize::from(self.muster(unit).kind)].title
    }

    #[inline]
    fn going(&self, unit: UnitId) -> &Going {
        &self.fixed.going[usize::from(self.troop(unit).is_native_foot())]
    }

    /// The ground that a unit would cover at its present strength.
    #[inline]
    fn footprint(
        &self,
        unit: UnitId,
        centre: Point,
        facing: Facing,
        formation: Formation,
    ) -> Footprint {
        let block = self.row_in(unit, formation).block(self.state[unit].stands);
        Footprint { centre, facing, half_width: block.half_width, half_depth: block.half_depth }
    }

    /// Sets a body's strength, and draws it up again about its centre.
    fn set_stands(&mut self, unit: UnitId, stands: u8) {
        self.state[unit].stands = stands;
        let Body { footprint, formation, .. } = self.state[unit];
        self.state[unit].footprint =
            self.footprint(unit, footprint.centre, footprint.facing, formation);
    }

    fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.fixed.roster.len() as u16).map(UnitId)
    }

    #[inline]
    fn ids_of(&self, side: Side) -> impl Iterator<Item = UnitId> + use<> {
        self.fixed.sides[side].clone().map(UnitId)
    }

    /// A side's bodies that are on the table.
    #[inline]
    fn standing_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Body)> {
        let Range { start, end } = self.fixed.sides[side];
        let bodies = &self.state.bodies[usize::from(start)..usize::from(end)];
        (start..end).map(UnitId).zip(bodies).filter(|(_, body)| body.on_table())
    }
}

impl Scruby {
    #[inline(never)]
    fn take_order(
        &mut self,
        order: &Order,
        dice: &mut AnyDice,
        events: &mut AnySink<Event>,
    ) -> Result<(), StepError> {
        let plan = self.judge(order)?;
        self.state.rulings.order_given();
        self.carry_out(plan, dice, events).map_err(StepError::NeedsDice)
    }

    #[inline(never)]
    fn take_ruling(
        &mut self,
        ruling: &Ruling,
        dice: &mut AnyDice,
        events: &mut AnySink<Event>,
    ) -> Result<(), StepError> {
        self.heed(ruling, dice, events)
    }
}

impl Game for Scruby {
    type Order = Order;
    type Event = Event;
    type State = Snapshot;

    #[inline]
    fn to_act(&self) -> Option<Side> {
        (self.state.phase != Phase::Over).then_some(self.state.to_act)
    }

    fn menu(&self, menu: &mut Menu<Order>) {
        self.list(self.state.next, menu);
    }

    fn check(&self, order: &Order) -> Result<(), Refusal> {
        self.judge(order).map(drop)
    }

    fn step(
        &mut self,
        order: &Order,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), StepError> {
        self.take_order(order, &mut AnyDice(dice), &mut AnySink::new(events))
    }

    fn rule(
        &mut self,
        ruling: &Ruling,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), StepError> {
        self.take_ruling(ruling, &mut AnyDice(dice), &mut AnySink::new(events))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.state.phase == Phase::Over).then(|| Outcome::on_points(self.state.points))
    }

    fn state(&self, side: Option<Side>) -> Snapshot {
        let mut state = self.state.clone();
        for unit in self.ids() {
            state[unit] = side.map_or(state[unit], |side| self.known_to(side, unit));
        }
        Snapshot(state)
    }

    fn redraw_secrets(&mut self, side: Side, rng: &mut Rng) {
        self.hide_at_random(!side, rng);
    }

    fn has_secrets(&self, side: Side) -> bool {
        self.ids_of(side).any(|unit| self.state[unit].presence == Presence::Hidden)
    }

    fn witness(&self, event: &Event, side: Side) -> Option<Event> {
        Some(match *event {
            Event::Hid { unit, .. } if !self.fixed.sides[side].contains(&unit.0) => {
                Event::Hid { unit, place: None }
            }
            public => public,
        })
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Emerged { .. } | Event::Found { .. } | Event::Ambushed { .. })
    }

    fn digest(order: &Order, digest: &mut Digest) {
        order.digest(digest);
    }

    fn validate(&self) -> Result<(), String> {
        self.invariants()
    }
}

impl RuleSet for Scruby {
    const NAME: &'static str = "scruby";
    const REVISION: u32 = 2;
    const SCENARIOS: &'static [(&'static str, &'static str)] = &[
        ("scruby-outpost", include_str!("scenarios/outpost.toml")),
        ("scruby-column", include_str!("scenarios/column.toml")),
        ("scruby-square", include_str!("scenarios/square.toml")),
        ("scruby-rivals", include_str!("scenarios/rivals.toml")),
    ];
    const ORDER_HELP: &'static str = typed::HELP;
    const ORDER_WORDS: &'static [&'static str] = &typed::WORDS;
    const TITLE: &'static str = "Scruby's African Colonial game";
    const STRENGTH: &'static str = "stand";
    const SEQUENCE: &'static [&'static str] = display::SEQUENCE;

    fn load(source: &Source, tables: Option<&TableValues>) -> Result<Self, Error> {
        load::load(source, tables)
    }

    fn generate(seed: u64) -> String {
        crate::generator::battle(Self::NAME, include_str!("armies.toml"), seed)
    }

    fn tables(&self) -> &TableValues {
        &self.fixed.tables
    }

    fn restore(&self, Snapshot(state): Snapshot) -> Result<Self, String> {
        self.resumed_at(state)
    }

    fn state_bytes(&self) -> usize {
        size_of::<Self>() + self.state.bytes()
    }

    fn odds(shot: &OddsQuery) -> Result<Odds, Error> {
        odds::of(shot)
    }

    fn unit_of(order: &Order) -> Option<UnitId> {
        order.unit()
    }

    fn prompt(&self) -> String {
        self.question()
    }

    fn describe(&self, action: &Action<Order>) -> String {
        self.action_in_words(action)
    }

    fn report(&self, unit: UnitId, side: Side) -> Option<String> {
        self.unit_in_words(unit, side)
    }

    fn narrate(&self, event: &Event) -> String {
        narrate::event(&self.fixed, event)
    }

    fn badge(&self, unit: UnitId, side: Side) -> Option<Badge> {
        self.badge_of(unit, side)
    }

    fn gist(&self, event: &Event) -> Gist {
        display::gist(event)
    }

    fn read_order(&self, unit: UnitId, text: &str) -> Result<Order, String> {
        self.typed_order(unit, text)
    }
}
