//! A stored tournament never goes on across a change of player unasked.
#![cfg(unix)]

use crate::{Desk, Run};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;

const GAMES: &str =
    "--json tournament --scenario connect-four --pairs 2 --threads 1 --agent random";
/// Always takes the first action, and never looks at its arguments.
const FIRST: &str = r#"#!/bin/sh
read start; id=0; choice=0
[ -f imported.sh ] && . ./imported.sh
while read decide; do id=$((id + 1)); echo "{\"id\": $id, \"choice\": $choice}"; done
"#;

fn desk() -> Desk {
    let desk = Desk::with_samples();
    desk.write("bot.sh", FIRST);
    desk.write("weights.txt", "1 2 3");
    desk
}

fn play(desk: &Desk, bot: &str, flags: &str) -> Run {
    desk.command(&format!("{GAMES} {flags} --agent")).arg(bot).output().unwrap().into()
}

#[track_caller]
fn games(run: Run) -> Value {
    serde_json::from_str::<Value>(&run.out).expect(&run.err)["games"].take()
}

#[track_caller]
fn assert_refused(run: Run, why: &str) {
    let is_explained = run.err.contains(why) && run.err.contains("--allow-changed-players");
    assert!(run.status == 2 && is_explained && run.out.is_empty(), "{}", run.err);
}

#[test]
fn a_change_to_any_file_on_a_bots_command_line_is_refused() {
    for (bot, file) in [
        ("exec:sh bot.sh", "bot.sh"),
        ("exec:sh bot.sh weights.txt", "weights.txt"),
        ("exec:sh bot.sh --weights=weights.txt", "weights.txt"),
        ("exec:sh -c 'exec sh bot.sh'", "bot.sh"),
    ] {
        let desk = desk();
        let (first, text) = (play(&desk, bot, "--out t.db").out, desk.read(file));
        let stored = std::fs::read(desk.path("t.db")).unwrap();
        desk.write(file, format!("{text}# edited\n"));
        assert_refused(play(&desk, bot, "--out t.db"), &format!("`{file}` of the player"));
        assert_eq!(std::fs::read(desk.path("t.db")).unwrap(), stored);
        assert_eq!(play(&desk, bot, "--out t.db --allow-changed-players").out, first);
        desk.write(file, text);
        assert_eq!(play(&desk, bot, "--out t.db").out, first);
    }
}

#[test]
fn a_program_on_the_path_is_a_part_of_the_player() {
    let desk = desk();
    std::fs::create_dir(desk.path("bin")).unwrap();
    let (bot, usual) = (desk.path("bin/my-bot"), std::env::var("PATH").unwrap());
    let run = |script: &str| {
        std::fs::write(&bot, script).unwrap();
        std::fs::set_permissions(&bot, PermissionsExt::from_mode(0o755)).unwrap();
        let mut command = desk.command(&format!("{GAMES} --agent exec:my-bot --out t.db"));
        command.env("PATH", format!("{}:{usual}", desk.path("bin").display()));
        Run::from(command.output().unwrap())
    };
    assert_eq!(games(run(FIRST)), 4);
    assert_refused(run(&format!("{FIRST}# rebuilt\n")), "`my-bot` of the player");
}

#[test]
fn a_change_to_what_a_bot_imports_shows_in_its_play() {
    let desk = desk();
    assert_eq!(games(play(&desk, "exec:sh bot.sh", "--out t.db")), 4);
    desk.write("imported.sh", "choice=1");
    assert_refused(play(&desk, "exec:sh bot.sh", "--out t.db"), "no longer play game");
}

#[test]
fn a_bot_that_keeps_a_log_and_does_not_repeat_is_the_same_player() {
    let desk = desk();
    // Each game opens in the next column.
    desk.write("imported.sh", "echo game >> $1; choice=$(($(wc -l < $1) % 7))");
    let bot = "exec:sh bot.sh bot.log";
    let first = play(&desk, bot, "--out t.db");
    assert_eq!(play(&desk, bot, "--out t.db").out, first.out);
    assert_eq!(games(first), 4);
    // This time its log is there from the start.
    assert_eq!(games(play(&desk, bot, "--out again.db")), 4);
}

#[test]
fn an_edit_during_a_run_stops_it_and_no_later_game_is_kept() {
    let desk = desk();
    let edit = "echo game >> count; [ $(wc -l < count) = 3 ] && echo 4 >> weights.txt";
    // The process that only tries the command is never sent a line.
    desk.write("imported.sh", format!("[ -n \"$start\" ] && {{ {edit}; }}"));
    let run = play(&desk, "exec:sh bot.sh weights.txt", "--out t.db");
    assert_refused(run, "`weights.txt` changed while");
    desk.json("export t.db --jsonl games.jsonl");
    assert_eq!(desk.read("games.jsonl").lines().count(), 2);
}

#[test]
fn shards_of_different_players_are_merged_only_when_asked() {
    let desk = desk();
    games(play(&desk, "exec:sh bot.sh", "--shard 1/2 --out 1.db"));
    desk.write("bot.sh", format!("{FIRST}# edited\n"));
    games(play(&desk, "exec:sh bot.sh", "--shard 2/2 --out 2.db"));
    assert_refused(desk.run("merge 1.db 2.db --out all.db"), "`bot.sh` of the player");
    assert!(!desk.path("all.db").exists());
    assert_eq!(desk.json("merge 1.db 2.db --out all.db --allow-changed-players")["games"], 4);
}

/// The sample was played under the first revision of each rule set.
#[test]
fn games_under_earlier_rules_are_rated_exported_and_merged_but_not_continued() {
    let desk = desk();
    let rated = desk.json("rate results-1.db");
    assert_eq!(desk.json("merge results-1.db --out all.db"), rated);
    desk.json("export all.db --csv games.csv");
    assert_eq!(desk.read("games.csv").lines().count(), 37);
    for flag in ["", "--allow-changed-players"] {
        let line = format!("tournament tournament-1.toml --out results-1.db {flag}");
        desk.refuses(&line, 2, "another revision of the rules");
    }
    let line = "export results-1.db --game 0 --record game.json";
    desk.refuses(line, 2, "was played under revision 1 of `scruby`");
    assert!(!desk.path("game.json").exists());
}

#[test]
fn a_studys_shards_are_not_merged_across_a_change_of_player_or_of_rules() {
    let desk = desk();
    let agents = r#"agents = ["exec:sh bot.sh", "random"]"#;
    desk.write("s.toml", format!("format = 1\nscenario = \"connect-four\"\ngames = 4\n{agents}"));
    desk.json("study s.toml --shard 1/2 --out .");
    desk.write("bot.sh", format!("{FIRST}# edited\n"));
    desk.json("study s.toml --shard 2/2 --out .");
    let merge = "study s.toml --merge shard-1-of-2.json shard-2-of-2.json";
    desk.refuses(merge, 2, "`bot.sh` of the player");
    let asked = format!("{merge} --allow-changed-players");
    assert_eq!(desk.json(&format!("{asked} --out found"))["games"], 4);
    let mut shard: Value = serde_json::from_str(&desk.read("shard-1-of-2.json")).unwrap();
    shard["players"].take();
    desk.write("shard-1-of-2.json", shard.to_string());
    desk.refuses(&asked, 2, "another revision of the rules");
}
