//! The `mcts` agent: search, guided by each side's doctrine.

use crate::Agent;
use crate::agent::gumbel;
use crate::doctrine::{
    Doctrine, SET_UP_NOISE, Situation, Style, power, rescue_prospects, turns_to,
};
use crate::search::{Budget, Guide, Verdict, search};
use sandtable_engine::{
    Action, Goal, Menu, Presence, Rng, SeededDice, Side, UnitInfo, View, Wargame,
};

/// The difference in doctrine score that makes one action e times as likely as another.
const TEMPERATURE: f32 = SET_UP_NOISE;
/// A rollout looks about this many units' turns ahead: far in a skirmish, one turn in a battle.
const HORIZON: usize = 32;
/// Where there are no turns, it looks this many cards ahead.
const CARDS_AHEAD: u16 = 12;
/// In a battle of hundreds of units, even one turn is too far.
const LONGEST_ROLLOUT: usize = 300;
/// The part of a finished game's value that comes from the margin rather than the result, so that
/// the agent plays on sensibly when far ahead or behind.
const MARGIN_SHARE: f32 = 0.5;

/// Search with doctrine priors, and short doctrine rollouts that end in an evaluation.
pub(crate) struct Mcts<G: Wargame> {
    budget: Budget,
    guide: Rollouts<G>,
    verdict: Option<Verdict>,
    /// The doctrine's own first choice, at the last decision.
    favourite: usize,
    /// What the doctrine has to say for the order that search chose.
    aim: String,
}

pub(crate) struct Rollouts<G: Wargame> {
    doctrines: [Doctrine; 2],
    situation: Situation,
    menu: Menu<G::Order>,
    /// Rollouts stop when this turn begins.
    horizon: u16,
    /// A lead of this many points is a likely win.
    telling_lead: f32,
    /// Noise for the first logits asked for, which are the root's.
    noise: Option<Rng>,
}

impl<G: Wargame> Mcts<G> {
    pub(crate) fn new(start: &G, budget: Budget) -> Self {
        Self {
            budget,
            guide: Rollouts::new(start),
            verdict: None,
            favourite: 0,
            aim: String::new(),
        }
    }
}

impl<G: Wargame> Rollouts<G> {
    pub(crate) fn new(start: &G) -> Self {
        let forces: f32 =
            start.view(Side::First).units().map(|unit| f32::from(unit.strength) * unit.worth).sum();
        Self {
            doctrines: Side::BOTH.map(|side| Doctrine::new(Style::strongest(start.view(side)))),
            situation: Situation::default(),
            menu: Menu::new(),
            horizon: 0,
            telling_lead: (0.15 * forces).max(1.0),
            noise: None,
        }
    }

    /// Sets the horizon for rollouts that begin at this view.
    pub(crate) fn look_ahead_from(&mut self, view: View<G>) {
        let turns_ahead = (HORIZON / view.units().count().max(1)).max(1) as u16;
        let turns_ahead = if view.board().turnless { CARDS_AHEAD } else { turns_ahead };
        self.horizon = view.standing().turn.max(1) + 1 + turns_ahead;
    }

    /// Has a doctrine take the next decision. Says whether there was one.
    #[inline]
    pub(crate) fn take_turn(&mut self, game: &mut G, dice: &mut SeededDice, rng: &mut Rng) -> bool {
        let Some(actor) = game.to_act() else { return false };
        game.menu(&mut self.menu);
        let choice = self.doctrines[actor].pick(game.view(actor), &self.menu, rng);
        game.step(&self.menu[choice].order, dice, &mut ()).is_ok()
    }

    /// The lead of `side` in points, with what the objectives should yet give it.
    pub(crate) fn lead(&mut self, game: &G, side: Side) -> f32 {
        let points = game.standing().points;
        let lead = (points[side] - points[!side]) as f32;
        if game.outcome().is_some() {
            return lead;
        }
        self.situation.update(game.view(side));
        lead + prospects(game.view(side), &self.situation)
    }
}

