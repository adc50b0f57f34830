//! Three games whose answers are known, to check search against: Connect Four has neither chance nor
//! secrets, Pig has dice, and Kuhn poker has a hidden card.
//!
//! They have no table and no units. Their picture is empty but for each order's immediate gain.

mod connect_four;
mod kuhn;
mod moves;
mod pig;
mod words;

pub use words::EDITION;

use crate::geometry::{Distance, Footprint, Point};
use crate::{
    Board, Dice, Digest, Forecast, Game, Menu, Outcome, Refusal, Rng, Side, Sink, Standing,
    StepError, UnitId, UnitInfo, Wargame,
};
use connect_four::ConnectFour;
use kuhn::Kuhn;
pub use moves::{Event, Order};
use pig::Pig;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const NOT_NOW: Refusal = Refusal::new(0, "that is not one of the moves open now");

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Position {
    ConnectFour(ConnectFour),
    Pig(Pig),
    KuhnPoker(Kuhn),
}

/// The same call on whichever game it is.
macro_rules! each {
    ($position:expr, $game:ident => $call:expr) => {
        match $position {
            Position::ConnectFour($game) => $call,
            Position::Pig($game) => $call,
            Position::KuhnPoker($game) => $call,
        }
    };
}

/// Everything that changes in play. Serialize it to read its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(Position);

/// A game of Connect Four, Pig or Kuhn poker.
#[derive(Debug)]
pub struct Calibration {
    board: Arc<Board>,
    position: Position,
}

impl Clone for Calibration {
    fn clone(&self) -> Self {
        Self { board: Arc::clone(&self.board), position: self.position }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        crate::bounded::share(&mut self.board, &source.board);
        self.position = source.position;
    }
}

impl Game for Calibration {
    type Order = Order;
    type Event = Event;
    type State = Snapshot;

    #[inline]
    fn to_act(&self) -> Option<Side> {
        each!(&self.position, game => game.to_act())
    }

    #[inline]
    fn menu(&self, menu: &mut Menu<Order>) {
        menu.clear();
        if self.to_act().is_some() {
            each!(&self.position, game => game.list(menu));
        }
    }

    #[inline]
    fn random_order(&self, menu: &mut Menu<Order>, rng: &mut Rng) -> Option<Order> {
        if let Position::ConnectFour(game) = &self.position {
            return game.to_act().map(|_| game.any_column(rng));
        }
        self.menu(menu);
        menu.get(rng.below(menu.len())).map(|action| action.order)
    }

    #[inline]
    fn quick_result(&self, side: Side, rng: &mut Rng) -> Option<f32> {
        let Position::ConnectFour(game) = &self.position else { return None };
        Some(game.play_out(rng).map_or(0.5, |winner| f32::from(winner == side)))
    }

    #[inline]
    fn check(&self, order: &Order) -> Result<(), Refusal> {
        NOT_NOW.when(self.to_act().is_none())?;
        match (&self.position, *order) {
            (Position::ConnectFour(game), Order::Drop { column }) => game.check(column),
            (Position::Pig(_), Order::Roll) => Ok(()),
            (Position::Pig(game), Order::Hold) => game.check_hold(),
            (Position::KuhnPoker(game), _) => NOT_NOW.when(!game.choices().contains(order)),
            _ => Err(NOT_NOW),
        }
    }

    #[inline]
    fn step(
        &mut self,
        order: &Order,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), StepError> {
        self.check(order)?;
        let side = self.to_act().ok_or(NOT_NOW)?;
        match (&mut self.position, *order) {
            (Position::ConnectFour(game), Order::Drop { column }) => game.play(column, events),
            (Position::Pig(game), Order::Hold) => game.hold(events),
            (Position::Pig(game), _) => game.roll(dice, events).map_err(StepError::NeedsDice)?,
            (Position::KuhnPoker(game), order) => {
                game.play(side, order, dice, events).map_err(StepError::NeedsDice)?;
            }
            _ => return Err(NOT_NOW.into()),
        }
        Ok(())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.to_act().is_none().then(|| each!(&self.position, game => game.outcome()))
    }

    /// Poker is played for chips, and not for the most hands.
    #[inline]
    fn payoff(&self, side: Side) -> Option<f32> {
        self.outcome().map(|outcome| match self.position {
            Position::KuhnPoker(_) => {
                0.5 + 0.25 * (outcome.points[side] - outcome.points[!side]) as f32
            }
            _ => outcome.score(side) as f32,
        })
    }

    #[inline]
    fn fingerprint(&self) -> Option<u64> {
        if let Position::Pig(game) = &self.position { Some(game.fingerprint()) } else { None }
    }

    fn state(&self, side: Option<Side>) -> Snapshot {
        Snapshot(match (self.position, side) {
            (Position::KuhnPoker(game), Some(side)) => Position::KuhnPoker(game.known_to(side)),
            (position, _) => position,
        })
    }

    #[inline]
    fn redraw_secrets(&mut self, side: Side, rng: &mut Rng) {
        if let Position::KuhnPoker(game) = &mut self.position {
            game.redraw(side, rng);
        }
    }

    #[inline]
    fn has_secrets(&self, _: Side) -> bool {
        matches!(&self.position, Position::KuhnPoker(game) if game.is_secret())
    }

    #[inline]
    fn witness(&self, event: &Event, witness: Side) -> Option<Event> {
        Some(match *event {
            Event::Dealt { side, .. } if side != witness => Event::Dealt { side, card: 0 },
            public => public,
        })
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Showed { .. })
    }

    fn digest(order: &Order, digest: &mut Digest) {
        digest.add(order.number().into());
    }

    fn validate(&self) -> Result<(), String> {
        each!(&self.position, game => game.validate())
    }
}

impl Wargame for Calibration {
    const TABLETOP: bool = false;

    fn board(&self) -> &Board {
        &self.board
    }

    fn standing(&self) -> Standing {
        let turn = match &self.position {
            Position::ConnectFour(game) => game.turn(),
            Position::Pig(game) => game.turn(),
            Position::KuhnPoker(_) => 1,
        };
        Standing { turn, points: each!(&self.position, game => game.points()) }
    }

    fn units(&self, _: Side) -> impl Iterator<Item = UnitInfo> {
        std::iter::empty()
    }

    fn tokens(&self, side: Side) -> impl Iterator<Item = f32> {
        each!(&self.position, game => game.tokens(side)).into_iter()
    }

    fn holder(&self, _: usize) -> Option<Side> {
        None
    }

    fn suspect(&self, _: usize) -> bool {
        false
    }

    fn menu_for(&self, _: UnitId, menu: &mut Menu<Order>) {
        menu.clear();
    }

    fn forecast(&self, order: &Order) -> Forecast {
        let side = self.to_act().filter(|_| self.check(order).is_ok());
        let points = match (&self.position, *order, side) {
            (Position::ConnectFour(game), Order::Drop { column }, Some(_)) => game.gain(column),
            (Position::Pig(game), Order::Roll, Some(_)) => game.gain_of_rolling(),
            (Position::KuhnPoker(game), order, Some(side)) => game.gain(side, order),
            _ => 0.0,
        };
        Forecast { points, ..Forecast::default() }
    }

    fn march(&self, _: UnitId, from: Point, to: Point) -> Distance {
        from.distance(to)
    }

    fn exposure(&self, _: Point, _: &Footprint) -> f32 {
        1.0
    }

    fn firepower(&self, _: Side, _: (UnitId, Point), _: (UnitId, Point)) -> f32 {
        0.0
    }
}
