//! Units and events, for a map, a log and a play sheet.

use super::narrate::count;
use super::{Event, Fate, Formation, Sword, Test};
use crate::{Badge, Board, Gist, Happening, Side, UnitId};

pub(super) const SEQUENCE: &[&str] = &[
    "Movement: turn a card. Its colour says which side moves one unit, as far as its D6 allow.",
    "A charger throws to close, and its target to stand.",
    "Fire: turn a card for each unit again. Each figure that bears throws a D20.",
    "Turn a card for each hit: a heart kills, an ace picks a leader and a court card a key figure.",
    "Close combat: figures pair off, at most two on one, and each throws a D6. The rest step in.",
    "Units below half strength test their morale. Objectives pay their holders.",
    "Without turns, each card lets its side move one unit, fire one, or fight one close combat.",
];

impl Sword {
    pub(super) fn badge_of(&self, unit: UnitId, side: Side) -> Option<Badge> {
        let muster = self.fixed.roster.get(unit.index())?;
        let (body, formations) = (self.known_to(side, unit), self.formations(unit));
        let (choice, name) = (formations.len() > 1, |form| Formation::ALL[form as usize].0);
        Some(Badge {
            kind: self.chart().title(&muster.troop),
            formation: choice.then(|| name(body.formation)),
            formations: formations.iter().filter(|_| choice).map(|&form| name(form)).collect(),
            manners: Badge::those([
                (self.may_lie_down(unit), "prone"),
                (self.may_keep_ready(unit), "ready"),
            ]),
            full: muster.figures.total(),
            status: Badge::those([
                (body.shaken, "shaken"),
                (body.pinned, "pinned"),
                (body.locked, "in melee"),
                (body.prone, "prone"),
                (body.jammed, "jammed"),
                (body.damage > 0, "damaged"),
                (body.wounded.total() > 0, "has wounded"),
            ]),
        })
    }
}

impl Test {
    fn clause(self) -> u8 {
        match self {
            Self::Obey => 5,
            Self::Close | Self::Stand => 10,
            Self::Rally | Self::Critical | Self::Major => 12,
            Self::Unjam => 9,
            Self::Steam => 46,
            Self::Sabotage | Self::Repair => 47,
            Self::Smash => 51,
        }
    }
}

pub(super) fn gist(board: &Board, event: &Event) -> Gist {
    use Happening::*;
    let gist = Gist::new;
    match *event {
        Event::TurnBegan { .. } | Event::FireBegan | Event::Ended { .. } => gist(Heading, 0),
        Event::Deployed { unit, .. } | Event::StayedAway { unit } => gist(Move, 0).of(unit),
        Event::Hid { unit, .. } => gist(Other, 40).of(unit),
        Event::Supplied { unit, cut_off, .. } => {
            gist(Other, if cut_off { 25 } else { 29 }).of(unit)
        }
        Event::Turned { .. } | Event::Passed { .. } | Event::Activated { .. } => {
            gist(Other, if board.turnless { 34 } else { 2 })
        }
        Event::Joker { .. } => gist(Other, 14),
        Event::Tested { unit, test, passed, .. } => {
            gist(Other, test.clause()).of(unit).giving(if passed { "passed" } else { "failed" })
        }
        Event::Threw { unit, total, .. } => {
            gist(Other, 4).of(unit).giving(format!("total {total}"))
        }
        Event::Moved { unit, path, .. } => gist(Move, 4).of(unit).along(path),
        Event::HeldUp { unit } => gist(Other, 4).of(unit),
        Event::Crept { unit, .. } => gist(Move, 40).of(unit),
        Event::Showed { unit, .. } => gist(Discovery, 13).of(unit),
        Event::Charged { unit, target } | Event::Closed { unit, target, .. } => {
            gist(Melee, 10).of(unit).at(target)
        }
        Event::FellShort { unit } => gist(Other, 10).of(unit),
        Event::Fired { unit, target, hits, .. } => {
            gist(Fire, 6).of(unit).at(target).giving(count(hits, "hit"))
        }
        Event::Jammed { unit } => gist(Other, 9).of(unit),
        Event::Casualty { unit, fate, .. } => {
            gist(Loss, 7).of(unit).losing((fate != Fate::Finished).into()).by("fire")
        }
        Event::Destroyed { unit } => gist(Loss, 7).of(unit),
        Event::Helpless { unit, .. } => gist(Other, 43).of(unit),
        Event::Shut { .. } => gist(Other, 51),
        Event::NobodySaved { .. } => gist(Score, 53),
        Event::Melee { .. } => gist(Melee, 11),
        Event::Duel { units, dice, added, loser, fate, .. } => {
            let [first, second] = Side::BOTH
                .map(|side| format!("{} {}{:+}", board.tag(units[side]), dice[side], added[side]));
            let fate = match fate {
                Fate::Killed | Fate::Finished => "is killed",
                Fate::Wounded => "is wounded",
                Fate::Ran => "runs",
            };
            let loser = board.tag(units[loser]);
            let detail = format!("  {first} against {second}: a figure of {loser} {fate}.");
            Gist { detail: Some(detail), ..gist(Other, 11) }
        }
        Event::Fought { unit, killed, wounded, .. } => {
            gist(Loss, 11).of(unit).losing(killed.saturating_add(wounded)).by("melee")
        }
        Event::DroppedBack { unit } => gist(Move, 50).of(unit),
        Event::Ran { unit, .. } => gist(Move, 12).of(unit),
        Event::Fled { unit, figures } => gist(Loss, 12).of(unit).losing(figures).by("flight"),
        Event::Detached { unit, .. } | Event::Rejoined { unit, .. } => gist(Other, 31).of(unit),
        Event::Abandoned { unit, .. } => gist(Other, 8).of(unit),
        Event::Stowed { unit, .. } | Event::Unstowed { unit, .. } => gist(Other, 32).of(unit),
        Event::Healed { unit, .. } => gist(Other, 43).of(unit),
        Event::Boarded { unit, .. } | Event::Landed { unit, .. } => gist(Other, 44).of(unit),
        Event::Sabotaged { unit, .. } | Event::Repaired { unit, .. } => gist(Other, 47).of(unit),
        Event::TookLogs { unit, .. }
        | Event::Stoked { unit, .. }
        | Event::LostLogs { unit, .. } => gist(Other, 46).of(unit),
        Event::LoadFell { unit, .. } | Event::PickedUp { unit, .. } => gist(Other, 38).of(unit),
        Event::Barred { unit, .. } | Event::Crashed { unit, .. } => gist(Other, 51).of(unit),
        Event::Relieved { unit } => gist(Score, 39).of(unit),
        Event::Captured { .. } | Event::Rescued { .. } | Event::Stranded { .. } => gist(Score, 36),
        Event::BroughtOff { .. } | Event::Took { .. } | Event::Scored { .. } => gist(Score, 54),
    }
}
