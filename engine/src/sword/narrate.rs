//! Events in plain words, with their dice. An event may come from a file, so none is trusted.

use super::odds::CLASSES;
use super::{Event, Fate, Figure, Fixed, Formation, Load, Test};
use crate::geometry::{Distance, Face};
use crate::{Side, UnitId};

/// `1 log`, `2 logs`.
pub(super) fn count(number: impl Into<i64>, thing: &str) -> String {
    let number = number.into();
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// " in square" and the like, for troops that have more than one formation.
pub(super) fn drawn_up(fixed: &Fixed, unit: UnitId, formation: Formation, prone: bool) -> String {
    let has_choice =
        fixed.roster.get(unit.index()).is_none_or(|muster| muster.troop.formations().len() > 1);
    let formation = if has_choice { format!(" in {}", formation.phrase()) } else { String::new() };
    formation + if prone { ", prone" } else { "" }
}

pub(super) fn face_name(face: Face) -> &'static str {
    ["front", "right flank", "rear", "left flank"][face as usize]
}

pub(super) fn load_name(load: Load) -> &'static str {
    ["the tree", "a pair of tusks", "a bundle"][load as usize]
}

pub(super) fn event(fixed: &Fixed, event: &Event) -> String {
    moves(fixed, event)
        .or_else(|| fights(fixed, event))
        .or_else(|| chores(fixed, event))
        .unwrap_or_else(|| course(fixed, event))
}

fn moves(fixed: &Fixed, event: &Event) -> Option<String> {
    let (board, table) = (&fixed.board, fixed.board.terrain.table());
    let name = |unit| board.unit_name(unit);
    Some(match *event {
        Event::Deployed { unit, at, facing, formation } => {
            format!(
                "{} takes its place at {at}{}, facing {facing}.",
                name(unit),
                drawn_up(fixed, unit, formation, false)
            )
        }
        Event::Hid { unit, place: Some(place) } => {
            let place =
                board.hiding_places.get(usize::from(place)).map_or("?", |place| &place.name);
            format!("{} hides: {place}.", name(unit))
        }
        Event::Hid { unit, place: None } => format!("{} is hidden somewhere.", name(unit)),
        Event::StayedAway { unit } => {
            format!("There is no room for {}, which takes no part.", name(unit))
        }
        Event::Threw { unit, dice, dropped: 0, total } => {
            format!("{} throws {dice}D6: {total}.", name(unit))
        }
        Event::Threw { unit, dice, dropped, total } => {
            format!("{} throws {dice}D6 and drops {dropped}: {total}.", name(unit))
        }
        Event::Moved { unit, from, path, facing, formation, prone } => {
            let moved: i32 = path
                .legs(from)
                .map(|(from, to)| table.clamp(from).distance(table.clamp(to)).0)
                .sum();
            let how = drawn_up(fixed, unit, formation, prone);
            let afloat = fixed.boats.contains(&unit);
            match moved {
                _ if afloat => format!(
                    "{} moves {} to {}.",
                    name(unit),
                    Distance((moved + 5) / 10 * 10),
                    path.end()
                ),
                0 => format!("{} is at {}{how}, facing {facing}.", name(unit), path.end()),
                _ => format!(
                    "{} moves {} to {}{how}, facing {facing}.",
                    name(unit),
                    Distance((moved + 5) / 10 * 10),
                    path.end()
                ),
            }
        }
        Event::HeldUp { unit } => {
            format!("{} is held up: there is no room or no way ahead.", name(unit))
        }
        Event::Crept { unit, to: Some(to), .. } => {
            format!("{} moves in secret to {to}.", name(unit))
        }
        Event::Crept { unit, to: None, .. } => format!("{} moves in secret.", name(unit)),
        Event::Showed { unit, at, .. } => format!("{} is seen at {at}!", name(unit)),
        Event::Ran { unit, from, to } if from == to => {
            format!("{} is shaken, and cannot get away.", name(unit))
        }
        Event::Ran { unit, to, .. } => format!("{} runs to {to}, shaken.", name(unit)),
        Event::Fled { unit, figures } => {
            format!("{} flees the field: {} lost.", name(unit), count(figures, "figure"))
        }
        Event::Detached { unit, body, figures, .. } => {
            format!("{} detaches {} as {}.", name(unit), count(figures, "figure"), board.tag(body))
        }
        Event::Rejoined { body, unit } => format!("{} rejoins {}.", name(body), board.tag(unit)),
        Event::Boarded { unit, boat } => format!("{} goes aboard {}.", name(unit), name(boat)),
        Event::Landed { unit, boat } => format!("{} leaves {}.", name(unit), name(boat)),
        _ => return None,
    })
}

