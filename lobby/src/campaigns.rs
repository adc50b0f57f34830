//! Campaigns to choose from, and the folder of those in play.
//!
//! None is held open. A request reads the save, makes one decision and writes it whole, so the file is the
//! only truth. Each battle is an ordinary game, whose result is copied in when the player takes it up.

use crate::folder::Folder;
use crate::lock;
use crate::save_file::SaveFile;
use crate::saves::Saves;
use sandtable_engine::{Error, RecordFile, RuleSet, Scenario, Visitor, files};
use sandtable_session::campaign::{Campaign, Due, Engagement, Progress};
use sandtable_session::{Fault, HUMAN, Settings, report};
use serde::Deserialize;
use serde_json::{Value, json};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const MAX_MEGABYTES: u64 = 256;

pub(crate) struct Campaigns {
    folder: Folder,
    games: Saves,
    /// The player's own, from the command line or from a file, each with the name that the page asks for.
    given: Mutex<Vec<(String, Campaign)>>,
    /// Held from reading a save to writing it.
    deciding: Mutex<()>,
}

/// A decision, and the `version` of the screen on which it was made.
#[derive(Deserialize)]
pub(crate) struct Click {
    version: String,
    #[serde(flatten)]
    act: Act,
}

#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "kebab-case")]
enum Act {
    Choose { battle: usize },
    March { units: Vec<usize> },
    Fight { settings: Settings },
    TakeUp,
    Delete,
}

/// Begins the game of a battle, and gives its name.
pub(crate) type Begin<'a> = &'a dyn Fn(&Engagement, Settings) -> Result<String, Fault>;

fn version(save: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(save);
    format!("{:x}", hasher.finish())
}

impl Campaigns {
    pub(crate) fn new(folder: Folder, games: Saves) -> Self {
        Self { folder, games, given: Mutex::default(), deciding: Mutex::default() }
    }

    fn resume(&self, path: &Path, bytes: &[u8]) -> Result<Progress, Error> {
        Progress::resume(&self.folder.store.decode(path, bytes)?)
    }

    /// A save's path and its bytes.
    pub(crate) fn file(&self, id: &str) -> Result<(PathBuf, Vec<u8>), Fault> {
        let gone = "There is no such campaign among your saves. It may have been deleted.";
        let path = self.folder.find(id).ok_or_else(|| Fault::Unknown(gone.into()))?;
        let bytes = self.folder.store.read(&path, MAX_MEGABYTES)?;
        Ok((path, bytes))
    }

    pub(crate) fn saved(&self, id: &str) -> Result<Progress, Fault> {
        let (path, bytes) = self.file(id)?;
        Ok(self.resume(&path, &bytes)?)
    }

    /// Offers one until the lobby closes, and gives the name that it goes by.
    pub(crate) fn offer(&self, campaign: Campaign) -> String {
        let mut given = lock(&self.given);
        let name = if given.is_empty() { "given".into() } else { format!("given-{}", given.len()) };
        given.push((name.clone(), campaign));
        name
    }

    /// Stores one that has come from elsewhere, and finds its battle among the games, under any name.
    pub(crate) fn add(&self, mut progress: Progress) -> Result<String, Error> {
        if let Some(engagement) = progress.engagement().filter(|it| it.game.is_some()) {
            let mut ids = self.games.0.latest_first().into_iter().map(|(id, _)| id);
            let is_it = |id: &String| {
                self.seed_of(id) == Some(engagement.seed) && self.battle(id, &engagement).is_some()
            };
            if let Some(id) = ids.find(is_it) {
                progress.set_game(id, progress.settings());
            }
        }
        self.folder.add(progress.campaign().name(), &progress.save())
    }

    /// That of a saved game, which is far quicker to read than its scenario.
    fn seed_of(&self, id: &str) -> Option<u64> {
        let save = self.folder.store.source(&self.games.0.find(id)?, RecordFile::MAX_MEGABYTES);
        RecordFile::seed_in(&save.ok()?)
    }

    /// No name from a request is ever taken for a path.
    fn offered(&self, name: &str) -> Result<Campaign, Fault> {
        let given = lock(&self.given).iter().find(|it| it.0 == name).map(|it| Ok(it.1.clone()));
        let campaign = given.or_else(|| Campaign::offered(name));
        Ok(campaign.ok_or_else(|| Fault::Unknown("There is no such campaign.".into()))??)
    }

    /// A campaign that is on offer, as it would begin.
    pub(crate) fn unbegun(&self, name: &str) -> Result<Progress, Fault> {
        Ok(Progress::begin(self.offered(name)?, [HUMAN; 2].map(String::from), 0)?)
    }

    /// Those on offer, and those that are saved, the latest first.
    pub(crate) fn listing(&self) -> Value {
        let offer = |name: &str| {
            let it = self.offered(name).ok()?;
            let (title, rules, sides, length) = (it.title(), it.rules(), it.sides(), it.length());
            Some(
                json!({ "name": name, "title": title, "rules": rules, "sides": sides, "length": length }),
            )
        };
        let given = Vec::from_iter(lock(&self.given).iter().map(|it| it.0.clone()));
        let names = given.into_iter().chain(Campaign::built_in().map(String::from));
        let offered = Vec::from_iter(names.filter_map(|name| offer(&name)));
        let files = self.folder.latest_first().into_iter();
        let saved = Vec::from_iter(files.filter_map(|(id, saved)| self.entry(&id, saved)));
        json!({ "offered": offered, "saved": saved })
    }

