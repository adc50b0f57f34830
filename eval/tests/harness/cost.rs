//! Memory: what a state takes, and that play allocates nothing.

use crate::{recorded, start};
use sandtable_engine::scruby::{Event, Scruby};
use sandtable_engine::{
    Game, Menu, Rng, RuleSet, Scenario, SeededDice, Side, Source, Visitor, Wargame,
};
use sandtable_eval::Luck;

#[test]
fn listing_stepping_sampling_and_copying_allocate_nothing() {
    struct Count;
    impl Visitor for Count {
        type Output = u64;
        fn visit<G: RuleSet>(self, start: &G) -> u64 {
            let (mut game, mut sample, mut menu, mut rng) =
                (start.clone(), start.clone(), Menu::new(), Rng::new(1));
            let games = || {
                for seed in 0..200 {
                    game.clone_from(start);
                    while let Some(side) = game.to_act() {
                        game.view(side).sample_into(&mut sample, &mut rng);
                        game.menu(&mut menu);
                        game.step(
                            &menu[rng.below(menu.len())].order,
                            &mut SeededDice::new(seed),
                            &mut (),
                        )
                        .unwrap();
                    }
                }
            };
            allocation_counter::measure(games).count_total
        }
    }
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
    for name in Scenario::built_in() {
        assert_eq!(Scenario::load(name).unwrap().visit(Count), 0, "{name}");
    }
}

#[test]
fn hard_fought_games_allocate_nothing_either() {
    for start in Scenario::built_in().filter(|name| name.starts_with("scruby")).map(start) {
        for seed in 0..20 {
            let (record, mut game) =
                (recorded(&start, ["doctrine", "doctrine"], seed), start.clone());
            let replay = || {
                for step in record.steps() {
                    game.step(&step.order, &mut Luck::new(seed).dice(), &mut ()).unwrap();
                }
            };
            assert_eq!(allocation_counter::measure(replay).count_total, 0);
        }
    }
}

#[test]
fn the_outpost_takes_under_two_kilobytes() {
    let game = start("scruby-outpost");
    let on_the_heap =
        allocation_counter::measure(|| drop(std::hint::black_box(game.clone()))).bytes_total;
    assert_eq!(game.state_bytes(), size_of::<Scruby>() + on_the_heap as usize);
    assert!(game.state_bytes() < 2048);
}

#[test]
fn the_same_code_plays_250_units_a_side() {
    let source = Source::new("host.toml", include_str!("../../../scripts/scenarios/host.toml"));
    let start: Scruby = Scenario::parse(&source).unwrap().game().unwrap();
    assert_eq!(Side::BOTH.map(|side| start.board().sides[side].units), [250, 250]);
    let record = recorded(&start, ["doctrine", "doctrine"], 1);
    let events = || record.steps().iter().flat_map(|step| &step.events);
    assert_eq!(events().filter(|event| matches!(event, Event::Deployed { .. })).count(), 500);
    assert!(events().filter(|event| matches!(event, Event::Charged { .. })).count() > 20);
    assert_eq!(record.game().validate(), Ok(()));
    assert_eq!(record.replay(), Ok(()));
}
