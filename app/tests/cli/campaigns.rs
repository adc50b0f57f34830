//! Campaigns between agents, and the faults of their files.

use crate::Desk;
use sandtable_engine::Source;
use sandtable_session::campaign::Progress;
use serde_json::{Value, json};

const SAMPLE: &str = "campaign-1.toml";
const DOCTRINES: &str = "--agent doctrine --agent doctrine";

/// A desk whose `my.toml` is the sample with these changes.
fn edited(changes: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_samples();
    let change = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    desk.write("my.toml", changes.iter().fold(desk.read(SAMPLE), change));
    desk
}

fn record(desk: &Desk, battle: usize) -> Value {
    serde_json::from_str(&desk.read(&format!("out/battle-{battle}.json"))).unwrap()
}

fn scenario(record: &Value) -> Value {
    json!(record["scenario"].as_str().unwrap().parse::<toml::Table>().unwrap())
}

fn unit<'a>(scenario: &'a Value, name: &str) -> Option<&'a Value> {
    let sides = scenario["sides"].as_array().unwrap().iter();
    sides.flat_map(|side| side["units"].as_array().unwrap()).find(|unit| unit["name"] == name)
}

#[test]
fn each_published_game_has_a_sound_campaign_and_each_rule_set_a_generated_one() {
    let desk = Desk::new();
    let listed = desk.json("list campaigns");
    let rules = Vec::from_iter(listed.as_array().unwrap().iter().map(|it| it["rules"].clone()));
    assert_eq!(rules, ["scruby", "tafelblitz", "sword"]);
    for entry in listed.as_array().unwrap() {
        let name = entry["name"].as_str().unwrap();
        assert_eq!(&desk.json(&format!("check {name}")), entry);
        assert!(
            entry["fewest_battles"].as_u64() >= Some(4) && entry["battles"].as_u64() <= Some(6)
        );
        let played = desk.json(&format!("campaign {name} {DOCTRINES}"));
        assert!((4..=6).contains(&played["battles"].as_array().unwrap().len()), "{played}");
    }
    desk.write("own.toml", include_str!("../../../engine/tests/samples/book-1.toml"));
    for rules in sandtable_engine::rule_sets().chain(["own.toml"]) {
        desk.write("made.toml", desk.run(&format!("new random:{rules}:3 --campaign")).out);
        let made = desk.json(&format!("campaign random:{rules}:3 {DOCTRINES}"));
        assert_eq!(desk.json(&format!("campaign made.toml {DOCTRINES}")), made);
        assert_eq!(made["battles"].as_array().unwrap().len(), 5);
    }
}

#[test]
fn one_seed_gives_one_campaign_however_its_file_was_saved() {
    let desk = Desk::with_samples();
    let play = |file, seed| desk.json(&format!("campaign {file} {DOCTRINES} --seed {seed}"));
    let text = desk.read(SAMPLE).replace("to = \"store\"", "to = \"STORE\"").replace('\n', "\r\n");
    desk.write("windows.toml", format!("\u{feff}{text}"));
    assert_eq!(play("windows.toml", 5), play(SAMPLE, 5));
    assert_ne!(play(SAMPLE, 6)["digest"], play(SAMPLE, 5)["digest"]);
}

#[test]
fn records_stand_alone_and_the_diary_holds_a_report_of_each() {
    let desk = edited(&[("title = \"The Border\"", "title = \"<b>Border</b>\"")]);
    let line = format!("campaign my.toml {DOCTRINES} --out out");
    let played = desk.json(&line);
    let (battles, diary) = (played["battles"].as_array().unwrap(), desk.read("out/diary.html"));
    for (number, battle) in (1..).zip(battles) {
        let replayed = desk.json(&format!("replay out/battle-{number}.json --verify"));
        assert_eq!(replayed["winner"], battle["winner"]);
        assert_eq!(scenario(&record(&desk, number))["name"], battle["scenario"]);
    }
    assert_eq!(diary.matches("<iframe sandbox").count(), battles.len());
    assert!(diary.contains("&lt;b&gt;Border") && !diary.contains("<b>Border"));
    desk.refuses(&line, 2, "already exists");
    assert_eq!(desk.json(&format!("{line} --force")), played);
}

