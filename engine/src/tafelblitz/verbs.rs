//! What a player can tell a unit.

use super::order::{Ammunition, OwnOrder};
use super::parts::{Mover, Order, Tafelblitz, TafelblitzRules};
use super::state::{Errand, Phase};
use super::types::{Class, Shell};
use super::{contact, fire, menu, mines};
use crate::battlefield::{Commanding, Formation, Manner, Sequencing, Verb};
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Gesture, Intent, Takes, UnitId, names};

const MINED: &str = "it cannot get there this turn without entering a minefield; to do so, end the order with `through mines`";
const THROUGH: &[&str] = &["through", "mines"];
const SHELLS: &[&str] = &["a", "h", "i"];

type Made = Result<Order, String>;

impl Commanding for TafelblitzRules {
    const VERBS: &[Verb<Self>] = &[
        Verb::MOVE.called(&["move", "deploy", "hide"]).with(THROUGH),
        Verb::new(&["fire"], Takes::Unit, fire)
            .with(SHELLS)
            .attack()
            .help("fire UNIT [a|h]", "such as: fire G2. At a mover: S4 fire"),
        Verb::new(&["close"], Takes::Unit, |_, unit, gesture| {
            Ok(Order::Own(OwnOrder::CloseAssault { unit, target: gesture.unit()? }))
        })
        .with(&["assault"])
        .help("close UNIT", "infantry close assault an enemy beside them"),
        Verb::new(&["smoke"], Takes::UnitOrPlace, smoke).tool(Intent::Smoke).help(
            "smoke X,Y [facing WAY], or UNIT",
            "lay a screen there, or in front of that enemy",
        ),
        Verb::new(&["load"], Takes::Unit, |game, unit, gesture| {
            up_to(game, unit, gesture, Errand::Load { passenger: gesture.unit()? })
        })
        .with(THROUGH)
        .help("load UNIT", "drive to a friend and pick it up"),
        Verb::new(&["unload"], Takes::Place, unload).tool(Intent::Unload).with(THROUGH).help(
            "unload [X,Y] [facing WAY]",
            "drive there, and set the passenger down on that side",
        ),
        Verb::new(&["overrun"], Takes::Unit, overrun)
            .with(&["with", "riders", "alone", "through", "mines"])
            .attack()
            .help("overrun UNIT [riders|alone]", "drive up to troops in the open and attack"),
        Verb::new(&["assault"], Takes::Unit, |game, unit, gesture| {
            up_to(game, unit, gesture, Errand::Assault { target: gesture.unit()? })
        })
        .with(THROUGH)
        .help("assault UNIT", "infantry go up to a building's garrison and attack"),
        Verb::new(&["dig"], Takes::Nothing, |_, unit, _| Ok(Order::Own(OwnOrder::Dig { unit })))
            .help("dig", "dig in"),
        Verb::new(&["demolish"], Takes::Unit, demolish)
            .with(THROUGH)
            .help("demolish UNIT", "engineers go up to an enemy and destroy it"),
        Verb::new(&["blow"], Takes::Name, blow).help("blow [BRIDGE]", "engineers blow a bridge"),
        Verb::new(&["clear"], Takes::Unit, clear)
            .help("clear [FIELD]", "engineers clear a minefield"),
        Verb::new(&["lay"], Takes::Place, lay)
            .tool(Intent::Lay)
            .with(SHELLS)
            .help("lay X,Y [a|h] [facing WAY]", "lay a minefield"),
        Verb::new(&["strike"], Takes::Unit, strike)
            .with(SHELLS)
            .attack()
            .help("strike UNIT [a|h]", "attack with an aircraft"),
        Verb::HOLD
            .called(&["hold", "stand", "pass"])
            .help("hold, stand or pass", "do nothing in this step"),
    ];

    fn help(_: &Tafelblitz) -> String {
        "A move goes round the mines that you know of, unless it has a `via` or ends with `through mines`.\n".into()
    }

    fn find_way(
        mover: &Mover,
        goal: Point,
        _: Formation,
        _: impl Fn(Path) -> bool,
    ) -> Option<Path> {
        mover.exactly(goal, Errand::Move).ok().map(|trip| trip.path)
    }

    fn amend(game: &Tafelblitz, unit: UnitId, gesture: &Gesture, order: Order) -> Made {
        let drawn = gesture.path.is_some_and(|path| path.points().len() > 1);
        let blunders = |mover: &Mover| {
            order.path().is_some_and(|path| {
                !mover.heedless && Self::judge(game, &order).is_ok() && !mover.is_unmined(path)
            })
        };
        match order {
            Order::Hold { .. } if game.state.march.is_some() => Ok(Order::Pass),
            Order::Deploy { .. } if game.class(unit) == Class::Minefield => {
                Err("a minefield is laid: lay X,Y".into())
            }
            _ if !drawn && game.planned(unit, gesture, blunders) == Some(true) => Err(MINED.into()),
            _ => Ok(order),
        }
    }
}

fn shell_of(gesture: &Gesture) -> Option<Shell> {
    Ammunition::from_words(&gesture.manners).shell
}

/// The one point of a gesture.
fn point_of(gesture: &Gesture) -> Result<Point, String> {
    let path = gesture.way()?;
    if path.points().len() == 1 { Ok(path.end()) } else { Err("give one point: X,Y".into()) }
}

