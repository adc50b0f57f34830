//! The numbers behind the troops' own judgement, for whatever a task leaves unsaid. `drill` tunes them.

use bytemuck::{Pod, Zeroable};
use sandtable_engine::Source;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Gains are in parts of the unit's own worth, and fire in the chance of a kill.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Habits {
    /// What nerve adds to the gain that a charge must promise, or takes away.
    pub(super) nerve: f32,
    /// What it adds to a charge that friends could follow it in.
    pub(super) support: f32,
    /// What it adds that the charge would clear the place to be taken.
    pub(super) clearing: f32,
    /// The worth of sending troops to the rear, or pinning them, beside killing them; and the cost of
    /// being sent.
    pub(super) rout: f32,
    pub(super) running: f32,
    /// The worth of fire that does nothing unless others add to it.
    pub(super) massing: f32,
    /// How much more a target is worth for the harm that it can do, and for being on an objective.
    pub(super) menace: f32,
    pub(super) trespass: f32,
    /// The lightest shots that are worth a next turn's fire, and being seen.
    pub(super) passing_shot: f32,
    pub(super) revealing_shot: f32,
    /// The turns to keep in hand when going to a place, and more if the enemy holds it.
    pub(super) in_hand: f32,
    pub(super) to_fight: f32,
    /// The part of their range at which hunters halt to fire.
    pub(super) halt_at: f32,
    /// The inches that one of a group may be ahead of its last.
    pub(super) lead: f32,
    /// The fire that a carrier will not drive into, and the turns that it may then leave to walk.
    pub(super) too_hot: f32,
    pub(super) longest_walk: f32,
    /// The turns that a ride must save.
    pub(super) worth_riding: f32,
    /// How much each friend in range draws off an enemy's fire.
    pub(super) company: f32,
    /// What fire counts for that needs the enemy to come on, and a charge that must wait for his next turn.
    pub(super) if_he_comes: f32,
    pub(super) next_turn: f32,
    /// How much the points on a place add to the haste, and what is left of them if a friend holds it.
    pub(super) greed: f32,
    pub(super) manned: f32,
    /// The inches of march that hiding, and full cover, are worth in setting up.
    pub(super) hiding: f32,
    pub(super) sheltering: f32,
    /// Hidden troops stay so while they have this many turns in hand, unless their place pays by the turn.
    pub(super) lurking: f32,
    /// The gain of a charge by the enemy that is worth moving first to forestall.
    pub(super) forestall: f32,
    /// For each [`Troops::calling`](crate::study::Troops::calling).
    pub(super) callings: [Weights; 5],
}

/// What troops of one calling make of a place, and of an attack.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    /// Ten inches of progress, and more of them for each turn that it is late; and being in its place.
    pub(super) advance: f32,
    pub(super) deadline: f32,
    pub(super) occupy: f32,
    /// The fire that it could give there, and that it would take.
    pub(super) fire: f32,
    pub(super) shelter: f32,
    /// The charge that it could make, and those that it would face.
    pub(super) poise: f32,
    pub(super) brace: f32,
    pub(super) cover: f32,
    /// Being ten inches nearer to the enemy.
    pub(super) close: f32,
    /// Standing still.
    pub(super) steady: f32,
    /// What a charge's losses count for, and the gain that it must promise, plus a half.
    pub(super) losses: f32,
    pub(super) restraint: f32,
    /// The lightest shot that is worth a move.
    pub(super) halting_shot: f32,
}

/// For troops in formation who move by measure, those who move by dice, and dispersed troops.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct Schools {
    pub(crate) habits: [Habits; 3],
}

pub(crate) static SCHOOLS: LazyLock<Schools> = LazyLock::new(|| {
    Source::new("habits.toml", include_str!("habits.toml")).toml().expect("tested to be sound")
});
