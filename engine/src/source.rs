//! The text of a user's file, kept with its name so that a fault can be given its line.

use crate::{Error, files, names};
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

/// The most characters of a faulty line that an error repeats.
const EXCERPT: usize = 120;

const NOT_UNICODE: &str =
    "this is not UTF-8 text; save the file as UTF-8 (in a spreadsheet, as “CSV UTF-8”)";

/// A named text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    /// The bytes of it that were there before anything was added.
    own: usize,
}

impl Source {
    /// A text that errors will call `name`.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.into(), own: text.len(), text }
    }

    /// The same with more at its end.
    pub(crate) fn followed_by(self, more: &str) -> Self {
        Self { text: self.text + more, ..self }
    }

    /// The text without that.
    pub(crate) fn own_text(&self) -> &str {
        &self.text[..self.own]
    }

    /// Reads a file of at most `megabytes`, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn read(path: &Path, megabytes: u64) -> Result<Self, Error> {
        Self::decode(path.display().to_string(), &files::read(path, megabytes)?)
    }

    /// The same, from the bytes of a file.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, Error> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        match source.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
            Some(at) => Err(source.fault(at..at, NOT_UNICODE)),
            None => Ok(source),
        }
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
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let text = self.text.lines().nth(line - 1).unwrap_or_default().trim();
        let excerpt = printable(&text.chars().take(EXCERPT).collect::<String>());
        let (file, message) = (self.name.clone(), printable(&message.to_string()));
        Error::Line { file, line, message, excerpt, span }
    }

    /// Reads the text as TOML, in which `6.0` will do for `6`.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let mut tree = DeTable::parse(&self.text).map_err(|error| self.bad_syntax(&error))?;
        tree.get_mut().iter_mut().for_each(|(_, value)| self.make_whole(value));
        T::deserialize(Deserializer::from(tree)).map_err(|error| self.misread(&error))
    }

    fn make_whole<'a>(&'a self, value: &mut Spanned<DeValue<'a>>) {
        let written = self.text.get(value.span()).unwrap_or_default();
        match value.get_mut() {
            DeValue::Table(table) => table.iter_mut().for_each(|(_, item)| self.make_whole(item)),
            DeValue::Array(list) => list.iter_mut().for_each(|item| self.make_whole(item)),
            float @ DeValue::Float(_) => {
                let digits = written.trim_end_matches('0').strip_suffix('.');
                let digits = digits.filter(|digits| digits.parse::<i64>().is_ok());
                if let Some(Ok(whole)) = digits.map(DeValue::parse) {
                    *float = whole.into_inner();
                }
            }
            _ => {}
        }
    }

    /// Pasted text and a tablet's keyboard bring characters that only look right. This names them.
    pub(crate) fn bad_syntax(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or_default();
        let start =
            self.text.get(..span.start).and_then(|it| it.rfind('\n')).map_or(0, |at| at + 1);
        let parts = Vec::from_iter(self.text[start..].lines().take(1).flat_map(|it| it.split('"')));
        let unquoted =
            (1..).zip(&parts).filter(|&(place, _)| place % 2 == 1 || place == parts.len());
        let cause =
            unquoted.flat_map(|it| it.1.chars()).take_while(|&c| c != '#').find_map(disguise);
        self.fault(span, cause.unwrap_or(error.message().trim()))
    }

    /// Serde lists the keys that it expected; this picks out the likeliest.
    fn misread(&self, error: &toml::de::Error) -> Error {
        let (span, message) = (error.span().unwrap_or_default(), error.message().trim());
        let unknown = message.strip_prefix("unknown field `");
        let Some((given, known)) = unknown.and_then(|rest| rest.rsplit_once("`, expected ")) else {
            return self.fault(span, message.replace("missing field", "missing key"));
        };
        match names::find("key", given, known.split('`').skip(1).step_by(2).map(|key| (key, key))) {
            Ok(key) => self.fault(span, format!("write the key `{given}` as `{key}`")),
            Err(name) => self.fault(span, name),
        }
    }

    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let earlier = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let start = earlier.map(str::len).sum();
            self.fault(start..start, message)
        })
    }
}

fn disguise(c: char) -> Option<&'static str> {
    match c {
        '“' | '”' | '„' | '‘' | '’' => {
            Some("this line has a curly quote; type a plain one: \"")
        }
        '–' | '—' | '−' => Some("this line has a long dash; type a plain one: -"),
        _ if !c.is_ascii() && (c.is_whitespace() || c == '\u{200b}') => {
            Some("this line has a no-break or other special space; type plain ones")
        }
        _ => None,
    }
}

/// Text with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}
