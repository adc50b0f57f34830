//! The station, its people and their loads, and how a rescue is scored (36, 38, 39, 53).

use super::field::Station;
use super::figures::Figures;
use super::state::{Body, Fallen};
use super::throws::Umpire;
use super::troops::Class;
use super::wounded::BUSY;
use super::{Event, Figure, Load, Part, Sword};
use crate::bits::set_bits;
use crate::geometry::Point;
use crate::{Presence, Refusal, Side, Throw, UnitId};

pub(super) const UNRELIEVED: Refusal =
    Refusal::new(39, "they will not leave the station until a unit has reached it");
const NO_LOAD: Refusal = Refusal::new(38, "there is no fallen load within reach");
const NO_HANDS: Refusal =
    Refusal::new(38, "only steady people on foot, with their hands free, pick up a load");
const NOTHING_TO_DROP: Refusal = Refusal::new(38, "its soldiers are carrying no logs or loads");

impl Sword {
    pub(super) fn is_besieged(&self, unit: UnitId) -> bool {
        self.state[unit].presence == Presence::Sheltered && !self.state.play.relieved
    }

    /// Whether these are the people to be rescued.
    #[inline]
    pub(super) fn is_ward(&self, unit: UnitId) -> bool {
        self.troop(unit).class == Class::Hunters && self.fixed.rescuers.is_some()
    }

    pub(super) fn can_relieve(&self, unit: UnitId) -> bool {
        let muster = self.muster(unit);
        self.fixed.rescuers == Some(muster.side)
            && muster.troop.is_fighting_unit()
            && matches!(muster.part, None | Some(Part::Half))
    }

    pub(super) fn reach_station(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        let Some(station) = self.fixed.field.station.filter(|_| !self.state.play.relieved) else {
            return;
        };
        let body = &self.state[unit];
        if self.can_relieve(unit)
            && body.on_table()
            && body.footprint.within(station.at, station.radius + self.chart().rescue.relief)
        {
            self.state.play.relieved = true;
            umpire.tell(Event::Relieved { unit });
        }
    }

    fn load(&self, number: u8) -> Load {
        self.fixed.loads[usize::from(number)]
    }

    /// What a load pays the rescuers, and what it pays their enemy.
    pub(super) fn load_points(&self, number: u8) -> [i32; 2] {
        let points = &self.chart().rescue;
        match self.load(number) {
            Load::Tree => [points.tree, points.tree_captured],
            Load::Tusks => [points.tusks, points.load_captured],
            Load::Bundle => [points.bearer, points.load_captured],
        }
        .map(i32::from)
    }

    /// A body's people who would count as rescued: hunters, and bearers.
    fn people(&self, unit: UnitId) -> (u8, u8) {
        let mut alive = self.state[unit].fit;
        alive.add(self.state[unit].wounded);
        if self.is_ward(unit) { (alive.soldiers(), alive.bearers) } else { (0, 0) }
    }

    /// What the rescue of a body would earn. A bearer scores by his load, or as himself without one.
    pub(super) fn prize(&self, unit: UnitId) -> i32 {
        let (points, loads, (hunters, bearers)) =
            (&self.chart().rescue, self.state[unit].loads, self.people(unit));
        let empty_handed = bearers.saturating_sub(loads.count_ones() as u8);
        set_bits(loads.into()).map(|load| self.load_points(load)[0]).sum::<i32>()
            + i32::from(hunters) * i32::from(points.hunter)
            + i32::from(empty_handed) * i32::from(points.bearer)
    }

    /// Hunters score for the enemy only when they are dead, or lost.
    #[inline]
    pub(super) fn score_dead(&mut self, unit: UnitId, figures: Figures) {
        if self.is_ward(unit) {
            let points =
                i32::from(figures.soldiers()) * i32::from(self.chart().rescue.hunter_killed);
            self.award(!self.side(unit), points);
        }
    }

    fn drop_load(&mut self, unit: UnitId, number: u8, umpire: &mut impl Umpire) {
        let at = self.centre(unit);
        self.state[unit].loads &= !(1 << number);
        self.state.fallen.push(Fallen { load: number, at });
        umpire.tell(Event::LoadFell { unit, load: self.load(number), at });
    }

    /// A figure is about to fall, and a die says which load it had, if any. The bearers have the
    /// most valuable.
    #[inline]
    pub(super) fn let_fall(
        &mut self,
        unit: UnitId,
        figure: Figure,
        umpire: &mut impl Umpire,
    ) -> Result<(), Throw> {
        let Body { loads, fit, boat, .. } = self.state[unit];
        if loads == 0 || boat.is_some() {
            return Ok(());
        }
        let (all, borne) = (loads.count_ones() as u8, fit.bearers.min(loads.count_ones() as u8));
        let (first, laden, among) = match figure {
            Figure::Bearer => (0, borne, fit.bearers),
            _ => (borne, all - borne, fit.soldiers()),
        };
        if laden > 0 {
            let place = self.pick(unit, among, umpire)?;
            if let Some(number) =
                set_bits(loads.into()).nth((first + place).into()).filter(|_| place < laden)
            {
                self.drop_load(unit, number, umpire);
            }
        }
        Ok(())
    }

    /// Drops what there are no longer hands for: logs first, then the least valuable loads.
    #[inline]
    pub(super) fn shed_burdens(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        let body = &self.state[unit];
        if body.boat.is_none() && body.burdens() > body.fit.total() {
            self.shed_down_to(unit, body.fit.total(), umpire);
        }
    }

