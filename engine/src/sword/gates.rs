//! Shutting, holding and crashing a gate (51).
//!
//! A gate is open, smashed, or shut by one side. That side comes and goes, and its enemy must crash it.

use super::charge::Charge;
use super::event::{OwnEvent, Test};
use super::handful::chance_of;
use super::movement::March;
use super::parts::{Sword, Umpire};
use super::throws::GATE;
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::terrain::TerrainKind;
use crate::{Refusal, Side, Throw, UnitId};

const NO_GATE: Refusal = Refusal::new(51, "steady foot must be standing at a gate to hold it");
const SMASHED: Refusal = Refusal::new(51, "that gate is smashed");
const HELD: Refusal = Refusal::new(51, "that gate is held already");
const SHUT: Refusal = Refusal::new(51, "the enemy has shut that gate: move through it to crash it");

/// Those who crash a gate stand this far from it.
const AT_THE_GATE: Distance = Distance(30);

impl Sword {
    pub(super) fn holder_of_gate(&self, gate: u8) -> Option<UnitId> {
        self.ids().find(|&unit| self.state[unit].gate == Some(gate))
    }

    pub(super) fn is_smashed(&self, gate: u8) -> bool {
        self.state.play.smashed >> gate & 1 == 1
    }

    /// The side that has a gate shut.
    pub(super) fn keeper_of_gate(&self, gate: u8) -> Option<Side> {
        let holder = self.holder_of_gate(gate).map(|holder| self.side(holder));
        holder.or(Side::BOTH.into_iter().find(|&side| self.state.play.shut[side] >> gate & 1 == 1))
    }

    /// As the battle begins, each gate is shut by the side that has troops, a hiding place or an
    /// objective nearest to the middle of its palisade.
    pub(super) fn shut_gates(&mut self, umpire: &mut Umpire) {
        for gate in 0..self.fixed.ground.gates.len() as u8 {
            let (board, at) = (&self.fixed.board, self.fixed.ground.gate_middle(gate));
            let palisades =
                board.terrain.features().iter().filter(|f| f.kind == TerrainKind::Palisade);
            let palisade = palisades.map(|feature| &feature.shape).min_by_key(|shape| {
                shape.edges().map(|(a, b)| at.distance_squared(at.nearest_on(a, b))).min()
            });
            let middle = palisade.map_or(at, |shape| shape.bounds().centre());
            let troops = Side::BOTH.into_iter().flat_map(|side| {
                self.exposed_of(side).map(move |(_, body)| (side, body.footprint.centre))
            });
            let places = board.hiding_places.iter().map(|place| (place.side, place.at));
            let held = self.state.holders.iter().zip(&board.objectives);
            let held = held.filter_map(|(&holder, objective)| Some((holder?, objective.at)));
            let claims = troops.chain(places).chain(held);
            if let Some((side, _)) = claims.min_by_key(|&(_, at)| middle.distance_squared(at)) {
                self.state.play.shut[side] |= 1 << gate;
                umpire.tell(OwnEvent::Shut { gate, side });
            }
        }
    }

    /// The first gate across a path that the enemy has shut, and how far along it lies.
    #[inline]
    pub(super) fn shut_gate_on(
        &self,
        unit: UnitId,
        start: Point,
        path: &Path,
    ) -> Option<(u8, Distance)> {
        let (shut, mut gone) = (self.state.play.shut[!self.side(unit)], Distance::ZERO);
        if shut == 0 {
            return None;
        }
        for (from, to) in path.legs(start) {
            let gates =
                (0..).zip(&self.fixed.ground.gates).filter(|&(gate, _)| shut >> gate & 1 == 1);
            let crossed = gates.filter_map(|(gate, &(a, b))| {
                Some((gate, from.distance(from.crossing(to, a, b)?)))
            });
            if let Some((gate, along)) = crossed.min_by_key(|&(_, along)| along) {
                return Some((gate, gone + along));
            }
            gone = gone + from.distance(to);
        }
        None
    }

    /// As much of a path as the enemy's shut gates leave.
    #[inline]
    pub(super) fn short_of_gates(&self, unit: UnitId, start: Point, path: Path) -> Path {
        self.shut_gate_on(unit, start, &path).map_or(path, |(_, along)| {
            let front = self.state[unit].footprint.half_depth + AT_THE_GATE;
            path.cut(start, (along - front).max(Distance::ZERO))
        })
    }

