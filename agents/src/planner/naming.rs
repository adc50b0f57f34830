//! Names for a plan that the planner has made, and for its groups.

use super::brief::Brief;
use sandtable_engine::Wargame;
use sandtable_engine::plan::{Duty, Group, Plan, Task};

/// The task that the others of a group's lead up to.
fn aim(group: &Group) -> Option<&Task> {
    let is_aim = |task: &&Task| task.duty != Duty::March;
    let active =
        |task: &&Task| matches!(task.duty, Duty::Seize | Duty::Hunt | Duty::Exit | Duty::Demolish);
    group.tasks.iter().find(active).or(group.tasks.iter().find(is_aim)).or(group.tasks.last())
}

impl<G: Wargame> Brief<'_, G> {
    /// The same plan, called after what most of the force is to do.
    pub(super) fn named(&self, mut plan: Plan) -> Plan {
        let board = self.view.board();
        let power =
            |group: &Group| self.pieces(&group.units).iter().map(|piece| piece.power).sum::<f32>();
        plan.groups.sort_by(|a, b| power(b).total_cmp(&power(a)));
        let mut aims: Vec<String> = Vec::new();
        for task in plan.groups.iter().filter_map(aim) {
            let aim = match (task.duty, task.at.map(|site| site.name(board))) {
                (Duty::Seize, Some(place))
                    if !self.stakes.iter().any(|it| it.ours && task.at == Some(it.site)) =>
                {
                    format!("take {place}")
                }
                (Duty::Seize | Duty::Hold, Some(place)) => format!("hold {place}"),
                (Duty::Support, Some(place)) => format!("cover {place}"),
                (Duty::Demolish, Some(place)) => format!("blow {place}"),
                (Duty::March, Some(place)) => format!("march to {place}"),
                (Duty::Exit, Some(place)) => format!("leave by {place}"),
                (Duty::Exit, None) => "get away".into(),
                (Duty::Hunt, _) => "attack".into(),
                (Duty::Ambush, _) => "lie in wait".into(),
                (Duty::Screen, _) => "skirmish".into(),
                (Duty::Reserve, _) => "keep a reserve".into(),
                (Duty::Escort, _) => "keep up an escort".into(),
                (Duty::Withdraw, _) => "fall back".into(),
                _ => "stand fast".into(),
            };
            if aims.len() < 2 && !aims.contains(&aim) {
                aims.push(aim);
            }
        }
        let usual = if self.view.mission().is_some() { "see to the mission" } else { "stand fast" };
        plan.name = if aims.is_empty() { usual.into() } else { aims.join(" and ") };
        plan.name[..1].make_ascii_uppercase();
        plan.groups.iter_mut().for_each(|group| group.name.clear());
        self.with_names(plan)
    }

    /// The same plan, with a name for each group that has none.
    pub(crate) fn with_names(&self, mut plan: Plan) -> Plan {
        let board = self.view.board();
        for (number, group) in
            plan.groups.iter_mut().enumerate().filter(|(_, group)| group.name.is_empty())
        {
            group.name = match (&group.units[..], number) {
                (&[only], _) => board.bare_name(only).into(),
                (_, 0) => "the main body".into(),
                (units, _) => format!("the group of {}", board.tag(units[0])),
            };
        }
        plan
    }
}