    /// A save that cannot be read is listed too, with the reason.
    fn entry(&self, id: &str, saved: u64) -> Option<Value> {
        let (path, bytes) = self.file(id).ok().filter(|(_, bytes)| !bytes.is_empty())?;
        let (title, standing, game) = match self.resume(&path, &bytes) {
            Ok(progress) => {
                let (screen, sides) = (progress.screen(), progress.campaign().sides());
                let points = [0, 1].map(|side| format!("{} {}", sides[side], screen.points[side]));
                let standing = match screen.due {
                    Due::Over { result, .. } => result,
                    _ => format!("Battle {}. {}", screen.course.len() + 1, points.join(", ")),
                };
                let game = progress.engagement().and_then(|it| it.game.map(String::from));
                (screen.title, standing, game)
            }
            Err(error) => (id.into(), error.to_string(), None),
        };
        let version = version(&bytes);
        Some(
            json!({ "id": id, "title": title, "standing": standing, "game": game, "version": version, "saved": saved }),
        )
    }

    /// Saves a new campaign, and gives the name that it goes by.
    pub(crate) fn begin(
        &self,
        name: &str,
        players: [String; 2],
        seed: u64,
    ) -> Result<String, Fault> {
        let progress = Progress::begin(self.offered(name)?, players, seed)?;
        Ok(self.folder.create(progress.campaign().name(), &progress.save())?)
    }

    /// The save of the battle that is due and whether it is over, unless it has yet to begin or has been deleted.
    fn game(&self, progress: &Progress) -> Option<(RecordFile, bool)> {
        let engagement = progress.engagement()?;
        self.battle(engagement.game?, &engagement)
    }

    /// The same of any game, if it is that battle.
    fn battle(&self, id: &str, engagement: &Engagement) -> Option<(RecordFile, bool)> {
        let (_, file) = SaveFile::open(self.folder.store, self.games.0.find(id)?).ok()?;
        let is_over = file.scenario().visit(IsOver(&file, engagement))?;
        Some((file, is_over))
    }

    pub(crate) fn screen(&self, id: &str) -> Result<Value, Fault> {
        let _deciding = lock(&self.deciding);
        let (path, bytes) = self.file(id)?;
        Ok(self.show(&self.resume(&path, &bytes)?, &bytes))
    }

    fn show(&self, progress: &Progress, save: &[u8]) -> Value {
        let mut screen = json!(progress.screen());
        let id = progress.engagement().and_then(|engagement| engagement.game);
        screen["game"] =
            json!(self.game(progress).map(|(_, over)| json!({ "id": id, "over": over })));
        screen["version"] = version(save).into();
        screen
    }

    /// Makes a decision, unless the campaign has moved on since it was shown. Gives the new screen.
    pub(crate) fn act(&self, id: &str, click: Click, begin: Begin) -> Result<Value, Fault> {
        let _deciding = lock(&self.deciding);
        let (path, before) = self.file(id)?;
        if click.version != version(&before) {
            return Err(Fault::Stale);
        }
        if let Act::Delete = click.act {
            SaveFile::delete(self.folder.store, &path)
                .map_err(|error| Error::Write(path, error))?;
            return Ok(json!({}));
        }
        let mut progress = self.resume(&path, &before)?;
        let no_battle = || Fault::Refused("There is no such battle in hand.".into());
        match (click.act, self.game(&progress)) {
            (Act::Choose { battle }, _) => progress.choose(battle)?,
            (Act::March { units }, _) => progress.march(units)?,
            (Act::Fight { settings }, None) => {
                let game = begin(&progress.engagement().ok_or_else(no_battle)?, settings)?;
                progress.set_game(game, settings);
            }
            (Act::TakeUp, game) => {
                let (file, _) = game.ok_or_else(no_battle)?;
                file.scenario().visit(TakeUp(&file, &mut progress))?;
            }
            (Act::Fight { .. } | Act::Delete, _) => {}
        }
        let save = progress.save();
        self.folder.store.write_over(&path, &save, &before).map_err(
            |unwritten| match unwritten {
                files::Unwritten::Taken(_) => Fault::Stale,
                files::Unwritten::Failed(error) => error.into(),
            },
        )?;
        Ok(self.show(&progress, save.as_bytes()))
    }
}

/// A battle of a campaign, for its map.
pub(crate) fn preview(progress: &Progress, battle: usize) -> Result<Scenario, Fault> {
    progress.preview(battle).ok_or_else(|| Fault::Unknown("There is no such battle.".into()))
}

/// Gives nothing for a game that is not the battle.
struct IsOver<'a>(&'a RecordFile, &'a Engagement<'a>);

impl Visitor for IsOver<'_> {
    type Output = Option<bool>;

    fn visit<G: RuleSet>(self, _: &G) -> Option<bool> {
        let record = self.0.record::<G>().ok().filter(|record| self.1.is(record))?;
        Some(record.outcome().is_some())
    }
}

struct TakeUp<'a>(&'a RecordFile, &'a mut Progress);

impl Visitor for TakeUp<'_> {
    type Output = Result<(), Fault>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        let record = self.0.record::<G>()?;
        self.1.take_up(&record, record.outcome().map(|_| report::battle(&record)))
    }
}
