//! After the game: how the winning chances went, the costliest decisions, and the luck.
//!
//! A winning chance is the mean of the network's estimates. A decision is set against the commander's, by what its player could see.

use super::hints::PLANNING;
use super::luck::{self, Fortunes};
use super::trial_step::{Deed, Trial};
use super::{HUMAN, as_action};
use crate::watch::Watch;
use sandtable_agents::{Analyst, analyst};
use sandtable_engine::mean::Mean;
use sandtable_engine::{Entry, Menu, Record, RuleSet, Side, derive_seed};
use serde::Serialize;
use std::time::Duration;

/// The time for each part of the work.
const PART: Duration = Duration::from_secs(5);
const CHART_POINTS: usize = 40;
/// The games played out for one figure: at least, and at most.
const GAMES: (u32, u32) = (4, 200);
/// The estimates for a point of the chart.
const ESTIMATES: u32 = 24;
/// This many decisions are played out, of those that a quick look finds worst.
const SUSPECTS: usize = 6;
/// The games of that look: at least, and at most.
const GLANCES: (u64, u64) = (2, 24);
const MOST_DECISIONS: usize = 150;

#[derive(Clone, Debug, Default, Serialize)]
/// As much of a review as has been worked out.
pub struct Review {
    /// There is no more to come.
    pub done: bool,
    chart: Vec<Chance>,
    /// The estimates behind each point of the chart.
    games: u32,
    luck: Option<Fortunes>,
    mistakes: Option<Vec<Mistake>>,
}

#[derive(Clone, Debug, Serialize)]
struct Chance {
    entries: usize,
    turn: u16,
    /// The first side's.
    chance: f32,
}

#[derive(Clone, Debug, Serialize)]
struct Mistake {
    /// The entries before it.
    entries: usize,
    turn: u16,
    side: u8,
    who: String,
    played: String,
    /// The commander's order, and its reason.
    better: String,
    why: String,
    /// The winning chance that it gave up, and the half-width of its 95% interval.
    cost: f32,
    margin: f32,
}

/// An order that a person chose or, in a game with no person, that an agent did.
struct Decision<G: RuleSet> {
    entries: usize,
    game: G,
    side: Side,
    order: G::Order,
}

/// Does the work, and hands `publish` the review each time it has grown.
pub fn review<G: RuleSet>(record: &Record<G>, watch: Watch, publish: &dyn Fn(&Review)) {
    let (mut analyst, mut review) = (analyst(record.start(), PLANNING), Review::default());
    let (mut game, mut decisions) = (record.start().clone(), Vec::new());
    let (mut positions, mut steps) = (vec![(0, game.clone())], Vec::new());
    let stride = record.entries().count().div_ceil(CHART_POINTS).max(1);
    let has_people = record.players().iter().any(|player| player == HUMAN);
    let mut entries = record.entries().enumerate().peekable();
    while let Some((number, entry)) = entries.next() {
        let Some(trial) = Trial::again(&game, &entry) else { break };
        if let Entry::Step(step) = entry
            && match has_people {
                true => record.players()[step.side] == HUMAN && step.reason.is_empty(),
                false => has_a_choice(&game),
            }
        {
            decisions.push(Decision {
                entries: number,
                game: game.clone(),
                side: step.side,
                order: step.order,
            });
        }
        let before = std::mem::replace(&mut game, trial.game.clone());
        if (number + 1) % stride == 0 || entries.peek().is_none() {
            positions.push((number + 1, game.clone()));
        }
        steps.extend((!trial.thrown.is_empty()).then(|| (before, Deed::of(&entry), trial)));
    }

    let point = |&(entries, ref game): &(usize, G)| Chance {
        entries,
        turn: game.standing().turn,
        chance: 0.0,
    };
    review.chart = positions.iter().map(point).collect();
    let spent = watch.start();
    for seed in (0..ESTIMATES).take_while(|&game| game < GAMES.0 || spent() < PART) {
        review.games += 1;
        for (point, (_, game)) in review.chart.iter_mut().zip(&positions) {
            let score = analyst.play_out(game, Side::First, derive_seed(1, seed.into()));
            point.chance += (score - point.chance) / review.games as f32;
        }
    }
    publish(&review);

    let mut fortunes = Fortunes::default();
    for (before, deed, trial) in &steps {
        luck::weigh(&mut *analyst, before, deed, trial, &mut fortunes);
    }
    review.luck = Some(fortunes);
    publish(&review);

    review.mistakes = Some(mistakes(&mut *analyst, &decisions, watch));
    review.done = true;
    publish(&review);
}

