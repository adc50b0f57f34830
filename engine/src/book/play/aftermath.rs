//! What follows once the losses of some attacks have fallen: their other effects, and then morale.

use super::event::{Cause, OwnEvent};
use super::parts::{BookGame, Umpire};
use super::state::{Attack, MOST_PINS, SHAKEN_TURNS};
use super::{flight, losses, morale, retire, totals};
use crate::book::format::{Harm, Trigger};
use crate::geometry::Point;
use crate::{Throw, UnitId};

/// Judges the fire that has fallen, and forgets it.
pub(super) fn of_fire(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    if !game.state.attacks.is_empty() {
        totals::mark_fire_fights(game);
        effects(game, umpire)?;
        flight::under_fire(game, umpire)?;
        tests(game, true, umpire)?;
        totals::compare(game, Cause::Fire, umpire)?;
        game.state.attacks.clear();
    }
    morale::after_alarms(game, umpire)
}

/// The middle of the enemies that these attacks set against a unit; failing any, its front.
pub(super) fn threat_to(game: &BookGame, unit: UnitId, counts: impl Fn(&Attack) -> bool) -> Point {
    let (mut sum, mut count) = (Point::default(), 0);
    for attack in game.state.attacks.iter().filter(|a| (a.by == unit || a.at == unit) && counts(a))
    {
        let enemy = if attack.by == unit { attack.at } else { attack.by };
        if game.state[enemy].holds_its_ground() {
            (sum, count) = (sum + game.centre(enemy), count + 1);
        }
    }
    if count == 0 {
        game.state[unit].footprint.front()
    } else {
        Point::new(sum.x / count, sum.y / count)
    }
}

/// The target of an attack, if it is on the table and no earlier attack was at it.
fn first_at(game: &BookGame, index: usize) -> Option<UnitId> {
    let (attacks, unit) = (&game.state.attacks, game.state.attacks[index].at);
    (game.state[unit].on_table() && attacks[..index].iter().all(|it| it.at != unit)).then_some(unit)
}

/// All that the attacks on a unit do to it, besides their losses.
pub(super) fn harm_to(game: &BookGame, unit: UnitId) -> Harm {
    game.state
        .attacks
        .iter()
        .filter(|it| it.at == unit)
        .fold(Harm::NONE, |all, it| all.and(it.harm))
}

/// Carries that out for each target.
pub(super) fn effects(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    if game.state.attacks.iter().all(|attack| attack.harm.is_none()) {
        return Ok(());
    }
    for index in 0..game.state.attacks.len() {
        if let Some(unit) = first_at(game, index) {
            let threat = threat_to(game, unit, |it| it.at == unit && !it.harm.is_none());
            suffer(game, unit, harm_to(game, unit), threat, umpire);
        }
    }
    Ok(())
}

/// Has each target take any test that the attacks call for.
pub(super) fn tests(game: &mut BookGame, is_fire: bool, umpire: &mut Umpire) -> Result<(), Throw> {
    for index in (0..game.state.attacks.len()).take(if game.chart().morale.tests.is_empty() {
        0
    } else {
        usize::MAX
    }) {
        let Some(unit) = first_at(game, index) else { continue };
        let at_it = game.state.attacks.iter().filter(|it| it.at == unit);
        let lost = at_it.fold(0_u8, |sum, it| sum.saturating_add(it.lost));
        let triggers = Trigger::FiredOn.when(is_fire)
            | Trigger::FireLosses.when(is_fire && lost > 0)
            | Trigger::MeleeLosses.when(!is_fire && lost > 0)
            | Trigger::Beaten.when(harm_to(game, unit).beaten);
        let (enemy, threat) =
            (game.state.attacks[index].by, threat_to(game, unit, |it| it.at == unit));
        morale::test(game, unit, (triggers, lost), (Some(enemy), threat), umpire)?;
    }
    Ok(())
}

/// Does a unit some harm. If it gives ground, that is away from the `threat`.
pub(super) fn suffer(
    game: &mut BookGame,
    unit: UnitId,
    harm: Harm,
    threat: Point,
    umpire: &mut Umpire,
) {
    if harm.loses > 0 {
        let (lost, left) = (
            harm.loses.min(game.state[unit].strength),
            game.state[unit].strength.saturating_sub(harm.loses),
        );
        umpire.tell(OwnEvent::Losses {
            unit,
            cause: Cause::Rout,
            sure: lost,
            chance: 0,
            die: None,
            lost,
            left,
        });
        losses::lose(game, unit, lost, umpire);
    }
    let body = &mut game.state[unit];
    if !body.on_table() {
        return;
    }
    if harm.pins > 0 && body.pins < MOST_PINS {
        body.pins = body.pins.saturating_add(harm.pins).min(MOST_PINS);
        umpire.tell(OwnEvent::Pinned { unit, pins: body.pins });
    }
    if harm.shaken && !harm.retires {
        body.shaken = SHAKEN_TURNS;
        umpire.tell(OwnEvent::Shaken { unit });
    }
    if harm.retires {
        game.retire(unit, threat, false, umpire);
    } else if harm.recoils && !retire::recoil(game, unit, threat, umpire) {
        umpire.tell(OwnEvent::Trapped { unit });
        suffer(game, unit, game.chart().losses.trapped, threat, umpire);
    }
}
