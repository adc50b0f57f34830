//! The charges that a unit would face where it stands, and those that it could make.

use super::concealment::{MOST_LAIRS, Suspects};
use super::subject::{Contact, Contacts, MINDED, Subject, Threat};
use arrayvec::ArrayVec;
use sandtable_engine::{Picture, UnitInfo, View, Wargame};

/// An enemy that has moved can charge only next turn, and may not move first then.
const NEXT_TURN: f32 = 0.5;

/// The points that one unit should gain by charging another.
#[inline]
fn gain<G: Wargame>(view: View<G>, charger: &UnitInfo, target: &UnitInfo, chance: f32) -> f32 {
    if chance > 0.0 { view.onset(&[(charger, chance)], target) } else { 0.0 }
}

/// Moving second is best, unless the enemy stands to gain by charging first.
pub(in crate::doctrine) fn is_threatened<G: Wargame>(view: View<G>, picture: &Picture) -> bool {
    let pays = |a: &UnitInfo, b: &UnitInfo| gain(view, a, b, view.reach(a, a.gap(b))) > 0.0;
    picture.friends.iter().any(|friend| picture.enemies.iter().any(|enemy| pays(enemy, friend)))
}

impl<G: Wargame> Subject<'_, G> {
    /// The points that the enemy should gain by charging a unit, out of hiding too.
    #[inline]
    pub(super) fn charges_faced(
        &self,
        unit: &UnitInfo,
        contacts: &Contacts,
        suspects: &Suspects,
    ) -> f32 {
        if unit.moves_again {
            return 0.0;
        }
        let mut chargers = ArrayVec::<_, { MINDED + MOST_LAIRS }>::new();
        let mut add = |enemy, gap, likely: f32| {
            let chance = likely * self.view.reach(enemy, gap);
            if chance > 0.0 {
                chargers.push((enemy, chance));
            }
        };
        for &Contact { threat: &Threat { enemy, .. }, theirs, .. } in contacts {
            add(enemy, theirs, if enemy.yet_to_move { 1.0 } else { NEXT_TURN });
        }
        for lurker in &suspects.lurkers {
            if unit.footprint.within(lurker.footprint.centre, lurker.rush * 2) {
                add(lurker, lurker.gap(unit), suspects.sally);
            }
        }
        if chargers.is_empty() { 0.0 } else { self.view.onset(&chargers, unit) }
    }

    /// The points that a unit's best charge should gain.
    #[inline]
    pub(super) fn best_charge(&self, unit: &UnitInfo, contacts: &Contacts) -> f32 {
        let view = self.view;
        let gains = contacts
            .iter()
            .map(|one| gain(view, unit, one.threat.enemy, view.reach(unit, one.ours)));
        gains.fold(0.0, f32::max)
    }
}
