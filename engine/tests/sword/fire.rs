//! Fire (6, 9, 24, 27, 28, 33, 41).

use crate::fixture::*;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::{Event, Fate, Figure};
use serde_json::json;

/// One figure with no officer, or a gun, whose front is at y = 4.
fn firer(kind: &str) -> String {
    match kind {
        "field-gun" | "machine-gun" => format!("{kind} 6,2.5"),
        "british-cavalry" => format!("{kind} 6,3.25 figures=1 leaders=0"),
        _ => format!("{kind} 6,3.63 figures=1 leaders=0"),
    }
}

/// The number that hits a target of `class` at this range, if it can be fired on.
pub fn needs(extra: &[&str], kind: &str, range: f64, class: u8) -> Option<u8> {
    let y = 4.0 + range + 0.37;
    let ground = ["", "", "rough", "building"][usize::from(class - 1)];
    let ground = format!("{ground} 4,{} 8,{}", y - 0.8, y + 0.8);
    let extra = [&["table = [12, 60]", "spears", if class > 2 { &ground } else { "" }], extra];
    let target = format!("zulu 6,{y} figures=1 {}", if class == 2 { "open" } else { "mass" });
    let volley =
        Battle::with(&extra.concat(), &[&firer(kind)], &[&target]).volley(&["B1 fire W1"])?;
    assert_eq!(volley.2, class);
    Some(volley.3)
}

#[test]
fn every_weapon_hits_each_class_on_its_number_out_to_its_range() {
    let weapons = [
        ("british", 24.0, [7, 6, 4, 3], None),
        ("askari", 24.0, [6, 4, 3, 2], None),
        ("egyptian", 24.0, [6, 4, 3, 2], None),
        ("pathan", 24.0, [6, 4, 3, 2], None),
        ("british-cavalry", 20.0, [6, 4, 3, 2], None),
        ("dervish-rifles", 24.0, [5, 4, 3, 2], None),
        ("zulu-rifles", 18.0, [4, 3, 2, 1], None),
        ("pathan-jezails", 24.0, [5, 3, 2, 1], Some(3)),
        ("pathan-jezails", 36.0, [3, 2, 1, 0], None),
        ("machine-gun", 18.0, [8, 6, 5, 4], Some(6)),
        ("machine-gun", 36.0, [6, 5, 4, 3], None),
        ("field-gun", 24.0, [8, 6, 4, 3], Some(6)),
        ("field-gun", 48.0, [6, 4, 3, 2], None),
    ];
    for (kind, range, hits, beyond) in weapons {
        assert_eq!(
            [1, 2, 3, 4].map(|class| needs(&[], kind, range, class)),
            hits.map(Some),
            "{kind}"
        );
        assert_eq!(needs(&[], kind, range + 0.1, 1), beyond, "{kind}");
    }
}

#[test]
fn spears_reach_four_inches_where_the_scenario_allows_them() {
    assert_eq!([1, 2, 3, 4].map(|class| needs(&[], "zulu", 4.0, class)), [4, 3, 2, 1].map(Some));
    assert_eq!(needs(&[], "zulu", 4.1, 1), None);
    assert!(!Battle::new(&[LINE], &["zulu 24,14"]).allows(&["W1 fire B1"]));
}

#[test]
fn a_figure_hits_on_its_number_or_less_and_a_gunner_throws_three_dice() {
    let battle = Battle::new(&[LINE, "field-gun 30,10 facing=335"], &[IMPI]);
    let after = battle.dice(FIRE, &[7, 8, 1, 20]).play(&["B1 fire W1"]);
    assert_eq!((after.volleys(), after.figures("W1")), (vec![(18, 0, 1, 7)], (18, 2)));
    assert_eq!(battle.volley(&["B2 fire W1"]), Some((12, 0, 1, 8)));
}

#[test]
fn the_class_follows_from_formation_posture_and_cover() {
    let class = |extra, unit, first: &str| {
        Battle::with(&[extra], &[LINE], &[unit]).volley(&[first, "B1 fire W1"]).unwrap().2
    };
    assert_eq!(class("", "askari 24,22 column", "W1 hold"), 1);
    assert_eq!(class("", "dervish-gun 24,22", "W1 hold"), 2);
    assert_eq!(class("", IMPI, "W1 form prone"), 3);
    assert_eq!(class("wall 10,20 40,20", IMPI, "W1 hold"), 4);
    assert_eq!(class("wall 10,15 40,15", IMPI, "W1 hold"), 1);
}

#[test]
fn friends_on_their_feet_block_fire_and_so_do_hills() {
    let battle = Battle::new(&[LINE, "british 24,15"], &[IMPI]);
    assert!(!battle.allows(&["B1 fire W1"]) && battle.allows(&["B2 form prone", "B1 fire W1"]));
    assert!(!Battle::with(&["hill 10,13 40,18"], &[LINE], &[IMPI]).allows(&["B1 fire W1"]));
}

