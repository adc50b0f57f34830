//! A book in words: its rules page, and what a play sheet says of it.

mod fighting;
mod moving;
mod nerve;

pub(super) use moving::{deeds, pace, sequence};

use super::format::{Bans, Chart, Cover, Modifiers, Outcomes, Row, Topic};
use crate::geometry::Distance;

/// Some sentences, and any list that they lead to.
struct Paragraph {
    text: String,
    items: Vec<String>,
    /// A player needs it in every turn.
    is_reminder: bool,
}

/// The paragraphs of one topic, as they are written.
struct Writer<'a> {
    chart: &'a Chart,
    /// Writes a length.
    length: fn(Distance) -> String,
    paragraphs: Vec<Paragraph>,
}

impl<'a> Writer<'a> {
    fn on(topic: Topic, chart: &'a Chart, length: fn(Distance) -> String) -> Vec<Paragraph> {
        let mut writer = Self { chart, length, paragraphs: Vec::new() };
        if chart.speaks_of(topic) {
            writer.moving(topic);
            writer.fighting(topic);
            writer.nerve(topic);
        }
        writer.paragraphs
    }

    fn say(&mut self, text: impl Into<String>) {
        self.paragraphs.push(Paragraph {
            text: text.into(),
            items: Vec::new(),
            is_reminder: false,
        });
    }

    /// The same for what a play sheet repeats.
    fn remind(&mut self, text: impl Into<String>) {
        self.paragraphs.push(Paragraph { text: text.into(), items: Vec::new(), is_reminder: true });
    }

    /// Nothing is said if there are no items.
    fn list(&mut self, text: &str, items: impl Iterator<Item = String>) {
        let paragraph = Paragraph { text: text.into(), items: items.collect(), is_reminder: true };
        self.paragraphs.extend(Some(paragraph).filter(|it| !it.items.is_empty()));
    }

    fn modifiers(&mut self, text: &str, Modifiers(modifiers): &Modifiers) {
        let line = |it: &super::format::Modifier| match it.when.is_always() {
            true => format!("{}, for {}", it.effect(), it.name),
            false => format!("{}, for {}: if {}", it.effect(), it.name, it.when.words),
        };
        self.list(text, modifiers.iter().map(line));
    }

    fn bans(&mut self, text: &str, Bans(bans): &Bans) {
        self.list(text, bans.iter().map(|(when, it)| format!("if {}: {}", when.words, it.reason)));
    }

    fn results(&mut self, text: &str, Outcomes(rows): &Outcomes) {
        let strength = self.strength();
        let line = |row: &super::format::Outcome| {
            let case = match row.odds {
                Some(odds) => format!(
                    "{} or better, on {} or more",
                    crate::mechanisms::ratio::name(odds),
                    row.least
                ),
                None if row.doubled && row.least <= 1 => "doubled".into(),
                None => format!(
                    "by {} or more{}",
                    row.least,
                    if row.doubled { ", and doubled" } else { "" }
                ),
            };
            let when = if row.when.is_always() {
                String::new()
            } else {
                format!(", if {}", row.when.words)
            };
            format!("{case}{when}: it {}", row.harm.words(strength))
        };
        self.list(&format!("{text} The last line that fits counts:"), rows.iter().map(line));
    }

    fn strength(&self) -> &'static str {
        self.chart.losses.counting.word()
    }
}

/// What a player needs in every turn, with lengths in the scale that is in use.
pub(super) fn reminders(chart: &Chart) -> Vec<String> {
    let all = Topic::all()
        .filter(|&it| it != Topic::Turn)
        .flat_map(|it| Writer::on(it, chart, |it| it.to_string()));
    let flat = |Paragraph { text, items, .. }| match items.is_empty() {
        true => text,
        false => format!("{text} {}.", items.join("; ")),
    };
    all.filter(|it| it.is_reminder).map(flat).collect()
}

/// Text that Markdown shows as it is.
fn plain(text: &str) -> String {
    let escaped = text.chars().flat_map(|letter| {
        let is_markup = "\\`*_[]<>#|!&~".contains(letter);
        is_markup.then_some('\\').into_iter().chain([if letter == '\n' { ' ' } else { letter }])
    });
    escaped.collect()
}

fn inches(length: Distance) -> String {
    length.to_inches().to_string()
}

fn troops(cover: &Cover, chart: &Chart) -> String {
    let own = chart.own_numbers.iter().map(|(name, _)| *name);
    let size = format!("{}s", chart.losses.counting.word());
    let heads = Vec::from_iter(
        ["type", "is", "formation", &size, "move", "range"]
            .into_iter()
            .chain(own)
            .chain(["points"]),
    );
    let line = |row: &Row| {
        let troop = &cover.troops[row.kind];
        let kinds = [troop.arm_name(), troop.tags].into_iter().filter(|it| !it.is_empty());
        let range = Some(row.range).filter(|range| range.0 > 0).map(inches);
        let first = [
            Some(row.name.into()),
            Some(Vec::from_iter(kinds).join(", ")),
            Some(row.formation.name().into()),
            Some(row.size.to_string()),
            Some(pace(row, inches)),
            range,
        ];
        let own =
            chart.own_numbers.iter().map(|(_, values)| values[row.number].map(|it| it.to_string()));
        let cells =
            first.into_iter().chain(own).chain([Some(chart.kinds[row.kind].points.to_string())]);
        format!(
            "| {} |\n",
            Vec::from_iter(cells.map(|cell| plain(cell.as_deref().unwrap_or("–")))).join(" | ")
        )
    };
    let rule = "|---".repeat(heads.len());
    format!(
        "| {} |\n{rule}|\n{}\n",
        plain(&heads.join("\0")).replace('\0', " | "),
        String::from_iter(chart.rows.iter().map(line))
    )
}

/// The whole page, as Markdown. Each clause has a heading such as `### 7. Fire`.
pub(super) fn write(cover: &Cover, chart: &Chart) -> String {
    let (edition, clause) = (&cover.edition, |topic: &Topic| chart.clauses.of(*topic));
    let mut page = format!("# {}\n\n", plain(edition.title));
    if !edition.presentation.blurb.is_empty() {
        page += &format!("{}\n\n", plain(edition.presentation.blurb));
    }
    page += "This page is written from the rule book. Distances are inches. A refused order cites one of these clauses.\n\n";
    let mut topics = Vec::from_iter(Topic::all().filter(|topic| clause(topic) > 0));
    topics.sort_by_key(clause);
    for topics in topics.chunk_by(|a, b| clause(a) == clause(b)) {
        let mut text = String::new();
        for &topic in topics {
            if topic == Topic::Troops {
                text += &troops(cover, chart);
            }
            for Paragraph { text: words, items, .. } in Writer::on(topic, chart, inches) {
                text += &format!("{}\n\n", plain(&words));
                text.extend(items.iter().map(|item| format!("- {}\n", plain(item))));
                text += if items.is_empty() { "" } else { "\n" };
            }
        }
        if !text.is_empty() {
            page += &format!("### {}. {}\n\n{text}", clause(&topics[0]), topics[0].title());
        }
    }
    page.trim_end().to_owned() + "\n"
}
