//! Events in plain words, and for those who draw them. An event may come from a file, so none of its
//! numbers is trusted, and only the scenario is read.

use super::{Battle, Event, Formation, Parts};
use crate::geometry::{Distance, Path, Places, Point, Scale};
use crate::{Gist, Happening, Side, UnitId};

/// `1 log`, `2 logs`.
pub fn count(number: impl Into<i64>, thing: &str) -> String {
    let number = number.into();
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// A rule set's own events, told.
pub trait Narrating: Parts {
    /// An event in plain words; nothing for a detail that a later event sums up.
    fn narrate(game: &Battle<Self>, event: &Self::Event) -> String;

    /// What kind of thing it is, and whom it concerns.
    fn gist(game: &Battle<Self>, event: &Self::Event) -> Gist;
}

impl<R: Parts> Battle<R> {
    /// The name of a side.
    pub fn side_name(&self, side: Side) -> &str {
        &self.fixed.board.sides[side].name
    }

    /// " in square" and the like, for troops that have more than one formation.
    pub fn drawn_up(&self, unit: UnitId, formation: impl Into<Option<Formation>>) -> String {
        let has_choice =
            self.fixed.roster.get(unit.index()).is_none_or(|profile| profile.formations.len() > 1);
        formation
            .into()
            .filter(|_| has_choice)
            .map_or(String::new(), |formation| format!(" in {}", formation.phrase()))
    }

    /// The length of a path, as it is told.
    pub fn length_of(&self, from: Point, path: &Path) -> Distance {
        let table = self.table();
        Distance(
            path.legs(from).map(|(from, to)| table.clamp(from).distance(table.clamp(to)).0).sum(),
        )
        .rounded()
    }
}

impl<R: Narrating> Battle<R> {
    pub(super) fn tell(&self, event: &Event<R::Event>) -> String {
        let (board, name) = (&self.fixed.board, |unit| self.name(unit));
        let stance = |unit, facing: Option<_>, formation, prone| {
            let (formation, prone) =
                (self.drawn_up(unit, formation), if prone { ", prone" } else { "" });
            format!(
                "{formation}{prone}{}",
                facing.map_or(String::new(), |facing| format!(", facing {facing}"))
            )
        };
        match *event {
            Event::Deployed { unit, at, facing, formation } => {
                format!("{} sets up at {at}{}.", name(unit), stance(unit, facing, formation, false))
            }
            Event::Hid { unit, place: Some(place), .. } => {
                format!("{} hides: {}.", name(unit), board.place_name(place))
            }
            Event::Hid { unit, at: Some(at), .. } => format!("{} is hidden at {at}.", name(unit)),
            Event::Hid { unit, .. } => format!("{} is hidden somewhere.", name(unit)),
            Event::StayedAway { unit } => {
                format!("There is no room for {}, which takes no part.", name(unit))
            }
            Event::TurnBegan { turn } => format!("--- Turn {turn} of {} ---", board.turns),
            Event::Moved { unit, from, path, facing, formation, prone } => {
                let (how, end) = (stance(unit, facing, formation, prone), path.end());
                // The bends of a path are on the map, and their squares say little.
                let bends = path
                    .points()
                    .iter()
                    .rev()
                    .skip(1)
                    .rev()
                    .filter(|_| Scale::in_use().places != Places::Squares);
                let bends: String = bends.map(|bend| format!(" via {bend}")).collect();
                match self.length_of(from, &path) {
                    Distance::ZERO => format!("{} stands{how}.", name(unit)),
                    length => format!("{} moves {length}{bends} to {end}{how}.", name(unit)),
                }
            }
            Event::BroughtOff { unit, objective, points } => {
                format!(
                    "{} leaves by {}, for {}.",
                    name(unit),
                    board.objective_name(objective),
                    count(points, "point")
                )
            }
            Event::Took { objective, side } => format!(
                "Now holding {}: {}.",
                board.objective_name(objective),
                self.side_name(side)
            ),
            Event::Scored { objective, side, points } => {
                format!(
                    "For {}: {} to {}.",
                    board.objective_name(objective),
                    count(points, "point"),
                    self.side_name(side)
                )
            }
            Event::Ended { points } => {
                let [first, second] =
                    Side::BOTH.map(|side| format!("{} {}", self.side_name(side), points[side]));
                format!("The battle is over: {first}, {second}.")
            }
            Event::Own(ref own) => R::narrate(self, own),
        }
    }

    pub(super) fn gist_of(&self, event: &Event<R::Event>) -> Gist {
        use Happening::*;
        match *event {
            Event::TurnBegan { .. } | Event::Ended { .. } => Gist::new(Heading, 0),
            Event::Deployed { unit, .. } | Event::StayedAway { unit } => {
                Gist::new(Move, 0).of(unit)
            }
            Event::Hid { unit, .. } => Gist::new(Other, R::CLAUSES.hiding).of(unit),
            Event::Moved { unit, path, .. } => {
                Gist::new(Move, R::CLAUSES.moves).of(unit).along(path)
            }
            Event::BroughtOff { unit, .. } => Gist::new(Score, R::CLAUSES.victory).of(unit),
            Event::Took { .. } | Event::Scored { .. } => Gist::new(Score, R::CLAUSES.victory),
            Event::Own(ref own) => R::gist(self, own),
        }
    }
}
