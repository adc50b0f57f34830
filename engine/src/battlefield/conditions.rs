//! Whether a condition holds, and the tallies of losses and exits that it goes by.

use super::{Battle, Scoring};
use crate::plan::Condition;
use crate::story::Departure;
use crate::{Side, UnitId};

/// When a condition is judged, and by whom.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) turn: u16,
    /// The side whose hidden units count. The umpire goes by what both sides can see.
    pub(super) viewer: Option<Side>,
    pub(super) ending: bool,
    /// A side that is alone on the field, and so is taken to bring all its troops off.
    pub(super) marched: Option<Side>,
}

/// The worth of some troops: all that they had, and what has become of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) full: u32,
    left: u32,
    exited: u32,
    withdrawn: u32,
}

impl Tally {
    pub(super) fn lost(self) -> f32 {
        let kept = self.left + self.exited + self.withdrawn;
        self.full.saturating_sub(kept) as f32 / self.full.max(1) as f32
    }

    pub(super) fn exited(self) -> f32 {
        self.exited as f32 / self.full.max(1) as f32
    }
}

impl<R: Scoring> Battle<R> {
    pub(super) fn now(&self, viewer: Option<Side>) -> Moment {
        Moment { turn: self.state.turn, viewer, ending: false, marched: None }
    }

    /// A side's bodies that belong to these whole units, or all of them if none is named.
    pub(super) fn bodies<'a>(
        &'a self,
        side: Side,
        units: &'a [UnitId],
    ) -> impl Iterator<Item = UnitId> + 'a {
        let board = &self.fixed.board;
        self.ids_of(side)
            .filter(move |&body| units.is_empty() || units.contains(&board.whole_of(body)))
    }

    fn departure(&self, unit: UnitId) -> Departure {
        self.state.tale.as_ref().map(|tale| tale.departure(unit)).unwrap_or_default()
    }

    /// Those who have yet to arrive count for nothing.
    pub(super) fn tally(&self, side: Side, units: &[UnitId], moment: Moment) -> Tally {
        let mut tally = Tally::default();
        for body in self.bodies(side, units) {
            tally.left += self.worth(body, self.state[body].size());
            if self.fixed.board.whole_of(body) == body && !self.is_awaited(body) {
                let gone = self.departure(body);
                tally.full += self.worth(body, super::Strength::total(self.profile(body).full));
                tally.exited += self.worth(body, gone.exited);
                tally.withdrawn += self.worth(body, gone.withdrawn);
            }
        }
        if units.is_empty() {
            tally.withdrawn = self.state.spared[side].saturating_sub(tally.exited);
        }
        if moment.marched == Some(side) {
            tally.exited += std::mem::take(&mut tally.left);
        }
        tally
    }

    /// The share of its worth that a side has lost. Troops that were brought off are not lost.
    pub(crate) fn share_lost(&self, side: Side) -> f32 {
        self.tally(side, &[], self.now(None)).lost()
    }

    /// Whether something is so of each of these units, and one at least has come. Those that a lot has left
    /// behind are passed over.
    fn each_has(&self, units: &[UnitId], so: impl Fn(UnitId) -> bool) -> bool {
        let is_past =
            |event| self.state.tale.as_ref().is_some_and(|it| it.progress(event).times > 0);
        let stayed = |unit| self.fixed.story.entrance(unit).is_some_and(is_past);
        units.iter().any(|&unit| !self.is_awaited(unit))
            && units.iter().all(|&unit| if self.is_awaited(unit) { stayed(unit) } else { so(unit) })
    }

    pub(super) fn holds_at(&self, condition: &Condition, moment: Moment) -> bool {
        let (board, (simple, among)) = (&self.fixed.board, condition.unnarrowed());
        let tally = |unit| self.tally(board.side_of(unit), &[unit], moment);
        match *simple {
            Condition::Turn(turn) => moment.turn >= turn,
            Condition::Holds(side, objective) => {
                self.state.holders.get(objective) == Some(&Some(side))
            }
            Condition::Reaches(side, site) => self.bodies(side, among).any(|unit| {
                // A passenger is where its carrier is.
                let carrier = self.state[unit].lift.filter(|_| !self.state[unit].is_placed());
                let body = &self.state[carrier.filter(|_| !among.is_empty()).unwrap_or(unit)];
                let is_known = body.on_table() || (body.is_hidden() && moment.viewer == Some(side));
                is_known && body.size() > 0 && site.contains(board, body.at())
            }),
            Condition::Lost(side, share) => self.tally(side, among, moment).lost() >= share,
            Condition::Exited(side, share) => self.tally(side, among, moment).exited() >= share,
            Condition::Lead(side, lead) => {
                self.state.points[side] - self.state.points[!side] >= lead
            }
            Condition::Escaped(ref units) => self.each_has(units, |unit| tally(unit).exited > 0),
            Condition::Destroyed(ref units) => {
                self.each_has(units, |unit| tally(unit).lost() >= 1.0)
            }
            Condition::Killed(ref units) => self.each_has(units, |unit| {
                let is_led = |body| self.state[body].size() > 0 && R::is_led(self, body);
                !self.departure(unit).led && !self.bodies(board.side_of(unit), &[unit]).any(is_led)
            }),
            Condition::Wrecked(number) => {
                let features = board.terrain.features();
                features.get(number).is_some_and(|feature| {
                    let alike = features[..number].iter().filter(|it| it.kind == feature.kind);
                    R::WRECKS.contains(&feature.kind)
                        && R::is_wrecked(self, feature.kind, alike.count())
                })
            }
            Condition::After(event, wait) => self.state.tale.as_ref().is_some_and(|tale| {
                let first = tale.progress(event).first;
                first > 0 && moment.turn >= first.saturating_add(wait)
            }),
            Condition::AtEnd => moment.ending,
            Condition::Among(_, ref inner) => self.holds_at(inner, moment),
            Condition::All(ref all) => all.iter().all(|each| self.holds_at(each, moment)),
            Condition::Any(ref any) => any.iter().any(|each| self.holds_at(each, moment)),
            Condition::Not(ref other) => !self.holds_at(other, moment),
        }
    }
}
