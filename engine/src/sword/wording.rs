//! Prompts and menu actions in plain words, with their odds.

use super::charge::{Barrier, Charge};
use super::errands::{TO_BOAT, TO_QUAY};
use super::judge::Plan;
use super::movement::March;
use super::narrate::{count, drawn_up, face_name};
use super::odds::CLASSES;
use super::state::{Deed, Phase, Question};
use super::troops::Class;
use super::{Order, Sword};
use crate::geometry::{Distance, Point};
use crate::terrain::TerrainKind;
use crate::{Action, Forecast, Intent, Key, MarkKind, Presence, UnitId};

fn percent(chance: f32) -> String {
    format!("{:.0}%", 100.0 * chance)
}

impl Sword {
    pub(super) fn question_in_words(&self) -> String {
        let play = &self.state.play;
        match (play.phase, play.question) {
            (Phase::Over, _) => "The battle is over.".into(),
            (_, Question::Begin) => "Everyone is in place.".into(),
            (Phase::SetUp, _) => "Set-up: choose a place.".into(),
            (_, Question::Casualty(unit, card)) => format!(
                "The {card} falls on {}: choose what it does.",
                self.fixed.board.unit_name(unit)
            ),
            (_, Question::Palisade(_)) => {
                "Close combat through the palisade: fight, or drop back?".into()
            }
            (Phase::Movement, _) => "Movement: each card of yours moves one unit.".into(),
            (Phase::Fire, _) => "Fire: each card of yours fires one unit.".into(),
            _ => "Your card: move a unit, fire one, or fight out a close combat.".into(),
        }
    }

    pub(super) fn action_in_words(&self, &Action { key, order }: &Action<Order>) -> String {
        let (board, forecast) = (&self.fixed.board, self.expect(&order));
        let (name, chance) = (|unit| board.unit_name(unit), percent(forecast.wins));
        match (order, self.judge(&order).unwrap_or(Plan::Plain)) {
            (Order::Begin, _) => "Begin the battle".into(),
            (Order::Pass, _) => "Pass".into(),
            (Order::Deploy { at, facing, .. }, _) => {
                format!("Set up at {at}, facing {facing}{}", self.prospects(&forecast))
            }
            (Order::Hide { place, .. }, _) => {
                let place = &board.hiding_places[usize::from(place)];
                format!("Hide at {}: {}", place.at, place.name)
            }
            (Order::Activate { unit }, _) => {
                let first = self.followers(unit).find(|&body| self.can_act(body)).unwrap_or(unit);
                self.unit_in_words(first, self.side(unit)).unwrap_or_default()
            }
            (Order::Hold { unit }, _) => self.hold_in_words(unit, &forecast),
            (Order::Board { unit, boat }, Plan::March(march))
                if self.troop(boat).class == Class::Launch =>
            {
                format!(
                    "Make for the gunwale of {}{}",
                    name(boat),
                    self.throw_in_words(unit, &march, &forecast)
                )
            }
            (Order::Board { unit, boat }, Plan::March(march)) => format!(
                "Make for {}, and get in{}",
                name(boat),
                self.throw_in_words(unit, &march, &forecast)
            ),
            (Order::Board { boat, .. }, _) => format!("Go aboard {}", name(boat)),
            (_, Plan::March(march)) => self.move_in_words(key, &march, &forecast),
            (Order::Charge { leave_wounded, .. }, Plan::Charge(charge)) => {
                self.charge_in_words(&charge, leave_wounded, &forecast)
            }
            (_, Plan::Fire(aim)) => {
                let pistols = if aim.pistols.dice > 0 {
                    format!(" and {}", count(aim.pistols.dice, "pistol"))
                } else {
                    String::new()
                };
                let class = CLASSES[usize::from(aim.class)];
                format!(
                    "Fire at {}, class {class}: {}D20 needing {}{pistols}; expect {:.1} hits",
                    name(aim.target),
                    aim.main.dice,
                    aim.main.needs,
                    aim.mean()
                )
            }
            (Order::Unjam { .. }, _) => format!("Try to clear the jam: {chance}"),
            (Order::Rally { .. }, _) => format!("Try to rally: {chance}"),
            (Order::Resolve { unit }, _) => {
                format!("Fight out the close combat of {}: about {chance} to win", name(unit))
            }
            (Order::Casualty { kill: true }, _) => "Kill a wounded figure".into(),
            (Order::Casualty { kill: false }, _) => "Wound the leader or key figure".into(),
            (Order::DropBack { .. }, _) => "Drop back, at no cost".into(),
            (Order::Detach { part, figures, .. }, _) => {
                let part = ["a half", "scouts", "a party"][part as usize];
                format!("First detach {part}: {}", count(figures, "figure"))
            }
            (Order::Rejoin { unit }, _) => format!("Rejoin {}", name(self.muster(unit).main)),
            (Order::Abandon { .. }, _) => format!(
                "First abandon the wounded, freeing their bearers: {} on morale",
                self.chart().morale.abandoned
            ),
            (Order::Stow { wagon, .. }, _) => {
                format!("First put the wounded in {}, for the lowest die", name(wagon))
            }
            (Order::Unstow { .. }, _) => {
                "First take the wounded out of the wagon, for the lowest die".into()
            }
            (Order::Sabotage { .. }, _) => format!("Try to sabotage the launch: {chance}"),
            (Order::Repair { .. }, _) => format!("Try to repair the launch: {chance}"),
            (Order::TakeLogs { logs, .. }, _) => format!("First take {}", count(logs, "log")),
            (Order::Stoke { launch, logs, .. }, _) => {
                format!("First load {} into {}", count(logs, "log"), name(launch))
            }
            (Order::PickUp { .. }, _) => "First pick up the fallen loads".into(),
            (Order::Drop { .. }, _) => "First put down what its soldiers carry".into(),
            (Order::Bar { .. }, _) => "Shut the gate, and hold it".into(),
            (Order::Move { .. } | Order::Charge { .. } | Order::Fire { .. }, _) => String::new(),
        }
    }

