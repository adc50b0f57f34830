//! What a side knows of the enemy's secrets, and guesses that agree with it.

use super::Tafelblitz;
use super::base::Base;
use super::course::Course;
use super::crowd::Crowd;
use super::sites::Site;
use super::state::{Body, Search, Trail};
use super::types::{Class, Shell};
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Presence, Rng, Side, UnitId};

/// Weighted draws that are tried before every site is gone through.
const DRAWS: usize = 6;
/// One sample in this many supposes that a unit has crept from where it is known to have hidden.
const CREEPS: usize = 4;
/// The most inches that it is then supposed to have gone.
const CREPT: i32 = 6;

impl Tafelblitz {
    /// The sites that a unit or a minefield might use, with their numbers.
    #[inline]
    pub(super) fn sites_of(&self, unit: UnitId) -> impl Iterator<Item = (usize, &Site)> + Clone {
        let sites = &self.fixed.sites;
        let numbers =
            self.muster(unit).group.map_or(0..0, |group| sites.groups[group].sites.clone());
        numbers.clone().zip(&sites.all[numbers])
    }

    /// Those that the enemy has not searched.
    #[inline]
    pub(super) fn untried_sites(&self, unit: UnitId) -> impl Iterator<Item = &Site> + Clone {
        let untried = self
            .sites_of(unit)
            .filter(|&(number, _)| self.state.searches[number] == Search::Untried);
        untried.map(|(_, site)| site)
    }

    /// The untried sites where `owner` may have a unit hidden, with their numbers.
    #[inline]
    pub(super) fn suspects(&self, owner: Side) -> impl Iterator<Item = (usize, &Site)> {
        let sites = &self.fixed.sites;
        let hidden = self.bodies(owner).filter(|(_, body)| body.is_hidden());
        let used = hidden
            .filter_map(|(unit, _)| self.muster(unit).group)
            .fold(0_u128, |bits, group| bits | 1 << (group % 128));
        let groups = sites.groups.iter().enumerate().filter(move |&(number, group)| {
            used >> (number % 128) & 1 == 1 && group.side == owner && !group.mines
        });
        let numbers = groups.flat_map(|(_, group)| group.sites.clone());
        numbers
            .filter(|&number| self.state.searches[number] == Search::Untried)
            .map(|number| (number, &sites.all[number]))
    }

    /// Notes the sites that a course has shown to be empty. Only a unit's own side learns from what
    /// it did `unseen`.
    #[inline]
    pub(super) fn search_along(&mut self, unit: UnitId, course: &Course, unseen: bool) {
        let (fixed, side, spots) = (&*self.fixed, self.side(unit), self.spots(unit));
        let (half, tread, near) = (self.muster(unit).half, self.tread(unit), fixed.chart.near);
        if spots && !unseen {
            for enemy in fixed.sides[!side].troops.clone().map(usize::from) {
                if let Some(trail) = &mut self.state.bodies[enemy].trail {
                    let lair = Base { centre: trail.at, half: fixed.roster[enemy].half };
                    trail.cold |= course.meets(0, half, lair, near).is_some();
                }
            }
        }
        for group in &fixed.sites.groups {
            // Mines attack their own side too, so anyone's passing proves the ground clear.
            let learns =
                if group.side == side { group.mines && !unseen } else { group.mines || spots };
            if !learns || !course.nears(half, group.bounds, near) {
                continue;
            }
            let searches = &mut self.state.searches[group.sites.clone()];
            for (search, site) in searches.iter_mut().zip(&fixed.sites.all[group.sites.clone()]) {
                let passed = || match group.mines {
                    true => course.grazes(&site.ground, tread),
                    false => course.nears(half, site.base(), near),
                };
                if *search != Search::Searched && passed() {
                    *search = if unseen { Search::Unseen } else { Search::Searched };
                }
            }
        }
    }

    /// A reinforcement may have hidden in any of its sites, searched or not.
    pub(super) fn reopen_sites(&mut self, unit: UnitId) {
        if let Some(group) = self.muster(unit).group {
            let sites = self.fixed.sites.groups[group].sites.clone();
            self.state.searches[sites].fill(Search::Untried);
        }
    }

    /// The bases of `owner`'s units where they are known to have hidden, unless those are searched.
    pub(super) fn trails(&self, owner: Side) -> impl Iterator<Item = (UnitId, Base)> {
        self.bodies(owner).filter_map(|(unit, body)| {
            body.trail.filter(|trail| !trail.cold).map(|trail| (unit, self.base(unit).at(trail.at)))
        })
    }

    /// Notes that `owner` has nobody hidden on some ground.
    pub(super) fn search_ground(&mut self, owner: Side, inside: impl Fn(&Self, Point) -> bool) {
        for group in 0..self.fixed.sites.groups.len() {
            let group = self.fixed.sites.groups[group].clone();
            for site in group.sites.filter(|_| group.side == owner && !group.mines) {
                if inside(self, self.fixed.sites.all[site].ground.centre) {
                    self.state.searches[site] = Search::Searched;
                }
            }
        }
    }