impl<G: Wargame> Agent<G> for Mcts<G> {
    fn choose(&mut self, view: View<G>, menu: &Menu<G::Order>, rng: &mut Rng) -> G::Order {
        self.guide.look_ahead_from(view);
        self.guide.noise = (view.standing().turn == 0).then(|| Rng::new(rng.bits()));
        self.favourite = self.guide.doctrines[view.side()].pick(view, menu, rng);
        let verdict = self.verdict.insert(search(view, menu, &mut self.guide, self.budget, rng));
        self.aim = self.guide.doctrines[view.side()].excuse_for(view, menu, verdict.best);
        menu[verdict.best].order
    }

    fn reason(&self) -> String {
        match &self.verdict {
            Some(verdict) if verdict.simulations > 0 => format!(
                "{} (best of {} orders over {} simulations, {} doctrine)",
                self.aim,
                verdict.policy.iter().filter(|&&share| share > 0.0).count(),
                verdict.simulations,
                if verdict.best == self.favourite { "agreeing with" } else { "against" },
            ),
            _ => format!("{} (from doctrine, with no choice or no time to search)", self.aim),
        }
    }

    fn simulations(&self) -> u32 {
        self.verdict.as_ref().map_or(0, |verdict| verdict.simulations)
    }
}

impl<G: Wargame> Guide<G> for Rollouts<G> {
    fn logits(&mut self, view: View<G>, menu: &[Action<G::Order>], logits: &mut [f32]) {
        self.doctrines[view.side()].score(view, menu, logits);
        logits.iter_mut().for_each(|logit| *logit /= TEMPERATURE);
        if let Some(mut rng) = self.noise.take() {
            logits.iter_mut().for_each(|logit| *logit += gumbel(&mut rng));
        }
    }

    fn evaluate(&mut self, leaf: &mut G, side: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32 {
        for _ in 0..LONGEST_ROLLOUT {
            if leaf.standing().turn >= self.horizon || !self.take_turn(leaf, dice, rng) {
                break;
            }
        }
        let chance = 1.0 / (1.0 + libm::expf(-self.lead(leaf, side) / self.telling_lead));
        leaf.outcome().map_or(chance, |outcome| {
            MARGIN_SHARE * chance + (1.0 - MARGIN_SHARE) * outcome.score(side) as f32
        })
    }
}

/// The lead in points that the objectives should yet give the view's side.
fn prospects<G: Wargame>(view: View<G>, situation: &Situation) -> f32 {
    let (side, turns) = (view.side(), situation.turns_left + 1.0);
    let forces = |own| {
        let (seen, unseen) = if own {
            (&situation.friends, [&[][..]; 2])
        } else {
            (&situation.enemies, [&situation.riders[..], &situation.unseen[..]])
        };
        let units =
            seen.iter().chain(unseen.into_iter().flatten()).map(|unit| situation.mounted(unit));
        units.map(move |unit| {
            let known = own || unit.presence != Presence::Hidden;
            (unit, known && (unit.presence != Presence::Waiting || own && situation.setting_up))
        })
    };
    let mut lead = rescue_prospects(view, situation);
    for (number, objective) in view.board().objectives.iter().enumerate() {
        // The turns that a unit would have to spare on reaching it. Those unseen are taken as near.
        let spare = |unit: &UnitInfo, seen| match seen {
            true => {
                turns - turns_to(unit, unit.footprint.centre, objective) - f32::from(unit.shaken)
            }
            false => turns - 2.0,
        };
        match objective.goal {
            Goal::Hold { at_end, each_turn, .. } => {
                let claim = |who: Side| {
                    let reach = |(unit, seen)| {
                        power(&unit) * ((spare(&unit, seen) + 0.3) / turns).clamp(0.0, 1.0)
                    };
                    let held = if view.holder(number) == Some(who) { 6.0 } else { 0.5 };
                    let claim = held + forces(who == side).map(reach).sum::<f32>();
                    claim * claim
                };
                let (ours, theirs) = (claim(side), claim(!side));
                lead +=
                    (at_end as f32 + each_turn as f32 * turns) * (ours - theirs) / (ours + theirs);
            }
            Goal::Exit { side: leaver, each, .. } => {
                let leaving = forces(leaver == side).map(|(unit, seen)| {
                    f32::from(unit.strength) * (0.4 + 0.15 * spare(&unit, seen)).clamp(0.0, 0.9)
                });
                lead +=
                    each as f32 * leaving.sum::<f32>() * if leaver == side { 1.0 } else { -1.0 };
            }
            _ => {}
        }
    }
    lead
}
