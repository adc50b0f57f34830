//! How lengths and points are written for a player: in inches, centimetres or millimetres, and by
//! numbers or lettered squares.

use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::fmt;

/// The unit that a player measures in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// Inches, as in the rules.
    #[default]
    Inches,
    /// The same table, with a metric tape.
    Centimetres,
    /// The same table, in millimetres.
    Millimetres,
    /// A smaller table: one centimetre for each inch.
    CmPerInch,
    /// A very small table: one millimetre for each inch.
    MmPerInch,
}

impl Measure {
    /// How many of its units stand for an inch.
    pub fn per_inch(self) -> f64 {
        match self {
            Self::Centimetres => 2.54,
            Self::Millimetres => 25.4,
            _ => 1.0,
        }
    }

    /// The name of its unit.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inches => "inches",
            Self::Centimetres | Self::CmPerInch => "cm",
            Self::Millimetres | Self::MmPerInch => "mm",
        }
    }

    /// So many inches in its unit, to the nearest millimetre.
    pub fn convert(self, inches: f64) -> f64 {
        match self {
            Self::Centimetres => (inches * 25.4).round() / 10.0,
            Self::Millimetres => (inches * 25.4).round(),
            _ => inches,
        }
    }
}

/// How points are told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Places {
    /// `31,20`
    #[default]
    Numbers,
    /// `square F4`
    Squares,
    /// `square F4 (31,20)`
    Both,
}

/// A player's terms for lengths and points.
///
/// ```
/// use sandtable_engine::geometry::{Distance, Measure, Places, Point, Scale};
///
/// let tell = || format!("{} to {}", Distance::inches(6), Point::inches(31, 20));
/// let scale = Scale { measure: Measure::Centimetres, places: Places::Squares };
/// assert_eq!(scale.apply(tell), "15.2 cm to square F4");
/// assert_eq!(tell(), "6\" to 31,20");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scale {
    /// For lengths, and the numbers of a point.
    pub measure: Measure,
    /// For points.
    pub places: Places,
}

thread_local! {
    static IN_USE: Cell<Scale> = Cell::default();
}

impl Scale {
    /// The side of a lettered square, in hundredths of an inch.
    pub const SQUARE: i32 = 600;

    /// Runs `write`, in which every length and point is displayed in these terms. Lengths stay values
    /// until they are displayed, so no sentence is missed and no name is mistaken for a length.
    pub fn apply<T>(self, write: impl FnOnce() -> T) -> T {
        struct Restore(Scale);
        impl Drop for Restore {
            fn drop(&mut self) {
                IN_USE.set(self.0);
            }
        }
        let _outer = Restore(IN_USE.replace(self));
        write()
    }

    pub(crate) fn in_use() -> Self {
        IN_USE.get()
    }

    /// The letters of a column of squares, counting from 0 in the west: A to Z, then AA.
    pub fn column_name(column: i32) -> String {
        let letter = char::from(b'A' + column.rem_euclid(26) as u8);
        match column {
            ..26 => letter.into(),
            _ => format!("{}{letter}", Self::column_name(column / 26 - 1)),
        }
    }

    /// The square that holds a point, such as `F4`. Rows count from 1 in the south.
    pub fn square_of([x, y]: [i32; 2]) -> String {
        let number = |hundredths: i32| (hundredths.max(1) - 1) / Self::SQUARE;
        format!("{}{}", Self::column_name(number(x)), number(y) + 1)
    }

    pub(super) fn write_length(self, f: &mut fmt::Formatter<'_>, hundredths: i32) -> fmt::Result {
        let length = self.measure.convert(f64::from(hundredths) / 100.0);
        match self.measure {
            Measure::Inches => write!(f, "{length}\""),
            other => write!(f, "{length} {}", other.name()),
        }
    }

    pub(super) fn write_point(self, f: &mut fmt::Formatter<'_>, point: [i32; 2]) -> fmt::Result {
        let [x, y] = point.map(|at| self.measure.convert((f64::from(at) / 10.0).round() / 10.0));
        match self.places {
            Places::Numbers => write!(f, "{x},{y}"),
            Places::Squares => write!(f, "square {}", Self::square_of(point)),
            Places::Both => write!(f, "square {} ({x},{y})", Self::square_of(point)),
        }
    }
}
