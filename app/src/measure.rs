//! Lengths and places as a player measures them: in inches, centimetres or millimetres, and by
//! lettered squares.

use regex_lite::{Captures, Regex};
use sandtable_engine::Board;
use sandtable_engine::geometry::{Distance, Point};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

/// The side of a lettered square, in hundredths of an inch.
pub(crate) const SQUARE: i32 = 600;

/// A length or a point, as the engine writes them.
static FIGURES: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"\b(\d+(?:\.\d+)?)(?:"|,(\d+(?:\.\d+)?)\b)"#).ok());

static BENDS: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r" via square [A-Z]+\d+").ok());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Measure {
    /// Inches, as in the rules
    #[default]
    #[value(alias = "in")]
    Inches,
    /// The same table, with a metric tape
    #[value(alias = "cm")]
    Centimetres,
    /// The same table, in millimetres
    #[value(alias = "mm")]
    Millimetres,
    /// A smaller table: one centimetre for each inch
    CmPerInch,
    /// A very small table: one millimetre for each inch
    MmPerInch,
}

impl Measure {
    /// What a scenario asks for.
    pub(crate) fn usual(board: &Board) -> Self {
        if board.millimetres { Self::MmPerInch } else { Self::Inches }
    }

    pub(crate) fn per_inch(self) -> f64 {
        match self {
            Self::Centimetres => 2.54,
            Self::Millimetres => 25.4,
            _ => 1.0,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Inches => "inches",
            Self::Centimetres | Self::CmPerInch => "cm",
            Self::Millimetres | Self::MmPerInch => "mm",
        }
    }

    fn convert(self, inches: f64) -> f64 {
        match self {
            Self::Centimetres => (inches * 25.4).round() / 10.0,
            Self::Millimetres => (inches * 25.4).round(),
            _ => inches,
        }
    }

    /// A length to the nearest half of its unit, which is as fine as a tape is read.
    pub(crate) fn number(self, length: Distance) -> f64 {
        (self.convert(f64::from(length.0) / 100.0) * 2.0).round() / 2.0
    }

    /// `6 inches`, `15 cm`.
    pub(crate) fn length(self, length: Distance) -> String {
        match self.number(length) {
            1.0 if self == Self::Inches => "1 inch".into(),
            number => format!("{number} {}", self.name()),
        }
    }

    /// A point, by its distances from two edges.
    pub(crate) fn offsets(self, point: Point) -> String {
        let (west, south) = (self.length(Distance(point.x)), self.number(Distance(point.y)));
        format!("{west} from the west edge and {south} from the south")
    }

    /// A number that a player typed, perhaps with its unit.
    pub(crate) fn read(self, word: &str) -> Option<Distance> {
        let units = [("\"", 1.0), ("inches", 1.0), ("in", 1.0), ("cm", 2.54), ("mm", 25.4)];
        let named = units.into_iter().find_map(|(unit, per_inch)| {
            let own = self.name() == unit;
            Some((word.strip_suffix(unit)?, if own { self.per_inch() } else { per_inch }))
        });
        let (number, per_inch) = named.unwrap_or((word, self.per_inch()));
        Distance::from_inches(number.parse::<f64>().ok()? / per_inch)
    }
}

/// How the points in a sentence are told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Places {
    #[default]
    Numbers,
    Squares,
    Both,
}

/// Words of the users' own that hold something like a length or a point, in lower case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(Arc<[String]>);

impl Names {
    pub(crate) fn of(board: &Board, players: &[String]) -> Self {
        fn gather(key: &str, value: &toml::Value, words: &mut Vec<String>) {
            match value {
                toml::Value::Table(table) => table.iter().for_each(|(key, value)| {
                    words.push(key.clone());
                    gather(key, value, words);
                }),
                toml::Value::Array(list) => list.iter().for_each(|item| gather(key, item, words)),
                // A value such as `6"` is a length, unless it stands as a name.
                toml::Value::String(text)
                    if key == "name" || text.contains(char::is_alphabetic) =>
                {
                    words.push(text.clone());
                }
                _ => {}
            }
        }
        let (file, mut words) = (board.toml().parse().unwrap_or_default(), players.to_vec());
        gather("", &toml::Value::Table(file), &mut words);
        let has_figures = |text: &&str| FIGURES.as_ref().is_some_and(|all| all.is_match(text));
        let words = words.iter().map(|text| text.trim()).filter(has_figures);
        Self(BTreeSet::from_iter(words.map(str::to_ascii_lowercase)).into_iter().collect())
    }

