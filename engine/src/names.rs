//! Looking up what a user named, and suggesting the nearest valid name when that fails.

use std::fmt;
use unicode_normalization::UnicodeNormalization;

/// Up to this many valid names are listed in an error.
const MOST_LISTED: usize = 16;

/// A name that matches nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    given: String,
    valid: Vec<String>,
}

impl UnknownName {
    /// The valid name most like the one given.
    pub fn nearest(&self) -> Option<&str> {
        let given = fold(&self.given);
        let likeness = |name: &str| {
            let name = fold(name);
            let bonus = if name.contains(&given) { 1.0 } else { 0.0 };
            strsim::normalized_damerau_levenshtein(&given, &name)
                + strsim::jaro_winkler(&given, &name)
                + bonus
        };
        let names = self.valid.iter().rev().map(String::as_str);
        names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`", self.what, self.given.escape_debug())?;
        match self.nearest() {
            None => write!(f, "; there are none here"),
            Some(name) if !(2..=MOST_LISTED).contains(&self.valid.len()) => {
                write!(f, "; did you mean `{name}`?")
            }
            Some(name) => {
                write!(f, "; did you mean `{name}`? Choose from: {}", self.valid.join(", "))
            }
        }
    }
}

impl std::error::Error for UnknownName {}

/// A name with its letter case, stray spaces, choice of separator and encoding of accents ironed out.
#[doc(hidden)]
pub fn fold(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control() || c == '_' || c == '-');
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
        .to_lowercase()
        .nfc()
        .collect()
}

/// Whether one name is plainly a slip for the other.
pub(crate) fn is_slip(given: &str, meant: &str) -> bool {
    strsim::normalized_damerau_levenshtein(&fold(given), &fold(meant)) >= 0.7
}

/// The value whose name is `given`, in any letter case. `what` says what kind of thing is sought.
pub fn find<N: AsRef<str>, T>(
    what: &'static str,
    given: &str,
    choices: impl IntoIterator<Item = (N, T)>,
) -> Result<T, UnknownName> {
    let (wanted, mut valid) = (fold(given), Vec::new());
    for (name, value) in choices {
        if fold(name.as_ref()) == wanted {
            return Ok(value);
        }
        valid.push(name.as_ref().to_owned());
    }
    Err(UnknownName { what, given: given.trim().chars().take(200).collect(), valid })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TYPES: [(&str, u8); 3] = [("regulars", 0), ("mounted-infantry", 1), ("spearmen", 2)];

    #[test]
    fn case_and_separators_do_not_matter() {
        assert_eq!(find("type", " Mounted  Infantry ", TYPES), Ok(1));
        assert_eq!(find("side", "LE\u{301}GION", [("Légion", 0)]), Ok(0));
    }

    #[test]
    fn a_near_miss_gets_the_nearest_name() {
        for (given, meant) in [("spearman", "spearmen"), ("infantry", "mounted-infantry")] {
            assert_eq!(find("type", given, TYPES).unwrap_err().nearest(), Some(meant));
        }
    }
}
