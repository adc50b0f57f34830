//! Resolving attacks: the roll, pinning and destruction (14, 15, 23).

use super::event::OwnEvent;
use super::parts::{Tafelblitz, TafelblitzRules, Umpire};
use super::state::Phase;
use super::survival::{Contest, Fate};
use super::{defence, hidden, transport};
use crate::battlefield::Placing;
use crate::geometry::Point;
use crate::{Purpose, Throw, UnitId};

const SURVIVAL: Purpose = Purpose::new(1, "survival");

impl Tafelblitz {
    /// Takes a unit out of play, and pays the enemy for it.
    pub(super) fn write_off(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let points = self.profile(unit).points.into();
        self.pay_for_losses(unit, 1);
        TafelblitzRules::remove(self, unit);
        umpire.tell(OwnEvent::Destroyed { unit, points });
    }
}

/// Resolves every attack that has been declared, each target once, in the order of declaring.
pub(super) fn resolve_attacks(game: &mut Tafelblitz, umpire: &mut Umpire) -> Result<(), Throw> {
    while let Some(target) = game.state.attacks.first().map(|attack| attack.at) {
        let volley = defence::declared_on(game, target);
        for index in (0..game.state.attacks.len()).rev() {
            if defence::share_a_fate(game, target, game.state.attacks[index].at) {
                game.state.attacks.remove(index);
            }
        }
        if defence::garrison(game, target).next().is_none() {
            continue;
        }
        // Hidden friends in the same building share its fate, and so are found.
        for unit in defence::garrison_candidates(game, target) {
            if game.state[unit].is_hidden() && defence::share_a_fate(game, target, unit) {
                hidden::reveal(game, unit, umpire);
            }
        }
        let (defence, screened) = defence::stand_of(game, target);
        let contest = volley.against(&game.fixed.chart, defence, screened);
        let fate = roll_for(game, target, game.centre(target), contest, umpire)?;
        for unit in defence::garrison_candidates(game, target) {
            if game.state[unit].on_table() && defence::share_a_fate(game, target, unit) {
                befall(game, unit, fate, umpire)?;
            }
        }
    }
    Ok(())
}

/// Rolls on the survival table for a target that is `at` this point.
pub(super) fn roll_for(
    game: &mut Tafelblitz,
    target: UnitId,
    at: Point,
    contest: Contest,
    umpire: &mut Umpire,
) -> Result<Fate, Throw> {
    let Contest { attack, defence, modifier } = contest;
    let Some(column) = contest.column() else {
        umpire.tell(OwnEvent::TooWeak { target, attack, defence });
        return Ok(Fate::Unharmed);
    };
    let roll = game.roll(SURVIVAL, target, umpire)?;
    let fate = game.fixed.chart.survival.fate(column, roll as i8 + modifier);
    umpire.tell(OwnEvent::Attacked { target, at, attack, defence, column, roll, modifier, fate });
    Ok(fate)
}

/// Applies a result to a unit that is standing.
pub(super) fn befall(
    game: &mut Tafelblitz,
    unit: UnitId,
    fate: Fate,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    match fate {
        Fate::Unharmed => {}
        Fate::Pinned if defence::cannot_be_pinned(game, unit) => {
            umpire.tell(OwnEvent::Steadied { unit })
        }
        Fate::Pinned => pin(game, unit, umpire),
        Fate::Destroyed => destroy(game, unit, umpire)?,
    }
    Ok(())
}

/// A pin lasts through the whole of the unit's next turn.
pub(super) fn pin(game: &mut Tafelblitz, unit: UnitId, umpire: &mut Umpire) {
    let own_move = game.state.phase == Phase::Movement && game.state.side == game.side(unit);
    game.state[unit].pinned = 1 + u8::from(own_move);
    umpire.tell(OwnEvent::Pinned { unit });
}

pub(super) fn destroy(
    game: &mut Tafelblitz,
    unit: UnitId,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let (lift, at) = (game.state[unit].lift, game.centre(unit));
    game.leave_works(unit);
    game.write_off(unit, umpire);
    lift.map_or(Ok(()), |passenger| transport::bail_out(game, passenger, at, umpire))
}
