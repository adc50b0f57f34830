//! Each mechanism of fire and melee: what given dice do, and that the exact odds are those of play.

use crate::fixture::*;
use sandtable_engine::geometry::Distance;
use sandtable_engine::{IntentKind, OddsQuery, RuleSet, UnitId, book::BookGame};

const FACING: [&str; 2] = ["foot 20 10", "foot 20 18"];
const CHARGE: [&str; 2] = ["horse 20 10", "foot 20 18"];

const HANDFULS: &str = "handfuls = { hits_on = 4, saves_on = 5 }";
const ONE_DIE: &str = "one-die = { add = -1 }\nmodifiers.thin = { times = 0.5 }";
const OPPOSED: &str = "results = [{ effect = 'recoils' }, { by = 2, loses = 1 }, { doubled = true, by = 4, effect = 'destroyed' }]";
const ODDS: &str = "odds = { attack = 1, defence = 2, results = [\
    { odds = '1:1', roll = 6, loses = 1 }, { odds = '2:1', roll = 4, loses = 1 }, { odds = '2:1', roll = 6, loses = 2 }] }";
const PER_KILL: &str = "per-kill = { stands = 3 }";

fn rules(fire: &str, melee: &str) -> String {
    format!("{IN_TURN}[fire]\n{fire}\n[melee]\nbreak_off = true\n{melee}\n")
}

fn opposed(keys: &str) -> String {
    format!("opposed = {{ {keys}, {OPPOSED} }}")
}

fn left_after_fire(fire: &str, faces: &[u8]) -> u8 {
    Fight::new(&rules(fire, ONE_DIE), FACING, &[]).order("S1 fire N1", faces).strength("N1")
}

#[test]
fn a_handful_throws_to_hit_and_then_to_save() {
    // Three of four hit on 4, and one of those is saved on 5.
    assert_eq!(left_after_fire(HANDFULS, &[6, 4, 4, 3, 5, 4, 1]), 2);
    let two_a_loss = "handfuls = { dice = 0.75, hits_on = 4, hits_per_loss = 2 }";
    assert_eq!(left_after_fire(two_a_loss, &[4, 5, 6]), 3);
}

#[test]
fn one_die_is_modified_and_rounded_up() {
    // (6 - 1) / 2 and (1 - 1) / 2.
    assert_eq!([6, 1].map(|face| left_after_fire(ONE_DIE, &[face])), [1, 4]);
}

#[test]
fn an_opposed_throw_takes_the_last_row_that_fits() {
    let fire = opposed("factor = 2, against = 1");
    // 5 v 3 is by 2; 8 v 4 is doubled; 3 v 7 harms no firer.
    assert_eq!([[3, 2], [6, 3], [1, 6]].map(|faces| left_after_fire(&fire, &faces)), [3, 0, 4]);
    let mut fight = Fight::new(&rules(&fire, ONE_DIE), FACING, &[]);
    fight.order("S1 fire N1", &[3, 3]).tells("(N1) recoils to 20,20");
}

#[test]
fn an_odds_table_takes_the_column_of_the_ratio() {
    assert_eq!([3, 4, 6].map(|face| left_after_fire(ODDS, &[face])), [4, 3, 2]);
    let weak = format!("{ODDS}\nmodifiers.far = {{ when = {{ beyond = 4 }}, times = 0.75 }}");
    assert_eq!([5, 6].map(|face| left_after_fire(&weak, &[face])), [4, 3]);
}

#[test]
fn a_modifier_applies_only_when_it_holds_and_is_named() {
    let melee = "one-die = { add = -6 }\n\
        modifiers.lances = { when = { attacker = 'horse charging', target = 'not horse' }, instead = -2 }\n\
        modifiers.never = { when = { face = 'rear' }, add = 3 }";
    let mut fight = Fight::new(&rules(ONE_DIE, melee), CHARGE, &[]);
    fight.order("S1 charge N1", &[5, 5]).tells("(lances)");
    assert_eq!([fight.strength("S1"), fight.strength("N1")], [4, 1]);
}

