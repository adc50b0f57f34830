//! One battle, played again and again, and the slopes that its games give.

use super::memory::{Memory, Played};
use crate::agent::{Agent, best, gumbel};
use crate::appraisal::{Appraiser, Rows, Surveyor, telling_lead};
use crate::doctrine::{DEED, Doctrine, Impression, OUTPUT, SETTING};
use crate::experience::Experience;
use crate::openings::Openings;
use crate::rollouts::horizon;
use crate::stand::Stand;
use crate::value::Value;
use sandtable_engine::{Action, Menu, Rng, RuleSet, SeededDice, Side, Visitor, Wargame};

/// A stretch of play ends once about this many orders have been weighed.
const STRETCH: usize = 4000;

/// The orders that are tried, at a decision where any are.
const TRIED: usize = 5;

/// The orders to try are drawn with noise of this many logits, and the order to give with that many.
const CURIOSITY: [f32; 2] = [3.0, 0.7];

/// Orders are tried in a table's first game, at one decision in this many, or fewer in a large battle. Its
/// other games are for the appraisal.
const SPARSE: usize = 4;

/// What a telling lead is worth, beside a win.
const MARGIN: f32 = 0.25;

/// A greater miss than this is put down to luck, and teaches no more.
const WORST_MISS: f32 = 0.4;

/// A trial is cut short after so many decisions.
const LONGEST_TRIAL: usize = 120;

/// The moves off the menu that a side is offered, in the games in which it is offered any.
const OPENINGS: usize = 6;

pub(super) trait Table: Send {
    /// Plays a stretch, adds the instinct's slopes, and remembers the games that end.
    fn play(&mut self, experience: &Experience, slopes: &mut Experience, memory: &mut Memory);

    /// The games that have been finished.
    fn games(&self) -> u32;

    /// The instinct's score against its doctrine.
    fn examine(&mut self, experience: &Experience, pairs: u32) -> f32;
}

/// Lays a battle out, with this seed.
pub(super) struct Lay(pub(super) u64);

impl Visitor for Lay {
    type Output = Box<dyn Table>;

