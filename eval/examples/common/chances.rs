//! Whether the winning chances that players are shown come true.

use sandtable_agents::{Spec, analyst};
use sandtable_engine::{Menu, Rng, RuleSet, Scenario, SeededDice, Side, Visitor};
use std::time::Duration;

/// The estimates in a chance.
const ESTIMATES: u64 = 4;
/// The favourite's chances are sorted into this many bands, from a half up.
const BANDS: usize = 5;

/// The first side's chance as each turn of a game began, and its score.
pub struct Foreseen(Vec<f32>, f32);

/// Some chances of about one size.
pub struct Band {
    /// How many.
    pub chances: usize,
    /// Their mean.
    pub said: f32,
    /// What the favourites scored.
    pub scored: f32,
    /// The half-width of that figure's 95% interval. A game's chances count as one piece of evidence.
    pub margin: f32,
}

struct Play<'a>(&'a Spec, u64);

impl Visitor for Play<'_> {
    type Output = Foreseen;

    fn visit<G: RuleSet>(self, start: &G) -> Foreseen {
        let (mut game, mut menu, mut analyst) =
            (start.clone(), Menu::new(), analyst(start, Duration::ZERO));
        let (mut dice, mut rng) = (SeededDice::new(self.1), Rng::new(self.1));
        let mut agents = Side::BOTH.map(|side| self.0.agent(start, side));
        let (mut chances, mut next) = (Vec::new(), 1);
        while let Some(side) = game.to_act() {
            if game.standing().turn >= next {
                // Where a turn is one card, a dozen are enough.
                next = game.standing().turn + (start.board().turns / 12).max(1);
                let estimates =
                    (0..ESTIMATES).map(|_| analyst.play_out(&game, Side::First, rng.bits()));
                chances.push(estimates.sum::<f32>() / ESTIMATES as f32);
            }
            game.menu(&mut menu);
            let order = agents[side].choose(game.view(side), &menu, &mut rng);
            game.step(&order, &mut dice, &mut ()).expect("a built-in agent gives legal orders");
        }
        Foreseen(chances, game.payoff(Side::First).unwrap_or(0.5))
    }
}

/// One game of a battle, in which an agent plays itself.
pub fn game(battle: &Scenario, agent: &Spec, seed: u64) -> Foreseen {
    battle.visit(Play(agent, seed))
}

/// The chances of some games, by their size.
pub fn bands(games: &[Foreseen]) -> [Band; BANDS] {
    std::array::from_fn(|band| {
        // For each game: its chances in this band, their sum, and that of the favourite's scores.
        let totals = Vec::from_iter(games.iter().map(|Foreseen(chances, score)| {
            let favourites = chances
                .iter()
                .map(|&it| if it < 0.5 { [1.0 - it, 1.0 - score] } else { [it, *score] });
            let own = favourites.filter(|[it, _]| {
                (((it - 0.5) * 2.0 * BANDS as f32) as usize).min(BANDS - 1) == band
            });
            own.fold([0.0; 3], |[count, said, scored], [it, score]| {
                [count + 1.0, said + it, scored + score]
            })
        }));
        let [count, said, scored] = [0, 1, 2].map(|at| totals.iter().map(|it| it[at]).sum::<f32>());
        let (said, scored) = (said / count.max(1.0), scored / count.max(1.0));
        let scatter =
            totals.iter().map(|[count, _, sum]| (sum - scored * count).powi(2)).sum::<f32>();
        Band {
            chances: count as usize,
            said,
            scored,
            margin: 1.96 * scatter.sqrt() / count.max(1.0),
        }
    })
}

/// How far a chance is from what its band scored, on the mean.
pub fn gap(bands: &[Band]) -> f32 {
    let gaps = bands.iter().map(|band| band.chances as f32 * (band.said - band.scored).abs());
    gaps.sum::<f32>() / bands.iter().map(|band| band.chances).sum::<usize>().max(1) as f32
}
