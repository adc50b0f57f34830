//! The exact odds of one shot or one charge, from the functions that resolve them in play.

use super::parts::BookGame;
use super::wording::kills_in_words;
use crate::battlefield::Formation;
use crate::book::format::{Chart, Clash, Form, Ground, Harm, Row, Trait};
use crate::geometry::Face;
use crate::mechanisms::hits::together;
use crate::terrain::{Rows, TerrainKind};
use crate::{Edition, Error, Odds, OddsQuery};
use serde_json::json;

/// A row of the chart, and a strength.
type Unit<'a> = (&'a Row, u8);

fn unit<'a>(edition: &'static Edition, chart: &'a Chart, text: &str) -> Result<Unit<'a>, Error> {
    let (troop, formation, count) = BookGame::unit_in_query(edition, text, "formation", |troop| {
        Formation::named(troop.formations)
    })?;
    let formation = formation.unwrap_or(troop.formations[0]);
    let row = chart.rows.iter().find(|row| (row.name, row.formation) == (troop.name, formation));
    let (row, steps) =
        (row.expect("a type has a row for each formation"), chart.losses.steps.len());
    match count.map_or(troop.size, |count| count as u8) {
        count if steps > 0 && usize::from(count) > steps => {
            Err(Error::Invalid(format!("a unit has {steps} steps at the most")))
        }
        count => Ok((row, count)),
    }
}

/// Front to front, with the target in or behind some terrain.
fn clash(edition: &Edition, chart: &Chart, units: [Unit; 2], shot: &OddsQuery) -> Clash {
    let [own, mut other] = units.map(|(row, strength)| {
        let mut party = row.party(strength);
        let step = chart.losses.steps.len().checked_sub(strength.into());
        party.traits |= step.map_or(0, Trait::of_step);
        party.ground.0 = Ground::of_kind(TerrainKind::Open);
        party
    });
    let row = Rows::with(edition.terrain)[shot.cover];
    let kind = if shot.cover.is_line() { TerrainKind::Open } else { shot.cover };
    other.contours = row.height;
    other.ground.0 = Ground::of_kind(kind)
        | Ground::of_cover(row.cover)
        | (Ground::HARD * u32::from(row.surface.is_hard() || row.surface.is_obstacle()));
    Clash { range: shot.range, reach: units[0].0.range, ..Clash::new(own, other, 1) }
}

/// What some blows come to for one unit.
struct Tally {
    /// The chance of each loss, from none.
    losses: Vec<f64>,
    /// The chance that it is spared each of [`EFFECTS`].
    spared: [f64; 4],
}

const EFFECTS: [&str; 4] = ["pinned", "shaken", "recoils", "retires"];

impl Tally {
    fn new() -> Self {
        Self { losses: vec![1.0], spared: [1.0; 4] }
    }

    fn add(&mut self, results: impl Iterator<Item = (Harm, f64)>, strength: u8) {
        let (mut losses, mut effects) = (vec![0.0; usize::from(strength) + 1], [0.0; 4]);
        for (harm, chance) in results {
            losses[usize::from(harm.loses.min(strength))] += chance;
            let happens = [harm.pins > 0, harm.shaken, harm.recoils, harm.retires];
            effects
                .iter_mut()
                .zip(happens)
                .for_each(|(sum, so)| *sum += chance * f64::from(so && harm.loses < strength));
        }
        self.losses = together(&self.losses, &losses);
        let beyond: f64 = self.losses.drain(usize::from(strength) + 1..).sum();
        self.losses[usize::from(strength)] += beyond;
        while self.losses.pop_if(|chance| *chance == 0.0).is_some() {}
        self.spared.iter_mut().zip(effects).for_each(|(spared, chance)| *spared *= 1.0 - chance);
    }

    fn effects(&self) -> impl Iterator<Item = (&'static str, f64)> {
        EFFECTS
            .into_iter()
            .zip(self.spared.map(|spared| 1.0 - spared))
            .filter(|&(_, chance)| chance > 1e-12)
    }

    fn figures(&self) -> serde_json::Value {
        self.effects().map(|(name, chance)| (name.to_owned(), json!(chance))).collect()
    }

    fn words(&self, who: &str, strength: &str) -> String {
        let mean: f64 =
            (0..).zip(&self.losses).map(|(lost, chance)| f64::from(lost) * chance).sum();
        let likely = (0..).zip(&self.losses).filter(|(_, chance)| **chance >= 0.0005);
        let likely = Vec::from_iter(
            likely.map(|(lost, chance): (u32, _)| format!("{lost}: {:.1}%", 100.0 * chance)),
        );
        let effects = self.effects().map(|(name, chance)| {
            format!(" {}: {:.1}%.", crate::battlefield::capital(name), 100.0 * chance)
        });
        format!(
            "{who} can expect to lose {mean:.2} {strength}s. {}.{}",
            likely.join(", "),
            String::from_iter(effects)
        )
    }
}

pub(super) fn of(edition: &'static Edition, shot: &OddsQuery) -> Result<Odds, Error> {
    let chart = &edition.book.ok_or(Error::Invalid("that is no rule book".into()))?.chart;
    let target = unit(edition, chart, &shot.at)?;
    let attackers =
        shot.by.iter().map(|name| unit(edition, chart, name)).collect::<Result<Vec<_>, _>>()?;
    match (shot.melee, &attackers[..]) {
        (true, &[attacker]) if chart.melee.is_given => {
            Ok(of_a_charge(edition, chart, [attacker, target], shot))
        }
        (true, [_]) => Err(Error::Invalid(format!("`{}` has no melee", edition.name))),
        (true, _) => {
            Err(Error::Invalid("the odds of a melee are for one unit against another".into()))
        }
        (false, _) => Ok(of_fire(edition, chart, (&attackers, target), shot)),
    }
}

