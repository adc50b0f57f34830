//! Finds a value in the text, in whichever of TOML's forms it is written, and says what to rewrite.

use super::Step;
use super::brackets::Brackets;
use super::sections::{sections, swapped};
use super::spelling::{self, alike_at_ends, fresh, is_same};
use super::text::{Span, Splice, Text};
use serde_json::Value as Json;
use toml_edit::{Item, Table, TableLike};

/// A new list of these is written as `[[headings]]`, since its items grow too long for a line.
const HEADED: [&str; 3] = ["events", "victory", "plan"];

pub(super) enum Deed {
    Set(Json),
    /// Puts an item into a list, before the one that is there.
    Insert(Json),
    Remove,
    Rename(String),
    /// Has an item of a list change places with this one.
    Swap(usize),
    /// Makes a value the only item of a list, which is this.
    Wrap(Json),
}

pub(super) struct Change<'a> {
    text: Text<'a>,
    pub(super) splices: Vec<Splice>,
    /// What is left to do once the text has been read again.
    pub(super) then: Vec<(Vec<Step>, Deed)>,
}

fn joined(path: &[Step], step: Step) -> Vec<Step> {
    [path, &[step]].concat()
}

fn dotted(path: &[Step]) -> String {
    let keys = path.iter().filter_map(|step| match step {
        Step::Key(key) => Some(spelling::key(key)),
        Step::Index(_) => None,
    });
    Vec::from_iter(keys).join(".")
}

/// A table that is only mentioned in keys such as `weights.line`.
fn is_dotted(item: &Item) -> bool {
    item.as_table_like().is_some_and(TableLike::is_dotted)
}

/// The values that are written directly in a list or a table, in the order of the file.
fn values(item: &Item) -> Vec<Span> {
    let keyed = item.as_table_like().into_iter().flat_map(TableLike::get_values);
    let all = keyed.map(|(_, value)| value).chain(item.as_array().into_iter().flatten());
    let mut spans = Vec::from_iter(all.filter_map(toml_edit::Value::span));
    spans.sort_by_key(|span| span.start);
    spans
}

/// A value inside the tables and the list that lead to it.
fn wrapped(path: &[Step], value: &Json) -> Option<Json> {
    Some(match path {
        [] => value.clone(),
        [Step::Index(_)] => Json::Array(vec![value.clone()]),
        [Step::Key(key), rest @ ..] => Json::from_iter([(key.clone(), wrapped(rest, value)?)]),
        [Step::Index(_), ..] => return None,
    })
}

/// Of the items along a path, the last that has brackets or a heading, or else the file itself.
fn holder(trail: &[&Item]) -> usize {
    trail.iter().rposition(|item| !is_dotted(item)).unwrap_or(0)
}

impl<'a> Change<'a> {
    /// Fails if the file has something else where the path needs a table or a list.
    pub(super) fn of(text: Text<'a>, root: &Item, path: &[Step], deed: &Deed) -> Option<Self> {
        let mut trail = vec![root];
        for step in path {
            let last = trail[trail.len() - 1];
            let next = match step {
                Step::Key(key) => last.as_table_like()?.get(key),
                Step::Index(_) if !last.is_array() && !last.is_array_of_tables() => return None,
                Step::Index(index) => last.get(*index),
            };
            let Some(next) = next else { break };
            trail.push(next);
        }
        let mut change = Self { text, splices: Vec::new(), then: Vec::new() };
        match (deed, trail.get(path.len())) {
            (Deed::Set(new), Some(old)) => change.replace(path, old, new)?,
            (Deed::Insert(new), Some(_)) => change.add(path, &trail[..path.len()], new)?,
            (Deed::Set(new) | Deed::Insert(new), None) => change.add(path, &trail, new)?,
            (Deed::Remove, Some(old)) => change.remove(path, &trail[..path.len()], old)?,
            (Deed::Rename(name), Some(_)) => change.rename(path, trail[path.len() - 1], name)?,
            (&Deed::Swap(other), Some(_)) => change.swap(path, &trail, other)?,
            (Deed::Wrap(list), Some(old)) => change.wrap(path, old, list)?,
            (Deed::Remove | Deed::Rename(_), None) => {}
            (Deed::Swap(_) | Deed::Wrap(_), None) => return None,
        }
        Some(change)
    }

