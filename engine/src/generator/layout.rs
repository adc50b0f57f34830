//! The table of a generated battle as it is being laid, in whole inches, and how it is written.

use super::armies::Table;
use crate::Rng;
use toml::Value;

pub(super) type Spot = (i32, i32);

/// A place where troops could hide.
#[derive(Clone)]
pub(super) struct Lair {
    pub(super) at: Spot,
    pub(super) kind: String,
}

impl Lair {
    pub(super) fn written(&self, side: &str, number: u32) -> String {
        let (name, (x, y), kind) = (format!("{side} hide {number}"), self.at, &self.kind);
        let side = Value::from(side);
        format!("name = {name:?}, side = {side}, kind = {kind:?}, at = [{x}, {y}]")
    }
}

pub(super) struct Layout {
    pub(super) rng: Rng,
    pub(super) width: i32,
    pub(super) depth: i32,
    margin: i32,
    /// The main road runs north along this line.
    pub(super) road: i32,
    /// A river runs east within two inches of this line.
    pub(super) river: Option<i32>,
    pub(super) terrain: Vec<String>,
    pub(super) objectives: Vec<String>,
    /// What other terrain keeps clear of, and by how much.
    pub(super) landmarks: Vec<(Spot, i32)>,
    pub(super) lairs: Vec<Lair>,
}

impl Layout {
    pub(super) fn new(mut rng: Rng, table: &Table) -> Self {
        let mut size =
            |[least, most]: [i32; 2], step| step * rng.between(least / step, most / step);
        let (width, depth) = (size(table.width, 12), size(table.depth, 6));
        Self {
            road: width / 2 + rng.between(-3, 3),
            rng,
            width,
            depth,
            margin: table.margin,
            river: None,
            terrain: Vec::new(),
            objectives: Vec::new(),
            landmarks: Vec::new(),
            lairs: Vec::new(),
        }
    }

    /// A zone across the table.
    pub(super) fn band(&self, (near, far): (i32, i32)) -> Value {
        vec![vec![self.margin, near], vec![self.width - self.margin, far]].into()
    }

    /// Whether a line of the table is the north's to hide along. The south, which marches or holds
    /// its own ground, has less than half.
    pub(super) fn is_northern(&self, y: i32) -> bool {
        y > self.depth * 2 / 5
    }

    pub(super) fn lairs_of(&self, side: usize) -> Vec<Lair> {
        let own = self.lairs.iter().filter(|lair| self.is_northern(lair.at.1) == (side == 1));
        own.cloned().collect()
    }

    /// `terms` are the keys that say what it pays.
    pub(super) fn objective(&mut self, name: &str, (x, y): Spot, terms: &str) {
        let name = Value::from(name);
        self.objectives.push(format!("name = {name}, at = [{x}, {y}], radius = 5, {terms}"));
        self.landmarks.push(((x, y), 7));
    }

    pub(super) fn circle(&mut self, kind: &str, (x, y): Spot, radius: i32) {
        self.terrain.push(format!("kind = {kind:?}, at = [{x}, {y}], radius = {radius}"));
    }

    pub(super) fn rectangle(&mut self, kind: &str, corners: [Spot; 2]) {
        self.terrain.push(format!("kind = {kind:?}, rectangle = {}", points(&corners)));
    }

    pub(super) fn line(&mut self, kind: &str, bends: &[Spot]) {
        self.terrain.push(format!("kind = {kind:?}, line = {}", points(bends)));
    }

    /// Adds keys to the feature that was last drawn.
    pub(super) fn with(&mut self, keys: &str) {
        self.terrain.last_mut().into_iter().for_each(|last| *last += &format!(", {keys}"));
    }
}

fn points(spots: &[Spot]) -> Value {
    Vec::from_iter(spots.iter().map(|&(x, y)| vec![x, y])).into()
}

/// The keys of an inline table, with `type` first.
pub(super) fn inline(table: &toml::Table) -> String {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|&(key, _)| key != "type");
    Vec::from_iter(entries.into_iter().map(|(key, value)| format!("{key} = {value}"))).join(", ")
}

/// A list of inline tables. An empty one is left out.
pub(super) fn list(key: &str, items: &[String]) -> String {
    let lines = String::from_iter(items.iter().map(|item| format!("  {{ {item} }},\n")));
    if items.is_empty() { lines } else { format!("\n{key} = [\n{lines}]\n") }
}