    fn visit<G: RuleSet>(self, start: &G) -> Box<dyn Table> {
        let mut table = Bout {
            start: start.clone(),
            game: start.clone(),
            units: start.units(Side::First).count() as f32,
            doctrines: Side::BOTH.map(|side| Doctrine::of_side(start.view(side), None)),
            players: [Player::Book; 2],
            dice: SeededDice::new(0),
            rng: Rng::new(self.0),
            games: 0,
            menu: Menu::new(),
            surveyor: Surveyor::default(),
            appraiser: Appraiser::new(start),
            positions: Vec::new(),
            choices: Vec::new(),
            work: 0,
        };
        table.begin();
        Box::new(table)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Player {
    /// The instinct, with so many moves off the menu.
    Instinct(usize),
    /// The doctrine alone.
    Book,
    /// The doctrine's set-up, and no move.
    Stand,
}

/// An order that the instinct has looked at.
struct Choice {
    place: usize,
    setting: [f32; SETTING],
    deed: [f32; DEED],
    gain: f32,
}

struct Bout<G: Wargame> {
    start: G,
    game: G,
    units: f32,
    doctrines: [Doctrine; 2],
    players: [Player; 2],
    dice: SeededDice,
    rng: Rng,
    games: u32,
    menu: Menu<G::Order>,
    surveyor: Surveyor,
    appraiser: Appraiser,
    /// Those of the game in progress.
    positions: Vec<Rows>,
    choices: Vec<Choice>,
    /// The orders that have been weighed in this stretch.
    work: usize,
}

impl<G: Wargame> Bout<G> {
    /// Starts a game. Most are the instinct's against itself, and in some a plan sends units to objectives
    /// that their doctrine would not have chosen.
    fn begin(&mut self) {
        let (rng, board) = (&mut self.rng, self.start.board());
        (self.game, self.dice) = (self.start.clone(), SeededDice::new(rng.bits()));
        self.players = Side::BOTH.map(|_| Player::Instinct(OPENINGS * rng.below(2)));
        match rng.below(8) {
            0 => self.players[rng.below(2)] = Player::Book,
            1 => self.players[rng.below(2)] = Player::Stand,
            _ => {}
        }
        for doctrine in &mut self.doctrines {
            let is_planned = !board.objectives.is_empty() && rng.below(6) == 0;
            let main = is_planned.then(|| rng.below(board.objectives.len()));
            doctrine
                .direct((0..board.most_units()).map(|_| (main.filter(|_| rng.below(3) > 0), None)));
        }
    }

    /// What a position is worth to `side`, if it gives this order and the doctrines play on until the turn `until`.
    fn try_out(
        &mut self,
        experience: &Experience,
        (side, order): (Side, &G::Order),
        until: u16,
        seed: u64,
    ) -> f32 {
        let (mut game, mut dice, mut rng) =
            (self.game.clone(), SeededDice::new(seed), Rng::new(seed));
        game.step(order, &mut dice, &mut ()).expect("the rules offered it");
        for _ in 0..LONGEST_TRIAL {
            let Some(actor) = game.to_act().filter(|_| game.standing().turn < until) else { break };
            game.menu(&mut self.menu);
            self.work += self.menu.len() * if game.board().turnless { 3 } else { 1 };
            let view = game.view(actor);
            let order = match self.players[actor] {
                Player::Stand if game.standing().turn > 0 => {
                    Stand.choose(view, &self.menu, &mut rng)
                }
                _ => self.doctrines[actor].choose(view, &self.menu, &mut rng),
            };
            game.step(&order, &mut dice, &mut ()).expect("the rules offered it");
        }
        self.work += self.units as usize;
        let Value { lead, score } = self.appraiser.value(&game, side, experience);
        score + MARGIN * lead
    }

    /// The instinct's order. Now and then it tries a few on the same dice, and learns how they differ.
    fn venture(
        &mut self,
        (side, openings): (Side, usize),
        experience: &Experience,
        slopes: &mut Experience,
    ) -> G::Order {
        let is_trial = self.games == 0 && self.rng.below(SPARSE.max(self.units as usize / 4)) == 0;
        let Self { game, doctrines, menu, choices, rng, .. } = self;
        let view = game.view(side);
        let (mut actions, mut logits): (Vec<Action<_>>, _) = (menu.to_vec(), Vec::new());
        if openings > 0 {
            logits.extend(menu.iter().map(|_| rng.fraction()));
            let lot = Openings::new(view, menu, &logits);
            actions
                .extend(lot.iter().flat_map(|lot| [lot; OPENINGS]).filter_map(|lot| lot.any(rng)));
        }
        logits.resize(actions.len(), 0.0);
        choices.clear();
        let mut note = |Impression { place, setting, deed, gain }: Impression| {
            if is_trial {
                choices.push(Choice { place, setting: *setting, deed: *deed, gain });
            }
        };
        doctrines[side].by_instinct(view, &actions, &experience.order, &mut logits, &mut note);
        let order =
            actions[best(logits.iter().map(|logit| logit + CURIOSITY[1] * gumbel(rng)))].order;
        if choices.len() < 2 {
            return order;
        }

        logits.iter_mut().for_each(|logit| *logit += CURIOSITY[0] * gumbel(rng));
        let (until, seed) = (horizon(view, menu), rng.bits());
        let mut tried = Vec::from_iter(0..choices.len());
        tried.sort_by(|&a, &b| logits[choices[b].place].total_cmp(&logits[choices[a].place]));
        tried.truncate(TRIED);
        // In a larger battle, each order counts for less.
        let size = (self.units / 12.0).sqrt();
        let misses = Vec::from_iter(tried.iter().map(|&number| {
            let Choice { place, gain, .. } = self.choices[number];
            gain - size * self.try_out(experience, (side, &actions[place].order), until, seed)
        }));
        let usual = misses.iter().sum::<f32>() / misses.len() as f32;
        for (number, miss) in tried.into_iter().zip(misses) {
            let (Choice { setting, deed, .. }, pull) =
                (&self.choices[number], (miss - usual).clamp(-WORST_MISS, WORST_MISS) / OUTPUT);
            experience.order.learn(&[setting, deed], [pull, 0.0], &mut slopes.order);
        }
        order
    }
}

impl<G: Wargame> Table for Bout<G> {
    fn play(&mut self, experience: &Experience, slopes: &mut Experience, memory: &mut Memory) {
        let mut turn = self.game.standing().turn;
        self.work = 0;
        while self.work < STRETCH {
            let Some(side) = self.game.to_act() else {
                let lead = self.appraiser.lead(&self.game, Side::First, experience);
                memory.keep(Played {
                    positions: std::mem::take(&mut self.positions),
                    lead,
                    telling_lead: telling_lead(&self.start),
                });
                self.games += 1;
                self.begin();
                continue;
            };
            // Trials end as a turn begins, so those positions matter most.
            let is_fresh = std::mem::replace(&mut turn, self.game.standing().turn) != turn;
            let is_fresh = is_fresh && (!self.start.board().turnless || self.rng.below(6) == 0);
            if is_fresh || self.rng.below(8 * self.units as usize) == 0 {
                let mut rows = Rows::default();
                self.surveyor.survey(&self.game, &mut rows);
                self.positions.push(rows);
            }
            self.game.menu(&mut self.menu);
            self.work += 2 * self.menu.len();
            let (view, rng) = (self.game.view(side), &mut self.rng);
            let order = match self.players[side] {
                _ if self.menu.len() == 1 => self.menu[0].order,
                Player::Instinct(openings) => self.venture((side, openings), experience, slopes),
                Player::Stand if turn > 0 => Stand.choose(view, &self.menu, rng),
                _ => self.doctrines[side].choose(view, &self.menu, rng),
            };
            self.game.step(&order, &mut self.dice, &mut ()).expect("the rules offered it");
        }
    }

    fn games(&self) -> u32 {
        self.games
    }

    fn examine(&mut self, experience: &Experience, pairs: u32) -> f32 {
        self.doctrines.iter_mut().for_each(|doctrine| doctrine.direct(std::iter::empty()));
        let mut total = 0.0;
        for seed in Vec::from_iter((0..pairs).map(|_| self.rng.bits())) {
            for own in Side::BOTH {
                (self.game, self.dice) = (self.start.clone(), SeededDice::new(seed));
                while let Some(side) = self.game.to_act() {
                    self.game.menu(&mut self.menu);
                    let (view, doctrine) = (self.game.view(side), &mut self.doctrines[side]);
                    let place = if side == own {
                        let mut logits = vec![0.0; self.menu.len()];
                        doctrine.by_instinct(
                            view,
                            &self.menu,
                            &experience.order,
                            &mut logits,
                            &mut |_| {},
                        );
                        let noise = f32::from(view.standing().turn == 0);
                        best(logits.iter().map(|logit| logit + noise * gumbel(&mut self.rng)))
                    } else {
                        doctrine.pick(view, &self.menu, &mut self.rng)
                    };
                    self.game
                        .step(&self.menu[place].order, &mut self.dice, &mut ())
                        .expect("the rules offered it");
                }
                total += self.game.payoff(own).unwrap_or(0.5);
            }
        }
        total / (2 * pairs) as f32
    }
}