fn fire(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    if let Some(march) = game.state.march {
        let at_the_mover = gesture.target.is_none_or(|target| target == march.unit);
        return at_the_mover
            .then_some(Order::Own(OwnOrder::Opportunity { unit }))
            .ok_or("opportunity fire is at the unit that is moving".into());
    }
    let target = gesture.unit()?;
    let best = fire::judge_fire(game, unit, target, None).ok().map(|attack| attack.shell);
    let longest = game
        .profile(unit)
        .stats
        .weapons()
        .max_by_key(|weapon| weapon.range)
        .map(|weapon| weapon.shell);
    Ok(Order::Fire {
        unit,
        target,
        manner: Ammunition {
            shell: Some(shell_of(gesture).or(best).or(longest).unwrap_or_default()),
        },
    })
}

fn smoke(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    match gesture.target {
        Some(enemy) if game.is_enemy(unit, enemy) => Ok(menu::screen_against(game, unit, enemy)),
        Some(_) => Err("smoke is laid at a point, or in front of an enemy on the table".into()),
        None => point_of(gesture).map(|at| {
            Order::Own(OwnOrder::Smoke {
                unit,
                at,
                facing: gesture.facing.unwrap_or(Facing::between(game.centre(unit), at)),
            })
        }),
    }
}

/// The order that goes up to the gesture's target; if there is no way, one that is refused with the reason.
fn up_to(game: &Tafelblitz, unit: UnitId, gesture: &Gesture, errand: Errand) -> Made {
    let (other, base) = (gesture.unit()?, game.base(unit));
    let known = game.side(other) == game.side(unit) || game.state[other].on_table();
    let trip = game
        .planned(unit, gesture, |mover| known.then(|| mover.up_to(other, errand).ok())?)
        .flatten();
    let nearest = if known { game.base(other).berths(base)[0] } else { base.centre };
    Ok(errand.order(unit, trip.map_or(Path::to(nearest), |trip| trip.path)))
}

fn overrun(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    let infantry = game.state[unit].lift.is_some_and(|rider| game.class(rider) == Class::Infantry);
    let riders = gesture.says("riders") || (infantry && !gesture.says("alone"));
    up_to(game, unit, gesture, Errand::Overrun { target: gesture.unit()?, riders })
}

fn unload(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    let end = if gesture.path.is_some() { point_of(gesture)? } else { game.centre(unit) };
    let facing = gesture.facing.unwrap_or(game.fixed.board.sides[game.side(unit)].facing);
    let planned = game.planned(unit, gesture, |mover| {
        let errand = mover.setting_down(
            game.table().clamp(end),
            end + facing.offset(Distance::ZERO, Distance::inches(10)),
        );
        mover.exactly(end, errand).map_or(errand.order(unit, Path::to(end)), |trip| trip.order())
    });
    Ok(planned.unwrap_or(Order::Unload { unit, path: Path::to(end), at: end }))
}

/// In movement, engineers go up to the target. At any other time they must touch it already.
fn demolish(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    let target = gesture.unit()?;
    if game.state.phase != Phase::Movement
        || !contact::is_primed(game, unit)
        || !game.is_enemy(unit, target)
    {
        return Ok(Order::Own(OwnOrder::Demolish { unit, target }));
    }
    let order = up_to(game, unit, gesture, Errand::Move)?;
    let arrives = order
        .path()
        .is_some_and(|path| contact::touched(game, unit, path.end()).any(|one| one == target));
    if arrives { Ok(order) } else { Err("they cannot get to it".into()) }
}

fn blow(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    let bridges = (0..).zip(&game.fixed.ground.bridges);
    let bridge = if ["", "bridge", "the-bridge"].contains(&&*names::fold(&gesture.name)) {
        let nearest = bridges.min_by_key(|(_, bridge)| bridge.bounds.gap(game.base(unit)));
        nearest.ok_or("there is no bridge on this table")?.0
    } else {
        let named = bridges.map(|(number, bridge)| (&bridge.name, number));
        names::find("bridge", &gesture.name, named).map_err(|error| error.to_string())?
    };
    Ok(Order::Own(OwnOrder::Blow { unit, bridge }))
}

fn clear(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    let nearest =
        game.nearest::<1>(game.centre(unit), game.fields_known_to(game.side(unit))).next();
    Ok(Order::Own(OwnOrder::Clear {
        unit,
        field: gesture.target.or(nearest).ok_or("you know of no minefield")?,
    }))
}

fn lay(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    let facing = gesture.facing.unwrap_or(game.fixed.board.sides[game.side(unit)].facing);
    let only = game.profile(mines::mines_in_hand(game, unit).next().unwrap_or(unit)).shell;
    Ok(Order::Own(OwnOrder::Lay {
        unit,
        at: point_of(gesture)?,
        facing,
        shell: shell_of(gesture).or(only).unwrap_or_default(),
    }))
}

fn strike(game: &Tafelblitz, unit: UnitId, gesture: &Gesture) -> Made {
    let target = gesture.unit()?;
    Ok(Order::Own(OwnOrder::Strike {
        unit,
        target,
        shell: shell_of(gesture).unwrap_or(menu::best_load(game, target)),
    }))
}
