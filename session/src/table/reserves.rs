//! The lobby's "enemy reserves": an event that is added to a scenario, and brings on part of a side later.

use super::notes::Secrets;
use sandtable_engine::geometry::Point;
use sandtable_engine::{
    Arm, Board, Error, RuleSet, Ruling, Scenario, SeededDice, Side, Source, UnitId, names,
};
use std::cmp::Reverse;
use toml::{Table, Value};

/// Together they are within an event's limit.
const MOST_HELD: usize = 88;
const MOST_SPARES: usize = 12;
/// Arrivals stand this far in from the edge.
const INSET: i32 = 200;

/// The scenario with about a third of a side in reserve. If their strength is secret, as many spare units
/// are added to them, where the side has a type that can be spared.
pub(super) fn with_reserves<G: RuleSet>(
    scenario: &Scenario,
    side: Side,
    secrets: Secrets,
) -> Result<Scenario, Error> {
    let (start, board): (G, _) = (scenario.game()?, scenario.board());
    let file = scenario.toml().parse::<Table>().map_err(|why| Error::Invalid(why.to_string()))?;
    let share = (board.sides[side].units + 1) / 3;
    let (held, name) = (held_back(&start, side, share), free_name(&start, side));
    let with = |spares: Option<Table>| {
        let places =
            if secrets.entry { edges(board, side) } else { vec![board.expected_place(side)] };
        let places = places.iter().map(|at| vec![f64::from(at.x) / 100.0, f64::from(at.y) / 100.0]);
        let mut arrive = Table::new();
        arrive.insert("side".into(), board.sides[side].name.clone().into());
        arrive.insert("zones".into(), Vec::from_iter(places).into());
        let tags = Vec::from_iter(held.iter().map(|&unit| board.tag(unit)));
        arrive.extend((!tags.is_empty()).then(|| ("reserves".into(), tags.into())));
        let least = i64::from(held.len() + spares.as_ref().map_or(0, |_| share) > 1);
        arrive.extend(secrets.strength.then(|| ("at_least".into(), least.into())));
        arrive.extend(spares.map(|spares| ("units".into(), vec![spares].into())));
        let (mut file, mut event) = (file.clone(), timing(board.turns, secrets.arrival));
        event.extend([("name".into(), name.clone().into()), ("arrive".into(), arrive.into())]);
        if let Value::Array(events) = file.entry("events").or_insert(Value::Array(Vec::new())) {
            events.push(event.into());
        }
        Scenario::parse(&Source::new(&board.name, &file.to_string()))
    };
    let models =
        spares(&file, board, side, share).into_iter().filter(|_| secrets.strength && share > 0);
    let mut enlarged = models.filter_map(|spares| with(Some(spares)).ok());
    match enlarged.find(|scenario| scenario.game::<G>().is_ok_and(|it| spares_fight(&it, side))) {
        Some(scenario) => Ok(scenario),
        None if held.is_empty() => {
            let name = &board.sides[side].name;
            Err(Error::Invalid(format!("{name} has no units that could be held in reserve")))
        }
        None => with(None),
    }
}

/// Every third unit is tried first, so that they are a fair sample of the force. One is always left.
fn held_back<G: RuleSet>(start: &G, side: Side, share: usize) -> Vec<UnitId> {
    let own =
        Vec::from_iter(start.units(side).filter(|unit| unit.side == side).map(|unit| unit.id));
    let most = share.clamp(1, MOST_HELD).min(own.len().saturating_sub(1));
    let mut units = Vec::from_iter(own.into_iter().rev().enumerate());
    units.sort_by_key(|(place, _)| place % 3);
    let may_wait = |&unit: &UnitId| {
        start.clone().rule(&Ruling::Withhold { unit }, &mut SeededDice::new(0), &mut ()).is_ok()
    };
    units.into_iter().map(|(_, unit)| unit).filter(may_wait).take(most).collect()
}

fn free_name<G: RuleSet>(start: &G, side: Side) -> String {
    let (taken, side) = (start.synopsis([true; 2]).events, &start.board().sides[side].name);
    let is_free = |name: &String| taken.iter().all(|it| names::fold(&it.name) != names::fold(name));
    let mut names = (2..).map(|number| format!("Reserves {number}"));
    Some(format!("{side} reserves"))
        .filter(is_free)
        .or_else(|| names.find(is_free))
        .unwrap_or_default()
}

/// The keys that say when: early in the battle or, if that is `secret`, any time up to the middle.
fn timing(turns: u16, secret: bool) -> Table {
    let first = (turns / 8).max(2).min(turns);
    let last = (turns / 2).max(first + 1).min(turns);
    let when = Table::from_iter([("turn".into(), i64::from(first).into())]);
    let mut keys = Table::from_iter([("when".into(), when.into())]);
    if secret && last > first {
        // Most of the time they come before they must.
        let percent = (150 / (last - first + 1)).clamp(1, 50);
        keys.insert("chance".into(), (f64::from(percent) / 100.0).into());
        keys.insert("latest".into(), i64::from(last).into());
    }
    keys
}

/// The corners and the middle of the side's own edge, and the middle of each flank.
fn edges(board: &Board, side: Side) -> Vec<Point> {
    let (corner, home) = (board.terrain.table().max, board.expected_place(side));
    let along = |part: i32, whole: i32| INSET + (whole - 2 * INSET) * part / 2;
    let edge = (0..=2).flat_map(|x| (0..=2).map(move |y| (x, y))).filter(|&at| at != (1, 1));
    let mut points =
        Vec::from_iter(edge.map(|(x, y)| Point::new(along(x, corner.x), along(y, corner.y))));
    let enemy = board.expected_place(!side);
    points.sort_by_key(|point| point.distance(home).0 - point.distance(enemy).0);
    points.truncate(5);
    points
}

/// An entry of spare units for each of a side's types, the commonest first.
fn spares(file: &Table, board: &Board, side: Side, share: usize) -> Vec<Table> {
    let listed = || file.get("sides")?.get(side as usize)?.get("units")?.as_array();
    let units = listed().map_or(&[][..], Vec::as_slice);
    let count = |unit: &Value| unit.get("count").and_then(Value::as_integer).unwrap_or(1);
    let like = |model: &Value| {
        units.iter().filter(|unit| unit.get("type") == model.get("type")).map(count).sum::<i64>()
    };
    let mut models = Vec::from_iter(units);
    models.sort_by_key(|&model| (Reverse(like(model)), model.get("type").and_then(Value::as_str)));
    models.dedup_by_key(|model| model.get("type"));
    let entries = models.into_iter().filter_map(Value::as_table).cloned().map(|mut entry| {
        entry.retain(|key, _| key == "type" || Some(key) == board.rules.size_key);
        entry.insert("name".into(), "Reinforcement".into());
        entry.insert("count".into(), (share.min(MOST_SPARES) as i64).into());
        entry
    });
    entries.collect()
}

/// Whether the last to come by the last event is a unit that fights.
fn spares_fight<G: RuleSet>(start: &G, side: Side) -> bool {
    let (all, event) = (start.mustered(side, start), start.prospects(side).last());
    let spare = event.and_then(|it| all.unit(side, *it.event.arrival()?.units.last()?));
    spare.is_some_and(|spare| {
        let kit = all.kit(spare.id);
        let is_baggage = matches!(spare.arm, Arm::Carrier | Arm::Train | Arm::Boat);
        spare.holds_ground && !is_baggage && !kit.noncombatant && !kit.scouts
    })
}
