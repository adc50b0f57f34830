//! The odds of a charge, followed through every throw: any fire between the two, the test under fire, the
//! melee and morale.
//!
//! That is exact for two units alone, except that dice for fire on the way in count at their mean. Friends
//! who are already in contact are counted at their present strength; fire from other enemies is not foreseen.

use super::charge::Charge;
use super::melee::Fighter;
use super::parts::{Body, BookGame};
use super::{charge, melee, stride};
use crate::book::format::{Blow, Clash, Form, Harm, Row, Step, Trait, Trigger};
use crate::geometry::{Face, Footprint};
use crate::{Forecast, UnitId};
use arrayvec::ArrayVec;

/// What the friends already in contact with a target add to a melee.
#[derive(Clone, Copy, Default)]
struct Help {
    share: u64,
    morale: u32,
    /// The target's stands that they keep busy.
    opposed: u8,
}

/// Whether a unit has a step of fire between this one and the melee, and the first such step.
fn fires_before_melee<'a>(game: &'a BookGame, row: &Row) -> Option<(usize, &'a Step)> {
    let later = game.chart().turn.steps[usize::from(game.stage()) + 1..].iter();
    let mut between =
        later.take_while(|step| !step.melee && !game.chart().fights_at_once).enumerate();
    between.find(|(_, step)| step.fires && step.who.as_ref().is_none_or(|who| who.has(row.traits)))
}

pub(super) fn expect_charge(game: &BookGame, &Charge { march, target, face }: &Charge) -> Forecast {
    let (chart, unit) = (game.chart(), march.unit);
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
        // They only give ground, and keep their fire.
        forecast.routs = f32::from(defender.stands) / 2.0;
        return forecast;
    }
    let (row, theirs, enemy) = (row_of(game, &charger), game.row(target), &game.state[target]);
    let (our_step, their_step) = (
        fires_before_melee(game, row),
        fires_before_melee(game, theirs).filter(|_| !chart.turn.in_turn),
    );
    let reacts = chart.fire.reaction.as_ref().is_some_and(|it| !(it.takes_its_order && enemy.done));
    let replies = !enemy.locked
        && !enemy.charged
        && (face == Face::Front || theirs.all_round)
        && (their_step.is_some() || reacts)
        && (enemy.fired == 0 || theirs.fires_by_faces);
    let throws = !enemy.locked && row.fires_and_charges && our_step.is_some();
    let volley = |fires: bool, own: &Fighter, enemy: &Fighter| {
        let firer = row_of(game, own);
        if !fires || firer.range.0 == 0 {
            return (chart.kills(0, enemy.stands), None);
        }
        let stands = firer.firing(own.stands, own.face);
        let mut clash = Clash {
            reach: firer.range,
            is_reaction: reacts && !own.attacks,
            ..melee::clash(game, own, enemy)
        };
        game.shelter(
            &mut clash.other,
            &enemy.footprint,
            (enemy.unit == target).then_some(own.footprint.centre),
        );
        let is_barred = chart.fire.bans.judge(0, || clash).is_err();
        let share = chart.fire.fighting.blow(&clash, stands, false).mean_share(enemy.stands);
        (
            chart.kills(if is_barred { 0 } else { share.into() }, enemy.stands),
            chart.fright(firer, stands, row_of(game, enemy)),
        )
    };
    let (on_charger, fright) = volley(replies, &defender, &charger);
    forecast.losses = on_charger.mean();
    let help = help_against(game, target);
    // Those who are killed in an earlier step do not fire.
    let is_late = their_step.zip(our_step).is_none_or(|(theirs, ours)| theirs.0 < ours.0);
    for (lost, lost_odds) in on_charger.outcomes() {
        let throwing = charger.stands - if is_late { lost } else { 0 };
        let (on_defender, _) =
            volley(throws && throwing > 0, &reduced(game, charger, throwing), &defender);
        forecast.kills += lost_odds * on_defender.mean();
        let ours = charger.stands - lost;
        for (killed, killed_odds) in on_defender.outcomes() {
            for (ran, ran_odds) in chart.flights(row, ours, 0, fright) {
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
    let flinch =
        chart.risk_of_test(Trigger::Charged.when(true), || melee::clash(game, &defender, &charger));
    forecast.routs += flinch * (f32::from(defender.stands) - forecast.routs);
    forecast.wins += flinch * (1.0 - forecast.wins);
    let arrives = stride::chance(game, &march, game.row(unit).charge_bonus);
    let Forecast { kills, losses, routs, runs, wins, .. } = &mut forecast;
    [kills, losses, routs, runs, wins].into_iter().for_each(|amount| *amount *= arrives);
    Forecast { hazard: 1.0 - arrives, ..forecast }
}

fn row_of<'a>(game: &'a BookGame, fighter: &Fighter) -> &'a Row {
    game.row_in(fighter.unit, fighter.formation)
}

