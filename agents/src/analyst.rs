//! Second opinions for a person: what the commander would do in their place, and what comes of it.

use crate::agent::Agent;
use crate::commander::{Commander, Outlook, Thought};
use crate::doctrine::Doctrine;
use crate::network::{Model, Network};
use sandtable_engine::plan::Plan;
use sandtable_engine::{
    Intent, MENU_CAP, Menu, Rng, RuleSet, Scenario, SeededDice, Side, UnitId, View, Visitor,
};
use std::any::Any;
use std::time::Duration;

/// What the commander would do.
#[derive(Clone, Debug)]
pub struct Advice<O> {
    /// Its order, which is legal, and often not on the menu.
    pub order: O,
    /// Why.
    pub reason: String,
    /// The other orders on the menu, with those that a doctrine likes best first.
    pub others: Vec<O>,
    outlook: Outlook,
}

impl<O> Advice<O> {
    /// What is left of the plan that the order serves.
    pub fn plan(&self) -> Plan {
        self.outlook.plan()
    }
}

/// How one game that was played ahead went.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tried {
    /// 1, ½ or 0.
    pub score: f32,
    /// From 0 to 1, with the margin counted too. It compares orders in fewer games, and is no probability.
    pub merit: f32,
}

/// Judges the positions and orders of one battle.
pub trait Analyst<G: RuleSet>: Send {
    /// Advice for the side to act: on `unit` if that can be given an order now, and otherwise on its next
    /// decision. While it is asked in each turn, it keeps to one plan unless another is clearly better.
    fn advise(&mut self, view: View<G>, unit: Option<UnitId>) -> Advice<G::Order>;

    /// One game in which the view's side gives `order`, and then follows the plan of some `advice` for
    /// that view. The enemy's plan, his secrets and the dice are drawn from `seed`.
    fn try_out(
        &mut self,
        view: View<G>,
        advice: &Advice<G::Order>,
        order: &G::Order,
        seed: u64,
    ) -> Tried;

    /// One estimate of the winning chance of `side`, by the network, once the turn has been played out with the dice
    /// of `seed`. It reads both sides' secrets.
    fn play_out(&mut self, game: &G, side: Side, seed: u64) -> f32;

    /// The lead in victory points that `side` should end with. It reads both sides' secrets.
    fn lead(&mut self, game: &G, side: Side) -> f32;
}

/// An analyst of the battle that begins at `start`, who spends at most about `time` on a plan.
///
/// # Panics
///
/// If `G` is not one of the wargames that come with Sandtable: use [`build_analyst`] for your own.
pub fn analyst<G: RuleSet>(start: &G, time: Duration) -> Box<dyn Analyst<G>> {
    let made =
        Scenario::of(start).and_then(|scenario| any_analyst(&scenario, time).downcast().ok());
    *made.expect("the rule set is a registered wargame")
}

/// As [`analyst`], for any wargame. The commander is then compiled for it in the crate that calls this.
pub fn build_analyst<G: RuleSet>(start: &G, time: Duration) -> Box<dyn Analyst<G>> {
    Box::new(Staff {
        start: start.clone(),
        thought: Thought { time: Some(time), ..Thought::USUAL },
        commanders: [None, None],
        turns: [0; 2],
        network: Network::new(Model::shipped(), start),
    })
}

/// This is not generic, so the commander is compiled once, and not in each crate that asks for an opinion.
#[inline(never)]
fn any_analyst(scenario: &Scenario, time: Duration) -> Box<dyn Any> {
    struct Make(Duration);

    impl Visitor for Make {
        type Output = Box<dyn Any>;

        fn visit<G: RuleSet>(self, start: &G) -> Box<dyn Any> {
            if G::TABLETOP { Box::new(build_analyst(start, self.0)) } else { Box::new(()) }
        }
    }

    scenario.visit(Make(time))
}

struct Staff<G: RuleSet> {
    start: G,
    thought: Thought,
    /// One for each side, so that neither learns the other's plan.
    commanders: [Option<Commander<G>>; 2],
    /// The turn in which each was last asked.
    turns: [u16; 2],
    network: Network<G>,
}

