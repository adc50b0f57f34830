//! Generated campaigns: two armies to order, and generated battles for them to fight, all from one seed.
//!
//! The result is the text of a campaign's file.

use super::BUILT_IN;
use super::read::MOST_UNITS;
use super::roll::{Listed, Roll};
use super::tree::{follow, is_called, items};
use sandtable_engine::{Book, Edition, Error, Rng, Scenario, Side, Source};
use toml::{Table, Value};

const USAGE: &str = "a generated campaign is `random:RULES:SEED`, such as `random:scruby:7`";
/// What each roster costs.
const POINTS: i32 = 170;
/// The most of a roster's worth that one battle takes.
const SHARE: f32 = 0.6;
/// A battle in which one side has more than this many times the other is passed over.
const ODDS: f32 = 2.0;
/// The most battles that are looked at.
const DRAWS: usize = 400;
/// Each battle's name and worth, and what follows a win by the first side, and any other result.
const STAGES: [(&str, i64, [&[&str]; 2]); 7] = [
    ("opening", 1, [&["probe", "thrust"], &["probe", "thrust"]]),
    ("probe", 1, [&["clash"], &["clash"]]),
    ("thrust", 2, [&["clash"], &["clash"]]),
    ("clash", 1, [&["pursuit"], &["riposte"]]),
    ("pursuit", 1, [&["decision"], &["decision"]]),
    ("riposte", 1, [&["decision"], &["decision"]]),
    ("decision", 2, [&[], &[]]),
];

/// Finds rules by the name or path that is given for them.
pub(super) type Open = fn(&str) -> Result<&'static Edition, Error>;

/// An entry of a side's list and, if it is troops who fight, the points that it stands for and its title.
type Entry = (Table, Option<(f32, String)>);

/// What the rules make of each entry of each side.
fn survey(mut file: Value) -> Result<[Vec<Entry>; 2], Error> {
    let mut lists = [Vec::new(), Vec::new()];
    for (side, list) in ["0", "1"].into_iter().zip(&mut lists) {
        let units = follow(&mut file, &["sides", side, "units"]).and_then(Value::as_array_mut);
        for keys in units.into_iter().flatten().filter_map(Value::as_table_mut) {
            list.push((keys.clone(), None));
            keys.insert("name".into(), format!("entry {}", list.len()).into());
        }
    }
    let text = toml::to_string(&file).unwrap_or_default();
    let roll = Roll::of(&Scenario::parse(&Source::new("a generated battle", &text))?);
    for side in Side::BOTH {
        for (number, (keys, troops)) in (1..).zip(&mut lists[side]) {
            let listed = roll.find(side, &format!("entry {number}"), keys.contains_key("carries"));
            let told = |it: &Listed| (f32::from(it.size) * it.worth, it.kind.clone());
            *troops = listed.filter(|listed| !listed.is_train).map(told);
        }
    }
    Ok(lists)
}

fn worth(list: &[Entry]) -> f32 {
    list.iter().filter_map(|(_, troops)| Some(troops.as_ref()?.0)).sum()
}

fn sides_of(file: &Value) -> [String; 2] {
    let name = |side: usize| file.get("sides")?.get(side)?.get("name")?.as_str();
    [0, 1].map(|side| name(side).unwrap_or_default().into())
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number / 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}

/// A roster for each side of a battle.
fn rosters(rules: &Edition, mut battle: Value, rng: &mut Rng) -> Result<[Vec<Entry>; 2], Error> {
    let (sides, known) = (sides_of(&battle), rules.army_names()?);
    for (side, step) in Side::BOTH.into_iter().zip(["0", "1"]) {
        let against = format!("{} against {}", sides[side], sides[!side]);
        let name = if known.contains(&against) { &against } else { &sides[side] };
        let mut units = Vec::new();
        for mut keys in rules.army(name, POINTS, rng.bits())?.units {
            let count = keys.remove("count").and_then(|count| count.as_integer()).unwrap_or(1);
            units.extend((0..count).map(|_| Value::from(keys.clone())));
        }
        if let Some(own) = follow(&mut battle, &["sides", step, "units"]) {
            *own = units.into();
        }
    }
    let (mut rosters, mut kinds) = (survey(battle)?, Vec::new());
    for roster in &mut rosters {
        roster.retain(|(_, troops)| troops.is_some());
        roster.truncate(MOST_UNITS.into());
        for (keys, (_, kind)) in
            roster.iter_mut().filter_map(|(keys, it)| Some((keys, it.as_ref()?)))
        {
            kinds.push(kind.clone());
            let number = kinds.iter().filter(|&other| other == kind).count();
            keys.insert("name".into(), format!("{} {kind}", ordinal(number)).into());
        }
    }
    Ok(rosters)
}

