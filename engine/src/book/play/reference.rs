//! The numbers on a play sheet.

use super::parts::BookGame;
use crate::UnitId;
use crate::book::format::KILL;
use crate::book::page;

/// The stands that it takes to remove one, when each is worth this share.
fn per_kill(share: u32) -> f64 {
    (f64::from(KILL) * 10.0 / f64::from(share.max(1))).round() / 10.0
}

pub(super) fn rates(game: &BookGame, unit: UnitId) -> Vec<(&'static str, String)> {
    let (chart, row) = (game.chart(), |formation| game.row_in(unit, formation));
    let charted = game
        .by_formation(unit, |formation| page::pace(row(formation), |length| length.to_string()));
    let pace = match game.row(unit).is_escorted {
        _ if game.profile(unit).fixed => "fixed: it may only turn".into(),
        true => format!(
            "as {} within {}; alone {charted}",
            chart.movement.escorts.words, chart.movement.escort_reach
        ),
        false => charted,
    };
    let range = |formation| {
        Some(row(formation).range).filter(|it| it.0 > 0).map_or("none".into(), |it| it.to_string())
    };
    let mut rates = vec![
        ("move", pace),
        ("ground", game.ground_costs(unit)),
        ("range", game.by_formation(unit, range)),
    ];
    if chart.fire.fighting.is_per_kill() && chart.melee.fighting.is_per_kill() {
        let kills = |formation| {
            format!(
                "{}/{}",
                per_kill(row(formation).fire_share),
                per_kill(row(formation).melee_share)
            )
        };
        rates.push(("per kill", game.by_formation(unit, kills)));
        return rates;
    }
    for &(name, ref values) in &chart.own_numbers {
        let value =
            |formation| values[row(formation).number].map_or("–".into(), |it| it.to_string());
        rates.push((name, game.by_formation(unit, value)));
    }
    rates
}

pub(super) fn reminders(game: &BookGame) -> Vec<String> {
    page::reminders(game.chart())
}
