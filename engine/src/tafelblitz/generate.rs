//! Generated battles: a mission, a table and two armies, all from one seed.
//!
//! The result is the text of a scenario file, so a generated battle is checked, saved and edited
//! like any other. The first side holds the south, and defends if either does.

use crate::Rng;
use crate::scenario::list;

/// The depth of a set-up zone on a table's edge.
const ZONE: i32 = 8;

/// What one army can draw on. Each choice is a type and its cost.
struct Army {
    name: &'static str,
    tanks: &'static [(&'static str, i32)],
    infantry: &'static [&'static str],
    engineers: &'static str,
    weapons: &'static [(&'static str, i32)],
    halftrack: &'static str,
}

const ARMIES: [Army; 2] = [
    Army {
        name: "German",
        tanks: &[
            ("panzer-4", 12),
            ("panzer-4", 12),
            ("stug-3", 13),
            ("panther", 19),
            ("tiger-1", 18),
            ("hetzer", 12),
            ("puma", 5),
            ("sp-105", 24),
        ],
        infantry: &["german-rifles", "german-rifles", "german-smg"],
        engineers: "german-engineers",
        weapons: &[
            ("pak-75", 5),
            ("pak-50", 3),
            ("german-mg", 4),
            ("mortar-81", 3),
            ("german-mortar-120", 9),
            ("flak-88", 10),
            ("flak-20", 3),
        ],
        halftrack: "german-halftrack",
    },
    Army {
        name: "Soviet",
        tanks: &[
            ("t34-c", 11),
            ("t34-c", 11),
            ("t34-85", 15),
            ("t34-85", 15),
            ("su-85", 16),
            ("su-100", 19),
            ("js-2", 18),
        ],
        infantry: &["soviet-rifles", "soviet-rifles", "soviet-guards", "soviet-smg"],
        engineers: "soviet-engineers",
        weapons: &[
            ("gun-76", 5),
            ("at-57", 4),
            ("at-45", 3),
            ("soviet-mg", 3),
            ("mortar-82", 3),
            ("soviet-mortar-120", 12),
        ],
        halftrack: "soviet-halftrack",
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Mission {
    /// Both sides race for the middle.
    Meeting,
    /// The south is dug in behind mines.
    Position,
    /// The south holds a river.
    Crossing,
}

struct Draft {
    rng: Rng,
    width: i32,
    depth: i32,
    /// The line that the objectives lie along.
    line: i32,
    terrain: Vec<String>,
    objectives: Vec<String>,
    /// What other terrain keeps clear of.
    landmarks: Vec<(i32, i32)>,
}

pub(super) fn battle(seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let mission = [Mission::Meeting, Mission::Position, Mission::Crossing][rng.below(3)];
    let (width, depth) = (12 * rng.between(4, 5), 6 * rng.between(8, 10));
    let line = if mission == Mission::Meeting { depth / 2 } else { 13 };
    let mut draft = Draft {
        rng,
        width,
        depth,
        line,
        terrain: Vec::new(),
        objectives: Vec::new(),
        landmarks: Vec::new(),
    };
    let south = draft.rng.below(2);
    let armies = [&ARMIES[south], &ARMIES[1 - south]];
    draft.country(mission, armies[0].name);

    let (title, briefing, turns, shares) = match mission {
        Mission::Meeting => (
            "A Meeting Engagement",
            "Two advance guards race for the same villages, which pay their holder every turn.",
            7,
            [100, 100],
        ),
        Mission::Position => (
            "A Prepared Position",
            "The side in the south is dug in behind mines. The other must take its villages.",
            8,
            [70, 135],
        ),
        Mission::Crossing => (
            "A River Line",
            "The side in the south holds a river with a bridge and a ford. The other must cross and take its villages.",
            9,
            [65, 135],
        ),
    };
    let budget = draft.rng.between(45, 110);
    let mut sides = String::new();
    for (side, army) in armies.into_iter().enumerate() {
        let defends = side == 0 && mission != Mission::Meeting;
        let (near, far) = [(0, if defends { line + 8 } else { ZONE }), (depth - ZONE, depth)][side];
        let mut units = draft.army(army, budget * shares[side] / 100, defends);
        if defends && mission == Mission::Position {
            let fields = draft.rng.between(3, 7);
            units.push(format!(
                "type = \"minefield\", count = {fields}, zone = [[2, {far}], [{}, {}]]",
                width - 2,
                far + 6
            ));
        }
        sides += &format!(
            "\n[[sides]]\nname = \"{}\"\nzone = [[0, {near}], [{width}, {far}]]\nfacing = \"{}\"\n{}",
            army.name,
            ["north", "south"][side],
            list("units", &units)
        );
    }
    let (mud, first) = (draft.rng.below(6) == 0, armies[draft.rng.below(2)].name);
    format!(
        "format = 1\nrules = \"tafelblitz\"\nname = \"random:tafelblitz:{seed}\"\ntitle = \"{title}\"\n\
         briefing = \"{briefing}\"\nturns = {turns}\ntable = [{width}, {depth}]\n\
         options = {{ mud = {mud}, first = \"{first}\" }}\n\n{}\n{}{sides}",
        list("terrain", &draft.terrain),
        list("objectives", &draft.objectives),
    )
}

impl Draft {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len())]
    }

    /// A village of two or three buildings, which is an objective.
    fn village(&mut self, name: &str, (x, y): (i32, i32), terms: &str) {
        for (east, north) in [(-4, 1), (1, 1), (1, -4)].into_iter().take(2 + self.rng.below(2)) {
            let (west, south) = (x + east, y + north);
            self.terrain.push(format!(
                "kind = \"building\", name = \"{name}\", rectangle = [[{west}, {south}], [{}, {}]]",
                west + 3,
                south + 3
            ));
        }
        self.objectives.push(format!("name = \"{name}\", at = [{x}, {y}], radius = 5, {terms}"));
        self.landmarks.push((x, y));
    }

    fn country(&mut self, mission: Mission, south: &str) {
        let (width, depth, line) = (self.width, self.depth, self.line);
        let (road, spread) =
            (width / 2 + self.rng.between(-3, 3), self.rng.between(13, width / 2 - 9));
        let terms = |points| match mission {
            Mission::Meeting => format!("points = {points}, each_turn = 1"),
            _ => format!("points = {}, held_by = \"{south}\"", points + 4),
        };
        self.village("Sosnovka", (road, line), &terms(10));
        self.village("Berezovka", (road - spread, line), &terms(6));
        self.village("Kamenka", (road + spread, line), &terms(6));
        self.terrain.push(format!("kind = \"road\", line = [[{road}, 0], [{road}, {depth}]]"));
        self.terrain.push(format!("kind = \"road\", line = [[0, {line}], [{width}, {line}]]"));
        let water = line + 11;
        if mission == Mission::Crossing {
            let ford = road + self.pick(&[-1, 1]) * self.rng.between(10, spread);
            self.terrain
                .push(format!("kind = \"river\", line = [[0, {water}], [{width}, {water}]]"));
            self.terrain.push(format!(
                "kind = \"bridge\", line = [[{road}, {}], [{road}, {}]]",
                water - 1,
                water + 1
            ));
            self.terrain.push(format!(
                "kind = \"ford\", rectangle = [[{}, {}], [{}, {}]]",
                ford - 3,
                water - 1,
                ford + 3,
                water + 1
            ));
            self.landmarks.extend([(road, water), (ford, water)]);
        } else if self.rng.below(3) == 0 {
            let x = road + self.pick(&[-7, 7]);
            self.terrain.push(format!(
                "kind = \"stream\", width = 1, line = [[{x}, 0], [{}, {depth}]]",
                x + 1
            ));
        }
        for _ in 0..self.rng.between(25, 45) {
            let (x, y) = (self.rng.between(4, width - 4), self.rng.between(ZONE, depth - ZONE - 3));
            let (kind, radius) = (
                self.pick(&["woods", "woods", "woods", "hill", "hill", "rough", "mud"]),
                self.rng.between(2, 4),
            );
            let crowded = self
                .landmarks
                .iter()
                .any(|&(a, b)| (a - x).pow(2) + (b - y).pow(2) < (radius + 7).pow(2));
            if !crowded && (mission != Mission::Crossing || (y - water).abs() > radius + 1) {
                self.terrain.push(format!("kind = \"{kind}\", at = [{x}, {y}], radius = {radius}"));
                self.landmarks.push((x, y));
            }
        }
    }

    /// Units to the value of `budget`. Attackers and those on the march have transport.
    fn army(&mut self, army: &Army, mut budget: i32, defends: bool) -> Vec<String> {
        let mut units = Vec::new();
        while budget > 3 {
            // Every army has a tank, infantry and engineers before anything else.
            let choice = [0, 3, 9]
                .get(units.len())
                .copied()
                .unwrap_or_else(|| self.rng.below(9) + usize::from(defends) * 2);
            let (kind, cost) = match choice {
                0..=2 => self.pick(army.tanks),
                3..=6 => (self.pick(army.infantry), 5),
                9 if units.len() == 2 => (army.engineers, 5),
                8 if !defends && self.rng.below(2) == 0 => ("aircraft", 8),
                _ => self.pick(army.weapons),
            };
            units.push(match (choice, kind) {
                (0..3, _) => format!("type = \"{kind}\""),
                (_, "aircraft") => "type = \"aircraft\", sorties = 2".to_owned(),
                _ if defends => format!("type = \"{kind}\", dug_in = {}", self.rng.below(3) > 0),
                _ => format!(
                    "type = \"{}\", carries = \"{kind}\"",
                    self.pick(&["truck", army.halftrack])
                ),
            });
            budget -= cost;
        }
        units
    }
}
