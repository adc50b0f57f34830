//! Fire: who may shoot at whom, with how many stands, and what it is worth (2–4, 7, 20).

use super::charge::UNSEEN;
use super::chart::{Chart, Row};
use super::event::{Cause, OwnEvent};
use super::parts::{Scruby, Umpire};
use super::state::{Attack, Phase};
use super::troops::Troop;
use crate::battlefield::Formation;
use crate::geometry::{Distance, Face, Footprint, Point};
use crate::terrain::Cover;
use crate::{Refusal, UnitId};

const MELEE: Refusal = Refusal::new(2, "nobody fires into a melee");
const CHARGING: Refusal = Refusal::new(14, "a charging unit fires only at the enemy it charges");
const CHARGED: Refusal = Refusal::new(14, "only spearmen both fire and charge in one turn");
const SHAKEN: Refusal =
    Refusal::new(10, "a unit that has retired fires only at those who charge it");
const ARC: Refusal = Refusal::new(4, "the target is more than 45° from straight ahead");
const FACE_FIRED: Refusal = Refusal::new(4, "that face of the square has no fire left this turn");
const RANGE: Refusal = Refusal::new(2, "the target is out of range");
const MASKED: Refusal = Refusal::new(20, "friends are in the line of fire");

/// Legal fire.
#[derive(Clone, Copy)]
pub struct Aim {
    pub(super) unit: UnitId,
    pub(super) target: UnitId,
    pub(super) face: Face,
    pub(super) stands: u8,
}

impl Chart {
    /// The part of a firer's kills that a target takes (3, 20).
    #[inline]
    pub(super) fn exposure(&self, firer: Troop, target: Formation, in_cover: bool) -> f64 {
        let spread_out = firer == Troop::Artillery && target == Formation::Open;
        (if spread_out { self.open_order_shelter } else { 1.0 })
            * (if in_cover { self.cover_shelter } else { 1.0 })
    }
}

impl Row {
    /// The parts of a kill that `stands` earn by their fire (7).
    #[inline]
    pub(super) fn share_of(&self, stands: u8, exposure: f64) -> u32 {
        (f64::from(u32::from(stands) * self.fire_share) * exposure) as u32
    }

    /// The stands that fire from one face. A square has a quarter of its stands in each (4).
    #[inline]
    pub(super) fn firing(&self, formation: Formation, stands: u8, face: Face) -> u8 {
        if formation == Formation::Square {
            return (stands + 3 - face as u8) / 4;
        }
        stands.min(self.block(stands).files.saturating_mul(self.fire_ranks))
    }
}

impl Scruby {
    /// Whether a unit has anybody to fire at in this step.
    #[inline]
    pub(super) fn has_target(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        body.on_table()
            && !body.locked
            && (self.troop(unit) == Troop::Artillery) == (self.state.phase == Phase::Artillery)
            && self.aims(unit).next().is_some()
    }

    /// All the fire that is open to a unit.
    #[inline]
    pub(super) fn aims(&self, unit: UnitId) -> impl Iterator<Item = Aim> {
        let footprint = self.state[unit].footprint;
        let reach = self.row(unit).range + footprint.radius();
        self.standing_of(!self.side(unit))
            .filter(move |(_, enemy)| {
                let radius = enemy.footprint.radius();
                enemy.engaged
                    || !self.state.rulings.is_empty()
                    || footprint.centre.within(enemy.footprint.centre, reach + radius)
            })
            .filter_map(move |(target, _)| self.aim(unit, target).ok())
    }

    pub(super) fn judge_fire(&self, unit: UnitId, target: UnitId) -> Result<Aim, Refusal> {
        self.judge_enemy(unit, target)?;
        self.aim(unit, target)
    }

