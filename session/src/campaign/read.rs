//! Reading a campaign's file: its keys, its names, and the ways from one battle to the next.

use super::tree::{Log, Node, is_called, items, trail};
use super::{Army, Battle, Branch, Campaign, Force, Quality, Recovery, Unit};
use sandtable_engine::names::{self, fold};
use sandtable_engine::story::Grade;
use sandtable_engine::{Book, Error, Scenario, Side, Source, rule_sets};
use std::collections::BTreeMap;
use toml::{Table, Value};

/// The newest version of the format that this build reads.
const FORMAT: u8 = 1;
const MOST_BATTLES: usize = 32;
pub(super) const MOST_UNITS: u8 = 40;
const DRAW: &str = "draw";

/// Gives the text of a scenario that a campaign names.
pub(super) type Fetch<'a> = &'a dyn Fn(&str) -> Result<Source, Error>;

impl Campaign {
    /// Reads a campaign without trying its battles. If it has faults, this gives them all.
    pub(super) fn read(source: &Source, fetch: Fetch) -> Result<Self, Vec<Error>> {
        let log = Log::default();
        let campaign = Self::sketch(source, fetch, &log).map_err(|error| vec![error])?;
        if log.len() == 0 { Ok(campaign) } else { Err(log.errors(source)) }
    }

    /// What can be read of a campaign. It is fit for use only if nothing is added to the `log`.
    fn sketch(source: &Source, fetch: Fetch, log: &Log) -> Result<Self, Error> {
        let file = Value::Table(source.toml()?);
        let file = Node::root(&file, log).table(&[
            "format", "name", "title", "briefing", "rules", "sides", "battles", "recovery",
            "ranks", "fatigue", "types", "tables",
        ]);
        if let Some(newer) = file.need("format").whole(1..=u8::MAX).filter(|&it| it > FORMAT) {
            let why = format!("is a campaign of format {newer}; this version of Sandtable reads");
            return Err(Error::Invalid(format!("{} {why} format {FORMAT}", source.name())));
        }
        let name = file.need("name").name().unwrap_or_default();
        let mut campaign = Self {
            source: source.clone(),
            scenarios: BTreeMap::new(),
            title: file.get("title").name().unwrap_or(name.clone()),
            name,
            briefing: file.get("briefing").text().unwrap_or_default(),
            rules: "",
            book: None,
            armies: armies(&file.need("sides")),
            battles: Vec::new(),
            recovery: recovery(file.get("recovery")),
            ranks: ranks(&file.get("ranks")),
            fatigue: quality(file.get("fatigue"), "battles"),
            types: Vec::from_iter(
                file.get("types").list(20, "types").iter().filter_map(|it| it.value.cloned()),
            ),
            tables: keys(&file.get("tables")),
        };
        campaign.take_rules(&file.need("rules"), fetch);
        let (faults, list) = (log.len(), file.need("battles"));
        let battles =
            Vec::from_iter(list.list(MOST_BATTLES, "battles").into_iter().map(|battle| {
                battle.table(&["name", "title", "briefing", "scenario", "forces", "worth", "next"])
            }));
        if battles.is_empty() && list.value.is_some() {
            list.fault("a campaign needs a battle");
        }
        let mut names = Vec::new();
        battles.iter().for_each(|it| names.push(new_name(&it.need("name"), &names, "battle")));
        let ways = Vec::from_iter(battles.iter().map(|it| campaign.branches(it, &names)));
        let has_sound_ways = log.len() == faults;
        for ((node, name), next) in battles.iter().zip(names).zip(ways) {
            let battle = campaign.battle(node, name, next, fetch);
            campaign.battles.push(battle);
        }
        if has_sound_ways && !battles.is_empty() {
            campaign.report_ways(log);
        }
        Ok(campaign)
    }

