//! The list of rule sets, and the one place where a name becomes a type.

use crate::generator::Army;
use crate::scenario::{self, Audits, Authored, Key, Reading};
use crate::{Board, Edition, Error, Odds, OddsQuery, RuleSet, Source, TableValues, names};
use crate::{book, calibration, sword, tafelblitz};
use std::any::Any;
use std::path::Path;
use std::sync::LazyLock;

/// Work to be done on a game of whichever rule set a [`Scenario`] holds.
pub trait Visitor {
    /// What the work gives.
    type Output;

    /// Does the work, given the game at its start.
    fn visit<G: RuleSet>(self, start: &G) -> Self::Output;
}

/// The code that plays one rule set, or every book.
struct Engine {
    tabletop: bool,
    read: fn(&Source, Option<&TableValues>, Audits) -> Reading<AnyGame>,
    odds: fn(&'static Edition, &OddsQuery) -> Result<Odds, Error>,
    keys: fn(&'static Edition) -> Option<Vec<Key>>,
}

macro_rules! register {
    ($($variant:ident, $engine:ident: $rules:ty,)+) => {
        #[derive(Clone)]
        enum AnyGame {
            $($variant($rules),)+
        }

        $(static $engine: Engine = Engine {
            tabletop: <$rules as crate::Wargame>::TABLETOP,
            read: |source, tables, audits| <$rules>::reading(source, tables, audits).map(AnyGame::$variant),
            odds: <$rules>::odds,
            keys: <$rules>::keys,
        };)+

        impl Scenario {
            /// Hands the game to `visitor`, with its rule set as a type.
            pub fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
                match &self.0 {
                    $(AnyGame::$variant(game) => visitor.visit(game),)+
                }
            }

            /// The scenario that begins with `start`, if its rule set is one of those registered.
            #[doc(hidden)]
            pub fn of(start: &dyn Any) -> Option<Self> {
                None$(.or_else(|| start.downcast_ref::<$rules>().cloned().map(AnyGame::$variant)))+
                    .map(Self)
            }

            fn parts(&self) -> (&'static Engine, &Board, &dyn Any) {
                match &self.0 {
                    $(AnyGame::$variant(game) => (&$engine, crate::Wargame::board(game), game),)+
                }
            }
        }
    };
}

register! {
    Book, BOOKS: book::BookGame,
    Tafelblitz, TAFELBLITZ: tafelblitz::Tafelblitz,
    Sword, SWORD: sword::Sword,
    Calibration, CALIBRATION: calibration::Calibration,
}

type Entry = (&'static Edition, &'static Engine);

/// The built-in rule sets, in the order in which they are listed: the published games first.
static RULE_SETS: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut all = Vec::from_iter(book::built_in().iter().map(|&edition| (edition, &BOOKS)));
    all.splice(1..1, [(&tafelblitz::EDITION, &TAFELBLITZ), (&sword::EDITION, &SWORD)]);
    all.push((&calibration::EDITION, &CALIBRATION));
    all
});

fn named() -> impl Iterator<Item = (&'static str, Entry)> {
    RULE_SETS.iter().map(|&entry| (entry.0.name, entry))
}

fn wargames() -> impl Iterator<Item = Entry> {
    RULE_SETS.iter().copied().filter(|(_, engine)| engine.tabletop)
}

fn scenarios() -> impl Iterator<Item = (&'static str, &'static str)> {
    RULE_SETS.iter().flat_map(|(edition, _)| edition.scenarios).copied()
}

/// A built-in rule set, or the book at a path. A relative one is taken from `folder`.
fn entry(rules: &str, folder: &Path) -> Result<Entry, Error> {
    match book::is_path(rules) {
        true => Ok((book::open(&folder.join(rules))?, &BOOKS)),
        false => Ok(names::find("rule set", rules, named())?),
    }
}

/// The rules and the seed, if this is the name of a generated battle.
#[doc(hidden)]
pub fn generated_name(name: &str) -> Result<Option<(&str, u64)>, Error> {
    let (head, rest) = name.split_once(':').unwrap_or((name, ""));
    let parts = rest
        .rsplit_once(':')
        .and_then(|(rules, seed)| Some((rules.trim(), seed.trim().parse().ok()?)));
    let usage = "a generated battle is `random:RULES:SEED`, such as `random:scruby:7`";
    let is_generated = head.trim().eq_ignore_ascii_case("random");
    is_generated.then(|| parts.ok_or_else(|| Error::Invalid(usage.into()))).transpose()
}

/// The names of the built-in wargames' rule sets.
pub fn rule_sets() -> impl Iterator<Item = &'static str> {
    wargames().map(|(edition, _)| edition.name)
}

/// Whether this is exactly one of those names.
pub fn is_rule_set(name: &str) -> bool {
    rule_sets().any(|known| known == name)
}

