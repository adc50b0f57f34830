//! Menu actions and their odds in plain words.

use super::course::Course;
use super::menu::NOBODY;
use super::narrate::{shell_name, turns};
use super::state::{Attack, Phase};
use super::survival::{Contest, Tenths};
use super::types::{Class, Shell};
use super::{Manner, Order, Tafelblitz};
use crate::geometry::{Path, Point};
use crate::{Action, Forecast, Intent, Key, Presence, UnitId};

/// A factor that is held in hundredths.
pub(super) fn factor(hundredths: u32) -> f64 {
    f64::from(hundredths) / 100.0
}

/// " +1" and the like.
pub(super) fn modified(modifier: i8) -> String {
    if modifier == 0 { String::new() } else { format!(" {modifier:+}") }
}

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

impl Tafelblitz {
    pub(super) fn name(&self, unit: UnitId) -> String {
        self.fixed.board.unit_name(unit)
    }

    fn odds_in_words(&self, target: UnitId, contest: Contest, standing: bool) -> String {
        let mut tenths = self.fixed.chart.survival.tenths(contest);
        tenths.pinned *= u8::from(!(standing && self.cannot_be_pinned(target)));
        contest_in_words(contest, tenths)
    }

    /// The odds of an attack, with those already declared on its target.
    fn attacks_in_words(&self, attacks: &[Attack]) -> String {
        let (target, [before, after]) = (attacks[0].at, self.contests(attacks));
        let joins = if before.attack > 0 { "with the attack declared, " } else { "" };
        let garrison = if self.garrison(target).count() > 1 { " and its garrison" } else { "" };
        let (attack, afv) = (attacks[0], self.class(target) == Class::Afv);
        let notes = [
            (attack.manner == Manner::Indirect, ", over obstacles"),
            (attack.through_smoke, ", through smoke"),
            (attack.from_above, ", from above"),
            (afv && attack.shell == Shell::A && self.is_screened(target), ", with foot beside it"),
            (self.is_dug_in(target), ", dug in"),
        ];
        let notes: String =
            notes.into_iter().filter(|&(holds, _)| holds).map(|(_, note)| note).collect();
        let ground = self.ground_in_words(self.state[target].at);
        format!(
            "{}{garrison}{ground}{notes}: {joins}{}",
            self.name(target),
            self.odds_in_words(target, after, true)
        )
    }

    fn purpose(&self, Key { intent, target, variant, .. }: Key) -> String {
        let objective = || {
            self.fixed
                .board
                .objectives
                .get(usize::from(target))
                .map_or("the objective", |objective| &objective.name)
        };
        let (other, hand) =
            (self.fixed.board.tag(UnitId(target)), if variant == 0 { "left" } else { "right" });
        match intent {
            Intent::Objective if variant == 1 => format!("Go part of the way to {}", objective()),
            Intent::Objective => format!("Make for {}", objective()),
            Intent::Road => format!("Keep to the road for {}", objective()),
            Intent::Skirt => format!("Bear {hand} of {}", objective()),
            Intent::Approach if target == NOBODY => "Advance".to_owned(),
            Intent::Approach => format!("Close on {other}"),
            Intent::Engage => format!("Go to a good range from {other}"),
            Intent::StandOff if variant == 1 => format!("Keep beyond half the range of {other}"),
            Intent::StandOff => format!("Keep beyond the range of {other}"),
            Intent::Flank => format!("Work round {other}"),
            Intent::Withdraw => format!("Draw back from {other}"),
            Intent::Cover if variant == 1 => "Make for the high ground".to_owned(),
            Intent::Cover => "Head for cover".to_owned(),
            Intent::Follow => format!("Join {other}"),
            Intent::Demolish => format!("Go up to {other} with a charge"),
            Intent::Scout => "Search the cover".to_owned(),
            Intent::Sap if variant == 1 => "Go to the bridge".to_owned(),
            Intent::Sap => format!("Go to the minefield {other}"),
            _ => "Move".to_owned(),
        }
    }

    fn contact_in_words(&self, unit: UnitId, at: Point) -> String {
        let tag = |unit| self.fixed.board.tag(unit);
        match (self.victim(unit, at), self.nemesis(unit, at)) {
            (Some(victim), _) => format!(", where it destroys {} on contact", tag(victim)),
            (_, Some(enemy)) => format!(", where {} destroys it on contact", tag(enemy)),
            _ => String::new(),
        }
    }

    /// Where a path ends and how long it is, with what the order risks on the way.
    fn trip_in_words(&self, unit: UnitId, path: Path, order: &Order) -> String {
        let (start, forecast) = (self.state[unit].at, self.expect(order));
        if path.end() == start {
            return String::new();
        }
        let length: i32 = path.legs(start).map(|(from, to)| from.distance(to).0).sum();
        let mut text = format!(
            " to {} ({:.1}\"{})",
            path.end(),
            f64::from(length) / 100.0,
            self.ground_in_words(path.end())
        );
        if self.state[unit].is_hidden() {
            text += if forecast.after.is_some_and(|after| after.presence == Presence::Hidden) {
                ", unseen"
            } else {
                ", showing itself"
            };
        }
        let mut mines = Forecast::default();
        self.expect_mines(unit, &Course::new(start, path), &mut mines);
        if mines.losses + mines.runs > 0.0 {
            text += &format!(
                ", through mines that destroy it {:.0}% of the time",
                100.0 * mines.losses
            );
        }
        text += &self.contact_in_words(unit, path.end());
        let here = (unit, path.end());
        let bears = |&enemy: &UnitId| {
            let there = (enemy, self.state[enemy].at);
            self.aim(there, here, None).is_ok() && self.sees(there, here)
        };
        let threats: Vec<_> = self
            .standing_of(!self.side(unit))
            .filter(bears)
            .map(|enemy| self.fixed.board.tag(enemy))
            .collect();
        if forecast.after.is_some_and(|after| after.presence == Presence::OnTable) {
            text += &match threats.len() {
                0 => String::new(),
                1..=4 => format!(", under fire from {}", threats.join(" ")),
                many => format!(", under fire from {many} units"),
            };
        }
        text
    }

