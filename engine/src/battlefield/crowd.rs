//! The ground that a unit covers, and the other units that stand in its way as far as its side knows.
//!
//! A unit may pass through friends, never through enemies, and ends its move overlapping nobody.

use super::{Battle, Formation, Parts, Secret, Unit};
use crate::geometry::{Area, Base, Distance, Facing, Footprint, Obstacles, Path, Point};
use crate::terrain::Fare;
use crate::{Presence, Refusal, UnitId};
use arrayvec::ArrayVec;

/// For a place or a path beyond the edge.
pub const OFF_TABLE: Refusal = Refusal::new(0, "the whole unit must stay on the table");
/// For a place that is taken.
pub const ON_TOP: Refusal = Refusal::new(0, "it would stand on top of another unit");
/// For a path that the enemy bars.
pub const THROUGH_ENEMY: Refusal = Refusal::new(0, "a unit cannot pass through the enemy");

/// Beyond this reach the 16-bit sums of [`Obstacles`] could overflow.
const FARTHEST: Distance = Distance::inches(100);

/// How a rule set's units take up ground, and leave it.
pub trait Placing: Parts {
    /// Half the width and half the depth of a unit at its present strength.
    #[inline]
    fn half_size(game: &Battle<Self>, unit: UnitId, _formation: Formation) -> [Distance; 2] {
        [game.state[unit].footprint.half_width, game.state[unit].footprint.half_depth]
    }

    /// A bit for each bridge that will not bear a unit now.
    #[inline]
    fn closed_bridges(_game: &Battle<Self>, _unit: UnitId) -> u8 {
        0
    }

    /// Any other reason that `unit`, the crowd's mover or its passenger, cannot stand at a point.
    #[inline]
    fn judge_place(_crowd: &Crowd<Self>, _unit: UnitId, _at: Point) -> Result<(), Refusal> {
        Ok(())
    }

    /// Takes a unit out of play, at no cost to its side.
    fn remove(game: &mut Battle<Self>, unit: UnitId) {
        game.release(|contact| contact.opponent_of(unit).is_some());
        let body = &mut game.state[unit];
        (body.presence, body.strength) = (Presence::Absent, Default::default());
        (body.lift, body.secret) = (None, Secret::default());
    }
}

impl<R: Placing> Battle<R> {
    /// The ground as a unit finds it now.
    #[inline]
    pub fn fare(&self, unit: UnitId) -> Fare<'_> {
        self.fixed.goings[self.profile(unit).gait].fare(R::closed_bridges(self, unit))
    }

    /// The ground that a unit would cover at its present strength.
    #[inline]
    pub fn footprint(
        &self,
        unit: UnitId,
        centre: Point,
        facing: Facing,
        formation: Formation,
    ) -> Footprint {
        let [half_width, half_depth] = R::half_size(self, unit, formation);
        Footprint {
            centre,
            facing: if R::FACING { facing } else { Facing::NORTH },
            half_width,
            half_depth,
        }
    }

    /// The same, where it stands and as it is drawn up.
    #[inline]
    pub fn redrawn(&self, unit: UnitId) -> Footprint {
        let Unit { footprint, formation, .. } = self.state[unit];
        self.footprint(unit, footprint.centre, footprint.facing, formation)
    }

    /// Whether a unit could stand so.
    #[inline]
    pub fn has_room(&self, unit: UnitId, footprint: &Footprint) -> bool {
        Crowd::everyone(self, unit).has_room(footprint)
    }
}

/// Room for the units near one mover.
#[derive(Default)]
pub struct Neighbours {
    /// Where units face a way.
    obstacles: Obstacles,
    /// Where they do not: the enemies, and then the rest.
    bases: ArrayVec<Base, 96>,
    enemies: usize,
}

/// The units that one mover must reckon with. A menu tries many moves, so it first picks out the few
/// that are near; the answers are the same either way.
#[derive(Clone)]
pub struct Crowd<'a, R: Parts> {
    /// The game.
    pub game: &'a Battle<R>,
    /// The mover.
    pub mover: UnitId,
    /// `None` stands for everyone.
    near: Option<&'a Neighbours>,
    /// Whether the mover's hidden friends count. They give way when the enemy decides its place.
    hidden_too: bool,
    /// What the mover may add to its move.
    pub(super) bonus: Distance,
}

