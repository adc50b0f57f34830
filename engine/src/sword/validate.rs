//! These rules' own invariants.

use super::figures::Figure;
use super::parts::{Body, Sword, SwordRules};
use super::state::{Fallen, Helpless, Phase, Question};
use super::troops::Class;
use super::{boats, cards, casualties, gates, rescue, throws};
use crate::battlefield::{Validating, ensure};
use crate::{Presence, UnitId};

impl Validating for SwordRules {
    fn check_ranges(game: &Sword) -> Result<(), String> {
        is_well_formed(game)
    }

    fn check_unit_ranges(game: &Sword, unit: UnitId) -> Result<(), String> {
        body_is_in_range(game, unit)
    }

    fn check_unit(game: &Sword, unit: UnitId) -> Result<(), String> {
        body_is_sound(game, unit)
    }

    fn check_play(game: &Sword) -> Result<(), String> {
        let state = &game.state;
        let carried = state
            .units
            .iter()
            .map(|body| body.loads)
            .chain(state.fallen.iter().map(|fallen| 1 << fallen.load));
        ensure(
            carried.clone().map(u16::count_ones).sum::<u32>()
                == carried.fold(0, |a, b| a | b).count_ones(),
            "a load is in two places",
        )?;
        let logs =
            state.units.iter().filter(|body| body.size() > 0).map(|body| u32::from(body.logs));
        let loose = u32::from(state.play.woodlot) + logs.sum::<u32>();
        let stowable = |body: &Body| u32::from(body.logs) + loose <= 200 || body.size() > 0;
        ensure(loose <= 100 && state.units.iter().all(stowable), "there are too many logs")?;
        question_is_sound(game)
    }

    fn check_history(game: &Sword) -> Result<(), String> {
        rescue::score_is_in_bounds(game)
    }
}

/// Every number outside the bodies is in range, so that other checks can index safely.
fn is_well_formed(game: &Sword) -> Result<(), String> {
    let (state, play, board) = (&game.state, &game.state.play, &game.fixed.board);
    let exists = |unit: UnitId| unit.index() < game.fixed.roster.len();
    ensure((state.turn == 0) == (play.phase == Phase::SetUp), "the turn is impossible")?;
    let turnless = play.phase == Phase::Turnless;
    ensure(
        matches!(play.phase, Phase::SetUp | Phase::Over) || turnless == board.turnless,
        "the phase is impossible",
    )?;

    ensure(
        play.deck.left() > 0 && play.deck.is_left_of(&throws::full_deck(game)),
        "the deck is impossible",
    )?;
    let asked = match play.question {
        Question::Orders(unit) | Question::Casualty(unit, _) | Question::Palisade(unit) => {
            Some(unit)
        }
        Question::Begin | Question::Card => None,
    };
    ensure(
        [asked, play.active, play.fight].into_iter().flatten().all(exists),
        "a unit is unknown",
    )?;
    ensure(
        play.active.is_none_or(|unit| game.fixed.units[play.card].contains(&unit)),
        "the wrong unit has the card",
    )?;

    ensure(state.volleys.iter().all(|volley| exists(volley.at)), "a volley has no target")?;
    let is_helpless = |&Helpless { unit, wounded, at, boat }: &Helpless| {
        exists(unit)
            && game.troop(unit).is_infantry()
            && game.profile(unit).part.is_none()
            && !state[unit].in_play()
            && Figure::ALL.iter().all(|&kind| wounded[kind] <= game.profile(unit).full[kind])
            && state.helpless.iter().filter(|other| other.unit == unit).count() == 1
            && board.terrain.table().contains(at)
            && boat.is_none_or(|boat| game.fixed.boats.contains(&boat))
    };
    ensure(state.helpless.iter().all(is_helpless), "some wounded cannot be lying there")?;
    let lies = |fallen: &Fallen| {
        usize::from(fallen.load) < game.fixed.loads.len()
            && board.terrain.table().contains(fallen.at)
    };
    ensure(state.fallen.iter().all(lies), "a load is impossible")
}

