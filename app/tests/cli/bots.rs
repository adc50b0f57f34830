//! External bots, good and bad. The bad ones are shell scripts.
#![cfg(unix)]

use crate::{Desk, Run};
use serde_json::{Value, json};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

const GAMES: &str = "tournament --scenario scenario-1.toml --pairs 1 --agent random --agent";
/// Starts a child of its own, notes both process ids, and never answers.
const HANGS: &str = "read start; sleep 600 & echo $$ $! >> pids; wait";

/// A desk with the example bot, and a script as `bot.sh`.
fn desk(script: &str) -> Desk {
    let desk = Desk::with_samples();
    desk.write("bot.py", include_str!("../../../examples/bot.py"));
    desk.write("bot.sh", script);
    desk
}

fn start(desk: &Desk, line: &str, last: &str) -> Child {
    desk.command(line).arg(last).spawn().unwrap()
}

/// Runs a line with one more argument, which may hold spaces.
fn run(desk: &Desk, line: &str, last: &str) -> Run {
    start(desk, line, last).wait_with_output().unwrap().into()
}

fn report(desk: &Desk, line: &str, last: &str) -> Value {
    let run = run(desk, &format!("--json {line}"), last);
    serde_json::from_str(&run.out).expect(&run.err)
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn pids(desk: &Desk) -> Vec<String> {
    let text = std::fs::read_to_string(desk.path("pids")).unwrap_or_default();
    text.split_whitespace().map(String::from).collect()
}

/// One that has ended but was never waited for is in state `Z`.
fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
fn the_example_passes_its_check_and_beats_random() {
    let desk = desk("");
    let checked = report(&desk, "check-bot", "python3 bot.py");
    let games = checked["games"].as_array().unwrap();
    assert!(checked["ok"] == true && games.len() == 6);
    assert!(games.iter().all(|game| game["repeats"] == true));
    let line = "tournament --scenario scruby-outpost --pairs 10 --agent random --agent";
    let played = report(&desk, line, "exec:python3 bot.py");
    assert!(played["forfeits"] == 0 && played["pairings"][0]["score"].as_f64().unwrap() < 0.4);
}

#[test]
fn each_fault_forfeits_the_game_and_is_stored() {
    let answers = |answer: &str| format!("read start; read decide; echo '{answer}'; read next");
    let faults = [
        (
            "read start; echo Out of tea >&2; exit 3".into(),
            "exit status: 3). Its standard error ended: Out of tea",
        ),
        ("yes".into(), "wrote `y`, which is not a JSON object"),
        ("cat /dev/zero".into(), "flooded its output"),
        (
            answers(r#"{"id":1,"choice":9999,"order":null}"#),
            "`choice` must be an integer from 0 to",
        ),
        (answers(r#"{"id":2,"choice":0}"#), "does not have the `id` 1"),
        (answers(r#"{"id":1,"order":{"order":"hold","unit":999}}"#), "gave the illegal order"),
        (answers(r#"{"id":1,"order":{"order":"dance"}}"#), "holds no order of `scruby`"),
    ];
    for (script, reason) in faults {
        let desk = desk(&script);
        let played =
            report(&desk, &GAMES.replace("--pairs", "--out t.db --pairs"), "exec:sh bot.sh");
        assert_eq!(
            (&played["forfeits"], &played["pairings"][0]["score"]),
            (&json!(2), &json!(1.0))
        );
        desk.json("export t.db --game 1 --record game.json");
        let stored = desk.json("replay game.json --verify")["forfeit"].to_string();
        assert!(stored.contains(reason), "{stored}");
        let checked = run(&desk, "check-bot --scenario scenario-1.toml", "sh bot.sh");
        assert!(checked.status == 1 && checked.out.contains(reason), "{}", checked.out);
    }
}

#[test]
fn a_bot_that_hangs_is_ended_with_all_that_it_started() {
    let desk = desk(HANGS);
    let played =
        report(&desk, &GAMES.replace("--pairs", "--time-limit 1 --pairs"), "exec:sh bot.sh");
    assert!(played["pairings"][0]["first_forfeit"].to_string().contains("no answer in 1 seconds"));
    assert!(!pids(&desk).is_empty());
    eventually(|| !pids(&desk).iter().any(|pid| is_running(pid)));
}

#[test]
fn stopping_the_harness_while_a_bot_thinks_leaves_no_process_and_no_forfeit() {
    for (signal, status) in [("-INT", Some(130)), ("-KILL", None)] {
        let desk = desk(HANGS);
        let line = GAMES.replace("--pairs", "--out t.db --time-limit 600 --threads 2 --pairs");
        let mut harness = start(&desk, &line, "exec:sh bot.sh");
        eventually(|| pids(&desk).len() >= 4);
        Command::new("kill").args([signal, &harness.id().to_string()]).status().unwrap();
        assert_eq!(harness.wait().unwrap().code(), status);
        eventually(|| !pids(&desk).iter().any(|pid| is_running(pid)));
        desk.write("bot.sh", "exec python3 bot.py");
        let resumed = report(&desk, &line, "exec:sh bot.sh");
        assert_eq!((&resumed["games"], &resumed["forfeits"]), (&json!(2), &json!(0)));
    }
}

#[test]
fn a_command_that_cannot_start_is_an_error_and_no_shell_reads_one() {
    let desk = desk("");
    desk.refuses(&format!("{GAMES} exec:./absent --out t.db"), 2, "cannot start `./absent`");
    run(&desk, GAMES, "exec:echo $(touch one); touch two > three");
    assert!(!["t.db", "one", "two", "three"].iter().any(|file| desk.path(file).exists()));
}

#[test]
fn a_bot_is_told_nothing_of_hidden_enemies_or_the_seed() {
    let desk = desk("tee heard | python3 bot.py");
    let heard = [0, 1].map(|place| {
        // This enemy hides, and forfeits at its next decision.
        let hide = json!({"id": 1, "order": {"order": "hide", "unit": 2, "place": place}});
        desk.write("hider.sh", format!("read start; read decide; echo '{hide}'; read decide"));
        let battle = &mut desk.command("battle --seed 987654321 scenario-1.toml");
        assert!(
            battle.args(["exec:sh bot.sh", "exec:sh hider.sh"]).output().unwrap().status.success()
        );
        desk.read("heard")
    });
    assert!(heard[0].contains(r#""presence":"hidden""#) && !heard[0].contains("987654321"));
    assert_eq!(heard[0], heard[1]);
}

#[test]
fn a_person_can_play_a_bot_but_a_save_never_starts_one() {
    let desk = desk("touch started; exec python3 bot.py");
    let line = "play scenario-1.toml --text --side Raiders --save game.json --opponent";
    assert_eq!(run(&desk, line, "exec:sh bot.sh").status, 0);
    assert_eq!(desk.json("replay game.json --verify")["steps"], 1);
    std::fs::remove_file(desk.path("started")).unwrap();
    desk.refuses("play --text --resume game.json", 2, "never run from a save");
    assert!(!desk.path("started").exists());
}