impl<'a, R: Placing> Crowd<'a, R> {
    /// All that the mover's side knows of.
    #[inline]
    pub fn everyone(game: &'a Battle<R>, mover: UnitId) -> Self {
        Self { game, mover, near: None, hidden_too: R::HIDES_ANYWHERE, bonus: Distance::ZERO }
    }

    /// Only those on the table, so that both sides would give the same answers.
    #[inline]
    pub fn in_sight(game: &'a Battle<R>, mover: UnitId) -> Self {
        Self { game, mover, near: None, hidden_too: false, bonus: Distance::ZERO }
    }

    /// The same, for a move that may go this much farther than the mover's usual one.
    pub fn with_bonus(self, bonus: Distance) -> Self {
        Self { bonus, ..self }
    }

    /// Only those that come within `reach` of `centre`, gathered into `near`.
    #[inline]
    pub fn within(
        game: &'a Battle<R>,
        mover: UnitId,
        centre: Point,
        reach: Distance,
        near: &'a mut Neighbours,
    ) -> Self {
        let all = Self::everyone(game, mover);
        // With an umpire's leave, a move may end anywhere.
        let mut all_in = (reach <= FARTHEST || !R::FACING) && !game.state.rulings.allows(mover);
        let mut add = |footprint: &Footprint, bars| match R::FACING {
            true if centre.within(footprint.centre, reach + footprint.radius()) => {
                all_in &= near.obstacles.add(footprint, bars)
            }
            false if Base::of(footprint).overlaps(Base::point(centre).grown(reach)) => {
                all_in &= near.bases.try_push(Base::of(footprint)).is_ok();
                near.enemies += usize::from(bars);
            }
            _ => {}
        };
        let enemies = game.standing_of(!game.side(mover));
        enemies.for_each(|(_, enemy)| add(&enemy.footprint, enemy.is_exposed()));
        all.friends().for_each(|footprint| add(footprint, false));
        Self { near: all_in.then_some(near), ..all }
    }

    /// The ground that the mover's friends take up.
    #[inline]
    pub fn friends(&self) -> impl Iterator<Item = &'a Footprint> + use<'a, R> {
        let Self { game, mover, hidden_too, .. } = *self;
        let counts = move |&(unit, body): &(UnitId, &Unit<R>)| {
            (body.on_table() || hidden_too && body.is_hidden()) && unit != mover
        };
        game.units_of(game.side(mover)).filter(counts).map(|(_, body)| &body.footprint)
    }

    /// Whether the mover would overlap anybody, standing so. Its centre must be on the table.
    #[inline(always)]
    pub fn overlaps(&self, footprint: &Footprint) -> bool {
        match (self.near, R::FACING) {
            (Some(near), true) => near.obstacles.overlap(footprint),
            (Some(near), false) => {
                let base = Base::of(footprint);
                near.bases.iter().any(|other| other.overlaps(base))
            }
            (None, _) => self.overlapped(footprint).is_some(),
        }
    }

    #[inline]
    fn meet(ours: &Footprint, theirs: &Footprint) -> bool {
        match R::FACING {
            true => {
                ours.centre.within(theirs.centre, ours.radius() + theirs.radius())
                    && ours.overlaps(theirs)
            }
            false => Base::of(theirs).overlaps(Base::of(ours)),
        }
    }

