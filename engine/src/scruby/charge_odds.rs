//! The odds of a charge, followed through every throw: the spears, the defender's volley, the test
//! under fire, the melee and morale.
//!
//! That is exact for two units alone. Friends who are already in contact are counted at their
//! present strength; fire from other enemies is not foreseen.

use super::charge::Charge;
use super::chart::Row;
use super::melee::Fighter;
use super::parts::Scruby;
use super::troops::Troop;
use super::{charge, melee, volley};
use crate::battlefield::Formation;
use crate::geometry::{Face, Footprint};
use crate::{Forecast, UnitId};

/// What the friends already in contact with a target add to a melee.
#[derive(Clone, Copy, Default)]
struct Help {
    share: u64,
    morale: u32,
    /// The target's stands that they keep busy.
    opposed: u8,
}

pub(super) fn expect_charge(game: &Scruby, &Charge { march, target, face }: &Charge) -> Forecast {
    let (chart, unit) = (&game.fixed.chart, march.unit);
    let mut forecast = Forecast { target: Some(target), ..Forecast::default() };
    let (formation, stands) = (march.formation, game.state[unit].strength);
    let charger = Fighter {
        unit,
        formation,
        footprint: march.end,
        stands,
        face: Face::Front,
        outflanked: false,
        attacks: true,
    };
    let defender = melee::defender(game, target, face);
    if charge::escape_from(game, target, face).is_some() {
        // The riflemen only give ground, and keep their fire.
        forecast.routs = f32::from(defender.stands) / 2.0;
        return forecast;
    }
    let (troop, locked) = (game.troop(unit), game.state[target].locked);
    let replies = !locked
        && !game.state[target].charged
        && (face == Face::Front || defender.formation == Formation::Square);
    let throws = !locked && troop.fires_and_charges();
    let volley = |fires: bool, own: &Fighter, enemy: &Fighter| {
        let firer = (game.troop(own.unit), own.formation);
        let stands = if fires {
            game.row_in(own.unit, own.formation).firing(own.formation, own.stands, own.face)
        } else {
            0
        };
        let in_cover =
            volley::in_cover(game, own.footprint.centre, &enemy.footprint, enemy.unit == target);
        let share = game
            .row_in(own.unit, own.formation)
            .share_of(stands, chart.exposure(firer.0, enemy.formation, in_cover));
        let tested = fires && !firer.0.is_native() && game.troop(enemy.unit).is_native();
        let fright = tested.then(|| chart.fright(firer, stands, game.troop(enemy.unit)));
        (chart.kills(share.into(), enemy.stands), fright)
    };
    let (on_charger, fright) = volley(replies, &defender, &charger);
    forecast.losses = on_charger.mean();
    let help = help_against(game, target);
    for (lost, lost_odds) in on_charger.outcomes() {
        // Artillery fires a step earlier, so those whom it kills do not throw.
        let throwing =
            charger.stands - if game.troop(target) == Troop::Artillery { lost } else { 0 };
        let (on_defender, _) =
            volley(throws && throwing > 0, &reduced(game, charger, throwing), &defender);
        forecast.kills += lost_odds * on_defender.mean();
        let ours = charger.stands - lost;
        for (killed, killed_odds) in on_defender.outcomes() {
            for (ran, ran_odds) in chart.flights(troop, ours, 0, fright) {
                let odds = lost_odds * killed_odds * ran_odds;
                forecast.runs += odds * f32::from(ran);
                let (charger, defender) = (
                    reduced(game, charger, ours - ran),
                    reduced(game, defender, defender.stands - killed),
                );
                expect_melee(game, &charger, &defender, help, odds, &mut forecast);
            }
        }
    }
    forecast
}

fn row_of<'a>(game: &'a Scruby, fighter: &Fighter) -> &'a Row {
    game.row_in(fighter.unit, fighter.formation)
}

fn reduced(game: &Scruby, fighter: Fighter, stands: u8) -> Fighter {
    let block = row_of(game, &fighter).block(stands);
    let footprint = Footprint {
        half_width: block.half_width,
        half_depth: block.half_depth,
        ..fighter.footprint
    };
    Fighter { stands, footprint, ..fighter }
}

fn help_against(game: &Scruby, target: UnitId) -> Help {
    let mut help = Help::default();
    for contact in game.state.contacts.iter() {
        let (friend, enemy) = match (contact.attacker == target, contact.defender == target) {
            (true, _) => (
                melee::defender(game, contact.defender, contact.face),
                melee::attacker(game, target),
            ),
            (_, true) => (
                melee::attacker(game, contact.attacker),
                melee::defender(game, target, contact.face),
            ),
            _ => continue,
        };
        help.share += u64::from(
            melee::blow(game, &friend, target, melee::striking(game, &friend, &enemy)).share,
        );
        help.morale += u32::from(friend.stands) * u32::from(row_of(game, &friend).melee_morale);
        help.opposed = help.opposed.saturating_add(melee::striking(game, &enemy, &friend));
    }
    help
}

fn expect_melee(
    game: &Scruby,
    own: &Fighter,
    enemy: &Fighter,
    help: Help,
    odds: f32,
    forecast: &mut Forecast,
) {
    if own.stands == 0 || enemy.stands == 0 {
        forecast.wins += odds * f32::from(own.stands > 0);
        return;
    }
    let (chart, ridden_down) = (&game.fixed.chart, melee::rides_down(game, own.unit, enemy.unit));
    let share = |own: &Fighter, enemy: &Fighter, free: u8| {
        u64::from(
            melee::blow(game, own, enemy.unit, melee::striking(game, own, enemy).min(free)).share,
        )
    };
    let free = if ridden_down { 0 } else { enemy.stands.saturating_sub(help.opposed) };
    let on_enemy = chart.kills(help.share + share(own, enemy, own.stands), enemy.stands);
    let on_own = chart.kills(share(enemy, own, free), own.stands);
    forecast.kills += odds * (on_enemy.mean() - chart.kills(help.share, enemy.stands).mean());
    forecast.losses += odds * on_own.mean();
    for (killed, killed_odds) in on_enemy.outcomes() {
        for (lost, lost_odds) in on_own.outcomes() {
            let (ours, theirs, odds) =
                (own.stands - lost, enemy.stands - killed, odds * killed_odds * lost_odds);
            let value =
                |side: &Fighter, left| u32::from(left) * u32::from(row_of(game, side).melee_morale);
            if ours > 0 {
                let (wins, loses) = chart.morale_odds(
                    value(own, ours) + help.morale,
                    if ridden_down { 0 } else { value(enemy, theirs) },
                );
                forecast.wins += odds * wins;
                forecast.routs += odds * wins * f32::from(theirs);
                forecast.runs += odds * loses * f32::from(ours);
            }
        }
    }
}
