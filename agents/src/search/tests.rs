//! Search on small games whose answers are known.

use super::*;
use sandtable_engine::{
    Dice, Digest, Intent, Key, Menu, Outcome, Purpose, Refusal, SeededDice, Side, Sink, StepError,
    Throw,
};
use serde::{Deserialize, Serialize};

/// One node of a game tree. The first side searches.
#[derive(Clone, Copy)]
enum Node {
    /// The side chooses among these nodes.
    Choose(Side, &'static [u8]),
    /// A die picks one of these six.
    Roll([u8; 6]),
    /// The side hides a coin as heads or tails.
    Hide(Side, u8),
    /// The side calls the coin, and goes to the first node if right.
    Call(Side, [u8; 2]),
    /// The first side's points against 50.
    End(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    at: u8,
    coin: Option<(Side, u8)>,
}

#[derive(Clone)]
struct Toy(&'static [Node], State);

impl Game for Toy {
    type Order = u8;
    /// The node reached.
    type Event = u8;
    type State = State;

    fn to_act(&self) -> Option<Side> {
        match self.0[usize::from(self.1.at)] {
            Node::Choose(side, _) | Node::Hide(side, _) | Node::Call(side, _) => Some(side),
            Node::Roll(_) | Node::End(_) => None,
        }
    }

    fn menu(&self, menu: &mut Menu<u8>) {
        menu.clear();
        let choices =
            if let Node::Choose(_, next) = self.0[usize::from(self.1.at)] { next.len() } else { 2 };
        (0..choices as u8)
            .for_each(|choice| menu.offer(Key::new(None, Intent::Hold, choice.into(), 0), choice));
    }

    fn check(&self, _: &u8) -> Result<(), Refusal> {
        Ok(())
    }

    fn step(
        &mut self,
        &order: &u8,
        dice: &mut impl Dice,
        events: &mut impl Sink<u8>,
    ) -> Result<(), StepError> {
        self.1.at = match self.0[usize::from(self.1.at)] {
            Node::Choose(_, next) => next[usize::from(order)],
            Node::Hide(side, next) => {
                self.1.coin = Some((side, order));
                next
            }
            Node::Call(_, next) => next[usize::from(self.1.coin.unwrap().1 != order)],
            Node::Roll(_) | Node::End(_) => unreachable!(),
        };
        if let Node::Roll(next) = self.0[usize::from(self.1.at)] {
            let throw = Throw::new(Purpose::new(0, "luck"), self.1.at.into(), Side::First, 6);
            self.1.at = next[usize::from(dice.roll_one(throw).unwrap()) - 1];
        }
        events.emit(self.1.at);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let Node::End(points) = self.0[usize::from(self.1.at)] else { return None };
        Some(Outcome::on_points([points, 50]))
    }

    fn state(&self, side: Option<Side>) -> State {
        State { coin: self.1.coin.filter(|&(owner, _)| side != Some(!owner)), ..self.1 }
    }

    fn redraw_secrets(&mut self, side: Side, rng: &mut Rng) {
        if self.has_secrets(!side) {
            self.1.coin = Some((!side, rng.below(2) as u8));
        }
    }

    fn has_secrets(&self, side: Side) -> bool {
        self.1.coin.is_some_and(|(owner, _)| owner == side)
    }

    fn witness(&self, &event: &u8, _: Side) -> Option<u8> {
        Some(event)
    }

    fn reveals(_: &u8) -> bool {
        false
    }

    fn digest(&order: &u8, digest: &mut Digest) {
        digest.add(order.into());
    }

    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}

/// No opinions, and random play to the end.
#[derive(Clone)]
struct Blind<const RELIABLE: bool>;

impl<const RELIABLE: bool> Guide<Toy> for Blind<RELIABLE> {
    const RELIABLE: bool = RELIABLE;

    fn logits(&mut self, _: View<Toy>, _: &[Action<u8>], logits: &mut [f32]) {
        logits.fill(0.0);
    }

    fn evaluate(&mut self, leaf: &mut Toy, _: Side, dice: &mut SeededDice, rng: &mut Rng) -> f32 {
        let mut menu = Menu::new();
        while leaf.to_act().is_some() {
            leaf.menu(&mut menu);
            leaf.step(&menu[rng.below(menu.len())].order, dice, &mut ()).unwrap();
        }
        leaf.outcome().unwrap().points[0] as f32 / 100.0
    }
}

fn searched(nodes: &'static [Node], simulations: u32) -> Verdict {
    guided(Blind::<false>, nodes, simulations)
}

fn guided(guide: impl Guide<Toy>, nodes: &'static [Node], simulations: u32) -> Verdict {
    let (game, mut menu) = (Toy(nodes, State { at: 0, coin: None }), Menu::new());
    game.menu(&mut menu);
    let budget = Budget::Simulations(simulations);
    Search::new(&game, guide).run(game.view(Side::First), &menu, budget, &mut Rng::new(1))
}

use Node::*;
use Side::{First, Second};

#[test]
fn dice_are_weighed_not_foreseen() {
    // A sure 40, against a third of a chance of 100, and against half a chance.
    let third = searched(
        &[Choose(First, &[1, 2]), Roll([3, 3, 4, 4, 4, 4]), End(40), End(100), End(0)],
        2000,
    );
    let half = searched(
        &[Choose(First, &[1, 2]), Roll([3, 3, 3, 4, 4, 4]), End(40), End(100), End(0)],
        2000,
    );
    assert_eq!((third.best, half.best), (1, 0));
    assert!((half.value - 0.5).abs() < 0.05);
}

#[test]
fn a_choice_after_a_throw_may_depend_on_it() {
    // The right choice always wins, but which it is depends on the die. Blind to it, a half.
    static NODES: [Node; 7] = [
        Choose(First, &[1, 2]),
        End(70),
        Roll([3, 3, 3, 4, 4, 4]),
        Choose(First, &[5, 6]),
        Choose(First, &[6, 5]),
        End(100),
        End(0),
    ];
    assert_eq!(searched(&NODES, 2000).best, 1);
}

#[test]
fn the_enemy_is_expected_to_find_its_best_reply() {
    // At random the gamble is worth 67, but the enemy will pick the 0.
    static NODES: [Node; 5] =
        [Choose(First, &[1, 2]), Choose(Second, &[3, 3, 4]), End(40), End(100), End(0)];
    assert_eq!(searched(&NODES, 2000).best, 1);
}

#[test]
fn the_searcher_cannot_see_a_coin_that_the_enemy_hides() {
    // A peeking searcher would call the coin for 100; an honest one gets a half, so takes the 70.
    static NODES: [Node; 6] =
        [Choose(First, &[1, 2]), Hide(Second, 3), End(70), Call(First, [4, 5]), End(100), End(0)];
    assert_eq!(searched(&NODES, 4000).best, 1);
}

#[test]
fn the_enemy_does_not_learn_the_searchers_secret() {
    // The coin is the same in every sample. An enemy that learnt from the tree would always call it.
    static NODES: [Node; 4] = [Hide(First, 1), Call(Second, [2, 3]), End(0), End(100)];
    assert!(searched(&NODES, 2000).value >= 0.5);
}

#[test]
fn a_budget_is_kept_and_the_policy_sums_to_one() {
    static NODES: [Node; 4] = [Choose(First, &[1, 2, 3, 1, 2]), End(10), End(20), End(90)];
    for budget in [1, 2, 7, 100, 1000] {
        let verdict = searched(&NODES, budget);
        assert!(verdict.simulations <= budget && verdict.simulations + 2 >= budget, "{verdict:?}");
        assert!((verdict.policy.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        assert!(budget < 100 || verdict.best == 2);
    }
}

#[test]
fn a_plain_choice_takes_little_of_the_budget_and_a_close_one_takes_it_all() {
    let plain = guided(Blind::<true>, &[Choose(First, &[1, 2]), End(10), End(90)], 1000);
    let close = guided(
        Blind::<true>,
        &[Choose(First, &[1, 2]), Roll([3, 3, 3, 4, 4, 4]), End(50), End(100), End(0)],
        1000,
    );
    assert!(plain.simulations < 50 && close.simulations == 1000, "{plain:?} {close:?}");
}
