//! What an agent with a plan remembers between decisions, and the notes that let it take up again from
//! a record. Each order's notes hold only what has changed.

use crate::executor::Course;
use crate::planner::{Beliefs, Ground};
use sandtable_engine::plan::{Notes, Plan, Task};
use sandtable_engine::{Board, Side, UnitId, Wargame};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<(u16, Beliefs)>,
    /// Units, and the tasks that each has now started.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    started: Vec<(usize, u8)>,
}

#[derive(Default)]
pub(super) struct Diary {
    /// The turn in which it will think about its plan again, once it has one.
    pub(super) next_review: Option<u16>,
    pub(super) beliefs: Beliefs,
    /// The progress as the notes so far tell it.
    progress: Vec<u8>,
    notes: Notes,
    memory: Memory,
}

impl Diary {
    /// Begins the notes of a decision.
    pub(super) fn turn_the_page(&mut self, course: &Course) {
        (self.notes, self.memory) = Default::default();
        self.progress.clone_from(&course.progress);
    }

    pub(super) fn reviewed(&mut self, next: u16, beliefs: Beliefs) {
        self.memory.review = Some((next, beliefs.clone()));
        (self.next_review, self.beliefs) = (Some(next), beliefs);
    }

    pub(super) fn took_up(&mut self, plan: &Plan, why: String) {
        (self.notes.plan, self.notes.why) = (Some(plan.clone()), why);
        self.progress.fill(0);
    }

    /// Ends the notes of a decision.
    pub(super) fn close(&mut self, course: &Course) {
        let progress = course.progress.iter().copied().enumerate();
        self.memory.started =
            progress.filter(|&(unit, started)| self.progress[unit] != started).collect();
    }

    pub(super) fn notes(&self) -> Option<Notes> {
        let memory = Some(&self.memory).filter(|&memory| *memory != Memory::default());
        let notes = Notes { memory: serde_json::to_value(memory).ok()?, ..self.notes.clone() };
        (notes != Notes::default()).then_some(notes)
    }

    /// Notes come from a file. Whatever makes no sense in them is passed over.
    pub(super) fn read<G: Wargame>(
        notes: &[&Notes],
        ground: &Ground<G>,
        side: Side,
    ) -> (Self, Course) {
        let since = notes.iter().rposition(|notes| notes.plan.is_some());
        let plan = since.and_then(|since| notes[since].plan.clone());
        let (mut diary, mut course) =
            (Self::default(), ground.course(plan.unwrap_or_default(), side));
        for (place, notes) in notes.iter().enumerate() {
            let memory = Memory::deserialize(&notes.memory).unwrap_or_default();
            if let Some((next, beliefs)) = memory.review.filter(|_| since.is_some()) {
                (diary.next_review, diary.beliefs) = (Some(next), beliefs);
            }
            for (unit, started) in memory.started.into_iter().filter(|_| Some(place) >= since) {
                course.progress.get_mut(unit).into_iter().for_each(|progress| *progress = started);
            }
        }
        (diary, course)
    }
}

/// Each unit's task, as the notes of one side's agent tell it.
#[derive(Default)]
pub struct Duties {
    plan: Plan,
    started: BTreeMap<usize, u8>,
}

impl Duties {
    /// Only the part of some notes that this reads, if they have any.
    pub fn gist(notes: Notes) -> Option<Notes> {
        let memory =
            Memory { review: None, ..Memory::deserialize(&notes.memory).unwrap_or_default() };
        let memory = Some(memory).filter(|memory| !memory.started.is_empty());
        let notes = Notes { memory: serde_json::to_value(memory).ok()?, ..notes };
        (notes != Notes::default()).then_some(notes)
    }

    /// Takes in the next notes.
    pub fn read(&mut self, notes: &Notes) {
        if let Some(plan) = &notes.plan {
            *self = Self { plan: plan.clone(), started: BTreeMap::new() };
        }
        self.started.extend(Memory::deserialize(&notes.memory).unwrap_or_default().started);
    }

    /// The task that a unit is on, if it has begun one.
    pub fn task(&self, board: &Board, unit: UnitId) -> Option<&Task> {
        let whole = board.whole_of(unit);
        let group = self.plan.groups.iter().find(|group| group.units.contains(&whole))?;
        let started = [unit, whole].iter().filter_map(|it| self.started.get(&it.index())).max()?;
        group.tasks.get(usize::from(*started).checked_sub(1)?)
    }
}
