//! Victory points (54).

use crate::fixture::*;
use sandtable_engine::{Game, Outcome};

#[test]
fn each_figure_put_out_of_action_scores_by_its_people_and_arm() {
    let units = [
        ("british", 3),
        ("askari", 2),
        ("zulu", 1),
        ("british-cavalry", 6),
        ("dervish-gun", 2),
        ("zulu points=9", 9),
    ];
    for (unit, points) in units {
        // A wound scores as a death does, and the diamond that follows it scores nothing more.
        let after =
            Battle::new(&[LINE], &[&format!("{unit} 24,22"), FAR_WARRIORS]).hits("2H 2S 2D");
        assert_eq!(after.play(&["B1 fire W1"]).points(), [2 * points, 0], "{unit}");
    }
    let key = Battle::new(&[LINE], &["zulu 24,22 key_figures=['Seer']"]).hits("KH");
    assert_eq!(key.play(&["B1 fire W1"]).points(), [3, 0]);
}

#[test]
fn the_points_for_a_wounded_man_are_taken_back_when_he_is_healed() {
    let battle = Battle::new(&[LINE, "nurse 24,8.5"], &["zulu-rifles 24,22"]);
    let hit = battle.hits("2S").play(&["W1 fire B1"]);
    assert_eq!([hit.points(), hit.play(&[]).points()], [[0, 3], [0, 0]]);
}

#[test]
fn an_objective_pays_the_side_that_holds_it_and_more_points_win() {
    let ford =
        "objectives = [{ name = 'Kopje', at = [24, 14], radius = 2, points = 10, each_turn = 1 }]";
    let battle = Battle::with(&["turns = 2", ford], &[LINE], &[FAR_WARRIORS]);
    let held = battle.play(&["B1 move 24,14"]).play(&["B1 move 24,8"]);
    assert_eq!((held.points(), held.game.outcome()), ([12, 0], Some(Outcome::on_points([12, 0]))));
    assert_eq!(battle.play(&["B1 detach scouts", "B1s move 24,14"]).points(), [0, 0]);
}

#[test]
fn an_exit_pays_for_each_figure_and_for_a_trains_animals() {
    let exit = "objectives = [{ name = 'Road', at = [24, 16], radius = 2, points = 1, exit_for = 'British' }]";
    let battle = Battle::with(&[exit], &[LINE, "pack-animals 24,20", FAR_BRITISH], &[FAR_WARRIORS]);
    assert_eq!(battle.play(&["B1 move 24,16"]).points(), [20, 0]);
    assert_eq!(battle.play(&["B2 move 24,16"]).points(), [20, 0]); // 2 drivers + 6 × 3
}

#[test]
fn the_game_stops_when_a_side_has_nobody_left() {
    let after = Battle::new(&[LINE], &["wagon 24,22"]).hits("2H 3H").play(&["B1 fire W1"]);
    assert_eq!((after.turn(), after.points()), (None, [16, 0])); // 2 × 2 + 12
}
