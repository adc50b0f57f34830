//! Places in a file's TOML, and changes to it that leave every other value at its line.

use std::ops::Range;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

/// One step from a table or a list to what is in it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Change {
    Drop,
    Rename(String),
    /// A value as TOML, and a place beyond the end of the text that stands for it.
    Put(String, usize),
}

/// A change to one key or item.
#[derive(Clone, Debug)]
pub(crate) struct Mend {
    pub(super) path: Vec<Step>,
    pub(super) change: Change,
}

impl Mend {
    pub(crate) fn apply<'a>(&'a self, root: &mut DeTable<'a>) {
        let mut value = DeValue::Table(std::mem::take(root));
        self.change(&mut value);
        if let DeValue::Table(table) = value {
            *root = table;
        }
    }

    fn change<'a>(&'a self, mut value: &mut DeValue<'a>) -> Option<()> {
        let (last, way) = self.path.split_last()?;
        for step in way {
            value = match (value, step) {
                (DeValue::Table(table), Step::Key(key)) => table.get_mut(&**key)?.get_mut(),
                (DeValue::Array(list), Step::Index(index)) => list.get_mut(*index)?.get_mut(),
                _ => return None,
            };
        }
        let new = match &self.change {
            Change::Put(toml, at) => Some(moved(DeValue::parse(toml).ok()?.into_inner(), *at)),
            _ => None,
        };
        match (value, last) {
            (DeValue::Table(table), Step::Key(key)) => {
                match (table.remove_entry(&**key), &self.change, new) {
                    (Some((old, value)), Change::Rename(name), _)
                        if !table.contains_key(&**name) =>
                    {
                        table.insert(Spanned::new(old.span(), name.into()), value)
                    }
                    (old, _, Some(new)) => {
                        let span = old.map_or(new.span(), |(key, _)| key.span());
                        table.insert(Spanned::new(span, key.into()), new)
                    }
                    _ => None,
                };
            }
            (DeValue::Array(list), &Step::Index(index)) => {
                let items = std::mem::replace(list, DeArray::new()).into_iter().enumerate();
                let kept = |(at, item)| if at == index { new.clone() } else { Some(item) };
                *list = items.filter_map(kept).collect();
            }
            _ => {}
        }
        Some(())
    }
}

/// A value with all that is in it placed `at`.
fn moved(value: DeValue, at: usize) -> Spanned<DeValue> {
    let value = match value {
        DeValue::Array(list) => {
            DeValue::Array(list.into_iter().map(|item| moved(item.into_inner(), at)).collect())
        }
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, item)| {
                (Spanned::new(at..at, key.into_inner()), moved(item.into_inner(), at))
            });
            DeValue::Table(entries.collect())
        }
        other => other,
    };
    Spanned::new(at..at, value)
}

/// A key or a value in a file.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) path: Vec<Step>,
    /// The key or the text that stands there.
    pub(super) word: String,
    pub(super) is_key: bool,
    /// The innermost table that is or holds it: the length of its path, and where it begins.
    pub(super) table: (usize, usize),
}

impl Place {
    /// What has this span: the outermost if it was put in, and otherwise the innermost.
    pub(super) fn of(root: &DeTable, span: &Range<usize>) -> Self {
        let found = if span.end == 0 { None } else { Self::default().in_table(root, span) };
        found.unwrap_or_default()
    }

    /// The last key on the way to it.
    pub(super) fn key(&self) -> &str {
        last_key(&self.path)
    }

    pub(super) fn is_table(&self) -> bool {
        self.table.0 == self.path.len() && !self.is_key
    }

    fn then(&self, step: Step) -> Self {
        Self { path: [&self.path[..], &[step]].concat(), table: self.table, ..Self::default() }
    }

    fn in_table(&self, table: &DeTable, span: &Range<usize>) -> Option<Self> {
        table.iter().find_map(|(key, value)| {
            let (word, is_key) = (key.get_ref().to_string(), true);
            let place = self.then(Step::Key(word.clone()));
            if key.span() == *span && !span.is_empty() {
                return Some(Self { word, is_key, ..place });
            }
            place.in_value(value, span)
        })
    }

    fn in_value(mut self, value: &Spanned<DeValue>, span: &Range<usize>) -> Option<Self> {
        if value.get_ref().is_table() {
            self.table = (self.path.len(), value.span().start);
        }
        let here = value.span() == *span;
        let inner = match value.get_ref() {
            _ if here && span.is_empty() => None,
            DeValue::Table(table) => self.in_table(table, span),
            DeValue::Array(list) => (list.iter().enumerate())
                .find_map(|(index, item)| self.then(Step::Index(index)).in_value(item, span)),
            _ => None,
        };
        let word = value.get_ref().as_str().unwrap_or_default();
        inner.or_else(|| here.then(|| Self { word: word.into(), ..self }))
    }
}

pub(super) fn last_key(path: &[Step]) -> &str {
    let key = path.iter().rev().find_map(|step| match step {
        Step::Key(key) => Some(key),
        Step::Index(_) => None,
    });
    key.map_or("", |key| key)
}
