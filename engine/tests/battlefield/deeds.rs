//! Orders that need no menu agree with the menu and the checker, all through random games.

use crate::fixture::rules;
use sandtable_engine::geometry::Point;
use sandtable_engine::{IntentKind, Menu, Rng, RuleSet, Scenario, SeededDice, Stride};

#[test]
fn deeds_have_every_attack_on_the_menu_and_strides_are_legal() {
    fn check<G: RuleSet>() {
        let (mut attacks, mut strides) = (0, 0);
        for seed in 0..6 {
            let mut game: G =
                Scenario::load(&format!("random:{}:{seed}", rules::<G>())).unwrap().game().unwrap();
            let (mut dice, mut rng) = (SeededDice::new(seed), Rng::new(seed));
            let (mut menu, mut deeds) = (Menu::new(), Menu::new());
            while let Some(side) = game.to_act() {
                let view = game.view(side);
                game.menu(&mut menu);
                assert!(!game.view(!side).deeds(&mut deeds) && deeds.is_empty());
                let may_move = view.deeds(&mut deeds);
                assert!(deeds.iter().all(|deed| view.check(&deed.order).is_ok()));
                for shot in menu.iter().filter(|it| it.key.intent.kind() == IntentKind::Fire) {
                    assert!(deeds.iter().any(|deed| deed.order == shot.order), "{:?}", shot.order);
                    attacks += 1;
                }
                let goal = Point::inches(rng.below(120) as i32 - 10, rng.below(90) as i32 - 10);
                let unit = menu[0].key.unit.filter(|_| may_move);
                let stride = unit.and_then(|unit| view.stride(unit, &Stride::to(goal)));
                strides += usize::from(stride.is_some());
                assert!(stride.is_none_or(|order| view.check(&order).is_ok()));
                assert!(
                    unit.is_none_or(|unit| game
                        .view(!side)
                        .stride(unit, &Stride::to(goal))
                        .is_none())
                );
                game.step(&menu[rng.below(menu.len())].order, &mut dice, &mut ()).unwrap();
            }
        }
        assert!(attacks > 10 && strides > 50, "{}: {attacks} and {strides}", rules::<G>());
    }
    in_every_game!(check);
}
