//! Menu actions and units in plain words.

use super::{Battle, Concealing, Order, OwnOrder, Parts, Strength, Unit, count};
use crate::geometry::{Distance, Facing, Point};
use crate::terrain::TerrainKind;
use crate::{Action, Badge, Forecast, Intent, Key, Presence, Side, Status, Symbol, UnitId};

/// A rule set's own words for its decisions and its units.
pub trait Describing: Concealing + Parts<Order: OwnOrder> {
    /// What the side to act must decide, once the battle has begun.
    fn prompt(game: &Battle<Self>) -> String;

    /// Whether a unit that holds now is holding its fire.
    fn is_firing(_game: &Battle<Self>) -> bool {
        false
    }

    /// The whole of a legal action: any of its own, or one that the usual words would not fit.
    fn describe(
        _game: &Battle<Self>,
        _action: &Action<Order<Self>>,
        _forecast: &Forecast,
    ) -> Option<String> {
        None
    }

    /// What a move is for, where the usual words would not fit.
    fn purpose(_game: &Battle<Self>, _key: Key) -> Option<String> {
        None
    }

    /// What follows the usual words for an action, such as its odds.
    fn remarks(_game: &Battle<Self>, _order: &Order<Self>, forecast: &Forecast) -> String {
        let Forecast { kills, losses, .. } = forecast;
        forecast
            .target
            .map_or(String::new(), |_| format!(": kills about {kills:.1}, loses about {losses:.1}"))
    }

    /// The symbol for a unit's type, where that of its arm would mislead.
    fn symbol(_game: &Battle<Self>, _unit: UnitId) -> Option<Symbol> {
        None
    }

    /// The state of a unit, which is `known` so.
    fn status(_game: &Battle<Self>, _unit: UnitId, _known: &Unit<Self>) -> Vec<Status> {
        Vec::new()
    }

    /// The same at more length, with all else that a player should know of it.
    fn notes(game: &Battle<Self>, unit: UnitId, known: &Unit<Self>) -> Vec<String> {
        Self::status(game, unit, known).into_iter().map(|status| status.name().into()).collect()
    }

    /// Where it is, if the usual words would not fit.
    fn whereabouts(_game: &Battle<Self>, _unit: UnitId, _known: &Unit<Self>) -> Option<String> {
        None
    }

    /// The leaders among its fit figures, if they are told apart.
    fn leaders(_game: &Battle<Self>, _unit: UnitId) -> u8 {
        0
    }

    /// For a play sheet: what bears on its setting up, besides its zone and hiding.
    fn terms(_game: &Battle<Self>, _unit: UnitId) -> Vec<String> {
        Vec::new()
    }

    /// For a play sheet: its numbers, each under a heading.
    fn rates(_game: &Battle<Self>, _unit: UnitId) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// For a play sheet: how those numbers are read, and the rules that are needed in every turn.
    fn reminders(_game: &Battle<Self>) -> Vec<String> {
        Vec::new()
    }

    /// The manners that its moves may have now.
    fn manners(_game: &Battle<Self>, _unit: UnitId) -> Vec<&'static str> {
        Vec::new()
    }
}

impl<R: Parts> Battle<R> {
    /// ", in woods" and the like.
    pub fn ground_in_words(&self, at: Point) -> &'static str {
        use TerrainKind::*;
        let plot = self.fixed.ground.at(at);
        match plot.kind {
            _ if plot.fort.is_some() => ", in a fort",
            _ if plot.bridge.is_some() => ", on a bridge",
            Woods => ", in woods",
            Jungle => ", in jungle",
            Building if plot.defended.is_some() => ", in a defended building",
            Building => ", in a building",
            Ditch => ", in a ditch",
            Wire => ", in the wire",
            Rough => ", in rough ground",
            Road | Bridge => ", on the road",
            _ if plot.slope => ", on a slope",
            _ if plot.contours > 0 => ", on a hill",
            _ => "",
        }
    }

    /// The tags of some units after a label, such as "; can fire on Z1 Z2"; nothing if there are none.
    pub fn listed(&self, label: &str, units: impl Iterator<Item = UnitId>) -> String {
        let tags = Vec::from_iter(units.map(|unit| self.fixed.board.tag(unit)));
        match tags.len() {
            0 => String::new(),
            1..=6 => format!("; {label} {}", tags.join(" ")),
            many => format!("; {label} {many} units"),
        }
    }
}