    fn hold_in_words(&self, unit: UnitId, forecast: &Forecast) -> String {
        match self.state[unit].presence {
            _ if self.state.play.question == Question::Palisade(unit) => {
                format!("Fight: about {} to win", percent(forecast.wins))
            }
            Presence::Waiting => "Stay off the table: there is no room".into(),
            _ if self.deed() == Some(Deed::Firing) => "Hold fire".into(),
            Presence::Hidden => "Stay hidden".into(),
            Presence::Sheltered => "Stay in the station".into(),
            Presence::Aboard => "Stay aboard".into(),
            _ => format!("Stand{}", self.prospects(forecast)),
        }
    }

    /// What the key of a move says that it is for.
    fn purpose(&self, Key { intent, target, variant, .. }: Key, end: Point) -> String {
        let board = &self.fixed.board;
        let unit = board.tag(UnitId(target));
        let errands = [
            (MarkKind::Station, "the station"),
            (MarkKind::Landing, "the landing"),
            (MarkKind::Woodlot, "the woodlot"),
            (MarkKind::Load, "a fallen load"),
        ];
        match intent {
            Intent::Objective => format!(
                "Make for {}",
                board.objectives.get(usize::from(target)).map_or("?", |objective| &objective.name)
            ),
            Intent::Errand => format!(
                "Make for {}",
                errands
                    .iter()
                    .find(|&&(kind, _)| kind as u16 == target)
                    .map_or("the gate", |&(_, name)| name)
            ),
            Intent::Hide => format!(
                "Make for {}",
                board.hiding_places.get(usize::from(target)).map_or("?", |place| &place.name)
            ),
            Intent::Approach => format!("Close on {unit}"),
            Intent::Engage => format!("Go to extreme range of {unit}"),
            Intent::StandOff => format!("Keep out of reach of {unit}"),
            Intent::Flank => format!("Work round {unit}"),
            Intent::Withdraw => format!("Retire from {unit}"),
            Intent::Follow | Intent::Rejoin => format!("Go to {unit}"),
            Intent::Scout => "Search the cover".into(),
            Intent::Cover if board.terrain.at(end) == TerrainKind::Hill => {
                "Take the high ground".into()
            }
            Intent::Cover => "Take cover".into(),
            Intent::Road => "Follow the road".into(),
            Intent::Sail if variant == TO_QUAY => "Put in to the bank".into(),
            Intent::Sail if variant == TO_BOAT => format!("Come alongside {unit}"),
            Intent::Sail => "Steam clear of the landing".into(),
            _ => "Move".into(),
        }
    }