    #[inline]
    pub(super) fn aim(&self, unit: UnitId, target: UnitId) -> Result<Aim, Refusal> {
        let (body, enemy) = (&self.state[unit], &self.state[target]);
        MELEE.when(enemy.locked)?;
        CHARGED.when(body.charged && !self.troop(unit).fires_and_charges())?;
        let mut struck = None;
        if body.engaged {
            let quarry = self.quarry(unit);
            CHARGING.when(quarry.is_some_and(|quarry| quarry != target))?;
            let charge =
                self.state.contacts.iter().find(|c| (c.attacker, c.defender) == (target, unit));
            struck = quarry.map(|_| Face::Front).or(charge.map(|contact| contact.face));
        }
        SHAKEN.when(body.shaken > 0 && struck.is_none())?;
        let face = struck.unwrap_or_else(|| body.footprint.face_toward(enemy.footprint.centre));
        let (rulings, square) = (&self.state.rulings, body.formation == Formation::Square);
        ARC.when(face != Face::Front && !square).or_else(rulings.waive(unit))?;
        let face = if square { face } else { Face::Front };
        let stands = self.row(unit).firing(body.formation, body.strength, face);
        FACE_FIRED.when(stands == 0 || body.fired & 1 << face as u8 != 0)?;
        // Between a charger and its target the shot is taken at some point on the way in.
        if struck.is_none() {
            let muzzle = body.footprint.fronting(face).front();
            let (from, to) = (body.footprint.centre, enemy.footprint.centre);
            let range = rulings.range(from, to).unwrap_or_else(|| enemy.footprint.distance(muzzle));
            RANGE.when_over(range, self.row(unit).range).or_else(rulings.waive(unit))?;
            MASKED
                .when(self.masked(unit, to) && rulings.sight(from, to).is_none())
                .or_else(rulings.waive(unit))?;
            UNSEEN.when(!self.in_sight(unit, target)).or_else(rulings.waive(unit))?;
        }
        Ok(Aim { unit, target, face, stands })
    }

    #[inline]
    fn masked(&self, unit: UnitId, target: Point) -> bool {
        let (from, terrain) = (self.centre(unit), &self.fixed.board.terrain);
        self.standing_of(self.side(unit)).any(|(friend, body)| {
            friend != unit
                && body.footprint.crossed_by(from, target, Distance::ZERO)
                && !terrain.passes_over(from, target, body.footprint.centre)
        })
    }

    /// Whether troops standing at `target` have cover from a firer, and whether a wall may count.
    #[inline]
    pub(super) fn in_cover(&self, firer: Point, target: &Footprint, walls: bool) -> bool {
        // No wall lies between a unit and itself.
        let firer = if walls { firer } else { target.centre };
        self.cover_of(firer, target, self.fixed.chart.wall_reach) > Cover::None
    }

    /// The part of a unit's kills that its target takes. Chargers have left any wall behind.
    #[inline]
    fn exposure_to(&self, unit: UnitId, target: UnitId) -> f64 {
        let enemy = &self.state[target];
        let charging = enemy.engaged && self.quarry(target).is_some();
        let in_cover = self.in_cover(self.centre(unit), &enemy.footprint, !charging);
        self.fixed.chart.exposure(self.troop(unit), enemy.formation, in_cover)
    }

    /// The attack that an aim makes, and whether its target has some shelter from it.
    #[inline]
    pub(super) fn attack(&self, Aim { unit, target, stands, .. }: Aim) -> (Attack, bool) {
        let exposure = self.exposure_to(unit, target);
        let share = self.row(unit).share_of(stands, exposure);
        (Attack::new(unit, target, stands, share), exposure < 1.0)
    }

    /// Notes a unit's fire. It falls when everyone in this step has declared.
    pub(super) fn declare(&mut self, aim: Aim, umpire: &mut Umpire) {
        let (Aim { unit, target, face, stands }, (attack, sheltered)) = (aim, self.attack(aim));
        self.state.attacks.push(attack);
        let cause =
            if self.state.phase == Phase::Artillery { Cause::Artillery } else { Cause::Fire };
        umpire.tell(OwnEvent::Attacked { unit, target, stands, cause, sheltered });
        let body = &mut self.state[unit];
        body.fired |= 1 << face as u8;
        body.done = body.formation != Formation::Square;
    }
}
