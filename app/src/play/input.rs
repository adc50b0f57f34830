//! Reading what a player types in the terminal.

use crate::failure::Failure;
use std::io::{BufRead, Read};

/// Of a longer line, the rest is dropped.
const LONGEST_LINE: u64 = 4096;

/// The next line, or `None` at the end of the input.
pub(super) fn read_line() -> Result<Option<String>, Failure> {
    let (mut input, mut bytes) = (std::io::stdin().lock(), Vec::new());
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 == LONGEST_LINE
        && !bytes.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    let line =
        String::from_utf8_lossy(&bytes).replace(|c: char| c.is_control() || c == '\u{feff}', " ");
    Ok((!bytes.is_empty()).then_some(line))
}

/// If the line is a number, the item of the list that it picks, counting from 1.
pub(super) fn numbered<T: Copy>(list: &[T], line: &str) -> Option<Result<T, String>> {
    let line = line.trim();
    let is_number =
        !line.is_empty() && line.trim_matches(['-', '.']).chars().all(|c| c.is_ascii_digit());
    let number = line.trim_end_matches('.').parse::<usize>().ok();
    let item = number.and_then(|number| list.get(number.checked_sub(1)?));
    is_number.then(|| item.copied().ok_or(format!("Choose a number from 1 to {}.", list.len())))
}
