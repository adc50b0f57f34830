//! What troops, ground and position add to a die in close combat, and who wins a tie (11, 21, 49).

use super::parts::Sword;
use super::troops::{Class, People};
use crate::UnitId;
use crate::battlefield::Formation;
use crate::geometry::{Face, Point};
use crate::terrain::Surface;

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
        let uphill = terrain.height(body.footprint.centre) > terrain.height(enemy);
        let walled = struck.is_some() && self.lines_a_wall(unit, enemy);
        let behind = struck == Some(Face::Rear) && self.has_flanks(unit);
        i8::from(walled || uphill) * rules.wall_or_hill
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

    /// Of two bodies, the one that ranks higher wins ties: warriors in jungle, then formed troops.
    pub(super) fn rank_in_ties(&self, unit: UnitId, formation: Formation, enemy: Point) -> u8 {
        let (troop, places) = (self.troop(unit), [self.centre(unit), enemy]);
        let jungle = places.iter().any(|&at| self.fixed.ground.surface(at) == Surface::Jungle);
        let formed =
            formation != Formation::Open || !troop.charges() || self.state[unit].lift.is_some();
        2 * u8::from(jungle && !troop.is_regular()) + u8::from(formed)
    }

    /// Which of two bodies wins a tie, unless it is thrown again.
    pub(super) fn tie_winner(&self, units: [UnitId; 2]) -> Option<usize> {
        let [first, second] = [0, 1].map(|own| {
            let (unit, enemy) = (units[own], self.centre(units[1 - own]));
            self.rank_in_ties(unit, self.state[unit].formation, enemy)
        });
        (first != second).then_some(usize::from(second > first))
    }
}
