//! What an attack is expected to do, and what any order is expected to cost.

use super::subject::Subject;
use crate::doctrine::terms::{Term, Terms};
use sandtable_engine::{Forecast, Picture, Posture, UnitInfo, Wargame};

/// The enemy's fire that an attack should stop: for the rest of the game by a kill, or for a turn by
/// a pin. Fire counts for more the farther it reaches.
pub(super) fn silencing(picture: &Picture, target: &UnitInfo, forecast: &Forecast) -> f32 {
    let part = |amount: f32| (amount / f32::from(target.strength.max(1))).min(1.0);
    let turns = part(forecast.kills) * picture.turns_left.min(4.0)
        + part(forecast.routs) * f32::from(!target.shaken);
    turns * target.fire * target.range.tens().min(3.0)
}

impl<G: Wargame> Subject<'_, G> {
    #[inline]
    pub(super) fn attack(&self, forecast: &Forecast, terms: &mut Terms) {
        let (situation, table) = (self.situation, self.view.board().terrain.table());
        let (unit, target) =
            (forecast.after.as_ref().unwrap_or(self.unit), situation.unit(forecast.target));
        let flight = match target {
            Some(target) if forecast.runs > 0.0 => {
                unit.loss_by_flight(target.footprint.centre, table)
            }
            _ => UnitInfo::ROUT,
        };
        let lost =
            (forecast.losses + flight * forecast.runs) / f32::from(self.unit.strength.max(1));
        terms[Term::Losses] = -lost * self.at_stake;
        let Some(target) = target else { return };

        let each = target.worth.max(0.1) * self.urgency(target, forecast) * self.scale;
        terms[Term::Kills] = forecast.kills * each;
        terms[Term::Rout] = forecast.routs * self.rout(unit, target, forecast) * each;
        if self.weighs(Term::Silence) {
            terms[Term::Silence] = silencing(situation, target, forecast) * self.scale;
        }
        if self.weighs(Term::Dislodge) {
            let killed = (forecast.kills / f32::from(target.strength.max(1))).min(1.0);
            terms[Term::Dislodge] = killed * self.dislodging(target) * self.scale;
        }
        if forecast.after.is_none() {
            return;
        }
        terms[Term::Assault] = forecast.wins;
        if self.weighs(Term::Restraint) {
            terms[Term::Restraint] = forecast.wins - 1.0;
        }
        if self.weighs(Term::Support) {
            let able =
                self.friends.iter().filter(|one| one.yet_to_move && self.can_reach(one, target));
            let help: f32 = able.map(|friend| friend.power()).sum();
            terms[Term::Support] = (help / target.power()).min(1.0) * (1.0 - forecast.wins);
        }
    }

    fn can_reach(&self, unit: &UnitInfo, target: &UnitInfo) -> bool {
        self.view.reach(unit, unit.gap(target)) >= 0.5
    }

    /// Fire goes first to those who are on us, or about to be.
    fn urgency(&self, target: &UnitInfo, forecast: &Forecast) -> f32 {
        let mut ours = self.friends.iter().chain([&self.unit]);
        match forecast.after {
            None if target.engaged => 2.0,
            None if target.may_charge() && ours.any(|friend| self.can_reach(target, friend)) => 1.4,
            _ if target.shaken => 0.8,
            _ => 1.0,
        }
    }

    /// What it is worth to drive the target off or pin it down.
    fn rout(&self, unit: &UnitInfo, target: &UnitInfo, forecast: &Forecast) -> f32 {
        let board = self.view.board();
        // Dispersed troops go to ground where they are. To turn that into a kill loses nothing, and
        // to pin the pinned gains little.
        if target.posture == Posture::Dispersed {
            return if target.shaken && forecast.routs > 0.0 { 0.5 } else { 1.0 };
        }
        let in_the_way = board.objectives.iter().any(|goal| goal.contains(target.footprint.centre));
        target.loss_by_flight(unit.footprint.centre, board.terrain.table())
            * if in_the_way { 1.0 + 4.0 / (1.0 + self.situation.turns_left) } else { 1.0 }
    }
}
