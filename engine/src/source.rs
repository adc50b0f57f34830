//! The text of a user's file, kept with its name so that a fault can be given its line.

use crate::{Error, names};
use serde::de::DeserializeOwned;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

/// The most characters of a faulty line that an error repeats.
const EXCERPT: usize = 120;

/// A named text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// A text that errors will call `name`.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.into(), text }
    }

    /// Reads a file of at most `megabytes`, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn read(path: &Path, megabytes: u64) -> Result<Self, Error> {
        let (name, limit, mut bytes) = (path.display().to_string(), megabytes << 20, Vec::new());
        std::fs::File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::Read(path.to_owned(), error))?;
        if bytes.len() as u64 > limit {
            return Err(Error::Invalid(format!(
                "{name} is larger than the limit of {megabytes} MB"
            )));
        }
        let wide = |unit: fn([u8; 2]) -> u16| {
            let units: Vec<_> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
            String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
        };
        let decoded = match bytes[..] {
            [0xff, 0xfe, ..] => wide(u16::from_le_bytes),
            [0xfe, 0xff, ..] => wide(u16::from_be_bytes),
            _ => String::from_utf8(bytes).map_err(|e| String::from_utf8_lossy(e.as_bytes()).into()),
        };
        decoded.map(|text| Self::new(&name, &text)).map_err(|garbled| {
            let source = Self::new(&name, &garbled);
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            source.fault(at..at, "this is not UTF-8 text; save the file as UTF-8")
        })
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, with plain line ends.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error at the line where the bytes `span` begin.
    pub fn fault(&self, span: Range<usize>, message: impl ToString) -> Error {
        let before = &self.text.as_bytes()[..span.start.min(self.text.len())];
        self.fault_on(1 + before.iter().filter(|&&byte| byte == b'\n').count(), message)
    }

    fn fault_on(&self, line: usize, message: impl ToString) -> Error {
        let text = self.text.lines().nth(line - 1).unwrap_or_default().trim();
        let excerpt = printable(&text.chars().take(EXCERPT).collect::<String>());
        Error::Line {
            file: self.name.clone(),
            line,
            message: printable(&message.to_string()),
            excerpt,
        }
    }

    /// Reads the text as TOML.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|error| {
            self.fault(error.span().unwrap_or_default(), with_nearest_key(error.message()))
        })
    }

    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            self.fault_on(error.line().max(1), message)
        })
    }
}

/// Serde lists the keys that it expected; this picks out the likeliest.
fn with_nearest_key(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.starts_with("unknown field"), quoted.next()) {
        (true, Some(given)) => match names::find("key", given, quoted.map(|key| (key, key))) {
            Ok(key) => format!("write the key `{given}` as `{key}`"),
            Err(unknown) => unknown.to_string(),
        },
        _ => message.trim().replace("missing field", "missing key"),
    }
}

/// Text with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}
