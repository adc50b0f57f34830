//! Prompts, odds and the state of units in plain words.

use super::chart::Weapon;
use super::event::Method;
use super::narrate::{factor, modified, shell_name, turns};
use super::order::OwnOrder;
use super::parts::{Body, Order, Role, Tafelblitz, TafelblitzRules};
use super::state::{Attack, March, Phase};
use super::survival::{Contest, Tenths};
use super::turn::Plan;
use super::types::{Class, Shell};
use super::{aircraft, contact, defence, engineers, fire, forecast, hidden, movement, reference};
use crate::battlefield::{Describing, Sequencing, count};
use crate::geometry::{Course, Point};
use crate::{Action, Badge, Forecast, Intent, Key, Presence, Status, Symbol, UnitId};

pub(super) fn contest_in_words(contest: Contest, Tenths { destroyed, pinned }: Tenths) -> String {
    let factors = format!("{} against {}", factor(contest.attack), factor(contest.defence));
    let Some(column) = contest.column() else {
        return format!("{factors}, below 1:4, so no attack");
    };
    let roll = if contest.modifier == 0 {
        String::new()
    } else {
        format!(",{} on the roll", modified(contest.modifier))
    };
    format!("{factors}, {column}{roll}: {}% destroyed, {}% pinned", 10 * destroyed, 10 * pinned)
}

impl Describing for TafelblitzRules {
    fn prompt(game: &Tafelblitz) -> String {
        match (&game.state.march, game.state.phase) {
            (Some(March { unit, path, .. }), _) => {
                let (name, from, to) = (game.name(*unit), game.centre(*unit), path.end());
                format!("{name} is moving from {from} to {to}. Opportunity fire costs a unit its next fire phase.")
            }
            (_, Phase::Fire) => "Fire. A unit that fires cannot move; attacks on one target combine when all have declared.".into(),
            (_, Phase::Air) => "Aircraft: choose a target.".into(),
            _ => "Movement. A unit that does not move may fire at a moving enemy.".into(),
        }
    }

    fn is_firing(game: &Tafelblitz) -> bool {
        game.state.phase == Phase::Fire
    }

    fn describe(
        game: &Tafelblitz,
        &Action { key, ref order }: &Action<Order>,
        forecast: &Forecast,
    ) -> Option<String> {
        use OwnOrder::*;
        let (chart, unit) = (&game.fixed.chart, order.unit().unwrap_or_default());
        let drive = || Self::remarks(game, order, forecast);
        let own = match (*order, Self::judge(game, order).ok()?) {
            (Order::Pass, _)
                if game.state.attacks.iter().any(|attack| attack.manner == Method::Opportunity) =>
            {
                return Some("Fire with those declared".into());
            }
            (Order::Pass, _) => return Some("Let it go".into()),
            (Order::Fire { .. }, Plan::Attack(attack)) => {
                return Some(format!(
                    "Fire {} at {}",
                    shell_name(attack.shell),
                    attacks_in_words(game, &[attack])
                ));
            }
            (_, Plan::Attack(attack)) => {
                return Some(format!("Close assault {}", attacks_in_words(game, &[attack])));
            }
            (Order::Own(own), _) => own,
            _ => return None,
        };
        Some(match own {
            Lay { at, facing, shell, .. } => format!(
                "Lay type {} mines at {at}{}, facing {facing}",
                shell_name(shell),
                game.ground_in_words(at)
            ),
            Smoke { at, .. } if key.target == Key::NOBODY => format!("Fire smoke at {at}"),
            Smoke { at, .. } => {
                format!("Fire smoke at {at}, to blind {}", game.fixed.board.tag(UnitId(key.target)))
            }
            Demolish { target, .. } => format!("Destroy {} with a charge", game.name(target)),
            Blow { bridge, .. } => {
                let (down, weakened) =
                    (10 * (chart.blown + 1), 10 * chart.weakened.saturating_sub(chart.blown));
                format!(
                    "Blow {}: {down}% down, {weakened}% weakened",
                    game.fixed.ground.bridges[usize::from(bridge)].name
                )
            }
            Strike { target, shell, .. } => {
                let (downed, through) = forecast::gauntlet(game, unit);
                let flak = format!(
                    ", if it gets through the flak ({:.0}%; {:.0}% shot down)",
                    100.0 * through,
                    100.0 * downed
                );
                let odds = odds_in_words(
                    game,
                    target,
                    aircraft::air_contest(game, unit, target, shell),
                    true,
                );
                format!(
                    "Attack {} with type {}: {odds}{}",
                    game.name(target),
                    shell_name(shell),
                    if through < 1.0 { &flak } else { "" }
                )
            }
            Overrun { path, target, riders, .. } => {
                let attacks = attacks_in_words(
                    game,
                    &forecast::charges(game, unit, path.end(), target, riders).0,
                );
                format!(
                    "Overrun{} {attacks}{}",
                    if riders { ", with its riders," } else { "" },
                    drive()
                )
            }
            Assault { path, target, .. } => format!(
                "Assault {}{}",
                attacks_in_words(game, &forecast::charges(game, unit, path.end(), target, false).0),
                drive()
            ),
            Dig { .. } => format!(
                "Dig in, which takes {}",
                turns(chart.digging_turns - game.state[unit].work)
            ),
            Clear { field, .. } => format!(
                "Clear {}, which takes {}",
                game.name(field),
                turns(chart.clearing_turns - game.state[field].work)
            ),
            Opportunity { .. } | CloseAssault { .. } => opportunity_in_words(game, unit)?,
        })
    }

