//! Orders that are given to no unit in the picture: to aircraft and minefields, or to the whole side.

use super::attack::silencing;
use super::obstacles::mine_siting;
use super::orders::Measured;
use crate::doctrine::role::Role;
use crate::doctrine::situation::Situation;
use crate::doctrine::terms::{Term, Terms};
use sandtable_engine::{Action, Forecast, IntentKind, View, Wargame};

pub(super) fn measure<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    actions: &[Action<G::Order>],
    forecasts: &[Forecast],
    measures: &mut Vec<Measured>,
) {
    let any = |kind| actions.iter().any(|action| action.key.intent.kind() == kind);
    let role = match () {
        _ if any(IntentKind::Engineer) => Role::Mines,
        _ if any(IntentKind::Other) => Role::Line,
        _ => Role::Air,
    };
    measures.extend(forecasts[..actions.len()].iter().map(|forecast| {
        let mut terms = Terms::default();
        terms[Term::Kills] = forecast.kills;
        if let Some(mark) = forecast.mark {
            terms[Term::Field] = mine_siting(view, situation, mark.footprint.centre);
            terms[Term::Kills] = forecast.weight;
        }
        if let Some(target) = situation.unit(forecast.target).filter(|_| role == Role::Air) {
            let scale = 1.0 / forecast.price.max(1.0);
            terms[Term::Kills] *= target.worth * scale;
            terms[Term::Rout] = f32::from(!target.shaken) * forecast.routs * target.worth * scale;
            terms[Term::Silence] = silencing(situation, target, forecast) * scale;
            terms[Term::Losses] = -forecast.losses * forecast.price * scale;
            terms[Term::Patience] = -0.1 * (situation.turns_left - 1.0).clamp(0.0, 3.0);
        }
        (role, terms)
    }));
}
