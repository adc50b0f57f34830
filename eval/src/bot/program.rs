//! A bot's command: its words, the files that they name, and starting it.

use super::Limits;
use super::process::Process;
use crate::EntrantError;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

/// While the system is short of something, a start is tried again after each of these pauses.
/// Other games may end meanwhile.
const PAUSES: [Duration; 3] =
    [Duration::from_millis(50), Duration::from_millis(250), Duration::from_secs(1)];

/// A command and its arguments. No shell ever sees them.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    words: Vec<String>,
    pub(crate) limits: Limits,
}

/// Whether the system is out of processes, descriptors or memory.
fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(rustix::io::Errno::MFILE | rustix::io::Errno::NFILE) =
        rustix::io::Errno::from_io_error(error)
    {
        return true;
    }
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
}

impl Program {
    /// Words are split at spaces, and quotes keep them together.
    pub(crate) fn parse(command: &str) -> Result<Self, String> {
        // On Windows a backslash belongs to a path.
        let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() };
        match shlex::split(&command) {
            None => Err(format!("the command `{command}` has a quote that is not closed")),
            Some(words) if words.is_empty() => {
                Err("give a command, such as `exec:python3 bot.py`".into())
            }
            Some(words) => Ok(Self { words, limits: Limits::default() }),
        }
    }

    /// The program's own file, wherever the system would find it.
    fn executable(&self) -> Option<PathBuf> {
        let name = &self.words[0];
        let folders = match name.contains(std::path::is_separator) {
            true => vec![PathBuf::new()],
            false => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
        };
        let names = [format!("{name}{}", std::env::consts::EXE_SUFFIX), name.clone()];
        let mut paths =
            folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
        paths.find(|path| path.is_file())
    }

    /// The program, and each file that an argument names: whole, or within it, as in `--net=FILE`
    /// and `sh -c 'python3 FILE'`.
    pub(crate) fn files(&self) -> BTreeMap<String, PathBuf> {
        let names = self.words[1..].iter().flat_map(|word| {
            let value = word.split_once('=').map(|(_, value)| value);
            word.split([' ', '=', ',', ':', ';', '\'', '"']).chain(value).chain([&**word])
        });
        let named = names.map(|name| (name.to_owned(), PathBuf::from(name)));
        let program = self.executable().map(|path| (self.words[0].clone(), path));
        named.filter(|(_, path)| path.is_file()).chain(program).collect()
    }

    pub(super) fn start(&self) -> Result<Process, EntrantError> {
        let (name, mut pauses) = (&self.words[0], PAUSES.into_iter());
        loop {
            match Process::start(name, &self.words[1..]) {
                Ok(process) => return Ok(process),
                Err(error) if is_shortage(&error) => std::thread::sleep(
                    pauses.next().ok_or_else(|| EntrantError::Shortage(name.clone(), error))?,
                ),
                Err(error) => {
                    return Err(EntrantError::Command(format!("cannot start `{name}`: {error}")));
                }
            }
        }
    }

    pub(crate) fn can_start(&self) -> Result<(), EntrantError> {
        self.start().map(drop)
    }
}
