//! Charges: getting there, closing, standing and the last volleys (10, 17, 35).

use super::boats::MOST_PASSENGERS;
use super::chart::Chart;
use super::event::{OwnEvent, Test};
use super::handful::Handful;
use super::morale::SHAKEN;
use super::movement::March;
use super::parts::{Event, Sword, Umpire};
use super::troops::Weapon;
use crate::battlefield::{Contact, Formation};
use crate::geometry::{Distance, Face, Facing, Footprint, Path, Point};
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

impl Sword {
    #[inline]
    pub(super) fn may_charge(&self, unit: UnitId) -> Result<(), Refusal> {
        let body = &self.state[unit];
        CANNOT_CHARGE.when(!self.troop(unit).charges())?;
        IN_STATION.when(body.presence == Presence::Sheltered)?;
        SHAKEN.when(body.shaken)?;
        PINNED.when(body.pinned)
    }

    /// The bodies that a charge falls on: its target, or all who are in the same boat.
    pub(super) fn defenders(&self, target: UnitId) -> ArrayVec<UnitId, { MOST_PASSENGERS }> {
        match self.state[target].lift {
            Some(boat) => self.passengers(boat).collect(),
            None => ArrayVec::from_iter([target]),
        }
    }

    pub(super) fn judge_charge(
        &self,
        unit: UnitId,
        target: UnitId,
        formation: Formation,
    ) -> Result<Charge, Refusal> {
        self.may_charge(unit)?;
        self.judge_enemy(unit, target)?;
        let (body, theirs) = (&self.state[unit], &self.state[target].footprint);
        let over_the_side = body.lift.is_some()
            && self.state[target].lift.is_some()
            && self.is_alongside(unit, target);
        let start = if over_the_side { body.footprint.centre } else { self.origin(unit)? };
        let (dice, face) = (self.dice(unit, formation, true), theirs.face_toward(start));
        let shape = self.footprint(unit, start, Facing::between(start, theirs.centre), formation);
        let range = |needed, most| {
            let limited = self.chart().house.charge_range && !self.state.rulings.allows(unit);
            if limited { TOO_FAR.when_over(needed, most) } else { Ok(()) }
        };
        let apart = theirs.distance(start) - shape.half_depth;
        if apart - self.chart().ground.alongside > Handful::of(dice).most() {
            range(apart, Handful::of(dice).most())?;
        }
        let gate =
            self.state[target].gate.filter(|_| self.fixed.ground.is_fenced(start, theirs.centre));
        let berth = match gate {
            _ if over_the_side => None,
            Some(gate) => Some(self.berth_at_gate(unit, shape, gate).ok_or(NO_WAY)?),
            None => Some(self.berth(unit, shape, target, face).ok_or(NO_WAY)?),
        };
        let end = berth.map_or(start, |berth| berth.centre);
        let (path, length) = (Path::to(end), start.distance(end));
        self.may_form(unit, formation, start, &path)?;
        let stride =
            self.stride(unit, dice, formation != body.formation || body.prone, start, &path);
        range(length, stride.most())?;
        let fenced =
            self.fixed.ground.fence_between(end, theirs.centre).any(|at| !self.is_in_gateway(at))
                || self.shut_gate_on(unit, end, &Path::to(theirs.centre)).is_some();
        let barrier =
            gate.map_or(if fenced { Barrier::Palisade } else { Barrier::None }, Barrier::Gate);
        let facing = berth.map_or(shape.facing, |berth| berth.facing);
        let march = March {
            unit,
            start,
            path,
            length,
            facing,
            formation,
            prone: false,
            ready: false,
            stride,
        };
        Ok(Charge { march, target, berth, face, barrier })
    }

    /// Whether a charger has room at `berth`, and a clear run to it.
    pub(super) fn can_run_to(&self, unit: UnitId, start: Point, berth: &Footprint) -> bool {
        self.has_room(unit, berth)
            && (!self.fixed.field.obstructed
                || self.fare(unit).cost(start, &Path::to(berth.centre)).is_some())
            && self.is_open(unit, start, berth.centre)
    }

    /// Squarely against the target or, where water or a palisade forbids that, as near as can be.
    fn berth(
        &self,
        unit: UnitId,
        shape: Footprint,
        target: UnitId,
        face: Face,
    ) -> Option<Footprint> {
        let (start, theirs) = (shape.centre, &self.state[target].footprint);
        shape.berths(theirs, face).find(|berth| self.can_run_to(unit, start, berth)).or_else(|| {
            let aim = theirs.nearest(start);
            let (edge, _) = self.afoot().straight(start, aim, start.distance(aim));
            let edge = self.short_of_gates(unit, start, Path::to(edge)).end();
            let path =
                (edge != aim).then(|| self.clear_part(unit, start, Path::to(edge), &shape))??;
            Some(shape.at(path.end())).filter(|berth| {
                berth.gap(theirs) <= self.chart().ground.alongside
                    && self.can_run_to(unit, start, berth)
            })
        })
    }