impl<R: Describing> Battle<R> {
    pub(super) fn question(&self, only_to_begin: bool) -> String {
        match self.decider() {
            None => "The battle is over.".into(),
            Some(_) if self.state.turn > 0 => R::prompt(self),
            Some(_) if only_to_begin => "Everyone is in place.".into(),
            Some(_) => "Set-up: choose a place.".into(),
        }
    }

    fn purpose(&self, key: Key) -> String {
        let (board, other_way, part_way) = (
            &self.fixed.board,
            key.variant & Key::OTHER_WAY != 0,
            key.variant & Key::PART_WAY != 0,
        );
        let (unit, objective, place) = (
            board.tag(UnitId(key.target)),
            board.objective_name(key.target),
            board.place_name(key.target),
        );
        let is_place = usize::from(key.target) < board.hiding_places.len();
        R::purpose(self, key).unwrap_or_else(|| match key.intent {
            Intent::Reform => "Form up".into(),
            Intent::Objective if part_way => format!("Go part of the way to {objective}"),
            Intent::Objective => format!("Make for {objective}"),
            Intent::Road if key.target == Key::NOBODY => "Follow the road".into(),
            Intent::Road => format!("Keep to the road for {objective}"),
            Intent::Approach if key.target == Key::NOBODY => "Advance".into(),
            Intent::Approach => format!("Close on {unit}"),
            Intent::Engage => format!("Go to long range from {unit}"),
            Intent::StandOff if other_way => format!("Keep beyond the range of {unit}"),
            Intent::StandOff if part_way => format!("Keep beyond the good range of {unit}"),
            Intent::StandOff => format!("Keep beyond a charge by {unit}"),
            Intent::Flank => format!("Work round {unit}"),
            Intent::Withdraw => format!("Draw back from {unit}"),
            Intent::Follow | Intent::Rejoin => format!("Go to {unit}"),
            Intent::Hide => format!("Make for {place}"),
            Intent::Scout if is_place => format!("Search {place}"),
            Intent::Scout => "Search the cover".into(),
            Intent::Skirt if is_place => format!("Go round {place}"),
            Intent::Skirt => {
                format!("Bear {} of {objective}", if other_way { "right" } else { "left" })
            }
            Intent::Cover if other_way => "Make for the high ground".into(),
            Intent::Cover => "Make for cover".into(),
            _ => "Move".into(),
        })
    }

    pub(super) fn action_in_words(&self, action: &Action<Order<R>>, forecast: &Forecast) -> String {
        R::describe(self, action, forecast).unwrap_or_else(|| {
            self.headline(action, forecast) + &R::remarks(self, &action.order, forecast)
        })
    }

