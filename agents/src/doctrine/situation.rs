//! A side's appreciation of the battle: who is where, and which objective a unit should make for.

use super::role::power;
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{
    Arm, Goal, Mark, Objective, Posture, Presence, Side, UnitId, UnitInfo, View, Wargame,
};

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
    /// Our power there: that of tanks and the guns that fight them, and that of the rest.
    friends: [f32; 2],
    enemies: f32,
}

impl Stake {
    /// Adds a unit's power to ours, `times` over.
    fn add(&mut self, unit: &UnitInfo, times: f32) {
        let heavy =
            unit.posture == Posture::Dispersed && matches!(unit.arm, Arm::Armour | Arm::Gun);
        self.friends[usize::from(heavy)] += times * power(unit);
    }

    /// What a unit would add to the chance of ending up with it.
    fn gain(&self, unit: &UnitInfo) -> f32 {
        let mut joined = *self;
        joined.add(unit, 1.0);
        let linear = unit.posture == Posture::Dispersed;
        joined.chance(linear) - self.chance(linear)
    }

    fn chance(&self, linear: bool) -> f32 {
        // The two arms together are worth more than their sum, which is what keeps them mixed.
        let [light, heavy] = self.friends;
        let combined = light + heavy + 1.5 * (light * heavy).max(0.0).sqrt();
        let ours = combined + if self.held { 2.0 * TOKEN_FORCE } else { 0.0 };
        let theirs = self.enemies + TOKEN_FORCE;
        // Lanchester's square law is what makes troops in formation concentrate. Dispersed troops
        // are hard to clear out, so that even one of them denies the ground.
        if linear { ours / (ours + theirs) } else { ours * ours / (ours * ours + theirs * theirs) }
    }
}

/// A way of war. Each has its own yardstick for actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Family {
    /// In formation, by turns.
    #[default]
    Massed,
    /// In formation, by cards and thrown moves.
    Carded,
    /// Dispersed.
    Mechanised,
}

impl Family {
    pub(crate) fn of<G: Wargame>(view: View<G>) -> Self {
        match view.board().by_cards {
            true => Self::Carded,
            false if view.units().any(|unit| unit.posture == Posture::Dispersed) => {
                Self::Mechanised
            }
            false => Self::Massed,
        }
    }
}

/// Without turns: the cards that go by while each of this many friends acts about once.
pub(crate) fn cards_to_a_turn(friends: usize) -> f32 {
    2.0 * friends.clamp(1, 6) as f32
}

/// The units as one side sees them. Its lists are reused from one decision to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Situation {
    pub(crate) friends: Vec<UnitInfo>,
    /// Those on the table.
    pub(crate) enemies: Vec<UnitInfo>,
    /// Those hidden or not yet set up.
    pub(crate) unseen: Vec<UnitInfo>,
    /// Those aboard a carrier that is on the table.
    pub(crate) riders: Vec<UnitInfo>,
    /// Both sides' boats, and the enemy's people in a station.
    pub(super) bystanders: Vec<UnitInfo>,
    pub(super) marks: Vec<Mark>,
    pub(super) family: Family,
    /// The middle of the enemy's strength or, if none is in sight, where it is expected.
    pub(crate) enemy_centre: Point,
    /// The moves left after this one.
    pub(crate) turns_left: f32,
    pub(crate) setting_up: bool,
    stakes: Vec<Stake>,
    /// For each friend, its objective.
    tasks: Vec<usize>,
}

pub(super) fn is_placed(unit: &UnitInfo) -> bool {
    unit.presence != Presence::Waiting
}

/// A distance in the unit that terms are measured in.
#[inline]
pub(super) fn tens(distance: Distance) -> f32 {
    distance.0 as f32 * 0.001
}

/// The `N` of `things` that are least far `away`, in no order.
#[inline]
pub(super) fn nearest<T, const N: usize>(
    things: impl Iterator<Item = T>,
    away: impl Fn(&T) -> Distance,
) -> ArrayVec<T, N> {
    let (mut kept, mut distances) = (ArrayVec::<T, N>::new(), [Distance::ZERO; N]);
    let mut farthest = 0;
    for thing in things {
        let distance = away(&thing);
        if !kept.is_full() {
            distances[kept.len()] = distance;
            kept.push(thing);
        } else if distance < distances[farthest] {
            (kept[farthest], distances[farthest]) = (thing, distance);
        } else {
            continue;
        }
        farthest = (0..kept.len()).max_by_key(|&place| distances[place]).unwrap_or(0);
    }
    kept
}

/// The unit with this number, in a list that is in order.
#[inline]
fn find(units: &[UnitInfo], id: UnitId) -> Option<usize> {
    units.binary_search_by_key(&id, |unit| unit.id).ok()
}

