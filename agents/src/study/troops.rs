//! What one unit is good for, read from the rules' figures for it.

use sandtable_engine::geometry::Distance;
use sandtable_engine::{Arm, Posture, UnitId, UnitInfo, Wargame};

const POSTURES: [Posture; 4] = [Posture::Close, Posture::Open, Posture::Column, Posture::Square];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Troops {
    /// The formation in which it goes fastest, and that in which it fights best.
    pub(crate) marching: Option<Posture>,
    pub(crate) fighting: Option<Posture>,
    /// Inches a turn, in each of those.
    pub(crate) pace: f32,
    pub(crate) fighting_pace: f32,
    /// How far it shoots when nothing hinders it.
    pub(crate) range: Distance,
    /// From its centre to its corner, as it fights.
    pub(crate) radius: Distance,
    /// It wins by charging, and not by fire.
    pub(crate) closes: bool,
    /// It is there to be protected.
    pub(crate) helpless: bool,
    /// It is too slow to be waited for.
    pub(crate) heavy: bool,
    /// It keeps no formation.
    pub(crate) dispersed: bool,
    /// It can carry some of its side, and some of them can carry it.
    pub(crate) carries: bool,
    pub(crate) rides: bool,
}

impl Troops {
    pub(super) fn of<G: Wargame>(start: &G, body: UnitId) -> Self {
        let (unit, side) = (start.board().whole_of(body), start.board().side_of(body));
        let Some(info) = start.unit(side, unit) else { return Self::default() };
        let forms =
            || POSTURES.into_iter().rev().filter_map(|as_| start.in_posture(side, unit, as_));
        let best =
            |merit: fn(&UnitInfo) -> f32| forms().max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let marching = best(|one| one.pace.to_inches() + 0.01 * one.fire);
        let fighting = best(|one| one.fire + 0.5 * one.shock);
        let fighter = fighting.unwrap_or(info);
        let dispersed = info.posture == Posture::Dispersed;
        let vehicle = |one: &UnitInfo| matches!(one.arm, Arm::Carrier | Arm::Armour | Arm::Boat);
        let own = || start.units(side).filter(|other| other.side == side);
        Self {
            marching: marching.map(|one| one.posture),
            fighting: fighting.map(|one| one.posture),
            pace: marching.unwrap_or(info).pace.to_inches(),
            fighting_pace: fighter.pace.to_inches(),
            range: fighter.range,
            radius: fighter.footprint.radius(),
            closes: info.charges
                && !dispersed
                && (info.throws()
                    || (info.arm == Arm::Horse && fighter.shock >= 1.5 * fighter.fire)),
            helpless: info.arm == Arm::Train || start.kit(unit).noncombatant,
            heavy: matches!(info.arm, Arm::Gun | Arm::Mortar),
            dispersed,
            carries: vehicle(&info) && own().any(|other| start.carries(unit, other.id)),
            rides: !vehicle(&info) && own().any(|one| vehicle(&one) && start.carries(one.id, unit)),
        }
    }
}
