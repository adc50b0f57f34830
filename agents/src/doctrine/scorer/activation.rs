//! Which unit should act next, or which fight be settled, where a side may choose.

use super::errands::FREE;
use super::orders::Measured;
use super::subject::{Subject, USUAL_POINTS};
use crate::doctrine::role::Role;
use crate::doctrine::situation::Situation;
use crate::doctrine::terms::{Term, Terms};
use crate::doctrine::weights::Weights;
use sandtable_engine::geometry::Distance;
use sandtable_engine::{
    Action, Chore, Forecast, IntentKind, Menu, UnitId, UnitInfo, View, Wargame,
};

/// The chance is passed if no unit gains this much by it.
const WORTH_ACTING: f32 = 0.01;
/// In choosing a unit, work that costs it none of its move counts only for this.
const FOR_FREE_WORK: f32 = 0.3;

pub(super) fn measure<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    weights: &Weights,
    (action, forecast): (&Action<G::Order>, &Forecast),
) -> Measured {
    let (mut terms, unit) = (Terms::default(), situation.unit(action.key.unit));
    let mut role = unit.map_or(Role::Line, |unit| Role::with(unit, &view.kit(unit.id)));
    match (action.key.intent.kind(), action.key.unit, unit) {
        (IntentKind::Resolve, _, Some(unit)) => {
            Subject::new(view, situation, weights, unit).attack(forecast, &mut terms);
            // A fight that is won frees a unit, and one left waiting may be joined by the enemy.
            terms[Term::Finish] = forecast.wins - 0.35;
        }
        (IntentKind::Activate, Some(id), _) if view.board().turnless => {
            match view.chore(situation, None, action, &Default::default()) {
                Some(Chore::Worth(concern, worth)) => terms[concern.into()] = worth,
                _ => return best_use(view, situation, weights, id),
            }
        }
        (IntentKind::Activate, _, Some(unit)) => {
            if view.is_general() {
                Subject::new(view, situation, weights, unit).prospects(forecast, &mut terms);
            }
            terms[Term::Urgency] = urgency(view, situation, unit)
        }
        _ => (role, terms[Term::Urgency]) = (Role::Line, WORTH_ACTING),
    }
    (role, terms)
}

/// Without turns: what the best order of a unit, or of a body that acts with it, would add to its
/// standing still.
fn best_use<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    weights: &Weights,
    unit: UnitId,
) -> Measured {
    let (mut menu, mut forecasts, mut measures) = (Menu::new(), Vec::new(), Vec::new());
    let (mut most, mut best) = (0.0, (Role::Line, Terms::default()));
    let bodies = situation.friends.iter().chain(&situation.bystanders);
    for body in bodies.filter(|body| body.id == unit || view.kit(body.id).parent == Some(unit)) {
        view.menu_for(body.id, &mut menu);
        measures.clear();
        forecasts.clear();
        forecasts.extend(menu.iter().map(|action| view.forecast(&action.order)));
        Subject::new(view, situation, weights, body).measure(&menu, &forecasts, &mut measures);
        let Some((&(role, holding), orders)) = measures.split_first() else { continue };
        for &(_, mut terms) in orders {
            terms.add(&holding, -1.0);
            if terms[Term::Chore] > 0.5 * FREE {
                terms[Term::Chore] = FOR_FREE_WORK;
            }
            let gain = terms.dot(&weights[role as usize]);
            if gain > most {
                (most, best) = (gain, (role, terms));
            }
        }
    }
    best
}

impl<G: Wargame> Subject<'_, G> {
    /// What a unit stands to gain by acting now, and to lose by waiting, from where it is.
    fn prospects(&self, forecast: &Forecast, terms: &mut Terms) {
        let (unit, contacts) = (self.unit, self.contacts(self.unit, None));
        let fire = self.firefight(unit, &contacts, [!unit.shaken, true]);
        let shot = if unit.fires_or_moves || unit.yet_to_fire { fire.given } else { 0.0 };
        let scale = (1.0 - forecast.fails) / USUAL_POINTS;
        terms[Term::Kills] = scale * shot.max(self.best_charge(unit, &contacts));
        let charges = self.charges_faced(unit, &contacts, &Default::default());
        terms[Term::Evade] = scale * (fire.taken * unit.points() + charges);
        terms[Term::Seize] = scale * self.seizing_by_a_move();
        let way =
            self.post.map_or(0.0, |post| post.urgency * post.way_left(self.view, unit, self.at));
        terms[Term::Tempo] = scale * unit.points() * way.min(1.0);
    }
}

/// A phase may end before all have acted, so those who can charge or be charged go first, then the
/// strong and the near.
fn urgency<G: Wargame>(view: View<G>, situation: &Situation, unit: &UnitInfo) -> f32 {
    let eager = f32::from(Role::of(unit) != Role::Line);
    let (mut contact, mut least) = (0.0_f32, Distance::inches(1000));
    for enemy in &situation.enemies {
        let (ours, theirs) = (&unit.footprint, &enemy.footprint);
        // One who is out of reach, and farther off than another, can make no difference.
        let bulk = ours.half_depth * 2 + theirs.half_width + theirs.half_depth;
        let charges = |gap| eager * view.reach(unit, gap) + 0.5 * view.reach(enemy, gap);
        let narrowest = ours.centre.distance(theirs.centre) - bulk;
        if narrowest <= least || charges(narrowest) > 0.0 {
            let gap = unit.gap(enemy);
            contact = contact.max(charges(gap) + 1.0 / (1.0 + gap.tens().max(0.0)));
            least = least.min(gap);
        }
    }
    contact + if unit.yet_to_fire { 0.3 * unit.fire } else { 0.01 * unit.power() }
}
