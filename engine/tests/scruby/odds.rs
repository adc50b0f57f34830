//! The exact odds of a shot: by the rules, and against play.

use crate::fixture::Battle;
use sandtable_engine::geometry::Distance;
use sandtable_engine::scruby::OwnEvent;
use sandtable_engine::scruby::{Cause, Event};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Dice, OddsQuery, Throw, odds};
use serde_json::{Value, json};

fn query(by: &[&str], at: &str, range: i32) -> OddsQuery {
    OddsQuery::new(by.iter().map(|&name| name.into()).collect(), at.into(), Distance::inches(range))
}

fn figures(query: &OddsQuery) -> Value {
    odds("scruby", query).unwrap().figures.into()
}

#[test]
fn odds_give_the_chance_of_each_number_of_kills() {
    let shots = [
        (&["regulars*8"][..], "regulars", json!([0.0, 0.0, 1.0])),
        (&["askaris"], "regulars", json!([0.0, 0.4, 0.6])), // 8/5
        (&["regulars:open*6", "gatling"], "regulars", json!([0.0, 0.25, 0.75])), // 6/8 + 1
        (&["artillery"], "askaris:open", json!([0.5, 0.5])),
        (&["regulars*12"], "gatling", json!([0.0, 1.0])),
    ];
    for (by, at, kills) in shots {
        assert_eq!(figures(&query(by, at, 10))["kills"], kills, "{by:?}");
    }
}

#[test]
fn odds_give_the_chance_of_running_and_how_many_run() {
    let shots = [
        ("regulars", "spearmen*16", 1.0 / 3.0, 8),
        ("regulars:open", "spearmen*16", 1.0 / 3.0, 4),
        ("gatling", "riflemen*12", 0.5, 11),
        ("regulars*4", "native-cavalry*12", 2.0 / 3.0, 4),
        ("regulars*2", "riflemen*1", 0.25, 1), // half the time it is dead
        ("riflemen", "spearmen*16", 0.0, 0),
        ("regulars", "askaris", 0.0, 0),
    ];
    for (by, at, runs, running) in shots {
        let figures = figures(&query(&[by], at, 10));
        assert_eq!(
            (&figures["runs"], &figures["running"]),
            (&json!(runs), &json!(running)),
            "{by} at {at}"
        );
    }
}

#[test]
fn odds_allow_for_range_and_cover() {
    let far = figures(&query(&["regulars", "cavalry"], "regulars", 18));
    assert_eq!(
        (&far["kills"], &far["out_of_range"]),
        (&json!([0.0, 0.0, 1.0]), &json!(["cavalry"]))
    );
    for cover in [TerrainKind::Woods, TerrainKind::Building, TerrainKind::Wall] {
        let mut shot = query(&["regulars"], "regulars", 10);
        shot.cover = cover;
        assert_eq!(figures(&shot)["kills"], json!([0.0, 1.0]));
    }
}

#[test]
fn odds_refuse_what_the_rules_do_not_have() {
    let faults = [
        ("zulus", "unit type"),
        ("spearmen:square", "formation"),
        ("regulars*0", "1 to 60"),
        ("regulars*61", "1 to 60"),
    ];
    for (by, fault) in faults {
        let error = odds("scruby", &query(&[by], "regulars", 10)).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

/// One face for the percentile die, and one for A's and B's six-sided dice.
struct Showing(u8, [u8; 2]);

impl Dice for Showing {
    fn roll(&mut self, throw: Throw, faces: &mut [u8]) -> Result<(), Throw> {
        faces.fill(if throw.sides == 100 { self.0 } else { self.1[throw.side] });
        Ok(())
    }
}

fn assert_odds_agree_with_play(by: &str, at: &str) {
    let mut start = Battle::new(&[&format!("{by} 24,40")], &[&format!("{at} 24,48")]);
    start.give(&["A1 hold", "B1 hold"]);
    let (mut kills, mut runs, mut running) = (Vec::new(), 0, 0);
    for (percentile, die) in
        (1..=100).flat_map(|percentile| (1..=6).map(move |die| (percentile, die)))
    {
        let mut battle = start.clone();
        battle.drive(&["A1 fire B1"], &mut Showing(percentile, [die % 6 + 1, die]), true);
        for event in battle.events {
            match event {
                Event::Own(OwnEvent::Losses {
                    lost,
                    cause: Cause::Fire | Cause::Artillery,
                    ..
                }) => {
                    kills.resize(kills.len().max(usize::from(lost) + 1), 0);
                    kills[usize::from(lost)] += 1;
                }
                Event::Own(OwnEvent::Tested { stood: false, running: stands, .. }) => {
                    (runs, running) = (runs + 1, running.max(stands))
                }
                _ => {}
            }
        }
    }
    let kills: Vec<_> = kills.into_iter().map(|plays| f64::from(plays) / 600.0).collect();
    let played = json!({ "kills": kills, "runs": f64::from(runs) / 600.0, "running": running, "out_of_range": [] });
    assert_eq!(figures(&query(&[by], at, 6)), played, "{by} at {at}");
}

#[test]
fn odds_agree_with_play_over_every_face_of_the_dice() {
    assert_odds_agree_with_play("askaris*8", "spearmen*16");
    assert_odds_agree_with_play("regulars:open*7", "spearmen*16");
    assert_odds_agree_with_play("regulars*6", "riflemen*2");
    assert_odds_agree_with_play("cavalry*6", "native-cavalry*12");
    assert_odds_agree_with_play("artillery", "regulars:open");
    assert_odds_agree_with_play("riflemen*12", "spearmen*16");
}
