//! Melee: who fights (1, 4, 5), and mounted infantry caught by cavalry (9).

use super::event::{Cause, OwnEvent};
use super::parts::{Scruby, Umpire};
use super::state::Attack;
use super::troops::Troop;
use crate::battlefield::{Contact, Formation};
use crate::geometry::{Distance, Face, Footprint};
use crate::{Throw, UnitId};

/// Corners that touch by less than this are not in contact.
const GRAZE: i32 = 10;

/// One party to a contact, as it stands or as it would.
#[derive(Clone, Copy)]
pub(super) struct Fighter {
    pub(super) unit: UnitId,
    pub(super) formation: Formation,
    pub(super) footprint: Footprint,
    pub(super) stands: u8,
    /// The face that is in contact.
    pub(super) face: Face,
    /// It has been struck in flank or rear, here or by someone else.
    pub(super) outflanked: bool,
    /// It is the one that made this contact.
    pub(super) attacks: bool,
}

impl Scruby {
    /// A unit that has made a contact, with its front.
    pub(super) fn attacker(&self, unit: UnitId) -> Fighter {
        Fighter { attacks: true, ..self.defender(unit, Face::Front) }
    }

    /// A unit that is attacked on `face`. A square has no flank (4), and spearmen count their four
    /// ranks in any melee (14).
    pub(super) fn defender(&self, unit: UnitId, face: Face) -> Fighter {
        let body = &self.state[unit];
        let struck_aside = |c: &Contact| c.defender == unit && c.face != Face::Front;
        let outflanked = !matches!(body.formation, Formation::Square | Formation::Mass)
            && (face != Face::Front || self.state.contacts.iter().any(struck_aside));
        let (formation, footprint, stands) = (body.formation, body.footprint, body.strength);
        Fighter { unit, formation, footprint, stands, face, outflanked, attacks: false }
    }

    /// The stands that strike: the files in contact and one more on each side, as deep as the
    /// chart allows.
    pub(super) fn striking(&self, own: &Fighter, enemy: &Fighter) -> u8 {
        let row = self.row_in(own.unit, own.formation);
        let block = row.block(own.stands);
        let (files, ranks, pitch) = match own.face {
            Face::Front | Face::Rear => (block.files, block.ranks, row.pitch),
            Face::Left | Face::Right => (block.ranks, block.files, Distance::inches(1)),
        };
        let line = own.footprint.fronting(own.face);
        let middle = line.local(enemy.footprint.centre).x + line.half_width.0;
        let reach = enemy.footprint.fronting(enemy.face).half_width.0 - GRAZE;
        // File `n` covers the inch from `n * pitch`, counted from the left.
        let last_file = i32::from(files) - 1;
        let first = ((middle - reach - 100).div_euclid(pitch.0) + 1).clamp(0, last_file);
        let last = (middle + reach).div_euclid(pitch.0).clamp(first, last_file);
        let fighting = ((last + 1).min(last_file) - (first - 1).max(0) + 1) as u8;
        let deep = match own.formation {
            _ if own.outflanked => 1,
            // A column's depth tells only in the attack (5).
            Formation::Column if !own.attacks => {
                let line = self.row_in(own.unit, self.troop(own.unit).formations()[0]);
                row.melee_ranks.min(line.melee_ranks)
            }
            _ => row.melee_ranks,
        };
        own.stands.min(fighting.saturating_mul(deep.min(ranks)))
    }

    pub(super) fn blow(&self, own: &Fighter, enemy: UnitId, stands: u8) -> Attack {
        let share = self.row_in(own.unit, own.formation).melee_share;
        Attack::new(own.unit, enemy, stands, share * u32::from(stands))
    }

    /// Mounted infantry will not stand against European cavalry (9).
    pub(super) fn rides_down(&self, attacker: UnitId, defender: UnitId) -> bool {
        (self.troop(attacker), self.troop(defender)) == (Troop::Cavalry, Troop::MountedInfantry)
    }

    /// Notes a blow. No stand strikes twice, however many enemies its unit touches.
    pub(super) fn strike(
        &mut self,
        own: Fighter,
        enemy: Fighter,
        cause: Cause,
        umpire: &mut Umpire,
    ) {
        let busy: u8 =
            self.state.attacks.iter().filter(|a| a.by == own.unit).map(|a| a.stands).sum();
        let stands = self.striking(&own, &enemy).min(own.stands - busy);
        let blow = self.blow(&own, enemy.unit, stands);
        self.state.attacks.push(blow);
        umpire.tell(OwnEvent::Attacked {
            unit: own.unit,
            target: enemy.unit,
            stands,
            cause,
            sheltered: false,
        });
    }

    /// Fights every melee, and judges morale after it.
    pub(super) fn melee(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        if self.state.contacts.is_empty() {
            return Ok(());
        }
        for index in 0..self.state.contacts.len() {
            let Contact { attacker, defender, face, .. } = self.state.contacts[index];
            let (charger, target) = (self.attacker(attacker), self.defender(defender, face));
            self.strike(charger, target, Cause::Melee, umpire);
            if !self.rides_down(attacker, defender) {
                self.strike(target, charger, Cause::Melee, umpire);
            }
        }
        self.inflict(Cause::Melee, umpire)?;
        while let Some(&Contact { attacker, defender, .. }) =
            self.state.contacts.iter().find(|c| self.rides_down(c.attacker, c.defender))
        {
            umpire.tell(OwnEvent::Broke { unit: defender });
            self.state.attacks.retain(|attack| attack.by != defender && attack.at != defender);
            self.retire(defender, self.centre(attacker), false, umpire);
        }
        self.compare_morale(Cause::Melee, umpire)
    }
}
