//! Puts one unit's measures together: those of the place that an order leaves it in, of the attack
//! that it makes, of what it gives up, and of the work that it does.

use super::company::Company;
use super::concealment::Suspects;
use super::obstacles;
use super::position::Approaches;
use super::subject::Subject;
use super::transport::Fares;
use crate::distances::is_placed;
use crate::doctrine::role::Role;
use crate::doctrine::terms::{Term, Terms};
use sandtable_engine::geometry::Distance;
use sandtable_engine::{Action, Arm, Forecast, IntentKind, MarkKind, Presence, UnitInfo, Wargame};

/// An action's measures, and the role whose weights are to judge them.
pub(in crate::doctrine) type Measured = (Role, Terms);

/// A move shorter than this is a shuffle.
const SHUFFLE: Distance = Distance(150);
/// Without turns: what a chance is worth that takes another card to use.
const FOR_ANOTHER_CARD: f32 = 0.4;

/// What a unit looks at before it moves.
struct Survey<'a> {
    company: Company<'a>,
    suspects: Suspects,
    approaches: Option<Approaches>,
    fares: Fares<'a>,
}

impl<'a, G: Wargame> Subject<'a, G> {
    /// Adds the measures of each of its actions.
    pub(super) fn measure(
        &self,
        actions: &[Action<G::Order>],
        forecasts: &[Forecast],
        measures: &mut Vec<Measured>,
    ) {
        let (first, mut survey, mut cost) = (measures.len(), None, None);
        // The place on the menu of holding, if that tells the merits of where the unit stands.
        let mut standing: Option<usize> = None;
        measures.resize(first + actions.len(), (self.role, Terms::default()));
        let measures = &mut measures[first..];
        for (place, (action, forecast)) in actions.iter().zip(forecasts).enumerate() {
            let kind = action.key.intent.kind();
            if let Some(standing) = standing.filter(|_| forecast.after.is_none()) {
                measures[place] = measures[standing];
            }
            let terms = &mut measures[place].1;
            if let Some(after) = &forecast.after {
                let survey = survey.get_or_insert_with(|| self.survey());
                self.place(kind, after, forecast, survey, terms);
                standing = standing.or((kind == IntentKind::Hold).then_some(place));
            } else if !is_placed(self.unit) {
                // A reinforcement gains nothing by waiting.
                terms[Term::Advance] = -100.0;
            } else if matches!(kind, IntentKind::Fire | IntentKind::Attack | IntentKind::Engineer) {
                self.open_fire(forecast, cost.get_or_insert_with(|| self.cost_of_firing()), terms);
            }
            self.attack(forecast, terms);
            self.engineering(kind, forecast, terms);
            self.chores(action, forecast, terms);
        }
        if self.weighs(Term::Hazard) {
            obstacles::charge_for_hazards_ahead(measures);
        }
    }

