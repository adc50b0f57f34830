//! Foray, a border raid with spears, bows and horse. The game is our own.
//!
//! 1. The sides take it in turns to order one unit, until all have had an order.
//! 2. A unit moves, shoots or charges. Hard going costs double.
//! 3. An attack throws a D6 for every two stands. Each die that makes the type's number removes a
//!    stand, and cover takes one off a shot.
//! 4. A charged unit strikes back at the same moment, unless it is taken in the flank or rear.

use sandtable_engine::battlefield::*;
use sandtable_engine::geometry::{Distance, Face};

use sandtable_engine::*;
use serde::{Deserialize, Serialize};

pub static EDITION: Edition = Edition {
    name: "foray",
    title: "Foray",
    sequence: &["The sides take it in turns to move, shoot or charge with one unit."],
    armies: include_str!("armies.toml"),
    tables: "
        spears.source = { pace = 6, range = 0, shoots = 0, fights = 3 }
        bows.source = { pace = 6, range = 14, shoots = 2, fights = 1 }
        horse.source = { pace = 12, range = 0, shoots = 0, fights = 3 }",
    ..Edition::PLAIN
};

const ATTACK: Purpose = Purpose::new(0, "an attack");
const NOT_NOW: Refusal = Refusal::new(1, "that order cannot be given now");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ForayRules;
pub type Foray = Battle<ForayRules>;

// `shoots` and `fights` are the faces of a die that hit.
table! { pub struct Troop { pace: Distance 1.0..=48.0, range: Distance 0.0..=48.0, shoots: u8 0..=6, fights: u8 1..=6 } }

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    to_act: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename = "struck")]
pub struct Struck {
    unit: UnitId,
    target: UnitId,
    hits: u8,
}

impl Parts for ForayRules {
    type Fixed = ();
    type Kind = Troop;
    type Strength = u8;
    type Status = Plain;
    type State = Play;
    type Order = Nothing;
    type Manner = Plain;
    type Event = Struck;
    const FORMATIONS: &[Formation] = &[Formation::Line];

    fn to_act(play: &Play) -> Option<Side> {
        play.to_act
    }
}

impl Enlisting for ForayRules {
    type Type = ();
    type Options = ();
    type UnitKeys = ();
    const HIDING: &[Hiding] = &[];

    fn types(_: &Edition) -> impl Iterator<Item = (&'static str, ())> {
        ["spears", "bows", "horse"].into_iter().map(|name| (name, ()))
    }
}

impl Loading for ForayRules {
    fn edition(_: &Source) -> Result<&'static Edition, Faults> {
        Ok(&EDITION)
    }

    fn open(mut draft: Draft<Self>) -> Foray {
        draft.enlist(|entry| {
            entry.recruit(entry.size(8), 1, Troop::read(entry.tables, &entry.kind.name))
        });
        let mut game = draft.into_battle((), Play { to_act: None });
        game.state.to_act = next_side(&game, Side::First).or(Some(Side::First));
        game
    }
}

/// A side's units that have yet to set up, or to have this turn's order.
fn ready(game: &Foray, side: Side) -> impl Iterator<Item = UnitId> {
    let due = if game.state.turn == 0 { Presence::Waiting } else { Presence::OnTable };
    game.units_of(side)
        .filter(move |(_, unit)| unit.presence == due && !unit.done)
        .map(|(id, _)| id)
}

fn next_side(game: &Foray, first: Side) -> Option<Side> {
    [first, !first].into_iter().find(|&side| ready(game, side).next().is_some())
}

/// A move, an attack, or both. An attack has a target, and the faces that hit for each party.
#[derive(Default)]
pub struct Plan(Option<March>, Option<(UnitId, [u8; 2])>);

fn judge_shot(game: &Foray, unit: UnitId, target: UnitId) -> Result<Plan, Refusal> {
    game.judge_enemy(unit, target)?;
    let (troop, from, theirs) =
        (game.profile(unit), game.centre(unit), game.state[target].footprint);
    let seen = ForayRules::sees(game, (unit, from), theirs.centre);
    Refusal::new(3, "it has no bows, or cannot see that").when(troop.shoots == 0 || !seen)?;
    Refusal::new(3, "that is out of range").when_over(theirs.distance(from), troop.range)?;
    let cover = game.has_cover(from, &theirs, Distance::inches(1));
    Ok(Plan(None, Some((target, [troop.shoots - u8::from(cover), 0]))))
}

