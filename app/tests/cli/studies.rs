//! Studies, and the search for an even battle.

use crate::Desk;
use serde_json::{Value, json};
use std::path::Path;

fn mean(figure: &Value) -> f64 {
    figure["mean"].as_f64().unwrap()
}

#[test]
fn the_sample_of_format_1_gives_cells_effects_losses_and_maps() {
    let desk = Desk::with_samples();
    let found = desk.json("study study-1.toml --out here");
    let (cells, effects) = (&found["cells"], &found["effects"]);
    assert_eq!(cells[1]["levels"], json!(["doctrine:rush", "many"]));
    // The guards do worse against many raiders, and an effect is the difference of its cells.
    let within = effects.as_array().unwrap().iter().find(|one| one["within"] == "doctrine:rush");
    let change = mean(&cells[1]["score"]) - mean(&cells[0]["score"]);
    assert!((mean(&within.unwrap()["score"]) - change).abs() < 1e-12 && change < -0.3);
    let losses = desk.read("here/losses.csv");
    assert!(losses.contains("\n2,Guards,melee,") && losses.contains("\n2,Raiders,"), "{losses}");
    assert_eq!(desk.read("here/cells.csv").lines().count(), 5);
    assert_eq!(desk.read("here/report.html").matches("heat side1").count(), 8);
    assert_eq!(desk.json("study study-1.toml --out here --force"), found);
}

#[test]
fn losses_by_cause_add_up_to_the_points_scored() {
    // With no objectives and a point for each stand, the lead is the difference in losses.
    let desk = Desk::with_samples();
    let plain = r#"set = { objectives = [], "sides.*.units.*.points" = 1 }"#;
    let study = format!(
        "format = 1\nscenario = 'scruby-outpost'\ngames = 40\n[[vary]]\nname = 'x'\nlevels = [{{ name = 'y', {plain} }}]"
    );
    desk.write("plain.toml", study);
    let cell = desk.json("study plain.toml")["cells"][0].take();
    let signed = |loss: &Value| if loss["side"] == "Zulu" { mean(loss) } else { -mean(loss) };
    let lead: f64 = cell["losses"].as_array().unwrap().iter().map(signed).sum();
    assert!((lead - mean(&cell["lead"])).abs() < 1e-9 && lead != 0.0, "{cell}");
}

#[test]
fn cells_share_their_seeds() {
    let desk = Desk::with_samples();
    let study = "format = 1\nscenario = 'scenario-1.toml'\ngames = 20\n[[vary]]\nset = 'title'\nvalues = ['a', 'b']";
    desk.write("same.toml", study);
    let effect = desk.json("study same.toml")["effects"][0].take();
    assert_eq!((mean(&effect["score"]), mean(&effect["lead"])), (0.0, 0.0));
    // Other seeds might still part them, in 3.84 games of 18.5 + 3.84.
    assert!((effect["score"]["high"].as_f64().unwrap() - 0.172).abs() < 0.001, "{effect}");
}

#[test]
fn a_fault_in_any_cell_is_found_before_the_first_game() {
    let desk = Desk::with_samples();
    for (good, bad, message) in [
        ("units.spearmen.stands\" = 40", "units.spearmen.stand\" = 40", "`stand`"),
        (
            "Raiders.units.spearmen.stands\" = 40",
            "Raider.units.spearmen.stands\" = 40",
            "`Raiders`",
        ),
        ("= 40", "= 400", "raiders = many"),
        ("\"stand\"]", "\"stnad\"]", "`stand`"),
        ("\"agents.Raiders\"", "\"sides.Raiders.units.spearmen.stands\"", "an earlier factor"),
        ("format = 1", "format = 2", "reads `format = 1`"),
    ] {
        desk.write("bad.toml", desk.read("study-1.toml").replace(good, bad));
        desk.refuses("study bad.toml", 2, message);
    }
    assert!(!desk.path("bad-results").exists());
}

#[test]
fn names_stay_text_in_its_report_and_sheets() {
    let desk = Desk::with_samples();
    let study =
        desk.read("study-1.toml").replace("\"few\"", "\"=<b>'\"").replace("A Sample", "<b>");
    desk.write("study-1.toml", study);
    desk.write(
        "scenario-1.toml",
        desk.read("scenario-1.toml").replace("Copse", "'><b>").replace("Guards", "@<b>"),
    );
    desk.json("study study-1.toml --games 2 --out here");
    assert!(!desk.read("here/report.html").contains("<b>"));
    let cells = desk.read("here/cells.csv");
    assert!(cells.contains(",'=<b>'\n") && cells.contains("\n1,'@<b>,"), "{cells}");
}

#[test]
fn the_shipped_studies_run() {
    let desk = Desk::new();
    let studies = [
        ("spearmen", 27),
        ("joker", 10),
        ("survival", 15),
        ("horns", 12),
        ("farm", 100),
        ("overwatch", 3),
    ];
    for (name, cells) in studies {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../studies/{name}.toml"));
        let output = desk.command("study --games 2").arg(file).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(desk.read(&format!("{name}-results/cells.csv")).lines().count(), 1 + cells);
    }
}

#[test]
fn balance_finds_an_even_size_and_writes_it() {
    let desk = Desk::with_samples();
    let found = desk.json("balance scenario-1.toml --side raiders --games 200 --out even.toml");
    assert!(
        found["found"] == true && (mean(&found["nearest"]["score"]) - 0.5).abs() < 0.15,
        "{found}"
    );
    let check = desk.json(
        "tournament --scenario even.toml --agent doctrine --agent doctrine --pairs 200 --seed 9",
    );
    assert!((check["pairings"][0]["first_side_score"].as_f64().unwrap() - 0.5).abs() < 0.15);
    desk.refuses("balance even.toml --out ./even.toml", 2, "two purposes");
    let probes = desk.json("balance tafelblitz-crossroads --games 8")["probes"].take();
    assert!(probes.as_array().unwrap().iter().is_sorted_by_key(|probe| probe["strength"].as_u64()));
    desk.refuses("balance scenario-1.toml --out save-1.json", 2, "already exists");
}

#[test]
fn shards_merge_into_the_findings_of_a_single_run() {
    let desk = Desk::with_samples();
    let study = "study study-1.toml --games 5 --out here";
    let merge = |files: &str| format!("{study} --merge {files}");
    for number in 1..=3 {
        desk.json(&format!("{study} --shard {number}/3"));
    }
    let [one, two, three] = [1, 2, 3].map(|number| format!("here/shard-{number}-of-3.json"));
    let whole = desk.json(study);
    assert_eq!(desk.json(&merge(&format!("{three} {one} {two} {one}"))), whole);
    desk.refuses(&merge(&format!("{one} {three}")), 2, "missing: shard 2/3");
    desk.refuses(&merge(&one).replace("--games 5", "--games 6"), 2, "of another study");
    desk.refuses(&merge("record-1.json"), 2, "is not a study's shard");
}

#[test]
fn a_shard_of_format_one_merges() {
    let found = Desk::with_samples().json("study study-1.toml --games 2 --merge shard-1.json");
    assert_eq!(found["digest"], "2e823f65d6feeb5c");
}
