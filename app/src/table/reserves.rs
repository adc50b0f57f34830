//! Secret reserves: part of the computer's force comes on later, in a strength, at a place and at a
//! time that the player is not told.
//!
//! The plan is the umpire's, and no part of the game's state. So neither the opponent nor a hint
//! knows it either.

use super::Table;
use super::notes::{Reserves, Secrets};
use sandtable_engine::geometry::{Facing, Point};
use sandtable_engine::{Board, Rng, RuleSet, Ruling, Scenario, Side, Source, UnitId};
use toml::Value;

/// The names of the spare units that are added to a scenario begin with this.
const SPARE: &str = "Reinforcement";
const MOST_SPARES: usize = 12;
/// Arrivals stand this far in from the edge.
const INSET: i32 = 200;

/// About a third of a side is held back.
fn share(board: &Board, side: Side) -> usize {
    (board.sides[side].units + 1) / 3
}

/// The scenario with spare units of the side's commonest type, if it can take them.
pub(super) fn with_spares(scenario: &Scenario, side: Side) -> Option<Scenario> {
    let mut file: toml::Table = scenario.toml().parse().ok()?;
    let units = file.get_mut("sides")?.get_mut(side as usize)?.get_mut("units")?.as_array_mut()?;
    let plain =
        |unit: &&Value| ["carries", "canoes", "dug_in"].iter().all(|key| unit.get(key).is_none());
    let count = |unit: &Value| unit.get("count").and_then(Value::as_integer).unwrap_or(1);
    let fighting = |unit: &&Value| {
        let kind = unit.get("type").and_then(Value::as_str).unwrap_or_default();
        !["mine", "truck", "launch", "sailors", "pack", "wagon"]
            .iter()
            .any(|word| kind.contains(word))
    };
    let like = |model: &&Value| {
        units.iter().filter(|unit| unit.get("type") == model.get("type")).map(count).sum::<i64>()
    };
    let mut model =
        units.iter().rev().filter(plain).filter(fighting).max_by_key(like)?.as_table()?.clone();
    model.retain(|key, _| ["type", "stands", "figures", "may_hide"].contains(&key));
    for number in 1..=share(scenario.board(), side).min(MOST_SPARES) {
        model.insert("name".into(), format!("{SPARE} {number}").into());
        units.push(model.clone().into());
    }
    Scenario::parse(&Source::new(&scenario.board().name, &file.to_string())).ok()
}

/// Points on the side's own edge and on both its flanks, as far forward as the middle of the table.
fn entries(board: &Board, side: Side) -> Vec<Point> {
    let (corner, home) = (board.terrain.table().max, board.expected_place(side));
    let along = |part: i32, whole: i32| INSET + (whole - 2 * INSET) * part / 4;
    let edge = (0..=4).flat_map(|x| (0..=4).map(move |y| (x, y)));
    let edge = edge.filter(|&(x, y)| x % 4 == 0 || y % 4 == 0);
    let points = edge.map(|(x, y)| Point::new(along(x, corner.x), along(y, corner.y)));
    let enemy = board.expected_place(!side);
    let mut points: Vec<_> = points.collect();
    points.sort_by_key(|point| point.distance(home).0 - point.distance(enemy).0);
    points.truncate(9);
    points
}

impl<G: RuleSet> Table<G> {
    /// Takes the reserves of `side` off the table, and draws what is secret about them.
    pub(super) fn hold_back(
        &mut self,
        side: Side,
        secrets: Secrets,
        original: &Scenario,
        mut rng: Rng,
    ) -> Result<(), String> {
        let start = self.record.start().clone();
        let (board, usual) = (start.board(), share(original.board(), side).max(1));
        let mut units: Vec<_> = start.units(side).filter(|unit| unit.side == side).collect();
        units.reverse();
        let spare = |id| board.bare_name(id).starts_with(SPARE);
        let (spares, regulars): (Vec<_>, Vec<_>) =
            units.iter().map(|unit| unit.id).partition(|&id| spare(id));
        // Every third unit is tried first, so that the reserve is a fair sample of the force.
        let mut regulars: Vec<_> = regulars.into_iter().enumerate().collect();
        regulars.sort_by_key(|(place, _)| place % 3);
        let mut withhold = |&unit: &UnitId| self.rule(Ruling::Withhold { unit }).is_ok();
        let most = usual.min(regulars.len() - 1);
        let mut pool: Vec<_> =
            regulars.into_iter().map(|(_, id)| id).filter(&mut withhold).take(most).collect();
        pool.extend(spares.into_iter().filter(withhold));
        if pool.is_empty() {
            return Err(format!(
                "{} has no units that could be held in reserve",
                board.sides[side].name
            ));
        }
        let held = pool.len();
        pool.truncate(if secrets.strength { held - rng.below(held.max(2)) } else { held });
        let first = (board.turns / 8).max(2).min(board.turns);
        let last = (board.turns / 2).max(first + 1).min(board.turns);
        let turn =
            first + if secrets.arrival { rng.below((last - first + 1).into()) as u16 } else { 0 };
        let entries = entries(board, side);
        let at = if secrets.entry {
            entries[rng.below(entries.len())]
        } else {
            board.expected_place(side)
        };
        let what = if board.turnless { "card" } else { "turn" };
        let briefing = format!(
            "{} has reserves: {}{held} unit{}, {}, {}.",
            board.sides[side].name,
            if secrets.strength { "up to " } else { "" },
            if held == 1 { "" } else { "s" },
            match secrets.entry {
                true => "from its own edge or either flank".to_owned(),
                false => format!("coming on near {at}"),
            },
            match secrets.arrival {
                true => format!("at some time from {what} {first} to {what} {last}"),
                false => format!("on {what} {first}"),
            },
        );
        let (facing, scenario) =
            (Facing::between(at, board.expected_place(!side)), original.toml().into());
        self.notes.reserves =
            Some(Reserves { secrets, scenario, briefing, coming: pool, turn, at, facing });
        Ok(())
    }

    /// What the player is told of the enemy's reserves.
    pub(crate) fn reserves_briefing(&self) -> Option<&str> {
        self.notes.reserves.as_ref().map(|reserves| &*reserves.briefing)
    }

    /// One that cannot come on now is tried again at the next decision.
    pub(super) fn bring_on_reserves(&mut self) {
        let turn = self.record.game().standing().turn;
        let Some(reserves) = self.notes.reserves.as_ref().filter(|plan| plan.turn <= turn) else {
            return;
        };
        let arrivals = reserves.coming.iter().map(|&unit| Ruling::Arrive {
            unit,
            at: reserves.at,
            facing: reserves.facing,
        });
        for arrival in arrivals.collect::<Vec<_>>() {
            let came = self.record.rulings().iter().any(|ruled| ruled.ruling == arrival);
            if !came && self.half_done.is_none() && self.record.outcome().is_none() {
                let _ = self.rule(arrival);
            }
        }
    }
}
