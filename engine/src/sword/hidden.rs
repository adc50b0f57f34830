//! Hidden troops: moving in secret, being found, and what the enemy can work out (13, 40).
//!
//! A hidden body may be at any point of concealing ground. Samples put it at one of a few dozen
//! sites. Its `sites` are those that agree with all the enemy has seen: they spread by each secret
//! move's throw, and shrink wherever the enemy has looked.

use super::field::{Field, lattice};
use super::state::Body;
use super::throws::Umpire;
use super::{Event, Part, Sword};
use crate::bits::set_bits;
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::terrain::{Grid, strides};
use crate::{Board, Rng, Side, UnitId};
use std::ops::ControlFlow::{Break, Continue};

/// The sites where a body may be are the bits of one word.
const MOST_SITES: usize = 64;

#[derive(Debug)]
pub(super) struct Sites {
    /// The hiding places, then points spread over the rest of the concealing ground.
    pub(super) points: Vec<Point>,
    /// A bit for each hiding place that a side may use.
    pub(super) places: [u64; 2],
    /// For each site, those that can be reached from it without being seen, perhaps by way of others.
    linked: Vec<u64>,
    /// A secret move may end this far from the nearest site.
    slack: Distance,
    conceals: Grid<bool>,
}

impl Sites {
    pub(super) fn new(board: &Board, field: &Field) -> Self {
        let in_place = |point: Point| {
            board.hiding_places.iter().any(|place| point.within(place.at, place.radius))
        };
        let conceals = Grid::new(board.terrain.table(), |point| {
            field.footing(point).is_hard() || in_place(point)
        });
        let mut points: Vec<_> = board.hiding_places.iter().map(|place| place.at).collect();
        let mut spacing = 300;
        while !points.is_empty() {
            let suits = |&point: &Point| {
                conceals.at(point) && field.land[1].passable(point) && !in_place(point)
            };
            let more: Vec<_> = lattice(board, spacing).filter(suits).collect();
            if points.len() + more.len() <= MOST_SITES {
                points.extend(more);
                break;
            }
            spacing += 50;
        }
        let mut sites = Self {
            points,
            places: Side::BOTH.map(|side| board.places_of(side)),
            linked: Vec::new(),
            slack: Distance(spacing / 2),
            conceals,
        };
        let joined = |a: Point, b: Point| {
            sites.conceals(a, b) && field.land[1].cost(a, &Path::to(b)).is_some()
        };
        let direct = |&from: &Point| {
            (0..).zip(&sites.points).fold(0, |bits, (site, &to)| {
                bits | u64::from(from == to || joined(from, to)) << site
            })
        };
        let mut linked: Vec<u64> = sites.points.iter().map(direct).collect();
        for via in 0..linked.len() {
            let onward = linked[via];
            linked
                .iter_mut()
                .filter(|bits| **bits >> via & 1 == 1)
                .for_each(|bits| *bits |= onward);
        }
        sites.linked = linked;
        sites
    }

    /// Whether the whole of a straight line is in concealing ground.
    #[inline]
    fn conceals(&self, from: Point, to: Point) -> bool {
        let walk = |hidden, _| if hidden { Continue(()) } else { Break(()) };
        self.conceals.at(to) && self.conceals.walk(from, to, strides(from, to), walk).is_continue()
    }

    #[inline]
    pub(super) fn point(&self, site: u8) -> Point {
        self.points[usize::from(site)]
    }

    /// Where a body that was at one of `sites` may be after a move of up to `reach`.
    fn spread(&self, sites: u64, reach: Distance) -> u64 {
        set_bits(sites).fold(sites, |all, from| {
            let others = set_bits(self.linked[usize::from(from)] & !all);
            let reached =
                others.filter(|&to| self.point(from).within(self.point(to), reach + self.slack));
            reached.fold(all, |all, to| all | 1 << to)
        })
    }
}

