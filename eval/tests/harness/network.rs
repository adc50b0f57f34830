//! The shipped network, its features and its file.

#[path = "../../examples/common/chances.rs"]
mod chances;

use sandtable_agents::network::{FIRST_FEATURES, Model, Part, Pass, Position, playthrough};
use sandtable_engine::{Digest, Rng, Scenario, rule_sets};
use sandtable_eval::Tournament;

const SMALL: [&str; 3] = ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"];

fn positions(name: &str) -> (Model, Vec<Position>) {
    let scenario = Scenario::load(name).unwrap();
    (Model::clone(&Model::shipped()), playthrough(&scenario, 1))
}

fn judge(mut pass: Pass, model: &Model, position: &Position) -> Vec<f32> {
    let mut numbers = vec![0.0; position.actions.len()];
    let value = pass.run(model, position, &mut numbers);
    numbers.extend([value.lead, value.score]);
    numbers
}

#[test]
fn features_stay_in_the_range_that_models_are_trained_on() {
    for name in [
        "scruby-column",
        "tafelblitz-river",
        "sword-convoy",
        "bungstarter",
        "tafelblitz-korsun",
        "patrol-convoy",
    ] {
        for Position { facts, units, objectives, setting, actions, .. } in &positions(name).1 {
            let tables = [
                &facts[..],
                setting,
                units.as_flattened(),
                objectives.as_flattened(),
                actions.as_flattened(),
            ];
            assert!(tables.concat().iter().all(|number| number.abs() <= 20.0), "{name}");
        }
    }
}

/// The rules and the doctrines may change what a model is shown, but not what it makes of that.
#[test]
fn a_model_of_format_one_computes_what_it_did() {
    let model = include_bytes!("../../../app/tests/samples/model-1.safetensors");
    let mut rng = Rng::new(1);
    let mut number =
        |table: usize, at| if at < FIRST_FEATURES[table] { rng.fraction() } else { 1.0 };
    let position = Position {
        facts: std::array::from_fn(|at| number(0, at)),
        units: Vec::from_iter((0..5).map(|_| std::array::from_fn(|at| number(1, at)))),
        objectives: vec![std::array::from_fn(|at| number(2, at))],
        setting: [1.0; _],
        actions: Vec::from_iter((0..3).map(|_| std::array::from_fn(|at| number(3, at)))),
        links: vec![[1, 0, 0], [1, 4, 0], [2, 0, 1]],
    };
    let mut digest = Digest::default();
    for number in judge(Pass::default(), &Model::from_bytes(model).unwrap(), &position) {
        digest.add(number.to_bits().into());
    }
    assert_eq!(digest.to_string(), "6359abcf28da8e2d");
}

#[test]
fn the_portable_pass_gives_the_same_bits() {
    for (model, positions) in SMALL.map(positions) {
        for position in &positions {
            let [fast, plain] =
                [Pass::default(), Pass::portable()].map(|pass| judge(pass, &model, position));
            assert_eq!(fast, plain);
        }
    }
}

#[test]
fn the_order_of_units_does_not_matter() {
    let (model, positions) = positions("tafelblitz-crossroads");
    for position in &positions {
        let (mut turned, count) = (position.clone(), position.units.len() as u16);
        turned.units.reverse();
        let links = turned.links.iter_mut().flat_map(|links| &mut links[..2]);
        links.filter(|link| **link > 0).for_each(|link| *link = count + 1 - *link);
        let [before, after] = [position, &turned].map(|one| judge(Pass::default(), &model, one));
        assert!(before.iter().zip(after).all(|(a, b)| (a - b).abs() < 1e-3));
    }
}

fn generated(rules: &str, battles: u64) -> impl Iterator<Item = Scenario> {
    (1..=battles).filter_map(move |seed| Scenario::load(&format!("random:{rules}:{seed}")).ok())
}

