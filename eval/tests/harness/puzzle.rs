//! A tactical puzzle: a scenario whose opening comments reason out the answer, and say how to know it.
//!
//! `#= solver: SIDE` and `#= enemy: AGENT` say who plays. The solver's orders are written out one to
//! a line, as `TURN TAG INTENT: DESCRIPTION`. That text must match each `#= wants: PATTERN`, and no
//! `#= never: PATTERN`. Play stops after `#= turns: N`.

use regex_lite::Regex;
use sandtable_agents::Spec;
use sandtable_engine::{Menu, RuleSet, Scenario, Side, Visitor};
use sandtable_eval::Luck;

pub struct Puzzle(Scenario);

impl Puzzle {
    pub fn load(path: &str) -> Self {
        Self(Scenario::load(path).unwrap_or_else(|error| panic!("{error}")))
    }

    fn notes<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let notes = self.0.toml().lines().filter_map(|line| line.strip_prefix("#= "));
        notes.filter_map(move |note| note.strip_prefix(key)?.strip_prefix(": "))
    }

    fn note<'a>(&'a self, key: &'a str) -> &'a str {
        self.notes(key).next().unwrap()
    }

    /// Whether the agent solves it, and its orders.
    pub fn attempt(&self, agent: &str, seed: u64) -> (bool, String) {
        let orders = self.0.visit(Attempt(self, agent, seed));
        let matches = |pattern| Regex::new(pattern).unwrap().is_match(&orders);
        (self.notes("wants").all(matches) && !self.notes("never").any(matches), orders)
    }
}

struct Attempt<'a>(&'a Puzzle, &'a str, u64);

impl Visitor for Attempt<'_> {
    type Output = String;

    fn visit<G: RuleSet>(self, start: &G) -> String {
        let Self(puzzle, agent, seed) = self;
        let solver = start.board().side(puzzle.note("solver")).unwrap();
        let mut agents = Side::BOTH.map(|side| {
            let name = if side == solver { agent } else { puzzle.note("enemy") };
            name.parse::<Spec>().unwrap().agent(start, side)
        });
        let (mut game, mut menu, mut orders) = (start.clone(), Menu::new(), String::new());
        let (luck, turns) = (Luck::new(seed), puzzle.note("turns").parse().unwrap());
        for step in 0.. {
            let turn = game.standing().turn;
            let Some(side) = game.to_act().filter(|_| turn <= turns) else { break };
            game.menu(&mut menu);
            let order = agents[side].choose(game.view(side), &menu, &mut luck.rng(side, step));
            if side == solver {
                let action = menu.iter().find(|action| action.order == order).unwrap();
                let tag = action.key.unit.map_or("-", |unit| start.board().tag(unit));
                orders +=
                    &format!("{turn} {tag} {:?}: {}\n", action.key.intent, game.describe(action));
            }
            game.step(&order, &mut luck.dice(), &mut ()).unwrap();
        }
        orders
    }
}