    fn purpose(game: &Tafelblitz, key: Key) -> Option<String> {
        let other = game.fixed.board.tag(UnitId(key.target));
        match key.intent {
            Intent::Demolish => Some(format!("Go up to {other} with a charge")),
            Intent::Sap if key.variant == Key::OTHER_WAY => Some("Go to the bridge".into()),
            Intent::Sap => Some(format!("Go to the minefield {other}")),
            Intent::Reform => Some("Crawl".into()),
            _ => None,
        }
    }

    /// What a move risks on the way, and at its end.
    fn remarks(game: &Tafelblitz, order: &Order, forecast: &Forecast) -> String {
        let (Some(unit), Some(path)) = (order.unit(), order.path()) else { return String::new() };
        let (start, end, mut text) = (game.centre(unit), path.end(), String::new());
        if let (&Order::Unload { at, .. }, Some(passenger)) = (order, game.state[unit].lift) {
            text +=
                if hidden::hides_on_landing(game, passenger, end, at) { ", and hide" } else { "" };
            text += &contact_in_words(game, passenger, at);
        }
        if end == start {
            return text;
        }
        if !matches!(order, Order::Move { .. }) {
            text += &format!(", moving {} to {end}", game.length_of(start, &path));
        }
        let (mut mines, seen) = (
            Forecast::default(),
            forecast.after.is_some_and(|after| after.presence == Presence::OnTable),
        );
        if game.state[unit].is_hidden() {
            text += if seen { ", showing itself" } else { ", unseen" };
        }
        forecast::expect_mines(game, unit, &Course::new(start, path), &mut mines);
        if mines.losses + mines.runs > 0.0 {
            text += &format!(
                ", through mines that destroy it {:.0}% of the time",
                100.0 * mines.losses
            );
        }
        let threats = game.standing_ids(!game.side(unit)).filter(|&enemy| {
            let there = (enemy, game.centre(enemy));
            seen && fire::aim(game, there, (unit, end), None).is_ok()
                && game.sees(there, (unit, end))
        });
        text + &contact_in_words(game, unit, end) + &game.listed("under fire from", threats)
    }

    fn symbol(game: &Tafelblitz, unit: UnitId) -> Option<Symbol> {
        match game.class(unit) {
            Class::MachineGun => Some(Symbol::MachineGun),
            Class::Truck => Some(Symbol::Truck),
            _ => None,
        }
    }

    fn terms(game: &Tafelblitz, unit: UnitId) -> Vec<String> {
        reference::terms(game, unit)
    }

    fn rates(game: &Tafelblitz, unit: UnitId) -> Vec<(&'static str, String)> {
        reference::rates(game, unit)
    }

    fn reminders(game: &Tafelblitz) -> Vec<String> {
        reference::reminders(game)
    }

    fn status(game: &Tafelblitz, unit: UnitId, body: &Body) -> Vec<Status> {
        let (work, digging) =
            (if game.is_troops(unit) { body.work } else { 0 }, game.fixed.chart.digging_turns);
        Badge::those([
            (body.pinned > 0, Status::Pinned),
            (body.spent, Status::Own("spent")),
            (work >= digging, Status::DugIn),
            ((1..digging).contains(&work), Status::Own("digging")),
        ])
    }

