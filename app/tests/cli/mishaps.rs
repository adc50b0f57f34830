//! What befalls the harness costs no bot a game, and no user a result.
#![cfg(unix)]

use crate::{Desk, Run};
use serde_json::Value;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const SANDTABLE: &str = env!("CARGO_BIN_EXE_sandtable");
const GAMES: &str = "tournament --json --scenario kuhn-poker --agent random --agent";
/// Says that it is thinking, and answers only once there is a file `go`.
const WAITS: &str = r#"#!/bin/sh
read start; id=0
while read decide; do
  echo $$ > pid; mv pid thinking
  until [ -f go ]; do sleep 0.02; done
  id=$((id + 1)); echo "{\"id\": $id, \"choice\": 0}"
done
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("bot.sh", WAITS);
    desk
}

/// Runs a line of the shell, in which `$0` is Sandtable.
fn shell(desk: &Desk, line: &str) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", line, SANDTABLE]).current_dir(desk.path(""));
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(name: &str, process: impl ToString) {
    assert!(Command::new("kill").args([name, &process.to_string()]).status().unwrap().success());
}

fn await_file(desk: &Desk, name: &str) {
    let began = Instant::now();
    while !desk.path(name).exists() {
        assert!(began.elapsed() < Duration::from_secs(60), "no {name}");
        sleep(Duration::from_millis(5));
    }
}

fn end_of(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

#[track_caller]
fn games_and_forfeits(run: Run) -> [u64; 2] {
    let report: Value = serde_json::from_str(&run.out).expect(&run.err);
    ["games", "forfeits"].map(|key| report[key].as_u64().unwrap())
}

#[test]
fn time_in_which_the_harness_is_suspended_is_not_the_bots() {
    let desk = desk();
    let line = format!("exec \"$0\" {GAMES} 'exec:sh bot.sh' --pairs 1 --time-limit 2");
    let harness = shell(&desk, &line);
    await_file(&desk, "thinking");
    signal("-STOP", harness.id());
    sleep(Duration::from_millis(2200));
    signal("-CONT", harness.id());
    // As if the bot had slept too.
    sleep(Duration::from_millis(100));
    desk.write("go", "");
    assert_eq!(games_and_forfeits(end_of(harness)), [2, 0]);
}

#[test]
fn a_shortage_of_descriptors_stops_the_run_and_forfeits_nothing() {
    let desk = desk();
    let line =
        format!("exec \"$0\" {GAMES} 'exec:sh bot.sh' --pairs 10 --time-limit 600 --out t.db");
    // Each waiting bot holds three.
    let starved = end_of(shell(&desk, &format!("ulimit -n 32; {line} --threads 20")));
    assert!(
        starved.status == 1 && starved.err.contains("no room to start `sh`"),
        "{}",
        starved.err
    );
    desk.write("go", "");
    let resumed = shell(&desk, &format!("ulimit -n 32; {line} --threads 1"));
    assert_eq!(games_and_forfeits(end_of(resumed)), [20, 0]);
}

#[test]
fn a_program_that_goes_missing_stops_the_run_and_forfeits_nothing() {
    let desk = desk();
    std::fs::set_permissions(desk.path("bot.sh"), PermissionsExt::from_mode(0o755)).unwrap();
    let line = format!("exec \"$0\" {GAMES} exec:./bot.sh --pairs 2 --threads 1 --out t.db");
    let harness = shell(&desk, &line);
    await_file(&desk, "thinking");
    std::fs::rename(desk.path("bot.sh"), desk.path("aside")).unwrap();
    desk.write("go", "");
    assert!(end_of(harness).err.contains("cannot start `./bot.sh`"));
    std::fs::rename(desk.path("aside"), desk.path("bot.sh")).unwrap();
    assert_eq!(games_and_forfeits(end_of(shell(&desk, &line))), [4, 0]);
}

#[test]
fn a_job_that_is_cancelled_with_its_bots_forfeits_nothing() {
    let desk = desk();
    let line = format!("exec \"$0\" {GAMES} 'exec:sh bot.sh' --pairs 1 --threads 1 --out t.db");
    let harness = shell(&desk, &line);
    await_file(&desk, "thinking");
    let both = format!("kill {}; sleep 0.03; kill {}", desk.read("thinking").trim(), harness.id());
    end_of(shell(&desk, &both));
    assert_eq!(end_of(harness).status, 130);
    desk.write("go", "");
    assert_eq!(games_and_forfeits(end_of(shell(&desk, &line))), [2, 0]);
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let desk = desk();
    let harness = shell(&desk, &format!("exec nohup \"$0\" {GAMES} 'exec:sh bot.sh' --pairs 1"));
    await_file(&desk, "thinking");
    signal("-HUP", harness.id());
    sleep(Duration::from_millis(100));
    desk.write("go", "");
    assert_eq!(games_and_forfeits(end_of(harness)), [2, 0]);

    let line = "train --rules scruby --scenario scruby-outpost --from shipped --battles 2 --sims 4";
    let trainer =
        shell(&desk, &format!("exec nohup \"$0\" {line} --out run --threads 1 --shard 1/1"));
    await_file(&desk, "run/lessons/001/00000.lessons");
    signal("-HUP", trainer.id());
    assert_eq!(end_of(trainer).out, "Played 2 battles of generation 1.\n");
}

#[test]
fn a_report_is_written_though_nobody_reads_the_output() {
    let desk = Desk::new();
    for (number, line) in
        [&format!("{GAMES} greedy --out t.db"), "merge t.db --out all.db", "rate t.db"]
            .into_iter()
            .enumerate()
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(&format!("{line} --report {number}.html"));
        assert!(command.stdout(writer).status().unwrap().success(), "{line}");
        assert!(desk.read(&format!("{number}.html")).contains("200 games"), "{line}");
    }
}

