//! One unit of riflemen a side, on a 48" table.

use sandtable_engine::geometry::Point;
use sandtable_engine::{Menu, RuleSet, Scenario, SeededDice, Side, Source, UnitId};

pub const OURS: UnitId = UnitId(0);

pub fn at(x: i32, y: i32) -> Point {
    Point::inches(x, y)
}

/// Each side's type of riflemen.
pub fn rifles<G: RuleSet>() -> [&'static str; 2] {
    match G::NAME {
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
        G::NAME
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
