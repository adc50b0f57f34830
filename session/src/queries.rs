//! Questions that change nothing: where a unit may go, what an order would do, what can be seen.
//! All are answered from the player's view.

use crate::after::NOT_OVER;
use crate::choice::{Choice, choice, choices};
use crate::fault::Fault;
use crate::roster::Forces;
use crate::session::Session;
use crate::shading::{Shading, reach, shading};
use crate::table::{
    Adviser, Due, Illustrated, Objection, Proposed, Sketch, as_action, nearest_legal,
};
use crate::watch::Watch;
use sandtable_engine::geometry::{Distance, Facing, Point, Scale};
use sandtable_engine::{Gesture, Menu, Presence, RuleSet, Side, Takes, UnitId, View};
use serde::{Deserialize, Serialize};

/// A question about a scene.
#[derive(Deserialize)]
pub struct Query {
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
    /// From a point: now or, once every secret is shown, after so many `entries`.
    Sight {
        at: Point,
        entries: Option<usize>,
    },
    Hint {
        unit: Option<UnitId>,
    },
    /// The units and objectives as they were, once every secret is shown.
    Forces {
        entries: usize,
    },
    /// The battle report, once the battle is over.
    Report,
}

/// The reply to a [`Query`].
#[derive(Serialize)]
#[serde(untagged, bound = "")]
pub enum Answer<G: RuleSet> {
    /// What cannot be seen from a point.
    Sight(Shading),
    /// What a unit can do.
    Scope(Scope<G::Order>),
    /// What a gesture could mean.
    Verdict(Verdict<G::Order>),
    /// How things stood at an earlier moment.
    Forces(Forces),
    /// The battle report.
    Report {
        /// A name for its file.
        file: String,
        /// The whole page.
        html: String,
    },
    /// A hint takes seconds, so the host works it out away from the table.
    #[serde(skip)]
    Hint(Box<HintAsked<G>>),
}

#[derive(Serialize)]
pub struct Scope<O> {
    choices: Vec<Choice<O>>,
    tools: Vec<&'static str>,
    reach: Option<Shading>,
    coach: Option<Proposed<O>>,
}

#[derive(Serialize)]
pub struct Verdict<O> {
    choices: Vec<Choice<O>>,
    refusals: Vec<Refused<O>>,
}

#[derive(Serialize)]
struct Refused<O> {
    objection: Objection,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<O>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verb: Option<&'static str>,
}

/// All that is needed to work out a hint.
pub struct HintAsked<G> {
    start: G,
    game: G,
    /// Whose order it is for.
    pub side: Side,
    /// The unit that it is about, if any.
    pub unit: Option<UnitId>,
    scale: Scale,
}

#[derive(Serialize)]
pub struct Hinted<O> {
    games: u32,
    hints: Vec<Rated<O>>,
    reason: String,
    plan: Illustrated,
}

#[derive(Serialize)]
struct Rated<O> {
    choice: Choice<O>,
    chance: f32,
}

impl<G: RuleSet> HintAsked<G> {
    /// Keep `adviser` for the whole game, so that its hints follow one plan.
    pub fn put_to(&self, adviser: &mut Option<Adviser<G>>, watch: Watch) -> Hinted<G::Order> {
        let adviser = adviser.get_or_insert_with(|| Adviser::new(&self.start, watch));
        let view = self.game.view(self.side);
        self.scale.apply(|| {
            let told = adviser.hints(view, self.unit);
            let each = told.hints.iter();
            let each = each.map(|it| Rated { choice: choice(view, &it.action), chance: it.chance });
            let plan = told.plan.with_art(view.board());
            Hinted { games: told.games, hints: each.collect(), reason: told.reason, plan }
        })
    }
}

impl<G: RuleSet> Session<G> {
    /// The side that is deciding, if the asker is its player and has seen the game as it is.
    fn asker(&self, query: &Query) -> Result<Side, Fault> {
        let deciding =
            |&side: &Side| self.table.due() == Due::Person(side) && query.version == self.version();
        self.viewer().side().filter(|_| !self.read_only).filter(deciding).ok_or(Fault::Stale)
    }

