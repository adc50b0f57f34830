//! Troops in formation who act as cards are turned.
//!
//! They are measured by the same yardstick as those who take turns. This adds the choice of a unit
//! for each card, what only such games have (rallies, wounded, counted volleys), and rescues.

mod chores;
mod hunt;
mod relief;
mod rescue;

pub(super) use rescue::mission;
pub(crate) use rescue::prospects as rescue_prospects;

use super::massed::{self, gap, reach_chance};
use super::role::{Role, power};
use super::situation::{Situation, tens};
use super::terms::{Term, Terms};
use super::weights::Weights;
use rescue::Rescue;
use sandtable_engine::{
    Action, Intent, Kit, Menu, Presence, Trade, UnitId, UnitInfo, View, Wargame,
};

/// Without turns, a card is passed if no order gains this much.
const WORTH_A_CARD: f32 = 0.01;

/// What is the same for every unit at one decision.
struct Council<'a, G> {
    view: View<'a, G>,
    situation: &'a Situation,
    weights: &'a Weights,
    rescue: Option<Rescue<'a>>,
}

/// One unit whose orders are being measured.
struct Subject<'a> {
    unit: &'a UnitInfo,
    kit: Kit,
    role: Role,
}

pub(super) fn measure<G: Wargame>(
    view: View<G>,
    situation: &mut Situation,
    weights: &Weights,
    menu: &[Action<G::Order>],
    measures: &mut Vec<(Role, Terms)>,
) {
    let (first, turnless) = (menu[0].key, view.board().turnless);
    let choosing =
        menu.iter().any(|action| matches!(action.key.intent, Intent::Activate | Intent::Resolve));
    situation.marks.extend(view.marks());
    rescue::reckon_worth(view, situation);
    if turnless {
        // Nobody can count on a friend's having the next card.
        situation.friends.iter_mut().for_each(|friend| friend.yet_to_move = false);
    }
    if turnless || (!choosing && situation.unit(first.unit).is_some_and(|unit| unit.yet_to_move)) {
        situation.assign(view, first.unit.filter(|_| !choosing));
    }
    let council = Council { view, situation, weights, rescue: Rescue::new(view, situation) };
    match council.subject(first.unit) {
        _ if choosing => measures.extend(menu.iter().map(|action| council.measure_card(action))),
        Some(subject) => {
            council.measure_orders(&subject, menu, |terms| measures.push((subject.role, terms)))
        }
        None => measures.extend(menu.iter().map(|action| {
            let mut terms = Terms::default();
            terms[Term::Kills] = view.forecast(&action.order).kills;
            (Role::Line, terms)
        })),
    }
}