fn body_is_in_range(game: &Sword, unit: UnitId) -> Result<(), String> {
    let (body, profile, fixed) = (&game.state[unit], game.profile(unit), &game.fixed);
    for kind in Figure::ALL {
        let bodies = game.kin(unit).map(|body| &game.state[body]);
        let lying = game.state.helpless.iter().filter(|lying| lying.unit == profile.main);
        let figures = bodies.flat_map(|body| [body.strength, body.wounded, body.stowed]);
        let figures = figures.chain(lying.map(|lying| lying.wounded));
        ensure(
            figures.map(|figures| u32::from(figures[kind])).sum::<u32>()
                <= profile.full[kind].into(),
            "has too many figures",
        )?;
    }
    let left: u32 = game.kin(unit).map(|body| u32::from(game.state[body].away)).sum();
    let fit: u32 = game
        .kin(unit)
        .flat_map(|body| Figure::ALL.map(|kind| u32::from(game.state[body].strength[kind])))
        .sum();
    ensure(left + fit <= profile.full.total().into(), "has brought off too many figures")?;

    ensure(
        u32::from(body.loads) >> fixed.loads.len() == 0
            && body.embarked.is_none_or(|at| fixed.board.terrain.table().contains(at))
            && body.damage <= game.chart().boats.most_damage
            && body.logs <= if profile.troop.is_boat() { 200 } else { 100 }
            && body.gate.is_none_or(|gate| usize::from(gate) < fixed.ground.gates.len())
            && body.lift.is_none_or(|boat| fixed.boats.contains(&boat))
            && body.wagon.is_none_or(|wagon| fixed.trains.contains(&wagon)),
        "has something that the scenario lacks",
    )
}

fn body_is_sound(game: &Sword, unit: UnitId) -> Result<(), String> {
    let (state, body, profile) = (&game.state, &game.state[unit], game.profile(unit));
    let Body { presence, footprint, .. } = *body;

    let afloat = profile.troop.is_boat();
    ensure(!afloat || body.on_table(), "is a boat that is off the table")?;
    ensure(
        body.in_play() || (body.wounded.total() == 0 && body.burdens() == 0),
        "is out of play, but has something with it",
    )?;
    ensure(
        afloat || body.lift.is_some() || body.burdens() <= body.strength.total(),
        "carries more than it can",
    )?;
    ensure(presence != Presence::Waiting || state.play.phase == Phase::SetUp, "was never set up")?;

    ensure(
        presence != Presence::Sheltered || game.is_ward(unit),
        "does not belong in the station",
    )?;
    ensure(
        body.gate
            .is_none_or(|gate| body.on_table() && gates::holder_of_gate(game, gate) == Some(unit)),
        "cannot hold that gate",
    )?;
    ensure(
        (presence == Presence::Aboard) == body.lift.is_some(),
        "is aboard nothing, or the reverse",
    )?;
    if let Some(boat) = body.lift {
        let alone = game.passengers(boat).all(|other| game.side(other) == profile.side);
        let belongs = game.troop(boat).class == Class::Launch || game.side(boat) == profile.side;
        ensure(
            footprint == state[boat].footprint
                && alone
                && belongs
                && !boats::is_overloaded(game, boat),
            "cannot be in that boat",
        )?;
    }
    Ok(())
}

fn question_is_sound(game: &Sword) -> Result<(), String> {
    let (state, play) = (&game.state, &game.state.play);
    let settled = state.volleys.is_empty() && play.fight.is_none();
    let on_a_card = matches!(play.phase, Phase::Movement | Phase::Fire | Phase::Turnless)
        && play.to_act == play.card
        && settled;
    let sound = match play.question {
        _ if play.phase == Phase::Over => true,
        Question::Begin => {
            play.phase == Phase::SetUp
                && state.units.iter().all(|body| body.presence != Presence::Waiting)
        }
        Question::Orders(unit) if play.phase == Phase::SetUp => {
            game.side(unit) == play.to_act && state[unit].presence == Presence::Waiting
        }
        Question::Orders(unit) => {
            on_a_card
                && play.active == Some(game.profile(unit).card_of)
                && cards::can_act(game, unit)
        }
        Question::Card => {
            let chooses = cards::ready_units(game, play.card, play.commands).next().is_some()
                || cards::locked_bodies(game).next().is_some();
            on_a_card && play.active.is_none() && chooses
        }
        Question::Casualty(unit, card) => {
            game.side(unit) != play.to_act
                && state[unit].is_exposed()
                && casualties::offers_choice(game, unit, card)
        }
        Question::Palisade(unit) => {
            game.side(unit) == play.to_act && state[unit].engaged && play.fight.is_some()
        }
    };
    ensure(sound, "the side to act has no such decision")
}
