//! One unit of riflemen a side, on a 48" table.

use sandtable_engine::geometry::Point;
use sandtable_engine::{Menu, Record, RuleSet, Scenario, SeededDice, Side, Source, UnitId};

pub const OURS: UnitId = UnitId(0);

pub fn at(x: i32, y: i32) -> Point {
    Point::inches(x, y)
}

/// The built-in rules that a type of game stands for here.
pub fn rules<G: RuleSet>() -> &'static str {
    let is_it = |name: &&str| std::any::type_name::<G>().contains(name);
    ["tafelblitz", "sword"].into_iter().find(is_it).unwrap_or("scruby")
}

/// Each side's type of riflemen.
pub fn rifles<G: RuleSet>() -> [&'static str; 2] {
    match rules::<G>() {
        "scruby" => ["regulars", "regulars"],
        "tafelblitz" => ["soviet-rifles", "german-rifles"],
        _ => ["british", "egyptian"],
    }
}

pub fn load<G: RuleSet>(terrain: &str, [first, second]: [&str; 2]) -> G {
    let text = format!(
        "format = 1\nrules = '{}'\nname = 'test'\nturns = 30\ntable = [48, 48]\n\
         terrain = [{terrain}]\nobjectives = [{{ name = 'the well', at = [24, 24], radius = 3, points = 5 }}]\n\
         [[sides]]\nname = 'South'\nfacing = 'north'\nunits = [{first}]\n\
         [[sides]]\nname = 'North'\nfacing = 'south'\nunits = [{second}]\n",
        rules::<G>()
    );
    Scenario::parse(&Source::new("test", &text)).unwrap().game().unwrap()
}

/// Ours stand at 10,6.
pub fn duel<G: RuleSet>(terrain: &str, (x, y): (i32, i32)) -> G {
    let [ours, theirs] = rifles::<G>();
    let units = [
        format!("{{ type = '{ours}', at = [10, 6] }}"),
        format!("{{ type = '{theirs}', at = [{x}, {y}] }}"),
    ];
    load(terrain, [&units[0], &units[1]])
}

pub fn theirs<G: RuleSet>(game: &G) -> UnitId {
    game.units(Side::Second).find(|unit| unit.side == Side::Second).unwrap().id
}

/// Everybody holds until ours could step toward `goal`. Gives that step, unless the game ends first.
pub fn next_step<G: RuleSet>(game: &mut G, dice: &mut SeededDice, goal: Point) -> Option<G::Order> {
    let mut menu = Menu::new();
    while game.to_act().is_some() {
        if let Some(step) = game.view(Side::First).step_toward(OURS, goal) {
            return Some(step);
        }
        game.menu(&mut menu);
        game.step(&menu[0].order, dice, &mut ()).unwrap();
    }
    None
}

/// South's Guards at 10,6 and Levies at 30,6, and North's Raiders at 10,42, for 8 turns. `RIFLES` in the
/// `story` stands for South's type, and `RAIDERS` for North's.
pub fn story_text<G: RuleSet>(story: &str) -> String {
    let [ours, theirs] = rifles::<G>();
    let story = story.replace("RIFLES", ours).replace("RAIDERS", theirs);
    format!(
        "format = 1\nrules = '{}'\nname = 'test'\nturns = 8\ntable = [48, 48]\n\
         terrain = [{{ kind = 'river', line = [[0, 24], [48, 24]], width = 4 }}, \
           {{ kind = 'ford', at = [10, 24], radius = 4 }}, {{ kind = 'bridge', line = [[44, 20], [44, 28]] }}]\n\
         objectives = [{{ name = 'the well', at = [30, 6], radius = 3, points = 5 }}, \
           {{ name = 'the road', at = [10, 12], radius = 3, points = 0, exit_for = 'South' }}]\n\
         [[sides]]\nname = 'South'\nfacing = 'north'\nunits = [\
           {{ type = '{ours}', name = 'Guards', at = [10, 6] }}, {{ type = '{ours}', name = 'Levies', at = [30, 6] }}]\n\
         [[sides]]\nname = 'North'\nfacing = 'south'\nunits = [{{ type = '{theirs}', name = 'Raiders', at = [10, 42] }}]\n\
         {story}",
        rules::<G>()
    )
}

pub fn told<G: RuleSet>(story: &str, seed: u64) -> Record<G> {
    let scenario = Scenario::parse(&Source::new("test", &story_text::<G>(story)));
    let start: G = scenario.unwrap_or_else(|fault| panic!("{fault}")).game().unwrap();
    Record::new(&start, ["a".into(), "b".into()], seed)
}

/// Everybody holds until a turn has begun, or the game is over.
pub fn wait_for<G: RuleSet>(record: &mut Record<G>, turn: u16) -> &G {
    let (mut menu, mut dice) = (Menu::new(), SeededDice::new(record.seed()));
    while record.game().to_act().is_some() && record.game().standing().turn < turn {
        record.game().menu(&mut menu);
        record.play(menu[0].order, String::new(), &mut dice).unwrap();
        record.game().validate().unwrap();
    }
    record.game()
}

/// All that a side has been told.
pub fn log<G: RuleSet>(record: &Record<G>, side: Side) -> String {
    let events = record.entries().flat_map(|entry| entry.events());
    Vec::from_iter(events.filter_map(|event| record.game().view(side).narrate(event))).join("\n")
}

pub fn unit<G: RuleSet>(game: &G, name: &str) -> UnitId {
    game.board().unit(name).unwrap()
}