impl<'a, G: Wargame> Council<'a, G> {
    fn subject(&self, id: Option<UnitId>) -> Option<Subject<'a>> {
        let unit = self.situation.unit(id)?;
        let kit = self.view.kit(unit.id);
        let fights = matches!(kit.trade, Trade::Fighter | Trade::Scout);
        Some(Subject { unit, kit, role: if fights { Role::of(unit) } else { Role::Escorted } })
    }

    fn yardstick(&self, subject: &Subject<'a>) -> massed::Yardstick<'a, G> {
        let task = self.situation.task_of(subject.unit.id).filter(|_| self.rescue.is_none());
        let task = task.map(|(number, stake)| (&self.view.board().objectives[number], stake));
        massed::Yardstick::new(
            self.view,
            self.situation,
            subject.unit,
            &self.weights[subject.role as usize],
            task,
        )
    }

    /// Measures each of a unit's orders. One that leaves it where it is has the merits of that place.
    fn measure_orders(
        &self,
        subject: &Subject<'a>,
        menu: &[Action<G::Order>],
        mut keep: impl FnMut(Terms),
    ) {
        let (yardstick, mut standing) = (self.yardstick(subject), Terms::default());
        let plan = self.rescue.as_ref().map(|rescue| (rescue, self.plan(rescue, subject)));
        for (place, action) in menu.iter().enumerate() {
            let forecast = self.view.forecast(&action.order);
            let mut terms = yardstick.measure(&forecast);
            self.habits(subject, action.key.intent, &forecast, &mut terms);
            if let Some((rescue, plan)) = &plan {
                self.duty(rescue, plan, subject, action.key, &forecast, &mut terms);
            }
            if place == 0 && forecast.after.is_some() {
                standing = terms;
            } else if forecast.after.is_none() {
                terms.add(&standing, 1.0);
                // To fire is to be seen.
                terms[Term::Lurk] = 0.0;
            }
            if action.key.intent == Intent::Fire
                && subject.unit.presence == Presence::Hidden
                && !self.view.board().turnless
            {
                terms[Term::Lurk] = -0.2;
            }
            self.chores(subject, action.key, &forecast, &mut terms);
            keep(terms);
        }
    }

    /// Measures a choice of what to spend a card on.
    fn measure_card(&self, action: &Action<G::Order>) -> (Role, Terms) {
        let mut terms = Terms::default();
        match (action.key.intent, action.key.unit, self.subject(action.key.unit)) {
            (Intent::Resolve, _, Some(subject)) => {
                let forecast = self.view.forecast(&action.order);
                terms = self.yardstick(&subject).measure(&forecast);
                // A fight that is won frees a unit, and one left waiting may be joined by the enemy.
                terms[Term::Finish] = forecast.wins - 0.35;
                return (subject.role, terms);
            }
            (Intent::Activate, Some(unit), _) if self.view.board().turnless => {
                return self.best_use(unit);
            }
            (Intent::Activate, _, Some(subject)) => {
                terms[Term::Urgency] = self.urgency(subject.unit);
                return (subject.role, terms);
            }
            _ => terms[Term::Urgency] = WORTH_A_CARD,
        }
        (Role::Line, terms)
    }

    /// What a unit's best order would add to its standing still.
    fn best_use(&self, unit: UnitId) -> (Role, Terms) {
        let (mut menu, mut best) = (Menu::new(), (0.0, Role::Line, Terms::default()));
        let bodies =
            self.situation.friends.iter().chain(&self.situation.bystanders).map(|body| body.id);
        for subject in bodies
            .filter(|&id| id == unit || self.view.kit(id).parent == Some(unit))
            .filter_map(|id| self.subject(Some(id)))
        {
            // A nurse needs only a card, and no order, to tend those who lie in her boat.
            let lying = subject.unit.lift.map_or(0, |boat| self.view.kit(boat).wounded);
            if subject.kit.trade == Trade::Nurse && lying > 0 {
                let mut terms = Terms::default();
                terms[Term::Chore] = 1.0;
                return (subject.role, terms);
            }
            self.view.menu_for(subject.unit.id, &mut menu);
            let mut holding = None;
            self.measure_orders(&subject, &menu, |mut terms| {
                terms.add(&{ *holding.get_or_insert(terms) }, -1.0);
                chores::discount_free_work(&mut terms);
                let gain = terms.dot(&self.weights[subject.role as usize]);
                if gain > best.0 {
                    best = (gain, subject.role, terms);
                }
            });
        }
        (best.1, best.2)
    }

    /// The joker may end a phase at any card, so those who can charge or be charged go first, then
    /// the strong and the near.
    fn urgency(&self, unit: &UnitInfo) -> f32 {
        let contact = self.situation.enemies.iter().map(|enemy| {
            let apart = gap(unit, enemy);
            let charges = reach_chance(unit, apart) * f32::from(Role::of(unit) != Role::Line)
                + 0.5 * reach_chance(enemy, apart);
            charges + 1.0 / (1.0 + tens(apart).max(0.0))
        });
        let weight = if unit.yet_to_fire { 0.3 * unit.fire } else { 0.01 * power(unit) };
        weight + contact.fold(0.0, f32::max)
    }
}
