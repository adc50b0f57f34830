//! Events in plain words. They read only the scenario, and survive any number in an old record.

use super::survival::Fate;
use super::types::Shell;
use super::wording::{factor, modified};
use super::{BridgeState, Event, Fixed, Manner};
use crate::UnitId;

pub(super) fn shell_name(shell: Shell) -> &'static str {
    ["A", "H", "I"][shell as usize]
}

pub(super) fn turns(count: u8) -> String {
    format!("{count} more turn{}", if count == 1 { "" } else { "s" })
}

pub(super) fn event(fixed: &Fixed, event: &Event) -> String {
    let board = &fixed.board;
    let name = |unit: UnitId| board.unit_name(unit);
    let side = |side: crate::Side| &board.sides[side].name;
    let objective = |number: u8| {
        board
            .objectives
            .get(usize::from(number))
            .map_or("an objective", |objective| &objective.name)
    };
    let is_field = |unit: UnitId| {
        fixed.roster.get(unit.index()).is_some_and(|muster| !muster.class.is_troops())
    };
    match *event {
        Event::Deployed { unit, at } => format!("{}: set down at {at}.", name(unit)),
        Event::Hid { unit, at } => {
            let place = at.map_or(String::new(), |at| format!(" at {at}"));
            format!(
                "{}: {}{place}.",
                name(unit),
                if is_field(unit) { "laid in secret" } else { "hidden" }
            )
        }
        Event::StayedAway { unit } => format!("{}: left out of the battle.", name(unit)),
        Event::TurnBegan { turn } => format!("\n--- Turn {turn} of {} ---", board.turns),
        Event::SideBegan { side: who } => format!("-- {}: fire, then movement --", side(who)),
        Event::TimeLimit { side: who, minutes } => {
            format!("{} rolls {minutes}: that many minutes for the move.", side(who))
        }
        Event::Revealed { unit, at, dug, .. } => {
            format!(
                "{} is revealed at {at}{}.",
                name(unit),
                if dug >= fixed.chart.digging_turns { ", dug in" } else { "" }
            )
        }
        Event::MinesFound { field, at, facing, shell } => {
            format!(
                "{} is revealed at {at}: type {}, facing {facing}.",
                name(field),
                shell_name(shell)
            )
        }
        Event::Laid { unit, field } => format!("{} lays {}.", name(unit), name(field)),
        Event::Declared { unit, target, manner, shell } => {
            let verb = match manner {
                Manner::Fire => "fires at".to_owned(),
                Manner::Indirect => "fires over obstacles at".to_owned(),
                Manner::Opportunity => "takes an opportunity shot at".to_owned(),
                Manner::CloseAssault => "close assaults".to_owned(),
                Manner::Overrun => "overruns".to_owned(),
                Manner::Assault => "assaults".to_owned(),
                Manner::Mines => "attacks".to_owned(),
                Manner::Air => format!("comes in with type {} against", shell_name(shell)),
            };
            format!("{} {verb} {}.", name(unit), name(target))
        }
        Event::Attacked { target, at, attack, defence, column, roll, modifier, fate } => format!(
            "  On {} at {at}: {} against {} is {column}. The roll is {roll}{}: {}.",
            name(target),
            factor(attack),
            factor(defence),
            modified(modifier),
            ["no effect", "a pin", "a kill"][fate as usize]
        ),
        Event::TooWeak { target, attack, defence } => {
            format!(
                "  On {}: {} against {} is below 1:4, and is no attack.",
                name(target),
                factor(attack),
                factor(defence)
            )
        }
        Event::Pinned { unit } => format!("  {} is pinned.", name(unit)),
        Event::Steadied { unit } => {
            format!("  {} has an AFV beside it, and is not pinned.", name(unit))
        }
        Event::Rallied { unit } => format!("{} is no longer pinned.", name(unit)),
        Event::Destroyed { unit, points } => {
            let scorer =
                fixed.roster.get(unit.index()).map_or("the enemy", |muster| side(!muster.side));
            format!("  {} is destroyed: {scorer} scores {points}.", name(unit))
        }
        Event::BailedOut { unit, roll, weapon, at } => {
            let weapon =
                weapon.map_or(String::new(), |roll| format!(", and {roll} for its weapon"));
            let result = at.map_or("it is lost".to_owned(), |at| format!("it gets clear to {at}"));
            format!("  {} was aboard and rolls {roll}{weapon}: {result}.", name(unit))
        }
        Event::Smoked { unit, roll, ends: Some([left, right]) } => {
            format!("{} fires smoke, and rolls {roll}: it lies from {left} to {right}.", name(unit))
        }
        Event::Smoked { unit, roll, ends: None } => {
            format!("{} fires smoke, and rolls {roll}: the wind takes it.", name(unit))
        }
        Event::SmokeLifted { side: who } => {
            format!("Last turn's {} smoke blows away.", side(who))
        }
        Event::Demolished { unit, target, left } => {
            format!("{} sets a charge against {}, and has {left} left.", name(unit), name(target))
        }
        Event::Blew { unit, bridge, roll, state } => {
            let bridge = fixed
                .ground
                .bridges
                .get(usize::from(bridge))
                .map_or("a bridge", |bridge| &bridge.name);
            let result = match state {
                BridgeState::Intact => "it stands",
                BridgeState::Weakened => "it will bear only infantry and light weapons",
                BridgeState::Blown => "it is down",
            };
            format!("{} tries to blow {bridge}, and rolls {roll}: {result}.", name(unit))
        }
        Event::Flak { unit, aircraft, roll, fate } => {
            let result = match fate {
                Fate::Unharmed => "a miss",
                Fate::Pinned => "it is driven off",
                Fate::Destroyed => "it is shot down",
            };
            format!("  {} fires at {}, and rolls {roll}: {result}.", name(unit), name(aircraft))
        }
        Event::Moved { unit, from, path } => {
            let bends: String = path
                .points()
                .iter()
                .rev()
                .skip(1)
                .rev()
                .map(|bend| format!(" via {bend}"))
                .collect();
            format!("{} moves off from {from}{bends} for {}.", name(unit), path.end())
        }
        Event::Crept { unit, to } => format!("{} moves unseen to {to}.", name(unit)),
        Event::Halted { unit, at } => format!("  {} gets only as far as {at}.", name(unit)),
        Event::Loaded { unit, passenger } => {
            format!("{} picks up {}.", name(unit), name(passenger))
        }
        Event::Unloaded { unit, passenger, at } => {
            format!("{} sets down {} at {at}.", name(unit), name(passenger))
        }
        Event::Dug { unit, left: 0, .. } => format!("{} is dug in.", name(unit)),
        Event::Dug { unit, left, .. } => format!("{} digs, and needs {}.", name(unit), turns(left)),
        Event::Manned { unit } => format!("{} mans the trenches there.", name(unit)),
        Event::Captured { unit, fort } => format!(
            "{} captures and destroys {}.",
            name(unit),
            if fort { "a fort" } else { "some trenches" }
        ),
        Event::Clearing { unit, field, left: 0 } => {
            format!("{} clears {}.", name(unit), name(field))
        }
        Event::Clearing { unit, field, left } => {
            format!("{} works on {}, and needs {}.", name(unit), name(field), turns(left))
        }
        Event::BroughtOff { unit, objective: exit, points } => {
            format!("{} leaves by {}, for {points}.", name(unit), objective(exit))
        }
        Event::Took { objective: number, side: who } => {
            format!("{} takes {}.", side(who), objective(number))
        }
        Event::Scored { objective: number, side: who, points } => {
            format!("{} scores {points} for {}.", side(who), objective(number))
        }
        Event::Ended { points } => format!(
            "The battle is over: {} {}, {} {}.",
            board.sides[0].name, points[0], board.sides[1].name, points[1]
        ),
    }
}