    pub(super) fn action_in_words(&self, &Action { key, ref order }: &Action<Order>) -> String {
        let drive = |unit, path| {
            Some(self.trip_in_words(unit, path, order))
                .filter(|trip| !trip.is_empty())
                .map_or(String::new(), |trip| format!(", moving{trip}"))
        };
        let attack = |attack: Result<Attack, _>| {
            attack.map_or(String::new(), |attack| self.attacks_in_words(&[attack]))
        };
        match *order {
            Order::Begin => "Begin the battle".to_owned(),
            Order::Pass
                if self.state.attacks.iter().any(|attack| attack.manner == Manner::Opportunity) =>
            {
                "Fire with those declared".to_owned()
            }
            Order::Pass => "Let it go".to_owned(),
            Order::Hold { unit } => match (self.state.phase, self.state[unit].presence) {
                (Phase::SetUp, _) => "Leave it out of the battle",
                (_, Presence::Waiting) => "Wait",
                (Phase::Fire, _) => "Hold fire",
                _ => "Stand",
            }
            .to_owned(),
            Order::Deploy { unit, at } => format!(
                "{} at {at}{}",
                if self.would_hide(unit, at) { "Hide" } else { "Set down" },
                self.ground_in_words(at)
            ),
            Order::Lay { at, facing, shell, .. } => format!(
                "Lay type {} mines at {at}{}, facing {facing}",
                shell_name(shell),
                self.ground_in_words(at)
            ),
            Order::Fire { unit, target, shell } => format!(
                "Fire {} at {}",
                shell_name(shell),
                attack(self.judge_fire(unit, target, Some(shell)))
            ),
            Order::CloseAssault { unit, target } => {
                format!("Close assault {}", attack(self.judge_close_assault(unit, target)))
            }
            Order::Smoke { at, .. } if key.target == NOBODY => format!("Fire smoke at {at}"),
            Order::Smoke { at, .. } => {
                format!("Fire smoke at {at}, to blind {}", self.fixed.board.tag(UnitId(key.target)))
            }
            Order::Demolish { target, .. } => {
                format!("Destroy {} with a charge", self.name(target))
            }
            Order::Blow { bridge, .. } => {
                let (name, chart) =
                    (&self.fixed.ground.bridges[usize::from(bridge)].name, &self.fixed.chart);
                format!(
                    "Blow {name}: {}% down, {}% weakened",
                    10 * (chart.blown + 1),
                    10 * chart.weakened.saturating_sub(chart.blown)
                )
            }
            Order::Strike { unit, target, shell } => {
                let (downed, through) = self.gauntlet(unit);
                let flak = if through < 1.0 {
                    format!(
                        ", if it gets through the flak ({:.0}%; {:.0}% shot down)",
                        100.0 * through,
                        100.0 * downed
                    )
                } else {
                    String::new()
                };
                format!(
                    "Attack {} with type {}: {}{flak}",
                    self.name(target),
                    shell_name(shell),
                    self.odds_in_words(target, self.air_contest(unit, target, shell), true)
                )
            }
            Order::Move { unit, path } => {
                format!("{}:{}", self.purpose(key), self.trip_in_words(unit, path, order))
            }
            Order::Load { unit, path, passenger } => {
                format!("Pick up {}{}", self.name(passenger), drive(unit, path))
            }
            Order::Unload { unit, path, at } => {
                let passenger = self.state[unit].lift.unwrap_or(unit);
                let hides = self.hides_on_landing(passenger, path.end(), at);
                format!(
                    "Unload{} at {at}{}{}{}",
                    if hides { " and hide" } else { "" },
                    self.ground_in_words(at),
                    self.contact_in_words(passenger, at),
                    drive(unit, path)
                )
            }
            Order::Overrun { unit, path, target, riders } => {
                let (attacks, _) = self.charges(unit, path.end(), target, riders);
                format!(
                    "Overrun{} {}{}",
                    if riders { ", with its riders," } else { "" },
                    self.attacks_in_words(&attacks),
                    drive(unit, path)
                )
            }
            Order::Assault { unit, path, target } => format!(
                "Assault {}{}",
                self.attacks_in_words(&self.charges(unit, path.end(), target, false).0),
                drive(unit, path)
            ),
            Order::Dig { unit } => format!(
                "Dig in, which takes {}",
                turns(self.fixed.chart.digging_turns - self.state[unit].work)
            ),
            Order::Clear { field, .. } => format!(
                "Clear {}, which takes {}",
                self.name(field),
                turns(self.fixed.chart.clearing_turns - self.state[field].work)
            ),
            Order::Opportunity { unit } => self.opportunity_in_words(unit).unwrap_or_default(),
        }
    }

    fn opportunity_in_words(&self, unit: UnitId) -> Option<String> {
        let march = self.state.march.as_ref()?;
        let course = self.course(march);
        let (stage, contest) = self.best_post(march, &course, Some(unit))?;
        let shows = if self.state[unit].is_hidden() { ", showing itself" } else { "" };
        Some(format!(
            "{} fires as it passes {}{shows}: {}",
            self.name(unit),
            course.point(stage),
            self.odds_in_words(march.unit, contest, false)
        ))
    }
}
