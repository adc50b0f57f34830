//! Who played a shard of a study, and by which rules. An agent's name tells neither.

use super::Study;
use crate::fingerprint::Fingerprint;
use sandtable_engine::{RuleSet, Visitor, printable};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Players {
    /// For each rule set.
    pub(super) revisions: BTreeMap<String, u32>,
    agents: BTreeMap<String, Fingerprint>,
}

struct Revision;

impl Visitor for Revision {
    type Output = u32;

    fn visit<G: RuleSet>(self, start: &G) -> u32 {
        start.rules().revision
    }
}

impl Players {
    pub(super) fn of(study: &Study) -> Self {
        let mut players = Self::default();
        for cell in &study.0.cells {
            players.revisions.insert(cell.scenario.rules().into(), cell.scenario.visit(Revision));
            for agent in &cell.agents {
                players.agents.entry(agent.name().into()).or_insert_with(|| agent.fingerprint());
            }
        }
        players
    }

    /// How an agent is different `now`, if one is.
    pub(super) fn change(&self, now: &Self) -> Option<String> {
        self.agents.iter().find_map(|(agent, parts)| {
            let part = parts.change(now.agents.get(agent)?)?;
            Some(printable(&format!("{part} of the player `{agent}` is different")))
        })
    }
}
