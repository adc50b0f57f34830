//! A player's own words, put into the engine's: `A Company advances 15 cm`, `B2 to the ford`.

use super::corrections::CORRECTIONS;
use super::drawn_orders::{Sketch, exactly, nearest_legal};
use super::naming::{leading, place, unit_named};
use super::{Due, Objection, Table};
use crate::measure::Measure;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::{Intent, Menu, Presence, RuleSet, Side, UnitId, View, names};

/// Other ways to begin an order, and what each stands for.
const SYNONYMS: [(&[&str], &str); 6] = [
    (
        &[
            "go", "goes", "march", "marches", "put", "set", "to", "at", "in", "into", "toward",
            "towards",
        ],
        "move",
    ),
    (&["advance", "forward", "forwards"], "move forward"),
    (&["retire", "retreat", "withdraw"], "move backward"),
    (&["shoot", "attack"], "fire"),
    (&["halt", "stay", "wait"], "hold"),
    (&["turn", "wheel"], "face"),
];
/// The orders that are aimed at a point.
const AT_A_POINT: [&str; 5] = ["move", "deploy", "lay", "smoke", "unload"];
/// A square or a landmark stands for any legal point this near its middle.
const THEREABOUTS: Distance = Distance(400);
const AS_FAR_AS_IT_CAN: Distance = Distance::inches(500);

/// The words that an order begins with in the engine's terms, given its first.
fn verb<G: RuleSet>(word: &str) -> Option<&'static str> {
    let known = |word: &str| {
        let other = || {
            SYNONYMS.into_iter().find(|(others, _)| others.contains(&word)).map(|(_, verb)| verb)
        };
        G::verbs()
            .into_iter()
            .flat_map(|usage| usage.words)
            .copied()
            .find(|&verb| verb == word)
            .or_else(other)
    };
    known(word).or_else(|| known(word.strip_suffix('s')?))
}

/// Where a move is to end.
struct Destination<'a> {
    to: Point,
    /// How far from there will do.
    slack: Distance,
    rest: &'a [&'a str],
}

fn destination<'a, G: RuleSet>(
    view: View<G>,
    measure: Measure,
    unit: UnitId,
    words: &'a [&'a str],
) -> Option<Destination<'a>> {
    let (board, own) =
        (view.board(), view.units().find(|own| own.id == unit).map(|own| own.footprint));
    let standing =
        |id| view.units().find(|unit| unit.id == id && unit.presence == Presence::OnTable);
    let goal = |words: &[&str]| {
        let other = unit_named(board, words).and_then(standing);
        other.map(|other| other.footprint.centre).or_else(|| place(board, measure, words))
    };
    // A point far off in the direction that some words give, or the landmark that they name.
    let heading = |words: &'a [&'a str]| {
        let (own, far) = (own?, f64::from(AS_FAR_AS_IT_CAN.0));
        let along = |way: Facing| {
            let (east, north) = f64::from(way.degrees()).to_radians().sin_cos();
            own.centre + Point::new((far * east).round() as i32, (far * north).round() as i32)
        };
        let compass = |words: &[&str]| {
            Facing::parse(&words.join(" ")).filter(|_| measure.read(words[0]).is_none())
        };
        match words {
            ["toward" | "towards" | "to", rest @ ..] => leading(rest, goal),
            ["forward" | "forwards" | "ahead", rest @ ..] => Some((along(own.facing), rest)),
            ["back" | "backward" | "backwards", rest @ ..] => {
                Some((along(own.facing.turned(180)), rest))
            }
            _ => leading(words, compass).map(|(way, rest)| (along(way), rest)),
        }
    };
    let length = |word: &str| measure.read(word).filter(|length| length.0 >= 0);
    let measured = |to, length, rest| {
        Some(Destination { to: own?.centre.toward(to, length), slack: Distance::ZERO, rest })
    };
    if let Some((length, (to, rest))) =
        words.split_first().and_then(|(first, rest)| Some((length(first)?, heading(rest)?)))
    {
        return measured(to, length, rest);
    }
    if let Some((to, rest)) = heading(words).filter(|_| words[0] != "to") {
        return match rest.split_first().and_then(|(first, rest)| Some((length(first)?, rest))) {
            // `advance 6 north` goes north.
            Some((length, rest)) => heading(rest)
                .map_or(measured(to, length, rest), |(to, rest)| measured(to, length, rest)),
            None => {
                let (start, table) = (own?.centre, board.terrain.table());
                let mut way =
                    (0..=AS_FAR_AS_IT_CAN.0 / 50).map(|step| start.toward(to, Distance(50 * step)));
                let to = way.by_ref().take_while(|&point| table.contains(point)).last()?;
                Some(Destination { to, slack: AS_FAR_AS_IT_CAN, rest })
            }
        };
    }
    let (to, rest) = leading(words, |words| place(board, measure, words))?;
    let exact = words[..words.len() - rest.len()].iter().any(|word| measure.read(word).is_some());
    Some(Destination { to, slack: if exact { Distance::ZERO } else { THEREABOUTS }, rest })
}

