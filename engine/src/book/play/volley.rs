//! Fire: who may shoot at whom, with how many stands, and what it is worth.

use super::charge::UNSEEN;
use super::event::Cause;
use super::parts::{BookGame, Rule, Umpire};
use super::state::Attack;
use super::{aftermath, blows, charge, losses};
use crate::book::format::{Blow, Clash, Topic};
use crate::geometry::{Distance, Face, Point};
use crate::{Refusal, Throw, UnitId};

const UNARMED: Rule = (Topic::Fire, "this unit has nothing to fire with, or is not on the table");
const MELEE: Rule = (Topic::Fire, "nobody fires into a melee");
const LOCKED: Rule = (Topic::Fire, "a unit in a melee cannot fire");
const CHARGING: Rule = (Topic::Charges, "a charging unit fires only at the enemy it charges");
const SHAKEN: Rule =
    (Topic::Shaken, "a unit that has retired or is shaken fires only at those who charge it");
const ARC: Rule = (Topic::Arcs, "the target is more than 45° from straight ahead");
const FACE_FIRED: Rule = (Topic::Arcs, "that face of the square has no fire left this turn");
const FIRED: Rule = (Topic::Fire, "this unit has fired already in this turn");
const RANGE: Rule = (Topic::Fire, "the target is out of range");
const MASKED: Rule = (Topic::Ground, "friends are in the line of fire");

/// Legal fire.
#[derive(Clone, Copy)]
pub struct Aim {
    pub(super) unit: UnitId,
    pub(super) target: UnitId,
    pub(super) face: Face,
    pub(super) stands: u8,
    pub(super) range: Distance,
    pub(super) is_reaction: bool,
}

/// Whether a unit has anybody to fire at.
#[inline]
pub(super) fn has_target(game: &BookGame, unit: UnitId) -> bool {
    let (body, row) = (&game.state[unit], game.row(unit));
    body.on_table()
        && !body.locked
        && row.range > Distance::ZERO
        && (body.fired == 0 || row.fires_by_faces)
        && aims(game, unit).next().is_some()
}

/// All the fire that is open to a unit.
#[inline]
pub(super) fn aims(game: &BookGame, unit: UnitId) -> impl Iterator<Item = Aim> {
    let footprint = game.state[unit].footprint;
    let reach = game.row(unit).range + footprint.radius();
    game.standing_of(!game.side(unit))
        .filter(move |(_, enemy)| {
            let radius = enemy.footprint.radius();
            enemy.engaged
                || !game.state.rulings.is_empty()
                || footprint.centre.within(enemy.footprint.centre, reach + radius)
        })
        .filter_map(move |(target, _)| aim(game, unit, target).ok())
}

pub(super) fn judge_fire(game: &BookGame, unit: UnitId, target: UnitId) -> Result<Aim, Refusal> {
    game.judge_enemy(unit, target)?;
    game.refuse(UNARMED, !game.state[unit].on_table())?;
    game.refuse(LOCKED, game.state[unit].locked)?;
    aim(game, unit, target)
}

