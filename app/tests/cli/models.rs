//! `policy`, `zero`, and as much of `train` as needs no libtorch.

use crate::Desk;

#[test]
fn a_model_of_each_version_still_plays() {
    let desk = Desk::with_samples();
    let game = |agent: &str| desk.json(&format!("battle scruby-outpost {agent} random --seed 1"));
    for version in [1, 2] {
        let stored = game(&format!("policy:model=model-{version}.safetensors"));
        assert!(stored["winner"] == "British" && stored["forfeit"].is_null());
        assert_ne!(stored["digest"], game("policy")["digest"]);
    }
}

#[test]
fn the_commander_plays_with_the_network_or_another_or_none() {
    let desk = Desk::with_samples();
    let settings = [
        "network=off",
        "network=orders",
        "network=values",
        "network=plans+games",
        "model=model-2.safetensors",
    ];
    let games = settings.map(|setting| {
        desk.json(&format!(
                "battle scruby-outpost commander:level=3,{setting} doctrine --seed 1"
            ))["digest"]
                .clone()
    });
    assert!(!games[1..].contains(&games[0]), "{games:?}");
}

#[test]
fn zero_repeats_its_game_on_any_number_of_threads() {
    let desk = Desk::new();
    let game = |threads| {
        desk.json(&format!("battle sword-skirmish zero:sims=32,threads={threads} policy --seed 3"))
    };
    assert_eq!(game(1)["digest"], game(2)["digest"]);
}

#[test]
fn a_model_that_cannot_play_is_refused_before_any_game() {
    let desk = Desk::with_samples();
    let model = std::fs::read(desk.path("model-1.safetensors")).unwrap();
    desk.write("short.safetensors", &model[..model.len() / 2]);
    let other = "policy:model=model-1.safetensors";
    for (line, message) in [
        ("battle scruby-outpost zero:model=short.safetensors random", "it is cut short"),
        ("battle scruby-outpost policy:model=. random", "it is not a file"),
        ("battle scruby-outpost policy:sims=4 random", "setting `sims`"),
        (
            "battle scruby-outpost commander:network=off,model=model-1.safetensors random",
            "no use for a `model`",
        ),
        (
            "battle sword-skirmish commander:model=model-1.safetensors random",
            "trained for `scruby`",
        ),
        ("battle scruby-outpost commander:network=order random", "did you mean `orders`"),
        ("battle pig zero random", "there is no network for that"),
        (&format!("battle sword-skirmish {other} random"), "trained for `scruby`"),
        (&format!("play sword-skirmish --text --opponent {other}"), "trained for `scruby`"),
        (
            &format!("tournament --scenario sword-skirmish --agent random --agent {other}"),
            "trained for `scruby`",
        ),
    ] {
        desk.refuses(line, 2, message);
    }
}

#[test]
fn a_tournament_does_not_resume_with_another_model_in_the_same_file() {
    let desk = Desk::with_samples();
    let line = "tournament --scenario scruby-outpost --agent random --pairs 2 --out games.db \
                --agent policy:model=model-1.safetensors";
    desk.json(line);
    let mut model = std::fs::read(desk.path("model-1.safetensors")).unwrap();
    let last = model.len() - 4;
    model[last] ^= 1;
    desk.write("model-1.safetensors", model);
    desk.refuses(line, 2, "the model in a file that an agent names is different");
}

#[test]
#[cfg(not(feature = "train"))]
fn training_without_libtorch_says_how_to_get_it() {
    let desk = Desk::new();
    desk.refuses("train --rules sword --out run", 1, "`scripts/training.sh` installs libtorch");
    assert!(!desk.path("run").exists());
}

#[test]
fn shards_of_self_play_share_out_the_battles() {
    let desk = Desk::new();
    desk.json(
        "train --rules Scruby --scenario scruby-outpost --out run --generations 0 --battles 3",
    );
    let battles = |shard| desk.json(&format!("train --rules scruby --out run --shard {shard}"));
    assert_eq!(["2/2", "1/2", "1/1"].map(|shard| battles(shard)["battles"].clone()), [1, 2, 0]);
}

#[test]
fn a_run_takes_its_rules_from_a_book_or_a_scenario_and_can_leave_a_rule_set_out() {
    let desk = Desk::new();
    desk.write("mine.toml", "format = 1\nname = \"mine\"\nextends = \"musket\"\n");
    let plan = |flags: &str, out: &str| {
        desk.json(&format!("train {flags} --from shipped --out {out} --generations 0 --battles 2"));
        assert_eq!(desk.json(&format!("train --out {out} --shard 1/2"))["battles"], 1);
        serde_json::from_str::<serde_json::Value>(&desk.read(&format!("{out}/run.json"))).unwrap()["plan"].clone()
    };
    assert_eq!(plan("--rules mine.toml", "book")["rules"], "mine");
    assert_eq!(plan("--scenario patrol-hamlet", "battle")["rules"], "patrol");
    let all = plan("--rules all --hold-out musket --books mine.toml", "all").to_string();
    assert!(
        all.contains("patrol-hamlet") && all.contains("mine.toml") && !all.contains("musket"),
        "{all}"
    );
}

#[test]
fn a_bad_plan_is_refused_and_changes_nothing() {
    let desk = Desk::with_samples();
    desk.json("train --rules scruby --out run --generations 0");
    let plan = desk.read("run/run.json");
    for (flags, message) in [
        ("--rules sward --out new", "did you mean `sword`"),
        ("--rules calibration --out new", "rule set"),
        ("--rules sword --out run", "`rules` as scruby"),
        ("--rules scruby --out run --seed 2", "`seed` as 1"),
        ("--rules scruby --out run --width 48", "`width` must be one of"),
        ("--rules scruby --out run --generated NaN", "`generated` must be from 0 to 1"),
        ("--rules scruby --out run --scenario bungstarter", "is a game of `sword`"),
        ("--rules scruby --out run --hold-out bungstarter", "scenario or rule set of this run"),
        ("--out new", "give `--rules` or `--scenario`"),
        ("--scenario pig --out new", "is not a battle"),
        ("--rules none.toml --out new", "none.toml"),
        ("--rules sword --out new --from model-1.safetensors", "trained for `scruby`"),
        ("--rules sword --out .", "holds other things"),
    ] {
        desk.refuses(&format!("train {flags}"), 2, message);
    }
    assert!(desk.read("run/run.json") == plan && !desk.path("new").exists());
}
