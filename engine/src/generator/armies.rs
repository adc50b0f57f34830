//! A rule set's `armies.toml`: who fights, with what, and over what kind of country.
//!
//! A pair of numbers is the least and the most. Lengths are whole inches.

use crate::{Error, Source};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Armies {
    /// What a side may spend, before the mission's odds.
    pub(super) budget: [i32; 2],
    /// About what a battle's objectives pay in all. It should be a good part of an army's points.
    #[serde(default = "usual::<40>")]
    pub(super) stakes: i32,
    #[serde(default)]
    pub(super) table: Table,
    /// Those that are played: all, at even odds, unless any is named.
    #[serde(default)]
    pub(super) missions: BTreeMap<Mission, Terms>,
    #[serde(default)]
    pub(super) variants: Vec<Variant>,
    pub(super) troops: BTreeMap<String, Troops>,
    pub(super) campaigns: Vec<Campaign>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Table {
    pub(super) width: [i32; 2],
    pub(super) depth: [i32; 2],
    /// The depth of a set-up zone, and how far it lies from the table's edges.
    pub(super) zone: i32,
    pub(super) margin: i32,
    /// The kinds of terrain that are scattered. One that is named twice is twice as common.
    pub(super) country: Vec<String>,
    /// How many pieces are tried, and their radius. One that would crowd another is left out.
    pub(super) pieces: [i32; 2],
    pub(super) radius: [i32; 2],
    /// The kind of hiding place that each kind of terrain gives.
    pub(super) hiding: BTreeMap<String, String>,
    /// One battle in this many has a river across the table, or a stream along it. 0 is never.
    pub(super) river: u32,
    pub(super) stream: u32,
    /// A road crosses a river by a bridge, and not by a ford.
    pub(super) bridges: bool,
    /// Three places to be fought for, and whether they are villages even in a meeting.
    pub(super) places: [String; 3],
    pub(super) villages: bool,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            width: [48, 72],
            depth: [54, 66],
            zone: 12,
            margin: 2,
            country: ["woods", "woods", "hill", "hill", "rough"].map(String::from).into(),
            pieces: [10, 20],
            radius: [3, 5],
            hiding: BTreeMap::new(),
            river: 0,
            stream: 0,
            bridges: false,
            places: ["the Crossroads", "the Farm", "the Mill"].map(String::from),
            villages: false,
        }
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mission {
    /// Both sides race for three places, which pay every turn.
    Meeting,
    /// Both sides race for two places, which pay only at the end.
    Wells,
    /// The south holds a walled post.
    Post,
    /// The south holds three villages.
    Position,
    /// The south holds three villages behind a river.
    RiverLine,
    /// The north holds a village inside a palisade.
    Stockade,
    /// The south must cross the table and leave it.
    Breakthrough,
}

impl Mission {
    const ALL: [Self; 7] = {
        use Mission::*;
        [Meeting, Wells, Post, Position, RiverLine, Stockade, Breakthrough]
    };
}

/// How a mission is made even.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Terms {
    /// In place of the mission's usual number.
    pub(super) turns: Option<i32>,
    /// The percentage of the budget that the south has, and the north.
    pub(super) odds: [i32; 2],
    /// What an exit pays for each stand, unit or figure.
    pub(super) exit: i32,
}

impl Default for Terms {
    fn default() -> Self {
        Self { turns: None, odds: [100, 100], exit: 1 }
    }
}

/// Options that one battle in so many has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Variant {
    pub(super) one_in: u32,
    pub(super) options: toml::Table,
    /// Where `turns` counts single actions: how many of them a unit needs for each usual turn.
    pub(super) turns_for_each_unit: Option<f64>,
}

/// What a mission asks of a side.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Role {
    Advancing,
    Defending,
    /// Making for an exit.
    Marching,
}

/// Units that are bought alike.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Troops {
    pub(super) units: Vec<Offer>,
    /// An army buys this many before anything else, whatever they cost.
    #[serde(default)]
    pub(super) least: u32,
    /// How often they are bought after that, beside the army's other troops.
    #[serde(default = "usual::<1>")]
    pub(super) share: i32,
    pub(super) share_defending: Option<i32>,
    /// They are bought only in these missions, and only by a side in these roles.
    pub(super) missions: Option<Vec<Mission>>,
    pub(super) roles: Option<Vec<Role>>,
    /// One unit in this many may hide, while its side has places enough. 0 is never.
    #[serde(default)]
    pub(super) hide: u32,
    /// A defender's unit takes the keys of one of these.
    #[serde(default)]
    pub(super) defending: Vec<toml::Table>,
    /// Any other is the passenger of one of these types, which is free.
    #[serde(default)]
    pub(super) transport: Vec<String>,
    /// They set up in a strip in front of their side's zone.
    #[serde(default)]
    pub(super) forward: bool,
}

