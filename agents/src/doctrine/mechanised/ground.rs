//! What one unit's presence, or one enemy's loss, does to who holds an objective.

use super::Yardstick;
use sandtable_engine::geometry::Point;
use sandtable_engine::{Goal, Objective, Presence, UnitInfo, Wargame};

/// The part of an objective's points that being on it is worth, where the enemy holds it and is on it.
const FOOTHOLD: f32 = 0.15;

fn stands_on(unit: &UnitInfo, objective: &Objective) -> bool {
    let placed = matches!(unit.presence, Presence::OnTable | Presence::Hidden);
    placed && unit.holds_ground && objective.contains(unit.footprint.centre)
}

impl<G: Wargame> Yardstick<'_, G> {
    /// The points that hang on each objective, made less by the turns in which it could yet change
    /// hands again.
    fn prizes(&self) -> impl Iterator<Item = (usize, &Objective, f32)> {
        let turns = self.situation.turns_left;
        self.view.board().objectives.iter().enumerate().filter_map(move |(number, objective)| {
            let Goal::Hold { at_end, each_turn, .. } = objective.goal else { return None };
            let points = at_end as f32 + each_turn as f32 * (turns + 1.0);
            Some((number, objective, points * (0.4 + 0.6 / (1.0 + turns))))
        })
    }

    /// What it is worth to have somebody on an objective, if no other friend is there.
    fn presence(&self, number: usize, objective: &Objective, prize: f32) -> f32 {
        let situation = self.situation;
        let others = situation
            .friends
            .iter()
            .filter(|friend| friend.id != self.unit.id && stands_on(friend, objective));
        let reaches = |enemy: &UnitInfo| {
            enemy.holds_ground
                && enemy.footprint.centre.within(objective.at, objective.radius + enemy.pace)
        };
        let share = match self.view.holder(number) == Some(self.view.side()) {
            true => {
                if situation.enemies.iter().any(reaches) {
                    1.0
                } else {
                    0.0
                }
            }
            false if situation.enemies.iter().any(|enemy| stands_on(enemy, objective)) => {
                if self.view.holder(number).is_some() { FOOTHOLD } else { 1.0 }
            }
            false => 1.0,
        };
        // A second unit there is insurance for the first.
        prize * share * [1.0, 0.25, 0.08, 0.0][others.take(3).count()]
    }

    /// The points that a unit decides by standing at a point.
    pub(super) fn seizing(&self, at: Point) -> f32 {
        let on = self.prizes().filter(|(_, objective, _)| objective.contains(at));
        on.map(|(number, objective, prize)| self.presence(number, objective, prize)).sum()
    }

    /// The points that the unit could decide by this turn's move, beyond those that it does by staying.
    pub(super) fn seizing_by_a_move(&self) -> f32 {
        let in_reach = |objective: &Objective| {
            self.unit.holds_ground
                && self.at.within(objective.at, objective.radius + self.unit.pace * 2)
                && self.view.march(self.unit.id, self.at, objective.at)
                    <= self.unit.pace + objective.radius * 2 / 3
        };
        let reached = self
            .prizes()
            .filter(|(_, objective, _)| !objective.contains(self.at) && in_reach(objective));
        let gains = reached.map(|(number, objective, prize)| {
            // It is no reason to hold fire if the unit would not dare to go, or others could.
            let edge = objective.at.toward(self.at, objective.radius / 2);
            let alone = !self.situation.friends.iter().any(|friend| stands_on(friend, objective));
            f32::from(alone) * self.presence(number, objective, prize)
                - 3.0 * self.danger(self.unit, edge) / self.scale
        });
        let best = gains.fold(0.0, f32::max);
        (best - self.seizing(self.at)).max(0.0)
    }

    /// The points that an enemy's loss would bring nearer, if it stands on ground that is not ours.
    pub(super) fn dislodging(&self, enemy: &UnitInfo) -> f32 {
        let on = self.prizes().filter(|&(number, objective, _)| {
            stands_on(enemy, objective) && self.view.holder(number) != Some(self.view.side())
        });
        let holders = |objective| {
            self.situation.enemies.iter().filter(|enemy| stands_on(enemy, objective)).count()
        };
        on.map(|(_, objective, prize)| prize / holders(objective).max(1) as f32).sum()
    }
}
