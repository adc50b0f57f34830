//! Casualty cards (7, 26).

use crate::fixture::*;
use sandtable_engine::sword::Fate::{Finished, Killed, Wounded};
use sandtable_engine::sword::Figure::{Key, Leader, Ranker};

const TARGET: &str = "zulu 24,22 leaders=2 key_figures=['Drummer','Seer']";
const VOLLEY: [&str; 1] = ["B1 fire W1"];

#[test]
fn a_heart_kills_and_other_suits_wound() {
    let after = Battle::new(&[LINE], &[IMPI]).hits("2D 2H 2C 2S").play(&VOLLEY);
    assert_eq!(after.casualties(), [Wounded, Killed, Wounded, Wounded].map(|fate| (Ranker, fate)));
    assert_eq!(after.figures("W1"), (16, 3));
}

#[test]
fn an_ace_falls_on_a_leader_and_a_face_card_on_a_key_figure_while_there_is_one() {
    let after = Battle::new(&[LINE], &[TARGET]).hits("AH AS AC JH QC KS").play(&VOLLEY);
    let leaders = [(Leader, Killed), (Leader, Wounded), (Ranker, Wounded)];
    let keys = [(Key, Killed), (Key, Wounded), (Ranker, Wounded)];
    assert_eq!(after.casualties(), [leaders, keys].concat());
}

#[test]
fn diamonds_kill_the_wounded_by_the_house_rule() {
    let figures = Battle::on_and_off("diamonds", &[], &[LINE], &[IMPI])
        .map(|battle| battle.hits("2C 2D").play(&VOLLEY).figures("W1"));
    assert_eq!(figures, [(19, 0), (18, 2)]);
}

#[test]
fn only_the_ace_of_diamonds_kills_a_wounded_leader_and_only_a_face_card_a_key_figure() {
    let battle = Battle::new(&[LINE], &[TARGET]).wound("W1", "leaders", 2).wound("W1", "keys", 2);
    let results = ["5D", "AD", "QD"].map(|card| battle.hits(card).play(&VOLLEY).casualties()[0]);
    assert_eq!(results, [(Ranker, Wounded), (Leader, Finished), (Key, Finished)]);
}

#[test]
fn the_firer_chooses_whether_a_high_diamond_kills_the_wounded_or_wounds_the_fit() {
    let battle = Battle::new(&[LINE], &[TARGET]);
    let cases = [
        ("leaders", "AD", Leader, Leader),
        ("keys", "KD", Key, Key),
        ("rankers", "AD", Ranker, Leader),
    ];
    for (kind, card, killed, wounded) in cases {
        let drawn = battle.wound("W1", kind, 1).hits(card).give(&VOLLEY);
        assert_eq!(drawn.give(&["B kill"]).casualties(), [(killed, Finished)]);
        assert_eq!(drawn.give(&["B wound"]).casualties(), [(wounded, Wounded)]);
    }
}