fn tested(who: String, test: Test, thrown: u8, needs: i8, passed: bool) -> String {
    let (task, outcomes) = match test {
        Test::Obey => ("to move with no leader", ["it stays where it is", "it obeys"]),
        Test::Close => ("to close", ["it flinches, and is pinned", "it closes"]),
        Test::Stand => ("to stand", ["it breaks", "it stands"]),
        Test::Rally => ("to rally", ["it fails", "it rallies"]),
        Test::Critical => ("for critical morale", ["it breaks", "it holds"]),
        Test::Major => ("for its army's morale", ["every unit is shaken", "the army holds"]),
        Test::Unjam => ("to clear the jam", ["it is still jammed", "it is clear"]),
        Test::Steam => ("for steam", ["it lies still", "it gets under way"]),
        Test::Sabotage => ("to sabotage the launch", ["nothing breaks", "it succeeds"]),
        Test::Repair => ("to repair the launch", ["it fails", "it succeeds"]),
        Test::Smash => ("to smash the gate", ["it can be shut again", "it is smashed for good"]),
    };
    let bound = if matches!(test, Test::Sabotage | Test::Repair) { "more" } else { "less" };
    format!(
        "{who} throws {thrown} {task}, needing {needs} or {bound}: {}.",
        outcomes[usize::from(passed)]
    )
}

fn fights(fixed: &Fixed, event: &Event) -> Option<String> {
    let board = &fixed.board;
    let name = |unit| board.unit_name(unit);
    Some(match *event {
        Event::Tested { unit, test, thrown, needs, passed } => {
            tested(name(unit), test, thrown, needs, passed)
        }
        Event::Charged { unit, target } => format!("{} charges {}!", name(unit), name(target)),
        Event::FellShort { unit } => format!("The charge of {} falls short.", name(unit)),
        Event::Closed { unit, target, face } => {
            format!("{} is locked with the {} of {}.", name(unit), face_name(face), name(target))
        }
        Event::Fired { unit, target, dice, pistols, class, needs, hits } => {
            let class = CLASSES.get(usize::from(class).wrapping_sub(1)).unwrap_or(&"?");
            let pistols = if pistols > 0 {
                format!(" and {}", count(pistols, "pistol"))
            } else {
                String::new()
            };
            format!(
                "{} fires at {}, class {class}: {dice}D20 needing {needs}{pistols}; {}.",
                name(unit),
                name(target),
                count(hits, "hit")
            )
        }
        Event::Jammed { unit } => format!("{} jams.", name(unit)),
        Event::Casualty { unit, card, figure, fate } => {
            let keys = fixed.roster.get(unit.index()).map(|muster| &muster.key_figures[..]);
            let who = match (figure, keys) {
                (Figure::Leader, _) => "a leader",
                (Figure::Key, Some([only])) => only,
                (Figure::Key, _) => "a key figure",
                (Figure::Ranker, _) => "a man",
                (Figure::Bearer, _) => "a bearer",
            };
            let fate = if fate == Fate::Finished {
                ", already wounded, is killed"
            } else if fate == Fate::Killed {
                " is killed"
            } else {
                " is wounded"
            };
            format!(
                "  {}: {who} of {}{fate}.",
                card.map_or("a pistol shot".into(), |card| card.to_string()),
                board.tag(unit)
            )
        }
        Event::Melee { figures: [first, second] } => {
            format!(
                "Close combat. Figures within reach: {} {first}, {} {second}.",
                board.sides[0].name, board.sides[1].name
            )
        }
        Event::Duel { .. } => String::new(),
        Event::Fought { unit, killed, wounded, ran, beaten } => {
            format!(
                "  {}: {killed} killed, {wounded} wounded, {ran} ran{}.",
                name(unit),
                if beaten { "; it is beaten" } else { "" }
            )
        }
        Event::DroppedBack { unit } => format!("{} drops back from the palisade.", name(unit)),
        Event::Destroyed { unit } => format!("{} has nobody fit left.", name(unit)),
        Event::Helpless { unit, figures, at } => {
            format!("{} leaves {figures} wounded lying at {at}.", name(unit))
        }
        Event::Shut { gate, side } => {
            let known = usize::from(gate) < fixed.field.gates.len();
            let at = if known {
                format!(" at {}", fixed.field.gate_middle(gate))
            } else {
                String::new()
            };
            format!("The gate{at} is shut against {}.", board.sides[!side].name)
        }
        Event::Barred { unit, .. } => format!("{} holds the gate shut.", name(unit)),
        Event::Crashed { unit, dice: [a, b], totals: [ours, theirs], broke_in, .. } => {
            let result = if broke_in { "it bursts open" } else { "it holds" };
            format!(
                "{} crashes the gate: dice {a} and {b}, totals {ours} to {theirs}; {result}.",
                name(unit)
            )
        }
        _ => return None,
    })
}

