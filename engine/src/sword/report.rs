//! A body in plain words, as one side knows it.

use super::Sword;
use super::field::cover_class;
use super::narrate::{count, drawn_up, load_name};
use super::odds::CLASSES;
use super::state::Body;
use super::troops::Class;
use crate::bits::set_bits;
use crate::{Presence, Side, UnitId};

impl Sword {
    pub(super) fn unit_in_words(&self, unit: UnitId, side: Side) -> Option<String> {
        let (muster, board) = (self.fixed.roster.get(unit.index())?, &self.fixed.board);
        let body = self.known_to(side, unit);
        let (at, facing) = (body.footprint.centre, body.footprint.facing);
        let place = match (body.presence, body.boat) {
            (Presence::Absent, _) => return None,
            (Presence::Waiting, _) => ", not yet set up".to_owned(),
            (Presence::Sheltered, _) => ", in the station".to_owned(),
            (Presence::Hidden, _) if muster.side == side => format!(", hidden at {at}"),
            (Presence::Hidden, _) => ", hidden".to_owned(),
            (_, Some(boat)) => {
                format!(", {} {}", if body.prone { "lying in" } else { "aboard" }, board.tag(boat))
            }
            _ if muster.troop.is_boat() => format!(" at {at}"),
            _ => format!(
                "{} at {at}, facing {facing}",
                drawn_up(&self.fixed, unit, body.formation, body.prone)
            ),
        };
        let strength = if muster.troop.is_boat() {
            String::new()
        } else {
            format!(", {} fit", body.fit.total())
        };
        let notes: String =
            self.notes(unit, &body).iter().map(|note| format!("; {note}")).collect();
        Some(format!(
            "{}: {}{strength}{place}{notes}",
            board.unit_name(unit),
            self.chart().title(&muster.troop)
        ))
    }

    fn notes(&self, unit: UnitId, body: &Body) -> Vec<String> {
        let (muster, main) = (self.muster(unit), &self.state[self.muster(unit).main]);
        let (boat, launch) = (muster.troop.is_boat(), muster.troop.class == Class::Launch);
        let cover = cover_class(self.fixed.board.terrain.at(body.footprint.centre));
        let loads: Vec<_> = set_bits(body.loads.into())
            .map(|load| load_name(self.fixed.loads[usize::from(load)]))
            .collect();
        let leaderless = body.fit.leaders == 0
            && muster.figures.leaders > 0
            && !body.is_hidden()
            && self.needs_to_obey(unit).is_some();
        let enemies = self.state.contacts.iter().filter_map(|contact| {
            match [contact.attacker, contact.defender] {
                [own, other] | [other, own] if own == unit => Some(self.fixed.board.tag(other)),
                _ => None,
            }
        });
        let lying = self.helpless_with(unit);
        let notes = [
            (body.fit.bearers > 0, format!("{} of them bearers", body.fit.bearers)),
            (body.wounded.total() > 0, format!("{} wounded", body.wounded.total())),
            (body.stowed.total() > 0, format!("{} wounded in a wagon", body.stowed.total())),
            (muster.troop.class == Class::Pack, count(muster.count, "animal")),
            (launch || body.logs > 0, count(body.logs, "log")),
            (boat, format!("room for {}", self.room_aboard(unit))),
            (body.damage > 0, format!("needs {}", count(body.damage, "repair"))),
            (boat && lying > 0, format!("{lying} wounded lying in it")),
            (launch && body.moving, "under way".into()),
            (!loads.is_empty(), format!("carrying {}", loads.join(", "))),
            (
                main.volleys.is_some(),
                format!("{} left", count(main.volleys.unwrap_or(0), "volley")),
            ),
            (muster.commander && body.fit.leaders > 0, "with the commander".into()),
            (muster.white_shields, "White Shields".into()),
            (muster.marksmen, "marksmen".into()),
            (
                cover > 0 && body.on_table(),
                format!("in class {} cover", CLASSES[usize::from(cover)]),
            ),
            (leaderless, "no leader".into()),
            (main.abandoned, "has abandoned wounded".into()),
            (self.needs_critical(muster.main).is_some(), "below half strength".into()),
            (body.shaken, "shaken".into()),
            (body.pinned, "pinned".into()),
            (body.jammed, "jammed".into()),
            (body.gate.is_some(), "holding the gate".into()),
            (body.locked, format!("locked with {}", enemies.collect::<Vec<_>>().join(" and "))),
        ];
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect()
    }
}
