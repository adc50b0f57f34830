//! What agents may ask of a game on a table, in terms that hold for any rule set.

use crate::geometry::{Distance, Footprint, Point};
use crate::plan::{Condition, Plan};
use crate::story::{Prospect, Sky, Victory};
use crate::{
    Action, Board, Chore, Errand, Errands, Forecast, Game, Goal, Kit, Mark, Menu, Mission, Picture,
    Posture, Side, Stride, Toll, UnitId, UnitInfo, estimate,
};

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

    /// The bends of the best route that `unit` has between two points, and then its end. It is for drawing.
    fn route(&self, _unit: UnitId, _from: Point, to: Point) -> Vec<Point> {
        vec![to]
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

    /// As [`menu`](Game::menu), but with only its deeds: holding, attacks, work and choices. Plain moves
    /// are left out, which makes it several times as quick. Says whether the unit could make one.
    fn deeds(&self, menu: &mut Menu<Self::Order>) -> bool {
        self.menu(menu);
        false
    }

    /// The legal order nearest to what is asked of `unit`, if it can move now and that changes anything.
    fn stride(&self, _unit: UnitId, _stride: &Stride) -> Option<Self::Order> {
        None
    }

    /// An order to set a waiting unit up as near as it can be to a goal, if there is room near that.
    fn set_up(&self, _unit: UnitId, _stride: &Stride) -> Option<Self::Order> {
        None
    }

    /// An order for a carrier to go toward `stop`, as far as leaves it time to set its passenger down on
    /// the side toward `goal`.
    fn set_down(&self, _carrier: UnitId, _stop: Point, _goal: Point) -> Option<Self::Order> {
        None
    }

    /// Whether one unit is of a kind that can carry another.
    fn carries(&self, _carrier: UnitId, _passenger: UnitId) -> bool {
        false
    }

    /// One unit as `side` knows it, if it is in play.
    fn unit(&self, _side: Side, _unit: UnitId) -> Option<UnitInfo> {
        None
    }

    /// A unit as it would be in a posture, if it has a formation for that.
    fn in_posture(&self, _side: Side, _unit: UnitId, _posture: Posture) -> Option<UnitInfo> {
        None
    }

    /// Brings a list of all units by their numbers up to date, as `side` knows them. Unless it is done
    /// `afresh`, that is true only of where each is, its strength and its formation, and costs far less.
    fn retouch(&self, _side: Side, _units: &mut Vec<UnitInfo>, _afresh: bool) {}

    /// The share of its worth that a side has lost.
    fn lost(&self, _side: Side) -> f32 {
        0.0
    }

    /// Whether a condition holds, by what `side` knows or else by what both do.
    fn is_so(&self, _condition: &Condition, _side: Option<Side>) -> bool {
        false
    }

    /// The events that `side` knows of.
    fn prospects(&self, _side: Side) -> impl Iterator<Item = Prospect<'_>> {
        std::iter::empty()
    }

    /// The ways to win besides points, for either side, that `side` knows of.
    fn victories(&self, _side: Side) -> impl Iterator<Item = &Victory> {
        std::iter::empty()
    }

    /// The plans that the scenario gives the computer when it has `side`.
    fn orders(&self, _side: Side) -> &[Plan] {
        &[]
    }

    /// What the light and the air do.
    fn sky(&self) -> Sky {
        Sky::default()
    }

    /// The `start` of this game on the table as it is now, with all who have joined it since or may yet, as
    /// far as `side` knows. They wait where they would come on. It is for asking about, and not for play.
    fn mustered(&self, _side: Side, start: &Self) -> Self {
        start.clone()
    }

    /// What an objective pays, and more if a victory that `side` knows of hangs on it.
    #[inline]
    fn prize(&self, _side: Side, objective: usize) -> Goal {
        self.board().objectives[objective].goal
    }

    /// A rough measure of how near a condition is to holding, as `side` knows the game: 1 if it holds, and 0
    /// if it is far from that.
    fn nearness(&self, _condition: &Condition, _side: Side) -> f32 {
        0.0
    }

    /// Places at the edges of cover, behind walls and on crests.
    fn positions(&self) -> impl Iterator<Item = Point> {
        std::iter::empty()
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

    /// Whether a unit that stands as pictured has an enemy within its arc of fire.
    #[inline]
    fn bears(&self, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        unit.faces(enemy)
    }

    /// The chance that a unit is free to charge, and would cover `gap`.
    #[inline]
    fn reach(&self, unit: &UnitInfo, gap: Distance) -> f32 {
        estimate::reach(unit, gap)
    }

    /// The strength that each of two units should cost the other in a turn, if it is `firing` and
    /// both stand as pictured. The caller has judged range and arc.
    #[inline]
    fn volleys(&self, _side: Side, pair: [&UnitInfo; 2], firing: [bool; 2]) -> [f32; 2] {
        estimate::volleys(&self.board().terrain, pair, firing, |from, at| self.exposure(from, at))
    }

    /// The points that charges on one unit should gain, after their own losses, where each has a
    /// chance of arriving. It is 0 if they would not pay.
    #[inline]
    fn onset(&self, chargers: &[(&UnitInfo, f32)], target: &UnitInfo) -> f32 {
        estimate::onset(&self.board().terrain, chargers, target)
    }

    /// Whether agents should go by the general school of tactics, which was learnt under many rule books.
    /// The other schools were each tuned for one published game.
    #[inline]
    fn is_general(&self) -> bool {
        false
    }

    /// The prize that the battle is about, if it is about more than ground and losses.
    #[inline]
    fn mission(&self) -> Option<Mission> {
        None
    }

    /// The places where a unit of the picture's side is wanted. With none, it fights for objectives.
    #[inline]
    fn errands(&self, _picture: &Picture, _unit: &UnitInfo) -> Errands {
        Errands::new()
    }

    /// How far a unit would be from the end of an errand after an order, in tens of inches.
    fn to_go(&self, _: &Picture, errand: &Errand, unit: &UnitInfo, forecast: &Forecast) -> f32 {
        errand.way_left(unit, forecast, |from| self.march(unit.id, from, errand.goal))
    }

    /// The work that an action does, for a unit that has taken on `errand`.
    #[inline]
    fn chore(
        &self,
        _picture: &Picture,
        _errand: Option<&Errand>,
        _action: &Action<Self::Order>,
        _forecast: &Forecast,
    ) -> Option<Chore> {
        None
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

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The turn, from 1; 0 during set-up.
    pub turn: u16,
    /// The victory points that each side has earned so far.
    pub points: [i32; 2],
}
