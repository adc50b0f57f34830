//! What a study measures in each game, besides the score and the lead.

use super::bounds::Bounds;
use sandtable_engine::{Error, RuleSet, Scenario, Side, Source, names, printable};
use serde::Deserialize;
use toml::{Spanned, Value};

const MOST_MEASURES: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RawMeasure {
    name: String,
    lost: Option<String>,
    points: Option<String>,
    taken: Option<String>,
    by: Option<String>,
    happened: Option<String>,
    #[serde(default)]
    turns: bool,
}

pub(super) fn names(
    source: &Source,
    measures: &[Spanned<RawMeasure>],
) -> Result<Vec<String>, Error> {
    let mut all = vec!["score".to_owned(), "lead".to_owned()];
    for (number, raw) in measures.iter().enumerate() {
        let name = printable(raw.get_ref().name.trim());
        if number >= MOST_MEASURES
            || name.is_empty()
            || all.iter().any(|it| names::fold(it) == names::fold(&name))
        {
            let why = format!(
                "each measure needs a name of its own, other than `score` and `lead`; the limit is {MOST_MEASURES}"
            );
            return Err(source.fault(raw.span(), why));
        }
        all.push(name);
    }
    Ok(all.split_off(2))
}

/// One measure, in one scenario.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gauge {
    /// The strength that a side loses.
    Lost(Side),
    Points(Side),
    /// The turn in which an objective first goes to a side, or to any that did not begin with it.
    Taken(usize, Option<Side>),
    Happened(u8),
    Turns,
}

/// All that the gauges read of one game.
#[derive(Default)]
pub(super) struct Log {
    pub(super) lost: [u32; 2],
    /// Each objective that has changed hands, with its taker and the turn.
    captures: Vec<(usize, Side, u16)>,
    holders: Vec<Option<Side>>,
}

impl Log {
    /// Takes in a game as it is after a step that began in `turn`.
    pub(super) fn follow<G: RuleSet>(&mut self, game: &G, turn: u16) {
        for number in 0..game.board().objectives.len() {
            let holder = game.holder(number);
            match self.holders.get_mut(number) {
                None => self.holders.push(holder),
                Some(was) if *was != holder => {
                    *was = holder;
                    self.captures.extend(holder.map(|side| (number, side, turn)));
                }
                Some(_) => {}
            }
        }
    }
}

impl Gauge {
    /// `file` is the scenario's.
    pub(super) fn new(raw: &RawMeasure, scenario: &Scenario, file: &Value) -> Result<Self, String> {
        let board = scenario.board();
        let side = |name: &String| board.side(name).map_err(|why| why.to_string());
        let objective = |name| {
            names::find("objective", name, board.objectives.iter().map(|it| &it.name).zip(0..))
        };
        let events = file.get("events").and_then(Value::as_array).map_or(0, Vec::len) as u8;
        let event =
            |name| names::find("event", name, (0..events).map(|it| (board.event_name(it), it)));
        match (&raw.lost, &raw.points, &raw.taken, &raw.by, &raw.happened, raw.turns) {
            (Some(name), None, None, None, None, false) => side(name).map(Self::Lost),
            (None, Some(name), None, None, None, false) => side(name).map(Self::Points),
            (None, None, Some(name), by, None, false) => {
                Ok(Self::Taken(objective(name).map_err(|why| why.to_string())?, by.as_ref().map(side).transpose()?))
            }
            (None, None, None, None, Some(name), false) => event(name).map(Self::Happened).map_err(|why| why.to_string()),
            (None, None, None, None, None, true) => Ok(Self::Turns),
            _ => Err("a measure has one of `lost`, `points`, `taken` (perhaps with `by`), `happened` and `turns`".into()),
        }
    }

    /// What it shows for a finished game. A place that was never taken counts as taken in the turn after the last.
    pub(super) fn read<G: RuleSet>(self, end: &G, log: &Log) -> f64 {
        match self {
            Self::Lost(side) => log.lost[side].into(),
            Self::Points(side) => {
                end.outcome().map_or(end.standing().points, |it| it.points)[side].into()
            }
            Self::Taken(objective, by) => {
                let first = log
                    .captures
                    .iter()
                    .find(|it| it.0 == objective && by.is_none_or(|by| by == it.1));
                first.map_or(end.board().turns + 1, |it| it.2).into()
            }
            Self::Happened(event) => {
                let mut known = Side::BOTH.into_iter().flat_map(|side| end.prospects(side));
                known.any(|it| it.progress.event == event && it.progress.times > 0).into()
            }
            Self::Turns => end.standing().turn.into(),
        }
    }

    /// The least and the most that it could show.
    pub(super) fn limits(self, scenario: &Scenario, bounds: &Bounds) -> [f64; 2] {
        match self {
            Self::Lost(side) => [0.0, bounds.strength[side]],
            Self::Points(side) => [0.0, bounds.lead[!side].abs()],
            Self::Happened(_) => [0.0, 1.0],
            Self::Taken(..) | Self::Turns => [0.0, f64::from(scenario.board().turns) + 1.0],
        }
    }
}
