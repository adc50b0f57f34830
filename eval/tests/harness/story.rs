//! The commander in battles with a story: its orders, the enemy's secrets, and a game taken up again.

use crate::{recorded, start};
use sandtable_agents::Spec;
use sandtable_engine::plan::{Duty, Plan, Site};
use sandtable_engine::scruby::Scruby;
use sandtable_engine::sword::Sword;
use sandtable_engine::tafelblitz::Tafelblitz;
use sandtable_engine::{Record, RuleSet, Scenario, Side, Source, Wargame};
use sandtable_eval::take_turn;
use std::collections::BTreeSet;

const COMMANDER: &str = "commander:games=48,threads=1";

/// The outpost, with more at the end of its file, which is the Zulus' part.
fn outpost(more: &str) -> Scruby {
    let text = format!("{}\n{more}", Scenario::built_in_toml("scruby-outpost").unwrap());
    Scenario::parse(&Source::new("outpost", &text)).unwrap().game().unwrap()
}

fn plans<G: RuleSet>(record: &Record<G>, side: Side) -> Vec<Plan> {
    record.notes_of(side).into_iter().filter_map(|notes| notes.plan.clone()).collect()
}

#[test]
fn it_draws_one_of_its_orders_and_keeps_to_their_aim() {
    let orders = |name| {
        format!(
            "[[sides.plan]]\nname = '{name}'\ngroups = [{{ units = 'rest', tasks = [{{ do = 'seize', at = 'the {name}' }}] }}]\n"
        )
    };
    let start = outpost(&(orders("Store") + &orders("Drift")));
    let drawn = BTreeSet::from_iter((0..6).map(|seed| {
        let plans = plans(&recorded(&start, ["doctrine", COMMANDER], seed), Side::Second);
        let aim = Site::Objective(
            start
                .board()
                .objectives
                .iter()
                .position(|it| it.name.ends_with(&plans[0].name))
                .unwrap(),
        );
        for last in
            plans.iter().flat_map(|plan| &plan.groups).map(|group| group.tasks.last().unwrap())
        {
            assert_eq!((last.duty, last.at), (Duty::Seize, Some(aim)));
        }
        plans[0].name.clone()
    }));
    assert_eq!(drawn.len(), 2);
}

#[test]
fn it_plays_as_if_the_enemy_had_no_secret_until_that_happens() {
    let event = |secret| {
        outpost(&format!(
            "[[events]]\nname = 'Guns'\nside = 'Zulu'\nsecret = {secret}\nwhen = {{ turn = 3 }}\n\
             bombard = {{ at = 'the Store', radius = 12, toll = 1 }}\n\
             [[victory]]\nside = 'Zulu'\nsecret = {secret}\nwhen = {{ side = 'British', lost = 0.6, turn = 3 }}"
        ))
    };
    let opening = |start: &Scruby| {
        let record = recorded(start, [COMMANDER, "stand"], 4);
        let mut game = start.clone();
        let steps = record.steps().iter().take_while(|step| {
            use sandtable_engine::{Game, ScriptedDice};
            game.step(&step.order, &mut ScriptedDice::new(&step.dice), &mut ()).unwrap();
            game.standing().turn < 3
        });
        Vec::from_iter(steps.map(|step| step.order))
    };
    let plain = opening(&outpost(""));
    assert_eq!(opening(&event(true)), plain);
    assert_ne!(opening(&event(false)), plain);
}

#[test]
fn a_game_that_is_taken_up_after_its_events_goes_on_as_it_would_have() {
    fn check<G: RuleSet>(rules: &str) {
        let start: G = start(&format!("tests/conformance/stories/{rules}.toml"));
        let whole = recorded(&start, [COMMANDER; 2], 2);
        let mut again = whole.until(whole.steps().len() * 2 / 3).unwrap();
        assert!(again.game().prospects(Side::First).filter(|it| it.progress.times > 0).count() > 2);
        let mut agents = Side::BOTH.map(|side| {
            let mut agent = COMMANDER.parse::<Spec>().unwrap().agent(&start, side);
            agent.recall(&again.notes_of(side));
            agent
        });
        while let Some(side) = again.game().to_act() {
            take_turn(&mut again, &mut *agents[side]);
        }
        assert_eq!(again.digest(), whole.digest(), "{rules}");
    }
    check::<Scruby>("scruby");
    check::<Tafelblitz>("tafelblitz");
    check::<Sword>("sword");
}
