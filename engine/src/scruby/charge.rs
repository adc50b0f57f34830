//! Charges (14), and riflemen falling back from them (15).
//!
//! A charger is placed in contact during movement. Until the fire step is over it counts as still
//! coming on: anyone may fire at it, and if it is spearmen they may throw at their target.

use super::crowd::Crowd;
use super::movement::{March, NO_SUCH_FORMATION};
use super::state::Contact;
use super::troops::Troop;
use super::{Event, Formation, Scruby};
use crate::geometry::{Distance, Face, Footprint, Path};
use crate::{Dice, Refusal, Sink, Throw, UnitId};

pub(super) const NO_SUCH_ENEMY: Refusal = Refusal::new(0, "there is no such enemy on the table");
pub(super) const UNSEEN: Refusal = Refusal::new(20, "a hill, wood or building hides the target");
const RIFLEMEN: Refusal = Refusal::new(15, "native riflemen never charge");
const GUNS: Refusal = Refusal::new(13, "guns cannot charge");
const SHAKEN: Refusal = Refusal::new(10, "a unit that has retired cannot attack this turn");
const OUT_OF_REACH: Refusal = Refusal::new(14, "the enemy is more than one move away");
const NO_ROOM: Refusal = Refusal::new(14, "there is no room against that side of the enemy");

/// A legal charge.
#[derive(Clone, Copy)]
pub(super) struct Charge {
    pub(super) march: March,
    pub(super) target: UnitId,
    pub(super) face: Face,
}

impl Scruby {
    pub(super) fn may_charge(&self, unit: UnitId) -> Result<(), Refusal> {
        RIFLEMEN.when(self.troop(unit) == Troop::Riflemen)?;
        GUNS.when(!self.troop(unit).charges())?;
        SHAKEN.when(self.state[unit].shaken > 0)
    }

    pub(super) fn judge_enemy(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        let is_enemy = self.fixed.sides[!self.side(unit)].contains(&target.0);
        NO_SUCH_ENEMY.when(!is_enemy || !self.state[target].on_table())
    }

    pub(super) fn judge_charge(
        &self,
        crowd: &Crowd,
        target: UnitId,
        formation: Formation,
    ) -> Result<Charge, Refusal> {
        let unit = crowd.mover;
        self.may_charge(unit)?;
        self.judge_enemy(unit, target)?;
        NO_SUCH_FORMATION.when(!self.troop(unit).formations().contains(&formation))?;
        let (march, face) = self.judge_approach(crowd, target, formation)?;
        UNSEEN.when(!self.in_sight(unit, target)).or_else(self.state.rulings.waive(unit))?;
        Ok(Charge { march, target, face })
    }

    /// A straight move that ends against the nearest face of another unit.
    pub(super) fn judge_approach(
        &self,
        crowd: &Crowd,
        other: UnitId,
        formation: Formation,
    ) -> Result<(March, Face), Refusal> {
        let (unit, target) = (crowd.mover, &self.state[other].footprint);
        let (start, allowance) = (self.centre(unit), self.allowance(unit, formation));
        let face = target.face_toward(start);
        let mut first_refusal = None;
        for berth in self.footprint(unit, start, target.facing, formation).berths(target, face) {
            let attempt = OUT_OF_REACH
                .when_over(start.distance(berth.centre), allowance)
                .or_else(self.state.rulings.waive(unit))
                .and_then(|()| {
                    NO_ROOM.when(!crowd.has_room(&berth, self.fixed.board.terrain.table()))
                })
                .and_then(|()| {
                    self.judge_move(crowd, Path::to(berth.centre), berth.facing, formation)
                });
            match attempt {
                Ok(march) => return Ok((march, face)),
                // A unit must be able to reach its proper berth, even if it then takes another.
                Err(refusal) if first_refusal.is_none() && refusal.measured.is_some() => {
                    return Err(refusal);
                }
                Err(refusal) => first_refusal.get_or_insert(refusal),
            };
        }
        Err(first_refusal.unwrap_or(NO_ROOM))
    }

    /// Whether two units see each other. Within two inches they always do, even deep in a wood.
    #[inline]
    pub(super) fn in_sight(&self, a: UnitId, b: UnitId) -> bool {
        let (a, b) = (&self.state[a].footprint, &self.state[b].footprint);
        self.state.rulings.sight(a.centre, b.centre).unwrap_or_else(|| {
            self.fixed.board.terrain.sees(a.centre, b.centre) || a.gap(b) <= Distance::inches(2)
        })
    }

    pub(super) fn charge(
        &mut self,
        Charge { march, target, face }: Charge,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let March { unit, formation, path, .. } = march;
        let (from, escape) = (self.centre(unit), self.escape_from(target, face));
        self.state[unit].charged = true;
        if !self.set_out(&march, dice, events)? {
            return Ok(());
        }
        events.emit(Event::Charged { unit, target, at: path.end(), face, formation });
        if let Some(place) = escape {
            let stood = self.centre(target);
            (self.state[target].footprint, self.state[target].done) = (place, true);
            events.emit(Event::FellBack { unit: target, to: place.centre });
            self.look_along(target, stood, &Path::to(place.centre), events);
        } else {
            self.engage(Contact { attacker: unit, defender: target, face });
        }
        self.look_along(unit, from, &path, events);
        Ok(())
    }

    /// Where riflemen charged on `face` would fall back to, if they can (15).
    pub(super) fn escape_from(&self, unit: UnitId, face: Face) -> Option<Footprint> {
        let body = &self.state[unit];
        if self.troop(unit) != Troop::Riflemen || body.engaged {
            return None;
        }
        let away = body.footprint.fronting(face).facing.turned(180);
        let place = self.fall_back(unit, away, self.row(unit).pace).place?;
        (place.centre.distance(body.footprint.centre) >= self.fixed.chart.escape).then_some(place)
    }

    pub(super) fn engage(&mut self, contact: Contact) {
        self.state[contact.attacker].engaged = true;
        self.state[contact.defender].engaged = true;
        self.state.contacts.push(contact);
    }

    /// Takes a unit out of any melee, and frees those who had no other opponent.
    pub(super) fn disengage(&mut self, unit: UnitId) {
        let involves = |unit| move |c: &Contact| c.attacker == unit || c.defender == unit;
        while let Some(index) = self.state.contacts.iter().position(involves(unit)) {
            let Contact { attacker, defender, .. } = self.state.contacts.remove(index);
            for party in [attacker, defender] {
                let engaged = self.state.contacts.iter().any(involves(party));
                self.state[party].engaged = engaged;
                self.state[party].locked &= engaged;
            }
        }
    }

    /// The enemy that a unit has charged, if it is still in contact.
    #[inline]
    pub(super) fn quarry(&self, unit: UnitId) -> Option<UnitId> {
        self.state.contacts.iter().find(|c| c.attacker == unit).map(|contact| contact.defender)
    }
}
