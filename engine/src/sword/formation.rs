//! Where the figures of a body stand (1, 3, 16).

use super::chart::Chart;
use super::parts::{Profile, Sword, SwordRules};
use super::troops::Class;
use crate::UnitId;
use crate::battlefield::{Formation, Placing};
use crate::geometry::{Distance, Face, Footprint, Point};

/// Up to this many figures in open order stand in one rank.
const ONE_RANK: u8 = 10;
const COLUMN_FILES: u8 = 4;
/// Half the width and half the length of a launch, and of one canoe.
const LAUNCH: (Distance, Distance) = (Distance(100), Distance(350));
const CANOE: (Distance, Distance) = (Distance(50), Distance(200));

impl Chart {
    /// The width and the depth of one figure's base.
    #[inline]
    fn base_of(&self, class: Class) -> (Distance, Distance) {
        if class == Class::Horse {
            (self.base * 4 / 3, self.base * 2)
        } else {
            (self.base, self.base)
        }
    }

    /// The empty ground between one file and the next.
    #[inline]
    fn interval(&self, class: Class, formation: Formation) -> Distance {
        match formation {
            Formation::Open if class != Class::Gun => {
                self.base / if self.house.open_spacing { 1 } else { 2 }
            }
            _ => Distance::ZERO,
        }
    }

    /// The figures on one face of a square. What is left over goes to the front, then the flanks.
    #[inline]
    pub(super) fn face_of_square(&self, figures: u8, face: Face) -> u8 {
        if self.house.even_squares {
            return figures / 4 + u8::from([0, 1, 3, 2][face as usize] < figures % 4);
        }
        let (flank, rear) = (figures / 6, figures / 3);
        [figures - rear - 2 * flank, flank, rear, flank][face as usize]
    }

    /// Half the width and half the depth that this many figures cover.
    #[inline]
    fn half_size(&self, profile: &Profile, formation: Formation, figures: u8) -> [Distance; 2] {
        let (class, figures) = (profile.troop.class, figures.max(1));
        let (wide, deep) = self.base_of(class);
        let block = |files: u8, ranks: u8| {
            let interval = self.interval(class, formation);
            (((wide + interval) * files.into() - interval) / 2, deep * ranks.into() / 2)
        };
        let in_files = |files: u8| block(files, figures.div_ceil(files));
        let (half_width, half_depth) = match (class, formation) {
            (Class::Launch, _) => LAUNCH,
            (Class::Canoe, _) => (CANOE.0 * profile.count.into(), CANOE.1),
            (Class::Gun, _) => (wide * 3 / 2, wide * 2),
            (Class::Wagon, _) => (wide, wide * 3),
            (Class::Pack, _) => (wide, wide * profile.count.div_ceil(2).into()),

            (_, Formation::Open) if figures <= ONE_RANK => in_files(figures),

            (_, Formation::Column) => {
                in_files(figures.min(if figures <= 12 { 2 } else { COLUMN_FILES }))
            }
            (_, Formation::Mass) => {
                in_files((figures.saturating_mul(5) / 4).isqrt().max(figures.isqrt()))
            }
            (_, Formation::Square) => {
                let side = |face| self.face_of_square(figures, face).div_ceil(2) + 2;
                block(side(Face::Front), side(Face::Right))
            }
            _ => in_files(figures.div_ceil(2)),
        };
        [half_width, half_depth]
    }
}

impl Placing for SwordRules {
    #[inline]
    fn half_size(game: &Sword, unit: UnitId, formation: Formation) -> [Distance; 2] {
        game.chart().half_size(game.profile(unit), formation, game.state[unit].size())
    }

    fn remove(game: &mut Sword, unit: UnitId) {
        game.send_away(unit);
    }
}

/// The files along the front of `footprint`, and the distance from one to the next.
#[inline]
pub(super) fn files(
    game: &Sword,
    unit: UnitId,
    footprint: &Footprint,
    formation: Formation,
) -> (i32, i32) {
    let (chart, class) = (game.chart(), game.troop(unit).class);
    let interval = chart.interval(class, formation).0;
    let pitch = chart.base_of(class).0.0 + interval;
    (((2 * footprint.half_width.0 + interval + 2) / pitch).max(1), pitch)
}

/// How many of a body's places lie within `reach` of `point`. Its figures close up into them.
pub(super) fn places_within(game: &Sword, unit: UnitId, point: Point, reach: Distance) -> u8 {
    let body = &game.state[unit];
    if !body.footprint.within(point, reach) {
        return 0;
    }
    if body.lift.is_some() || !game.troop(unit).charges() {
        return u8::MAX;
    }
    let (files, pitch) = files(game, unit, &body.footprint, body.formation);
    let deep = game.chart().base_of(game.troop(unit).class).1.0;
    let ranks = ((2 * body.footprint.half_depth.0 + 2) / deep).max(1);
    let local = body.footprint.local(point);
    let place = |cell: i32| {
        let (file, rank) = (2 * (cell % files) + 1 - files, 2 * (cell / files) + 1 - ranks);
        Point::new(file * pitch / 2, rank * deep / 2)
    };
    (0..files * ranks).filter(|&cell| place(cell).within(local, reach)).count().min(255) as u8
}