impl Edition {
    /// A built-in rule set by its name, or a rule book by its path.
    pub fn open(rules: &str) -> Result<&'static Self, Error> {
        Ok(entry(rules, Path::new(""))?.0)
    }

    /// A built-in rule set by its name. It never takes the name for a path.
    pub fn named(rules: &str) -> Result<&'static Self, Error> {
        Ok(names::find("rule set", rules, named())?.0)
    }

    /// Whether it comes with Sandtable, unchanged.
    pub fn is_built_in(&self) -> bool {
        RULE_SETS.iter().any(|&(edition, _)| std::ptr::eq(edition, self))
    }
}

/// The exact odds of one shot under a built-in rule set, or the rule book at a path.
///
/// ```
/// use sandtable_engine::{OddsQuery, geometry::Distance, odds};
///
/// let range = Distance::from_inches(10.0).unwrap();
/// let shot = OddsQuery::new(vec!["regulars:closed*8".into()], "spearmen*12".into(), range);
/// let odds = serde_json::to_value(odds("scruby", &shot)?).unwrap();
/// assert_eq!(odds["kills"][2], 1.0);
/// # Ok::<(), sandtable_engine::Error>(())
/// ```
pub fn odds(rules: &str, shot: &OddsQuery) -> Result<Odds, Error> {
    let (edition, engine) = entry(rules, Path::new(""))?;
    if shot.melee && edition.book.is_none() {
        return Err(Error::Invalid(format!(
            "`{}` has a table of odds for fire alone",
            edition.name
        )));
    }
    (engine.odds)(edition, shot)
}

/// The names of the armies that [`army`] can raise under a rule set.
pub fn armies(rules: &str) -> Result<Vec<String>, Error> {
    Edition::open(rules)?.army_names()
}

/// One of those, for no more than so many `points`.
///
/// ```
/// let army = sandtable_engine::army("tafelblitz", "Soviet", 300, 7)?;
/// assert!((280..=300).contains(&army.cost) && army.to_toml().contains("units = ["));
/// # Ok::<(), sandtable_engine::Error>(())
/// ```
pub fn army(rules: &str, name: &str, points: i32, seed: u64) -> Result<Army, Error> {
    Edition::open(rules)?.army(name, points, seed)
}

/// A checked scenario of any rule set, ready to play.
#[derive(Clone)]
pub struct Scenario(AnyGame);

impl Scenario {
    /// The size of the largest file that is read.
    pub const MAX_MEGABYTES: u64 = 2;