    /// A rule book's file comes inside a battle that is generated from it, and so is saved as scenarios are.
    fn take_rules(&mut self, given: &Node, fetch: Fetch) {
        let Some(path) = given.value.and_then(Value::as_str).filter(|it| Book::is_path(it)) else {
            let rules = given.choose("rule set", rule_sets().map(|name| (name, name)));
            return self.rules = rules.unwrap_or_default();
        };
        let name = format!("random:{path}:0");
        match fetch(&name).and_then(|it| Ok((Scenario::parse(&it)?, it.toml::<Table>()?))) {
            Ok((scenario, mut file)) => {
                self.rules = scenario.rules();
                self.book = file.remove("books").map(|books| (path.into(), books));
                self.scenarios.insert(name, scenario.toml().into());
            }
            Err(error) => given.fault(error),
        }
    }

    /// Whether a scenario names the campaign's rules. Its path to a book may begin in another folder.
    fn is_for(&self, rules: Option<&Value>) -> bool {
        let file = |path: &str| path.rsplit(['/', '\\']).next().map(fold);
        match &self.book {
            Some((own, _)) => rules.and_then(Value::as_str).is_some_and(|it| file(it) == file(own)),
            None => is_called(rules, self.rules),
        }
    }

    fn named_sides(&self) -> [(&str, Side); 2] {
        Side::BOTH.map(|side| (&*self.armies[side].name, side))
    }

    fn battle(&mut self, node: &Node, name: String, next: Vec<Branch>, fetch: Fetch) -> Battle {
        let given = node.need("scenario");
        let (scenario, apart) = match given.value {
            Some(Value::String(name)) => match fetch(name).and_then(|it| Ok((it.toml()?, it))) {
                Ok((scenario, source)) => {
                    self.scenarios.insert(name.clone(), source.text().into());
                    (Some::<Table>(scenario), Some(source))
                }
                Err(error) => {
                    given.fault(error);
                    (None, None)
                }
            },
            Some(Value::Table(scenario)) => (Some(scenario.clone()), None),
            other => {
                other.inspect(|_| given.fault("`scenario` must be a name, a file or a table"));
                (None, None)
            }
        };
        if let Some(scenario) = &scenario {
            let (rules, sides) = (scenario.get("rules"), items(scenario.get("sides")));
            if rules.is_some() && !self.rules.is_empty() && !self.is_for(rules) {
                given.fault(format_args!("this is not a scenario of `{}`", self.rules));
            } else if sides.len() != 2 || !sides.iter().all(Value::is_table) {
                given.fault("a scenario needs two `sides`, each with a `name` and a `zone`");
            }
        }
        let scenario = scenario.unwrap_or_default();
        let own = |key| scenario.get(key).and_then(Value::as_str).map(sandtable_engine::printable);
        Battle {
            title: node.get("title").name().or(own("title")).unwrap_or(name.clone()),
            briefing: node.get("briefing").text().or(own("briefing")).unwrap_or_default(),
            forces: self.forces(&node.get("forces"), &scenario, apart.is_some()),
            worth: node.get("worth").whole(0..=100).unwrap_or(1),
            name,
            scenario,
            apart,
            next,
        }
    }

    fn forces(&self, node: &Node, scenario: &Table, is_apart: bool) -> [Force; 2] {
        let mut nodes = Side::BOTH.map(|side| node.get(&self.armies[side].name));
        for (name, force) in node.entries() {
            match names::find("side", name, self.named_sides()) {
                Ok(side) => nodes[side] = force.table(&["most", "as", "keep", "each"]),
                Err(unknown) => force.fault(unknown),
            }
        }
        let sides = items(scenario.get("sides"));
        let places = || sides.iter().zip(Side::BOTH);
        let asked = Side::BOTH.map(|side| {
            let named = places().filter_map(|(it, place)| Some((it.get("name")?.as_str()?, place)));
            nodes[side].get("as").choose("side of the scenario", named)
        });
        if asked[0].is_some() && asked[0] == asked[1] {
            nodes[1].get("as").fault("the other side is that one already");
        }
        let namesakes = Side::BOTH.map(|side| {
            let same = places().find(|(it, _)| is_called(it.get("name"), &self.armies[side].name));
            same.map(|(_, place)| place)
        });
        let first = |[first, second]: [Option<Side>; 2]| first.or(second.map(|place| !place));
        let first = first(asked).or(first(namesakes)).unwrap_or(Side::First);
        Side::BOTH.map(|side| {
            let (node, place) = (&nodes[side], if side == Side::First { first } else { !first });
            let own = items(sides.get(place as usize).and_then(|it| it.get("units")));
            let words =
                || own.iter().flat_map(|it| ["name", "type"].map(|key| it.get(key)?.as_str()));
            let kept = node.get("keep").list(100, "names").into_iter().filter_map(|word| {
                word.choose("unit", words().flatten().map(|word| (word, word.to_owned())))
            });
            let most = node.get("most").whole(1..=MOST_UNITS).unwrap_or(MOST_UNITS);
            Force {
                place,
                most: self.armies[side].units.len().min(most.into()),
                keep: (is_apart || node.get("keep").value.is_some()).then(|| kept.collect()),
                each: keys(&node.get("each")),
            }
        })
    }

