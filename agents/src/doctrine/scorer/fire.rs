//! The fire that a unit would give and take where it stands, and the fire that smoke would stop.

use super::subject::{Contact, Contacts, Subject, Threat};
use sandtable_engine::geometry::{Distance, Footprint};
use sandtable_engine::{Arm, Posture, Presence, UnitInfo, Wargame};

/// How likely an enemy is to fire that must first turn, or come into range.
const IF_IT_COMES: f32 = 0.4;
/// How likely fire over obstacles is, with nobody to see the target.
const UNSPOTTED: f32 = 0.2;
/// A screen is about the enemies that are this near to it.
const BEHIND_SCREEN: Distance = Distance::inches(4);

pub(super) struct Firefight {
    /// The points that the unit's best shot should earn.
    pub(super) given: f32,
    /// The part of its strength that it should lose before it can do anything about it.
    pub(super) taken: f32,
}

impl<G: Wargame> Subject<'_, G> {
    /// Only what is asked for is reckoned: whether the unit `gives` fire, and whether it `takes` it.
    #[inline(always)]
    pub(super) fn firefight(
        &self,
        unit: &UnitInfo,
        contacts: &Contacts,
        [gives, takes]: [bool; 2],
    ) -> Firefight {
        let view = self.view;
        let (mut given, mut sum, mut worst, mut lobbed) = (0.0_f32, 0.0, 0.0_f32, 0.0);
        for &Contact { threat: &Threat { enemy, share, stride, .. }, ours, theirs } in contacts {
            let fires = gives && ours <= unit.range + stride / 2 && view.bears(unit, enemy);
            let answers = takes && !enemy.shaken && theirs <= enemy.range + stride;
            if !(fires || answers) {
                continue;
            }
            let [kills, losses] = view.volleys([unit, enemy], [fires, answers]);
            let gain = kills * self.prize(enemy);
            if gain > given && !self.is_masked(unit, enemy) {
                given = gain;
            }
            if losses > 0.0 && enemy.arm == Arm::Mortar {
                lobbed += share * losses;
            } else if losses > 0.0 {
                let bears = theirs <= enemy.range && (enemy.yet_to_move || view.bears(enemy, unit));
                let losses = if bears { losses } else { IF_IT_COMES * losses };
                (sum, worst) = (sum + share * losses, worst.max(losses));
            }
        }
        if lobbed > 0.0 {
            sum += lobbed * if worst > 0.0 || self.is_watched(unit) { 1.0 } else { UNSPOTTED };
        }
        let taken = (0.7 * sum + 0.3 * worst) / f32::from(unit.strength.max(1));
        Firefight { given, taken: taken.min(1.0) }
    }

    /// Whether friends in formation, who have made their move, stand in the line of fire.
    fn is_masked(&self, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        let (at, there) = (unit.footprint.centre, enemy.footprint.centre);
        self.friends.iter().any(|friend| {
            !friend.yet_to_move
                && friend.posture != Posture::Dispersed
                && friend.footprint.crossed_by(at, there, Distance::ZERO)
                && !self.view.board().terrain.passes_over(at, there, friend.footprint.centre)
        })
    }

    fn is_watched(&self, unit: &UnitInfo) -> bool {
        let (terrain, at) = (&self.view.board().terrain, unit.footprint.centre);
        let mut enemies = self.threats.iter().map(|threat| threat.enemy);
        enemies.any(|enemy| enemy.holds_ground && terrain.sees(enemy.footprint.centre, at))
    }

    /// The strength that one unit should cost another in a turn, both standing as pictured.
    #[inline]
    pub(super) fn volley(&self, firer: &UnitInfo, target: &UnitInfo) -> f32 {
        let bears = firer.gap(target) <= firer.range;
        if bears { self.view.volleys([firer, target], [true, false])[0] } else { 0.0 }
    }

    /// The points that a smoke screen should save, less those that it should cost.
    pub(super) fn blinding(&self, screen: &Footprint) -> f32 {
        let behind = self.situation.enemies.iter().filter(|enemy| {
            !enemy.shaken && enemy.footprint.centre.within(screen.centre, BEHIND_SCREEN)
        });
        let gains = behind.map(|enemy| {
            let there = enemy.footprint.centre;
            let covered = self.situation.friends.iter().filter(|friend| {
                let at = friend.footprint.centre;
                friend.presence == Presence::OnTable
                    && at.within(there, enemy.range.max(friend.range))
                    && screen.crossed_by(at, there, Distance::ZERO)
            });
            let (saved, lost) = covered.fold((0.0_f32, 0.0), |(saved, lost), friend| {
                let hindered = friend.yet_to_fire && friend.id != self.unit.id;
                let ours = if hindered { self.volley(friend, enemy) } else { 0.0 };
                (saved.max(self.volley(enemy, friend) * friend.worth), lost + ours)
            });
            saved * if enemy.arm == Arm::Armour { 1.0 } else { 0.7 }
                - 0.5 * lost.min(0.8 * f32::from(enemy.strength)) * enemy.worth
        });
        gains.sum()
    }
}
