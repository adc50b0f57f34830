//! The agent that fights by a doctrine: it weighs what the scorer measures, and says why.

use super::impressions::{Bearings, SETTING, Scene};
use super::instinct::{Impression, Scored};
use super::role::Role;
use super::scorer::{self, Measured};
use super::situation::Situation;
use super::suitability::usual;
use super::terms::{MEASURES, Term, Terms};
use super::weights::{self, BUILT_IN, Style, Weights};
use crate::agent::{Agent, best, gumbel};
use crate::experience::{Curve, Experience};
use sandtable_engine::{
    Action, Concern, DoctrineSettings, Error, Forecast, IntentKind, MENU_CAP, Menu, Rng, Source,
    UnitId, View, Wargame,
};

/// The difference in score that makes one action e times as likely as another, for search.
pub(crate) const TEMPERATURE: f32 = 0.15;
/// The score that a logit of the instinct's is worth.
const FOR_A_LOGIT: f32 = 0.05;
/// How loosely set-up follows the scores, so that no two games begin alike.
pub(crate) const SET_UP_NOISE: f32 = 0.06;
/// The score of the better answer, when a side is asked whether it will move first.
const INITIATIVE: f32 = 0.1;

/// An agent that fights by one doctrine.
#[derive(Clone, Debug)]
pub struct Doctrine {
    style: Style,
    situation: Situation,
    /// Each action of the last menu, as measured.
    measures: Vec<Measured>,
    forecasts: Vec<Forecast>,
    /// Its scores are corrected by the instinct.
    pub(crate) is_seasoned: bool,
    /// Why it chose as it did, if nothing was measured.
    excuse: &'static str,
    /// The first action of that menu was to hold.
    could_hold: bool,
    chosen: usize,
}

impl Doctrine {
    /// The doctrines of a weights file, in the form of the built-in `doctrines.toml`.
    pub fn from_weights(weights: &Source) -> Result<Vec<Self>, Error> {
        Ok(weights::parse(weights)?.styles.iter().map(Self::new).collect())
    }

    /// Its name, such as `horns`.
    pub fn name(&self) -> &str {
        &self.style.name
    }

    /// A side's commander, as its scenario would have it: by `style` if one is given.
    pub(crate) fn of_side<G: Wargame>(view: View<G>, style: Option<&Style>) -> Self {
        let settings = &view.board().sides[view.side()].doctrine;
        let named = settings.doctrine.and_then(|name| BUILT_IN.style(name));
        Self::new(&style.or(named).unwrap_or_else(|| usual(view)).with(settings))
    }

    pub(crate) fn new(style: &Style) -> Self {
        let (situation, measures, forecasts, is_seasoned, excuse, could_hold, chosen) =
            Default::default();
        Self {
            style: style.clone(),
            situation,
            measures,
            forecasts,
            is_seasoned,
            excuse,
            could_hold,
            chosen,
        }
    }

    /// Sends each unit, by its number, to an objective or on a kind of errand, whatever it would choose itself.
    pub(crate) fn direct(
        &mut self,
        directions: impl Iterator<Item = (Option<usize>, Option<Concern>)>,
    ) {
        self.situation.tasks.directions.clear();
        self.situation.tasks.directions.extend(directions);
    }

    /// Each unit, and the objective that it would send it to.
    pub(crate) fn allot<G: Wargame>(&mut self, view: View<G>) -> &[(UnitId, usize)] {
        self.direct(std::iter::empty());
        self.situation.update(view);
        self.situation.assign(view);
        &self.situation.tasks.given
    }

    pub(crate) fn reweigh(&mut self, place: [usize; 2], weight: f32) {
        let mut settings = DoctrineSettings::default();
        settings.weights.push((place, weight));
        self.style = self.style.with(&settings);
    }

    #[inline]
    fn weights(&self) -> &Weights {
        self.style.weights(self.situation.school)
    }