    fn branches(&self, battle: &Node, names: &[String]) -> Vec<Branch> {
        let (list, sides) = (battle.get("next"), self.named_sides());
        let nodes = list.list(8, "branches a battle");
        let branch = |node: &Node| {
            let node = node.clone().table(&["winner", "grade", "to", "chooser", "victor", "story"]);
            let winners = sides.map(|(name, side)| (name, Some(side))).into_iter();
            let grades = Grade::NAMES.into_iter().filter(|&(_, grade)| grade != Grade::Draw);
            let to = node.get("to").list(4, "battles to choose from");
            let branch = Branch {
                winner: node.get("winner").choose("winner", winners.chain([(DRAW, None)])),
                grade: node.get("grade").choose("grade", grades),
                to: to.iter().filter_map(|it| it.choose("battle", names.iter().zip(0..))).collect(),
                chooser: node.get("chooser").choose("side", sides),
                victor: node.get("victor").choose("side", sides),
                story: node.get("story").text().unwrap_or_default(),
            };
            if branch.victor.is_some() && !to.is_empty() {
                node.fault("a branch with a `victor` ends the campaign; remove `to`");
            }
            let misread = |key, read: bool| node.get(key).value.is_some() && !read;
            let is_misread = misread("winner", branch.winner.is_some())
                || misread("grade", branch.grade.is_some());
            (branch, is_misread || node.is_excused())
        };
        let (branches, misread): (Vec<_>, Vec<_>) = nodes.iter().map(branch).unzip();
        if !branches.is_empty() && !misread.contains(&true) {
            self.report_results(&list, &nodes, &branches);
        }
        branches
    }

    /// Each result must have a branch, and each branch a result.
    fn report_results(&self, list: &Node, nodes: &[Node], branches: &[Branch]) {
        let grades = [None, Some(Grade::Marginal), Some(Grade::Decisive)];
        let wins = Side::BOTH.into_iter().flat_map(|side| grades.map(|grade| (Some(side), grade)));
        let mut taken = vec![false; branches.len()];
        for (winner, grade) in wins.chain([(None, None)]) {
            match branches.iter().position(|branch| branch.fits(winner, grade)) {
                Some(first) => taken[first] = true,
                None => list.fault(format_args!(
                    "no branch follows {}; add one, or end the list with one that has no `winner`",
                    winner
                        .map_or("a draw".into(), |it| format!("a win by {}", self.armies[it].name)),
                )),
            }
        }
        for (node, _) in nodes.iter().zip(taken).filter(|(_, taken)| !taken) {
            node.fault("no result is left for this branch; the first that fits is taken");
        }
    }

