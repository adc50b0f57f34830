//! One hand of Harold Kuhn's poker: three cards, an ante of one chip, and one bet of one more.

use super::moves::{Event, Order, Tokens, offer};
use crate::battlefield::ensure;
use crate::{Dice, Menu, Outcome, Purpose, Rng, Side, Sink, Throw};
use serde::{Deserialize, Serialize};

const DEAL: Purpose = Purpose::new(2, "a card, of those that are left");

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stage {
    #[default]
    Undealt,
    /// The side may check or bet.
    Open(Side),
    /// The side must call or fold.
    Facing(Side),
    Folded(Side),
    /// Both have shown, with this many chips each in the pot.
    Shown(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Kuhn {
    /// 1 to 3 for jack, queen and king; 0 if undealt or unseen.
    cards: [u8; 2],
    stage: Stage,
}

pub(super) fn card_name(card: u8) -> &'static str {
    ["a card", "the jack", "the queen", "the king"].get(usize::from(card)).unwrap_or(&"a card")
}

/// The lower or the higher of the two cards that are not `own`.
fn other_than(own: u8, higher: bool) -> u8 {
    let card = 1 + u8::from(higher);
    card + u8::from(card >= own)
}

impl Kuhn {
    /// Whether it holds the jack, the queen and the king, and whether there is a bet to be met.
    pub(super) fn tokens(&self, side: Side) -> Tokens {
        let holds = [1, 2, 3].map(|card| self.cards[side] == card);
        holds.into_iter().chain([matches!(self.stage, Stage::Facing(_))]).map(f32::from).collect()
    }

    pub(super) fn to_act(self) -> Option<Side> {
        match self.stage {
            Stage::Undealt => Some(Side::First),
            Stage::Open(side) | Stage::Facing(side) => Some(side),
            Stage::Folded(_) | Stage::Shown(_) => None,
        }
    }

    pub(super) fn choices(&self) -> &'static [Order] {
        match self.stage {
            Stage::Undealt => &[Order::Deal],
            Stage::Open(_) => &[Order::Check, Order::Bet],
            Stage::Facing(_) => &[Order::Fold, Order::Call],
            Stage::Folded(_) | Stage::Shown(_) => &[],
        }
    }

    pub(super) fn list(&self, menu: &mut Menu<Order>) {
        self.choices().iter().for_each(|&order| offer(menu, order));
    }

    pub(super) fn play(
        &mut self,
        side: Side,
        order: Order,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        if order == Order::Deal {
            let first = dice.roll_one(Throw::new(DEAL, 1, Side::First, 3))?;
            let second = dice.roll_one(Throw::new(DEAL, 1, Side::Second, 2))?;
            self.cards = [first, other_than(first, second == 2)];
            for side in Side::BOTH {
                events.emit(Event::Dealt { side, card: self.cards[side] });
            }
        } else {
            events.emit(Event::Said { side, order });
        }
        self.stage = match (order, side) {
            (Order::Deal, _) => Stage::Open(Side::First),
            (Order::Check, Side::First) => Stage::Open(Side::Second),
            (Order::Check, Side::Second) => Stage::Shown(1),
            (Order::Bet, _) => Stage::Facing(!side),
            (Order::Call, _) => Stage::Shown(2),
            _ => Stage::Folded(side),
        };
        if let Stage::Shown(_) = self.stage {
            events.emit(Event::Showed { cards: self.cards });
        }
        Ok(())
    }

    /// The chips that each side has won from the other.
    pub(super) fn points(&self) -> [i32; 2] {
        Side::BOTH.map(|side| match self.stage {
            Stage::Folded(loser) if loser != side => 1,
            Stage::Shown(chips) if self.cards[side] > self.cards[!side] => chips.into(),
            _ => 0,
        })
    }

    pub(super) fn outcome(&self) -> Outcome {
        Outcome::on_points(self.points())
    }

    pub(super) fn is_secret(&self) -> bool {
        !matches!(self.stage, Stage::Undealt | Stage::Shown(_))
    }

    pub(super) fn known_to(mut self, side: Side) -> Self {
        if self.is_secret() {
            self.cards[!side] = 0;
        }
        self
    }

    pub(super) fn redraw(&mut self, side: Side, rng: &mut Rng) {
        if self.is_secret() {
            self.cards[!side] = other_than(self.cards[side], rng.below(2) == 1);
        }
    }

    /// The chips that `side` should win, if either other card is as likely and a bet is called.
    pub(super) fn gain(&self, side: Side, order: Order) -> f32 {
        let edge = f32::from(self.cards[side]) - 2.0;
        match order {
            Order::Check => edge,
            Order::Bet | Order::Call => 2.0 * edge,
            Order::Fold => -1.0,
            _ => 0.0,
        }
    }

    pub(super) fn picture(&self, side: Side) -> String {
        match self.stage {
            Stage::Undealt => "The cards are yet to be dealt.".into(),
            _ => format!("You hold {}.", card_name(self.cards[side])),
        }
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let dealt = self.cards.iter().all(|card| (1..=3).contains(card));
        let sound = match self.stage {
            Stage::Undealt => self.cards == [0, 0],
            Stage::Shown(0 | 3..) => false,
            _ => dealt && self.cards[0] != self.cards[1],
        };
        ensure(sound, "the cards or the pot are impossible")
    }
}
