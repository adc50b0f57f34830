//! Moves by dice. An order may be as long as the best throw, and the dice say how much of it is made.

use super::blows;
use super::event::OwnEvent;
use super::parts::{BookGame, BookRules, Crowd, Umpire};
use crate::battlefield::{March, Moving};
use crate::geometry::{Distance, Path};
use crate::mechanisms::handful::Handful;
use crate::{Purpose, Throw};

const MOVE: Purpose = Purpose::new(18, "its move");

/// A move that falls short is tried at stages this far apart.
const STAGE: Distance = Distance(50);
/// A charge that falls short stops at least this far from contact.
const SHORT: Distance = Distance::inches(1);

/// The dice for a move, and what they must total to pay for it; nothing if any throw would do.
#[inline]
fn needed(game: &BookGame, march: &March, bonus: Distance) -> Option<(Handful, Distance)> {
    let (unit, dice) = (march.unit, game.row(march.unit).move_dice);
    if dice == 0 || game.row(unit).is_escorted || game.step_now().second_moves {
        return None;
    }
    // What hinders or helps the move does the same to the dice.
    let (most, charted) = (
        BookRules::pace(game, unit, march.formation),
        game.row(unit).pace.max(game.row_in(unit, march.formation).pace),
    );
    let unaided = Distance(
        (i64::from((march.cost - bonus).0) * i64::from(charted.0) / i64::from(most.0.max(1)))
            as i32,
    );
    let handful = Handful::of(dice);
    let total = unaided.min(charted) - (charted - handful.most());
    (total > Distance::inches(dice.into())).then_some((handful, total))
}

/// The chance that a move gets to its end.
#[inline]
pub(super) fn chance(game: &BookGame, march: &March, bonus: Distance) -> f32 {
    needed(game, march, bonus).map_or(1.0, |(handful, total)| handful.chance(total))
}

/// What a move may spend, if the dice that it `needed` give `thrown`.
fn budget(game: &BookGame, march: &March, needed: Distance, thrown: Distance) -> Distance {
    let (most, charted) = (
        BookRules::pace(game, march.unit, march.formation),
        game.row(march.unit).pace.max(game.row_in(march.unit, march.formation).pace),
    );
    march.cost
        - Distance(
            (i64::from((needed - thrown).0) * i64::from(most.0) / i64::from(charted.0.max(1)))
                as i32,
        )
}

/// Where a move is likely to end.
pub(super) fn likely(game: &BookGame, march: &March) -> Path {
    let (start, path) = (game.centre(march.unit), march.path);
    match needed(game, march, Distance::ZERO).filter(|(handful, total)| *total > handful.mean()) {
        Some((handful, total)) => {
            let part = budget(game, march, total, handful.mean()).0.max(0) as f32
                / march.cost.0.max(1) as f32;
            path.cut(start, Distance((path.length(start).0 as f32 * part) as i32))
        }
        None => path,
    }
}

/// Throws for a move, if it needs that. Gives the move that is made instead, if the dice fall short.
#[inline]
pub(super) fn throw_for(
    game: &mut BookGame,
    march: March,
    bonus: Distance,
    umpire: &mut Umpire,
) -> Result<Option<March>, Throw> {
    let Some((handful, total)) = needed(game, &march, bonus) else { return Ok(None) };
    let unit = march.unit;
    let dice = blows::throw(game, unit, MOVE, [handful.dice, 6], umpire)?;
    let thrown = Distance::inches(dice.total());
    umpire.tell(OwnEvent::Strode { unit, dice, enough: thrown >= total });
    Ok((thrown < total).then(|| cut_short(game, &march, budget(game, &march, total, thrown))))
}

/// The longest part of a move that `budget` pays for, and that ends where there is room.
fn cut_short(game: &BookGame, march: &March, budget: Distance) -> March {
    let (unit, body) = (march.unit, &game.state[march.unit]);
    let (start, crowd, fare) = (body.at(), Crowd::everyone(game, unit), game.fare(unit));
    let longest = fare.reach(budget).min(march.path.length(start) - SHORT);
    let mut stages =
        (0..longest.0 / STAGE.0).map(|back| march.path.cut(start, longest - STAGE * back));
    let fits = |path: Path| {
        let (cost, end) =
            (fare.cost(start, &path).filter(|&cost| cost <= budget)?, march.end.at(path.end()));
        crowd.has_room(&end).then_some(March { path, end, cost, ..*march })
    };
    let stays = March {
        path: Path::to(start),
        end: body.footprint,
        formation: body.formation,
        cost: Distance::ZERO,
        unit,
    };
    // One that comes out of hiding may have no room where it lies.
    stages.find_map(fits).unwrap_or(if body.on_table() { stays } else { *march })
}
