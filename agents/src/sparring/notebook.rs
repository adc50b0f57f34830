//! Plays a game, and keeps some of its positions with what came of them.
//!
//! A position's value is TD(λ): a blend of the teacher's later opinions and the result.

use super::{Harvest, Lesson, Sparring};
use crate::executor::Course;
use crate::network::{Hands, Reader, Value};
use sandtable_engine::{Action, Menu, Rng, RuleSet, SeededDice, Side, View};

/// How much of a position's value comes from beyond the next one that is kept.
const LAMBDA: f32 = 0.85;

/// The part of a small battle's positions that are kept, besides those at which a turn begins.
const VALUED: f32 = 0.1;

/// The moments of a small battle at which plans are raced.
const MOMENTS: f32 = 5.0;

/// Those who play a game.
pub(super) trait Players<G: RuleSet> {
    /// The order of the side to act.
    fn choose(
        &mut self,
        game: &G,
        side: Side,
        menu: &Menu<G::Order>,
        notes: &mut Notebook<G>,
        rng: &mut Rng,
    ) -> G::Order;

    /// The course that a side follows, if it has one.
    fn course(&self, side: Side) -> Option<&Course>;

    /// How the game should end for `side`.
    fn opinion(&mut self, game: &G, side: Side) -> Value;
}

pub(super) struct Notebook<G> {
    pub(super) harvest: Harvest,
    pub(super) reader: Reader,
    /// Positions to race a side's plans from, drawn evenly from the turns so far. Some stay at the start.
    pub(super) moments: Vec<(G, Side)>,
    /// How many of them do.
    staying: usize,
    turns: usize,
    valued: f32,
}

impl<G: RuleSet> Notebook<G> {
    pub(super) fn new(start: &G, Sparring { cost, rng, .. }: &mut Sparring) -> Self {
        let moments = (MOMENTS / *cost + rng.fraction()) as usize;
        Self {
            harvest: Harvest::default(),
            reader: Reader::new(start),
            moments: (0..moments).map(|_| (start.clone(), Side::BOTH[rng.below(2)])).collect(),
            staying: (moments + rng.below(2)) / 2,
            turns: 0,
            valued: VALUED / *cost,
        }
    }

    /// A new lesson, with nothing to teach as yet.
    pub(super) fn note(
        &mut self,
        view: View<G>,
        plan: Option<(&Course, Hands)>,
        menu: &[Action<G::Order>],
    ) -> &mut Lesson {
        let (mut lesson, lessons) = (Lesson::default(), &mut self.harvest.lessons);
        self.reader.follow(plan);
        self.reader.read(view, menu, &mut lesson.position);
        lessons.push(lesson);
        lessons.last_mut().expect("it was just added")
    }

    /// Plays one game. Gives the number of its decisions, and the first side's result.
    pub(super) fn play(
        &mut self,
        start: &G,
        players: &mut dyn Players<G>,
        rng: &mut Rng,
    ) -> (usize, Value) {
        let (mut game, mut dice, mut menu) =
            (start.clone(), SeededDice::new(rng.bits()), Menu::new());
        let (mut kept, mut decisions, mut turn) = (Vec::new(), 0, 0);
        while let Some(side) = game.to_act() {
            // Games that are played ahead end as a turn begins, so those positions matter most.
            let is_fresh = std::mem::replace(&mut turn, game.standing().turn) != turn;
            if is_fresh && !game.board().turnless || rng.fraction() < self.valued {
                let viewer = Side::BOTH[rng.below(2)];
                kept.push((self.harvest.lessons.len(), viewer, players.opinion(&game, viewer)));
                self.note(
                    game.view(viewer),
                    players.course(viewer).map(|it| (it, Hands::Skilled)),
                    &[],
                );
            }
            self.turns += usize::from(is_fresh);
            for (moment, _) in self.moments.iter_mut().skip(self.staying).filter(|_| is_fresh) {
                if rng.below(self.turns) == 0 {
                    moment.clone_from(&game);
                }
            }
            game.menu(&mut menu);
            let order = players.choose(&game, side, &menu, self, rng);
            game.step(&order, &mut dice, &mut ()).expect("the players check their orders");
            decisions += 1;
        }
        let result = self.reader.result(&game, Side::First).expect("nobody is to act");
        let mut after = result;
        for (number, viewer, opinion) in kept.into_iter().rev() {
            self.harvest.lessons[number].value = Some(after.seen_by(viewer));
            after = after.toward(opinion.seen_by(viewer), 1.0 - LAMBDA);
        }
        self.harvest.games += 1;
        (decisions, result)
    }
}
