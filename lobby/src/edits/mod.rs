//! Changes to the values of a TOML file. Each rewrites the characters of its own value, and the
//! rest of the text is never taken apart.

mod brackets;
mod change;
mod outline;
mod sections;
mod spelling;
#[cfg(test)]
mod tests;
mod text;

use change::{Change, Deed};
pub(super) use outline::Outline;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use text::Text;
use toml_edit::Document;

/// No value of a scenario lies deeper, even in the conditions of a plan.
const LONGEST_PATH: usize = 64;
/// The text is read again after each change, up to this many bytes in all.
const MOST_READ: usize = 64 << 20;

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
pub(super) enum Step {
    /// Any beyond the end of a list adds to it.
    Index(usize),
    Key(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edit {
    path: Vec<Step>,
    /// `null` removes what is there.
    value: Json,
    /// The value is a new name for the path's last key.
    #[serde(default)]
    rename: bool,
    /// The value is the index of another item in the same list, and the two change places.
    #[serde(default)]
    swap: bool,
    /// The value is a list that holds only what is there now.
    #[serde(default)]
    wrap: bool,
}

/// Why edits were not made.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Unmade {
    /// The text is not TOML, or has something else where a path needs a table or a list.
    #[error("Mend the faults in the text first.")]
    Misfit,
    #[error("That is too much to change at once.")]
    TooMuch,
}

impl Edit {
    fn into_task(self) -> Option<(Vec<Step>, Deed)> {
        let deed = match (self.value, [self.rename, self.swap, self.wrap]) {
            (Json::Null, [false, false, false]) => Deed::Remove,
            (value, [false, false, false]) => Deed::Set(value),
            (Json::String(name), [true, false, false]) => Deed::Rename(name),
            (index, [false, true, false]) => Deed::Swap(index.as_u64()?.try_into().ok()?),
            (list @ Json::Array(_), [false, false, true]) => Deed::Wrap(list),
            _ => return None,
        };
        (1..=LONGEST_PATH).contains(&self.path.len()).then_some((self.path, deed))
    }
}

/// A file after these edits, made in order.
pub(super) fn edited(file: &str, edits: Vec<Edit>) -> Result<String, Unmade> {
    let (mark, body) = file.split_at(file.len() - file.trim_start_matches('\u{feff}').len());
    let tasks = edits.into_iter().rev().map(Edit::into_task).collect::<Option<Vec<_>>>();
    let (mut tasks, mut body, mut read) = (tasks.ok_or(Unmade::Misfit)?, body.to_owned(), 0);
    loop {
        let text = Text(&body);
        let document = Document::parse(text.readable()).map_err(|_| Unmade::Misfit)?;
        let Some((path, deed)) = tasks.pop() else { return Ok([mark, &body].concat()) };
        read += body.len();
        if read > MOST_READ {
            return Err(Unmade::TooMuch);
        }
        let change = Change::of(text, document.as_item(), &path, &deed).ok_or(Unmade::Misfit)?;
        tasks.extend(change.then.into_iter().rev());
        body = text.spliced(change.splices);
    }
}
