//! The commander: that it finds ideas which take turns to pay, on any side of the table, and plays one
//! game from one seed.

use crate::{recorded, start};
use regex_lite::{Captures, Regex};
use sandtable_engine::book::BookGame;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::sword::Sword;
use sandtable_engine::tafelblitz::Tafelblitz;
use sandtable_engine::{Edition, Record, RuleSet, Scenario, Side, Source, Visitor};
use std::collections::BTreeSet;

/// A battle whose first line says `# solver: first, enemy: stand`, and whose next say how to win it.
struct Trial(String);

impl Trial {
    fn all() -> Vec<(String, Self)> {
        let files = std::fs::read_dir("puzzles").unwrap().map(|file| file.unwrap().path());
        let mut names = Vec::from_iter(
            files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()),
        );
        names.sort();
        names.into_iter().map(|name| (name.clone(), Self::named(&name))).collect()
    }

    fn named(name: &str) -> Self {
        Self(std::fs::read_to_string(format!("puzzles/{name}.toml")).unwrap())
    }

    /// The same on a table that is wider by so many inches, with east and west exchanged.
    fn mirrored(&self, wider: f64) -> Self {
        let (head, body) = self.0.split_once("table = [").unwrap();
        let (size, body) = body.split_once(']').unwrap();
        let (width, depth) = size.split_once(',').unwrap();
        let width = width.parse::<f64>().unwrap() + wider;
        let flip = |point: &Captures| {
            format!("[{:.2},{}]", width - point[1].parse::<f64>().unwrap(), &point[2])
        };
        let body = Regex::new(r"\[([\d.]+),( ?[\d.]+)\]").unwrap().replace_all(body, flip);
        let turn = |way: &Captures| if &way[1] == "east" { "west\"" } else { "east\"" };
        let body = Regex::new("(east|west)\"").unwrap().replace_all(&body, turn);
        Self(format!("{head}table = [{width},{depth}]{body}"))
    }

    /// The same under another book, with its foot, weak foot and horse as quick and as deep as the puzzle counts on.
    fn carried_to(&self, book: &str) -> Self {
        let (types, paces) = match book {
            "shieldwall" => (
                ["spears", "levy", "knights"],
                "'knights:line' = { move = 12, wheel = 180 }\n'spears:line' = { wheel = 180 }",
            ),
            "musket" => (
                ["line-infantry", "militia", "hussars"],
                "'line-infantry:column' = { move = 6 }\n'hussars:line' = { move = 12, move_dice = 0 }\n\
                 [book.troops.militia]\ndeep = 4",
            ),
            _ => (
                ["rifles", "assault-team", "armoured-car"],
                "'rifles:line' = { move = 6 }\n[book.troops.assault-team]\ndeep = 4",
            ),
        };
        let size_key = Edition::named(book).unwrap().size_key.unwrap();
        let text = self.0.replace("rules = \"scruby\"", &format!("rules = {book:?}"));
        let mut text = text.replace(", formation = \"closed\"", "");
        for (old, new) in [("askaris", 0), ("regulars", 0), ("spearmen", 1), ("cavalry", 2)] {
            text = text.replace(&format!("{old:?}"), &format!("{:?}", types[new]));
        }
        let size = |old: &Captures| match size_key {
            "steps" => format!(", steps = {}", old[1].parse::<u8>().unwrap().min(3)),
            _ => format!(", {size_key} = {}", &old[1]),
        };
        let text = Regex::new(r", stands = (\d+)").unwrap().replace_all(&text, size);
        Self(format!("{text}\n[tables]\n{paces}\n"))
    }

    fn score(&self, agent: &str, seeds: std::ops::Range<u64>) -> f64 {
        struct Play<'a>([&'a str; 2], Side, u64);

        impl Visitor for Play<'_> {
            type Output = f64;

            fn visit<G: RuleSet>(self, start: &G) -> f64 {
                recorded(start, self.0, self.2).outcome().unwrap().score(self.1)
            }
        }

        let header = self.0.lines().next().unwrap();
        let enemy = header.rsplit(' ').next().unwrap();
        let (names, side) = match header.contains("solver: first") {
            true => ([agent, enemy], Side::First),
            false => ([enemy, agent], Side::Second),
        };
        let scenario = Scenario::parse(&Source::new("a puzzle", &self.0)).unwrap();
        seeds.clone().map(|seed| scenario.visit(Play(names, side, seed))).sum::<f64>()
            / seeds.count() as f64
    }
}

/// Those of `scruby` that do not rest on its guns or its charts.
const CARRIED: [&str; 6] = [
    "deploys-on-island",
    "ford-detour",
    "never-finishes",
    "river-bend",
    "scruby-rides-the-round",
    "scruby-splits-the-force",
];

