//! Prompts, odds and the state of units in plain words.

use super::order::OwnOrder;
use super::parts::{Body, BookGame, BookRules, Crowd, Order};
use super::state::Phase;
use super::{activation, charge, fire_odds, flight, forecast, losses, reference, volley};
use crate::battlefield::{Describing, Formation, capital, count};
use crate::book::format::{Form, Kills, Stage};
use crate::book::page;
use crate::terrain::Cover;
use crate::{Action, Badge, Forecast, Presence, Status, Symbol, UnitId, UnitInfo};

pub(super) fn kills_in_words(Kills { sure, chance }: Kills) -> String {
    match (sure, chance) {
        (0, 0) => "kills nobody".to_owned(),
        (0, _) => format!("has a {chance}% chance of a kill"),
        (_, 0) => format!("kills {sure}"),
        _ => format!("kills {sure}, with a {chance}% chance of one more"),
    }
}

impl Describing for BookRules {
    fn prompt(game: &BookGame) -> String {
        let (state, step) = (&game.state, game.step_now());
        let (name, is_side_by_side) = (
            capital(&step.name.replace('-', " ")),
            !step.is_shared() && !game.chart().turn.in_turn,
        );
        let words = match state.acting.unit {
            _ if game.stage() == Stage::INITIATIVE => {
                "You have the initiative: who moves first?".into()
            }
            Some(mover) if state.acting.exposed => {
                format!("{} has moved. Fire at it, or let it go?", game.name(mover))
            }
            Some(unit) if state.acting.fires_only => format!("{} may fire.", game.name(unit)),
            _ if step.second_moves => "Second half of a split move.".into(),
            _ if step.only_fires() && step.is_artillery => "Artillery: choose a target.".into(),
            _ if step.together => {
                "Fire: choose a target. Losses fall when all have declared.".into()
            }
            _ if step.only_fires() => "Fire: choose a target.".into(),
            _ if step.is_shared() => format!("{name}: one unit may {}.", page::deeds(step)),
            _ if is_side_by_side && state.to_act == state.first => {
                format!("{name}; the enemy moves after you.")
            }
            _ if is_side_by_side => format!("{name}; the enemy has moved."),
            _ => format!("{name}: each unit may {}.", page::deeds(step)),
        };
        match step.is_commanded && !state.acting.exposed {
            true => {
                format!("{words} {} left.", count(state.command[state.to_act], "command point"))
            }
            false => words,
        }
    }

    fn is_firing(game: &BookGame) -> bool {
        game.step_now().only_fires() || game.state.acting.fires_only || game.state.acting.exposed
    }

    fn describe(game: &BookGame, action: &Action<Order>, forecast: &Forecast) -> Option<String> {
        Some(match action.order {
            Order::Own(OwnOrder::Initiative { first: true }) => {
                "Move first: your charges pin the enemy before it can move".into()
            }
            Order::Own(OwnOrder::Initiative { .. }) => {
                "Move second: see the enemy's moves, then answer them".into()
            }
            Order::Own(OwnOrder::Activate { unit }) => match activation::cost(game, unit) {
                0 => format!("Act with {}", game.name(unit)),
                cost => {
                    format!("Act with {}, for {}", game.name(unit), count(cost, "command point"))
                }
            },
            Order::Own(OwnOrder::Rally { .. }) => {
                format!("Rally: succeeds {:.0}%", 100.0 * forecast.wins)
            }
            Order::Pass => "Let it go".into(),
            Order::Fire { unit, target, .. } if game.state.acting.exposed => {
                format!(
                    "{} fires at {}{}",
                    game.name(unit),
                    game.name(target),
                    fire_in_words(game, unit, target, forecast)
                )
            }
            _ => return None,
        })
    }

    fn remarks(game: &BookGame, order: &Order, forecast: &Forecast) -> String {
        let Forecast { wins, kills, losses, .. } = forecast;
        let chance = order.unit().map_or(1.0, |unit| activation::chance(game, unit, order));
        let obeys =
            if chance < 1.0 { format!("; obeys {:.0}%", 100.0 * chance) } else { String::new() };
        let arrives = Some(1.0 - forecast.hazard)
            .filter(|&it| it < 1.0)
            .map(|it| format!("; gets there {:.0}%", 100.0 * it));
        let words = match *order {
            Order::Fire { unit, target, .. } => fire_in_words(game, unit, target, forecast),
            Order::Charge { unit, target, .. } => {
                match charge::escape_from(
                    game,
                    target,
                    game.state[target].footprint.face_toward(game.centre(unit)),
                ) {
                    Some(_) => ": they will fall back".into(),
                    None => format!(
                        ": wins {:.0}%, kills about {kills:.1}, loses about {losses:.1}",
                        wins * 100.0
                    ),
                }
            }
            _ => forecast
                .after
                .filter(|after| after.presence == Presence::OnTable)
                .map_or(String::new(), |after| prospects(game, &after)),
        };
        words + &arrives.unwrap_or_default() + &obeys
    }

