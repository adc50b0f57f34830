//! The station, its people and their loads, and how a rescue is scored (36, 38, 39, 53).

use super::event::{Load, OwnEvent};
use super::figures::{Figure, Figures};
use super::order::Part;
use super::parts::{Body, Sword, Umpire};
use super::state::{Fallen, Helpless, Status};
use super::troops::Class;
use super::wounded::BUSY;
use crate::battlefield::ensure;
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
        let profile = self.profile(unit);
        self.fixed.rescuers == Some(profile.side)
            && profile.troop.is_fighting_unit()
            && matches!(profile.part, None | Some(Part::Half))
    }

    pub(super) fn reach_station(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let Some(station) = self.fixed.field.station.filter(|_| !self.state.play.relieved) else {
            return;
        };
        let body = &self.state[unit];
        if self.can_relieve(unit)
            && body.on_table()
            && body.footprint.within(station.at, station.radius + self.chart().rescue.relief)
        {
            self.state.play.relieved = true;
            umpire.tell(OwnEvent::Relieved { unit });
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

    /// The living of a body, if they are people to be rescued.
    fn people(&self, unit: UnitId) -> Figures {
        let mut alive = self.state[unit].strength;
        alive.add(self.state[unit].wounded);
        if self.is_ward(unit) { alive } else { Figures::default() }
    }

    /// What the rescue of these people and loads would add to the score. A load and its bearer score
    /// once, so only bearers beyond the number of loads rescued in the whole game score for themselves.
    fn worth(&self, people: Figures, loads: u16) -> i32 {
        let (points, before) = (&self.chart().rescue, i32::from(self.state.play.spare_bearers));
        let after = before + i32::from(people.bearers) - loads.count_ones() as i32;
        set_bits(loads.into()).map(|load| self.load_points(load)[0]).sum::<i32>()
            + i32::from(people.soldiers()) * i32::from(points.hunter)
            + (after.max(0) - before.max(0)) * i32::from(points.bearer)
    }

    /// What the rescue of a body would earn.
    pub(super) fn prize(&self, unit: UnitId) -> i32 {
        self.worth(self.people(unit), self.state[unit].loads)
    }

    /// Pays the enemy for dead hunters or, `times` being −1, takes the points back.
    #[inline]
    pub(super) fn score_dead(&mut self, unit: UnitId, figures: Figures, times: i32) {
        if self.is_ward(unit) {
            let points =
                i32::from(figures.soldiers()) * i32::from(self.chart().rescue.hunter_killed);
            self.award(!self.side(unit), times * points);
        }
    }

    fn drop_load(&mut self, unit: UnitId, number: u8, umpire: &mut Umpire) {
        let at = self.centre(unit);
        self.state[unit].loads &= !(1 << number);
        self.state.fallen.push(Fallen { load: number, at });
        umpire.tell(OwnEvent::LoadFell { unit, load: self.load(number), at });
    }

    /// A figure is about to fall, and a die says which load it had, if any. The bearers have the
    /// most valuable.
    #[inline]
    pub(super) fn let_fall(
        &mut self,
        unit: UnitId,
        figure: Figure,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let Body { strength: fit, lift: boat, own: Status { loads, .. }, .. } = self.state[unit];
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
    pub(super) fn shed_burdens(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let body = &self.state[unit];
        if body.lift.is_none() && body.burdens() > body.strength.total() {
            self.shed_down_to(unit, body.strength.total(), umpire);
        }
    }

    fn shed_down_to(&mut self, unit: UnitId, kept: u8, umpire: &mut Umpire) {
        let body = self.state[unit];
        self.lose_logs(unit, body.logs.min(body.burdens().saturating_sub(kept)), umpire);
        set_bits(body.loads.into())
            .skip(kept.into())
            .for_each(|number| self.drop_load(unit, number, umpire));
    }

    pub(super) fn judge_drop(&self, unit: UnitId) -> Result<(), Refusal> {
        let body = &self.state[unit];
        NOTHING_TO_DROP.when(
            !body.on_table()
                || self.troop(unit).is_boat()
                || body.burdens() <= body.strength.bearers,
        )?;
        BUSY.when(body.worked)
    }

    pub(super) fn put_down(&mut self, unit: UnitId, umpire: &mut Umpire) {
        self.state[unit].worked = true;
        self.lose_logs(unit, self.state[unit].logs, umpire);
        self.shed_down_to(unit, self.state[unit].strength.bearers, umpire);
    }

    /// The most valuable fallen load that a body can reach.
    pub(super) fn load_within_reach(&self, unit: UnitId) -> Option<u8> {
        let near = |fallen: &&Fallen| {
            self.state[unit].footprint.within(fallen.at, self.chart().ground.alongside)
                && !self.fixed.ground.is_fenced(self.centre(unit), fallen.at)
        };
        self.state.fallen.iter().filter(near).map(|fallen| fallen.load).min()
    }

    pub(super) fn can_carry(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        self.troop(unit).is_infantry()
            && !body.shaken
            && self.free_hands(unit) > 0
            && body.burdens() < body.strength.total()
    }

    pub(super) fn judge_pick_up(&self, unit: UnitId) -> Result<(), Refusal> {
        NO_LOAD.when(!self.state[unit].is_exposed() || self.load_within_reach(unit).is_none())?;
        NO_HANDS.when(!self.can_carry(unit))?;
        BUSY.when(self.state[unit].worked)
    }

    pub(super) fn pick_up(&mut self, unit: UnitId, umpire: &mut Umpire) {
        self.state[unit].worked = true;
        while let Some(number) = self.load_within_reach(unit).filter(|_| self.can_carry(unit)) {
            self.state.fallen.retain(|fallen| fallen.load != number);
            self.state[unit].loads |= 1 << number;
            umpire.tell(OwnEvent::PickedUp { unit, load: self.load(number) });
        }
        self.note_embarking(unit);
        self.capture_loads(unit, umpire);
    }

    /// Whether loads that a body had at `point` would be captured.
    pub(super) fn is_lair(&self, unit: UnitId, point: Point) -> bool {
        let mut places = self.fixed.board.hiding_places.iter();
        self.fixed.rescuers == Some(!self.side(unit))
            && places
                .any(|place| place.side == self.side(unit) && point.within(place.at, place.radius))
    }

    pub(super) fn capture_loads(&mut self, unit: UnitId, umpire: &mut Umpire) {
        if self.state[unit].loads != 0 && self.is_lair(unit, self.centre(unit)) {
            for number in set_bits(std::mem::take(&mut self.state[unit].loads).into()) {
                let points = self.load_points(number)[1];
                self.award(self.side(unit), points);
                umpire.tell(OwnEvent::Captured {
                    unit: Some(unit),
                    load: self.load(number),
                    points,
                });
            }
        }
    }

    /// The getaway is measured from where a launch last took on people to be rescued, or loads.
    pub(super) fn note_embarking(&mut self, unit: UnitId) {
        let Body { lift: boat, own: Status { loads, .. }, .. } = self.state[unit];
        if let Some(boat) = boat.filter(|_| self.is_ward(unit) || loads != 0) {
            self.state[boat].embarked = Some(self.centre(boat));
        }
    }

    /// Whether those in `boat` would be rescued, were it at `point`.
    pub(super) fn is_clear(&self, boat: UnitId, point: Point) -> bool {
        let far = |from: Point| point.distance(from) >= self.chart().rescue.clear;
        self.troop(boat).class == Class::Launch
            && self.fixed.field.station.is_some_and(|station| far(station.landing))
            && self.state[boat].embarked.is_none_or(far)
    }

    fn save(&mut self, unit: UnitId, people: Figures, loads: u16, umpire: &mut Umpire) {
        let (points, loads) = (self.worth(people, loads), loads.count_ones() as u8);
        let (hunters, bearers, play) = (people.soldiers(), people.bearers, &mut self.state.play);
        play.spare_bearers = play.spare_bearers.saturating_add(bearers as i8 - loads as i8);
        self.award(self.side(unit), points);
        umpire.tell(OwnEvent::Rescued { unit, hunters, bearers, loads, points });
    }

    pub(super) fn carry_clear(&mut self, boat: UnitId, umpire: &mut Umpire) {
        let Some(side) = self.fixed.rescuers.filter(|_| self.is_clear(boat, self.centre(boat)))
        else {
            return;
        };
        for unit in self.ids_of(side) {
            let ward = self.is_ward(unit);
            let lies_aboard = |lying: &Helpless| lying.unit == unit && lying.boat == Some(boat);
            if self.state[unit].lift == Some(boat) && (ward || self.state[unit].loads != 0) {
                let loads = std::mem::take(&mut self.state[unit].loads);
                self.save(unit, self.people(unit), loads, umpire);
                if ward {
                    self.send_away(unit);
                }
            } else if ward && let Some(lying) = self.state.helpless.iter().position(lies_aboard) {
                let people = self.state.helpless.remove(lying).wounded;
                self.state[unit].away += people.total();
                self.save(unit, people, 0, umpire);
            }
        }
    }

    /// Whether there is still somebody or something to rescue, and a launch that could ever do it.
    pub(super) fn rescue_goes_on(&self, side: Side) -> bool {
        let (mut wanted, mut sailor, mut fuel) = (false, false, self.state.play.woodlot > 0);
        for (unit, body) in self.units_of(side).filter(|(_, body)| body.in_play()) {
            wanted |= self.is_ward(unit) || body.loads != 0;
            sailor |= self.troop(unit).class == Class::Sailors;
            fuel |= body.logs > 0;
        }
        for &Helpless { unit, boat, .. } in self.state.helpless.iter() {
            let nursed = self.side(unit) == side && self.has_nurse(unit);
            wanted |= self.is_ward(unit) && (nursed || boat.is_some());
            sailor |= self.troop(unit).class == Class::Sailors && nursed;
        }
        wanted && sailor && fuel
    }

    /// The hunters of a unit who are alive, and have not got away.
    fn hunters_left(&self, unit: UnitId) -> u8 {
        let lying =
            self.state.helpless.iter().find(|lying| lying.unit == unit && self.is_ward(unit));
        self.people(unit).soldiers() + lying.map_or(0, |lying| lying.wounded.soldiers())
    }

    /// Those who have not got away score for nobody, and a rescue that has saved nobody is lost.
    pub(super) fn settle_rescue(&mut self, side: Side, umpire: &mut Umpire) {
        for unit in self.ids_of(side) {
            let hunters = self.hunters_left(unit);
            if hunters > 0 {
                umpire.tell(OwnEvent::Stranded { unit, hunters, points: 0 });
            }
        }
        if !self.units_of(side).any(|(unit, body)| self.is_ward(unit) && body.away > 0) {
            self.state.play.nobody_saved = true;
            umpire.tell(OwnEvent::NobodySaved { side });
        }
    }

    /// Where only the rescue scores, neither side has been paid for a hunter or a load that is still
    /// on the table, and no load has scored beside its bearer. A save is not held to this, as it may
    /// have been scored by an earlier revision of the rules.
    pub(super) fn score_is_in_bounds(&self) -> Result<(), String> {
        let (fixed, rules) = (&self.fixed, &self.chart().rescue);
        let other_points =
            !fixed.board.objectives.is_empty() || fixed.roster.iter().any(|body| body.points > 0);
        let Some(side) = fixed.rescuers.filter(|_| !other_points) else { return Ok(()) };
        let wards = self.ids().filter(|&unit| self.is_ward(unit));
        let gone = |unit| i32::from(self.profile(unit).full.soldiers() - self.hunters_left(unit));
        let hunters: i32 = wards.map(gone).sum();
        let mut most = [rules.hunter, rules.hunter_killed].map(|each| hunters * i32::from(each));
        let carried = self.state.units.iter().fold(0, |loads, body| loads | body.loads);
        let left = self.state.fallen.iter().fold(carried, |loads, fallen| loads | 1 << fallen.load);
        for load in 0..fixed.loads.len() as u8 {
            let [saved, captured] =
                if left >> load & 1 == 1 { [0, 0] } else { self.load_points(load) };
            most = [most[0] + saved.max(rules.bearer.into()), most[1] + captured];
        }
        let points = self.state.points;
        ensure(
            points[side] <= most[0] && points[!side] <= most[1],
            "the rescue has scored too much",
        )
    }
}
