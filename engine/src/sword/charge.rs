//! Charges: getting there, closing, standing and the last volleys (10, 17, 35).

use super::boats::MOST_PASSENGERS;
use super::chart::Chart;
use super::event::{OwnEvent, Test};
use super::morale::SHAKEN;
use super::movement::March;
use super::parts::{Event, Sword, Umpire};
use super::troops::Weapon;
use super::{
    boats, fire, hidden, morale, movement, palisade, parties, room, stride, targets, throws,
};
use crate::battlefield::{Contact, Formation};
use crate::geometry::{Distance, Face, Facing, Footprint, Path, Point};
use crate::mechanisms::handful::Handful;
use crate::{Presence, Refusal, Throw, UnitId};
use arrayvec::ArrayVec;

const CANNOT_CHARGE: Refusal = Refusal::new(10, "only foot and horse charge");
const PINNED: Refusal = Refusal::new(10, "a pinned unit must rally before it charges");
const IN_STATION: Refusal = Refusal::new(52, "nobody attacks from the station");
const NO_WAY: Refusal =
    Refusal::new(10, "water, a palisade or other troops leave no straight way to that enemy");
const TOO_FAR: Refusal = Refusal::new(17, "the enemy is farther than the dice could carry it");

/// A charger that fails to close stops this far short.
const FLINCH: Distance = Distance::inches(1);

/// What lies between a charger and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Barrier {
    None,
    Palisade,
    /// A gate that the target is holding.
    Gate(u8),
}

/// A legal charge.
#[derive(Clone, Copy, Debug)]
pub struct Charge {
    pub(super) march: March,
    pub(super) target: UnitId,
    /// Where it ends. Those who fight from one boat into another stay where they are.
    pub(super) berth: Option<Footprint>,
    pub(super) face: Face,
    pub(super) barrier: Barrier,
}

#[inline]
pub(super) fn may_charge(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    let body = &game.state[unit];
    CANNOT_CHARGE.when(!game.troop(unit).charges())?;
    IN_STATION.when(body.presence == Presence::Sheltered)?;
    SHAKEN.when(body.shaken)?;
    PINNED.when(body.pinned)
}

/// The bodies that a charge falls on: its target, or all who are in the same boat.
pub(super) fn defenders(game: &Sword, target: UnitId) -> ArrayVec<UnitId, { MOST_PASSENGERS }> {
    match game.state[target].lift {
        Some(boat) => game.passengers(boat).collect(),
        None => ArrayVec::from_iter([target]),
    }
}

pub(super) fn judge_charge(
    game: &Sword,
    unit: UnitId,
    target: UnitId,
    formation: Formation,
) -> Result<Charge, Refusal> {
    may_charge(game, unit)?;
    game.judge_enemy(unit, target)?;
    let (body, theirs) = (&game.state[unit], &game.state[target].footprint);
    let over_the_side = body.lift.is_some()
        && game.state[target].lift.is_some()
        && room::is_alongside(game, unit, target);
    let start = if over_the_side { body.footprint.centre } else { game.origin(unit)? };
    let (dice, face) = (stride::dice(game, unit, formation, true), theirs.face_toward(start));
    let shape = game.footprint(unit, start, Facing::between(start, theirs.centre), formation);
    let range = |needed, most| {
        let limited = game.chart().house.charge_range && !game.state.rulings.allows(unit);
        if limited { TOO_FAR.when_over(needed, most) } else { Ok(()) }
    };
    let apart = theirs.distance(start) - shape.half_depth;
    if apart - game.chart().ground.alongside > Handful::of(dice).most() {
        range(apart, Handful::of(dice).most())?;
    }
    let gate =
        game.state[target].gate.filter(|_| game.fixed.ground.is_fenced(start, theirs.centre));
    let berth = match gate {
        _ if over_the_side => None,
        Some(gate) => Some(game.berth_at_gate(unit, shape, gate).ok_or(NO_WAY)?),
        None => Some(berth(game, unit, shape, target, face).ok_or(NO_WAY)?),
    };
    let end = berth.map_or(start, |berth| berth.centre);
    let (path, length) = (Path::to(end), start.distance(end));
    movement::may_form(game, unit, formation, start, &path)?;
    let stride =
        stride::stride(game, unit, dice, formation != body.formation || body.prone, start, &path);
    range(length, stride.most())?;
    let fenced = game
        .fixed
        .ground
        .fence_between(end, theirs.centre)
        .any(|at| !palisade::is_in_gateway(game, at))
        || game.shut_gate_on(unit, end, &Path::to(theirs.centre)).is_some();
    let barrier =
        gate.map_or(if fenced { Barrier::Palisade } else { Barrier::None }, Barrier::Gate);
    let facing = berth.map_or(shape.facing, |berth| berth.facing);
    let march =
        March { unit, start, path, length, facing, formation, prone: false, ready: false, stride };
    Ok(Charge { march, target, berth, face, barrier })
}

