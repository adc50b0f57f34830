//! What a page is told, in the terms of HTTP.

use crate::refusal;
use crate::work::{Hear, Outcome};
use sandtable_session::{Fault, Objection};
use serde_json::{Value, json};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// The kind of a drawing.
pub const SVG: &str = "image/svg+xml";
/// That of a style sheet.
pub const CSS: &str = "text/css; charset=utf-8";
/// That of a page.
pub const HTML: &str = "text/html; charset=utf-8";
pub(crate) const JSON: &str = "application/json";
pub(crate) const BYTES: &str = "application/octet-stream";

/// The answer to a request.
pub struct Response {
    /// Its HTTP status.
    pub status: u16,
    /// Its content type.
    pub kind: &'static str,
    /// What it says.
    pub body: Vec<u8>,
}

impl From<Value> for Response {
    fn from(value: Value) -> Self {
        Self { status: 200, kind: JSON, body: value.to_string().into() }
    }
}

impl From<Fault> for Response {
    fn from(fault: Fault) -> Self {
        let status = match fault {
            Fault::Malformed(_) => 400,
            Fault::Unknown(_) => 404,
            Fault::Stale => 409,
            Fault::Refused(_) => 422,
        };
        Self { status, ..json!({ "error": Objection::from(fault) }).into() }
    }
}

/// An answer, or the promise of one.
pub enum Reply {
    /// It needed no long thought.
    Now(Response),
    /// It is being worked out.
    Later(Promise),
}

impl Reply {
    pub(crate) fn of(kind: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self::Now(Response { status: 200, kind, body: body.into() })
    }

    /// The outcome of the work that `start` sets going.
    pub(crate) fn later(start: impl FnOnce(Hear) -> Result<(), Fault>) -> Result<Self, Fault> {
        let (sender, receiver) = channel();
        start(Box::new(move |outcome| drop(sender.send(outcome))))?;
        Ok(Self::Later(Promise(receiver)))
    }
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::Now(value.into())
    }
}

/// An answer that is to come.
pub struct Promise(Receiver<Outcome>);

impl Promise {
    /// Waits for it.
    pub fn wait(self) -> Response {
        Self::response(self.0.recv().ok())
    }

    /// Gives it, if it has come.
    pub fn poll(&self) -> Option<Response> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => None,
            outcome => Some(Self::response(outcome.ok())),
        }
    }

    fn response(outcome: Option<Outcome>) -> Response {
        match outcome {
            Some(outcome) => outcome.map_or_else(|why| refusal(why).into(), Response::from),
            None => Response { status: 500, ..refusal("The work on that broke off.").into() },
        }
    }
}
