//! Changes to a plan, by lot. Each is a thought that a person might have: send these there instead, go
//! round, wait a turn, hold fire for longer.

use super::brief::{Brief, CAUTIONS, Piece, just, lie_low, march, one_of, seize};
use super::proposals::{group, throughout};
use crate::executor::can_be_free;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::plan::{Condition, Duty, Group, Nerve, Plan, Site, Task};
use sandtable_engine::{Posture, Rng, Wargame};

const MOST_TASKS: usize = 6;

#[derive(Clone, Copy)]
enum Change {
    Retask,
    Split,
    Transfer,
    Redirect,
    Detour,
    Retime,
    FollowUp,
    Cut,
    Manner,
    Hand,
    SetUp,
}

/// Each change, and how often it is tried.
const CHANGES: [(Change, usize); 11] = [
    (Change::Retask, 12),
    (Change::Split, 16),
    (Change::Transfer, 12),
    (Change::Redirect, 12),
    (Change::Detour, 7),
    (Change::Retime, 10),
    (Change::FollowUp, 8),
    (Change::Cut, 5),
    (Change::Manner, 16),
    (Change::Hand, 6),
    (Change::SetUp, 4),
];

fn by_weight<T: Copy>(things: &[(T, usize)], rng: &mut Rng) -> T {
    let mut lot = rng.below(things.iter().map(|(_, weight)| weight).sum());
    let drawn = things
        .iter()
        .find(|&&(_, weight)| lot.checked_sub(weight).map(|left| lot = left).is_none());
    drawn.unwrap_or(&things[0]).0
}

fn inches(most: f32, rng: &mut Rng) -> Distance {
    Distance::inches((most * rng.fraction()) as i32 + 1)
}

fn about(at: Point, most: f32, rng: &mut Rng) -> Point {
    at + Facing::from(rng.below(360) as i32).offset(Distance::ZERO, inches(most, rng))
}

