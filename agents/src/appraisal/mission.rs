//! A mission as a row of numbers: where its prize is, who is near it, and how ready the transport is.

use super::features::Troop;
use crate::senses::{closeness, flag, squash};
use sandtable_engine::geometry::Point;
use sandtable_engine::{Arm, MarkKind, Mission, Presence, Side, View, Wargame};

/// The numbers in its row.
pub(super) const OF_A_PRIZE: usize = 20;

/// What hangs on a mission.
#[derive(Clone, Debug)]
pub(super) struct MissionRow {
    pub(super) inputs: [f32; OF_A_PRIZE],
    /// The first side's gain if all that is left of the prize is carried off.
    pub(super) stake: f32,
}

impl MissionRow {
    pub(super) fn new<'a, G: Wargame>(
        views: [View<G>; 2],
        mission: &Mission,
        troops: impl Iterator<Item = &'a Troop> + Clone,
        clock: [f32; 3],
    ) -> Self {
        let (side, view) = (mission.side, views[mission.side]);
        let kit = |troop: &Troop| views[troop.info.side].kit(troop.info.id);
        let to_go = |at: Point| mission.goal.distance(at).tens();
        let might = |troop: &Troop| {
            let steady = if troop.info.shaken { 0.6 } else { 1.0 };
            steady
                * troop.power
                * kit(troop).volleys.map_or(1.0, |left| 0.5 + squash(left.into(), 3.0))
        };
        // The part of the power about a place that is the enemy's.
        let danger = |at: Point| {
            let mut near = [0.0, 1.0];
            for troop in troops.clone() {
                let apart = at.distance(troop.info.footprint.centre).to_inches();
                near[usize::from(troop.info.side == side)] += might(troop) * closeness(apart / 2.0);
            }
            squash(near[0], near[1])
        };

        let fallen = view.marks().filter(|mark| mark.kind == MarkKind::Load);
        let fallen: f32 = fallen.map(|load| f32::from(load.amount)).sum();
        let (mut prize, mut shares) = (fallen, [0.0; 6]);
        let (mut forces, mut nearest, mut way, mut stores) = ([0.1; 2], 10.0_f32, 0.0, 0.0);
        for troop in troops.clone() {
            let (unit, kit) = (&troop.info, kit(troop));
            let (at, is_ours) = (unit.footprint.centre, unit.side == side);
            forces[usize::from(is_ours)] += might(troop);
            if is_ours && unit.holds_ground {
                (nearest, way) = (nearest.min(to_go(at)), way + might(troop) * to_go(at));
                stores += f32::from(kit.supplies);
            }
            if kit.prize > 0.0 {
                let [aboard, sheltered] =
                    [Presence::Aboard, Presence::Sheltered].map(|it| unit.presence == it);
                let is_out = flag(is_ours && !aboard && !sheltered);
                let facts = [
                    flag(!is_ours),
                    flag(aboard),
                    flag(sheltered),
                    is_out * squash(to_go(at), 2.0),
                    is_out * danger(at),
                    flag(is_ours) * danger(at),
                ];
                shares.iter_mut().zip(facts).for_each(|(share, fact)| *share += kit.prize * fact);
                prize += kit.prize;
            }
        }
        let boats = view.units().filter(|unit| unit.side == side && unit.arm == Arm::Boat);
        let (boats, threat) = boats.fold((0.0, 0.0), |(boats, threat), boat| {
            (boats + 1.0, threat + danger(boat.footprint.centre))
        });
        let [taken, aboard, sheltered, out, exposed, beset] =
            shares.map(|share| share / prize.max(1.0));
        let inputs = [
            clock[0],
            clock[1],
            flag(mission.reached),
            squash(mission.supplies.into(), 6.0),
            squash(mission.damage.into(), 1.0),
            squash(stores, 4.0),
            squash(forces[1], forces[0]),
            squash(forces[1], 60.0),
            squash(nearest, 2.0),
            squash(way / forces[1], 2.0),
            danger(mission.goal.centre),
            squash(boats, 1.0),
            threat / f32::max(boats, 1.0),
            fallen / prize.max(1.0),
            taken,
            aboard,
            sheltered,
            out,
            exposed,
            beset,
        ];
        Self { inputs, stake: if side == Side::First { prize } else { -prize } }
    }
}
