//! The dice for a move: how many, which are dropped, and the throw (3, 4, 18, 32, 49).

use super::event::OwnEvent;
use super::order::Part;
use super::parts::{Sword, Umpire};
use super::throws;
use super::throws::MOVEMENT;
use super::troops::Class;
use crate::battlefield::Formation;
use crate::geometry::{Distance, Path, Point};
use crate::mechanisms::handful::{Handful, MOST_DICE};
use crate::terrain::Surface;
use crate::{Throw, UnitId};

/// What is left of a move that comes to wire or a ditch is divided by this. It is reconstructed.
const HELD_UP: i32 = 3;

/// The dice for one move, and what may shorten it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub(super) handful: Handful,
    /// How far on lies the rough ground that costs regulars their highest die.
    pub(super) rough: Option<Distance>,
    /// How far on lies the wire or ditch beyond which it makes only a part of what is left.
    pub(super) obstacle: Option<Distance>,
    pub(super) halved: bool,
    pub(super) bonus: Distance,
}

impl Stride {
    #[inline]
    pub(super) fn plain(handful: Handful) -> Self {
        Self { handful, rough: None, obstacle: None, halved: false, bonus: Distance::ZERO }
    }

    /// Troops whose throw would carry them into rough ground lose a die, but get to its edge.
    #[inline]
    fn reach(&self, total: impl Fn(Handful) -> Distance) -> Distance {
        let reach = match (total(self.handful), self.rough) {
            (full, Some(edge)) if full > edge => edge.max(total(self.handful.less_highest())),
            (full, _) => full,
        };
        let reach = self.bonus + if self.halved { reach / 2 } else { reach };
        self.obstacle
            .filter(|&edge| reach > edge)
            .map_or(reach, |edge| edge + (reach - edge) / HELD_UP)
    }

    #[inline]
    pub(super) fn mean(&self) -> Distance {
        self.reach(Handful::mean)
    }

    #[inline]
    pub(super) fn most(&self) -> Distance {
        self.reach(Handful::most)
    }

    /// The chance that it covers `distance`.
    #[inline]
    pub(super) fn chance(&self, distance: Distance) -> f32 {
        let beyond =
            self.obstacle.map_or(Distance::ZERO, |edge| (distance - edge).max(Distance::ZERO));
        let needed =
            (distance + beyond * (HELD_UP - 1) - self.bonus) * (1 + i32::from(self.halved));
        let slowed = self.rough.is_some_and(|edge| needed > edge);
        if slowed { self.handful.less_highest() } else { self.handful }.chance(needed)
    }
}

/// The dice that these troops throw in a formation, before any is dropped.
#[inline]
pub(super) fn dice(game: &Sword, unit: UnitId, formation: Formation, charging: bool) -> u8 {
    let (dice, profile) = (&game.chart().movement, game.profile(unit));
    let (walk, run) = match (profile.troop.class, formation) {
        _ if profile.part == Some(Part::Scouts) => (dice.scouts, dice.scouts),
        (Class::Horse, _) => (dice.horse, dice.horse_charge),
        (Class::Gun, _) => (dice.gun, dice.gun),
        (Class::Pack, _) => (dice.pack, dice.pack),
        (Class::Wagon, _) => (dice.wagon, dice.wagon),
        _ if !profile.troop.is_regular() => (dice.native, dice.native_charge),
        (_, Formation::Close | Formation::Square) => (dice.close, dice.close_charge),
        (_, Formation::Column) => (dice.column, dice.column_charge),
        _ => (dice.open, dice.open_charge),
    };
    let count = game.state.sky.slowed_dice(if charging { run } else { walk });
    if game.state[unit].logs > 0 { count.min(dice.log) } else { count }
}

/// Those dice, less what it drops for rising or changing formation, for its wounded and for
/// the ground.
#[inline]
pub(super) fn stride(
    game: &Sword,
    unit: UnitId,
    dice: u8,
    changes: bool,
    start: Point,
    path: &Path,
) -> Stride {
    let body = &game.state[unit];
    // Troops take any formation as they come out of hiding, a boat or the station.
    let high = u8::from(changes && body.on_table());
    let rough = game
        .troop(unit)
        .is_regular()
        .then(|| game.fixed.ground.first(start, path, Surface::is_hard));
    let ground = &game.fixed.ground;
    let obstacle = ground.has_obstacles.then(|| ground.first(start, path, Surface::is_obstacle));
    Stride {
        rough: rough.flatten(),
        obstacle: obstacle.flatten(),
        ..Stride::plain(Handful { dice, high, low: body.delayed })
    }
}

/// Throws for a move. Gives how far it goes, and the total before rough ground or halving.
#[inline]
pub(super) fn throw_for(
    game: &mut Sword,
    unit: UnitId,
    stride: &Stride,
    umpire: &mut Umpire,
) -> Result<(Distance, Distance), Throw> {
    let faces = &mut [0; MOST_DICE][..stride.handful.dice.into()];
    throws::roll(game, unit, MOVEMENT, 6, faces, umpire)?;
    faces.sort_unstable();
    let inches = |handful: Handful| Distance::inches(handful.total(faces).into());
    // The ground under a hidden unit is a secret.
    let slowed = stride.rough.is_some_and(|edge| inches(stride.handful) > edge)
        && !game.state[unit].is_hidden();
    let told = if slowed { stride.handful.less_highest() } else { stride.handful };
    umpire.tell(OwnEvent::Threw {
        unit,
        dice: told.dice,
        dropped: told.dice - told.kept(),
        total: told.total(faces),
    });
    Ok((stride.reach(inches), inches(stride.handful)))
}
