//! Results from elsewhere: a CSV, as a spreadsheet saves it.

use super::{Matchup, Standings, Tally, rate};
use sandtable_engine::{Error, Source, printable};
use std::collections::BTreeMap;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const MOST_MEGABYTES: u64 = 1024;
/// The fit takes time as the cube of the number of agents and scenarios.
const MOST_NAMES: usize = 1000;
/// The heading is looked for in this many rows.
const TITLE_ROWS: usize = 50;

/// The columns `a`, `b` and `result`, and the others that it has.
#[derive(Clone, Copy)]
struct Columns {
    needed: [usize; 3],
    scenario: Option<usize>,
    /// `pair` and `seed`, which name the games that share their luck.
    luck: [Option<usize>; 2],
    count: usize,
}

/// Names by number. Those that differ only in letter case, in spacing, in a full stop after a word
/// or in how a letter is encoded are one, spelt as it first was.
#[derive(Default)]
struct Names(Vec<String>, BTreeMap<String, usize>);

impl Names {
    fn number(&mut self, name: &str) -> usize {
        // A spreadsheet's guard against formulas is no part of a name.
        let name = name
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(name);
        let name = Vec::from_iter(printable(name).split_whitespace()).join(" ");
        let plain: String = name.nfkc().flat_map(char::to_lowercase).collect();
        let words = plain.split(' ').map(|word| word.trim_end_matches('.'));
        *self.1.entry(Vec::from_iter(words).join(" ")).or_insert_with(|| {
            self.0.push(name.nfc().collect());
            self.0.len() - 1
        })
    }
}

/// The score of `a`, in halves.
fn halves(result: &str) -> Option<usize> {
    let plain: String =
        result.replace(',', ".").replace(['–', '—', '−', ':'], "-").split_whitespace().collect();
    let number = |text: &str| match text {
        "1/2" | "½" => Some(1),
        _ => [0.0, 0.5, 1.0].iter().position(|&score| text.parse() == Ok(score)),
    };
    let plain = plain.trim_start_matches('\'');
    number(plain).or_else(|| {
        let (own, other) = plain.split_once('-')?;
        number(own).filter(|&own| number(other) == Some(2 - own))
    })
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes())
}

/// The separator, the number of the heading's row, and its columns.
fn heading(text: &str) -> Option<(u8, usize, Columns)> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|separator| {
        reader(text, separator).into_records().take(TITLE_ROWS).enumerate().find_map(
            |(row, cells)| {
                let cells = cells.ok()?;
                let column = |name: &str| {
                    cells.iter().position(|cell| cell.trim_matches('"').eq_ignore_ascii_case(name))
                };
                let needed = [column("a")?, column("b")?, column("result")?];
                let (scenario, luck) = (column("scenario"), ["pair", "seed"].map(column));
                Some((separator, row, Columns { needed, scenario, luck, count: cells.len() }))
            },
        )
    })
}

/// Rates the games of a CSV with the columns `a`, `b` and `result`. If it also has `scenario`, then
/// `a` had that scenario's first side. Rows with the same `pair` or, failing that, the same `seed`
/// share their luck. Any other row has luck of its own.
pub fn rate_csv(path: &Path) -> Result<Standings, Error> {
    rate_text(&Source::read(path, MOST_MEGABYTES)?)
}

pub(crate) fn rate_text(source: &Source) -> Result<Standings, Error> {
    let (name, text) = (source.name(), source.text());
    let (separator, row, columns) = heading(text).ok_or_else(|| {
        Error::Invalid(format!(
            "{name} is neither a result database nor a CSV with the columns `a`, `b` and `result`"
        ))
    })?;
    let (mut agents, mut scenarios) = (Names::default(), Names::default());
    let (mut shared, mut alone) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
    for cells in reader(text, separator).into_records().skip(row + 1) {
        let cells = cells.map_err(|error| Error::Invalid(format!("{name}: {error}")))?;
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let start = start + text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        let fault = |why: String| source.fault(start..start, why);
        let is_row = |line: &str| line.matches(char::from(separator)).count() >= 2;
        if cells.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
            return Err(fault(
                "a quote in this row is not closed, and takes in the rows after it".into(),
            ));
        }
        let mut cells: Vec<_> = cells.iter().map(|cell| cell.trim_matches('"')).collect();
        // A decimal comma that was not quoted has split its cell in two.
        let at = columns.needed[2];
        if separator == b','
            && cells.len() > columns.count
            && cells.get(at..at + 2) == Some(&["0", "5"])
        {
            cells.splice(at..at + 2, ["0.5"]);
        }
        let [a, b, result] =
            columns.needed.map(|column| cells.get(column).copied().unwrap_or_default());
        let is_heading = [a, b, result].map(str::to_lowercase) == ["a", "b", "result"];
        if is_heading || cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if cells.iter().skip(columns.count).any(|cell| !cell.is_empty()) {
            return Err(fault(
                "this row has more cells than the heading; quote any that holds the separator"
                    .into(),
            ));
        }
        if a.is_empty() || b.is_empty() {
            return Err(fault("a game needs a name in both `a` and `b`".into()));
        }
        let usage = || {
            fault(format!(
                "`{}` is not a result: write 1, 0.5 or 0, or 1-0, 1/2-1/2 or 0-1",
                printable(result)
            ))
        };
        let score = halves(result).ok_or_else(usage)?;
        let cell = |column: Option<usize>| cells.get(column?).filter(|cell| !cell.is_empty());
        let matchup = Matchup {
            agents: [a, b].map(|name| agents.number(name)),
            scenario: cell(columns.scenario).map(|name| scenarios.number(name)),
        };
        if matchup.agents[0] == matchup.agents[1] {
            return Err(fault(format!(
                "`{}` cannot play against itself; correct one of the names, or remove the row",
                agents.0[matchup.agents[0]]
            )));
        }
        if agents.0.len() + scenarios.0.len() > MOST_NAMES {
            return Err(fault(format!("the limit is {MOST_NAMES} agents and scenarios")));
        }
        let label = |column| Some((column, cell(column)?.trim_start_matches('\'').to_lowercase()));
        match columns.luck.into_iter().find_map(label) {
            Some(label) => shared.entry(label).or_default().push((matchup, score as f64 / 2.0)),
            None => *alone.entry((matchup, score)).or_insert(0_u64) += 1,
        }
    }
    if agents.0.is_empty() {
        return Err(Error::Invalid(format!("{name} holds no games")));
    }
    let mut tally = Tally::new(agents.0.len(), scenarios.0.len());
    shared.into_values().for_each(|games| tally.add(games));
    for ((matchup, score), count) in alone {
        (0..count).for_each(|_| tally.add(vec![(matchup, score as f64 / 2.0)]));
    }
    Ok(rate(&agents.0, &scenarios.0, &tally))
}
