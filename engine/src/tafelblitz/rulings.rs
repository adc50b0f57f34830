//! Corrections from a real table, and what events do to units.

use super::parts::{Profile, Tafelblitz, TafelblitzRules, Umpire};
use super::{hidden, losses, turn};
use crate::battlefield::Correcting;
use crate::geometry::Point;
use crate::{Morale, Side, Throw, UnitId};

impl Correcting for TafelblitzRules {
    fn resume(game: &mut Tafelblitz, umpire: &mut Umpire) -> Result<(), Throw> {
        if game.state.march.is_none() && game.state.next.take().is_some() {
            turn::play_on(game, umpire)
        } else {
            Ok(())
        }
    }

    fn set_strength(
        game: &mut Tafelblitz,
        unit: UnitId,
        strength: u8,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        if strength == 0 {
            return losses::destroy(game, unit, umpire);
        }
        game.pay_for_losses(unit, i32::from(game.state[unit].strength) - 1);
        game.state[unit].strength = 1;
        Ok(())
    }

    /// It is pinned until its side's turn next ends.
    fn set_morale(game: &mut Tafelblitz, unit: UnitId, _: Morale, holds: bool) {
        let body = &mut game.state[unit];
        body.pinned = if holds { body.pinned.max(1) } else { 0 };
    }

    fn is_busy(game: &Tafelblitz, unit: UnitId, arrives: bool) -> bool {
        game.state.march.is_some_and(|march| arrives || march.unit == unit)
    }

    fn may_withhold(_: UnitId, profile: &Profile) -> bool {
        !profile.dug_in && profile.arrives == 0
    }

    fn uproot(game: &mut Tafelblitz, unit: UnitId) {
        game.state[unit].work = 0;
    }

    fn lay_bare(game: &mut Tafelblitz, ground: &dyn Fn(Point) -> bool, umpire: &mut Umpire) {
        for side in Side::BOTH {
            for unit in game.ids_of(side) {
                let body = &game.state[unit];
                if ground(body.at()) || body.secret.trail().is_some_and(|trail| ground(trail.at)) {
                    hidden::reveal(game, unit, umpire);
                }
            }
            let troops = |game: &Tafelblitz, unit, _| game.is_troops(unit);
            game.rule_out(side, false, troops, |_, _, site| ground(site.at()));
        }
    }

    fn set_down(game: &mut Tafelblitz, unit: UnitId, _: bool, umpire: &mut Umpire) {
        if game.state.turn > 0 {
            hidden::look_round(game, unit, umpire);
        }
    }
}
