//! What the ground under a unit gives it: cover, height, trenches and a field of fire.

use super::post::Post;
use super::subject::Subject;
use crate::distances::nearest;
use crate::doctrine::terms::{Term, Terms};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Arm, MarkKind, Posture, UnitId, UnitInfo, Wargame};

/// What a hilltop above the enemy is worth, where cover that halves all losses is worth a half.
const HIGH_GROUND: f32 = 0.75;
/// The most turns that are counted toward digging in.
const LONG_DIG: f32 = 6.0;

/// Points that the enemy should pass, and an enemy that might pass them.
pub(super) struct Approaches {
    lanes: ArrayVec<Point, 5>,
    quarry: UnitId,
}

impl<G: Wargame> Subject<'_, G> {
    pub(super) fn approaches(&self) -> Option<Approaches> {
        let (situation, unit) = (self.situation, self.unit);
        let post = self.post.or(self.drop).filter(|_| self.weighs(Term::Field))?;
        let (enemy, apart) = (situation.enemy_centre, post.at.distance(situation.enemy_centre));
        let ahead =
            [3, 10, 18].map(|inches| post.at.toward(enemy, Distance::inches(inches).min(apart)));
        let fields =
            situation.marked(MarkKind::Minefield).filter(|mark| mark.side == Some(unit.side));
        let fields =
            nearest::<_, 2>(fields.map(|mark| mark.footprint.centre), |at| at.distance(post.at));
        // Guns and tanks look out for tanks, and the rest for infantry.
        let wanted =
            if matches!(unit.arm, Arm::Armour | Arm::Gun) { Arm::Armour } else { Arm::Foot };
        let all = situation.enemies.iter().chain(&situation.unseen).chain(&situation.riders);
        let quarry = all.min_by_key(|enemy| enemy.arm != wanted)?.id;
        Some(Approaches { lanes: ahead.into_iter().chain(fields).collect(), quarry })
    }

    /// Adds the merits of a unit's ground, which gives it `cover`, and of its formation.
    #[inline]
    pub(super) fn position(
        &self,
        unit: &UnitInfo,
        post: Option<&Post>,
        cover: f32,
        approaches: Option<&Approaches>,
        terms: &mut Terms,
    ) {
        let (terrain, at) = (&self.view.board().terrain, unit.footprint.centre);
        // What height does for dispersed troops shows in the fire that they give and take.
        let commands = unit.posture != Posture::Dispersed
            && terrain.height(at) > terrain.height(self.situation.enemy_centre).max(1);
        terms[Term::Cover] += cover + if commands { HIGH_GROUND } else { 0.0 };
        match unit.posture {
            Posture::Close => terms[Term::Line] = 1.0,
            Posture::Square => terms[Term::Square] = 1.0,
            Posture::Column => terms[Term::Column] = 1.0,
            _ => {}
        }
        let held = post.is_some_and(Post::is_held);
        if let Some(Approaches { lanes, quarry }) = approaches {
            let covered =
                lanes.iter().filter(|lane| lane.within(at, unit.range + Distance::inches(3)));
            let weights =
                covered.map(|&lane| self.view.firepower((unit.id, at), (*quarry, lane)).min(0.4));
            terms[Term::Field] += weights.sum::<f32>() * if held { 1.0 } else { 0.3 };
        }
        if let Some(left) = unit.digging_left.map(f32::from)
            && (left == 0.0 || left < self.situation.turns_left)
        {
            // Trenches double a defence that a building has doubled already, so add nothing to it.
            let useful = terrain.at(at) != TerrainKind::Building;
            let staying = held || post.is_none_or(|post| at.within(post.at, post.radius));
            terms[Term::Dig] +=
                f32::from(useful && staying) * (1.0 - (left + 1.0) / LONG_DIG).max(0.0);
        }
    }
}
