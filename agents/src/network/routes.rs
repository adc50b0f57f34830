//! How far the units are from the objectives by the real routes, where the survey goes straight.

use crate::appraisal::Troop;
use crate::distances::{marching_pace, nearest, turns_to};
use crate::senses::{flag, ramp, squash};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Goal, View, Wargame};

/// The numbers about a unit's ground and its way, and about all a side's ways to an objective.
pub(super) const OF_A_WAY: usize = 7;
pub(super) const OF_THE_WAYS: usize = 4;

/// A unit's route is found to this many of the nearest objectives. It is taken to go straight to the rest.
const ROUTED: usize = 2;

/// A march of this many turns is as bad as any.
const TOO_FAR: f32 = 12.0;

/// For each objective and side: the power that is within a move, that is in time, and that counts for less
/// the farther off it is; and the turns until the first could come.
#[derive(Clone, Debug, Default)]
pub(super) struct Routes(Vec<[[f32; OF_THE_WAYS]; 2]>);

impl Routes {
    pub(super) fn clear(&mut self, objectives: usize) {
        self.0.clear();
        self.0.resize(objectives, [[0.0, 0.0, 0.0, TOO_FAR]; 2]);
    }

    /// Counts a unit in, with so many `turns` left, and gives its own numbers.
    #[inline]
    pub(super) fn add<G: Wargame>(
        &mut self,
        view: View<G>,
        Troop { info: unit, power, placed, .. }: &Troop,
        turns: f32,
    ) -> [f32; OF_A_WAY] {
        let (board, at) = (view.board(), unit.footprint.centre);
        let near = nearest::<_, ROUTED>(board.fought_for(), |(_, it)| at.distance(it.at));
        let (mut soonest, mut to_exit) = ([TOO_FAR; 2], None);
        for (number, objective) in board.fought_for() {
            let straight = turns_to(unit, at, objective).min(TOO_FAR);
            let away = if *placed && straight > 0.0 && near.iter().any(|it| it.0 == number) {
                let way = view.march(unit.id, at, objective.at) - objective.radius;
                (way.to_inches() / marching_pace(unit)).clamp(0.01, TOO_FAR)
            } else {
                straight
            };
            soonest = [soonest[0].min(away), soonest[1].min(straight)];
            if matches!(objective.goal, Goal::Exit { side, .. } if side == unit.side) {
                to_exit = Some(away.min(to_exit.unwrap_or(away)));
            }
            if unit.holds_ground {
                let [at_hand, in_time, drawn, first] = &mut self.0[number][unit.side];
                *at_hand += power * ramp(1.0 - away, 0.8);
                *in_time += power * ramp(turns - away - 0.2, 1.5);
                *drawn += power / (1.0 + 0.5 * away);
                *first = first.min(away);
            }
        }
        let ground = board.terrain.at(at);
        [
            squash(soonest[0], 2.0),
            ramp(turns - soonest[0] - 0.5, 2.0),
            squash((soonest[0] - soonest[1]).max(0.0), 1.0),
            to_exit.map_or(0.0, |away| 1.0 - squash(away, 3.0)),
            to_exit.map_or(0.0, |away| ramp(turns - away - 0.5, 2.0)),
            flag(*placed && !matches!(ground, TerrainKind::Open | TerrainKind::Road)),
            flag(*placed && board.terrain.height(at) > 0),
        ]
    }

    /// A side's numbers for an objective, where a force of the `usual` power would be enough.
    #[inline]
    pub(super) fn of(&self, objective: usize, side: usize, usual: f32) -> [f32; OF_THE_WAYS] {
        let [at_hand, in_time, drawn, first] = self.0[objective][side];
        [
            squash(at_hand, usual),
            squash(in_time, 2.0 * usual),
            squash(drawn, usual),
            squash(first, 2.0),
        ]
    }
}
