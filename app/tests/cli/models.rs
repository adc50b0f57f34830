//! `policy`, `zero`, and as much of `train` as needs no libtorch.

use crate::Desk;

#[test]
fn a_model_of_format_one_still_plays() {
    let desk = Desk::with_samples();
    let [stored, shipped] = ["policy:model=model-1.safetensors", "policy"]
        .map(|agent| desk.json(&format!("battle scruby-outpost {agent} random --seed 1")));
    assert!(stored["winner"] == "British" && stored["forfeit"].is_null());
    assert_ne!(stored["digest"], shipped["digest"]);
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
        ("--rules scruby --out run --hold-out bungstarter", "scenario of this rule set"),
        ("--rules sword --out new --from model-1.safetensors", "trained for `scruby`"),
        ("--rules sword --out .", "holds other things"),
    ] {
        desk.refuses(&format!("train {flags}"), 2, message);
    }
    assert!(desk.read("run/run.json") == plan && !desk.path("new").exists());
}