/// Whether a charger has room at `berth`, and a clear run to it.
pub(super) fn can_run_to(game: &Sword, unit: UnitId, start: Point, berth: &Footprint) -> bool {
    game.has_room(unit, berth)
        && (!game.fixed.field.obstructed
            || game.fare(unit).cost(start, &Path::to(berth.centre)).is_some())
        && room::is_open(game, unit, start, berth.centre)
}

/// Squarely against the target or, where water or a palisade forbids that, as near as can be.
fn berth(
    game: &Sword,
    unit: UnitId,
    shape: Footprint,
    target: UnitId,
    face: Face,
) -> Option<Footprint> {
    let (start, theirs) = (shape.centre, &game.state[target].footprint);
    shape.berths(theirs, face).find(|berth| can_run_to(game, unit, start, berth)).or_else(|| {
        let aim = theirs.nearest(start);
        let (edge, _) = game.afoot().straight(start, aim, start.distance(aim));
        let edge = game.short_of_gates(unit, start, Path::to(edge)).end();
        let path = (edge != aim)
            .then(|| room::clear_part(game, unit, start, Path::to(edge), &shape))??;
        Some(shape.at(path.end())).filter(|berth| {
            berth.gap(theirs) <= game.chart().ground.alongside
                && can_run_to(game, unit, start, berth)
        })
    })
}

pub(super) fn charge(
    game: &mut Sword,
    charge: &Charge,
    leave_wounded: bool,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let (&Charge { ref march, target, berth, .. }, unit) = (charge, charge.march.unit);
    if !movement::obeys(game, unit, umpire)? {
        return Ok(());
    }
    if game.state[unit].is_hidden() {
        umpire.tell(OwnEvent::Showed { unit, at: march.start, facing: march.facing });
    }
    umpire.tell(OwnEvent::Charged { unit, target });
    let reach = match march.length {
        Distance::ZERO => Distance::ZERO,
        _ => stride::throw_for(game, unit, &march.stride, umpire)?.0,
    };
    let guards = leave_wounded.then(|| parties::tell_off_guards(game, unit)).flatten();
    let arrives = reach >= march.length;
    let closes = arrives
        && throws::test(
            game,
            unit,
            Test::Close,
            morale::needs_to_close(game, unit, march.formation),
            umpire,
        )?;
    match berth {
        Some(berth) if closes => run_in(game, march, Path::to(berth.centre), berth, umpire),
        Some(_) => {
            stop_short(game, march, if arrives { march.length - FLINCH } else { reach }, umpire)
        }
        None => {}
    }
    if let Some(guards) = guards {
        parties::post_guards(game, unit, guards, march.start, umpire);
    }
    if !arrives {
        umpire.tell(OwnEvent::FellShort { unit });
    }
    if closes {
        close(game, charge, umpire)?;
    }
    if game.state[unit].in_play() {
        game.state[unit].pinned = arrives && !closes;
        fire::forgo_fire(game, unit);
    }
    Ok(())
}

fn run_in(game: &mut Sword, march: &March, path: Path, end: Footprint, umpire: &mut Umpire) {
    let &March { unit, start, formation, .. } = march;
    game.step_off(unit, true, umpire);
    game.place(unit, end, formation);
    game.state[unit].prone = false;
    umpire.tell(Event::moved(unit, start, path, end.facing, formation, false));
    game.arrive(unit, start, &path, umpire);
}