/// The mean of some points, each with a weight.
pub(crate) fn middle(points: impl Iterator<Item = (Point, f32)>) -> Option<Point> {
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
        self.riders.clear();
        self.bystanders.clear();
        self.marks.clear();
        self.family = if board.by_cards { Family::Carded } else { Family::Massed };
        for unit in view.units() {
            if unit.posture == Posture::Dispersed {
                self.family = Family::Mechanised;
            }
            match unit.presence {
                _ if unit.arm == Arm::Boat => self.bystanders.push(unit),
                _ if unit.side == side => self.friends.push(unit),
                Presence::OnTable => self.enemies.push(unit),
                Presence::Aboard if board.by_cards => self.enemies.push(unit),
                Presence::Sheltered => self.bystanders.push(unit),
                _ => self.unseen.push(unit),
            }
        }
        let (enemies, seen) = (&self.enemies, |unit: &UnitInfo, enemies| {
            unit.lift.is_some_and(|carrier| find(enemies, carrier).is_some())
        });
        self.riders.extend(self.unseen.extract_if(.., |unit| seen(unit, enemies)));
        let turn = view.standing().turn;
        (self.turns_left, self.setting_up) =
            (f32::from(board.turns.saturating_sub(turn)), turn == 0);
        if board.turnless {
            self.turns_left /= cards_to_a_turn(self.friends.len());
        }
        let seen = middle(self.enemies.iter().map(|enemy| (enemy.footprint.centre, power(enemy))));
        self.enemy_centre = seen.unwrap_or_else(|| board.expected_place(!side));
    }

    /// A passenger counts as moving at most of its carrier's pace.
    pub(crate) fn mounted(&self, unit: &UnitInfo) -> UnitInfo {
        let mut mounted = *unit;
        if let Some(carrier) = self.unit(unit.lift.filter(|_| unit.presence == Presence::Aboard)) {
            mounted.pace = unit.pace.max(carrier.pace * 3 / 4);
            mounted.presence = if is_placed(carrier) { unit.presence } else { Presence::Waiting };
        }
        mounted
    }

    pub(super) fn unit(&self, id: Option<UnitId>) -> Option<&UnitInfo> {
        let id = id?;
        [&self.friends, &self.enemies, &self.riders, &self.bystanders]
            .into_iter()
            .find_map(|units| Some(&units[find(units, id)?]))
    }

    /// Whether an objective began as this side's.
    pub(super) fn is_ours_to_keep(&self, objective: &Objective, side: Side) -> bool {
        matches!(objective.goal, Goal::Hold { held_by, .. } if held_by == Some(side))
    }

    /// The number of the objective that a friend has been given, and what hangs on it.
    pub(super) fn task_of(&self, unit: UnitId) -> Option<(usize, Stake)> {
        let &task = self.tasks.get(find(&self.friends, unit)?)?;
        Some((task, self.stakes[task]))
    }

    /// Gives each friend an objective, stopping after `last`.
    ///
    /// Each friend starts out counted at its nearest objective. Then, in turn, each moves to
    /// wherever it adds most to the expected points, for the time it would take to get there. So a
    /// side neither piles onto one objective nor swaps its units to and fro.
    pub(super) fn assign<G: Wargame>(&mut self, view: View<G>, last: Option<UnitId>) {
        let objectives = &view.board().objectives;
        self.weigh_stakes(view);
        let home = view.board().expected_place(view.side());
        let place =
            |friend: &UnitInfo| if is_placed(friend) { friend.footprint.centre } else { home };
        self.tasks.clear();
        for index in 0..self.friends.len() {
            let friend = self.mounted(&self.friends[index]);
            let nearest = (0..objectives.len())
                .min_by_key(|&index| place(&friend).distance(objectives[index].at));
            let Some(nearest) = nearest else { return };
            self.stakes[nearest].add(&friend, 1.0);
            self.tasks.push(nearest);
        }
        for index in 0..self.friends.len() {
            let friend = &self.mounted(&self.friends[index]);
            self.stakes[self.tasks[index]].add(friend, -1.0);
            let gains = self.stakes.iter().zip(objectives).map(|(stake, objective)| {
                let turns = turns_to(friend, place(friend), objective);
                let in_time = if turns <= self.turns_left + 1.0 { 1.0 } else { 0.01 };
                let gain = match objective.goal {
                    Goal::Exit { each, .. } if stake.exit => {
                        // Troops in formation make for it at once; dispersed ones when time is nearly up.
                        let leaving = match friend.posture {
                            Posture::Dispersed if turns < self.turns_left - 1.0 => 0.02,
                            Posture::Dispersed => 0.4,
                            _ => 4.0,
                        };
                        leaving * each as f32 * f32::from(friend.strength)
                    }
                    _ => stake.value * stake.gain(friend),
                };
                gain * in_time / (1.0 + 0.2 * turns)
            });
            self.tasks[index] = crate::agent::best(gains);
            self.stakes[self.tasks[index]].add(friend, 1.0);
            if Some(friend.id) == last {
                return;
            }
        }
    }

    fn weigh_stakes<G: Wargame>(&mut self, view: View<G>) {
        let objectives = &view.board().objectives;
        let unseen = self.unseen.iter().map(power).sum::<f32>() / objectives.len() as f32;
        let mixed = if self.family == Family::Mechanised { 1.7 } else { 1.0 };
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
            let pressure = self.enemies.iter().chain(&self.riders).map(|enemy| {
                let turns = turns_to(enemy, enemy.footprint.centre, objective);
                if turns <= self.turns_left + 1.0 {
                    power(enemy) / (1.0 + 0.5 * turns)
                } else {
                    0.0
                }
            });
            let held = view.holder(number) == Some(view.side());
            Stake {
                value,
                held,
                exit,
                friends: [0.0; 2],
                enemies: mixed * (pressure.sum::<f32>() + 0.5 * unseen),
            }
        }));
    }
}
