//! Units and their formations (1, 3, 16).

use crate::fixture::*;

#[test]
fn each_kind_of_unit_has_its_figures_and_leaders() {
    let units = [
        ("british", 20, 2),
        ("askari", 20, 2),
        ("zulu", 20, 1),
        ("british-cavalry", 12, 2),
        ("arab-cavalry", 12, 1),
        ("field-gun", 4, 1),
        ("hunters", 3, 1),
        ("sailors", 2, 1),
        ("nurse", 1, 0),
    ];
    for (kind, figures, leaders) in units {
        let battle = Battle::new(&[&format!("{kind} 24,10")], &[FAR_WARRIORS]);
        assert_eq!(battle.figures("B1"), (figures, 0), "{kind}");
        assert_eq!(battle.body("B1")["strength"]["leaders"], leaders, "{kind}");
    }
}

#[test]
fn the_formation_gives_the_ground_that_a_unit_covers() {
    let sizes = [
        ("british 24,10", (7.5, 1.5)),
        ("british 24,10 column", (3.0, 3.7)),
        ("british 24,10 square", (3.7, 3.7)),
        ("zulu 24,10", (3.7, 3.0)),
    ];
    for (unit, size) in sizes {
        assert_eq!(Battle::new(&[unit], &[FAR_WARRIORS]).size("B1"), size, "{unit}");
    }
}

#[test]
fn troops_take_only_the_formations_of_their_kind() {
    let battle = Battle::new(&[LINE, "british-cavalry 10,10"], &[IMPI]);
    for order in ["B1 form mass", "B2 form square", "B2 form prone", "W1 form close"] {
        battle.assert_refused(&[order], 3);
    }
    assert!(battle.allows(&["B1 form square", "W1 form open prone"]));
}

#[test]
fn open_order_fires_one_rank_and_other_formations_two() {
    // The two leaders have pistols, so 18 have rifles. A column has 4 files.
    for (formation, dice) in [("close", 18), ("open", 10), ("column", 8)] {
        let battle = Battle::new(&[&format!("{LINE} {formation}")], &["zulu 24,30"]);
        assert_eq!(battle.volley(&["B1 fire W1"]).unwrap().0, dice, "{formation}");
    }
}

#[test]
fn changing_formation_or_rising_drops_the_highest_die() {
    let battle = Battle::new(&[LINE], &[FAR_WARRIORS]);
    let opened = battle.dice(MOVEMENT, &[6, 1, 4]).play(&["B1 move 20 north open"]);
    assert_eq!(opened.at("B1"), (24.0, 15.0));
    let risen = battle.dice(MOVEMENT, &[2, 5]).play(&["B1 form prone", "B1 move 20 north"]);
    assert_eq!(risen.at("B1"), (24.0, 12.0));
}

#[test]
fn even_squares_share_the_figures_equally_among_the_faces() {
    let warriors = ["zulu 24,38", "zulu 38,24", "zulu 24,10", "zulu 10,24"];
    let faces = Battle::on_and_off("even_squares", &[], &["british 24,24 square"], &warriors).map(
        |battle| {
            let after = battle.play(&["B1 fire W1", "B1 fire W2", "B1 fire W3", "B1 fire W4"]);
            assert_eq!(after.turn(), Some(2));
            after.volleys().iter().map(|volley| volley.0).collect::<Vec<_>>()
        },
    );
    assert_eq!(faces, [[5, 5, 4, 4], [6, 3, 6, 3]]);
}

#[test]
fn open_spacing_leaves_a_whole_base_between_figures() {
    let units = Battle::on_and_off("open_spacing", &[], &["british 24,10 open figures=3"], &[IMPI]);
    // Three bases of 0.75, with two gaps of one base or of half.
    assert_eq!(units.map(|battle| battle.size("B1").0), [3.7, 2.9]);
}
