//! The size of one side's force at which a scenario is even.

use super::Mean;
use super::observe::observe;
use crate::Entrant;
use sandtable_engine::{Arm, Error, RuleSet, Scenario, Side, Source, Visitor, derive_seed, names};
use serde::Serialize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use toml::Value;

/// The sizes that are tried, in hundredths of the scenario's own.
const SIZES: (u32, u32) = (10, 400);

/// The games at one size of force.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Probe {
    /// The size that was asked for, in hundredths of the scenario's own.
    pub percent: u32,
    /// The side's whole strength at that size.
    pub strength: u32,
    /// Its score.
    pub score: Mean,
}

/// What a search for balance found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Balance {
    /// The side whose force was changed.
    pub side: String,
    /// What strength is counted in.
    pub unit: &'static str,
    /// Each size that was tried, the smallest first. All were played on the same seeds.
    pub probes: Vec<Probe>,
    /// Whether some size scored at most a half, and some at least.
    pub found: bool,
    /// The size that came nearest to even, played again on other seeds.
    pub nearest: Probe,
    /// The scenario at that size.
    #[serde(skip)]
    pub toml: String,
}

/// What strength is counted in, and the kind, arm and strength of each of a side's units.
struct Muster(Side);

impl Visitor for Muster {
    type Output = (&'static str, Vec<(String, Arm, u8)>);

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let units = start.units(self.0).filter(|unit| unit.side == self.0);
        let kind = |id| start.badge(id, self.0).map(|badge| badge.kind).unwrap_or_default();
        (G::STRENGTH, units.map(|unit| (kind(unit.id), unit.arm, unit.strength)).collect())
    }
}

/// Where units have stands or figures, those of the foot and horse are scaled. Where they stand or
/// fall whole, their number is, but for those that the scenario places. Each entry rounds up at
/// a fraction of its own, so that they grow in turn, and none shrinks as the whole grows.
fn scaled(scenario: &Scenario, side: Side, percent: u32) -> Option<Scenario> {
    let (counted_in, units) = scenario.visit(Muster(side));
    let mut file: Value = Value::Table(scenario.toml().parse().ok()?);
    let entries =
        file.get_mut("sides")?.get_mut(side as usize)?.get_mut("units")?.as_array_mut()?;
    let key = if counted_in == "unit" { "count".into() } else { format!("{counted_in}s") };
    for (place, entry) in (0_u32..).zip(entries.iter_mut().filter_map(Value::as_table_mut)) {
        let number = |key: &str| match entry.get(key)? {
            Value::String(text) => text.trim().parse().ok(),
            value => value.as_float().or(value.as_integer().map(|whole| whole as f64)),
        };
        let named = units.iter().map(|unit| (&unit.0, unit));
        let like = names::find("unit type", entry.get("type")?.as_str()?, named).ok();
        let like = like.filter(|unit| matches!(unit.1, Arm::Foot | Arm::Horse));
        let (size, least) = match like {
            _ if key == "count" && !entry.contains_key("at") => {
                (number("count").unwrap_or(1.0), 0.0)
            }
            Some(&(.., usual)) if key != "count" && usual > 4 => {
                (number(&key).unwrap_or(usual.into()), 2.0)
            }
            _ => continue,
        };
        // Steps of the golden ratio spread any number of fractions evenly.
        let fraction = (0.5 + 0.618_034 * f64::from(place)).fract();
        let size = (size * f64::from(percent) / 100.0 + fraction).floor().max(size.min(least));
        entry.insert(key.clone(), (size as i64).into());
    }
    entries.retain(|entry| entry.get("count").and_then(Value::as_integer) != Some(0));
    Scenario::parse(&Source::new(&scenario.board().name, &toml::to_string(&file).ok()?)).ok()
}

/// The first side's score in at most `games` games, and how many there was `time` for.
#[doc(hidden)]
pub fn evenness(
    scenario: &Scenario,
    agents: &[Entrant; 2],
    games: u32,
    time: Duration,
) -> Option<(Mean, usize)> {
    let (stop, (working, watch)) = (Arc::new(AtomicBool::new(false)), mpsc::channel::<()>());
    let alarm = Arc::clone(&stop);
    std::thread::spawn(move || alarm.store(watch.recv_timeout(time).is_err(), Relaxed));
    let batches = (0..games)
        .step_by(4)
        .map(|first| observe(scenario, agents, 1, first..first + 4, (&stop, &|| ())));
    let played = Vec::from_iter(batches.map_while(Result::ok).flat_map(|seen| seen.games));
    drop(working);
    (!played.is_empty()).then(|| (Mean::of_scores(&played), played.len()))
}

/// Halves the range of sizes of `side` until it finds the one that scores nearest to a half, with
/// `games` games at each. A size that the scenario cannot hold ends the range.
pub fn balance(
    scenario: &Scenario,
    side: Side,
    agents: &[Entrant; 2],
    games: u32,
    seed: u64,
    on_game: impl Fn() + Sync,
) -> Result<Balance, Error> {
    let probe = |percent: u32, sized: &Scenario, seed: u64| {
        let seen = observe(sized, agents, seed, 0..games.max(2), (&Default::default(), &on_game))?;
        if seen.forfeits > 0 {
            return Err(Error::Invalid(format!(
                "{} games were forfeited, which says nothing of balance; `check-bot` tells why",
                seen.forfeits
            )));
        }
        let mut results = seen.games;
        results
            .iter_mut()
            .filter(|_| side == Side::Second)
            .for_each(|game| game[0] = 1.0 - game[0]);
        let strength = sized.visit(Muster(side)).1.iter().map(|unit| u32::from(unit.2)).sum();
        Ok::<_, Error>(Probe { percent, strength, score: Mean::of_scores(&results) })
    };
    let mut tried: Vec<(Probe, Scenario)> = Vec::new();
    let (mut weaker, mut stronger, mut percent) = (SIZES.0 - 1, SIZES.1 + 1, 100);
    while weaker < percent && percent < stronger {
        let sized = scaled(scenario, side, percent).or((percent == 100).then(|| scenario.clone()));
        let known =
            |sized: &Scenario| tried.iter().position(|(_, other)| other.toml() == sized.toml());
        let wins = match sized {
            None => percent > 100,
            Some(sized) => {
                let place = known(&sized).unwrap_or(tried.len());
                if place == tried.len() {
                    tried.push((probe(percent, &sized, seed)?, sized));
                }
                tried[place].0.score.mean >= 0.5
            }
        };
        *(if wins { &mut stronger } else { &mut weaker }) = percent;
        percent = (weaker * stronger).isqrt().max(weaker + 1);
    }
    tried.sort_by_key(|(probe, _)| probe.percent);
    let gap = |(probe, _): &&(Probe, Scenario)| (probe.score.mean - 0.5).abs();
    let nothing = || Error::Invalid("no size of that side's force could be played".into());
    let (best, sized) =
        tried.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).ok_or_else(nothing)?;
    let scores = || tried.iter().map(|(probe, _)| probe.score.mean);
    Ok(Balance {
        side: scenario.board().sides[side].name.clone(),
        unit: scenario.visit(Muster(side)).0,
        found: scores().any(|score| score <= 0.5) && scores().any(|score| score >= 0.5),
        nearest: probe(best.percent, sized, derive_seed(seed, u64::MAX))?,
        toml: sized.toml().into(),
        probes: tried.iter().map(|(probe, _)| probe.clone()).collect(),
    })
}