impl<G: Wargame> Brief<'_, G> {
    /// The same plan with one to three changes.
    pub(crate) fn mutate(&self, plan: &Plan, rng: &mut Rng) -> Plan {
        if self.is_under_orders {
            return self.reinterpret(plan, rng);
        }
        let mut plan = plan.clone();
        self.frees.set(
            plan.groups.iter().flat_map(|group| &group.tasks).any(|task| task.free_hand)
                && rng.below(4) > 0,
        );
        for _ in 0..[1, 1, 1, 2, 2, 3][rng.below(6)] {
            let is_idle =
                |piece: &&Piece| plan.groups.iter().all(|group| !group.units.contains(&piece.id));
            let idle: Vec<_> = self
                .own
                .iter()
                .filter(is_idle)
                .filter(|it| it.fights() || it.troops.helpless)
                .copied()
                .collect();
            plan.groups.push(group(&idle, Vec::new()));
            plan.groups.retain(|group| !group.units.is_empty());
            if plan.groups.is_empty() {
                break;
            }
            while self.change(&mut plan, rng).is_none() {}
        }
        plan
    }

    /// The same orders, with one group going by another way or in a manner that they leave open.
    fn reinterpret(&self, orders: &Plan, rng: &mut Rng) -> Plan {
        let mut plan = orders.clone();
        let Some(chosen) = plan.groups.get_mut(rng.below(orders.groups.len().max(1))) else {
            return plan;
        };
        let pieces = self.pieces(&chosen.units);
        let manner = one_of(&pieces, rng).and_then(|piece| self.manner(piece, rng));
        match (manner.filter(|_| rng.below(4) > 0), chosen.tasks.first()) {
            (Some(manner), _) => {
                chosen.tasks.iter_mut().filter(|task| !task.free_hand).for_each(|task| {
                    let told = task.clone();
                    manner(task);
                    (task.fire_within, task.engage_within) = (
                        told.fire_within.or(task.fire_within),
                        told.engage_within.or(task.engage_within),
                    );
                    (task.formation, task.nerve) =
                        (told.formation.or(task.formation), told.nerve.or(task.nerve));
                    (task.together, task.ride) =
                        (told.together.or(task.together), told.ride.or(task.ride));
                })
            }
            (
                None,
                Some(&Task { duty: Duty::Seize | Duty::Exit, at: Some(goal), when: None, .. }),
            ) => {
                let way = self.detour(&pieces, self.middle(&pieces), self.place(goal), rng);
                chosen.tasks.splice(..0, way);
            }
            _ => {}
        }
        plan
    }

    /// Tries one change, which may not apply.
    fn change(&self, plan: &mut Plan, rng: &mut Rng) -> Option<()> {
        let (count, number) = (plan.groups.len(), rng.below(plan.groups.len()));
        let chosen = &mut plan.groups[number];
        let pieces = self.pieces(&chosen.units);
        let step = rng.below(chosen.tasks.len().max(1));
        let before = chosen.tasks.iter().take(step).rev().find_map(|task| task.at);
        let from = before.map_or(self.middle(&pieces), |site| self.place(site));
        let has_room = chosen.tasks.len() < MOST_TASKS;
        match by_weight(&CHANGES, rng) {
            Change::Retask => chosen.tasks = self.tasks_for(&pieces, rng),
            Change::Split => {
                let part = self.part_of(&pieces, rng)?;
                chosen.units.retain(|&unit| part.iter().all(|piece| piece.id != unit));
                // Those who are parted from the rest either do something else, or the same in their own way.
                if rng.below(3) > 0 || chosen.tasks.is_empty() {
                    plan.groups.push(group(&part, self.tasks_for(&part, rng)));
                } else {
                    let mut own = Plan {
                        groups: vec![group(&part, chosen.tasks.clone())],
                        ..Plan::default()
                    };
                    while self.change(&mut own, rng).is_none() {}
                    plan.groups.append(&mut own.groups);
                }
            }
            Change::Transfer => {
                let other = Some(rng.below(count)).filter(|&other| other != number)?;
                let moved = match rng.below(4) {
                    0 => std::mem::take(&mut chosen.units),
                    _ => vec![chosen.units.remove(rng.below(chosen.units.len()))],
                };
                plan.groups[other].units.extend(moved);
            }
            Change::Redirect => {
                let task = chosen.tasks.get_mut(step)?;
                match (task.duty, task.at) {
                    (_, Some(Site::Point(at))) => task.at = Some(self.point(about(at, 8.0, rng))),
                    (Duty::Seize, _) if rng.below(4) == 0 => task.duty = Duty::Hold,
                    (Duty::Hunt, _) => task.targets = vec![one_of(&self.enemies, rng)?.id],
                    (Duty::Exit, _) => task.at = Some(*one_of(&self.exits[0], rng)?),
                    (Duty::Demolish, _) => task.at = Some(*one_of(&self.bridges, rng)?),
                    _ => {
                        let aim = self.aim_for(&pieces, from, rng)?;
                        (task.duty, task.at, task.targets) = (aim.duty, aim.at, aim.targets);
                    }
                }
            }
            Change::Detour => {
                let task = chosen.tasks.get(step).filter(|_| has_room)?;
                let goal = task.at.map_or(self.threat, |site| self.place(site));
                chosen.tasks.splice(step..step, self.detour(&pieces, from, goal, rng));
            }
            Change::Retime => {
                let task = chosen.tasks.get_mut(step)?;
                let pending = Vec::from_iter(
                    self.view.prospects().filter(|it| it.progress.times == 0 && it.is_awaited()),
                );
                if !pending.is_empty() && rng.below(3) == 0 {
                    task.when = Some(Condition::After(one_of(&pending, rng)?.progress.event, 0));
                    return Some(());
                }
                let turn = match (&task.when, rng.below(4)) {
                    (Some(_), 0) => 0,
                    (&Some(Condition::Turn(turn)), 1) => {
                        turn.saturating_sub(self.turns_a_move as u16)
                    }
                    (&Some(Condition::Turn(turn)), 2) => turn + self.turns_a_move as u16,
                    _ => self.some_turn(rng),
                };
                task.when = (self.turns[0] + 1..=self.turns[1])
                    .contains(&turn)
                    .then_some(Condition::Turn(turn));
            }
            Change::FollowUp => {
                let last =
                    chosen.tasks.last().filter(|last| has_room && last.duty != Duty::Exit)?;
                let mut next =
                    self.aim_for(&pieces, last.at.map_or(from, |site| self.place(site)), rng)?;
                let ends =
                    matches!(last.duty, Duty::March | Duty::Seize | Duty::Demolish | Duty::Ambush);
                next.when =
                    (!ends || rng.below(3) == 0).then(|| Condition::Turn(self.some_turn(rng)));
                chosen.tasks.push(next);
            }
            Change::Cut => drop((step < chosen.tasks.len()).then(|| chosen.tasks.remove(step))?),
            Change::Manner => {
                let manner = self.manner(one_of(&pieces, rng)?, rng)?;
                let manner = |task: &mut Task| {
                    task.free_hand = false;
                    manner(task);
                };
                match rng.below(4) {
                    0 => *plan = throughout(std::mem::take(plan), manner),
                    1 => manner(chosen.tasks.get_mut(step)?),
                    _ => chosen.tasks.iter_mut().for_each(manner),
                }
            }
            Change::Hand => {
                let free = !chosen.tasks.last()?.free_hand;
                chosen.tasks.iter_mut().for_each(|task| task.free_hand = free);
            }
            Change::SetUp => {
                let (board, side) = (self.view.board(), self.view.side());
                let zone = board.sides[side].zone.filter(|_| self.is_setting_up())?;
                let places =
                    board.hiding_places.iter().enumerate().filter(|(_, place)| place.side == side);
                let places: Vec<_> = places.map(|(number, _)| Site::HidingPlace(number)).collect();
                let size = zone.max - zone.min;
                let within = Point::new(
                    rng.below(size.x as usize + 1) as i32,
                    rng.below(size.y as usize + 1) as i32,
                );
                chosen.set_up = one_of(&places, rng)
                    .copied()
                    .filter(|_| rng.below(2) == 0)
                    .or(Some(self.point(zone.min + within)));
            }
        }
        Some(())
    }

    fn some_turn(&self, rng: &mut Rng) -> u16 {
        (self.turns[0] + 1 + rng.below(usize::from(self.turns[1] - self.turns[0]).max(1)) as u16)
            .min(self.turns[1])
    }

    /// One unit, all of one kind, or one wing; never the whole.
    fn part_of(&self, pieces: &[Piece], rng: &mut Rng) -> Option<Vec<Piece>> {
        let one = *one_of(pieces, rng)?;
        let mut part = pieces.to_vec();
        match rng.below(3) {
            0 => part = vec![one],
            1 => part.retain(|it| {
                it.info.arm == one.info.arm
                    && it.troops.range == one.troops.range
                    && it.pace == one.pace
            }),
            _ => {
                part.sort_by_key(|it| (it.at.distance(one.at), it.id.0.wrapping_sub(one.id.0)));
                part.truncate(1 + rng.below(pieces.len().div_ceil(2)));
            }
        }
        (part.len() < pieces.len()).then_some(part)
    }

    /// A whole new list of tasks.
    fn tasks_for(&self, pieces: &[Piece], rng: &mut Rng) -> Vec<Task> {
        let from = self.middle(pieces);
        let Some(mut aim) = self.aim_for(pieces, from, rng) else { return Vec::new() };
        let goal = aim.at.map_or(self.threat, |site| self.place(site));
        let goes = matches!(aim.duty, Duty::Seize | Duty::Hunt | Duty::Exit | Duty::Screen);
        let mut tasks = match (rng.below(10), aim.at) {
            (0..3, _) if goes => self.detour(pieces, from, goal, rng),
            (3, Some(site)) if aim.duty == Duty::Seize => return self.snatch(pieces, site, rng),
            (4, _) if goes => {
                aim.when = Some(Condition::Turn(self.some_turn(rng)));
                Vec::from_iter((rng.below(2) == 0).then(lie_low))
            }
            _ => Vec::new(),
        };
        tasks.push(aim);
        tasks
    }

    /// One task that is worth doing for its own sake.
    fn aim_for(&self, pieces: &[Piece], from: Point, rng: &mut Rng) -> Option<Task> {
        let leader = one_of(pieces, rng)?;
        if self.view.mission().is_some() && rng.below(4) > 0 {
            return one_of(&[Duty::Escort, Duty::Hunt, Duty::Screen, Duty::Ambush], rng)
                .map(|&duty| just(duty));
        }
        let when = |is: bool, weight| if is { weight } else { 0 };
        let (fights, has_trains) = (leader.fights(), self.own.iter().any(|it| it.troops.helpless));
        let duties = [
            (Duty::Seize, when(fights && !self.stakes.is_empty(), 40)),
            (Duty::Hunt, when(fights, 14)),
            (Duty::Hold, 14),
            (Duty::Support, when(fights && !leader.troops.closes, 6)),
            (Duty::Ambush, when(fights, 4)),
            (Duty::Screen, when(fights && !leader.troops.closes, 4)),
            (Duty::Reserve, when(fights && self.stakes.iter().any(|it| it.ours), 3)),
            (Duty::Escort, when(fights && has_trains, 8)),
            (Duty::Exit, when(!self.exits[0].is_empty(), 20)),
            (Duty::Demolish, when(leader.info.engineer && !self.bridges.is_empty(), 20)),
            (Duty::Withdraw, 4),
        ];
        let duty = by_weight(&duties, rng);
        let reach = leader.pace * self.moves_left().min(5.0);
        let in_time = |site: &Site| self.moves_to(leader, *site) <= self.moves_left();
        let stakes: Vec<_> = self.stakes.iter().map(|stake| stake.site).filter(in_time).collect();
        let stake = one_of(&stakes, rng).copied();
        let site = match (duty, rng.below(6)) {
            (Duty::Seize, _) => return stake.map(|site| self.as_the_rest(seize(site))),
            (Duty::Hunt, 0 | 1) => return Some(self.raid()),
            (Duty::Exit, _) => one_of(&self.exits[0], rng).copied(),
            (Duty::Demolish, _) => one_of(&self.bridges, rng).copied(),
            (Duty::Support, 0..4) => stake.or(Some(self.point(self.threat))),
            (Duty::Support, _) => Some(self.point(one_of(&self.enemies, rng)?.at)),
            (Duty::Hunt | Duty::Escort, _) | (_, 0) => None,
            (Duty::Withdraw, _) => Some(self.point(about(
                from.toward(self.threat, Distance(-(reach * 70.0) as i32)),
                reach / 2.0,
                rng,
            ))),
            (_, 1) => stake.or(one_of(&self.exits[1], rng).copied()),
            (_, 2) => Some(self.post_of_fire(leader, from, rng)),
            (_, 3) => {
                Some(self.dead_ground(leader, stake.map_or(from, |site| self.place(site)), rng))
            }
            _ => Some(self.cover_near(about(from, reach, rng), Distance::inches(8))),
        };
        Some(self.as_the_rest(Task::new(duty, site)))
    }

    fn as_the_rest(&self, mut task: Task) -> Task {
        task.free_hand = self.frees.get();
        task
    }

    /// A place from which a unit could hurt an enemy: of a few by lot, that with the best of the exchange.
    fn post_of_fire(&self, piece: &Piece, from: Point, rng: &mut Rng) -> Site {
        let Some(&enemy) = one_of(&self.enemies, rng) else { return self.point(from) };
        let tries = (0..16).map(|_| {
            let away =
                Distance((piece.troops.range.0 as f32 * (0.5 + 0.5 * rng.fraction())) as i32);
            self.round(from, enemy.at, rng.below(241) as i32 - 120, away)
        });
        let merit = |&site: &Site| {
            let (ours, theirs) = ((piece.id, self.place(site)), (enemy.id, enemy.at));
            let exchange =
                self.view.firepower(ours, theirs) / (0.1 + self.view.firepower(theirs, ours));
            (1000.0 * exchange / (2.0 + self.moves_to(piece, site))) as i32
        };
        tries.max_by_key(merit).unwrap_or(self.point(from))
    }

    /// Marches that lead to a goal by another way than the straight one.
    fn detour(&self, pieces: &[Piece], from: Point, goal: Point, rng: &mut Rng) -> Vec<Task> {
        let (way, hand) = (from.distance(goal).max(Distance::inches(10)), [-1, 1][rng.below(2)]);
        let away = Distance::inches(6) + inches(way.to_inches() * 0.8, rng);
        let mut round = |least: i32, away| {
            march(self.round(from, goal, hand * (least + rng.below(50) as i32), away))
        };
        let (wide, rear) = (round(30, away), round(110, away * 2 / 3));
        match rng.below(7) {
            kind @ (0 | 1) => self.covered_way(pieces, [from, goal], CAUTIONS[kind]),
            2 => {
                let flank = rear.at.map_or(goal, |site| self.place(site));
                self.covered_way(pieces, [from, flank], CAUTIONS[0])
                    .into_iter()
                    .chain([rear])
                    .collect()
            }
            3 => vec![wide, rear],
            4 => Vec::from_iter(
                pieces.first().map(|leader| march(self.dead_ground(leader, goal, rng))),
            ),
            _ => vec![wide],
        }
    }

    /// A change in how a task is done.
    fn manner(&self, piece: &Piece, rng: &mut Rng) -> Option<impl Fn(&mut Task) + use<G>> {
        let (range, troops) = (piece.troops.range.max(piece.info.rush).to_inches(), piece.troops);
        let (kind, flag) = (rng.below(9), rng.below(2) == 0);
        let within = if rng.below(3) == 0 { Distance::ZERO } else { inches(range, rng) };
        let nerve =
            [Some(Nerve::Cautious), Some(Nerve::Bold), Some(Nerve::Bold), None][rng.below(4)];
        let postures = [Posture::Close, Posture::Open, Posture::Column, Posture::Square];
        let formation =
            Some(postures[rng.below(4)]).filter(|&it| self.view.in_posture(piece.id, it).is_some());
        (kind != 7 || !troops.dispersed).then_some(())?;
        (kind != 8 || troops.rides).then_some(move |task: &mut Task| match kind {
            0 | 1 => task.nerve = nerve,
            2 | 3 => task.engage_within = Some(within).filter(|&it| task.engage_within != Some(it)),
            4 => task.fire_within = Some(within).filter(|_| task.fire_within.is_none() || flag),
            5 | 6 => task.together = Some(flag).filter(|&it| task.together != Some(it)),
            7 => task.formation = formation,
            _ => task.ride = Some(flag).filter(|&it| task.ride != Some(it)),
        })
    }

    /// The same plan with nothing idle in it, and with groups that do the same joined.
    pub(crate) fn tidy(&self, plan: Plan) -> Plan {
        let mut groups: Vec<Group> = Vec::new();
        for mut group in plan.groups {
            group.units.retain(|&unit| {
                self.own.iter().any(|piece| piece.id == unit) || self.is_on_its_way(unit)
            });
            group.set_up = group.set_up.filter(|_| self.is_setting_up());
            let last = group.tasks.iter().position(|task| task.duty == Duty::Exit);
            let most = if self.is_under_orders { usize::MAX } else { MOST_TASKS + 2 };
            group.tasks.truncate(last.map_or(most, |last| last + 1));
            for task in group.tasks.iter_mut().filter(|task| task.free_hand) {
                task.free_hand = can_be_free(task, self.view.board().fought_for().next().is_some());
                if task.free_hand {
                    let when = task.when.take();
                    *task = Task::new(task.duty, task.at);
                    (task.when, task.free_hand) = (when, true);
                }
            }
            group.tasks.dedup();
            if group.tasks.is_empty() && group.set_up.is_some() {
                group.tasks.push(just(Duty::Hold));
            }
            match groups
                .iter_mut()
                .find(|other| other.tasks == group.tasks && other.set_up == group.set_up)
            {
                Some(other) => other.units.append(&mut group.units),
                None if group.units.is_empty() || group.tasks.is_empty() => {}
                None => groups.push(group),
            }
        }
        groups.iter_mut().for_each(|group| group.units.sort());
        groups.sort_by_key(|group| group.units[0]);
        Plan { groups, ..plan }
    }
}
