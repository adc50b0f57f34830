//! Doctrines: historical ways of fighting, written on the tactical picture.
//!
//! A doctrine gives each unit a role and an objective, then scores every action on its menu. It
//! reads troops, ground and objectives, never a scenario's name.

mod carded;
mod massed;
mod mechanised;
mod role;
mod situation;
mod terms;
mod weights;

pub(crate) use carded::rescue_prospects;
pub(crate) use role::power;
pub(crate) use situation::{Family, Situation, cards_to_a_turn, middle, turns_to};
pub(crate) use terms::MEASURES;
pub(crate) use weights::{BUILT_IN, Style};

use crate::Agent;
use crate::agent::{best, gumbel};

use role::Role;
use sandtable_engine::{
    Action, Error, Goal, Intent, MENU_CAP, Menu, Rng, Source, UnitId, View, Wargame,
};
use terms::{Term, Terms};
use weights::Mission;

/// How loosely set-up follows the scores, so that no two games begin alike.
pub(crate) const SET_UP_NOISE: f32 = 0.06;

/// The number of roles.
pub(crate) const ROLES: usize = Role::ALL.len();

/// An agent that fights by one doctrine.
#[derive(Clone, Debug)]
pub struct Doctrine {
    style: Style,
    situation: Situation,
    /// Each action of the last menu, as measured, and the role that it was weighed for.
    measures: Vec<(Role, Terms)>,
    /// Why it chose as it did, if nothing was measured.
    excuse: &'static str,
    /// The first action of that menu was to hold.
    could_hold: bool,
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

    /// A side's commander, as its scenario would have it: by `style` if one is given.
    pub(crate) fn of_side<G: Wargame>(view: View<G>, style: Option<&Style>) -> Self {
        let settings = &view.board().sides[view.side()].doctrine;
        let named = BUILT_IN.iter().find(|style| Some(&*style.name) == settings.doctrine);
        Self::new(&style.or(named).unwrap_or_else(|| Style::strongest(view)).with(settings))
    }

    pub(crate) fn new(style: &Style) -> Self {
        Self {
            style: style.clone(),
            situation: Situation::default(),
            measures: Vec::new(),
            excuse: "",
            could_hold: false,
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
        self.measures.clear();
        scores.fill(0.0);
        if menu.len() < 2 {
            self.excuse = "there is no other choice";
            return;
        }
        self.could_hold = menu[0].key.intent == Intent::Hold;
        self.situation.update(view);
        let weights = self.style.weights(self.situation.family);
        if self.situation.family == Family::Mechanised {
            self.situation.marks.extend(view.marks());
            self.situation.assign(view, None);
            mechanised::measure(view, &self.situation, weights, menu, &mut self.measures);
        } else if self.situation.family == Family::Carded {
            carded::measure(view, &mut self.situation, weights, menu, &mut self.measures);
        } else if let Some(id) = menu[0].key.unit {
            self.measure_massed(view, menu, id);
        } else {
            let wanted;
            (wanted, self.excuse) = match massed::is_threatened(&self.situation) {
                true => (Intent::MoveFirst, "the enemy could charge, so it moves first"),
                false => (Intent::MoveSecond, "no charge threatens, so it waits to see"),
            };
            for (score, action) in scores.iter_mut().zip(menu) {
                *score = if action.key.intent == wanted { 0.1 } else { 0.0 };
            }
        }
        for (score, (role, terms)) in scores.iter_mut().zip(&self.measures) {
            *score = terms.dot(self.weights(*role));
        }
    }

    #[inline]
    fn weights(&self, role: Role) -> &Terms {
        &self.style.weights(self.situation.family)[role as usize]
    }

    fn measure_massed<G: Wargame>(&mut self, view: View<G>, menu: &[Action<G::Order>], id: UnitId) {
        let firing = menu.iter().any(|action| action.key.intent == Intent::Fire);
        let task = (!firing).then(|| {
            self.situation.assign(view, Some(id));
            self.situation.task_of(id)
        });
        let task = task.flatten().map(|(number, stake)| (&view.board().objectives[number], stake));
        let Some(unit) = self.situation.unit(Some(id)) else { return };
        let role = Role::of(unit);
        let yardstick = massed::Yardstick::new(
            view,
            &self.situation,
            unit,
            &self.style.weights(Family::Massed)[role as usize],
            task,
        );
        self.measures.extend(
            menu.iter().map(|action| (role, yardstick.measure(&view.forecast(&action.order)))),
        );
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
}

impl<G: Wargame> Agent<G> for Doctrine {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        menu[self.pick(view, menu, rng)].order
    }

    fn reason(&self) -> String {
        format!("{}: {}", self.style.name, self.why())
    }
}

impl Doctrine {
    /// Names the term that most sets its choice above holding or, if it holds, above the next best.
    /// Where it cannot hold, the choice is set against the average of the menu.
    fn why(&self) -> &'static str {
        let Some(chosen) = self.measures.get(self.chosen) else {
            return self.excuse;
        };
        let weighed = |(role, terms): &(Role, Terms), term| self.weights(*role)[term] * terms[term];
        let scores = self.measures[1..].iter().map(|(role, terms)| terms.dot(self.weights(*role)));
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

impl Style {
    /// Whether the side has the troops that this doctrine is about.
    pub(crate) fn suits<G: Wargame>(&self, view: View<G>) -> bool {
        self.army.as_deref() == view.board().sides[view.side()].army
            && self.mission.is_none_or(|mission| Some(mission) == carded::mission(view))
            && view
                .units()
                .any(|unit| unit.side == view.side() && self.needs.contains(&Role::of(&unit)))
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
        let holds = |side| {
            (0..view.board().objectives.len()).any(|number| view.holder(number) == Some(side))
        };
        let (defends, attacks) = (holds(side), holds(!side) && !holds(side));
        let drilled = share(Role::Warriors) <= share(Role::Line);
        let riders = view.units().any(|unit| {
            unit.side == side && Role::of(&unit) == Role::Armour && unit.lift.is_some()
        });
        let name = match view.board().sides[side].army {
            Some("german") if defends => "elastic-defence",
            Some("german") => "armoured-wedge",
            Some(_) if defends => "anti-tank-front",
            Some(_) if riders => "tank-riders",
            Some(_) => "deep-battle",
            None if carded::mission(view) == Some(Mission::Rescue) => "relief",
            None if carded::mission(view) == Some(Mission::Prevent) => "raid",
            None if view.board().by_cards && share(Role::Skirmishers) > 0.5 => "sniping",
            None if drilled && attacks => "flying-column",
            None if drilled => "firing-line",
            None if enemy_must_pass => "ambush",
            None => "horns",
        };
        BUILT_IN.iter().find(|style| style.name == name).unwrap_or(&BUILT_IN[0])
    }
}