    /// The names of the built-in scenarios.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        scenarios().map(|(name, _)| name)
    }

    /// Those of one rule set.
    pub fn built_in_for(rules: &str) -> impl Iterator<Item = &'static str> {
        let entries = RULE_SETS.iter().filter(move |(edition, _)| edition.name == rules);
        entries.flat_map(|(edition, _)| edition.scenarios).map(|&(name, _)| name)
    }

    /// The built-in scenarios without the calibration games.
    pub fn battles() -> impl Iterator<Item = &'static str> {
        wargames().flat_map(|(edition, _)| edition.scenarios).map(|&(name, _)| name)
    }

    /// Whether it is fought on a table, as the calibration games are not.
    pub fn is_battle(&self) -> bool {
        self.parts().0.tabletop
    }

    /// The TOML of a built-in scenario. Nothing is loaded, so this takes no time.
    pub fn built_in_toml(name: &str) -> Option<&'static str> {
        scenarios().find(|&(other, _)| other == name).map(|(_, text)| text)
    }

    /// Loads a built-in scenario, a TOML file, or the battle `random:RULES:SEED`, as
    /// [`for_new_game`](Self::for_new_game) does.
    pub fn load(name: &str) -> Result<Self, Error> {
        let source = Self::toml_of(name, None)?;
        // The tests check the built-in ones.
        match Self::built_in_toml(name) {
            Some(_) => Self::parse(&source),
            None => Self::for_new_game(&source),
        }
    }

    /// As [`parse`](Self::parse), but it refuses a battle that some of its troops would miss for
    /// want of room in their zone, and names them.
    pub fn for_new_game(source: &Source) -> Result<Self, Error> {
        Self::read(source, None, Audits::Room).sound()
    }

    /// The text of any scenario that [`load`](Self::load) takes, unchecked. A relative path is taken
    /// from `folder`, if there is one. Any rule books that it names are copied into the text, which then
    /// stands alone.
    pub fn toml_of(name: &str, folder: Option<&Path>) -> Result<Source, Error> {
        let unknown = match names::find("scenario", name, scenarios()) {
            Ok(text) => return Ok(Source::new(name, text)),
            Err(unknown) => unknown,
        };
        let (given, folder) = (Path::new(name), folder.unwrap_or(Path::new("")));
        let path = folder.join(name);
        if let Some((rules, seed)) = generated_name(name)? {
            let (edition, _) = entry(rules, folder)?;
            let rules = if book::is_path(rules) { rules } else { edition.name };
            return book::enclose(Source::new(name, &edition.generate_as(rules, seed)), folder);
        }
        if !(path.exists() || given.extension().is_some() || given.components().count() > 1) {
            return Err(unknown.into());
        }
        book::enclose(Source::read(&path, Self::MAX_MEGABYTES)?, path.parent().unwrap_or(folder))
    }

    /// The same, where `files` stand in for a folder and go by the last parts of their paths. It reads no file.
    pub fn toml_among(name: &str, files: &[Source]) -> Result<Source, Error> {
        let source = match (book::among(files, name), generated_name(name)?) {
            (Some(file), _) => file.clone(),
            (_, Some((rules, seed))) if book::is_path(rules) => {
                Source::new(name, &book::open_among(rules, files)?.generate_as(rules, seed))
            }
            (_, Some(_)) => Self::toml_of(name, None)?,
            _ if book::is_path(name) => {
                return Err(Error::Invalid(format!(
                    "{name} is not at hand; open it with the other files"
                )));
            }
            _ => Source::new(name, names::find("scenario", name, scenarios())?),
        };
        book::enclose_from(source, files)
    }

    /// Reads the text of a scenario file. If it has faults, this gives the first.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        Self::with_tables(source, None)
    }

    /// As [`parse`](Self::parse), with stored `tables` that outrank the built-in numbers.
    pub fn with_tables(source: &Source, tables: Option<&TableValues>) -> Result<Self, Error> {
        Self::read(source, tables, Audits::None).sound()
    }

    pub(crate) fn read(
        source: &Source,
        tables: Option<&TableValues>,
        audits: Audits,
    ) -> Reading<Self> {
        let header = scenario::rules_of(source, named().map(|(name, it)| (name, it.1)), &BOOKS);
        match header.game {
            Some(engine) => (engine.read)(source, tables, audits).map(Self),
            None => Reading::failed(header.faults),
        }
    }

    /// The JSON Schema of a scenario file, for editors.
    pub fn schema() -> String {
        Self::schema_with(&[])
    }

    /// The same, with the rule books of more scenarios, each under the path that its `rules` gives.
    pub fn schema_with(scenarios: &[Self]) -> String {
        let form = |(edition, engine): Entry| {
            Some((edition.name, (engine.keys)(edition)?, edition.scenarios.first()?.1.into()))
        };
        let mut forms = Vec::from_iter(wargames().filter_map(form));
        let own = Vec::from_iter(scenarios.iter().filter_map(|it| Some((it.book_path()?, it))));
        for (path, scenario) in &own {
            forms.extend(scenario.keys().map(|keys| (&**path, keys, scenario.toml().into())));
        }
        scenario::schema(&forms).to_string()
    }

    fn keys(&self) -> Option<Vec<Key>> {
        (self.parts().0.keys)(self.board().rules)
    }

    /// Its TOML, with comments on every key that it has or could have. Rule books that were copied into it
    /// are left in their own files.
    pub fn commented(&self) -> String {
        let source = Source::new("", self.board().source.own_text());
        let text = self.keys().and_then(|keys| scenario::commented(&source, &keys));
        text.unwrap_or_else(|| self.toml().into())
    }

    /// The name of its rule set.
    pub fn rules(&self) -> &'static str {
        self.board().rules.name
    }

    /// The path by which it names its rule book, if that is not built in.
    pub fn book_path(&self) -> Option<String> {
        book::path_in(&self.board().source)
    }

    /// Whether it names its rule book by this path.
    pub fn has_book_at(&self, path: &str) -> bool {
        self.book_path().is_some_and(|own| own == path)
    }

    /// What another scenario gives as its `rules`, to have the same.
    pub fn rules_as_named(&self) -> String {
        self.book_path().unwrap_or_else(|| self.rules().into())
    }

    /// The text of a generated battle under the same rules.
    pub fn generated(&self, seed: u64) -> Source {
        let rules = self.rules_as_named();
        let text = self.board().rules.generate_as(&rules, seed);
        self.lend_books(Source::new(format!("random:{rules}:{seed}"), &text))
    }

    /// Another scenario's text, with this one's rule books where it names them.
    pub fn lend_books(&self, other: Source) -> Source {
        book::lend(&self.board().source, other)
    }

    /// Its table, objectives and sides.
    pub fn board(&self) -> &Board {
        self.parts().1
    }

    /// The TOML that it was read from.
    pub fn toml(&self) -> &str {
        self.board().toml()
    }

    /// The game at its start, if `G` is its rule set.
    pub fn game<G: RuleSet>(&self) -> Result<G, Error> {
        let ((_, board, game), rules) = (self.parts(), self.rules());
        game.downcast_ref().cloned().ok_or_else(|| {
            Error::Invalid(format!("{} is a game of `{rules}`, which has another type", board.name))
        })
    }
}
