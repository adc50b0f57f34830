//! Orders that make no sense are answered, whoever they are given to and whenever.

use crate::engineers::BRIDGE;
use crate::fixture::{Battle, Calm};
use sandtable_engine::tafelblitz::Tafelblitz;
use sandtable_engine::{Game, RuleSet, UnitId};

const TAILS: &str = "|S1|S2|S4|Sa1|Sm1|G1|G2|Gm1|G1 a|G1 riders|a|facing|facing G2|via|9|9,9|0 north\
    |-3 south|1000 east|1e9 west|nan,nan|0,0|36,36|-1000,1000|9,9 via 1,1 via 2,2 via 3,3|18,18 h\
    |9,9 facing 999|bridge 9|é ☃";

#[test]
fn any_typed_order_is_read_judged_and_carried_out_without_a_panic() {
    let soviet = [
        "t34-c+soviet-smg 10,12",
        "soviet-engineers 18,15.25",
        "gun-76",
        "truck - arrives = 1",
        "aircraft",
        "minefield",
        "minefield - laid_in_play = true",
    ];
    let extra = [BRIDGE[0], BRIDGE[1], "woods 4,22 12,28"];
    let start = Battle::before_set_up(&extra, &soviet, &["german-mg 14,12", "pak-75", "minefield"]);
    let mut playing = start.clone();
    playing.calm_turn(&["G2 hide 8,22.5"]);
    let mut moving = playing.clone();
    moving.give(&["S1 move 10,14"]);
    for now in start.moments().chain(playing.moments()).chain([moving]) {
        let view = now.game.view(now.game.to_act().unwrap());
        for (unit, verb) in (0..13).flat_map(|n| {
            Tafelblitz::verbs().into_iter().flat_map(|usage| usage.words).map(move |v| (n, v))
        }) {
            for tail in TAILS.split('|') {
                let Ok(order) = view.read_order(UnitId(unit), &format!("{verb} {tail}")) else {
                    continue;
                };
                view.forecast(&order);
                if view.check(&order).is_ok() {
                    let mut game = now.game.clone();
                    assert_eq!(game.step(&order, &mut Calm, &mut ()), Ok(()), "{order:?}");
                    assert_eq!(game.validate(), Ok(()), "{order:?}");
                }
            }
        }
    }
}
