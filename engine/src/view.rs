//! What a side's view tells of a wargame: all that an agent or a player is ever handed.

use crate::game::NOT_YOUR_DECISION;
use crate::geometry::{Distance, Footprint, Point};
use crate::plan::Plan;
use crate::story::{Prospect, Sky, Synopsis, Victory};
use crate::{
    Action, Board, Chore, Errand, Errands, Forecast, Goal, Kit, Mark, Menu, Mission, Picture,
    Posture, RuleSet, Side, Standing, Stride, Toll, UnitId, UnitInfo, View, Wargame,
};

impl<'a, G: Wargame> View<'a, G> {
    /// The table, the objectives and the sides.
    pub fn board(&self) -> &'a Board {
        self.game.board()
    }

    /// The turn and the score.
    pub fn standing(&self) -> Standing {
        self.game.standing()
    }

    /// Every unit in play on both sides, in the order of their numbers.
    pub fn units(&self) -> impl Iterator<Item = UnitInfo> + use<'a, G> {
        self.game.units(self.side)
    }

    /// The side that holds an objective.
    pub fn holder(&self, objective: usize) -> Option<Side> {
        self.game.holder(objective)
    }

    /// Whether the enemy of a hiding place's owner must still reckon with troops in it.
    pub fn suspect(&self, hiding_place: usize) -> bool {
        self.game.suspect(hiding_place)
    }

    /// Lists the choices of any of this side's units; none if it has nothing to decide now.
    pub fn menu_for(&self, unit: UnitId, menu: &mut Menu<G::Order>) {
        if self.is_to_act() { self.game.menu_for(unit, menu) } else { menu.clear() }
    }

    /// What a legal order of this side's is expected to do.
    #[inline]
    pub fn forecast(&self, order: &G::Order) -> Forecast {
        if self.is_to_act() { self.game.forecast(order) } else { Forecast::default() }
    }

    /// About how much movement `unit` would spend between two points.
    #[inline]
    pub fn march(&self, unit: UnitId, from: Point, to: Point) -> Distance {
        self.game.march(unit, from, to)
    }

    /// The turns that `unit` needs between two points by its best route; `None` if it can never get there.
    pub fn travel_time(&self, unit: UnitId, from: Point, to: Point) -> Option<f32> {
        self.game.travel_time(unit, from, to)
    }

    /// The turns that one of this side's units needs from where it is, if `carrier` takes it.
    pub fn travel_time_carried(&self, unit: UnitId, carrier: UnitId, to: Point) -> Option<f32> {
        self.game.travel_time_carried(self.side, unit, carrier, to)
    }

    /// The best legal move toward `goal`, if one of this side's units can make one now.
    pub fn step_toward(&self, unit: UnitId, goal: Point) -> Option<G::Order> {
        self.is_to_act().then(|| self.game.step_toward(unit, goal))?
    }

    /// Lists this side's choices but for plain moves, and says whether the unit could make one.
    #[inline]
    pub fn deeds(&self, menu: &mut Menu<G::Order>) -> bool {
        menu.clear();
        self.is_to_act() && self.game.deeds(menu)
    }

    /// The legal order nearest to what is asked of one of this side's units, if it changes anything.
    #[inline]
    pub fn stride(&self, unit: UnitId, stride: &Stride) -> Option<G::Order> {
        self.is_to_act().then(|| self.game.stride(unit, stride))?
    }

    /// An order to set a waiting unit up as near as it can be to a goal, if there is room near that.
    pub fn set_up(&self, unit: UnitId, stride: &Stride) -> Option<G::Order> {
        self.is_to_act().then(|| self.game.set_up(unit, stride))?
    }

    /// An order for a carrier to go toward `stop`, and set its passenger down on the side toward `goal`.
    pub fn set_down(&self, carrier: UnitId, stop: Point, goal: Point) -> Option<G::Order> {
        self.is_to_act().then(|| self.game.set_down(carrier, stop, goal))?
    }

    /// Whether one of this side's units is of a kind that can carry another.
    #[inline]
    pub fn carries(&self, carrier: UnitId, passenger: UnitId) -> bool {
        self.board().side_of(passenger) == self.side && self.game.carries(carrier, passenger)
    }

    /// One unit, if it is in play.
    #[inline]
    pub fn unit(&self, unit: UnitId) -> Option<UnitInfo> {
        self.game.unit(self.side, unit)
    }

    /// A unit as it would be in a posture, if it has a formation for that.
    pub fn in_posture(&self, unit: UnitId, posture: Posture) -> Option<UnitInfo> {
        self.game.in_posture(self.side, unit, posture)
    }

    /// Brings a list of all units by their numbers up to date: see [`Wargame::retouch`].
    #[inline]
    pub fn retouch(&self, units: &mut Vec<UnitInfo>, afresh: bool) {
        self.game.retouch(self.side, units, afresh);
    }

    /// The share of its worth that a side has lost.
    pub fn lost(&self, side: Side) -> f32 {
        self.game.lost(side)
    }

    /// The events that this side knows of.
    pub fn prospects(&self) -> impl Iterator<Item = Prospect<'a>> + use<'a, G> {
        self.game.prospects(self.side)
    }

    /// The ways to win besides points, for either side, that this side knows of.
    pub fn victories(&self) -> impl Iterator<Item = &'a Victory> + use<'a, G> {
        self.game.victories(self.side)
    }

    /// How near a victory is, from 0 to 1, as far as this side knows.
    pub fn nearness(&self, victory: &Victory) -> f32 {
        self.game.nearness(&victory.when, self.side)
    }

    /// What an objective pays, and more if a victory that this side knows of hangs on it.
    #[inline]
    pub fn prize(&self, objective: usize) -> Goal {
        self.game.prize(self.side, objective)
    }

    /// See [`Wargame::mustered`]. `start` is a sample of this side's view of the start.
    pub fn mustered(&self, start: &G) -> G {
        self.game.mustered(self.side, start)
    }

    /// The plans that the scenario gives the computer when it has this side.
    pub fn orders(&self) -> &'a [Plan] {
        self.game.orders(self.side)
    }

    /// What the light and the air do.
    pub fn sky(&self) -> Sky {
        self.game.sky()
    }

    /// Places at the edges of cover, behind walls and on crests.
    pub fn positions(&self) -> impl Iterator<Item = Point> + use<'a, G> {
        self.game.positions()
    }

    /// The units of either side that can see a point, of those whose places this side knows.
    pub fn watchers(&self, point: Point) -> impl Iterator<Item = UnitId> + use<'a, G> {
        self.game.watchers(self.side, point)
    }

    /// What a turn's fire by one unit should do to another, were they to stand at these points.
    pub fn volley(&self, firer: (UnitId, Point), target: (UnitId, Point)) -> Toll {
        self.toll(self.firepower(firer, target))
    }

    /// The part of fire from `firer` that would tell on troops standing at `target`.
    #[inline]
    pub fn exposure(&self, firer: Point, target: &Footprint) -> f32 {
        self.game.exposure(firer, target)
    }

    /// The weight of a turn's fire by one unit at another, were they to stand at these points.
    #[inline]
    pub fn firepower(&self, firer: (UnitId, Point), target: (UnitId, Point)) -> f32 {
        self.game.firepower(self.side, firer, target)
    }

    /// What fire of this weight does to one target.
    #[inline]
    pub fn toll(&self, weight: f32) -> Toll {
        self.game.toll(weight)
    }

    /// Replaces the contents of `picture` with all the units and marks that this side knows of.
    #[inline]
    pub fn picture(&self, picture: &mut Picture) {
        picture.fill((self.side, self.board(), self.standing().turn), self.units(), self.marks());
    }

    /// Whether a unit that stands as pictured has an enemy within its arc of fire.
    #[inline]
    pub fn bears(&self, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        self.game.bears(unit, enemy)
    }

    /// The chance that a unit is free to charge, and would cover `gap`.
    #[inline]
    pub fn reach(&self, unit: &UnitInfo, gap: Distance) -> f32 {
        self.game.reach(unit, gap)
    }

    /// The strength that each of two units should cost the other in a turn, if it is `firing`.
    #[inline]
    pub fn volleys(&self, pair: [&UnitInfo; 2], firing: [bool; 2]) -> [f32; 2] {
        self.game.volleys(self.side, pair, firing)
    }

    /// The points that charges on one unit should gain, each with its chance of arriving.
    #[inline]
    pub fn onset(&self, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
        if chargers.is_empty() { 0.0 } else { self.game.onset(chargers, target) }
    }

    /// Whether agents should go by the general school of tactics, and not one tuned for a published game.
    #[inline]
    pub fn is_general(&self) -> bool {
        self.game.is_general()
    }

    /// The prize that the battle is about, if it is about more than ground and losses.
    #[inline]
    pub fn mission(&self) -> Option<Mission> {
        self.game.mission()
    }

    /// The places where a unit of this side's is wanted. With none, it fights for objectives.
    #[inline]
    pub fn errands(&self, picture: &Picture, unit: &UnitInfo) -> Errands {
        self.game.errands(picture, unit)
    }

    /// How far a unit would be from the end of an errand after an order, in tens of inches.
    #[inline]
    pub fn to_go(
        &self,
        picture: &Picture,
        errand: &Errand,
        unit: &UnitInfo,
        forecast: &Forecast,
    ) -> f32 {
        self.game.to_go(picture, errand, unit, forecast)
    }

    /// The work that an action of this side's does, for a unit that has taken on `errand`.
    #[inline]
    pub fn chore(
        &self,
        picture: &Picture,
        errand: Option<&Errand>,
        action: &Action<G::Order>,
        forecast: &Forecast,
    ) -> Option<Chore> {
        self.game.chore(picture, errand, action, forecast)
    }

    /// What this side knows or suspects to be on the table, besides units and terrain.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + use<'a, G> {
        self.game.marks(self.side)
    }

    /// What a unit has with it.
    #[inline]
    pub fn kit(&self, unit: UnitId) -> Kit {
        self.game.kit(unit)
    }

    /// For a game with no table: all that this side knows, as numbers from -1 to 1.
    pub fn tokens(&self) -> impl Iterator<Item = f32> + use<'a, G> {
        self.game.tokens(self.side)
    }
}

