//! Who holds each objective, what it pays, and when a game of turns is over.

use crate::bounded::Bounded;
use crate::geometry::Point;
use crate::{Board, Goal, Side};

/// No scenario within the limits can score more.
pub(crate) const MOST_POINTS: i32 = 1_000_000_000;

/// How things stand as a turn ends.
#[derive(Clone, Copy)]
pub(crate) struct Reckoning {
    pub(crate) goes_on: bool,
    /// A side left alone on the field. It takes all the ground, for all the turns that remain.
    pub(crate) master: Option<Side>,
    turns_left: i32,
}

/// What settling an objective brought about.
pub(crate) enum Award {
    Took { objective: u8, side: Side },
    Scored { objective: u8, side: Side, points: i32 },
}

impl Board {
    pub(crate) fn first_holders(&self) -> Bounded<Option<Side>> {
        Bounded::filled(self.objectives.iter().map(|objective| match objective.goal {
            Goal::Hold { held_by, .. } => held_by,
            Goal::Exit { .. } => None,
        }))
    }

    /// The number of each of a side's exits, and what it pays for each unit of strength.
    fn exits(&self, own: Side) -> impl Iterator<Item = (u8, i32)> {
        (0..).zip(&self.objectives).filter_map(move |(number, objective)| match objective.goal {
            Goal::Exit { side, each } if side == own => Some((number, each)),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn exit_at(&self, own: Side, point: Point) -> Option<(u8, i32)> {
        self.exits(own).find(|&(number, _)| self.objectives[usize::from(number)].contains(point))
    }

    pub(crate) fn best_exit(&self, own: Side) -> Option<(u8, i32)> {
        self.exits(own).max_by_key(|&(_, each)| each)
    }

    /// A bit for each objective that one of `units` is on.
    pub(crate) fn occupied(&self, units: impl Iterator<Item = Point>) -> u16 {
        units.fold(0, |bits, at| {
            let on = |bits, (number, objective): (u16, &crate::Objective)| {
                bits | u16::from(objective.contains(at)) << number
            };
            (0..).zip(&self.objectives).fold(bits, on)
        })
    }

    /// `in_play` says which sides have troops left at the end of `turn`.
    pub(crate) fn reckon(&self, turn: u16, in_play: [bool; 2]) -> Reckoning {
        let turns_left = i32::from(self.turns - turn);
        Reckoning {
            goes_on: turns_left > 0 && in_play == [true, true],
            master: Side::BOTH.into_iter().find(|&side| in_play[side] && !in_play[!side]),
            turns_left,
        }
    }

    /// Gives each objective to a side that is alone `present` on it, and pays its holder.
    pub(crate) fn settle(
        &self,
        Reckoning { goes_on, master, turns_left }: Reckoning,
        present: [u16; 2],
        holders: &mut [Option<Side>],
        totals: &mut [i32; 2],
        mut tell: impl FnMut(Award),
    ) {
        for ((objective, ground), holder) in (0..).zip(&self.objectives).zip(holders) {
            let Goal::Hold { at_end, each_turn, .. } = ground.goal else { continue };
            let alone = |&side: &Side| (present[side] & !present[!side]) >> objective & 1 == 1;
            let taker = master.or(Side::BOTH.into_iter().find(alone));
            if let Some(side) = taker.filter(|_| taker != *holder) {
                *holder = taker;
                tell(Award::Took { objective, side });
            }
            let points = if goes_on { each_turn } else { each_turn * (1 + turns_left) + at_end };
            if let Some(side) = holder.filter(|_| points > 0) {
                totals[side] += points;
                tell(Award::Scored { objective, side, points });
            }
        }
    }
}
