//! Records, models, plans, studies, agents' names, bots' replies, and what a player types.

use crate::garble::{garble, pick};
use crate::{fuzz, play_out, sample};
use sandtable_agents::Spec;
use sandtable_agents::network::Model;
use sandtable_engine::plan::Plan;
use sandtable_engine::scruby::Scruby;
use sandtable_engine::{
    Menu, RecordFile, Rng, RuleSet, Scenario, SeededDice, Side, Source, Visitor, Wargame,
};
use sandtable_eval::{Entrant, battle, bot::protocol};
use serde_json::json;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

static BATTLES: LazyLock<[Scenario; 3]> = LazyLock::new(|| {
    ["", "sword-", "tafelblitz-"].map(|rules| {
        Scenario::load(sample(&format!("{rules}scenario-1.toml")).to_str().unwrap()).unwrap()
    })
});

/// Runs the binary where `file` is `game.json`. It may refuse, but not crash.
fn run(line: &str, file: &[u8], typed: &[u8]) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    if !file.is_empty() {
        std::fs::write(folder.path().join("game.json"), file).unwrap();
    }
    let mut keys = tempfile::NamedTempFile::new().unwrap();
    keys.write_all(typed).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command
        .args(line.split(' '))
        .current_dir(folder.path())
        .stdin(Stdio::from(keys.reopen().unwrap()));
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(0..=2)) && !complaint.contains("panicked"),
        "{complaint}"
    );
    (output.status.success(), String::from_utf8_lossy(&output.stdout).into())
}

struct Resume<'a>(&'a RecordFile);

impl Visitor for Resume<'_> {
    type Output = bool;

    fn visit<G: RuleSet>(self, _: &G) -> bool {
        self.0.record::<G>().map(|record| play_out(record.game().clone())).is_ok()
    }
}

#[test]
fn records() {
    let names =
        ["save", "table-save", "sword-save", "tafelblitz-save", "record", "calibration-record"];
    let texts =
        names.map(|name| std::fs::read_to_string(sample(&format!("{name}-1.json"))).unwrap());
    let make = |rng: &mut Rng| {
        let text = pick(rng, &texts);
        // Most of a record is its tables, which the scenarios' fuzzer covers.
        let start = if rng.below(4) == 0 { 0 } else { text.find("\"state\"").unwrap() };
        format!("{}{}", &text[..start], garble(rng, &text[start..])).into_bytes()
    };
    fuzz("record", 30, make, |input| {
        run("replay game.json", input, b"");
        run("replay game.json --verify", input, b"");
        run(
            "play --text --resume game.json --opponent doctrine",
            input,
            b"1\nundo\nroll\n1\nmap\n",
        );
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(input).unwrap();
        RecordFile::open(file.path()).is_ok_and(|file| file.scenario().visit(Resume(&file)))
    });
}

#[test]
fn models() {
    let sound = std::fs::read(sample("model-1.safetensors")).unwrap();
    let (length, rest) = sound.split_first_chunk().unwrap();
    let (header, weights) = rest.split_at(u64::from_le_bytes(*length) as usize);
    let make = |rng: &mut Rng| {
        let header = String::from_utf8_lossy(header);
        let header = if rng.below(2) == 0 { garble(rng, &header) } else { header.into() };
        let mut bytes = [&(header.len() as u64).to_le_bytes(), header.as_bytes(), weights].concat();
        for _ in 0..rng.below(8) {
            let place = if rng.below(8) == 0 { rng.below(8) } else { rng.below(bytes.len()) };
            bytes[place] = rng.bits() as u8;
        }
        bytes.truncate(if rng.below(8) == 0 { rng.below(bytes.len()) } else { bytes.len() });
        bytes
    };
    fuzz("model", 600, make, |input| {
        let Ok(model) = Model::from_bytes(input) else { return false };
        let spec = "zero:sims=2".parse::<Spec>().unwrap().with_model(Arc::new(model));
        let start: Scruby = BATTLES[0].game().unwrap();
        let [mut first, mut second] = Side::BOTH.map(|side| spec.agent(&start, side));
        assert!(battle(&start, [&mut *first, &mut *second], 1).forfeit.is_none());
        true
    });
}

#[test]
fn plans() {
    static OUTPOST: LazyLock<Scruby> =
        LazyLock::new(|| Scenario::load("scruby-outpost").unwrap().game().unwrap());
    let text = include_str!("../../../engine/tests/samples/plan-1.toml");
    fuzz(
        "plan",
        200,
        |rng| garble(rng, text).into_bytes(),
        |input| {
            let source = Source::new("plan.toml", &String::from_utf8_lossy(input));
            let start = OUTPOST.clone();
            let Ok(plan) = Plan::read(&source, &start, Side::Second) else { return false };
            let written = Source::new("again.toml", &plan.to_toml(start.board()));
            assert!(Plan::read(&written, &start, Side::Second).is_ok(), "{}", written.text());
            let follower = Spec::read("plan:plan.toml", &|_| Ok(source.clone())).unwrap();
            let mut first = "doctrine".parse::<Spec>().unwrap().agent(&start, Side::First);
            let mut second = follower.agent(&start, Side::Second);
            assert!(battle(&start, [&mut *first, &mut *second], 1).forfeit.is_none());
            true
        },
    );
}