#[inline]
fn passes_within(start: Point, path: &Path, point: Point, reach: Distance) -> bool {
    path.legs(start).any(|(from, to)| point.within(point.nearest_on(from, to), reach))
}

impl Sword {
    /// A body as `side` knows it.
    #[inline]
    pub(super) fn known_to(&self, side: Side, unit: UnitId) -> Body {
        let body = self.state[unit];
        if body.is_hidden() && self.side(unit) != side {
            Body { footprint: body.footprint.at(Point::default()), ..body }
        } else {
            body
        }
    }

    /// The sites where any of `owner`'s hidden bodies may be.
    #[inline]
    pub(super) fn suspects(&self, owner: Side) -> u64 {
        if self.fixed.sites.places[owner] == 0 {
            return 0;
        }
        self.bodies_of(owner).fold(0, |sites, (_, body)| sites | body.sites)
    }

    /// Deals `owner`'s hidden bodies afresh among their sites, one to each as far as can be.
    pub(super) fn hide_at_random(&mut self, owner: Side, rng: &mut Rng) {
        let mut taken = 0_u64;
        for unit in self.ids_of(owner) {
            let (body, sites) = (self.known_to(!owner, unit), &self.fixed.sites);
            if body.is_hidden() {
                // One that has slipped between the sites could be at any that is not being watched.
                let unwatched = || {
                    let free = (0..sites.points.len() as u8).filter(|&site| {
                        !self.is_watched(unit, sites.point(site), &Path::to(sites.point(site)))
                    });
                    Some(free.fold(0, |bits, site| bits | 1 << site)).filter(|&bits| bits != 0)
                };
                let choices = [body.sites & !taken, body.sites].into_iter().find(|&bits| bits != 0);
                let choices = choices.or_else(unwatched).unwrap_or(sites.places[owner]);
                let site =
                    set_bits(choices).nth(rng.below(choices.count_ones() as usize)).unwrap_or(0);
                taken |= 1 << site;
                self.state[unit] = Body { footprint: body.footprint.at(sites.point(site)), ..body };
            }
        }
    }

    /// How far from its edge a body finds hidden troops.
    #[inline]
    pub(super) fn finds_at(&self, unit: UnitId) -> Distance {
        let scouting = &self.chart().scouting;
        if self.muster(unit).part == Some(Part::Scouts) {
            scouting.scouts_find
        } else {
            scouting.troops_find
        }
    }

    /// Whether a hidden body going this way would come near enough to an enemy to be found.
    fn is_watched(&self, unit: UnitId, start: Point, path: &Path) -> bool {
        self.exposed_of(!self.side(unit)).any(|(enemy, Body { footprint, .. })| {
            let near = |(from, to): (Point, Point)| {
                footprint.within(footprint.centre.nearest_on(from, to), self.finds_at(enemy))
            };
            footprint.within(path.end(), self.finds_at(enemy)) || path.legs(start).any(near)
        })
    }

    #[inline]
    pub(super) fn stays_hidden(&self, unit: UnitId, start: Point, path: &Path) -> bool {
        path.legs(start).all(|(from, to)| self.fixed.sites.conceals(from, to))
            && self.going(unit).passable(path.end())
            && !self.is_watched(unit, start, path)
    }

    /// A secret move. The enemy sees what was `thrown` and whether it kept `ready`, and nothing more.
    pub(super) fn creep(
        &mut self,
        unit: UnitId,
        to: Point,
        ready: bool,
        thrown: Distance,
        umpire: &mut impl Umpire,
    ) {
        let (sites, before) = (&self.fixed.sites, self.state[unit].sites);
        let fresh = set_bits(sites.spread(before, thrown) & !before);
        let unseen = fresh.filter(|&site| {
            !self.is_watched(unit, sites.point(site), &Path::to(sites.point(site)))
        });
        self.state[unit].sites = unseen.fold(before, |bits, site| bits | 1 << site);
        (self.state[unit].footprint.centre, self.state[unit].crept) = (to, true);
        self.state[unit].hurried = !ready;
        umpire.tell(Event::Crept { unit, to: Some(to), ready });
    }

