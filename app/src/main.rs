//! The `sandtable` binary.

fn main() -> std::process::ExitCode {
    sandtable::run(std::env::args_os())
}
