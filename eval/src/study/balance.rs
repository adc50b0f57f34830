//! The size of one side's force at which a scenario is even.

use super::observe::{Seen, observe};
use super::resize::{Roster, resized};
use super::{Mean, mean_score};
use crate::Entrant;
use sandtable_engine::{Error, Scenario, Side, Source, derive_seed};
use serde::Serialize;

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
    /// Why the search could go no larger, if the scenario stopped it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub too_large: Option<String>,
    /// The size that came nearest to even, played again on other seeds.
    pub nearest: Probe,
    /// The scenario at that size. Only its numbers are changed, and its comments and layout are kept.
    #[serde(skip)]
    pub toml: String,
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
    let load = |text: &str| Scenario::for_new_game(&Source::new(&scenario.board().name, text));
    let play = |sized: &Scenario, seed: u64| {
        observe((sized, &[]), agents, seed, 0..games.max(2), (&Default::default(), &on_game))
    };
    search(scenario, side, seed, load, play)
}

/// The search itself. `load` reads the scenario at a size, and `play` plays it from a seed.
pub(super) fn search(
    scenario: &Scenario,
    side: Side,
    seed: u64,
    load: impl Fn(&str) -> Result<Scenario, Error>,
    play: impl Fn(&Scenario, u64) -> Result<Seen, Error>,
) -> Result<Balance, Error> {
    let everyone = |seen: Seen| seen.with_everyone(&scenario.board().name);
    let nothing = || Error::Invalid("no size of that side's force could be played".into());
    let probe = |percent: u32, sized: &Scenario, seen: Seen| {
        if seen.forfeits > 0 {
            return Err(Error::Invalid(format!(
                "{} games were forfeited, which says nothing of balance; `check-bot` tells why",
                seen.forfeits
            )));
        }
        let own = |game: &[f64; 2]| if side == Side::First { game[0] } else { 1.0 - game[0] };
        let strength = sized.visit(Roster(side)).1.iter().map(|unit| u32::from(unit.2)).sum();
        Ok::<_, Error>(Probe { percent, strength, score: mean_score(seen.games.iter().map(own)) })
    };
    let (mut tried, mut too_large) = (Vec::<(Probe, Scenario)>::new(), None);
    let (mut weaker, mut stronger, mut percent) = (SIZES.0 - 1, SIZES.1 + 1, 100);
    while weaker < percent && percent < stronger {
        let text = resized(scenario, side, percent).ok_or_else(nothing)?;
        let mut unfit = None;
        if tried.iter().all(|(_, sized)| sized.toml() != text) {
            match load(&text).and_then(|sized| Ok((everyone(play(&sized, seed)?)?, sized))) {
                Ok((seen, sized)) => tried.push((probe(percent, &sized, seen)?, sized)),
                Err(why) => unfit = Some(why),
            }
        }
        let even =
            |(probe, sized): &(Probe, Scenario)| sized.toml() == text && probe.score.mean >= 0.5;
        let wins = match unfit {
            None => tried.iter().any(even),
            Some(why) if percent == 100 => return Err(why),
            Some(_) if percent < 100 => false,
            Some(why) => {
                too_large = Some(format!("At {percent}%, {why}"));
                true
            }
        };
        *(if wins { &mut stronger } else { &mut weaker }) = percent;
        percent = (weaker * stronger).isqrt().max(weaker + 1);
    }
    tried.sort_by_key(|(probe, _)| probe.percent);
    let gap = |(probe, _): &&(Probe, Scenario)| (probe.score.mean - 0.5).abs();
    let (best, sized) =
        tried.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).ok_or_else(nothing)?;
    let scores = || tried.iter().map(|(probe, _)| probe.score.mean);
    Ok(Balance {
        side: scenario.board().sides[side].name.clone(),
        unit: scenario.visit(Roster(side)).0,
        found: scores().any(|score| score <= 0.5) && scores().any(|score| score >= 0.5),
        nearest: probe(best.percent, sized, everyone(play(sized, derive_seed(seed, u64::MAX))?)?)?,
        too_large,
        toml: sized.toml().into(),
        probes: tried.iter().map(|(probe, _)| probe.clone()).collect(),
    })
}
