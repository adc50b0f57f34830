//! The heart of a rule set: who decides, which orders are legal, and what follows from each.

use super::{Battle, Order, OwnOrder, Parts, Umpire};
use crate::{Menu, Refusal, Throw, UnitId};

/// The run of play.
pub trait Sequencing: Parts<Order: OwnOrder> {
    /// All that judging a legal order worked out.
    type Plan;

    /// The one checker, for people and menus alike. It goes by what the side to act knows.
    fn judge(game: &Battle<Self>, order: &Order<Self>) -> Result<Self::Plan, Refusal>;

    /// Carries out an order that has been judged, and plays on to the next decision.
    fn carry_out(
        game: &mut Battle<Self>,
        order: &Order<Self>,
        plan: Self::Plan,
        umpire: &mut Umpire<Self::Event>,
    ) -> Result<(), Throw>;

    /// Fills an empty menu for the next decision.
    fn list(game: &Battle<Self>, menu: &mut Menu<Order<Self>>);

    /// Fills one for any unit of the side to act, if it has anything to decide now.
    fn list_for(game: &Battle<Self>, unit: UnitId, menu: &mut Menu<Order<Self>>);

    /// An umpire's leave lasts for one order. This one has been accepted.
    fn spend_leave(game: &mut Battle<Self>, _order: &Order<Self>) {
        game.state.rulings.order_given();
    }

    /// The side that is moving against the clock, if one is, and the minutes that it was given.
    fn minutes_to_move(_game: &Battle<Self>) -> Option<(crate::Side, u8)> {
        None
    }
}
