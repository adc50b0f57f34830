//! A side's plan as numbers: what it asks of each unit, and whom it sends to each objective.

use crate::appraisal::{Surveyor, Troop};
use crate::distances::marching_pace;
use crate::executor::{Course, Post};
use crate::senses::{closeness, flag, joined, one_of, ramp, squash, temper};
use sandtable_engine::UnitInfo;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::plan::{Condition, Duty, Nerve};

const DUTIES: usize = Duty::NAMES.len();
/// The numbers about a unit's tasks, about those who are sent to an objective, and about what a move does for a task.
pub(super) const OF_A_TASK: usize = DUTIES + 17;
pub(super) const OF_THOSE_SENT: usize = 2;
pub(super) const OF_A_STEP: usize = 2;

/// The turns that a unit needs to get onto a post's place, going straight.
fn turns_to(unit: &UnitInfo, from: Point, post: &Post) -> f32 {
    (from.distance(post.middle) - post.radius).to_inches().max(0.0) / marching_pace(unit)
}

/// A course, on the table as it has just been surveyed.
#[derive(Clone, Copy)]
pub(super) struct Tasks<'a> {
    pub(super) course: &'a Course,
    pub(super) surveyor: &'a Surveyor,
    /// This turn, and the battle's last.
    pub(super) clock: [u16; 2],
    /// The turns that are left.
    pub(super) turns: f32,
    /// The side's power.
    pub(super) force: f32,
}

impl Tasks<'_> {
    fn troops(&self, own: bool) -> impl Iterator<Item = &Troop> {
        let side = self.course.scheme.side;
        self.surveyor.troops().filter(move |troop| (troop.info.side == side) == own)
    }

    pub(super) fn of_unit(&self, unit: &UnitInfo) -> Option<[f32; OF_A_TASK]> {
        let ahead = || self.course.tasks_ahead(unit.id);
        let ((task, post), (last, _)) = (ahead().next()?, ahead().last()?);
        let (mut end, mut march, mut delay) = (unit.footprint.centre, 0.0_f32, 0);
        for (task, post) in ahead() {
            if let Some(Condition::Turn(turn)) = task.when {
                delay = delay.max(turn.saturating_sub(self.clock[0]));
            }
            if let Some(post) = post {
                (march, end) = (march + turns_to(unit, end, post), post.at);
            }
        }
        let near = |troop: &Troop| {
            troop.power * closeness(end.distance(troop.info.footprint.centre).to_inches())
        };
        let away = post.map(|post| turns_to(unit, unit.footprint.centre, post));
        let numbers = [
            flag(self.course.scheme.is_free(task)),
            flag(self.course.scheme.is_free(last)),
            flag(matches!(last.duty, Duty::Seize | Duty::Hunt)),
            flag(last.duty == Duty::Exit),
            flag(ahead().any(|(_, post)| post.is_some_and(|post| post.objective.is_some()))),
            away.map_or(0.0, |away| 1.0 - squash(away, 2.0)),
            flag(away == Some(0.0)),
            squash(march, 3.0),
            ramp(self.turns - march - 0.5, 2.0),
            squash(ahead().count() as f32 - 1.0, 1.5),
            f32::from(delay)
                / f32::from(self.clock[1].saturating_sub(self.clock[0]).max(delay).max(1)),
            flag(ahead().any(|(task, _)| task.when.is_some())),
            flag(task.nerve == Some(Nerve::Bold)) - flag(task.nerve == Some(Nerve::Cautious)),
            flag(task.engage_within == Some(Distance::ZERO)),
            flag(task.fire_within.is_some()),
            flag(task.formation.is_some()),
            squash(self.troops(false).map(near).sum(), 0.5 * self.force),
        ];
        Some(joined(&[&one_of::<DUTIES>(Some(task.duty as usize)), &numbers]))
    }

    /// The parts of the side's power that go to an objective first, and at all.
    pub(super) fn sent_to(&self, objective: usize) -> [f32; OF_THOSE_SENT] {
        self.troops(true).fold([0.0; 2], |[first, ever], troop| {
            let mut places =
                self.course.tasks_ahead(troop.info.id).filter_map(|it| it.1?.objective);
            let (rank, share) = (places.position(|it| it == objective), troop.power / self.force);
            [first + share * flag(rank == Some(0)), ever + share * flag(rank.is_some())]
        })
    }

    /// The turns by which a move to `to` brings a unit nearer to its post, and whether it is then there.
    pub(super) fn step(&self, unit: &UnitInfo, to: Point) -> Option<[f32; OF_A_STEP]> {
        let post = self.course.task(unit.id)?.1?;
        let gain = turns_to(unit, unit.footprint.centre, post) - turns_to(unit, to, post);
        Some([temper(gain), flag(post.contains(to))])
    }
}
