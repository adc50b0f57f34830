//! Scenarios to choose from, and the games that are open.

use super::campaigns::{Campaigns, Click};
use super::host::{Again, Hosted, host, host_new, lock};
use super::saves;
use crate::machine::fresh_seed;
use crate::save_file::SaveFile;
use sandtable_agents::catalogue;
use sandtable_engine::{
    Edition, Error, Presentation, RecordFile, RuleSet, Scenario, Side, Source, Visitor, rule_sets,
};
use sandtable_session::campaign::{Campaign, Engagement};
use sandtable_session::{
    Fault, HUMAN, SECRET, Secrets, Settings, Setup, Table, Viewer, drawing, usual_measure,
    usual_opponent,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The names by which the page asks for the teaching battle, and for the scenario on the command line.
const GUIDED: &str = "guided";
pub(super) const GIVEN: &str = "given";
/// Beyond this many, scenarios and games at rest are let go. They are read again when wanted.
const MOST_OPEN: usize = 24;
const NO_TABLE: &str = "A calibration game has no table to show.";
const LONGEST_TICKET: usize = 100;

pub(crate) struct Lobby {
    folder: PathBuf,
    given: Option<Scenario>,
    /// Its file, as it was saved.
    bytes: Option<Vec<u8>>,
    scenarios: Mutex<HashMap<String, Scenario>>,
    /// The text of each draft that the editor has offered for play.
    drafts: Mutex<HashMap<String, String>>,
    games: Mutex<HashMap<String, Arc<dyn Hosted>>>,
    /// The game or campaign that each request to begin one made, so that a repeated request makes no other.
    tickets: Mutex<HashMap<String, String>>,
    pub(super) campaigns: Campaigns,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewGame {
    ticket: String,
    scenario: String,
    players: [String; 2],
    /// As text, since JavaScript cannot hold 64 bits in a number.
    seed: Option<String>,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    secrets: Secrets,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewCampaign {
    ticket: String,
    campaign: String,
    players: [String; 2],
    seed: Option<String>,
}

/// A page may choose only what the lobby offers, and so never a command or a file.
fn vet(players: &[String; 2]) -> Result<(), Fault> {
    let levels = |search| (1..=5).map(move |level| format!("{search}:level={level}"));
    let agents = catalogue(None).into_iter().map(|agent| agent.name);
    let agents = agents.chain(["commander", "zero", "mcts"].into_iter().flat_map(levels));
    let offered: Vec<_> = agents.chain([HUMAN, SECRET].map(String::from)).collect();
    match players.iter().find(|player| !offered.contains(player)) {
        Some(unknown) => {
            Err(Fault::Malformed(format!("`{unknown}` is not one of the players on offer.")))
        }
        None => Ok(()),
    }
}

fn seed_of(given: Option<&str>) -> Result<u64, Fault> {
    let seed = given.map_or(Ok(fresh_seed()), str::parse);
    seed.map_err(|_| Fault::Malformed("A seed is a whole number.".into()))
}

impl Lobby {
    /// `given` is the scenario that was named on the command line.
    pub(crate) fn new(folder: PathBuf, given: Option<Scenario>) -> Self {
        Self {
            campaigns: Campaigns::new(folder.clone()),
            folder,
            given,
            bytes: None,
            scenarios: Mutex::default(),
            drafts: Mutex::default(),
            games: Mutex::default(),
            tickets: Mutex::default(),
        }
    }

    /// Keeps the given scenario's file for the editor, if that is what `name` names.
    pub(crate) fn named(self, name: Option<&str>) -> Self {
        let is_file =
            |name: &&str| Scenario::built_in_toml(name).is_none() && Path::new(name).is_file();
        Self { bytes: name.filter(is_file).and_then(|path| std::fs::read(path).ok()), ..self }
    }

    /// Offers the campaign that was named on the command line.
    pub(crate) fn with_campaign(mut self, campaign: Campaign) -> Self {
        self.campaigns.given = Some(campaign);
        self
    }

    /// A scenario's file, with its own line ends and encoding.
    pub(super) fn bytes(&self, name: &str) -> Result<Vec<u8>, Fault> {
        let is_given = self.given.as_ref().is_some_and(|given| Self::name_of(given) == name);
        match self.bytes.clone().filter(|_| is_given) {
            Some(bytes) => Ok(bytes),
            None => Ok(self.scenario(name)?.toml().into()),
        }
    }

    /// The scenario from the command line. Its rule book is the only one of the user's that a page may use.
    pub(super) fn given(&self) -> Option<&Scenario> {
        self.given.as_ref()
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The page that opens on the scenario from the command line.
    pub(crate) fn first_page(&self) -> String {
        self.given
            .as_ref()
            .map_or(String::new(), |given| format!("/battle/{}", Self::name_of(given)))
    }

    fn name_of(given: &Scenario) -> &str {
        let name = &given.board().name;
        let same = |text: &str| text.lines().eq(given.toml().lines());
        if Scenario::built_in_toml(name).is_some_and(same) { name } else { GIVEN }
    }

    /// Makes a game available to the page, and gives the name that it goes by.
    pub(crate) fn admit(&self, game: Arc<dyn Hosted>) -> String {
        self.seat(game).0
    }

    /// Gives the game's name, and whichever copy of it was open first.
    fn seat(&self, game: Arc<dyn Hosted>) -> (String, Arc<dyn Hosted>) {
        let stem = game.path().file_stem().unwrap_or_default().to_string_lossy();
        let in_folder = saves::path_of(&self.folder, &stem).is_some_and(|path| path == game.path());
        let plain: String =
            stem.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        let id = if in_folder && !game.is_read_only() { stem.into() } else { format!("~{plain}") };
        let mut games = lock(&self.games);
        if games.len() >= MOST_OPEN {
            games.retain(|id, game| {
                id.starts_with('~') || Arc::strong_count(game) > 1 || !game.is_at_rest()
            });
        }
        (id.clone(), Arc::clone(games.entry(id).or_insert(game)))
    }

    pub(super) fn game(&self, id: &str) -> Result<Arc<dyn Hosted>, Fault> {
        let open = lock(&self.games).get(id).cloned();
        if let Some(game) = open {
            if !game.is_deleted() {
                return Ok(game);
            }
            lock(&self.games).remove(id);
        }
        let path = saves::path_of(&self.folder, id).filter(|path| path.is_file());
        let (save, file) = SaveFile::open(path.ok_or_else(saves::unknown)?)?;
        Ok(self.seat(file.scenario().visit(Reopen(&file, save))?).1)
    }

    /// No name from a request is ever taken for a path.
    pub(super) fn scenario(&self, name: &str) -> Result<Scenario, Fault> {
        let given = self.given.as_ref().filter(|_| name == GIVEN);
        if let Some(scenario) = lock(&self.scenarios).get(name).or(given) {
            return Ok(scenario.clone());
        }
        let scenario = match name {
            GUIDED => Scenario::parse(&Source::new(GUIDED, include_str!("guided.toml")))?,
            _ if Scenario::built_in_toml(name).is_some() => Scenario::load(name)?,
            _ if name.starts_with("random:") => self.generated(name)?,
            _ if name.starts_with("draft-") => {
                let text = lock(&self.drafts).get(name).cloned();
                let gone = || Fault::Unknown("Go back to the editor, and press Play again.".into());
                Scenario::parse(&Source::new(name, &text.ok_or_else(gone)?))?
            }
            _ => return Err(Fault::Unknown("There is no such scenario.".into())),
        };
        if !scenario.is_battle() {
            return Err(Fault::Unknown(NO_TABLE.into()));
        }
        self.keep(name, scenario.clone());
        Ok(scenario)
    }

    /// The battle `random:RULES:SEED`, under built-in rules or the book of the given scenario.
    fn generated(&self, name: &str) -> Result<Scenario, Fault> {
        let (rules, seed) = name["random:".len()..].rsplit_once(':').unwrap_or_default();
        let seed = seed_of(Some(seed.trim()))?;
        Ok(match self.given.as_ref().filter(|it| it.has_book_at(rules)) {
            Some(lender) => Scenario::for_new_game(&lender.generated(seed))?,
            None => Scenario::load(&format!("random:{}:{seed}", Edition::named(rules)?.name))?,
        })
    }

    fn keep(&self, name: &str, scenario: Scenario) {
        let mut loaded = lock(&self.scenarios);
        if loaded.len() >= MOST_OPEN {
            loaded.retain(|name, _| Scenario::built_in_toml(name).is_some());
        }
        loaded.insert(name.into(), scenario);
    }

    /// Lets games begin from the editor's draft, and gives the name that it goes by.
    pub(super) fn offer(&self, draft: Scenario) -> String {
        let name = format!("draft-{:x}", fresh_seed());
        lock(&self.drafts).insert(name.clone(), draft.toml().into());
        self.keep(&name, draft);
        name
    }

    pub(super) fn listing(&self) -> Value {
        let entry = |name: &str, text: &str| {
            let file: toml::Table = text.parse().unwrap_or_default();
            let side = |side: usize| file.get("sides")?.get(side)?.get("name");
            let title = file.get("title").or(file.get("name"));
            json!({ "name": name, "title": title, "rules": file.get("rules"), "sides": [side(0), side(1)] })
        };
        let given = self.given.iter().filter(|given| Self::name_of(given) == GIVEN);
        let built_in = Scenario::battles()
            .filter_map(|name| Some(entry(name, Scenario::built_in_toml(name)?)));
        let scenarios: Vec<_> =
            given.map(|given| entry(GIVEN, given.toml())).chain(built_in).collect();
        let games = saves::games(&self.folder);
        let own =
            self.given.as_ref().and_then(|it| Some(heading(&it.book_path()?, it.board().rules)));
        let built_in =
            rule_sets().filter_map(|name| Some(heading(name, Edition::named(name).ok()?)));
        let rule_sets = Vec::from_iter(own.into_iter().chain(built_in));
        json!({ "rule_sets": rule_sets, "scenarios": scenarios, "results": saves::results(&games), "games": games })
    }

    pub(super) fn about(&self, name: &str) -> Result<Value, Fault> {
        let scenario = self.scenario(name)?;
        let mut about = scenario.visit(About);
        let mut agents = catalogue(Some(&scenario));
        agents.retain(|agent| agent.name != "commander");
        about["agents"] = json!(agents);
        Ok(about)
    }

    pub(super) fn map(&self, name: &str) -> Result<String, Fault> {
        Ok(map(&self.scenario(name)?))
    }

    fn once(
        &self,
        ticket: &str,
        make: impl FnOnce() -> Result<String, Fault>,
    ) -> Result<String, Fault> {
        if ticket.len() > LONGEST_TICKET {
            return Err(Fault::Malformed("That ticket is too long.".into()));
        }
        let mut tickets = lock(&self.tickets);
        if let Some(id) = tickets.get(ticket) {
            return Ok(id.clone());
        }
        let id = make()?;
        tickets.insert(ticket.into(), id.clone());
        Ok(id)
    }

    fn admit_new(
        &self,
        make: impl FnOnce() -> Result<Arc<dyn Hosted>, Fault>,
    ) -> Result<String, Fault> {
        // A new game may take the name of one that was deleted.
        lock(&self.games).retain(|_, game| !game.is_deleted());
        Ok(self.admit(make()?))
    }

    fn set_up(&self, setup: &Setup) -> Result<String, Fault> {
        self.admit_new(|| Ok(setup.scenario.visit(Begin(setup, &self.folder))?))
    }

    pub(super) fn begin(&self, new: NewGame) -> Result<String, Fault> {
        let scenario = self.scenario(&new.scenario)?;
        vet(&new.players)?;
        let seed = seed_of(new.seed.as_deref())?;
        let settings = Settings { guided: new.scenario == GUIDED, ..new.settings };
        let (players, plans, secrets) = (new.players, [None, None], new.secrets);
        let setup = Setup { scenario, players, plans, seed, settings, secrets };
        self.once(&new.ticket, || self.set_up(&setup))
    }

    pub(super) fn again(&self, id: &str, again: Again) -> Result<String, Fault> {
        let game = self.game(id)?;
        self.once(&again.ticket, || self.admit_new(|| game.again(&again, &self.folder)))
    }

    pub(super) fn begin_campaign(&self, new: NewCampaign) -> Result<String, Fault> {
        vet(&new.players)?;
        let seed = seed_of(new.seed.as_deref())?;
        self.once(&new.ticket, || self.campaigns.begin(&new.campaign, new.players, seed))
    }

    pub(super) fn act_in_campaign(&self, id: &str, click: Click) -> Result<Value, Fault> {
        self.campaigns.act(id, click, &|battle: &Engagement, settings| {
            vet(&battle.players)?;
            let (scenario, players, seed) =
                (battle.scenario()?, battle.players.clone(), battle.seed);
            let (plans, secrets) = ([None, None], Secrets::default());
            let settings = Settings { guided: false, ..settings };
            self.set_up(&Setup { scenario, players, plans, seed, settings, secrets })
        })
    }
}

struct Begin<'a>(&'a Setup, &'a Path);

impl Visitor for Begin<'_> {
    type Output = Result<Arc<dyn Hosted>, Error>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        if !G::TABLETOP {
            return Err(Error::Invalid(NO_TABLE.into()));
        }
        host_new(Table::<G>::begin(self.0)?, &self.0.scenario, self.1)
    }
}

struct Reopen<'a>(&'a RecordFile, SaveFile);

impl Visitor for Reopen<'_> {
    type Output = Result<Arc<dyn Hosted>, Error>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        if !G::TABLETOP {
            return Err(Error::Invalid(NO_TABLE.into()));
        }
        Ok(host(Table::<G>::resume(self.0.record()?)?, self.0.scenario().clone(), self.1, false))
    }
}

