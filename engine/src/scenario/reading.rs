//! Reads a file's text into its keys, and holds what comes of reading it.

use super::faults::capped;
use super::file::FORMAT;
use super::values::{number, text};
use super::{Given, Key, Keyed, Keys, Place};
use crate::geometry::Area;
use crate::{Edition, Error, Source, TableValues, keys};
use toml::de::DeTable;

/// All that one reading of a scenario finds.
pub(crate) struct Reading<G> {
    /// What could be made of it. It is fit to play only if there are no faults.
    pub(crate) game: Option<G>,
    /// In the order of the file. There is at least one if there is no game.
    pub(crate) faults: Vec<Error>,
}

impl<G> Reading<G> {
    pub(crate) fn failed(faults: Vec<Error>) -> Self {
        Self { game: None, faults }
    }

    /// Reads the keys of a file, and has `make` make a game of them.
    pub(crate) fn of<T: Keyed>(source: &Source, make: impl FnOnce(T, &Place) -> Option<G>) -> Self {
        Self::read(source, Place::root(), false, make)
    }

    /// The same for a file whose points must lie on a table that another file gave.
    pub(crate) fn on_table<T: Keyed>(
        source: &Source,
        table: Area,
        make: impl FnOnce(T, &Place) -> Option<G>,
    ) -> Self {
        let root = Place::root();
        root.table().set(table);
        Self::read(source, root, false, make)
    }

    fn read<T: Keyed>(
        source: &Source,
        root: Place,
        skimmed: bool,
        make: impl FnOnce(T, &Place) -> Option<G>,
    ) -> Self {
        let tree = match DeTable::parse(source.text()) {
            Ok(tree) => tree,
            Err(error) => return Self::failed(syntax_errors(source, error)),
        };
        let declared = Vec::from_iter(Keys::of::<T>().iter().map(|key| key.name));
        let keys = T::read(&mut Keys::open(tree.get_ref(), &declared, root.clone(), skimmed));
        let game = if root.is_overrun() { None } else { make(keys, &root) };
        Self { game, faults: root.errors(source) }
    }

    pub(crate) fn map<H>(self, map: impl FnOnce(G) -> H) -> Reading<H> {
        Reading { game: self.game.map(map), faults: self.faults }
    }

    /// The game, or else the first fault.
    pub(crate) fn sound(self) -> Result<G, Error> {
        match (self.faults.into_iter().next(), self.game) {
            (None, Some(game)) => Ok(game),
            (fault, _) => Err(fault.unwrap_or(Error::Invalid("this is not a scenario".into()))),
        }
    }
}

/// How much is asked of a battle beyond that it can be played.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Audits {
    None,
    /// Every zone has room for its troops.
    Room,
    /// Every objective can be reached too.
    All,
}

/// A game that is read from a scenario file.
pub(crate) trait Authored: Sized {
    /// The keys of its files, if users write them.
    fn keys(edition: &'static Edition) -> Option<Vec<Key>>;

    /// Reads one, under the `stored` numbers of a record if there are any.
    fn reading(source: &Source, stored: Option<&TableValues>, audits: Audits) -> Reading<Self>;
}

keys! {
    struct Header {
        /// The version of the file's format.
        format: Given<f64> = number(),
        /// The rule set.
        rules: Given<String> = text().required(),
    }
}

/// Which of these rule sets a file is for, or `by_path` if it names a book's file. If there is one, that
/// rule set's own reading finds any faults again.
pub(crate) fn rules_of<T>(
    source: &Source,
    rule_sets: impl IntoIterator<Item = (&'static str, T)>,
    by_path: T,
) -> Reading<T> {
    if source.text().trim_start().starts_with('{') {
        let name = source.name();
        return Reading::failed(vec![Error::Invalid(format!(
            "{name} is not a scenario; open a record with `replay`, or a save with `play --resume`"
        ))]);
    }
    Reading::read(source, Place::root(), true, |Header { format, rules }, _| {
        // The keys of a later format would only seem to be faults.
        if format.or(FORMAT) != FORMAT {
            format.fault(format_args!("this version of Sandtable reads `format = {FORMAT}`"));
            return None;
        }
        match rules.get().is_some_and(|rules| crate::book::is_path(rules)) {
            true => Some(by_path),
            false => rules.choose("rule set", rule_sets),
        }
    })
}

/// The first on each line.
pub(crate) fn syntax_errors(source: &Source, first: toml::de::Error) -> Vec<Error> {
    let (_, mut errors) = DeTable::parse_recoverable(source.text());
    errors.push(first);
    let start = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    errors.sort_by_key(start);
    errors.dedup_by(|later, earlier| {
        !source.text().get(start(earlier)..start(later)).is_some_and(|gap| gap.contains('\n'))
    });
    capped(errors.iter().map(|error| source.bad_syntax(error)))
}