fn reduced(game: &BookGame, fighter: Fighter, stands: u8) -> Fighter {
    let block = row_of(game, &fighter).block(stands);
    let footprint = Footprint {
        half_width: block.half_width,
        half_depth: block.half_depth,
        ..fighter.footprint
    };
    Fighter { stands, footprint, ..fighter }
}

fn help_against(game: &BookGame, target: UnitId) -> Help {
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
        let blow = game.chart().melee.fighting.blow(
            &melee::clash(game, &friend, &enemy),
            melee::striking(game, &friend, &enemy),
            false,
        );
        help.share += u64::from(blow.mean_share(enemy.stands));
        help.morale += u32::from(friend.stands) * u32::from(row_of(game, &friend).melee_morale);
        help.opposed = help.opposed.saturating_add(melee::striking(game, &enemy, &friend));
    }
    help
}

/// Each result of a blow on its target, with its chance. Results too unlikely to matter are left out.
fn spread(game: &BookGame, blow: &Blow, more: u64, stands: u8) -> ArrayVec<(Harm, f32), 64> {
    let (chart, mut all) = (game.chart(), ArrayVec::<(Harm, f32), 64>::new());
    if let Form::Share(share) = blow.form {
        let outcomes = chart.kills(more + u64::from(share), stands).outcomes();
        return outcomes.map(|(loses, odds)| (Harm { loses, ..Harm::NONE }, odds)).collect();
    }
    let more = chart.kills(more, stands).mean().round() as u8;
    blow.each_result(|[harm, _], chance| {
        let harm = Harm { loses: (harm.loses + more).min(stands), ..harm };
        match all.last_mut().filter(|last| last.0 == harm) {
            Some(last) => last.1 += chance as f32,
            None if chance > 1e-4 => drop(all.try_push((harm, chance as f32))),
            None => {}
        }
    });
    all
}

fn expect_melee(
    game: &BookGame,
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
    let (chart, fighting, clash) =
        (game.chart(), &game.chart().melee.fighting, melee::clash(game, own, enemy));
    let (flees, back) = (melee::gives_way(game, &clash), clash.reversed());
    let blow = fighting.blow(&clash, melee::striking(game, own, enemy).min(own.stands), true);
    let round = Round { game, own, enemy, clashes: [clash, back], help, flees };
    if fighting.is_opposed() {
        return blow.each_result(|harms, chance| {
            forecast.kills += odds * chance as f32 * f32::from(harms[0].loses.min(enemy.stands));
            forecast.losses += odds * chance as f32 * f32::from(harms[1].loses.min(own.stands));
            round.settle(harms, odds * chance as f32, forecast);
        });
    }
    let answers = !flees && melee::strikes(game, enemy);
    let free = if answers {
        row_of(game, enemy).fighters(enemy.stands).saturating_sub(help.opposed)
    } else {
        0
    };
    let reply = fighting.blow(&back, melee::striking(game, enemy, own).min(free), false);
    let (on_enemy, on_own) =
        (spread(game, &blow, help.share, enemy.stands), spread(game, &reply, 0, own.stands));
    let mean = |blow: &Blow, more, stands, spread: &[(Harm, f32)]| match blow.form {
        Form::Share(share) => chart.kills(more + u64::from(share), stands).mean(),
        _ => spread.iter().map(|&(harm, chance)| f32::from(harm.loses) * chance).sum(),
    };
    forecast.kills += odds
        * (mean(&blow, help.share, enemy.stands, &on_enemy)
            - chart.kills(help.share, enemy.stands).mean())
        .max(0.0);
    forecast.losses += odds * mean(&reply, 0, own.stands, &on_own);
    for &(killed, killed_odds) in &on_enemy {
        for &(lost, lost_odds) in &on_own {
            round.settle([killed, lost], odds * killed_odds * lost_odds, forecast);
        }
    }
}