/// `SANDTABLE_GAMES` sets the games of each.
#[test]
fn it_wins_most_of_the_puzzles_that_are_carried_over_to_each_book() {
    let games = std::env::var("SANDTABLE_GAMES").map_or(1, |games| games.parse().unwrap());
    let mut totals = [0.0; 2];
    for book in ["shieldwall", "musket", "patrol"] {
        let scores = |agent| {
            CARRIED.map(|name| Trial::named(name).carried_to(book).score(agent, 1879..1879 + games))
        };
        let [commander, doctrine] = ["commander:threads=1", "doctrine"].map(scores);
        println!("{book}: commander {commander:?}, doctrine {doctrine:?}");
        totals[0] += commander.iter().sum::<f64>();
        totals[1] += doctrine.iter().sum::<f64>();
    }
    assert!(totals[0] >= 14.0 && totals[0] > totals[1], "{totals:?} of 18");
}

#[test]
fn it_wins_most_puzzles_and_a_doctrine_does_not() {
    let trials = Trial::all();
    let mean = |agent| {
        trials.iter().map(|(_, trial)| trial.score(agent, 0..1)).sum::<f64>() / trials.len() as f64
    };
    let [commander, doctrine] = ["commander:threads=1", "doctrine"].map(mean);
    assert!(trials.len() > 30 && commander >= 0.85 && doctrine < 0.5, "{commander} {doctrine}");
}

#[test]
fn it_wins_them_mirrored_and_on_a_wider_table() {
    for name in [
        "ford-detour",
        "river-bend",
        "never-boards",
        "blows-own-bridge",
        "leaves-too-late",
        "never-finishes",
    ] {
        assert_eq!(
            Trial::named(name).mirrored(9.0).score("commander:threads=1", 0..1),
            1.0,
            "{name}"
        );
    }
}

fn orders<G: RuleSet>(record: &Record<G>) -> Vec<G::Order> {
    record.steps().iter().map(|step| step.order).collect()
}

#[test]
fn one_seed_gives_one_game_on_any_number_of_threads() {
    fn check<G: RuleSet>(name: &str) {
        let agents = ["commander:games=64,threads=1", "commander:games=64,threads=2"];
        let [one, two] = agents.map(|agent| recorded(&start::<G>(name), [agent, "doctrine"], 5));
        assert_eq!(orders(&one), orders(&two), "{name}");
        assert!(one.steps().iter().all(|step| !step.reason.is_empty()), "{name}");
    }
    check::<Scruby>("scruby-outpost");
    check::<Sword>("sword-skirmish");
    check::<Tafelblitz>("tafelblitz-crossroads");
}

#[test]
fn a_plan_gives_the_crossing_and_the_purpose_as_its_reason() {
    let folder = tempfile::tempdir().unwrap();
    let (plan, tasks) = (folder.path().join("plan.toml"), "[{ do = 'seize', at = 'the Farm' }]");
    std::fs::write(&plan, format!("format = 1\n[[groups]]\nunits = 'rest'\ntasks = {tasks}"))
        .unwrap();
    let start = start::<Scruby>("puzzles/ford-detour.toml");
    let record = recorded(&start, [&format!("plan:{}", plan.display()), "stand"], 1);
    let wanted =
        Regex::new(r"^to the ford, to take the Farm from the \w+ about turn \d+$").unwrap();
    let reasons = Vec::from_iter(record.steps().iter().map(|step| &step.reason));
    assert!(reasons.iter().any(|reason| wanted.is_match(reason)), "{reasons:?}");
    assert_eq!(record.outcome().unwrap().winner, Some(Side::First));
}

#[test]
fn no_two_games_begin_alike() {
    let start = start::<Scruby>("scruby-outpost");
    let opening = |seed| {
        format!("{:?}", &orders(&recorded(&start, ["doctrine", "commander:level=2"], seed))[..8])
    };
    assert_eq!(BTreeSet::from_iter((0..6).map(opening)).len(), 6);
}

#[test]
fn the_low_levels_and_the_styles_play_every_battle_to_its_end() {
    struct Play(&'static str);

    impl Visitor for Play {
        type Output = bool;

        fn visit<G: RuleSet>(self, start: &G) -> bool {
            recorded(start, ["commander:level=1", self.0], 3).outcome().is_some()
        }
    }

    let styles = [
        "commander:level=2",
        "doctrine:horns",
        "doctrine:elastic-defence",
        "doctrine:ambush",
        "doctrine:deep-battle",
    ];
    for (name, other) in Scenario::battles().zip(styles.into_iter().cycle()) {
        assert!(Scenario::load(name).unwrap().visit(Play(other)), "{name}");
    }
}

#[test]
fn the_general_school_beats_greedy_under_books_that_it_never_met() {
    for book in ["shieldwall", "musket", "patrol"] {
        let pair = |seed| {
            let battle = start::<BookGame>(&format!("random:{book}:{seed}"));
            let names = [["doctrine", "greedy"], ["greedy", "doctrine"]];
            Side::BOTH
                .map(|side| recorded(&battle, names[side], seed).outcome().unwrap().score(side))
        };
        let score = (0..60).flat_map(pair).sum::<f64>() / 120.0;
        assert!(score > 0.55, "{book}: {score}");
    }
}
