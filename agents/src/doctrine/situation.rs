//! A side's appreciation of the battle: who is where, and which objective a unit should make for.

use super::role::power;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{Goal, Objective, Presence, UnitId, UnitInfo, View, Wargame};

/// The power that an empty objective is presumed to need.
const TOKEN_FORCE: f32 = 2.0;

/// An objective, and who could be on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stake {
    /// The points that hang on it from now on.
    pub(crate) value: f32,
    pub(crate) held: bool,
    /// It is this side's exit.
    pub(crate) exit: bool,
    friends: f32,
    enemies: f32,
}

impl Stake {
    /// The chance of ending up with it, were `extra` power added to ours.
    fn chance(&self, extra: f32) -> f32 {
        let ours = self.friends + extra + if self.held { 2.0 * TOKEN_FORCE } else { 0.0 };
        let theirs = self.enemies + TOKEN_FORCE;
        // Lanchester's square law, which is what makes a side concentrate.
        ours * ours / (ours * ours + theirs * theirs)
    }
}

/// The units as one side sees them. Its lists are reused from one decision to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Situation {
    pub(crate) friends: Vec<UnitInfo>,
    /// Those on the table.
    pub(crate) enemies: Vec<UnitInfo>,
    /// Those hidden or not yet set up.
    pub(crate) unseen: Vec<UnitInfo>,
    /// The middle of the enemy's strength or, if none is in sight, where it is expected.
    pub(crate) enemy_centre: Point,
    /// The moves left after this one.
    pub(crate) turns_left: f32,
    pub(crate) setting_up: bool,
    stakes: Vec<Stake>,
    /// For each friend, the objective nearest to it.
    nearest: Vec<usize>,
}

pub(super) fn is_placed(unit: &UnitInfo) -> bool {
    unit.presence != Presence::Waiting
}

/// The mean of some points, each with a weight.
pub(super) fn middle(points: impl Iterator<Item = (Point, f32)>) -> Option<Point> {
    let add = |(x, y, total), (at, weight): (Point, f32)| {
        (x + at.x as f32 * weight, y + at.y as f32 * weight, total + weight)
    };
    let (x, y, total) = points.fold((0.0, 0.0, 0.0), add);
    (total > 0.0).then(|| Point::new((x / total) as i32, (y / total) as i32))
}

/// The turns that a unit needs to get onto an objective, going straight.
#[inline]
pub(crate) fn turns_to(unit: &UnitInfo, from: Point, objective: &Objective) -> f32 {
    let to_go = (from.distance(objective.at) - objective.radius).max(Distance::ZERO);
    to_go.to_inches() / marching_pace(unit)
}

/// Inches a turn. Drilled foot can always open their ranks and step out.
#[inline]
pub(super) fn marching_pace(unit: &UnitInfo) -> f32 {
    let least = if unit.disciplined && unit.charges { 5.5 } else { 0.5 };
    unit.pace.to_inches().max(least)
}

impl Situation {
    pub(crate) fn update<G: Wargame>(&mut self, view: View<G>) {
        let (side, board) = (view.side(), view.board());
        self.friends.clear();
        self.enemies.clear();
        self.unseen.clear();
        for unit in view.units() {
            match unit.presence {
                _ if unit.side == side => self.friends.push(unit),
                Presence::OnTable => self.enemies.push(unit),
                _ => self.unseen.push(unit),
            }
        }
        let turn = view.standing().turn;
        (self.turns_left, self.setting_up) = (f32::from(board.turns - turn), turn == 0);
        let seen = middle(self.enemies.iter().map(|enemy| (enemy.footprint.centre, power(enemy))));
        self.enemy_centre = seen.unwrap_or_else(|| board.expected_place(!side));
    }

    pub(super) fn unit(&self, id: Option<UnitId>) -> Option<&UnitInfo> {
        self.friends.iter().chain(&self.enemies).find(|unit| Some(unit.id) == id)
    }

    /// The objective that `unit` should make for.
    ///
    /// Each friend starts out counted at its nearest objective. Then, in turn up to `unit`, each
    /// moves to wherever it adds most to the expected points, for the time it would take to get
    /// there. So a side neither piles onto one objective nor swaps its units to and fro.
    pub(super) fn task<'a, G: Wargame>(
        &mut self,
        view: View<'a, G>,
        unit: UnitId,
    ) -> Option<(&'a Objective, Stake)> {
        let objectives = &view.board().objectives;
        self.weigh_stakes(view);
        let home = view.board().expected_place(view.side());
        let place =
            |friend: &UnitInfo| if is_placed(friend) { friend.footprint.centre } else { home };
        self.nearest.clear();
        for friend in &self.friends {
            let nearest = (0..objectives.len())
                .min_by_key(|&index| place(friend).distance(objectives[index].at))?;
            self.stakes[nearest].friends += power(friend);
            self.nearest.push(nearest);
        }
        for (friend, &nearest) in self.friends.iter().zip(&self.nearest) {
            let strength = power(friend);
            self.stakes[nearest].friends -= strength;
            let gains = self.stakes.iter().zip(objectives).map(|(stake, objective)| {
                let turns = turns_to(friend, place(friend), objective);
                let in_time = if turns <= self.turns_left + 1.0 { 1.0 } else { 0.01 };
                let gain = match objective.goal {
                    Goal::Exit { each, .. } if stake.exit => {
                        4.0 * each as f32 * f32::from(friend.strength)
                    }
                    _ => stake.value * (stake.chance(strength) - stake.chance(0.0)),
                };
                gain * in_time / (1.0 + 0.2 * turns)
            });
            let chosen = crate::agent::best(gains);
            self.stakes[chosen].friends += strength;
            if friend.id == unit {
                return Some((&objectives[chosen], self.stakes[chosen]));
            }
        }
        None
    }

    fn weigh_stakes<G: Wargame>(&mut self, view: View<G>) {
        let objectives = &view.board().objectives;
        let unseen = self.unseen.iter().map(power).sum::<f32>() / objectives.len() as f32;
        let enemy_strength =
            || self.enemies.iter().map(|enemy| f32::from(enemy.strength)).sum::<f32>();
        self.stakes.clear();
        self.stakes.extend(objectives.iter().enumerate().map(|(number, objective)| {
            let (value, exit) = match objective.goal {
                Goal::Hold { at_end, each_turn, .. } => {
                    (at_end as f32 + each_turn as f32 * (self.turns_left + 1.0), false)
                }
                Goal::Exit { side, .. } if side == view.side() => (0.0, true),
                // Standing on the enemy's exit earns nothing in itself.
                Goal::Exit { each, .. } => (0.2 * each as f32 * enemy_strength(), false),
                _ => (0.0, false),
            };
            let pressure = self.enemies.iter().map(|enemy| {
                let turns = turns_to(enemy, enemy.footprint.centre, objective);
                if turns <= self.turns_left + 1.0 {
                    power(enemy) / (1.0 + 0.5 * turns)
                } else {
                    0.0
                }
            });
            let held = view.holder(number) == Some(view.side());
            Stake { value, held, exit, friends: 0.0, enemies: pressure.sum::<f32>() + 0.5 * unseen }
        }));
    }
}
