//! The wounded: carrying and leaving them (8), wagons (32) and the nurse (43).

use super::event::OwnEvent;
use super::figures::Figures;
use super::parts::{Sword, Umpire};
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

impl Sword {
    /// The fit figures that are carrying wounded. Those in a boat need no carrying.
    #[inline]
    pub(super) fn stretcher_bearers(&self, unit: UnitId) -> u8 {
        let body = &self.state[unit];
        if body.wounded == Figures::default()
            || body.lift.is_some()
            || !self.troop(unit).is_regular()
        {
            return 0;
        }
        body.wounded.total().min(body.strength.total().saturating_sub(body.burdens()))
    }

    /// The fit figures that are carrying nothing.
    #[inline]
    pub(super) fn free_hands(&self, unit: UnitId) -> u8 {
        let body = &self.state[unit];
        let burdens = if body.lift.is_some() { 0 } else { body.burdens() };
        body.strength.total().saturating_sub(burdens + self.stretcher_bearers(unit))
    }

    /// As a body moves off, native troops leave their wounded, and regulars those they cannot carry.
    #[inline]
    pub(super) fn leave_wounded(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let surplus = self.state[unit].wounded.total() - self.stretcher_bearers(unit);
        if surplus > 0 {
            self.abandon(unit, surplus, umpire);
        }
    }

    pub(super) fn judge_abandon(&self, unit: UnitId) -> Result<(), Refusal> {
        let body = &self.state[unit];
        NO_WOUNDED
            .when(body.wounded.total() == 0 || !body.on_table() || !self.troop(unit).is_regular())
    }

    pub(super) fn abandon(&mut self, unit: UnitId, most: u8, umpire: &mut Umpire) {
        let left = self.state[unit].wounded.take_humblest(most);
        self.give_up(unit, left, umpire);
    }

    fn give_up(&mut self, unit: UnitId, wounded: Figures, umpire: &mut Umpire) {
        if self.troop(unit).is_regular() && wounded.total() > 0 {
            let main = self.profile(unit).main;
            self.state[main].abandoned = true;
            umpire.tell(OwnEvent::Abandoned { unit, figures: wounded.total() });
        }
    }

    /// The wounded in a wagon are lost with it.
    pub(super) fn lose_stowed(&mut self, wagon: UnitId, umpire: &mut Umpire) {
        for unit in self.ids_of(self.side(wagon)) {
            if self.state[unit].wagon == Some(wagon) {
                self.state[unit].wagon = None;
                let wounded = std::mem::take(&mut self.state[unit].stowed);
                self.give_up(unit, wounded, umpire);
            }
        }
    }

    pub(super) fn room_in_wagon(&self, wagon: UnitId) -> u8 {
        let riders = self.units_of(self.side(wagon)).filter(|(_, body)| body.wagon == Some(wagon));
        riders.fold(self.chart().wounded.wagon_holds, |room, (_, body)| {
            room.saturating_sub(body.stowed.total())
        })
    }

    fn judge_wagon(&self, unit: UnitId, wagon: UnitId) -> Result<(), Refusal> {
        NO_WAGONS.when(!self.chart().house.wagons)?;
        BUSY.when(self.state[unit].worked)?;
        let is_own = self.owns(self.side(unit), wagon) && self.troop(wagon).class == Class::Wagon;
        let present = |body| self.state[body].on_table() && !self.state[body].engaged;
        NO_WAGON.when(
            !(is_own
                && present(unit)
                && present(wagon)
                && self.profile(unit).part.is_none()
                && self.is_alongside(unit, wagon)),
        )
    }

    pub(super) fn judge_stow(&self, unit: UnitId, wagon: UnitId) -> Result<(), Refusal> {
        self.judge_abandon(unit)?;
        self.judge_wagon(unit, wagon)?;
        OTHER_WAGON.when(self.state[unit].wagon.is_some_and(|other| other != wagon))?;
        WAGON_FULL.when(self.room_in_wagon(wagon) == 0)
    }

    pub(super) fn stow(&mut self, unit: UnitId, wagon: UnitId, umpire: &mut Umpire) {
        let (room, body) = (self.room_in_wagon(wagon), &mut self.state[unit]);
        let lifted = body.wounded.take_foremost(room);
        body.stowed.add(lifted);
        // The nurse may just have healed them all.
        body.wagon = (body.stowed.total() > 0).then_some(wagon);
        (body.worked, body.delayed) = (true, true);
        umpire.tell(OwnEvent::Stowed { unit, wagon, figures: lifted.total() });
    }

    pub(super) fn judge_unstow(&self, unit: UnitId) -> Result<(), Refusal> {
        self.judge_wagon(unit, self.state[unit].wagon.ok_or(NONE_STOWED)?)
    }

    pub(super) fn unstow(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let body = &mut self.state[unit];
        let lifted = std::mem::take(&mut body.stowed);
        body.wounded.add(lifted);
        (body.wagon, body.worked, body.delayed) = (None, true, true);
        umpire.tell(OwnEvent::Unstowed { unit, figures: lifted.total() });
    }

    /// Whether a nurse is free, and touching a body that is.
    pub(super) fn attends(&self, nurse: UnitId, unit: UnitId) -> bool {
        let free = |body| self.state[body].is_exposed() && !self.state[body].engaged;
        self.side(nurse) == self.side(unit)
            && free(nurse)
            && free(unit)
            && self.are_within(nurse, unit, self.chart().ground.touch)
    }

    /// On a unit's movement card, each nurse returns some of its wounded to duty, leaders first.
    #[inline]
    pub(super) fn heal(&mut self, unit: UnitId, umpire: &mut Umpire) {
        for index in 0..self.fixed.nurses.len() {
            let (nurse, mut places) = (self.fixed.nurses[index], self.chart().wounded.nurse_heals);
            for unit in self.kin(unit) {
                if places > 0 && self.state[unit].wounded.total() > 0 && self.attends(nurse, unit) {
                    let healed = self.state[unit].wounded.take_foremost(places);
                    self.state[unit].strength.add(healed);
                    self.score_losses(unit, healed, -1);
                    places -= healed.total();
                    umpire.tell(OwnEvent::Healed { unit, figures: healed.total() });
                }
            }
        }
    }
}