/// Reads an order that begins with one of the engine's words. It may still be refused.
fn order<G: RuleSet>(
    view: View<G>,
    measure: Measure,
    unit: UnitId,
    words: &[&str],
) -> Result<G::Order, String> {
    let (board, verb) = (view.board(), words[0]);
    let named = unit_named(board, words[1..].strip_prefix(&["at"]).unwrap_or(&words[1..]));
    if let Some(other) = named.filter(|_| !AT_A_POINT.contains(&verb) || verb == "smoke") {
        return view.read_order(unit, &format!("{verb} {}", board.tag(other)));
    }
    if !AT_A_POINT.contains(&verb) {
        return view.read_order(unit, &words.join(" "));
    }
    let (words, facing) = words[1..].split_at(
        words[1..]
            .iter()
            .position(|word| ["facing", "face"].contains(word))
            .unwrap_or(words.len() - 1),
    );
    let words: Vec<_> =
        words.iter().copied().filter(|&word| ![measure.name(), "inch"].contains(&word)).collect();
    let found = destination(view, measure, unit, &words);
    let in_inches = |word: &&str| {
        measure
            .read(word)
            .map_or(word.to_string(), |length| (f64::from(length.0) / 100.0).to_string())
    };
    let rest = found.as_ref().map_or(&words[..], |found| found.rest).iter().map(in_inches);
    let how: Vec<_> = rest.chain(facing.iter().map(|&word| word.into())).collect();
    let point = found.as_ref().map_or(String::new(), |found| exactly(found.to));
    let read = view.read_order(unit, &format!("{verb} {point} {}", how.join(" ")))?;
    let nearby = found.and_then(|Destination { to, slack, .. }| {
        nearest_legal(view, &Sketch { verb: Some(verb.into()), how, ..Sketch::to(unit, to) }, slack)
    });
    Ok(nearby.filter(|_| view.check(&read).is_err()).unwrap_or(read))
}

impl<G: RuleSet> Table<G> {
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
    /// no unit is for `unit`, and one that ends in `anyway` overrules a refusal. May give a remark.
    pub(crate) fn say(
        &mut self,
        side: Side,
        text: &str,
        unit: Option<UnitId>,
    ) -> Result<Option<String>, Objection> {
        let plain = text.to_lowercase().replace([',', ';'], " ");
        let words: Vec<_> = plain.split_whitespace().collect();
        if let Some(correction) = self.as_correction(side, &words) {
            return self.correct(side, &correction);
        }
        if self.due() == Due::Throw {
            return self.report_throw(&words).map(|()| None);
        }
        self.await_order_of(side)?;
        let (words, insists) =
            words.strip_suffix(&["anyway"]).map_or((&words[..], false), |words| (words, true));
        let order = self.as_order(side, words, unit)?;
        if insists { self.overrule(side, order) } else { self.give(side, order) }.map(|()| None)
    }