#[test]
fn a_database_opens_in_a_folder_that_cannot_be_written() {
    let desk = Desk::new();
    let finished = format!("{GAMES} greedy --pairs 3 --out shelf/finished.db");
    std::fs::create_dir(desk.path("shelf")).unwrap();
    assert_eq!(games_and_forfeits(desk.run(&finished)), [6, 0]);
    let mut killed = desk
        .command(&format!("{GAMES} greedy --pairs 99999999 --threads 1 --out t.db"))
        .spawn()
        .unwrap();
    while !desk.path("t.db-wal").metadata().is_ok_and(|log| log.len() > 200_000) {
        sleep(Duration::from_millis(1));
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    let shelve = |from: &str, to: &str| std::fs::copy(desk.path(from), desk.path(to)).unwrap();
    shelve("t.db", "shelf/logged#?.db");
    shelve("t.db-wal", "shelf/logged#?.db-wal");
    // Reading it takes its log in, and leaves it wanting one.
    let kept = desk.json("rate t.db")["games"].as_u64().unwrap();
    shelve("t.db", "shelf/unlogged.db");
    assert!(kept > 0);

    // Root can write anywhere, so it reads as `nobody`, from a copy of the program that it can reach.
    let is_root = desk.path("t.db").metadata().unwrap().uid() == 0;
    let set_mode = |name: &str, mode| {
        std::fs::set_permissions(desk.path(name), PermissionsExt::from_mode(mode)).unwrap();
    };
    assert!(shell(&desk, "ln \"$0\" sandtable || cp \"$0\" sandtable").wait().unwrap().success());
    set_mode("", 0o755);
    set_mode("shelf", 0o555);
    let read = |line: &str| {
        let mut command = Command::new(desk.path("sandtable"));
        command.args(line.split_whitespace()).current_dir(desk.path(""));
        if is_root {
            command.uid(65534).gid(65534);
        }
        games_and_forfeits(command.output().unwrap().into())[0]
    };
    assert_eq!(read("rate --json shelf/logged#?.db"), kept);
    assert_eq!(read("rate --json shelf/unlogged.db"), kept);
    assert_eq!([read("rate --json shelf/finished.db"), read(&finished)], [6, 6]);
    set_mode("shelf", 0o755);
}
