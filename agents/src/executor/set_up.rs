//! Setting a unit up where its plan needs it: on its post, in hiding, or where its march is shortest.

use super::unit::Subject;
use super::why::Why;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::plan::Duty;
use sandtable_engine::{Action, Arm, Presence, Stride, Wargame};

/// The inches of march that hiding is worth to troops in ambush.
const LAIR: f32 = 60.0;

impl<G: Wargame> Subject<'_, G> {
    pub(super) fn set_up(&self, menu: &[Action<G::Order>]) -> (G::Order, Why) {
        let (view, unit) = (self.view, self.unit);
        // A truck or halftrack starts where its passenger should.
        let leader = unit.lift.filter(|_| unit.arm == Arm::Carrier).unwrap_or(unit.id);
        let tasks = || (0..).map_while(|number| self.scheme.task(leader, number));
        let (threat, first) = (self.study.homes[!unit.side], tasks().next());
        let duty = first.map_or(Duty::Hold, |(task, _)| task.duty);
        let given = self.scheme.group(leader).and_then(|group| group.set_up);
        let ward = self.ward().filter(|_| duty == Duty::Escort).map(|ward| ward.footprint.centre);
        let post = tasks().find_map(|(_, post)| post).map(|post| post.at);
        let usual = match duty {
            Duty::Hunt | Duty::Screen | Duty::Ambush => {
                self.quarry().map_or(threat, |it| it.footprint.centre)
            }
            _ => self.study.homes[unit.side],
        };
        let goal = given.map(|site| site.circle(view.board()).0).or(ward).or(post).unwrap_or(usual);
        let stays = matches!(duty, Duty::Hold | Duty::Ambush | Duty::Support | Duty::Reserve);
        let hiding = if duty == Duty::Ambush {
            LAIR
        } else {
            self.habits.hiding / if stays { 1.0 } else { 2.0 }
        };
        let formation = first.and_then(|(task, _)| task.formation);
        let drawn_up = |at: Point| {
            let far = !at.within(goal, Distance::inches(8));
            let usual = if far { self.troops.marching } else { self.troops.fighting };
            view.set_up(unit.id, &Stride::to(at).ending(Some(threat), formation.or(usual)))
        };
        let cost = |order: G::Order| {
            let after =
                view.forecast(&order).after.filter(|after| after.presence != Presence::Waiting)?;
            let (at, hidden) = (after.footprint.centre, after.presence == Presence::Hidden);
            let cover = self.habits.sheltering * view.exposure(threat, &after.footprint)
                / if stays { 1.0 } else { 2.0 };
            let cost =
                view.march(unit.id, at, goal).to_inches() + cover - hiding * f32::from(hidden);
            Some(((100.0 * cost) as i32, order, after))
        };
        let orders = menu.iter().map(|action| action.order).chain(drawn_up(goal));
        match orders.filter_map(cost).min_by_key(|&(cost, ..)| cost) {
            Some((_, order, after)) if after.presence == Presence::Hidden => (order, Why::Hides),
            Some((_, order, after))
                if self.troops.dispersed || after.presence != Presence::OnTable =>
            {
                (order, Why::SetsUp)
            }
            Some((_, order, after)) => {
                (drawn_up(after.footprint.centre).unwrap_or(order), Why::SetsUp)
            }
            None => (self.hold, Why::NoChoice),
        }
    }
}