    /// The ground of the first unit that it would overlap, of all that there are.
    #[inline(never)]
    fn overlapped(&self, footprint: &Footprint) -> Option<&'a Footprint> {
        let Self { game, mover, hidden_too, .. } = *self;
        let (centre, radius) = (footprint.centre, footprint.radius());
        for (unit, other) in (0..).map(UnitId).zip(game.state.units.iter()) {
            let (theirs, lurks) = (&other.footprint, || {
                hidden_too && other.is_hidden() && game.side(unit) == game.side(mover)
            });
            // Nearly all are far away, so that is asked first, and with one branch.
            let (line, bulk) = (theirs.centre - centre, theirs.half_width + theirs.half_depth);
            if line.x.abs().max(line.y.abs()) > (radius + bulk).0 {
                continue;
            }
            if unit != mover
                && (other.on_table() || lurks())
                && Self::meet(footprint, theirs)
                && game.is_troops(unit)
            {
                return Some(theirs);
            }
        }
        None
    }

    /// Whether an enemy stands across a path.
    #[inline]
    pub fn bars(&self, start: Point, path: &Path) -> bool {
        // A base that an enemy has stopped on top of can still get away.
        let blocks = |enemy: Base| {
            let enemy = enemy.grown(R::BERTH);
            path.legs(start).any(|(from, to)| enemy.crossed_by(from, to))
                && !enemy.overlaps(Base::point(start))
        };
        let enemies = || self.game.standing_of(!self.game.side(self.mover)).map(|(_, enemy)| enemy);
        let mut legs = path.legs(start).filter(|(from, to)| from != to);
        match (self.near, R::FACING) {
            (Some(near), true) => legs.any(|(from, to)| near.obstacles.bar(from, to, R::BERTH)),
            (Some(near), false) => near.bases[..near.enemies].iter().copied().any(blocks),
            (None, true) => legs.any(|(from, to)| {
                enemies().any(|enemy| {
                    enemy.footprint.crossed_by(from, to, R::BERTH) && enemy.is_exposed()
                })
            }),
            (None, false) => enemies().any(|enemy| blocks(Base::of(&enemy.footprint))),
        }
    }

    /// Whether the mover could go straight from `from` to `to`, past no enemy and over no barrier.
    pub fn has_way(&self, from: Point, to: Point) -> bool {
        self.game.fare(self.mover).price(from, to).is_some() && !self.bars(from, &Path::to(to))
    }

    /// Judges the ground alone. A boat may overhang the edge.
    #[inline]
    fn judge_ground(&self, unit: UnitId, footprint: &Footprint) -> Result<(), Refusal> {
        let (table, fare, at) = (self.game.table(), self.game.fare(unit), footprint.centre);
        OFF_TABLE
            .when(!(footprint.lies_in(table) || (fare.rates().floats && table.contains(at))))?;
        Refusal::new(self.game.edition().clauses.ground, "the ground there does not admit it")
            .when(!fare.admits(at))
    }

    /// Judges a place for `unit` to stand: the mover, or its passenger.
    #[inline]
    pub fn judge_room(&self, unit: UnitId, footprint: &Footprint) -> Result<(), Refusal> {
        self.judge_ground(unit, footprint)?;
        ON_TOP.when(self.overlaps(footprint))?;
        R::judge_place(self, unit, footprint.centre)
    }

    /// If the mover could not stand so, how far it must move at the least.
    #[inline]
    pub fn lack_of_room(&self, footprint: &Footprint) -> Option<Distance> {
        let ground = self
            .judge_ground(self.mover, footprint)
            .and_then(|()| R::judge_place(self, self.mover, footprint.centre));
        let depth = || self.overlapped(footprint).map(|other| Distance(-footprint.gap(other).0));
        ground.map_or(Some(Distance::ZERO), |()| depth())
    }

    /// Whether the mover could stand so.
    #[inline]
    pub fn has_room(&self, footprint: &Footprint) -> bool {
        self.judge_room(self.mover, footprint).is_ok()
    }

    /// The same, at a point and drawn up as it is.
    #[inline]
    pub fn has_room_at(&self, at: Point) -> bool {
        self.has_room(&self.game.state[self.mover].footprint.at(at))
    }

    /// The places in `area` that have room, in rings an inch apart round `wanted`, out to `inches`.
    pub fn places_near(
        &self,
        wanted: Footprint,
        area: Area,
        inches: i32,
    ) -> impl Iterator<Item = Footprint> {
        let facing = wanted.places_around(area, if R::FACING { inches } else { -1 });
        let upright = (0..=if R::FACING { -1 } else { inches }).flat_map(move |ring| {
            let points = (6 * ring).max(1);
            let offset = move |point| {
                Facing::from(360 * point / points).offset(Distance::ZERO, Distance::inches(ring))
            };
            (0..points).map(move |point| wanted.at(wanted.centre + offset(point)))
        });
        // Whoever is in the way of one place is in the way of many, so they are tried before everyone is.
        let mut known = ArrayVec::<&Footprint, 32>::new();
        facing.chain(upright).filter(move |place| {
            if !place.lies_in(area) || known.iter().rev().any(|other| Self::meet(place, other)) {
                return false;
            }
            let is_fit = self.judge_ground(self.mover, place).is_ok();
            let other = is_fit.then(|| self.overlapped(place)).flatten();
            other.and_then(|other| known.try_push(other).ok());
            is_fit && other.is_none() && R::judge_place(self, self.mover, place.centre).is_ok()
        })
    }

    /// The same over the whole table, however far.
    pub fn places_on_table(&self, wanted: Footprint) -> impl Iterator<Item = Footprint> {
        let table = self.game.table();
        self.places_near(wanted, table, (table.max.x + table.max.y) / 100)
    }
}
