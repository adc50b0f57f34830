//! Generated battles: a mission, a table and two armies, all from one seed.
//!
//! The result is the text of a scenario file, so a generated battle is checked, saved and edited
//! like any other. The first side always holds the south.

use crate::Rng;
use crate::scenario::list;

/// A type, its stands, and what such a unit costs.
type Choice = (&'static str, i32, i32);

const DRILLED: [Choice; 9] = [
    ("regulars", 8, 16),
    ("askaris", 8, 15),
    ("regulars", 12, 25),
    ("askaris", 12, 23),
    ("mounted-infantry", 6, 11),
    ("cavalry", 6, 14),
    ("askari-cavalry", 6, 11),
    ("gatling", 1, 6),
    ("artillery", 1, 7),
];
const HOST: [Choice; 7] = [
    ("spearmen", 16, 16),
    ("spearmen", 12, 11),
    ("spearmen", 20, 21),
    ("spearmen", 24, 26),
    ("riflemen", 8, 7),
    ("riflemen", 12, 10),
    ("native-cavalry", 10, 8),
];
/// The depth of a set-up zone.
const ZONE: i32 = 12;

#[derive(Clone, Copy, PartialEq)]
enum Mission {
    /// Both sides race for the middle.
    Meeting,
    /// The south holds a walled post.
    Defence,
    /// The south must cross the table and leave it.
    Breakthrough,
}

struct Draft {
    rng: Rng,
    width: i32,
    depth: i32,
    /// The river runs east and west within two inches of this line.
    river: Option<i32>,
    terrain: Vec<String>,
    objectives: Vec<String>,
    /// The middles of the objectives, which other terrain keeps clear of.
    landmarks: Vec<(i32, i32)>,
    /// Where troops could hide, and how.
    lairs: Vec<(i32, i32, &'static str)>,
}

pub(super) fn battle(seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let mission = [Mission::Meeting, Mission::Defence, Mission::Breakthrough][rng.below(3)];
    let (width, depth) = (12 * rng.between(4, 6), 6 * rng.between(9, 11));
    let river = (rng.below(3) == 0).then(|| depth / 2 + 8);
    let mut draft = Draft {
        rng,
        width,
        depth,
        river,
        terrain: Vec::new(),
        objectives: Vec::new(),
        landmarks: Vec::new(),
        lairs: Vec::new(),
    };
    let (title, briefing, turns, odds) = draft.mission(mission);
    draft.country();

    let budget = draft.rng.between(55, 120);
    let rosters: [&[&[Choice]]; 2] = match draft.rng.below(6) {
        0 => [&[&DRILLED], &[&DRILLED]],
        1 => [&[&DRILLED, &HOST], &[&HOST, &DRILLED]],
        2 => [&[&HOST], &[&DRILLED]],
        _ => [&[&DRILLED], &[&HOST]],
    };
    let zones = match mission {
        Mission::Defence => [(6, 2 * ZONE), (depth - ZONE - 2, depth - 2)],
        _ => [(3, ZONE + 3), (depth - ZONE - 3, depth - 3)],
    };
    let (mut sides, mut places) = (String::new(), Vec::new());
    for (side, name) in ["South", "North"].into_iter().enumerate() {
        let own_half = |&&(_, y, _): &&(i32, i32, &str)| (y > depth * 2 / 5) == (side == 1);
        let lairs: Vec<_> = draft.lairs.iter().filter(own_half).copied().collect();
        let (units, hiders) = draft.army(rosters[side], budget * odds[side] / 100, lairs.len() / 2);
        for (number, (x, y, kind)) in (1..).zip(lairs).filter(|_| hiders > 0) {
            places.push(format!("name = \"{name} hide {number}\", side = \"{name}\", kind = \"{kind}\", at = [{x}, {y}]"));
        }
        let (near, far) = zones[side];
        sides += &format!(
            "\n[[sides]]\nname = \"{name}\"\nzone = [[3, {near}], [{}, {far}]]\nfacing = \"{}\"\n",
            width - 3,
            ["north", "south"][side]
        );
        sides += &list("units", &units);
    }
    format!(
        "format = 1\nrules = \"scruby\"\nname = \"random:scruby:{seed}\"\ntitle = \"{title}\"\n\
         briefing = \"{briefing}\"\nturns = {turns}\ntable = [{width}, {depth}]\n\n{}\n{}\n{}{sides}",
        list("terrain", &draft.terrain),
        list("objectives", &draft.objectives),
        list("hiding_places", &places),
    )
}

impl Draft {
    fn objective(&mut self, name: &str, (x, y): (i32, i32), terms: &str) {
        self.objectives.push(format!("name = \"{name}\", at = [{x}, {y}], radius = 5, {terms}"));
        self.landmarks.push((x, y));
    }

    /// Lays out the objectives. Gives the title, briefing, turns, and each side's share of troops.
    fn mission(&mut self, mission: Mission) -> (&'static str, &'static str, i32, [i32; 2]) {
        let (width, depth) = (self.width, self.depth);
        let x = width / 2 + self.rng.between(-6, 6);
        match mission {
            Mission::Meeting => {
                let (spread, skew) =
                    (self.rng.between(13, width / 2 - 11), self.rng.between(-2, 2));
                self.objective("the Crossroads", (x, depth / 2), "points = 15, each_turn = 3");
                self.objective(
                    "the Kraal",
                    (x - spread, depth / 2 + skew),
                    "points = 10, each_turn = 2",
                );
                self.objective(
                    "the Waterhole",
                    (x + spread, depth / 2 - skew),
                    "points = 10, each_turn = 2",
                );
                let briefing = "Two forces meet on the march. The ground between them pays its holder every turn.";
                ("A Meeting on the March", briefing, 9, [100, 100])
            }
            Mission::Defence => {
                let aside = [-1, 1][self.rng.below(2)] * self.rng.between(11, 13);
                self.objective("the Post", (x, 17), "points = 25, held_by = \"South\"");
                self.objective("the Cattle", (x + aside, 21), "points = 20, held_by = \"South\"");
                self.terrain.push(format!(
                    "kind = \"wall\", line = [[{0}, 15], [{0}, 20], [{1}, 20], [{1}, 15]]",
                    x - 5,
                    x + 5
                ));
                self.terrain.push(format!(
                    "kind = \"building\", rectangle = [[{}, 12], [{}, 14]]",
                    x - 1,
                    x + 2
                ));
                let briefing = "South holds a walled post and the herd beside it. North comes in strength to take them.";
                ("The Walled Post", briefing, 10, [85, 125])
            }
            Mission::Breakthrough => {
                self.objective("the Pass", (x, depth - 5), "points = 1, exit_for = \"South\"");
                self.objective(
                    "the Halting Place",
                    (x, depth / 2),
                    "points = 20, held_by = \"North\"",
                );
                let briefing =
                    "South must march across the table and leave by the pass. North bars the way.";
                ("The Road North", briefing, 12, [100, 100])
            }
        }
    }

    fn country(&mut self) {
        let (width, depth, road) = (self.width, self.depth, self.landmarks[0].0);
        self.terrain.push(format!("kind = \"road\", line = [[{road}, 0], [{road}, {depth}]]"));
        if let Some(y) = self.river {
            let bends = (0..=4)
                .map(|bend| format!("[{}, {}]", width * bend / 4, y + self.rng.between(-1, 1)));
            let line = bends.collect::<Vec<_>>().join(", ");
            self.terrain.push(format!("kind = \"river\", line = [{line}]"));
            for x in [road, self.rng.between(5, road - 12), self.rng.between(road + 12, width - 5)]
            {
                self.terrain.push(format!("kind = \"ford\", at = [{x}, {y}], radius = 4"));
            }
        }
        for _ in 0..self.rng.between(10, 20) {
            let (x, y) =
                (self.rng.between(5, width - 5), self.rng.between(ZONE + 2, depth - ZONE - 2));
            let (kind, radius) = (
                ["woods", "woods", "hill", "hill", "rough"][self.rng.below(5)],
                self.rng.between(3, 5),
            );
            let wet = |y: i32, margin| self.river.is_some_and(|river| (y - river).abs() < margin);
            let crowded = self
                .landmarks
                .iter()
                .any(|&(a, b)| (a - x).pow(2) + (b - y).pow(2) < (radius + 5).pow(2));
            if crowded || wet(y, radius + 2) {
                continue;
            }
            self.terrain.push(format!("kind = \"{kind}\", at = [{x}, {y}], radius = {radius}"));
            self.landmarks.push((x, y));
            let rearward = if y > depth * 2 / 5 { 1 } else { -1 };
            let lair = match kind {
                "hill" => (x, y + rearward * (radius + 2), "behind-hill"),
                _ => (x, y - rearward * (radius - 1), "ambush"),
            };
            self.lairs.extend(Some(lair).filter(|lair| !wet(lair.1, 3)));
        }
    }

    /// Units to the value of `budget`, and how many of them may hide.
    fn army(
        &mut self,
        rosters: &[&[Choice]],
        mut budget: i32,
        most_hidden: usize,
    ) -> (Vec<String>, usize) {
        let (mut units, mut hiders) = (Vec::new(), 0);
        while budget > 5 {
            // Every army is built round foot, who head their lists.
            let roster = rosters[units.len() % rosters.len()];
            let choices = if units.len() < 2 { &roster[..2] } else { roster };
            let (troop, stands, cost) = choices[self.rng.below(choices.len())];
            if cost > budget + 5 {
                continue;
            }
            let hides = troop == "spearmen" && hiders < most_hidden;
            units.push(format!(
                "type = \"{troop}\", stands = {stands}{}",
                if hides { ", may_hide = true" } else { "" }
            ));
            (budget, hiders) = (budget - cost, hiders + usize::from(hides));
        }
        (units, hiders)
    }
}
