//! Whatever a player opens in the page is refused with a cause, or has a page to show.

use crate::garble::{garble, pick};
use crate::{fuzz, sample};
use sandtable_lobby::{Lobby, Reply, Request};
use serde_json::{Value, json};

fn call(lobby: &Lobby, address: &str, body: Option<&[u8]>) -> (u16, Value) {
    let Reply::Now(response) = lobby.serve(Request { address, body }) else { unreachable!() };
    (response.status, serde_json::from_slice(&response.body).unwrap_or_default())
}

fn open(input: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let lobby = Lobby::new(sandtable::MACHINE, folder.path().into(), None);
    let files =
        json!({ "files": [{ "name": "own.toml", "text": String::from_utf8_lossy(input) }] });
    let (status, answer) = call(&lobby, "files", Some(files.to_string().as_bytes()));
    if status != 200 {
        assert!(status == 422 && answer["error"]["text"] != "", "{answer}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        return false;
    }
    let name = answer["page"][1].as_str().unwrap();
    let (folder, parts): (_, &[_]) = match answer["page"][0].as_str().unwrap() {
        "game" => ("games", &["board", "sheet", "position.svg"]),
        "campaign" => ("campaigns", &["screen", "diary"]),
        "new-campaign" => ("campaign-offers", &["screen", "map.svg"]),
        _ => ("scenarios", &["about", "map.svg", "file"]),
    };
    let pages = parts.iter().map(|part| format!("{folder}/{name}/{part}"));
    for address in pages.chain(["lobby", "campaigns", "editor/schema"].map(String::from)) {
        let (status, answer) = call(&lobby, &address, None);
        assert_eq!(status, 200, "{address}: {answer}");
    }
    true
}

fn garbled(names: &[&str]) -> impl Fn(&mut sandtable_engine::Rng) -> Vec<u8> + use<> {
    let texts =
        Vec::from_iter(names.iter().map(|name| std::fs::read_to_string(sample(name)).unwrap()));
    move |rng| {
        let text = pick(rng, &texts);
        garble(rng, text).into_bytes()
    }
}

#[test]
fn saves() {
    let names = [
        "plan-save-2.json",
        "reserves-save-2.json",
        "tasks-save-2.json",
        "sword-save-2.json",
        "tafelblitz-record-2.json",
    ];
    fuzz("opened-save", 30, garbled(&names), open);
}

#[test]
fn saved_campaigns() {
    fuzz("opened-campaign", 30, garbled(&["campaign-save-1.json"]), open);
}

#[test]
fn books_and_their_battles() {
    let names = ["../../../engine/tests/samples/book-1.toml", "scenario-1.toml", "campaign-1.toml"];
    fuzz("opened-file", 30, garbled(&names), open);
}