#[test]
fn studies() {
    let text = std::fs::read_to_string(sample("study-1.toml")).unwrap();
    let scenario = json!(sample("scenario-1.toml")).to_string();
    let make =
        |rng: &mut Rng| garble(rng, &text).replace("\"scenario-1.toml\"", &scenario).into_bytes();
    fuzz("study", 20, make, |input| run("study game.json --games 2 --out found", input, b"").0);
}

#[test]
fn agent_names() {
    let names = [
        "random",
        "doctrine:horns",
        "doctrine:weights=mine.toml",
        "mcts:sims=16,threads=2",
        "mcts:ms=10",
        "zero:level=3,model=none.safetensors",
        "zero:level=2",
        "commander:level=1,threads=2",
        "commander:games=9,plan=none.toml",
        "doctrine:horns,envelop=0.5,guns.fire=-2",
        "exec:python3 \"my bot.py\" 1",
    ];
    let make = |rng: &mut Rng| {
        let name = pick(rng, &names);
        garble(rng, name).into_bytes()
    };
    fuzz("agent", 3000, make, |input| {
        let name = String::from_utf8_lossy(input);
        let start: Scruby = BATTLES[0].game().unwrap();
        // No bot is started: its command is only read.
        let _ = name.parse::<Entrant>();
        name.parse::<Spec>().map(|spec| spec.agent(&start, Side::First)).is_ok()
    });
}

/// Garbles a right answer at a point of a random game, and gives the order if it still is one.
struct Reply(u64);

impl Visitor for Reply {
    type Output = bool;

    fn visit<G: RuleSet>(self, start: &G) -> bool {
        let (mut game, mut menu, mut rng) = (start.clone(), Menu::new(), Rng::new(self.0));
        let (mut dice, mut heeded) = (SeededDice::new(self.0), false);
        while game.to_act().is_some() {
            game.menu(&mut menu);
            let choice = rng.below(menu.len());
            let answer = match rng.below(8) {
                0 => json!({ "id": 7, "choice": choice, "reason": "why not" }),
                _ => json!({ "id": 7, "order": menu[choice].order }),
            };
            let line = garble(&mut rng, &answer.to_string());
            let order = protocol::Line::read(line.as_bytes(), 7)
                .and_then(|line| line.order::<G>(&menu, "scruby"));
            heeded = order.is_ok_and(|order| game.step(&order, &mut dice, &mut ()).is_ok());
            if !heeded {
                game.step(&menu[choice].order, &mut dice, &mut ()).unwrap();
            }
        }
        heeded
    }
}

#[test]
fn bot_replies() {
    fuzz(
        "reply",
        300,
        |rng| rng.bits().to_string().into_bytes(),
        |input| {
            let seed: u64 = String::from_utf8_lossy(input).parse().unwrap();
            BATTLES[seed as usize % BATTLES.len()].visit(Reply(seed))
        },
    );
}

#[rustfmt::skip]
const TYPED: &[&str] = &[
    "4 2 6", "5 2", "3", "1 1 1 1 1 1 1 1", "426", "7 hits", "1 hits jammed", "total 11", "pinned", "passed", "QH",
    "10 spades", "joker", "red", "2 killed 6 wounded", "move 20,14 via 18,9", "move 6 north-east facing Z1",
    "move F4", "fire Z2 anyway", "look 20,14", "place B1 20,14 facing 90", "strength G1 2", "Z2 lost 2",
    "range B1 Z2 14", "sight G1 S1 no", "cover S1 woods", "smoke 20,14", "detach party 2", "take 6", "undo",
    "6 5", "60 5, 00", "4 2, black black red", "46215 33162, 5", "Z2 is shaken", "pinned G1 no", "done",
    "B1 1 killed 2 wounded, Z1 4 killed beaten",
];

#[test]
fn the_notes_of_a_real_table() {
    let text = std::fs::read_to_string(sample("table-save-2.json")).unwrap();
    let save: serde_json::Value = serde_json::from_str(&text).unwrap();
    let make = |rng: &mut Rng| {
        let notes = save["notes"]
            [*pick(rng, &["table", "deferred", "hand", "pending", "reported"])]
        .to_string();
        save.to_string().replace(&notes, &garble(rng, &notes)).into_bytes()
    };
    fuzz("notes", 40, make, |input| {
        run("play --text --resume game.json", input, b"undo\nundo\nundo\nroll all\nundo\n")
            .1
            .contains("Taken back")
    });
}

#[test]
fn typed_dice_and_orders() {
    let make = |rng: &mut Rng| {
        let line = |rng: &mut Rng| match (rng.below(5), *pick(rng, TYPED)) {
            (0, _) => (1 + rng.below(4)).to_string(),
            (1, _) => pick(rng, &["roll", "auto"]).to_string(),
            (_, typed) => garble(rng, typed),
        };
        let scenario = *pick(rng, &["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"]);
        let lines = Vec::from_iter((0..100 + rng.below(1500)).map(|_| line(rng)));
        format!("{scenario}\n{}\n", lines.join("\n")).into_bytes()
    };
    fuzz("typed", 6, make, |input| {
        let input = String::from_utf8_lossy(input);
        let (scenario, typed) = input.split_once('\n').unwrap();
        let line = format!(
            "play {scenario} --text --real-table --seed 1 --opponent doctrine --save game.json"
        );
        run(&line, b"", typed.as_bytes()).1.contains("The battle is over")
    });
}
