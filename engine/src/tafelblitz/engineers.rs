//! Engineers: clearing mines, and blowing up enemies and bridges (21, 22).

use super::event::{BridgeState, OwnEvent};
use super::fire::NO_TARGET;
use super::movement::{OVER_THE_RIVER, PINNED};
use super::parts::{Tafelblitz, TafelblitzRules, Umpire};
use super::types::Trait;
use super::{losses, mines, movement};
use crate::battlefield::Placing;
use crate::{Purpose, Refusal, Side, Throw, UnitId};

const DEMOLITION: Purpose = Purpose::new(6, "blowing a bridge");

const NOT_ENGINEERS: Refusal = Refusal::new(21, "only engineers can do that");
const NO_CHARGES: Refusal = Refusal::new(21, "they have used all their charges");
const NOT_TOUCHING: Refusal = Refusal::new(21, "they must touch the enemy");
const NO_FIELD: Refusal = Refusal::new(21, "that is not a minefield that you know of");
const FAR_FROM_FIELD: Refusal = Refusal::new(21, "they are too far from the minefield");
const IN_HAND: Refusal = Refusal::new(21, "that minefield has been worked on this turn");
const NO_BRIDGE: Refusal = Refusal::new(22, "there is no such bridge standing");
const FAR_FROM_BRIDGE: Refusal =
    Refusal::new(22, "they must be at the water's edge, touching the bridge");
const ON_THE_BRIDGE: Refusal = Refusal::new(22, "they must work from the bank, not on the bridge");

impl Tafelblitz {
    #[inline]
    pub(super) fn judge_demolish(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        NOT_ENGINEERS.when(!is_engineer(self, unit))?;
        NO_CHARGES.when(self.state[unit].rounds == 0)?;
        NO_TARGET.when(!self.is_enemy(unit, target))?;
        NOT_TOUCHING.when_over(self.base(unit).gap(self.base(target)), self.fixed.chart.touch)?;
        OVER_THE_RIVER.when(movement::river_between(self, self.centre(unit), self.centre(target)))
    }

    #[inline]
    pub(super) fn bridges_to_blow(&self, unit: UnitId) -> impl Iterator<Item = u8> {
        (0..self.state.bridges.len() as u8)
            .filter(move |&bridge| judge_blow(self, unit, bridge).is_ok())
    }
}

#[inline]
pub(super) fn is_engineer(game: &Tafelblitz, unit: UnitId) -> bool {
    game.profile(unit).kind.is(Trait::Engineers)
}

/// A charge on an enemy that they touch already, as when they were pinned at the contact.
pub(super) fn demolish(
    game: &mut Tafelblitz,
    unit: UnitId,
    target: UnitId,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    game.act(unit, umpire);
    game.set_charge(unit, target, umpire)
}

pub(super) fn judge_clear(game: &Tafelblitz, unit: UnitId, field: UnitId) -> Result<(), Refusal> {
    NOT_ENGINEERS.when(!is_engineer(game, unit))?;
    PINNED.when(game.state[unit].pinned > 0)?;
    NO_FIELD.when(!game.fields_known_to(game.side(unit)).any(|known| known == field))?;
    let gap = game.field(field).gap(&game.base(unit).footprint());
    FAR_FROM_FIELD.when_over(gap, game.fixed.chart.near)?;
    IN_HAND.when(game.state[field].acted)
}

pub(super) fn clear(game: &mut Tafelblitz, unit: UnitId, field: UnitId, umpire: &mut Umpire) {
    game.act(unit, umpire);
    mines::uncover(game, field, umpire);
    let body = &mut game.state[field];
    (body.work, body.acted) = (body.work + 1, true);
    let left = game.fixed.chart.clearing_turns - body.work;
    umpire.tell(OwnEvent::Clearing { unit, field, left });
    if left == 0 {
        TafelblitzRules::remove(game, field);
    }
}

#[inline]
pub(super) fn judge_blow(game: &Tafelblitz, unit: UnitId, bridge: u8) -> Result<(), Refusal> {
    Refusal { clause: 22, ..NOT_ENGINEERS }.when(!is_engineer(game, unit))?;
    let state = game.state.bridges.get(usize::from(bridge));
    NO_BRIDGE.when(state.is_none_or(|&state| state == BridgeState::Blown))?;
    let (span, base) = (&game.fixed.ground.bridges[usize::from(bridge)], game.base(unit));
    ON_THE_BRIDGE.when(game.plot(base.centre).bridge.is_some())?;
    FAR_FROM_BRIDGE.when_over(span.gap(base), game.fixed.chart.touch)
}

pub(super) fn blow(
    game: &mut Tafelblitz,
    unit: UnitId,
    bridge: u8,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    game.act(unit, umpire);
    let roll = game.roll(DEMOLITION, unit, umpire)?;
    let (chart, state) = (&game.fixed.chart, &mut game.state.bridges[usize::from(bridge)]);
    *state = match roll {
        _ if roll <= chart.blown => BridgeState::Blown,
        _ if roll <= chart.weakened => BridgeState::Weakened,
        _ => *state,
    };
    umpire.tell(OwnEvent::Blew { unit, bridge, roll, state: *state });
    for other in Side::BOTH.map(|side| game.ids_of(side)).into_iter().flatten() {
        if game.state[other].on_table() && !game.fare(other).admits(game.centre(other)) {
            losses::destroy(game, other, umpire)?;
        }
    }
    Ok(())
}