    fn notes(game: &Tafelblitz, unit: UnitId, body: &Body) -> Vec<String> {
        let (Role { stats, .. }, troops, digging) =
            (&game.profile(unit).own, game.is_troops(unit), game.fixed.chart.digging_turns);
        let weapon = |weapon: &Weapon| {
            format!("{}{} to {}, ", factor(weapon.attack), shell_name(weapon.shell), weapon.range)
        };
        let mud = if game.fixed.ground.all_mud {
            format!(" ({} in mud)", stats.mud)
        } else {
            String::new()
        };
        let (weapons, seen) =
            (stats.weapons().map(weapon).collect::<String>(), body.on_table() && troops);
        let waits = seen
            && body.is_watching()
            && stats.is_armed()
            && game.state.side != game.side(unit)
            && game.state.turn > 0;
        let notes = [
            (
                troops,
                format!("{weapons}defence {}, move {}{mud}", factor(stats.defence), stats.pace),
            ),
            (troops && body.work >= digging, "dug in".into()),
            (
                troops && (1..digging).contains(&body.work),
                format!("digging for {}", turns(digging.saturating_sub(body.work))),
            ),
            (!troops && body.work > 0, "partly cleared".into()),
            (body.pinned > 0, "pinned".into()),
            (body.spent, "has used opportunity fire".into()),
            (seen && defence::is_screened(game, unit), "tank and foot together (rule 24)".into()),
            (waits, "can fire at a mover".into()),
            (engineers::is_engineer(game, unit), count(body.rounds, "charge")),
        ];
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect()
    }

    fn whereabouts(game: &Tafelblitz, unit: UnitId, body: &Body) -> Option<String> {
        let profile = game.profile(unit);
        let due = if profile.arrives > game.state.turn {
            format!(", from turn {}", profile.arrives)
        } else {
            String::new()
        };
        let (mines, zone) =
            (profile.class == Class::Minefield, profile.zone.unwrap_or(game.table()));
        match body.presence {
            _ if profile.class == Class::Aircraft => {
                Some(format!("{} left{due}", count(body.rounds, "sortie")))
            }
            Presence::Waiting if profile.laid_in_play => {
                Some("for engineers to lay in play".into())
            }
            Presence::Waiting => Some(format!(
                "to be {} between {} and {}{due}",
                if mines { "laid" } else { "set down" },
                zone.min,
                zone.max
            )),
            _ => (mines && body.at() != Point::default()).then(|| {
                let secret = if body.is_hidden() { ", secret" } else { "" };
                format!(
                    "at {}, type {}, facing {}{secret}",
                    body.at(),
                    shell_name(body.shell),
                    body.footprint.facing
                )
            }),
        }
    }
}

fn odds_in_words(game: &Tafelblitz, target: UnitId, contest: Contest, standing: bool) -> String {
    let mut tenths = game.fixed.chart.survival.tenths(contest);
    tenths.pinned *= u8::from(!(standing && defence::cannot_be_pinned(game, target)));
    contest_in_words(contest, tenths)
}

/// The odds of an attack, with those already declared on its target.
fn attacks_in_words(game: &Tafelblitz, attacks: &[Attack]) -> String {
    let (target, [before, after]) = (attacks[0].at, forecast::contests(game, attacks));
    let joins = if before.attack > 0 { "with the attack declared, " } else { "" };
    let garrison =
        if defence::garrison(game, target).count() > 1 { " and its garrison" } else { "" };
    let (attack, afv) = (attacks[0], game.class(target) == Class::Afv);
    let notes = [
        (attack.manner == Method::Indirect, ", over obstacles"),
        (attack.through_smoke, ", through smoke"),
        (attack.from_above, ", from above"),
        (
            afv && attack.shell == Shell::A && defence::is_screened(game, target),
            ", with foot beside it",
        ),
        (game.is_dug_in(target), ", dug in"),
    ];
    let notes: String =
        notes.into_iter().filter(|&(holds, _)| holds).map(|(_, note)| note).collect();
    let ground = game.ground_in_words(game.centre(target));
    format!(
        "{}{garrison}{ground}{notes}: {joins}{}",
        game.name(target),
        odds_in_words(game, target, after, true)
    )
}

fn contact_in_words(game: &Tafelblitz, unit: UnitId, at: Point) -> String {
    let tag = |unit| game.fixed.board.tag(unit);
    match (game.victim(unit, at), contact::nemesis(game, unit, at)) {
        (Some(victim), _) => format!(", where it destroys {} on contact", tag(victim)),
        (_, Some(enemy)) => format!(", where {} destroys it on contact", tag(enemy)),
        _ => String::new(),
    }
}

fn opportunity_in_words(game: &Tafelblitz, unit: UnitId) -> Option<String> {
    let march = game.state.march.as_ref()?;
    let course = movement::course(game, march);
    let (stage, contest) = game.best_post(march, &course, Some(unit))?;
    let shows = if game.state[unit].is_hidden() { ", showing itself" } else { "" };
    Some(format!(
        "{} fires as it passes {}{shows}: {}",
        game.name(unit),
        course.point(stage),
        odds_in_words(game, march.unit, contest, false)
    ))
}
