//! Setting up: the first side first. A unit may divide, to hide in two places (40).

use super::order::{OwnOrder, Part};
use super::parts::{Order, Sword, SwordRules, Umpire};
use super::state::Question;
use crate::battlefield::{Deploying, Formation};
use crate::geometry::{Path, Point};
use crate::{Menu, Presence, Refusal, Throw, UnitId};

const NOT_WAITING: Refusal = Refusal::new(0, "that unit is not waiting to be set up");

impl Deploying for SwordRules {
    fn judge_stance(
        game: &Sword,
        unit: UnitId,
        at: Point,
        formation: Formation,
    ) -> Result<(), Refusal> {
        game.may_form(unit, formation, at, &Path::to(at))
    }
}

impl Sword {
    /// Asks about the next unit that is waiting. Says whether there is one.
    pub(super) fn ask_set_up(&mut self) -> bool {
        let waiting = self.ids().find(|&unit| self.state[unit].presence == Presence::Waiting);
        waiting.is_some_and(|unit| self.ask(self.side(unit), Question::Orders(unit)))
    }

    /// What happens once everyone is in place.
    pub(super) fn open_battle(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        self.shut_gates(umpire);
        for unit in self.ids() {
            if self.profile(unit).counts_spears && self.profile(unit).part.is_none() {
                self.count_spears(unit, umpire)?;
            }
            if self.state[unit].is_exposed() {
                self.look_round(unit, umpire);
                self.reach_station(unit, umpire);
            }
        }
        Ok(())
    }

    pub(super) fn judge_deploying(&self, unit: UnitId, order: &Order) -> Result<(), Refusal> {
        NOT_WAITING.when(self.state[unit].presence != Presence::Waiting)?;
        match *order {
            Order::Own(OwnOrder::Detach { part: Part::Half, figures, .. }) => {
                self.judge_detach(unit, Part::Half, figures)
            }
            _ => self.judge_set_up(unit, order),
        }
    }

    pub(super) fn list_deploying(&self, unit: UnitId, menu: &mut Menu<Order>) {
        self.list_set_up(unit, menu);
        if self.free_places(unit).nth(1).is_some() {
            self.offer_detach(unit, Part::Half, menu);
        }
    }
}
