//! The plain plans that any officer would think of first. The planner starts from them, and expects
//! them of the enemy.

use super::brief::{Brief, CAUTIONS, Piece, Stake, just, lie_low, march, seize};
use crate::agent::best;
use crate::doctrine::{Doctrine, TOKEN_FORCE};
use sandtable_engine::geometry::Distance;
use sandtable_engine::plan::{Condition, Duty, Group, Nerve, Plan, Site, Task};
use sandtable_engine::{Presence, Rng, Wargame};

pub(crate) fn group(pieces: &[Piece], tasks: Vec<Task>) -> Group {
    Group { units: pieces.iter().map(|piece| piece.id).collect(), tasks, ..Group::default() }
}

pub(crate) fn plan(groups: Vec<Group>) -> Plan {
    Plan { groups, ..Plan::default() }
}

/// The same plan, with a change to every task.
pub(crate) fn throughout(mut plan: Plan, change: impl Fn(&mut Task)) -> Plan {
    plan.groups.iter_mut().flat_map(|group| &mut group.tasks).for_each(change);
    plan
}

/// The same plan, with a free hand wherever one can be given.
pub(crate) fn freed(plan: Plan) -> Plan {
    throughout(plan, |task| task.free_hand = task.fire_within.is_none())
}

impl<G: Wargame> Brief<'_, G> {
    /// Each unit has a free hand, at the objective to which its doctrine would send it now.
    pub(crate) fn usual(&self) -> Plan {
        let mut doctrine = Doctrine::of_side(self.view, None);
        let given = doctrine.allot(self.view);
        let sent = |piece: &Piece| {
            let body =
                given.iter().find(|&&(unit, _)| self.view.board().whole_of(unit) == piece.id);
            let task =
                body.map_or(just(Duty::Hunt), |&(_, objective)| match Site::Objective(objective) {
                    site if self.exits[0].contains(&site) => Task::new(Duty::Exit, Some(site)),
                    site if self.exits[1].contains(&site) => Task::new(Duty::Hold, Some(site)),
                    site => seize(site),
                });
            group(&[*piece], vec![task])
        };
        let sent = self
            .own
            .iter()
            .filter(|piece| piece.info.holds_ground || piece.fights() || piece.troops.helpless)
            .map(sent);
        if self.view.mission().is_some() { Plan::default() } else { freed(plan(sent.collect())) }
    }

    pub(crate) fn fighters(&self) -> Vec<Piece> {
        self.own.iter().filter(|piece| piece.fights()).copied().collect()
    }

    /// These groups, and one that takes the trains to an exit if there is one.
    pub(crate) fn with_trains(&self, mut groups: Vec<Group>) -> Plan {
        let trains: Vec<_> =
            self.own.iter().filter(|piece| piece.troops.helpless).copied().collect();
        if !self.exits[0].is_empty() {
            groups.push(group(&trains, vec![just(Duty::Exit)]));
        }
        plan(groups)
    }

    /// All who can fight do the same.
    pub(crate) fn all(&self, tasks: Vec<Task>) -> Plan {
        self.with_trains(vec![group(&self.fighters(), tasks)])
    }

    pub(crate) fn hunt(&self) -> Plan {
        self.all(vec![just(Duty::Hunt)])
    }

    /// Everybody leaves, by this exit or each by the nearest.
    pub(crate) fn leave(&self, exit: Option<Site>) -> Plan {
        plan(vec![group(&self.own, vec![Task::new(Duty::Exit, exit)])])
    }

    /// Each unit goes where it adds most to the expected points, for the time that it would take.
    pub(crate) fn allot(&self, pieces: &[Piece], stakes: &[Stake]) -> Vec<Group> {
        if stakes.is_empty() {
            return vec![group(
                pieces,
                vec![just(if self.exits[0].is_empty() { Duty::Hunt } else { Duty::Exit })],
            )];
        }
        let left = self.moves_left();
        let opposition = |stake: &Stake| {
            let pressure =
                |enemy: &Piece| enemy.power / (1.0 + 0.7 * self.moves_to(enemy, stake.site));
            TOKEN_FORCE + self.enemies.iter().map(pressure).sum::<f32>()
        };
        let theirs: Vec<_> = stakes.iter().map(opposition).collect();
        let mut ours: Vec<_> =
            stakes.iter().map(|stake| TOKEN_FORCE * f32::from(stake.ours)).collect();
        let mut given = vec![None; pieces.len()];
        for turn in (0..pieces.len()).chain(0..pieces.len()) {
            let piece = &pieces[turn];
            if let Some(number) = given[turn] {
                ours[number] -= piece.power;
            }
            let choice = best(stakes.iter().enumerate().map(|(number, stake)| {
                let chance = |ours: f32| ours / (ours + theirs[number]);
                let moves = self.moves_to(piece, stake.site);
                let in_time = if moves <= left { 1.0 } else { 0.01 };
                stake.worth * (chance(ours[number] + piece.power) - chance(ours[number])) * in_time
                    / (1.0 + 0.3 * moves)
            }));
            ours[choice] += piece.power;
            given[turn] = Some(choice);
        }
        let sent = |(number, stake): (usize, &Stake)| {
            let sent = pieces.iter().zip(&given).filter(|(_, given)| **given == Some(number));
            group(&sent.map(|(piece, _)| *piece).collect::<Vec<_>>(), vec![seize(stake.site)])
        };
        stakes.iter().enumerate().map(sent).filter(|group| !group.units.is_empty()).collect()
    }

    /// As many as can be of the places that no enemy is near get a unit each. Those that fewest can reach
    /// in time choose first.
    fn cover_the_ground(&self) -> Plan {
        let is_open = |stake: &&Stake| {
            !stake.ours && self.enemies.iter().all(|enemy| self.moves_to(enemy, stake.site) > 0.5)
        };
        let (mut free, mut groups) = (self.fighters(), Vec::new());
        let reaches = |piece: &Piece, stake: &Stake| {
            piece.info.holds_ground && self.moves_to(piece, stake.site) <= self.moves_left()
        };
        let mut open: Vec<_> = self.stakes.iter().filter(is_open).collect();
        open.sort_by_key(|stake| free.iter().filter(|piece| reaches(piece, stake)).count());
        for stake in open {
            let nearest = best(free.iter().map(|piece| -self.moves_to(piece, stake.site)));
            if free.get(nearest).is_some_and(|piece| reaches(piece, stake)) {
                groups.push(group(&[free.remove(nearest)], vec![seize(stake.site)]));
            }
        }
        groups.extend(self.allot(&free, &self.stakes));
        self.with_trains(groups)
    }

    /// The plan of a novice: the obvious one, by the letter, with some groups slow to start.
    pub(super) fn novice(&self, rng: &mut Rng) -> Plan {
        let mut plan = if self.view.mission().is_some() {
            Plan::default()
        } else {
            self.straight_for_its_aim().unwrap_or_else(|| self.spread())
        };
        plan.groups.retain(|group| !group.tasks.is_empty());
        for group in plan.groups.iter_mut().filter(|_| self.moves_left() > 4.0) {
            group.tasks[0].when =
                (rng.below(3) == 0).then(|| Condition::Turn(self.turn_after(1.0)));
        }
        plan
    }

    pub(crate) fn spread(&self) -> Plan {
        self.with_trains(self.allot(&self.fighters(), &self.stakes))
    }

    /// One place, and then each of the others that is not ours, the nearest next.
    pub(crate) fn tour(&self, first: &Stake) -> Vec<Task> {
        let mut rest: Vec<_> =
            self.stakes.iter().filter(|it| !it.ours && it.site != first.site).collect();
        let (mut tasks, mut here) = (vec![seize(first.site)], first.at);
        while tasks.len() < 4
            && let Some(next) = (0..rest.len()).min_by_key(|&next| rest[next].at.distance(here))
        {
            here = rest[next].at;
            tasks.push(seize(rest.remove(next).site));
        }
        tasks
    }

    /// The same plan, with each group going to its first place out of the enemy's fire.
    pub(crate) fn by_covered_ways(&self, plan: Plan) -> Plan {
        self.by_ways(plan, CAUTIONS[0])
    }

    fn by_ways(&self, mut plan: Plan, caution: f32) -> Plan {
        for group in &mut plan.groups {
            let pieces = self.pieces(&group.units);
            let goal = group
                .tasks
                .first()
                .and_then(|task| task.at)
                .map_or(self.threat, |site| self.place(site));
            group
                .tasks
                .splice(..0, self.covered_way(&pieces, [self.middle(&pieces), goal], caution));
        }
        plan
    }

    /// The same plan of one group's with each of its marches left out in turn, for troops who lose time by
    /// stopping at a bend.
    fn with_fewer_bends(plan: &Plan) -> impl Iterator<Item = Plan> {
        let bends = plan.groups.first().map_or(0, |group| group.tasks.len() - 1);
        (0..bends).filter(move |_| bends > 1).map(|bend| {
            let mut plan = plan.clone();
            plan.groups[0].tasks.remove(bend);
            plan
        })
    }

    /// Wait out of fire, and take a place at the last moment.
    pub(crate) fn snatch(&self, pieces: &[Piece], site: Site, rng: &mut Rng) -> Vec<Task> {
        let Some(leader) = pieces.first() else { return Vec::new() };
        let wait = self.dead_ground(leader, self.place(site), rng);
        let mut there = Piece { at: self.place(wait), ..*leader };
        there.info.presence = Presence::OnTable;
        let moves = self.moves_left() - self.moves_to(&there, site).ceil().max(1.0);
        let mut tasks = self.covered_way(pieces, [self.middle(pieces), there.at], CAUTIONS[0]);
        tasks.extend([
            Task::new(Duty::Hold, Some(wait)),
            seize(site).when(Condition::Turn(self.turn_after(moves.max(0.0)))),
        ]);
        tasks
    }

    /// Gather out of the enemy's fire before a place, and go in together when the slowest is up.
    fn form_up(&self, site: Site, attack: Task) -> Plan {
        let (fighters, goal) = (self.fighters(), self.place(site));
        let reach = self
            .enemies
            .iter()
            .filter(|it| it.at.within(goal, Distance::inches(12)))
            .map(|it| it.troops.range.max(it.info.rush));
        let line = self.round(
            self.middle(&fighters),
            goal,
            0,
            reach.max().unwrap_or_default() + Distance::inches(7),
        );
        let turn = self.turn_after(
            self.moves_for(&fighters, line).ceil().min(self.moves_left() - 2.0).max(0.0),
        );
        self.all(vec![Task::new(Duty::Hold, Some(line)), attack.when(Condition::Turn(turn))])
    }

    /// Fall on the enemy's trains, or else on whoever is nearest.
    pub(crate) fn raid(&self) -> Task {
        let mut task = just(Duty::Hunt);
        task.targets.extend(
            self.enemies.iter().filter(|enemy| enemy.troops.helpless).map(|enemy| enemy.id),
        );
        task
    }

    /// Go round the enemy on one hand, out of his fire, and attack from behind.
    fn turn_his_flank(&self, hand: i32) -> Plan {
        let fighters = self.fighters();
        let rear =
            self.round(self.middle(&fighters), self.threat, 130 * hand, Distance::inches(14));
        self.by_covered_ways(self.all(vec![march(rear), just(Duty::Hunt)]))
    }

    /// Ways to carry out orders: by the letter, and with a free hand wherever they do not say how.
    pub(super) fn readings_of(&self, orders: &Plan) -> Vec<Plan> {
        let free = throughout(orders.clone(), |task| {
            let mut bare = Task::new(task.duty, task.at);
            bare.when.clone_from(&task.when);
            task.free_hand |= *task == bare;
        });
        vec![orders.clone(), free]
    }

    /// The plain plans and, where there is no mission, the doctrines' shapes.
    pub(crate) fn ideas(&self, rng: &mut Rng) -> Vec<Plan> {
        let mut plans = self.proposals(rng);
        plans.extend(self.view.mission().is_none().then(|| self.styles()).into_iter().flatten());
        plans
    }

    /// The plain plans, the likeliest first.
    pub(crate) fn proposals(&self, rng: &mut Rng) -> Vec<Plan> {
        let fighters = self.fighters();
        let mut plans = vec![self.usual(), self.spread(), Plan::default(), self.hunt()];
        plans.splice(2..2, self.for_the_story());
        if self.view.mission().is_some() {
            plans.extend(
                [Duty::Ambush, Duty::Screen, Duty::Escort].map(|duty| self.all(vec![just(duty)])),
            );
            return plans;
        }
        let mut stakes = self.stakes.clone();
        stakes.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        stakes.truncate(5);
        let reachable = |stake: &Stake| {
            fighters.iter().any(|one| self.moves_to(one, stake.site) <= self.moves_left())
        };
        plans.extend([self.cover_the_ground(), freed(self.spread())]);
        plans.extend(
            stakes.iter().filter(|it| reachable(it)).map(|stake| freed(self.all(self.tour(stake)))),
        );
        for &exit in &self.exits[0] {
            plans.push(self.leave(Some(exit)));
            for caution in CAUTIONS {
                let covered = throughout(self.by_ways(self.leave(Some(exit)), caution), |task| {
                    task.engage_within = Some(Distance::ZERO)
                });
                plans.extend(Self::with_fewer_bends(&covered));
                plans.push(covered);
            }
            plans.push(self.all(vec![just(Duty::Escort), Task::new(Duty::Exit, Some(exit))]));
        }
        plans.extend(
            stakes.iter().filter(|it| reachable(it)).map(|stake| self.all(vec![seize(stake.site)])),
        );
        for left_out in stakes.iter().filter(|_| stakes.len() > 2) {
            let others: Vec<_> =
                self.stakes.iter().filter(|it| it.site != left_out.site).copied().collect();
            plans.push(freed(self.with_trains(self.allot(&fighters, &others))));
        }
        let firm = |task: &mut Task| {
            task.duty = if self.stakes.iter().any(|it| it.ours && task.at == Some(it.site)) {
                Duty::Hold
            } else {
                task.duty
            }
        };
        plans.push(throughout(self.spread(), firm));
        plans.push(throughout(self.spread(), |task| task.nerve = Some(Nerve::Bold)));
        plans.push(throughout(self.spread(), |task| task.engage_within = Some(Distance::ZERO)));
        if self.is_setting_up()
            || self.own.iter().any(|piece| piece.info.presence == Presence::Hidden)
        {
            plans.push(self.all(vec![just(Duty::Ambush), self.raid()]));
            let late = Condition::Turn(self.turn_after(0.6 * self.moves_left()));
            let then = self.prize_for(&fighters).filter(|_| self.raid().targets.is_empty());
            plans.push(
                self.all(vec![lie_low(), then.map_or(self.raid(), |it| seize(it.site)).when(late)]),
            );
        }
        // Those who ride go first, and whatever can carry them has no task but that.
        let riders: Vec<_> = fighters.iter().filter(|piece| piece.troops.rides).copied().collect();
        plans.push(throughout(self.with_trains(self.allot(&riders, &self.stakes)), |task| {
            task.ride = Some(true)
        }));
        plans.push(self.all(vec![self.raid()]));
        plans.extend(
            self.exits[1].iter().map(|&exit| self.all(vec![Task::new(Duty::Hold, Some(exit))])),
        );
        plans.extend([Duty::Screen, Duty::Withdraw].map(|duty| self.all(vec![just(duty)])));
        plans.extend([
            self.by_covered_ways(self.spread()),
            self.turn_his_flank(1),
            self.turn_his_flank(-1),
        ]);
        for stake in stakes.iter().filter(|stake| !stake.ours && reachable(stake)) {
            plans.extend([
                self.all(self.tour(stake)),
                self.all(self.snatch(&fighters, stake.site, rng)),
            ]);
            if self.enemies.iter().any(|enemy| enemy.at.within(stake.at, Distance::inches(12))) {
                let gathered = self.form_up(stake.site, seize(stake.site));
                plans.extend([
                    freed(gathered.clone()),
                    throughout(gathered, |task| task.engage_within = Some(Distance::inches(3))),
                ]);
            }
            let then_leave =
                |&exit| self.all(vec![seize(stake.site), Task::new(Duty::Exit, Some(exit))]);
            let in_haste =
                |plan| throughout(plan, |task| task.engage_within = Some(Distance::ZERO));
            plans.extend(self.exits[0].first().map(then_leave).map(in_haste));
        }
        let (sappers, others): (Vec<_>, Vec<_>) =
            fighters.iter().partition(|piece| piece.info.engineer);
        for &bridge in self.bridges.iter().filter(|_| !sappers.is_empty()) {
            let mut groups = self.allot(&others, &self.stakes);
            groups.push(group(
                &sappers,
                vec![Task::new(Duty::Demolish, Some(bridge)), just(Duty::Withdraw)],
            ));
            plans.push(self.with_trains(groups));
        }
        plans
    }
}
