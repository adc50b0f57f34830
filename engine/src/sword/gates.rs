//! Shutting, holding and crashing a gate (51).
//!
//! A gate is open, smashed, or shut by one side. That side comes and goes, and its enemy must crash it.

use super::charge::Charge;
use super::event::{OwnEvent, Test};
use super::movement::March;
use super::parts::{Sword, Umpire};
use super::throws::GATE;
use super::{charge, fire, room, throws};
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::mechanisms::handful::chance_of;
use crate::terrain::TerrainKind;
use crate::{Refusal, Side, Throw, UnitId};

const NO_GATE: Refusal = Refusal::new(51, "steady foot must be standing at a gate to hold it");
const SMASHED: Refusal = Refusal::new(51, "that gate is smashed");
const HELD: Refusal = Refusal::new(51, "that gate is held already");
const SHUT: Refusal = Refusal::new(51, "the enemy has shut that gate: move through it to crash it");

/// Those who crash a gate stand this far from it.
const AT_THE_GATE: Distance = Distance(30);

impl Sword {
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

    /// Crashes the gates on a path, which costs a body its fire. Gives as much of it as is then open.
    #[inline]
    pub(super) fn force_gates(
        &mut self,
        march: &March,
        path: Path,
        umpire: &mut Umpire,
    ) -> Result<Path, Throw> {
        while let Some(gate) = gate_to_crash(self, march, &path) {
            fire::forgo_fire(self, march.unit);
            if !bursts(self, march.unit, gate, umpire)? {
                break;
            }
        }
        Ok(self.short_of_gates(march.unit, march.start, path))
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
        (1..=6).map(berth).find(|berth| charge::can_run_to(self, unit, shape.centre, berth))
    }

    /// A held gate that gives way leads straight to close combat.
    pub(super) fn crash(
        &mut self,
        charge: &Charge,
        gate: u8,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        if bursts(self, charge.march.unit, gate, umpire)? {
            charge::lock(self, charge, charge.target, umpire);
            self.state.play.fight = Some(charge.march.unit);
        }
        Ok(())
    }
}

pub(super) fn holder_of_gate(game: &Sword, gate: u8) -> Option<UnitId> {
    game.ids().find(|&unit| game.state[unit].gate == Some(gate))
}

pub(super) fn is_smashed(game: &Sword, gate: u8) -> bool {
    game.state.play.smashed >> gate & 1 == 1
}

/// The side that has a gate shut.
pub(super) fn keeper_of_gate(game: &Sword, gate: u8) -> Option<Side> {
    let holder = holder_of_gate(game, gate).map(|holder| game.side(holder));
    holder.or(Side::BOTH.into_iter().find(|&side| game.state.play.shut[side] >> gate & 1 == 1))
}

/// As the battle begins, each gate is shut by the side that has troops, a hiding place or an
/// objective nearest to the middle of its palisade.
pub(super) fn shut_gates(game: &mut Sword, umpire: &mut Umpire) {
    for gate in 0..game.fixed.ground.gates.len() as u8 {
        let (board, at) = (&game.fixed.board, game.fixed.ground.gate_middle(gate));
        let palisades = board.terrain.features().iter().filter(|f| f.kind == TerrainKind::Palisade);
        let palisade = palisades.map(|feature| &feature.shape).min_by_key(|shape| {
            shape.edges().map(|(a, b)| at.distance_squared(at.nearest_on(a, b))).min()
        });
        let middle = palisade.map_or(at, |shape| shape.bounds().centre());
        let troops = Side::BOTH.into_iter().flat_map(|side| {
            game.exposed_of(side).map(move |(_, body)| (side, body.footprint.centre))
        });
        let places = board.hiding_places.iter().map(|place| (place.side, place.at));
        let held = game.state.holders.iter().zip(&board.objectives);
        let held = held.filter_map(|(&holder, objective)| Some((holder?, objective.at)));
        let claims = troops.chain(places).chain(held);
        if let Some((side, _)) = claims.min_by_key(|&(_, at)| middle.distance_squared(at)) {
            game.state.play.shut[side] |= 1 << gate;
            umpire.tell(OwnEvent::Shut { gate, side });
        }
    }
}

