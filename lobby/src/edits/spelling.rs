//! Writing a value: afresh, or in the manner of the one that it replaces.

use super::text::{Span, Splice, Text};
use serde_json::Value as Json;
use toml_edit::{Item, Key, Value};

/// The keys that say what a thing is come first.
pub(super) fn entries(table: &serde_json::Map<String, Json>) -> Vec<(&String, Value)> {
    let mut entries =
        Vec::from_iter(table.iter().filter_map(|(key, value)| Some((key, fresh(value)?))));
    entries.sort_by_key(|(key, _)| !["kind", "type", "name", "do"].contains(&key.as_str()));
    entries
}

pub(super) fn fresh(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64()?.into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(fresh).collect(),
        Json::Object(table) => entries(table).into_iter().collect(),
    })
}

pub(super) fn key(name: &str) -> String {
    Key::new(name).display_repr().into()
}

/// `6`, `6.0` and `"6"` are one number.
fn number(value: &Value) -> Option<f64> {
    let whole = value.as_integer().map(|whole| whole as f64);
    whole.or(value.as_float()).or_else(|| value.as_str()?.trim().parse().ok())
}

fn words(value: &Value) -> Option<String> {
    Some(value.as_str()?.replace("\r\n", "\n"))
}

pub(super) fn is_same(old: &Item, new: &Json) -> bool {
    match (old.as_value(), new) {
        (Some(Value::Array(list)), Json::Array(items)) => {
            let is_kept = |(index, new)| old.get(index).is_some_and(|old| is_same(old, new));
            list.len() == items.len() && items.iter().enumerate().all(is_kept)
        }
        (Some(old), Json::Number(new)) => number(old) == new.as_f64(),
        (Some(old), Json::String(new)) => words(old).as_ref() == Some(new),
        (Some(old), Json::Bool(new)) => old.as_bool() == Some(*new),
        _ => false,
    }
}

/// A string keeps its quotes, and a number its quotes or its point.
pub(super) fn respelt(text: Text, old: &Value, new: &Json) -> Option<Splice> {
    let span = old.span()?;
    let reword = |new: &str| reworded(text, span.clone(), &words(old)?, new);
    let alike = match (old, new) {
        (_, Json::String(new)) => reword(new),
        (Value::String(_), Json::Number(new)) => number(old).and_then(|_| reword(&new.to_string())),
        (Value::Float(old), Json::Number(new)) if old.value().fract() == 0.0 && new.is_i64() => {
            Some(Splice(span.clone(), format!("{new}.0")))
        }
        _ => None,
    };
    alike.or_else(|| Some(text.write(span, &fresh(new)?.to_string())))
}

/// Changes only the characters that differ, so that a long text keeps its escapes and its folded
/// lines. It gives nothing if the string's quotes cannot hold the new ones.
pub(super) fn reworded(text: Text, span: Span, old: &str, new: &str) -> Option<Splice> {
    let written = &text.0[span.clone()];
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|&it| written.starts_with(it))?;
    let (was, now) = (Vec::from_iter(old.chars()), Vec::from_iter(new.chars()));
    let (head, tail) = alike_at_ends(&was, &now, |a, b| a == b);
    let places = characters(written, quote);
    let start = match (head < was.len() - tail, head.checked_sub(1)) {
        (false, Some(last)) => places.get(last)?.end,
        _ => places.get(head).map_or(written.len() - quote.len(), |first| first.start),
    };
    let end = places.get(head..was.len() - tail)?.last().map_or(start, |last| last.end);
    let mut middle = String::from_iter(&now[head..now.len() - tail]);
    if quote.starts_with('"') {
        middle = middle.replace('\\', "\\\\");
    }
    if quote == "\"" {
        middle = middle.replace('"', "\\\"");
    }
    let Splice(_, middle) = text.write(span.start + start..span.start + end, &middle);
    let whole = [&written[..start], &middle, &written[end..]].concat();
    let read: Value = Text(&whole).readable().parse().ok()?;
    (words(&read)? == new).then_some(Splice(span, whole))
}

/// How many items two lists have in common at their starts, and how many more at their ends.
pub(super) fn alike_at_ends<A, B>(
    old: &[A],
    new: &[B],
    same: impl Fn(&A, &B) -> bool,
) -> (usize, usize) {
    let head = old.iter().zip(new).take_while(|(a, b)| same(a, b)).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    (head, ends.take_while(|(a, b)| same(a, b)).count())
}

/// Where each character of a string is written, between its quotes.
fn characters(written: &str, quote: &str) -> Vec<Span> {
    let (mut places, mut at) = (Vec::new(), quote.len());
    while let Some(rest) = written.get(at..written.len() - quote.len())
        && let Some(first) = rest.chars().next()
    {
        let escaped = rest.strip_prefix('\\').filter(|_| quote.starts_with('"'));
        let (length, counts) = match escaped.and_then(|after| Some((after.chars().next()?, after)))
        {
            Some((' ' | '\t' | '\r' | '\n', after)) => {
                (rest.len() - after.trim_ascii_start().len(), false)
            }
            Some(('x', _)) => (4, true),
            Some(('u', _)) => (6, true),
            Some(('U', _)) => (10, true),
            Some(_) => (2, true),
            // A line end straight after the quotes is no part of the string.
            None if rest.starts_with("\r\n") => (2, at > quote.len()),
            None => (first.len_utf8(), at > quote.len() || !['\r', '\n'].contains(&first)),
        };
        places.extend(counts.then_some(at..at + length));
        at += length;
    }
    places
}
