//! Each fault is reported once, with its line and a likely fix.

use crate::fixture::*;
use sandtable_engine::plan::Plan;
use sandtable_engine::{RuleSet, Side, Source, scruby::Scruby, tafelblitz::Tafelblitz};

#[track_caller]
fn one_fault<G: RuleSet>(game: &G, side: Side, text: &str, line: usize, words: &str) {
    let faults = read(game, side, text).expect_err(text);
    let message = faults.to_string();
    assert_eq!(faults.errors().len(), 1, "{message}");
    assert!(message.starts_with(&format!("plan.toml, line {line}: ")), "{message}");
    assert!(message.contains(words), "{message}");
}

#[test]
fn faults_in_a_task() {
    let game = outpost();
    for (task, words) in [
        ("do = 'sieze', at = 'the Store'", "did you mean `seize`?"),
        ("do = 'seize'", "needs a place, such as at = \"the Store\""),
        ("at = 'the Store'", "missing key `do`"),
        ("do = 'seize', att = 'the Store'", "did you mean `at`?"),
        ("do = 'march', at = 'the Stoer'", "did you mean `the Store`?"),
        ("do = 'march', at = [61, 10]", "the nearest is [60, 10]"),
        ("do = 'march', at = '10, 10'", "[x, y], without quotes"),
        ("do = 'march', at = 7", "a name in quotes, a point"),
        ("do = 'march', at = 'woods'", "`woods 1` at [36, 33], `woods 2` at [6, 15]"),
        ("do = 'demolish', at = 'the ford'", "no bridge in this battle"),
        ("do = 'exit'", "Zulu has no exit"),
        ("do = 'hold', targets = 'B1'", "only `hunt` and `escort`"),
        ("do = 'hunt', targets = 'Z1'", "`hunt` takes the enemy's units"),
        ("do = 'escort', targets = 'B1'", "`escort` takes its own side's units"),
        ("do = 'hold', formation = 'sqare'", "did you mean `square`?"),
        ("do = 'hold', nerve = 'brave'", "cautious, steady, bold"),
        ("do = 'hold', fire_within = -1", "from 0 to 240"),
        ("do = 'hold', ride = 'yes'", "`true` or `false`"),
        ("do = 'hold', when = { turn = 9 }", "from 1 to 8"),
        ("do = 'hold', when = { lost = 50 }", "write a half as 0.5"),
        ("do = 'hold', when = { after = 'Relief' }", "unknown event `Relief`"),
        ("do = 'hold', when = { holds = 'Signal Hill' }", "write `reaches`"),
        ("do = 'hold', when = { side = 'Brittish', lost = 0.5 }", "did you mean `British`?"),
        ("do = 'hold', when = { side = 'Zulu', turn = 2 }", "`side` goes with"),
        ("do = 'hold', when = {}", "this says nothing"),
        ("do = 'hold', when = { any = [] }", "at least one"),
        ("do = 'hold', when = { not = { trun = 2 } }", "did you mean `turn`?"),
        ("do = 'hold', when = 4", "a table of keys"),
    ] {
        one_fault(&game, ZULU, &doing(task), 4, words);
    }
    let deep =
        format!("do = 'hold', when = {}{{ turn = 2 }}{}", "{ not = ".repeat(30), " }".repeat(30));
    one_fault(&game, ZULU, &doing(&deep), 4, "nested too deeply");
    let long = doing(&["do = 'hold'"; 40].join(" }, { "));
    one_fault(&game, ZULU, &long, 4, "the limit is 32 tasks");
}