    fn headline(&self, &Action { key, order }: &Action<Order<R>>, forecast: &Forecast) -> String {
        let looking = |facing: Option<Facing>| {
            facing.map_or(String::new(), |facing| format!(", facing {facing}"))
        };
        match order {
            Order::Begin => "Begin the battle".into(),
            Order::Pass => "Pass".into(),
            Order::Deploy { at, facing, .. } => {
                let hides = forecast.after.is_some_and(|after| after.presence == Presence::Hidden);
                let objective =
                    self.fixed.board.objectives.iter().find(|objective| objective.contains(at));
                let on =
                    objective.map_or(String::new(), |objective| format!(", on {}", objective.name));
                format!(
                    "{} at {at}{}{on}{}",
                    if hides { "Hide" } else { "Set up" },
                    looking(facing),
                    self.ground_in_words(at)
                )
            }
            Order::Hide { place, .. } => format!(
                "Hide at {}: {}",
                self.hiding_place(place).at,
                self.hiding_place(place).name
            ),
            Order::Hold { unit } => match self.state[unit].presence {
                _ if R::is_firing(self) => "Hold fire",
                Presence::Waiting if self.state.turn > 0 => "Wait",
                Presence::Waiting => "Leave it out of the battle",
                Presence::Hidden => "Stay hidden",
                Presence::Aboard => "Stay aboard",
                Presence::Sheltered => "Stay in shelter",
                _ => "Stand",
            }
            .into(),
            Order::Move { unit, path, facing, formation, .. } => {
                let (from, end) = (self.centre(unit), path.end());
                let head = format!("{}{}", self.purpose(key), self.drawn_up(unit, formation));
                match self.length_of(from, &path) {
                    Distance::ZERO => head + &looking(facing),
                    length => format!(
                        "{head}: {length} {} to {end}{}",
                        Facing::between(from, end),
                        self.ground_in_words(end)
                    ),
                }
            }
            Order::Charge { unit, target, formation, .. } => {
                let theirs = &self.state[target];
                let has_faces =
                    R::FACING && theirs.on_table() && theirs.formation != super::Formation::Square;
                let face =
                    format!("the {} of ", theirs.footprint.face_toward(self.centre(unit)).name());
                format!(
                    "Charge {}{}{}",
                    if has_faces { &face } else { "" },
                    self.name(target),
                    self.drawn_up(unit, formation)
                )
            }
            Order::Fire { target, .. } => format!("Fire at {}", self.name(target)),
            Order::Rejoin { .. } if key.intent == Intent::Rejoin => {
                format!("Rejoin {}", self.name(UnitId(key.target)))
            }
            Order::Rejoin { .. } => "Rejoin the rest of the unit".into(),
            Order::Board { boat, .. } => format!("Go aboard {}", self.name(boat)),
            Order::Load { passenger, .. } => format!("Pick up {}", self.name(passenger)),
            Order::Unload { at, .. } => format!("Unload at {at}{}", self.ground_in_words(at)),
            Order::Own(own) => own.outline().name.into(),
        }
    }

    /// All but the name of a unit, as `side` knows it; nothing if it has no part in the game.
    pub fn unit_in_words(&self, unit: UnitId, side: Side) -> Option<String> {
        let (profile, board) = (self.fixed.roster.get(unit.index())?, &self.fixed.board);
        let known = Some(self.known_to(side, unit)).filter(Unit::in_play)?;
        let (at, ground) = (known.at(), self.ground_in_words(known.at()));
        let place = R::whereabouts(self, unit, &known).unwrap_or_else(|| {
            match (known.presence, known.secret.trail()) {
                (Presence::Waiting, _) => "not yet set up".into(),
                (Presence::Aboard, _) => {
                    format!("aboard {}", board.tag(known.lift.unwrap_or(unit)))
                }
                (Presence::Hidden, _) if profile.side == side => {
                    format!(
                        "hidden at {at}{}",
                        known.secret.place().map_or(ground.into(), |place| format!(
                            ": {}",
                            board.place_name(place)
                        ))
                    )
                }
                (Presence::Hidden, Some(trail)) => format!("hidden, last known at {}", trail.at),
                (Presence::Hidden, None) => "hidden".into(),
                _ if R::FACING => format!(
                    "at {at}{}, facing {}{ground}",
                    self.drawn_up(unit, known.formation),
                    known.footprint.facing
                ),
                _ => format!("at {at}{ground}"),
            }
        });
        let strength = (profile.full.total() > 1)
            .then(|| format!("{}, ", count(known.size(), board.rules.strength)));
        let passenger = known.lift.filter(|_| known.presence != Presence::Aboard);
        let notes: String =
            R::notes(self, unit, &known).iter().map(|note| format!("; {note}")).collect();
        let company = self.listed("carrying", passenger.into_iter())
            + &self.listed("in contact with", self.opponents(unit));
        let title = (profile.title != board.bare_name(unit)).then(|| profile.title.clone() + ", ");
        let (title, strength) = (title.unwrap_or_default(), strength.unwrap_or_default());
        Some(format!("{title}{strength}{place}{notes}{company}"))
    }

    pub(super) fn badge_of(&self, unit: UnitId, side: Side) -> Option<Badge> {
        let profile = self.fixed.roster.get(unit.index())?;
        let (known, choice) = (self.known_to(side, unit), profile.formations.len() > 1);
        Some(Badge {
            kind: profile.title.clone(),
            formation: choice.then_some(known.formation),
            formations: profile.formations.iter().filter(|_| choice).copied().collect(),
            manners: R::manners(self, unit),
            full: profile.full.total(),
            status: R::status(self, unit, &known),
            symbol: R::symbol(self, unit),
        })
    }
}
