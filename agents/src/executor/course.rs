//! A plan in progress.

use super::{Post, Scheme};
use crate::study::Study;
use sandtable_engine::plan::{Duty, Plan, Task};
use sandtable_engine::{Concern, UnitId, View, Wargame};
use std::sync::Arc;

/// A plan, and how far each unit has come with it.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub(crate) scheme: Arc<Scheme>,
    /// The tasks that each unit has started, by its number.
    pub(crate) progress: Vec<u8>,
    pub(super) conduct: Conduct,
}

/// The planner expects two kinds of enemy that no plan describes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Conduct {
    Planned,
    /// Its doctrine takes every decision.
    Unplanned,
    /// It fires, and never moves.
    Inert,
}

/// The kind of errand that a task stands for, in a battle whose rules set errands.
pub(super) fn errand_for(task: &Task) -> Option<Concern> {
    match task.duty {
        _ if task.at.is_some() || !task.targets.is_empty() => None,
        Duty::Escort => Some(Concern::Guard),
        Duty::Hunt => Some(Concern::Raid),
        Duty::Screen => Some(Concern::Ambush),
        Duty::Ambush => Some(Concern::Waylay),
        _ => None,
    }
}

impl Course {
    pub(crate) fn new<G: Wargame>(plan: Plan, start: View<G>, study: &Study) -> Self {
        let progress = vec![0; start.board().most_units()];
        Self {
            scheme: Arc::new(Scheme::new(plan, start, study)),
            progress,
            conduct: Conduct::Planned,
        }
    }

    /// The same course, as far on, with its posts laid out afresh.
    pub(crate) fn relaid<G: Wargame>(&self, start: View<G>, study: &Study) -> Self {
        Self {
            scheme: Arc::new(Scheme::new(self.scheme.plan.clone(), start, study)),
            ..self.clone()
        }
    }

    pub(crate) fn unplanned(self) -> Self {
        Self { conduct: Conduct::Unplanned, ..self }
    }

    pub(crate) fn inert(self) -> Self {
        Self { conduct: Conduct::Inert, ..self }
    }

    /// The task that a unit is on, unless it has yet to start, and its post.
    pub(crate) fn task(&self, unit: UnitId) -> Option<(&Task, Option<&Post>)> {
        self.scheme.task(unit, usize::from(*self.progress.get(unit.index())?).checked_sub(1)?)
    }

    /// The task that a unit is on or waits for, and those after it.
    #[inline]
    pub(crate) fn tasks_ahead(&self, unit: UnitId) -> impl Iterator<Item = (&Task, Option<&Post>)> {
        let started = usize::from(self.progress[unit.index()]);
        (started.max(1) - 1..).map_while(move |number| self.scheme.task(unit, number))
    }

    /// The objective, or the kind of errand, that it gives each unit.
    #[inline]
    pub(crate) fn directions(&self) -> impl Iterator<Item = (Option<usize>, Option<Concern>)> {
        (0..self.progress.len() as u16).map(UnitId).map(|unit| {
            let concern = self.task(unit).and_then(|(task, _)| errand_for(task));
            (self.tasks_ahead(unit).find_map(|(_, post)| post?.objective), concern)
        })
    }
}