fn judge_charge(game: &Foray, unit: UnitId, target: UnitId) -> Result<Plan, Refusal> {
    game.judge_enemy(unit, target)?;
    let (march, face) = Crowd::everyone(game, unit).judge_approach(target, Formation::Line)?;
    let reply = if face == Face::Front { game.profile(target).fights } else { 0 };
    Ok(Plan(Some(march), Some((target, [game.profile(unit).fights, reply]))))
}

fn mean_hits(unit: &Unit<ForayRules>, faces: u8) -> f32 {
    f32::from(unit.strength.div_ceil(2)) * f32::from(faces) / 6.0
}

fn hits(game: &mut Foray, unit: UnitId, faces: u8, dice: &mut dyn Dice) -> Result<u8, Throw> {
    let count = if faces > 0 { game.state[unit].strength.div_ceil(2) } else { return Ok(0) };
    let thrown = &mut [0; u8::MAX as usize][..count.into()];
    dice.roll(game.next_throw(unit, ATTACK, 6, count), thrown)?;
    Ok(thrown.iter().filter(|&&face| face + faces > 6).count() as u8)
}

impl Sequencing for ForayRules {
    type Plan = Plan;

    fn judge(game: &Foray, order: &Order<Self>) -> Result<Plan, Refusal> {
        let side = game.judge_command(order.unit())?;
        let Some(unit) = order.unit() else {
            let begins = *order == Order::Begin && next_side(game, side).is_none();
            return NOT_NOW.when(!begins).map(|()| Plan::default());
        };
        NOT_NOW.when(!ready(game, side).any(|own| own == unit))?;
        match *order {
            _ if game.state.turn == 0 => game.judge_set_up(unit, order).map(|()| Plan::default()),
            Order::Hold { .. } => Ok(Plan::default()),
            Order::Move { path, facing, formation, .. } => {
                let stance = game.stance(unit, facing, formation);
                Ok(Plan(Some(Crowd::everyone(game, unit).judge_march(path, stance)?), None))
            }
            Order::Fire { target, .. } => judge_shot(game, unit, target),
            Order::Charge { target, .. } => judge_charge(game, unit, target),
            _ => Err(NOT_NOW),
        }
    }

    fn carry_out(
        game: &mut Foray,
        order: &Order<Self>,
        Plan(march, attack): Plan,
        umpire: &mut Umpire<Struck>,
    ) -> Result<(), Throw> {
        match order.unit() {
            Some(unit) if game.state.turn > 0 => game.state[unit].done = true,
            _ => game.set_up(order, umpire),
        }
        march.inspect(|march| game.march_on(march, umpire));
        if let Some((unit, (target, faces))) = order.unit().zip(attack) {
            let ours = hits(game, unit, faces[0], umpire.dice)?;
            let reply = (target, unit, hits(game, target, faces[1], umpire.dice)?);
            for (unit, target, hits) in
                [(unit, target, ours), reply].into_iter().take(1 + usize::from(faces[1] > 0))
            {
                let left = game.state[target].strength.saturating_sub(hits);
                umpire.tell(Struck { unit, target, hits: game.state[target].strength - left });
                Self::set_strength(game, target, left, umpire)?;
            }
        } else if let Some(march) = march {
            game.leave_by_exit(march.unit, umpire);
        }
        game.state.to_act = game.state.to_act.map(|side| !side);
        Self::resume(game, umpire)
    }

    fn list(game: &Foray, menu: &mut Menu<Order<Self>>) {
        match game.state.to_act.and_then(|side| ready(game, side).next()) {
            Some(unit) => Self::list_for(game, unit, menu),
            None => menu.offer(Key::new(None, Intent::Hold, 0, 0), Order::Begin),
        }
    }

    fn list_for(game: &Foray, unit: UnitId, menu: &mut Menu<Order<Self>>) {
        if !ready(game, game.side(unit)).any(|own| own == unit) {
            return;
        } else if game.state.turn == 0 {
            return game.list_set_up(unit, menu);
        }
        menu.offer_to(unit, Intent::Hold, 0, Order::Hold { unit });
        for (enemy, _) in game.standing_of(!game.side(unit)) {
            let (fire, charge) =
                (Order::fire(unit, enemy), Order::charge(unit, enemy, Formation::Line));
            for (intent, order) in [(Intent::Fire, fire), (Intent::Charge, charge)] {
                if Self::judge(game, &order).is_ok() {
                    menu.offer_to(unit, intent, enemy.0, order);
                }
            }
        }
        game.list_moves(unit, menu);
    }
}