    /// A body is about to show. If it never left its hiding place, nobody else began there.
    #[inline]
    pub(super) fn give_away_place(&mut self, unit: UnitId) {
        let (body, side, sites) = (&self.state[unit], self.side(unit), &self.fixed.sites);
        if !body.is_hidden() || body.crept {
            return;
        }
        let here = |&place: &u8| sites.point(place) == body.footprint.centre;
        let Some(place) = set_bits(sites.places[side]).find(here) else { return };
        for other in self.ids_of(side) {
            if !self.state[other].crept {
                self.state[other].sites &= !(1 << place);
            }
        }
    }

    /// A move as far as the point from which it first finds hidden troops, and those troops.
    #[inline]
    pub(super) fn until_sighting(
        &self,
        unit: UnitId,
        start: Point,
        path: Path,
    ) -> (Path, Option<UnitId>) {
        let enemy = !self.side(unit);
        if self.fixed.sites.places[enemy] == 0 {
            return (path, None);
        }
        let reach = self.finds_at(unit) + self.state[unit].footprint.half_depth;
        let hidden = self.bodies_of(enemy).filter(|(_, body)| body.is_hidden());
        let passed =
            hidden.filter(|(_, body)| passes_within(start, &path, body.footprint.centre, reach));
        let sightings = passed.map(|(found, body)| {
            let mut stages = (0..=path.length(start).0).step_by(25).map(Distance);
            let first = stages
                .find(|&gone| path.cut(start, gone).end().within(body.footprint.centre, reach));
            (first.unwrap_or(Distance(i32::MAX / 2)), found)
        });
        sightings.min().map_or((path, None), |(gone, found)| (path.cut(start, gone), Some(found)))
    }

    /// Finds whoever is hidden near the way that a body has come, and rules out the sites there.
    #[inline]
    pub(super) fn search(
        &mut self,
        unit: UnitId,
        start: Point,
        path: &Path,
        umpire: &mut impl Umpire,
    ) {
        let enemy = !self.side(unit);
        if self.fixed.sites.places[enemy] == 0 {
            return;
        }
        let (footprint, finds) = (self.state[unit].footprint, self.finds_at(unit));
        let sees = |point| {
            footprint.within(point, finds)
                || passes_within(start, path, point, finds + footprint.half_depth)
        };
        let seen =
            set_bits(self.suspects(enemy)).filter(|&site| sees(self.fixed.sites.point(site)));
        let seen = seen.fold(0, |bits, site| bits | 1_u64 << site);
        for other in self.ids_of(enemy) {
            self.state[other].sites &= !seen;
            if self.state[other].is_hidden() && sees(self.centre(other)) {
                self.show(other, footprint.centre, umpire);
            }
        }
    }

    /// As [`search`](Self::search), for a body that has been set down where it is.
    pub(super) fn look_round(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        let at = self.centre(unit);
        self.search(unit, at, &Path::to(at), umpire);
    }

    /// Puts a hidden body on the table, looking toward a point.
    pub(super) fn show(&mut self, unit: UnitId, toward: Point, umpire: &mut impl Umpire) {
        let Body { footprint, formation, presence, .. } = self.state[unit];
        if presence != crate::Presence::Hidden {
            return;
        }
        let wanted = Footprint { facing: Facing::between(footprint.centre, toward), ..footprint };
        let room = self.room_on_table(unit, wanted);
        umpire.tell(Event::Showed {
            unit,
            at: room.unwrap_or(wanted).centre,
            facing: wanted.facing,
        });
        self.state.play.aimed = false;
        match room {
            Some(room) => {
                self.place(unit, room, formation);
                self.look_round(unit, umpire);
            }
            None => self.stay_away(unit, umpire),
        }
    }
}
