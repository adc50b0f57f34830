//! The conformance suite. A rule set is put through it by being registered: nothing here names one.
//!
//! A failure writes its record, for `sandtable replay`. `SANDTABLE_GAMES` sets the number of games
//! on each built-in scenario, and the rest grow with it, and `SANDTABLE_RULES` keeps to one rule set.

mod faults;
#[path = "../../examples/fourth_game/foray.rs"]
mod foray;
mod play;
mod secrets;

use play::{Counts, Subject};
use rayon::prelude::*;
use sandtable_agents::{Agent, Spec};
use sandtable_engine::{
    Menu, Record, RecordFile, Rng, RuleSet, Scenario, SeededDice, Side, Source, View, Visitor,
    rule_sets,
};
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// Most games are random, which reaches odd corners; the rest reach those of real play.
const PLAYERS: [&str; 5] = ["random", "doctrine", "random", "greedy", "random"];
/// The agents whose choices must not depend on the enemy's secrets.
/// The last two have no network for the calibration games.
const WATCHERS: [&str; 6] =
    ["doctrine", "greedy", "mcts:sims=4", "random", "policy", "zero:sims=4"];

/// All that a wargame shows a side beyond its state and menu.
fn picture<G: RuleSet>(view: View<G>) -> String {
    let (board, mut menu) = (view.board(), Menu::new());
    let mut text = format!("{:?} {}", view.standing(), view.prompt());
    for unit in view.units() {
        view.menu_for(unit.id, &mut menu);
        write!(text, "{unit:?} {:?} {}", view.report(unit.id), menu.len()).unwrap();
    }
    view.menu(&mut menu);
    for action in menu.iter() {
        write!(text, "{:?} {}", view.forecast(&action.order), view.describe(action)).unwrap();
    }
    let holders: Vec<_> = (0..board.objectives.len()).map(|number| view.holder(number)).collect();
    let suspects: Vec<_> =
        (0..board.hiding_places.len()).map(|number| view.suspect(number)).collect();
    let stores = board.sides.iter().flat_map(|side| &side.stores);
    let stores: Vec<_> = stores.map(|&store| view.report(store)).collect();
    let places = || view.units().map(|unit| (unit.id, unit.footprint.centre));
    let fire: Vec<_> = places()
        .zip(places().collect::<Vec<_>>().into_iter().rev())
        .map(|(firer, target)| view.firepower(firer, target))
        .collect();
    let marks: Vec<_> = view.marks().collect();
    let kits: Vec<_> = view.units().map(|unit| view.kit(unit.id)).collect();
    write!(text, "{:?} {:?}", view.synopsis(), Vec::from_iter(view.prospects())).unwrap();
    text + &format!("{holders:?} {suspects:?} {stores:?} {fire:?} {marks:?} {kits:?}")
}

fn games() -> u64 {
    std::env::var("SANDTABLE_GAMES").map_or(40, |games| games.parse().unwrap())
}

fn is_wanted(rules: &str) -> bool {
    std::env::var("SANDTABLE_RULES").map_or(true, |wanted| wanted == rules)
}

fn built_in() -> impl Iterator<Item = (&'static str, Scenario)> {
    let scenarios = Scenario::built_in().map(|name| (name, Scenario::load(name).unwrap()));
    scenarios.filter(|(_, scenario)| is_wanted(scenario.rules()))
}

fn reopens<G: RuleSet>(record: &Record<G>) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    record.save(&path).map_err(|error| error.to_string())?;
    let read = RecordFile::open(&path)
        .and_then(|file| file.record::<G>())
        .map_err(|error| error.to_string())?;
    let same = serde_json::to_string(read.steps()).ok()
        == serde_json::to_string(record.steps()).ok()
        && read.digest() == record.digest();
    if same { read.replay() } else { Err("the record changed on disk".into()) }
}

fn write_failure<G: RuleSet>(record: &Record<G>, folder: &Path) -> PathBuf {
    let name = record.game().board().name.replace(':', "-");
    let path = folder.join(format!("{name}-{}.json", record.seed()));
    record.save(&path).unwrap();
    path
}

struct Suite {
    games: u64,
}

impl Visitor for Suite {
    type Output = Counts;

    fn visit<G: RuleSet>(self, start: &G) -> Counts {
        self.run(start, Spec::agent, &WATCHERS[..if G::TABLETOP { 6 } else { 4 }])
    }
}

type Make<G> = fn(&Spec, &G, Side) -> Box<dyn Agent<G>>;