    /// A body as `side` knows it.
    #[inline]
    pub(super) fn known_to(&self, side: Side, unit: UnitId) -> Body {
        let body = self.state[unit];
        if !body.is_hidden() || self.side(unit) == side {
            return body;
        }
        Body {
            at: Point::default(),
            acted: false,
            stood: false,
            work: 0,
            facing: Facing::NORTH,
            shell: Shell::A,
            ..body
        }
    }

    /// Wipes out all that only `owner` knows.
    pub(super) fn forget_secrets(&mut self, owner: Side) {
        for unit in self.fixed.sides[owner].all() {
            self.state[unit] = self.known_to(!owner, unit);
        }
        for group in self.fixed.sites.groups.iter().filter(|group| group.side != owner) {
            let searches = self.state.searches[group.sites.clone()].iter_mut();
            searches
                .filter(|search| **search == Search::Unseen)
                .for_each(|search| *search = Search::Untried);
        }
    }

    /// Places `owner`'s hidden units and minefields, whose true places have been forgotten.
    pub(super) fn hide_at_random(&mut self, owner: Side, rng: &mut Rng) {
        for unit in self.fixed.sides[owner].all() {
            if !self.state[unit].is_hidden() {
                continue;
            }
            let trailed = self.state[unit].trail.map(|trail| self.follow(unit, trail, rng));
            let site = trailed.or_else(|| self.guess(unit, rng));
            let muster = &self.fixed.roster[unit.index()];
            let body = &mut self.state.bodies[unit.index()];
            if muster.class == Class::Minefield {
                // With every site swept, the field is put where it can do nothing.
                (body.at, body.facing) = site.map_or((body.at, body.facing), |site| {
                    (site.ground.centre, site.ground.facing)
                });
                body.shell =
                    muster.shell.unwrap_or(if rng.below(4) == 0 { Shell::H } else { Shell::A });
            } else {
                body.at = site.map_or(body.at, |site| site.ground.centre);
                body.work = if muster.dug_in { self.fixed.chart.digging_turns } else { 0 };
            }
        }
    }

    /// Whether the enemy of `unit` could believe it to be at `site`, from where his units are now.
    fn is_unwatched(&self, unit: UnitId, site: &Site) -> bool {
        let near = |enemy| if self.spots(enemy) { self.fixed.chart.near } else { Distance(-1) };
        let mut enemies = self.bodies(!self.side(unit)).filter(|(_, body)| body.is_placed());
        !enemies.any(|(enemy, _)| self.base(enemy).within(site.base(), near(enemy)))
    }

    fn is_vacant(&self, unit: UnitId, site: &Site) -> bool {
        match self.class(unit) {
            Class::Minefield => {
                let others = self.fields().filter(|&other| {
                    other != unit && self.state[other].presence != Presence::Waiting
                });
                others.into_iter().all(|other| !self.field(other).overlaps(&site.ground))
            }
            _ => {
                self.is_unwatched(unit, site)
                    && Crowd::everyone(self, unit).has_room(site.ground.centre)
            }
        }
    }

    /// A site for a unit that left a trail: where it hid, or a place that it could have crept to.
    fn follow(&self, unit: UnitId, trail: Trail, rng: &mut Rng) -> Site {
        let site = |at| Site { ground: self.base(unit).at(at).footprint(), weight: 1 };
        let gone = if trail.cold || rng.below(CREEPS) == 0 { rng.between(1, CREPT) } else { 0 };
        let way = Facing::from(rng.between(0, 359));
        let wanted = trail.at + way.offset(Distance::ZERO, Distance::inches(gone));
        let conceals = |at| self.table().contains(at) && self.plot(at).conceals();
        let suits = |at| {
            let course = Course::new(trail.at, Path::to(at));
            conceals(at)
                && !(trail.cold && at.within(trail.at, self.fixed.chart.near))
                && (0..course.stages).all(|stage| conceals(course.point(stage)))
                && self.is_unwatched(unit, &site(at))
        };
        site(Crowd::everyone(self, unit).room_near(wanted, 2 * CREPT, suits).unwrap_or(trail.at))
    }

    /// A site for a hidden unit: by weight among those that are untried and vacant. Failing that it
    /// shares one, and only when every site has been searched is it taken to have crept back to one.
    fn guess(&self, unit: UnitId, rng: &mut Rng) -> Option<Site> {
        let untried = self.untried_sites(unit);
        let total: usize = untried.clone().map(|site| usize::from(site.weight)).sum();
        let draws = (0..DRAWS).filter_map(|_| {
            let mut left = rng.below(total) as i32;
            untried.clone().find(|site| {
                left -= i32::from(site.weight);
                left < 0
            })
        });
        let vacant = draws.chain(untried.clone()).find(|site| self.is_vacant(unit, site));
        if self.class(unit) == Class::Minefield {
            return vacant.copied();
        }
        let all = self.sites_of(unit).map(|(_, site)| site);
        let unwatched =
            || untried.clone().chain(all.clone()).find(|site| self.is_unwatched(unit, site));
        vacant.or_else(unwatched).or_else(|| all.clone().next()).copied()
    }
}
