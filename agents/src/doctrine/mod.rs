//! Doctrines: historical ways of fighting, written on the tactical picture.
//!
//! A doctrine gives each unit a role and an objective, then scores every action on its menu. It
//! reads troops, ground and objectives, never a scenario's name.

mod clash;
mod measure;
mod role;
mod situation;
mod terms;
mod weights;

pub(crate) use role::power;
pub(crate) use situation::{Situation, turns_to};
pub(crate) use weights::{BUILT_IN, Style};

use crate::Agent;
use crate::agent::{best, gumbel};
use measure::Yardstick;
use role::Role;
use sandtable_engine::{
    Action, Error, Goal, Intent, MENU_CAP, Menu, Rng, Source, UnitInfo, View, Wargame,
};
use terms::{Term, Terms};

/// How loosely set-up follows the scores, so that no two games begin alike.
pub(crate) const SET_UP_NOISE: f32 = 0.06;

/// An agent that fights by one doctrine.
#[derive(Clone, Debug)]
pub struct Doctrine {
    style: Style,
    situation: Situation,
    /// Each action of the last menu, as measured.
    measures: Vec<Terms>,
    role: Role,
    chosen: usize,
}

impl Doctrine {
    /// The doctrines of a weights file, in the form of the built-in `doctrines.toml`.
    pub fn from_weights(weights: &Source) -> Result<Vec<Self>, Error> {
        Ok(weights::parse(weights)?.iter().map(Self::new).collect())
    }

    /// Its name, such as `horns`.
    pub fn name(&self) -> &str {
        &self.style.name
    }

    pub(crate) fn new(style: &Style) -> Self {
        Self {
            style: style.clone(),
            situation: Situation::default(),
            measures: Vec::new(),
            role: Role::Line,
            chosen: 0,
        }
    }

    /// Writes a score for each action.
    pub(crate) fn score<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        scores: &mut [f32],
    ) {
        self.situation.update(view);
        self.measures.clear();
        let Some(id) = menu.first().and_then(|action| action.key.unit) else {
            let wanted = if self.is_threatened() { Intent::MoveFirst } else { Intent::MoveSecond };
            for (score, action) in scores.iter_mut().zip(menu) {
                *score = if action.key.intent == wanted { 0.1 } else { 0.0 };
            }
            return;
        };
        let firing = menu.iter().any(|action| action.key.intent == Intent::Fire);
        let task = if firing { None } else { self.situation.task(view, id) };
        let Some(unit) = self.situation.unit(Some(id)) else { return };
        self.role = Role::of(unit);
        let weights = &self.style.weights[self.role as usize];
        let yardstick = Yardstick::new(view, &self.situation, unit, weights, task);
        for (score, action) in scores.iter_mut().zip(menu) {
            let terms = yardstick.measure(&view.forecast(&action.order));
            *score = terms.dot(weights);
            self.measures.push(terms);
        }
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
        if self.situation.setting_up {
            scores.iter_mut().for_each(|score| *score += SET_UP_NOISE * gumbel(rng));
        }
        self.chosen = best(scores.iter().copied());
        self.chosen
    }

    /// Moving second is best, unless the enemy stands to gain by charging first.
    fn is_threatened(&self) -> bool {
        let Situation { friends, enemies, .. } = &self.situation;
        let pays = |a: &UnitInfo, b: &UnitInfo| {
            clash::can_reach(a, clash::gap(a, b)) && clash::charge(a, b) > 0.0
        };
        friends.iter().any(|friend| enemies.iter().any(|enemy| pays(enemy, friend)))
    }
}

impl<G: Wargame> Agent<G> for Doctrine {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        menu[self.pick(view, menu, rng)].order
    }

    /// Names the term that most sets its choice above the average of the menu.
    fn reason(&self) -> String {
        let (name, weights) = (&self.style.name, &self.style.weights[self.role as usize]);
        let Some(chosen) = self.measures.get(self.chosen) else {
            let why = if self.is_threatened() {
                "the enemy could charge, so it moves first"
            } else {
                "no charge threatens, so it waits to see"
            };
            return format!("{name}: {why}");
        };
        let lead = |&(_, term): &(&str, Term)| {
            let mean = self.measures.iter().map(|terms| terms[term]).sum::<f32>()
                / self.measures.len() as f32;
            // A unit that stands is not getting anywhere, even if most moves would lose ground.
            let idle = chosen[Term::Steady] > 0.0 && term.is_progress();
            if idle { 0.0 } else { weights[term] * (chosen[term] - mean) }
        };
        format!("{name}: {}", Term::ALL[best(Term::ALL.iter().map(lead))].1.reason())
    }
}

impl Style {
    /// Whether the side has the troops that this doctrine is about.
    pub(crate) fn suits<G: Wargame>(&self, view: View<G>) -> bool {
        view.units().any(|unit| unit.side == view.side() && self.needs.contains(&Role::of(&unit)))
    }

    /// The strongest doctrine known for a side, from its troops and its task at the start.
    pub(crate) fn strongest<G: Wargame>(view: View<G>) -> &'static Self {
        let side = view.side();
        let share = |role| {
            let own = || view.units().filter(|unit| unit.side == side);
            own().filter(|unit| Role::of(unit) == role).map(|unit| power(&unit)).sum::<f32>()
                / own().map(|unit| power(&unit)).sum::<f32>()
        };
        let enemy_must_pass = view.board().objectives.iter().any(
            |objective| matches!(objective.goal, Goal::Exit { side: leaver, .. } if leaver != side),
        );
        let name = match share(Role::Warriors) > share(Role::Line) {
            false => "firing-line",
            true if enemy_must_pass => "ambush",
            true if share(Role::Horse) > 0.0 => "horns",
            true => "rush",
        };
        BUILT_IN.iter().find(|style| style.name == name).unwrap_or(&BUILT_IN[0])
    }
}
