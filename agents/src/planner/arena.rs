//! Games played ahead, between two executors, from a sample of the commander's view.

use crate::appraisal::with_victories;
use crate::executor::{Course, Executor};
use crate::network::{Hands, Network, Use, Uses};
use crate::study::Study;
use crate::value::logistic;
use sandtable_engine::{Digest, Goal, Menu, Presence, Side, View, Wargame};
use std::sync::Arc;

/// The shares of a game's value that come from its result, from whether it was close, and from its margin.
/// The last two make a few games say more than their results, and keep a side that is far ahead or
/// behind playing sensibly.
const SHARES: [f32; 3] = [0.35, 0.4, 0.25];

/// What it is worth, to a side that has not won, to have ended on the ground that it lacks. It tells a
/// plan that was nearly in time from one that never set out.
const NEAR_MISS: f32 = 0.01;

/// How one game went, for one side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Played {
    pub(crate) value: f32,
    pub(crate) score: f32,
    /// What it cost to play, in the executor's decisions.
    pub(crate) work: u32,
    /// Two games that went alike have the same.
    pub(crate) trace: Digest,
}

/// One thread's table.
#[derive(Clone)]
pub(crate) struct Arena<G: Wargame> {
    pub(crate) executors: [Executor<G>; 2],
    pub(super) network: Option<(Network<G>, Uses)>,
    /// Those of all its games.
    pub(crate) decisions: u64,
    telling_lead: f32,
    menu: Menu<G::Order>,
}

impl<G: Wargame> Arena<G> {
    pub(crate) fn new(start: &G, study: &Arc<Study>, courses: &[Course; 2]) -> Self {
        let executors =
            Side::BOTH.map(|side| Executor::new(start.view(side), study, courses[side].clone()));
        Self {
            executors,
            network: None,
            decisions: 0,
            telling_lead: study.telling_lead,
            menu: Menu::new(),
        }
    }

    /// The same, with the instinct on both sides. Its games take about twice as long.
    pub(crate) fn seasoned(self) -> Self {
        Self { executors: self.executors.map(Executor::seasoned), ..self }
    }

    /// The network, if it is to be used for this.
    pub(crate) fn network(&mut self, wanted: Use) -> Option<&mut Network<G>> {
        self.network.as_mut().and_then(|(network, uses)| uses.has(wanted).then_some(network))
    }

    pub(crate) fn restudy(&mut self, study: &Arc<Study>) {
        self.executors.iter_mut().for_each(|executor| executor.restudy(study));
        self.telling_lead = study.telling_lead;
    }

    /// Draws the secrets and the dice from `seed`, gives `order` if there is one, and plays on until the
    /// turn `until` begins.
    pub(crate) fn run(
        &mut self,
        view: View<G>,
        courses: [&Course; 2],
        order: Option<&G::Order>,
        until: u16,
        seed: u64,
    ) -> G {
        let (mut game, mut dice, mut rng) = view.suppose(order, seed);
        for course in courses {
            self.executors[course.scheme.side].follow(course);
        }
        while let Some(actor) = game.to_act().filter(|_| game.standing().turn < until) {
            let order = self.executors[actor].decide(game.view(actor), &mut rng);
            self.decisions += 1;
            if game.step(&order, &mut dice, &mut ()).is_err() {
                game.menu(&mut self.menu);
                if game.step(&self.menu[0].order, &mut dice, &mut ()).is_err() {
                    break;
                }
            }
        }
        game
    }

    /// The work of the last game.
    pub(crate) fn work(&self) -> u32 {
        self.executors.iter().map(|executor| executor.work).sum()
    }

    /// How its last game went for a side or, if that was cut short, how it should go.
    pub(crate) fn judge(&mut self, game: &G, side: Side) -> Played {
        let points = game.outcome().map_or(game.standing().points, |outcome| outcome.points);
        let (lead, score) = (
            with_victories(game, side, (points[side] - points[!side]) as f32 / self.telling_lead),
            game.payoff(side).unwrap_or(0.5),
        );
        let (mut lead, mut score, mut closeness) = (lead, score, logistic(3.0 * lead));
        if let Some((network, _)) = &mut self.network
            && game.to_act().is_some()
        {
            network.reader.follow(Some((&self.executors[side].course, Hands::Executors)));
            let value = network.value(game, side);
            (lead, score, closeness) = (value.lead, value.score, value.score);
        }
        let mut trace = Digest::default();
        let own =
            game.units(side).filter(|unit| unit.side == side && unit.presence == Presence::OnTable);
        let own: Vec<_> = own.map(|unit| unit.footprint.centre).collect();
        own.iter()
            .flat_map(|at| [at.x, at.y])
            .chain(points)
            .for_each(|number| trace.add(number as u64));
        let lacking = game.board().fought_for().filter(|&(number, objective)| {
            score < 1.0
                && match objective.goal {
                    Goal::Exit { side: leaver, .. } => leaver == side,
                    _ => game.holder(number) != Some(side),
                }
        });
        let gaps = lacking.flat_map(|(_, objective)| {
            own.iter().map(|at| at.distance(objective.at) - objective.radius)
        });
        let nearness = gaps.min().map_or(0.0, |gap| 1.0 / (1.0 + gap.tens().max(0.0)));
        let value = SHARES[0] * score + SHARES[1] * closeness + SHARES[2] * logistic(lead / 1.5);
        Played { value: value + NEAR_MISS * nearness, score, work: self.work(), trace }
    }
}
