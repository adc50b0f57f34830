//! Forecasts, against the chances of the dice.

use crate::engineers::BRIDGE;
use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET};
use crate::mines::mined;
use sandtable_engine::tafelblitz::Fate;
use sandtable_engine::{Forecast, Game};

/// The forecast of an order, at the first moment that it is legal.
fn forecast(battle: &Battle, text: &str) -> Forecast {
    let forecast = |now: Battle| {
        let order = now.read(text).filter(|order| now.game.check(order).is_ok())?;
        Some(now.game.view(now.game.to_act()?).forecast(&order))
    };
    battle.moments().find_map(forecast).unwrap()
}

fn percent(chances: [f32; 2]) -> [i32; 2] {
    chances.map(|chance| (chance * 100.0).round() as i32)
}

/// How often in a hundred one roll destroys a unit, and pins it.
fn played(battle: &Battle, order: &str, tag: &str) -> [i32; 2] {
    let fates: Vec<_> = (0..10).map(|roll| battle.after(&[order], &[roll]).fate(tag)).collect();
    [Fate::Destroyed, Fate::Pinned]
        .map(|fate| 10 * fates.iter().filter(|&&f| f == fate).count() as i32)
}

#[test]
fn the_forecast_of_each_kind_of_attack_agrees_with_play() {
    let soviet = ["t34-85 10,14", "soviet-smg 12.5,20", "soviet-smg 22,17", "mortar-82 22,30"];
    let german =
        ["german-rifles 10,20", "german-smg 22,20.5", "panzer-4 4,20", "german-smg 2.5,20"];
    let battle = Battle::with(&["building 18,20 26,26"], &soviet, &german);
    let attacks = [
        ("S1 fire G1", "G1", [10, 30]),    // 7.5 to 8
        ("S1 fire G3", "G3", [10, 40]),    // 15 to 8, +1
        ("S1 fire G4", "G4", [20, 0]),     // 7.5 to 6, in a screen
        ("S2 close G1", "G1", [40, 40]),   // 8 to 8, −2
        ("S4 fire G2", "G2", [0, 0]),      // 3 to 12, +1
        ("S1 overrun G1", "G1", [80, 20]), // 45 to 8
        ("S3 assault G2", "G2", [40, 40]), // 16 to 6
    ];
    for (order, tag, chances) in attacks {
        let Forecast { kills, routs, target, .. } = forecast(&battle, order);
        assert_eq!((percent([kills, routs]), target), (chances, Some(battle.id(tag))), "{order}");
        assert_eq!(played(&battle, order, tag), chances, "{order}");
    }
}

#[test]
fn the_forecast_of_joining_an_attack_is_what_it_adds() {
    let mut battle = Battle::new(&["t34-85 10,14", "t34-85 14,14"], &["panzer-4 10,20"]);
    battle.give(&["S1 fire G1"]);
    let Forecast { kills, routs, .. } = forecast(&battle, "S2 fire G1");
    assert_eq!(percent([kills, routs]), [60 - 20, 30 - 40]); // 1:1 becomes 3:1
}

#[test]
fn a_forecast_counts_passengers_and_the_rest_of_a_garrison_by_their_points() {
    let german = ["german-halftrack+german-smg 10,20", "german-mg 20,20.5", "pak-50 23,20.5"];
    let battle = Battle::with(&["building 18,20 26,22"], &["soviet-mortar-120 15,5"], &german);
    let kills = ["S1 fire G1", "S1 fire G3"].map(|order| forecast(&battle, order).kills);
    assert_eq!(percent(kills), [144, 40]); // 0.8 × (1 + 0.8) at 4:1, and 0.2 × 2 at 1:1
}

#[test]
fn the_forecast_of_opportunity_fire_agrees_with_play() {
    let mut battle = Battle::new(&["t34-85 4,20", FAR_SOVIET[0]], &["panzer-4 15,24"]);
    battle.give(&["S1 move 26,20"]);
    let Forecast { kills, routs, .. } = forecast(&battle, "G1 fire");
    assert_eq!([percent([kills, routs]), played(&battle, "G1 fire", "S1")], [[40, 40]; 2]);
}

#[test]
fn the_forecast_of_a_strike_agrees_with_play() {
    let german = ["german-rifles 10,20", "panzer-4 4,20", "german-smg 2.5,20"];
    let battle = Battle::new(&[FAR_SOVIET[0], "aircraft"], &german);
    // 30 to 8, and 25 to 8 with +1 for the screen.
    for (order, tag, chances) in
        [("Sa1 strike G1 h", "G1", [60, 30]), ("Sa1 strike G2 a", "G2", [50, 30])]
    {
        assert_eq!(played(&battle, order, tag), chances, "{order}");
        let Forecast { kills, routs, .. } = forecast(&battle, order);
        assert_eq!(percent([kills, routs]), chances, "{order}");
    }
}

#[test]
fn the_forecast_of_a_strike_allows_for_the_flak() {
    let german = ["panther 10,20", "flak-88 20,20", "flak-20 30,20"];
    let battle = Battle::new(&[FAR_SOVIET[0], "aircraft"], &german);
    let Forecast { kills, losses, .. } = forecast(&battle, "Sa1 strike G1");
    assert_eq!(percent([kills, losses]), [20, 19]); // 0.7² × 0.4, and 1 − 0.9²
}

#[test]
fn the_forecast_of_a_move_counts_known_mines_and_only_guesses_at_secret_ones() {
    let battle = mined("a", &["t34-85 18,10", "t34-85 18,7"]);
    let secret = forecast(&battle, "S1 move 18,28");
    assert!(secret.losses == 0.0 && secret.hazard > 0.0 && secret.hazard < 1.0);
    assert_eq!(forecast(&battle, "S1 move 18,15").hazard, 0.0);
    let battle = battle.after(&["S1 move 18,30"], &[9]);
    let order = "S2 move 18,27 through mines";
    let Forecast { losses, runs, .. } = forecast(&battle, order);
    assert_eq!([percent([losses, runs]), played(&battle, order, "S2")], [[40, 40]; 2]);
}

#[test]
fn a_demolition_is_certain_and_a_bridge_falls_six_times_in_ten() {
    let battle =
        Battle::with(&BRIDGE, &["soviet-engineers 18,20.75"], &["puma 18,22.25", FAR_GERMAN[0]]);
    let chances = [forecast(&battle, "S1 demolish G1").kills, forecast(&battle, "S1 blow").wins];
    assert_eq!(percent(chances), [100, 60]);
}
