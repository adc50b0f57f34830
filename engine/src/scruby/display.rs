//! Units and events, for a map, a log and a play sheet.

use super::wording::stands_in_words;
use super::{Cause, Event, Scruby};
use crate::{Badge, Gist, Happening, Side, UnitId};

pub(super) const SEQUENCE: &[&str] = &[
    "Each side throws a D6. The higher chooses who moves first.",
    "One side moves and charges with all its units, then the other.",
    "Artillery fires, and its losses are removed.",
    "Small arms and spears are declared by both sides. All losses fall together.",
    "Natives under drilled fire test, and both sides of a fire fight compare morale.",
    "Melees are fought, and the losers retire.",
    "Mounted infantry finish a split move. Objectives pay their holders.",
];

impl Scruby {
    pub(super) fn badge_of(&self, unit: UnitId, side: Side) -> Option<Badge> {
        let muster = self.fixed.roster.get(unit.index())?;
        let (body, formations) = (self.known_to(side, unit), muster.troop.formations());
        let choice = formations.len() > 1;
        Some(Badge {
            kind: self.title(unit).into(),
            formation: choice.then(|| body.formation.name()),
            formations: formations.iter().filter(|_| choice).map(|form| form.name()).collect(),
            manners: Vec::new(),
            full: muster.stands,
            status: Badge::those([
                (body.shaken > 0, "shaken"),
                (body.engaged, "in melee"),
                (muster.fixed, "fixed"),
            ]),
        })
    }
}

pub(super) fn gist(event: &Event) -> Gist {
    use Happening::*;
    let gist = Gist::new;
    match *event {
        Event::TurnBegan { .. } | Event::Ended { .. } => gist(Heading, 0),
        Event::Initiative { .. } | Event::MovesFirst { .. } => gist(Other, 2),
        Event::Deployed { unit, .. } | Event::StayedAway { unit } => gist(Move, 0).of(unit),
        Event::Hid { unit, .. } => gist(Other, 17).of(unit),
        Event::Moved { unit, path, .. } => gist(Move, 0).of(unit).along(path),
        Event::Charged { unit, target, .. } => gist(Melee, 14).of(unit).at(target),
        Event::FellBack { unit, .. } => gist(Move, 15).of(unit),
        Event::Emerged { unit, .. } | Event::Found { unit, .. } => gist(Discovery, 17).of(unit),
        Event::Searched { .. } => gist(Discovery, 17),
        Event::Ambushed { unit, victim, .. } => gist(Discovery, 17).of(unit).at(victim),
        Event::Attacked { unit, target, cause, .. } => match cause {
            Cause::Artillery => gist(Fire, 18),
            Cause::Fire => gist(Fire, 7),
            Cause::Melee | Cause::Ambush => gist(Melee, 7),
        }
        .of(unit)
        .at(target),
        Event::Losses { unit, lost, cause, .. } => {
            let cause = ["artillery", "fire", "melee", "ambush"][cause as usize];
            gist(Loss, 7)
                .of(unit)
                .losing(lost)
                .by(cause)
                .giving(format!("{} lost", stands_in_words(lost)))
        }
        Event::Tested { unit, stood, .. } => {
            gist(Other, 11).of(unit).giving(if stood { "they stand" } else { "they run" })
        }
        Event::Morale { .. } => gist(Other, 10),
        Event::Stayed { unit } => gist(Other, 11).of(unit),
        Event::Broke { unit } => gist(Other, 9).of(unit),
        Event::Split { unit, .. } | Event::Rejoined { unit, .. } => gist(Other, 12).of(unit),
        Event::Retired { unit, .. } => gist(Move, 10).of(unit),
        Event::Fled { unit, stands } => gist(Loss, 10).of(unit).losing(stands).by("flight"),
        Event::BroughtOff { unit, .. } => gist(Score, 21).of(unit),
        Event::Took { .. } | Event::Scored { .. } => gist(Score, 21),
    }
}