    /// The shut gate that a move would crash: one that nobody holds, and no enemy stands before.
    #[inline]
    pub(super) fn gate_to_crash(&self, march: &March, path: &Path) -> Option<u8> {
        let (&March { unit, start, .. }, body) = (march, &self.state[march.unit]);
        let (gate, _) = self.shut_gate_on(unit, start, path)?;
        let able = self.troop(unit).charges() && !body.shaken && !body.is_hidden();
        let approach = self.short_of_gates(unit, start, *path);
        let barred = approach.legs(start).any(|(from, to)| self.is_barred(unit, from, to));
        (able && !barred && self.holder_of_gate(gate).is_none()).then_some(gate)
    }

    /// Crashes the gates on a path, which costs a body its fire. Gives as much of it as is then open.
    #[inline]
    pub(super) fn force_gates(
        &mut self,
        march: &March,
        path: Path,
        umpire: &mut Umpire,
    ) -> Result<Path, Throw> {
        while let Some(gate) = self.gate_to_crash(march, &path) {
            self.forgo_fire(march.unit);
            if !self.bursts(march.unit, gate, umpire)? {
                break;
            }
        }
        Ok(self.short_of_gates(march.unit, march.start, path))
    }

    /// The gate that a body could hold.
    pub(super) fn judge_bar(&self, unit: UnitId) -> Result<u8, Refusal> {
        let (body, field) = (&self.state[unit], &self.fixed.ground);
        NO_GATE.when(!body.on_table() || body.shaken || !self.troop(unit).is_infantry())?;
        let at_gate = |&gate: &u8| {
            body.footprint.within(field.gate_middle(gate), self.chart().ground.alongside)
        };
        let gate = (0..field.gates.len() as u8).find(at_gate).ok_or(NO_GATE)?;
        SMASHED.when(self.is_smashed(gate))?;
        HELD.when(self.holder_of_gate(gate).is_some())?;
        SHUT.when(self.keeper_of_gate(gate) == Some(!self.side(unit))).map(|()| gate)
    }

    pub(super) fn bar(&mut self, unit: UnitId, umpire: &mut Umpire) {
        if let Ok(gate) = self.judge_bar(unit) {
            let side = self.side(unit);
            self.state[unit].gate = Some(gate);
            self.state.play.shut[side] |= 1 << gate;
            umpire.tell(OwnEvent::Barred { unit, gate });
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
            (self.fixed.ground.gates[usize::from(gate)], self.fixed.ground.gate_middle(gate));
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

    /// What the crashers, and the gate with its holders, add to their dice.
    fn weights_at_gate(&self, crashers: UnitId, gate: u8) -> [i8; 2] {
        let fit = |unit: UnitId| self.state[unit].strength.total() as i8;
        let excess = fit(crashers) - self.holder_of_gate(gate).map_or(0, fit);
        [excess.max(0), (-excess).max(0) + self.chart().gate.strength]
    }

    pub(super) fn chance_at_gate(&self, crashers: UnitId, gate: u8) -> f32 {
        let [ours, theirs] = self.weights_at_gate(crashers, gate);
        (1..=6).map(|die| chance_of(die + ours - theirs - 1)).sum::<f32>() / 6.0
    }

    /// Throws to crash a gate, and says whether it gave way.
    fn bursts(&mut self, unit: UnitId, gate: u8, umpire: &mut Umpire) -> Result<bool, Throw> {
        let holders = self.holder_of_gate(gate).unwrap_or(unit);
        let dice =
            [self.sum(unit, GATE, (1, 6), umpire)?, self.sum(holders, GATE, (1, 6), umpire)?];
        let weights = self.weights_at_gate(unit, gate);
        let totals = [0, 1].map(|own| dice[own] as i8 + weights[own]);
        let broke_in = totals[0] > totals[1];
        umpire.tell(OwnEvent::Crashed { unit, gate, dice, totals, broke_in });
        if broke_in {
            let smashed = self.test(unit, Test::Smash, self.chart().gate.smashed as i8, umpire)?;
            self.state.play.smashed |= u16::from(smashed) << gate;
            self.state.play.shut = self.state.play.shut.map(|gates| gates & !(1 << gate));
            self.state[holders].gate = None;
        }
        Ok(broke_in)
    }

    /// A held gate that gives way leads straight to close combat.
    pub(super) fn crash(
        &mut self,
        charge: &Charge,
        gate: u8,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        if self.bursts(charge.march.unit, gate, umpire)? {
            self.lock(charge, charge.target, umpire);
            self.state.play.fight = Some(charge.march.unit);
        }
        Ok(())
    }
}
