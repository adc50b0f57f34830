//! Each doctrine as a plan: the shape that it gives a battle on the map.

use super::brief::{Brief, Piece, just, march, seize};
use super::proposals::{freed, group, plan, throughout};
use crate::doctrine::{BUILT_IN, Shape, suits};
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::plan::{Condition, Duty, Group, Nerve, Plan, Task};
use sandtable_engine::{Arm, Posture, Wargame};

fn called(name: &str, group: Group) -> Group {
    Group { name: name.into(), ..group }
}

fn with(mut task: Task, change: impl Fn(&mut Task)) -> Task {
    change(&mut task);
    task
}

impl<G: Wargame> Brief<'_, G> {
    /// The plans of the doctrines that suit the side.
    pub(super) fn styles(&self) -> Vec<Plan> {
        let suited = BUILT_IN.styles.iter().filter(|style| suits(style, self.view));
        suited.filter_map(|style| style.shape).map(|shape| freed(self.style(shape))).collect()
    }

    /// What an attack by these units is for: the best ground, or else the way out, or else the enemy.
    fn object(&self, pieces: &[Piece]) -> (Point, Vec<Task>) {
        match (self.prize_for(pieces), self.exits[0].first()) {
            (Some(prize), _) if !prize.ours => (prize.at, self.tour(prize)),
            (_, Some(&exit)) => (self.place(exit), vec![Task::new(Duty::Exit, Some(exit))]),
            _ => (self.threat, vec![just(Duty::Hunt)]),
        }
    }

    /// The turn by which those who wait must stir, if they are to take their object.
    fn last_call(&self, pieces: &[Piece], goal: Point) -> Condition {
        let moves = self.moves_left() - self.moves_for(pieces, self.point(goal)) - 2.0;
        Condition::Turn(self.turn_after(moves.max(0.4 * self.moves_left())))
    }

    pub(crate) fn style(&self, shape: Shape) -> Plan {
        let fighters = self.fighters();
        let (from, (goal, attack)) = (self.middle(&fighters), self.object(&fighters));
        let part = |test: fn(&Piece) -> bool| -> (Vec<Piece>, Vec<Piece>) {
            fighters.iter().partition(|piece| test(piece))
        };
        let (tanks, others) = part(|piece| piece.info.arm == Arm::Armour);
        let manner = |plan, change: fn(&mut Task)| throughout(plan, change);
        let spread = |pieces: &[Piece]| self.allot(pieces, &self.stakes);
        match shape {
            Shape::Horns => self.horns(&fighters, goal, &attack),
            Shape::Rush => manner(self.all(attack), |task| {
                (task.nerve, task.together) = (Some(Nerve::Bold), Some(true))
            }),
            Shape::Ambush => {
                let mut groups = spread(&fighters);
                for group in &mut groups {
                    let pieces = self.pieces(&group.units);
                    let goal = group.tasks[0].at.map_or(self.threat, |site| self.place(site));
                    let lair = (!self.is_setting_up())
                        .then(|| self.cover_near(self.middle(&pieces), Distance::inches(10)));
                    let (side, near) = (!self.view.side(), lair.unwrap_or(self.point(goal)));
                    group.tasks[0].when = Some(Condition::Any(vec![
                        Condition::Reaches(side, near),
                        Condition::Lost(side, 0.15),
                        self.last_call(&pieces, goal),
                    ]));
                    group.tasks.insert(0, Task::new(Duty::Ambush, lair));
                }
                self.with_trains(groups)
            }
            Shape::Line => manner(self.spread(), |task| {
                (task.together, task.nerve) = (Some(true), Some(Nerve::Cautious))
            }),
            Shape::Square => {
                let tasks =
                    self.prize_for(&fighters).map_or(attack, |prize| vec![seize(prize.site)]);
                manner(self.all(tasks), |task| {
                    (task.formation, task.together) = (Some(Posture::Square), Some(true))
                })
            }
            Shape::Column => manner(self.all(attack), |task| {
                (task.engage_within, task.together) = (Some(Distance::inches(8)), Some(false))
            }),
            Shape::Skirmish => {
                let mut groups = spread(&fighters);
                for group in &mut groups {
                    let pieces = self.pieces(&group.units);
                    let goal = group.tasks[0].at.map_or(self.threat, |site| self.place(site));
                    group.tasks[0].when = Some(self.last_call(&pieces, goal));
                    group.tasks.insert(
                        0,
                        Task::new(Duty::Screen, Some(self.cover_near(goal, Distance::inches(14)))),
                    );
                }
                self.with_trains(groups)
            }
            Shape::Thrust => {
                let deepest = self
                    .stakes
                    .iter()
                    .max_by_key(|stake| stake.at.distance(from))
                    .map(|stake| self.tour(stake));
                let exit =
                    self.exits[0].first().map(|&exit| vec![Task::new(Duty::Exit, Some(exit))]);
                let drive =
                    |task| with(task, |task| task.engage_within = Some(Distance::inches(3)));
                let tasks = exit.or(deepest).unwrap_or(attack).into_iter().map(drive).collect();
                self.with_trains(
                    [called("the tanks", group(&tanks, tasks))]
                        .into_iter()
                        .chain(spread(&others))
                        .collect(),
                )
            }
            Shape::Riders => manner(self.spread(), |task| task.ride = Some(true)),
            Shape::GunLine => {
                let range = |piece: &Piece| piece.troops.range;
                let close = fighters.iter().map(range).max().unwrap_or_default() / 2;
                let mut groups = spread(&others);
                groups.iter_mut().for_each(|group| group.tasks[0].fire_within = Some(close));
                self.with_trains(
                    groups.into_iter().chain(self.counter_stroke(&tanks, goal, attack)).collect(),
                )
            }
            Shape::Wedge => {
                let together =
                    attack.iter().map(|task| with(task.clone(), |task| task.together = Some(true)));
                let mut groups = spread(&others);
                let wait = Condition::Turn(self.turn_after(1.0));
                groups
                    .iter_mut()
                    .filter(|_| !tanks.is_empty())
                    .for_each(|group| group.tasks[0].when = Some(wait.clone()));
                groups.push(called("the wedge", group(&tanks, together.collect())));
                self.with_trains(groups)
            }
            Shape::Elastic => {
                let mut groups = spread(&others);
                for group in &mut groups {
                    let (pieces, post) = (self.pieces(&group.units), group.tasks[0].at);
                    let Some(post) = post
                        .filter(|&post| self.stakes.iter().any(|it| it.ours && it.site == post))
                    else {
                        continue;
                    };
                    let pressed = Condition::Any(vec![
                        Condition::Lost(!self.view.side(), 0.25),
                        self.last_call(&pieces, self.place(post)),
                    ]);
                    group.tasks =
                        vec![Task::new(Duty::Screen, Some(post)), seize(post).when(pressed)];
                }
                self.with_trains(
                    groups.into_iter().chain(self.counter_stroke(&tanks, goal, attack)).collect(),
                )
            }
        }
    }

    /// Troops who wait behind the side's ground, and strike at whoever breaks in. With no ground, they attack.
    fn counter_stroke(&self, pieces: &[Piece], goal: Point, attack: Vec<Task>) -> Option<Group> {
        let held = self
            .stakes
            .iter()
            .filter(|stake| stake.ours)
            .max_by(|a, b| a.worth.total_cmp(&b.worth));
        let Some(held) = held else { return Some(group(pieces, attack)) };
        let behind =
            self.cover_near(held.at.toward(self.threat, Distance::inches(-8)), Distance::inches(5));
        let tasks = vec![
            Task::new(Duty::Reserve, Some(behind)),
            seize(held.site).when(self.last_call(pieces, goal)),
        ];
        Some(called("the reserve", group(pieces, tasks)))
    }

    /// The wings go round both flanks, and the chest waits for them.
    fn horns(&self, fighters: &[Piece], goal: Point, attack: &[Task]) -> Plan {
        let from = self.middle(fighters);
        let right =
            goal + Facing::between(from, goal).offset(Distance::inches(100), Distance::ZERO);
        let mut line = fighters.to_vec();
        line.sort_by_key(|piece| piece.at.distance(right));
        let width = if line.len() == 2 { 1 } else { (line.len() + 1) / 3 };
        let pace = line.iter().map(|piece| piece.pace).fold(f32::MAX, f32::min);
        // The horns go as wide as the time allows.
        let spare = pace * (self.moves_left() - 2.0) - from.distance(goal).to_inches();
        let away = Distance::inches((0.6 * spare).clamp(10.0, 22.0) as i32);
        let horn = |name, pieces: &[Piece], hand: i32| {
            let bends = [55, 100].map(|degrees| {
                march(self.round(from, goal, hand * degrees, away * (190 - degrees) / 110))
            });
            let way =
                bends.map(|bend| with(bend, |task| task.engage_within = Some(Distance::inches(4))));
            called(name, group(pieces, way.into_iter().chain(attack.iter().cloned()).collect()))
        };
        let (chest, front) = (
            &line[width..line.len() - width],
            self.point(goal.toward(from, (away * 3 / 2).min(from.distance(goal)))),
        );
        let mut tasks: Vec<_> = [march(front)].into_iter().chain(attack.iter().cloned()).collect();
        let round = (from.distance(goal) + away / 2).to_inches() - 1.5 * away.to_inches();
        tasks[1].when = Some(Condition::Turn(
            self.turn_after((round / pace + 0.5).min(self.moves_left() - 3.0).max(0.0)),
        ));
        let horns = [
            horn("the right horn", &line[..width], -1),
            horn("the left horn", &line[line.len() - width..], 1),
        ];
        plan(
            self.with_trains(
                horns.into_iter().chain([called("the chest", group(chest, tasks))]).collect(),
            )
            .groups,
        )
    }
}