    fn brackets(&self, item: &Item) -> Option<Brackets<'a>> {
        Some(Brackets::new(self.text, item.as_value()?.span()?, &values(item)))
    }

    /// Of a list or a table, only the parts that differ are touched.
    fn replace(&mut self, path: &[Step], old: &Item, new: &Json) -> Option<()> {
        match (new, old.as_table_like()) {
            _ if is_same(old, new) => {}
            (Json::Array(new), _) if old.is_array() => {
                let old = Vec::from_iter((0..).map_while(|index: usize| old.get(index)));
                let (head, tail) = alike_at_ends(&old, new, |old, new| is_same(old, new));
                let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
                let at = |index| joined(path, Step::Index(index));
                for (index, (old, new)) in old.iter().zip(new).enumerate().skip(head) {
                    self.replace(&at(index), old, new)?;
                }
                let removed = (new.len()..old.len()).rev().map(|index| (at(index), Deed::Remove));
                let added = new.iter().enumerate().skip(old.len());
                let added = added.map(|(index, new)| (at(index), Deed::Insert(new.clone())));
                self.then.extend(removed.chain(added));
            }
            (Json::Object(new), Some(old)) => {
                let at = |key: &str| joined(path, Step::Key(key.into()));
                let is_kept = |key: &str| new.get(key).is_some_and(|new| !new.is_null());
                let set = new.iter().filter(|(key, _)| is_kept(key));
                self.then.extend(set.map(|(key, new)| (at(key), Deed::Set(new.clone()))));
                let removed = old.iter().filter(|(key, _)| !is_kept(key));
                self.then.extend(removed.map(|(key, _)| (at(key), Deed::Remove)));
            }
            _ if is_dotted(old) => return None,
            _ => self.splices.push(spelling::respelt(self.text, old.as_value()?, new)?),
        }
        Some(())
    }

    /// `trail` ends with the list or the table that gains an entry.
    fn add(&mut self, path: &[Step], trail: &[&Item], new: &Json) -> Option<()> {
        let (depth, text) = (trail.len() - 1, self.text);
        let (parent, new) = (trail[depth], wrapped(&path[depth + 1..], new)?);
        let is_implied = parent.as_table().is_some_and(Table::is_implicit) && !is_dotted(parent);
        let is_headed = parent.is_table() && !is_dotted(parent) && new.is_array();
        match &path[depth] {
            Step::Index(_) if depth + 1 < path.len() => return None,
            Step::Index(_) if parent.is_array_of_tables() => {
                self.add_section(parent, format!("[[{}]]", dotted(path)), &new)?;
            }
            &Step::Index(index) => {
                let index = index.min(parent.as_array()?.len());
                self.splices = self.brackets(parent)?.insert(index, &fresh(&new)?.to_string());
            }
            Step::Key(key) if HEADED.contains(&&**key) && is_headed && path.len() == depth + 2 => {
                self.add_section(parent, format!("[[{}]]", dotted(path)), new.get(0)?)?;
            }
            Step::Key(_) if new.is_object() && (depth == 0 || is_implied) => {
                self.add_section(parent, format!("[{}]", dotted(&path[..=depth])), &new)?;
            }
            Step::Key(key) if is_implied && depth > 0 => {
                let table = Json::from_iter([(key.clone(), new)]);
                self.add_section(parent, format!("[{}]", dotted(&path[..depth])), &table)?;
            }
            Step::Key(_) => {
                let level = holder(trail);
                let entry = format!("{} = {}", dotted(&path[level..=depth]), as_entry(&new)?);
                let heading = trail[level].span().filter(|_| level > 0);
                self.splices = match (self.brackets(trail[level]), values(parent).pop().or(heading))
                {
                    (Some(brackets), _) => brackets.insert(values(trail[level]).len(), &entry),
                    (None, Some(last)) => {
                        let indent = text.indent(last.start);
                        vec![text.add_below(last.end, &format!("{indent}{entry}"))]
                    }
                    (None, None) => vec![text.write(0..0, &format!("{entry}\n"))],
                };
            }
        }
        Some(())
    }

    /// It goes after the last of its parent's.
    fn add_section(&mut self, parent: &Item, heading: String, table: &Json) -> Option<()> {
        let entries = spelling::entries(table.as_object()?).into_iter();
        let lines = entries.map(|(key, value)| format!("\n{} = {value}", spelling::key(key)));
        let last = sections(parent).into_iter().map(|span| span.end).max().unwrap_or(0);
        self.splices
            .push(self.text.add_below(last, &format!("\n{heading}{}", String::from_iter(lines))));
        Some(())
    }

    /// `trail` leads as far as the parent of `old`.
    fn remove(&mut self, path: &[Step], trail: &[&Item], old: &Item) -> Option<()> {
        let (text, level) = (self.text, holder(trail));
        let holder = trail[level];
        if is_dotted(old) {
            let keys = old.as_table_like()?.iter().map(|(key, _)| Step::Key(key.into()));
            self.then.extend(keys.map(|key| (joined(path, key), Deed::Remove)));
        } else if !old.is_value() {
            self.splices.extend(sections(old).into_iter().map(|span| text.cut_paragraph(span)));
        } else if let Some(brackets) = self.brackets(holder) {
            let index = values(holder).into_iter().position(|span| Some(span) == old.span())?;
            self.splices = brackets.remove(index);
        } else {
            // A table's bare heading goes with its only value. That of an item in a list stays.
            let (line, is_keyed) = (old.span()?, matches!(path[..level], [.., Step::Key(_)]));
            let is_bare =
                |heading: &Span| text.0[heading.end..text.line_start(line.start)].trim().is_empty();
            let heading =
                holder.span().filter(|it| is_keyed && values(holder).len() == 1 && is_bare(it));
            self.splices.push(match heading {
                Some(heading) => text.cut_paragraph(heading.start..line.end),
                None => text.cut_lines(line),
            });
        }
        Some(())
    }

    /// `trail` leads to the item itself.
    fn swap(&mut self, path: &[Step], trail: &[&Item], other: usize) -> Option<()> {
        let (&Step::Index(index), &[.., list, item]) = (path.last()?, trail) else { return None };
        self.splices = match self.brackets(list) {
            _ if index == other => Vec::new(),
            Some(brackets) => brackets.swap([index, other])?,
            None => swapped(self.text, trail[0], [item, list.get(other)?])?,
        };
        Some(())
    }

    /// A value or a heading gains brackets. Only dotted keys have to be written afresh.
    fn wrap(&mut self, path: &[Step], old: &Item, list: &Json) -> Option<()> {
        let text = self.text;
        if is_dotted(old) {
            self.then.extend([(path.into(), Deed::Remove), (path.into(), Deed::Set(list.clone()))]);
            return Some(());
        }
        let first = sections(old).into_iter().map(|span| span.start).min();
        self.splices = match first.filter(|_| old.as_table().is_some_and(Table::is_implicit)) {
            Some(first) => vec![text.write(first..first, &format!("[[{}]]\n", dotted(path)))],
            None => {
                let Span { start, end } = old.span()?;
                vec![text.write(start..start, "["), text.write(end..end, "]")]
            }
        };
        Some(())
    }

    /// A key may be written on several lines. The parser tells of the first, so this comes again.
    fn rename(&mut self, path: &[Step], parent: &Item, name: &str) -> Option<()> {
        let Step::Key(old) = path.last()? else { return None };
        if old != name {
            let span = parent.as_table_like()?.key(old)?.span()?;
            let quoted = spelling::reworded(self.text, span.clone(), old, name);
            self.splices.push(quoted.unwrap_or(Splice(span, spelling::key(name))));
            self.then.push((path.into(), Deed::Rename(name.into())));
        }
        Some(())
    }
}

/// A new list of tables has a line for each.
fn as_entry(value: &Json) -> Option<String> {
    Some(match value.as_array().map(Vec::as_slice) {
        Some([table @ Json::Object(_)]) => format!("[\n  {},\n]", fresh(table)?),
        _ => fresh(value)?.to_string(),
    })
}
