//! Weights that the doctrines never read under a rule set, so that to set them does nothing.
//!
//! A test among the agents holds these lists to what the doctrines measure.

use crate::{DoctrineSettings, Error, Side, Source, names};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use toml::Spanned;

const IN_FORMATION: &[&str] = &["line", "warriors", "skirmishers", "horse", "guns"];
const DISPERSED: &[&str] = &["armour", "infantry", "anti-tank", "mortars", "transport"];

#[rustfmt::skip]
const MASSED: &[&str] = &[
    "advance", "deadline", "occupy", "close", "fire", "shelter", "brace", "poise", "cohesion",
    "escort", "abreast", "envelop", "lurk", "wary", "cover", "steady", "rejoin", "line", "square",
    "column", "kills", "losses", "rout", "assault", "support", "restraint",
];
#[rustfmt::skip]
const CARDED: &[&str] = &[
    "ambush", "scout", "urgency", "finish", "rally", "thrift", "snipe", "chore", "guard", "gate",
    "prize", "fuel", "relieve", "embark", "raid", "waylay",
];
#[rustfmt::skip]
const MECHANISED: &[&str] = &[
    "advance", "deadline", "occupy", "close", "fire", "shelter", "brace", "poise", "cohesion",
    "abreast", "lurk", "wary", "cover", "steady", "kills", "losses", "rout", "assault", "silence",
    "hazard", "seize", "dislodge", "mass", "patience", "ambush", "forgo", "tempo", "evade", "blind",
    "field", "dig", "scout", "screen", "lift", "mount", "sap", "depth", "reserve", "counter",
];

impl DoctrineSettings {
    /// The terms that are read for a role under a rule set. None are, if it has no such role.
    #[doc(hidden)]
    pub fn terms_read(rules: &str, role: &str) -> Vec<&'static str> {
        let in_formation = IN_FORMATION.contains(&role);
        match (rules, role) {
            ("scruby", _) if in_formation => MASSED.into(),
            ("sword", _) if in_formation || role == "escorted" => [MASSED, CARDED].concat(),
            ("tafelblitz", "air") => vec!["kills", "losses", "rout", "silence", "patience"],
            ("tafelblitz", "mines") => vec!["kills", "field"],
            ("tafelblitz", _) if DISPERSED.contains(&role) => MECHANISED.into(),
            ("scruby" | "sword" | "tafelblitz", _) => Vec::new(),
            _ => Self::TERMS.into(),
        }
    }
}

/// One such weight of a scenario.
#[non_exhaustive]
pub struct UnreadWeight {
    /// Whose it is.
    pub side: Side,
    /// Its role.
    pub role: String,
    /// Its term.
    pub term: String,
    /// What is wrong with it, and what would do.
    pub why: String,
    /// The same, at its line.
    pub(super) fault: Error,
}

#[derive(Deserialize)]
struct File {
    sides: Vec<Weights>,
}

#[derive(Deserialize)]
struct Weights {
    #[serde(default)]
    weights: BTreeMap<String, BTreeMap<Spanned<String>, IgnoredAny>>,
}

pub(crate) fn unread_weights(rules: &str, source: &Source) -> Vec<UnreadWeight> {
    let sides = source.toml().map_or(Vec::new(), |file: File| file.sides);
    let mut unread = Vec::new();
    for (side, Weights { weights }) in Side::BOTH.into_iter().zip(sides) {
        for (role, terms) in weights {
            let role = names::fold(&role);
            let read = DoctrineSettings::terms_read(rules, &role);
            for key in terms.into_keys() {
                let term = names::fold(key.get_ref());
                let why = if read.contains(&&*term) {
                    continue;
                } else if read.is_empty() {
                    let roles = DoctrineSettings::ROLES.iter().copied();
                    let roles =
                        roles.filter(|role| !DoctrineSettings::terms_read(rules, role).is_empty());
                    let roles = Vec::from_iter(roles).join(", ");
                    format!("`{rules}` never reads the weights of `{role}`; its roles are {roles}")
                } else {
                    let read = read.join(", ");
                    format!(
                        "`{rules}` never reads the weight `{term}` of `{role}`; it reads {read}"
                    )
                };
                let fault = source.fault(key.span(), &why);
                unread.push(UnreadWeight { side, role: role.clone(), term, why, fault });
            }
        }
    }
    unread
}
