//! The exact odds of one shot, from the functions that resolve fire in play.

use super::chart::{Chart, Remainders};
use super::morale::running;
use super::parts::{Scruby, ScrubyRules};
use super::troops::Troop;
use super::wording::kills_in_words;
use crate::battlefield::{Formation, Loading};
use crate::terrain::{Cover, Rows};
use crate::{Error, Odds, OddsQuery};
use serde_json::json;

fn unit(text: &str) -> Result<((Troop, Formation), u8), Error> {
    let (troop, formation, count) =
        Scruby::unit_in_query(text, "formation", |troop| Formation::named(troop.formations()))?;
    let stands = count.map_or(troop.usual_stands(), |count| count as u8);
    Ok(((troop, formation.unwrap_or(troop.formations()[0])), stands))
}

pub(super) fn of(shot: &OddsQuery) -> Result<Odds, Error> {
    let chart = Chart::new(&Scruby::built_in_tables(), &Scruby::built_in_types(), Remainders::Dice);
    let ((target, formation), stands) = unit(&shot.at)?;
    let (mut share, mut fright, mut out_of_range, mut text) = (0, None, Vec::new(), String::new());
    for name in &shot.by {
        let (firer, firing) = unit(name)?;
        let row = chart.row(firer.0 as u8, firer.1);
        let range = row.range;
        if shot.range > range {
            text += &format!("{} cannot reach: its range is {range}.\n", name.trim());
            out_of_range.push(name);
            continue;
        }
        let exposure = chart.exposure(
            firer.0,
            formation,
            Rows::with(ScrubyRules::TERRAIN)[shot.cover].cover > Cover::None,
        );
        share += u64::from(row.share_of(firing, exposure));
        if target.is_native() && !firer.0.is_native() {
            *fright.get_or_insert(0.0) += chart.fright(firer, firing, target);
        }
    }
    let kills = chart.kills(share, stands);
    let mut percents = vec![0; usize::from(kills.sure)];
    percents.push(100 - kills.chance);
    percents.extend((kills.chance > 0).then_some(kills.chance));
    // A target with no stands left has no test to fail.
    let survives: u8 = percents.iter().take(stands.into()).sum();
    let runs =
        fright.map_or(0.0, |_| f64::from(survives) * f64::from(chart.runs_in_six(target)) / 600.0);
    let run = running(target, stands - kills.sure, 0, fright.unwrap_or_default());
    let run = if runs > 0.0 { run } else { 0 };

    text += &format!("The fire {}.\n", kills_in_words(kills));
    text += &match runs > 0.0 {
        true => format!(
            "The target fails its test {:.1}% of the time, and then up to {run} stands run.",
            runs * 100.0
        ),
        false => "The target takes no test for this fire alone.".to_owned(),
    };
    let chances: Vec<_> = percents.iter().map(|&percent| f64::from(percent) / 100.0).collect();
    let figures = [
        ("kills", json!(chances)),
        ("runs", json!(runs)),
        ("running", json!(run)),
        ("out_of_range", json!(out_of_range)),
    ];
    Ok(Odds::new(figures, text))
}
