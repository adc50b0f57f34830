//! The scorer: measures each action of a menu against the terms, in any game.
//!
//! Each file measures the terms that it is named for, from the tactical picture, the order's forecast
//! and the rule set's estimates. A term is 0 where its facts are absent: no passenger, no mines, no
//! errand. Some that are dear to measure are left at 0 when the doctrine gives them no weight.

mod activation;
mod attack;
mod charges;
mod company;
mod concealment;
mod errands;
mod fire;
mod fire_discipline;
mod ground;
mod obstacles;
mod orders;
mod position;
mod post;
mod stores;
mod subject;
mod transport;

pub(super) use charges::is_threatened;
pub(super) use orders::Measured;

use super::situation::Situation;
use super::weights::Weights;
use sandtable_engine::{Action, Forecast, IntentKind, View, Wargame};
use subject::{Subject, only_fires};

/// Adds the measures and the forecast of each action of a menu.
pub(super) fn measure<G: Wargame>(
    view: View<G>,
    situation: &mut Situation,
    weights: &Weights,
    menu: &[Action<G::Order>],
    (measures, forecasts): (&mut Vec<Measured>, &mut Vec<Forecast>),
) {
    let choosing = menu.iter().any(|action| {
        matches!(action.key.intent.kind(), IntentKind::Activate | IntentKind::Resolve)
    });
    // Objectives have no bearing on fire that costs no move, nor on who goes first within a phase of
    // the published games.
    let aimless = choosing || situation.unit(menu[0].key.unit).is_some_and(only_fires);
    if view.board().turnless || !aimless || choosing && view.is_general() {
        situation.assign(view);
    }
    forecasts.extend(menu.iter().map(|action| view.forecast(&action.order)));
    if choosing {
        let measure = |action| activation::measure(view, situation, weights, action);
        return measures.extend(menu.iter().zip(&*forecasts).map(measure));
    }
    // The actions on a menu are one unit's, unless several may react.
    for actions in menu.chunk_by(|a, b| a.key.unit == b.key.unit) {
        let forecasts = &forecasts[measures.len()..];
        match situation.unit(actions[0].key.unit) {
            Some(unit) => {
                Subject::new(view, situation, weights, unit).measure(actions, forecasts, measures)
            }
            None => stores::measure(view, situation, actions, forecasts, measures),
        }
    }
}
