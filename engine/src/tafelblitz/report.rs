//! Prompts, ground and units in plain words.

use super::Tafelblitz;
use super::narrate::{shell_name, turns};
use super::state::Phase;
use super::types::Class;
use super::wording::factor;
use crate::geometry::Point;
use crate::terrain::TerrainKind;
use crate::{Presence, Side, UnitId};

impl Tafelblitz {
    pub(super) fn question(&self) -> String {
        if let Some(march) = &self.state.march {
            let (from, to) = (self.state[march.unit].at, march.path.end());
            return format!(
                "{} is moving from {from} to {to}. Opportunity fire costs a unit its next fire phase.",
                self.name(march.unit)
            );
        }
        let step = match self.state.phase {
            Phase::SetUp if self.state.next.is_none() => "Everyone is in place.",
            Phase::SetUp => "Set-up: choose a place.",
            Phase::Fire => {
                "Fire. A unit that fires cannot move; attacks on one target combine when all have declared."
            }
            Phase::Air => "Aircraft: choose a target.",
            Phase::Movement => "Movement. A unit that does not move may fire at a moving enemy.",
            Phase::Over => "The battle is over.",
        };
        step.to_owned()
    }

    /// ", in woods" and the like.
    pub(super) fn ground_in_words(&self, at: Point) -> &'static str {
        let plot = self.plot(at);
        match plot.kind {
            _ if self.fort_at(&plot).is_some() => ", in a fort",
            TerrainKind::Woods => ", in woods",
            TerrainKind::Building => ", in a building",
            TerrainKind::Rough => ", in rough ground",
            TerrainKind::Road if plot.bridge.is_some() => ", on a bridge",
            TerrainKind::Road => ", on the road",
            _ if plot.slope => ", on a slope",
            _ if plot.contours > 0 => ", on a hill",
            _ => "",
        }
    }

    fn stats_in_words(&self, unit: UnitId) -> String {
        let muster = self.muster(unit);
        let weapons = muster.stats.weapons().map(|weapon| {
            format!("{}{} to {}, ", factor(weapon.attack), shell_name(weapon.shell), weapon.range)
        });
        let pace = if self.fixed.ground.all_mud {
            format!(" ({} in mud)", muster.stats.mud)
        } else {
            String::new()
        };
        format!(
            "{}defence {}, move {}{pace}",
            weapons.collect::<String>(),
            factor(muster.stats.defence),
            muster.stats.pace
        )
    }

    pub(super) fn unit_in_words(&self, unit: UnitId, side: Side) -> Option<String> {
        let muster = self.fixed.roster.get(unit.index())?;
        let (body, own) = (self.known_to(side, unit), muster.side == side);
        let mut text = self.name(unit);
        let due = if muster.arrives > self.state.turn {
            format!(", from turn {}", muster.arrives)
        } else {
            String::new()
        };
        if muster.class.is_troops() {
            text += &format!(" [{}]", self.stats_in_words(unit));
        }
        text += &match (body.presence, muster.class) {
            (Presence::Absent, _) => return None,
            (_, Class::Aircraft) => format!(": sorties left, {}{due}", body.rounds),
            (Presence::Waiting, _) if muster.laid_in_play => {
                ": for engineers to lay in play".to_owned()
            }
            (Presence::Waiting, class) => {
                let zone = muster.zone.map_or(String::new(), |zone| {
                    format!(" between {} and {}", zone.min, zone.max)
                });
                format!(
                    ": to be {}{zone}{due}",
                    if class == Class::Minefield { "laid" } else { "set down" }
                )
            }
            (Presence::Aboard, _) => format!(": aboard {}", self.fixed.board.tag(body.lift?)),
            (Presence::Hidden, _) if !own => match body.trail {
                Some(trail) => format!(": hidden, last known at {}", trail.at),
                None => ": hidden".to_owned(),
            },
            (_, Class::Minefield) => {
                let secret = if body.is_hidden() { ", secret" } else { "" };
                format!(
                    ": at {}, type {}, facing {}{secret}",
                    body.at,
                    shell_name(body.shell),
                    body.facing
                )
            }
            _ => format!(
                ": {}at {}{}",
                if body.is_hidden() { "hidden " } else { "" },
                body.at,
                self.ground_in_words(body.at)
            ),
        };
        let (troops, chart) = (muster.class.is_troops(), &self.fixed.chart);
        let seen = body.on_table() && troops;
        let notes = [
            (
                muster.class.is_vehicle() && body.lift.is_some(),
                format!("carrying {}", self.fixed.board.tag(body.lift.unwrap_or(unit))),
            ),
            (troops && body.work >= chart.digging_turns, "dug in".to_owned()),
            (
                troops && (1..chart.digging_turns).contains(&body.work),
                format!("digging for {}", turns(chart.digging_turns.saturating_sub(body.work))),
            ),
            (!troops && body.work > 0, "partly cleared".to_owned()),
            (body.pinned > 0, "pinned".to_owned()),
            (body.spent, "has used opportunity fire".to_owned()),
            (seen && self.is_screened(unit), "tank and foot together (rule 24)".to_owned()),
            (
                seen && body.is_watching()
                    && muster.stats.is_armed()
                    && self.state.side != muster.side
                    && self.state.turn > 0,
                "can fire at a mover".to_owned(),
            ),
            (self.is_engineer(unit), format!("{} charges", body.rounds)),
        ];
        Some(
            notes
                .into_iter()
                .filter(|(holds, _)| *holds)
                .fold(text, |text, (_, note)| text + ", " + &note),
        )
    }
}
