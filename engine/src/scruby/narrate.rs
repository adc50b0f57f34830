//! Events in plain words, with every die.

use super::event::{Cause, OwnEvent};
use super::parts::{Scruby, ScrubyRules};
use super::troops::Troop;
use crate::battlefield::{Narrating, count};
use crate::geometry::Path;
use crate::{Gist, Happening, Side};

impl Narrating for ScrubyRules {
    fn narrate(game: &Scruby, event: &OwnEvent) -> String {
        let board = &game.fixed.board;
        let (name, side) = (|unit| game.name(unit), |side| game.side_name(side));
        let (first, second) = (side(Side::First), side(Side::Second));
        let (hiding, stands_of) =
            (|place: u8| board.place_name(place), |stands: u8| count(stands, "stand"));
        match *event {
            OwnEvent::Initiative { dice: [a, b] } => {
                format!(
                    "Initiative: {first} {a}, {second} {b}{}.",
                    if a == b { "; throw again" } else { "" }
                )
            }
            OwnEvent::MovesFirst { side: mover } => format!("First to move: {}.", side(mover)),
            OwnEvent::Charged { unit, target, at, face, formation } => format!(
                "{} charges{} to {at}, against the {} of {}.",
                name(unit),
                game.drawn_up(unit, formation),
                face.name(),
                name(target)
            ),
            OwnEvent::FellBack { unit, to } => {
                format!("{} falls back to {to} rather than fight.", name(unit))
            }
            OwnEvent::Emerged { unit, place } => {
                format!("{} comes out of hiding: {}!", name(unit), hiding(place))
            }
            OwnEvent::Found { unit, place, at } => {
                format!("{} is discovered at {at}: {}!", name(unit), hiding(place))
            }
            OwnEvent::Searched { place } => format!("Nobody is hiding here: {}.", hiding(place)),
            OwnEvent::Ambushed { unit, place, victim, .. } => {
                format!("Ambush! {} falls on {}: {}.", name(unit), name(victim), hiding(place))
            }
            OwnEvent::Attacked { unit, target, stands: 0, .. } => {
                format!("{} has no stands free to fight {}.", name(unit), name(target))
            }
            OwnEvent::Attacked { unit, target, stands, cause, sheltered } => {
                let thrown = game
                    .fixed
                    .roster
                    .get(unit.index())
                    .is_some_and(|profile| profile.troop == Troop::Spearmen);
                let verb = match cause {
                    Cause::Fire if thrown => "throws spears at",
                    Cause::Artillery | Cause::Fire => "fires at",
                    Cause::Melee => "fights",
                    Cause::Ambush => "strikes first at",
                };
                let shelter = match (sheltered, cause) {
                    (false, _) => "",
                    (true, Cause::Artillery) => ", for less effect against its cover or open order",
                    (true, _) => ", for less effect against its cover",
                };
                format!(
                    "{} {verb} {} with {}{shelter}.",
                    name(unit),
                    name(target),
                    stands_of(stands)
                )
            }
            OwnEvent::Losses { unit, cause, sure, chance, die, lost, left } => {
                let cause = match cause {
                    Cause::Artillery => "to artillery",
                    Cause::Fire => "to fire",
                    Cause::Melee => "in the melee",
                    Cause::Ambush => "to the ambush",
                };
                let dice = die.map_or(String::new(), |die| {
                    format!(" ({sure} certain; one more on {chance} or less, D100 shows {die})")
                });
                let left =
                    if left == 0 { "it is destroyed".to_owned() } else { format!("{left} left") };
                format!("{} loses {} {cause}{dice}; {left}.", name(unit), stands_of(lost))
            }
            OwnEvent::Tested { unit, die, stood: true, .. } => {
                format!("{} throws {die} under fire, and stands.", name(unit))
            }
            OwnEvent::Tested { unit, die, running, .. } => {
                format!(
                    "{} throws {die} under fire, and fails: {} must run.",
                    name(unit),
                    stands_of(running)
                )
            }
            OwnEvent::Morale { cause, leaders, values, dice, totals } => {
                let sum = |side: Side| {
                    let (leader, multiplier) = (
                        board.tag(leaders[side]),
                        totals[side].checked_div(values[side]).unwrap_or(0),
                    );
                    format!(
                        "{leader}'s side throws {}, so {} × {multiplier} = {}",
                        dice[side], values[side], totals[side]
                    )
                };
                let fight = if cause == Cause::Melee { "melee" } else { "fire fight" };
                let tie = if totals[0] == totals[1] { " A tie: both stay." } else { "" };
                format!(
                    "Morale after the {fight}: {}; {}.{tie}",
                    sum(Side::First),
                    sum(Side::Second)
                )
            }
            OwnEvent::Stayed { unit } => {
                format!("{} holds its ground: natives go by their own test under fire.", name(unit))
            }
            OwnEvent::Broke { unit } => format!("{} will not stand against cavalry.", name(unit)),
            OwnEvent::Split { unit, body, stands } => {
                format!(
                    "{} of {} break away, as {}.",
                    stands_of(stands),
                    name(unit),
                    board.tag(body)
                )
            }
            OwnEvent::Retired { unit, from, to } if from == to => {
                format!("{} cannot retire, and is shaken where it stands.", name(unit))
            }
            OwnEvent::Retired { unit, from, to } => {
                format!(
                    "{} retires {} to {to}, shaken.",
                    name(unit),
                    game.length_of(from, &Path::to(to))
                )
            }
            OwnEvent::Fled { unit, stands } => {
                format!("{} retires off the table: {} lost.", name(unit), stands_of(stands))
            }
            OwnEvent::Rejoined { unit, stands, at } => {
                format!("{} is one body again, with {} at {at}.", name(unit), stands_of(stands))
            }
        }
    }

