//! Wrong names and broken files get a clear error; files that are merely untidy get none.

use crate::Desk;

#[test]
fn an_unknown_name_gets_the_nearest_valid_one() {
    let desk = Desk::new();
    for (line, meant) in [
        ("battle scruby-outpst random random", "scruby-outpost"),
        ("battle random:scrubby:1 random random", "scruby"),
        ("battle scruby-outpost gredy random", "greedy"),
        ("battle scruby-outpost doctrine:horn random", "horns"),
        ("battle scruby-outpost horns random", "doctrine:horns"),
        ("battle scruby-outpost mcts:sim=4 random", "sims"),
        ("play --text --side zulus", "Zulu"),
        ("odds scrby --by regulars --at spearmen --range 1", "scruby"),
        ("odds scruby --by regular --at spearmen --range 1", "regulars"),
        ("odds scruby --by regulars:close --at spearmen --range 1", "closed"),
        ("odds scruby --by regulars --at spearmen --range 1 --cover buidling", "building"),
    ] {
        desk.refuses(line, 2, &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn impossible_values_are_refused() {
    let desk = Desk::new();
    for (line, message) in [
        ("battle scruby-outpost mcts:sims=0 random", "from 1 to"),
        ("battle scruby-outpost mcts:sims=4,ms=4 random", "just one"),
        ("battle scruby-outpost random:fast random", "no settings"),
        ("battle random:scruby:x random random", "random:RULES:SEED"),
        ("battle missing.toml random random", "cannot read missing.toml"),
        ("tournament --scenario scruby-outpost --agent random", "two agents"),
        ("tournament --scenario scruby-outpost --agent random --agent random --pairs 0", "--pairs"),
        ("odds scruby --by regulars*0 --at spearmen --range 1", "from 1 to 60"),
        ("odds scruby --by regulars --at spearmen --range -1", "from 0 to"),
        ("odds scruby --by regulars --at spearmen --range nan", "from 0 to"),
    ] {
        desk.refuses(line, 2, message);
    }
    desk.refuses(
        "battle scruby-outpost random random --record no/such/folder.json",
        2,
        "in one that does not exist",
    );
}

#[test]
fn a_broken_scenario_gets_its_line() {
    let desk = Desk::with_samples();
    let sound = desk.read("scenario-1.toml");
    for (right, wrong, message) in [
        ("format = 1", "format = 2", "reads `format = 1`"),
        ("turns = 4", "turns = 0", "from 1 to 200"),
        ("turns = 4", "turns = 4.5", "whole number"),
        ("turns = 4", "turns = = 4", ""),
        ("table = [48, 48]", "table = [48, 48, 48]", "[width, depth]"),
        ("table = [48, 48]", "table = [48, nan]", "is not a number"),
        ("kind = \"woods\"", "kind = \"wods\"", "did you mean `woods`?"),
        ("radius = 4 }", "raduis = 4 }", "did you mean `radius`?"),
        (", radius = 4 }", " }", "give it one shape"),
        ("at = [24, 22]", "at = [24, 50]", "on the table"),
        ("at = [24, 22]", "at = [10, 4]", "in a river"),
        ("held_by = \"Guards\"", "held_by = \"Gards\"", "did you mean `Guards`?"),
        ("type = \"regulars\"", "type = \"regullars\"", "did you mean `regulars`?"),
        ("formation = \"open\"", "formation = \"mass\"", "unknown formation"),
        ("stands = 16", "stands = 61", "from 1 to 60"),
        ("at = [30, 12]", "at = [30, 4]", "in a river"),
        ("type = \"spearmen\"", "type = \"cavalry\"", "only spearmen may hide"),
        ("fire_per_kill = 9", "fire_per_kill = 0", "from 0.1 to 100"),
        ("fire_per_kill = 9", "fire_per_kil = 9", "did you mean `fire_per_kill`?"),
        ("remainders = \"dice\"", "remainders = \"dorp\"", "did you mean `drop`?"),
    ] {
        let line = 1 + sound.lines().position(|line| line.contains(right)).unwrap();
        desk.write("broken.toml", sound.replacen(right, wrong, 1));
        desk.refuses("battle broken.toml random random", 2, &format!("broken.toml, line {line}: "));
        desk.refuses("battle broken.toml random random", 2, message);
    }
    desk.write("latin.toml", b"format = 1\n# caf\xe9\n");
    desk.refuses("battle latin.toml random random", 2, "line 2: this is not UTF-8");
}

#[test]
fn a_character_that_only_looks_right_is_named_in_every_kind_of_file() {
    let desk = Desk::with_samples();
    for (line, cause) in [
        ("seed =\u{a0}1", "no-break"),
        ("\u{a0}\u{a0}seed = 1", "no-break"),
        ("title = “A war”", "curly quote"),
        ("title = \"A war”", "curly quote"),
        ("seed = [–1, 2]", "long dash"),
        ("title = \"“A” – war\" again # isn’t it", "unexpected key"),
    ] {
        let text = |sample| format!("{line}\n{}", desk.read(sample));
        for (sample, command) in [
            ("scenario-1.toml", "check"),
            ("campaign-1.toml", "check"),
            ("study-1.toml", "study"),
            ("tournament-1.toml", "tournament"),
        ] {
            desk.write("pasted.toml", text(sample));
            desk.refuses(&format!("{command} pasted.toml"), 2, cause);
        }
    }
}

#[test]
fn an_untidy_scenario_plays_the_same_game() {
    let desk = Desk::with_samples();
    let (tidy, game) =
        (desk.read("scenario-1.toml"), desk.json("battle scenario-1.toml doctrine doctrine"));
    let utf16: Vec<u8> =
        format!("\u{feff}{tidy}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let retyped = tidy
        .replace("\"regulars\"", "\" Regulars \"")
        .replace("turns = 4", "turns = 4.0")
        .replace("radius = 5", "radius = \"12.7 cm\"");
    for untidy in [
        format!("\u{feff}{}", tidy.replace('\n', "\r\n")).into_bytes(),
        utf16,
        retyped.into_bytes(),
    ] {
        desk.write("Ünterwegs.toml", untidy);
        assert_eq!(desk.json("battle Ünterwegs.toml doctrine doctrine"), game);
    }
}

#[test]
fn names_in_a_scenario_cannot_command_the_terminal() {
    let desk = Desk::with_samples();
    desk.write("loud.toml", desk.read("scenario-1.toml").replace("Guards", "Gu\\u001b[2Jards"));
    let run = desk.run("battle loud.toml random random");
    assert!(run.status == 0 && run.out.contains("[2Jards") && !run.out.contains('\u{1b}'));
}
