//! The positions of a whole game, for the tests and the benchmark of the forward pass.

use super::{Position, Reader};
use sandtable_engine::{Menu, Rng, RuleSet, Scenario, SeededDice, Visitor};

struct Playthrough(u64);

impl Visitor for Playthrough {
    type Output = Vec<Position>;

    fn visit<G: RuleSet>(self, start: &G) -> Vec<Position> {
        let (mut game, mut menu, mut reader) = (start.clone(), Menu::new(), Reader::new(start));
        let (mut dice, mut rng) = (SeededDice::new(self.0), Rng::new(self.0));
        let mut positions = Vec::new();
        while let Some(side) = game.to_act().filter(|_| G::TABLETOP) {
            let mut position = Position::default();
            game.menu(&mut menu);
            reader.read(game.view(side), &menu, &mut position);
            let is_favourite = |row: &[f32; _]| row[0] == 1.0;
            let favourite = position.actions.iter().position(is_favourite);
            let place = favourite.filter(|_| rng.below(8) > 0).unwrap_or(rng.below(menu.len()));
            game.step(&menu[place].order, &mut dice, &mut ()).expect("the menu is legal");
            positions.push(position);
        }
        positions
    }
}

/// Every decision of one game between doctrines that now and then move at random.
pub fn playthrough(scenario: &Scenario, seed: u64) -> Vec<Position> {
    scenario.visit(Playthrough(seed))
}
