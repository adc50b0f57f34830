//! A unit as the tactical picture shows it, in terms that hold for any rule set.

use crate::geometry::{Area, Distance, Face, Footprint, Point};
use crate::{Presence, Side, UnitId};

/// An arm of service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arm {
    /// Troops on foot.
    Foot,
    /// Mounted troops.
    Horse,
    /// Artillery and machine guns.
    Gun,
    /// Weapons that fire over obstacles.
    Mortar,
    /// Tanks and other armoured fighting vehicles.
    Armour,
    /// Trucks and halftracks.
    Carrier,
    /// Pack animals and wagons.
    Train,
    /// Launches and canoes.
    Boat,
}

/// A formation, by what it is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Posture {
    /// Spread out to move and skirmish.
    Open,
    /// Shoulder to shoulder, to fight to the front.
    Close,
    /// Facing all ways.
    Square,
    /// Narrow, to march or assault.
    Column,
    /// No formation at all: it fights all round.
    Dispersed,
}

/// A unit in the tactical picture. Strength is in stands or figures, or 1 for a unit that stands or falls whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitInfo {
    /// Its number.
    pub id: UnitId,
    /// Its side.
    pub side: Side,
    /// Its arm of service.
    pub arm: Arm,
    /// Whether it is on the table.
    pub presence: Presence,
    /// Where it stands. This means nothing for a hidden enemy, or a unit yet to be set up.
    pub footprint: Footprint,
    /// Its formation.
    pub posture: Posture,
    /// What is left of it.
    pub strength: u8,
    /// The victory points that the enemy earns for each unit of strength lost.
    pub worth: f32,
    /// Its move over open ground.
    pub pace: Distance,
    /// How far it can expect to charge.
    pub rush: Distance,
    /// Whether dice say how far it moves, so that `pace` and `rush` are means.
    pub by_dice: bool,
    /// Whether it must choose in each turn between firing and moving.
    pub fires_or_moves: bool,
    /// How far it shoots or throws.
    pub range: Distance,
    /// The strength that it expects to kill by a turn's fire at one target in the open.
    pub fire: f32,
    /// The part of the enemy's fire that tells on it, for the way it is drawn up.
    pub profile: f32,
    /// The strength that it expects to kill in a melee to its front.
    pub shock: f32,
    /// Its staying power: its weight in the morale test after a melee, or its defence.
    pub resolve: f32,
    /// The [power](Self::power) of each unit of its strength, where the rules have worked that out.
    pub might: Option<f32>,
    /// The chance that disciplined fire sets it running.
    pub skittishness: f32,
    /// Whether its own fire is disciplined. Under rules with no such thing, whether it wins by fire.
    pub disciplined: bool,
    /// Whether it is ever willing to charge.
    pub charges: bool,
    /// Whether it is in contact with an enemy.
    pub engaged: bool,
    /// Whether it is barred from attacking for now.
    pub shaken: bool,
    /// Whether it still has a move to make before the next fire.
    pub yet_to_move: bool,
    /// Whether it would have some of its move left after firing.
    pub moves_again: bool,
    /// Whether it has yet to say what it does, in the fire now being declared.
    pub yet_to_fire: bool,
    /// Whether it can hold an objective.
    pub holds_ground: bool,
    /// Whether it can clear mines and blow bridges.
    pub engineer: bool,
    /// The turns of work that it needs to be dug in, if it can dig.
    pub digging_left: Option<u8>,
    /// Its passenger or, if it is aboard, its carrier.
    pub lift: Option<UnitId>,
}

impl UnitInfo {
    /// What sending troops to the rear is worth, beside killing them.
    pub const ROUT: f32 = 0.35;

    /// The victory points that it stands for.
    #[inline]
    pub fn points(&self) -> f32 {
        f32::from(self.strength) * self.worth
    }

    /// A rough measure of fighting power, whatever the formation and whatever the scenario pays.
    #[inline]
    pub fn power(&self) -> f32 {
        f32::from(self.strength)
            * self.might.unwrap_or_else(|| match self.arm {
                _ if self.posture == Posture::Dispersed => 4.0 * (self.fire * self.resolve).sqrt(),
                Arm::Train => 0.2,
                Arm::Gun => 6.0,
                _ if self.disciplined => 2.0,
                _ => 1.0,
            })
    }

    /// Whether its weapon reaches no farther than a spear.
    #[inline]
    pub fn throws(&self) -> bool {
        self.range <= Distance::inches(10)
    }

    /// From its front, were it to turn, to the nearest part of `enemy`. A unit with no front reaches
    /// from its corner.
    #[inline]
    pub fn gap(&self, enemy: &Self) -> Distance {
        let depth = self.footprint.half_depth;
        let own = if self.posture == Posture::Dispersed { depth * 3 / 2 } else { depth };
        enemy.footprint.distance(self.footprint.centre) - own
    }

    /// Whether it has its front, or a face of its square, toward `enemy`, or needs none.
    #[inline]
    pub fn faces(&self, enemy: &Self) -> bool {
        matches!(self.posture, Posture::Square | Posture::Dispersed)
            || self.footprint.face_toward(enemy.footprint.centre) == Face::Front
    }

    /// Whether it is willing to charge, and free to.
    #[inline]
    pub fn may_charge(&self) -> bool {
        self.charges && !self.engaged && !self.shaken
    }

    /// The part of its worth that is lost if it runs from `enemy`: all, if that takes it off the table.
    #[inline]
    pub fn loss_by_flight(&self, enemy: Point, table: Area) -> f32 {
        let refuge = self.footprint.centre.toward(enemy, self.pace * -2);
        if table.contains(refuge) { Self::ROUT } else { 1.0 }
    }
}

/// What a unit has with it, under rules that count such things.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Kit {
    /// It is there to find hidden troops.
    pub scouts: bool,
    /// It is not there to fight, and must be protected.
    pub noncombatant: bool,
    /// The points that each unit of its strength is worth to a mission, though they are never scored.
    pub importance: f32,
    /// The unit on whose card it acts, if that is another.
    pub parent: Option<UnitId>,
    /// The volleys that it has left, if they are counted.
    pub volleys: Option<u8>,
    /// Its wounded.
    pub wounded: u8,
    /// The supplies that it carries, such as fuel.
    pub supplies: u8,
    /// The damage to it that is still to be repaired.
    pub damage: u8,
    /// The figures that a boat has room for still.
    pub room: u8,
    /// The points that carrying off its people and loads would earn.
    pub prize: f32,
    /// It has flinched from a charge, and must rally before it tries another.
    pub pinned: bool,
    /// A friend whose base is this near helps it to fight, or shares its orders.
    pub shoulder: Option<Distance>,
    /// It is lying down.
    pub prone: bool,
}
