//! No game begins that some of its troops would miss.

use sandtable_engine::{Scenario, Source, rule_sets};

/// Room for the first side, and a zone of 6" by 3" for twelve units of the second.
fn crowded(rules: &str, kind: &str) -> Source {
    let text = format!(
        "format = 1\nrules = '{rules}'\nname = 'x'\nturns = 4\ntable = [48, 48]\n\
         [[sides]]\nname = 'German'\nzone = [[0, 0], [48, 12]]\nunits = [{{ type = '{kind}' }}]\n\
         [[sides]]\nname = 'Soviet'\nzone = [[10, 40], [16, 43]]\n\
         units = [{{ type = '{kind}', name = 'Late', count = 12 }}]"
    );
    Source::new("crowded.toml", &text)
}

#[test]
fn a_crowded_battle_is_refused_for_a_new_game_and_still_read_for_a_stored_one() {
    for (rules, kind) in [("scruby", "regulars"), ("tafelblitz", "puma"), ("sword", "british")] {
        let source = crowded(rules, kind);
        Scenario::parse(&source).unwrap();
        let refusal = Scenario::for_new_game(&source).err().unwrap().to_string();
        assert!(refusal.starts_with("crowded.toml, line 12: this zone is too small"), "{refusal}");
        assert!(
            refusal.contains("Late") && refusal.contains("more would find no room"),
            "{refusal}"
        );
    }
}

#[test]
#[ignore = "loads 600 battles"]
fn generated_battles_have_room_for_their_troops() {
    let count = std::env::var("SANDTABLE_GAMES").map_or(200, |count| count.parse().unwrap());
    let names = rule_sets()
        .flat_map(|rules| (0..count).map(move |seed: u64| format!("random:{rules}:{seed}")));
    let names = names.chain(Scenario::built_in().map(String::from));
    let refusals = names.filter_map(|name| Some(Scenario::load(&name).err()?.to_string()));
    assert_eq!(Vec::from_iter(refusals), [""; 0]);
}
