//! Scenarios on the same ground share their routes, which are nearly all that one costs to load and
//! to keep. A study's cells mostly differ only in their troops.

use super::going::Rate;
use super::routes::{Detail, Routes};
use crate::geometry::{Area, Point};
use std::sync::{Arc, Mutex, Weak};

/// All that routes are made from.
#[derive(PartialEq)]
pub(super) struct Survey {
    pub(super) table: Area,
    pub(super) rates: Vec<Rate>,
    pub(super) landmarks: Vec<Point>,
    pub(super) detail: Detail,
}

/// The routes that some scenario holds.
static IN_USE: Mutex<Vec<(Survey, Weak<Routes>)>> = Mutex::new(Vec::new());

/// The lock is never waited for: a process that was forked while it was held would wait for ever.
pub(super) fn routes(survey: Survey, make: impl FnOnce() -> Routes) -> Arc<Routes> {
    let known = IN_USE.try_lock().ok().and_then(|mut in_use| {
        in_use.retain(|(_, routes)| routes.strong_count() > 0);
        in_use.iter().find(|(other, _)| *other == survey)?.1.upgrade()
    });
    known.unwrap_or_else(|| {
        let routes = Arc::new(make());
        if let Ok(mut in_use) = IN_USE.try_lock() {
            in_use.push((survey, Arc::downgrade(&routes)));
        }
        routes
    })
}
