//! The numbers behind the troops' own judgement, for whatever a task leaves unsaid.

/// Gains are in parts of the unit's own worth, and fire in the chance of a kill.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Habits {
    /// The least that a charge must gain, for steady troops who win by charging.
    pub(super) charge: f32,
    /// The same for those who win by fire, and for dispersed troops.
    pub(super) bayonet: f32,
    pub(super) overrun: f32,
    /// What nerve adds to that, or takes away.
    pub(super) nerve: f32,
    /// What it adds to a charge that friends could follow it in.
    pub(super) support: f32,
    /// What it adds that the charge would clear the place to be taken.
    pub(super) clearing: f32,
    /// The worth of sending troops to the rear, or pinning them, beside killing them.
    pub(super) rout: f32,
    /// The worth of fire that does nothing unless others add to it.
    pub(super) massing: f32,
    /// How much more a target is worth for the harm that it can do, and for being on an objective.
    pub(super) menace: f32,
    pub(super) trespass: f32,
    /// The lightest shot that is worth a move, a next turn's fire, and being seen.
    pub(super) halting_shot: f32,
    pub(super) passing_shot: f32,
    pub(super) revealing_shot: f32,
    /// The turns to keep in hand when going to a place, and more if the enemy holds it.
    pub(super) in_hand: f32,
    pub(super) to_fight: f32,
    /// The part of their range at which troops halt to fire.
    pub(super) halt_at: f32,
    /// They halt if they would give this much for what they take.
    pub(super) fair_exchange: f32,
    /// They form up to fight when a charge is within this many of the enemy's moves.
    pub(super) alarm: f32,
    /// The inches that one of a group may be ahead of its last.
    pub(super) lead: f32,
    /// The fire that a carrier will not drive into, and the turns that it may then leave to walk.
    pub(super) too_hot: f32,
    pub(super) longest_walk: f32,
    /// The turns that a ride must save.
    pub(super) worth_riding: f32,
    /// What fire taken, and cover, count for against fire given, in choosing where to stop.
    pub(super) wariness: f32,
    /// What a turn's march counts for against the same.
    pub(super) haste: f32,
}

impl Habits {
    /// Those that all troops have.
    pub(crate) const USUAL: Self = Self {
        charge: -0.1,
        bayonet: 0.2,
        overrun: 0.1,
        nerve: 0.25,
        support: 0.2,
        clearing: 0.3,
        rout: 0.35,
        massing: 0.8,
        menace: 0.5,
        trespass: 0.5,
        halting_shot: 0.1,
        passing_shot: 0.15,
        revealing_shot: 0.15,
        in_hand: 0.5,
        to_fight: 1.0,
        halt_at: 0.9,
        fair_exchange: 0.8,
        alarm: 1.0,
        lead: 3.0,
        too_hot: 0.25,
        longest_walk: 2.0,
        worth_riding: 2.0,
        wariness: 1.0,
        haste: 0.1,
    };
}
