//! The odds of the fire fight that a volley brings on or joins.
//!
//! They are exact for two units alone, unless one is artillery. Others who have declared fire at
//! either are counted at their present strength.

use super::parts::BookGame;
use super::state::Attack;
use super::{flight, losses, totals, volley};
use crate::UnitId;

/// What the comparison of morale is expected to do to the firer and its target.
#[derive(Clone, Copy, Default)]
pub(super) struct FireFight {
    /// The chance that each retires.
    pub(super) we_retire: f32,
    pub(super) they_retire: f32,
    /// The firer's stands that retire.
    pub(super) runs: f32,
    /// The target's stands that retire, and would not have but for this fire.
    pub(super) routs: f32,
}

/// The fire that the target of an attack has yet to declare, and is likely to: at its attacker
/// if it can.
fn reply_to(game: &BookGame, &Attack { by, at, .. }: &Attack) -> Option<Attack> {
    let (state, body) = (&game.state, &game.state[at]);
    let takes = |step: &crate::book::format::Step| {
        step.who.as_ref().is_none_or(|who| who.has(game.row(at).traits))
    };
    let mut later = game.chart().turn.steps[usize::from(game.stage()) + 1..]
        .iter()
        .take_while(|step| step.together);
    let to_come =
        if takes(game.step_now()) { state.to_act == state.first } else { later.any(takes) };
    if !to_come || body.locked {
        return None;
    }
    let aim = volley::aim(game, at, by).ok().or_else(|| volley::aims(game, at).next())?;
    Some(volley::attack(game, aim)).filter(|reply| totals::in_fire_fight(game, reply))
}

/// What may be left of a unit to count in a fire fight, after the fire declared and `more`; and
/// whether it would retire for losing to `enemy`.
fn left_standing(
    game: &BookGame,
    (unit, enemy): (UnitId, UnitId),
    more: Option<Attack>,
    fired: u8,
) -> (impl Iterator<Item = (u8, f32)> + Clone, bool) {
    let (chart, row, stands) = (game.chart(), game.row(unit), game.state[unit].strength);
    let share = losses::pooled_on(game, unit) + more.map_or(0, |attack| u64::from(attack.share));
    let frights =
        [flight::fright_of(game, unit), more.and_then(|it| flight::fright_from(game, &it))];
    let fright = frights.into_iter().flatten().reduce(|sum, fright| sum + fright);
    let left = chart.kills(share, stands).outcomes().flat_map(move |(lost, lost_odds)| {
        let flights = chart.flights(row, stands - lost, fired, fright);
        flights.map(move |(ran, odds)| (stands - lost - ran, lost_odds * odds))
    });
    let fights_its_like = game.row(enemy).flight.is_some() || totals::fights_testers(game, unit);
    (left, chart.heeds_fire_fight(row, fights_its_like, fright))
}

/// `None` if the target will not fire too.
pub(super) fn fire_fight(game: &BookGame, attack: &Attack) -> Option<FireFight> {
    let has_fights = game.chart().morale.totals.fire.is_some()
        && game.step_now().together
        && !game.chart().turn.in_turn;
    if !has_fights || !totals::in_fire_fight(game, attack) {
        return None;
    }
    let (unit, target, attacks) = (attack.by, attack.at, &game.state.attacks);
    let declared = attacks.iter().find(|a| a.by == target && totals::in_fire_fight(game, a));
    let reply = if declared.is_some() { None } else { reply_to(game, attack) };
    let answer = declared.copied().or(reply)?;
    let value = |unit, stands: u8| u32::from(stands) * u32::from(game.row(unit).fire_morale);
    let others = |at, but| {
        let firers =
            attacks.iter().filter(|a| a.at == at && a.by != but && totals::in_fire_fight(game, a));
        firers.map(|a| value(a.by, game.state[a.by].strength)).sum::<u32>()
    };
    let (friends, foes) = (others(target, unit), others(unit, target));
    let (own, we_heed) =
        left_standing(game, (unit, target), reply.filter(|reply| reply.at == unit), attack.stands);
    let (enemy, they_heed) = left_standing(game, (target, unit), Some(*attack), answer.stands);
    let (chart, mut fight) = (game.chart(), FireFight::default());
    for (ours, our_odds) in own.filter(|&(ours, _)| ours > 0) {
        for (theirs, their_odds) in enemy.clone() {
            let (odds, against) = (our_odds * their_odds, value(target, theirs) + foes);
            let (wins, loses) = chart.morale_odds(friends + value(unit, ours), against);
            let (won_anyway, _) = chart.morale_odds(friends, against);
            if we_heed {
                fight.we_retire += odds * loses;
                fight.runs += odds * loses * f32::from(ours);
            }
            if they_heed && theirs > 0 {
                fight.they_retire += odds * wins;
                fight.routs += odds * (wins - won_anyway) * f32::from(theirs);
            }
        }
    }
    Some(fight)
}
