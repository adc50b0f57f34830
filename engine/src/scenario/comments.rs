//! A scenario's text with each part explained, as a start for one's own.

use super::{Form, Key, Kind};
use crate::terrain::TerrainKind;
use crate::{Error, Source};

const WIDTH: usize = 100;

/// Only comments are added, and none that the text has already.
pub(crate) fn commented(
    source: &Source,
    rules: &'static str,
    form: &Form,
) -> Result<String, Error> {
    let (tree, original) = (source.tree()?, source.text());
    let (mut present, mut text) = (Vec::new(), original.trim_end().to_owned() + "\n");
    for key in form.keys(rules) {
        let comment = wrapped("", key.about) + &inside(&key.kind, 1);
        match tree.get_ref().get_key_value(key.name) {
            _ if original.contains(&comment) => {}
            Some((name, value)) => {
                let before = &original[..name.span().start.min(value.span().start)];
                present.push((before.rfind('\n').map_or(0, |end| end + 1), comment));
            }
            None => {
                let example = example(&key, form).into_iter().flat_map(|toml| {
                    Vec::from_iter(toml.lines().map(|line| format!("# {line}\n")))
                });
                let example = String::from_iter(example);
                if !example.is_empty() {
                    text += &format!("\n{comment}{example}");
                }
            }
        }
    }
    present.sort();
    for (at, comment) in present.into_iter().rev() {
        let apart = comment.lines().count() > 1 && !text[..at].ends_with("\n\n");
        text.insert_str(at, &if apart { format!("\n{comment}") } else { comment });
    }
    Ok(text)
}

/// What a file might add at its end.
fn example(key: &Key, form: &Form) -> Option<String> {
    let like = form.types.first()?;
    match key.name {
        "options" => Some("[options]".into()),
        "terrain" | "objectives" | "hiding_places" => Some(format!("[[{}]]", key.name)),
        "types" => Some(format!(
            "[[types]]\nname = \"Veterans\"\nlike = \"{like}\"\nnumbers = {{ points = 3 }}"
        )),
        "tables" => Some(format!("[tables]\n{}", rows(form))),
        _ => None,
    }
}

/// Every number, to be changed where it stands.
fn rows(form: &Form) -> String {
    let tables = form.defaults.values().unwrap_or_default().into_iter().map(|(name, numbers)| {
        let numbers = numbers.iter().map(|(key, number)| {
            let quote = if key.contains(':') { "\"" } else { "" };
            format!("{quote}{key}{quote} = {number}")
        });
        format!("\"{name}\" = {{ {} }}\n", Vec::from_iter(numbers).join(", "))
    });
    tables.collect()
}

fn inside(kind: &Kind, depth: usize) -> String {
    let one_of = |names: &[&str]| format!(" One of: {}.", names.join(", "));
    let line = |key: &Key| {
        let label = format!("{:indent$}{:17}", "", key.name, indent = 2 * depth);
        let kind = if let Kind::List(item) = &key.kind { item } else { &key.kind };
        let choices = match kind {
            Kind::Choice(names) | Kind::Type(names) => one_of(names),
            Kind::Ground => one_of(&Vec::from_iter(TerrainKind::all().map(TerrainKind::name))),
            _ => String::new(),
        };
        wrapped(&(label + " "), &format!("{}{choices}", key.about)) + &inside(kind, depth + 1)
    };
    match kind {
        Kind::List(item) => inside(item, depth),
        Kind::Table(keys) => keys.iter().map(line).collect(),
        _ => String::new(),
    }
}

fn wrapped(label: &str, words: &str) -> String {
    let (first, rest) = (format!("# {label}"), format!("# {:1$}", "", label.len()));
    let options = textwrap::Options::new(WIDTH).initial_indent(&first).subsequent_indent(&rest);
    textwrap::fill(words, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