#[test]
fn the_policy_beats_the_doctrine_on_each_small_scenario() {
    for name in SMALL {
        let agents = ["policy", "doctrine"].map(|name| name.parse().unwrap());
        let tournament =
            Tournament::new(vec![Scenario::load(name).unwrap()], agents.into()).pairs(400);
        let pairing = &tournament.run().unwrap().pairings[0];
        assert!(pairing.low > 0.5, "{name}: {pairing:?}");
    }
}

#[test]
fn the_policy_beats_the_doctrine_on_new_battles() {
    let scores = Vec::from_iter(rule_sets().map(|rules| {
        let agents = ["policy", "doctrine"].map(|name| name.parse().unwrap());
        let report =
            Tournament::new(generated(rules, 8).collect(), agents.into()).pairs(6).run().unwrap();
        report.pairings.iter().map(|it| it.score).sum::<f64>() / report.pairings.len() as f64
    }));
    // Each score is good to about 0.09, and their mean to 0.04.
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    assert!(mean > 0.6 && scores.iter().all(|&score| score > 0.48), "{scores:?}");
}

#[test]
fn the_chances_that_players_are_shown_come_true() {
    let (agent, battles) =
        ("policy".parse().unwrap(), rule_sets().flat_map(|rules| generated(rules, 20)));
    let games =
        Vec::from_iter(battles.zip(1..).map(|(battle, seed)| chances::game(&battle, &agent, seed)));
    let bands = chances::bands(&games);
    for chances::Band { chances, said, scored, margin } in &bands {
        assert!(
            *chances > 40 && (said - scored).abs() < 0.05 + margin,
            "said {said}, scored {scored}"
        );
    }
    assert!(chances::gap(&bands) < 0.07);
}

#[test]
fn a_damaged_model_is_refused_with_the_cause() {
    let model = Model::shipped();
    let bytes = model.to_bytes();
    assert_eq!(Model::from_bytes(&bytes).unwrap(), *model);
    let edited = |from: &str, to: &str| {
        let at = bytes.windows(from.len()).position(|part| part == from.as_bytes()).unwrap();
        [&bytes[..at], to.as_bytes(), &bytes[at + to.len()..]].concat()
    };
    let ending = |last: f32| [&bytes[..bytes.len() - 4], &last.to_le_bytes()].concat();
    for (bytes, cause) in [
        (Vec::new(), "cut short"),
        (bytes[..100].to_vec(), "cut short"),
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        (b"format = 1, and so on for a while".to_vec(), "not a safetensors file"),
        (ending(f32::NAN), "must be finite"),
        (ending(f32::INFINITY), "must be finite"),
        (ending(1e30), "within ±100"),
        (edited(r#"features\":2"#, r#"features\":3"#), "`features` is version 3"),
        (edited(r#"features\":2"#, r#"features\":1"#), "should be F32"),
        (edited(r#"format\":1"#, r#"format\":7"#), "`format` is version 7"),
        (edited(r#"width\":128"#, r#"width\":256"#), "should be F32"),
        (edited(r#"width\":128"#, r#"width\":129"#), "its width is 129"),
        (edited("sandtable", "something"), "not a Sandtable model"),
        (edited("\"blend", "\"blond"), "lacks `blend`"),
    ] {
        let error = Model::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}, for {cause}");
    }
}

#[test]
fn no_model_that_is_accepted_gives_a_number_that_is_not_finite() {
    let (positions, mut rng) = (positions("sword-skirmish").1, Rng::new(1));
    for width in [32, 256] {
        let heaviest = |part: Part| {
            let (inputs, outputs) = part.shape(width);
            let weight = |_| if rng.below(8) == 0 { -100.0 } else { 100.0 };
            Ok((0..(inputs + 1) * outputs).map(weight).collect())
        };
        let model = Model::new("sword", width, heaviest).unwrap();
        assert!(model.to_bytes().len() < 4 << 20);
        for position in &positions {
            assert!(judge(Pass::default(), &model, position).iter().all(|one| one.is_finite()));
        }
    }
}
