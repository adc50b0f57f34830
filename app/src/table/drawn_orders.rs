//! Orders that are drawn on the map, the nearest that is legal, and overruling a refusal.

use super::{Objection, Table};
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::{
    Action, Intent, Key, Menu, Presence, Refusal, RuleSet, Ruling, Side, UnitId, View,
};
use serde::Deserialize;
use std::fmt::Write;

/// A move reported from a real table may be put right by this much without a word.
const ROUGH: Distance = Distance(100);

/// An order drawn on the map.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Sketch {
    pub(crate) unit: UnitId,
    /// The first word of the order, if it is not `move`.
    pub(crate) verb: Option<String>,
    /// Without it, the unit turns or forms up where it stands.
    pub(crate) to: Option<Point>,
    #[serde(default)]
    pub(crate) via: Vec<Point>,
    pub(crate) facing: Option<Facing>,
    /// A formation, and other words such as `prone`.
    #[serde(default)]
    pub(crate) how: Vec<String>,
}

pub(super) fn exactly(point: Point) -> String {
    format!("{},{}", f64::from(point.x) / 100.0, f64::from(point.y) / 100.0)
}

impl Sketch {
    pub(crate) fn to(unit: UnitId, to: Point) -> Self {
        Self { unit, verb: None, to: Some(to), via: Vec::new(), facing: None, how: Vec::new() }
    }

    /// The order that it stands for, were it drawn to this point. It may still be refused.
    pub(crate) fn order<G: RuleSet>(
        &self,
        view: View<G>,
        to: Option<Point>,
    ) -> Result<G::Order, String> {
        let mut text = match to {
            Some(to) => format!("{} {}", self.verb.as_deref().unwrap_or("move"), exactly(to)),
            None => "form".into(),
        };
        for point in self.via.iter().filter(|_| to.is_some()) {
            let _ = write!(text, " via {}", exactly(*point));
        }
        let facing = self.facing.map_or(String::new(), |way| format!("facing {}", way.degrees()));
        view.read_order(self.unit, &format!("{text} {} {facing}", self.how.join(" ")))
    }
}

/// The legal order that comes nearest to a sketch, if one ends `within` this of its point.
pub(crate) fn nearest_legal<G: RuleSet>(
    view: View<G>,
    sketch: &Sketch,
    within: Distance,
) -> Option<G::Order> {
    let corner = view.board().terrain.table().max;
    let to = sketch.to.map(|to| Point::new(to.x.clamp(0, corner.x), to.y.clamp(0, corner.y)))?;
    let unit = view.units().find(|unit| unit.id == sketch.unit);
    let placed = unit.filter(|unit| unit.presence != Presence::Waiting);
    let start = sketch.via.last().copied().or(placed.map(|unit| unit.footprint.centre));
    let start = start.filter(|&start| view.board().terrain.table().contains(start));
    let ring = |radius: i32| {
        (0..12).map(move |hour| {
            let (sine, cosine) = (f64::from(hour) * std::f64::consts::FRAC_PI_6).sin_cos();
            let along = |part: f64| (part * f64::from(radius)).round() as i32;
            to + Point::new(along(sine), along(cosine))
        })
    };
    let back = start.into_iter().flat_map(|start| {
        (0..to.distance(start).0 / 10).map(move |step| to.toward(start, Distance(10 * step)))
    });
    let rings = (1..=if start.is_some() { 4 } else { 60 }).flat_map(|step| ring(40 * step));
    let mut points: Vec<_> = [to].into_iter().chain(back).chain(rings).collect();
    points.sort_by_key(|point| point.distance(to));
    let near = points.into_iter().take_while(|point| point.within(to, within));
    near.filter_map(|point| sketch.order(view, Some(point)).ok())
        .find(|order| view.check(order).is_ok())
}

/// An order with its key from the menu or, if it is not there, one that says nothing of its aim.
pub(crate) fn as_action<G: RuleSet>(
    menu: &[Action<G::Order>],
    order: G::Order,
) -> Action<G::Order> {
    menu.iter().copied().find(|action| action.order == order).unwrap_or_else(|| {
        let mut own = Menu::new();
        own.offer(Key::new(G::unit_of(&order), Intent::Deploy, 0, 0), order);
        own[0]
    })
}

impl<G: RuleSet> Table<G> {
    /// A refusal, and whether the player may overrule it.
    pub(crate) fn objection(&self, order: &G::Order, refusal: Refusal) -> Objection {
        Objection { can_overrule: self.leave_for(order).is_some(), ..refusal.into() }
    }

    /// The ruling that would make a refused order legal, at a real table.
    fn leave_for(&self, order: &G::Order) -> Option<Ruling> {
        let leave =
            Ruling::Allow { unit: G::unit_of(order).filter(|_| self.settings().real_table)? };
        let deed = super::Deed::Ruling(leave);
        let trial =
            self.attempt(&super::Pending { deed, reason: String::new(), answers: Vec::new() });
        trial.ok().filter(|trial| trial.needs.is_none())?.game.check(order).ok().map(|()| leave)
    }

    /// Carries out an order although the engine's measurements refuse it. The record notes it.
    pub(crate) fn overrule(&mut self, side: Side, order: G::Order) -> Result<(), Objection> {
        self.await_order_of(side)?;
        if let Err(refusal) = self.view(side).check(&order) {
            self.rule(self.leave_for(&order).ok_or(refusal)?)?;
        }
        self.give(side, order)
    }

    /// At a real table, the legal order that a rough sketch must have meant.
    pub(crate) fn tidied(&self, side: Side, sketch: &Sketch) -> Option<G::Order> {
        nearest_legal(self.view(side), sketch, ROUGH).filter(|_| self.settings().real_table)
    }
}
