//! Card-driven colonial skirmishes, figure by figure: a reconstructed base game in the manner of
//! The Sword and the Flame, the Landwehr Society's house rules (1996), and David Helber's The
//! Relief of Bungstarter Station (1999).
//!
//! Each file holds the rules that its name suggests. Numbers in comments are the clauses of
//! `docs/rules/sword.md`.

mod advantage;
mod ammunition;
mod attrition;
mod boats;
mod cards;
mod casualties;
mod charge;
mod chart;
mod crowd;
mod deploy;
mod display;
mod errands;
mod event;
mod field;
mod figures;
mod fire;
mod forecast;
mod form;
mod formation;
mod fuel;
mod gates;
mod helpless;
mod hidden;
mod house;
mod judge;
mod load;
mod manoeuvres;
mod melee;
mod menu;
mod morale;
mod movement;
mod muster;
mod narrate;
mod odds;
mod order;
mod palisade;
mod parties;
mod picture;
mod report;
mod rescue;
mod rulings;
mod state;
mod stride;
mod targets;
mod throws;
mod trains;
mod troops;
mod typed;
mod validate;
mod victory;
mod wording;
mod wounded;

pub use event::{Event, Fate, Load, Test};
pub use figures::Figure;
pub use order::{Order, Part};
pub use state::Snapshot;
pub use troops::Formation;

use crate::erased::{AnyDice, AnySink};
use crate::geometry::{Distance, Point};
use crate::terrain::Going;
use crate::{
    Action, Badge, Board, Dice, Digest, Error, Game, Gist, Menu, Odds, OddsQuery, Outcome, Refusal,
    Rng, RuleSet, Ruling, Side, Sink, Source, StepError, TableValues, UnitId,
};
use chart::Chart;
use field::Field;
use hidden::Sites;
use muster::Muster;
use state::{Body, Phase, State};
use std::ops::Range;
use std::sync::Arc;
use troops::Troop;

/// All that is worked out when a scenario loads. Every clone of a game shares it.
#[derive(Debug)]
struct Fixed {
    board: Board,
    chart: Chart,
    tables: TableValues,
    field: Field,
    sites: Sites,
    roster: Vec<Muster>,
    /// The numbers of each side's bodies: its units, then the parts that may be detached from them.
    sides: [Range<u16>; 2],
    /// The units that cards are given to.
    units: [Vec<UnitId>; 2],
    /// A bit for each of a side's commands.
    commands: [u16; 2],
    boats: Vec<UnitId>,
    trains: Vec<UnitId>,
    nurses: Vec<UnitId>,
    /// The side that acts on red cards.
    red: Side,
    /// The side whose people wait in the station.
    rescuers: Option<Side>,
    /// The most valuable first.
    loads: Vec<Load>,
    /// Every unit's volleys are counted (42).
    few_volleys: bool,
    /// How far from the point of contact figures are drawn into a close combat.
    melee_reach: Distance,
    /// Where each side's menu offers to set up.
    spots: [Vec<Point>; 2],
}

/// A game of the `sword` rules.
#[derive(Debug)]
pub struct Sword {
    fixed: Arc<Fixed>,
    state: State,
}

impl Clone for Sword {
    fn clone(&self) -> Self {
        Self { fixed: Arc::clone(&self.fixed), state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        crate::bounded::share(&mut self.fixed, &source.fixed);
        self.state.clone_from(&source.state);
    }
}

impl Sword {
    #[inline]
    fn chart(&self) -> &Chart {
        &self.fixed.chart
    }

    #[inline]
    fn muster(&self, unit: UnitId) -> &Muster {
        &self.fixed.roster[unit.index()]
    }

    #[inline]
    fn troop(&self, unit: UnitId) -> &Troop {
        &self.muster(unit).troop
    }

    #[inline]
    fn side(&self, unit: UnitId) -> Side {
        self.muster(unit).side
    }

    #[inline]
    fn centre(&self, unit: UnitId) -> Point {
        self.state[unit].footprint.centre
    }

    #[inline]
    fn going(&self, unit: UnitId) -> &Going {
        let (field, troop) = (&self.fixed.field, self.troop(unit));
        if troop.is_boat() { &field.water } else { &field.land[usize::from(!troop.is_regular())] }
    }

    fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.fixed.roster.len() as u16).map(UnitId)
    }

    #[inline]
    fn ids_of(&self, side: Side) -> impl Iterator<Item = UnitId> + use<> {
        self.fixed.sides[side].clone().map(UnitId)
    }

    /// All of a side's bodies, in play or not.
    #[inline]
    fn bodies_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Body)> {
        let Range { start, end } = self.fixed.sides[side];
        (start..end).map(UnitId).zip(&self.state.bodies[usize::from(start)..usize::from(end)])
    }

    /// A side's bodies of figures that its enemy can see.
    #[inline]
    fn exposed_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Body)> {
        self.bodies_of(side).filter(|(_, body)| body.is_exposed())
    }

    /// The bodies that make up the unit of `body`: the main one, and the parts that it can detach.
    #[inline]
    fn kin(&self, body: UnitId) -> impl Iterator<Item = UnitId> + use<> {
        let main = self.muster(body).main;
        std::iter::once(main).chain(self.muster(main).parts.into_iter().flatten())
    }

    /// The bodies that act on the card of `unit`.
    #[inline]
    fn followers(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + use<> {
        self.kin(unit).chain(self.muster(unit).companion)
    }
}

impl Sword {
    #[inline(never)]
    fn take_order(
        &mut self,
        order: &Order,
        dice: &mut AnyDice,
        events: &mut AnySink<Event>,
    ) -> Result<(), StepError> {
        let (plan, umpire) = (self.judge(order)?, &mut (dice, events));
        if !self.state.rulings.is_empty() {
            self.spend_leave(order);
        }
        self.obey(order, plan, umpire)
            .and_then(|()| self.play_on(umpire))
            .map_err(StepError::NeedsDice)
    }

    #[inline(never)]
    fn take_ruling(
        &mut self,
        ruling: &Ruling,
        dice: &mut AnyDice,
        events: &mut AnySink<Event>,
    ) -> Result<(), StepError> {
        self.heed(ruling, &mut (dice, events))
    }
}

impl Game for Sword {
    type Order = Order;
    type Event = Event;
    type State = Snapshot;

    #[inline]
    fn to_act(&self) -> Option<Side> {
        (self.state.play.phase != Phase::Over).then_some(self.state.play.to_act)
    }

    fn menu(&self, menu: &mut Menu<Order>) {
        self.list(menu);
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
        let play = &self.state.play;
        (play.phase == Phase::Over).then(|| match self.fixed.rescuers {
            Some(side) if play.nobody_saved => Outcome { winner: Some(!side), points: play.points },
            _ => Outcome::on_points(play.points),
        })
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
        self.bodies_of(side).any(|(_, body)| body.is_hidden())
    }

    fn witness(&self, event: &Event, side: Side) -> Option<Event> {
        let theirs = |unit: UnitId| !self.fixed.sides[side].contains(&unit.0);
        Some(match *event {
            Event::Hid { unit, .. } if theirs(unit) => Event::Hid { unit, place: None },
            Event::Crept { unit, ready, .. } if theirs(unit) => {
                Event::Crept { unit, to: None, ready }
            }
            public => public,
        })
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Showed { .. })
    }

    fn digest(order: &Order, digest: &mut Digest) {
        order.digest(digest);
    }

    fn validate(&self) -> Result<(), String> {
        self.invariants().and_then(|()| self.score_is_in_bounds())
    }
}

impl RuleSet for Sword {
    const NAME: &'static str = "sword";
    const REVISION: u32 = 2;
    const SCENARIOS: &'static [(&'static str, &'static str)] = &[
        ("sword-skirmish", include_str!("scenarios/skirmish.toml")),
        ("sword-column", include_str!("scenarios/column.toml")),
        ("sword-pass", include_str!("scenarios/pass.toml")),
        ("sword-convoy", include_str!("scenarios/convoy.toml")),
        ("sword-square", include_str!("scenarios/square.toml")),
        ("bungstarter", include_str!("scenarios/bungstarter.toml")),
    ];
    const ORDER_HELP: &'static str = typed::HELP;
    const ORDER_WORDS: &'static [&'static str] = &typed::WORDS;
    const TITLE: &'static str = "Card-driven colonial skirmish";
    const STRENGTH: &'static str = "figure";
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
        self.question_in_words()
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
        display::gist(&self.fixed.board, event)
    }

    fn read_order(&self, unit: UnitId, text: &str) -> Result<Order, String> {
        self.typed_order(unit, text)
    }
}
