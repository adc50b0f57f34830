//! Why a request was not served, and how the page is told.

use crate::table::Objection;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::json;

/// Why a request was not served.
#[derive(Debug)]
pub(crate) enum Fault {
    Malformed(String),
    Unknown(String),
    /// The page was showing an earlier moment.
    Stale,
    Refused(Objection),
}

impl From<Objection> for Fault {
    fn from(objection: Objection) -> Self {
        Self::Refused(objection)
    }
}

impl From<sandtable_engine::Error> for Fault {
    fn from(error: sandtable_engine::Error) -> Self {
        Self::Refused(error.to_string().into())
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let (status, objection) = match self {
            Self::Malformed(why) => (StatusCode::BAD_REQUEST, why.into()),
            Self::Unknown(why) => (StatusCode::NOT_FOUND, why.into()),
            Self::Stale => {
                (StatusCode::CONFLICT, "The game has moved on since that was shown.".into())
            }
            Self::Refused(objection) => (StatusCode::UNPROCESSABLE_ENTITY, objection),
        };
        (status, Json(json!({ "error": objection }))).into_response()
    }
}

pub(super) fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(body)
        .map_err(|error| Fault::Malformed(format!("The request is malformed: {error}")))
}
