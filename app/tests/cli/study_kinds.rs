//! Studies of plans and settings, with measures, samples and a search, and one that is stopped.

use crate::Desk;
use serde_json::Value;

const OUTPOST: &str = "format = 1\nscenario = 'scruby-outpost'\n";

fn study(desk: &Desk, text: &str) -> Value {
    desk.write("study.toml", text);
    desk.json("study study.toml --out found --force")
}

fn mean(figure: &Value) -> f64 {
    figure["mean"].as_f64().unwrap()
}

#[test]
fn a_value_in_a_plan_or_an_agents_setting_plays_as_if_it_were_written_there() {
    let desk = Desk::new();
    let plan = |turn| {
        format!(
            "format = 1\n[[groups]]\nname = 'all'\nunits = 'rest'\ntasks = [{{ do = 'seize', at = 'the Drift', when = {{ turn = {turn} }} }}]"
        )
    };
    [1, 5].into_iter().for_each(|turn| desk.write(&format!("{turn}.toml"), plan(turn)));
    let digest = |agents: &str, vary: &str| {
        study(&desk, &format!("{OUTPOST}games = 4\nagents = {agents}\n[[vary]]\n{vary}"))["digest"]
            .clone()
    };
    let (planned, inside) = (
        "['greedy', 'plan:1.toml']",
        "set = 'plans.Zulu.groups.all.tasks.1.when.turn'\nvalues = [1, 5]",
    );
    assert_eq!(
        digest(planned, inside),
        digest(planned, "set = 'agents.2'\nvalues = ['plan:1.toml', 'plan:5.toml']")
    );
    let whole = "set = 'agents.2'\nvalues = ['doctrine:rush,close=0', 'doctrine:rush,close=2.5']";
    assert_eq!(
        digest("['greedy', 'doctrine:rush']", "set = 'agents.Zulu.close'\nvalues = [0, 2.5]"),
        digest(planned, whole)
    );
    desk.write("study.toml", format!("{OUTPOST}[[vary]]\n{inside}"));
    desk.refuses("study study.toml", 2, "has no plan");
}

#[test]
fn measures_read_losses_places_and_events() {
    let desk = Desk::new();
    let found = study(
        &desk,
        "format = 1\nscenario = 'scruby-intombe'\ngames = 12\nmeasures = [{ name = 'dead', lost = 'British' }, \
         { name = 'mist', happened = 'the mist lifts' }, { name = 'fell', taken = 'the Laager', by = 'Zulu' }, { name = 'length', turns = true }]\n\
         [[vary]]\nset = 'events.The mist lifts.when.turn'\nvalues = [1, 9]",
    );
    let [early, late] = [0, 1].map(|cell| &found["cells"][cell]);
    let british = early["losses"].as_array().unwrap().iter().filter(|it| it["side"] == "British");
    assert!((british.map(mean).sum::<f64>() - mean(&early["measures"][0])).abs() < 1e-9);
    assert!(mean(&early["measures"][1]) > 0.9 && mean(&late["measures"][1]) < 0.5, "{found}");
    assert!((1.0..=mean(&early["measures"][3]) + 6.0).contains(&mean(&early["measures"][2])));
    assert!(found["effects"][0]["measures"][1]["high"].as_f64().unwrap() < 0.0);
    assert!(desk.read("found/cells.csv").contains("fell_low"));
    desk.write(
        "study.toml",
        format!("{OUTPOST}measures = [{{ name = 'x', taken = 'the Drfit' }}]"),
    );
    desk.refuses("study study.toml", 2, "the Drift");
}

#[test]
fn samples_tell_a_factor_that_matters_from_one_that_does_not() {
    let desk = Desk::new();
    let vary = "[[vary]]\nset = 'sides.Zulu.units.spearmen.stands'\nrange = [2, 14]\n[[vary]]\nset = 'title'\nvalues = ['a', 'b']";
    let found = study(&desk, &format!("{OUTPOST}samples = 26\ngames = 6\n{vary}"));
    let shares = found["shares"].as_array().unwrap();
    assert!(
        shares[0]["low"].as_f64().unwrap() > 0.4
            && mean(&shares[1]) < 0.1
            && shares[2]["factor"].is_null(),
        "{shares:?}"
    );
    assert!(
        found["cells"].as_array().unwrap().len() == 26
            && desk.read("found/shares.csv").contains("score,title,")
    );
}

#[test]
fn a_search_finds_even_odds_and_gives_the_same_in_shards() {
    let desk = Desk::new();
    let text = "games = 40\nsearch = { set = 'sides.Zulu.units.spearmen.stands', between = [2, 16] }\n\
                [[vary]]\nset = 'agents.1'\nvalues = ['doctrine', 'greedy']";
    let found = study(&desk, &format!("{OUTPOST}{text}"));
    for cell in found["cells"].as_array().unwrap() {
        let [low, value, high] =
            ["low", "value", "high"].map(|key| cell["crossing"][key].as_f64().unwrap());
        assert!(
            low <= value
                && value <= high
                && high - low < 8.0
                && (mean(&cell["score"]) - 0.5).abs() < 0.3,
            "{cell}"
        );
    }
    (1..=3).for_each(|number| {
        drop(desk.json(&format!("study study.toml --shard {number}/3 --out parts")))
    });
    let shards = "parts/shard-1-of-3.json parts/shard-2-of-3.json parts/shard-3-of-3.json";
    assert_eq!(
        desk.json(&format!("study study.toml --out parts --merge {shards}"))["digest"],
        found["digest"]
    );
}

#[test]
fn a_study_that_is_killed_goes_on_from_its_journal() {
    let desk = Desk::new();
    let whole = study(&desk, &format!("{OUTPOST}games = 900"));
    let journal = || {
        let files = std::fs::read_dir(desk.path("again"))
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path());
        files
            .filter(|it| it.extension().is_some_and(|it| it == "jsonl"))
            .find(|it| it.metadata().unwrap().len() > 0)
    };
    let mut child = desk.command("study study.toml --out again").spawn().unwrap();
    while journal().is_none() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let (path, kept) =
        journal().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).unwrap();
    std::fs::write(&path, format!("{kept}\n[\"cut sho")).unwrap();
    assert_eq!(desk.json("study study.toml --out again"), whole);
    assert_eq!(journal(), None);
    // What the journal holds is not played again.
    std::fs::write(&path, kept.replacen("\"forfeits\":0", "\"forfeits\":7", 1)).unwrap();
    assert_eq!(desk.json("study study.toml --out again --force")["cells"][0]["forfeits"], 7);
}