impl Suite {
    fn run<G: RuleSet>(self, start: &G, make: Make<G>, watchers: &[&str]) -> Counts {
        let agent = |names: &[&str], number: u64, side| {
            make(&names[number as usize % names.len()].parse().unwrap(), start, side)
        };

        let subject = Subject {
            start,
            player: &|seed, side| agent(&PLAYERS, seed / (1 + 4 * side as u64), side),
            watcher: &|seed, side| agent(watchers, seed / 4, side),
            picture: &picture,
        };
        let game = |seed| {
            let (record, verdict) = subject.check(seed);
            let on_disk = |counts| {
                // A file opens only under rules that are registered.
                if seed % 100 == 0 && Scenario::of(start).is_some() {
                    reopens(&record).map(|()| counts)
                } else {
                    Ok(counts)
                }
            };
            verdict.and_then(on_disk).unwrap_or_else(|fault| {
                let path = write_failure(&record, Path::new(env!("CARGO_TARGET_TMPDIR")));
                panic!("{fault}\nThe game so far is in {}", path.display())
            })
        };
        (0..self.games).into_par_iter().map(game).reduce(Counts::default, Counts::plus)
    }
}

/// Whether anything is ever hidden, in a few random games.
struct CanHide;

impl Visitor for CanHide {
    type Output = bool;

    fn visit<G: RuleSet>(self, start: &G) -> bool {
        let (mut game, mut menu, mut rng) = (start.clone(), Menu::new(), Rng::new(1));
        (0..5000).any(|_| {
            if game.to_act().is_none() {
                game.clone_from(start);
            }
            game.menu(&mut menu);
            game.step(&menu[rng.below(menu.len())].order, &mut SeededDice::new(1), &mut ())
                .unwrap();
            Side::BOTH.into_iter().any(|side| game.has_secrets(side))
        })
    }
}

/// Changes one number of a stored state, many times over.
struct Garble;

impl Visitor for Garble {
    type Output = ();
    fn visit<G: RuleSet>(self, start: &G) {
        let (mut rng, mut menu, mut verdicts) = (Rng::new(1), Menu::new(), [0, 0]);
        let mut play = |game: &mut G, steps: usize, rng: &mut Rng| {
            for _ in 0..steps {
                game.menu(&mut menu);
                let Some(action) = menu.get(rng.below(menu.len())) else { return };
                if let Err(why) =
                    game.step(&action.order, &mut SeededDice::new(rng.bits()), &mut ())
                {
                    let (name, state) = (&start.board().name, serde_json::json!(game.state(None)));
                    panic!("{name}: {:?} is refused: {why:?}, in {state}", action.order);
                }
            }
        };
        let units: usize = start.board().sides.iter().map(|side| side.units).sum();
        let tries = 2 * games().max(40) as usize;
        for steps in 0..tries {
            let mut game = start.clone();
            play(&mut game, steps % 100 * units.div_ceil(12).max(1), &mut rng);
            let Some(state) = play::garbled(&game.state(None), &mut rng) else { continue };
            let restored = start.restore(state);
            verdicts[usize::from(restored.is_ok())] += 1;
            if let Ok(mut game) = restored {
                play(&mut game, 20_000, &mut rng);
                assert!(game.outcome().is_some());
            }
        }
        assert!(verdicts.iter().all(|&count| count > tries / 25) || !G::TABLETOP, "{verdicts:?}");
    }
}

#[test]
fn built_in_scenarios_conform() {
    let games = games();
    for (name, scenario) in built_in() {
        // A larger battle has longer games, and each of its steps takes longer to check.
        let units: usize = scenario.board().sides.iter().map(|side| side.units).sum();
        let games: u64 = if units <= 20 { games } else { (games * 3 / units as u64).max(2) };
        let counts = scenario.visit(Suite { games });
        println!("{name}: {counts:?}");
        // A calibration game has no orders but those on its menu, and a hand of poker is soon over.
        if !scenario.is_battle() {
            continue;
        }
        assert!(counts.refused > games && counts.free_orders > games, "{name}: {counts:?}");
        assert!(!scenario.visit(CanHide) || counts.secret_steps > games, "{name}: {counts:?}");
    }
}

/// The events that happen in none of some random games.
struct Untold;

impl Visitor for Untold {
    type Output = Vec<String>;