#[test]
fn losses_are_carried_on_and_the_computer_risks_less_early() {
    let desk = edited(&[("wounded = 0.6", "wounded = 0, replacements = 0")]);
    desk.json(&format!("campaign my.toml {DOCTRINES} --out out"));
    let (first, second) = (record(&desk, 1), scenario(&record(&desk, 2)));
    let (units, mut losses) = (first["state"]["units"].as_array().unwrap(), 0);
    let first = scenario(&first);
    let listed =
        [0, 1].into_iter().flat_map(|side| first["sides"][side]["units"].as_array().unwrap());
    for (entry, after) in listed.zip(units) {
        let left = after["strength"].as_i64().unwrap();
        if let Some(again) = unit(&second, entry["name"].as_str().unwrap()) {
            assert_eq!(again["stands"], left, "{entry}");
            losses += entry["stands"].as_i64().unwrap() - left;
        }
    }
    assert!(losses > 0);
    let thrift = |battle: &Value| battle["sides"][0]["thrift"].as_f64().unwrap();
    assert!(thrift(&first) > thrift(&second));
}

#[test]
fn experience_changes_a_units_numbers_in_every_rule_set() {
    let desk = Desk::new();
    for (name, table, usual, key, change) in [
        ("scruby-highlands", "seasoned-askaris:open", "askaris:open", "fire_per_kill", -1.0),
        ("tafelblitz-bridgehead", "seasoned-panther", "panther", "attack", 2.0),
        ("sword-valley", "fire:seasoned-indian", "fire:rifle", "ii", 1.0),
    ] {
        let text = desk.run(&format!("new {name}")).out;
        desk.write("my.toml", text.replace("experience = 2 }", "experience = 3 }"));
        desk.json(&format!("campaign my.toml {DOCTRINES} --out out --force"));
        let tables = &record(&desk, 1)["tables"];
        let number = |table: &str| tables[table][key].as_f64().unwrap_or_else(|| panic!("{table}"));
        assert_eq!(number(table), number(usual) + change, "{name}");
    }
}

#[test]
fn whatever_names_an_absent_unit_is_struck_out_and_the_rest_stays() {
    let desk = edited(&[("forces.British.most = 2", "forces.British.most = 1")]);
    desk.json(&format!("campaign my.toml {DOCTRINES} --out out"));
    let battle = scenario(&record(&desk, 1));
    assert_eq!(unit(&battle, "A Company").unwrap()["type"], "veteran regulars");
    assert_eq!(unit(&battle, "B Company"), None);
    let names = |key: &str| {
        Vec::from_iter(battle[key].as_array().unwrap().iter().map(|it| it["name"].clone()))
    };
    assert_eq!(
        names("events"),
        ["Short of cartridges"],
        "the recall goes, and what follows from it"
    );
    assert_eq!(battle["events"][0]["ammunition"]["units"], json!(["A Company"]));
    assert_eq!(names("victory"), ["Both companies"]);
    assert_eq!(battle["victory"][0]["when"]["destroyed"], json!(["A Company"]));
}

#[test]
fn a_side_with_nobody_left_loses_at_once() {
    let desk = edited(&[
        ("wounded = 0.6", "wounded = 0"),
        ("forces.British.most = 2", "forces.British.most = 3"),
        (
            "events = [\n",
            "events = [\n{ name = \"Guns\", times = 5, bombard = { at = [20, 4], radius = 12, toll = 1 } },\n",
        ),
    ]);
    let run = desk.run(&format!("campaign my.toml {DOCTRINES}"));
    assert!(
        run.out.contains("Zulu wins the campaign. British has nobody left."),
        "{}{}",
        run.out,
        run.err
    );
    assert!(!run.out.contains("\n2. "));
}

