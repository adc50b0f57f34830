//! Tafelblitz: the Eastern Front in platoons and companies, by Paul A. Koch (The Courier 84, 2002).
//!
//! Each file holds the rules that its name suggests. Numbers in comments are the clauses of
//! `docs/rules/tafelblitz.md`.

mod aircraft;
mod base;
mod chart;
mod contact;
mod course;
mod crowd;
mod defence;
mod deploy;
mod display;
mod engineers;
mod errands;
mod event;
mod fire;
mod forecast;
mod form;
mod going;
mod ground;
mod hidden;
mod load;
mod losses;
mod manoeuvres;
mod menu;
mod mines;
mod movement;
mod narrate;
mod odds;
mod opportunity;
mod order;
mod overrun;
mod picture;
mod planner;
mod report;
mod roster;
mod routes;
mod rulings;
mod samples;
mod sites;
mod smoke;
mod state;
mod survival;
mod transport;
mod turn;
mod typed;
mod types;
mod upgrade;
mod validate;
mod victory;
mod wording;
mod works;

pub use event::{BridgeState, Event, Manner};
pub use order::Order;
pub use state::Snapshot;
pub use survival::{Column, Fate};
pub use types::Shell;

use crate::erased::{AnyDice, AnySink};
use crate::geometry::{Area, Point};
use crate::terrain::{CoverSpots, Grid};
use crate::{
    Action, Badge, Board, Dice, Digest, Error, Game, Gist, Menu, Odds, OddsQuery, Outcome, Refusal,
    Rng, RuleSet, Ruling, Side, Sink, Source, StepError, TableValues, UnitId,
};
use base::Base;
use chart::Chart;
use going::Footing;
use ground::{Ground, Plot};
use roster::{Muster, Ranks};
use routes::Routes;
use sites::Sites;
use state::{Body, Phase, State};
use std::sync::Arc;
use types::Class;

/// All that is worked out when a scenario loads. Every clone of a game shares it.
#[derive(Debug)]
struct Fixed {
    board: Board,
    chart: Chart,
    tables: TableValues,
    roster: Vec<Muster>,
    /// What players call the type of each.
    titles: Vec<String>,
    sides: [Ranks; 2],
    /// The side that has the first half of each turn.
    first: Side,
    time_limit: bool,
    ground: Ground,
    footings: Grid<Footing>,
    routes: Routes,
    sites: Sites,
    /// Where menus offer to take cover.
    cover: CoverSpots,
    /// And to take the high ground.
    crests: CoverSpots,
}

/// A game of Tafelblitz.
#[derive(Debug)]
pub struct Tafelblitz {
    fixed: Arc<Fixed>,
    state: State,
}

impl Clone for Tafelblitz {
    fn clone(&self) -> Self {
        Self { fixed: Arc::clone(&self.fixed), state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        crate::bounded::share(&mut self.fixed, &source.fixed);
        self.state.clone_from(&source.state);
    }
}

impl Tafelblitz {
    #[inline]
    fn muster(&self, unit: UnitId) -> &Muster {
        &self.fixed.roster[unit.index()]
    }

    #[inline]
    fn class(&self, unit: UnitId) -> Class {
        self.muster(unit).class
    }

    #[inline]
    fn side(&self, unit: UnitId) -> Side {
        self.muster(unit).side
    }

    #[inline]
    fn base(&self, unit: UnitId) -> Base {
        Base { centre: self.state[unit].at, half: self.muster(unit).half }
    }

    #[inline]
    fn plot(&self, point: Point) -> Plot {
        self.fixed.ground.at(point)
    }

    #[inline]
    fn table(&self) -> Area {
        self.fixed.board.terrain.table()
    }

    fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.fixed.roster.len() as u16).map(UnitId)
    }

    /// A side's units, wherever they are. Aircraft and minefields are not units.
    #[inline]
    fn troops(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.fixed.sides[side].troops.clone().map(UnitId)
    }

    /// A side's units with their bodies.
    #[inline]
    fn bodies(&self, side: Side) -> impl Iterator<Item = (UnitId, &Body)> + Clone {
        let ids = &self.fixed.sides[side].troops;
        self.troops(side).zip(&self.state.bodies[usize::from(ids.start)..usize::from(ids.end)])
    }

    /// A side's units that are on the table.
    #[inline]
    fn standing_of(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.bodies(side).filter(|(_, body)| body.on_table()).map(|(unit, _)| unit)
    }

    /// Whether `target` is an enemy of `unit`'s that stands on the table. It may be any number.
    #[inline]
    fn is_target(&self, unit: UnitId, target: UnitId) -> bool {
        self.fixed.sides[!self.side(unit)].troops.contains(&target.0)
            && self.state[target].on_table()
    }
}

impl Tafelblitz {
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

impl Game for Tafelblitz {
    type Order = Order;
    type Event = Event;
    type State = Snapshot;

    #[inline]
    fn to_act(&self) -> Option<Side> {
        let State { phase, side, ref march, .. } = self.state;
        (phase != Phase::Over).then_some(if march.is_some() { !side } else { side })
    }

    fn menu(&self, menu: &mut Menu<Order>) {
        self.list(self.state.next.filter(|_| self.state.march.is_none()), menu);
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
        let mut game = self.clone();
        side.into_iter().for_each(|side| game.forget_secrets(!side));
        Snapshot(game.state)
    }

    fn redraw_secrets(&mut self, side: Side, rng: &mut Rng) {
        self.forget_secrets(!side);
        self.hide_at_random(!side, rng);
    }

    fn has_secrets(&self, side: Side) -> bool {
        self.fixed.sides[side].all().any(|unit| self.state[unit].is_hidden())
    }

    fn witness(&self, event: &Event, side: Side) -> Option<Event> {
        let secret = |unit: UnitId| !self.fixed.sides[side].owns(unit);
        match *event {
            Event::Hid { unit, .. } if secret(unit) => Some(Event::Hid { unit, at: None }),
            Event::Crept { unit, .. } | Event::Dug { unit, hidden: true, .. } if secret(unit) => {
                None
            }
            public => Some(public),
        }
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Revealed { .. } | Event::MinesFound { .. })
    }

    fn digest(order: &Order, digest: &mut Digest) {
        order.digest(digest);
    }

    fn validate(&self) -> Result<(), String> {
        self.invariants()
    }
}

impl RuleSet for Tafelblitz {
    const NAME: &'static str = "tafelblitz";
    const REVISION: u32 = 2;
    const SCENARIOS: &'static [(&'static str, &'static str)] = &[
        ("tafelblitz-crossroads", include_str!("scenarios/crossroads.toml")),
        ("tafelblitz-kampfgruppe", include_str!("scenarios/kampfgruppe.toml")),
        ("tafelblitz-breakthrough", include_str!("scenarios/breakthrough.toml")),
        ("tafelblitz-river", include_str!("scenarios/river.toml")),
    ];
    const ORDER_HELP: &'static str = typed::HELP;
    const ORDER_WORDS: &'static [&'static str] = &typed::WORDS;
    const TITLE: &'static str = "Paul A. Koch's Tafelblitz";
    const STRENGTH: &'static str = "unit";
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

    fn restore(&self, Snapshot(mut state): Snapshot) -> Result<Self, String> {
        state.reserve_like(&self.state);
        let mut game = Self { fixed: Arc::clone(&self.fixed), state };
        game.upgrade();
        game.invariants().map(|()| game)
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

    fn minutes_to_move(&self) -> Option<(Side, u8)> {
        self.state.minutes.map(|minutes| (self.state.side, minutes))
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
