//! The names by which a plan's file calls the places on the table.
//!
//! A leading "the" is optional, and terrain also goes by its kind. Where several places share a name, an
//! objective comes before terrain, and terrain before a hiding place. `NAME (terrain)` chooses another,
//! and `ford 2` is the second of the fords.

use super::Site;
use crate::Board;
use crate::names::{self, fold};
use crate::scenario::values::written;
use crate::terrain::TerrainKind;

/// The three lists of places on a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Objective,
    Terrain,
    HidingPlace,
}

impl Class {
    const ALL: [Self; 3] = [Self::Objective, Self::Terrain, Self::HidingPlace];

    fn suffix(self) -> &'static str {
        ["(objective)", "(terrain)", "(hiding place)"][self as usize]
    }
}

struct Entry {
    site: Site,
    class: Class,
    /// Its name, or else its kind.
    name: String,
    /// The same, folded and with no article.
    bare: String,
    kind: Option<TerrainKind>,
}

/// Every named place on a board.
pub(super) struct Places<'a> {
    board: &'a Board,
    entries: Vec<Entry>,
}

/// A name with its case, separators and article ironed out.
fn bare(name: &str) -> String {
    let folded = fold(name);
    folded.strip_prefix("the-").map_or(folded.clone(), String::from)
}

impl<'a> Places<'a> {
    pub(super) fn of(board: &'a Board) -> Self {
        let entry = |site: Site, class, kind| {
            let name = site.name(board);
            Entry { site, class, bare: bare(&name), name, kind }
        };
        let objectives = (0..board.objectives.len()).map(Site::Objective);
        let features = board.terrain.features().iter().zip((0..).map(Site::Feature));
        let hiding_places = (0..board.hiding_places.len()).map(Site::HidingPlace);
        let entries = objectives
            .map(|site| entry(site, Class::Objective, None))
            .chain(features.map(|(it, site)| entry(site, Class::Terrain, Some(it.kind))))
            .chain(hiding_places.map(|site| entry(site, Class::HidingPlace, None)));
        Self { board, entries: entries.collect() }
    }

    /// The places of one class that best answer to a name. The `likeliest` class comes before the others.
    fn called(&self, text: &str, only: Option<Class>, likeliest: Class) -> Vec<&Entry> {
        let (folded, bare) = (fold(text), bare(text));
        let kind = TerrainKind::parse(&bare).ok();
        let rank = |entry: &Entry| {
            let named = entry.bare == bare;
            let fits = only.is_none_or(|only| only == entry.class)
                && (named || (kind.is_some() && entry.kind == kind));
            let loosely = !named || fold(&entry.name) != folded;
            // A kind takes in all terrain of that kind, whether or not it has a name.
            let closeness = if kind.is_some() { (false, false) } else { (!named, loosely) };
            fits.then_some((closeness, entry.class != likeliest, entry.class))
        };
        let best = self.entries.iter().filter_map(rank).min();
        let mut found =
            Vec::from_iter(self.entries.iter().filter(|it| best.is_some() && rank(it) == best));
        // But one that its author called "the bridge" is the one that is meant.
        let features = self.board.terrain.features();
        let christened = |entry: &Entry| {
            matches!(entry.site, Site::Feature(number) if features[number].name.is_some())
                && fold(&entry.name) == folded
        };
        if found.iter().filter(|entry| christened(entry)).count() == 1 {
            found.retain(|entry| christened(entry));
        }
        found
    }

    /// The place with this name, or what is wrong with the name.
    pub(super) fn find(&self, text: &str, likeliest: Class) -> Result<Site, String> {
        for class in [likeliest, Class::Objective] {
            if let [entry] = self.called(text, None, class)[..] {
                return Ok(entry.site);
            }
        }
        let text = text.trim();
        let qualified = Class::ALL.map(|class| Some((text.strip_suffix(class.suffix())?, class)));
        let (name, only) = match qualified.into_iter().flatten().next() {
            Some((name, class)) => (name.trim_end(), Some(class)),
            None => (text, None),
        };
        let numbered = || {
            let (name, number) = name.rsplit_once([' ', '-', '_'])?;
            let alike = self.called(name, only.or(Some(Class::Terrain)), likeliest);
            alike.get(number.parse::<usize>().ok()?.checked_sub(1)?).map(|entry| entry.site)
        };
        match self.called(name, only, likeliest)[..] {
            [entry] => Ok(entry.site),
            [] => numbered().ok_or_else(|| self.unknown(text)),
            ref several => {
                let choice = |(number, entry): (usize, &&Entry)| {
                    let suffix =
                        if entry.class == Class::Terrain { "" } else { entry.class.suffix() };
                    let label = format!("{name} {number} {suffix}");
                    format!(
                        "`{}` at {}",
                        label.trim_end(),
                        written(entry.site.circle(self.board).0)
                    )
                };
                let choices = Vec::from_iter((1..).zip(several).take(8).map(choice)).join(", ");
                Err(format!(
                    "{} places are called `{name}`; give a point, or one of: {choices}",
                    several.len()
                ))
            }
        }
    }

    fn unknown(&self, text: &str) -> String {
        let mut known = Vec::new();
        for entry in &self.entries {
            known.extend(Some(&entry.name).filter(|name| !known.contains(name)));
        }
        let is_point = text.split(',').all(|part| part.trim().parse::<f32>().is_ok());
        match names::find("place", text, known.iter().map(|name| (name, ()))) {
            _ if is_point => "a point is [x, y], without quotes".into(),
            Err(unknown) => unknown.to_string(),
            Ok(()) => format!("unknown place `{text}`"),
        }
    }

    /// The plainest name that finds a place again. A point or a zone has none.
    pub(super) fn name_of(&self, site: Site, likeliest: Class) -> Option<String> {
        let Entry { name, class, .. } = self.entries.iter().find(|entry| entry.site == site)?;
        let alike = self.called(name, Some(*class), likeliest);
        let number = alike.iter().position(|entry| entry.site == site).map_or(0, |index| index + 1);
        let suffix = class.suffix();
        let short = name.strip_prefix("the ").unwrap_or(name);
        let names = [
            name.clone(),
            format!("{name} {suffix}"),
            format!("{short} {number}"),
            format!("{name} {number}"),
            format!("{name} {number} {suffix}"),
            format!("{short} {number} {suffix}"),
        ];
        let in_kind = (1..=self.entries.len()).map(|number| format!("{short} {number} {suffix}"));
        names.into_iter().chain(in_kind).find(|name| self.find(name, likeliest) == Ok(site))
    }
}
