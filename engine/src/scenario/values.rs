//! Numbers, points, bearings and tables, as people write them.

use crate::geometry::Facing;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::fmt;
use toml::Spanned;

/// `6`, `6.0` or `"6"`, or a length with its unit such as `"15 cm"`, which is turned into inches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(pub(crate) f64);

/// `[x, y]`. It is read as a list, since a fixed array would drop a third number in silence.
pub(crate) type RawPoint = Spanned<Vec<Number>>;

impl Number {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let (digits, unit) =
            text.split_at(text.find(|c: char| c.is_alphabetic() || c == '"').unwrap_or(text.len()));
        let per_inch = match unit {
            "" | "\"" | "in" | "inch" | "inches" => 1.0,
            "ft" | "foot" | "feet" => 1.0 / 12.0,
            "cm" => 2.54,
            "mm" => 25.4,
            _ => return None,
        };
        digits.trim().parse::<f64>().ok().map(|value| Self(value / per_inch))
    }
}

/// Reads a number or a string through one function of its text.
struct Scalar<T>(&'static str, fn(&str) -> Option<T>);

impl<T> de::Visitor<'_> for Scalar<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.1(text).ok_or_else(|| E::custom(format!("`{text}` is not {}", self.0)))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Scalar("a number such as 6, 6.5 or \"15 cm\"", Self::parse))
    }
}

/// A compass point, or degrees clockwise from north.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing(pub(crate) Facing);

impl<'de> Deserialize<'de> for Bearing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "a compass point such as \"north-east\", or whole degrees from 0 to 360";
        deserializer.deserialize_any(Scalar(expected, |text| Facing::parse(text).map(Self)))
    }
}

/// Numbers by key.
pub(crate) type Numbers = BTreeMap<Spanned<String>, Spanned<Number>>;

/// One of a scenario's `[tables]`.
pub(crate) enum RawTable {
    Keys(Numbers),
    /// As a printed chart has it.
    Row(Vec<Spanned<Number>>),
}

impl<'de> Deserialize<'de> for RawTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> de::Visitor<'de> for Either {
            type Value = RawTable;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("numbers by key, such as { move = 6 }, or a row, such as [6, 18, 4]")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<RawTable, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(map)).map(RawTable::Keys)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, row: A) -> Result<RawTable, A::Error> {
                Deserialize::deserialize(SeqAccessDeserializer::new(row)).map(RawTable::Row)
            }
        }

        deserializer.deserialize_any(Either)
    }
}
