//! A scenario's text with one side's force made larger or smaller, and all else as it was written.

use sandtable_engine::{Arm, RuleSet, Scenario, Side, Visitor, names};
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// What strength is counted in, and the kind, arm and strength of each of a side's units.
pub(super) struct Roster(pub(super) Side);

impl Visitor for Roster {
    type Output = (&'static str, Vec<(String, Arm, u8)>);

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        let units = start.units(self.0).filter(|unit| unit.side == self.0);
        let kind = |id| start.badge(id, self.0).map(|badge| badge.kind).unwrap_or_default();
        (
            start.rules().strength,
            units.map(|unit| (kind(unit.id), unit.arm, unit.strength)).collect(),
        )
    }
}

/// The key that gives a unit's strength, if that can vary.
struct SizeKey;

impl Visitor for SizeKey {
    type Output = Option<&'static str>;

    fn visit<G: RuleSet>(self, start: &G) -> Self::Output {
        start.rules().size_key
    }
}

/// Bytes of the text, and what takes their place.
type Splice = (Range<usize>, String);

/// Where units have stands or figures, those of the foot and horse are scaled. Where they stand or
/// fall whole, their number is, but for those that the scenario places. Each entry rounds up at
/// a fraction of its own, so that they grow in turn, and none shrinks as the whole grows.
pub(super) fn resized(scenario: &Scenario, side: Side, percent: u32) -> Option<String> {
    let ((_, units), text) = (scenario.visit(Roster(side)), scenario.toml());
    let file = DeTable::parse(text).ok()?;
    let force = file.get_ref().get("sides")?.get_ref().get(side as usize)?;
    let size_key = scenario.visit(SizeKey);
    let key = size_key.unwrap_or("count");
    let mut splices = Vec::new();
    for (place, spanned) in (0_u32..).zip(force.get_ref().get("units")?.get_ref().as_array()?) {
        let entry = spanned.get_ref().as_table()?;
        let (kind, given) = (entry.get("type")?, entry.get(key));
        let number = given.and_then(|given| match text[given.span()].parse().ok()? {
            toml::Value::String(text) => text.trim().parse().ok(),
            value => value.as_float().or(value.as_integer().map(|whole| whole as f64)),
        });
        let named = units.iter().map(|unit| (&unit.0, unit));
        let like = names::find("unit type", kind.get_ref().as_str()?, named).ok();
        let like = like.filter(|unit| matches!(unit.1, Arm::Foot | Arm::Horse));
        let (size, least) = match like {
            _ if size_key.is_none() && !entry.contains_key("at") => (number.unwrap_or(1.0), 0.0),
            Some(&(.., usual)) if size_key.is_some() && usual > 4 => {
                (number.unwrap_or(usual.into()), 2.0)
            }
            _ => continue,
        };
        // Steps of the golden ratio spread any number of fractions evenly.
        let fraction = (0.5 + 0.618_034 * f64::from(place)).fract();
        let new = (size * f64::from(percent) / 100.0 + fraction).floor().max(size.min(least));
        match given {
            _ if new == size => {}
            _ if new == 0.0 => splices.extend(removal(text, spanned)),
            Some(given) => splices.push((given.span(), new.to_string())),
            None => {
                splices.push(addition(text, spanned, kind.span().end, &format!("{key} = {new}")))
            }
        }
    }
    splices.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut text = text.to_owned();
    splices.into_iter().for_each(|(span, new)| text.replace_range(span, &new));
    Some(text)
}

fn is_inline(text: &str, entry: &Spanned<DeValue>) -> bool {
    text[entry.span()].starts_with('{')
}

/// Gives an entry a `setting`, next to the value that ends at `after`.
fn addition(text: &str, entry: &Spanned<DeValue>, after: usize, setting: &str) -> Splice {
    if is_inline(text, entry) {
        return (after..after, format!(", {setting}"));
    }
    let line = text[..after].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let end = text[after..].find('\n').map_or(text.len(), |end| after + end);
    (end..end, format!("\n{indent}{setting}"))
}

/// Takes an entry out, and leaves the comments around it.
fn removal(text: &str, entry: &Spanned<DeValue>) -> Vec<Splice> {
    let mut spans = vec![entry.span()];
    if is_inline(text, entry) {
        let mut at = entry.span().end;
        for line in text[at..].split_inclusive('\n') {
            let rest = line.trim_start();
            if !rest.is_empty() && !rest.starts_with('#') {
                let comma = at + line.len() - rest.len();
                spans.extend(rest.starts_with(',').then_some(comma..comma + 1));
                break;
            }
            at += line.len();
        }
    } else {
        let settings = entry.get_ref().as_table().into_iter().flatten();
        spans.extend(settings.map(|(key, value)| key.span().start..value.span().end));
    }
    spans.into_iter().map(|span| (span, String::new())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_engine::Source;

    fn sized(rules: &str, kind: &str, units: &str, percent: u32) -> String {
        let head = format!(
            "format = 1 # one\nrules = '{rules}'\nname = 'x'\nturns = 4\ntable = [48, 48]\n\
             [[sides]]\nname = 'German'\nzone = [[0, 0], [48, 12]]\nunits = [{{ type = '{kind}' }}]\n\
             [[sides]]\nname = 'Soviet'\nzone = [[0, 36], [48, 48]]\n"
        );
        let read = |text: &str| Scenario::parse(&Source::new("x", text)).unwrap();
        let text = resized(&read(&format!("{head}{units}")), Side::Second, percent).unwrap();
        read(&text).toml().strip_prefix(&head).unwrap().into()
    }

    #[test]
    fn only_the_numbers_change() {
        for (units, doubled) in [
            (
                "units = [\n {type='spearmen',  stands = '6'}, # six\n { type = 'spearmen' } ]",
                "units = [\n {type='spearmen',  stands = 12}, # six\n { type = 'spearmen', stands = 12 } ]",
            ),
            (
                "[[sides.units]]\n  type = 'spearmen' # new\n# end",
                "[[sides.units]]\n  type = 'spearmen' # new\n  stands = 16\n# end",
            ),
        ] {
            assert_eq!(sized("scruby", "regulars", units, 200), doubled);
        }
    }

    #[test]
    fn an_entry_that_comes_to_nothing_leaves_its_comments() {
        for (units, halved) in [
            (
                "units = [{ type = 't34-c', count = 4 }, # a\n{ type = 't34-c' } # b, c\n, { type = 't34-c' }]",
                "units = [{ type = 't34-c', count = 2 }, # a\n # b, c\n { type = 't34-c' }]",
            ),
            (
                "[[sides.units]]\ntype = 't34-c'\n[[sides.units]] # a\ntype = 't34-c' # b\n",
                "[[sides.units]]\ntype = 't34-c'\n # a\n # b\n",
            ),
        ] {
            assert_eq!(sized("tafelblitz", "puma", units, 50), halved);
        }
    }
}
