//! The moves and events of all three games.

use crate::{Intent, Key, Menu, Side};
use serde::{Deserialize, Serialize};

/// A move in one of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Order {
    /// Connect Four: drop a disc.
    Drop {
        /// From 1 to 7.
        column: u8,
    },
    /// Pig: roll the die.
    Roll,
    /// Pig: bank the turn's total.
    Hold,
    /// Kuhn poker: ante, and deal.
    Deal,
    /// Kuhn poker: do not bet.
    Check,
    /// Kuhn poker: bet a chip.
    Bet,
    /// Kuhn poker: match the bet.
    Call,
    /// Kuhn poker: give up the pot.
    Fold,
}

impl Order {
    /// Keys and digests are made of this, so it must never change.
    #[inline]
    pub(super) fn number(self) -> u16 {
        match self {
            Self::Drop { column } => column.into(),
            Self::Roll => 8,
            Self::Hold => 9,
            Self::Deal => 10,
            Self::Check => 11,
            Self::Bet => 12,
            Self::Call => 13,
            Self::Fold => 14,
        }
    }
}

#[inline]
pub(super) fn offer(menu: &mut Menu<Order>, order: Order) {
    menu.offer(Key::new(None, Intent::Play, order.number(), 0), order);
}

/// Something that happened in one of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Event {
    /// A disc fell.
    Dropped { side: Side, column: u8 },
    /// The die was rolled.
    Rolled { side: Side, face: u8 },
    /// A turn's total was banked, which makes `total` in all.
    Banked { side: Side, total: u8 },
    /// A card was dealt: 1 to 3 for jack, queen and king, or 0 for one that is not seen.
    Dealt { side: Side, card: u8 },
    /// A player checked, bet, called or folded.
    Said { side: Side, order: Order },
    /// Both cards were shown.
    Showed { cards: [u8; 2] },
}

/// Room for the squares of Connect Four.
pub(super) type Tokens = arrayvec::ArrayVec<f32, 42>;