    fn move_in_words(&self, key: Key, march: &March, forecast: &Forecast) -> String {
        let (unit, body) = (march.unit, &self.state[march.unit]);
        let how = drawn_up(&self.fixed, unit, march.formation, march.prone);
        if march.path.end() == body.footprint.centre {
            let fits = forecast.after.is_some_and(|after| {
                after.posture == march.formation.posture() && after.footprint.facing == march.facing
            });
            return match (body.boat, march.prone) {
                (Some(_), true) => "Lie down in the launch: class IV, but no fire".into(),
                (Some(_), false) => "Sit up".into(),
                _ if !fits => {
                    format!("Try to form{how}, facing {}: there is no room", march.facing)
                }
                _ => format!("Stand{how}, facing {}{}", march.facing, self.prospects(forecast)),
            };
        }
        let ready = if march.ready { ", ready to fire" } else { "" };
        format!(
            "{}: to {}{how}{ready}{}",
            self.purpose(key, march.path.end()),
            march.path.end(),
            self.throw_in_words(unit, march, forecast)
        )
    }

    fn throw_in_words(&self, unit: UnitId, march: &March, forecast: &Forecast) -> String {
        let (handful, tenths) =
            (march.stride.handful, |distance: Distance| Distance((distance.0 + 5) / 10 * 10));
        let dropped = handful.dice - handful.kept()
            + u8::from(
                march.stride.rough.is_some_and(|edge| edge < handful.mean().min(march.length)),
            );
        let dropped = if dropped > 0 { format!(" less {dropped}") } else { String::new() };
        let steam = if self.troop(unit).class == Class::Launch {
            format!("; {} to get up steam", percent(forecast.wins))
        } else {
            String::new()
        };
        let gate = match self.shut_gate_on(unit, march.start, &march.path) {
            Some(_) => format!(
                "; {} to pass the shut gate",
                percent(self.chance_past_gates(march, &march.path))
            ),
            None => String::new(),
        };
        let prospects =
            if self.troop(unit).is_boat() { String::new() } else { self.prospects(forecast) };
        format!(
            "; {}D6{dropped}, about {} of {}{steam}{gate}{prospects}",
            handful.dice,
            tenths(march.stride.mean().min(march.length)),
            tenths(march.length)
        )
    }

    fn charge_in_words(&self, charge: &Charge, leave_wounded: bool, forecast: &Forecast) -> String {
        let ([arrives, closes, stands], march) =
            (self.charge_chances(charge).map(percent), &charge.march);
        let meets = match charge.barrier {
            Barrier::None => format!("it stands {stands}"),
            Barrier::Palisade => "through the palisade".into(),
            Barrier::Gate(gate) => {
                format!("bursts the gate {}", percent(self.chance_at_gate(march.unit, gate)))
            }
        };
        format!(
            "Charge {}{}{}{}: arrives {arrives}, closes {closes}, {meets}; about {} to carry it in all",
            if self.has_flanks(charge.target) {
                format!("the {} of ", face_name(charge.face))
            } else {
                String::new()
            },
            self.fixed.board.unit_name(charge.target),
            drawn_up(&self.fixed, march.unit, march.formation, false),
            if leave_wounded { ", leaving the wounded under guard" } else { "" },
            percent(forecast.wins),
        )
    }

    /// Where an order should leave a body: hidden or not, and how near the enemy.
    fn prospects(&self, forecast: &Forecast) -> String {
        let Some(after) = forecast.after else { return String::new() };
        let secrecy = match (self.state[after.id].is_hidden(), after.presence) {
            (true, Presence::Hidden) => "; stays hidden",
            (true, _) => "; shows itself",
            _ => "",
        };
        let nearest = self.nearest_enemy(after.id, after.footprint.centre).map(|enemy| {
            let theirs = &self.state[enemy].footprint;
            let inches = (theirs.distance(after.footprint.nearest(theirs.centre)).0 + 50) / 100;
            format!("; {inches}\" from {}", self.fixed.board.tag(enemy))
        });
        format!("{secrecy}{}", nearest.unwrap_or_default())
    }
}
