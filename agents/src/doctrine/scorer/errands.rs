//! Errands and chores, which the rule set names and the doctrine weighs; and rallying.

use super::subject::Subject;
use crate::doctrine::role::Role;
use crate::doctrine::terms::{Term, Terms};
use sandtable_engine::{Action, Chore, Errand, Forecast, IntentKind, Presence, UnitInfo, Wargame};

/// Work that costs a unit none of its move is done first, or not at all, so it is measured as
/// this much more or less than any move.
pub(super) const FREE: f32 = 100.0;

impl<G: Wargame> Subject<'_, G> {
    /// How far an order would leave the unit from the end of its errand.
    pub(super) fn run_errand(
        &self,
        errand: &Errand,
        after: &UnitInfo,
        forecast: &Forecast,
        terms: &mut Terms,
    ) {
        // The risks of the road must be run sooner or later, and the errand has said when.
        if self.unit.presence == Presence::Sheltered {
            (terms[Term::Brace], terms[Term::Shelter]) = (0.2 * terms[Term::Brace], 0.0);
        }
        let [was_hidden, hidden] = [self.unit, after].map(|one| one.presence == Presence::Hidden);
        terms[Term::Lurk] = f32::from(hidden) * if errand.by_stealth { 1.0 } else { 0.05 };
        // A stalker that shows itself has got nowhere.
        let shows = errand.by_stealth && was_hidden && !hidden;
        let progress = if shows { &Forecast::default() } else { forecast };
        let to_go = self.view.to_go(self.situation, errand, self.unit, progress);
        terms[errand.concern.into()] = -errand.haste * to_go;
    }

    /// The work that an order does, and the points that it earns at once.
    #[inline]
    pub(super) fn chores(&self, action: &Action<G::Order>, forecast: &Forecast, terms: &mut Terms) {
        terms[Term::Prize] += 0.1 * forecast.points;
        match self.view.chore(self.situation, self.errand.as_ref(), action, forecast) {
            Some(Chore::Worth(concern, worth)) => terms[concern.into()] += worth,
            Some(Chore::Free(concern)) if self.weights[concern.into()] > 0.0 => {
                terms[Term::Chore] = FREE
            }
            Some(_) => terms[Term::Chore] = -FREE,
            None if action.key.intent.kind() == IntentKind::Recover => {
                // Short of being shaken, it matters only to those who mean to charge.
                let matters = self.unit.shaken || matches!(self.role, Role::Warriors | Role::Horse);
                let size = (f32::from(self.unit.strength) / 10.0).clamp(0.3, 1.0);
                terms[Term::Rally] = forecast.wins
                    * if self.view.is_general() {
                        forecast.weight
                    } else {
                        f32::from(matters) * size
                    };
            }
            None => {}
        }
    }
}
