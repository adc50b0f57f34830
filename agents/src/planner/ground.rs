//! The battle before it began, as one side knows it, and what was made of that.

use crate::executor::{Course, Executor};
use crate::study::Study;
use sandtable_engine::plan::Plan;
use sandtable_engine::{Rng, Side, UnitId, View, Wargame};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Ground<G> {
    pub(crate) start: G,
    /// The same on the table as it is now, with all who are known to have joined it or to be on their way.
    mustered: G,
    /// The [`news`] that this was made from.
    news: [u64; 2],
    pub(crate) study: Arc<Study>,
    /// For each side, the course of leaving everything to its doctrine.
    pub(crate) adaptive: [Course; 2],
    /// The work of one whole game between those, once a planner has measured it.
    pub(crate) length: u64,
}

/// A bit for each event that a side knows of, and one for each that has changed the table.
fn news<G: Wargame>(view: View<G>) -> [u64; 2] {
    view.prospects().fold([0; 2], |[known, changes], it| {
        let has_changed = it.progress.times > 0 && it.event.changes_the_table();
        [known | 1 << it.progress.event, changes | u64::from(has_changed) << it.progress.event]
    })
}

impl<G: Wargame> Ground<G> {
    pub(crate) fn new(start: View<G>) -> Self {
        Self::knowing(start, start.sample(&mut Rng::new(0)), 1)
    }

    fn knowing(view: View<G>, start: G, length: u64) -> Self {
        let (mustered, side) = (view.mustered(&start), view.side());
        let wholes =
            (0..start.board().most_units() as u16).map(|it| start.board().whole_of(UnitId(it)));
        let is_late = wholes
            .map(|unit| start.unit(side, unit).is_none() && mustered.unit(side, unit).is_some());
        let study = Arc::new(Study::of(&mustered, side, is_late.collect()));
        let adaptive = Side::BOTH
            .map(|side| Course::new(Plan::default(), mustered.view(side), &study).unplanned());
        Self { start, mustered, news: news(view), study, adaptive, length }
    }

    /// Studies the battle again if an event has changed the table or come as a surprise, and has an executor
    /// go by that. Says whether it did.
    pub(crate) fn keep_up(&mut self, view: View<G>, executor: &mut Executor<G>) -> bool {
        let is_stale = news(view) != self.news;
        if is_stale {
            *self = Self::knowing(view, self.start.clone(), self.length);
            executor.restudy(&self.study);
            executor.course = executor.course.relaid(self.mustered.view(view.side()), &self.study);
        }
        is_stale
    }

    pub(crate) fn course(&self, plan: Plan, side: Side) -> Course {
        Course::new(plan, self.mustered.view(side), &self.study)
    }
}
