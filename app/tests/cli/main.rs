//! The commands, run as a user runs them.

mod authoring;
mod bad_input;
mod books;
mod bots;
mod calibration;
mod campaigns;
mod commands;
mod files;
mod mishaps;
mod models;
mod plans;
mod play;
mod players;
mod questions;
mod real_table;
mod records;
mod reports;
mod research;
mod statistics;
mod studies;
mod study_kinds;
mod sword;
mod tafelblitz;
mod tournaments;
mod undo;

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds a copy of each sample.
    fn with_samples() -> Self {
        let desk = Self::new();
        for sample in
            std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")).unwrap()
        {
            let sample = sample.unwrap();
            std::fs::copy(sample.path(), desk.0.path().join(sample.file_name())).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn typing(&self, line: &str, input: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        // The game may end before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    fn run(&self, line: &str) -> Run {
        self.typing(line, "")
    }

    fn json(&self, line: &str) -> Value {
        let run = self.run(&format!("{line} --json"));
        assert_eq!((run.status, &*run.err), (0, ""), "{line}");
        serde_json::from_str(&run.out).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, status: i32, message: &str) {
        let run = self.run(line);
        assert!(
            run.status == status && run.err.contains(message) && run.out.is_empty(),
            "{line}: {} {}",
            run.status,
            run.err
        );
    }
}
