//! Events in plain words, with every die. An event may come from a file, so none is trusted.

use super::wording::{drawn_up, face_name, stands_in_words as count};
use super::{Cause, Event, Fixed};
use crate::Side;
use crate::geometry::{Distance, Point};

pub(super) fn event(fixed: &Fixed, event: &Event) -> String {
    let board = &fixed.board;
    let name = |unit| board.unit_name(unit);
    let side = |side: Side| &board.sides[side].name;
    let (first, second) = (side(Side::First), side(Side::Second));
    let hiding =
        |place: u8| board.hiding_places.get(usize::from(place)).map_or("?", |place| &place.name);
    let ground =
        |number: u8| board.objectives.get(usize::from(number)).map_or("?", |goal| &goal.name);
    let length = |from: Point, to: Point| {
        let table = board.terrain.table();
        table.clamp(from).distance(table.clamp(to))
    };
    let drawn_up = |unit, formation| drawn_up(fixed, unit, formation);
    let rounded = |distance: Distance| Distance((distance.0 + 5) / 10 * 10);
    match *event {
        Event::Deployed { unit, at, facing, formation } => {
            format!("{} sets up at {at}{}, facing {facing}.", name(unit), drawn_up(unit, formation))
        }
        Event::Hid { unit, place: Some(place) } => {
            format!("{} hides: {}.", name(unit), hiding(place))
        }
        Event::Hid { unit, place: None } => format!("{} is hidden somewhere.", name(unit)),
        Event::StayedAway { unit } => {
            format!("There is no room for {}, which takes no part.", name(unit))
        }
        Event::TurnBegan { turn } => format!("--- Turn {turn} of {} ---", board.turns),
        Event::Initiative { dice: [a, b] } => {
            format!(
                "Initiative: {first} {a}, {second} {b}{}.",
                if a == b { "; throw again" } else { "" }
            )
        }
        Event::MovesFirst { side: mover } => format!("First to move: {}.", side(mover)),
        Event::Moved { unit, from, path, facing, formation } => {
            let moved = Distance(path.legs(from).map(|(from, to)| length(from, to).0).sum());
            match moved {
                Distance::ZERO => {
                    format!("{} stands{}, facing {facing}.", name(unit), drawn_up(unit, formation))
                }
                _ => format!(
                    "{} moves {} to {}{}, facing {facing}.",
                    name(unit),
                    rounded(moved),
                    path.end(),
                    drawn_up(unit, formation)
                ),
            }
        }
        Event::Charged { unit, target, at, face, formation } => format!(
            "{} charges{} to {at}, against the {} of {}.",
            name(unit),
            drawn_up(unit, formation),
            face_name(face),
            name(target)
        ),
        Event::FellBack { unit, to } => {
            format!("{} falls back to {to} rather than fight.", name(unit))
        }
        Event::Emerged { unit, place } => {
            format!("{} comes out of hiding: {}!", name(unit), hiding(place))
        }
        Event::Found { unit, place, at } => {
            format!("{} is discovered at {at}: {}!", name(unit), hiding(place))
        }
        Event::Searched { place } => format!("Nobody is hiding here: {}.", hiding(place)),
        Event::Ambushed { unit, place, victim, .. } => {
            format!("Ambush! {} falls on {}: {}.", name(unit), name(victim), hiding(place))
        }
        Event::Attacked { unit, target, stands: 0, .. } => {
            format!("{} has no stands free to fight {}.", name(unit), name(target))
        }
        Event::Attacked { unit, target, stands, cause, sheltered } => {
            let thrown = fixed
                .roster
                .get(unit.index())
                .is_some_and(|muster| muster.troop == super::Troop::Spearmen);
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
            format!("{} {verb} {} with {}{shelter}.", name(unit), name(target), count(stands))
        }
        Event::Losses { unit, cause, sure, chance, die, lost, left } => {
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
            format!("{} loses {} {cause}{dice}; {left}.", name(unit), count(lost))
        }
        Event::Tested { unit, die, stood: true, .. } => {
            format!("{} throws {die} under fire, and stands.", name(unit))
        }
        Event::Tested { unit, die, running, .. } => {
            format!(
                "{} throws {die} under fire, and fails: {} must run.",
                name(unit),
                count(running)
            )
        }
        Event::Morale { cause, leaders, values, dice, totals } => {
            let sum = |side: Side| {
                let (leader, multiplier) =
                    (board.tag(leaders[side]), totals[side].checked_div(values[side]).unwrap_or(0));
                format!(
                    "{leader}'s side throws {}, so {} × {multiplier} = {}",
                    dice[side], values[side], totals[side]
                )
            };
            let fight = if cause == Cause::Melee { "melee" } else { "fire fight" };
            let tie = if totals[0] == totals[1] { " A tie: both stay." } else { "" };
            format!("Morale after the {fight}: {}; {}.{tie}", sum(Side::First), sum(Side::Second))
        }
        Event::Stayed { unit } => {
            format!("{} holds its ground: natives go by their own test under fire.", name(unit))
        }
        Event::Broke { unit } => format!("{} will not stand against cavalry.", name(unit)),
        Event::Split { unit, body, stands } => {
            format!("{} of {} break away, as {}.", count(stands), name(unit), board.tag(body))
        }
        Event::Retired { unit, from, to } if from == to => {
            format!("{} cannot retire, and is shaken where it stands.", name(unit))
        }
        Event::Retired { unit, from, to } => {
            format!("{} retires {} to {to}, shaken.", name(unit), rounded(length(from, to)))
        }
        Event::Fled { unit, stands } => {
            format!("{} retires off the table: {} lost.", name(unit), count(stands))
        }
        Event::Rejoined { unit, stands, at } => {
            format!("{} is one body again, with {} at {at}.", name(unit), count(stands))
        }
        Event::BroughtOff { unit, objective, points } => {
            format!("{} is brought off by {}, for {points} points.", name(unit), ground(objective))
        }
        Event::Took { objective, side: taker } => {
            format!("{} is now held by: {}.", ground(objective), side(taker))
        }
        Event::Scored { objective, side: holder, points } => {
            format!("{}: {} +{points}.", ground(objective), side(holder))
        }
        Event::Ended { points: [a, b] } => {
            format!("The battle is over: {first} {a}, {second} {b}.")
        }
    }
}
