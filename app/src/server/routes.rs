//! The page's files, and its requests to the lobby. Those are worked on off the thread that listens,
//! so the page never waits on a thinking opponent.

use super::guard::{self, Guard};
use axum::body::to_bytes;
use axum::extract::{self, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use sandtable_lobby::{self as lobby, CSS, HTML, Lobby, Reply, Request, SVG};
use sandtable_session::{Fault, drawing};
use std::sync::Arc;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

fn sent(lobby::Response { status, kind, body }: lobby::Response) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or_default();
    (status, [(header::CONTENT_TYPE, kind)], body).into_response()
}

async fn api(State(lobby): State<Arc<Lobby>>, request: extract::Request) -> Response {
    let (head, body) = request.into_parts();
    let address = head.uri.path_and_query().map_or("", |it| it.as_str());
    let address = address.strip_prefix("/api/").unwrap_or_default().to_owned();
    let Ok(body) = to_bytes(body, Request::largest_body(&address)).await else {
        return (StatusCode::PAYLOAD_TOO_LARGE, "That is too large to send.").into_response();
    };
    let serve = move || {
        let body = (head.method == Method::POST).then_some(&*body);
        match lobby.serve(Request { address: &address, body }) {
            Reply::Now(response) => response,
            Reply::Later(promise) => promise.wait(),
        }
    };
    let served = tokio::task::spawn_blocking(serve).await;
    served.map_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response(), sent)
}

async fn file(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let kind = match name.rsplit('.').next() {
        Some("html") => HTML,
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => CSS,
        _ => SVG,
    };
    match Web::get(name) {
        Some(file) => ([(header::CONTENT_TYPE, kind)], file.data).into_response(),
        None => sent(Fault::Unknown("There is no such page.".into()).into()),
    }
}

pub(super) fn all(lobby: Arc<Lobby>, guard: Arc<Guard>) -> Router {
    Router::new()
        .route("/api/{*address}", get(api).post(api))
        .route("/map.css", get(([(header::CONTENT_TYPE, CSS)], drawing::STYLE)))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(guard, guard::check))
        .with_state(lobby)
}