#[test]
fn only_the_files_with_the_target_in_their_arc_fire() {
    let dice = |x| {
        let battle = Battle::new(&[LINE], &[&format!("zulu {x},20 figures=1")]);
        battle.volley(&["B1 fire W1"]).map(|volley| volley.0)
    };
    // At 10, a file covers 2.68 to each side, and the target is 0.37 more. The files are at 0.375,
    // 1.125 and so on from the centre: eight are within 3.05 of it, and two within 3.05 of 5.3.
    assert_eq!([24.0, 29.3, 31.0].map(dice), [Some(16), Some(4), None]);
}

#[test]
fn the_wide_arc_lets_open_order_fire_through_sixty_degrees() {
    let fires = |x| {
        let (british, warriors) =
            ("british 24,10 open figures=1 leaders=0", format!("zulu {x},20 figures=1"));
        Battle::on_and_off("wide_arc", &[], &[british], &[&warriors])
            .map(|b| b.allows(&["B1 fire W1"]))
    };
    // At 10, 15° is 2.68 to the side and 30° is 5.77.
    assert_eq!([26.5, 29.5, 30.5].map(fires), [[true, true], [true, false], [false, false]]);
}

#[test]
fn officers_pistols_reach_eight_inches_and_draw_cards_by_the_house_rule() {
    let fates = Battle::on_and_off("pistol_cards", &[], &[LINE], &["zulu 24,20"]).map(|battle| {
        let after = battle.dice(FIRE, &[19; 18]).dice(FIRE, &[7, 8]).play(&["B1 fire W1"]);
        assert_eq!(after.volleys(), [(18, 2, 1, 7)]);
        after.casualties()
    });
    assert_eq!(fates, [[(Figure::Ranker, Fate::Wounded)], [(Figure::Ranker, Fate::Killed)]]);
    assert_eq!(
        Battle::new(&[LINE], &["zulu 24,20.3"]).volley(&["B1 fire W1"]),
        Some((18, 0, 1, 7))
    );
}

#[test]
fn a_machine_gun_jams_on_two_twenties_and_clears_on_three_or_less() {
    let jams = |kind, dice: &[u8]| {
        let after = Battle::new(&[kind], &[IMPI]).dice(FIRE, dice).play(&["B1 fire W1"]);
        after.count(|event| matches!(event, Event::Own(OwnEvent::Jammed { .. }))) == 1
    };
    assert!(jams("machine-gun 24,10", &[20, 1, 20]) && !jams("machine-gun 24,10", &[20]));
    assert!(!jams("field-gun 24,10", &[20, 20]));
    let jammed = Battle::new(&["machine-gun 24,10"], &[IMPI]).set("B1", json!({ "jammed": true }));
    jammed.assert_refused(&["B1 fire W1"], 9);
    assert!(!jammed.allows(&["B1 unjam", "B1 fire W1"]));
    let still = [3, 4].map(|die| jammed.dice("clearing a jam", &[die]).play(&["B1 unjam"]));
    assert_eq!(still.map(|battle| battle.is("B1", "jammed")), [false, true]);
}

#[test]
fn the_dervish_range_is_twenty_four_and_without_the_rule_eighteen() {
    let reach = |extra| [18.0, 24.0].map(|range| needs(&[extra], "dervish-rifles", range, 1));
    assert_eq!([reach(""), reach("off dervish_range")], [[Some(5); 2], [Some(5), None]]);
}

#[test]
fn long_jezails_reach_thirty_six_after_no_more_than_half_a_move() {
    let [on, off] =
        Battle::on_and_off("long_jezails", &[], &["british 24,4"], &["pathan-jezails 24,42"]);
    assert_eq!(on.volley(&["W1 move 4 south", "W1 fire B1"]).map(|volley| volley.3), Some(3));
    assert_eq!(on.volley(&["W1 move 5 south", "W1 fire B1"]), None); // 5 of 9
    assert!(on.allows(&["W1 move 20 south ready", "W1 fire B1"]));
    assert_eq!(on.play(&["W1 move 20 south ready"]).at("W1"), (24.0, 37.5));
    assert_eq!(off.volley(&["W1 move 4 south", "W1 fire B1"]), None);
}

#[test]
fn arab_fire_is_one_worse_except_for_marksmen() {
    let hits = |unit| {
        Battle::on_and_off("arab_fire", &[], &[LINE], &[unit])
            .map(|b| b.volley(&["W1 fire B1"]).unwrap().3)
    };
    let units = ["arab 24,22", "arab-muskets 24,22", "arab 24,22 marksmen"];
    assert_eq!(units.map(hits), [[5, 6], [4, 5], [6, 6]]);
}
