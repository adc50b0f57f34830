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

/// The text, to begin a sentence. A name such as `uThulwana` keeps its own capital.
pub fn capital(text: &str) -> String {
    if text.split(' ').next().is_some_and(|word| word.contains(char::is_uppercase)) {
        return text.into();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A rule set's own events, told.
pub trait Narrating: Parts {
    /// Whether its own events count the strength that
    /// [`Correcting::set_strength`](super::Correcting::set_strength) takes away.
    const TELLS_CORRECTIONS: bool = false;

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
        let incident = |number: u8| self.fixed.story.events.get(usize::from(number));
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
            Event::Tried { number, face, happens } => {
                let needs = incident(number).map(|it| format!(", and needs {}", it.chance));
                let (name, needs) = (board.event_name(number), needs.unwrap_or_default());
                format!("“{name}” throws {face}{needs}{}.", if happens { "" } else { ": not now" })
            }
            Event::Happened { number, .. } => {
                incident(number).map_or(String::new(), |it| it.announce(board))
            }
            Event::Mustered { number, units } => {
                format!(
                    "For “{}”, {} can be spared.",
                    board.event_name(number),
                    count(units, "unit")
                )
            }
            Event::Arrived { unit, at, facing } => {
                format!("{} arrives at {at}{}.", name(unit), stance(unit, facing, None, false))
            }
            Event::Withdrew { unit } => format!("{} leaves the field.", name(unit)),
            Event::Defected { unit, becomes } => {
                let side = self.side_name(board.side_of(becomes));
                format!("{} goes over to {side}, as {}.", name(unit), board.tag(becomes))
            }
            Event::Displaced { unit, to, .. } => format!("{} is driven out, to {to}.", name(unit)),
            Event::Bombarded { at, radius } => format!("Shells fall within {radius} of {at}."),
            Event::Shelled { unit, lost: 0, .. } => format!("  {} is unharmed.", name(unit)),
            Event::Shelled { unit, .. } if R::TELLS_CORRECTIONS => {
                format!("  {} is hit.", name(unit))
            }
            Event::Shelled { unit, left: 0, .. } => format!("  {} is wiped out.", name(unit)),
            Event::Shelled { unit, lost, left } => {
                format!("  {} loses {lost}, and has {left} left.", name(unit))
            }
            Event::RanOut { unit } => format!("{} has fired its last ammunition.", name(unit)),
            Event::Lull { side } => {
                format!("{} has nobody in the field, but more may come.", self.side_name(side))
            }
            Event::Decided { victory, way } => {
                let victory = self.fixed.story.victories.get(usize::from(victory));
                victory.map_or(String::new(), |victory| victory.proclaim(board, way))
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
            Event::Hid { unit, .. } => Gist::new(Other, self.edition().clauses.hiding).of(unit),
            Event::Moved { unit, path, .. } => {
                Gist::new(Move, self.edition().clauses.moves).of(unit).along(path)
            }
            Event::BroughtOff { unit, .. } => {
                Gist::new(Score, self.edition().clauses.victory).of(unit).departing()
            }
            Event::Took { .. } | Event::Scored { .. } => {
                Gist::new(Score, self.edition().clauses.victory)
            }
            Event::Tried { happens, .. } => {
                Gist::new(Other, 0).giving(if happens { "yes" } else { "no" })
            }
            Event::Happened { .. } | Event::Decided { .. } => Gist::new(Story, 0),
            Event::Mustered { .. } | Event::Lull { .. } | Event::Bombarded { .. } => {
                Gist::new(Other, 0)
            }
            Event::Arrived { unit, .. } => Gist::new(Move, 0).of(unit),
            Event::Withdrew { unit } => Gist::new(Move, 0).of(unit).departing(),
            Event::Defected { unit, becomes } => {
                Gist::new(Other, 0).of(unit).at(becomes).departing()
            }
            Event::Displaced { unit, to, .. } => Gist::new(Move, 0).of(unit).along(Path::to(to)),
            Event::Shelled { unit, lost, .. } => {
                let kind = if lost > 0 { Loss } else { Other };
                let counted = if R::TELLS_CORRECTIONS { 0 } else { lost };
                Gist::new(kind, 0).of(unit).losing(counted).by("bombardment").giving(lost)
            }
            Event::RanOut { unit } => Gist::new(Other, 0).of(unit),
            Event::Own(ref own) => R::gist(self, own),
        }
    }
}
