//! Corrections from a real table, and what events do to units.

use super::parts::{BookGame, BookRules, Umpire};
use super::{ambush, losses, sequence};
use crate::battlefield::{Correcting, Profile};
use crate::bits::set_bits;
use crate::book::format::Stage;
use crate::geometry::Point;
use crate::{Hiding, HidingPlace, Morale, Throw, UnitId};

impl Correcting for BookRules {
    fn resume(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
        let is_under_way = game.state.next.take().is_some() || game.stage() >= Stage::FIRST;
        if is_under_way { sequence::play_on(game, false, umpire) } else { Ok(()) }
    }

    fn set_strength(
        game: &mut BookGame,
        unit: UnitId,
        stands: u8,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        game.pay_for_losses(unit, i32::from(game.state[unit].strength) - i32::from(stands));
        game.set_stands(unit, stands);
        if stands == 0 {
            losses::destroy(game, unit, umpire);
            game.state
                .attacks
                .iter_mut()
                .filter(|fire| fire.at == unit)
                .for_each(|fire| fire.share = 0);
        }
        Ok(())
    }

    /// It is shaken for the rest of this turn, or has a pin.
    fn set_morale(game: &mut BookGame, unit: UnitId, morale: Morale, holds: bool) {
        let body = &mut game.state[unit].own;
        let count = if morale == Morale::Pinned { &mut body.pins } else { &mut body.shaken };
        *count = if holds { (*count).max(1) } else { 0 };
        body.cowed &= body.shaken > 0;
    }

    fn most_strength(game: &BookGame, unit: UnitId) -> u8 {
        game.profile(unit).full
            - game.profile(unit).twin.map_or(0, |twin| game.state[twin].strength)
    }

    fn may_withhold(_: UnitId, profile: &Profile<Self>) -> bool {
        !profile.fixed
    }

    fn lay_bare(game: &mut BookGame, ground: &dyn Fn(Point) -> bool, umpire: &mut Umpire) {
        for place in set_bits(game.state.suspect) {
            let &HidingPlace { at, kind, side, .. } = game.hiding_place(place);
            if kind != Hiding::OffTable && game.state.suspect >> place & 1 == 1 && ground(at) {
                ambush::search(game, place, game.fixed.board.expected_place(!side), umpire);
            }
        }
    }

    fn set_down(game: &mut BookGame, unit: UnitId, _: bool, umpire: &mut Umpire) {
        game.state.units.iter_mut().for_each(|body| body.own.locked &= body.engaged);
        if game.state.turn > 0 {
            ambush::look_round(game, unit, umpire);
        }
    }
}