/// One round, in which every stand named fights.
fn of_a_charge(edition: &Edition, chart: &Chart, units: [Unit; 2], shot: &OddsQuery) -> Odds {
    let (mut charge, melee) =
        (Clash { range: Default::default(), ..clash(edition, chart, units, shot) }, &chart.melee);
    charge.own.traits |=
        Trait::Charging.bit() | Trait::Attacking.bit() | Trait::Moved.bit() | Trait::Engaged.bit();
    charge.other.traits |= Trait::Engaged.bit();
    let flees = melee.gives_way.as_ref().is_some_and(|when| when.holds(&charge));
    let answers = melee.strikers == crate::book::format::Strikers::Both
        && !flees
        && !melee.fighting.is_opposed();
    let results = |clash: &Clash, (row, strength): Unit, strikes: bool| {
        let mut results = Vec::new();
        let blow = melee.fighting.blow(clash, row.fighters(strength) * u8::from(strikes), true);
        match blow.form {
            Form::Share(share) => {
                let kills = chart.kills(share.into(), u8::MAX - 1);
                let more = f64::from(kills.chance) / 100.0;
                results.extend([(0, 1.0 - more), (1, more)].map(|(one, chance)| {
                    ([Harm { loses: kills.sure + one, ..Harm::NONE }, Harm::NONE], chance)
                }));
            }
            _ => blow.each_result(|harms, chance| results.push((harms, chance))),
        }
        results
    };
    let (ours, [mut target, mut charger]) =
        (results(&charge, units[0], true), [Tally::new(), Tally::new()]);
    target.add(ours.iter().map(|&(harms, chance)| (harms[0], chance)), units[1].1);
    charger.add(ours.iter().map(|&(harms, chance)| (harms[1], chance)), units[0].1);
    if answers {
        charger.add(
            results(&charge.reversed(), units[1], true)
                .into_iter()
                .map(|(harms, chance)| (harms[0], chance)),
            units[0].1,
        );
    }
    let text = format!(
        "{}\n{}",
        target.words("The target", edition.strength),
        charger.words("The charger", edition.strength)
    );
    let figures = [
        ("kills", json!(target.losses)),
        ("effects", target.figures()),
        ("losses", json!(charger.losses)),
        ("own_effects", charger.figures()),
    ];
    Odds::new(figures, text)
}

/// One volley, in which every stand named fires.
fn of_fire(
    edition: &Edition,
    chart: &Chart,
    (firers, target): (&[Unit], Unit),
    shot: &OddsQuery,
) -> Odds {
    let ((row, stands), mut tally) = (target, Tally::new());
    let (mut share, mut fright, mut out_of_range, mut text) = (0, None, Vec::new(), String::new());
    for (name, &(firer, strength)) in shot.by.iter().zip(firers) {
        if shot.range > firer.range || firer.range.0 == 0 {
            text += &format!("{} cannot reach: its range is {}.\n", name.trim(), firer.range);
            out_of_range.push(name);
            continue;
        }
        let firing = if firer.is_one_base { firer.firing(strength, Face::Front) } else { strength };
        let blow = chart.fire.fighting.blow(
            &clash(edition, chart, [(firer, strength), target], shot),
            firing,
            false,
        );
        let mut results = Vec::new();
        match blow.form {
            Form::Share(own) => share += u64::from(own),
            _ => blow.each_result(|harms, chance| results.push((harms[0], chance))),
        }
        if !results.is_empty() {
            tally.add(results.into_iter(), stands);
        }
        fright = [fright, chart.fright(firer, firing, row)]
            .into_iter()
            .flatten()
            .reduce(|sum, more| sum + more);
    }
    let kills = chart.kills(share, stands);
    if chart.fire.fighting.is_per_kill() {
        let mut percents = vec![0; usize::from(kills.sure)];
        percents.push(100 - kills.chance);
        percents.extend((kills.chance > 0).then_some(kills.chance));
        tally.losses = percents.iter().map(|&percent| f64::from(percent) / 100.0).collect();
        text += &format!("The fire {}.", kills_in_words(kills));
    } else {
        text += &tally.words("The target", edition.strength);
    }
    // A target with no stands left has no test to fail.
    let survives: f64 =
        tally.losses.iter().take(stands.into()).map(|chance| (chance * 1e10).round() / 1e8).sum();
    let runs = fright.map_or(0.0, |_| survives * f64::from(row.runs_in_six) / 600.0);
    let run = if runs > 0.0 {
        chart.running(row, stands - kills.sure, 0, fright.unwrap_or_default())
    } else {
        0
    };
    if runs > 0.0 {
        text += &format!(
            "\nThe target fails its test {:.1}% of the time, and then up to {run} {}s run.",
            runs * 100.0,
            edition.strength
        );
    } else if !chart.morale.flights.is_empty() {
        text += "\nThe target takes no test for this fire alone.";
    }
    let figures = [
        ("kills", json!(tally.losses)),
        ("effects", tally.figures()),
        ("runs", json!(runs)),
        ("running", json!(run)),
        ("out_of_range", json!(out_of_range)),
    ];
    Odds::new(figures.into_iter().filter(|(_, value)| *value != json!({})), text)
}
