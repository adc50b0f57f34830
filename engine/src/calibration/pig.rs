//! Pig, for two: roll to add to the turn's total, lose it on a 1, or hold and bank it.
//!
//! A turn opens with a roll, so that no game goes on for ever, and reaching the goal wins at once.
//! Neither changes the best play.

use super::moves::{Event, Order, Tokens, offer};
use crate::battlefield::ensure;
use crate::{Dice, Menu, Outcome, Purpose, Refusal, Side, Sink, Throw};
use serde::{Deserialize, Serialize};

const GOAL: u8 = 100;
const ROLL: Purpose = Purpose::new(1, "the turn's total");
const NOTHING_TO_BANK: Refusal = Refusal::new(0, "a turn opens with a roll");

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pig {
    banked: [u8; 2],
    at_risk: u8,
    /// The turns that have ended, of both sides.
    passed: u16,
}

impl Pig {
    /// Its own bank, the enemy's, and the turn's total.
    pub(super) fn tokens(&self, side: Side) -> Tokens {
        let totals = [self.banked[side], self.banked[!side], self.at_risk];
        totals.into_iter().map(|total| f32::from(total.min(GOAL)) / f32::from(GOAL)).collect()
    }

    #[inline]
    fn mover(&self) -> Side {
        Side::BOTH[usize::from(self.passed & 1)]
    }

    #[inline]
    pub(super) fn to_act(self) -> Option<Side> {
        (self.banked[0].max(self.banked[1]) < GOAL).then(|| self.mover())
    }

    pub(super) fn turn(&self) -> u16 {
        1 + self.passed / 2
    }

    #[inline]
    pub(super) fn list(&self, menu: &mut Menu<Order>) {
        if self.at_risk > 0 {
            offer(menu, Order::Hold);
        }
        offer(menu, Order::Roll);
    }

    #[inline]
    pub(super) fn check_hold(&self) -> Result<(), Refusal> {
        NOTHING_TO_BANK.when(self.at_risk == 0)
    }

    #[inline]
    pub(super) fn roll(
        &mut self,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let side = self.mover();
        let throw = Throw { count: self.at_risk.into(), ..Throw::new(ROLL, self.turn(), side, 6) };
        let face = dice.roll_one(throw)?;
        events.emit(Event::Rolled { side, face });
        if face == 1 {
            self.pass();
        } else {
            self.at_risk += face;
            if self.banked[side] + self.at_risk >= GOAL {
                self.hold(events);
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn hold(&mut self, events: &mut impl Sink<Event>) {
        let side = self.mover();
        self.banked[side] += self.at_risk;
        events.emit(Event::Banked { side, total: self.banked[side] });
        self.pass();
    }

    #[inline]
    fn pass(&mut self) {
        (self.at_risk, self.passed) = (0, self.passed.wrapping_add(1));
    }

    #[inline]
    pub(super) fn fingerprint(&self) -> u64 {
        u32::from_le_bytes([self.banked[0], self.banked[1], self.at_risk, self.mover() as u8])
            .into()
    }

    pub(super) fn points(&self) -> [i32; 2] {
        self.banked.map(i32::from)
    }

    pub(super) fn outcome(&self) -> Outcome {
        Outcome::on_points(self.points())
    }

    /// What one more roll adds on average, which is nothing once 20 are at risk.
    pub(super) fn gain_of_rolling(&self) -> f32 {
        (19.5 - f32::from(self.at_risk)) / 6.0
    }

    pub(super) fn picture(&self) -> String {
        let (own, other) = (self.banked[self.mover()], self.banked[!self.mover()]);
        format!("You have banked {own} against {other}, with {} at risk.", self.at_risk)
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let reached = u16::from(self.banked[self.mover()]) + u16::from(self.at_risk);
        ensure(reached < GOAL.into(), "the side to roll has won already")?;
        ensure(self.banked[!self.mover()] < GOAL + 6, "a score is out of reach")
    }
}
