//! Generated battles: a campaign, a mission, a table and two armies, all from one seed.
//!
//! The result is the text of a scenario file, so a generated battle is checked, saved and edited
//! like any other. The Imperial side always starts in the south.

use crate::Rng;
use crate::scenario::list;

/// A unit's keys, and what it costs.
type Choice = (&'static str, i32);

struct Campaign {
    /// The Imperial side, then its enemy.
    names: [&'static str; 2],
    /// The first of each is the commander's.
    armies: [&'static [Choice]; 2],
    train: &'static str,
    /// The kinds of terrain that it is fought over.
    country: [&'static str; 3],
}

const PACK: &str = r#"type = "pack-animals", figures = 3, animals = 6"#;

const CAMPAIGNS: [Campaign; 5] = [
    Campaign {
        names: ["British", "Zulu"],
        armies: [
            &[
                (r#"type = "british""#, 52),
                (r#"type = "british", figures = 10"#, 24),
                (r#"type = "british-cavalry", figures = 8"#, 24),
                (r#"type = "machine-gun""#, 20),
            ],
            &[
                (r#"type = "zulu", white_shields = true"#, 22),
                (r#"type = "zulu", throwing_spears = true"#, 23),
                (r#"type = "zulu""#, 20),
                (r#"type = "zulu-rifles", figures = 10"#, 9),
            ],
        ],
        train: PACK,
        country: ["hill", "rough", "woods"],
    },
    Campaign {
        names: ["British", "Mahdist"],
        armies: [
            &[
                (r#"type = "british""#, 52),
                (r#"type = "egyptian""#, 32),
                (r#"type = "field-gun""#, 22),
                (r#"type = "machine-gun""#, 20),
            ],
            &[
                (r#"type = "dervish""#, 20),
                (r#"type = "dervish""#, 20),
                (r#"type = "dervish-rifles""#, 24),
                (r#"type = "dervish-cavalry""#, 24),
            ],
        ],
        train: PACK,
        country: ["rough", "hill", "rough"],
    },
    Campaign {
        names: ["Indian Army", "Pathan"],
        armies: [
            &[
                (r#"type = "indian""#, 40),
                (r#"type = "british""#, 52),
                (r#"type = "indian-cavalry""#, 30),
                (r#"type = "field-gun""#, 22),
            ],
            &[
                (r#"type = "pathan""#, 28),
                (r#"type = "pathan-jezails""#, 24),
                (r#"type = "pathan-jezails", figures = 10"#, 14),
                (r#"type = "pathan-cavalry""#, 24),
            ],
        ],
        train: PACK,
        country: ["rough", "hill", "building"],
    },
    Campaign {
        names: ["Legion", "Arab"],
        armies: [
            &[(r#"type = "legion""#, 46), (r#"type = "legion", figures = 10"#, 22)],
            &[
                (r#"type = "arab""#, 26),
                (r#"type = "arab-muskets""#, 22),
                (r#"type = "arab-cavalry""#, 24),
            ],
        ],
        train: r#"type = "wagon""#,
        country: ["rough", "hill", "woods"],
    },
    Campaign {
        names: ["Colonial", "Ngoni"],
        armies: [
            &[
                (r#"type = "askari""#, 38),
                (r#"type = "askari", figures = 10"#, 18),
                (r#"type = "machine-gun""#, 20),
            ],
            &[
                (r#"type = "zulu""#, 20),
                (r#"type = "zulu", throwing_spears = true"#, 23),
                (r#"type = "zulu-rifles", figures = 10"#, 9),
            ],
        ],
        train: PACK,
        country: ["jungle", "jungle", "woods"],
    },
];

/// The depth of a set-up zone.
const ZONE: i32 = 12;

struct Draft {
    rng: Rng,
    width: i32,
    depth: i32,
    terrain: Vec<String>,
    objectives: Vec<String>,
    /// The middles of the objectives, which other terrain keeps clear of.
    landmarks: Vec<(i32, i32)>,
    /// Where troops could hide.
    lairs: Vec<(i32, i32)>,
}

pub(super) fn battle(seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let campaign = &CAMPAIGNS[rng.below(CAMPAIGNS.len())];
    let (width, depth) = (12 * rng.between(4, 6), 6 * rng.between(10, 12));
    let mut draft = Draft {
        rng,
        width,
        depth,
        terrain: Vec::new(),
        objectives: Vec::new(),
        landmarks: Vec::new(),
        lairs: Vec::new(),
    };
    let (title, briefing, turns, odds) = draft.mission(campaign);
    draft.country(campaign);
    let (budget, turnless) = (draft.rng.between(70, 150), draft.rng.below(5) == 0);
    let leaves = draft.objectives.iter().any(|objective| objective.contains("exit_for"));
    let mut armies = [0, 1].map(|side| {
        draft.army(campaign.armies[side], budget * odds[side] / 100, side * draft.lairs.len() / 2)
    });
    if leaves || campaign.train != PACK {
        armies[0].push(campaign.train.to_owned());
    }
    // Without turns, there are cards enough for each unit to act about as often.
    let turns = if turnless {
        (turns * (armies[0].len() + armies[1].len()) as i32 * 3 / 2).min(200)
    } else {
        turns
    };
    let lairs = (1..).zip(&draft.lairs).map(|(number, (x, y))| {
        format!(
            "name = \"lair {number}\", side = \"{}\", kind = \"ambush\", at = [{x}, {y}]",
            campaign.names[1]
        )
    });
    let mut text = format!(
        "format = 1\nrules = \"sword\"\nname = \"random:sword:{seed}\"\ntitle = \"{title}\"\nbriefing = \"{briefing}\"\n\
         turns = {turns}\ntable = [{width}, {depth}]\noptions = {{ turnless = {turnless} }}\n\n{}\n{}\n{}",
        list("terrain", &draft.terrain),
        list("objectives", &draft.objectives),
        list("hiding_places", &lairs.collect::<Vec<_>>()),
    );
    for (side, (near, facing)) in
        [(2, "north"), (depth - ZONE - 2, "south")].into_iter().enumerate()
    {
        let (name, east, far) = (campaign.names[side], width - 2, near + ZONE);
        text += &format!(
            "\n[[sides]]\nname = \"{name}\"\nzone = [[2, {near}], [{east}, {far}]]\nfacing = \"{facing}\"\n"
        );
        text += &list("units", &armies[side]);
    }
    text
}

impl Draft {
    fn objective(&mut self, name: &str, (x, y): (i32, i32), terms: &str) {
        self.objectives.push(format!("name = \"{name}\", at = [{x}, {y}], radius = 6, {terms}"));
        self.landmarks.push((x, y));
    }

    /// Lays out the objectives. Gives the title, briefing, turns, and each side's share of troops.
    fn mission(&mut self, campaign: &Campaign) -> (&'static str, &'static str, i32, [i32; 2]) {
        let (width, depth, [imperial, native]) = (self.width, self.depth, campaign.names);
        let x = width / 2 + self.rng.between(-8, 8);
        match self.rng.below(4) {
            0 => {
                for (name, x) in
                    [("the western wells", width / 4 + 2), ("the eastern wells", 3 * width / 4 - 2)]
                {
                    let y = depth / 2 + self.rng.between(-4, 4);
                    self.objective(name, (x, y), "points = 25");
                }
                (
                    "The Wells",
                    "Both sides need the water. Hold the wells at nightfall.",
                    8,
                    [115, 80],
                )
            }
            1 => {
                self.objective(
                    "the post",
                    (x, 10),
                    &format!("points = 50, held_by = \"{imperial}\""),
                );
                self.terrain.push(format!(
                    "kind = \"wall\", line = [[{}, 6], [{0}, 13], [{}, 13], [{1}, 6]]",
                    x - 6,
                    x + 6
                ));
                (
                    "The Post",
                    "A walled post is attacked. It goes to whoever holds it at nightfall.",
                    10,
                    [90, 100],
                )
            }
            2 => {
                let y = depth * 2 / 3;
                self.objective(
                    "the village",
                    (x, y),
                    &format!("points = 50, held_by = \"{native}\""),
                );
                let (west, east, south, north) = (x - 6, x + 6, y - 5, y + 5);
                self.terrain.push(format!(
                    "kind = \"palisade\", rectangle = [[{west}, {south}], [{east}, {north}]]"
                ));
                for y in [south, north] {
                    self.terrain.push(format!(
                        "kind = \"gate\", line = [[{}, {y}], [{}, {y}]]",
                        x - 2,
                        x + 2
                    ));
                }
                (
                    "The Stockade",
                    "A column marches on a palisaded village. Hold it at nightfall.",
                    11,
                    [125, 70],
                )
            }
            _ => {
                self.objective(
                    "the road north",
                    (x, depth - 5),
                    &format!("points = 1, exit_for = \"{imperial}\""),
                );
                self.terrain.push(format!(
                    "kind = \"road\", line = [[{}, 0], [{x}, {depth}]], width = 3",
                    width / 2
                ));
                (
                    "The Road North",
                    "A column must get through with its train. Its enemy must stop it.",
                    12,
                    [110, 85],
                )
            }
        }
    }

    fn country(&mut self, campaign: &Campaign) {
        for _ in 0..self.rng.between(6, 11) {
            let kind = campaign.country[self.rng.below(3)];
            let radius = if kind == "building" { 2 } else { self.rng.between(3, 6) };
            let (x, y) =
                (self.rng.between(5, self.width - 5), self.rng.between(ZONE + 8, self.depth - 8));
            let clear = |&(a, b): &(i32, i32)| (a - x).abs().max((b - y).abs()) > radius + 7;
            if self.landmarks.iter().all(clear) {
                self.terrain.push(format!("kind = \"{kind}\", at = [{x}, {y}], radius = {radius}"));
                if kind != "hill" && y > self.depth * 2 / 5 {
                    self.lairs.push((x, y - radius + 1));
                }
            }
        }
    }

    /// Buys units until the budget is spent. Up to `hiders` of them may hide.
    fn army(&mut self, choices: &[Choice], mut budget: i32, mut hiders: usize) -> Vec<String> {
        let mut units = Vec::new();
        let mut next = Some(choices[0]);
        while let Some((keys, cost)) = next {
            let hides = hiders > 0 && !keys.contains("cavalry") && self.rng.below(2) == 0;
            let notes = [(units.is_empty(), ", commander = true"), (hides, ", may_hide = true")];
            units.push(
                notes
                    .iter()
                    .filter(|(holds, _)| *holds)
                    .fold(keys.to_owned(), |keys, (_, note)| keys + note),
            );
            (budget, hiders) = (budget - cost, hiders - usize::from(hides));
            let affordable: Vec<_> =
                choices.iter().filter(|&&(_, cost)| cost <= budget + 6).collect();
            next = affordable.get(self.rng.below(affordable.len())).map(|&&choice| choice);
        }
        units
    }
}
