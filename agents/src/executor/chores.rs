//! Work besides fighting and marching: rallying, rejoining, digging, gates, the wounded, mines and bridges.

use super::unit::Subject;
use super::why::Why;
use sandtable_engine::geometry::Distance;
use sandtable_engine::plan::{Duty, Nerve};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{
    Action, Chore, Concern, Forecast, IntentKind, MarkKind, Menu, Picture, Wargame,
};

/// A unit that has lost this part of its use stops to rally.
const WORTH_RALLYING: f32 = 0.6;

impl<G: Wargame> Subject<'_, G> {
    /// Work that comes before anything else.
    #[inline]
    pub(super) fn chore(
        &self,
        deeds: &[Action<G::Order>],
        picture: &mut Picture,
    ) -> Option<(G::Order, Why)> {
        let (view, unit, mut pictured) = (self.view, self.unit, false);
        let keeps = matches!(self.task.duty, Duty::Hold | Duty::Seize)
            && self.is_there()
            && self.nerve() != Nerve::Bold;
        let is_part = view.board().whole_of(unit.id) != unit.id;
        deeds.iter().find_map(|action| {
            let forecast = || view.forecast(&action.order);
            let why = match action.key.intent.kind() {
                IntentKind::Recover if view.is_general() => {
                    let Forecast { weight, points, .. } = forecast();
                    (weight >= WORTH_RALLYING || points > 0.0 && self.is_there())
                        .then_some(Why::Recovers)?
                }
                IntentKind::Recover if unit.shaken || self.troops.closes || self.troops.heavy => {
                    Why::Recovers
                }
                IntentKind::Move if is_part && forecast().rejoins => Why::Rejoins,
                IntentKind::Attack if self.task.duty == Duty::Demolish => {
                    let bridge = forecast().mark?.footprint.centre;
                    (self.bridge() == Some(bridge)).then_some(Why::Demolishes)?
                }
                IntentKind::Engineer if !self.is_there() && !self.is_pressed() => {
                    let field = forecast().mark?;
                    (field.kind == MarkKind::Minefield && field.side != Some(unit.side))
                        .then_some(Why::Works)?
                }
                IntentKind::Hold if keeps && self.study.has_gates && !self.troops.dispersed => {
                    view.picture(picture);
                    let chore = view.chore(picture, None, action, &forecast())?;
                    matches!(chore, Chore::Worth(Concern::Gate, _)).then_some(Why::Works)?
                }
                IntentKind::Shed | IntentKind::Work if !self.troops.dispersed => {
                    (keeps && self.study.has_gates || view.kit(unit.id).wounded > 0)
                        .then_some(())?;
                    if !std::mem::replace(&mut pictured, true) {
                        view.picture(picture);
                    }
                    match view.chore(picture, None, action, &Default::default())? {
                        Chore::Free(Concern::Chore) => Why::Works,
                        Chore::Worth(Concern::Gate, _) if keeps => Why::Works,
                        _ => return None,
                    }
                }
                _ => return None,
            };
            Some((action.order, why))
        })
    }

    /// An order to dig in, if there is time to finish.
    #[inline]
    pub(super) fn dig(&self, deeds: &[Action<G::Order>]) -> Option<G::Order> {
        let left =
            self.unit.digging_left.filter(|&left| left > 0 && f32::from(left) < self.moves_left)?;
        let digs = |action: &&Action<G::Order>| {
            action.key.intent.kind() == IntentKind::Work
                && self
                    .view
                    .forecast(&action.order)
                    .after
                    .is_some_and(|after| after.digging_left < Some(left))
        };
        let sheltered = self.view.board().terrain.at(self.at) == TerrainKind::Building;
        deeds.iter().find(digs).filter(|_| !sheltered).map(|action| action.order)
    }

    /// Engineers work from an exact place beside a bridge, which only the whole menu knows.
    pub(super) fn go_to_work(&self) -> Option<(G::Order, Why)> {
        let bridge =
            (self.task.duty == Duty::Demolish && self.unit.engineer).then(|| self.bridge())??;
        let mut menu = Menu::new();
        self.view.menu_for(self.unit.id, &mut menu);
        let moves = menu.iter().filter(|action| action.key.intent.kind() == IntentKind::Engineer);
        let ends = moves.filter_map(|action| {
            let forecast = self.view.forecast(&action.order);
            let end = forecast.after.filter(|_| forecast.mark.is_none())?.footprint.centre;
            Some((end.distance(bridge), action.order))
        });
        let nearer =
            ends.filter(|&(left, _)| left < self.at.distance(bridge) + Distance::inches(2));
        match nearer.min_by_key(|&(left, _)| left) {
            Some((_, order)) => Some((order, Why::Advances)),
            None => self.is_there().then_some((self.hold, Why::AtPost)),
        }
    }
}
