//! The wounded of a unit that has nobody fit left. They lie where they fell, until a nurse comes
//! or their launch takes them away (43, 53).

use super::event::OwnEvent;
use super::parts::{Body, Sword, Umpire};
use super::state::{Helpless, Status};
use super::{boats, hidden, room};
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
}

/// Those of a unit's wounded who lie helpless or, for a boat, those who lie in it.
pub(super) fn helpless_with(game: &Sword, unit: UnitId) -> u8 {
    let with = game.state.helpless.iter().filter(|h| h.unit == unit || h.boat == Some(unit));
    with.fold(0, |all, helpless| all.saturating_add(helpless.wounded.total()))
}

fn can_tend(game: &Sword, nurse: UnitId, helpless: &Helpless) -> bool {
    let (body, ground) = (&game.state[nurse], &game.chart().ground);
    let reaches = match helpless.boat {
        Some(boat) => {
            room::are_within(game, nurse, boat, ground.touch)
                && game
                    .passengers(boat)
                    .all(|other| game.side(other) == game.side(nurse) && !game.state[other].engaged)
        }
        None => body.footprint.within(helpless.at, ground.alongside),
    };
    game.side(nurse) == game.side(helpless.unit) && body.is_exposed() && !body.engaged && reaches
}

/// As a movement card of hers ends, a nurse gets one helpless unit on its feet.
#[inline]
pub(super) fn tend_helpless(game: &mut Sword, card_of: UnitId, umpire: &mut Umpire) {
    if game.state.helpless.is_empty() {
        return;
    }
    for index in 0..game.fixed.nurses.len() {
        let nurse = game.fixed.nurses[index];
        let patient = game.state.helpless.iter().position(|some| can_tend(game, nurse, some));
        if let Some(patient) = patient.filter(|_| game.profile(nurse).card_of == card_of) {
            revive(game, patient, umpire);
        }
    }
}

/// With no room for them, they stay as they are.
fn revive(game: &mut Sword, patient: usize, umpire: &mut Umpire) {
    let Helpless { unit, mut wounded, at, boat } = game.state.helpless[patient];
    let (before, formation) = (game.state[unit], Formation::Open);
    let fit = wounded.take_foremost(game.chart().wounded.nurse_heals);
    game.state[unit] = Body {
        strength: fit,
        formation,
        lift: boat,
        done: true,
        own: Status { wounded, ..before.own },
        ..before
    };
    let room = match boat {
        Some(boat) => (!boats::is_overloaded(game, boat)).then(|| game.state[boat].footprint),
        None => {
            room::room_near(game, unit, game.footprint(unit, at, Facing::NORTH, formation), NEARBY)
        }
    };
    let Some(footprint) = room.filter(|_| fit.total() > 0) else {
        return game.state[unit] = before;
    };
    game.state.helpless.remove(patient);
    game.state[unit].footprint = footprint;
    game.state[unit].presence = boat.map_or(Presence::OnTable, |_| Presence::Aboard);
    game.score_losses(unit, fit, -1);
    umpire.tell(OwnEvent::Healed { unit, figures: fit.total() });
    match boat {
        Some(boat) => umpire.tell(OwnEvent::Boarded { unit, boat }),
        None => game.tell_place(unit, umpire),
    }
    hidden::look_round(game, unit, umpire);
}
