//! Prompts and menu actions in plain words, with their odds.

use super::charge::{Barrier, Charge};
use super::errands::{TO_BOAT, TO_QUAY};
use super::field::cover_class;
use super::fire::Aim;
use super::judge::Plan;
use super::movement::March;
use super::narrate::load_name;
use super::odds::CLASSES;
use super::order::OwnOrder;
use super::parts::{Body, Order, Sword, SwordRules};
use super::state::{Deed, Phase, Question};
use super::troops::Class;
use super::troops::Weapon;
use super::{boats, cards, forecast, gates, helpless, morale, movement, reference};
use crate::battlefield::{Describing, Sequencing, count};
use crate::bits::set_bits;
use crate::geometry::Distance;
use crate::{
    Action, Badge, Forecast, Intent, Key, MarkKind, Presence, RuleSet, Status, Symbol, UnitId,
};

fn percent(chance: f32) -> String {
    format!("{:.0}%", 100.0 * chance)
}

impl Describing for SwordRules {
    fn prompt(game: &Sword) -> String {
        match (game.state.play.phase, game.state.play.question) {
            (_, Question::Casualty(unit, card)) => {
                format!("The {card} falls on {}: choose what it does.", game.name(unit))
            }
            (_, Question::Palisade(_)) => {
                "Close combat through the palisade: fight, or drop back?".into()
            }
            (Phase::Movement, _) => "Movement: each card of yours moves one unit.".into(),
            (Phase::Fire, _) => "Fire: each card of yours fires one unit.".into(),
            _ => "Your card: move a unit, fire one, or fight out a close combat.".into(),
        }
    }

    fn is_firing(game: &Sword) -> bool {
        cards::deed(game) == Some(Deed::Firing)
    }

    fn describe(game: &Sword, action: &Action<Order>, forecast: &Forecast) -> Option<String> {
        Some(match (action.order, Self::judge(game, &action.order).unwrap_or(Plan::Plain)) {
            (Order::Own(own), _) => own_in_words(game, own, percent(forecast.wins)),
            (Order::Hold { unit }, _) if game.state.play.question == Question::Palisade(unit) => {
                format!("Fight: about {} to win", percent(forecast.wins))
            }
            (Order::Hold { unit }, _) if game.state[unit].presence == Presence::Sheltered => {
                "Stay in the station".into()
            }
            (Order::Board { unit, boat }, Plan::March(march)) => {
                let (name, throw) = (game.name(boat), throw_in_words(game, unit, &march, forecast));
                match game.troop(boat).class {
                    Class::Launch => format!("Make for the gunwale of {name}{throw}"),
                    _ => format!("Make for {name}, and get in{throw}"),
                }
            }
            (_, Plan::March(March { unit, path, facing, formation, prone, .. }))
                if path.end() == game.centre(unit) =>
            {
                let fits = forecast.after.is_some_and(|after| {
                    after.posture == formation.posture() && after.footprint.facing == facing
                });
                let how = format!("{}, facing {facing}", game.drawn_up(unit, formation));
                match (game.state[unit].lift, prone) {
                    (Some(_), true) => "Lie down in the launch: class IV, but no fire".into(),
                    (Some(_), false) => "Sit up".into(),
                    _ if !fits => format!("Try to form{how}: there is no room"),
                    _ => format!(
                        "{}{how}{}",
                        if prone { "Lie prone" } else { "Form up" },
                        prospects(game, forecast)
                    ),
                }
            }
            _ => return None,
        })
    }

    fn purpose(game: &Sword, Key { intent, target, variant, .. }: Key) -> Option<String> {
        let errands = [
            (MarkKind::Station, "the station"),
            (MarkKind::Landing, "the landing"),
            (MarkKind::Woodlot, "the woodlot"),
            (MarkKind::Load, "a fallen load"),
            (MarkKind::Gate, "the gate"),
        ];
        Some(match intent {
            Intent::Errand => {
                format!("Make for {}", errands.iter().find(|&&(kind, _)| kind as u16 == target)?.1)
            }
            Intent::Sail if variant == TO_QUAY => "Put in to the bank".into(),
            Intent::Sail if variant == TO_BOAT => {
                format!("Come alongside {}", game.fixed.board.tag(UnitId(target)))
            }
            Intent::Sail => "Steam clear of the landing".into(),
            _ => return None,
        })
    }

