//! Quick estimates of charges that have not been ordered yet, where moves are thrown and figures
//! fight one by one.

use crate::geometry::{Face, Facing};
use crate::sword::parts::Sword;
use crate::{Posture, Presence, UnitInfo, Wargame};

/// What charging multiplies a figure's weight by.
const IMPETUS: f32 = 1.45;
/// The part of the beaten who fall.
const FALL: f32 = 0.5;
/// Troops with this many times the chargers' figures stand without a throw.
const UNDAUNTED: f32 = 4.0;
/// What being shaken takes from the chance to stand.
const SHAKEN: f32 = 0.33;
const ROUT: f32 = UnitInfo::ROUT;

/// Whether most of a unit's figures have `enemy` within their narrow arc.
#[inline]
pub(in crate::sword) fn bears(unit: &UnitInfo, enemy: &UnitInfo) -> bool {
    let (ours, theirs) = (&unit.footprint, &enemy.footprint);
    let arc = if unit.posture == Posture::Open { 25 } else { 14 };
    let width = 57 * theirs.half_width.0 / ours.centre.distance(theirs.centre).0.max(100);
    unit.posture == Posture::Square
        || unit.presence != Presence::OnTable
        || i32::from(Facing::between(ours.centre, theirs.centre).angle_to(ours.facing))
            <= arc + width
}

/// Numbers tell twice over in close combat, so charges that would each fail alone are weighed as one.
#[inline]
pub(in crate::sword) fn onset(
    game: &Sword,
    chargers: &[(&UnitInfo, f32)],
    target: &UnitInfo,
) -> f32 {
    let mut onslaught = Onslaught::default();
    chargers.iter().for_each(|&(charger, chance)| onslaught.add(game, charger, target, chance));
    onslaught.gain(target).max(0.0)
}

/// Charges that may fall on one unit together.
#[derive(Clone, Copy, Default)]
struct Onslaught {
    /// The chance that any of them comes.
    chance: f32,
    // The rest are sums, each charger counting by its chance.
    chargers: f32,
    figures: f32,
    might: f32,
    points: f32,
    spears: f32,
    /// The hits that the target would make on each, and whether it would have a wall or a hill.
    shot: f32,
    walled: f32,
}

impl Onslaught {
    #[inline]
    fn add(&mut self, game: &Sword, charger: &UnitInfo, target: &UnitInfo, chance: f32) {
        let shelter = game.exposure(charger.footprint.centre, &target.footprint);
        let met = (target.faces(charger) || target.lift.is_some()) && !target.shaken;
        let behind = !met && target.footprint.face_toward(charger.footprint.centre) == Face::Rear;
        self.chance += chance * (1.0 - self.chance);
        self.chargers += chance;
        self.figures += chance * f32::from(charger.strength);
        self.might += chance * IMPETUS * charger.resolve * if behind { IMPETUS } else { 1.0 };
        self.points += chance * charger.points();
        self.spears +=
            chance * f32::from(charger.throws()) * charger.fire * shelter.min(target.profile);
        self.shot += chance * f32::from(met) * target.fire * charger.profile;
        let height = |unit: &UnitInfo| game.board().terrain.height(unit.footprint.centre);
        self.walled += chance * f32::from(shelter < 0.4 || height(target) > height(charger));
    }

    /// What they should gain, after their own losses.
    #[inline]
    fn gain(&self, target: &UnitInfo) -> f32 {
        if self.chance <= 0.0 {
            return 0.0;
        }
        let (ours, theirs) = (self.figures / self.chance, f32::from(target.strength));
        // Only the first is fired on, and only it throws its spears.
        let (shot, spears) = ((self.shot / self.chargers).min(ours), self.spears / self.chargers);
        let attack = self.might / self.chance * (1.1 * (ours - shot) / ours).min(1.0);
        let wall = 1.0 + (IMPETUS - 1.0) * self.walled / self.chargers;
        let ratio =
            (attack / (wall * target.resolve * (1.0 - 1.3 * spears / theirs)).max(0.1)).min(10.0);
        let odds = ratio * ratio * ratio * ratio;
        let steady = match target.posture {
            Posture::Close | Posture::Square if target.disciplined => 1.0,
            Posture::Open if target.lift.is_none() => 0.6,
            _ => 0.8,
        };
        let undaunted = theirs >= UNDAUNTED * self.figures / self.chargers;
        let stands = if undaunted { 1.0 } else { steady - SHAKEN * f32::from(target.shaken) };
        let wins = odds / (1.0 + odds);
        let kills = spears + FALL * theirs * (wins + 0.4 * (1.0 - wins) * ratio.min(1.0));
        let losses =
            (shot + FALL * (ours - shot) * (1.0 - wins + 0.4 * wins / ratio.max(1.0))) / ours;
        let fought = kills.min(theirs) * target.worth + 0.5 * ROUT * wins * target.points()
            - (losses + 0.5 * ROUT * (1.0 - wins)) * self.points / self.chance;
        self.chance * (stands * fought + (1.0 - stands) * ROUT * target.points())
    }
}
