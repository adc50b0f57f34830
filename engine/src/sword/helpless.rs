//! The wounded of a unit that has nobody fit left. They lie where they fell, until a nurse comes
//! or their launch takes them away (43, 53).

use super::event::OwnEvent;
use super::parts::{Body, Sword, Umpire};
use super::state::{Helpless, Status};
use crate::battlefield::Formation;
use crate::geometry::Facing;
use crate::{Presence, UnitId};

/// Those who get up again find room within this many inches.
const NEARBY: i32 = 3;

impl Sword {
    pub(super) fn has_nurse(&self, unit: UnitId) -> bool {
        let mut nurses = self.fixed.nurses.iter();
        nurses.any(|&nurse| self.side(nurse) == self.side(unit) && self.state[nurse].in_play())
    }

    /// Keeps track of the wounded of a body that is about to be lost, if they may yet matter.
    pub(super) fn leave_helpless(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let (Body { lift: boat, own: Status { wounded, .. }, .. }, at) =
            (self.state[unit], self.centre(unit));
        let profile = self.profile(unit);
        if wounded.total() > 0
            && profile.troop.is_infantry()
            && profile.part.is_none()
            && (self.is_ward(unit) || self.has_nurse(unit))
        {
            self.state.helpless.push(Helpless { unit, wounded, at, boat });
            umpire.tell(OwnEvent::Helpless { unit, figures: wounded.total(), at });
        }
    }

    /// Those of a unit's wounded who lie helpless or, for a boat, those who lie in it.
    pub(super) fn helpless_with(&self, unit: UnitId) -> u8 {
        let with = self.state.helpless.iter().filter(|h| h.unit == unit || h.boat == Some(unit));
        with.fold(0, |all, helpless| all.saturating_add(helpless.wounded.total()))
    }

    fn can_tend(&self, nurse: UnitId, helpless: &Helpless) -> bool {
        let (body, ground) = (&self.state[nurse], &self.chart().ground);
        let reaches = match helpless.boat {
            Some(boat) => {
                self.are_within(nurse, boat, ground.touch)
                    && self.passengers(boat).all(|other| {
                        self.side(other) == self.side(nurse) && !self.state[other].engaged
                    })
            }
            None => body.footprint.within(helpless.at, ground.alongside),
        };
        self.side(nurse) == self.side(helpless.unit)
            && body.is_exposed()
            && !body.engaged
            && reaches
    }

    /// As a movement card of hers ends, a nurse gets one helpless unit on its feet.
    #[inline]
    pub(super) fn tend_helpless(&mut self, card_of: UnitId, umpire: &mut Umpire) {
        if self.state.helpless.is_empty() {
            return;
        }
        for index in 0..self.fixed.nurses.len() {
            let nurse = self.fixed.nurses[index];
            let patient = self.state.helpless.iter().position(|some| self.can_tend(nurse, some));
            if let Some(patient) = patient.filter(|_| self.profile(nurse).card_of == card_of) {
                self.revive(patient, umpire);
            }
        }
    }

    /// With no room for them, they stay as they are.
    fn revive(&mut self, patient: usize, umpire: &mut Umpire) {
        let Helpless { unit, mut wounded, at, boat } = self.state.helpless[patient];
        let (before, formation) = (self.state[unit], Formation::Open);
        let fit = wounded.take_foremost(self.chart().wounded.nurse_heals);
        self.state[unit] = Body {
            strength: fit,
            formation,
            lift: boat,
            done: true,
            own: Status { wounded, ..before.own },
            ..before
        };
        let room = match boat {
            Some(boat) => (!self.is_overloaded(boat)).then(|| self.state[boat].footprint),
            None => {
                self.room_near(unit, self.footprint(unit, at, Facing::NORTH, formation), NEARBY)
            }
        };
        let Some(footprint) = room.filter(|_| fit.total() > 0) else {
            return self.state[unit] = before;
        };
        self.state.helpless.remove(patient);
        self.state[unit].footprint = footprint;
        self.state[unit].presence = boat.map_or(Presence::OnTable, |_| Presence::Aboard);
        self.score_losses(unit, fit, -1);
        umpire.tell(OwnEvent::Healed { unit, figures: fit.total() });
        match boat {
            Some(boat) => umpire.tell(OwnEvent::Boarded { unit, boat }),
            None => self.tell_place(unit, umpire),
        }
        self.look_round(unit, umpire);
    }
}
