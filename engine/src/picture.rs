//! The units and marks that one side knows of, sorted into the lists that a commander thinks in.

use crate::{Arm, Board, Mark, MarkKind, Presence, Side, UnitId, UnitInfo};

/// One side's tactical picture at one moment. [`View::picture`](crate::View::picture) fills it, and
/// reuses its lists. Each list is in the order of the units' numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// Whose it is.
    pub side: Side,
    /// Its own units, but for boats.
    pub friends: Vec<UnitInfo>,
    /// The enemies that can be attacked: those on the table, or in open boats.
    pub enemies: Vec<UnitInfo>,
    /// Those hidden or not yet set up.
    pub unseen: Vec<UnitInfo>,
    /// Those aboard a carrier that is on the table.
    pub riders: Vec<UnitInfo>,
    /// Both sides' boats, and the enemies that are sheltered.
    pub bystanders: Vec<UnitInfo>,
    /// What else it knows or suspects to be on the table.
    pub marks: Vec<Mark>,
    /// The moves that each unit has left after this one.
    pub turns_left: f32,
    /// Whether the sides are still setting up.
    pub setting_up: bool,
}

impl Default for Picture {
    fn default() -> Self {
        let [friends, enemies, unseen, riders, bystanders] = Default::default();
        let (side, marks, turns_left, setting_up) = (Side::First, Vec::new(), 0.0, true);
        Self { side, friends, enemies, unseen, riders, bystanders, marks, turns_left, setting_up }
    }
}

#[inline]
fn find(units: &[UnitInfo], id: Option<UnitId>) -> Option<&UnitInfo> {
    Some(&units[units.binary_search_by_key(&id?, |unit| unit.id).ok()?])
}

impl Picture {
    /// Without turns: the cards that go by while each of this many friends acts about once.
    #[inline]
    pub fn cards_to_a_turn(friends: usize) -> f32 {
        2.0 * friends.clamp(1, 6) as f32
    }

    #[inline]
    pub(crate) fn fill(
        &mut self,
        (side, board, turn): (Side, &Board, u16),
        units: impl Iterator<Item = UnitInfo>,
        marks: impl Iterator<Item = Mark>,
    ) {
        let Self { friends, enemies, unseen, riders, bystanders, .. } = self;
        [&mut *friends, enemies, unseen, riders, bystanders].into_iter().for_each(Vec::clear);
        for unit in units {
            match unit.presence {
                _ if unit.arm == Arm::Boat => bystanders.push(unit),
                _ if unit.side == side => friends.push(unit),
                Presence::OnTable => enemies.push(unit),
                Presence::Sheltered => bystanders.push(unit),
                _ => unseen.push(unit),
            }
        }
        riders.extend(unseen.extract_if(.., |unit| find(enemies, unit.lift).is_some()));
        for afloat in unseen.extract_if(.., |unit| find(bystanders, unit.lift).is_some()) {
            enemies.insert(enemies.partition_point(|enemy| enemy.id < afloat.id), afloat);
        }
        self.marks.clear();
        self.marks.extend(marks);
        let to_a_turn = if board.turnless { Self::cards_to_a_turn(friends.len()) } else { 1.0 };
        self.turns_left = f32::from(board.turns.saturating_sub(turn)) / to_a_turn;
        (self.side, self.setting_up) = (side, turn == 0);
    }

    /// The unit with this number, unless it is an unseen enemy or is out of play.
    #[inline]
    pub fn unit(&self, id: Option<UnitId>) -> Option<&UnitInfo> {
        let lists = [&self.friends, &self.enemies, &self.riders, &self.bystanders];
        lists.into_iter().find_map(|units| find(units, id))
    }

    /// The passenger that a unit carries.
    #[inline]
    pub fn passenger(&self, unit: &UnitInfo) -> Option<&UnitInfo> {
        self.unit(unit.lift.filter(|_| unit.presence != Presence::Aboard))
    }

    /// The friends that are aboard a boat or a carrier.
    pub fn aboard(&self, vehicle: UnitId) -> impl Iterator<Item = &UnitInfo> {
        let aboard = self.friends.iter().filter(|friend| friend.presence == Presence::Aboard);
        aboard.filter(move |friend| friend.lift == Some(vehicle))
    }

    /// The marks of one kind.
    #[inline]
    pub fn marked(&self, kind: MarkKind) -> impl Iterator<Item = &Mark> + Clone {
        self.marks.iter().filter(move |mark| mark.kind == kind)
    }
}
