//! Orders as people give them: by a drag on the map, or in a few words.

use super::corrections::CORRECTIONS;
use super::{Due, Objection, Table};
use crate::measure::{self, Measure};
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::{
    Action, Board, Intent, Key, Menu, Presence, Refusal, RuleSet, Ruling, Side, UnitId, View, names,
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

fn exactly(point: Point) -> String {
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

/// A square, a point, an objective or a named piece of terrain.
pub(super) fn place(board: &Board, measure: Measure, words: &[&str]) -> Option<Point> {
    let fillers = ["to", "into", "in", "at", "on", "the"];
    let words: Vec<_> = words.iter().copied().filter(|word| !fillers.contains(word)).collect();
    match words[..] {
        [name] | ["square", name] if measure::square(board, name).is_some() => {
            measure::square(board, name)
        }
        [x, y] if measure.read(x).is_some() => {
            Some(Point::new(measure.read(x)?.0, measure.read(y)?.0))
        }
        _ => {
            let bare = |name: &str| name.to_lowercase().trim_start_matches("the ").to_owned();
            let found = super::tape::landmarks(board).map(|(name, at)| (bare(&name), at));
            names::find("place", &words.join(" "), found).ok()
        }
    }
}

/// Rewrites a move in the engine's own terms: inches, and points for squares and landmarks.
fn in_inches<G: RuleSet>(view: View<G>, measure: Measure, unit: UnitId, text: &str) -> String {
    let plain = text.to_lowercase().replace([',', ';'], " ");
    let mut words: Vec<_> = plain.split_whitespace().collect();
    if !words
        .first()
        .is_some_and(|verb| ["move", "deploy", "lay", "smoke", "unload"].contains(verb))
    {
        return text.into();
    }
    let (verb, board) = (words.remove(0), view.board());
    let facing = words.iter().position(|word| ["facing", "face"].contains(word));
    let facing = words.split_off(facing.unwrap_or(words.len())).join(" ");
    let position =
        |id| view.units().find(|unit| unit.id == id && unit.presence == Presence::OnTable);
    let goal = |words: &[&str]| {
        let other = board.unit(&words.join(" ")).ok().and_then(position);
        other.map(|other| other.footprint.centre).or_else(|| place(board, measure, words))
    };
    // The longest run of words that names a place, and what follows it.
    let split = |words: &[&str], find: &dyn Fn(&[&str]) -> Option<Point>| {
        (1..=words.len()).rev().find_map(|end| Some((find(&words[..end])?, words[end..].join(" "))))
    };
    words.retain(|&word| ![measure.name(), "inch"].contains(&word));
    let start = view.units().find(|own| own.id == unit).map(|own| own.footprint.centre);
    let found = match words[..] {
        [length, "toward" | "towards", ref rest @ ..] => {
            split(rest, &goal).and_then(|(to, rest)| {
                Some((
                    start?.toward(to, measure.read(length).filter(|length| length.0 >= 0)?),
                    rest,
                ))
            })
        }
        // After `smoke`, a tag is an enemy and no square.
        [tag] if verb == "smoke" && board.unit(tag).is_ok() => None,
        _ => split(&words, &|words| place(board, measure, words)),
    };
    let (point, rest) =
        found.map_or((String::new(), words.join(" ")), |(to, rest)| (exactly(to), rest));
    let rest = rest.split(' ').map(|word| match measure.read(word) {
        Some(length) => (f64::from(length.0) / 100.0).to_string(),
        None => word.into(),
    });
    format!("{verb} {point} {} {facing}", rest.collect::<Vec<_>>().join(" "))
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

    /// The point that some words name.
    pub(crate) fn place_named(&self, text: &str) -> Option<Point> {
        let plain = text.to_lowercase().replace(',', " ");
        place(
            self.record.game().board(),
            self.settings().measure,
            &Vec::from_iter(plain.split_whitespace()),
        )
    }

    /// Takes a player's words: a correction, the throw that is due, or an order. An order that names
    /// no unit is for `unit`. May give a remark in return.
    pub(crate) fn say(
        &mut self,
        side: Side,
        text: &str,
        unit: Option<UnitId>,
    ) -> Result<Option<String>, Objection> {
        let (text, board) = (text.trim(), self.record.game().board());
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if CORRECTIONS.contains(&&*word.to_lowercase()) {
            return self.correct(side, text);
        }
        if self.due() == Due::Throw {
            return self.report_throw(text);
        }
        let (unit, order) = match board.unit(word) {
            Ok(named) => (Some(named), rest.trim()),
            Err(unknown) if word.chars().nth(1).is_some_and(|c| c.is_ascii_digit()) => {
                return Err(unknown.to_string().into());
            }
            Err(_) => (unit, text),
        };
        let verb = order.split_whitespace().next().unwrap_or_default();
        let verb = names::find("order", verb, G::ORDER_WORDS.iter().map(|&verb| (verb, verb)));
        let (verb, mut menu) = (verb.map_err(|unknown| unknown.to_string())?, Menu::new());
        self.view(side).menu(&mut menu);
        match (unit, menu.first()) {
            (Some(unit), _) => self.obey(side, unit, order)?,
            (None, Some(first))
                if ["hold", "pass"].contains(&verb) && first.key.intent == Intent::Hold =>
            {
                self.give(side, first.order)?;
            }
            _ => return Err("Choose from the list, or begin the order with a unit.".into()),
        }
        Ok(None)
    }

    /// Carries out a typed order for `unit`. One that ends in `anyway` overrules a refusal.
    fn obey(&mut self, side: Side, unit: UnitId, text: &str) -> Result<(), Objection> {
        self.await_order_of(side)?;
        let (view, measure) = (self.view(side), self.settings().measure);
        let insisted = text.trim_end().strip_suffix("anyway");
        let order =
            view.read_order(unit, &in_inches(view, measure, unit, insisted.unwrap_or(text)));
        let order = order.map_err(|why| format!("Not understood: {why}"))?;
        if insisted.is_some() { self.overrule(side, order) } else { self.give(side, order) }
    }
}