#[test]
fn faults_in_who_is_in_a_group() {
    let game = outpost();
    for (groups, line, words) in [
        (&["units = 'Z1'", "units = 'spearmen'"][..], 6, "uThulwana (Z1) is in `group 1` already"),
        (&["units = ['B1']"], 3, "`B1` is of British; this plan is for Zulu"),
        (&["units = 'Marksman'"], 3, "did you mean `Marksmen`?"),
        (&["units = 'Z1, Z2'"], 3, "as a list: [\"Z1\", \"Z2\"]"),
        (&["units = []"], 3, "this group has no units"),
        (&["name = 'nobody'"], 2, "needs `units`"),
        (&["units = 'Z1'\nshare = 0.5"], 4, "not both"),
        (&["units = 'rest'", "units = 'rest'"], 6, "`group 1` has the rest already"),
        (&["units = ['spearmen', 'Z4']", "units = 'rest'"], 6, "no units are left"),
        (&["units = ['spearmen', 'Z4']", "share = 0.1"], 6, "no units are left"),
        (&["share = 0.7", "share = 0.7"], 6, "more than 1"),
        (&["share = 30"], 3, "at most 1"),
        (&["share = nan"], 3, "not a number"),
    ] {
        one_fault(&game, ZULU, &holding(groups), line, words);
    }
    one_fault(&game, !ZULU, SAMPLE, 3, "this plan is for Zulu, and not for British");
    one_fault(&game, ZULU, &doing("").replace("[{  }]", "[]"), 4, "give this group a task");
}

#[test]
fn faults_that_depend_on_the_battle() {
    let river: Tafelblitz = battle("tafelblitz-river");
    let elsewhere = doing("do = 'demolish', at = 'Yampil'");
    one_fault(&river, Side::First, &elsewhere, 4, "the nearest is the bridge, at [22, 30]");
    let blow = doing("do = 'demolish', at = 'the bridge'");
    one_fault(&river, Side::First, &blow.replace("rest", "G2"), 4, "(G1) can");
    one_fault(&river, Side::Second, &holding(&["units = 'Shturmoviks'"]), 3, "takes no part");
    let column: Scruby = battle("scruby-column");
    let astray = doing("do = 'exit', at = 'the Ford'");
    one_fault(&column, Side::First, &astray, 4, "write \"the Highland Road\"");
    one_fault(&column, Side::Second, &doing("do = 'exit'"), 4, "Hehe has no exit");
}

#[test]
fn one_reading_finds_every_fault_in_order() {
    let text = SAMPLE
        .replace("Marksmen", "Marksman")
        .replace("Drift", "Drfit")
        .replace("ambush", "ambuhs");
    let faults = read(&outpost(), ZULU, &text).unwrap_err();
    let starts =
        Vec::from_iter(faults.errors().iter().map(|fault| fault.to_string()[11..18].to_owned()));
    assert_eq!(starts, ["line 7:", "line 11", "line 26"]);
}

#[test]
fn with_no_side_given_a_plan_is_for_those_that_it_fits() {
    let game = outpost();
    let read = |text: &str| Plan::read_for_either(&Source::new("plan.toml", text), &game);
    let sides = |text: &str| Vec::from_iter(read(text).unwrap().into_iter().map(|it| it.0));
    assert_eq!(sides(SAMPLE), [ZULU]);
    assert_eq!(sides(&holding(&["units = 'B1'"])), [!ZULU]);
    assert_eq!(sides(&doing("do = 'hold'")), Side::BOTH);
    for slip in [SAMPLE.into(), holding(&["units = ['Z1', 'Marksmen']"])] {
        let faults = read(&slip.replace("Marksmen", "Marksman")).unwrap_err();
        assert!(faults.to_string().contains("did you mean `Marksmen`?"), "{faults}");
    }
}

#[test]
fn a_scenario_is_not_a_plan() {
    let game = outpost();
    let scenario = sandtable_engine::Wargame::board(&game).toml();
    let faults = read(&game, ZULU, scenario).unwrap_err();
    assert!(faults.errors().len() == 1 && faults.to_string().contains("is not a plan"));
}

#[test]
fn no_loss_of_a_character_panics() {
    let game = outpost();
    let without = |at: usize| format!("{}{}", &SAMPLE[..at], &SAMPLE[at + 1..]);
    let refused = (0..SAMPLE.len()).filter_map(|at| read(&game, ZULU, &without(at)).err());
    assert!(refused.inspect(|faults| assert!(!faults.errors().is_empty())).count() > 400);
}
