//! A unit's menu. Holding comes first and the attacks next, so the cap can only cut off surplus targets.

use super::chart::Row;
use super::parts::{Body, Order, Scruby, ScrubyRules};
use super::state::Phase;
use super::troops::Troop;
use super::volley::Aim;
use super::{charge, runners, volley};
use crate::battlefield::{Formation, Manoeuvring, Mover, Moves, Neighbours, Ranges};
use crate::geometry::{Distance, Facing};
use crate::{Arm, Intent, Key, Menu, UnitId};

/// The most charges on one menu.
const MOST_CHARGES: usize = 16;
/// The room that a gun leaves beside its escort.
const BESIDE: Distance = Distance(50);

pub(super) fn list_orders(game: &Scruby, unit: UnitId, menu: &mut Menu<Order>) {
    if game.state.phase == Phase::SetUp {
        return game.list_set_up(unit, menu);
    }
    menu.offer_to(unit, Intent::Hold, 0, Order::Hold { unit });
    if matches!(game.state.phase, Phase::Movement | Phase::SplitMove) {
        return game.list_moves(unit, menu);
    }
    for Aim { target, .. } in volley::aims(game, unit) {
        menu.offer_to(unit, Intent::Fire, target.0, Order::fire(unit, target));
    }
}

impl Manoeuvring for ScrubyRules {
    #[inline]
    fn ranges(game: &Scruby, unit: UnitId, _: UnitId) -> Ranges {
        let &Row { range, pace, .. } = game.row(unit);
        Ranges { close: Some(Distance::inches(1)), good: range, longest: range, rush: pace }
    }

    #[inline]
    fn list_deeds(game: &Scruby, unit: UnitId, menu: &mut Menu<Order>) {
        let body = &game.state[unit];
        // No formation is twice as quick as another, nor reaches twice as far from its centre.
        let reach = (game.row(unit).pace + body.footprint.radius()) * 2;
        let mut enemies = game.standing_of(!game.side(unit));
        let in_reach = enemies
            .any(|(_, enemy)| body.at().within(enemy.at(), reach + enemy.footprint.radius()));
        if game.state.phase == Phase::Movement
            && (in_reach || runners::twin_on_table(game, unit).is_some())
        {
            let near = &mut Neighbours::default();
            let moves = &mut Moves::new(Mover::new(game, unit, near), menu);
            if in_reach && charge::may_charge(game, unit).is_ok() {
                charges(moves);
            }
            rejoin(moves, true);
        }
    }

    fn list_moves(moves: &mut Moves<Self>) {
        let (game, troop) = (moves.game, moves.game.troop(moves.unit));
        let first_move = game.state.phase == Phase::Movement;
        if first_move && charge::may_charge(game, moves.unit).is_ok() {
            charges(moves);
        }
        moves.reform();
        moves.face_others();
        if moves.pace == Distance::ZERO {
            return;
        }
        rejoin(moves, first_move);
        escort(moves);
        moves.objectives();
        moves.along_the_road();
        if let Some(enemy) = moves.enemy {
            let approach =
                moves.close_on(enemy).filter(|_| troop == Troop::MountedInfantry && first_move);
            approach.and_then(|approach| moves.offer(approach.halved()));
            moves.keep_off(enemy);
            if troop.arm() != Arm::Gun {
                moves.flank(enemy);
            }
        }
        moves.probe_or_skirt();
        moves.take_cover();
        moves.take_high_ground();
    }
}

/// In any formation but open order. A square may stay as it is.
fn charges(moves: &mut Moves<ScrubyRules>) {
    let Mover { game, unit, start, body, .. } = moves.mover;
    let formations = game.profile(unit).formations.iter().copied().filter(|&formation| {
        formation != Formation::Open
            && (formation != Formation::Square || formation == body.formation)
    });
    let radius = |formation| game.footprint(unit, start, Facing::NORTH, formation).radius();
    let reach = moves.reach + formations.clone().map(radius).max().unwrap_or_default();
    for (target, Body { footprint, .. }) in game.standing_of(!game.side(unit)) {
        if !start.within(footprint.centre, reach + footprint.radius())
            || !footprint.within(start, reach)
        {
            continue;
        }
        for formation in formations.clone() {
            if moves.menu.len() <= MOST_CHARGES
                && charge::judge_charge(game, &moves.crowd, target, formation).is_ok()
            {
                let key = Key::new(Some(unit), Intent::Charge, target.0, Order::code_of(formation));
                moves.menu.offer(key, Order::charge(unit, target, formation));
            }
        }
    }
}

fn rejoin(moves: &mut Moves<ScrubyRules>, first_move: bool) {
    let Mover { game, unit, .. } = moves.mover;
    let Some(twin) = runners::twin_on_table(game, unit) else { return };
    if first_move && runners::judge_rejoin(game, &moves.crowd).is_ok() {
        let key = Key::new(Some(unit), Intent::Rejoin, twin.0, Key::OTHER_WAY);
        moves.menu.offer(key, Order::Rejoin { unit });
    } else {
        moves.make_for(Intent::Rejoin, twin.0, game.centre(twin));
    }
}

/// A Gatling keeps its pace only beside infantry (13), so it is offered a place on their flank.
fn escort(moves: &mut Moves<ScrubyRules>) {
    let Mover { game, unit, start, body, .. } = moves.mover;
    if game.troop(unit) != Troop::Gatling {
        return;
    }
    let foot =
        game.standing_of(game.side(unit)).filter(|&(other, _)| game.troop(other).is_drilled_foot());
    if let Some((escort, &Body { footprint: line, .. })) =
        foot.min_by_key(|(_, other)| other.footprint.distance(start))
    {
        let hand = if line.local(start).x < 0 { -1 } else { 1 };
        let flank = (line.half_width + body.footprint.half_width + BESIDE) * hand;
        moves.make_for(
            Intent::Follow,
            escort.0,
            line.centre + line.facing.offset(flank, Distance::ZERO),
        );
    }
}
