//! What an order is expected to do, against the rules and against thousands of plays.

use crate::fixture::{Battle, FAR_OFF};
use sandtable_engine::scruby::Event;
use sandtable_engine::scruby::OwnEvent;
use sandtable_engine::{Forecast, Game, SeededDice, Side};

const PLAYS: u32 = 3000;
const BOTH_FIRE: &[&str] = &["A1 fire B1", "B1 fire A1"];
const MET: &[&str] = &["B1 fire A1"];

fn forecast(battle: &Battle, order: &str) -> Forecast {
    battle.game.view(Side::First).forecast(&battle.read(order).unwrap())
}

/// Plays A's charge with these volleys. Each mean must be within four standard errors.
fn assert_forecast_agrees_with_play(ours: &str, theirs: &str, volleys: &[&str]) {
    // The gun far off has a move to decide, so that a tied melee does not run on into turn 2.
    let start = Battle::new(&[ours], &[theirs, FAR_OFF[0]]);
    let Forecast { wins, kills, losses, .. } = forecast(&start, "A1 charge B1");
    let (charger, target) = (start.id("A1"), start.id("B1"));
    let orders = [&["A1 charge B1"], volleys].concat();
    let (mut sums, mut squares) = ([0.0_f32; 3], [0.0_f32; 3]);
    for seed in 0..PLAYS {
        let mut battle = start.clone();
        battle.drive(&orders, &mut SeededDice::new(seed.into()), true);
        let lost = |who| {
            let lost = battle.pick(|event| match event {
                Event::Own(OwnEvent::Losses { unit, lost, .. }) if unit == who => {
                    Some(f32::from(lost))
                }
                _ => None,
            });
            lost.iter().sum()
        };
        let won = battle.info("A1").is_some_and(|unit| !unit.shaken && !unit.engaged);
        for (index, value) in [f32::from(won), lost(target), lost(charger)].into_iter().enumerate()
        {
            sums[index] += value;
            squares[index] += value * value;
        }
    }
    for (index, (what, expected)) in
        [("wins", wins), ("kills", kills), ("losses", losses)].into_iter().enumerate()
    {
        let mean = sums[index] / PLAYS as f32;
        let error = ((squares[index] / PLAYS as f32 - mean * mean).max(0.0) / PLAYS as f32).sqrt();
        assert!(
            (mean - expected).abs() <= 4.0 * error + 0.002,
            "{ours} on {theirs}: {what} {expected}, played {mean}"
        );
    }
}

#[test]
fn the_forecast_of_fire_is_what_it_adds_to_the_pool() {
    let mut battle = Battle::new(&["askaris 20,40", "regulars 28,40"], &["spearmen*12 24,55"]);
    battle.give(&["B1 hold"]);
    let first = forecast(&battle, "A1 fire B1");
    assert!(
        (first.kills - 1.6).abs() < 1e-4 && (first.routs - 8.0 / 3.0).abs() < 1e-4,
        "{first:?}"
    );
    battle.give(&["A1 fire B1"]);
    assert!((forecast(&battle, "A2 fire B1").kills - 2.0).abs() < 1e-4);
}

#[test]
fn the_forecast_of_an_even_charge_is_worked_from_the_rules() {
    // The volley kills 2. Then 6/4 = 1.5 against 8/4 = 2 leaves 4 stands against 6 or 7: at best
    // 8 × 3 ties with 12 × 2.
    let battle = Battle::new(&["regulars 24,40"], &["regulars 24,45"]);
    let Forecast { wins, kills, losses, target, .. } = forecast(&battle, "A1 charge B1");
    assert_eq!((wins, kills, losses, target), (0.0, 1.5, 4.0, Some(battle.id("B1"))));
}

#[test]
fn the_forecast_of_a_charge_by_natives_agrees_with_play() {
    assert_forecast_agrees_with_play("spearmen*16 24,40", "regulars 24,50", BOTH_FIRE);
    assert_forecast_agrees_with_play("spearmen*20 24,40", "askaris:square*16 24,50", BOTH_FIRE);
    assert_forecast_agrees_with_play("spearmen*12 24,40", "spearmen*12 24,50", BOTH_FIRE);
    assert_forecast_agrees_with_play("spearmen*8 24,40", "gatling 24,50", BOTH_FIRE);
    assert_forecast_agrees_with_play("native-cavalry*12 24,40", "regulars:open 24,50", MET);
}

#[test]
fn the_forecast_of_a_charge_by_drilled_troops_agrees_with_play() {
    assert_forecast_agrees_with_play("cavalry 24,40", "spearmen*16 24,50", MET);
    assert_forecast_agrees_with_play("cavalry 24,40", "askaris:column 24,50", MET);
    assert_forecast_agrees_with_play("cavalry 24,40", "mounted-infantry 24,50", MET);
    assert_forecast_agrees_with_play("askaris:square*12 24,42", "spearmen*16 24,50", MET);
    assert_forecast_agrees_with_play("askaris:column*6 17,50", "regulars*12 24,50", &[]);
}

#[test]
fn the_forecast_of_a_fire_fight_with_natives_is_worked_from_the_rules() {
    // 14 riflemen are left, who stand half the time. 6 regulars are worth 12, and lose on three
    // throws in four: 24 against 28 or 42, and 36 against 42.
    let mut battle = Battle::new(&["regulars 24,40"], &["riflemen*16 24,50"]);
    battle.give(&["B1 hold"]);
    let Forecast { runs, routs, .. } = forecast(&battle, "A1 fire B1");
    assert_eq!((runs, routs), (6.0 * 0.5 * 0.75, 14.0 * 0.5));
    assert!(
        battle.menu("A1")[1].ends_with("50% that 14 run; a fire fight: about 38% that you retire")
    );
}

#[test]
fn the_forecast_of_a_charge_on_artillery_agrees_with_play() {
    // The guns fire first: 13 - 4 leaves 3 files, so 6 throw and not 8.
    assert_forecast_agrees_with_play(
        "spearmen*13 24,40",
        "artillery*4 24,50",
        &["B1 fire A1", "A1 fire B1"],
    );
}
