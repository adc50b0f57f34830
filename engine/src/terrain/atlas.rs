//! Scenarios on the same ground share their routes, which are nearly all that one costs to load and
//! to keep. A study's cells mostly differ only in their troops.

use super::costs::Costs;
use super::routes::{Detail, Routes};
use crate::geometry::{Area, Point};
use std::sync::{Arc, Mutex, Weak};

/// All that routes are made from.
#[derive(Clone, PartialEq)]
pub(super) struct Survey {
    pub(super) table: Area,
    pub(super) rates: Vec<u32>,
    pub(super) landmarks: Vec<Point>,
    pub(super) detail: Detail,
}

/// The routes that some scenario holds.
static IN_USE: Mutex<Vec<(Survey, Weak<Routes>)>> = Mutex::new(Vec::new());

/// The lock is never waited for: a process that was forked while it was held would wait for ever.
fn routes((survey, costs): &(Survey, Costs)) -> Arc<Routes> {
    let known = IN_USE.try_lock().ok().and_then(|mut in_use| {
        in_use.retain(|(_, routes)| routes.strong_count() > 0);
        in_use.iter().find(|(other, _)| other == survey)?.1.upgrade()
    });
    known.unwrap_or_else(|| {
        let routes = Arc::new(Routes::new(survey.table, costs, &survey.landmarks, survey.detail));
        if let Ok(mut in_use) = IN_USE.try_lock() {
            in_use.push((survey.clone(), Arc::downgrade(&routes)));
        }
        routes
    })
}

/// The routes of each survey, worked out side by side.
pub(super) fn routes_of(surveys: &[(Survey, Costs)]) -> Vec<Arc<Routes>> {
    std::thread::scope(|scope| {
        let start =
            |survey| std::thread::Builder::new().spawn_scoped(scope, move || routes(survey));
        let threads = Vec::from_iter(surveys.iter().map(start));
        let finished = threads.into_iter().zip(surveys).map(|(thread, survey)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // Where no thread can be had, the work is done here.
            Err(_) => routes(survey),
        });
        finished.collect()
    })
}
