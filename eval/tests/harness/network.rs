//! The shipped networks, their features and their files.

use sandtable_agents::network::{Model, Part, Pass, Position, playthrough};
use sandtable_engine::{Digest, Rng, Scenario};
use sandtable_eval::Tournament;

const SMALL: [&str; 3] = ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"];

fn positions(name: &str) -> (Model, Vec<Position>) {
    let scenario = Scenario::load(name).unwrap();
    (Model::clone(&Model::shipped(scenario.rules()).unwrap()), playthrough(&scenario, 1))
}

fn judge(mut pass: Pass, model: &Model, position: &Position) -> Vec<f32> {
    let mut numbers = vec![0.0; position.actions.len()];
    let value = pass.run(model, position, &mut numbers);
    numbers.extend([value.lead, value.score]);
    numbers
}

#[test]
fn features_stay_in_the_range_that_models_are_trained_on() {
    for name in ["scruby-column", "tafelblitz-river", "sword-convoy", "bungstarter"] {
        for Position { facts, units, objectives, actions, .. } in &positions(name).1 {
            let tables =
                [facts, units.as_flattened(), objectives.as_flattened(), actions.as_flattened()];
            assert!(tables.concat().iter().all(|number| number.abs() <= 20.0), "{name}");
        }
    }
}

/// The rules and the doctrines may change what a model is shown, but not what it makes of that.
#[test]
fn a_model_of_format_one_computes_what_it_did() {
    let model = include_bytes!("../../../app/tests/samples/model-1.safetensors");
    let mut rng = Rng::new(1);
    let position = Position {
        facts: std::array::from_fn(|_| rng.fraction()),
        units: Vec::from_iter((0..5).map(|_| std::array::from_fn(|_| rng.fraction()))),
        objectives: vec![std::array::from_fn(|_| rng.fraction())],
        actions: Vec::from_iter((0..3).map(|_| std::array::from_fn(|_| rng.fraction()))),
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

#[test]
fn each_shipped_policy_beats_the_doctrine() {
    for name in SMALL {
        let agents = ["policy", "doctrine"].map(|name| name.parse().unwrap());
        let tournament =
            Tournament::new(vec![Scenario::load(name).unwrap()], agents.into()).pairs(400);
        let pairing = &tournament.run().unwrap().pairings[0];
        assert!(pairing.low > 0.5, "{name}: {pairing:?}");
    }
}

#[test]
fn a_damaged_model_is_refused_with_the_cause() {
    let model = Model::shipped("sword").unwrap();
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
        (edited(r#"features\":1"#, r#"features\":2"#), "`features` is version 2"),
        (edited(r#"format\":1"#, r#"format\":7"#), "`format` is version 7"),
        (edited(r#"width\":64"#, r#"width\":32"#), "should be F32"),
        (edited(r#"width\":64"#, r#"width\":65"#), "its width is 65"),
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
        assert!(model.to_bytes().len() < 2 << 20);
        for position in &positions {
            assert!(judge(Pass::default(), &model, position).iter().all(|one| one.is_finite()));
        }
    }
}