/// What a rule set's battles are listed under.
fn heading(name: &str, rules: &Edition) -> Value {
    let Presentation { heading, blurb, .. } = rules.presentation;
    json!({ "name": name, "heading": heading.unwrap_or(rules.title), "blurb": blurb })
}

/// A battle's table, as both sides know it.
pub(super) fn map(scenario: &Scenario) -> String {
    scenario.visit(Map)
}

struct Map;

impl Visitor for Map {
    type Output = String;

    fn visit<G: RuleSet>(self, start: &G) -> String {
        drawing::position(start, Viewer::Public).into_string()
    }
}

struct About;

impl Visitor for About {
    type Output = Value;

    fn visit<G: RuleSet>(self, start: &G) -> Value {
        let board = start.board();
        let force = |side: Side| {
            let (view, mut kinds) = (start.view(!side), Vec::<(String, usize)>::new());
            for unit in view.units().filter(|unit| unit.side == side) {
                let own = view.badge(unit.id).unwrap_or_default().kind;
                match kinds.iter_mut().find(|(kind, _)| *kind == own) {
                    Some((_, count)) => *count += 1,
                    None => kinds.push((own, 1)),
                }
            }
            json!({ "name": board.sides[side].name, "force": kinds })
        };
        json!({
            "title": board.title,
            "briefing": board.briefing,
            "synopsis": Viewer::Public.synopsis(start),
            "game": start.rules().title,
            "palette": drawing::palette(board),
            "turns": board.turns,
            "turnless": board.turnless,
            "size": board.terrain.table().max,
            "sides": Side::BOTH.map(force),
            "measure": usual_measure(board),
            "usual": usual_opponent(board),
        })
    }
}