    fn survey(&self) -> Survey<'a> {
        let (company, suspects) = (self.company(), self.suspects());
        Survey { company, suspects, approaches: self.approaches(), fares: self.fares() }
    }

    /// The merits of where an order would leave the unit, and any passenger that it sets down.
    fn place(
        &self,
        kind: IntentKind,
        after: &UnitInfo,
        forecast: &Forecast,
        survey: &Survey,
        terms: &mut Terms,
    ) {
        terms[Term::Steady] = self.steadiness(kind, after, forecast);
        terms[Term::Rejoin] = forecast.rejoins.into();
        // A boat with an errand is nothing but the means to it.
        if after.arm != Arm::Boat || self.errand.is_none() {
            let mut part = 1.0;
            if let (Some(&(mut passenger)), Some(at)) = (self.passenger, forecast.lands) {
                passenger.footprint.centre = at;
                (passenger.presence, passenger.lift) = (Presence::OnTable, None);
                part -= passenger.points() * self.scale / self.at_stake.max(1e-6);
                self.stand(&passenger, 1.0 - part, forecast, survey, terms);
            }
            self.stand(after, part, forecast, survey, terms);
            self.protect(after, terms);
        }
        if let Some(errand) = &self.errand {
            return self.run_errand(errand, after, forecast, terms);
        }
        self.progress(after, forecast, terms);
        self.keep_company(after, &survey.company, terms);
        self.lift(after, forecast, &survey.fares, &survey.suspects, terms);
    }

    /// Adds what it is worth for the unit or its passenger, which is this `part` of the two, to
    /// stand as pictured.
    #[inline]
    fn stand(
        &self,
        unit: &UnitInfo,
        part: f32,
        forecast: &Forecast,
        survey: &Survey,
        terms: &mut Terms,
    ) {
        let post = if unit.id == self.unit.id { self.post.as_ref() } else { self.drop.as_ref() };
        let exposure = self.view.exposure(self.situation.enemy_centre, &unit.footprint);
        if self.errand.is_none() {
            self.position(unit, post, part * (1.0 - exposure), survey.approaches.as_ref(), terms);
            self.occupy(unit, post, forecast, terms);
        }
        let hidden = unit.presence == Presence::Hidden;
        if hidden {
            terms[Term::Lurk] += self.lurking(unit, survey.company.pack);
        }
        if unit.presence == Presence::Sheltered {
            return;
        }
        // A charge takes the place of this turn's fire and, unless it will most likely fall short,
        // settles with its target. A unit that fires or moves looks to its next turn in any case.
        let charging = forecast.target.filter(|_| !unit.fires_or_moves);
        let contacts = self.contacts(unit, charging.filter(|_| forecast.hazard < 0.5));
        let (free, seen) = (charging.is_none() && !unit.shaken, !hidden);
        let soon = if self.view.board().turnless { FOR_ANOTHER_CARD } else { 1.0 };

        let fire = self.firefight(unit, &contacts, [free, seen]);
        // A shot that it would not spend a volley on is no reason to be there.
        let shot = (fire.given * self.scale - self.price_of_a_volley()).max(0.0);
        let in_time = if unit.fires_or_moves { self.situation.turns_left.min(1.0) } else { soon };
        terms[Term::Fire] += in_time * shot;
        if self.weighs(Term::Snipe) {
            terms[Term::Snipe] += in_time * shot * (1.0 - exposure.min(unit.profile));
        }
        if seen {
            terms[Term::Shelter] -= soon * part * self.at_stake * fire.taken;
            terms[Term::Brace] -=
                self.scale * self.charges_faced(unit, &contacts, &survey.suspects);
            self.wariness(unit, part, &survey.suspects, terms);
        }
        if seen && free {
            terms[Term::Poise] += soon * self.scale * self.best_charge(unit, &contacts);
        }
    }

    fn steadiness(&self, kind: IntentKind, after: &UnitInfo, forecast: &Forecast) -> f32 {
        let at = after.footprint.centre;
        // A shuffle gains next to nothing, and costs the chance to fire.
        let shuffles = after.fires_or_moves
            && kind == IntentKind::Move
            && at != self.at
            && at.within(self.at, SHUFFLE.min(after.pace / 3))
            && !after.shaken
            && forecast.target.is_none()
            && after.lift == self.unit.lift;
        if shuffles { -3.0 } else { f32::from(kind == IntentKind::Hold) }
    }

    /// Smoke, mines and bridges.
    #[inline]
    fn engineering(&self, kind: IntentKind, forecast: &Forecast, terms: &mut Terms) {
        let (view, situation) = (self.view, self.situation);
        if self.weighs(Term::Hazard) {
            terms[Term::Hazard] = -forecast.hazard;
        }
        if let Some(after) = &forecast.after
            && self.post.is_some_and(|post| post.stake.is_none())
        {
            terms[Term::Sap] = obstacles::footing(view, kind, after);
        }
        let Some(mark) = &forecast.mark else { return };
        if mark.kind == MarkKind::Smoke {
            let saved = self.blinding(&mark.footprint);
            terms[Term::Blind] = saved * self.scale * situation.turns_left.min(1.0);
        } else {
            let defending = self.post.is_some_and(|post| post.is_held());
            terms[Term::Sap] = obstacles::work(view, situation, mark, forecast.weight, defending);
        }
    }
}
