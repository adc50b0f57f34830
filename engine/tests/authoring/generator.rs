//! Generated battles are sound and varied, and a rule set needs only a few lines of data for them.

use sandtable_engine::{Edition, Scenario, Source, rule_sets};
use std::collections::BTreeSet;

fn texts(rules: &str, seeds: u64) -> impl Iterator<Item = Source> {
    (1..=seeds).map(move |seed| Scenario::toml_of(&format!("random:{rules}:{seed}"), None).unwrap())
}

#[test]
fn generated_battles_have_no_faults() {
    for source in rule_sets().flat_map(|rules| texts(rules, 15)) {
        assert_eq!(Scenario::check(&source).err().map(|faults| faults.to_string()), None);
    }
}

#[test]
fn each_rule_set_has_its_own_troops_and_options() {
    for (rules, words) in [
        ("scruby", ["behind-hill", "may_hide", "ford", "palisade", "exit_for"]),
        ("tafelblitz", ["minefield", "carries", "dug_in", "bridge", "mud = true"]),
        ("sword", ["turnless = true", "commander", "pack-animals", "gate", "jungle"]),
    ] {
        let all = String::from_iter(texts(rules, 60).map(|source| source.text().to_owned()));
        assert_eq!(words.iter().find(|&word| !all.contains(word)), None, "{rules}");
    }
}

const FEWEST: &str = "budget = [40, 60]
    troops.foot.units = [{ type = 'regulars', cost = 16 }, { type = 'askaris', cost = 15 }]
    [[campaigns]]
    sides = [{ name = 'Red', troops = ['foot'] }, { name = 'Blue', troops = ['foot'] }]";

fn with_armies(armies: &'static str) -> Edition {
    Edition { name: "scruby", armies, ..Edition::PLAIN }
}

#[test]
fn four_lines_of_data_give_every_mission() {
    let title = |seed| {
        let source = Source::new("generated", &with_armies(FEWEST).generate(seed));
        let scenario = Scenario::check(&source).unwrap();
        // 40 buys two companies, and a third on credit; 60 buys four.
        assert!(scenario.board().sides.iter().all(|side| (2..=4).contains(&side.units)));
        scenario.board().title.clone()
    };
    assert_eq!(BTreeSet::from_iter((0..30).map(title)).len(), 7);
}

#[test]
#[should_panic(expected = "there is no `[troops.horse]`")]
fn faulty_data_is_named() {
    with_armies(FEWEST.replacen("['foot']", "['horse']", 1).leak()).generate(0);
}