#[inline]
pub(super) fn aim(game: &BookGame, unit: UnitId, target: UnitId) -> Result<Aim, Refusal> {
    let (body, enemy, row, chart) =
        (&game.state[unit], &game.state[target], game.row(unit), game.chart());
    game.refuse(UNARMED, row.range == Distance::ZERO)?;
    game.refuse(MELEE, enemy.locked)?;
    game.judge_ammunition(unit)?;
    game.refuse(
        (Topic::Charges, chart.charges.without_fire),
        body.charged && !row.fires_and_charges,
    )?;
    let mut struck = None;
    if body.engaged {
        let quarry = game.quarry(unit);
        game.refuse(CHARGING, quarry.is_some_and(|quarry| quarry != target))?;
        let charge =
            game.state.contacts.iter().find(|c| (c.attacker, c.defender) == (target, unit));
        struck = quarry.map(|_| Face::Front).or(charge.map(|contact| contact.face));
    }
    game.refuse(SHAKEN, body.shaken > 0 && struck.is_none() && !chart.fire.while_shaken)?;
    let toward = struck.unwrap_or_else(|| body.footprint.face_toward(enemy.footprint.centre));
    let rulings = &game.state.rulings;
    game.refuse(ARC, toward != Face::Front && !row.all_round).or_else(rulings.waive(unit))?;
    let face = if row.fires_by_faces { toward } else { Face::Front };
    let stands = row.firing(body.strength, face);
    game.refuse(
        if row.fires_by_faces { FACE_FIRED } else { FIRED },
        stands == 0 || body.fired & 1 << face as u8 != 0,
    )?;
    let mut aim = Aim {
        unit,
        target,
        face,
        stands,
        range: Distance::ZERO,
        is_reaction: game.state.acting.exposed,
    };
    // Between a charger and its target the shot is taken at some point on the way in.
    if struck.is_none() {
        let muzzle = body.footprint.fronting(if row.all_round { toward } else { face }).front();
        let (from, to) = (body.footprint.centre, enemy.footprint.centre);
        aim.range = rulings.range(from, to).unwrap_or_else(|| enemy.footprint.distance(muzzle));
        game.refusal(RANGE).when_over(aim.range, row.range).or_else(rulings.waive(unit))?;
        let is_masked = !chart.fire.overhead.has(row.traits) && masked(game, unit, to);
        game.refuse(MASKED, is_masked && rulings.sight(from, to).is_none())
            .or_else(rulings.waive(unit))?;
        game.refuse(UNSEEN, !charge::in_sight(game, unit, target)).or_else(rulings.waive(unit))?;
    }
    chart.fire.bans.judge(chart.clauses.of(Topic::Fire), || clash_of(game, aim))?;
    Ok(aim)
}

#[inline]
fn masked(game: &BookGame, unit: UnitId, target: Point) -> bool {
    let (from, terrain) = (game.centre(unit), &game.fixed.board.terrain);
    game.standing_of(game.side(unit)).any(|(friend, body)| {
        friend != unit
            && body.footprint.crossed_by(from, target, Distance::ZERO)
            && !terrain.passes_over(from, target, body.footprint.centre)
    })
}

#[inline]
pub(super) fn clash_of(
    game: &BookGame,
    Aim { unit, target, range, is_reaction, .. }: Aim,
) -> Clash {
    Clash { range, is_reaction, ..game.clash(unit, target) }
}

#[inline]
pub(super) fn blow(game: &BookGame, aim: Aim) -> Blow<'_> {
    game.chart().fire.fighting.blow(&clash_of(game, aim), aim.stands, false)
}

/// The attack that an aim makes, on average.
#[inline]
pub(super) fn attack(game: &BookGame, aim @ Aim { unit, target, stands, .. }: Aim) -> Attack {
    Attack::new(unit, target, stands, blow(game, aim).mean_share(game.state[target].strength))
}

/// What the fire of this step is called.
#[inline]
pub(super) fn cause(game: &BookGame) -> Cause {
    if game.step_now().is_artillery && !game.state.acting.exposed {
        Cause::Artillery
    } else {
        Cause::Fire
    }
}

/// A unit fires. That falls at once, or else when everyone in this step has fired.
pub(super) fn declare(game: &mut BookGame, aim: Aim, umpire: &mut Umpire) -> Result<(), Throw> {
    let (Aim { unit, target, face, stands, .. }, cause) = (aim, cause(game));
    blows::strike(game, (unit, target), (&clash_of(game, aim), stands), cause, umpire)?;
    game.spend_ammunition(unit, umpire);
    game.state[unit].fired |= 1 << face as u8;
    if !game.step_now().together {
        losses::inflict(game, cause, umpire)?;
        aftermath::of_fire(game, umpire)?;
    }
    Ok(())
}
