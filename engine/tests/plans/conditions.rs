//! When each condition holds, for all that a side knows.

use crate::fixture::*;
use sandtable_engine::geometry::Point;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{
    Game, Menu, Presence, Record, RecordFile, RuleSet, Ruling, Scenario, SeededDice, Side, Source,
    UnitId, Wargame, sword::Sword, tafelblitz::Tafelblitz,
};

const SOUTH: Side = Side::First;

fn holds<G: RuleSet>(game: &G, side: Side, condition: &str) -> bool {
    let when = task(game, side, &format!("do = 'hold', when = {{ {condition} }}")).when;
    when.unwrap().holds(game.view(side))
}

/// South has two units alike: one is on the well, and the other is a step from its exit.
fn road<G: RuleSet>([rules, rifles]: [&str; 2]) -> Record<G> {
    let text = format!(
        "format = 1\nrules = '{rules}'\nname = 'road'\nturns = 20\ntable = [72, 72]\nobjectives = [\
         {{ name = 'the well', at = [30, 6], radius = 3, points = 5 }},\
         {{ name = 'the way out', at = [10, 12], radius = 4, points = 0, exit_for = 'South' }}]\n\
         [[sides]]\nname = 'South'\nfacing = 'north'\n\
         units = [{{ type = '{rifles}', at = [10, 6] }}, {{ type = '{rifles}', at = [30, 6] }}]\n\
         [[sides]]\nname = 'North'\nunits = [{{ type = '{rifles}', at = [62, 66] }}]\n"
    );
    let start = Scenario::parse(&Source::new("road", &text)).unwrap().game().unwrap();
    Record::new(&start, ["a".into(), "b".into()], 1)
}

/// The first unit makes for its exit, and all others hold.
fn play_to<G: RuleSet>(record: &mut Record<G>, turn: u16) {
    let (mut menu, mut dice) = (Menu::new(), SeededDice::new(1));
    while record.game().standing().turn < turn {
        record.game().menu(&mut menu);
        let step = record.game().view(SOUTH).step_toward(UnitId(0), Point::inches(10, 12));
        record.play(step.unwrap_or(menu[0].order), String::new(), &mut dice).unwrap();
    }
}

#[test]
fn turns_ground_and_their_combinations() {
    let mut record = road::<Scruby>(["scruby", "regulars"]);
    play_to(&mut record, 1);
    let now = |record: &Record<Scruby>, condition| holds(record.game(), SOUTH, condition);
    assert!(now(&record, "turn = 1") && !now(&record, "turn = 2"));
    assert!(now(&record, "reaches = 'the well'") && !now(&record, "holds = 'the well'"));
    assert!(!now(&record, "side = 'North', reaches = 'the well'"));
    assert!(now(&record, "side = 'enemy', reaches = [[50, 50], [72, 72]]"));
    assert!(now(&record, "reaches = [32, 6]") && !now(&record, "reaches = [34, 6]"));
    play_to(&mut record, 2);
    assert!(now(&record, "turn = 1") && now(&record, "turn = 2, holds = 'the well'"));
    assert!(!now(&record, "turn = 3, holds = 'the well'"));
    assert!(now(&record, "any = [{ turn = 3 }, { holds = 'the well' }]"));
    assert!(!now(&record, "any = [{ turn = 3 }, { side = 'North', holds = 'the well' }]"));
    assert!(now(&record, "not = { turn = 3 }") && !now(&record, "not = { turn = 2 }"));
}

#[test]
fn losses_are_a_share_of_the_whole_worth() {
    let mut record = road::<Scruby>(["scruby", "regulars"]);
    let full = record.game().unit(SOUTH, UnitId(1)).unwrap().strength;
    let ruling = Ruling::Strength { unit: UnitId(1), strength: full / 2 };
    record.rule(ruling, &mut SeededDice::new(1)).unwrap();
    let game = record.game();
    assert!(holds(game, SOUTH, "lost = 0.25") && !holds(game, SOUTH, "lost = 0.26"));
    assert!(
        holds(game, !SOUTH, "side = 'South', lost = 0.25") && !holds(game, !SOUTH, "lost = 0.01")
    );
}

fn brought_off<G: RuleSet>(rifles: [&str; 2]) {
    let mut record = road::<G>(rifles);
    play_to(&mut record, 5);
    assert!(record.game().unit(SOUTH, UnitId(0)).is_none(), "{}", record.game().rules().name);
    assert_eq!(record.game().lost(SOUTH), 0.0, "{}", record.game().rules().name);

    // A save from before the tally was kept gets it from its steps.
    let mut json: serde_json::Value = serde_json::from_str(&record.to_json()).unwrap();
    json["state"].as_object_mut().unwrap().remove("spared").unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json.to_string()).unwrap();
    let old: Record<G> = RecordFile::open(file.path()).unwrap().record().unwrap();
    assert_eq!((old.game().lost(SOUTH), old.replay()), (0.0, Ok(())));
}

#[test]
fn troops_that_leave_by_an_exit_are_not_lost() {
    brought_off::<Scruby>(["scruby", "regulars"]);
    brought_off::<Tafelblitz>(["tafelblitz", "soviet-rifles"]);
    brought_off::<Sword>(["sword", "british"]);
}

#[test]
fn a_reserve_is_not_lost_and_counts_again_when_it_arrives() {
    let (mut record, mut dice) =
        (Record::new(&outpost(), ["a".into(), "b".into()], 1), SeededDice::new(1));
    let (unit, at, facing) = (UnitId(0), Point::inches(30, 12), Default::default());
    record.rule(Ruling::Withhold { unit }, &mut dice).unwrap();
    assert_eq!(record.game().lost(SOUTH), 0.0);
    play_to(&mut record, 1);
    record.rule(Ruling::Arrive { unit, at, facing }, &mut dice).unwrap();
    record.rule(Ruling::Strength { unit, strength: 9 }, &mut dice).unwrap();
    assert!(record.game().lost(SOUTH) > 0.0);
}

#[test]
fn only_its_own_side_knows_where_a_hidden_unit_is() {
    let (mut game, mut menu, mut dice) = (outpost(), Menu::new(), SeededDice::new(1));
    let hidden = |game: &Scruby| game.units(ZULU).find(|unit| unit.presence == Presence::Hidden);
    while hidden(&game).is_none() {
        game.menu(&mut menu);
        let hides =
            |order| game.forecast(order).after.is_some_and(|it| it.presence == Presence::Hidden);
        let order = menu.iter().map(|action| &action.order).rfind(|order| hides(order));
        game.step(&order.copied().unwrap_or(menu[0].order), &mut dice, &mut ()).unwrap();
    }
    let at = hidden(&game).unwrap().footprint.centre;
    let there = format!("side = 'Zulu', reaches = [{}, {}]", at.x / 100, at.y / 100);
    assert!(holds(&game, ZULU, &there) && !holds(&game, !ZULU, &there));
    // Nor does the enemy's blank for its place count as a place.
    assert!(!holds(&game, !ZULU, "side = 'Zulu', reaches = [0, 0]"));
}
