//! The exact odds of a volley: by the binomial, and against play.

use crate::fixture::*;
use sandtable_engine::geometry::Distance;
use sandtable_engine::sword::Event;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Error, OddsQuery, odds};

/// The chance of each number of hits.
fn chances(by: &str, at: &str, range: f64, cover: &str) -> Result<Vec<f64>, Error> {
    let by = by.split(' ').map(Into::into).collect();
    let mut query = OddsQuery::new(by, at.into(), Distance::from_inches(range).unwrap());
    query.cover = TerrainKind::parse(cover).unwrap();
    Ok(serde_json::from_value(odds("sword", &query)?.figures["hits"].clone()).unwrap())
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(close && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn odds_are_the_binomial_of_the_dice_and_the_number() {
    let shots: [(_, _, _, _, &[f64]); 7] = [
        ("british*2", "zulu", 10.0, "open", &[0.4225, 0.455, 0.1225]), // 7 in 20
        ("british*3", "zulu:prone", 24.0, "open", &[0.512, 0.384, 0.096, 0.008]), // 4
        ("field-gun*1", "zulu:open", 30.0, "open", &[0.512, 0.384, 0.096, 0.008]), // 4
        ("arab*1 zulu*1", "british", 4.0, "open", &[0.6, 0.35, 0.05]), // 5 and 4
        ("askari*1", "zulu", 10.0, "building", &[0.9, 0.1]),
        ("pathan-jezails*9", "british", 30.0, "wall", &[1.0]),
        ("british", "zulu", 24.1, "open", &[1.0]),
    ];
    for (by, at, range, cover, expected) in shots {
        assert_close(&chances(by, at, range, cover).unwrap(), expected);
    }
}

#[test]
fn odds_agree_with_play_over_every_pair_of_faces() {
    for (by, at, cover) in
        [("british", "mass", "open"), ("arab", "open", "open"), ("askari", "mass", "rough")]
    {
        let ground = if cover == "open" { "" } else { "rough 20,20 28,24" };
        let firers = format!("{by} 24,10 figures=2 leaders=0");
        let battle = Battle::with(&[ground], &[&firers], &[&format!("{IMPI} {at}")])
            .give(&["B1 hold", "W1 hold"]);
        let mut played = [0.0; 3];
        for faces in (1..=20).flat_map(|a| (1..=20).map(move |b| [a, b])) {
            let after = battle.dice(FIRE, &faces).give(&["B1 fire W1"]);
            played[after.count(|event| matches!(event, Event::Own(OwnEvent::Casualty { .. })))] +=
                1.0 / 400.0;
        }
        assert_close(
            &played,
            &chances(&format!("{by}*2"), &format!("zulu:{at}"), 10.0, cover).unwrap(),
        );
    }
}

#[test]
fn odds_refuse_what_the_rules_do_not_have() {
    let shots = [
        ("archers", "zulu", "open"),
        ("nurse", "zulu", "open"),
        ("british*0", "zulu", "open"),
        ("british*61", "zulu", "open"),
        ("british", "zulu:square", "open"),
    ];
    for (by, at, cover) in shots {
        assert!(chances(by, at, 5.0, cover).is_err(), "{by} at {at}");
    }
}
