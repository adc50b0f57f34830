//! What a commander asks: how long, which way, who sees, and with what effect.

use crate::fixture::{OURS, at, duel, load, next_step, rules, theirs};
use sandtable_engine::geometry::Distance;
use sandtable_engine::{
    Game, RuleSet, SeededDice, Side, UnitId, sword::Sword, tafelblitz::Tafelblitz,
};

/// The only way north is far to the east.
const FORD: &str = "{ kind = 'river', rectangle = [[0, 14], [48, 17]] }, { kind = 'ford', rectangle = [[34, 13], [42, 18]] }";

#[test]
fn travel_time_is_by_the_real_route_and_steps_take_about_that_long() {
    fn check<G: RuleSet>() {
        let (mut game, mut dice, goal) =
            (duel::<G>(FORD, (44, 46)), SeededDice::new(3), at(10, 24));
        let pace = game.units(Side::First).next().unwrap().pace.0 as f32 / 100.0;
        let turns = game.travel_time(OURS, at(10, 6), goal).unwrap();
        // Two legs of about 25" and the ford, against 18" in a straight line.
        assert!((52.0..66.0).contains(&(turns * pace)), "{}: {}", rules::<G>(), turns * pace);
        let mut steps = 0.0;
        while !game
            .units(Side::First)
            .next()
            .unwrap()
            .footprint
            .centre
            .within(goal, Distance::inches(1))
        {
            let step =
                next_step(&mut game, &mut dice, goal).unwrap_or_else(|| panic!("{}", rules::<G>()));
            game.step(&step, &mut dice, &mut ()).unwrap();
            steps += 1.0;
        }
        assert!(
            (steps - turns).abs() <= 1.0 + 0.25 * turns,
            "{}: {steps} for {turns}",
            rules::<G>()
        );
    }
    in_every_game!(check);
}

#[test]
fn nonsense_has_no_answer() {
    fn check<G: RuleSet>() {
        let game = duel::<G>(FORD, (44, 46));
        let (view, nobody, far) = (game.view(Side::First), UnitId(999), at(-100_000, 100_000));
        assert_eq!(view.travel_time(OURS, at(10, 6), at(10, 15)), None, "the river");
        assert_eq!(view.travel_time(OURS, at(10, 6), far), None);
        assert_eq!(view.travel_time(nobody, at(10, 6), at(10, 8)), None);
        assert_eq!(view.travel_time_carried(OURS, nobody, at(10, 8)), None);
        assert_eq!(view.travel_time_carried(OURS, OURS, at(10, 8)), None);
        assert_eq!(view.step_toward(nobody, far), None);
        assert_eq!(view.step_toward(theirs(&game), at(10, 8)), None);
        assert_eq!(view.volley((nobody, far), (OURS, far)).kills, 0.0);
    }
    in_every_game!(check);
}

#[test]
fn a_truck_is_worth_fetching_only_for_a_long_way() {
    let ours = "{ type = 'soviet-rifles', at = [4, 4] }, { type = 'truck', at = [10, 4] }";
    let game: Tafelblitz = load("", [ours, "{ type = 'german-rifles', at = [44, 4] }"]);
    let view = game.view(Side::First);
    let saved = |to| {
        view.travel_time(OURS, at(4, 4), to).unwrap()
            - view.travel_time_carried(OURS, UnitId(1), to).unwrap()
    };
    assert!(saved(at(40, 44)) > 5.0 && saved(at(4, 7)) < 0.0);
    assert_eq!(game.view(Side::Second).travel_time_carried(OURS, UnitId(1), at(40, 44)), None);
}

#[test]
fn a_canoe_takes_troops_where_they_cannot_walk() {
    let ours = "{ type = 'zulu', figures = 4, at = [10, 6] }, { type = 'canoe', at = [20, 18] }";
    let game: Sword = load(
        "{ kind = 'river', rectangle = [[0, 14], [48, 22]] }",
        [ours, "{ type = 'british', at = [40, 44] }"],
    );
    let view = game.view(Side::First);
    assert_eq!(view.travel_time(OURS, at(10, 6), at(10, 30)), None);
    let turns = view.travel_time_carried(OURS, UnitId(1), at(10, 30)).unwrap();
    assert!((4.0..10.0).contains(&turns), "{turns}");
}

#[test]
fn watchers_are_those_with_a_line_of_sight_and_a_volley_needs_one() {
    fn check<G: RuleSet>() {
        let game = duel::<G>("{ kind = 'woods', rectangle = [[4, 8], [16, 11]] }", (10, 14));
        let (view, theirs) = (game.view(Side::First), theirs(&game));
        let watchers = |point| Vec::from_iter(view.watchers(point));
        assert_eq!(
            [watchers(at(10, 2)), watchers(at(10, 20)), watchers(at(46, 9))],
            [vec![OURS], vec![theirs], vec![OURS, theirs]]
        );
        let kills = |from| view.volley((OURS, from), (theirs, at(10, 14))).kills;
        assert!(
            kills(at(10, 18)) > 0.0 && kills(at(10, 6)) == 0.0 && kills(at(10, 47)) == 0.0,
            "{}",
            rules::<G>()
        );
    }
    in_every_game!(check);
}

#[test]
fn a_hidden_watcher_is_known_only_to_its_own_side() {
    let units = [
        "{ type = 'soviet-rifles', at = [10, 6] }",
        "{ type = 'german-rifles', zone = [[20, 30], [30, 40]] }",
    ];
    let mut game: Tafelblitz = load("{ kind = 'rough', rectangle = [[20, 30], [30, 40]] }", units);
    let hide = game.read_order(UnitId(1), "hide 25,35").unwrap();
    game.step(&hide, &mut SeededDice::new(1), &mut ()).unwrap();
    let watchers = Side::BOTH.map(|side| game.view(side).watchers(at(25, 20)).count());
    assert_eq!(watchers, [1, 2]);
}
