//! A book laid over the books that it extends.
//!
//! Tables are merged key by key, and anything else replaces what was there. The spans of each text are
//! moved past those of the texts beneath it, so a fault anywhere in the whole still has its file and line,
//! and keys keep the order in which they first appeared.

use super::format::METHODS;
use crate::scenario::{Place, syntax_errors};
use crate::{Error, Faults, Source};
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// One text. A scenario's own changes are the table under its `book` key.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) source: Source,
    pub(super) is_in_scenario: bool,
}

/// The books as one tree.
pub(super) struct Merged<'a> {
    pub(super) tree: DeValue<'a>,
    /// Each text, with the offset of its spans.
    texts: Vec<(usize, &'a Source)>,
}

impl<'a> Merged<'a> {
    /// The book that extends no other comes first.
    pub(super) fn of(layers: &'a [Layer]) -> Result<Self, Faults> {
        let (mut tree, mut texts, mut offset) = (DeTable::new(), Vec::new(), 0);
        for Layer { source, is_in_scenario } in layers {
            let table = DeTable::parse(source.text());
            let mut table =
                table.map_err(|error| Faults::new(syntax_errors(source, error)))?.into_inner();
            if *is_in_scenario {
                let Some(own) = table.remove("book") else { continue };
                let span = own.span();
                let DeValue::Table(own) = own.into_inner() else {
                    return Err(source.fault(span, "`book` takes a table of keys").into());
                };
                table = own;
            }
            if table.contains_key("name") {
                // A book with a name of its own does not go by the words of the one that it extends.
                ["title", "heading", "about"].into_iter().for_each(|key| drop(tree.remove(key)));
            }
            lay(&mut tree, table, offset, !texts.is_empty());
            texts.push((offset, source));
            offset += source.text().len() + 1;
        }
        Ok(Self { tree: DeValue::Table(tree), texts })
    }

    /// Where the spans of the uppermost text begin.
    pub(super) fn top(&self) -> usize {
        self.texts.last().map_or(0, |&(offset, _)| offset)
    }

    /// The faults that were found in reading it.
    pub(super) fn errors(&self, root: &Place) -> Vec<Error> {
        root.errors_by(|span, message| {
            let text = self.texts.iter().rfind(|&&(offset, _)| offset <= span.start);
            match text {
                Some(&(offset, source)) => {
                    source.fault(span.start - offset..span.end - offset, message)
                }
                None => Error::Invalid(message),
            }
        })
    }
}

fn moved(span: Range<usize>, offset: usize) -> Range<usize> {
    span.start + offset..span.end + offset
}

/// If there `may_be` something beneath, `false` takes a whole table away.
fn lay<'a>(under: &mut DeTable<'a>, over: DeTable<'a>, offset: usize, may_be: bool) {
    let is_method = |key: &str| METHODS.contains(&key);
    if over.keys().any(|key| is_method(key.get_ref())) {
        METHODS
            .iter()
            .filter(|&&key| !over.contains_key(key))
            .for_each(|&key| drop(under.remove(key)));
    }
    for (key, value) in over {
        let (key, span) = (Spanned::new(moved(key.span(), offset), key.into_inner()), value.span());
        let (key, was) = match under.remove_entry(&**key.get_ref()) {
            Some((key, was)) => (key, Some(was.into_inner())),
            None => (key, None),
        };
        let value = match (was, value.into_inner()) {
            (Some(DeValue::Table(_)), DeValue::Boolean(false)) if may_be => continue,
            (Some(DeValue::Table(mut table)), DeValue::Table(own)) if key.get_ref() != "when" => {
                lay(&mut table, own, offset, may_be);
                DeValue::Table(table)
            }
            (_, value) => shifted(value, offset),
        };
        under.insert(key, Spanned::new(moved(span, offset), value));
    }
}

fn shifted(value: DeValue<'_>, offset: usize) -> DeValue<'_> {
    match value {
        DeValue::Table(own) => {
            let mut table = DeTable::new();
            lay(&mut table, own, offset, false);
            DeValue::Table(table)
        }
        DeValue::Array(items) => {
            let item = |item: Spanned<_>| {
                Spanned::new(moved(item.span(), offset), shifted(item.into_inner(), offset))
            };
            DeValue::Array(items.into_iter().map(item).collect())
        }
        plain => plain,
    }
}
