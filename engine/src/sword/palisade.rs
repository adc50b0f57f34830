//! Fighting through a palisade (50).

use super::event::OwnEvent;
use super::melee::Parties;
use super::parts::{Event, Sword, Umpire};
use super::state::Question;
use super::{melee, room};
use crate::UnitId;
use crate::geometry::{Distance, Path, Point};

/// Those who drop back go this far.
const DROP_BACK: Distance = Distance::inches(2);

impl Sword {
    /// Before a fight through a palisade, asks the defender and then the charger whether they stay.
    pub(super) fn ask_at_palisade(&mut self, parties: &Parties) -> bool {
        let mut contacts = self.state.contacts.iter_mut();
        let Some(contact) =
            contacts.find(|contact| contact.wavering > 0 && parties.contains(&contact.attacker))
        else {
            return false;
        };
        contact.wavering -= 1;
        let unit = if contact.wavering > 0 { contact.defender } else { contact.attacker };
        self.ask(self.side(unit), Question::Palisade(unit))
    }
}

pub(super) fn is_in_gateway(game: &Sword, point: Point) -> bool {
    game.fixed.ground.gates.iter().any(|&(a, b)| point.within(point.nearest_on(a, b), Distance(5)))
}

/// Ends a body's contacts through a palisade. It stays if it is also locked on its own side.
pub(super) fn drop_back(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let (Some(enemy), Some(due)) = (melee::opponent(game, unit), game.state.play.fight) else {
        return;
    };
    let parties = melee::parties(game, due);
    game.release(|contact| contact.across && contact.opponent_of(unit).is_some());
    game.state.play.fight = parties.into_iter().find(|&party| game.state[party].engaged);
    umpire.tell(OwnEvent::DroppedBack { unit });
    let body = game.state[unit];
    let (from, formation) = (body.footprint.centre, body.formation);
    let (end, _) =
        game.afoot().straight(from, from.toward(game.centre(enemy), DROP_BACK * -1), DROP_BACK);
    let way = game.short_of_gates(unit, from, Path::to(end));
    if body.on_table()
        && !body.engaged
        && let Some(path) = room::clear_part(game, unit, from, way, &body.footprint)
    {
        game.step_off(unit, true, umpire);
        game.place(unit, body.footprint.at(path.end()), formation);
        umpire.tell(Event::moved(unit, from, path, body.footprint.facing, formation, body.prone));
        game.arrive(unit, from, &path, umpire);
    }
}
