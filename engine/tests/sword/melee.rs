//! Close combat (11, 19–23).

use crate::fixture::*;
use sandtable_engine::sword::Event;
use sandtable_engine::sword::Fate::{Finished, Killed, Ran, Wounded};
use sandtable_engine::sword::OwnEvent;

pub const PRIVATE: &str = "british 24,20 figures=1 leaders=0";
pub const WARRIOR: &str = "zulu 24,26 figures=1 leaders=0";
const CHARGE: [&str; 1] = ["W1 charge B1"];

#[test]
fn each_modifier_is_added_to_a_figures_die() {
    let cases = [
        ("", PRIVATE, WARRIOR, [1, 1]),
        ("", "askari 24,20 figures=1 leaders=0", "zulu 24,26 figures=1", [0, 2]),
        ("", "british 24,20 figures=1", "dervish-cavalry 24,26 figures=1 leaders=0", [2, 3]),
        ("wall 10,20.4 40,20.4", PRIVATE, WARRIOR, [2, 1]),
        ("hill 10,10 40,20.4", PRIVATE, WARRIOR, [2, 1]),
        ("", PRIVATE, "zulu 24,14 figures=1 leaders=0", [0, 1]),
        ("", PRIVATE, "zulu 30,20 figures=1 leaders=0", [1, 1]),
    ];
    for (ground, british, warrior, added) in cases {
        let after = Battle::with(&[ground], &[british], &[warrior]).play(&CHARGE);
        assert_eq!(after.added(), added, "{ground}, {british}, {warrior}");
    }
    let prone = Battle::new(&[PRIVATE], &[WARRIOR]).play(&["B1 form prone", "W1 charge B1"]);
    assert_eq!(prone.added(), [0, 1]);
}

#[test]
fn the_losers_natural_die_says_whether_he_is_killed_or_wounded_or_runs() {
    let battle = Battle::new(&[PRIVATE], &[WARRIOR]);
    let fates = [1, 2, 3, 5].map(|die| battle.dice(MELEE, &[6, die]).play(&CHARGE).duels()[0].2);
    assert_eq!(fates, [Killed, Wounded, Ran, Ran]);
}

#[test]
fn a_tie_is_thrown_again_but_open_order_loses_it() {
    let thrown = Battle::new(&[PRIVATE], &[WARRIOR]).dice(MELEE, &[4, 4, 1, 2]).play(&CHARGE);
    assert_eq!(thrown.duels(), [([1, 1], BRITISH, Killed)]);
    let open = Battle::new(&[&format!("{PRIVATE} open")], &[WARRIOR]).dice(MELEE, &[4, 4]);
    assert_eq!(open.play(&CHARGE).duels(), [([1, 1], BRITISH, Ran)]);
}

#[test]
fn a_lone_figure_sets_one_die_against_each_attacker_and_any_loss_beats_him() {
    let battle =
        Battle::with(&["off outnumbering"], &[PRIVATE], &["zulu 24,26 figures=2 leaders=0"]);
    let after = battle.dice(MELEE, &[2, 1, 3]).play(&CHARGE);
    assert_eq!(after.duels(), [([1, 1], WARRIORS, Killed), ([1, 1], BRITISH, Wounded)]);
}

#[test]
fn the_fight_goes_on_until_one_side_is_gone_and_the_beaten_unit_runs_shaken() {
    let units = ["british 24,20 figures=2 leaders=0", "zulu 24,26 figures=2 leaders=0"];
    // One of each runs, and then the two who are left meet.
    let after =
        Battle::new(&units[..1], &units[1..]).dice(MELEE, &[6, 3, 3, 6, 5, 4]).play(&CHARGE);
    assert_eq!(
        after.duels().iter().map(|duel| duel.1).collect::<Vec<_>>(),
        [WARRIORS, BRITISH, WARRIORS]
    );
    assert_eq!((after.figures("B1"), after.figures("W1")), ((2, 0), (2, 0)));
    assert_eq!((after.is("B1", "shaken"), after.is("W1", "shaken")), (false, true));
    assert_eq!(after.at("W1"), (24.0, 33.5)); // 21.5 + 12
}

