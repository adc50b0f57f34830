//! Throws the dice for one attack, by whichever mechanism the book has, and notes what is to come of it.

use super::event::{Cause, OwnEvent};
use super::parts::{BookGame, Umpire};
use super::state::Attack;
use crate::book::format::{Chart, Clash, Form, Harm, KILL};
use crate::mechanisms::hits::Faces;
use crate::{Purpose, Throw, UnitId};
use std::sync::Arc;

const FIRE: Purpose = Purpose::new(12, "its fire").to_ten();
const MELEE: Purpose = Purpose::new(13, "the melee").to_ten();
const SAVES: Purpose = Purpose::new(14, "its saves").to_ten();
const RESISTING: Purpose = Purpose::new(15, "resisting fire").to_ten();

/// A unit's throw of so many dice, with so many sides.
#[inline]
pub(super) fn throw(
    game: &mut BookGame,
    unit: UnitId,
    purpose: Purpose,
    [dice, sides]: [u8; 2],
    umpire: &mut Umpire,
) -> Result<Faces, Throw> {
    Thrower { game, umpire }.throw(unit, purpose, [dice, sides])
}

struct Thrower<'a, 'b> {
    game: &'a mut BookGame,
    umpire: &'a mut Umpire<'b>,
}

impl Thrower<'_, '_> {
    #[inline]
    fn throw(
        &mut self,
        unit: UnitId,
        purpose: Purpose,
        [dice, sides]: [u8; 2],
    ) -> Result<Faces, Throw> {
        match dice {
            0 => Ok(Faces::default()),
            _ => Faces::throw(self.umpire.dice, self.game.next_throw(unit, purpose, sides, dice)),
        }
    }

    #[inline]
    fn note(&mut self, (by, at): (UnitId, UnitId), stands: u8, harm: Harm) {
        let attack = Attack::new(by, at, stands, u32::from(harm.loses) * KILL);
        self.game.state.attacks.push(Attack { harm: Harm { loses: 0, ..harm }, ..attack });
    }
}

/// So many `stands` of a unit attack a target. Nothing befalls anybody until the attacks are let fall.
#[inline]
pub(super) fn strike(
    game: &mut BookGame,
    (unit, target): (UnitId, UnitId),
    (clash, stands): (&Clash, u8),
    cause: Cause,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let is_fire = matches!(cause, Cause::Artillery | Cause::Fire);
    let blow = game.chart().fighting(is_fire).blow(clash, stands, false);
    if let Form::Share(share) = blow.form {
        let sheltered = is_fire && blow.is_lessened;
        game.state.attacks.push(Attack::new(unit, target, stands, share));
        umpire.tell(OwnEvent::Attacked { unit, target, stands, cause, sheltered });
        return Ok(());
    }
    let fixed = Arc::clone(&game.fixed);
    with_dice(Thrower { game, umpire }, &fixed.own, (unit, target), (clash, stands), cause)
}

fn with_dice(
    mut table: Thrower,
    chart: &Chart,
    (unit, target): (UnitId, UnitId),
    (clash, stands): (&Clash, u8),
    cause: Cause,
) -> Result<(), Throw> {
    let is_fire = matches!(cause, Cause::Artillery | Cause::Fire);
    let (purpose, is_answered) = (if is_fire { FIRE } else { MELEE }, cause == Cause::Melee);
    let blow = chart.fighting(is_fire).blow(clash, stands, is_answered);
    let why = blow.applied;
    let harm = match blow.form {
        Form::Handful { dice, sides, needs, save, .. } => {
            let dice = table.throw(unit, purpose, [if needs > sides { 0 } else { dice }, sides])?;
            let hits = dice.count(needs..=sides);
            table.umpire.tell(OwnEvent::Threw {
                unit,
                target,
                cause,
                dice,
                needs: Some(needs),
                why,
                hits,
            });
            let dice = table.throw(target, SAVES, [if save > sides { 0 } else { hits }, sides])?;
            let saved = dice.count(save..=sides);
            if dice.total() > 0 {
                table.umpire.tell(OwnEvent::Saved { unit: target, dice, needs: save, saved });
            }
            blow.of_hits(hits, hits - saved)
        }
        Form::Total { roll, .. } => {
            let dice = table.throw(unit, purpose, roll.size())?;
            let hits = blow.hits_of(dice.total());
            table.umpire.tell(OwnEvent::Threw {
                unit,
                target,
                cause,
                dice,
                needs: None,
                why,
                hits,
            });
            blow.of_hits(hits, hits)
        }
        Form::Odds { roll, column, .. } => {
            let dice = table.throw(unit, purpose, roll.size())?;
            let [harm, _] = blow.of_faces([dice.total(), 0]);
            let (column, tells) = (column.map(|it| it as i8), !harm.is_none());
            table.umpire.tell(OwnEvent::Rolled { unit, target, cause, dice, column, why, tells });
            harm
        }
        Form::Opposed { sides, adds, theirs, .. } => {
            let ours = table.throw(unit, purpose, [1, sides])?.total();
            let faces = [
                ours,
                table.throw(target, if is_fire { RESISTING } else { MELEE }, [1, sides])?.total(),
            ];
            let (dice, totals) =
                (faces.map(|face| face as u8), [0, 1].map(|it| (faces[it] + adds[it]) as i16));
            table.umpire.tell(OwnEvent::Opposed {
                unit,
                target,
                cause,
                dice,
                totals,
                why: [why, theirs],
            });
            let [harm, own] =
                blow.of_faces(faces).map(|harm| Harm { beaten: harm.beaten && !is_fire, ..harm });
            if is_answered {
                table.note((target, unit), 0, own);
            }
            harm
        }
        Form::Share(_) => Harm::NONE,
    };
    table.note((unit, target), stands, harm);
    Ok(())
}
