//! The `sandtable` binary.

fn main() -> std::process::ExitCode {
    if let Ok(program) = std::env::current_exe() {
        let mut reaper = std::process::Command::new(program);
        reaper.arg("reap");
        sandtable_eval::bot::watch_with(reaper);
    }
    sandtable::run(std::env::args_os()).into()
}
