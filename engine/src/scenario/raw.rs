//! A scenario file as it was typed. Values keep their places in the file, for error messages.

use super::{Bearing, Number, Numbers, RawPoint, RawTable};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

/// Just enough to tell which rule set must read the rest.
#[derive(Deserialize)]
pub(crate) struct Header {
    pub(crate) format: Spanned<Number>,
    pub(crate) rules: Spanned<String>,
}

/// `Unit` and `Options` are the rule set's own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RawScenario<Unit, Options> {
    #[serde(rename = "format")]
    _format: Number,
    #[serde(rename = "rules")]
    _rules: String,
    pub(super) name: Spanned<String>,
    pub(super) title: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) briefing: String,
    pub(super) turns: Spanned<Number>,
    pub(super) table: RawPoint,
    pub(crate) options: Option<Options>,
    #[serde(default)]
    pub(crate) tables: BTreeMap<Spanned<String>, RawTable>,
    #[serde(default)]
    pub(crate) types: Vec<Spanned<RawType>>,
    #[serde(default)]
    pub(crate) terrain: Vec<Spanned<RawFeature>>,
    #[serde(default)]
    pub(super) objectives: Vec<Spanned<RawObjective>>,
    #[serde(default)]
    pub(crate) hiding_places: Vec<Spanned<RawHidingPlace>>,
    pub(crate) sides: Spanned<Vec<RawSide<Unit>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RawSide<Unit> {
    pub(crate) name: Spanned<String>,
    pub(super) zone: Option<Spanned<Vec<RawPoint>>>,
    pub(super) facing: Option<Bearing>,
    pub(super) doctrine: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) weights: BTreeMap<Spanned<String>, Numbers>,
    pub(crate) units: Vec<Spanned<Unit>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RawType {
    pub(crate) name: Spanned<String>,
    pub(crate) like: Spanned<String>,
    #[serde(default)]
    pub(crate) numbers: Numbers,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RawFeature {
    pub(super) kind: Spanned<String>,
    pub(super) name: Option<Spanned<String>>,
    pub(super) at: Option<RawPoint>,
    pub(super) radius: Option<Spanned<Number>>,
    pub(super) rectangle: Option<Spanned<Vec<RawPoint>>>,
    pub(super) polygon: Option<Spanned<Vec<RawPoint>>>,
    pub(super) line: Option<Spanned<Vec<RawPoint>>>,
    pub(super) width: Option<Spanned<Number>>,
    pub(super) held_by: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RawObjective {
    pub(super) name: Spanned<String>,
    pub(super) at: RawPoint,
    pub(super) radius: Spanned<Number>,
    pub(super) points: Option<Spanned<Number>>,
    pub(super) each_turn: Option<Spanned<Number>>,
    pub(super) held_by: Option<Spanned<String>>,
    pub(super) exit_for: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RawHidingPlace {
    pub(super) name: Spanned<String>,
    pub(super) side: Spanned<String>,
    pub(super) kind: Spanned<String>,
    pub(super) at: RawPoint,
    pub(super) radius: Option<Spanned<Number>>,
}
