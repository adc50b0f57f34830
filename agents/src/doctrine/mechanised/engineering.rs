//! Where mines should go, and which minefields and bridges are worth the engineers' time.

use super::tens;
use crate::doctrine::situation::{Situation, is_placed};
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Arm, Goal, Mark, MarkKind, Presence, UnitInfo, View, Wargame};

/// Engineers turn aside for a minefield that is this near.
const WORTH_A_DETOUR: Distance = Distance::inches(14);
/// Fields this near to each other bar the same ground.
const ONE_BELT: Distance = Distance::inches(7);

/// How squarely a point lies on the enemy's best ways to the objectives, from 0 to about 1. It
/// falls as the side's other fields gather there.
pub(super) fn mine_siting<G: Wargame>(view: View<G>, situation: &Situation, at: Point) -> f32 {
    let enemies = situation.enemies.iter().chain(&situation.unseen);
    let Some(enemy) = enemies.min_by_key(|enemy| enemy.arm != Arm::Armour) else { return 0.0 };
    let from = situation.enemy_centre;
    let to_here = view.march(enemy.id, from, at);
    let ground = view.board().objectives.iter().filter(|objective| {
        matches!(objective.goal, Goal::Hold { .. }) || view.board().objectives.len() == 1
    });
    let lanes = ground.map(|objective| {
        let detour = to_here + view.march(enemy.id, at, objective.at)
            - view.march(enemy.id, from, objective.at);
        1.0 / (1.0 + 5.0 * tens(detour).max(0.0))
    });
    let own = situation
        .marks
        .iter()
        .filter(|mark| mark.kind == MarkKind::Minefield && mark.side == Some(view.side()));
    let crowding = own.filter(|mark| mark.footprint.centre.within(at, ONE_BELT)).count();
    let passage = matches!(
        view.board().terrain.at(at),
        TerrainKind::Road | TerrainKind::Bridge | TerrainKind::Ford
    );
    lanes.fold(0.0, f32::max) * if passage { 1.3 } else { 1.0 } / (1.0 + 0.25 * crowding as f32)
}

/// Whether a bridge leads the enemy to ground that we hold, with few of us left beyond it.
pub(super) fn is_worth_blowing<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    bridge: &Mark,
) -> bool {
    let at = bridge.footprint.centre;
    let objectives = view.board().objectives.iter().enumerate();
    let mut held = objectives.filter(|&(number, _)| view.holder(number) == Some(view.side()));
    held.any(|(_, objective)| {
        let beyond = |point: Point| {
            point.distance(objective.at) > at.distance(objective.at).max(point.distance(at))
        };
        let friends = situation.friends.iter().filter(|friend| is_placed(friend));
        let cut_off = friends.filter(|friend| beyond(friend.footprint.centre)).count();
        beyond(situation.enemy_centre) && 3 * cut_off < situation.friends.len()
    })
}

/// Where engineers have work to do, and how near they must come.
pub(super) fn job<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    unit: &UnitInfo,
) -> Option<(Point, Distance)> {
    let at = if is_placed(unit) {
        unit.footprint.centre
    } else {
        view.board().expected_place(view.side())
    };
    let reach = if unit.presence == Presence::Aboard { WORTH_A_DETOUR * 2 } else { WORTH_A_DETOUR };
    let goal = situation.task_of(unit.id).map(|(number, _)| view.board().objectives[number].at);
    let wanted = |mark: &&Mark| match mark.kind {
        MarkKind::Bridge | MarkKind::WeakBridge => is_worth_blowing(view, situation, mark),
        MarkKind::Minefield => {
            let field = mark.footprint.centre;
            let ahead = goal
                .is_none_or(|goal| field.distance(goal) < at.distance(goal) + Distance::inches(3));
            mark.side != Some(unit.side)
                && field.within(at, reach)
                && ahead
                && situation.turns_left > 2.0
        }
        _ => false,
    };
    let mark = situation
        .marks
        .iter()
        .filter(wanted)
        .min_by_key(|mark| mark.footprint.centre.distance(at))?;
    // A carrier stops short, and the engineers walk the last few inches.
    let radius =
        if unit.presence == Presence::Aboard { Distance::inches(5) } else { Distance(150) };
    Some((mark.footprint.centre, radius))
}
