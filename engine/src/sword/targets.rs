//! Who can be shot at, by how many files, and as what class of target (6, 24, 45, 49, 50).

use super::chart::Chart;
use super::field::cover_class;
use super::parts::{Body, Sword};
use super::troops::Class;
use crate::UnitId;
use crate::battlefield::Formation;
use crate::geometry::{Distance, Footprint, Point};
use crate::terrain::Surface;

impl Sword {
    /// The enemy's bodies in view, with one standing for all who are in a boat.
    #[inline]
    pub(super) fn targets(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        let first = |&(target, body): &(UnitId, &Body)| {
            body.lift.is_none_or(|boat| self.passengers(boat).next() == Some(target))
        };
        self.exposed_of(!self.side(unit)).filter(first).map(|(target, _)| target)
    }

    /// The files that have some part of the target within their arc.
    #[inline]
    pub(super) fn files_bearing(&self, unit: UnitId, ours: &Footprint, theirs: &Footprint) -> u8 {
        let (formation, local) = (self.state[unit].formation, ours.local(theirs.centre));
        if local.y <= 0 {
            return 0;
        }
        let wide = formation == Formation::Open && self.troop(unit).is_infantry();
        let turned = Footprint {
            facing: theirs.facing.turned(-i32::from(ours.facing.degrees())),
            ..*theirs
        };
        let reach =
            turned.extent().x + (local.y as f32 * self.chart().spread[usize::from(wide)]) as i32;
        let (files, pitch) = self.files(unit, ours, formation);
        // Twice the distance of the target's edges from the leftmost file, in half-pitches.
        let edge = |x: i32| 2 * x + (files - 1) * pitch;
        let first = (edge(local.x - reach) + 2 * pitch - 1).div_euclid(2 * pitch).max(0);
        let last = edge(local.x + reach).div_euclid(2 * pitch).min(files - 1);
        (last - first + 1).clamp(0, 255) as u8
    }

    /// Fire reaches only a few inches within jungle, and always that far.
    #[inline]
    pub(super) fn has_sight(&self, from: Point, to: Point, range: Distance) -> bool {
        let jungle = |point| self.fixed.ground.surface(point) == Surface::Jungle;
        let within = jungle(from) && jungle(to) && jungle(from + (to - from).scaled(0.5));
        range <= self.chart().fire.jungle_range
            || (!within && self.fixed.board.terrain.sees(from, to))
    }

    #[inline]
    pub(super) fn is_masked(&self, unit: UnitId, muzzle: Point, target: UnitId) -> bool {
        let (end, boats) = (
            self.state[target].footprint.nearest(muzzle),
            [self.state[unit].lift, self.state[target].lift],
        );
        let terrain = &self.fixed.board.terrain;
        let crosses =
            |body: &Body| body.on_table() && body.footprint.crossed_by(muzzle, end, Distance(-10));
        let friend = |(other, body): (UnitId, &Body)| {
            crosses(body)
                && other != unit
                && body.is_exposed()
                && !body.prone
                && !terrain.passes_over(self.centre(unit), self.centre(target), self.centre(other))
        };
        let launch = |&boat: &UnitId| {
            self.troop(boat).class == Class::Launch
                && !boats.contains(&Some(boat))
                && crosses(&self.state[boat])
        };
        self.units_of(self.side(unit)).any(friend) || self.fixed.boats.iter().any(launch)
    }

    /// The class, from 0, that the ground gives troops at `target` against fire from `firer`.
    #[inline]
    pub(super) fn cover(&self, firer: &Footprint, target: &Footprint) -> u8 {
        if self.fixed.board.terrain.wall_shields(firer.centre, target, self.chart().ground.wall)
            && self.state.rulings.cover(target.centre).is_none()
        {
            return 3;
        }
        self.cover_but_walls(firer, target)
    }

    /// As [`cover`](Self::cover), for a charger, whom no wall shelters as it closes.
    #[inline]
    pub(super) fn cover_but_walls(&self, firer: &Footprint, target: &Footprint) -> u8 {
        if let Some(ruled) = self.state.rulings.cover(target.centre) {
            return cover_class(self.fixed.ground.rows[ruled].cover);
        }
        let (terrain, ground) = (&self.fixed.board.terrain, &self.chart().ground);
        let overlooked = |at| {
            terrain.height(firer.centre) > terrain.height(at).max(terrain.height(target.centre))
        };
        let fenced = self
            .fixed
            .ground
            .fence_between(firer.centre, target.centre)
            .any(|at| !firer.within(at, ground.touch) && !overlooked(at));
        cover_class(self.fixed.ground.at(target.centre).cover).max(if fenced { 2 } else { 0 })
    }

    #[inline]
    pub(super) fn class(&self, firer: &Footprint, target: UnitId) -> u8 {
        let body = &self.state[target];
        match body.lift {
            Some(boat) => self.class_aboard(boat),
            None => {
                Chart::class_of(body.formation, body.prone).max(self.cover(firer, &body.footprint))
            }
        }
    }
}
