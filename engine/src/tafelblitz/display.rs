//! Units and events, for a map, a log and a play sheet.

use super::event::BridgeState;
use super::{Event, Manner, Tafelblitz};
use crate::{Badge, Gist, Happening, Side, UnitId};

pub(super) const SEQUENCE: &[&str] = &[
    "One side takes its half of the turn, then the other.",
    "Fire is declared. Attacks on one target combine, and each target rolls a D10, read 0 to 9.",
    "Aircraft attack.",
    "Units that did not fire may move, load, unload, dig, overrun or assault.",
    "An enemy unit that did not move may fire at a mover, and loses its next fire phase.",
    "Overruns and assaults are rolled, and the side's pins wear off.",
    "After both halves, objectives pay their holders.",
];

impl Tafelblitz {
    pub(super) fn badge_of(&self, unit: UnitId, side: Side) -> Option<Badge> {
        let muster = self.fixed.roster.get(unit.index())?;
        let (body, troops) = (self.known_to(side, unit), muster.class.is_troops());
        let digging = self.fixed.chart.digging_turns;
        Some(Badge {
            kind: self.fixed.titles[unit.index()].clone(),
            full: 1,
            status: Badge::those([
                (body.pinned > 0, "pinned"),
                (body.spent, "spent"),
                (troops && body.work >= digging, "dug in"),
                (troops && (1..digging).contains(&body.work), "digging"),
            ]),
            ..Badge::default()
        })
    }
}

pub(super) fn gist(event: &Event) -> Gist {
    use Happening::*;
    let gist = Gist::new;
    match *event {
        Event::TurnBegan { .. } | Event::SideBegan { .. } | Event::Ended { .. } => gist(Heading, 0),
        Event::Deployed { unit, .. } | Event::StayedAway { unit } => gist(Move, 0).of(unit),
        Event::Hid { unit, .. } => gist(Other, 29).of(unit),
        Event::TimeLimit { .. } => gist(Other, 12),
        Event::Revealed { unit, .. } => gist(Discovery, 29).of(unit),
        Event::MinesFound { .. } => gist(Discovery, 20),
        Event::Laid { unit, .. } | Event::Clearing { unit, .. } => gist(Other, 21).of(unit),
        Event::Declared { unit, target, manner, .. } => match manner {
            Manner::Fire => gist(Fire, 13).by("fire"),
            Manner::Indirect => gist(Fire, 13).by("indirect fire"),
            Manner::Opportunity => gist(Fire, 3).by("opportunity fire"),
            Manner::Air => gist(Fire, 27).by("aircraft"),
            Manner::CloseAssault => gist(Melee, 19).by("close assault"),
            Manner::Overrun => gist(Melee, 17).by("overrun"),
            Manner::Assault => gist(Melee, 18).by("assault"),
            Manner::Mines => gist(Melee, 20).by("mines"),
        }
        .of(unit)
        .at(target),
        Event::Attacked { target, fate, .. } => {
            gist(Other, 14).of(target).giving(["no effect", "pinned", "destroyed"][fate as usize])
        }
        Event::TooWeak { target, .. } => gist(Other, 14).of(target),
        Event::Pinned { unit } => gist(Loss, 23).of(unit),
        Event::Rallied { unit } => gist(Other, 23).of(unit),
        Event::Steadied { unit } => gist(Other, 24).of(unit),
        Event::Destroyed { unit, .. } => gist(Loss, 32).of(unit).losing(1),
        Event::BailedOut { unit, .. } => gist(Other, 11).of(unit),
        Event::Smoked { unit, ends, .. } => {
            gist(Other, 28).of(unit).giving(if ends.is_some() { "smoke" } else { "blown away" })
        }
        Event::SmokeLifted { .. } => gist(Other, 28),
        Event::Demolished { unit, target, .. } => {
            gist(Melee, 21).of(unit).at(target).by("demolition")
        }
        Event::Blew { unit, state, .. } => gist(Other, 22).of(unit).giving(match state {
            BridgeState::Intact => "intact",
            BridgeState::Weakened => "weakened",
            BridgeState::Blown => "blown",
        }),
        Event::Flak { unit, aircraft, fate, .. } => gist(Other, 27)
            .of(unit)
            .at(aircraft)
            .by("flak")
            .giving(["no effect", "driven off", "shot down"][fate as usize]),
        Event::Moved { unit, path, .. } => gist(Move, 0).of(unit).along(path),
        Event::Crept { unit, .. } => gist(Move, 29).of(unit),
        Event::Halted { unit, .. } => gist(Move, 0).of(unit),
        Event::Loaded { unit, passenger } | Event::Unloaded { unit, passenger, .. } => {
            gist(Other, 10).of(unit).at(passenger)
        }
        Event::Dug { unit, .. } | Event::Manned { unit } | Event::Captured { unit, .. } => {
            gist(Other, 25).of(unit)
        }
        Event::BroughtOff { unit, .. } => gist(Score, 32).of(unit),
        Event::Took { .. } | Event::Scored { .. } => gist(Score, 32),
    }
}
