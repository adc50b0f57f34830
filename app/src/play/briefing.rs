//! What a player is told about the battle and how it stands.

use sandtable_engine::{Board, Goal, Hiding, Presence, RuleSet, Side, UnitId, View};

/// Prose is wrapped to this many columns.
const WIDTH: usize = 100;

pub(super) fn briefing(board: &Board, side: Side, opponent: &str) -> String {
    let (own, enemy) = (&board.sides[side], &board.sides[!side]);
    let mut text = format!("{}\n\n{}\n\n", board.title, textwrap::fill(&board.briefing, WIDTH));
    text +=
        &format!("You command: {}. The enemy: {}, played by {opponent}.\n", own.name, enemy.name);
    text += &format!(
        "The battle lasts {} turns. Points come from objectives and from enemy losses.",
        board.turns
    );
    if let Some(zone) = own.zone {
        text += &format!("\nYour set-up zone runs from {} to {}.", zone.min, zone.max);
    }
    text
}

/// The objectives, the places that may hide troops, and every unit.
pub(super) fn situation<G: RuleSet>(view: View<G>) -> String {
    let board = view.board();
    let name = |side: Side| &board.sides[side].name;
    let mut lines = vec!["Objectives:".to_owned()];
    for (number, objective) in board.objectives.iter().enumerate() {
        let pays = match objective.goal {
            Goal::Hold { at_end, each_turn, .. } => {
                let each = if each_turn > 0 {
                    format!(" and {each_turn} each turn")
                } else {
                    String::new()
                };
                let holder = view.holder(number).map_or("nobody", |side| name(side));
                format!("{at_end} points at the end{each}; held by {holder}")
            }
            Goal::Exit { side, each, .. } => {
                format!("an exit for {}, {each} points a stand", name(side))
            }
            _ => String::new(),
        };
        lines.push(format!(
            "  *{} {}, within {} of {}: {pays}",
            number + 1,
            objective.name,
            objective.radius,
            objective.at
        ));
    }
    let places = super::map::hiding_places(view).map(|(number, place)| {
        let kind = match place.kind {
            Hiding::Ambush => format!("ambush within {}", place.radius),
            Hiding::BehindHill => "found when seen".to_owned(),
            _ => "off the table".to_owned(),
        };
        format!("  ?{} {}, at {}: {}; {kind}", number + 1, place.name, place.at, name(place.side))
    });
    let places: Vec<_> = places.collect();
    lines.extend((!places.is_empty()).then(|| "Possible hiding places:".to_owned()));
    lines.extend(places);
    for side in [view.side(), !view.side()] {
        let whose = if side == view.side() { "Your" } else { "Enemy" };
        lines.push(format!(
            "{whose} units ({}, {} points):",
            name(side),
            view.standing().points[side]
        ));
        let units = view.units().filter(|unit| unit.side == side);
        lines.extend(
            units.filter_map(|unit| view.report(unit.id)).map(|report| format!("  {report}")),
        );
    }
    lines.join("\n")
}

/// What a unit can do, and how far it is from the unit `from`.
pub(super) fn details<G: RuleSet>(view: View<G>, id: UnitId, from: Option<UnitId>) -> String {
    let Some((unit, report)) = view.units().find(|unit| unit.id == id).zip(view.report(id)) else {
        return format!("{} is not in play.", view.board().unit_name(id));
    };
    let mut text = format!(
        "{report}\nIt moves {} and shoots {}. It should kill {:.1} a turn by fire, and {:.1} in a melee to its front.",
        unit.pace, unit.range, unit.fire, unit.shock
    );
    let from = view.units().find(|other| {
        Some(other.id) == from && other.id != id && other.presence != Presence::Waiting
    });
    if let Some(from) = from.filter(|_| unit.presence == Presence::OnTable) {
        let (range, tag) =
            (unit.footprint.distance(from.footprint.front()), view.board().tag(from.id));
        text += &format!("\nIt is {range} from the front of {tag}.");
    }
    text
}
