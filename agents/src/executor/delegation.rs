//! What the executor leaves to the side's doctrine: stores, the rules' own errands, and the fights of
//! troops who have a free hand.

use super::course::{Conduct, errand_for};
use super::scheme::Freedom;
use super::unit::Subject;
use super::{Executor, Why};
use sandtable_engine::geometry::Distance;
use sandtable_engine::plan::{Duty, Task};
use sandtable_engine::{Action, Arm, Presence, Rng, UnitId, UnitInfo, View, Wargame};

/// A decision by the doctrine takes about as long as this many of the executor's own.
const DOCTRINE_WORK: u32 = 3;

impl<G: Wargame> Executor<G> {
    /// The rules' own errands take the place of a task that names no place and no target.
    #[inline]
    pub(super) fn has_errand(&self, unit: UnitId) -> bool {
        self.has_mission
            && self.course.task(unit).is_none_or(|(task, _)| errand_for(task).is_some())
            && (self.course.progress[unit.index()] > 0 || self.course.scheme.group(unit).is_none())
    }

    /// Whether a unit's next order is the doctrine's to give. A truck goes by its passenger's task.
    #[inline]
    pub(super) fn delegates(&self, view: View<G>, unit: &UnitInfo) -> bool {
        let (scheme, leader) = (
            &self.course.scheme,
            unit.lift.filter(|_| unit.arm == Arm::Carrier).unwrap_or(unit.id),
        );
        let is_free = match self.course.task(leader) {
            Some((task, _)) => {
                scheme.is_free(task)
                    && !(task.duty == Duty::Exit
                        && Subject::new(&self.field(view), unit).must_leave_now())
            }
            // Troops who arrive with no orders march to the sound of the guns.
            None => {
                let ferries = unit.arm == Arm::Carrier && scheme.freedom != Freedom::None;
                scheme.group(leader).is_none() && (ferries || self.study.is_late[leader.index()])
            }
        };
        let is_placed = unit.presence == Presence::Waiting
            && scheme.group(leader).is_some_and(|group| group.set_up.is_some());
        self.course.conduct != Conduct::Inert
            && (is_free && !is_placed
                || self.has_errand(unit.id)
                || self.fights_by_doctrine && self.is_in_a_fight(view, unit))
    }

    /// Whether it is the last turn, and some troops are bound for an exit.
    #[inline]
    pub(super) fn is_the_last_chance_to_leave(&self, view: View<G>) -> bool {
        let mut tasks = self.course.scheme.plan.groups.iter().flat_map(|group| &group.tasks);
        view.standing().turn >= view.board().turns && tasks.any(|task| task.duty == Duty::Exit)
    }

    /// Has the doctrine send each unit to the objective, or on the errand, that the plan gives it.
    pub(crate) fn brief_the_doctrine(&mut self) {
        self.doctrine.direct(self.course.directions());
    }

    /// Whether a unit could attack, or be attacked, after going so far. It must have just decided.
    pub(crate) fn is_in_contact(&self, view: View<G>, unit: &UnitInfo, stride: Distance) -> bool {
        let reach =
            |one: &UnitInfo| one.range.max(if one.charges { one.rush } else { Distance::ZERO });
        let is_near = |enemy: &UnitInfo| unit.gap(enemy) <= reach(unit).max(reach(enemy)) + stride;
        unit.presence != Presence::Waiting && self.field(view).enemies().any(is_near)
    }

    /// Troops who are on their way round, or waiting for those who are, go on to their attack once they are
    /// engaged.
    pub(super) fn end_a_march_in_contact(&mut self, view: View<G>, unit: &UnitInfo) {
        while self.course.task(unit.id).is_some_and(|(task, _)| task.duty == Duty::March)
            && self
                .course
                .scheme
                .task(unit.id, self.course.progress[unit.id.index()].into())
                .is_some()
            && self.is_in_contact(view, unit, Distance::ZERO)
        {
            self.course.progress[unit.id.index()] += 1;
        }
    }

    /// Whether it is setting up or in contact, and on a task that leaves the fighting to it.
    fn is_in_a_fight(&self, view: View<G>, unit: &UnitInfo) -> bool {
        let fights = |(task, _): (&Task, _)| {
            !matches!(task.duty, Duty::March | Duty::Reserve) && task.fire_within.is_none()
        };
        self.course.task(unit.id).is_some_and(fights)
            && (unit.presence == Presence::Waiting || self.is_in_contact(view, unit, unit.pace))
    }

    /// Whether an action on the menu keeps to the plan's orders. It must have just decided.
    pub(crate) fn allows(&self, view: View<G>, action: &Action<G::Order>) -> bool {
        let Some(unit) = action.key.unit.and_then(|unit| view.unit(unit)) else { return true };
        Subject::new(&self.field(view), &unit).allows(action)
    }

    #[inline]
    pub(super) fn by_doctrine(&mut self, view: View<G>, rng: &mut Rng) -> (G::Order, Why) {
        self.brief_the_doctrine();
        view.menu(&mut self.menu);
        // Where a card is one unit's whole turn, the doctrine weighs the menu of each that could have it.
        let is_for_a_card = view.board().turnless && self.menu.iter().any(super::is_choosing);
        self.work += DOCTRINE_WORK * if is_for_a_card { 2 * self.menu.len() as u32 } else { 1 };
        let action = self.menu[self.doctrine.pick(view, &self.menu, rng)];
        self.subject = action.key.unit;
        (action.order, Why::Doctrine)
    }
}
