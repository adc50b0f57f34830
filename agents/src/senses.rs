//! The battle as numbers of about the size of 1, for all that is learnt.

use sandtable_engine::geometry::{Distance, Face};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Forecast, Posture, Presence, UnitInfo, View, Wargame};

/// The numbers about what an order should bring.
pub(crate) const EXPECTED: usize = 15;
/// The numbers about what is around a unit.
pub(crate) const SURROUNDINGS: usize = 18;
/// An intent is shown as a bare label, by its number.
pub(crate) const INTENTS: usize = 50;

/// From 0 up to 1, and a half at `half`.
#[inline]
pub(crate) fn squash(amount: f32, half: f32) -> f32 {
    amount / (amount + half)
}

/// 1 if there are `spare` inches or turns to spare, falling to 0 as they are `width` short.
#[inline]
pub(crate) fn ramp(spare: f32, width: f32) -> f32 {
    (0.75 + spare / width).clamp(0.0, 1.0)
}

#[inline]
pub(crate) fn flag(holds: bool) -> f32 {
    f32::from(holds)
}

/// How much a unit this many inches away matters.
#[inline]
pub(crate) fn closeness(inches: f32) -> f32 {
    let far = inches * inches / 150.0;
    1.0 / (1.0 + far * far)
}

/// Keeps small amounts apart and large ones in bounds.
#[inline]
pub(crate) fn temper(amount: f32) -> f32 {
    (1.5 * amount / (amount.abs() + 0.02).sqrt()).clamp(-3.0, 3.0)
}

/// A flag for each of `N` kinds.
#[inline]
pub(crate) fn one_of<const N: usize>(place: Option<usize>) -> [f32; N] {
    let mut flags = [0.0; N];
    flags.iter_mut().skip(place.unwrap_or(N)).take(1).for_each(|flag| *flag = 1.0);
    flags
}

/// One row, from its parts in order.
#[inline]
pub(crate) fn joined<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    let (mut row, mut filled) = ([0.0; N], 0);
    for part in parts {
        row[filled..filled + part.len()].copy_from_slice(part);
        filled += part.len();
    }
    debug_assert_eq!(filled, N);
    row
}

/// What the engine expects of a unit's order. `scale` turns points into telling leads.
#[inline]
pub(crate) fn expected(
    forecast: &Forecast,
    [unit, target]: [Option<&UnitInfo>; 2],
    scale: f32,
) -> [f32; EXPECTED] {
    let size = |one: Option<&UnitInfo>| {
        one.map_or((1.0, 1.0), |one| (one.strength.max(1).into(), one.worth))
    };
    let ((ours, our_worth), (theirs, their_worth)) = (size(unit), size(target));
    let moved = unit.zip(forecast.after.as_ref()).map_or(0.0, |(unit, after)| {
        let way = unit.footprint.centre.distance(after.footprint.centre).to_inches();
        way / unit.pace.to_inches().max(1.0)
    });
    let gain = forecast.kills * their_worth - forecast.losses * our_worth + forecast.points;
    [
        temper(forecast.kills / theirs),
        temper(forecast.losses / ours),
        temper(forecast.routs / theirs),
        temper(forecast.runs / ours),
        temper(gain * scale),
        temper(forecast.points * scale),
        temper(forecast.weight / theirs),
        temper(forecast.declared / theirs),
        forecast.wins,
        forecast.hazard.max(forecast.fails),
        flag(forecast.rejoins),
        flag(forecast.after.is_some()),
        flag(forecast.lands.is_some()),
        flag(forecast.mark.is_some()),
        moved.min(2.0),
    ]
}

/// What is around a unit where it is pictured, and the inches to the nearest enemy. Each of the `others`
/// comes with its power.
#[inline]
pub(crate) fn surroundings<'a, G: Wargame>(
    view: View<G>,
    unit: &'a UnitInfo,
    others: impl Iterator<Item = (&'a UnitInfo, f32)>,
) -> ([f32; SURROUNDINGS], f32) {
    let (board, at) = (view.board(), unit.footprint.centre);
    let (mut friends, mut foes, mut fire, mut shock) = (0.0, 0.0, [0.0; 2], [0.0; 2]);
    let mut nearest = (100.0, unit);
    for (other, power) in others.filter(|(other, _)| other.id != unit.id) {
        let apart = at.distance(other.footprint.centre).to_inches();
        if other.side == unit.side {
            friends += power * closeness(apart);
            continue;
        }
        let gap = apart - (unit.footprint.half_depth + other.footprint.half_depth).to_inches();
        let [pace, range, rush] = [other.pace, other.range, other.rush].map(Distance::to_inches);
        let ready = if other.shaken { 0.4 } else { 1.0 };
        foes += ready * power * closeness(apart);
        for (when, reach) in [0.0, pace].into_iter().enumerate() {
            fire[when] += ready * other.fire * ramp(range + reach - gap, 3.0 + reach);
            shock[when] +=
                ready * other.shock * flag(other.charges) * ramp(rush + reach - gap, 3.0 + reach);
        }
        if gap < nearest.0 {
            nearest = (gap.max(0.0), other);
        }
    }
    let ((gap, foe), strength) = (nearest, f32::from(unit.strength.max(1)));
    let faces = |a: &UnitInfo, b: &UnitInfo| {
        flag(a.footprint.face_toward(b.footprint.centre) == Face::Front)
    };
    let ground = board.terrain.at(at);
    let numbers = [
        squash(gap, 10.0),
        ramp(unit.range.to_inches() - gap, 3.0),
        ramp(unit.rush.to_inches() - gap, 3.0),
        squash(fire[0] / strength, 0.4),
        squash(fire[1] / strength, 0.6),
        squash(shock[0] / strength, 0.4),
        squash(shock[1] / strength, 0.6),
        squash(friends, unit.power() + 0.1),
        squash(foes, friends + unit.power() + 0.1),
        faces(unit, foe),
        faces(foe, unit),
        view.exposure(foe.footprint.centre, &unit.footprint),
        flag(board.terrain.sees(at, foe.footprint.centre)),
        flag(!matches!(ground, TerrainKind::Open | TerrainKind::Road)),
        flag(unit.presence == Presence::Hidden),
        squash(unit.fire / strength, 0.3),
        flag(unit.posture == Posture::Close),
        flag(unit.posture == Posture::Square) - flag(unit.posture == Posture::Column),
    ];
    (numbers, gap)
}
