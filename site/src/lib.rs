//! The lobby and the commander, for the site's workers. `web/workers/` holds what calls this.

mod shelf;

use sandtable_lobby::{Brief, Hear, Labour, Lobby, Machine, Promise, Reply, Request, Thinker};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./outbox.js")]
extern "C" {
    fn respond(request: u32, status: u16, kind: &str, body: Vec<u8>);
    fn commission(thread: &str, brief: &str) -> u32;
    fn tell(outcome: &str);
    fn broken(why: &str);
}

thread_local! {
    static LOBBY: Lobby = {
        let machine = Machine { store: &shelf::Shelf, labour: Labour::Workers(send) };
        Lobby::new(machine, "games".into(), None)
    };
    /// Who waits for the outcomes of each job.
    static HEARERS: RefCell<HashMap<u32, Rc<Hear>>> = RefCell::default();
    /// The requests that wait for a job.
    static PROMISES: RefCell<Vec<(u32, Promise)>> = RefCell::default();
    static THINKER: RefCell<Thinker> = RefCell::default();
}

fn send(brief: Brief, hear: Hear) {
    let job = commission(&brief.thread(), &serde_json::json!(brief).to_string());
    HEARERS.with_borrow_mut(|hearers| hearers.insert(job, hear.into()));
}

fn keep_promises() {
    let is_open = |(request, promise): &(u32, Promise)| {
        promise.poll().map(|it| respond(*request, it.status, it.kind, it.body)).is_none()
    };
    PROMISES.with_borrow_mut(|promises| promises.retain(is_open));
}

/// Has the page told of any panic.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| broken(&panic.to_string())));
}

/// Answers a request, now or when the work that it starts is done.
#[wasm_bindgen]
pub fn serve(request: u32, address: &str, body: Option<String>) {
    let body = body.as_deref().map(str::as_bytes);
    match LOBBY.with(|lobby| lobby.serve(Request { address, body })) {
        Reply::Now(it) => respond(request, it.status, it.kind, it.body),
        Reply::Later(promise) => PROMISES.with_borrow_mut(|all| all.push((request, promise))),
    }
}

/// Hands the lobby an outcome of a job or, with none, says that the job has ended.
#[wasm_bindgen]
pub fn hear(job: u32, outcome: Option<String>) -> Result<(), JsError> {
    match (outcome, HEARERS.with_borrow(|hearers| hearers.get(&job).cloned())) {
        (Some(outcome), Some(hear)) => hear(serde_json::from_str(&outcome)?),
        _ => drop(HEARERS.with_borrow_mut(|hearers| hearers.remove(&job))),
    }
    keep_promises();
    Ok(())
}

/// Does a job.
#[wasm_bindgen]
pub fn think(brief: &str) -> Result<(), JsError> {
    let brief = serde_json::from_str(brief)?;
    let tell = |outcome| tell(&serde_json::json!(outcome).to_string());
    THINKER.with_borrow_mut(|thinker| thinker.think(brief, &tell));
    Ok(())
}