/// The shut gate that a move would crash: one that nobody holds, and no enemy stands before.
#[inline]
pub(super) fn gate_to_crash(game: &Sword, march: &March, path: &Path) -> Option<u8> {
    let (&March { unit, start, .. }, body) = (march, &game.state[march.unit]);
    let (gate, _) = game.shut_gate_on(unit, start, path)?;
    let able = game.troop(unit).charges() && !body.shaken && !body.is_hidden();
    let approach = game.short_of_gates(unit, start, *path);
    let barred = approach.legs(start).any(|(from, to)| room::is_barred(game, unit, from, to));
    (able && !barred && holder_of_gate(game, gate).is_none()).then_some(gate)
}

/// The gate that a body could hold.
pub(super) fn judge_bar(game: &Sword, unit: UnitId) -> Result<u8, Refusal> {
    let (body, field) = (&game.state[unit], &game.fixed.ground);
    NO_GATE.when(!body.on_table() || body.shaken || !game.troop(unit).is_infantry())?;
    let at_gate =
        |&gate: &u8| body.footprint.within(field.gate_middle(gate), game.chart().ground.alongside);
    let gate = (0..field.gates.len() as u8).find(at_gate).ok_or(NO_GATE)?;
    SMASHED.when(is_smashed(game, gate))?;
    HELD.when(holder_of_gate(game, gate).is_some())?;
    SHUT.when(keeper_of_gate(game, gate) == Some(!game.side(unit))).map(|()| gate)
}

pub(super) fn bar(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    if let Ok(gate) = judge_bar(game, unit) {
        let side = game.side(unit);
        game.state[unit].gate = Some(gate);
        game.state.play.shut[side] |= 1 << gate;
        umpire.tell(OwnEvent::Barred { unit, gate });
    }
}

/// What the crashers, and the gate with its holders, add to their dice.
fn weights_at_gate(game: &Sword, crashers: UnitId, gate: u8) -> [i8; 2] {
    let fit = |unit: UnitId| game.state[unit].strength.total() as i8;
    let excess = fit(crashers) - holder_of_gate(game, gate).map_or(0, fit);
    [excess.max(0), (-excess).max(0) + game.chart().gate.strength]
}

pub(super) fn chance_at_gate(game: &Sword, crashers: UnitId, gate: u8) -> f32 {
    let [ours, theirs] = weights_at_gate(game, crashers, gate);
    (1..=6).map(|die| chance_of(die + ours - theirs - 1)).sum::<f32>() / 6.0
}

/// Throws to crash a gate, and says whether it gave way.
fn bursts(game: &mut Sword, unit: UnitId, gate: u8, umpire: &mut Umpire) -> Result<bool, Throw> {
    let holders = holder_of_gate(game, gate).unwrap_or(unit);
    let dice = [
        throws::sum(game, unit, GATE, (1, 6), umpire)?,
        throws::sum(game, holders, GATE, (1, 6), umpire)?,
    ];
    let weights = weights_at_gate(game, unit, gate);
    let totals = [0, 1].map(|own| dice[own] as i8 + weights[own]);
    let broke_in = totals[0] > totals[1];
    umpire.tell(OwnEvent::Crashed { unit, gate, dice, totals, broke_in });
    if broke_in {
        let smashed =
            throws::test(game, unit, Test::Smash, game.chart().gate.smashed as i8, umpire)?;
        game.state.play.smashed |= u16::from(smashed) << gate;
        game.state.play.shut = game.state.play.shut.map(|gates| gates & !(1 << gate));
        game.state[holders].gate = None;
    }
    Ok(broke_in)
}
