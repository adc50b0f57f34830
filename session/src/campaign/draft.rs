//! One battle of a campaign, written out as an ordinary scenario with the campaign's units in it.

use super::roll::Roll;
use super::tree::{Trail, each_key, follow, is_called, items, remove, trail};
use super::{Battle, Campaign, Quality};
use sandtable_engine::names::fold;
use sandtable_engine::{Error, Scenario, Side, Source};
use toml::{Table, Value};

/// The keys of a scenario whose value is the name of a side.
const SIDE_KEYS: [&str; 4] = ["side", "held_by", "exit_for", "first"];
/// Those whose value is units, by tag, name or type.
pub(super) const UNIT_KEYS: [&str; 5] = ["units", "reserves", "escaped", "destroyed", "killed"];
/// Those of an entry that a unit takes over from the scenario's entry of its name.
const POST_KEYS: [&str; 7] = ["at", "zone", "facing", "formation", "may_hide", "dug_in", "arrives"];

/// A unit of a roster, as it goes into battle.
#[derive(Clone, Default)]
pub(super) struct Marcher<'a> {
    /// Its place in the roster.
    pub(super) unit: usize,
    /// The key that gives its strength, and that strength, if it is not whole.
    pub(super) size: Option<(&'a str, u8)>,
    /// What players call its type.
    pub(super) kind: &'a str,
    pub(super) qualities: Vec<&'a Quality>,
}

impl Marcher<'_> {
    /// Its type with its qualities, such as "weary veteran askaris".
    pub(super) fn title(&self) -> String {
        let words = self.qualities.iter().map(|quality| &*quality.name).chain([self.kind]);
        Vec::from_iter(words).join(" ")
    }
}

/// A type that a rank or fatigue has made.
pub(super) struct Bred<'a> {
    pub(super) name: String,
    /// The type that it comes from.
    pub(super) stock: String,
    pub(super) qualities: Vec<&'a Quality>,
}

/// A scenario that is being written. It may still name units that are not in it.
pub(super) struct Draft<'a> {
    pub(super) battle: &'a Battle,
    pub(super) file: Value,
    pub(super) bred: Vec<Bred<'a>>,
    /// Where the campaign's file has each unit of each of the scenario's sides.
    pub(super) origins: [Vec<Trail>; 2],
}

impl Campaign {
    /// Both rosters, whole and unranked.
    pub(super) fn everyone(&self) -> [Vec<Marcher<'_>>; 2] {
        let fresh = |unit| Marcher { unit, ..Marcher::default() };
        self.armies.each_ref().map(|army| (0..army.units.len()).map(fresh).collect())
    }

    /// What the rules make of everyone in a battle.
    pub(super) fn roll(&self, battle: usize) -> Result<Roll, Error> {
        self.draft(battle, &self.everyone()).parade().map(|parade| Roll::of(&parade))
    }

    /// The computer risks less while more of the campaign is to come.
    fn thrift(&self, battle: usize) -> f64 {
        self.battles_after(battle).min(4) as f64 / 10.0
    }

    pub(super) fn draft<'a>(
        &'a self,
        number: usize,
        marchers: &[Vec<Marcher<'a>>; 2],
    ) -> Draft<'a> {
        let battle = &self.battles[number];
        let (mut file, mut tables) = (battle.scenario.clone(), self.tables.clone());
        let name: String = format!("{}-{}", self.name, battle.name).chars().take(100).collect();
        file.insert("name".into(), name.into());
        file.insert("title".into(), battle.title.clone().into());
        file.insert("briefing".into(), battle.briefing.clone().into());
        file.entry("format").or_insert(1.into());
        file.entry("rules").or_insert(self.rules.into());
        if let Some((path, books)) = self.book.clone() {
            file.extend([("rules".into(), path.into()), ("books".into(), books)]);
        }
        if let Value::Array(types) = file.entry("types").or_insert(Value::Array(Vec::new())) {
            types.extend(self.types.iter().cloned());
        }
        if let Value::Table(own) = file.entry("tables").or_insert(Table::new().into()) {
            tables.extend(std::mem::take(own));
            *own = tables;
        }
        let (file, bred, origins) = (file.into(), Vec::new(), Default::default());
        let mut draft = Draft { battle, file, bred, origins };
        draft.rename_sides(self);
        for side in Side::BOTH {
            draft.enlist(self, number, side, &marchers[side]);
        }
        draft
    }
}

impl<'a> Draft<'a> {
    pub(super) fn source(&self) -> Source {
        Source::new(&self.battle.name, &toml::to_string(&self.file).unwrap_or_default())
    }

    /// The battle without its events, victories and orders, so that everyone is there from the start.
    pub(super) fn parade(mut self) -> Result<Scenario, Error> {
        for part in
            [&["events"][..], &["victory"], &["sides", "0", "plan"], &["sides", "1", "plan"]]
        {
            remove(&mut self.file, part);
        }
        Scenario::parse(&self.source())
    }

    fn side_mut(&mut self, place: Side) -> Option<&mut Table> {
        follow(&mut self.file, &["sides", &(place as usize).to_string()])?.as_table_mut()
    }