    /// The words of a correction, with a tag for each unit: `Z5 is at C9`, `the Gatling lost 2`.
    fn as_correction(&self, side: Side, words: &[&str]) -> Option<String> {
        let view = self.shown().view(side);
        let tagged = |words| leading(words, |words| unit_named(view.board(), words));
        let tag = |unit| view.board().tag(unit);
        if let Some((verb, rest)) =
            words.split_first().filter(|(verb, _)| CORRECTIONS.contains(verb))
        {
            let (mut text, mut rest) = (verb.to_string(), rest);
            for _ in 0..if ["range", "sight"].contains(verb) { 2 } else { 1 } {
                if let Some((unit, after)) = tagged(rest) {
                    (text, rest) = (format!("{text} {}", tag(unit)), after);
                }
            }
            return Some(format!("{text} {}", rest.join(" ")));
        }
        let (unit, rest) = tagged(words)?;
        let strength = view.units().find(|other| other.id == unit).map_or(0, |unit| unit.strength);
        Some(match rest {
            ["is", "destroyed" | "dead" | "gone"] => format!("strength {} 0", tag(unit)),
            ["is", rest @ ..] => format!("place {} {}", tag(unit), rest.join(" ")),
            ["has", left, ..] => format!("strength {} {left}", tag(unit)),
            ["lost" | "loses", lost, ..] => {
                format!("strength {} {}", tag(unit), strength.saturating_sub(lost.parse().ok()?))
            }
            _ => return None,
        })
    }

    fn as_order(
        &self,
        side: Side,
        words: &[&str],
        unit: Option<UnitId>,
    ) -> Result<G::Order, String> {
        let (view, measure, mut menu) = (self.view(side), self.settings().measure, Menu::new());
        let named = |words| leading(words, |words| unit_named(view.board(), words));
        let (unit, words, subject) =
            named(words).map_or((unit, words, false), |(unit, rest)| (Some(unit), rest, true));
        let (&first, rest) = words.split_first().ok_or("Say what the unit is to do.")?;
        let (verb, rest) = match verb::<G>(first) {
            Some(verb) => (verb, if first.starts_with("toward") { words } else { rest }),
            None if subject
                && leading(words, |words| place(view.board(), measure, words)).is_some() =>
            {
                ("move", words)
            }
            None if first.chars().nth(1).is_some_and(|c| c.is_ascii_digit()) => {
                return Err(view
                    .board()
                    .unit(first)
                    .err()
                    .map_or("Say what it is to do.".into(), |unknown| unknown.to_string()));
            }
            None => {
                let known = G::verbs()
                    .into_iter()
                    .flat_map(|usage| usage.words)
                    .chain(&CORRECTIONS)
                    .map(|&verb| (verb, verb));
                (
                    names::find("order", first, known).map_err(|unknown| {
                        format!("{unknown} Help lists all that you can type.")
                    })?,
                    rest,
                )
            }
        };
        // In `move B2 to E4` the unit comes second. Alone, `B2` there is a square.
        let own = |id| view.units().any(|unit| unit.id == id && unit.side == side);
        let second = named(rest).filter(|&(id, after)| {
            let words: Vec<_> = verb.split(' ').skip(1).chain(after.iter().copied()).collect();
            !subject
                && verb.starts_with("move")
                && own(id)
                && destination(view, measure, id, &words).is_some()
        });
        let (unit, rest) = second.map_or((unit, rest), |(id, after)| (Some(id), after));
        view.menu(&mut menu);
        match (unit, menu.first()) {
            (Some(unit), _) => {
                let words: Vec<_> = verb.split(' ').chain(rest.iter().copied()).collect();
                order(view, measure, unit, &words).map_err(|why| format!("Not understood: {why}"))
            }
            (None, Some(first))
                if ["hold", "pass"].contains(&verb) && first.key.intent == Intent::Hold =>
            {
                Ok(first.order)
            }
            _ => Err("Choose from the list, or begin the order with a unit.".into()),
        }
    }
}
