//! One reading finds every fault, and none that only follows from another.

use sandtable_engine::{Error, Scenario, Source};

const RAID: &str = "format = 1
rules = 'scruby'
name = 'raid'
turns = 4
table = [48, 48]
terrain = [
  { kind = 'river', line = [[0, 24], [48, 24]] },
  { kind = 'ford', at = [24, 24], radius = 3 },
]
objectives = [{ name = 'the Ford', at = [24, 24], radius = 4, points = 9, held_by = 'Guards' }]
hiding_places = [{ name = 'the west', side = 'Raiders', kind = 'off-table', at = [0, 30] }]
types = [{ name = 'Veterans', like = 'regulars', numbers = { range = 24 } }]
tables.'veterans:open'.move = 8
tables.'regulars:closed'.deep = 3
[[sides]]
name = 'Guards'
units = [
  { type = 'veterans', at = [10, 10] },
  { type = 'askaris', stands = 4, at = [20, 10] },
]
[[sides]]
name = 'Raiders'
zone = [[4, 36], [44, 46]]
units = [
  { type = 'spearmen', may_hide = true },
  { type = 'riflemen' },
]";

fn slipped(text: &str, slips: &[(&str, &str)]) -> Source {
    let slip = |text: String, (right, wrong): &(&str, &str)| {
        assert!(text.contains(right), "{right}");
        text.replacen(right, wrong, 1)
    };
    Source::new("mine.toml", &slips.iter().fold(text.to_owned(), slip))
}

/// The line and the message of each fault.
fn faults(source: &Source) -> Vec<(usize, String)> {
    let fault = |error: &Error| match error {
        Error::Line { line, message, .. } => (*line, message.clone()),
        other => (0, other.to_string()),
    };
    Scenario::check(source).err().map_or(Vec::new(), |all| all.errors().iter().map(fault).collect())
}

#[track_caller]
fn assert_faults(text: &str, slips: &[(&str, &str)], expected: &[(usize, &str)]) {
    let found = faults(&slipped(text, slips));
    let is = |(found, expected): (&(usize, String), &(usize, &str))| {
        found.0 == expected.0 && found.1.contains(expected.1)
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is),
        "{slips:?}: {found:#?}"
    );
}

#[test]
fn a_fault_is_reported_once_whatever_depends_on_it() {
    assert_faults(RAID, &[], &[]);
    for (right, wrong, line, words) in [
        ("rules = 'scruby'", "rules = 'scrubby'", 2, "did you mean `scruby`?"),
        ("turns = 4", "length = 4", 4, "unknown key `length`"),
        ("table = [48, 48]", "table = 48", 5, "[width, depth]"),
        ("'ford'", "'crossing'", 8, "unknown terrain"),
        (", radius = 3", "", 8, "give it one shape"),
        ("radius = 3", "across = 3", 8, "unknown key `across`"),
        ("side = 'Raiders'", "side = 'Them'", 11, "unknown side"),
        ("like = 'regulars'", "like = 'tanks'", 12, "unknown unit type"),
        ("range = 24", "range = 999", 12, "from 0 to 240"),
        ("deep = 3", "deep = 0", 14, "from 1 to 12"),
        ("name = 'Guards'", "name = ''", 16, "a name has"),
        ("at = [10, 10]", "at = [10]", 18, "a point is"),
        ("at = [20, 10]", "at = [11, 10]", 18, "on top of another unit"),
        ("stands = 4", "stands = 99", 19, "from 1 to 60"),
        ("[[4, 36], [44, 46]]", "[4, 36]", 23, "two opposite corners"),
        ("zone = [[4", "qqq = [[4", 23, "unknown key `qqq`"),
        ("may_hide = true", "may_hide = 'yes'", 25, "`true` or `false`"),
    ] {
        let found = faults(&slipped(RAID, &[(right, wrong)]));
        let own = found.iter().filter(|(at, message)| *at == line && message.contains(words));
        // A key that is nothing like the one it replaces leaves that one missing.
        let others = found.iter().filter(|(_, message)| !message.starts_with("missing key"));
        assert_eq!((own.count(), others.count()), (1, 1), "{wrong}: {found:#?}");
    }
}

#[test]
fn a_plain_slip_is_read_as_it_was_meant_so_what_lies_behind_it_is_found() {
    let slips = [
        ("hiding_places", "hiding_plcaes"),
        ("[0, 30]", "[5, 30]"),
        ("'riflemen'", "'riflmen', fixed = true"),
    ];
    let expected =
        [(11, "`hiding_places`?"), (11, "on its edge"), (26, "only guns"), (26, "`riflemen`?")];
    assert_faults(RAID, &slips, &expected);
}

#[test]
fn one_unit_may_have_several_faults_and_parse_gives_the_first_in_the_file() {
    let slips =
        [("stands = 4", "stands = 0, facing = 'up', points = -1"), ("turns = 4", "turns = 0")];
    let expected = [(4, "`turns`"), (19, "`stands`"), (19, "compass point"), (19, "`points`")];
    assert_faults(RAID, &slips, &expected);
    let first = Scenario::parse(&slipped(RAID, &slips)).err().unwrap().to_string();
    assert!(first.starts_with("mine.toml, line 4: `turns`"), "{first}");
}

#[test]
fn a_lost_boat_or_station_takes_nothing_with_it() {
    let text = Scenario::built_in_toml("bungstarter").unwrap();
    for (right, wrong) in [
        ("type = \"launch\"", "type = \"zeppelin\""),
        ("name = \"Victoria\"", "qqq = \"Victoria\""),
        ("station = [", "station = [1, "),
        ("\"river\"", "\"water\""),
    ] {
        let found = faults(&slipped(text, &[(right, wrong)]));
        assert_eq!(found.len(), 1, "{found:#?}");
    }
}

#[test]
fn a_later_format_is_refused_for_that_alone() {
    assert_faults(RAID, &[("format = 1", "format = 2\nevents = []")], &[(1, "reads `format = 1`")]);
}

#[test]
fn a_draft_with_faults_keeps_all_that_could_be_read() {
    let slips = [
        ("'ford'", "'crossing'"),
        ("'askaris'", "'tanks'"),
        ("'Raiders'\nzone", "'Raiders'\nzoen"),
    ];
    let faults = Scenario::check(&slipped(RAID, &slips)).err().unwrap();
    let board = faults.sketch().unwrap().board();
    assert_eq!(
        (board.terrain.features().len(), board.sides.each_ref().map(|side| side.units)),
        (1, [1, 2])
    );
    assert!(board.sides[1].zone.is_some());
}

#[test]
fn a_file_with_nothing_but_its_rules_is_still_a_draft() {
    for rules in sandtable_engine::rule_sets() {
        let faults =
            Scenario::check(&Source::new("", &format!("rules = '{rules}'"))).err().unwrap();
        let missing =
            faults.errors().iter().filter(|fault| fault.to_string().contains("missing key"));
        assert_eq!(
            (missing.count(), faults.errors().len(), faults.sketch().is_some()),
            (5, 5, true)
        );
    }
}

#[test]
fn a_unit_of_any_rule_set_may_have_a_zone_of_its_own() {
    let zone = |corners| [("type = 'riflemen'", corners)];
    assert_faults(RAID, &zone("type = 'riflemen', zone = [[0, 26], [12, 34]]"), &[]);
    assert_faults(
        RAID,
        &zone("type = 'riflemen', zone = [[0, 26], [1, 27]]"),
        &[(26, "too small")],
    );
}