/// How many of each roster make a force like the battle's own, which keeps its trains and stores.
fn forces(sides: &[String; 2], rosters: &[Vec<Entry>; 2], own: &[Vec<Entry>; 2]) -> String {
    let shares = Side::BOTH.map(|side| worth(&own[side]) / worth(&rosters[side]));
    let scale = (SHARE / shares[0].max(shares[1])).min(1.0);
    let force = |side: Side| {
        let most = (shares[side] * scale * rosters[side].len() as f32).round().max(2.0);
        let others = own[side].iter().filter(|(_, troops)| troops.is_none());
        let mut keep = Vec::from_iter(others.filter_map(|(keys, _)| keys.get("type").cloned()));
        keep.dedup();
        format!(
            "forces.{} = {{ most = {most}, keep = {} }}\n",
            Value::from(&*sides[side]),
            Value::from(keep)
        )
    };
    Side::BOTH.map(force).concat()
}

/// The campaign `random:RULES:SEED`, given what follows its first colon.
pub(super) fn campaign(terms: &str, open: Open) -> Result<String, Error> {
    let usage = || Error::Invalid(USAGE.into());
    let (rules, seed) = terms.rsplit_once(':').ok_or_else(usage)?;
    let (seed, edition): (u64, _) =
        (seed.trim().parse().map_err(|_| usage())?, open(rules.trim())?);
    let (rules, name) =
        (if Book::is_path(rules) { rules.trim() } else { edition.name }, edition.name);
    let draw = |rng: &mut Rng| -> Result<(String, Value), Error> {
        let name = format!("random:{rules}:{}", rng.below(1_000_000));
        Ok((name.clone(), Value::Table(Scenario::toml_of(&name, None)?.toml()?)))
    };
    let mut rng = Rng::new(seed);
    let (_, model) = draw(&mut rng)?;
    let (sides, rosters) = (sides_of(&model), rosters(edition, model, &mut rng)?);
    let title = sides.join(" against ");
    let [path, title, first] = [rules, &title, &sides[0]].map(Value::from);
    let mut text = format!(
        "format = 1\nrules = {path}\nname = \"random:{name}:{seed}\"\n\
         title = {title}\n\
         briefing = \"Five battles, with ground and forces made up for you. Whoever wins the first chooses the second.\"\n{}",
        if edition.is_built_in() { qualities(name) } else { String::new() }
    );
    for (name, roster) in sides.iter().zip(&rosters) {
        let line = |(keys, _): &Entry| format!("  {},\n", Value::from(keys.clone()));
        let units = String::from_iter(roster.iter().map(line));
        text += &format!("\n[[sides]]\nname = {}\nunits = [\n{units}]\n", Value::from(&**name));
    }
    let (mut stages, mut last_title) = (STAGES.iter().peekable(), None);
    for _ in 0..DRAWS {
        let Some((name, points, [won, other])) = stages.peek() else { return Ok(text) };
        let (scenario, file) = draw(&mut rng)?;
        let (theirs, title) = (sides_of(&file), file.get("title").cloned());
        if title == last_title || !sides.iter().all(|side| theirs.contains(side)) {
            continue;
        }
        let mut own = survey(file)?;
        own.rotate_left(usize::from(theirs != sides));
        if Side::BOTH.into_iter().any(|side| worth(&own[side]) > ODDS * worth(&own[!side])) {
            continue;
        }
        text += &format!(
            "\n[[battles]]\nname = {name:?}\nscenario = {}\nworth = {points}\n",
            Value::from(scenario)
        );
        text += &forces(&sides, &rosters, &own);
        if won != other {
            text +=
                &format!("next = [{{ winner = {first}, to = {won:?} }}, {{ to = {other:?} }}]\n");
        } else if !won.is_empty() {
            text += &format!("next = [{{ to = {won:?} }}]\n");
        }
        last_title = title;
        stages.next();
    }
    Err(Error::Invalid(format!("too few generated battles are between {}", sides.join(" and "))))
}

/// The keys for recovery, ranks and fatigue of built-in rules.
fn qualities(rules: &str) -> String {
    let mut files = BUILT_IN.iter().filter_map(|(_, text)| text.parse::<Table>().ok());
    let others: Table = include_str!("built_in/qualities.toml").parse().unwrap_or_default();
    let file = files.find(|file| is_called(file.get("rules"), rules));
    let file = file.or_else(|| others.get(rules)?.as_table().cloned()).unwrap_or_default();
    let line = |key| Some(format!("{key} = {}\n", file.get(key)?));
    let ranks = items(file.get("ranks")).iter().map(|rank| format!("  {rank},\n"));
    let lines = String::from_iter(["recovery", "fatigue"].into_iter().filter_map(line));
    format!("{lines}ranks = [\n{}]\n", String::from_iter(ranks))
}