impl Correcting for ForayRules {
    fn resume(game: &mut Foray, umpire: &mut Umpire<Struck>) -> Result<(), Throw> {
        let Some(side) = game.state.to_act else { return Ok(()) };
        game.state.to_act = next_side(game, side);
        while game.state.to_act.is_none() && (game.state.turn == 0 || game.score_turn(umpire)?) {
            if !game.open_turn(umpire)? {
                break;
            }
            game.state.units.iter_mut().for_each(|unit| unit.done = false);
            game.state.to_act = next_side(game, Side::BOTH[usize::from(game.state.turn + 1) % 2]);
        }
        Ok(())
    }

    fn set_strength(
        game: &mut Foray,
        unit: UnitId,
        stands: u8,
        _: &mut Umpire<Struck>,
    ) -> Result<(), Throw> {
        game.pay_for_losses(unit, i32::from(game.state[unit].strength) - i32::from(stands));
        game.state[unit].strength = stands;
        if stands == 0 {
            Self::remove(game, unit);
        }
        Ok(())
    }
}

impl Validating for ForayRules {
    fn check_play(game: &Foray) -> Result<(), String> {
        let decides =
            |side| next_side(game, side).map_or(game.state.turn == 0, |next| next == side);
        ensure(game.state.to_act.is_none_or(decides), "the side to act has no decision")
    }
}

impl Placing for ForayRules {
    fn half_size(_: &Foray, _: UnitId, _: Formation) -> [Distance; 2] {
        [Distance::inches(2), Distance::inches(1)]
    }
}

impl Moving for ForayRules {
    fn pace(game: &Foray, unit: UnitId, _: Formation) -> Distance {
        game.profile(unit).pace
    }
}

impl Manoeuvring for ForayRules {
    fn ranges(game: &Foray, unit: UnitId, _: UnitId) -> Ranges {
        let Troop { pace, range, .. } = game.profile(unit).own;
        Ranges { close: Some(Distance::inches(1)), good: range, longest: range, rush: pace }
    }
}

impl Picturing for ForayRules {
    fn info(game: &Foray, unit: UnitId, body: &Unit<Self>) -> UnitInfo {
        let Troop { pace, range, shoots, fights } = game.profile(unit).own;
        let mut info = game.outline(unit, body);
        (info.pace, info.rush, info.range, info.charges) = (pace, pace, range, true);
        info.fires_or_moves = true;
        [info.fire, info.shock] = [shoots, fights].map(|faces| mean_hits(body, faces));
        info
    }

    fn forecast(game: &Foray, order: &Order<Self>) -> Forecast {
        let (unit, march, target, faces) = match (*order, order.unit(), Self::judge(game, order)) {
            (_, Some(unit), Ok(Plan(march, Some((target, faces))))) => (unit, march, target, faces),
            (Order::Hold { unit }, ..) => return game.expect_standing(unit, &game.state[unit]),
            _ => return game.expect_placing(order),
        };
        let [ours, theirs] = [unit, target].map(|unit| game.state[unit]);
        let (weight, losses) = (mean_hits(&ours, faces[0]), mean_hits(&theirs, faces[1]));
        let footprint = march.map_or(ours.footprint, |march| march.end);
        let mut forecast = game.expect_standing(unit, &Unit { footprint, ..ours });
        (forecast.target, forecast.weight, forecast.losses) = (Some(target), weight, losses);
        (forecast.kills, forecast.wins) = (weight.min(theirs.strength.into()), 1.0);
        forecast
    }
}

impl Narrating for ForayRules {
    fn narrate(game: &Foray, &Struck { unit, target, hits }: &Struck) -> String {
        let (unit, target) = (game.name(unit), game.name(target));
        format!("{unit} strikes {target}, which loses {}.", count(hits, "stand"))
    }

    fn gist(_: &Foray, &Struck { target, hits, .. }: &Struck) -> Gist {
        Gist::new(Happening::Loss, 3).of(target).losing(hits)
    }
}

impl Describing for ForayRules {
    fn prompt(_: &Foray) -> String {
        "Order one unit to move, shoot or charge.".into()
    }
}

// The battlefield's usual answers do for the rest.
impl Rules for ForayRules {}
impl Commanding for ForayRules {}
impl Concealing for ForayRules {}
impl Deploying for ForayRules {}
impl Scoring for ForayRules {}
impl Supposing for ForayRules {}
