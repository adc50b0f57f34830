//! Charges, and troops that fall back from them.
//!
//! A charger is placed in contact during movement. Until any fire that follows is over it counts as still
//! coming on: anyone may fire at it, and it may fire at its target if the book lets it.

use super::event::OwnEvent;
use super::parts::{BookGame, Crowd, Rule, Umpire};
use super::{ambush, limits, morale, movement, retire, stride};
use crate::battlefield::{Contact, Formation, March};
use crate::book::format::{Topic, Trait, Trigger};
use crate::geometry::{Distance, Face, Footprint, Path};
use crate::{Refusal, Throw, UnitId};

pub(super) const UNSEEN: Rule =
    (Topic::Ground, "a hill, a wood, a building or the weather hides the target");
const SHAKEN: Rule =
    (Topic::Shaken, "a unit that has retired or is shaken cannot attack this turn");
const NEVER: Rule = (Topic::Charges, "these troops do not charge");
const BEHIND: Rule = (Topic::Moves, "the enemy is farther round than this unit can wheel");
const LADEN: Rule = (Topic::Transport, "a unit with a passenger cannot charge");
const FIRED: Rule = (Topic::Charges, "a unit that has fired cannot charge in the same turn");

/// A legal charge.
#[derive(Clone, Copy)]
pub struct Charge {
    pub(super) march: March,
    pub(super) target: UnitId,
    pub(super) face: Face,
}

/// Whether it could charge anybody at all.
#[inline]
pub(super) fn may_charge(game: &BookGame, unit: UnitId) -> Result<(), Refusal> {
    let (body, row) = (&game.state[unit], game.row(unit));
    game.refuse(NEVER, !row.charges)?;
    game.refuse(LADEN, body.lift.is_some())?;
    game.refuse(FIRED, body.fired != 0 && !row.fires_and_charges)?;
    game.refuse(SHAKEN, body.shaken > 0)
}

/// A quick test, which passes whenever a charge is possible.
#[inline]
pub(super) fn has_enemy_in_reach(game: &BookGame, unit: UnitId) -> bool {
    let (body, row) = (&game.state[unit], game.row(unit));
    let reach = (movement::pace(game, unit, row.longest_pace) + row.charge_bonus).max(row.pace) * 2
        + body.footprint.radius() * 2;
    let mut enemies = game.standing_of(!game.side(unit));
    enemies.any(|(_, enemy)| body.at().within(enemy.at(), reach + enemy.footprint.radius()))
}

pub(super) fn judge_charge(
    game: &BookGame,
    crowd: &Crowd,
    target: UnitId,
    formation: Formation,
) -> Result<Charge, Refusal> {
    let (unit, chart) = (crowd.mover, game.chart());
    let (may, waive) = (may_charge(game, unit), || game.state.rulings.waive(unit));
    game.judge_enemy(unit, target).or_else(|refusal| may.and(Err(refusal)))?;
    chart.charges.bans.judge(chart.clauses.of(Topic::Charges), || {
        let (ours, theirs) = (&game.state[unit], &game.state[target]);
        let mut clash = match chart.asks.charges_closely {
            true => game.clash(unit, target),
            false => crate::book::format::Clash::new(
                game.bare_party(unit, ours),
                game.bare_party(target, theirs),
                game.state.turn,
            ),
        };
        clash.own.traits |= Trait::Charging.bit() | Trait::Attacking.bit();
        clash
    })?;
    may?;
    game.refuse(
        BEHIND,
        !limits::is_ahead(game, unit, game.state[target].footprint.nearest(game.centre(unit))),
    )
    .or_else(waive())?;
    let (march, face) =
        crowd.clone().with_bonus(game.row(unit).charge_bonus).judge_approach(target, formation)?;
    game.refuse(UNSEEN, !in_sight(game, unit, target)).or_else(waive())?;
    Ok(Charge { march, target, face })
}

/// Whether two units see each other. Within two inches they always do, even deep in a wood.
#[inline]
pub(super) fn in_sight(game: &BookGame, a: UnitId, b: UnitId) -> bool {
    let (a, b) = (&game.state[a].footprint, &game.state[b].footprint);
    game.state.rulings.sight(a.centre, b.centre).unwrap_or_else(|| {
        (game.state.sky.shows(|| a.gap(b)) && game.fixed.board.terrain.sees(a.centre, b.centre))
            || a.gap(b) <= Distance::inches(2)
    })
}

pub(super) fn charge(
    game: &mut BookGame,
    Charge { march, target, face }: Charge,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let March { unit, formation, path, .. } = march;
    let (from, escape) = (game.centre(unit), escape_from(game, target, face));
    game.state[unit].charged = true;
    let short = stride::throw_for(game, march, game.row(unit).charge_bonus, umpire)?;
    if let Some(short) = short.filter(|short| short.end != march.end) {
        return movement::go(game, &short, umpire).map(drop);
    }
    if !movement::set_out(game, &march, umpire)? {
        return Ok(());
    }
    umpire.tell(OwnEvent::Charged { unit, target, at: path.end(), face, formation });
    if let Some(place) = escape {
        let stood = game.centre(target);
        (game.state[target].footprint, game.state[target].done) = (place, true);
        umpire.tell(OwnEvent::FellBack { unit: target, to: place.centre });
        ambush::look_along(game, target, stood, &Path::to(place.centre), umpire);
    } else {
        game.engage(Contact::new(unit, target, face));
        morale::test(
            game,
            target,
            (Trigger::Charged.when(true), 0),
            (Some(unit), path.end()),
            umpire,
        )?;
        morale::after_alarms(game, umpire)?;
    }
    ambush::look_along(game, unit, from, &path, umpire);
    Ok(())
}

/// Where troops that evade, charged on `face`, would fall back to, if they can.
pub(super) fn escape_from(game: &BookGame, unit: UnitId, face: Face) -> Option<Footprint> {
    let body = &game.state[unit];
    if !game.row(unit).evades || body.engaged || game.profile(unit).fixed {
        return None;
    }
    let away = body.footprint.fronting(face).facing.turned(180);
    let place = retire::fall_back(game, unit, away, game.row(unit).stride).place?;
    (place.centre.distance(body.footprint.centre) >= game.chart().charges.clear.max(Distance(1)))
        .then_some(place)
}