    fn report_ways(&self, log: &Log) {
        let after = |first: usize| {
            let (mut reached, mut due) = (vec![false; self.battles.len()], vec![first]);
            while let Some(battle) = due.pop() {
                let sequels = self.battles[battle].sequels();
                due.extend(sequels.filter(|&next| !std::mem::replace(&mut reached[next], true)));
            }
            reached
        };
        let reached = after(0);
        for (number, Battle { name, next, .. }) in self.battles.iter().enumerate() {
            if number > 0 && !reached[number] {
                let fault =
                    format!("no path leads to `{name}`; name it in an earlier battle's `next`");
                log.note(trail(&[&"battles", &number, &"name"]), fault);
            }
            for (index, branch) in next.iter().enumerate() {
                // Every loop has a step that does not go down the file.
                for &back in branch.to.iter().filter(|&&to| to <= number && after(to)[number]) {
                    let back = &self.battles[back].name;
                    log.note(
                        trail(&[&"battles", &number, &"next", &index, &"to"]),
                        format!("this leads back to `{back}`, in a loop; to fight there again, add a battle with the same `scenario`"),
                    );
                }
            }
        }
    }
}

fn keys(node: &Node) -> Table {
    node.entries()
        .into_iter()
        .filter_map(|(key, it)| Some((key.into(), it.value?.clone())))
        .collect()
}

fn new_name(node: &Node, taken: &[String], what: &str) -> String {
    let name = node.name().unwrap_or_default();
    if !name.is_empty() && taken.iter().any(|other| fold(other) == fold(&name)) {
        node.fault(format_args!("another {what} is called `{name}`; choose another name"));
    }
    name
}

fn armies(list: &Node) -> [Army; 2] {
    let (nodes, mut armies) = (list.list(2, "sides"), <[Army; 2]>::default());
    if nodes.len() < 2 && list.value.is_some() {
        list.fault("a campaign has two sides");
    }
    let (mut sides, mut units) = (vec![DRAW.to_owned()], Vec::new());
    for (node, army) in nodes.into_iter().zip(&mut armies) {
        let node = node.table(&["name", "units"]);
        army.name = new_name(&node.need("name"), &sides, "side or result");
        sides.push(army.name.clone());
        let roster = node.need("units");
        for entry in roster.list(MOST_UNITS.into(), "units a side") {
            let (mut keys, name) = (keys(&entry), new_name(&entry.need("name"), &units, "unit"));
            if keys.contains_key("count") {
                entry.get("count").fault("each unit of a roster has its own entry; remove `count`");
            }
            let experience = entry.get("experience").whole(0..=100).unwrap_or(0);
            keys.remove("experience");
            units.push(name.clone());
            army.units.push(Unit { name, keys, experience });
        }
        if army.units.is_empty() && roster.value.is_some() {
            roster.fault("this side has no units");
        }
    }
    armies
}

fn recovery(node: Node) -> Recovery {
    let node = node.table(&["wounded", "marching", "resting", "replacements"]);
    let chance = |key, usual| node.get(key).number(0.0..=1.0).map_or(usual, |it| it as f32);
    Recovery {
        wounded: chance("wounded", 0.6),
        marching: chance("marching", 0.3),
        resting: chance("resting", 1.0),
        replacements: chance("replacements", 0.3),
    }
}

fn ranks(list: &Node) -> Vec<Quality> {
    let mut ranks = Vec::<Quality>::new();
    for node in list.list(4, "ranks") {
        let Some(rank) = quality(node.clone(), "experience") else { continue };
        new_name(
            &node.get("name"),
            &Vec::from_iter(ranks.iter().map(|it| it.name.clone())),
            "rank",
        );
        if ranks.last().is_some_and(|lower| lower.from >= rank.from) {
            node.get("experience").fault("each rank needs more `experience` than the one before");
        }
        ranks.push(rank);
    }
    ranks
}

/// `from` is the key that says when a unit has it.
fn quality(node: Node, from: &str) -> Option<Quality> {
    node.value?;
    let node = node.table(&["name", from, "about", "add"]);
    let add = node.need("add").entries().into_iter();
    let add = add.filter_map(|(key, it)| Some((key.into(), it.number(-100.0..=100.0)?))).collect();
    let (name, from) = (node.need("name").name(), node.need(from).whole(1..=100));
    Some(Quality { name: name?, from: from?, about: node.get("about").text(), add })
}
