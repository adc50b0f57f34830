//! All that the page talks to: the battles on offer, open games, saves, campaigns and the editor.
//!
//! A host hands each [`Request`] to [`Lobby::serve`], and supplies a [`Machine`]: somewhere to keep
//! saves, and somewhere to think. The binary has a folder and threads. The site has the browser's
//! store, and workers that each hold a [`Thinker`].

mod about;
mod balance;
mod campaigns;
mod editions;
mod editor;
mod edits;
mod folder;
mod host;
mod lobby;
mod machine;
mod open_game;
mod reply;
mod routes;
mod rulebook;
mod save_file;
mod saves;
mod scenarios;
mod thinker;
mod uploads;
mod work;

pub use lobby::Lobby;
pub use machine::{Labour, Machine, Store, WATCH, fresh_seed};
pub use reply::{CSS, HTML, Promise, Reply, Response, SVG};
pub use routes::Request;
pub use save_file::{SaveFile, Unsaved};
pub use thinker::Thinker;
pub use work::{Brief, Hear, Outcome};

use sandtable_session::Fault;
use std::sync::{Mutex, MutexGuard, PoisonError};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read<T: serde::de::DeserializeOwned>(body: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(body).map_err(malformed)
}

fn malformed(why: impl std::fmt::Display) -> Fault {
    Fault::Malformed(format!("The request is malformed: {why}"))
}

fn refusal(why: impl ToString) -> Fault {
    Fault::Refused(why.to_string().into())
}
