//! A story in plain words, for a briefing.

use super::{Aim, Arrival, Chance, Effect, Grade, Incident, Sky, Victory, Weather};
use crate::battlefield::{capital, count};
use crate::plan::{Condition, Site, names};
use crate::terrain::TerrainKind;
use crate::{Board, Goal, UnitId};

/// Clauses as one sentence.
fn sentence(text: &str) -> String {
    capital(text) + "."
}

fn either(mut choices: Vec<String>) -> String {
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}

impl Incident {
    /// When it may happen and what it does, such as "From turn 3, on 1–3 on a D6 each turn: night falls."
    pub fn describe(&self, board: &Board) -> String {
        let turn = board.turn_word();
        let is_certain = self.chance == Chance::CERTAIN;
        let when = match &self.when {
            Some(Condition::Turn(first)) if is_certain && self.times == 1 && self.is_prompt() => {
                format!("on {turn} {first}")
            }
            Some(when) => when.describe(board),
            None => "from the start".into(),
        };
        let how_often = match self.tries {
            Some(1) => "thrown once".into(),
            Some(tries) => format!("thrown each {turn} for {tries} {turn}s"),
            None => format!("thrown each {turn}"),
        };
        let chance = (!is_certain).then(|| format!("on {} {how_often}", self.chance));
        let latest = self.latest.map(|latest| format!("and by {turn} {latest} at the latest"));
        let times = (self.times > 1).then(|| format!("up to {} times", self.times));
        let timing = Vec::from_iter([Some(when), chance, latest, times].into_iter().flatten());
        let effects = Vec::from_iter(self.effects.iter().map(|effect| effect.describe(board)));
        let effects = if effects.is_empty() { "there is news".into() } else { effects.join("; ") };
        sentence(&format!("{}: {effects}", timing.join(", ")))
    }

    /// What the players are told when it happens. What becomes of each unit is told apart.
    pub fn announce(&self, board: &Board) -> String {
        let untold = self.effects.iter().filter(|effect| {
            use Effect::*;
            matches!(effect, Ground(_) | Objective(..) | Weather(..) | Ammunition(..) | End)
        });
        let effects = untold.map(|effect| sentence(&effect.describe(board)));
        let name = if self.name.ends_with(['.', '!', '?']) { "" } else { "." };
        let parts =
            [format!("{}{name}", self.name), self.message.clone()].into_iter().chain(effects);
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" ")
    }

    /// Whether it waits for nothing but its condition.
    fn is_prompt(&self) -> bool {
        !self.effects.iter().any(
            |effect| matches!(effect, Effect::Bombard(it) if matches!(it.aim, Aim::Observer(_))),
        )
    }
}

impl Effect {
    /// It as a clause, such as "the ford becomes river".
    pub fn describe(&self, board: &Board) -> String {
        let who = |units: &[UnitId]| names(board, units).unwrap_or_default();
        let verb =
            |units: usize, verb: &str| format!("{verb}{}", if units == 1 { "s" } else { "" });
        match self {
            Self::Ground(change) => {
                let kind = match change.becomes {
                    TerrainKind::Open => "open ground",
                    TerrainKind::Rough => "rough ground",
                    TerrainKind::River => "deep water",
                    kind => kind.name(),
                };
                let evicts = if change.evicts { ", and whoever is there must get out" } else { "" };
                let place = match change.at {
                    Site::Feature(_) => change.at.name(board),
                    site => format!("the ground about {}", site.circle(board).0),
                };
                format!("{place} becomes {kind}{evicts}")
            }
            &Self::Objective(number, goal) => {
                let place = board.objectives.get(number).map(|it| format!(" at {}", it.at));
                let (name, place) = (board.objective_name(number), place.unwrap_or_default());
                format!("{name}{place} comes to be worth {}", goal.describe(board))
            }
            Self::Weather(weather, sky) => {
                let change = [
                    "night falls",
                    "day breaks",
                    "fog comes down",
                    "rain sets in",
                    "the air clears",
                ];
                let effect = sky.describe().map(|effect| format!(" ({effect})"));
                format!("{}{}", change[*weather as usize], effect.unwrap_or_default())
            }
            Self::Withdraw(units) => {
                format!("{} {} the table", who(units), verb(units.len(), "leave"))
            }
            Self::Defect(pairs) => {
                let units = Vec::from_iter(pairs.iter().map(|[unit, _]| *unit));
                format!("{} {} sides", who(&units), verb(units.len(), "change"))
            }
            Self::Arrive(arrival) => arrival.describe(board),
            Self::Ammunition(side, units, volleys) => {
                let who = names(board, units).unwrap_or(board.sides[*side].name.clone());
                let has = if units.len() > 1 { "have" } else { "has" };
                match volleys {
                    Some(0) => format!("{who} {has} no ammunition left"),
                    Some(left) => {
                        format!(
                            "{who} {has} ammunition for {} of fire",
                            count(*left, board.turn_word())
                        )
                    }
                    None => format!("{who} {has} ammunition again"),
                }
            }
            Self::Bombard(fire) => {
                let mark = match fire.aim {
                    Aim::Place(site) => site.name(board),
                    Aim::Observer(unit) => {
                        format!("the best target that {} sees", board.unit_name(unit))
                    }
                };
                let (radius, toll) = (fire.radius, fire.toll * 100.0);
                format!(
                    "guns fire on {mark}, and troops within {radius} lose about {toll:.0}% in the open"
                )
            }
            Self::End => format!("the battle ends with the {}", board.turn_word()),
        }
    }
}

