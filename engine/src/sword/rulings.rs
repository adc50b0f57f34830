//! Corrections from a real table, and what events do to units.

use super::event::Fate;
use super::figures::{Figure, Figures};
use super::parts::{Profile, Sword, SwordRules, Umpire};
use super::state::Question;
use super::{ammunition, cards, casualties, hidden, parties, rescue};
use crate::battlefield::Correcting;
use crate::geometry::Point;
use crate::{Morale, Side, Throw, UnitId};

impl Correcting for SwordRules {
    fn resume(game: &mut Sword, umpire: &mut Umpire) -> Result<(), Throw> {
        game.state.play.aimed = false;
        if matches!(game.state.play.question, Question::Card | Question::Orders(_)) {
            cards::play_on(game, umpire)
        } else {
            Ok(())
        }
    }

    /// The humblest are counted as killed. The body's wounded return first, and then its unit's dead.
    fn set_strength(
        game: &mut Sword,
        unit: UnitId,
        strength: u8,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let mut fit = game.state[unit].strength;
        if let Some(more) = strength.checked_sub(fit.total()) {
            reinforce(game, unit, more);
            return Ok(());
        }
        let lost = fit.take_humblest(fit.total() - strength);
        for kind in Figure::ALL {
            (0..lost[kind])
                .try_for_each(|_| casualties::fall(game, unit, kind, Fate::Killed, umpire))?;
        }
        casualties::count_the_cost(game, unit, umpire);
        Ok(())
    }

    fn set_morale(game: &mut Sword, unit: UnitId, morale: Morale, holds: bool) {
        match morale {
            Morale::Shaken => game.state[unit].shaken = holds,
            Morale::Pinned => game.state[unit].pinned = holds,
        }
    }

    fn most_strength(game: &Sword, unit: UnitId) -> u8 {
        let lying = game
            .state
            .helpless
            .iter()
            .filter(|lying| lying.unit == unit)
            .map(|lying| lying.wounded.total());
        game.state[unit].size()
            + game.state[unit].wounded.total()
            + lying.sum::<u8>()
            + dead(game, unit).total()
    }

    fn is_busy(game: &Sword, _: UnitId, _: bool) -> bool {
        matches!(game.state.play.question, Question::Casualty(..) | Question::Palisade(_))
    }

    fn may_withhold(unit: UnitId, profile: &Profile) -> bool {
        profile.main == unit && profile.companion.is_none() && profile.troop.is_fighting_unit()
    }

    fn come_on(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        game.state[unit].volleys = ammunition::issued_volleys(game, unit);
        match game.profile(unit).counts_spears {
            true => ammunition::count_spears(game, unit, umpire),
            false => Ok(()),
        }
    }

    fn lay_bare(game: &mut Sword, ground: &dyn Fn(Point) -> bool, umpire: &mut Umpire) {
        for side in Side::BOTH {
            for unit in game.ids_of(side) {
                if ground(game.centre(unit)) {
                    hidden::show(game, unit, game.fixed.board.expected_place(!side), umpire);
                }
            }
            game.rule_out(side, false, |_, _, _| true, |_, _, site| ground(site.at()));
        }
    }

    fn recall(game: &mut Sword, unit: UnitId) -> bool {
        let (full, body) = (game.profile(unit).full, &mut game.state[unit]);
        let withheld = body.away == full.total();
        if withheld {
            (body.strength, body.away, body.done) = (full, 0, false);
        }
        withheld
    }

    fn set_down(game: &mut Sword, unit: UnitId, far: bool, umpire: &mut Umpire) {
        let place = game.state[unit].footprint;
        game.state[unit].gate.take_if(|_| far);
        game.state
            .units
            .iter_mut()
            .filter(|body| body.lift == Some(unit))
            .for_each(|body| body.footprint = place);
        if game.state.turn > 0 && game.state[unit].is_exposed() {
            hidden::look_round(game, unit, umpire);
        }
    }
}

/// The figures that the whole unit of a body no longer has.
fn dead(game: &Sword, unit: UnitId) -> Figures {
    let lying = game.state.helpless.iter().filter(|lying| lying.unit == game.profile(unit).main);
    let bodies = game
        .kin(unit)
        .map(|body| game.state[body])
        .flat_map(|body| [body.strength, body.wounded, body.stowed]);
    let mut dead = game.profile(unit).full;
    for living in bodies.chain(lying.map(|lying| lying.wounded)) {
        Figure::ALL
            .into_iter()
            .for_each(|kind| dead[kind] = dead[kind].saturating_sub(living[kind]));
    }
    dead
}

fn reinforce(game: &mut Sword, unit: UnitId, more: u8) {
    if let Some(lying) = game.state.helpless.iter().position(|helpless| helpless.unit == unit) {
        let wounded = game.state.helpless.remove(lying).wounded;
        game.state[unit].wounded.add(wounded);
    }
    if !game.state[unit].in_play() {
        game.award(!game.side(unit), -i32::from(game.profile(unit).cargo));
    }
    let mut dead = dead(game, unit);
    let mut back = game.state[unit].wounded.take_humblest(more);
    let risen = dead.take_humblest(more - back.total());
    back.add(risen);
    rescue::score_dead(game, unit, risen, -1);
    game.state[unit].strength.add(back);
    game.score_losses(unit, back, -1);
    game.state.points = game.state.points.map(|points| points.max(0));
    // With no room to spread out, it keeps the ground that it had.
    if more > 0 && !game.state[unit].engaged {
        parties::redraw(game, unit);
    }
}
