//! Records and saves: they replay, they notice tampering, and those of every format still open.

use crate::Desk;
use serde_json::{Value, json};

type Edit = fn(&mut Value);

fn edited(desk: &Desk, name: &str, edit: impl FnOnce(&mut Value)) {
    let mut record: Value = serde_json::from_str(&desk.read(name)).unwrap();
    edit(&mut record);
    desk.write("edited.json", serde_json::to_string_pretty(&record).unwrap());
}

#[test]
fn a_record_stands_alone_and_replays_to_its_digest() {
    let desk = Desk::with_samples();
    let battle = desk.json("battle scenario-1.toml doctrine greedy --record game.json");
    std::fs::remove_file(desk.path("scenario-1.toml")).unwrap();
    for line in ["replay game.json", "replay game.json --verify"] {
        let replay = desk.json(line);
        assert!(
            ["winner", "score", "steps", "digest"].iter().all(|key| replay[key] == battle[key])
        );
    }
    let told = desk.run("replay game.json --reasons").out;
    assert!(
        told.contains("--- Turn 1 of 4 ---")
            && told.contains("[G1] ")
            && told.contains("The battle is over")
    );
}

/// They were played under revision 1 of the rules, so they are told and go on, but need not verify.
#[test]
fn the_samples_of_format_1_still_open() {
    let desk = Desk::with_samples();
    for (rules, digest) in [
        ("", "7a9583c8d2bffdf6"),
        ("tafelblitz-", "13937fe9706dd943"),
        ("sword-", "4c39846ae8e29422"),
    ] {
        let record = desk.json(&format!("replay {rules}record-1.json"));
        assert_eq!((&record["finished"], &record["digest"]), (&json!(true), &json!(digest)));
        let resumed =
            desk.typing(&format!("play --text --resume {rules}save-1.json"), &"1\n".repeat(200));
        assert!(resumed.out.contains("The battle is over"), "{}", resumed.err);
        assert_eq!(desk.json(&format!("replay {rules}save-1.json"))["finished"], true);
    }
    desk.refuses("replay sword-record-1.json --verify", 1, "it was played under 1");
}

#[test]
fn the_samples_of_format_2_still_open() {
    let desk = Desk::with_samples();
    for rules in ["scruby", "tafelblitz", "sword"] {
        assert_eq!(desk.json(&format!("replay {rules}-record-2.json"))["finished"], true);
        assert_eq!(desk.json(&format!("replay {rules}-save-2.json"))["finished"], false);
        let resume = format!("play --text --resume {rules}-save-2.json");
        let resumed = desk.typing(&resume, &"1\n".repeat(200));
        assert!(resumed.out.contains("The battle is over"), "{}", resumed.err);
    }
}

#[test]
fn tampering_fails_verification() {
    let desk = Desk::with_samples();
    desk.json("battle scenario-1.toml doctrine greedy --record game.json");
    let edits: [(Edit, &str); 3] = [
        (|record| record["digest"] = json!("0"), "give the digest"),
        (|record| record["state"]["points"][0] = json!(999), "stored state"),
        (
            |record| {
                record["steps"]
                    .as_array_mut()
                    .unwrap()
                    .iter_mut()
                    .for_each(|step| step["dice"] = json!([]))
            },
            "a throw is needed",
        ),
    ];
    for (edit, message) in edits {
        edited(&desk, "game.json", edit);
        desk.refuses("replay edited.json --verify", 1, message);
    }
}

#[test]
fn a_record_from_other_rules_is_told_from_its_events_and_says_so() {
    let desk = Desk::with_samples();
    edited(&desk, "record-1.json", |record| {
        record["revision"] = json!(0);
        record["tables"]["askaris:open"]["fire_per_kill"] = json!(0.5);
        record["tables"]["points"]["spearmen"] = json!(9);
        record["tables"].as_object_mut().unwrap().remove("morale");
    });
    assert_eq!(desk.run("replay edited.json").out, desk.run("replay record-1.json").out);
    desk.refuses("replay edited.json --verify", 1, "The revision of the rules differs");
}

#[test]
fn a_broken_record_is_refused_with_the_cause() {
    let desk = Desk::with_samples();
    let lines: Vec<_> = desk.read("record-1.json").lines().take(30).map(String::from).collect();
    desk.write("cut.json", lines.join("\n"));
    desk.refuses("replay cut.json", 2, "cut.json, line 30");
    desk.refuses("replay scenario-1.toml", 2, "is not a record");
    edited(&desk, "record-1.json", |record| record["format"] = json!(3));
    desk.refuses("replay edited.json", 2, "format 3");
    edited(&desk, "scruby-save-2.json", |save| save["state"]["units"][0]["strength"] = json!(200));
    desk.refuses("play --text --resume edited.json", 2, "is damaged");
    edited(&desk, "save-1.json", |save| save["state"]["bodies"][0]["stands"] = json!(200));
    desk.refuses("play --text --resume edited.json", 2, "is damaged");
}
