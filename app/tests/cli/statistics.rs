//! Results that would mislead: intervals that claim too much, and experiments that are not what they seem.

use crate::Desk;
use serde_json::Value;

fn desk() -> Desk {
    let desk = Desk::with_samples();
    for case in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let case = case.unwrap();
        desk.write(case.file_name().to_str().unwrap(), std::fs::read(case.path()).unwrap());
    }
    desk
}

fn width(figure: &Value) -> f64 {
    figure["high"].as_f64().unwrap() - figure["low"].as_f64().unwrap()
}

/// A study of `scruby-outpost` with a factor for each path, and one value for it.
fn study(desk: &Desk, factors: &[(&str, &str)]) {
    let factors = factors
        .iter()
        .map(|(path, value)| format!("[[vary]]\nset = '{path}'\nvalues = [{value}]\n"));
    let head = "format = 1\nscenario = 'scruby-outpost'\ngames = 2\n";
    desk.write("s.toml", head.to_owned() + &factors.collect::<String>());
}

#[test]
fn four_wins_do_not_rule_out_an_even_match() {
    // The lower end is 2.5 / (2.5 + 3.84), which is odds of 0.651.
    let out = Desk::new().run("stats --wdl 4,0,0").out;
    assert!(out.contains("(0.3942 to 1.0000)") && out.contains("(-74.6 to no limit)"), "{out}");
}

#[test]
fn one_draw_does_not_make_two_pools_comparable() {
    // The draw says little more than one game would: the gap has an error near 2 logits, and each
    // pool is half the gap from the mean, so 1.96 errors are some 300 Elo either way.
    let rated = desk().json("rate pools-one-draw.csv");
    let ratings = rated["ratings"].as_array().unwrap();
    assert!(ratings.iter().all(|one| (550.0..750.0).contains(&width(one))), "{rated}");
}

#[test]
fn a_name_is_one_player_however_it_is_spaced_and_cannot_play_itself() {
    let desk = Desk::new();
    desk.write("games.csv", "a,b,result\nAl Roy,Bo,1\nBo.,Al.  Roy,1\nal\u{a0}roy,Bo,0\n");
    let ratings = desk.json("rate games.csv")["ratings"].take();
    assert!(ratings.as_array().unwrap().len() == 2 && ratings[1]["agent"] == "Al Roy");
    desk.write("self.csv", "a,b,result\nAl Roy,Bo,1\nAl Roy,al  roy,1\n");
    desk.refuses("rate self.csv", 2, "line 3: `Al Roy` cannot play against itself");
}

#[test]
fn an_export_is_rated_as_its_database_is() {
    let desk = desk();
    desk.json("export results-1.db --csv games.csv");
    let [stored, exported] =
        ["results-1.db", "games.csv"].map(|file| desk.json(&format!("rate {file}")));
    for key in ["ratings", "advantages"] {
        assert_eq!(stored[key], exported[key]);
    }
}

#[test]
fn rows_that_share_a_pair_or_a_seed_count_as_one_throw_of_the_dice() {
    // 200 results, each written four times. A coin thrown 200 times has a logit with an error of
    // 0.1414, and 1.972 of those, shared between two players, are 24.2 Elo either way.
    let desk = Desk::new();
    for (column, label, wide) in [("pair", "", 48.4), ("Seed", "'s", 48.4), ("note", "", 24.1)] {
        let rows = (0..800).map(|row| format!("Al,Bo,{},{label}{}\n", row % 2, row % 200));
        desk.write("games.csv", format!("a,b,result,{column}\n{}", rows.collect::<String>()));
        let rating = desk.json("rate games.csv")["ratings"][0].take();
        assert!((width(&rating) - wide).abs() < 0.2, "{column}: {rating}");
    }
}

#[test]
fn a_study_whose_games_all_agree_still_has_its_doubts() {
    let desk = desk();
    study(&desk, &[("agents.1", "'stand'"), ("agents.2", "'stand'"), ("turns", "1, 2")]);
    let found = desk.json("study s.toml --games 30");
    for row in [&found["cells"][0], &found["cells"][1], &found["effects"][0]] {
        assert!(width(&row["score"]) > 0.1 && width(&row["lead"]) > 1.0, "{row}");
    }
}

#[test]
fn no_command_begins_a_battle_that_troops_would_miss() {
    let desk = desk();
    desk.refuses("study crowded.toml", 2, "too small for its troops: ");
    desk.refuses("study crowded.toml", 2, "regiments = ");
    desk.write("full.toml", desk.read("defile.toml").replace("count = 2", "count = 16"));
    desk.write("t.toml", "format = 1\nscenarios = ['full.toml']\nagents = ['doctrine', 'greedy']");
    for command in [
        "battle full.toml doctrine doctrine",
        "balance full.toml",
        "tournament t.toml",
        "tournament --scenario full.toml --agent doctrine --agent greedy",
        "play full.toml --text",
    ] {
        desk.refuses(command, 2, "line 13: this zone is too small for its troops: spearmen");
    }
}

