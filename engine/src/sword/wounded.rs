//! The wounded: carrying and leaving them (8), wagons (32) and the nurse (43).

use super::event::OwnEvent;
use super::figures::Figures;
use super::parts::{Sword, Umpire};
use super::room;
use super::troops::Class;
use crate::{Refusal, UnitId};

pub(super) const BUSY: Refusal =
    Refusal::new(46, "it has already taken up or put down something on this card");
const NO_WOUNDED: Refusal = Refusal::new(8, "it is carrying no wounded");
const NO_WAGONS: Refusal = Refusal::new(32, "the house rule `wagons` is turned off");
const NO_WAGON: Refusal =
    Refusal::new(32, "the unit's main body must be alongside a wagon of its own side");
const WAGON_FULL: Refusal = Refusal::new(32, "the wagon is full");
const OTHER_WAGON: Refusal = Refusal::new(32, "its wounded are in another wagon");
const NONE_STOWED: Refusal = Refusal::new(32, "it has no wounded in a wagon");

/// The fit figures that are carrying wounded. Those in a boat need no carrying.
#[inline]
pub(super) fn stretcher_bearers(game: &Sword, unit: UnitId) -> u8 {
    let body = &game.state[unit];
    if body.wounded == Figures::default() || body.lift.is_some() || !game.troop(unit).is_regular() {
        return 0;
    }
    body.wounded.total().min(body.strength.total().saturating_sub(body.burdens()))
}

/// The fit figures that are carrying nothing.
#[inline]
pub(super) fn free_hands(game: &Sword, unit: UnitId) -> u8 {
    let body = &game.state[unit];
    let burdens = if body.lift.is_some() { 0 } else { body.burdens() };
    body.strength.total().saturating_sub(burdens + stretcher_bearers(game, unit))
}

/// As a body moves off, native troops leave their wounded, and regulars those they cannot carry.
#[inline]
pub(super) fn leave_wounded(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let surplus = game.state[unit].wounded.total() - stretcher_bearers(game, unit);
    if surplus > 0 {
        abandon(game, unit, surplus, umpire);
    }
}

pub(super) fn judge_abandon(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    let body = &game.state[unit];
    NO_WOUNDED.when(body.wounded.total() == 0 || !body.on_table() || !game.troop(unit).is_regular())
}

pub(super) fn abandon(game: &mut Sword, unit: UnitId, most: u8, umpire: &mut Umpire) {
    let left = game.state[unit].wounded.take_humblest(most);
    give_up(game, unit, left, umpire);
}

fn give_up(game: &mut Sword, unit: UnitId, wounded: Figures, umpire: &mut Umpire) {
    if game.troop(unit).is_regular() && wounded.total() > 0 {
        let main = game.profile(unit).main;
        game.state[main].abandoned = true;
        umpire.tell(OwnEvent::Abandoned { unit, figures: wounded.total() });
    }
}

/// The wounded in a wagon are lost with it.
pub(super) fn lose_stowed(game: &mut Sword, wagon: UnitId, umpire: &mut Umpire) {
    for unit in game.ids_of(game.side(wagon)) {
        if game.state[unit].wagon == Some(wagon) {
            game.state[unit].wagon = None;
            let wounded = std::mem::take(&mut game.state[unit].stowed);
            give_up(game, unit, wounded, umpire);
        }
    }
}

fn room_in_wagon(game: &Sword, wagon: UnitId) -> u8 {
    let riders = game.units_of(game.side(wagon)).filter(|(_, body)| body.wagon == Some(wagon));
    riders.fold(game.chart().wounded.wagon_holds, |room, (_, body)| {
        room.saturating_sub(body.stowed.total())
    })
}

fn judge_wagon(game: &Sword, unit: UnitId, wagon: UnitId) -> Result<(), Refusal> {
    NO_WAGONS.when(!game.chart().house.wagons)?;
    BUSY.when(game.state[unit].worked)?;
    let is_own = game.owns(game.side(unit), wagon) && game.troop(wagon).class == Class::Wagon;
    let present = |body| game.state[body].on_table() && !game.state[body].engaged;
    NO_WAGON.when(
        !(is_own
            && present(unit)
            && present(wagon)
            && game.profile(unit).part.is_none()
            && room::is_alongside(game, unit, wagon)),
    )
}

pub(super) fn judge_stow(game: &Sword, unit: UnitId, wagon: UnitId) -> Result<(), Refusal> {
    judge_abandon(game, unit)?;
    judge_wagon(game, unit, wagon)?;
    OTHER_WAGON.when(game.state[unit].wagon.is_some_and(|other| other != wagon))?;
    WAGON_FULL.when(room_in_wagon(game, wagon) == 0)
}

pub(super) fn stow(game: &mut Sword, unit: UnitId, wagon: UnitId, umpire: &mut Umpire) {
    let (room, body) = (room_in_wagon(game, wagon), &mut game.state[unit]);
    let lifted = body.wounded.take_foremost(room);
    body.stowed.add(lifted);
    // The nurse may just have healed them all.
    body.wagon = (body.stowed.total() > 0).then_some(wagon);
    (body.worked, body.delayed) = (true, true);
    umpire.tell(OwnEvent::Stowed { unit, wagon, figures: lifted.total() });
}

pub(super) fn judge_unstow(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    judge_wagon(game, unit, game.state[unit].wagon.ok_or(NONE_STOWED)?)
}

pub(super) fn unstow(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let body = &mut game.state[unit];
    let lifted = std::mem::take(&mut body.stowed);
    body.wounded.add(lifted);
    (body.wagon, body.worked, body.delayed) = (None, true, true);
    umpire.tell(OwnEvent::Unstowed { unit, figures: lifted.total() });
}

/// Whether a nurse is free, and touching a body that is.
fn attends(game: &Sword, nurse: UnitId, unit: UnitId) -> bool {
    let free = |body| game.state[body].is_exposed() && !game.state[body].engaged;
    game.side(nurse) == game.side(unit)
        && free(nurse)
        && free(unit)
        && room::are_within(game, nurse, unit, game.chart().ground.touch)
}

/// On a unit's movement card, each nurse returns some of its wounded to duty, leaders first.
#[inline]
pub(super) fn heal(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    for index in 0..game.fixed.nurses.len() {
        let (nurse, mut places) = (game.fixed.nurses[index], game.chart().wounded.nurse_heals);
        for unit in game.kin(unit) {
            if places > 0 && game.state[unit].wounded.total() > 0 && attends(game, nurse, unit) {
                let healed = game.state[unit].wounded.take_foremost(places);
                game.state[unit].strength.add(healed);
                game.score_losses(unit, healed, -1);
                places -= healed.total();
                umpire.tell(OwnEvent::Healed { unit, figures: healed.total() });
            }
        }
    }
}
