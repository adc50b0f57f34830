//! Tables that are written under a `[heading]`.

use super::text::{Span, Splice, Text};
use toml_edit::{Item, Table};

/// Every `[heading]` of an item or of what it holds, down to the last value under it.
pub(super) fn sections(item: &Item) -> Vec<Span> {
    let of_table = |table: &Table| {
        let ends = table.get_values().into_iter().filter_map(|(_, value)| Some(value.span()?.end));
        let heading = table.span().filter(|_| !table.is_implicit());
        let own = heading.map(|heading| heading.start..ends.fold(heading.end, usize::max));
        Vec::from_iter(own.into_iter().chain(table.iter().flat_map(|(_, item)| sections(item))))
    };
    let tables = item.as_table().into_iter().chain(item.as_array_of_tables().into_iter().flatten());
    tables.flat_map(of_table).collect()
}

/// The unbroken stretches of whole lines that an item's sections make, each with the comments
/// straight above it.
fn stretches(text: Text, root: &Item, item: &Item) -> Vec<Span> {
    let (mut all, own) = (sections(root), sections(item));
    all.sort_by_key(|span| span.start);
    let runs = all.chunk_by(|a, b| own.contains(a) == own.contains(b));
    let mut stretches = Vec::new();
    // A line of a long text may look like a comment.
    let mut floor = 0;
    for run in runs {
        let end = text.line_end(run[run.len() - 1].end);
        if own.contains(&run[0]) {
            stretches.push(text.comments_above(run[0].start, floor)..end);
        }
        floor = end;
    }
    stretches
}

/// Has two items of a list of tables change places. One that is written in pieces comes together.
pub(super) fn swapped(text: Text, root: &Item, items: [&Item; 2]) -> Option<Vec<Splice>> {
    let [a, b] = items.map(|item| stretches(text, root, item));
    let mut splices = Vec::new();
    for (place, other) in [(&a, &b), (&b, &a)] {
        let (first, rest) = place.split_first()?;
        let Splice(_, gap) = text.write(first.clone(), "\n\n");
        let pieces = Vec::from_iter(other.iter().map(|span| &text.0[span.clone()]));
        splices.push(Splice(first.clone(), pieces.join(&gap)));
        splices.extend(rest.iter().map(|span| text.cut_paragraph(span.clone())));
    }
    Some(splices)
}
