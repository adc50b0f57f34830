//! A lobby whose workers share no memory with it, as on the site.

use sandtable_engine::files::{Stamp, Unwritten};
use sandtable_engine::{Error, Scenario, Source};
use sandtable_lobby::{Brief, Hear, Labour, Lobby, Machine, Reply, Request, Store, Thinker};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::UNIX_EPOCH;

#[derive(Default)]
struct Memory(Mutex<BTreeMap<PathBuf, String>>);

impl Store for Memory {
    fn names(&self, _: &Path) -> Vec<String> {
        Vec::new()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Some(Stamp { bytes: self.0.lock().unwrap().get(path)?.len() as u64, written: UNIX_EPOCH })
    }

    fn lacks(&self, path: &Path) -> bool {
        self.stamp(path).is_none()
    }

    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, Error> {
        Ok(self.0.lock().unwrap()[path].clone().into())
    }

    fn decode(&self, path: &Path, bytes: &[u8]) -> Result<Source, Error> {
        Source::decode(path.display().to_string(), bytes)
    }

    fn claim(&self, path: &Path) -> Result<bool, Error> {
        Ok(self.lacks(path))
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), Error> {
        self.0.lock().unwrap().insert(path.into(), text.into());
        Ok(())
    }

    fn write_over(&self, _: &Path, _: &str, _: &[u8]) -> Result<(), Unwritten> {
        unreachable!("no other program writes here")
    }

    fn remove(&self, _: &Path) -> std::io::Result<()> {
        unreachable!("nothing is deleted")
    }
}

thread_local! {
    static JOBS: RefCell<Vec<(String, Hear)>> = RefCell::default();
}

fn send(brief: Brief, hear: Hear) {
    JOBS.with_borrow_mut(|jobs| jobs.push((json!(brief).to_string(), hear)));
}

struct Site(Lobby, &'static Memory, Thinker);

impl Site {
    fn new(labour: Labour) -> Self {
        let store: &Memory = Box::leak(Box::default());
        Self(Lobby::new(Machine { store, labour }, "".into(), None), store, Thinker::default())
    }

    /// Gives the answer, once all the work that it starts is done.
    fn call(&mut self, address: &str, body: Value) -> Value {
        let body = (!body.is_null()).then(|| body.to_string().into_bytes());
        let reply = self.0.serve(Request { address, body: body.as_deref() });
        while let Some((brief, hear)) = JOBS.with_borrow_mut(Vec::pop) {
            self.2.think(serde_json::from_str(&brief).unwrap(), &hear);
        }
        let response = match reply {
            Reply::Now(response) => response,
            Reply::Later(promise) => promise.wait(),
        };
        let answer = serde_json::from_slice(&response.body).unwrap();
        assert_eq!(response.status, 200, "{answer}");
        answer
    }

    /// Begins a game, and gives its address and the first scene in which nobody thinks.
    fn begin(&mut self, scenario: &str, players: [&str; 2]) -> (String, Value) {
        let terms =
            json!({ "ticket": scenario, "scenario": scenario, "players": players, "seed": "7" });
        let game = format!("games/{}", self.call("games", terms)["id"].as_str().unwrap());
        loop {
            let scene = self.call(&format!("{game}/scene"), Value::Null);
            if scene["status"] != "thinking" {
                return (game, scene);
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }
}

#[test]
fn workers_store_the_games_that_threads_do() {
    let stored = [Labour::Threads, Labour::Workers(send)].map(|labour| {
        let mut site = Site::new(labour);
        for scenario in ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"] {
            let (_, scene) = site.begin(scenario, ["commander:level=2", "policy"]);
            assert_eq!(scene["status"], "over");
        }
        site.1.0.lock().unwrap().clone()
    });
    assert!(stored[0].len() == 3 && stored[0] == stored[1]);
}

#[test]
fn a_worker_gives_hints_and_tests_a_balance() {
    let mut site = Site::new(Labour::Workers(send));
    let (game, scene) = site.begin("scruby-outpost", ["human", "doctrine"]);
    let hint =
        site.call(&format!("{game}/ask"), json!({ "version": scene["version"], "ask": "hint" }));
    let order = &hint["hints"][0]["choice"]["order"];
    site.call(
        &format!("{game}/act"),
        json!({ "version": scene["version"], "act": "order", "order": order }),
    );

    let toml = Scenario::built_in_toml("scruby-outpost");
    let score = &site.call("editor/balance", json!({ "toml": toml }))["score"];
    assert!((0.2..0.8).contains(&score["mean"].as_f64().unwrap()), "{score}");
}
