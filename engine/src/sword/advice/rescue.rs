//! What both sides of a rescue must know: its places and people.

use super::trade::Trade;
use crate::geometry::{Distance, Point};
use crate::sword::parts::Sword;
use crate::{
    Arm, Errands, Kit, Mark, MarkKind, Mission, Picture, Presence, Side, UnitId, UnitInfo, Wargame,
};

/// A march longer than this has a river in its way.
const CUT_OFF: Distance = Distance::inches(150);

/// A rescue, as one side pictures it.
pub(in crate::sword) struct Rescue<'a> {
    pub(super) game: &'a Sword,
    pub(super) picture: &'a Picture,
    pub(super) rescuers: Side,
    pub(super) station: &'a Mark,
    pub(super) landing: Point,
}

pub(in crate::sword) fn mission(game: &Sword) -> Option<Mission> {
    let side = game.fixed.rescuers?;
    let mark = |kind| game.marks(side).find(|mark| mark.kind == kind);
    let goal = mark(MarkKind::Station).or_else(|| mark(MarkKind::Landing))?;
    let mut mission = Mission::new(side, goal.footprint, goal.kind == MarkKind::Landing);
    for boat in game.fixed.boats.iter().map(|&boat| &game.state[boat]).filter(|b| b.in_play()) {
        mission.supplies = mission.supplies.max(boat.logs);
        mission.damage = mission.damage.max(boat.damage);
    }
    Some(mission)
}

impl<'a> Rescue<'a> {
    #[inline]
    pub(in crate::sword) fn new(game: &'a Sword, picture: &'a Picture) -> Option<Self> {
        let mark = |kind| picture.marked(kind).next();
        let landing = mark(MarkKind::Landing)?;
        let station = mark(MarkKind::Station).or_else(|| mark(MarkKind::RelievedStation))?;
        let (rescuers, landing) = (landing.side?, landing.footprint.centre);
        Some(Self { game, picture, rescuers, station, landing })
    }

    pub(in crate::sword) fn errands(&self, unit: &UnitInfo) -> Errands {
        match unit.side == self.rescuers {
            true => Errands::from_iter([self.relief(unit)]),
            false => self.hunt(unit),
        }
    }

    pub(super) fn kit(&self, unit: &UnitInfo) -> Kit {
        self.game.kit(unit.id)
    }

    pub(super) fn is(&self, unit: &UnitInfo, trade: Trade) -> bool {
        Trade::of(self.game, unit.id) == trade
    }

    fn everyone(&self) -> impl Iterator<Item = &'a UnitInfo> + Clone {
        let Picture { friends, enemies, bystanders, .. } = self.picture;
        friends.iter().chain(enemies).chain(bystanders)
    }

    pub(super) fn boats(&self, side: Side) -> impl Iterator<Item = &'a UnitInfo> + Clone {
        self.picture
            .bystanders
            .iter()
            .filter(move |unit| unit.arm == Arm::Boat && unit.side == side)
    }

    pub(super) fn woodlot(&self) -> Option<&'a Mark> {
        self.picture.marked(MarkKind::Woodlot).find(|woodlot| woodlot.amount > 0)
    }

    pub(super) fn is_relieved(&self) -> bool {
        self.station.kind == MarkKind::RelievedStation
    }

    /// The most valuable of the people to be rescued.
    pub(super) fn ward(&self) -> Option<&'a UnitInfo> {
        let wards = self.everyone().filter(|unit| self.is(unit, Trade::Ward));
        wards.max_by_key(|ward| self.kit(ward).prize as i32)
    }

    /// Those people, once they have come out and until they are aboard.
    pub(super) fn ward_ashore(&self) -> Option<&'a UnitInfo> {
        self.ward().filter(|ward| ward.presence == Presence::OnTable)
    }

    /// The launch that is nearest to being able to take them.
    pub(super) fn launch(&self) -> Option<&'a UnitInfo> {
        let woodlot = self.picture.marked(MarkKind::Woodlot).next();
        let fitness = |launch: &&UnitInfo| {
            let kit = self.kit(launch);
            let aboard = || self.everyone().filter(|unit| unit.lift == Some(launch.id));
            let manned = aboard().any(|unit| self.is(unit, Trade::Sailor));
            let seized = aboard().any(|unit| unit.side != launch.side);
            let laden = aboard().any(|unit| self.kit(unit).prize > 0.0);
            let away = woodlot.map_or(0, |lot| lot.footprint.distance(launch.footprint.centre).0);
            let readiness = i32::from(kit.supplies.min(10)) - 3 * i32::from(kit.damage)
                + 4 * i32::from(manned)
                - 5 * i32::from(seized)
                + 6 * i32::from(laden)
                + i32::from(kit.wounded.min(1));
            10 * readiness - (away / 100).min(9)
        };
        self.boats(self.rescuers).filter(|boat| self.is(boat, Trade::Launch)).max_by_key(fitness)
    }

    /// Whether the picture's side has no fit sailor left.
    pub(super) fn wants_sailors(&self) -> bool {
        !self.picture.friends.iter().any(|friend| self.is(friend, Trade::Sailor))
    }

    /// The most valuable fallen load that is worth a detour from `at`.
    pub(super) fn load_near(&self, at: Point) -> Option<&'a Mark> {
        let loads = self.picture.marked(MarkKind::Load);
        let near = loads.filter(|load| load.footprint.within(at, Distance::inches(12)));
        near.max_by_key(|load| load.amount)
    }

    /// How far a unit has to go on foot, in tens of inches, if no river is in the way.
    pub(super) fn walk(&self, unit: UnitId, from: Point, goal: Point) -> Option<f32> {
        Some(self.game.march(unit, from, goal)).filter(|&march| march < CUT_OFF).map(Distance::tens)
    }

    /// Whether a unit ashore has the river between it and the landing.
    pub(super) fn is_cut_off(&self, unit: &UnitInfo) -> bool {
        unit.lift.is_none() && self.walk(unit.id, unit.footprint.centre, self.landing).is_none()
    }
}
