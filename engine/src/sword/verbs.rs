//! What a player can tell a unit.

use super::order::{OwnOrder, Part};
use super::parts::{Order, Sword, SwordRules};
use super::state::Question;
use super::troops::Class;
use super::{fuel, parties, wounded};
use crate::battlefield::{Commanding, Verb};
use crate::geometry::Point;
use crate::{Gesture, Takes, UnitId, names};

const HOW: &[&str] = &["prone", "ready"];
const LOGS: &[&str] = &["log", "logs"];

type Made = Result<Order, String>;

/// A verb for one of these rules' own orders, that takes nothing.
macro_rules! bare {
    ($word:literal, $order:ident) => {
        Verb::new(&[$word], Takes::Nothing, |_, unit, _| Ok(Order::Own(OwnOrder::$order { unit })))
    };
}

impl Commanding for SwordRules {
    const VERBS: &[Verb<Self>] = &[
        Verb::MOVE.with(HOW).help(
            "move X,Y [via X,Y], move INCHES WAY, or move PLACE",
            "make for it; the dice say how far; in set-up, `deploy`",
        ),
        Verb::FACE.with(HOW),
        Verb::FORM
            .with(HOW)
            .help("form HOW [facing WAY]", "on the spot; a move may end with the same words"),
        Verb::CHARGE.with(&["guarded"]).help(
            "charge UNIT [FORMATION] [guarded]",
            "`guarded` leaves the Legion's wounded behind",
        ),
        Verb::FIRE,
        bare!("unjam", Unjam).help("unjam, or rally", "try to"),
        bare!("rally", Rally),
        Verb::HOLD,
        Verb::new(&["pass"], Takes::Nothing, |_, _, _| Ok(Order::Pass))
            .help("pass", "let a card go, where there are no turns"),
        bare!("fight", Resolve)
            .help("fight, or back", "fight out a close combat; drop back from a palisade"),
        bare!("back", DropBack),
        Verb::new(&["detach"], Takes::Name, detach)
            .with(&["figure", "figures", "men"])
            .counted()
            .help("detach half|scouts|party [FIGURES]", "split a unit"),
        Verb::REJOIN.help("rejoin", "merge a part that is alongside its unit"),
        bare!("abandon", Abandon)
            .with(&["wounded"])
            .help("abandon, stow [WAGON], or unstow", "the wounded"),
        Verb::new(&["stow"], Takes::Unit, stow).with(&["wounded"]),
        bare!("unstow", Unstow).with(&["wounded"]),
        Verb::new(&["board"], Takes::Unit, |_, unit, gesture| {
            Ok(Order::Board { unit, boat: gesture.unit()? })
        })
        .help("board BOAT", "go aboard, or make for it"),
        bare!("sabotage", Sabotage).help("sabotage, or repair", "the launch that it is in"),
        bare!("repair", Repair),
        bare!("bar", Bar).with(&["gate"]).help("bar", "hold a gate shut"),
        Verb::new(&["take"], Takes::Nothing, take)
            .with(LOGS)
            .counted()
            .help("take [LOGS], or stoke LAUNCH [LOGS]", "fetch fuel from the woodlot"),
        Verb::new(&["stoke"], Takes::Unit, stoke).with(LOGS).counted(),
        bare!("pick", PickUp)
            .with(&["up"])
            .help("pick, or drop", "take up fallen loads; put down what it carries"),
        bare!("drop", Drop).with(&["back"]),
        Verb::HIDE,
    ];

    fn help(_: &Sword) -> String {
        "Begin with a unit's tag to give it the card: B2 charge Z1.\n\
        PLACE is an objective, or the station, landing or woodlot. HOW is a formation, `prone` or `ready`.\n".into()
    }

    fn landmarks(game: &Sword) -> Vec<(&'static str, Point)> {
        let field = &game.fixed.field;
        let rescue = field
            .station
            .into_iter()
            .flat_map(|station| [("station", station.door()), ("landing", station.landing)]);
        rescue.chain(field.woodlot.map(|at| ("woodlot", at))).collect()
    }

    fn amend(game: &Sword, unit: UnitId, gesture: &Gesture, mut order: Order) -> Made {
        match &mut order {
            Order::Own(OwnOrder::Resolve { .. })
                if game.state.play.question == Question::Palisade(unit) =>
            {
                order = Order::Hold { unit }
            }
            Order::Own(OwnOrder::Drop { .. }) if gesture.says("back") => {
                order = Order::Own(OwnOrder::DropBack { unit })
            }
            // Those who only turn stay lying down.
            Order::Move { manner, .. } if gesture.path.is_none() && gesture.formation.is_none() => {
                manner.prone |= game.state[unit].prone
            }
            _ => {}
        }
        Ok(order)
    }
}

fn detach(game: &Sword, unit: UnitId, gesture: &Gesture) -> Made {
    let parts = Part::ALL.into_iter().chain([("platoon", Part::Half)]);
    let part = names::find("part", &gesture.name, parts).map_err(|error| error.to_string())?;
    Ok(Order::Own(OwnOrder::Detach {
        unit,
        part,
        figures: gesture.count.or(parties::usual_size(game, unit, part)).unwrap_or(1),
    }))
}

fn stow(game: &Sword, unit: UnitId, gesture: &Gesture) -> Made {
    let mut wagons =
        game.fixed.trains.iter().copied().filter(|&train| game.troop(train).class == Class::Wagon);
    let at_hand = wagons.clone().find(|&wagon| wounded::judge_stow(game, unit, wagon).is_ok());
    Ok(Order::Own(OwnOrder::Stow {
        unit,
        wagon: gesture.target.or(at_hand).or(wagons.next()).ok_or("there is no wagon")?,
    }))
}

fn take(game: &Sword, unit: UnitId, gesture: &Gesture) -> Made {
    Ok(Order::Own(OwnOrder::TakeLogs {
        unit,
        logs: gesture.count.unwrap_or(fuel::logs_within_reach(game, unit)),
    }))
}

fn stoke(game: &Sword, unit: UnitId, gesture: &Gesture) -> Made {
    Ok(Order::Own(OwnOrder::Stoke {
        unit,
        launch: gesture.unit()?,
        logs: gesture.count.unwrap_or(game.state[unit].logs),
    }))
}
