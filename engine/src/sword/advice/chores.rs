//! Which orders do work that needs doing: for jammed guns, the wounded, scouts and parties, gates,
//! logs, loads and launches.

use super::rescue::Rescue;
use super::trade::Trade;
use crate::geometry::Distance;
use crate::sword::order::{OwnOrder, Part};
use crate::sword::parts::{Order, Sword};
use crate::{
    Action, Arm, Chore, Concern, Errand, Forecast, Intent, MarkKind, Picture, Presence, UnitId,
    UnitInfo, Wargame,
};

fn free_if(wanted: bool) -> Option<Chore> {
    Some(if wanted { Chore::Free(Concern::Chore) } else { Chore::Harmful })
}

#[inline]
pub(in crate::sword) fn chore(
    game: &Sword,
    picture: &Picture,
    errand: Option<&Errand>,
    action: &Action<Order>,
    forecast: &Forecast,
) -> Option<Chore> {
    let (id, intent) = (action.key.unit?, action.key.intent);
    let unit = || picture.unit(Some(id));
    let searching = || Trade::of(game, id) == Trade::Scout && !picture.unseen.is_empty();
    let worth = |concern, worth| Some(Chore::Worth(concern, worth));
    match action.order {
        Order::Own(OwnOrder::Activate { .. }) => {
            has_patients(game, picture, id).then_some(worth(Concern::Chore, 1.0)?)
        }
        Order::Own(OwnOrder::Unjam { .. }) => worth(Concern::Chore, 1.0),
        Order::Own(OwnOrder::Stow { .. }) => free_if(true),
        Order::Own(OwnOrder::Unstow { .. }) | Order::Own(OwnOrder::Drop { .. }) => free_if(false),
        Order::Rejoin { .. } => free_if(!searching()),
        Order::Own(OwnOrder::Abandon { .. }) => free_if(cannot_carry(game, picture, unit()?)),
        Order::Own(OwnOrder::Detach { part: Part::Scouts, .. })
            if unit()?.presence == Presence::OnTable && picture.enemies.is_empty() =>
        {
            Some(Chore::Free(Concern::Scout))
        }
        Order::Own(OwnOrder::Detach { .. }) => free_if(false),
        Order::Own(OwnOrder::Bar { .. }) => {
            worth(Concern::Gate, f32::from(is_besieged(game, picture, unit()?)))
        }
        Order::Hold { .. } if forecast.after.is_some() && holds_a_gate(picture, unit()?) => {
            worth(Concern::Gate, f32::from(is_besieged(game, picture, unit()?)))
        }
        _ if intent == Intent::Scout => searching().then_some(worth(Concern::Chore, 1.0)?),
        _ if intent == Intent::Rejoin && Trade::of(game, id) == Trade::Scout => {
            worth(Concern::Chore, f32::from(!searching()))
        }
        _ => match errand {
            Some(errand) => Rescue::new(game, picture)?.chore(errand, unit()?, action, forecast),
            None if matches!(intent, Intent::Rejoin | Intent::Follow) => {
                let detached = game.kit(id).parent.is_some() && Trade::of(game, id) != Trade::Scout;
                detached.then_some(worth(Concern::Chore, 0.5)?)
            }
            None => None,
        },
    }
}

/// Without turns, a nurse needs only a card, and no order, to tend those who lie in her boat.
fn has_patients(game: &Sword, picture: &Picture, card_of: UnitId) -> bool {
    let mut nurses = picture.friends.iter().filter(|one| Trade::of(game, one.id) == Trade::Nurse);
    game.board().turnless
        && nurses.any(|nurse| {
            game.kit(nurse.id).parent.unwrap_or(nurse.id) == card_of
                && nurse.lift.is_some_and(|boat| game.kit(boat).wounded > 0)
        })
}

/// The wounded are left only when carrying them takes most of the rifles, with the enemy at hand.
fn cannot_carry(game: &Sword, picture: &Picture, unit: &UnitInfo) -> bool {
    let presses = |enemy: &UnitInfo| {
        !enemy.shaken && enemy.gap(unit) < enemy.range.max(enemy.rush + enemy.pace)
    };
    Trade::of(game, unit.id) == Trade::Fighter
        && unit.arm != Arm::Train
        && 5 * u16::from(game.kit(unit.id).wounded) >= 2 * u16::from(unit.strength)
        && picture.enemies.iter().any(presses)
        && !picture.friends.iter().any(|friend| Trade::of(game, friend.id) == Trade::Nurse)
}

fn holds_a_gate(picture: &Picture, unit: &UnitInfo) -> bool {
    let gates = picture.marked(MarkKind::Gate);
    let mut held = gates.filter(|gate| gate.side == Some(unit.side) && gate.amount > 0);
    unit.fire == 0.0
        && held.any(|gate| unit.footprint.within(gate.footprint.centre, Distance::inches(2)))
}

/// Whether an enemy is about to come in by a gate, to ground that this unit is keeping.
fn is_besieged(game: &Sword, picture: &Picture, unit: &UnitInfo) -> bool {
    let keeps = game.board().objectives.iter().enumerate().any(|(number, objective)| {
        game.holder(number) == Some(unit.side) && objective.contains(unit.footprint.centre)
    });
    let comes = |enemy: &UnitInfo| enemy.charges && enemy.gap(unit) < enemy.rush + enemy.pace;
    keeps && picture.enemies.iter().any(comes)
}

impl Rescue<'_> {
    fn chore(
        &self,
        errand: &Errand,
        unit: &UnitInfo,
        action: &Action<Order>,
        forecast: &Forecast,
    ) -> Option<Chore> {
        let is_chosen = |boat| boat == self.launch().map(|launch| launch.id);
        let on_the_launch = |concern, chosen, spare| {
            let worth = if is_chosen(unit.lift) { chosen } else { spare };
            Some(Chore::Worth(concern, forecast.wins * worth))
        };
        match action.order {
            Order::Own(OwnOrder::TakeLogs { .. }) => free_if(errand.concern == Concern::Fuel),
            // Soldiers keep their hands free for all but the best loads, while there is fighting.
            Order::Own(OwnOrder::PickUp { .. }) => free_if(
                !self.is(unit, Trade::Sailor)
                    && (self.is(unit, Trade::Ward)
                        || !unit.disciplined
                        || forecast.weight > 2.0
                        || self.picture.enemies.is_empty()),
            ),
            Order::Own(OwnOrder::Stoke { launch, logs, .. }) => free_if(
                errand.vehicle == Some(launch)
                    && (logs == self.kit(unit).supplies || !is_chosen(Some(launch))),
            ),
            Order::Own(OwnOrder::Sabotage { .. }) => on_the_launch(Concern::Raid, 10.0, 6.0),
            Order::Own(OwnOrder::Repair { .. }) => on_the_launch(Concern::Embark, 6.0, 2.0),
            // The wounded of a unit that has nobody fit wait for the nurse.
            _ if action.key.intent == Intent::Follow => {
                let patient = UnitId(action.key.target);
                let needed = self.picture.unit(Some(patient)).is_none()
                    && match Trade::of(self.game, patient) {
                        Trade::Sailor => self.wants_sailors(),
                        trade => trade == Trade::Ward,
                    };
                needed.then_some(Chore::Worth(Concern::Embark, 5.0))
            }
            _ => None,
        }
    }
}