    fn gist(_: &Scruby, event: &OwnEvent) -> Gist {
        use Happening::*;
        let gist = Gist::new;
        match *event {
            OwnEvent::Initiative { .. } | OwnEvent::MovesFirst { .. } => gist(Other, 2),
            OwnEvent::Charged { unit, target, .. } => gist(Melee, 14).of(unit).at(target),
            OwnEvent::FellBack { unit, .. } => gist(Move, 15).of(unit),
            OwnEvent::Emerged { unit, .. } | OwnEvent::Found { unit, .. } => {
                gist(Discovery, 17).of(unit)
            }
            OwnEvent::Searched { .. } => gist(Discovery, 17),
            OwnEvent::Ambushed { unit, victim, .. } => gist(Discovery, 17).of(unit).at(victim),
            OwnEvent::Attacked { unit, target, cause, .. } => match cause {
                Cause::Artillery => gist(Fire, 18),
                Cause::Fire => gist(Fire, 7),
                Cause::Melee | Cause::Ambush => gist(Melee, 7),
            }
            .of(unit)
            .at(target),
            OwnEvent::Losses { unit, lost, cause, .. } => {
                let cause = ["artillery", "fire", "melee", "ambush"][cause as usize];
                gist(Loss, 7)
                    .of(unit)
                    .losing(lost)
                    .by(cause)
                    .giving(format!("{} lost", count(lost, "stand")))
            }
            OwnEvent::Tested { unit, stood, .. } => {
                gist(Other, 11).of(unit).giving(if stood { "they stand" } else { "they run" })
            }
            OwnEvent::Morale { .. } => gist(Other, 10),
            OwnEvent::Stayed { unit } => gist(Other, 11).of(unit),
            OwnEvent::Broke { unit } => gist(Other, 9).of(unit),
            OwnEvent::Split { unit, .. } | OwnEvent::Rejoined { unit, .. } => {
                gist(Other, 12).of(unit)
            }
            OwnEvent::Retired { unit, .. } => gist(Move, 10).of(unit),
            OwnEvent::Fled { unit, stands } => gist(Loss, 10).of(unit).losing(stands).by("flight"),
        }
    }
}
