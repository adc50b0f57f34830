//! That numbers tell in a charge and a close combat (10, 11), and that the forecasts know it.

use crate::fixture::*;
use crate::melee::PRIVATE;
use sandtable_engine::sword::OwnEvent;
use sandtable_engine::sword::OwnOrder;
use sandtable_engine::sword::{Event, Order, Sword, Test};
use sandtable_engine::{Game, SeededDice, Wargame};
use serde_json::json;

const FIGHTS: u64 = 600;

/// A battle without turns in which a fight is waiting for its card.
fn locked(british: &[&str], warriors: &[&str], charges: &[&str]) -> Battle {
    Battle::with(&["turnless"], british, warriors).give(charges)
}

/// What `order` brings about, for each of many seeds.
fn trials(game: &Sword, order: Order) -> impl Iterator<Item = Vec<Event>> {
    (0..FIGHTS).map(move |seed| {
        let mut events = Vec::new();
        game.clone().step(&order, &mut SeededDice::new(seed), &mut events).unwrap();
        events
    })
}

/// The chance that the side with the card wins the fight of `tag`, and its mean casualties: as
/// forecast, and as found.
fn forecast_and_found(battle: &Battle, tag: &str) -> [(f32, f32); 2] {
    let (unit, mut found) = (battle.id(tag), (0.0, 0.0));
    let own = |other| battle.game.board().tag(other).starts_with(&tag[..1]);
    for event in trials(&battle.game, Order::Own(OwnOrder::Resolve { unit })).flatten() {
        if let Event::Own(OwnEvent::Fought { unit: other, killed, wounded, beaten, .. }) = event {
            found.0 += f32::from(other == unit && !beaten) / FIGHTS as f32;
            found.1 += f32::from(u8::from(own(other)) * (killed + wounded)) / FIGHTS as f32;
        }
    }
    let forecast = battle.game.forecast(&Order::Own(OwnOrder::Resolve { unit }));
    [(forecast.wins, forecast.losses), found]
}

#[test]
fn no_more_than_two_get_at_one_and_the_rest_step_in() {
    let battle = Battle::new(&[PRIVATE], &["zulu 24,26 figures=5 leaders=0"]);
    // He has +1 and they +2, and his 6 beats 3 and 4. At −1, his next 6 beats 1 and 2. The fifth is
    // alone and has +1, and he is now at −3.
    let after = battle.dice(MELEE, &[6, 3, 4, 6, 1, 2, 3, 4]).play(&["W1 charge B1"]);
    let duels: Vec<_> = after.duels().iter().map(|duel| (duel.0[1], duel.1)).collect();
    assert_eq!(duels, [(2, WARRIORS), (2, WARRIORS), (2, WARRIORS), (2, WARRIORS), (1, BRITISH)]);
    assert_eq!(after.duels().iter().map(|duel| duel.0[0]).collect::<Vec<_>>(), [1, 1, -1, -1, -3]);
    assert_eq!((after.is("B1", "shaken"), after.is("W1", "shaken")), (true, false));
}

#[test]
fn a_unit_is_beaten_only_when_those_beyond_reach_have_fought_too() {
    // Of twenty in open order, the four files within 3 of the contact hold eight.
    let after = Battle::new(&[LINE], &["zulu 24,20 open"]).play(&["B1 charge W1"]);
    assert_eq!((after.melees(), after.duels().len()), (vec![[16, 8]], 20));
    assert!(after.is("W1", "shaken"));
}

#[test]
fn a_neighbour_lends_only_its_figures_within_reach_and_is_not_beaten() {
    // Its nearest files are 1.125, 1.875 and 2.625 from the contact, in two ranks.
    let warriors = ["zulu 24,20 figures=1 leaders=0", "askari 28.5,20.375"];
    let after = Battle::new(&[LINE], &warriors).play(&["B1 charge W1"]);
    assert_eq!((after.melees()[0][1], after.duels().len()), (7, 7));
    assert_eq!((after.is("W1", "shaken"), after.is("W2", "shaken")), (true, false));
}

#[test]
fn a_target_with_four_times_the_chargers_figures_needs_no_throw_to_stand() {
    let throws = [5, 6].map(|figures| {
        let battle = Battle::new(&[&format!("british 24,12 figures={figures}")], &[IMPI]);
        battle.play(&["B1 charge W1"]).needs(Test::Stand)
    });
    assert_eq!(throws, [vec![], vec![5]]);
}

#[test]
fn shaken_troops_throw_to_stand_at_minus_two_and_fight_without_a_volley() {
    let shaken = Battle::new(&[LINE], &[IMPI]).set("B1", json!({ "shaken": true }));
    let [stood, ran] = [4, 5].map(|die| shaken.dice("standing", &[die]).give(&["W1 charge B1"]));
    assert_eq!(stood.needs(Test::Stand), [4]); // 5, +1 for close order, −2
    assert_eq!((stood.melees().len(), stood.volleys()), (1, vec![]));
    assert_eq!((ran.melees().len(), ran.at("B1")), (0, (24.0, 1.0)));
}