    fn remarks(game: &Sword, order: &Order, forecast: &Forecast) -> String {
        match (*order, Self::judge(game, order).unwrap_or(Plan::Plain)) {
            (_, Plan::March(march)) => format!(
                "{}{}",
                if march.ready { ", ready to fire" } else { "" },
                throw_in_words(game, march.unit, &march, forecast)
            ),
            (Order::Charge { manner, .. }, Plan::Charge(charge)) => {
                charge_in_words(game, &charge, manner.leave_wounded, forecast)
            }
            (_, Plan::Fire(aim @ Aim { main, pistols, class, .. })) => {
                let pistols = if pistols.dice > 0 {
                    format!(" and {}", count(pistols.dice, "pistol"))
                } else {
                    String::new()
                };
                let class = CLASSES[usize::from(class)];
                format!(
                    ", class {class}: {}D20 needing {}{pistols}; expect {:.1} hits",
                    main.dice,
                    main.needs,
                    aim.mean()
                )
            }
            (Order::Hold { unit }, _) if game.state[unit].on_table() => prospects(game, forecast),
            (Order::Deploy { .. }, _) => prospects(game, forecast),
            _ => String::new(),
        }
    }

    fn symbol(game: &Sword, unit: UnitId) -> Option<Symbol> {
        (game.profile(unit).troop.weapon == Some(Weapon::MachineGun)).then_some(Symbol::MachineGun)
    }

    fn leaders(game: &Sword, unit: UnitId) -> u8 {
        game.state[unit].strength.leaders
    }

    fn rates(game: &Sword, unit: UnitId) -> Vec<(&'static str, String)> {
        reference::rates(game, unit)
    }

    fn reminders(game: &Sword) -> Vec<String> {
        reference::reminders(game)
    }

    fn status(_: &Sword, _: UnitId, body: &Body) -> Vec<Status> {
        Badge::those([
            (body.shaken, Status::Shaken),
            (body.pinned, Status::Pinned),
            (body.engaged, Status::InMelee),
            (body.prone, Status::Own("prone")),
            (body.jammed, Status::Own("jammed")),
            (body.damage > 0, Status::Own("damaged")),
            (body.wounded.total() > 0, Status::Wounded),
        ])
    }

    fn notes(game: &Sword, unit: UnitId, body: &Body) -> Vec<String> {
        let (profile, main) = (game.profile(unit), &game.state[game.profile(unit).main]);
        let (boat, launch) = (profile.troop.is_boat(), profile.troop.class == Class::Launch);
        let cover = cover_class(game.fixed.ground.at(body.at()).cover);
        let loads: Vec<_> = set_bits(body.loads.into())
            .map(|load| load_name(game.fixed.loads[usize::from(load)]))
            .collect();
        let leaderless = body.strength.leaders == 0
            && profile.full.leaders > 0
            && !body.is_hidden()
            && movement::needs_to_obey(game, unit).is_some();

        let lying = helpless::helpless_with(game, unit);
        let notes = [
            (body.strength.bearers > 0, format!("{} of them bearers", body.strength.bearers)),
            (body.wounded.total() > 0, format!("{} wounded", body.wounded.total())),
            (body.stowed.total() > 0, format!("{} wounded in a wagon", body.stowed.total())),
            (profile.troop.class == Class::Pack, count(profile.count, "animal")),
            (launch || body.logs > 0, count(body.logs, "log")),
            (boat, format!("room for {}", boats::room_aboard(game, unit))),
            (body.damage > 0, format!("needs {}", count(body.damage, "repair"))),
            (boat && lying > 0, format!("{lying} wounded lying in it")),
            (launch && body.moving, "under way".into()),
            (!loads.is_empty(), format!("carrying {}", loads.join(", "))),
            (
                main.volleys.is_some(),
                format!("{} left", count(main.volleys.unwrap_or(0), "volley")),
            ),
            (profile.commander && body.strength.leaders > 0, "with the commander".into()),
            (profile.white_shields, "White Shields".into()),
            (profile.marksmen, "marksmen".into()),
            (
                cover > 0 && body.on_table(),
                format!("in class {} cover", CLASSES[usize::from(cover)]),
            ),
            (leaderless, "no leader".into()),
            (main.abandoned, "has abandoned wounded".into()),
            (morale::needs_critical(game, profile.main).is_some(), "below half strength".into()),
            (body.shaken, "shaken".into()),
            (body.pinned, "pinned".into()),
            (body.jammed, "jammed".into()),
            (body.gate.is_some(), "holding the gate".into()),
            (body.prone, "prone".into()),
        ];
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect()
    }

    fn whereabouts(game: &Sword, unit: UnitId, body: &Body) -> Option<String> {
        match body.presence {
            Presence::Sheltered => Some("in the station".into()),
            _ => game.troop(unit).is_boat().then(|| format!("at {}", body.at())),
        }
    }

    fn manners(game: &Sword, unit: UnitId) -> Vec<&'static str> {
        Badge::those([
            (movement::may_lie_down(game, unit), "prone"),
            (movement::may_keep_ready(game, unit), "ready"),
        ])
    }
}

