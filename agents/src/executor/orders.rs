//! One unit's order: chores, then attacks, then transport, then its move.

use super::Why;
use super::unit::Subject;
use sandtable_engine::{Action, Arm, Picture, Presence, Wargame};

impl<G: Wargame> Subject<'_, G> {
    /// The order of a unit whose `deeds` these are.
    #[inline]
    pub(super) fn order(
        &self,
        deeds: &[Action<G::Order>],
        may_move: bool,
        picture: &mut Picture,
    ) -> (G::Order, Why) {
        let unit = self.unit;
        if unit.presence == Presence::Waiting {
            return self.set_up(deeds);
        }
        if unit.arm == Arm::Boat {
            return self.sail(deeds).unwrap_or((self.hold, Why::Waits));
        }
        if let Some(chore) = self.chore(deeds, picture) {
            return chore;
        }
        let charge = may_move.then(|| self.best_charge(deeds)).flatten();
        if let Some(charge) = charge {
            return (charge.order, Why::Charges(charge.target.id));
        }
        let refusal = match self.best_shot(deeds) {
            (Some(shot), _) => match self.objection_to(&shot) {
                None => return (shot.order, Why::Fires(shot.target.id)),
                Some(why) => why,
            },
            (None, true) => Why::HoldsFire,
            (None, false) => Why::NoGoodShot,
        };
        if !may_move {
            return (self.hold, refusal);
        }
        if unit.shaken && self.troops.dispersed {
            return (self.hold, Why::Shaken);
        }
        if let Some(choice) =
            self.ferry(deeds).or_else(|| self.embark(deeds)).or_else(|| self.go_to_work())
        {
            return choice;
        }
        if let Some(carrier) = self.lift() {
            return (self.hold, Why::AwaitsALift(carrier.id));
        }
        let wanted = self.footing(self.manoeuvre());
        match (self.order_for(&wanted), wanted.goal) {
            (Some(order), _) => (order, wanted.why),
            (None, Some(_)) => (self.hold, if unit.shaken { Why::Shaken } else { Why::HeldUp }),
            (None, None) => match self.dig(deeds).filter(|_| wanted.why == Why::AtPost) {
                Some(order) => (order, Why::Digs),
                None => (self.hold, wanted.why),
            },
        }
    }
}