#[test]
fn each_fault_has_its_line_and_a_likely_fix() {
    for (old, new, fault) in [
        ("to = \"store\"", "to = \"stoer\"", "did you mean `store`?"),
        ("winner = \"British\"", "winner = \"Britsh\"", "did you mean `British`?"),
        ("worth = 2", "wroth = 2", "did you mean `worth`?"),
        ("forces.British.most = 2", "forces.British.most = 0", "must be a number from 1 to 40"),
        ("worth = 2", "next = [{ to = \"drift\" }]", "leads back to `drift`, in a loop"),
        ("{ to = \"store\" }", "{ winner = \"Zulu\", to = \"store\" }", "no branch follows a draw"),
        ("type = \"spearmen\"", "type = \"spearman\"", "did you mean `spearmen`?"),
        ("name = \"B Company\"", "name = \"a company\"", "another unit is called `a company`"),
        ("fire_per_kill = -1", "fire_per_kil = -1", "did you mean `fire_per_kill`?"),
        ("kind = \"woods\"", "kind = \"wods\"", "did you mean `woods`?"),
        ("destroyed = \"B Company\"", "destroyed = \"B Compnay\"", "did you mean `B Company`?"),
        ("\"scruby-outpost\"", "\"scruby-outpots\"", "did you mean `scruby-outpost`?"),
        ("\"scruby-outpost\"", "\"sword-pass\"", "not a scenario of `scruby`"),
        ("[[4, 1], [36, 8]]", "[[4, 1], [5, 2]]", "zone"),
    ] {
        let desk = edited(&[(old, new)]);
        let text = desk.read(SAMPLE);
        let line = text[..text.find(old).unwrap()].lines().count().max(1);
        let line = line + usize::from(text[..text.find(old).unwrap()].ends_with('\n'));
        desk.refuses("check my.toml", 2, fault);
        desk.refuses(
            &format!("campaign my.toml {DOCTRINES}"),
            2,
            &format!("my.toml, line {line}: "),
        );
    }
    let stranded = edited(&[("[\"kraal\", \"store\"]", "\"store\"")]);
    stranded.refuses("check my.toml", 2, "no path leads to `kraal`");
    let later = edited(&[("format = 1", "format = 2")]);
    later.refuses("check my.toml", 2, "a campaign of format 2");
    let unit = "{ name = \"Scouts\", type = \"riflemen\", stands = 8 },";
    let many =
        String::from_iter((0..40).map(|number| unit.replace("Scouts", &format!("U {number}"))));
    edited(&[(unit, &many)]).refuses("check my.toml", 2, "the limit is 40 units a side");
}

#[test]
fn a_scenario_beside_the_campaign_is_found_and_has_its_own_faults() {
    let desk = edited(&[("\"scruby-outpost\"", "\"beside.toml\"")]);
    let outpost = sandtable_engine::Scenario::built_in_toml("scruby-outpost").unwrap();
    std::fs::create_dir(desk.path("war")).unwrap();
    desk.write("war/my.toml", desk.read("my.toml"));
    desk.refuses("check war/my.toml", 2, "cannot read");
    desk.write("war/beside.toml", outpost.replace("turns = 8", "turms = 8"));
    desk.refuses("check war/my.toml", 2, "beside.toml, line 14: unknown key `turms`");
    desk.write("war/beside.toml", outpost);
    let play = |file| desk.json(&format!("campaign {file} {DOCTRINES}"));
    assert_eq!(play("war/my.toml"), play(SAMPLE));
}

#[test]
fn a_wrong_name_or_count_of_agents_is_refused() {
    let desk = Desk::with_samples();
    desk.refuses(&format!("campaign sword-valey {DOCTRINES}"), 2, "did you mean `sword-valley`?");
    desk.refuses(&format!("campaign random:sword {DOCTRINES}"), 2, "random:RULES:SEED");
    desk.refuses(&format!("campaign scenario-1.toml {DOCTRINES}"), 2, "is not a campaign");
    desk.refuses("campaign sword-valley --agent doctrine", 2, "give --agent twice");
}

#[test]
fn a_save_of_format_1_opens_and_a_garbled_one_is_refused() {
    let text = Desk::with_samples().read("campaign-save-1.json");
    let resume = |text: &str| Progress::resume(&Source::new("save", text));
    let mut progress = resume(&text).unwrap();
    assert_eq!(progress.screen().course.len(), 1);
    progress.march(vec![2]).unwrap();
    let battle = progress.engagement().unwrap().scenario().unwrap();
    assert_eq!(battle.board().title, "The Outpost at the Drift");
    assert_eq!(resume(&progress.save()).unwrap().save(), progress.save());
    for (old, new, fault) in [
        ("\"format\": 1", "\"format\": 2", "format 2"),
        ("\"battle\": 0", "\"battle\": 9", "damaged"),
        ("\"full\": 10", "\"full\": 0", "damaged"),
    ] {
        let error = resume(&text.replacen(old, new, 1)).err().unwrap();
        assert!(error.to_string().contains(fault), "{error}");
    }
}