#[test]
fn balance_stops_at_the_size_that_the_zone_holds_and_says_so() {
    let desk = desk();
    desk.write(
        "strong.toml",
        desk.read("defile.toml").replace("count = 4", "count = 4, stands = 12"),
    );
    let found = desk.json("balance strong.toml --games 8");
    assert!(found["too_large"].as_str().unwrap().contains("no room"), "{found}");
}

#[test]
fn two_factors_cannot_set_one_thing_by_any_spelling() {
    let desk = desk();
    desk.refuses(
        "study one-thing-twice.toml",
        2,
        "an earlier factor sets this too, as `agents.Zulu`",
    );
    let stands = ("sides.Zulu.units.spearmen.stands", "6");
    for factors in [
        [stands, ("sides.2.units.1.stands", "8")],
        [stands, ("sides.*.units.*.stands", "2")],
        [stands, ("sides.zulu.units", "[{ type = 'spearmen' }]")],
        [("sides.zulu.units", "[{ type = 'spearmen' }]"), stands],
        [("tables.regulars:open.fire_per_kill", "6"), ("tables.Regulars:Open.fire-per-kill", "8")],
        [("scenario", "'scruby-column'"), ("scenario", "'scruby-square'")],
        [("agents.Zulu", "'doctrine:rush'"), ("sides.2.doctrine", "'horns'")],
    ] {
        study(&desk, &factors);
        desk.refuses("study s.toml", 2, "line 7: ");
        desk.refuses("study s.toml", 2, "an earlier factor sets this too");
    }
    study(
        &desk,
        &[
            stands,
            ("sides.2.units.1.points", "2"),
            ("agents.1", "'greedy'"),
            ("agents.2", "'greedy'"),
        ],
    );
    desk.json("study s.toml");
}

#[test]
fn a_grid_past_the_limit_is_refused_before_its_levels_are_looked_at() {
    let desk = desk();
    study(&desk, &[("turns", &"1,".repeat(100_000))]);
    desk.refuses("study s.toml", 2, "a grid of 100000 cells; the limit is 500");
}

#[test]
fn balance_changes_a_number_and_nothing_else() {
    let desk = desk();
    let found = desk.json("balance commented.toml --games 20 --out even.toml");
    let stands = found["nearest"]["strength"].as_u64().unwrap() / 2;
    let meant = desk.read("commented.toml").replace("stands = 16", &format!("stands = {stands}"));
    assert_ne!(stands, 16);
    assert_eq!(desk.read("even.toml"), meant);
}

#[test]
fn an_edited_result_is_replaced_only_when_asked_and_a_closed_pipe_loses_none() {
    let desk = desk();
    for (line, file) in [
        ("balance commented.toml --games 4 --out even.toml", "even.toml"),
        ("study study-1.toml --games 2 --out here", "here/losses.csv"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        desk.command(line).stdout(writer).output().unwrap();
        let written = desk.read(file);
        desk.write(file, format!("{written}# mine"));
        desk.refuses(line, 2, "already exists");
        assert!(desk.read(file).ends_with("# mine"));
        desk.json(&format!("{line} --force"));
        assert_eq!(desk.read(file), written);
    }
}

#[test]
fn a_weight_that_is_never_read_cannot_be_studied() {
    let desk = desk();
    for (factor, why) in [
        (("sides.Zulu.weights.warriors.dig", "0, 5"), "never reads the weight `dig` of `warriors`"),
        (("sides.Zulu.weights.Warriors", "{ close = 1, Dig = 5 }"), "never reads the weight `dig`"),
        (
            ("sides.Zulu.weights.armour.advance", "0, 5"),
            "never reads the weight `advance` of `armour`",
        ),
    ] {
        study(&desk, &[factor]);
        desk.refuses("study s.toml", 2, why);
    }
    // A scenario that has one is played and studied as ever, and `check` points it out.
    desk.write("idle.toml", desk.read("commented.toml").replace("cover = 0.5", "dig = 0.5"));
    desk.json("battle idle.toml doctrine doctrine");
    study(&desk, &[("scenario", "'idle.toml'"), ("sides.1.weights.line.advance", "0, 5")]);
    desk.json("study s.toml");
    desk.refuses("check idle.toml", 2, "never reads the weight `dig` of `line`");
}