fn stop_short(game: &mut Sword, march: &March, reach: Distance, umpire: &mut Umpire) {
    let wanted = march.path.cut(march.start, reach.max(Distance::ZERO));
    let halt = movement::halt(game, march, wanted);
    match halt {
        Some((path, end)) => run_in(game, march, path, end, umpire),
        None => hidden::show(game, march.unit, march.path.end(), umpire),
    }
    game.tell_if_short(
        march.unit,
        halt.map_or(march.start, |(path, _)| path.end()),
        wanted.end(),
        umpire,
    );
}

/// The defenders stand or run. Those who stand fire as the spears fly, and are locked.
fn close(game: &mut Sword, charge: &Charge, umpire: &mut Umpire) -> Result<(), Throw> {
    let (&Charge { target, face, barrier, .. }, unit) = (charge, charge.march.unit);
    if let Barrier::Gate(gate) = barrier {
        return game.crash(charge, gate, umpire);
    }
    let (mut caught, touch) = (defenders(game, target), game.chart().ground.touch);
    for defender in defenders(game, target).into_iter().filter(|_| barrier == Barrier::None) {
        game.state[defender].gate = None;
        if !stands(game, defender, unit, umpire)? {
            morale::run(game, defender, game.centre(unit), umpire)?;
            // Those who are in a boat, or could not get away, must fight all the same.
            let body = &game.state[defender];
            let cornered = body.is_exposed()
                && (body.lift.is_some() || room::are_within(game, unit, defender, touch));
            caught.retain(|&mut other| other != defender || cornered);
        }
    }
    let Some(&first) = caught.first() else { return Ok(()) };
    let throws = game.profile(unit).weapon == Some(Weapon::Spear) && !game.state[first].engaged;
    let class = class_of_charged(game, &game.state[unit].footprint, first);
    let spears = fire::closing_aim(game, unit, first, Face::Front, class).filter(|_| throws);
    for &defender in &caught {
        let class = class_of_charger(game, defender, unit);
        if let Some(aim) = fire::closing_aim(game, defender, unit, face, class) {
            fire::shoot(game, aim, umpire)?;
        }
    }
    spears.map(|aim| fire::shoot(game, aim, umpire)).transpose()?;
    caught.iter().for_each(|&defender| lock(game, charge, defender, umpire));
    Ok(())
}

/// The class of target that a body is to the spears of a charger that has closed at `berth`.
pub(super) fn class_of_charged(game: &Sword, berth: &Footprint, target: UnitId) -> u8 {
    let walled = game.state[target].lift.is_none() && game.lines_a_wall(target, berth.centre);
    if walled { 3 } else { targets::class(game, berth, target) }
}

fn class_of_charger(game: &Sword, defender: UnitId, charger: UnitId) -> u8 {
    let (body, firer) = (&game.state[charger], &game.state[defender].footprint);
    let ashore = || {
        Chart::class_of(body.formation, false).max(targets::cover_but_walls(
            game,
            firer,
            &body.footprint,
        ))
    };
    body.lift.map_or_else(ashore, |boat| boats::class_aboard(game, boat))
}

/// The throw to stand is made once a turn, and not by those who are already locked or far
/// outnumber the `charger`.
pub(super) fn must_stand(game: &Sword, unit: UnitId, charger: UnitId) -> Option<i8> {
    let (body, fit) = (&game.state[unit], |unit| u32::from(game.state[unit].strength.total()));
    let all: u32 = defenders(game, unit).into_iter().map(fit).sum();
    let undaunted = all >= u32::from(game.chart().morale.undaunted) * fit(charger);
    (!body.engaged && !body.stood && !undaunted)
        .then(|| morale::needs_to_stand(game, unit, body.formation))
}

fn stands(
    game: &mut Sword,
    unit: UnitId,
    charger: UnitId,
    umpire: &mut Umpire,
) -> Result<bool, Throw> {
    let Some(needs) = must_stand(game, unit, charger) else { return Ok(true) };
    let stood = throws::test(game, unit, Test::Stand, needs, umpire)?;
    game.state[unit].stood = stood;
    Ok(stood)
}

pub(super) fn lock(game: &mut Sword, charge: &Charge, defender: UnitId, umpire: &mut Umpire) {
    let (attacker, across) = (charge.march.unit, charge.barrier == Barrier::Palisade);
    let wavering = if across { 2 } else { 0 };
    game.engage(Contact { attacker, defender, face: charge.face, wavering, across });
    umpire.tell(OwnEvent::Closed { unit: attacker, target: defender, face: charge.face });
}