    fn shed_down_to(&mut self, unit: UnitId, kept: u8, umpire: &mut impl Umpire) {
        let body = self.state[unit];
        self.lose_logs(unit, body.logs.min(body.burdens().saturating_sub(kept)), umpire);
        set_bits(body.loads.into())
            .skip(kept.into())
            .for_each(|number| self.drop_load(unit, number, umpire));
    }

    pub(super) fn judge_drop(&self, unit: UnitId) -> Result<(), Refusal> {
        let body = &self.state[unit];
        NOTHING_TO_DROP.when(
            !body.on_table() || self.troop(unit).is_boat() || body.burdens() <= body.fit.bearers,
        )?;
        BUSY.when(body.worked)
    }

    pub(super) fn put_down(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        self.state[unit].worked = true;
        self.lose_logs(unit, self.state[unit].logs, umpire);
        self.shed_down_to(unit, self.state[unit].fit.bearers, umpire);
    }

    /// The most valuable fallen load that a body can reach.
    pub(super) fn load_within_reach(&self, unit: UnitId) -> Option<u8> {
        let near = |fallen: &&Fallen| {
            self.state[unit].footprint.within(fallen.at, self.chart().ground.alongside)
        };
        self.state.fallen.iter().filter(near).map(|fallen| fallen.load).min()
    }

    pub(super) fn can_carry(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        self.troop(unit).is_infantry()
            && !body.shaken
            && self.free_hands(unit) > 0
            && body.burdens() < body.fit.total()
    }

    pub(super) fn judge_pick_up(&self, unit: UnitId) -> Result<(), Refusal> {
        NO_LOAD.when(!self.state[unit].is_exposed() || self.load_within_reach(unit).is_none())?;
        NO_HANDS.when(!self.can_carry(unit))?;
        BUSY.when(self.state[unit].worked)
    }

    pub(super) fn pick_up(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        self.state[unit].worked = true;
        while let Some(number) = self.load_within_reach(unit).filter(|_| self.can_carry(unit)) {
            self.state.fallen.retain(|fallen| fallen.load != number);
            self.state[unit].loads |= 1 << number;
            umpire.tell(Event::PickedUp { unit, load: self.load(number) });
        }
    }

    fn capture(
        &mut self,
        unit: Option<UnitId>,
        loads: u16,
        captors: Side,
        umpire: &mut impl Umpire,
    ) {
        for number in set_bits(loads.into()) {
            let points = self.load_points(number)[1];
            self.award(captors, points);
            umpire.tell(Event::Captured { unit, load: self.load(number), points });
        }
    }

    /// Whether loads that a body had at `point` would be captured.
    pub(super) fn is_lair(&self, unit: UnitId, point: Point) -> bool {
        let mut places = self.fixed.board.hiding_places.iter();
        self.fixed.rescuers == Some(!self.side(unit))
            && places
                .any(|place| place.side == self.side(unit) && point.within(place.at, place.radius))
    }

    pub(super) fn capture_loads(&mut self, unit: UnitId, umpire: &mut impl Umpire) {
        if self.state[unit].loads != 0 && self.is_lair(unit, self.centre(unit)) {
            let loads = std::mem::take(&mut self.state[unit].loads);
            self.capture(Some(unit), loads, self.side(unit), umpire);
        }
    }

    /// Whether those in `boat` would be rescued, were it at `point`.
    pub(super) fn is_clear(&self, boat: UnitId, point: Point) -> bool {
        let far = |station: Station| point.distance(station.landing) >= self.chart().rescue.clear;
        self.troop(boat).class == Class::Launch && self.fixed.field.station.is_some_and(far)
    }

    pub(super) fn carry_clear(&mut self, boat: UnitId, umpire: &mut impl Umpire) {
        let Some(side) = self.fixed.rescuers.filter(|_| self.is_clear(boat, self.centre(boat)))
        else {
            return;
        };
        for unit in self.ids_of(side) {
            let ward = self.is_ward(unit);
            if self.state[unit].boat == Some(boat) && (ward || self.state[unit].loads != 0) {
                let (points, (hunters, bearers)) = (self.prize(unit), self.people(unit));
                let loads = std::mem::take(&mut self.state[unit].loads).count_ones() as u8;
                self.award(side, points);
                umpire.tell(Event::Rescued { unit, hunters, bearers, loads, points });
                if ward {
                    self.send_away(unit);
                }
            }
        }
    }

    /// Whether there is still somebody or something to rescue, and a launch that could ever do it.
    pub(super) fn rescue_goes_on(&self, side: Side) -> bool {
        let (mut wanted, mut sailor, mut fuel) = (false, false, self.state.play.woodlot > 0);
        for (unit, body) in self.bodies_of(side).filter(|(_, body)| body.in_play()) {
            wanted |= self.is_ward(unit) || body.loads != 0;
            sailor |= self.troop(unit).class == Class::Sailors;
            fuel |= body.logs > 0;
        }
        wanted && sailor && fuel
    }

    /// Hunters who are not in a launch count as killed, and loads that are not as captured.
    pub(super) fn settle_rescue(&mut self, side: Side, umpire: &mut impl Umpire) {
        let mut loads = self.state.fallen.iter().fold(0, |bits, fallen| bits | 1 << fallen.load);
        for unit in self.ids() {
            let afloat =
                self.state[unit].boat.is_some_and(|boat| self.troop(boat).class == Class::Launch);
            if self.side(unit) == side && afloat {
                continue;
            }
            loads |= self.state[unit].loads;
            let (hunters, _) = self.people(unit);
            if hunters > 0 {
                let points = i32::from(hunters) * i32::from(self.chart().rescue.hunter_killed);
                self.award(!side, points);
                umpire.tell(Event::Stranded { unit, hunters, points });
            }
        }
        self.capture(None, loads, !side, umpire);
    }
}
