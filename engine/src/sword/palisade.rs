//! Fighting through a palisade (50), and holding and crashing its gate (51).

use super::charge::Charge;
use super::melee::Parties;
use super::state::Question;
use super::throws::{GATE, Umpire};
use super::{Event, Sword, Test};
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::{Refusal, Throw, UnitId};

const NO_GATE: Refusal = Refusal::new(51, "steady foot must be standing at a gate to hold it");
const SMASHED: Refusal = Refusal::new(51, "that gate is smashed");
const HELD: Refusal = Refusal::new(51, "that gate is held already");

/// Those who drop back go this far.
const DROP_BACK: Distance = Distance::inches(2);
/// Those who crash a gate stand this far from it.
const AT_THE_GATE: Distance = Distance(30);

impl Sword {
    pub(super) fn is_in_gateway(&self, point: Point) -> bool {
        self.fixed
            .field
            .gates
            .iter()
            .any(|&(a, b)| point.within(point.nearest_on(a, b), Distance(5)))
    }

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

    /// Ends a body's contacts through a palisade. It stays if it is also locked on its own side.
    pub(super) fn drop_back(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        let (Some(enemy), Some(due)) = (self.opponent(unit), self.state.play.fight) else { return };
        let parties = self.parties(due);
        self.state.contacts.retain(|contact| {
            !(contact.palisade && [contact.attacker, contact.defender].contains(&unit))
        });
        parties.iter().for_each(|&party| self.state[party].locked = false);
        self.release(|_| false);
        self.state.play.fight = parties.into_iter().find(|&party| self.state[party].locked);
        umpire.tell(Event::DroppedBack { unit });
        let body = self.state[unit];
        let (from, formation) = (body.footprint.centre, body.formation);
        let (end, _) = self.fixed.field.land[1].straight(
            from,
            from.toward(self.centre(enemy), DROP_BACK * -1),
            DROP_BACK,
        );
        if body.on_table()
            && !body.locked
            && let Some(path) = self.clear_part(unit, from, Path::to(end), &body.footprint)
        {
            self.step_off(unit, true, umpire);
            self.place(unit, body.footprint.at(path.end()), formation);
            umpire.tell(Event::Moved {
                unit,
                from,
                path,
                facing: body.footprint.facing,
                formation,
                prone: body.prone,
            });
            self.arrive(unit, from, &path, umpire);
        }
    }

    pub(super) fn holder_of_gate(&self, gate: u8) -> Option<UnitId> {
        self.ids().find(|&unit| self.state[unit].gate == Some(gate))
    }

    pub(super) fn is_smashed(&self, gate: u8) -> bool {
        self.state.play.smashed >> gate & 1 == 1
    }

    /// The gate that a body could hold.
    pub(super) fn judge_bar(&self, unit: UnitId) -> Result<u8, Refusal> {
        let (body, field) = (&self.state[unit], &self.fixed.field);
        NO_GATE.when(!body.on_table() || body.shaken || !self.troop(unit).is_infantry())?;
        let at_gate = |&gate: &u8| {
            body.footprint.within(field.gate_middle(gate), self.chart().ground.alongside)
        };
        let gate = (0..field.gates.len() as u8).find(at_gate).ok_or(NO_GATE)?;
        SMASHED.when(self.is_smashed(gate))?;
        HELD.when(self.holder_of_gate(gate).is_some()).map(|()| gate)
    }

    pub(super) fn bar(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        if let Ok(gate) = self.judge_bar(unit) {
            self.state[unit].gate = Some(gate);
            umpire.tell(Event::Barred { unit, gate });
        }
    }

    /// Squarely before a gate, on the charger's side of it.
    pub(super) fn berth_at_gate(
        &self,
        unit: UnitId,
        shape: Footprint,
        gate: u8,
    ) -> Option<Footprint> {
        let ((a, b), middle) =
            (self.fixed.field.gates[usize::from(gate)], self.fixed.field.gate_middle(gate));
        let facing = Facing::between(a, b).turned(if (b - a).cross(shape.centre - a) > 0 {
            90
        } else {
            -90
        });
        let berth = |back: i32| {
            let centre =
                middle - facing.offset(Distance::ZERO, shape.half_depth + AT_THE_GATE * back);
            Footprint { centre, facing, ..shape }
        };
        (1..=6).map(berth).find(|berth| self.can_run_to(unit, shape.centre, berth))
    }

    /// What the crashers and the holders add to their dice.
    pub(super) fn weights_at_gate(&self, crashers: UnitId, holders: UnitId) -> [i8; 2] {
        let rules = &self.chart().gate;
        let [ours, theirs] = [crashers, holders].map(|unit| self.state[unit].fit.total() as i8);
        [(ours - theirs).max(0), (theirs - ours).max(0) + rules.strength]
    }

    /// A gate that gives way leads straight to close combat.
    pub(super) fn crash(
        &mut self,
        charge: &Charge,
        gate: u8,
        umpire: &mut impl Umpire,
    ) -> Result<(), Throw> {
        let (unit, holders) = (charge.march.unit, charge.target);
        let dice =
            [self.sum(unit, GATE, (1, 6), umpire)?, self.sum(holders, GATE, (1, 6), umpire)?];
        let weights = self.weights_at_gate(unit, holders);
        let totals = [0, 1].map(|own| dice[own] as i8 + weights[own]);
        let broke_in = totals[0] > totals[1];
        umpire.tell(Event::Crashed { unit, gate, dice, totals, broke_in });
        if broke_in {
            let smashed = self.test(unit, Test::Smash, self.chart().gate.smashed as i8, umpire)?;
            self.state.play.smashed |= u16::from(smashed) << gate;
            self.state[holders].gate = None;
            self.lock(charge, holders, umpire);
            self.state.play.fight = Some(unit);
        }
        Ok(())
    }
}