fn has_a_choice<G: RuleSet>(game: &G) -> bool {
    let mut menu = Menu::new();
    game.menu(&mut menu);
    menu.len() > 1
}

/// The seeds of as many games as there is time for.
fn games_within(time: Duration, watch: Watch) -> impl Iterator<Item = u64> {
    let spent = watch.start();
    let games = (0..GAMES.1).take_while(move |&game| game < GAMES.0 || spent() < time);
    games.map(|game| derive_seed(1, game.into()))
}

/// A quick look picks the suspects. They are then measured afresh, on other seeds, so that being
/// picked does not make them look worse.
fn mistakes<G: RuleSet>(
    analyst: &mut dyn Analyst<G>,
    decisions: &[Decision<G>],
    watch: Watch,
) -> Vec<Mistake> {
    let decisions: Vec<_> =
        decisions.iter().step_by(decisions.len().div_ceil(MOST_DECISIONS).max(1)).collect();
    let time = PART / decisions.len().max(1) as u32;
    let mut suspects: Vec<_> = decisions
        .into_iter()
        .filter_map(|decision| {
            let (view, mut menu) = (decision.game.view(decision.side), Menu::new());
            view.menu(&mut menu);
            let is_next = menu.iter().any(|action| action.order == decision.order);
            let advice = analyst.advise(view, G::unit_of(&decision.order).filter(|_| !is_next));
            let spent = watch.start();
            let seeds = (0..GLANCES.1).filter(|_| advice.order != decision.order);
            let seeds = seeds.take_while(|&seed| seed < GLANCES.0 || spent() < time);
            let gains = Vec::from_iter(seeds.map(|seed| {
                analyst.try_out(view, &advice, &advice.order, seed).merit
                    - analyst.try_out(view, &advice, &decision.order, seed).merit
            }));
            (!gains.is_empty())
                .then(|| (gains.iter().sum::<f32>() / gains.len() as f32, decision, advice))
        })
        .filter(|&(gain, ..)| gain > 0.0)
        .collect();
    suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
    suspects.truncate(SUSPECTS);
    let time = PART / suspects.len().max(1) as u32;
    let measured = suspects.into_iter().map(|(_, decision, advice)| {
        let view = decision.game.view(decision.side);
        let gain = |seed| {
            analyst.try_out(view, &advice, &advice.order, seed).score
                - analyst.try_out(view, &advice, &decision.order, seed).score
        };
        let gain = Mean::of(games_within(time, watch).map(gain).map(f64::from), [-1.0, 1.0]);
        let (cost, board) = (gain.mean as f32, view.board());
        let unit = G::unit_of(&decision.order);
        Mistake {
            entries: decision.entries,
            turn: view.standing().turn,
            side: decision.side as u8,
            who: unit.map_or(board.sides[decision.side].name.clone(), |unit| board.unit_name(unit)),
            played: view.describe(&as_action::<G>(&decision.menu(), decision.order)),
            better: view.describe(&as_action::<G>(&decision.menu(), advice.order)),
            why: advice.reason,
            cost,
            margin: (gain.high - gain.low) as f32 / 2.0,
        }
    });
    let mut mistakes: Vec<_> = measured.filter(|mistake| mistake.cost >= 0.01).collect();
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes
}

impl<G: RuleSet> Decision<G> {
    /// The other orders that its unit could have had.
    fn menu(&self) -> Menu<G::Order> {
        let (view, mut menu) = (self.game.view(self.side), Menu::new());
        view.menu(&mut menu);
        let listed = menu.iter().any(|action| action.order == self.order);
        if let Some(unit) = G::unit_of(&self.order).filter(|_| !listed) {
            view.menu_for(unit, &mut menu);
        }
        menu
    }
}
