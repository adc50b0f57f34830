//! What a side is told of the enemy's secrets, and the samples that it draws of them (20, 29).

use crate::fixture::{Battle, FAR_GERMAN, FAR_SOVIET, GERMAN, SOVIET};
use sandtable_engine::geometry::{Area, Distance, Footprint, Point};
use sandtable_engine::tafelblitz::Tafelblitz;
use sandtable_engine::{Game, MarkKind, Presence, Rng};
use std::collections::HashSet;

/// The wood reaches 4 south of the German zone.
const WOODS: [&str; 2] = ["woods 4,14 16,26", "woods 20,20 32,26"];

fn hiding(soviet: &[&str], gun: &str, field: &str) -> Battle {
    let german = ["pak-75", FAR_GERMAN[0], "minefield - zone = [[4, 27], [32, 33]]"];
    Battle::set_up(
        &WOODS,
        soviet,
        &german,
        &[&format!("Gm1 lay {field}"), &format!("G1 hide {gun}")],
    )
}

fn samples(battle: &Battle) -> impl Iterator<Item = Tafelblitz> {
    let mut rng = Rng::new(7);
    (0..300).map(move |_| {
        let sample = battle.game.view(SOVIET).sample(&mut rng);
        assert_eq!(sample.validate(), Ok(()));
        sample
    })
}

fn gun(game: &Tafelblitz) -> Point {
    let hidden = game.view(GERMAN).units().find(|unit| unit.presence == Presence::Hidden);
    hidden.unwrap().footprint.centre
}

fn field(game: &Tafelblitz) -> Footprint {
    game.view(GERMAN).marks().find(|mark| mark.kind == MarkKind::Minefield).unwrap().footprint
}

fn area(min: [i32; 2], max: [i32; 2]) -> Area {
    Area { min: min.into(), max: max.into() }
}

/// All that the Soviets can ask about the position.
fn soviet_picture(battle: &Battle) -> (String, Vec<<Tafelblitz as Game>::State>) {
    let view = battle.game.view(SOVIET);
    let mut menu = sandtable_engine::Menu::new();
    view.menu(&mut menu);
    let choices: Vec<_> = menu
        .iter()
        .map(|action| (action, view.describe(action), view.forecast(&action.order)))
        .collect();
    let reports = ["G1", "Gm1"].map(|tag| view.report(battle.id(tag)));
    let typed =
        ["fire G1", "overrun G1", "assault G1", "smoke G1", "move 3 G1", "clear Gm1", "load Gm1"]
            .map(|text| {
                view.read_order(battle.id("S1"), text).map(|order| (order, view.check(&order)))
            });
    let (units, marks): (Vec<_>, Vec<_>) = (view.units().collect(), view.marks().collect());
    let text = format!("{:?}", (view.prompt(), choices, reports, typed, units, marks));
    (text, samples(battle).take(10).map(|sample| sample.state(None)).collect())
}

#[test]
fn the_enemys_view_and_samples_do_not_depend_on_the_true_places() {
    let soviet = ["t34-85 26,12"];
    let mut one = hiding(&soviet, "26.13,20.57", "10.31,30.17 a");
    let mut other = hiding(&soviet, "8,24", "25,30 h facing east");
    for (ours, theirs) in [("G1 dig", "G1 move 8,23"), ("G1 hold", "G1 dig")] {
        for (a, b) in one.moments().zip(other.moments()) {
            assert!(soviet_picture(&a) == soviet_picture(&b));
        }
        one.give(&["S1 move 1 north"]);
        other.give(&["S1 move 1 north"]);
        one.calm_turn(&["G2 move 1 west", ours]);
        other.calm_turn(&["G2 move 1 west", theirs]);
    }
    assert!(one.game.state(None) != other.game.state(None));
    assert!(one.soviet_diary == other.soviet_diary);
    let state = serde_json::to_string(&one.game.view(SOVIET).state()).unwrap();
    assert!(["2613", "2057", "1031", "3017"].iter().all(|secret| !state.contains(secret)));
}

#[test]
fn a_hidden_unit_that_declines_opportunity_fire_leaves_no_trace() {
    let diaries = [("26,20.5", true), ("8,24", false)].map(|(gun, has_shot)| {
        let mut battle = hiding(&["t34-85 26,8"], gun, "10,30");
        battle.give(&["S1 move 26,16"]);
        assert_eq!(battle.allows("G1 fire"), has_shot);
        battle.calm_turn(&[]);
        battle.soviet_diary
    });
    assert_eq!(diaries[0].len(), diaries[1].len());
    assert!(diaries[0] == diaries[1]);
}

