//! Questions that change nothing: where a unit may go, what an order would do, what can be seen.
//! All are answered from the player's view.

use super::fault::Fault;
use super::open_game::OpenGame;
use crate::table::{Adviser, Due, Objection, Sketch, as_action, legal_at, nearest_legal};
use sandtable_engine::geometry::{Area, Distance, Facing, Point};
use sandtable_engine::{
    Action, Gesture, Intent, Menu, Presence, RuleSet, Side, Takes, UnitId, View,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// A shaded area has at most about this many cells along its longer side.
const CELLS: i32 = 110;
/// The longest throw is about this many tenths of the mean one.
const LONG_THROW: i32 = 17;

#[derive(Deserialize)]
pub(super) struct Query {
    version: String,
    #[serde(flatten)]
    about: About,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum About {
    /// A unit's orders, and where a sketch like this one may end.
    Unit(Sketch),
    Sketch(Sketch),
    Target {
        unit: UnitId,
        target: UnitId,
        #[serde(default)]
        how: Vec<String>,
    },
    Sight {
        at: Point,
    },
    Hint {
        unit: Option<UnitId>,
    },
}

fn choice<G: RuleSet>(view: View<G>, action: &Action<G::Order>) -> Value {
    let (forecast, order) = (view.forecast(&action.order), json!(action.order));
    let lair = view.board().hiding_places.get(usize::from(action.key.target));
    let lair = lair.filter(|_| action.key.intent == Intent::Hide).map(|place| place.at);
    let placed = forecast.after.filter(|_| lair.is_none() || forecast.bound.is_some());
    json!({
        "text": view.describe(action),
        "intent": action.key.intent,
        "unit": action.key.unit,
        "target": forecast.target,
        "ghost": placed.map(|unit| unit.footprint).or(forecast.mark.map(|mark| mark.footprint)),
        "aside": placed.is_none() && forecast.mark.is_some(),
    "spot": lair.or(forecast.lands),
        "path": order.get("path"),
        "order": order,
    })
}

pub(super) fn choices<'a, G: RuleSet>(
    view: View<G>,
    actions: impl Iterator<Item = &'a Action<G::Order>>,
) -> Vec<Value> {
    actions.map(|action| choice(view, action)).collect()
}

/// An area as rows of digits, from the south: `shade` gives the digit at the middle of each cell.
fn shading(area: Area, shade: impl Fn(Point) -> u8) -> Value {
    let size = area.max - area.min;
    let cell = (size.x.max(size.y) / CELLS).max(25);
    let middles = |low: i32, high: i32| (low + cell / 2..high).step_by(cell as usize);
    let row = |y| {
        middles(area.min.x, area.max.x)
            .map(|x| char::from(b'0' + shade(Point::new(x, y))))
            .collect()
    };
    let rows: Vec<String> = middles(area.min.y, area.max.y).map(row).collect();
    json!({ "origin": area.min, "cell": cell, "rows": rows })
}

/// 1 where the sketch may end, and 2 where the dice may fall short of it.
fn reach<G: RuleSet>(view: View<G>, sketch: &Sketch) -> Value {
    let mut area = view.board().terrain.table();
    let unit =
        view.units().find(|unit| unit.id == sketch.unit && unit.presence != Presence::Waiting);
    let thrown = unit.filter(|_| view.board().by_cards);
    let gesture = Sketch { to: Some(area.min), ..sketch.clone() }.gesture().unwrap_or_default();
    // What can be aimed at an enemy as well as at a point is not carried there.
    let from_afar = G::verb(&gesture.verb).is_some_and(|usage| usage.takes == Takes::UnitOrPlace);
    if let Some(unit) = unit.filter(|_| !from_afar) {
        // A road may treble a move.
        let (centre, far) = (
            unit.footprint.centre,
            (unit.pace.0 * if thrown.is_some() { 2 } else { 3 }).max(200) + 100,
        );
        area.min = Point::new((centre.x - far).max(0), (centre.y - far).max(0));
        area.max = Point::new((centre.x + far).min(area.max.x), (centre.y + far).min(area.max.y));
    }
    shading(area, |point| {
        let tenths = thrown.map_or(0, |unit| {
            let length = view.march(unit.id, unit.footprint.centre, point).0.clamp(0, 100_000);
            length * 10 / unit.pace.0.max(1)
        });
        let legal = || legal_at(view, sketch.unit, &mut gesture.clone(), point).is_some();
        if tenths < LONG_THROW && legal() { 1 + u8::from(tenths >= 10) } else { 0 }
    })
}

pub(super) fn hint<G: RuleSet>(
    adviser: &mut Adviser<G>,
    view: View<G>,
    unit: Option<UnitId>,
) -> Value {
    let told = adviser.hints(view, unit);
    let each = told.hints.iter();
    let each =
        each.map(|hint| json!({ "choice": choice(view, &hint.action), "chance": hint.chance }));
    json!({
        "games": told.games,
        "hints": Vec::from_iter(each),
        "reason": told.reason,
        "plan": told.plan.with_art(view.board()),
    })
}

impl<G: RuleSet> OpenGame<G> {
    /// The side that is deciding, if the asker is its player and has seen the game as it is.
    fn asker(&self, query: &Query) -> Result<Side, Fault> {
        let deciding =
            |&side: &Side| self.table.due() == Due::Person(side) && query.version == self.version();
        self.viewer().side().filter(|_| !self.read_only).filter(deciding).ok_or(Fault::Stale)
    }

    /// A hint takes seconds, so it is worked out away from the table.
    pub(super) fn hint_asked(
        &self,
        query: &Query,
    ) -> Result<Option<(Option<UnitId>, Side)>, Fault> {
        let About::Hint { unit } = query.about else { return Ok(None) };
        Ok(Some((unit, self.asker(query)?)))
    }

    pub(super) fn answer(&self, query: &Query) -> Result<Value, Fault> {
        let view = || self.asker(query).map(|side| self.table.view(side));
        Ok(match &query.about {
            About::Sight { at } => {
                let terrain = &self.table.record().game().board().terrain;
                shading(terrain.table(), |point| u8::from(!terrain.sees(*at, point)))
            }
            About::Unit(sketch) => self.orders_of(view()?, sketch),
            About::Sketch(sketch) => self.sketched(view()?, sketch),
            About::Target { unit, target, how } => self.aimed(view()?, *unit, *target, how),
            About::Hint { .. } => Value::Null,
        })
    }

    fn orders_of(&self, view: View<G>, sketch: &Sketch) -> Value {
        let mut menu = Menu::new();
        view.menu_for(sketch.unit, &mut menu);
        let has = |intent| menu.iter().any(|action| action.key.intent == intent);
        let tools = G::verbs().into_iter().filter(|usage| usage.tool.is_some_and(has));
        let tools = Vec::from_iter(tools.map(|usage| usage.words[0]));
        let reach = (!menu.is_empty()).then(|| reach(view, sketch));
        json!({ "choices": choices(view, menu.iter()), "tools": tools, "reach": reach })
    }

    fn judged(&self, view: View<G>, order: G::Order) -> Result<Value, Value> {
        let mut menu = Menu::new();
        G::unit_of(&order).into_iter().for_each(|unit| view.menu_for(unit, &mut menu));
        match view.check(&order) {
            Ok(()) => Ok(choice(view, &as_action::<G>(&menu, order))),
            Err(refusal) => {
                let objection = self.table.objection(&order, refusal);

                Err(json!({ "objection": objection, "order": order }))
            }
        }
    }

    /// The order that a sketch stands for; or why it is refused, and the nearest that is not.
    fn sketched(&self, view: View<G>, sketch: &Sketch) -> Value {
        let (unit, gesture) = (sketch.unit, sketch.gesture());
        let as_drawn = || view.order_for(unit, gesture.as_ref()?);
        let order = self.table.tidied(view.side(), sketch).map_or_else(as_drawn, Ok);
        let unread = |why: String| json!({ "objection": Objection::from(why) });
        match order.map_err(unread).and_then(|order| self.judged(view, order)) {
            Ok(choice) => json!({ "choices": [choice], "refusals": [] }),
            Err(refusal) => {
                let nearest = gesture
                    .ok()
                    .and_then(|gesture| nearest_legal(view, unit, gesture, Distance::inches(500)));
                let nearest = nearest.and_then(|order| self.judged(view, order).ok());
                json!({ "choices": Vec::from_iter(nearest), "refusals": [refusal] })
            }
        }
    }

    /// Every order that one unit could be given about another, with the odds or the refusal.
    fn aimed(&self, view: View<G>, unit: UnitId, target: UnitId, how: &[String]) -> Value {
        let mut menu = Menu::new();
        view.menu_for(unit, &mut menu);
        let listed = menu
            .iter()
            .map(|action| action.order)
            .filter(|order| view.forecast(order).target == Some(target));
        let (mut orders, mut refusals): (Vec<_>, _) = (listed.collect(), Vec::new());
        let place = |id| {
            let unit =
                view.units().find(|unit| unit.id == id && unit.presence == Presence::OnTable);
            unit.map(|unit| unit.footprint.centre)
        };
        let bearing = place(unit).zip(place(target)).map(|(from, to)| Facing::between(from, to));
        for usage in G::verbs() {
            let verb = usage.words[0];
            let mut gesture = Gesture::new(verb).how(how);
            gesture.manners.retain(|manner| usage.manners.contains(&&**manner));
            match usage.takes {
                Takes::Unit | Takes::UnitFormed | Takes::UnitOrPlace => {
                    gesture.target = Some(target)
                }
                Takes::Bearing if bearing.is_some() => gesture.facing = bearing,
                _ => continue,
            }
            let Ok(order) = view.order_for(unit, &gesture) else { continue };
            match view.check(&order) {
                Ok(()) if !orders.contains(&order) => orders.push(order),
                Err(refusal) if usage.attacks => refusals.push((verb, refusal, order)),
                _ => {}
            }
        }
        // That an attack belongs to another step is worth saying only if there is nothing else to say.

        if refusals.iter().any(|(_, refusal, _)| !refusal.untimely)
            || orders.iter().any(|order| view.forecast(order).target.is_some())
        {
            refusals.retain(|(_, refusal, _)| !refusal.untimely);
        }
        refusals.dedup_by_key(|(_, refusal, _)| *refusal);
        let refusals = refusals.into_iter().filter_map(|(verb, _, order)| {
            let mut refusal = self.judged(view, order).err()?;
            refusal["verb"] = json!(verb);
            Some(refusal)
        });
        let choices: Vec<_> =
            orders.into_iter().filter_map(|order| self.judged(view, order).ok()).collect();
        json!({ "choices": choices, "refusals": refusals.collect::<Vec<_>>() })
    }
}