impl Arrival {
    fn describe(&self, board: &Board) -> String {
        let (side, all) = (&board.sides[self.side].name, self.units.len());
        let who = names(board, &self.units).unwrap_or_default();
        let who = match usize::from(self.at_least) {
            least if least == all => who,
            0 => format!("up to {} ({who})", count(all as u8, "unit")),
            least => format!("{least} to {all} units ({who})"),
        };
        let places = either(self.places.iter().map(|site| site.name(board)).collect());
        let by_lot = if self.places.len() > 1 { ", by lot" } else { "" };
        format!("{side} is joined by {who}, at {places}{by_lot}")
    }
}

impl Goal {
    /// What it pays, such as "10 points at the end and 2 each turn".
    pub fn describe(self, board: &Board) -> String {
        let turn = board.turn_word();
        match self {
            Self::Hold { at_end: 0, each_turn: 0, .. } | Self::Latent { .. } => "nothing".into(),
            Self::Hold { at_end, each_turn: 0, .. } => {
                format!("{} at the end", count(at_end, "point"))
            }
            Self::Hold { at_end: 0, each_turn, .. } => {
                format!("{} each {turn}", count(each_turn, "point"))
            }
            Self::Hold { at_end, each_turn, .. } => {
                format!("{} at the end and {each_turn} each {turn}", count(at_end, "point"))
            }
            Self::Exit { side, each } => {
                format!(
                    "{} for each {} that {} brings off",
                    count(each, "point"),
                    board.rules.strength,
                    board.sides[side].name
                )
            }
        }
    }
}

impl Sky {
    /// What it does, such as "nobody sees beyond 6", and moves are 33% shorter"; nothing if it is clear.
    pub fn describe(&self) -> Option<String> {
        let sight = self.sight.map(|sight| format!("nobody sees beyond {sight}"));
        let pace = (self.slowing > 0).then(|| format!("moves are {}% shorter", self.slowing));
        let effects = Vec::from_iter(sight.into_iter().chain(pace));
        (!effects.is_empty()).then(|| effects.join(", and "))
    }
}

impl Weather {
    /// Its name in a file.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// If a condition waits for the end of the battle: what else it asks, if anything.
fn at_the_end(when: &Condition, board: &Board) -> Option<Option<String>> {
    let parts = if let Condition::All(parts) = when { parts } else { std::slice::from_ref(when) };
    let rest = Vec::from_iter(parts.iter().filter(|it| **it != Condition::AtEnd).cloned());
    (rest.len() < parts.len()).then(|| match &rest[..] {
        [] => None,
        [only] => Some(only.clause(board, true)),
        _ => Some(Condition::All(rest).clause(board, true)),
    })
}

impl Victory {
    /// Who wins by it and when, such as "British wins when British holds the Well and turn 6 has come."
    pub fn describe(&self, board: &Board) -> String {
        let when = match self.when {
            Condition::Turn(turn) => {
                format!("if the battle lasts until {} {turn}", board.turn_word())
            }
            ref when => match at_the_end(when, board) {
                Some(Some(terms)) => format!("if, at the end, {terms}"),
                Some(None) => "if nothing else decides the battle".into(),
                None => format!("when {}", when.clause(board, true)),
            },
        };
        sentence(&format!("{} {when}", self.result(board)))
    }

    /// That it has been won in one of its [ways](Self::ways), by number.
    pub fn proclaim(&self, board: &Board, way: u8) -> String {
        let when = self.ways().get(usize::from(way)).unwrap_or(&self.when);
        let why = match at_the_end(when, board) {
            Some(Some(terms)) => format!("at the end, {terms}"),
            Some(None) => "the battle has run its course".into(),
            None => when.clause(board, true),
        };
        let name = self.name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        sentence(&format!("{}{name}: {why}", self.result(board)))
    }

    fn result(&self, board: &Board) -> String {
        match (self.winner().map(|side| &board.sides[side].name), self.grade) {
            (None, _) | (_, Some(Grade::Draw)) => "the battle is drawn".into(),
            (Some(side), Some(grade)) => format!("{side} wins a {} victory", grade.name()),
            (Some(side), None) => format!("{side} wins"),
        }
    }
}