impl<G: RuleSet> View<'_, G> {
    /// A sentence that says what this side must decide now.
    pub fn prompt(&self) -> String {
        if self.is_to_act() { self.game.prompt() } else { String::new() }
    }

    /// The events and aims that this side knows of, in words, and how each stands.
    pub fn synopsis(&self) -> Synopsis {
        self.game.synopsis(Side::BOTH.map(|side| side == self.side))
    }

    /// The scenario's TOML, without what is kept from this side.
    pub fn scenario(&self) -> String {
        self.game.scenario_for(self.side)
    }

    /// An action from this side's menu in plain words, with its odds.
    pub fn describe(&self, action: &Action<G::Order>) -> String {
        if self.check(&action.order).is_ok() { self.game.describe(action) } else { String::new() }
    }

    /// A unit's type, strength and state in plain words; nothing if it has no part in the game.
    pub fn report(&self, unit: UnitId) -> Option<String> {
        self.game.report(unit, self.side)
    }

    /// The same without its name.
    pub fn particulars(&self, unit: UnitId) -> Option<String> {
        self.game.particulars(unit, self.side)
    }

    /// What the counter of a unit shows.
    pub fn badge(&self, unit: UnitId) -> Option<crate::Badge> {
        self.game.badge(unit, self.side)
    }

    /// What this side is told of an event, in plain words, unless it is too small to tell.
    pub fn narrate(&self, event: &G::Event) -> Option<String> {
        let told = self.game.witness(event, self.side).map(|event| self.game.narrate(&event));
        told.filter(|line| !line.is_empty())
    }

    /// The order that a player's gesture stands for. It may still be refused.
    pub fn order_for(&self, unit: UnitId, gesture: &crate::Gesture) -> Result<G::Order, String> {
        NOT_YOUR_DECISION.when(!self.is_to_act()).map_err(|refusal| refusal.to_string())?;
        self.game.order_for(unit, gesture)
    }

    /// Reads an order that a player typed for `unit`. It may still be refused.
    pub fn read_order(&self, unit: UnitId, text: &str) -> Result<G::Order, String> {
        if self.is_to_act() {
            self.game.read_order(unit, text)
        } else {
            Err(NOT_YOUR_DECISION.to_string())
        }
    }
}
