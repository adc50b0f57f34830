//! Every kind of terrain works in every game.

use crate::fixture::{OURS, at, duel, load, rifles, rules, theirs};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Menu, Rng, RuleSet, SeededDice, Side};

const RIVER: &str = "{ kind = 'river', rectangle = [[0, 12], [48, 16]] }";
const PALISADE: &str = "{ kind = 'palisade', line = [[0, 14], [7, 14]] }, { kind = 'palisade', line = [[13, 14], [48, 14]] }";

/// A belt of one kind right across the table, from 12" to 16" north.
fn belt(kind: TerrainKind) -> String {
    let name = kind.name();
    match name {
        "ford" | "bridge" => {
            format!("{RIVER}, {{ kind = '{name}', rectangle = [[7, 11], [13, 17]] }}")
        }
        "gate" => format!("{PALISADE}, {{ kind = 'gate', line = [[7, 14], [13, 14]] }}"),
        "wall" | "palisade" => format!("{{ kind = '{name}', line = [[0, 14], [48, 14]] }}"),
        "fort" => "{ kind = 'fort', held_by = 'North', rectangle = [[0, 12], [48, 16]] }".into(),
        _ => format!("{{ kind = '{name}', rectangle = [[0, 12], [48, 16]] }}"),
    }
}

/// The kinds of which something is true.
fn kinds(is: impl Fn(&str) -> bool) -> String {
    Vec::from_iter(TerrainKind::all().filter(|&kind| is(&belt(kind))).map(TerrainKind::name))
        .join(" ")
}

#[test]
fn each_kind_bars_or_slows_troops_on_foot_as_its_row_says() {
    fn check<G: RuleSet>() {
        let time =
            |terrain: &str| duel::<G>(terrain, (40, 44)).travel_time(OURS, at(10, 6), at(10, 22));
        assert_eq!(kinds(|belt| time(belt).is_none()), "cliff river palisade", "{}", rules::<G>());
        let slow = match rules::<G>() {
            "scruby" => "mud rough woods jungle stream ditch wire",
            "tafelblitz" => "mud stream ditch wire ford",
            _ => "mud rough fort woods jungle building stream ditch wire ford",
        };
        let open = time("").unwrap();
        assert_eq!(
            kinds(|belt| time(belt).is_some_and(|time| time > 1.05 * open)),
            slow,
            "{}",
            rules::<G>()
        );
    }
    in_every_game!(check);
}

#[test]
fn the_same_kinds_block_sight() {
    fn check<G: RuleSet>() {
        let hides = |belt: &str| {
            !duel::<G>(belt, (40, 44)).watchers(Side::First, at(10, 22)).any(|unit| unit == OURS)
        };
        assert_eq!(kinds(hides), "hill woods jungle building", "{}", rules::<G>());
    }
    in_every_game!(check);
}

#[test]
fn each_kind_shelters_those_in_it_or_behind_it_as_its_row_says() {
    fn check<G: RuleSet>() {
        let fire = |terrain: &str| {
            let game = duel::<G>(terrain, (40, 44));
            let y = if terrain.contains("line") { 15 } else { 13 };
            let target = at(10, y) - sandtable_engine::geometry::Point::new(0, 25);
            game.firepower(Side::First, (OURS, at(10, 9)), (theirs(&game), target))
        };
        let sheltering = match rules::<G>() {
            "sword" => "rough fort woods jungle building ditch wall palisade gate",
            _ => "fort woods jungle building ditch wall palisade gate",
        };
        let open = fire("");
        assert_eq!(kinds(|belt| fire(belt) < open), sheltering, "{}", rules::<G>());
    }
    in_every_game!(check);
}

#[test]
fn random_games_over_each_kind_keep_every_invariant() {
    fn check<G: RuleSet>() {
        let units = |kind, y| {
            [6, 24, 40].map(|x| format!("{{ type = '{kind}', at = [{x}, {y}] }}")).join(", ")
        };
        let [ours, theirs] = rifles::<G>();
        for (seed, kind) in (0..).zip(TerrainKind::all()) {
            let mut game = load::<G>(&belt(kind), [&units(ours, 6), &units(theirs, 21)]);
            let (mut menu, mut rng, mut dice) =
                (Menu::new(), Rng::new(seed), SeededDice::new(seed));
            while let Some(order) = game.random_order(&mut menu, &mut rng) {
                for action in menu.iter() {
                    assert_eq!(
                        game.check(&action.order),
                        Ok(()),
                        "{} {kind:?}: {action:?}",
                        rules::<G>()
                    );
                }
                game.step(&order, &mut dice, &mut ()).unwrap();
                assert_eq!(game.validate(), Ok(()), "{} {kind:?}", rules::<G>());
            }
        }
    }
    in_every_game!(check);
}
