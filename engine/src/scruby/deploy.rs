//! Setting up: each side places its units within its zone, the first side first.

use super::crowd::Crowd;
use super::movement::NO_SUCH_FORMATION;
use super::{Event, Formation, Order, Scruby};
use crate::geometry::{Area, Distance, Facing, Footprint, Obstacles, Point};
use crate::{Board, Intent, Key, Menu, Presence, Refusal, Side, Sink, UnitId};

const OUTSIDE_ZONE: Refusal = Refusal::new(0, "the whole unit must be inside your set-up zone");
const NO_ROOM: Refusal = Refusal::new(0, "there is a river or another unit in the way");
const MUST_SET_UP: Refusal = Refusal::new(0, "a unit must set up while there is room for it");

/// The most spots and hiding places that one menu offers.
const MOST_SPOTS: usize = 20;
const MOST_PLACES: usize = 24;
const ELBOW_ROOM: Distance = Distance(100);

/// The spots that a side's menu offers: objectives and cover in its zone, then an even spread.
pub(super) fn spots(board: &Board, side: Side, cover: &[Point]) -> Vec<Point> {
    let Some(zone) = board.sides[side].zone else { return Vec::new() };
    let spread = Board::spread(zone);
    let objectives = board.objectives.iter().map(|objective| objective.at);
    let mut cover: Vec<_> = cover.iter().copied().filter(|&point| zone.contains(point)).collect();
    let enemy = board.expected_place(!side);
    // Cover on the enemy's side of a wall is none.
    cover.retain(|&spot| {
        board.terrain.walls().iter().all(|&(a, b)| {
            let behind = spot.toward(enemy, Distance::inches(-2));
            spot.crossing(behind, a, b).is_none()
        })
    });
    cover.sort_by_key(|&spot| spot.distance(enemy));
    let landmarks = objectives.filter(|&point| zone.contains(point)).chain(cover);
    let mut spots = Vec::new();
    let mut add = |point: Point, most: usize| {
        if spots.len() < most && !spots.iter().any(|&spot| point.within(spot, Distance(250))) {
            spots.push(point);
        }
    };
    landmarks.for_each(|point| add(point, MOST_SPOTS - spread.len()));
    spread.for_each(|point| add(point, MOST_SPOTS));
    spots
}

impl Scruby {
    fn zone(&self, unit: UnitId) -> Option<Area> {
        self.fixed.board.sides[self.side(unit)].zone
    }

    pub(super) fn judge_deploy(
        &self,
        unit: UnitId,
        at: Point,
        facing: Facing,
        formation: Formation,
    ) -> Result<Footprint, Refusal> {
        NO_SUCH_FORMATION.when(!self.troop(unit).formations().contains(&formation))?;
        let (footprint, zone) = (self.footprint(unit, at, facing, formation), self.zone(unit));
        let zone = zone.filter(|zone| footprint.lies_in(*zone)).ok_or(OUTSIDE_ZONE)?;
        NO_ROOM.when(!Crowd::everyone(self, unit).has_room(&footprint, zone))?;
        Ok(footprint)
    }

    pub(super) fn judge_stay_away(&self, unit: UnitId) -> Result<(), Refusal> {
        let may_hide = self.free_places(unit).next().is_some();
        MUST_SET_UP.when(may_hide || self.any_room(unit).is_some())
    }

    /// Somewhere in the zone that the unit fits, as the scenario drew it up.
    fn any_room(&self, unit: UnitId) -> Option<Footprint> {
        let (zone, crowd) = (self.zone(unit)?, Crowd::everyone(self, unit));
        let wanted = self.state[unit].footprint;
        let Area { min, max } = zone.shrunk(wanted.extent());
        let across = move |y| (min.x..=max.x).step_by(100).map(move |x| Point::new(x, y));
        let mut places = (min.y..=max.y).step_by(100).flat_map(across).map(|at| wanted.at(at));
        places.find(|place| crowd.has_room(place, zone))
    }

    pub(super) fn deploy(
        &mut self,
        unit: UnitId,
        footprint: Footprint,
        formation: Formation,
        events: &mut impl Sink<Event>,
    ) {
        self.place(unit, footprint, formation);
        events.emit(Event::Deployed {
            unit,
            at: footprint.centre,
            facing: footprint.facing,
            formation,
        });
    }

    pub(super) fn place(&mut self, unit: UnitId, footprint: Footprint, formation: Formation) {
        let body = &mut self.state[unit];
        (body.presence, body.place) = (Presence::OnTable, None);
        (body.footprint, body.formation) = (footprint, formation);
    }

    pub(super) fn list_set_up(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let body = &self.state[unit];
        let key = |intent, target| Key::new(Some(unit), intent, target, 0);
        let deploy = |place: Footprint| Order::Deploy {
            unit,
            at: place.centre,
            facing: place.facing,
            formation: body.formation,
        };
        if let Some(zone) = self.zone(unit) {
            let (wanted, mut near) = (body.footprint, Obstacles::default());
            let reach = zone.centre().distance(zone.max) + Distance::inches(1);
            let crowd = Crowd::within(self, unit, zone.centre(), reach, &mut near);
            // A spot that is taken gives way to the place beside or behind whoever is there.
            let (beside, behind) =
                (wanted.half_width * 2 + ELBOW_ROOM, wanted.half_depth * 2 + ELBOW_ROOM);
            let aside = wanted.facing.offset(beside, Distance::ZERO);
            let back = wanted.facing.turned(180).offset(Distance::ZERO, behind);
            let inside = zone.shrunk(wanted.extent());
            for (number, &spot) in (0..).zip(&self.fixed.spots[self.side(unit)]) {
                let mut places = [spot, spot + aside, spot - aside, spot + back]
                    .into_iter()
                    .map(|at| wanted.at(inside.clamp(at)));
                if let Some(place) = places.find(|place| crowd.has_room(place, zone)) {
                    menu.offer(key(Intent::Deploy, number), deploy(place));
                }
            }
        }
        if menu.is_empty()
            && let Some(place) = self.any_room(unit)
        {
            menu.offer(key(Intent::Deploy, MOST_SPOTS as u16), deploy(place));
        }
        for place in self.free_places(unit).take(MOST_PLACES) {
            menu.offer(key(Intent::Hide, place.into()), Order::Hide { unit, place });
        }
        if menu.is_empty() {
            menu.offer(key(Intent::Hold, 0), Order::Hold { unit });
        }
    }
}