fn chores(fixed: &Fixed, event: &Event) -> Option<String> {
    let name = |unit| fixed.board.unit_name(unit);
    Some(match *event {
        Event::Supplied { unit, volleys, cut_off: true, .. } => format!(
            "{} is cut off from its train, with fire for {}.",
            name(unit),
            count(volleys, "turn")
        ),
        Event::Supplied { unit, thrown, volleys, .. } => format!(
            "{} throws {thrown}: each man has {}.",
            name(unit),
            count(volleys, "throwing spear")
        ),
        Event::Abandoned { unit, figures } => format!("{} abandons {figures} wounded.", name(unit)),
        Event::Stowed { unit, wagon, figures } => {
            format!("{} puts {figures} wounded in {}.", name(unit), name(wagon))
        }
        Event::Unstowed { unit, figures } => {
            format!("{} takes {figures} wounded out of the wagon.", name(unit))
        }
        Event::Healed { unit, figures } => {
            format!("The nurse returns {} of {} to duty.", count(figures, "figure"), name(unit))
        }
        Event::Sabotaged { launch, damage, .. } => {
            format!("{} is sabotaged, and needs {}.", name(launch), count(damage, "repair"))
        }
        Event::Repaired { launch, damage: 0, .. } => {
            format!("{} is in working order again.", name(launch))
        }
        Event::Repaired { launch, damage, .. } => {
            format!("{} still needs {}.", name(launch), count(damage, "repair"))
        }
        Event::TookLogs { unit, logs } => {
            format!("{} takes {} from the woodlot.", name(unit), count(logs, "log"))
        }
        Event::Stoked { unit, launch, logs, fuel } => format!(
            "{} loads {} into {}, which has {fuel}.",
            name(unit),
            count(logs, "log"),
            name(launch)
        ),
        Event::LostLogs { unit, logs } => format!("{} drops {}.", name(unit), count(logs, "log")),
        Event::LoadFell { unit, load, at } => {
            format!("  {} drops {} at {at}.", name(unit), load_name(load))
        }
        Event::PickedUp { unit, load } => format!("{} picks up {}.", name(unit), load_name(load)),
        Event::Captured { unit: Some(unit), load, points } => {
            format!("{} carries off {}: {points} points.", name(unit), load_name(load))
        }
        Event::Captured { unit: None, load, points } => {
            format!("Left behind, {} counts as captured: {points} points.", load_name(load))
        }
        Event::Relieved { unit } => {
            format!("{} reaches the station. Its people may leave.", name(unit))
        }
        Event::Rescued { unit, hunters, bearers, loads, points } => {
            format!(
                "Carried clear with {}: {}, {} and {}; {points} points.",
                name(unit),
                count(hunters, "hunter"),
                count(bearers, "bearer"),
                count(loads, "load")
            )
        }
        Event::Stranded { hunters, points: 0, .. } => {
            format!("Left behind, and scoring for nobody: {}.", count(hunters, "hunter"))
        }
        Event::Stranded { hunters, points, .. } => format!(
            "Left ashore, and counted as killed: {}; {points} points.",
            count(hunters, "hunter")
        ),
        _ => return None,
    })
}

/// The run of play, and the score.
fn course(fixed: &Fixed, event: &Event) -> String {
    let board = &fixed.board;
    let side = |side: Side| &board.sides[side].name;
    let ground =
        |number: u8| board.objectives.get(usize::from(number)).map_or("?", |goal| &goal.name);
    match *event {
        Event::TurnBegan { turn } => format!("--- Turn {turn} of {}: movement ---", board.turns),
        Event::FireBegan => "--- Fire ---".to_owned(),
        Event::Turned { card, side: Some(owner) } => format!("[{card}: {}]", side(owner)),
        Event::Joker { ends_phase: true } => "[The joker: the phase is over]".to_owned(),
        Event::Joker { ends_phase: false } => "[The joker: the deck is reshuffled]".to_owned(),
        Event::Passed { side: owner } => format!("Pass: {}.", side(owner)),
        Event::BroughtOff { unit, objective, points } => {
            format!("{} leaves by {}: {points} points.", board.unit_name(unit), ground(objective))
        }
        Event::Took { objective, side: taker } => {
            format!("Now holding {}: {}.", ground(objective), side(taker))
        }
        Event::Scored { objective, side: holder, points } => {
            format!("For {}: {} to {}.", ground(objective), count(points, "point"), side(holder))
        }
        Event::NobodySaved { side: rescuers } => {
            format!("Nobody was saved, so the rescue is lost by {}.", side(rescuers))
        }
        Event::Ended { points: [first, second] } => format!(
            "The battle is over: {} {first}, {} {second}.",
            side(Side::First),
            side(Side::Second)
        ),
        _ => String::new(),
    }
}