#[test]
fn one_scout_does_not_rout_twenty_zulus() {
    let text = include_str!("lone-scout.toml").replace("\"Zulu\"", "\"Warriors\"");
    let battle = Battle::of(&format!("{text}[options]\nturnless = true\n"));
    let out = battle.give(&["B1 detach scouts", "B1 hold"]);
    let charge = out.read("B1s charge W1").unwrap();
    assert!(out.game.forecast(&charge).wins < 0.01);
    assert!(
        !trials(&out.game, charge)
            .flatten()
            .any(|event| matches!(event, Event::Own(OwnEvent::Ran { .. })))
    );
    // He is weary by the fifth of the ten rounds that he would have to survive.
    let [_, (wins, _)] =
        forecast_and_found(&out.dice(MOVEMENT, &[6; 3]).give(&["B1s charge W1"]), "B1s");
    assert_eq!(wins, 0.0);
}

#[test]
fn a_few_riders_with_every_advantage_do_not_beat_a_host() {
    // They add 4 and their leaders 5, but each tires after beating two at a time.
    let [few, host] = [8, 40].map(|figures| {
        let warriors = format!("dervish 24,18 figures={figures}");
        let battle = locked(&["british-cavalry 24,10 figures=5"], &[&warriors], &["B1 charge W1"]);
        forecast_and_found(&battle, "B1")[1].0
    });
    assert!(few > 0.9 && host < 0.01, "{few} {host}");
}

#[test]
fn the_chance_of_winning_rises_with_the_odds() {
    let chances = [3, 5, 8, 10, 12, 15, 20, 30].map(|figures| {
        let warriors = format!("zulu 24,18 figures={figures} leaders=0");
        let battle =
            locked(&["british 24,10 figures=10 leaders=0"], &[&warriors], &["W1 charge B1"]);
        forecast_and_found(&battle, "W1")[1].0
    });
    println!("{chances:?}");
    // Both sides add 1, so ten against ten is an even fight.
    assert!(chances.is_sorted() && (chances[3] - 0.5).abs() < 0.06, "{chances:?}");
    assert!(chances[1] < 0.06 && chances[6] > 0.96, "{chances:?}");
}

#[test]
fn the_forecast_of_a_close_combat_is_close_to_what_happens() {
    let british = [
        "british 24,10 figures=2",
        "british 24,10 figures=6 square",
        "british 24,10 figures=12",
        "british 24,10 open",
        "askari 24,10",
        "british-cavalry 24,10 figures=8",
        "field-gun 24,10",
    ];
    let warriors = [3, 8, 14, 20, 30, 45].map(|figures| format!("zulu 24,18 figures={figures}"));
    let mut errors = Vec::new();
    for (british, warriors) in british.iter().flat_map(|b| warriors.iter().map(move |w| (b, w))) {
        let battle = locked(&[british], &[warriors], &["W1 charge B1"]);
        let [forecast, found] = forecast_and_found(&battle, "W1");
        let case = format!("{british}, {warriors}: {forecast:?} {found:?}");
        assert!((forecast.0 - found.0).abs() < 0.15, "{case}");
        assert!((forecast.1 - found.1).abs() < 0.4 + 0.2 * found.1, "{case}");
        errors.push((forecast.0 - found.0).abs());
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    println!("mean {mean}, worst {}", errors.iter().copied().fold(0.0, f32::max));
    assert!(mean < 0.03, "{mean}");
}

#[test]
fn the_forecast_of_a_charge_counts_neighbours_as_the_fight_does() {
    let wins = [&[][..], &["askari 28.5,20.375"]].map(|neighbours| {
        let warriors = [&["zulu 24,20 figures=1 leaders=0"], neighbours].concat();
        let battle = locked(&["british 24,16 figures=3"], &warriors, &["B1 pass"]);
        let charge = battle.game.forecast(&battle.read("B1 charge W1").unwrap());
        let [forecast, found] = forecast_and_found(&battle.give(&["B1 charge W1"]), "B1");
        // It surely arrives and closes 5 times in 6, and the lone warrior stands 3 times in 6.
        let expected = (0.5 + 0.5 * found.0) * 5.0 / 6.0;
        assert!((forecast.0 - found.0).abs() < 0.15, "{forecast:?} {found:?}");
        assert!((charge.wins - expected).abs() < 0.06, "{} {expected}", charge.wins);
        found.0
    });
    assert!(wins[0] > wins[1] + 0.2, "{wins:?}");
}