impl<G: RuleSet> Staff<G> {
    fn commander(&mut self, side: Side) -> &mut Commander<G> {
        let new = || Commander::new(self.start.view(side), self.thought, None, None);
        self.commanders[side].get_or_insert_with(new)
    }
}

/// A sample of a view in which it has come to be the turn of `unit`: it has the card, or those before it
/// have held.
fn with_the_turn_of<G: RuleSet>(view: View<G>, unit: UnitId, rng: &mut Rng) -> Option<G> {
    let (mut game, mut dice, mut menu) = (view.sample(rng), SeededDice::new(0), Menu::new());
    while game.to_act() == Some(view.side()) && game.standing().turn == view.standing().turn {
        game.menu(&mut menu);
        let with = |intent| menu.iter().filter(move |action| action.key.intent == intent);
        let card = with(Intent::Activate).find(|action| action.key.unit == Some(unit));
        if card.is_none() && menu[0].key.unit.is_none_or(|next| next == unit) {
            return Some(game);
        }
        let order = card.or(with(Intent::Hold).next()).unwrap_or(&menu[0]).order;
        game.step(&order, &mut dice, &mut ()).ok()?;
    }
    None
}

impl<G: RuleSet> Analyst<G> for Staff<G> {
    fn advise(&mut self, view: View<G>, unit: Option<UnitId>) -> Advice<G::Order> {
        let (side, turn) = (view.side(), view.standing().turn);
        // It owes nothing to the game's own seed, so it cannot foresee a throw.
        let rng = &mut Rng::new(turn.into());
        let (mut general, mut menu) = (Menu::new(), Menu::new());
        view.menu(&mut general);
        unit.into_iter().for_each(|unit| view.menu_for(unit, &mut menu));
        let unit = unit.filter(|_| !menu.is_empty());
        let menu = if unit.is_some() { &menu } else { &general };

        let is_undone = turn < std::mem::replace(&mut self.turns[side], turn);
        let commander = self.commander(side);
        commander.catch_up(view, if is_undone { u16::MAX } else { turn });
        let mut chosen = Some((commander.choose(view, &general, rng), commander.reason()));
        let outlook = commander.outlook(view, rng);
        let is_wanted = |order: &G::Order| {
            let is_card =
                general.iter().any(|it| it.order == *order && it.key.intent == Intent::Activate);
            unit.is_none() || (G::unit_of(order).is_none_or(|own| Some(own) == unit) && !is_card)
        };
        if let Some(unit) = unit.filter(|_| !chosen.iter().any(|(order, _)| is_wanted(order))) {
            chosen = with_the_turn_of(view, unit, rng).map(|game| {
                let mut own = Menu::new();
                game.menu(&mut own);
                (commander.choose(game.view(side), &own, rng), commander.reason())
            });
        }

        let (mut doctrine, scores) =
            (Doctrine::of_side(view, None), &mut [0.0; MENU_CAP][..menu.len()]);
        doctrine.score(view, menu, scores);
        let mut places = Vec::from_iter(0..menu.len());
        places.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let (order, reason) = chosen
            .filter(|(order, _)| is_wanted(order) && view.check(order).is_ok())
            .unwrap_or_else(|| (menu[places[0]].order, doctrine.excuse_for(places[0]).into()));
        let others = places.iter().map(|&place| menu[place].order).filter(|other| *other != order);
        Advice { order, reason, others: others.collect(), outlook }
    }

    fn try_out(
        &mut self,
        view: View<G>,
        advice: &Advice<G::Order>,
        order: &G::Order,
        seed: u64,
    ) -> Tried {
        let (score, merit) =
            self.commander(view.side()).try_out(view, &advice.outlook, order, seed);
        Tried { score, merit }
    }

    fn play_out(&mut self, game: &G, side: Side, seed: u64) -> f32 {
        let (mut game, mut dice, mut rng) = (game.clone(), SeededDice::new(seed), Rng::new(seed));
        self.network.rollouts.horizon = game.standing().turn.max(1) + 1;
        self.network.play_on(&mut game, &mut dice, &mut rng);
        let own = self.network.value(&game, side);
        own.score.midpoint(1.0 - self.network.value(&game, !side).score)
    }

    fn lead(&mut self, game: &G, side: Side) -> f32 {
        self.network.rollouts.lead(game, side)
    }
}
