//! Foray, a border raid with spears, bows and horse. The game is our own.
//!
//! 1. The sides take it in turns to order one unit, until all have had an order.
//! 2. A unit moves, shoots or charges. Hard going costs double.
//! 3. An attack throws a D6 for every two stands. Each die that makes the type's number removes a
//!    stand, and cover takes one off a shot.
//! 4. A charged unit strikes back at the same moment, unless it is taken in the flank or rear.

use sandtable_engine::battlefield::*;
use sandtable_engine::geometry::{Distance, Face};
use sandtable_engine::terrain::Cover;
use sandtable_engine::*;
use serde::{Deserialize, Serialize};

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

    fn types() -> impl Iterator<Item = (&'static str, ())> { ["spears", "bows", "horse"].into_iter().map(|name| (name, ()))
    }
}

impl Loading for ForayRules {
    const NAME: &str = "foray";
    const TABLES: &str = "
        spears.source = { pace = 6, range = 0, shoots = 0, fights = 3 }
        bows.source = { pace = 6, range = 14, shoots = 2, fights = 1 }
        horse.source = { pace = 12, range = 0, shoots = 0, fights = 3 }";

    fn open(mut draft: Draft<Self>) -> Foray {
        draft.enlist(|entry| entry.recruit(entry.size(8), 1, Troop::read(entry.tables, &entry.kind.name)));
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

/// So many dice, each of which hits on so many of its faces.
#[derive(Clone, Copy, Default)]
pub struct Blow {
    dice: u8,
    faces: u8,
}

impl Blow {
    fn of(game: &Foray, unit: UnitId, faces: u8) -> Self {
        Self { dice: game.state[unit].strength.div_ceil(2), faces }
    }

    fn mean(self) -> f32 {
        f32::from(self.dice) * f32::from(self.faces) / 6.0
    }
}

/// A move, an attack with its reply, or both.
#[derive(Default)]
pub struct Plan(Option<March>, Option<(UnitId, [Blow; 2])>);

fn judge_shot(game: &Foray, unit: UnitId, target: UnitId) -> Result<Plan, Refusal> {
    game.judge_enemy(unit, target)?;
    let (troop, ours, theirs) =
        (game.profile(unit), &game.state[unit].footprint, &game.state[target].footprint);
    Refusal::new(3, "it has no bows").when(troop.shoots == 0)?;
    Refusal::new(3, "that is out of range").when_over(ours.gap(theirs), troop.range)?;
    Refusal::new(3, "it cannot see that").when(!ForayRules::sees(
        game,
        (unit, ours.centre),
        theirs.centre,
    ))?;
    let cover = game.cover_of(ours.centre, theirs, Distance::inches(1)) > Cover::None;
    Ok(Plan(
        None,
        Some((target, [Blow::of(game, unit, troop.shoots - u8::from(cover)), Blow::default()])),
    ))
}

fn judge_charge(
    crowd: &Crowd<ForayRules>,
    target: UnitId,
    formation: Formation,
) -> Result<Plan, Refusal> {
    let (game, unit) = (crowd.game, crowd.mover);
    game.judge_enemy(unit, target)?;
    let (march, face) = crowd.judge_approach(target, formation)?;
    let [ours, theirs] = [unit, target].map(|unit| Blow::of(game, unit, game.profile(unit).fights));
    Ok(Plan(
        Some(march),
        Some((target, [ours, if face == Face::Front { theirs } else { Blow::default() }])),
    ))
}

fn throw(
    game: &mut Foray,
    unit: UnitId,
    blow: Blow,
    umpire: &mut Umpire<Struck>,
) -> Result<u8, Throw> {
    let faces = &mut [0; u8::MAX as usize][..blow.dice.into()];
    if blow.dice > 0 {
        umpire.dice.roll(game.next_throw(unit, ATTACK, 6, blow.dice), faces)?;
    }
    Ok(faces.iter().filter(|&&face| face + blow.faces > 6).count() as u8)
}

impl Sequencing for ForayRules {
    type Plan = Plan;

    fn judge(game: &Foray, order: &Order<Self>) -> Result<Plan, Refusal> {
        let side = game.judge_command(order.unit())?;
        let Some(unit) = order.unit() else {
            return NOT_NOW
                .when(*order != Order::Begin || next_side(game, side).is_some())
                .map(|()| Plan::default());
        };
        NOT_NOW.when(!ready(game, side).any(|own| own == unit))?;
        let crowd = Crowd::everyone(game, unit);
        match *order {
            _ if game.state.turn == 0 => game.judge_set_up(unit, order).map(|()| Plan::default()),
            Order::Hold { .. } => Ok(Plan::default()),
            Order::Move { path, facing, formation, .. } => {
                Ok(Plan(Some(crowd.judge_march(path, game.stance(unit, facing, formation))?), None))
            }
            Order::Fire { target, .. } => judge_shot(game, unit, target),
            Order::Charge { target, formation, .. } => {
                judge_charge(&crowd, target, game.stance(unit, None, formation).1)
            }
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
        if let Some((unit, (target, blows))) = order.unit().zip(attack) {
            let hits =
                [throw(game, unit, blows[0], umpire)?, throw(game, target, blows[1], umpire)?];
            for (unit, target, hits) in [(unit, target, hits[0]), (target, unit, hits[1])] {
                let hits = hits.min(game.state[target].strength);
                if hits > 0 || Some(unit) == order.unit() {
                    umpire.tell(Struck { unit, target, hits });
                    Self::set_strength(game, target, game.state[target].strength - hits, umpire)?;
                }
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
            let attacks = [
                (Intent::Fire, Order::fire(unit, enemy)),
                (Intent::Charge, Order::charge(unit, enemy, Formation::Line)),
            ];
            for (intent, order) in
                attacks.into_iter().filter(|(_, order)| Self::judge(game, order).is_ok())
            {
                menu.offer_to(unit, intent, enemy.0, order);
            }
        }
        game.list_moves(unit, menu);
    }
}

impl Correcting for ForayRules {
    fn resume(game: &mut Foray, umpire: &mut Umpire<Struck>) -> Result<(), Throw> {
        let Some(side) = game.state.to_act else { return Ok(()) };
        game.state.to_act = next_side(game, side);
        while game.state.to_act.is_none() && (game.state.turn == 0 || game.score_turn(umpire)) {
            game.open_turn(umpire);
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
        let (troop, mut info) = (game.profile(unit), game.outline(unit, body));
        (info.pace, info.rush, info.range, info.charges) = (troop.pace, troop.pace, troop.range, true);
        [info.fire, info.shock] =
            [troop.shoots, troop.fights].map(|faces| Blow::of(game, unit, faces).mean());
        
        info
    }

    fn forecast(game: &Foray, order: &Order<Self>) -> Forecast {
        let Ok(Plan(march, Some((target, [ours, theirs])))) = Self::judge(game, order) else {
            return game.expect_placing(order);
        };
        let arrived = |March { unit, end, .. }| {
            game.expect_standing(unit, &Unit { footprint: end, ..game.state[unit] })
        };
        let mut forecast = march.map(arrived).unwrap_or_default();
        (forecast.target, forecast.weight, forecast.losses) =
            (Some(target), ours.mean(), theirs.mean());
        forecast.kills = ours.mean().min(game.state[target].strength.into());
        forecast
    }
}

impl Narrating for ForayRules {
    fn narrate(game: &Foray, &Struck { unit, target, hits }: &Struck) -> String {
        format!(
            "{} strikes {}, which loses {}.",
            game.name(unit),
            game.name(target),
            count(hits, "stand")
        )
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

impl Rules for ForayRules {
    const REVISION: u32 = 1;
    const TITLE: &str = "Foray";
    const SEQUENCE: &[&str] =
        &["The sides take it in turns to move, shoot or charge with one unit."];
    const SCENARIOS: &[(&str, &str)] = &[];
    const ARMIES: &str = include_str!("armies.toml");
}

// The battlefield's usual answers do for the rest.
impl Commanding for ForayRules {}
impl Concealing for ForayRules {}
impl Deploying for ForayRules {}
impl Scoring for ForayRules {}
impl Supposing for ForayRules {}
