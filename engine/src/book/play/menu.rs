//! A unit's menu. Holding comes first and the attacks next, so the cap can only cut off surplus targets.

use super::order::OwnOrder;
use super::parts::{Body, BookGame, BookRules, Order};
use super::volley::Aim;
use super::{charge, morale, runners, transport, volley};
use crate::battlefield::{Formation, Manoeuvring, Mover, Moves, Neighbours, Ranges};
use crate::book::format::{Row, Stage};
use crate::geometry::{Distance, Facing};
use crate::{Arm, Intent, Key, Menu, UnitId};

/// The most charges on one menu.
const MOST_CHARGES: usize = 16;
/// The most shots on a menu that has moves too.
const MOST_SHOTS: usize = 12;
/// The room that a gun leaves beside its escort.
const BESIDE: Distance = Distance(50);

pub(super) fn list_orders(game: &BookGame, unit: UnitId, menu: &mut Menu<Order>) {
    if game.stage() == Stage::SET_UP {
        return game.list_set_up(unit, menu);
    }
    let (step, body, fires_only) =
        (game.step_now(), &game.state[unit], game.state.acting.fires_only);
    menu.offer_to(unit, Intent::Hold, 0, Order::Hold { unit });
    if step.rallies && !fires_only && morale::judge_rally(game, unit).is_ok() {
        menu.offer_to(unit, Intent::Rally, 0, Order::Own(OwnOrder::Rally { unit }));
    }
    // Where fire follows a move, a unit that is free to move is asked about that first.
    let moves = (step.moves || step.second_moves) && !fires_only && !body.engaged;
    if step.fires && body.on_table() && !body.locked && !(moves && step.then_fire) {
        for Aim { target, .. } in
            volley::aims(game, unit).take(if moves { MOST_SHOTS } else { usize::MAX })
        {
            menu.offer_to(unit, Intent::Fire, target.0, Order::fire(unit, target));
        }
    }
    if moves {
        game.list_moves(unit, menu);
    } else if step.charges && !fires_only && !body.engaged {
        BookRules::list_deeds(game, unit, menu);
    }
}

impl Manoeuvring for BookRules {
    #[inline]
    fn ranges(game: &BookGame, unit: UnitId, _: UnitId) -> Ranges {
        let (&Row { range, good_range, stride, charge_bonus, .. }, zone) =
            (game.row(unit), game.chart().movement.zone);
        Ranges {
            close: Some(zone + Distance::inches(1)),
            good: good_range,
            longest: range,
            rush: stride + charge_bonus,
        }
    }

    #[inline]
    fn list_deeds(game: &BookGame, unit: UnitId, menu: &mut Menu<Order>) {
        let step = game.step_now();
        let may_charge = step.charges
            && charge::may_charge(game, unit).is_ok()
            && charge::has_enemy_in_reach(game, unit);
        let has_errand = runners::twin_on_table(game, unit).is_some() || game.row(unit).is_carrier;
        if may_charge || (step.moves && has_errand) {
            let near = &mut Neighbours::default();
            let moves = &mut Moves::new(Mover::new(game, unit, near), menu);
            if may_charge {
                charges(moves);
            }
            if step.moves {
                rejoin(moves, true);
                transport::offer(moves, true);
            }
        }
    }

    fn list_moves(moves: &mut Moves<Self>) {
        let (game, row, first_move) =
            (moves.game, moves.game.row(moves.unit), moves.game.step_now().moves);
        if game.step_now().charges && charge::may_charge(game, moves.unit).is_ok() {
            charges(moves);
        }
        if first_move {
            transport::offer(moves, false);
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
            let approach = moves.close_on(enemy).filter(|_| row.splits_move && first_move);
            approach.and_then(|approach| moves.offer(approach.halved()));
            moves.keep_off(enemy);
            if row.arm != Arm::Gun {
                moves.flank(enemy);
            }
        }
        moves.probe_or_skirt();
        moves.take_cover();
        moves.take_high_ground();
    }
}

/// In any formation but open order, unless that is its only one. A square may stay as it is.
fn charges(moves: &mut Moves<BookRules>) {
    let Mover { game, unit, start, body, .. } = moves.mover;
    let (all, bonus) = (game.profile(unit).formations, game.row(unit).charge_bonus);
    let formations = all.iter().copied().filter(|&formation| {
        (formation != Formation::Open || all.len() == 1)
            && (formation != Formation::Square || formation == body.formation)
    });
    let radius = |formation| game.footprint(unit, start, Facing::NORTH, formation).radius();
    // Those that the mover has gathered are within its usual move.
    let crowd = if bonus > Distance::ZERO {
        super::parts::Crowd::everyone(game, unit)
    } else {
        moves.crowd.clone()
    };
    let reach = moves.reach
        + moves.fare.reach(bonus)
        + formations.clone().map(radius).max().unwrap_or_default();
    let listed = moves.menu.len();
    for (target, Body { footprint, .. }) in game.standing_of(!game.side(unit)) {
        if !start.within(footprint.centre, reach + footprint.radius())
            || !footprint.within(start, reach)
        {
            continue;
        }
        for formation in formations.clone() {
            if moves.menu.len() < listed + MOST_CHARGES
                && charge::judge_charge(game, &crowd, target, formation).is_ok()
            {
                let key = Key::new(Some(unit), Intent::Charge, target.0, Order::code_of(formation));
                moves.menu.offer(key, Order::charge(unit, target, formation));
            }
        }
    }
}

fn rejoin(moves: &mut Moves<BookRules>, first_move: bool) {
    let Mover { game, unit, .. } = moves.mover;
    let Some(twin) = runners::twin_on_table(game, unit) else { return };
    if first_move && runners::judge_rejoin(game, &moves.crowd).is_ok() {
        let key = Key::new(Some(unit), Intent::Rejoin, twin.0, Key::OTHER_WAY);
        moves.menu.offer(key, Order::Rejoin { unit });
    } else {
        moves.make_for(Intent::Rejoin, twin.0, game.centre(twin));
    }
}

/// An escorted unit keeps its pace only beside its escort, so it is offered a place on that flank.
fn escort(moves: &mut Moves<BookRules>) {
    let Mover { game, unit, start, body, .. } = moves.mover;
    if !game.row(unit).is_escorted {
        return;
    }
    let foot = game
        .standing_of(game.side(unit))
        .filter(|&(other, _)| game.chart().movement.escorts.has(game.row(other).traits));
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
