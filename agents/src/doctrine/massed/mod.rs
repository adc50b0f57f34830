//! Troops who fight in formation: who face one way, fire volleys and charge.

mod clash;
mod measure;
mod thrown;

pub(super) use clash::gap;
pub(super) use measure::{Yardstick, scale};
pub(super) use thrown::reach_chance;

use super::situation::Situation;
use sandtable_engine::UnitInfo;

/// Moving second is best, unless the enemy stands to gain by charging first.
pub(super) fn is_threatened(Situation { friends, enemies, .. }: &Situation) -> bool {
    let pays = |a: &UnitInfo, b: &UnitInfo| {
        clash::can_reach(a, clash::gap(a, b)) && clash::charge(a, b) > 0.0
    };
    friends.iter().any(|friend| enemies.iter().any(|enemy| pays(enemy, friend)))
}