    /// Writes a score for each action.
    pub(crate) fn score<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        scores: &mut [f32],
    ) {
        if !self.is_seasoned {
            return self.by_the_book(view, menu, scores);
        }
        self.logits(view, menu, scores);
        scores.iter_mut().for_each(|score| *score *= FOR_A_LOGIT);
    }

    /// Writes the built-in instinct's logit for each action.
    pub(crate) fn logits<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        logits: &mut [f32],
    ) {
        let curve = &Experience::built_in(view.is_general()).order;
        self.by_instinct(view, menu, curve, logits, &mut |_| {});
    }

    /// Writes a logit for each action, as corrected by `curve`, and has `note` see what that was shown.
    pub(crate) fn by_instinct<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        curve: &Curve,
        logits: &mut [f32],
        note: &mut dyn FnMut(Impression),
    ) {
        self.by_the_book(view, menu, logits);
        let Self { situation, measures, forecasts, .. } = self;
        Scored { view, situation, menu, measures, forecasts }.correct(curve, logits, note);
    }

    fn by_the_book<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        scores: &mut [f32],
    ) {
        self.measures.clear();
        self.forecasts.clear();
        scores.fill(0.0);
        if menu.len() < 2 {
            self.excuse = "there is no other choice";
            return;
        }
        let kinds = || menu.iter().map(|action| action.key.intent.kind());
        self.could_hold = menu[0].key.intent.kind() == IntentKind::Hold;
        self.situation.update(view);
        if kinds().any(|kind| kind == IntentKind::Lead) {
            let leads = scorer::is_threatened(view, &self.situation);
            self.excuse = match leads {
                true => "the enemy could charge, so it moves first",
                false => "no charge threatens, so it waits to see",
            };
            for (score, kind) in scores.iter_mut().zip(kinds()) {
                *score = INITIATIVE * f32::from((kind == IntentKind::Lead) == leads);
            }
            return;
        }
        let weights = self.style.weights(self.situation.school);
        scorer::measure(
            view,
            &mut self.situation,
            weights,
            menu,
            (&mut self.measures, &mut self.forecasts),
        );
        for (score, (role, terms)) in scores.iter_mut().zip(&self.measures) {
            *score = terms.dot(&weights[*role as usize]);
        }
    }

    /// What it would say for the action at this place on the menu that it last scored.
    pub(crate) fn excuse_for(&mut self, place: usize) -> &'static str {
        self.chosen = place;
        self.why()
    }

    /// The number of the role that the action at this place was weighed for, and its measures.
    #[inline]
    pub(crate) fn measured(&self, place: usize) -> Option<(usize, &[f32; MEASURES])> {
        self.measures.get(place).map(|(role, terms)| (*role as usize, &terms.0))
    }

    /// The battle as it stood when it last scored a menu that had a choice on it.
    pub(crate) fn scene<'a, G: Wargame>(&'a self, view: View<'a, G>) -> Scene<'a, G> {
        Scene::new(view, &self.situation)
    }

    /// A unit in that scene, with the measures of the action at this place.
    pub(crate) fn bearings<'a, G: Wargame>(
        &'a self,
        scene: &'a Scene<'a, G>,
        unit: Option<UnitId>,
        place: usize,
    ) -> (Bearings<'a, G>, [f32; SETTING]) {
        scene.bearings(unit, self.measures.get(place).unwrap_or(&(Role::Line, Terms::NONE)))
    }

    /// The place on the menu of its choice.
    pub(crate) fn pick<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        rng: &mut Rng,
    ) -> usize {
        let scores = &mut [0.0; MENU_CAP][..menu.len()];
        self.score(view, menu, scores);
        if view.standing().turn == 0 {
            scores.iter_mut().for_each(|score| *score += SET_UP_NOISE * gumbel(rng));
        }
        self.chosen = best(scores.iter().copied());
        self.chosen
    }

    /// Names the term that most sets its choice above holding or, if it holds, above the next best.
    /// Where it cannot hold, the choice is set against the average of the menu.
    pub(crate) fn why(&self) -> &'static str {
        let Some(chosen) = self.measures.get(self.chosen) else {
            return self.excuse;
        };
        let weights = |role: &Role| &self.weights()[*role as usize];
        let weighed = |(role, terms): &Measured, term| weights(role)[term] * terms[term];
        let scores = self.measures[1..].iter().map(|(role, terms)| terms.dot(weights(role)));
        let rivals = match (self.could_hold, self.chosen) {
            (true, 0) => std::slice::from_ref(&self.measures[1 + best(scores)]),
            (true, _) => &self.measures[..1],
            (false, _) => &self.measures[..],
        };
        let lead = |&(_, term): &(&str, Term)| {
            // Work that it has no wish to do at all is no rival.
            let rivals = rivals.iter().filter(|rival| rival.1[Term::Chore] >= 0.0);
            let theirs = rivals.clone().map(|rival| weighed(rival, term)).sum::<f32>()
                / rivals.count().max(1) as f32;
            // A unit that stands is not getting anywhere, even if the other move would lose ground.
            let idle = chosen.1[Term::Steady] > 0.0 && term.is_progress();
            if idle { 0.0 } else { weighed(chosen, term) - theirs }
        };
        let term = &Term::ALL[best(Term::ALL.iter().map(lead))];
        if lead(term) > 0.0 { term.1.reason() } else { "nothing else would do better" }
    }
}

impl<G: Wargame> Agent<G> for Doctrine {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        menu[self.pick(view, menu, rng)].order
    }

    fn reason(&self) -> String {
        format!("{}: {}", self.style.name, self.why())
    }
}
