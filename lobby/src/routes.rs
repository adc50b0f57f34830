//! What each address under `api/` does. `docs/server.md` lists them.

use crate::reply::{BYTES, HTML, JSON, Reply, SVG};
use crate::{Lobby, about, campaigns, editor, malformed, read, rulebook, uploads};
use percent_encoding::percent_decode_str;
use sandtable_engine::{Edition, Scenario};
use sandtable_session::Fault;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// What a page asks.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// What follows `api/` in its address, with the query.
    pub address: &'a str,
    /// It has one if it is a POST.
    pub body: Option<&'a [u8]>,
}

impl Request<'_> {
    /// The most bytes that the body may have, at an address.
    pub fn largest_body(address: &str) -> usize {
        match address.split(['/', '?']).next() {
            Some("files") => 64 << 20,
            // The largest scenario, with room for JSON's escapes.
            Some("editor") => 5 << 20,
            _ => 64 << 10,
        }
    }
}

#[derive(Deserialize)]
struct Moment {
    entries: Option<usize>,
    plans: Option<usize>,
}

#[derive(Deserialize)]
struct Which {
    #[serde(default)]
    battle: usize,
}

fn asked<T: DeserializeOwned>(query: &str) -> Result<T, Fault> {
    serde_urlencoded::from_str(query).map_err(malformed)
}

fn nowhere() -> Result<Reply, Fault> {
    Err(Fault::Unknown("There is no such page.".into()))
}

fn rule(rules: Option<&Edition>, clause: &str) -> Result<Reply, Fault> {
    let html =
        rules.zip(clause.parse().ok()).and_then(|(rules, clause)| rulebook::clause(rules, clause));
    let unknown = || Fault::Unknown("There is no such rule.".into());
    html.map(|html| Reply::of(HTML, html.0)).ok_or_else(unknown)
}

impl Lobby {
    /// Answers a request.
    pub fn serve(&self, Request { address, body }: Request) -> Reply {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let parts = path.split('/').map(|part| percent_decode_str(part).decode_utf8_lossy());
        let (parts, limit) = (Vec::from_iter(parts), Request::largest_body(address));
        let path = Vec::from_iter(parts.iter().map(|part| &**part));
        let reply = match body {
            None => self.get(&path, query),
            Some(body) if body.len() <= limit => self.post(&path, query, body),
            Some(_) => Err(malformed(format!("it is larger than the limit of {limit} bytes"))),
        };
        reply.unwrap_or_else(|fault| Reply::Now(fault.into()))
    }

    fn get(&self, path: &[&str], query: &str) -> Result<Reply, Fault> {
        let (scenarios, campaigns) = (&self.scenarios, &self.campaigns);
        let map = |scenario: Scenario| Reply::of(SVG, about::map(&scenario));
        Ok(match *path {
            ["lobby"] => self.listing().into(),
            ["scenarios", name, "about"] => about::battle(&scenarios.get(name)?).into(),
            ["scenarios", name, "map.svg"] => map(scenarios.get(name)?),
            ["scenarios", name, "bytes"] => Reply::of(BYTES, scenarios.bytes(name)?),
            ["scenarios", name, "file"] => {
                let scenario = scenarios.get(name)?;
                json!({ "name": scenario.board().name, "toml": scenario.toml() }).into()
            }
            ["games", id, "board"] => self.game(id)?.board().into(),
            ["games", id, "scene"] => self.game(id)?.scene(&asked(query)?).into(),
            ["games", id, "review"] => self.game(id)?.review()?.into(),
            ["games", id, "sheet"] => Reply::of(HTML, self.game(id)?.sheet()),
            ["games", id, "position.svg"] => {
                let Moment { entries, plans } = asked(query)?;
                Reply::of(SVG, self.game(id)?.position(entries, plans)?)
            }
            ["games", id, "rules", clause] => rule(Some(self.game(id)?.rules()), clause)?,
            ["rules", rules, clause] => rule(Edition::named(rules).ok(), clause)?,
            ["campaigns"] => campaigns.listing().into(),
            ["campaigns", id, "screen"] => campaigns.screen(id)?.into(),
            ["campaigns", id, "diary"] => Reply::of(HTML, campaigns.saved(id)?.diary()),
            ["campaigns", id, "map.svg"] => {
                map(campaigns::preview(&campaigns.saved(id)?, asked::<Which>(query)?.battle)?)
            }
            ["campaign-offers", name, "screen"] => json!(campaigns.unbegun(name)?.screen()).into(),
            ["campaign-offers", name, "map.svg"] => {
                map(campaigns::preview(&campaigns.unbegun(name)?, 0)?)
            }
            ["editor", "schema"] => Reply::of(JSON, Scenario::schema_with(&scenarios.lenders())),
            _ => nowhere()?,
        })
    }

    fn post(&self, path: &[&str], query: &str, body: &[u8]) -> Result<Reply, Fault> {
        let scenarios = &self.scenarios;
        Ok(match *path {
            ["games"] => json!({ "id": self.begin(read(body)?)? }).into(),
            ["games", id, "act"] => self.game(id)?.act(body, &asked(query)?)?.into(),
            ["games", id, "ask"] => self.game(id)?.ask(body)?,
            ["games", id, "again"] => json!({ "id": self.again(id, read(body)?)? }).into(),
            ["games", id, "export"] => Reply::of(BYTES, self.export(id)?),
            ["games", id, "delete"] => self.saves.delete(id, read(body)?)?.into(),
            ["scenarios", name, "delete"] => scenarios.delete(name, read(body)?)?.into(),
            ["campaigns"] => json!({ "id": self.begin_campaign(read(body)?)? }).into(),
            ["campaigns", id, "act"] => self.act_in_campaign(id, read(body)?)?.into(),
            ["campaigns", id, "export"] => Reply::of(BYTES, self.campaigns.file(id)?.1),
            ["files"] => uploads::take(self, read(body)?)?.into(),
            ["editor", "draft"] => editor::draft(read(body)?, scenarios)?.into(),
            ["editor", "army"] => editor::army(read(body)?, scenarios)?.into(),
            ["editor", "balance"] => {
                let scenario = editor::finished(read(body)?, scenarios)?;
                Reply::later(|hear| self.machine.labour.test_balance(scenario, hear))?
            }
            ["editor", "play"] => {
                let scenario = editor::finished(read(body)?, scenarios)?;
                json!({ "name": scenarios.offer("draft", scenario) }).into()
            }
            _ => nowhere()?,
        })
    }
}
