//! Connect Four on seven columns of six, as two bitboards.

use super::moves::{Event, Order, Tokens, offer};
use crate::battlefield::ensure;
use crate::{Menu, Outcome, Refusal, Rng, Side, Sink};
use serde::{Deserialize, Serialize};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;
/// A column's bits run upward, and end in one that stays empty, so that no line wraps round.
const STRIDE: u8 = ROWS + 1;
const BOTTOM: u64 = 0x0408_1020_4081;
const GRID: u64 = BOTTOM * ((1 << ROWS) - 1);

const NO_COLUMN: Refusal = Refusal::new(0, "the columns are numbered from 1 to 7");
const FULL: Refusal = Refusal::new(0, "that column is full");

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ConnectFour {
    discs: [u64; 2],
    played: u8,
    winner: Option<Side>,
}

#[inline]
fn has_four(discs: u64) -> bool {
    let fours = |step: u8| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step)
    };
    fours(1) | fours(STRIDE - 1) | fours(STRIDE) | fours(STRIDE + 1) != 0
}

/// The squares, taken or not, at which one more disc would make four.
#[inline]
fn threats(discs: u64) -> u64 {
    let along = |step: u8| {
        let (before, after) = (discs << step, discs >> step);
        before & discs << (2 * step) & (discs << (3 * step) | after)
            | after & discs >> (2 * step) & (discs >> (3 * step) | before)
    };
    (discs << 1 & discs << 2 & discs << 3 | along(STRIDE - 1) | along(STRIDE) | along(STRIDE + 1))
        & GRID
}

impl ConnectFour {
    /// Column by column, from the bottom: 1 for its own disc, and -1 for the enemy's.
    pub(super) fn tokens(&self, side: Side) -> Tokens {
        let squares =
            (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| column * STRIDE + row));
        let has = |side: Side, square: u8| (self.discs[side] >> square & 1) as f32;
        squares.map(|square| has(side, square) - has(!side, square)).collect()
    }

    #[inline]
    fn mover(&self) -> Side {
        Side::BOTH[usize::from(self.played & 1)]
    }

    /// The square that a disc would fall to; none if the column is full.
    #[inline]
    fn landing(&self, column: u8) -> u64 {
        ((self.discs[0] | self.discs[1]) + BOTTOM) & ((1 << ROWS) - 1) << ((column - 1) * STRIDE)
    }

    #[inline]
    pub(super) fn to_act(self) -> Option<Side> {
        (self.winner.is_none() && self.played < COLUMNS * ROWS).then(|| self.mover())
    }

    pub(super) fn turn(&self) -> u16 {
        1 + u16::from(self.played / 2)
    }

    #[inline]
    pub(super) fn list(&self, menu: &mut Menu<Order>) {
        let open = (1..=COLUMNS).filter(|&column| self.landing(column) != 0);
        open.for_each(|column| offer(menu, Order::Drop { column }));
    }

    /// Draws until it finds a column that is open, as there must be.
    #[inline]
    pub(super) fn any_column(&self, rng: &mut Rng) -> Order {
        loop {
            let column = 1 + rng.below(COLUMNS.into()) as u8;
            if self.landing(column) != 0 {
                return Order::Drop { column };
            }
        }
    }

    /// The winner, if each side wins when it can, blocks when it must, and otherwise plays by lot, but not
    /// under a square that would win for the other.
    #[inline]
    pub(super) fn play_out(&self, rng: &mut Rng) -> Option<Side> {
        if self.winner.is_some() {
            return self.winner;
        }
        let mut mover = self.mover();
        let (mut ours, mut theirs) = (self.discs[mover], self.discs[!mover]);
        let (mut wins, mut losses) = (threats(ours), threats(theirs));
        loop {
            let open = ((ours | theirs) + BOTTOM) & GRID;
            if open == 0 || open & wins != 0 {
                return (open != 0).then_some(mover);
            }
            let onward = !0 << (usize::from(STRIDE) * rng.below(COLUMNS.into()));
            let narrowed =
                |squares: u64, to: u64| if squares & to == 0 { squares } else { squares & to };
            let choices = [losses, !(losses >> 1), onward].into_iter().fold(open, narrowed);
            (ours, theirs) = (theirs, ours | choices & choices.wrapping_neg());
            (mover, wins, losses) = (!mover, losses, threats(theirs));
        }
    }

    #[inline]
    pub(super) fn check(&self, column: u8) -> Result<(), Refusal> {
        NO_COLUMN.when(!(1..=COLUMNS).contains(&column))?;
        FULL.when(self.landing(column) == 0)
    }

    #[inline]
    pub(super) fn play(&mut self, column: u8, events: &mut impl Sink<Event>) {
        let side = self.mover();
        self.discs[side] |= self.landing(column);
        self.played += 1;
        self.winner = has_four(self.discs[side]).then_some(side);
        events.emit(Event::Dropped { side, column });
    }

    #[inline]
    pub(super) fn points(&self) -> [i32; 2] {
        Side::BOTH.map(|side| i32::from(self.winner == Some(side)))
    }

    #[inline]
    pub(super) fn outcome(&self) -> Outcome {
        Outcome::on_points(self.points())
    }

    /// A win, then a block, then the middle.
    pub(super) fn gain(&self, column: u8) -> f32 {
        let wins = |side: Side| has_four(self.discs[side] | self.landing(column));
        match self.mover() {
            side if wins(side) => 1.0,
            side if wins(!side) => 0.5,
            _ => 0.01 * f32::from(4 - column.abs_diff(4)),
        }
    }

    pub(super) fn picture(&self) -> String {
        let square = |row: u8, column: u8| match self
            .discs
            .map(|discs| discs >> (column * STRIDE + row) & 1)
        {
            [1, _] => " R",
            [_, 1] => " Y",
            _ => " .",
        };
        let line = |row| (0..COLUMNS).map(|column| square(row, column)).collect::<String>() + "\n";
        (0..ROWS).rev().map(line).collect::<String>() + " 1 2 3 4 5 6 7"
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let ([first, second], all) = (self.discs, self.discs[0] | self.discs[1]);
        ensure(first & second == 0 && all & !GRID == 0, "a disc is out of place")?;
        ensure((all + BOTTOM) & all == 0, "a disc is floating")?;
        let played = u32::from(self.played);
        let counts = self.discs.map(u64::count_ones);
        ensure(counts == [played.div_ceil(2), played / 2], "the sides have not played in turn")?;
        let agrees = |side| has_four(self.discs[side]) == (self.winner == Some(side));
        ensure(Side::BOTH.into_iter().all(agrees), "the winner is not the side with four")
    }
}

#[test]
fn a_threat_is_a_square_that_makes_four_and_a_playout_takes_it() {
    let (mut rng, mut wins) = (Rng::new(1), 0);
    for _ in 0..200 {
        let mut game = ConnectFour::default();
        while let Some(side) = game.to_act() {
            let (discs, taken) = (game.discs[side], game.discs[0] | game.discs[1]);
            let free = (0..64).map(|bit| 1 << bit).filter(|square| square & GRID & !taken != 0);
            assert_eq!(
                threats(discs) & !taken,
                free.filter(|it| has_four(discs | it)).sum::<u64>()
            );
            if (1..=COLUMNS).any(|column| has_four(discs | game.landing(column))) {
                assert_eq!(game.play_out(&mut rng), Some(side));
                wins += 1;
            }
            let Order::Drop { column } = game.any_column(&mut rng) else { unreachable!() };
            game.play(column, &mut ());
        }
        assert_eq!(game.play_out(&mut rng), game.winner);
    }
    assert!(wins > 200);
}
