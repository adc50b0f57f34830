//! Files that a player opens, and scenarios that come in a link. What each is, is told from its text.
//!
//! All are checked before any is stored, and nothing that is stored already is replaced.

use crate::machine::fresh_seed;
use crate::scenarios::{NO_TABLE, playable};
use crate::{Lobby, refusal};
use sandtable_agents::Spec;
use sandtable_engine::{
    Book, Error, Faults, RecordFile, RuleSet, Scenario, Source, Visitor, printable,
};
use sandtable_session::campaign::{Campaign, Progress};
use sandtable_session::{Fault, Table};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use std::path::Path;

const MOST_FILES: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Upload {
    files: Vec<File>,
    /// It came in a link, which anybody can have made. Only a scenario is taken, and it is not kept.
    #[serde(default)]
    linked: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Game,
    SavedCampaign,
    Campaign,
    Book,
    Scenario,
}

impl Kind {
    /// `bytes` is the size of the file as it came, with its own line ends.
    fn of(source: &Source, bytes: usize) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Keys {
            campaign: Option<IgnoredAny>,
        }
        let limit = Scenario::MAX_MEGABYTES;
        Ok(match serde_json::from_str(source.text()) {
            Ok(Keys { campaign: Some(_) }) => Self::SavedCampaign,
            _ if source.text().trim_start().starts_with('{') => Self::Game,
            _ if bytes as u64 > limit << 20 => {
                let name = source.name();
                return Err(refusal(format!("{name} is larger than the limit of {limit} MB.")));
            }
            _ if Campaign::is_in(source) => Self::Campaign,
            _ if Book::is_in(source) => Self::Book,
            _ => Self::Scenario,
        })
    }
}

/// One that has been checked.
enum Sound {
    /// A name for it, and its save.
    Game(String, String),
    SavedCampaign(Box<Progress>),
    Campaign(Box<Campaign>),
    Scenario(Box<Scenario>),
}

fn check(source: &Source, kind: Kind, all: &[Source]) -> Result<Sound, Fault> {
    let fetch = |name: &str| Scenario::toml_among(name, all);
    Ok(match kind {
        Kind::Game => {
            let file = RecordFile::parse(source.clone())?;
            // A page may never have a file read.
            if let Some(player) = file.players().iter().find(|name| Spec::names_a_model(name)) {
                return Err(refusal(format!(
                    "{} needs a model's file for `{}`. Open it with “sandtable play --resume”.",
                    source.name(),
                    printable(player)
                )));
            }
            let save = file.scenario().visit(Resave(&file))?;
            Sound::Game(file.scenario().board().name.clone(), save)
        }
        Kind::SavedCampaign => Sound::SavedCampaign(Progress::resume(source)?.into()),
        Kind::Campaign => Sound::Campaign(
            Campaign::check(source, &fetch).map_err(Faults::new).map_err(refusal)?.into(),
        ),
        Kind::Scenario => Sound::Scenario(playable(&fetch(source.name())?)?.into()),
        Kind::Book if Book::is_path(source.name()) => {
            let name = format!("random:{}:{}", source.name(), fresh_seed() % 1_000_000);
            Sound::Scenario(playable(&fetch(&name)?)?.into())
        }
        Kind::Book => {
            let name = source.name();
            return Err(refusal(format!("{name} is a rule book, so its name must end in .toml.")));
        }
    })
}

/// Gives the page that shows what came, or the lobby's if that is several things.
pub(crate) fn take(lobby: &Lobby, Upload { files, linked }: Upload) -> Result<Value, Fault> {
    if !(1..=MOST_FILES).contains(&files.len()) {
        return Err(refusal(format!("Open from 1 to {MOST_FILES} files at a time.")));
    }
    let (mut sources, mut kinds) = (Vec::<Source>::new(), Vec::new());
    for File { name, text } in files {
        let name = Path::new(&name).file_name().unwrap_or_default().to_string_lossy();
        let source = Source::new(printable(&name), &text);
        if sources.iter().any(|other| other.name().eq_ignore_ascii_case(source.name())) {
            return Err(refusal(format!("Two of the files are called {name}.")));
        }
        kinds.push(Kind::of(&source, text.len())?);
        sources.push(source);
    }
    if linked && kinds != [Kind::Scenario] {
        return Err(refusal("That link holds no scenario."));
    }

    let of_kind = |kind| sources.iter().zip(&kinds).filter(move |it| *it.1 == kind).map(|it| it.0);
    // A campaign has its scenarios inside it, and a scenario its books. Games go in before their campaigns.
    let has_campaign = kinds.contains(&Kind::Campaign);
    let wanted = [Kind::Game, Kind::SavedCampaign, Kind::Campaign];
    let wanted = wanted.into_iter().chain((!has_campaign).then_some(Kind::Scenario));
    let each = wanted.flat_map(|kind| of_kind(kind).map(move |source| (source, kind)));
    let mut sound: Vec<_> =
        each.map(|(source, kind)| check(source, kind, &sources)).collect::<Result<_, _>>()?;
    let books = Vec::from_iter(of_kind(Kind::Book).cloned());
    if let Some(book) =
        Book::topmost(&books).filter(|_| !has_campaign && !kinds.contains(&Kind::Scenario))
    {
        sound.push(check(book, Kind::Book, &books)?);
    }

    let mut pages = Vec::new();
    for thing in sound {
        pages.push(match thing {
            Sound::Game(name, save) => ["game".into(), lobby.saves.0.add(&name, &save)?],
            Sound::SavedCampaign(progress) => ["campaign".into(), lobby.campaigns.add(*progress)?],
            Sound::Campaign(campaign) => ["new-campaign".into(), lobby.campaigns.offer(*campaign)],
            Sound::Scenario(it) if linked => {
                ["battle".into(), lobby.scenarios.offer("shared", *it)]
            }
            Sound::Scenario(it) => ["battle".into(), lobby.scenarios.keep(*it)?],
        });
    }
    let is_one = pages.len() == 1 || pages.len() == of_kind(Kind::Game).count() + 1;
    Ok(json!({ "page": pages.last().filter(|_| is_one) }))
}

/// A record's text as a save, which the lobby can list. Its stored state is checked.
struct Resave<'a>(&'a RecordFile);

impl Visitor for Resave<'_> {
    type Output = Result<String, Error>;

    fn visit<G: RuleSet>(self, _: &G) -> Self::Output {
        if !G::TABLETOP {
            return Err(Error::Invalid(NO_TABLE.into()));
        }
        Ok(Table::<G>::resume(self.0.record()?)?.save())
    }
}