#[test]
fn a_ban_is_refused_in_the_books_words_with_its_clause() {
    let ban =
        "[charges.forbid]\n'horses shy at pikes' = { when = { target = 'foot' }, clause = 41 }";
    let why = Fight::new(&(rules(ONE_DIE, ONE_DIE) + ban), CHARGE, &[]).refusal("S1 charge N1");
    assert!(why.contains("horses shy at pikes") && why.contains("41"), "{why}");
}

#[test]
fn a_winner_pursues_and_a_loser_with_no_room_is_trapped() {
    let melee = opposed("factor = 0") + "\npursuit = { who = 'horse', inches = 3 }";
    let book = rules(ONE_DIE, &melee).replace("break_off = true", "")
        + "[losses]\ntrapped = { loses = 2 }";
    let mut open = Fight::new(&book, ["horse 20 10", "foot 20 18, foot 40 40"], &[]);
    open.order("S1 charge N1", &[4, 3]).tells("(S1) follows up to 20,18, against");
    assert_eq!(open.strength("N1"), 4);
    let mut cornered = Fight::new(&book, ["horse 20 39", "foot 20 47, foot 40 40"], &[]);
    assert_eq!(cornered.order("S1 charge N1", &[4, 3]).strength("N1"), 2);
}

#[test]
fn a_failed_test_does_what_its_margin_says_and_an_army_breaks() {
    let morale = "[morale]\narmy_breaks = 0.5\n[morale.tests.nerve]\non = 'fire-losses'\ndice = 2\nneeds = 6\n\
        modifiers.losses = { add = '-losses' }\nresults = [{ effect = 'shaken' }, { by = 4, loses = 2 }]";
    let sides = ["foot 20 10", "foot 20 18"];
    let after = |test: [u8; 2]| {
        let mut fight = Fight::new(&(rules(ONE_DIE, ONE_DIE) + morale), sides, &[]);
        fight.order("S1 fire N1", &[2, test[0], test[1]]);
        fight
    };
    assert!(!after([3, 4]).log().contains("shaken"));
    after([3, 3]).tells("shaken");
    let mut broken = after([1, 2]);
    assert_eq!(broken.strength("N1"), 1);
    broken.order("N1 hold", &[]);
    assert_eq!(broken.0.outcome().unwrap().score(sandtable_engine::Side::First), 1.0);
}

#[test]
fn the_exact_odds_are_those_of_play() {
    const GAMES: u64 = 1500;
    let fires = [
        HANDFULS.into(),
        ONE_DIE.into(),
        opposed("factor = 2, against = 1"),
        ODDS.into(),
        PER_KILL.into(),
    ];
    for (fire, melee) in fires.iter().flat_map(|it| [(it, false), (it, true)]) {
        let book = format!("{PLAIN}{}", rules(fire, &fire.replace(", against = 1", "")));
        let (by, kind) =
            if melee { ("horse", IntentKind::Attack) } else { ("foot", IntentKind::Fire) };
        let mut query = OddsQuery::new(vec![by.into()], "foot".into(), Distance::inches(6));
        query.melee = melee;
        let odds = serde_json::json!(BookGame::odds(read(&book).unwrap(), &query).unwrap());
        let (start, mut seen) = (battle(&book, if melee { CHARGE } else { FACING }), [0.0; 5]);
        let target: UnitId = sandtable_engine::Wargame::board(&start).unit("N1").unwrap();
        for seed in 0..GAMES {
            seen[usize::from(4 - strength(&after_attack(&start, kind, seed), target))] +=
                1.0 / GAMES as f64;
        }
        for (kills, seen) in seen.into_iter().enumerate() {
            let exact = odds["kills"][kills].as_f64().unwrap_or(0.0);
            let error = (exact * (1.0 - exact) / GAMES as f64).sqrt();
            assert!(
                (seen - exact).abs() <= 4.0 * error + 1e-6,
                "{fire} {melee}: {kills} {seen} {exact}"
            );
        }
    }
}