    fn visit<G: RuleSet>(self, start: &G) -> Vec<String> {
        let (mut untold, mut menu) = (start.synopsis([true; 2]).events, Menu::new());
        for seed in 0..40 {
            let (mut game, mut rng) = (start.clone(), Rng::new(seed));
            while let Some(order) = game.random_order(&mut menu, &mut rng) {
                game.step(&order, &mut SeededDice::new(seed), &mut ()).unwrap();
            }
            let told = game.synopsis([true; 2]).events;
            untold.retain(|event| told[usize::from(event.number)].happened.is_none());
        }
        untold.into_iter().map(|event| event.name).collect()
    }
}

/// Every book has the battle of `scruby`, with its own troops.
fn story(rules: &str) -> Scenario {
    let troops = match rules {
        "shieldwall" => ["spears", "light-horse", "bows", "axes", "skirmishers", "knights"],
        "musket" => ["line-infantry", "hussars", "battery", "militia", "riflemen", "cuirassiers"],
        "patrol" => ["rifles", "lorry", "machine-gun", "assault-team", "marksmen", "armoured-car"],
        _ => return Scenario::load(&format!("tests/conformance/stories/{rules}.toml")).unwrap(),
    };
    let theirs = ["regulars", "mounted-infantry", "gatling", "spearmen", "riflemen", "cavalry"];
    let mut text = include_str!("stories/scruby.toml").replace("scruby", rules);
    text += "\n[book.hiding]\nwho = 'foot'\n";
    for (old, new) in theirs.into_iter().zip(troops).rev() {
        text = text.replace(&format!("type = {old:?}"), &format!("type = '{new}'"));
    }
    Scenario::for_new_game(&Source::new(rules, &text)).unwrap_or_else(|fault| panic!("{fault}"))
}

#[test]
fn battles_with_every_kind_of_event_conform() {
    for rules in rule_sets().filter(|rules| is_wanted(rules)) {
        let scenario = story(rules);
        assert_eq!(scenario.visit(Untold), [""; 0], "{rules}");
        let counts = scenario.visit(Suite { games: games() });
        assert!(counts.secret_steps > games(), "{rules}: {counts:?}");
        scenario.visit(Garble);
    }
}

#[test]
fn generated_battles_conform() {
    for rules in rule_sets().filter(|rules| is_wanted(rules)) {
        let battle = |seed| {
            let scenario = Scenario::load(&format!("random:{rules}:{seed}")).unwrap();
            let units: usize = scenario.board().sides.iter().map(|side| side.units).sum();
            scenario.visit(Suite { games: if units <= 20 { 10 } else { 4 } })
        };
        let battles = games().div_ceil(4);
        let counts = (0..battles).into_par_iter().map(battle).reduce(Counts::default, Counts::plus);
        assert!(counts.refused.min(counts.free_orders) > 10 * battles, "{counts:?}");
    }
}

#[test]
fn a_game_from_outside_the_engine_conforms() {
    for seed in 0..games().div_ceil(10) {
        let start = foray::Foray::load(&Source::new("foray", &foray::EDITION.generate(seed)), None)
            .unwrap();
        let counts = Suite { games: 10 }.run(&start, Spec::build, &WATCHERS[..5]);
        assert!(counts.refused.min(counts.free_orders) > 10, "{counts:?}");
        Garble.visit(&start);
    }
}

#[test]
fn a_garbled_save_is_refused_or_plays_to_an_end() {
    built_in().for_each(|(_, scenario)| scenario.visit(Garble));
}

#[test]
fn a_failure_writes_a_record_that_opens() {
    struct Fail;
    impl Visitor for Fail {
        type Output = ();
        fn visit<G: RuleSet>(self, start: &G) {
            let random = |_, side| "random".parse::<Spec>().unwrap().agent(start, side);
            // A picture that is never the same twice must be reported as a leak.
            let calls = std::sync::atomic::AtomicU64::new(0);
            let picture =
                |_: View<G>| calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed).to_string();
            let subject = Subject { start, player: &random, watcher: &random, picture: &picture };
            let (record, _) = (0..50)
                .map(|seed| subject.check(seed))
                .find(|(_, verdict)| verdict.is_err())
                .unwrap();
            let folder = tempfile::tempdir().unwrap();
            let read = RecordFile::open(&write_failure(&record, folder.path()))
                .unwrap()
                .record::<G>()
                .unwrap();
            assert_eq!((read.digest(), read.outcome()), (record.digest(), None));
        }
    }
    Scenario::load(Scenario::built_in().next().unwrap()).unwrap().visit(Fail);
}
