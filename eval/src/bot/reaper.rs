//! Leaving no process behind.
//!
//! Each bot leads a process group of its own, so that Ctrl-C cannot make it forfeit, and so that
//! whatever it starts is ended with it. A harness that is killed can end nothing, so it may keep a
//! reaper: a second process that is told of each group, and ends those that are left when its input
//! closes.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Watch {
    groups: BTreeSet<u32>,
    /// Starts the reaper. It is tried with each bot until it has.
    command: Option<Command>,
    reaper: Option<ChildStdin>,
}

static WATCH: Mutex<Watch> =
    Mutex::new(Watch { groups: BTreeSet::new(), command: None, reaper: None });

fn watch() -> MutexGuard<'static, Watch> {
    WATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names a command that runs [`reap`] on its standard input. It is started with the first bot.
pub fn watch_with(command: Command) {
    watch().command = Some(command);
}

/// The reaper's work: it returns when `input` closes, having ended every bot that was still running.
pub fn reap(input: impl BufRead) {
    let mut groups = BTreeSet::new();
    for number in input.lines().map_while(Result::ok).filter_map(|line| line.parse::<i64>().ok()) {
        if number > 0 {
            groups.insert(number)
        } else {
            groups.remove(&number.saturating_neg())
        };
    }
    groups.into_iter().filter_map(|group| u32::try_from(group).ok()).for_each(kill_group);
}

fn spawn_apart(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // Group 1 would mean every process.
    if let Some(group) =
        i32::try_from(leader).ok().filter(|&leader| leader > 1).and_then(Pid::from_raw)
    {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

impl Watch {
    fn tell(&mut self, number: i64) {
        self.reaper
            .iter_mut()
            .for_each(|reaper| drop(reaper.write_all(format!("{number}\n").as_bytes())));
    }
}

pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut watch = watch();
    if let Watch { command: Some(command), reaper: reaper @ None, groups } = &mut *watch
        && cfg!(unix)
    {
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        *reaper = spawn_apart(command).ok().and_then(|mut reaper| reaper.stdin.take());
        groups.clone().into_iter().for_each(|group| watch.tell(group.into()));
    }
    let child = spawn_apart(command)?;
    watch.groups.insert(child.id());
    watch.tell(child.id().into());
    Ok(child)
}

pub(super) fn end(child: &mut Child) {
    let mut watch = watch();
    if watch.groups.remove(&child.id()) {
        kill_group(child.id());
        watch.tell(-i64::from(child.id()));
    }
    drop(watch);
    let _ = child.kill();
    let _ = child.wait();
}
