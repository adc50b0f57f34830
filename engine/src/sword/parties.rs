//! Detached bodies: scouts (13), platoons (31), guards (32), half-units (40) and working parties.

use super::event::OwnEvent;
use super::figures::Figures;
use super::order::{OwnOrder, Part};
use super::parts::{Body, Order, Sword, Umpire};
use super::state::Status;
use super::troops::People;
use super::{casualties, hidden, room, wounded};
use crate::battlefield::Formation;
use crate::geometry::{Path, Point};
use crate::{Intent, Key, Menu, Presence, Refusal, UnitId};
use std::ops::RangeInclusive;

const NO_SUCH_PART: Refusal = Refusal::new(1, "this unit cannot detach such a part");
const ALREADY_OUT: Refusal = Refusal::new(1, "that part is out already, or has only just rejoined");
const NOT_FREE: Refusal =
    Refusal::new(1, "a unit must be steady, ashore and in view to detach a part");
const TWO_LEADERS: Refusal =
    Refusal::new(31, "a unit needs both its leaders alive to form platoons");
const HOW_MANY: [Refusal; 3] = [
    Refusal::new(
        31,
        "a half is half of the fit figures, rounded down, and all must have their hands free",
    ),
    Refusal::new(
        13,
        "only one figure in ten may scout, from those of the rank and file who are free",
    ),
    Refusal::new(
        1,
        "a party is up to half of the unit, from those of the rank and file who are free",
    ),
];
const NOT_ALONGSIDE: Refusal =
    Refusal::new(1, "only a detached body rejoins, and it must be alongside its unit");
const NO_GUARDS: Refusal =
    Refusal::new(32, "only the Legion leaves its wounded under guard, and only one party of them");
const TOO_FEW: Refusal = Refusal::new(32, "it has no wounded, or too few men to guard them");
const UNSAFE: Refusal =
    Refusal::new(32, "this is no safe place: it is in the open, with the enemy near");

/// A party splits off within this many inches.
const NEARBY: i32 = 12;

/// The body that such a part would be, and how many figures it may have.
fn detachable(
    game: &Sword,
    unit: UnitId,
    part: Part,
) -> Result<(UnitId, RangeInclusive<u8>), Refusal> {
    let (body, profile) = (&game.state[unit], game.profile(unit));
    let slot = profile.parts[part as usize].ok_or(NO_SUCH_PART)?;
    ALREADY_OUT.when(game.state[slot].in_play() || game.state[slot].done)?;
    NOT_FREE
        .when(body.shaken || !matches!(body.presence, Presence::OnTable | Presence::Waiting))?;
    let (half, free) = (body.strength.total() / 2, wounded::free_hands(game, unit));
    let most = match part {
        Part::Half => {
            TWO_LEADERS.when(
                profile.troop.is_regular()
                    && body.strength.leaders + body.wounded.leaders + body.stowed.leaders < 2,
            )?;
            return Ok((slot, half.max(1)..=half.min(free)));
        }
        Part::Scouts => profile.full.total() / game.chart().scouting.one_in,
        Part::Party => half,
    };
    Ok((slot, 1..=most.min(half).min(free).min(body.strength.rankers)))
}

pub(super) fn judge_detach(
    game: &Sword,
    unit: UnitId,
    part: Part,
    figures: u8,
) -> Result<(), Refusal> {
    HOW_MANY[part as usize].when(!detachable(game, unit, part)?.1.contains(&figures))
}

/// The size that such a part would be, left to itself.
#[inline]
pub(super) fn usual_size(game: &Sword, unit: UnitId, part: Part) -> Option<u8> {
    detachable(game, unit, part).ok()?.1.next_back()
}

#[inline]
pub(super) fn offer_detach(game: &Sword, unit: UnitId, part: Part, menu: &mut Menu<Order>) {
    if let Some(figures) = usual_size(game, unit, part) {
        menu.offer(
            Key::new(Some(unit), Intent::Detach, part as u16, 0),
            Order::Own(OwnOrder::Detach { unit, part, figures }),
        );
    }
}

/// Draws a body up again at its present strength, if there is room.
pub(super) fn redraw(game: &mut Sword, unit: UnitId) {
    let (presence, fresh) = (game.state[unit].presence, game.redrawn(unit));
    if presence == Presence::Waiting
        || (presence == Presence::OnTable && game.has_room(unit, &fresh))
    {
        game.state[unit].footprint = fresh;
    }
}

pub(super) fn detach(game: &mut Sword, unit: UnitId, part: Part, count: u8, umpire: &mut Umpire) {
    let fit = &mut game.state[unit].strength;
    let second_leader = u8::from(part == Part::Half && fit.leaders > 1);
    let mut figures = fit.take_foremost(second_leader);
    figures.add(fit.take_humblest(count - second_leader));
    redraw(game, unit);
    set_down(game, unit, part, [figures, Figures::default()], game.centre(unit), umpire);
}

