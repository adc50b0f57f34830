//! Measured moves, in games where a unit has so many inches to spend: to a point, or up to another unit.

use super::crowd::{OFF_TABLE, ON_TOP, THROUGH_ENEMY};
use super::{Battle, Crowd, Event, Formation, Moving, Umpire};
use crate::geometry::{Distance, Face, Facing, Footprint, Path};
use crate::{Refusal, UnitId};

/// A legal move.
#[derive(Clone, Copy, Debug)]
pub struct March {
    /// The mover.
    pub unit: UnitId,
    /// Its way.
    pub path: Path,
    /// The ground that it ends on.
    pub end: Footprint,
    /// The formation that it ends in.
    pub formation: Formation,
    /// The movement that it spends.
    pub cost: Distance,
}

impl<R: Moving> Crowd<'_, R> {
    /// Judges a move along `path`, to end facing so and in this formation.
    #[inline]
    pub fn judge_march(
        &self,
        path: Path,
        (facing, formation): (Facing, Formation),
    ) -> Result<March, Refusal> {
        let (game, unit, table) = (self.game, self.mover, self.game.table());
        let going = |reason| Refusal::new(game.edition().clauses.going, reason);
        game.judge_formation(unit, formation)?;
        OFF_TABLE.when(!path.points().iter().all(|&point| table.contains(point)))?;
        R::judge_path(game, unit, &path)?;
        let (start, allowance, fare) =
            (game.centre(unit), R::pace(game, unit, formation) + self.bonus, game.fare(unit));
        let allowed = || game.state.rulings.allows(unit);
        let forded = || (allowed() && fare.admits(path.end())).then_some(allowance);
        let barred = going(
            "rivers are crossed only at fords and bridges, palisades at gates, and cliffs not at all",
        );
        let cost = fare.cost(start, &path).or_else(forded).ok_or(barred)?;
        if cost > allowance && !allowed() {
            let too_far =
                Refusal::new(game.edition().clauses.moves, "that is more than the unit's move");
            let slowed = going("woods and rough ground slow the unit too much");
            if path.length(start) > allowance { too_far } else { slowed }
                .when_over(cost, allowance)?;
        }
        let end = game.footprint(unit, path.end(), facing, formation);
        OFF_TABLE.when(!end.lies_in(table))?;
        going(THROUGH_ENEMY.reason).when(self.bars(start, &path) && !allowed())?;
        going(ON_TOP.reason).when(self.overlaps(&end))?;
        Ok(March { unit, path, end, formation, cost })
    }

    /// Judges a straight move that ends against the nearest face of an`other` unit, and gives that face.
    pub fn judge_approach(
        &self,
        other: UnitId,
        formation: Formation,
    ) -> Result<(March, Face), Refusal> {
        let (game, unit, target) = (self.game, self.mover, &self.game.state[other].footprint);
        let out_of_reach =
            Refusal::new(game.edition().clauses.charges, "the enemy is more than one move away");
        let no_room = Refusal::new(
            game.edition().clauses.charges,
            "there is no room against that side of the enemy",
        );
        game.judge_formation(unit, formation)?;
        let (start, allowance) = (game.centre(unit), R::pace(game, unit, formation) + self.bonus);
        let (face, mut first_refusal) = (target.face_toward(start), None);
        for berth in game.footprint(unit, start, target.facing, formation).berths(target, face) {
            let attempt = out_of_reach
                .when_over(start.distance(berth.centre), allowance)
                .or_else(game.state.rulings.waive(unit))
                .and_then(|()| no_room.when(!self.has_room(&berth)))
                .and_then(|()| self.judge_march(Path::to(berth.centre), (berth.facing, formation)));
            match attempt {
                Ok(march) => return Ok((march, face)),
                // A unit must be able to reach its proper berth, even if it then takes another.
                Err(refusal) if first_refusal.is_none() && refusal.measured.is_some() => {
                    return Err(refusal);
                }
                Err(refusal) => first_refusal.get_or_insert(refusal),
            };
        }
        Err(first_refusal.unwrap_or(no_room))
    }
}

impl<R: Moving> Battle<R> {
    /// Takes a unit to the end of its move, and says so.
    pub fn march_on(
        &mut self,
        &March { unit, path, end, formation, .. }: &March,
        umpire: &mut Umpire<R::Event>,
    ) {
        umpire.tell(Event::moved(unit, self.centre(unit), path, end.facing, formation, false));
        self.place(unit, end, formation);
    }
}
