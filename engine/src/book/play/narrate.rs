//! Events in plain words, with every die.

use super::event::{Cause, OwnEvent};
use super::parts::{BookGame, BookRules};
use crate::battlefield::{Narrating, count};
use crate::book::format::{Check, Topic};
use crate::geometry::Path;
use crate::mechanisms::ratio;
use crate::{Gist, Happening, Side};

/// Such as `needing 7 (led)`.
fn needing(check: Option<&Check>, needs: i16, why: u32) -> String {
    let less = if check.is_some_and(|check| check.is_under) { " or less" } else { "" };
    format!(
        "needing {needs}{less}{}",
        check.map_or(String::new(), |check| check.modifiers.told(why))
    )
}

impl Narrating for BookRules {
    fn narrate(game: &BookGame, event: &OwnEvent) -> String {
        let board = &game.fixed.board;
        let (name, side) = (|unit| game.name(unit), |side| game.side_name(side));
        let (first, second) = (side(Side::First), side(Side::Second));
        let (hiding, stands_of) =
            (|place: u8| board.place_name(place), |stands: u8| count(stands, board.rules.strength));
        let chart = game.chart();
        let verb = |cause| {
            if matches!(cause, Cause::Artillery | Cause::Fire) { "fires at" } else { "strikes at" }
        };
        let modifiers = |cause, why| {
            chart.fighting(matches!(cause, Cause::Artillery | Cause::Fire)).modifiers.told(why)
        };
        match *event {
            OwnEvent::Initiative { dice: [a, b] } => {
                format!(
                    "Initiative: {first} {a}, {second} {b}{}.",
                    if a == b { "; throw again" } else { "" }
                )
            }
            OwnEvent::MovesFirst { side: mover } => format!("First to move: {}.", side(mover)),
            OwnEvent::Charged { unit, target, at, face, formation } => format!(
                "{} charges{} to {at}, against the {} of {}.",
                name(unit),
                game.drawn_up(unit, formation),
                face.name(),
                name(target)
            ),
            OwnEvent::FellBack { unit, to } => {
                format!("{} falls back to {to} rather than fight.", name(unit))
            }
            OwnEvent::Emerged { unit, place } => {
                format!("{} comes out of hiding: {}!", name(unit), hiding(place))
            }
            OwnEvent::Found { unit, place, at } => {
                format!("{} is discovered at {at}: {}!", name(unit), hiding(place))
            }
            OwnEvent::Searched { place } => format!("Nobody is hiding here: {}.", hiding(place)),
            OwnEvent::Ambushed { unit, place, victim, .. } => {
                format!("Ambush! {} falls on {}: {}.", name(unit), name(victim), hiding(place))
            }
            OwnEvent::Attacked { unit, target, stands: 0, .. } => {
                format!("{} has no stands free to fight {}.", name(unit), name(target))
            }
            OwnEvent::Attacked { unit, target, stands, cause, sheltered } => {
                let verb = match cause {
                    Cause::Fire
                        if game.is_troops(unit)
                            && game
                                .row_in(unit, game.profile(unit).formations[0])
                                .fires_and_charges =>
                    {
                        "throws at"
                    }
                    Cause::Artillery | Cause::Fire => "fires at",
                    Cause::Melee | Cause::Rout => "fights",
                    Cause::Ambush => "strikes first at",
                };
                let shelter = if sheltered { ", for less effect" } else { "" };
                format!(
                    "{} {verb} {} with {}{shelter}.",
                    name(unit),
                    name(target),
                    stands_of(stands)
                )
            }
            OwnEvent::Losses { unit, cause, sure, chance, die, lost, left } => {
                let cause = match cause {
                    Cause::Artillery => "to artillery",
                    Cause::Fire => "to fire",
                    Cause::Melee => "in the melee",
                    Cause::Ambush => "to the ambush",
                    Cause::Rout => "as it gives way",
                };
                let dice = die.map_or(String::new(), |die| {
                    format!(" ({sure} certain; one more on {chance} or less, D100 shows {die})")
                });
                let left =
                    if left == 0 { "it is destroyed".to_owned() } else { format!("{left} left") };
                format!("{} loses {} {cause}{dice}; {left}.", name(unit), stands_of(lost))
            }
            OwnEvent::Tested { unit, die, stood: true, .. } => {
                format!("{} throws {die} under fire, and stands.", name(unit))
            }
            OwnEvent::Tested { unit, die, running, .. } => {
                format!(
                    "{} throws {die} under fire, and fails: {} must run.",
                    name(unit),
                    stands_of(running)
                )
            }
            OwnEvent::Morale { cause, leaders, values, dice, totals } => {
                let sum = |side: Side| {
                    let (leader, multiplier) = (
                        board.tag(leaders[side]),
                        totals[side].checked_div(values[side]).unwrap_or(0),
                    );
                    format!(
                        "{leader}'s side throws {}, so {} × {multiplier} = {}",
                        dice[side], values[side], totals[side]
                    )
                };
                let fight = if cause == Cause::Melee { "melee" } else { "fire fight" };
                let tie = if totals[0] == totals[1] { " A tie: both stay." } else { "" };
                format!(
                    "Morale after the {fight}: {}; {}.{tie}",
                    sum(Side::First),
                    sum(Side::Second)
                )
            }
            OwnEvent::Stayed { unit } => {
                format!("{} holds its ground: it goes by its own test under fire.", name(unit))
            }
            OwnEvent::Broke { unit } => {
                format!("{} will not stand against that charge.", name(unit))
            }
            OwnEvent::Split { unit, body, stands } => {
                format!(
                    "{} of {} break away, as {}.",
                    stands_of(stands),
                    name(unit),
                    board.tag(body)
                )
            }
            OwnEvent::Retired { unit, from, to } if from == to => {
                format!("{} cannot retire, and is shaken where it stands.", name(unit))
            }
            OwnEvent::Retired { unit, from, to } => {
                format!(
                    "{} retires {} to {to}, shaken.",
                    name(unit),
                    game.length_of(from, &Path::to(to))
                )
            }
            OwnEvent::Fled { unit, stands } => {
                format!("{} retires off the table: {} lost.", name(unit), stands_of(stands))
            }
            OwnEvent::Rejoined { unit, stands, at } => {
                format!("{} is one body again, with {} at {at}.", name(unit), stands_of(stands))
            }
            OwnEvent::SidesTurn { side: own } => format!("{} to play.", side(own)),
            OwnEvent::Drew { side: own, card: None } => format!("From the bag: {}.", side(own)),
            OwnEvent::Drew { side: own, card: Some(card) } => {
                format!("The card is {card}: {}.", side(own))
            }
            OwnEvent::Command { side: own, dice, points } => {
                format!("{} throws {dice}, and has {}.", side(own), count(points, "command point"))
            }
            OwnEvent::Ordered { unit, dice, needs, why, obeys } => {
                let activation = chart.turn.activation.as_ref();
                let fails = if activation.is_some_and(|it| it.ends_turn) {
                    "it does nothing, and its side is done"
                } else {
                    "it does nothing"
                };
                let needs = needing(activation.map(|it| &it.check), needs, why);
                format!(
                    "{} throws {dice} for its order, {needs}: {}.",
                    name(unit),
                    if obeys { "it obeys" } else { fails }
                )
            }
            OwnEvent::Strode { unit, dice, enough } => {
                format!(
                    "{} throws {dice} for its move{}.",
                    name(unit),
                    if enough { "" } else { ", and falls short" }
                )
            }
            OwnEvent::Threw { unit, target, cause, dice, needs, why, hits } => {
                let needs = needs.map_or(String::new(), |needs| format!(", needing {needs}"));
                let dice =
                    if dice.total() > 0 { format!("throws {dice}") } else { "cannot hit".into() };
                format!(
                    "{} {} {}{needs}{}, and {dice}: {}.",
                    name(unit),
                    verb(cause),
                    name(target),
                    modifiers(cause, why),
                    count(hits, "hit")
                )
            }
            OwnEvent::Saved { unit, dice, needs, saved } => {
                format!("{} throws {dice} to save, needing {needs}: {saved} saved.", name(unit))
            }
            OwnEvent::Opposed { unit, target, cause, dice, totals, why } => {
                let sum = |party: usize| {
                    format!(
                        "throws {}{} for {}",
                        dice[party],
                        modifiers(cause, why[party]),
                        totals[party]
                    )
                };
                format!(
                    "{} {} {}, and {}; {} {}.",
                    name(unit),
                    verb(cause),
                    name(target),
                    sum(0),
                    board.tag(target),
                    sum(1)
                )
            }
            OwnEvent::Rolled { unit, target, cause, dice, column, why, tells } => {
                let odds = column.map_or("no odds".into(), |column| ratio::name(column.into()));
                let result = if tells { "" } else { ", to no effect" };
                format!(
                    "{} {} {} at {odds}{}, and throws {dice}{result}.",
                    name(unit),
                    verb(cause),
                    name(target),
                    modifiers(cause, why)
                )
            }
            OwnEvent::Beaten { unit, by } => format!("{} is beaten by {by}.", name(unit)),
            OwnEvent::Checked { unit, test, dice, needs, why, fails_by } => {
                let test = chart.morale.tests.get(usize::from(test));
                let result = if fails_by == 0 {
                    "it holds".into()
                } else {
                    format!("it fails by {fails_by}")
                };
                let (what, needs) = (
                    test.map_or("morale", |it| it.name),
                    needing(test.map(|it| &it.check), needs, why),
                );
                format!("{} throws {dice} for {what}, {needs}: {result}.", name(unit))
            }
            OwnEvent::Rallied { unit, dice, needs, why, rallies, restored } => {
                let result = match (rallies, restored) {
                    (false, _) => "it fails".into(),
                    (true, 0) => "it is steady".into(),
                    (true, _) => format!("it regains {}", stands_of(restored)),
                };
                format!(
                    "{} throws {dice} to rally, {}: {result}.",
                    name(unit),
                    needing(chart.morale.rally.as_ref().map(|it| &it.check), needs, why)
                )
            }
            OwnEvent::Pinned { unit, pins } => {
                format!("{} has {}.", name(unit), count(pins, "pin"))
            }
            OwnEvent::Shaken { unit } => format!("{} is shaken.", name(unit)),
            OwnEvent::Recoiled { unit, to } => format!("{} recoils to {to}.", name(unit)),
            OwnEvent::Trapped { unit } => format!("{} has no room to recoil.", name(unit)),
            OwnEvent::Pursued { unit, to, target: None } => {
                format!("{} pursues to {to}.", name(unit))
            }
            OwnEvent::Pursued { unit, to, target: Some(target) } => {
                format!("{} follows up to {to}, against {}.", name(unit), name(target))
            }
            OwnEvent::Loaded { unit, passenger } => {
                format!("{} picks up {}.", name(unit), name(passenger))
            }
            OwnEvent::Unloaded { unit, passenger, at } => {
                format!("{} sets {} down at {at}.", name(unit), name(passenger))
            }
            OwnEvent::BailedOut { unit, at: Some(at), .. } => {
                format!("{} gets clear at {at}, shaken.", name(unit))
            }
            OwnEvent::BailedOut { unit, .. } => format!("{} is lost with its carrier.", name(unit)),
            OwnEvent::ArmyBroke { side: own } => {
                format!("{} has lost too much, and breaks.", side(own))
            }
        }
    }