    /// Answers a question. Nothing changes.
    pub fn ask(&self, query: &Query) -> Result<Answer<G>, Fault> {
        let (record, scale) = (self.table.record(), self.scale());
        let view = || self.asker(query).map(|side| self.table.view(side));
        scale.apply(|| {
            Ok(match &query.about {
                &About::Sight { at, entries } => Answer::Sight(self.unseen_from(at, entries)?),
                About::Report if record.outcome().is_none() => {
                    return Err(Fault::Refused(NOT_OVER.into()));
                }
                About::Report => Answer::Report {
                    file: format!("{}-report.html", record.game().board().name),
                    html: crate::report::battle(record),
                },
                &About::Forces { entries } => Answer::Forces(self.forces(entries)?),
                About::Unit(sketch) => Answer::Scope(self.orders_of(view()?, sketch)),
                About::Sketch(sketch) => Answer::Verdict(self.sketched(view()?, sketch)),
                About::Target { unit, target, how } => {
                    Answer::Verdict(self.aimed(view()?, *unit, *target, how))
                }
                &About::Hint { unit } => Answer::Hint(Box::new(self.hint(view()?.side(), unit))),
            })
        })
    }

    /// The hint that a [`Query`] has been granted, for a host that works it out from a copy of the game.
    pub fn hint(&self, side: Side, unit: Option<UnitId>) -> HintAsked<G> {
        let record = self.table.record();
        let (start, game) = (record.start().clone(), record.game().clone());
        HintAsked { start, game, side, unit, scale: self.scale() }
    }

    fn unseen_from(&self, at: Point, entries: Option<usize>) -> Result<Shading, Fault> {
        entries.map(|_| self.finished()).transpose()?;
        // Under rules that have been revised, the last table is the only one that is known.
        let earlier = entries.and_then(|entries| self.table.earlier(entries).ok());
        let game = earlier.as_ref().map_or(self.table.shown(), |record| record.game());
        let (terrain, sky) = (&game.board().terrain, game.sky());
        let is_near = |point| sky.shows(|| terrain.table().clamp(at).distance(point));
        Ok(shading(terrain.table(), |point| u8::from(!(is_near(point) && terrain.sees(at, point)))))
    }

    fn orders_of(&self, view: View<G>, sketch: &Sketch) -> Scope<G::Order> {
        let mut menu = Menu::new();
        view.menu_for(sketch.unit, &mut menu);
        let has = |intent| menu.iter().any(|action| action.key.intent == intent);
        let tools = G::verbs().into_iter().filter(|usage| usage.tool.is_some_and(has));
        let tools = Vec::from_iter(tools.map(|usage| usage.words[0]));
        let reach = (!menu.is_empty()).then(|| reach(view, sketch));
        let coach = self.table.coached(view.side(), sketch.unit);
        Scope { choices: choices(view, menu.iter()), tools, reach, coach }
    }

    fn judged(
        &self,
        view: View<G>,
        order: G::Order,
    ) -> Result<Choice<G::Order>, Refused<G::Order>> {
        let mut menu = Menu::new();
        G::unit_of(&order).into_iter().for_each(|unit| view.menu_for(unit, &mut menu));
        match view.check(&order) {
            Ok(()) => Ok(choice(view, &as_action::<G>(&menu, order))),
            Err(refusal) => {
                let objection = self.table.objection(&order, refusal);
                Err(Refused { objection, order: Some(order), verb: None })
            }
        }
    }

    /// The order that a sketch stands for; or why it is refused, and the nearest that is not.
    fn sketched(&self, view: View<G>, sketch: &Sketch) -> Verdict<G::Order> {
        let (unit, gesture) = (sketch.unit, sketch.gesture());
        let as_drawn = || view.order_for(unit, gesture.as_ref()?);
        let order = self.table.tidied(view.side(), sketch).map_or_else(as_drawn, Ok);
        let unread = |why: String| Refused { objection: why.into(), order: None, verb: None };
        match order.map_err(unread).and_then(|order| self.judged(view, order)) {
            Ok(choice) => Verdict { choices: vec![choice], refusals: Vec::new() },
            Err(refusal) => {
                let nearest = gesture
                    .ok()
                    .and_then(|gesture| nearest_legal(view, unit, gesture, Distance::inches(500)));
                let nearest = nearest.and_then(|order| self.judged(view, order).ok());
                Verdict { choices: Vec::from_iter(nearest), refusals: vec![refusal] }
            }
        }
    }

    /// Every order that one unit could be given about another, with the odds or the refusal.
    fn aimed(
        &self,
        view: View<G>,
        unit: UnitId,
        target: UnitId,
        how: &[String],
    ) -> Verdict<G::Order> {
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
            Some(Refused { verb: Some(verb), ..self.judged(view, order).err()? })
        });
        let choices: Vec<_> =
            orders.into_iter().filter_map(|order| self.judged(view, order).ok()).collect();
        Verdict { choices, refusals: refusals.collect() }
    }
}
