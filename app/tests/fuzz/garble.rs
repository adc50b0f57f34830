//! Small changes to a sound input, which reach further into a reader than noise would.

use regex_lite::Regex;
use sandtable_engine::Rng;
use std::sync::LazyLock;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "-1", "0.1", "0.5", "12", "16", "17", "60", "64", "100", "200", "240", "255", "256",
    "500", "32768", "65536", "2147483647", "-2147483648", "4294967296", "18446744073709551615", "1e308",
    "1e-308", "nan", "inf",
];
#[rustfmt::skip]
const ODDITIES: &[&str] = &[
    "", " ", "\n", "\0", "é", "İ", "戦", "\u{202e}", "\"", "\"\"", "'", "[", "]", "[]", "{", "{}", ",", "=",
    ":", "*", "#", "\\", "true", "null",
];

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)"[^"\n]*"|-?[0-9][0-9.]*|[A-Za-z_][\w-]*|."#).unwrap());

pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.below(items.len())]
}

fn is_number(token: &str) -> bool {
    token.parse::<f64>().is_ok()
}

/// Makes one to three changes. Most put one value in place of another, and so leave the syntax whole.
pub fn garble(rng: &mut Rng, text: &str) -> String {
    let mut tokens = Vec::from_iter(TOKEN.find_iter(text).map(|token| token.as_str().to_owned()));
    for _ in 0..=rng.below(3) {
        let way = rng.below(10);
        let fits = |token: &str| match way {
            0..=4 => is_number(token),
            5 => token.starts_with('"'),
            6 => token.starts_with(char::is_alphabetic),
            _ => true,
        };
        let places = Vec::from_iter((0..tokens.len()).filter(|&place| fits(&tokens[place])));
        if places.is_empty() {
            continue;
        }
        let (place, other) = (*pick(rng, &places), *pick(rng, &places));
        let line = |place: usize| {
            let start = tokens[..place].iter().rposition(|token| token == "\n").unwrap_or(0);
            let rest = tokens[place..].iter().position(|token| token == "\n");
            start..rest.map_or(tokens.len(), |rest| place + rest)
        };
        let (own, copy) = (line(place), tokens[line(other)].concat());
        match way {
            0..=2 => tokens[place] = pick(rng, NUMBERS).to_string(),
            3..=6 => tokens[place] = tokens[other].clone(),
            7 => tokens[place] = pick(rng, ODDITIES).to_string(),
            8 => drop(tokens.drain(own)),
            _ => tokens.insert(own.end, copy),
        }
    }
    tokens.concat()
}