/// Makes a body of fit and wounded figures that have left `unit`. With no room, they go back.
fn set_down(
    game: &mut Sword,
    unit: UnitId,
    part: Part,
    [fit, wounded]: [Figures; 2],
    at: Point,
    umpire: &mut Umpire,
) {
    let Some(slot) = game.profile(game.profile(unit).main).parts[part as usize] else { return };
    let Body { presence, footprint, formation, own: Status { prone, pinned, fired, .. }, .. } =
        game.state[unit];
    let formation = if part == Part::Half { formation } else { Formation::Open };
    let (throws, done) = (game.state[slot].throws, wounded.total() > 0);
    game.state[slot] = Body {
        strength: fit,
        throws,
        done,
        own: Status { wounded, prone, pinned, fired, ..Default::default() },
        ..Body::absent(formation)
    };
    let wanted = game.footprint(slot, at, footprint.facing, formation);
    if presence == Presence::Waiting {
        (game.state[slot].presence, game.state[slot].footprint) = (presence, wanted);
    } else if let Some(room) = room::room_near(game, slot, wanted, NEARBY) {
        game.place(slot, room, formation);
    } else {
        game.state[unit].strength.add(fit);
        game.state[unit].wounded.add(wounded);
        return casualties::remove(game, slot);
    }
    umpire.tell(OwnEvent::Detached { unit, body: slot, part, figures: fit.total() });
    if presence != Presence::Waiting {
        game.tell_place(slot, umpire);
        hidden::look_round(game, slot, umpire);
    }
}

pub(super) fn judge_rejoin(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    let main = game.profile(unit).main;
    let (part, whole) = (&game.state[unit], &game.state[main]);
    let together = main != unit
        && part.is_exposed()
        && whole.is_exposed()
        && !whole.engaged
        && part.lift == whole.lift;
    let (from, to) = (part.footprint.centre, whole.footprint.centre);
    let parted = || {
        game.fixed.ground.is_fenced(from, to)
            || (part.on_table() && game.fare(unit).cost(from, &Path::to(to)).is_none())
    };
    NOT_ALONGSIDE.when(!together || !room::is_alongside(game, unit, main) || parted())
}

pub(super) fn rejoin(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let (main, part) = (game.profile(unit).main, game.state[unit]);
    casualties::remove(game, unit);
    let whole = &mut game.state[main];
    whole.strength.add(part.strength);
    whole.wounded.add(part.wounded);
    (whole.loads, whole.logs) = (whole.loads | part.loads, whole.logs + part.logs);
    // A shaken handful is steadied by the rest; a shaken half unsettles them.
    whole.shaken |= part.shaken && 2 * part.strength.total() >= whole.strength.total();
    redraw(game, main);
    umpire.tell(OwnEvent::Rejoined { body: unit, unit: main });
}

fn guards_needed(game: &Sword, unit: UnitId) -> u8 {
    game.state[unit].wounded.total().div_ceil(game.chart().wounded.for_each_guard)
}

pub(super) fn judge_guards(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    let (body, profile) = (&game.state[unit], game.profile(unit));
    let slot = game.profile(profile.main).parts[Part::Party as usize];
    let free = slot.is_some_and(|slot| !game.state[slot].in_play());
    NO_GUARDS.when(
        !(game.chart().house.guards
            && profile.troop.people == People::Legion
            && free
            && body.on_table()),
    )?;
    let guards = guards_needed(game, unit);
    TOO_FEW.when(
        guards == 0
            || guards > body.strength.rankers
            || guards + body.burdens() >= body.strength.total(),
    )?;
    let near = |(enemy, _)| room::are_within(game, unit, enemy, game.chart().wounded.safe);
    let covered = game.fixed.ground.surface(body.footprint.centre).is_hard();
    UNSAFE.when(!covered && game.exposed_of(!profile.side).any(near))
}

/// Takes the wounded and their guards out of a body that is about to charge.
pub(super) fn tell_off_guards(game: &mut Sword, unit: UnitId) -> Option<[Figures; 2]> {
    let (guards, body) = (guards_needed(game, unit), &mut game.state[unit]);
    (guards > 0).then(|| [body.strength.take_humblest(guards), std::mem::take(&mut body.wounded)])
}

pub(super) fn post_guards(
    game: &mut Sword,
    unit: UnitId,
    figures: [Figures; 2],
    at: Point,
    umpire: &mut Umpire,
) {
    set_down(game, unit, Part::Party, figures, at, umpire);
}
