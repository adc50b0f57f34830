//! Counted volleys: by scenario (42), for throwing spears (29), and for units cut off (25).

use super::event::OwnEvent;
use super::parts::{Sword, Umpire};
use super::throws::SUPPLY;
use super::troops::{Class, People};
use crate::{Throw, UnitId};

impl Sword {
    /// The volleys that a unit starts with, if they are counted.
    pub(super) fn issued_volleys(&self, unit: UnitId) -> Option<u8> {
        let (profile, issue) = (self.profile(unit), &self.chart().ammunition);
        let volleys =
            if profile.troop.is_regular() { issue.imperial_volleys } else { issue.native_volleys };
        (self.fixed.few_volleys && profile.weapon.is_some()).then_some(volleys)
    }

    pub(super) fn count_spears(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        let thrown = self.sum(unit, SUPPLY, (1, 6), umpire)?;
        let volleys = thrown.div_ceil(2);
        self.state[unit].volleys = Some(volleys);
        umpire.tell(OwnEvent::Supplied { unit, thrown, volleys, cut_off: false });
        Ok(())
    }

    /// For British troops whose side has pack animals, whether they are cut off from them all.
    fn is_cut_off(&self, unit: UnitId) -> Option<bool> {
        let profile = self.profile(unit);
        let applies = self.chart().house.cut_off
            && !self.fixed.few_volleys
            && profile.troop.people == People::British;
        let own = |&&train: &&UnitId| {
            self.side(train) == profile.side && self.troop(train).class == Class::Pack
        };
        let near = |&train: &UnitId| {
            self.state[train].on_table()
                && self.are_within(unit, train, self.chart().ammunition.cut_off)
        };
        let mut trains = self.fixed.trains.iter().filter(own).peekable();
        (applies && trains.peek().is_some()).then(|| !trains.any(near))
    }

    /// A unit that was cut off, and is back with its animals, draws fresh ammunition.
    #[inline]
    pub(super) fn replenish(&mut self) {
        if self.fixed.trains.is_empty() {
            return;
        }
        for unit in self.ids() {
            let body = &self.state[unit];
            if body.volleys.is_some() && body.is_exposed() && self.is_cut_off(unit) == Some(false) {
                self.state[unit].volleys = None;
            }
        }
    }

    #[inline]
    pub(super) fn has_ammunition(&self, unit: UnitId) -> bool {
        let main = &self.state[self.profile(unit).main];
        main.volleys != Some(0) || main.spent || self.is_cut_off(unit) == Some(false)
    }

    /// Any firing by a unit on one card, or in one turn, costs it one volley.
    #[inline]
    pub(super) fn spend_volley(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        let main = self.profile(unit).main;
        match (self.is_cut_off(unit), self.state[main].volleys) {
            (Some(false), _) => self.state[main].volleys = None,
            (Some(true), None) => {
                let issue = &self.chart().ammunition;
                let dice = if self.troop(unit).class == Class::Gun {
                    issue.cut_off_gun_dice
                } else {
                    issue.cut_off_dice
                };
                let thrown = self.sum(main, SUPPLY, (dice, 6), umpire)?;
                self.state[main].volleys = Some(thrown);
                umpire.tell(OwnEvent::Supplied {
                    unit: main,
                    thrown,
                    volleys: thrown,
                    cut_off: true,
                });
            }
            _ => {}
        }
        let main = &mut self.state[main].own;
        if let (Some(volleys), false) = (&mut main.volleys, main.spent) {
            (*volleys, main.spent) = (volleys.saturating_sub(1), true);
        }
        Ok(())
    }
}
