//! A bot's process. Its pipes are served by threads, so that no bot can make the harness wait, or
//! fill its memory.

use super::countdown::Countdown;
use super::reaper;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{
    Receiver, RecvTimeoutError, SyncSender, TrySendError, channel, sync_channel,
};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const LONGEST_LINE: u64 = 64 * 1024;
/// The most lines that may wait for it to read them.
const MOST_UNREAD: usize = 4096;
/// This much of the end of its standard error is kept.
const LAST_WORDS: usize = 600;
/// The time that a process has to finish what it is doing, before it is ended.
const GRACE: Duration = Duration::from_millis(300);

/// Dropping it ends the process, and all that it started.
pub(super) struct Process {
    child: Child,
    input: Option<SyncSender<String>>,
    lines: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
    /// Hangs up when its standard error has been read to the end.
    closed: Receiver<()>,
}

/// The start of a line, for quoting.
pub(super) fn excerpt(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line);
    let start: String = text.trim().chars().take(80).collect();
    if start.len() < text.trim().len() { start + "…" } else { start }
}

/// Whether it was ended from outside, as is everything when a machine shuts down or a job is
/// cancelled. A shell that wraps a bot gives the signal's number plus 128.
fn was_told_to_end(status: ExitStatus) -> bool {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    matches!(signal.or(status.code().and_then(|code| code.checked_sub(128))), Some(1 | 2 | 9 | 15))
}

impl Process {
    pub(super) fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = reaper::spawn(&mut command)?;
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let ((input, to_write), (written, lines), (open, closed)) =
            (sync_channel::<String>(MOST_UNREAD), sync_channel(1), channel());
        let errors = Arc::new(Mutex::new(Vec::new()));
        let process =
            Self { child, input: Some(input), lines, errors: Arc::clone(&errors), closed };
        let serve =
            |work: Box<dyn FnOnce() -> Option<()> + Send>| std::thread::Builder::new().spawn(work);
        serve(Box::new(move || {
            let mut stdin = stdin?;
            to_write.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes()).ok())
        }))?;
        serve(Box::new(move || {
            let mut stdout = BufReader::new(stdout?);
            loop {
                let mut line = Vec::new();
                stdout
                    .by_ref()
                    .take(LONGEST_LINE)
                    .read_until(b'\n', &mut line)
                    .ok()
                    .filter(|&read| read > 0)?;
                written.send(line).ok()?;
            }
        }))?;
        serve(Box::new(move || {
            let (mut stderr, mut chunk, _open) = (stderr?, [0; 4096], open);
            loop {
                let read = stderr.read(&mut chunk).ok().filter(|&read| read > 0)?;
                let mut kept = errors.lock().ok()?;
                kept.extend(&chunk[..read]);
                let excess = kept.len().saturating_sub(LAST_WORDS);
                kept.drain(..excess);
            }
        }))?;
        Ok(process)
    }

    /// One that has stopped reading altogether is found out by its silence.
    pub(super) fn send(&self, line: String) -> Result<(), String> {
        match self.input.as_ref().map(|input| input.try_send(line)) {
            Some(Err(TrySendError::Full(_))) => Err(format!("left {MOST_UNREAD} answers unread")),
            _ => Ok(()),
        }
    }

    /// Waits for a line, for as much as is `left` of the time `limit`.
    pub(super) fn listen(
        &mut self,
        left: &mut Countdown,
        limit: Duration,
    ) -> Result<Vec<u8>, String> {
        match left.receive(&self.lines) {
            Ok(line) if line.len() as u64 == LONGEST_LINE => {
                Err(format!("flooded its output with a line of more than {LONGEST_LINE} bytes"))
            }
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no answer in {} seconds; an answer must end in a line break, and be flushed",
                limit.as_secs_f64()
            )),
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait() {
                Some(status) => {
                    // The harness's own signal may be on its way, and then this is no forfeit.
                    if was_told_to_end(status) {
                        std::thread::sleep(GRACE);
                    }
                    format!("stopped before it answered ({status})")
                }
                None => "closed its output before it answered".into(),
            }),
        }
    }

    fn wait(&mut self) -> Option<ExitStatus> {
        Countdown(GRACE).until(|most| {
            let status = self.child.try_wait().ok().flatten();
            if status.is_none() {
                std::thread::sleep(most.min(Duration::from_millis(1)));
            }
            status
        })
    }

    /// Sends a last line, and gives the process a moment to end by itself.
    pub(super) fn dismiss(mut self, line: String) {
        let _ = self.send(line);
        self.input = None;
        self.wait();
    }

    /// Ends the process, and gives the end of its standard error.
    pub(super) fn last_words(mut self) -> String {
        reaper::end(&mut self.child);
        let _ = Countdown(GRACE).receive(&self.closed);
        self.errors
            .lock()
            .map_or(String::new(), |bytes| String::from_utf8_lossy(&bytes).trim().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        reaper::end(&mut self.child);
    }
}