/// An SP gun with no smoke left, and a wood between it and the enemy in which its spotter hides.
fn spotted_from(spotter: &str) -> Battle {
    let (german, hide) = (["german-smg", "sp-105 18,32"], format!("G1 hide {spotter}"));
    let battle = Battle::set_up(&["woods 0,20 36,26"], &["t34-85 18,8"], &german, &[&hide]);
    battle.after(&["G2 smoke 2,34"], &[0])
}

#[test]
fn samples_are_sound_while_artillery_relies_on_a_hidden_spotter() {
    spotted_from("18,20.5").moments().for_each(|now| samples(&now).for_each(drop));
}

#[test]
fn a_hidden_spotter_leaves_no_trace_while_its_artillery_holds_its_fire() {
    let steps = [("18,20.5", true), ("18,23", false)].map(|(spotter, sees)| {
        let battle = spotted_from(spotter);
        assert_eq!(battle.allows("G2 fire S1"), sees);
        battle.moments().count()
    });
    assert_eq!(steps[0], steps[1], "the decisions in a turn show whether the spotter can see");
}

#[test]
fn samples_put_a_hidden_gun_in_cover_and_a_minefield_in_the_open_each_in_its_zone() {
    let battle = hiding(FAR_SOVIET, "26,22", "10,30");
    let cover = [area([400, 1875], [1600, 2600]), area([2000, 2000], [3200, 2600])];
    let (mut guns, mut fields) = (HashSet::new(), HashSet::new());
    for sample in samples(&battle) {
        let (gun, field) = (gun(&sample), field(&sample).centre);
        assert!(cover.iter().any(|wood| wood.contains(gun)), "{gun}");
        assert!(area([550, 2750], [3050, 3250]).contains(field), "{field}");
        guns.insert(gun);
        fields.insert(field);
    }
    assert!(guns.len() > 10 && fields.len() > 5, "the samples vary");
}

#[test]
fn samples_keep_a_minefield_in_its_zone_when_that_is_all_forest() {
    let german = [FAR_GERMAN[0], "minefield - zone = [[20, 20], [32, 26]]"];
    let battle = Battle::set_up(&WOODS, FAR_SOVIET, &german, &["Gm1 lay 26,23"]);
    for field in samples(&battle).map(|sample| field(&sample).centre) {
        assert!(area([2000, 2000], [3200, 2600]).contains(field), "{field}");
    }
}

#[test]
fn samples_never_hide_a_unit_where_troops_have_looked() {
    let mut battle = hiding(&["soviet-rifles 10,13"], "26,22", "25,30");
    // The bases and an inch between them reach 3 to either side of the path.
    let walked = |sample: Tafelblitz| area([700, 1600], [1300, 2600]).contains(gun(&sample));
    assert!(samples(&battle).any(walked));
    for y in [17, 21, 25, 29] {
        battle.turn(&[&format!("S1 move 10,{y}")], &[]);
    }
    assert!(!samples(&battle).any(walked));
}

#[test]
fn samples_never_lay_mines_where_anyone_has_driven() {
    let battle = hiding(&["truck 18,25", FAR_SOVIET[0]], "26,22", "8,30");
    let crossed = |sample: Tafelblitz| {
        field(&sample).crossed_by(Point::inches(18, 25), Point::inches(18, 35), Distance(75))
    };
    assert!(samples(&battle).any(crossed));
    assert!(!samples(&battle.after(&["S1 move 18,35"], &[])).any(crossed));
}

#[test]
fn a_sample_keeps_what_has_been_revealed_and_the_samplers_own_secrets() {
    let (soviet, german) = (["at-57", "t34-85 26,12"], ["pak-75", "pak-50"]);
    let orders = ["S1 hide 8,15", "G2 hide 8,24", "G1 hide 26,20.5"];
    let battle = Battle::set_up(&WOODS, &soviet, &german, &orders).after(&["G1 fire S2"], &[9]);
    for game in samples(&battle).take(20) {
        let sample = Battle { game, ..battle.clone() };
        assert_eq!([sample.at("S1"), sample.at("G1")], [(8.0, 15.0), (26.0, 20.5)]);
    }
}
