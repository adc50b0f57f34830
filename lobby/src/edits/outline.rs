//! Which value each part of a file belongs to, so that a fault can be shown in its form.

use super::Step;
use std::collections::BTreeMap;
use toml_edit::{Document, Item};

/// The path of each value and heading, by the byte at which it begins.
#[derive(Default)]
pub(crate) struct Outline(BTreeMap<usize, Vec<Step>>);

impl Outline {
    /// It is empty unless the text is TOML.
    pub(crate) fn of(text: &str) -> Self {
        let mut outline = Self::default();
        if let Ok(document) = Document::parse(text) {
            outline.note(document.as_item(), &mut Vec::new());
        }
        outline
    }

    fn note(&mut self, item: &Item, path: &mut Vec<Step>) {
        self.0.extend(item.span().map(|span| (span.start, path.clone())));
        let keyed = item.as_table_like().into_iter().flat_map(|table| table.iter());
        let keyed = keyed.map(|(key, inner)| (Step::Key(key.into()), inner));
        let listed = (0..).map_while(|index: usize| Some((Step::Index(index), item.get(index)?)));
        for (step, inner) in keyed.chain(listed) {
            path.push(step);
            self.note(inner, path);
            path.pop();
        }
    }

    /// The last to begin at this byte or before it.
    pub(crate) fn path_at(&self, byte: usize) -> &[Step] {
        self.0.range(..=byte).next_back().map_or(&[], |(_, path)| path)
    }
}