    fn gist(game: &BookGame, event: &OwnEvent) -> Gist {
        use Happening::{Discovery, Fire, Loss, Melee, Move, Other};
        let gist = |kind, topic| Gist::new(kind, game.chart().clauses.of(topic));
        let attack = |unit, target, cause| {
            match cause {
                Cause::Artillery => gist(Fire, Topic::Artillery),
                Cause::Fire => gist(Fire, Topic::Fire),
                _ => gist(Melee, Topic::Melee),
            }
            .of(unit)
            .at(target)
        };
        let either = |so: bool, words: [&str; 2]| words[usize::from(!so)].to_owned();
        match *event {
            OwnEvent::Initiative { .. } | OwnEvent::MovesFirst { .. } => gist(Other, Topic::Turn),
            OwnEvent::SidesTurn { .. } => gist(Happening::Heading, Topic::Turn),
            OwnEvent::Drew { side, .. } => gist(Other, Topic::Turn).giving(game.side_name(side)),
            OwnEvent::Command { .. } => gist(Other, Topic::Command),
            OwnEvent::Ordered { unit, obeys, .. } => {
                gist(Other, Topic::Command).of(unit).giving(either(obeys, ["obeys", "fails"]))
            }
            OwnEvent::Strode { unit, .. } => gist(Other, Topic::Moves).of(unit),
            OwnEvent::Charged { unit, target, .. } => {
                gist(Melee, Topic::Charges).of(unit).at(target)
            }
            OwnEvent::FellBack { unit, .. } => gist(Move, Topic::Evading).of(unit),
            OwnEvent::Emerged { unit, .. } | OwnEvent::Found { unit, .. } => {
                gist(Discovery, Topic::Hiding).of(unit)
            }
            OwnEvent::Searched { .. } => gist(Discovery, Topic::Hiding),
            OwnEvent::Ambushed { unit, victim, .. } => {
                gist(Discovery, Topic::Hiding).of(unit).at(victim)
            }
            OwnEvent::Attacked { unit, target, cause: Cause::Fire, .. } => {
                gist(Fire, Topic::Losses).of(unit).at(target)
            }
            OwnEvent::Attacked { unit, target, cause, .. }
            | OwnEvent::Opposed { unit, target, cause, .. }
            | OwnEvent::Rolled { unit, target, cause, .. } => attack(unit, target, cause),
            OwnEvent::Threw { unit, target, cause, hits, .. } => {
                attack(unit, target, cause).giving(count(hits, "hit"))
            }
            OwnEvent::Saved { unit, saved, .. } => {
                gist(Other, Topic::Losses).of(unit).giving(format!("{saved} saved"))
            }
            OwnEvent::Losses { unit, lost, cause, .. } => {
                let cause = ["artillery", "fire", "melee", "ambush", "flight"][cause as usize];
                let result = format!("{} lost", count(lost, game.edition().strength));
                gist(Loss, Topic::Losses).of(unit).losing(lost).by(cause).giving(result)
            }
            OwnEvent::Tested { unit, stood, .. } => gist(Other, Topic::Flight)
                .of(unit)
                .giving(either(stood, ["they stand", "they run"])),
            OwnEvent::Morale { .. } => gist(Other, Topic::Totals),
            OwnEvent::Stayed { unit } => gist(Other, Topic::Flight).of(unit),
            OwnEvent::Broke { unit } => gist(Other, Topic::GivingWay).of(unit),
            OwnEvent::Beaten { unit, .. } => gist(Other, Topic::Melee).of(unit),
            OwnEvent::Checked { unit, fails_by, .. } => {
                gist(Other, Topic::Tests).of(unit).giving(if fails_by == 0 {
                    "holds".into()
                } else {
                    format!("fails by {fails_by}")
                })
            }
            OwnEvent::Rallied { unit, rallies, .. } => {
                gist(Other, Topic::Rally).of(unit).giving(either(rallies, ["rallies", "fails"]))
            }
            OwnEvent::Split { unit, .. } | OwnEvent::Rejoined { unit, .. } => {
                gist(Other, Topic::Runners).of(unit)
            }
            OwnEvent::Pinned { unit, .. }
            | OwnEvent::Shaken { unit }
            | OwnEvent::Trapped { unit } => gist(Other, Topic::Shaken).of(unit),
            OwnEvent::Retired { unit, .. } | OwnEvent::Recoiled { unit, .. } => {
                gist(Move, Topic::Shaken).of(unit)
            }
            OwnEvent::Pursued { unit, .. } => gist(Move, Topic::Melee).of(unit),
            OwnEvent::Fled { unit, stands } => {
                gist(Loss, Topic::Shaken).of(unit).losing(stands).by("flight")
            }
            OwnEvent::Loaded { unit, passenger } | OwnEvent::Unloaded { unit, passenger, .. } => {
                gist(Other, Topic::Transport).of(unit).at(passenger)
            }
            OwnEvent::BailedOut { unit, lost: 0, .. } => gist(Move, Topic::Transport).of(unit),
            OwnEvent::BailedOut { unit, lost, .. } => {
                gist(Loss, Topic::Transport).of(unit).losing(lost)
            }
            OwnEvent::ArmyBroke { .. } => gist(Happening::Score, Topic::Victory),
        }
    }
}
