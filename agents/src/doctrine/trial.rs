//! Whether a weight counts for anything in a battle, found by playing it.

use super::commander::Doctrine;
use crate::agent::Agent;
use sandtable_engine::{DoctrineSettings, Menu, Rng, RuleSet, Scenario, SeededDice, Side, Visitor};

/// The games in which a weight must count at least once.
const GAMES: usize = 24;
/// One order in this many is taken at random, to reach what the doctrines would not.
const AT_RANDOM: usize = 4;

struct Trial {
    side: Side,
    weight: [usize; 2],
    seed: u64,
}

impl Visitor for Trial {
    type Output = bool;

    fn visit<G: RuleSet>(self, start: &G) -> bool {
        let Self { side, weight: [role, term], seed } = self;
        let mut doctrines = Side::BOTH.map(|side| Doctrine::of_side(start.view(side), None));
        // A term with no weight may go unmeasured, and an errand with a light one is never run.
        doctrines[side].reweigh([role, term], [1.0, 100.0][seed as usize % 2]);
        let (mut game, mut menu) = (start.clone(), Menu::new());
        let (mut dice, mut rng) = (SeededDice::new(seed), Rng::new(seed));
        while let Some(actor) = game.to_act() {
            game.menu(&mut menu);
            let order = doctrines[actor].choose(game.view(actor), &menu, &mut rng);
            let mut measures = (0..menu.len()).filter_map(|place| doctrines[actor].measured(place));
            if actor == side && measures.any(|(own, terms)| own == role && terms[term] != 0.0) {
                return true;
            }
            let order =
                if rng.below(AT_RANDOM) == 0 { menu[rng.below(menu.len())].order } else { order };
            if game.step(&order, &mut dice, &mut ()).is_err() {
                break;
            }
        }
        false
    }
}

/// Why a weight is of no use, if a side's doctrine reads it in none of some games on these scenarios.
/// `weight` is the places of a role and a term, as in a side's settings.
pub fn idle_weight(scenarios: &[Scenario], side: Side, weight: [usize; 2]) -> Option<String> {
    let on = |game: usize| &scenarios[game * scenarios.len() / GAMES];
    let idle = !scenarios.is_empty()
        && !(0..GAMES).any(|game| on(game).visit(Trial { side, weight, seed: game as u64 }));
    let (role, term) = (DoctrineSettings::ROLES[weight[0]], DoctrineSettings::TERMS[weight[1]]);
    idle.then(|| format!("this battle never reads the weight `{term}` of `{role}`: it bore on no order in {GAMES} trial games"))
}