/// One round of a melee that is being weighed.
struct Round<'a> {
    game: &'a BookGame,
    own: &'a Fighter,
    enemy: &'a Fighter,
    /// The charger's blow, and the answer.
    clashes: [Clash; 2],
    help: Help,
    flees: bool,
}

impl Round<'_> {
    /// Adds what follows when the enemy and the charger have suffered these `harms`.
    #[inline]
    fn settle(&self, harms: [Harm; 2], odds: f32, forecast: &mut Forecast) {
        let (chart, &Self { game, own, enemy, .. }) = (self.game.chart(), self);
        let (theirs, ours) = (
            enemy.stands.saturating_sub(harms[0].loses),
            own.stands.saturating_sub(harms[1].loses),
        );
        if ours == 0 {
            return;
        }
        let (wins, loses) = if chart.morale.totals.melee.is_some() {
            let value =
                |side: &Fighter, left| u32::from(left) * u32::from(row_of(game, side).melee_morale);
            chart.morale_odds(
                value(own, ours) + self.help.morale,
                if self.flees { 0 } else { value(enemy, theirs) },
            )
        } else if self.flees || theirs == 0 {
            (1.0, 0.0)
        } else {
            let [routs, runs] = [0, 1].map(|party| self.setback(party, harms));
            let is_won = harms[0].beaten || harms[0].loses > harms[1].loses;
            forecast.wins += odds
                * if is_won { routs.max(0.5) + 0.5 * f32::from(harms[0].recoils) } else { routs }
                    .min(1.0);
            forecast.routs += odds * routs * f32::from(theirs);
            forecast.runs += odds * runs * f32::from(ours);
            return;
        };
        forecast.wins += odds * wins;
        forecast.routs += odds * wins * f32::from(theirs);
        forecast.runs += odds * loses * f32::from(ours);
    }

    /// The part of the enemy, or of the charger, that is put out of the fight for a time.
    fn setback(&self, party: usize, harms: [Harm; 2]) -> f32 {
        let (chart, mut harm) = (self.game.chart(), harms[party]);
        let margin = i32::from(harm.loses) - i32::from(harms[1 - party].loses);
        if chart.has_winners() && margin > 0 {
            harm = harm.and(Harm {
                beaten: true,
                loses: 0,
                ..chart.melee.beaten.by(margin, &self.clashes[party])
            });
        }
        let triggers =
            Trigger::Beaten.when(harm.beaten) | Trigger::MeleeLosses.when(harm.loses > 0);
        let risk = chart.risk_of_test(triggers, || {
            let (mut clash, unit) = (self.clashes[1 - party], [self.enemy, self.own][party].unit);
            let (tested, Body { strength, .. }) = (&mut clash.own, self.game.state[unit]);
            (tested.losses, tested.lost) = (harm.loses, tested.lost.saturating_add(harm.loses));
            tested.traits |= Trait::Weakened
                .when(strength.saturating_sub(harm.loses) <= self.game.profile(unit).full / 2);
            clash
        });
        harm.setback().max(risk)
    }
}
