//! Decisions for the whole side: the initiative, the unit that has the card, fire at a mover, and the like.

use super::unit::{Field, Subject};
use super::{Executor, Why};
use crate::agent::best;
use sandtable_engine::geometry::Distance;
use sandtable_engine::{Action, IntentKind, Rng, UnitInfo, View, Wargame};

impl<G: Wargame> Executor<G> {
    pub(super) fn choose_for_the_side(&mut self, view: View<G>, rng: &mut Rng) -> (G::Order, Why) {
        let any = |kind| self.menu.iter().any(|action| action.key.intent.kind() == kind);
        if self.has_mission && view.board().turnless {
            let field = self.field(view);
            let bidden = self.menu.iter().filter(|action| {
                let unit = action.key.unit.filter(|&unit| !self.has_errand(unit));
                unit.is_some_and(|unit| need(&field, action, &self.units[unit.index()]) > 0.5)
            });
            // Those with tasks of their own have every other card.
            let bidden = bidden
                .map(|action| action.order)
                .next()
                .filter(|_| view.standing().turn.is_multiple_of(2));
            return bidden
                .map(|order| (order, Why::Activates))
                .unwrap_or_else(|| self.by_doctrine(view, rng));
        }
        if any(IntentKind::Lead) {
            let field = self.field(view);
            let gain = |a: &UnitInfo, b: &UnitInfo| {
                let chance = if a.footprint.centre.within(b.footprint.centre, a.rush * 2) {
                    view.reach(a, a.gap(b))
                } else {
                    0.0
                };
                if chance > 0.0 { view.onset(&[(a, chance)], b) } else { 0.0 }
            };
            // Moving second is best, unless the enemy stands to gain by charging first.
            let leads = field.friends().any(|friend| {
                field
                    .enemies()
                    .any(|enemy| gain(enemy, friend) > self.habits.forestall * friend.points())
            });
            let wanted = self
                .menu
                .iter()
                .find(|action| (action.key.intent.kind() == IntentKind::Lead) == leads);
            let why = if leads { Why::MovesFirst } else { Why::MovesSecond };
            return (wanted.unwrap_or(&self.menu[0]).order, why);
        }
        let field = self.field(view);
        let weigh = |action: &Action<G::Order>| {
            let unit = action.key.unit.and_then(|unit| match action.key.intent.kind() {
                IntentKind::Fire => view.unit(unit),
                _ => Some(self.units[unit.index()]),
            });
            match (action.key.intent.kind(), unit) {
                (IntentKind::Hold, _) => (0.0, Why::NoGoodShot),
                (IntentKind::Fire, Some(unit)) => {
                    let subject = Subject::new(&field, &unit);
                    let shot = subject.best_shot(std::slice::from_ref(action)).0;
                    let shot = shot.filter(|shot| subject.objection_to(shot).is_none());
                    shot.map_or((-1.0, Why::NoGoodShot), |shot| {
                        (shot.gain, Why::Fires(shot.target.id))
                    })
                }
                (IntentKind::Resolve, _) => {
                    (4.0 * (view.forecast(&action.order).wins - 0.35), Why::Resolves)
                }
                (_, Some(unit)) => (need(&field, action, &unit), Why::Activates),
                (_, None) => (view.forecast(&action.order).kills, Why::Harms),
            }
        };
        let weighed: arrayvec::ArrayVec<_, { sandtable_engine::MENU_CAP }> =
            self.menu.iter().map(weigh).collect();
        let place = best(weighed.iter().map(|&(gain, _)| gain));
        self.subject = self.menu[place].key.unit;
        (self.menu[place].order, weighed[place].1)
    }
}

#[inline]
pub(super) fn is_choosing<O>(action: &Action<O>) -> bool {
    matches!(action.key.intent.kind(), IntentKind::Activate | IntentKind::Resolve)
}

/// How much a unit needs the card. A phase may end before all have acted, so those in reach of a charge
/// go first, and then those who are nearest the enemy, which also clears the way for the rest.
#[inline]
fn need<G: Wargame>(field: &Field<G>, action: &Action<G::Order>, unit: &UnitInfo) -> f32 {
    let subject = Subject::new(field, unit);
    let contact = subject.foe.map_or(0.0, |(foe, gap)| {
        f32::from(subject.troops.closes && gap < unit.rush)
            + 0.5 * f32::from(foe.charges && gap < foe.rush)
            + 1.0 / (1.0 + gap.max(Distance::ZERO).tens())
    });
    if !field.view.board().turnless {
        return 1.0 + contact + 0.01 * unit.power();
    }
    // Without turns, a card is wasted on a unit that would only stand.
    let shoots = subject
        .foe
        .is_some_and(|(foe, gap)| gap < unit.range && subject.may_attack(foe) && unit.fire > 0.0);
    let behind = subject.post.map_or(0.0, |post| field.way(unit.id, subject.at, post).tens());
    let moves = is_choosing(action) && subject.manoeuvre().goal.is_some();
    if moves || shoots || unit.shaken { 0.6 + contact + 0.3 * behind } else { -1.0 }
}
