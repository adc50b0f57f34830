//! `sword` in the terminal.

use crate::Desk;

const PLAY: &str = "play sword-scenario-1.toml --text --seed 1 --opponent doctrine";

#[test]
fn a_player_picks_a_unit_for_a_card_and_may_think_again() {
    let told = Desk::with_samples().typing(PLAY, "2\n\nB1 move 8,12\nB2 hold\nquit\n").out;
    let (looked, rest) =
        told.split_once("Make for the woodlot").expect("the unit's orders are listed");
    assert!(
        looked.contains(" of 60. Your card") && looked.contains("the woodlot, with 10 logs"),
        "{told}"
    );
    assert!(rest.contains("1. Pass") && rest.contains("Escort (B1) leaves Lady (B4)."), "{told}");
}

#[test]
fn the_british_are_told_nothing_of_hidden_places() {
    let told = Desk::with_samples().typing(PLAY, "quit\n").out;
    assert!(told.contains("Spearmen (W1) is hidden somewhere."), "{told}");
    assert!(!told.contains("hidden at") && !told.contains("hides:") && !told.contains("secret to"));
}

#[test]
fn done_and_auto_get_through_a_game_of_turns() {
    let play = "play sword-skirmish --text --seed 1 --opponent doctrine";
    let told = Desk::new().typing(play, &"auto\nauto\ndone\n".repeat(40)).out;
    assert!(told.contains("reconstructed") && told.contains("The battle is over"), "{told}");
}

#[test]
fn odds_give_the_chance_of_each_number_of_hits() {
    let odds = Desk::new().json("odds sword --by british*10 --at zulu:mass*20 --range 12");
    let hits: Vec<_> =
        odds["hits"].as_array().unwrap().iter().map(|chance| chance.as_f64().unwrap()).collect();
    assert_eq!(hits.len(), 11);
    assert!(
        (hits[0] - 0.65_f64.powi(10)).abs() < 1e-12 && (hits[10] - 0.35_f64.powi(10)).abs() < 1e-12
    );
    Desk::new().refuses("odds sword --by nurse --at zulu --range 3", 2, "has nothing to fire");
}
