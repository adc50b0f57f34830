//! What troops, ground and position add to a die in close combat, and who wins a tie (11, 21, 49).

use super::field::Footing;
use super::troops::{Class, People};
use super::{Formation, Sword};
use crate::UnitId;
use crate::geometry::{Face, Point};
use crate::terrain::TerrainKind;

impl Sword {
    pub(super) fn is_charging(&self, unit: UnitId) -> bool {
        self.state.contacts.iter().any(|contact| contact.attacker == unit)
    }

    /// What a body's troops add to their dice wherever they fight. Bearers have none of it.
    #[inline]
    pub(super) fn prowess(&self, unit: UnitId) -> i8 {
        let (troop, rules) = (self.troop(unit), &self.chart().melee);
        match troop.class {
            Class::Nurse => rules.nurse,
            class => {
                i8::from(troop.people == People::British) * rules.british
                    + i8::from(class == Class::Horse) * rules.horse
            }
        }
    }

    /// What the ground and a body's posture add, against an enemy at `enemy` who came at this face.
    pub(super) fn footing_against(&self, unit: UnitId, enemy: Point, struck: Option<Face>) -> i8 {
        let (body, terrain, rules) =
            (&self.state[unit], &self.fixed.board.terrain, &self.chart().melee);
        let on_hill = |point| terrain.at(point) == TerrainKind::Hill;
        let walled = struck.is_some() && self.lines_a_wall(unit, enemy);
        let behind = struck == Some(Face::Rear) && self.has_flanks(unit);
        i8::from(walled || (on_hill(body.footprint.centre) && !on_hill(enemy))) * rules.wall_or_hill
            + i8::from(body.prone || behind) * rules.prone_or_behind
    }

    pub(super) fn has_flanks(&self, unit: UnitId) -> bool {
        self.state[unit].formation != Formation::Square && !self.fires_all_round(unit)
    }

    /// What the position adds to the dice of one body against another.
    pub(super) fn advantage(&self, unit: UnitId, enemy: UnitId) -> i8 {
        let struck = self
            .state
            .contacts
            .iter()
            .find(|contact| [contact.attacker, contact.defender] == [enemy, unit]);
        let struck = struck.map(|contact| contact.face);
        let enfiladed = self.chart().house.enfilade
            && struck.is_some_and(|face| face != Face::Front)
            && self.has_flanks(unit);
        i8::from(self.is_charging(unit) && !enfiladed) * self.chart().melee.charging
            + self.footing_against(unit, self.centre(enemy), struck)
    }

    /// Which of two bodies wins a tie, unless it is thrown again.
    pub(super) fn tie_winner(&self, units: [UnitId; 2]) -> Option<usize> {
        let jungle = units
            .iter()
            .any(|&unit| self.fixed.field.footing(self.centre(unit)) == Footing::Jungle);
        let native = units.map(|unit| jungle && !self.troop(unit).is_regular());
        let formed = units.map(|unit| {
            self.state[unit].formation != Formation::Open
                || !self.troop(unit).charges()
                || self.state[unit].boat.is_some()
        });
        [native, formed].into_iter().find(|[a, b]| a != b).map(|[first, _]| usize::from(!first))
    }
}