    pub(super) fn charge(
        &mut self,
        charge: &Charge,
        leave_wounded: bool,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let (&Charge { ref march, target, berth, .. }, unit) = (charge, charge.march.unit);
        if !self.obeys(unit, umpire)? {
            return Ok(());
        }
        if self.state[unit].is_hidden() {
            umpire.tell(OwnEvent::Showed { unit, at: march.start, facing: march.facing });
        }
        umpire.tell(OwnEvent::Charged { unit, target });
        let reach = match march.length {
            Distance::ZERO => Distance::ZERO,
            _ => self.throw_for(unit, &march.stride, umpire)?.0,
        };
        let guards = leave_wounded.then(|| self.tell_off_guards(unit)).flatten();
        let arrives = reach >= march.length;
        let closes = arrives
            && self.test(unit, Test::Close, self.needs_to_close(unit, march.formation), umpire)?;
        match berth {
            Some(berth) if closes => self.run_in(march, Path::to(berth.centre), berth, umpire),
            Some(_) => {
                self.stop_short(march, if arrives { march.length - FLINCH } else { reach }, umpire)
            }
            None => {}
        }
        if let Some(guards) = guards {
            self.post_guards(unit, guards, march.start, umpire);
        }
        if !arrives {
            umpire.tell(OwnEvent::FellShort { unit });
        }
        if closes {
            self.close(charge, umpire)?;
        }
        if self.state[unit].in_play() {
            self.state[unit].pinned = arrives && !closes;
            self.forgo_fire(unit);
        }
        Ok(())
    }

    fn run_in(&mut self, march: &March, path: Path, end: Footprint, umpire: &mut Umpire) {
        let &March { unit, start, formation, .. } = march;
        self.step_off(unit, true, umpire);
        self.place(unit, end, formation);
        self.state[unit].prone = false;
        umpire.tell(Event::moved(unit, start, path, end.facing, formation, false));
        self.arrive(unit, start, &path, umpire);
    }

    fn stop_short(&mut self, march: &March, reach: Distance, umpire: &mut Umpire) {
        let wanted = march.path.cut(march.start, reach.max(Distance::ZERO));
        let halt = self.halt(march, wanted);
        match halt {
            Some((path, end)) => self.run_in(march, path, end, umpire),
            None => self.show(march.unit, march.path.end(), umpire),
        }
        self.tell_if_short(
            march.unit,
            halt.map_or(march.start, |(path, _)| path.end()),
            wanted.end(),
            umpire,
        );
    }

    /// The defenders stand or run. Those who stand fire as the spears fly, and are locked.
    fn close(&mut self, charge: &Charge, umpire: &mut Umpire) -> Result<(), Throw> {
        let (&Charge { target, face, barrier, .. }, unit) = (charge, charge.march.unit);
        if let Barrier::Gate(gate) = barrier {
            return self.crash(charge, gate, umpire);
        }
        let (mut caught, touch) = (self.defenders(target), self.chart().ground.touch);
        for defender in self.defenders(target).into_iter().filter(|_| barrier == Barrier::None) {
            self.state[defender].gate = None;
            if !self.stands(defender, unit, umpire)? {
                self.run(defender, self.centre(unit), umpire)?;
                // Those who are in a boat, or could not get away, must fight all the same.
                let body = &self.state[defender];
                let cornered = body.is_exposed()
                    && (body.lift.is_some() || self.are_within(unit, defender, touch));
                caught.retain(|&mut other| other != defender || cornered);
            }
        }
        let Some(&first) = caught.first() else { return Ok(()) };
        let throws = self.profile(unit).weapon == Some(Weapon::Spear) && !self.state[first].engaged;
        let class = self.class_of_charged(&self.state[unit].footprint, first);
        let spears = self.closing_aim(unit, first, Face::Front, class).filter(|_| throws);
        for &defender in &caught {
            let class = self.class_of_charger(defender, unit);
            if let Some(aim) = self.closing_aim(defender, unit, face, class) {
                self.shoot(aim, umpire)?;
            }
        }
        spears.map(|aim| self.shoot(aim, umpire)).transpose()?;
        caught.iter().for_each(|&defender| self.lock(charge, defender, umpire));
        Ok(())
    }

    /// The class of target that a body is to the spears of a charger that has closed at `berth`.
    pub(super) fn class_of_charged(&self, berth: &Footprint, target: UnitId) -> u8 {
        let walled = self.state[target].lift.is_none() && self.lines_a_wall(target, berth.centre);
        if walled { 3 } else { self.class(berth, target) }
    }

    fn class_of_charger(&self, defender: UnitId, charger: UnitId) -> u8 {
        let (body, firer) = (&self.state[charger], &self.state[defender].footprint);
        let ashore = || {
            Chart::class_of(body.formation, false).max(self.cover_but_walls(firer, &body.footprint))
        };
        body.lift.map_or_else(ashore, |boat| self.class_aboard(boat))
    }

    /// The throw to stand is made once a turn, and not by those who are already locked or far
    /// outnumber the `charger`.
    pub(super) fn must_stand(&self, unit: UnitId, charger: UnitId) -> Option<i8> {
        let (body, fit) = (&self.state[unit], |unit| u32::from(self.state[unit].strength.total()));
        let all: u32 = self.defenders(unit).into_iter().map(fit).sum();
        let undaunted = all >= u32::from(self.chart().morale.undaunted) * fit(charger);
        (!body.engaged && !body.stood && !undaunted)
            .then(|| self.needs_to_stand(unit, body.formation))
    }

    fn stands(
        &mut self,
        unit: UnitId,
        charger: UnitId,
        umpire: &mut Umpire,
    ) -> Result<bool, Throw> {
        let Some(needs) = self.must_stand(unit, charger) else { return Ok(true) };
        let stood = self.test(unit, Test::Stand, needs, umpire)?;
        self.state[unit].stood = stood;
        Ok(stood)
    }

    pub(super) fn lock(&mut self, charge: &Charge, defender: UnitId, umpire: &mut Umpire) {
        let (attacker, across) = (charge.march.unit, charge.barrier == Barrier::Palisade);
        let wavering = if across { 2 } else { 0 };
        self.engage(Contact { attacker, defender, face: charge.face, wavering, across });
        umpire.tell(OwnEvent::Closed { unit: attacker, target: defender, face: charge.face });
    }
}