    /// Where they stand in a text.
    fn within(&self, text: &str) -> Vec<Range<usize>> {
        let text = text.to_ascii_lowercase();
        let found = self.0.iter().flat_map(|name| text.match_indices(name.as_str()));
        found.map(|(start, name)| start..start + name.len()).collect()
    }
}

/// Puts the engine's sentences into a player's terms. Users' own words stay as they wrote them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wording {
    pub(crate) measure: Measure,
    pub(crate) places: Places,
    pub(crate) names: Names,
}

impl Wording {
    pub(crate) fn of(&self, text: &str) -> String {
        let as_written = self.measure == Measure::Inches && self.places == Places::Numbers;
        let Some(figures) = FIGURES.as_ref().filter(|_| !as_written) else {
            return text.into();
        };
        let names = self.names.within(text);
        let reword = |found: &Captures| {
            let span = found.get(0).map_or(0..0, |whole| whole.range());
            let named = names.iter().any(|name| name.start <= span.start && span.end <= name.end);
            // Backticks quote what a player has typed, or is to type.
            if named || text[..span.start].matches('`').count() % 2 == 1 {
                return found[0].to_owned();
            }
            let number = |group| found.get(group)?.as_str().parse::<f64>().ok();
            let (measure, hundredths) = (self.measure, |inches: f64| (inches * 100.0) as i32);
            match (number(1), number(2)) {
                (Some(x), Some(y)) => {
                    let square = square_of(Point::new(hundredths(x), hundredths(y)));
                    let numbers = format!("{},{}", measure.convert(x), measure.convert(y));
                    match self.places {
                        Places::Numbers => numbers,
                        Places::Squares => format!("square {square}"),
                        Places::Both => format!("square {square} ({numbers})"),
                    }
                }
                (Some(length), None) if measure != Measure::Inches => {
                    format!("{} {}", measure.convert(length), measure.name())
                }
                _ => found[0].to_owned(),
            }
        };
        let text = figures.replace_all(text, reword);
        // The bends of a path are on the map, and their squares say little.
        match BENDS.as_ref().filter(|_| self.places == Places::Squares) {
            Some(bends) => bends.replace_all(&text, "").into(),
            None => text.into(),
        }
    }
}

/// The letters of a column of squares, counting from 0 in the west: A to Z, then AA.
pub(crate) fn column_name(column: i32) -> String {
    let letter = char::from(b'A' + column.rem_euclid(26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

/// The square that holds a point, such as `F4`. Rows count from 1 in the south.
pub(crate) fn square_of(point: Point) -> String {
    let number = |hundredths: i32| (hundredths.max(1) - 1) / SQUARE;
    format!("{}{}", column_name(number(point.x)), number(point.y) + 1)
}

/// The middle of the square with this name, if the table has one.
pub(crate) fn square(board: &Board, name: &str) -> Option<Point> {
    let (letters, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let corner = board.terrain.table().max;
    let column = (0..=corner.x / SQUARE)
        .find(|&column| column_name(column).eq_ignore_ascii_case(letters))?;
    let (west, south) = (column * SQUARE, (i32::from(row.parse::<u8>().ok()?) - 1) * SQUARE);
    let middle = |low: i32, edge: i32| (low + (low + SQUARE).min(edge)) / 2;
    (west < corner.x && (0..corner.y).contains(&south))
        .then(|| Point::new(middle(west, corner.x), middle(south, corner.y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_put_into_the_players_terms() {
        let told = |measure, places| {
            Wording { measure, places, ..Wording::default() }
                .of("B2 moves 6\" to 33,20.5, with 2, or 3.")
        };
        assert_eq!(
            told(Measure::Centimetres, Places::Both),
            "B2 moves 15.2 cm to square F4 (83.8,52.1), with 2, or 3."
        );
        assert_eq!(
            told(Measure::MmPerInch, Places::Squares),
            "B2 moves 6 mm to square F4, with 2, or 3."
        );
    }

    #[test]
    fn a_typed_length_is_in_the_players_units_unless_it_names_others() {
        assert_eq!(Measure::Centimetres.read("25.4"), Some(Distance::inches(10)));
        assert_eq!(Measure::Centimetres.read("10\""), Some(Distance::inches(10)));
        assert_eq!(Measure::Inches.read("254mm"), Some(Distance::inches(10)));
        assert_eq!(Measure::CmPerInch.read("10cm"), Some(Distance::inches(10)));
        assert_eq!(Measure::Inches.read("NaN"), None);
    }

    #[test]
    fn squares_are_lettered_from_the_west_and_numbered_from_the_south() {
        assert_eq!(square_of(Point::inches(0, 0)), "A1");
        assert_eq!(square_of(Point::inches(60, 60)), "J10");
        assert_eq!(square_of(Point::inches(160, 7)), "AA2");
    }
}