    fn symbol(game: &BookGame, unit: UnitId) -> Option<Symbol> {
        game.profile(unit).symbol
    }

    fn rates(game: &BookGame, unit: UnitId) -> Vec<(&'static str, String)> {
        reference::rates(game, unit)
    }

    fn reminders(game: &BookGame) -> Vec<String> {
        reference::reminders(game)
    }

    fn status(game: &BookGame, unit: UnitId, body: &Body) -> Vec<Status> {
        let steps = &game.chart().losses.steps;
        let step = steps
            .len()
            .checked_sub(body.strength.into())
            .filter(|&step| step > 0)
            .and_then(|it| steps.get(it));
        Badge::those([
            (step.is_some(), Status::Own(step.copied().unwrap_or_default())),
            (body.shaken > 0, Status::Shaken),
            (body.pins > 0, Status::Pinned),
            (body.engaged, Status::InMelee),
            (game.profile(unit).fixed, Status::Fixed),
        ])
    }

    fn notes(game: &BookGame, unit: UnitId, body: &Body) -> Vec<String> {
        let note = |status| match status {
            Status::Pinned if body.pins > 1 => format!("pinned {} times", body.pins),
            other => other.name().into(),
        };
        Self::status(game, unit, body).into_iter().map(note).collect()
    }
}

/// Whether a unit would have cover where an order leaves it, who it could fire on, and who could charge it.
fn prospects(game: &BookGame, after: &UnitInfo) -> String {
    let (mut trial, formations) = (game.clone(), game.profile(after.id).formations);
    let formation = formations.iter().find(|formation| formation.posture() == after.posture);
    trial.place(after.id, after.footprint, *formation.unwrap_or(&formations[0]));
    let steps = &game.chart().turn.steps;
    if let Some(stage) =
        steps.iter().position(|step| step.charges).filter(|_| game.step_now().second_moves)
    {
        trial.state.phase = Phase { name: steps[stage].name, stage: stage as u8 };
    }
    let targets =
        volley::aims(&trial, after.id).map(|aim| aim.target).filter(|_| game.step_now().moves);
    let chargers = trial.standing_of(!after.side).filter(|&(enemy, body)| {
        let can = |&formation: &Formation| {
            charge::judge_charge(&trial, &Crowd::everyone(&trial, enemy), after.id, formation)
                .is_ok()
        };
        !body.engaged && trial.profile(enemy).formations.iter().any(can)
    });
    let threat = game.nearest_enemy(after.id, after.footprint.centre);
    let threat =
        threat.map_or(game.fixed.board.expected_place(!after.side), |enemy| game.centre(enemy));
    let cover = if game.cover_of(&after.footprint, Some(threat)) > Cover::None {
        ", with cover"
    } else {
        ""
    };
    let chargers = game.listed("can be charged by", chargers.map(|(enemy, _)| enemy));
    format!("{cover}{}{chargers}", game.listed("can fire on", targets))
}

fn fire_in_words(game: &BookGame, unit: UnitId, target: UnitId, forecast: &Forecast) -> String {
    let Ok(aim) = volley::judge_fire(game, unit, target) else { return String::new() };
    let (chart, attack, blow) = (game.chart(), volley::attack(game, aim), volley::blow(game, aim));
    let (why, kills) =
        (chart.fire.fighting.modifiers.told(blow.applied), forecast::kills_with(game, &attack));
    let mut text = match blow.form {
        Form::Share(_) => {
            let pooled = if losses::pooled_on(game, target) > 0 {
                "with the fire already declared, "
            } else {
                ""
            };
            format!(
                " with {}: {pooled}{}",
                count(aim.stands, game.edition().strength),
                kills_in_words(kills)
            )
        }
        Form::Handful { dice, sides, needs, .. } => {
            format!(" with {dice}D{sides} at {needs}+{why}: kills about {:.1}", forecast.kills)
        }
        _ => format!("{why}: kills about {:.1}", forecast.kills),
    };
    if let Some(fright) = flight::fright_from(game, &attack) {
        let (row, fright) =
            (game.row(target), flight::fright_of(game, target).unwrap_or_default() + fright);
        let run = chart.running(
            row,
            game.state[target].strength - kills.sure,
            flight::stands_fired(game, target),
            fright,
        );
        if run > 0 {
            text += &format!("; {:.0}% that {run} run", f32::from(row.runs_in_six) / 0.06);
        }
    }
    if let Some(fight) = fire_odds::fire_fight(game, &attack) {
        let risks = [(fight.we_retire, "you"), (fight.they_retire, "they")].into_iter();
        let risks = risks
            .filter(|&(chance, _)| chance > 0.0)
            .map(|(chance, who)| format!("{:.0}% that {who} retire", 100.0 * chance));
        if let Some(risks) = risks.reduce(|ours, theirs| format!("{ours}, {theirs}")) {
            text += &format!("; a fire fight: about {risks}");
        }
    }
    text
}