/// A unit as a scenario would have it, and its `cost`.
#[derive(Deserialize)]
pub(super) struct Offer {
    pub(super) cost: u16,
    #[serde(flatten)]
    pub(super) keys: toml::Table,
}

/// Two armies that meet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Campaign {
    /// The south, then the north, unless they may be `either_way` round.
    pub(super) sides: [Army; 2],
    #[serde(default)]
    pub(super) either_way: bool,
    /// How often it is fought, beside the others.
    #[serde(default = "usual::<1>")]
    pub(super) share: i32,
    /// In place of the table's.
    pub(super) country: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Army {
    pub(super) name: String,
    pub(super) troops: Vec<String>,
}

fn usual<const N: i32>() -> i32 {
    N
}

impl Armies {
    pub(super) fn read(text: &str) -> Result<Self, Error> {
        Source::new("armies.toml", text).toml::<Self>()?.completed()
    }

    pub(super) fn completed(mut self) -> Result<Self, Error> {
        if self.missions.is_empty() {
            self.missions = Mission::ALL.map(|mission| (mission, Terms::default())).into();
        }
        match self.fault() {
            Some(fault) => Err(Error::Invalid(fault)),
            None => Ok(self),
        }
    }

    fn fault(&self) -> Option<String> {
        let armies = self.campaigns.iter().flat_map(|campaign| &campaign.sides);
        let mut named = armies.flat_map(|army| &army.troops);
        if let Some(name) = named.find(|&name| !self.troops.contains_key(name)) {
            return Some(format!("there is no `[troops.{name}]`"));
        }
        let endless = |troops: &Troops| {
            let is_bought = troops.share > 0 || troops.share_defending > Some(0);
            is_bought && troops.units.iter().any(|offer| offer.cost == 0)
        };
        let is_bad = |(_, troops): &(_, &Troops)| troops.units.is_empty() || endless(troops);
        if let Some((name, _)) = self.troops.iter().find(is_bad) {
            return Some(format!("`{name}` needs units, each with a cost unless `share = 0`"));
        }
        let mut countries = self.campaigns.iter().filter_map(|campaign| campaign.country.as_ref());
        let Table { width, depth, zone, margin, pieces, radius, .. } = self.table;
        let within =
            |[least, most]: [i32; 2], from, to| from <= least && least <= most && most <= to;
        let all = || self.troops.values();
        let shares = all().flat_map(|it| [it.share, it.share_defending.unwrap_or(0)]);
        let mut shares = shares.chain(self.campaigns.iter().map(|campaign| campaign.share));
        let is_even = |terms: &Terms| {
            terms.odds.iter().all(|odds| (25..=400).contains(odds))
                && (0..=100).contains(&terms.exit)
                && terms.turns.is_none_or(|turns| (1..=200).contains(&turns))
        };
        let mut sides = self.campaigns.iter().flat_map(|campaign| &campaign.sides);
        let faults = [
            (!within(self.budget, 6, 2000), "`budget` is the least and the most, from 6 to 2000"),
            (!(1..=2000).contains(&self.stakes), "`stakes` is from 1 to 2000"),
            (
                !within(width, 48, 120) || !within(depth, 48, 120),
                "a table is from 48 to 120 each way",
            ),
            (
                !(6..=16).contains(&zone) || !(0..=4).contains(&margin),
                "`zone` is from 6 to 16, and `margin` from 0 to 4",
            ),
            (
                !within(pieces, 0, 60) || !within(radius, 1, 8),
                "`pieces` are from 0 to 60, and their `radius` from 1 to 8",
            ),
            (shares.any(|share| !(0..=1000).contains(&share)), "a `share` is from 0 to 1000"),
            (all().any(|troops| troops.least > 50), "`least` is 50 at the most"),
            (
                sides.any(|army| !(1..=20).contains(&army.troops.len())),
                "an army has 1 to 20 kinds of `troops`",
            ),
            (
                !self.missions.values().all(is_even),
                "a mission has `odds` from 25 to 400, an `exit` up to 100 and `turns` up to 200",
            ),
            (self.campaigns.iter().all(|campaign| campaign.share <= 0), "there is no campaign"),
            (self.table.country.is_empty() || countries.any(Vec::is_empty), "`country` is empty"),
        ];
        faults.into_iter().find(|&(found, _)| found).map(|(_, fault)| fault.into())
    }
}
