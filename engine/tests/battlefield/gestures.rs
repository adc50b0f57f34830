//! Orders as values.

use crate::fixture::{OURS, at, duel, next_step};
use sandtable_engine::geometry::{Path, Point};
use sandtable_engine::{Gesture, RuleSet, SeededDice, Side, UnitId};

#[test]
fn a_drag_is_the_order_that_its_words_would_be() {
    fn check<G: RuleSet>() {
        let mut game = duel::<G>("", (40, 44));
        next_step(&mut game, &mut SeededDice::new(1), at(10, 20)).unwrap();
        let view = game.view(Side::First);
        let order = view.order_for(OURS, &Gesture::new("move").along(Path::to(at(11, 7)))).unwrap();
        assert_eq!((view.check(&order), view.read_order(OURS, "move 11,7")), (Ok(()), Ok(order)));
    }
    in_every_game!(check);
}

#[test]
fn no_gesture_panics() {
    fn check<G: RuleSet>() {
        let mut game = duel::<G>("", (10, 14));
        next_step(&mut game, &mut SeededDice::new(1), at(10, 20)).unwrap();
        let (view, mut legal) = (game.view(Side::First), 0);
        for verb in G::verbs().iter().flat_map(|usage| usage.words) {
            for target in [0, 1, 2, 3, u16::MAX].map(UnitId) {
                for point in [at(10, 6), at(10, 8), at(-900, 1900), Point::new(i32::MIN, i32::MAX)]
                {
                    let gesture = Gesture::new(verb)
                        .at(target)
                        .along(Path::to(point))
                        .how(["square", "prone"]);
                    let orders = [OURS, target].map(|unit| view.order_for(unit, &gesture));
                    legal +=
                        orders.iter().flatten().filter(|order| view.check(order).is_ok()).count();
                }
            }
        }
        assert!(legal > 0);
    }
    in_every_game!(check);
}
