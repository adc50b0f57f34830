//! The games that are open, and the beginning of new ones.

use crate::campaigns::{Campaigns, Click};
use crate::folder::Folder;
use crate::host::{Again, Hosted, host, host_new};
use crate::lock;
use crate::machine::Machine;
use crate::save_file::SaveFile;
use crate::saves::{self, Saves};
use crate::scenarios::{GUIDED, NO_TABLE, Scenarios, seed_of};
use sandtable_agents::catalogue;
use sandtable_engine::{Error, RecordFile, RuleSet, Scenario, Visitor};
use sandtable_session::campaign::{Campaign, Engagement};
use sandtable_session::{Fault, HUMAN, SECRET, Secrets, Settings, Setup, Table};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Beyond this many, games at rest are let go. They are read again when wanted.
const MOST_OPEN: usize = 24;
const LONGEST_TICKET: usize = 100;

/// All that one page, or several, can see and do.
pub struct Lobby {
    pub(crate) machine: Machine,
    pub(crate) saves: Saves,
    pub(crate) scenarios: Scenarios,
    pub(crate) campaigns: Campaigns,
    games: Mutex<HashMap<String, Arc<dyn Hosted>>>,
    /// The game or campaign that each request to begin one made, so that a repeated request makes no other.
    tickets: Mutex<HashMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewGame {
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
pub(crate) struct NewCampaign {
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

impl Lobby {
    /// It keeps games in `folder`. `given` is the scenario that was named on the command line.
    pub fn new(machine: Machine, folder: PathBuf, given: Option<Scenario>) -> Self {
        let within = |path, ending| Folder { store: machine.store, path, ending };
        let saves = Saves(within(folder.clone(), ".json"));
        Self {
            machine,
            scenarios: Scenarios::new(within(folder.join("scenarios"), ".toml"), given),
            campaigns: Campaigns::new(within(folder.join("campaigns"), ".json"), saves.clone()),
            saves,
            games: Mutex::default(),
            tickets: Mutex::default(),
        }
    }

    /// Keeps the given scenario's file for the editor, if that is what `name` names.
    pub fn named(mut self, name: Option<&str>) -> Self {
        let path = name.filter(|name| Scenario::built_in_toml(name).is_none()).map(Path::new);
        let (store, limit) = (self.machine.store, Scenario::MAX_MEGABYTES);
        let file = path.filter(|path| store.stamp(path).is_some());
        self.scenarios.bytes = file.and_then(|path| store.read(path, limit).ok());
        self
    }

    /// Offers a campaign that was named on the command line, and gives its page.
    pub fn offer_campaign(&self, campaign: Campaign) -> String {
        format!("/new-campaign/{}", self.campaigns.offer(campaign))
    }

    /// Where games are kept.
    pub fn folder(&self) -> &Path {
        &self.saves.0.path
    }

    /// The page that opens on the scenario from the command line.
    pub fn first_page(&self) -> String {
        self.scenarios.given_name().map_or(String::new(), |name| format!("/battle/{name}"))
    }

    /// Makes a game available, and gives its page. With no `file`, it is saved in the lobby's folder.
    /// A `read_only` game is only shown: nobody moves, and its file is never written.
    pub fn admit<G: RuleSet>(
        &self,
        table: Table<G>,
        scenario: &Scenario,
        file: Option<SaveFile>,
        read_only: bool,
    ) -> Result<String, Error> {
        let game = match file {
            Some(file) => host(self.machine, table, scenario.clone(), file, read_only),
            None => host_new(self.machine, table, scenario, self.folder())?,
        };
        Ok(format!("/game/{}", self.seat(game).0))
    }

    /// Gives the game's name, and whichever copy of it was open first.
    fn seat(&self, game: Arc<dyn Hosted>) -> (String, Arc<dyn Hosted>) {
        let stem = game.path().file_stem().unwrap_or_default().to_string_lossy();
        let in_folder = self.saves.0.path_of(&stem).is_some_and(|path| path == game.path());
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

    pub(crate) fn game(&self, id: &str) -> Result<Arc<dyn Hosted>, Fault> {
        let open = lock(&self.games).get(id).cloned();
        if let Some(game) = open {
            if !game.is_deleted() {
                return Ok(game);
            }
            lock(&self.games).remove(id);
        }
        let path = self.saves.0.find(id).ok_or_else(saves::unknown)?;
        let (save, file) = SaveFile::open(self.machine.store, path)?;
        Ok(self.seat(file.scenario().visit(Reopen(self.machine, &file, save))?).1)
    }

    /// A game's save, even if it could not be stored or cannot be opened.
    pub(crate) fn export(&self, id: &str) -> Result<Vec<u8>, Fault> {
        let open = lock(&self.games).get(id).cloned();
        let stored = || {
            let path = self.saves.0.find(id).ok_or_else(saves::unknown)?;
            Ok(self.machine.store.read(&path, RecordFile::MAX_MEGABYTES)?)
        };
        open.map_or_else(stored, |game| Ok(game.save().into()))
    }

    pub(crate) fn listing(&self) -> Value {
        let ([rule_sets, scenarios], games) = (self.scenarios.listing(), self.saves.games());
        json!({ "rule_sets": rule_sets, "scenarios": scenarios, "results": saves::results(&games), "games": games })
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
        Ok(self.seat(make()?).0)
    }

    fn set_up(&self, setup: &Setup) -> Result<String, Fault> {
        self.admit_new(|| Ok(setup.scenario.visit(Begin(setup, self))?))
    }

    pub(crate) fn begin(&self, new: NewGame) -> Result<String, Fault> {
        let scenario = self.scenarios.get(&new.scenario)?;
        vet(&new.players)?;
        let seed = seed_of(new.seed.as_deref())?;
        let settings = Settings { guided: new.scenario == GUIDED, ..new.settings };
        let (players, plans, secrets) = (new.players, [None, None], new.secrets);
        let setup = Setup { scenario, players, plans, seed, settings, secrets };
        self.once(&new.ticket, || self.set_up(&setup))
    }

    pub(crate) fn again(&self, id: &str, again: Again) -> Result<String, Fault> {
        let game = self.game(id)?;
        self.once(&again.ticket, || self.admit_new(|| game.again(&again, self.folder())))
    }

    pub(crate) fn begin_campaign(&self, new: NewCampaign) -> Result<String, Fault> {
        vet(&new.players)?;
        let seed = seed_of(new.seed.as_deref())?;
        self.once(&new.ticket, || self.campaigns.begin(&new.campaign, new.players, seed))
    }

    pub(crate) fn act_in_campaign(&self, id: &str, click: Click) -> Result<Value, Fault> {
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

struct Begin<'a>(&'a Setup, &'a Lobby);

impl Visitor for Begin<'_> {
    type Output = Result<Arc<dyn Hosted>, Error>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        if !G::TABLETOP {
            return Err(Error::Invalid(NO_TABLE.into()));
        }
        let Self(setup, lobby) = self;
        host_new(lobby.machine, Table::<G>::begin(setup)?, &setup.scenario, lobby.folder())
    }
}

struct Reopen<'a>(Machine, &'a RecordFile, SaveFile);

impl Visitor for Reopen<'_> {
    type Output = Result<Arc<dyn Hosted>, Error>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        if !G::TABLETOP {
            return Err(Error::Invalid(NO_TABLE.into()));
        }
        let Self(machine, file, save) = self;
        Ok(host(machine, Table::<G>::resume(file.record()?)?, file.scenario().clone(), save, false))
    }
}
