//! Reports of tournaments, plans, studies and training: single HTML files, with no script and nothing to fetch.

mod layout;
mod plans;
mod plots;
mod study;
mod tables;
mod tournament;
mod training;

pub(crate) use plans::{Sketch, plan_rows, plans, verdict_on_the_mix};
pub(crate) use study::study;
pub(crate) use tables::{
    advantage_rows, cell_rows, cross_rows, effect_rows, interval, pairing_rows, rating_rows,
    share_rows, verdict, warnings,
};
pub(crate) use tournament::tournament;
pub(crate) use training::{generation_rows, training};
