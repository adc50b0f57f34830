//! The odds of the fire fight that a volley brings on or joins (10).
//!
//! They are exact for two units alone, unless one is artillery. Others who have declared fire at
//! either are counted at their present strength.

use super::morale::heeds_fire_fight;
use super::parts::Scruby;
use super::state::{Attack, Phase};
use super::troops::Troop;
use super::{losses, morale, volley};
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
fn reply_to(game: &Scruby, &Attack { by, at, .. }: &Attack) -> Option<Attack> {
    let (state, body) = (&game.state, &game.state[at]);
    let (guns, guns_turn) = (game.troop(at) == Troop::Artillery, state.phase == Phase::Artillery);
    let to_come = if guns == guns_turn { state.to_act == state.first } else { guns_turn };
    if !to_come || body.locked {
        return None;
    }
    let aim = volley::aim(game, at, by).ok().or_else(|| volley::aims(game, at).next())?;
    Some(volley::attack(game, aim).0).filter(|reply| morale::in_fire_fight(game, reply))
}

/// What may be left of a unit to count in a fire fight, after the fire declared and `more`; and
/// whether it would retire for losing to `enemy`.
fn left_standing(
    game: &Scruby,
    (unit, enemy): (UnitId, UnitId),
    more: Option<Attack>,
    fired: u8,
) -> (impl Iterator<Item = (u8, f32)> + Clone, bool) {
    let (chart, troop, stands) = (&game.fixed.chart, game.troop(unit), game.state[unit].strength);
    let share = losses::pooled_on(game, unit) + more.map_or(0, |attack| u64::from(attack.share));
    let disciplined = more.filter(|attack| !game.troop(attack.by).is_native());
    let frights = [
        morale::fright_of(game, unit),
        disciplined.map(|attack| morale::fright_from(game, &attack)),
    ];
    let fright = frights.into_iter().flatten().reduce(|sum, fright| sum + fright);
    let left = chart.kills(share, stands).outcomes().flat_map(move |(lost, lost_odds)| {
        let flights = chart.flights(troop, stands - lost, fired, fright);
        flights.map(move |(ran, odds)| (stands - lost - ran, lost_odds * odds))
    });
    let fights_natives = game.troop(enemy).is_native() || morale::fights_natives(game, unit);
    (left, heeds_fire_fight(troop, fights_natives, fright))
}

/// `None` if the target will not fire too.
pub(super) fn fire_fight(game: &Scruby, attack: &Attack) -> Option<FireFight> {
    if !morale::in_fire_fight(game, attack) {
        return None;
    }
    let (unit, target, attacks) = (attack.by, attack.at, &game.state.attacks);
    let declared = attacks.iter().find(|a| a.by == target && morale::in_fire_fight(game, a));
    let reply = if declared.is_some() { None } else { reply_to(game, attack) };
    let answer = declared.copied().or(reply)?;
    let value = |unit, stands: u8| u32::from(stands) * u32::from(game.row(unit).fire_morale);
    let others = |at, but| {
        let firers =
            attacks.iter().filter(|a| a.at == at && a.by != but && morale::in_fire_fight(game, a));
        firers.map(|a| value(a.by, game.state[a.by].strength)).sum::<u32>()
    };
    let (friends, foes) = (others(target, unit), others(unit, target));
    let (own, we_heed) =
        left_standing(game, (unit, target), reply.filter(|reply| reply.at == unit), attack.stands);
    let (enemy, they_heed) = left_standing(game, (target, unit), Some(*attack), answer.stands);
    let (chart, mut fight) = (&game.fixed.chart, FireFight::default());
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