fn own_in_words(game: &Sword, order: OwnOrder, chance: String) -> String {
    match order {
        OwnOrder::Activate { unit } => {
            let first =
                game.followers(unit).find(|&body| cards::can_act(game, body)).unwrap_or(unit);
            game.report(first, game.side(unit)).unwrap_or_default()
        }
        OwnOrder::Unjam { .. } => format!("Try to clear the jam: {chance}"),
        OwnOrder::Rally { .. } => format!("Try to rally: {chance}"),
        OwnOrder::Resolve { unit } => {
            format!("Fight out the close combat of {}: about {chance} to win", game.name(unit))
        }
        OwnOrder::Casualty { kill: true } => "Kill a wounded figure".into(),
        OwnOrder::Casualty { kill: false } => "Wound the leader or key figure".into(),
        OwnOrder::DropBack { .. } => "Drop back, at no cost".into(),
        OwnOrder::Detach { part, figures, .. } => format!(
            "First detach {}: {}",
            ["a half", "scouts", "a party"][part as usize],
            count(figures, "figure")
        ),
        OwnOrder::Abandon { .. } => format!(
            "First abandon the wounded, freeing their bearers: {} on morale",
            game.chart().morale.abandoned
        ),
        OwnOrder::Stow { wagon, .. } => {
            format!("First put the wounded in {}, for the lowest die", game.name(wagon))
        }
        OwnOrder::Unstow { .. } => {
            "First take the wounded out of the wagon, for the lowest die".into()
        }
        OwnOrder::Sabotage { .. } => format!("Try to sabotage the launch: {chance}"),
        OwnOrder::Repair { .. } => format!("Try to repair the launch: {chance}"),
        OwnOrder::TakeLogs { logs, .. } => format!("First take {}", count(logs, "log")),
        OwnOrder::Stoke { launch, logs, .. } => {
            format!("First load {} into {}", count(logs, "log"), game.name(launch))
        }
        OwnOrder::PickUp { .. } => "First pick up the fallen loads".into(),
        OwnOrder::Drop { .. } => "First put down what its soldiers carry".into(),
        OwnOrder::Bar { .. } => "Shut the gate, and hold it".into(),
    }
}

fn throw_in_words(game: &Sword, unit: UnitId, march: &March, forecast: &Forecast) -> String {
    let (handful, tenths) = (march.stride.handful, Distance::rounded);
    let dropped = handful.dice - handful.kept()
        + u8::from(march.stride.rough.is_some_and(|edge| edge < handful.mean().min(march.length)));
    let dropped = if dropped > 0 { format!(" less {dropped}") } else { String::new() };
    let steam = if game.troop(unit).class == Class::Launch {
        format!("; {} to get up steam", percent(forecast.wins))
    } else {
        String::new()
    };
    let gate = match game.shut_gate_on(unit, march.start, &march.path) {
        Some(_) => format!(
            "; {} to pass the shut gate",
            percent(forecast::chance_past_gates(game, march, &march.path))
        ),
        None => String::new(),
    };
    let prospects =
        if game.troop(unit).is_boat() { String::new() } else { prospects(game, forecast) };
    format!(
        "; {}D6{dropped}, about {}{steam}{gate}{prospects}",
        handful.dice,
        tenths(march.stride.mean().min(march.length))
    )
}

fn charge_in_words(
    game: &Sword,
    charge: &Charge,
    leave_wounded: bool,
    forecast: &Forecast,
) -> String {
    let ([arrives, closes, stands], march) =
        (forecast::charge_chances(game, charge).map(percent), &charge.march);
    let meets = match charge.barrier {
        Barrier::None => format!("it stands {stands}"),
        Barrier::Palisade => "through the palisade".into(),
        Barrier::Gate(gate) => {
            format!("bursts the gate {}", percent(gates::chance_at_gate(game, march.unit, gate)))
        }
    };
    format!(
        "{}: arrives {arrives}, closes {closes}, {meets}; about {} to carry it in all",
        if leave_wounded { ", leaving the wounded under guard" } else { "" },
        percent(forecast.wins),
    )
}

/// Where an order should leave a body: hidden or not, and how near the enemy.
fn prospects(game: &Sword, forecast: &Forecast) -> String {
    let Some(after) = forecast.after else { return String::new() };
    let secrecy = match (game.state[after.id].is_hidden(), after.presence) {
        (true, Presence::Hidden) => "; stays hidden",
        (true, _) => "; shows itself",
        _ => "",
    };
    let nearest = game.nearest_enemy(after.id, after.footprint.centre).map(|enemy| {
        let theirs = &game.state[enemy].footprint;
        let inches = (theirs.distance(after.footprint.nearest(theirs.centre)).0 + 50) / 100;
        format!("; {} from {}", Distance::inches(inches), game.fixed.board.tag(enemy))
    });
    format!("{secrecy}{}", nearest.unwrap_or_default())
}
