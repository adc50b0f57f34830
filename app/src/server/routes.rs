//! What each address does. The work is done off the thread that listens, so the page never waits
//! on a thinking opponent.

use super::fault::{read, response};
use super::guard::{self, Guard};
use super::host::Hosted;
use super::lobby::map;
use super::{Lobby, campaigns, editor, rulebook, saves};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use sandtable_engine::{Edition, Scenario};
use sandtable_session::{Fault, Known, drawing};
use serde::Deserialize;

use serde_json::{Value, json};
use std::sync::Arc;

const LARGEST_BODY: usize = 64 * 1024;
/// The largest scenario, with room for JSON's escapes.
const LARGEST_DRAFT: usize = 5 << 20;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

enum Reply {
    Json(Value),
    Bytes(Vec<u8>),
    Text(&'static str, String),
}

type Shared = State<Arc<Lobby>>;

async fn work(job: impl FnOnce() -> Result<Reply, Fault> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(job).await {
        Ok(Ok(Reply::Json(value))) => Json(value).into_response(),
        Ok(Ok(Reply::Text(kind, text))) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
        Ok(Ok(Reply::Bytes(bytes))) => bytes.into_response(),
        Ok(Err(fault)) => response(fault),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

const SVG: &str = "image/svg+xml";
const CSS: &str = "text/css; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";

#[derive(Deserialize)]
struct Moment {
    entries: Option<usize>,
    plans: Option<usize>,
}

async fn of_lobby(State(lobby): Shared) -> Response {
    work(move || Ok(Reply::Json(lobby.listing()))).await
}

async fn of_scenario(State(lobby): Shared, Path((name, what)): Path<(String, String)>) -> Response {
    work(move || match &*what {
        "about" => lobby.about(&name).map(Reply::Json),
        "map.svg" => Ok(Reply::Text(SVG, lobby.map(&name)?)),
        "bytes" => lobby.bytes(&name).map(Reply::Bytes),
        "file" => Ok(Reply::Json(json!({ "toml": lobby.scenario(&name)?.toml() }))),
        _ => Err(Fault::Unknown("There is no such page.".into())),
    })
    .await
}

async fn begin(State(lobby): Shared, body: Bytes) -> Response {
    work(move || Ok(Reply::Json(json!({ "id": lobby.begin(read(&body)?)? })))).await
}

async fn of_game(
    State(lobby): Shared,
    Path((id, what)): Path<(String, String)>,
    Query(known): Query<Known>,
    Query(moment): Query<Moment>,
) -> Response {
    work(move || {
        let game: Arc<dyn Hosted> = lobby.game(&id)?;
        match &*what {
            "board" => Ok(Reply::Json(game.board())),
            "scene" => Ok(Reply::Json(game.scene(&known))),
            "review" => game.review().map(Reply::Json),
            "sheet" => Ok(Reply::Text(HTML, game.sheet())),
            "position.svg" => Ok(Reply::Text(SVG, game.position(moment.entries, moment.plans)?)),
            _ => Err(Fault::Unknown("There is no such page.".into())),
        }
    })
    .await
}

async fn to_game(
    State(lobby): Shared,
    Path((id, what)): Path<(String, String)>,
    Query(known): Query<Known>,
    body: Bytes,
) -> Response {
    work(move || match &*what {
        "act" => lobby.game(&id)?.act(&body, &known).map(Reply::Json),
        "ask" => lobby.game(&id)?.ask(&body).map(Reply::Json),
        "delete" => {
            saves::delete(lobby.folder(), &id, read(&body)?).map(|()| Reply::Json(json!({})))
        }
        "again" => Ok(Reply::Json(json!({ "id": lobby.again(&id, read(&body)?)? }))),
        _ => Err(Fault::Unknown("There is no such page.".into())),
    })
    .await
}

#[derive(Deserialize)]
struct Which {
    #[serde(default)]
    battle: usize,
}

async fn of_campaigns(State(lobby): Shared) -> Response {
    work(move || Ok(Reply::Json(lobby.campaigns.listing()))).await
}

async fn of_offer(State(lobby): Shared, Path((name, what)): Path<(String, String)>) -> Response {
    work(move || match &*what {
        "screen" => Ok(Reply::Json(json!(lobby.campaigns.unbegun(&name)?.screen()))),
        "map.svg" => {
            Ok(Reply::Text(SVG, map(&campaigns::preview(&lobby.campaigns.unbegun(&name)?, 0)?)))
        }
        _ => Err(Fault::Unknown("There is no such page.".into())),
    })
    .await
}

async fn begin_campaign(State(lobby): Shared, body: Bytes) -> Response {
    work(move || Ok(Reply::Json(json!({ "id": lobby.begin_campaign(read(&body)?)? })))).await
}

async fn of_campaign(
    State(lobby): Shared,
    Path((id, what)): Path<(String, String)>,
    Query(Which { battle }): Query<Which>,
) -> Response {
    work(move || match &*what {
        "screen" => lobby.campaigns.screen(&id).map(Reply::Json),
        "diary" => Ok(Reply::Text(HTML, lobby.campaigns.saved(&id)?.diary())),
        "map.svg" => {
            Ok(Reply::Text(SVG, map(&campaigns::preview(&lobby.campaigns.saved(&id)?, battle)?)))
        }
        _ => Err(Fault::Unknown("There is no such page.".into())),
    })
    .await
}

async fn to_campaign(State(lobby): Shared, Path(id): Path<String>, body: Bytes) -> Response {
    work(move || lobby.act_in_campaign(&id, read(&body)?).map(Reply::Json)).await
}

async fn of_schema(State(lobby): Shared) -> Response {
    work(move || Ok(Reply::Text("application/json", Scenario::schema_with(lobby.given())))).await
}

async fn to_editor(State(lobby): Shared, Path(what): Path<String>, body: Bytes) -> Response {
    work(move || match (&*what, lobby.given()) {
        ("draft", given) => editor::draft(read(&body)?, given).map(Reply::Json),
        ("army", given) => editor::army(read(&body)?, given).map(Reply::Json),
        ("balance", given) => editor::balance(read(&body)?, given).map(Reply::Json),
        ("play", given) => {
            let name = lobby.offer(editor::finished(read(&body)?, given)?);
            Ok(Reply::Json(json!({ "name": name })))
        }
        _ => Err(Fault::Unknown("There is no such page.".into())),
    })
    .await
}

fn rule(rules: Option<&Edition>, clause: u8) -> Result<Reply, Fault> {
    let html = rules.and_then(|rules| rulebook::clause(rules, clause));
    let unknown = || Fault::Unknown("There is no such rule.".into());
    html.map(|html| Reply::Text(HTML, html.0)).ok_or_else(unknown)
}

async fn of_rules(Path((rules, clause)): Path<(String, u8)>) -> Response {
    work(move || rule(Edition::named(&rules).ok(), clause)).await
}

async fn of_games_rules(State(lobby): Shared, Path((id, clause)): Path<(String, u8)>) -> Response {
    work(move || rule(Some(lobby.game(&id)?.rules()), clause)).await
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
        None => response(Fault::Unknown("There is no such page.".into())),
    }
}

pub(super) fn all(lobby: Arc<Lobby>, guard: Arc<Guard>) -> Router {
    Router::new()
        .route("/api/lobby", get(of_lobby))
        .route("/api/scenarios/{name}/{what}", get(of_scenario))
        .route("/api/games", post(begin))
        .route("/api/games/{id}/{what}", get(of_game).post(to_game))
        .route("/api/games/{id}/rules/{clause}", get(of_games_rules))
        .route("/api/campaigns", get(of_campaigns).post(begin_campaign))
        .route("/api/campaigns/{id}/act", post(to_campaign))
        .route("/api/campaigns/{id}/{what}", get(of_campaign))
        .route("/api/campaign-offers/{name}/{what}", get(of_offer))
        .route("/api/rules/{rules}/{clause}", get(of_rules))
        .route("/api/editor/schema", get(of_schema))
        .route("/api/editor/{what}", post(to_editor).layer(DefaultBodyLimit::max(LARGEST_DRAFT)))
        .route("/map.css", get(([(header::CONTENT_TYPE, CSS)], drawing::STYLE)))
        .fallback(get(file))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(guard, guard::check))
        .with_state(lobby)
}
