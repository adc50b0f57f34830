//! The exact odds of a shot: by the rules, and against play.

use crate::chart::fates;
use crate::fixture::Battle;
use sandtable_engine::geometry::Distance;
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Error, OddsQuery, odds};
use serde_json::{Value, json};

/// The odds, and the chances of destroying and of pinning.
fn figures(by: &str, at: &str, range: f64, cover: &str) -> Result<Value, Error> {
    let by = by.split(' ').map(Into::into).collect();
    let mut query = OddsQuery::new(by, at.into(), Distance::from_inches(range).unwrap());
    query.cover = TerrainKind::parse(cover).unwrap();
    let figures = odds("tafelblitz", &query)?.figures;
    Ok(json!([figures["odds"], figures["destroyed"], figures["pinned"]]))
}

#[test]
fn odds_give_the_column_and_the_chance_of_each_result() {
    let shots = [
        ("t34-85*2", "german-rifles", 6.0, "forest", json!(["1:2", 0.1, 0.3])), // 15 to 16
        ("t34-85", "panzer-4", 2.99, "open", json!(["3:1", 0.6, 0.3])),
        ("t34-85", "panzer-4", 3.0, "open", json!(["1:1", 0.2, 0.4])),
        ("t34-85", "panzer-4", 8.0, "open", json!(["1:2", 0.1, 0.3])),
        ("t34-85", "panzer-4:screened", 3.0, "open", json!(["1:1", 0.1, 0.4])),
        ("sp-105 german-mg", "soviet-rifles:dug-in", 9.0, "forest", json!(["1:2", 0.1, 0.3])), // 46 to 48
        ("sp-105*2", "soviet-rifles*2", 9.0, "building", json!(["1:1", 0.2, 0.4])),
        ("sp-105", "soviet-smg", 9.0, "fort", json!(["1:1", 0.2, 0.4])),
        ("sp-105", "soviet-rifles:screened", 9.0, "open", json!(["2:1", 0.4, 0.0])),
        ("sp-105", "soviet-rifles:slope", 9.0, "open", json!(["4:1", 0.8, 0.2])),
        ("soviet-guards:close-assault", "panzer-4", 1.0, "open", json!(["1:3", 0.2, 0.3])),
        ("soviet-guards", "panzer-4", 1.0, "open", json!(["1:1", 0.2, 0.4])),
        ("soviet-halftrack", "german-engineers", 2.0, "open", json!([null, 0.0, 0.0])),
        ("german-mg", "t34-c", 3.0, "open", json!([null, 0.0, 0.0])),
        ("t34-c truck", "german-mg", 12.01, "open", json!([null, 0.0, 0.0])),
    ];
    for (by, at, range, cover, expected) in shots {
        assert_eq!(figures(by, at, range, cover).unwrap(), expected, "{by} at {at}, {range}");
    }
}

#[test]
fn odds_refuse_what_the_rules_do_not_have() {
    let shots = [
        ("t-35", "puma", 5.0, "open"),
        ("aircraft", "puma", 5.0, "open"),
        ("t34-c*0", "puma", 5.0, "open"),
        ("t34-c*99999999999", "puma", 5.0, "open"),
        ("t34-c", "puma*2", 5.0, "open"),
        ("t34-c", "puma:dug-in", 5.0, "open"),
        ("t34-c", "german-rifles*4", 5.0, "building"),
        ("puma", "soviet-rifles*3", 5.0, "building"),
        ("t34-c:close-assault", "puma", 1.0, "open"),
        ("soviet-smg:close-assault", "puma", 1.01, "open"),
        ("soviet-smg:close-assault", "puma:screened", 1.0, "open"),
    ];
    for (by, at, range, cover) in shots {
        assert!(figures(by, at, range, cover).is_err(), "{by} at {at}");
    }
}

#[test]
fn odds_agree_with_play_over_every_face_of_the_die() {
    let targets =
        [("puma", "open"), ("panther", "building"), ("german-mg", "open"), ("pak-50", "woods")];
    for by in ["t34-85", "gun-76", "soviet-guards", "soviet-mortar-120"] {
        for ((at, cover), range) in
            targets.into_iter().flat_map(|t| [2.0, 3.0, 8.0].map(|r| (t, r)))
        {
            let ground =
                if cover == "open" { String::new() } else { format!("{cover} 0,15 12,17") };
            let (soviet, german) = (format!("{by} 6,{}", 14.0 - range), format!("{at} 6,15.5"));
            let battle = Battle::with(&["table = [12, 18]", &ground], &[&soviet], &[&german]);
            let figures = figures(by, at, range, cover).unwrap();
            if figures[0].is_null() {
                if battle.allows("S1 fire G1") {
                    battle.after(&["S1 fire G1"], &[]);
                }
                continue;
            }
            let fates = fates(&battle, &["S1 fire G1"]);
            let played = ['D', 'P'].map(|fate| json!(fates.matches(fate).count() as f64 / 10.0));
            assert_eq!([&figures[1], &figures[2]], played.each_ref(), "{by} at {at}, {range}");
        }
    }
}