    fn rename_sides(&mut self, campaign: &Campaign) {
        let names = Side::BOTH.map(|side| {
            let new = Value::from(&*campaign.armies[side].name);
            let own = self.side_mut(self.battle.forces[side].place);
            (own.and_then(|own| own.insert("name".into(), new.clone())), new)
        });
        each_key(&mut self.file, &mut |key, value| {
            let Some(given) = value.as_str().filter(|_| SIDE_KEYS.contains(&key)) else { return };
            if let Some((_, new)) = names.iter().find(|(old, _)| is_called(old.as_ref(), given)) {
                *value = new.clone();
            }
        });
    }

    fn enlist(&mut self, campaign: &Campaign, number: usize, side: Side, marchers: &[Marcher<'a>]) {
        let (army, battle) = (&campaign.armies[side], self.battle);
        let (force, index) = (&battle.forces[side], battle.forces[side].place as usize);
        let own = items(items(battle.scenario.get("sides"))[index].get("units"));
        let places = items(self.file.get("hiding_places"));
        let can_hide = places.iter().any(|place| is_called(place.get("side"), &army.name));
        let (mut units, mut origins) = (Vec::<Value>::new(), Vec::new());
        for marcher in marchers {
            let unit = &army.units[marcher.unit];
            let mut keys = unit.keys.clone();
            keys.extend(force.each.clone());
            if let Some(post) = own.iter().find(|entry| is_called(entry.get("name"), &unit.name)) {
                if post.get("at").is_some() {
                    keys.retain(|key, _| !["zone", "may_hide"].contains(&key));
                }
                let given = |key: &&str| Some((key.to_string(), post.get(*key)?.clone()));
                keys.extend(POST_KEYS.iter().filter_map(given));
            }
            keys.retain(|key, _| key != "may_hide" || can_hide);
            keys.extend(marcher.size.map(|(key, size)| (key.into(), i64::from(size).into())));
            let kind = keys.get_mut(if unit.rides() { "carries" } else { "type" });
            if let Some(Value::String(kind)) = kind.filter(|_| !marcher.qualities.is_empty()) {
                let stock = std::mem::replace(kind, marcher.title());
                self.call_by_stock(&stock, if unit.rides() { kind } else { &unit.name });
                self.breed(marcher, stock);
            }
            units.push(keys.into());
            origins.push(trail(&[&"sides", &(side as usize), &"units", &marcher.unit]));
        }
        for (entry, unit) in own.iter().enumerate() {
            let is =
                |word: &String| ["name", "type"].iter().any(|it| is_called(unit.get(*it), word));
            let is_post = army.units.iter().any(|it| is_called(unit.get("name"), &it.name));
            if !is_post && force.keep.as_ref().is_none_or(|kept| kept.iter().any(is)) {
                units.push(unit.clone());
                let scenario = trail(&[&"battles", &number, &"scenario"]);
                origins.push([scenario, trail(&[&"sides", &index, &"units", &entry])].concat());
            }
        }
        self.origins[force.place] = origins;
        if let Some(own) = self.side_mut(force.place) {
            own.insert("units".into(), units.into());
            own.entry("thrift").or_insert(campaign.thrift(number).into());
        }
    }

    /// Whatever names a type goes on naming a unit that has left it for a better or a worse.
    fn call_by_stock(&mut self, stock: &str, word: &str) {
        each_key(&mut self.file, &mut |key, value| {
            let mut words = value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
            let has = |word| words.iter().any(|it| is_called(Some(it), word));
            if UNIT_KEYS.contains(&key) && has(stock) && !has(word) {
                words.push(word.into());
                *value = words.into();
            }
        });
    }

    fn breed(&mut self, marcher: &Marcher<'a>, stock: String) {
        let name = marcher.title();
        let Some(Value::Array(types)) = self.file.get_mut("types") else { return };
        if self.bred.iter().any(|other| fold(&other.name) == fold(&name)) {
            return;
        }
        let own = types.iter().find(|it| is_called(it.get("name"), &stock));
        let like = own.and_then(|own| own.get("like")).cloned().unwrap_or(stock.clone().into());
        let keys = [("name".to_owned(), name.clone().into()), ("like".to_owned(), like)];
        types.push(Table::from_iter(keys).into());
        self.bred.push(Bred { name, stock, qualities: marcher.qualities.clone() });
    }

    /// Gives each bred type its numbers. A number that is 0 stays so, and no other falls that far.
    pub(super) fn set_numbers(&mut self, roll: &Roll) {
        let Some(Value::Table(tables)) = self.file.get_mut("tables") else { return };
        for Bred { name, stock, qualities } in &self.bred {
            for table in roll.tables_of(name) {
                let copied = &roll.tables[table];
                let stock = roll.tables.get(&table.replace(&fold(name), &fold(stock)));
                let number = |(key, &usual): (&String, &f64)| {
                    let changes = qualities.iter().flat_map(|quality| &quality.add);
                    let add: f64 =
                        changes.filter(|it| fold(&it.0) == fold(key)).map(|it| it.1).sum();
                    let number = if usual > 0.0 && usual + add > 0.0 { usual + add } else { usual };
                    (copied.get(key) != Some(&number)).then(|| (key.clone(), number.into()))
                };
                let changed = Table::from_iter(stock.unwrap_or(copied).iter().filter_map(number));
                tables.extend((!changed.is_empty()).then(|| (table.clone(), changed.into())));
            }
        }
    }
}