#[test]
fn a_shaken_unit_may_only_retire_or_rally_and_a_rally_is_its_move() {
    let shaken = Battle::new(&[LINE], &[IMPI]).set("B1", serde_json::json!({ "shaken": true }));
    shaken.assert_refused(&["B1 move 1 north"], 11);
    shaken.assert_refused(&["B1 charge W1"], 11);
    assert!(shaken.allows(&["B1 move 1 south"]) && !shaken.allows(&["B1 fire W1"]));
    assert!(!shaken.allows(&["B1 rally", "B1 move 1 south"]));
    let rallied = [5, 6].map(|die| shaken.dice("rallying", &[die]).play(&["B1 rally"]));
    assert_eq!(rallied.map(|battle| battle.is("B1", "shaken")), [false, true]);
}

#[test]
fn small_figures_are_drawn_in_from_two_inches_and_others_from_three() {
    let drawn = |scale: &str| {
        let text = text(&[], &[LINE], &["zulu 24,16 figures=1"]) + scale;
        Battle::of(&text).play(&CHARGE).melees()[0][0]
    };
    // The ranks are 0.375 and 1.125 back, and the files 0.375, 1.125, 1.875 and 2.625 to each side.
    // Within 3 are 8 and 8; within 2 are 6 and 4.
    let small = "[options]\nfigure_scale = '15mm'\n";
    let off = format!("{small}[options.house_rules]\nsmall_figures = false\n");
    assert_eq!(["", small, &off].map(drawn), [16, 10, 16]);
}

#[test]
fn sheltered_gunners_fight_only_when_the_square_beside_them_is_gone() {
    let british = ["field-gun 24,10", "british 27.2,10 square"];
    let battles = Battle::on_and_off("sheltered_gunners", &[], &british, &["zulu 24,18 figures=1"]);
    let gunners_first = battles.map(|battle| {
        let after = battle.play(&CHARGE);
        let first = after.pick(|e| {
            if let Event::Own(OwnEvent::Duel { units, .. }) = e { Some(units[0]) } else { None }
        });
        first.contains(&battle.id("B1"))
    });
    assert_eq!(gunners_first, [false, true]);
}

#[test]
fn officers_in_square_keep_their_bonus_by_the_house_rule() {
    let battles = Battle::on_and_off(
        "officers_in_square",
        &[],
        &["british 24,20 square figures=1"],
        &[WARRIOR],
    );
    assert_eq!(battles.map(|battle| battle.play(&CHARGE).added()), [[2, 1], [1, 1]]);
}

#[test]
fn an_enfiladed_charger_loses_its_bonus_against_those_who_struck_it() {
    let british = [PRIVATE, "british 30,20.75 figures=1 leaders=0"];
    let added = Battle::on_and_off("enfilade", &[], &british, &[WARRIOR]).map(|battle| {
        let after = battle.dice(MELEE, &[6, 1, 1]).play(&["W1 charge B1", "B2 charge W1"]);
        after.duels().iter().map(|duel| duel.0[1]).collect::<Vec<_>>()
    });
    assert_eq!(added, [[1, 0], [1, 1]]);
}

#[test]
fn the_wounded_fight_last_at_minus_two_and_a_second_wound_kills() {
    let battles = Battle::on_and_off(
        "wounded_fight",
        &[],
        &["british 24,20 figures=3 leaders=0"],
        &[WARRIOR],
    );
    let [on, off] = battles.map(|battle| battle.wound("B1", "rankers", 1).dice(MELEE, &[3, 6]));
    let after = on.dice(MELEE, &[2, 6]).play(&CHARGE);
    assert_eq!(after.duels(), [([1, 1], BRITISH, Ran), ([-1, 1], BRITISH, Finished)]);
    assert_eq!((after.figures("B1"), off.play(&CHARGE).figures("B1")), ((2, 0), (2, 1)));
}

#[test]
fn outnumbering_adds_one_to_each_of_two_attackers() {
    let added =
        Battle::on_and_off("outnumbering", &[], &[PRIVATE], &["zulu 24,26 figures=2 leaders=0"])
            .map(|battle| {
                battle.play(&CHARGE).duels().iter().map(|duel| duel.0).collect::<Vec<_>>()
            });
    assert_eq!(added, [[[1, 2]; 2], [[1, 1]; 2]]);
}
