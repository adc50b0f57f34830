//! A plan as a file, and in words.

use crate::fixture::*;
use sandtable_engine::plan::{Condition, Duty, Group, Plan, Site, Task};
use sandtable_engine::{RuleSet, Scenario, Side, Visitor, Wargame, rule_sets};

#[test]
fn a_plan_is_written_as_a_person_would_and_reads_back_equal() {
    let game = outpost();
    let plan = read(&game, ZULU, SAMPLE).unwrap();
    let text = plan.to_toml(game.board());
    assert_eq!(read(&game, ZULU, &text).unwrap(), plan);
    let last = "\n# Lie in ambush at the thorn bush, holding fire until 6\".\n[[groups]]\nname = \"the chest\"\n\
        units = [\"iNdluyengwe\"]\ntasks = [{ do = \"ambush\", at = \"the thorn bush\", fire_within = 6 }]\n";
    assert!(text.ends_with(last), "{text}");
    assert!(text.contains("when = { turn = 6, not = { holds = \"the Store\" } }"), "{text}");
}

#[test]
fn conditions_that_cannot_share_a_table_read_back_equal() {
    use Condition::*;
    let game = outpost();
    let mut plan = read(&game, ZULU, SAMPLE).unwrap();
    for parts in [
        vec![Turn(2)],
        vec![Turn(2), Turn(3)],
        vec![Lost(ZULU, 0.3), Turn(3)],
        vec![Holds(ZULU, 0), Lost(!ZULU, 1.0)],
        vec![Turn(2), Holds(!ZULU, 1), Lost(!ZULU, 0.1), All(vec![Turn(1), Holds(ZULU, 1)])],
    ] {
        plan.groups[0].tasks[0].when = Some(All(parts));
        assert_eq!(read(&game, ZULU, &plan.to_toml(game.board())).unwrap(), plan);
    }
}

/// Sends each unit to each named place.
struct EveryName;

impl Visitor for EveryName {
    type Output = ();

    fn visit<G: RuleSet>(self, start: &G) {
        let board = start.board();
        let sites = (0..board.objectives.len()).map(Site::Objective);
        let sites = sites.chain((0..board.terrain.features().len()).map(Site::Feature));
        let sites =
            Vec::from_iter(sites.chain((0..board.hiding_places.len()).map(Site::HidingPlace)));
        for (side, duty) in [(Side::First, Duty::Hold), (Side::Second, Duty::Ambush)] {
            let units = read(start, side, &doing("do = 'hold'")).unwrap().groups.remove(0).units;
            for sites in sites.chunks(32) {
                let tasks = sites.iter().map(|&site| Task::new(duty, Some(site))).collect();
                let (name, units) = ("a \"name\" \\ é".to_owned(), units.clone());
                let group = Group { name: name.clone(), units, set_up: Some(sites[0]), tasks };
                let plan = Plan { name, groups: vec![group] };
                let text = plan.to_toml(board);
                assert_eq!(read(start, side, &text).unwrap(), plan, "{}\n{text}", board.name);
            }
        }
    }
}

#[test]
fn every_unit_and_place_of_every_battle_has_a_name_that_finds_it() {
    let generated = rule_sets().map(|rules| format!("random:{rules}:3"));
    for name in Scenario::battles().map(String::from).chain(generated) {
        Scenario::load(&name).unwrap().visit(EveryName);
    }
}

#[test]
fn a_groups_tasks_make_a_sentence() {
    let game = outpost();
    let plan = read(&game, ZULU, SAMPLE).unwrap();
    assert_eq!(
        plan.groups[0].describe(game.board()),
        "Set up at the ground at 46,45; then march to the ground at 52,21, in open order, keeping together, \
         without halting to fight; then, from turn 4, seize the Drift, boldly; then, when Zulu has lost 50% \
         of its force or British reaches Donga, fall back."
    );
    assert_eq!(
        plan.groups[1].describe(game.board()),
        "Wait in reserve at Signal Hill, without carriers; then, when turn 6 has come and Zulu does not \
         hold the Store, attack Gatling (B3)."
    );
    let neither = task(
        &game,
        ZULU,
        "do = 'hold', when = { not = { any = [{ turn = 3 }, { lost = 0.25 }] } }",
    );
    assert_eq!(
        neither.describe(game.board()),
        "when turn 3 has not come and Zulu has lost less than 25% of its force, hold its ground"
    );
}
