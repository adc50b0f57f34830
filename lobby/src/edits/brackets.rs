//! Adding to and taking from a list or a table that is written between brackets.

use super::text::{Span, Splice, Text};

struct Entry {
    /// From its key, if it has one, to the end of its value.
    span: Span,
    comma: Option<usize>,
}

impl Entry {
    fn with_comma(&self) -> Span {
        self.span.start..self.comma.map_or(self.span.end, |comma| comma + 1)
    }
}

pub(super) struct Brackets<'a> {
    text: Text<'a>,
    inside: Span,
    entries: Vec<Entry>,
}

impl<'a> Brackets<'a> {
    /// `values` are those that stand directly between them, in order.
    pub(super) fn new(text: Text<'a>, whole: Span, values: &[Span]) -> Self {
        let inside = whole.start + 1..whole.end - 1;
        let mut from = inside.start;
        let entry = |value: &Span| {
            let (start, next) = (text.next_token(from), text.next_token(value.end));
            from = next + 1;
            Entry { span: start..value.end, comma: text.0[next..].starts_with(',').then_some(next) }
        };
        Self { text, inside, entries: values.iter().map(entry).collect() }
    }

    fn is_alone(&self, entry: &Entry) -> bool {
        let whole = entry.with_comma();
        self.text.is_alone(&whole) && self.text.is_one_line(entry.span.end..whole.end)
    }

    /// It has a line to itself if its neighbour has.
    pub(super) fn insert(&self, index: usize, new: &str) -> Vec<Splice> {
        let text = self.text;
        let Some(neighbour) = self.entries.get(index.saturating_sub(1)) else {
            return vec![self.first(new)];
        };
        let (Span { start, end }, alone) = (neighbour.span.clone(), self.is_alone(neighbour));
        let indent = text.indent(start);
        match (index, alone) {
            (0, true) => vec![text.write(start..start, &format!("{new},\n{indent}"))],
            (0, false) => vec![text.write(start..start, &format!("{new}, "))],
            (_, false) => vec![text.write(end..end, &format!(", {new}"))],
            _ if neighbour.comma.is_some() => vec![text.add_below(end, &format!("{indent}{new},"))],
            _ => vec![text.write(end..end, ","), text.add_below(end, &format!("{indent}{new}"))],
        }
    }

    fn first(&self, new: &str) -> Splice {
        let (text, inside) = (self.text, self.inside.clone());
        let indent = text.indent(inside.start);
        if !text.is_one_line(inside.clone()) {
            text.add_below(inside.start, &format!("{indent}  {new},"))
        } else if text.0[inside.end..].starts_with('}') {
            text.write(inside, &format!(" {new} "))
        } else if new.starts_with('{') {
            text.write(inside, &format!("\n{indent}  {new},\n{indent}"))
        } else {
            text.write(inside, new)
        }
    }

    /// Entries that have lines to themselves take those lines' comments with them.
    pub(super) fn swap(&self, indices: [usize; 2]) -> Option<Vec<Splice>> {
        let (text, [a, b]) = (self.text, indices.map(|index| self.entries.get(index)));
        let (a, b) = (a?, b?);
        let comment = |it: &Entry| it.with_comma().end..text.line_end(it.with_comma().end);
        let mut pairs = vec![[a.span.clone(), b.span.clone()]];
        pairs.extend((self.is_alone(a) && self.is_alone(b)).then(|| [comment(a), comment(b)]));
        let exchange = |[a, b]: [Span; 2]| {
            [Splice(a.clone(), text.0[b.clone()].into()), Splice(b, text.0[a].into())]
        };
        Some(pairs.into_iter().flat_map(exchange).collect())
    }

    /// An entry that has a line to itself takes that line's comment with it. All others stay.
    pub(super) fn remove(&self, index: usize) -> Vec<Splice> {
        let (text, entry) = (self.text, &self.entries[index]);
        let Span { start, end } = entry.span;
        let (before, after) = (self.entries[..index].last(), self.entries.get(index + 1));
        // The comma that goes is its own or, if it has none, the one before it.
        let comma = entry.comma.or(before.and_then(|before| before.comma));
        let comma = comma.map(|comma| Splice::cut(comma..comma + 1));
        let own = match (before, after) {
            _ if self.is_alone(entry) => text.cut_lines(start..end),
            (_, Some(after)) if text.is_one_line(end..after.span.start) => {
                return vec![Splice::cut(start..after.span.start)];
            }
            (Some(before), _) if text.is_one_line(before.span.end..start) => {
                return vec![Splice::cut(before.span.end..end)];
            }
            (None, None) if text.is_one_line(self.inside.clone()) => {
                Splice::cut(self.inside.clone())
            }
            _ => Splice::cut(start..end),
        };
        [own].into_iter().chain(comma).collect()
    }
}
