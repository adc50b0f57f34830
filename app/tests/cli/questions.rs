//! What a bot may ask and is told, and its answering with a plan.
#![cfg(unix)]

use crate::Desk;
use serde_json::{Value, json};

/// A desk with a bot whose `decide(m)` is this Python. `ask(m, ...)` puts a question, and `note` keeps a value.
fn desk(body: &str) -> Desk {
    let desk = Desk::new();
    let bot = format!(
        "import json, sys\nlog = open('log', 'w')\n\
         def note(value): print(json.dumps(value), file=log, flush=True)\n\
         def say(m, **keys): print(json.dumps({{'id': m['id'], **keys}}), flush=True)\n\
         def ask(m, what, **keys): say(m, ask=what, **keys); return json.loads(sys.stdin.readline())\n\
         def decide(m):\n {}\n\
         while line := sys.stdin.readline():\n m = json.loads(line)\n if m['type'] == 'decide': say(m, **decide(m))\n",
        body.replace('\n', "\n ")
    );
    desk.write("bot.py", bot);
    desk
}

fn play(desk: &Desk, line: &str) -> (Value, Vec<Value>) {
    let words =
        line.split(' ').map(|word| if word == "BOT" { "exec:python3 bot.py" } else { word });
    let run = desk.command("--json").args(words).output().unwrap();
    let result = serde_json::from_slice(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    (result, desk.read("log").lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn a_bot_that_asks_first_never_gives_an_illegal_order() {
    let desk = desk(
        "unit = m['menu'][0]['key']['unit']\n\
         for x in range(200, 4000, 300):\n \
           order = {'order': 'move', 'unit': unit, 'path': [[x, 1200]]}\n \
           answer = ask(m, 'legal', order=order)\n \
           note(answer)\n \
           if answer['legal']: return {'order': order}\n\
         return {'choice': len(m['menu']) - 1}",
    );
    let (result, log) = play(&desk, "battle scruby-outpost BOT doctrine");
    assert_eq!(result["forfeit"], Value::Null);
    assert!(log.iter().all(|it| it["type"] == "answer" && it["legal"] != it["why"].is_string()));
    assert!([true, false].iter().all(|&legal| log.iter().any(|it| it["legal"] == legal)));
}

#[test]
fn a_senseless_question_is_answered_and_is_no_fault() {
    let desk = desk(
        "if m['id'] == 1:\n \
           for keys in [dict(what='odds'), dict(what='simulate', choice=0, games=0), dict(what='toward', unit=999, at=[0, 0]),\
             dict(what='legal', order={'order': 'dance'}), dict(what='simulate', choice=99)]: note(ask(m, **keys))\n\
         return {'choice': 0}",
    );
    let (result, log) = play(&desk, "battle scruby-outpost BOT random");
    assert_eq!(result["forfeit"], Value::Null);
    assert!(
        log[..3].iter().all(|it| it["error"].is_string())
            && log[3..].iter().all(|it| it["legal"] == false)
    );
}

#[test]
fn simulations_repeat_tell_no_secret_and_are_on_the_bots_clock() {
    let desk = desk(
        "if m['view']['turn'] == 1 and not log.tell(): note([ask(m, 'simulate', choice=0, seed=s) for s in (0, 0, 1)])\n\
         return {'choice': 0}",
    );
    let text = desk.run("new scruby-outpost").out;
    let mut answers = Vec::new();
    // The enemy hides the same troops, in other places.
    for enemy in ["0", "1"] {
        let hider = format!(
            "import json, sys\nfor line in sys.stdin:\n m = json.loads(line)\n if m['type'] == 'decide':\n  \
             hides = [n for n, a in enumerate(m['menu']) if a['order']['order'] == 'hide']\n  \
             print(json.dumps({{'id': m['id'], 'choice': hides[-{enemy}] if hides and m['id'] == 2 else 0}}), flush=True)"
        );
        desk.write("hider.py", hider);
        desk.write("battle.toml", &text);
        let run = desk
            .command("--json battle battle.toml")
            .args(["exec:python3 bot.py", "exec:python3 hider.py"])
            .output();
        let digest =
            serde_json::from_slice::<Value>(&run.unwrap().stdout).unwrap()["digest"].clone();
        answers.push((digest, serde_json::from_str::<Value>(&desk.read("log")).unwrap()));
    }
    let [(one, first), (other, second)] = &answers[..] else { panic!() };
    assert!(one != other && first == second, "{answers:?}");
    assert!(first[0] == first[1] && first[0] != first[2] && first[0]["score"].is_f64());

    let greedy = self::desk("while True: ask(m, 'simulate', choice=0, games=10000)");
    let (result, _) =
        play(&greedy, "battle scruby-outpost BOT random --time-limit 0.3 --start-limit 1");
    assert!(result["forfeit"].as_str().unwrap().contains("seconds"), "{result}");
}

#[test]
fn it_is_told_each_event_once_and_none_that_is_secret() {
    let desk = desk("note(m['events'])\nreturn {'choice': len(m['menu']) // 2}");
    let (_, recorded) = play(&desk, "battle scruby-outpost BOT doctrine:ambush --record game.json");
    let told = Vec::from_iter(recorded.iter().flat_map(|events| events.as_array().unwrap()));
    let texts = Vec::from_iter(told.iter().map(|it| it["text"].as_str().unwrap()));
    assert_eq!(texts.iter().filter(|text| text.contains("Turn 2 of")).count(), 1);
    assert!(told.iter().any(|it| it["kind"] == "move" && it["to"].is_array()));
    let truth = desk.run("replay game.json --text").out;
    let secrets = Vec::from_iter(truth.lines().filter(|line| line.contains(" hides: ")));
    assert!(
        !secrets.is_empty() && secrets.iter().all(|secret| !texts.contains(secret)),
        "{secrets:?}"
    );

    play(
        &desk,
        "tournament --scenario scruby-outpost --agent doctrine:ambush --agent BOT --pairs 1 --threads 1 --out games.db",
    );
    let in_a_tournament = desk.read("log");
    desk.json("export games.db --jsonl games.jsonl");
    let game: Value =
        serde_json::from_str(desk.read("games.jsonl").lines().last().unwrap()).unwrap();
    play(
        &desk,
        &format!(
            "battle scruby-outpost BOT doctrine:ambush --seed {}",
            game["seed"].as_str().unwrap()
        ),
    );
    assert_eq!(desk.read("log"), in_a_tournament);
}

#[test]
fn a_plan_is_carried_out_as_its_file_would_be() {
    let plan = json!({ "groups": [{ "units": "rest", "tasks": [
        { "do": "march", "at": [8, 30] }, { "do": "seize", "at": "the Drift" }] }] });
    let desk = desk(&format!("note(m['view']['turn'])\nreturn {{'plan': {plan}}}"));
    desk.write("plan.toml", format!("format = 1\n{}", toml::to_string(&plan).unwrap()));
    let (result, turns) = play(&desk, "battle scruby-outpost doctrine BOT");
    assert_eq!(
        result["digest"],
        desk.json("battle scruby-outpost doctrine plan:plan.toml")["digest"]
    );
    assert!(turns.len() > 3 && turns.windows(2).all(|pair| pair[0] != pair[1]), "{turns:?}");

    let once = self::desk(&format!("note(1)\nreturn {{'plan': {plan}, 'until': 999}}"));
    let (same, asked) = play(&once, "battle scruby-outpost doctrine BOT");
    assert_eq!((&same["digest"], asked.len()), (&result["digest"], 1));

    let lost =
        self::desk(&format!("return {{'plan': {}}}", plan.to_string().replace("Drift", "Drfit")));
    let (result, _) = play(&lost, "battle scruby-outpost doctrine BOT");
    assert!(result["forfeit"].as_str().unwrap().contains("the Drift"), "{result}");
}

#[test]
fn the_example_that_looks_ahead_plays_a_whole_game() {
    let desk = desk("");
    desk.write("bot.py", include_str!("../../../examples/thinker.py"));
    desk.write("log", "");
    let (result, _) = play(&desk, "battle scruby-outpost BOT random");
    assert_eq!((&result["forfeit"], &result["winner"]), (&Value::Null, &json!("British")));
}
