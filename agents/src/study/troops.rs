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
    /// Which of the executor's weights it goes by. In formation: drilled foot, warriors, skirmishers,
    /// shock horse, and the rest. Dispersed: infantry, tanks, carriers, guns, and mortars.
    pub(crate) calling: usize,
    /// It, at full strength, in each of [`POSTURES`] that it has.
    postures: [Option<UnitInfo>; 4],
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
        let closes = info.charges
            && !dispersed
            && (info.throws() && !(start.is_general() && info.disciplined)
                || (info.arm == Arm::Horse && fighter.shock >= 1.5 * fighter.fire));
        let calling = match info.arm {
            Arm::Armour => 1,
            Arm::Carrier => 2,
            Arm::Gun if dispersed => 3,
            Arm::Gun | Arm::Mortar | Arm::Train | Arm::Boat => 4,
            Arm::Horse if closes => 3,
            _ if closes => 1,
            Arm::Foot if dispersed || info.disciplined => 0,
            _ => 2,
        };
        Self {
            calling,
            postures: POSTURES.map(|posture| start.in_posture(side, unit, posture)),
            marching: marching.map(|one| one.posture),
            fighting: fighting.map(|one| one.posture),
            pace: marching.unwrap_or(info).pace.to_inches(),
            fighting_pace: fighter.pace.to_inches(),
            range: fighter.range,
            radius: fighter.footprint.radius(),
            closes,
            helpless: info.arm == Arm::Train || start.kit(unit).noncombatant,
            heavy: matches!(info.arm, Arm::Gun | Arm::Mortar),
            dispersed,
            carries: vehicle(&info) && own().any(|other| start.carries(unit, other.id)),
            rides: !vehicle(&info) && own().any(|one| vehicle(&one) && start.carries(one.id, unit)),
        }
    }

    /// The unit as it is now, but drawn up to fight and to march, or else as it is `told`.
    #[inline]
    pub(crate) fn forms(&self, unit: &UnitInfo, told: Option<Posture>) -> [UnitInfo; 2] {
        let form =
            |posture| self.postures.iter().flatten().find(|form| Some(form.posture) == posture);
        [self.fighting, self.marching].map(|usual| match form(told).or(form(usual)) {
            Some(form) if form.posture != unit.posture => {
                let part = f32::from(unit.strength) / f32::from(form.strength.max(1));
                let mut drawn = *unit;
                (drawn.posture, drawn.pace, drawn.profile) =
                    (form.posture, form.pace, form.profile);
                (drawn.fire, drawn.shock) = (form.fire * part, form.shock * part);
                drawn.footprint.half_depth = form.footprint.half_depth;
                drawn.footprint.half_width =
                    Distance((form.footprint.half_width.0 as f32 * part.sqrt()) as i32);
                drawn
            }
            _ => *unit,
        })
    }
}
