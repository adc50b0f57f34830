//! The station, its people and their loads, and how a rescue is scored (36, 38, 39, 53).

use super::event::{Load, OwnEvent};
use super::figures::{Figure, Figures};
use super::order::Part;
use super::parts::{Body, Sword, Umpire};
use super::state::{Fallen, Helpless, Status};
use super::troops::Class;
use super::wounded::BUSY;
use super::{fuel, throws, wounded};
use crate::battlefield::ensure;
use crate::bits::set_bits;
use crate::geometry::Point;
use crate::{Presence, Refusal, Side, Throw, UnitId};

pub(super) const UNRELIEVED: Refusal =
    Refusal::new(39, "they will not leave the station until a unit has reached it");
const NO_LOAD: Refusal = Refusal::new(38, "there is no fallen load within reach");
const NO_HANDS: Refusal =
    Refusal::new(38, "only steady people on foot, with their hands free, pick up a load");
const NOTHING_TO_DROP: Refusal = Refusal::new(38, "its soldiers are carrying no logs or loads");

impl Sword {
    /// Whether these are the people to be rescued.
    #[inline]
    pub(super) fn is_ward(&self, unit: UnitId) -> bool {
        self.troop(unit).class == Class::Hunters && self.fixed.rescuers.is_some()
    }
}

pub(super) fn is_besieged(game: &Sword, unit: UnitId) -> bool {
    game.state[unit].presence == Presence::Sheltered && !game.state.play.relieved
}

fn can_relieve(game: &Sword, unit: UnitId) -> bool {
    let profile = game.profile(unit);
    game.fixed.rescuers == Some(profile.side)
        && profile.troop.is_fighting_unit()
        && matches!(profile.part, None | Some(Part::Half))
}

pub(super) fn reach_station(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let Some(station) = game.fixed.field.station.filter(|_| !game.state.play.relieved) else {
        return;
    };
    let body = &game.state[unit];
    if can_relieve(game, unit)
        && body.on_table()
        && body.footprint.within(station.at, station.radius + game.chart().rescue.relief)
    {
        game.state.play.relieved = true;
        umpire.tell(OwnEvent::Relieved { unit });
    }
}

fn load(game: &Sword, number: u8) -> Load {
    game.fixed.loads[usize::from(number)]
}

/// What a load pays the rescuers, and what it pays their enemy.
pub(super) fn load_points(game: &Sword, number: u8) -> [i32; 2] {
    let points = &game.chart().rescue;
    match load(game, number) {
        Load::Tree => [points.tree, points.tree_captured],
        Load::Tusks => [points.tusks, points.load_captured],
        Load::Bundle => [points.bearer, points.load_captured],
    }
    .map(i32::from)
}

/// The living of a body, if they are people to be rescued.
fn people(game: &Sword, unit: UnitId) -> Figures {
    let mut alive = game.state[unit].strength;
    alive.add(game.state[unit].wounded);
    if game.is_ward(unit) { alive } else { Figures::default() }
}

/// What the rescue of these people and loads would add to the score. A load and its bearer score
/// once, so only bearers beyond the number of loads rescued in the whole game score for themselves.
fn worth(game: &Sword, people: Figures, loads: u16) -> i32 {
    let (points, before) = (&game.chart().rescue, i32::from(game.state.play.spare_bearers));
    let after = before + i32::from(people.bearers) - loads.count_ones() as i32;
    set_bits(loads.into()).map(|load| load_points(game, load)[0]).sum::<i32>()
        + i32::from(people.soldiers()) * i32::from(points.hunter)
        + (after.max(0) - before.max(0)) * i32::from(points.bearer)
}

/// What the rescue of a body would earn.
pub(super) fn prize(game: &Sword, unit: UnitId) -> i32 {
    worth(game, people(game, unit), game.state[unit].loads)
}

/// Pays the enemy for dead hunters or, `times` being −1, takes the points back.
#[inline]
pub(super) fn score_dead(game: &mut Sword, unit: UnitId, figures: Figures, times: i32) {
    if game.is_ward(unit) {
        let points = i32::from(figures.soldiers()) * i32::from(game.chart().rescue.hunter_killed);
        game.award(!game.side(unit), times * points);
    }
}

fn drop_load(game: &mut Sword, unit: UnitId, number: u8, umpire: &mut Umpire) {
    let at = game.centre(unit);
    game.state[unit].loads &= !(1 << number);
    game.state.fallen.push(Fallen { load: number, at });
    umpire.tell(OwnEvent::LoadFell { unit, load: load(game, number), at });
}

/// A figure is about to fall, and a die says which load it had, if any. The bearers have the
/// most valuable.
#[inline]
pub(super) fn let_fall(
    game: &mut Sword,
    unit: UnitId,
    figure: Figure,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let Body { strength: fit, lift: boat, own: Status { loads, .. }, .. } = game.state[unit];
    if loads == 0 || boat.is_some() {
        return Ok(());
    }
    let (all, borne) = (loads.count_ones() as u8, fit.bearers.min(loads.count_ones() as u8));
    let (first, laden, among) = match figure {
        Figure::Bearer => (0, borne, fit.bearers),
        _ => (borne, all - borne, fit.soldiers()),
    };
    if laden > 0 {
        let place = throws::pick(game, unit, among, umpire)?;
        if let Some(number) =
            set_bits(loads.into()).nth((first + place).into()).filter(|_| place < laden)
        {
            drop_load(game, unit, number, umpire);
        }
    }
    Ok(())
}

/// Drops what there are no longer hands for: logs first, then the least valuable loads.
#[inline]
pub(super) fn shed_burdens(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let body = &game.state[unit];
    if body.lift.is_none() && body.burdens() > body.strength.total() {
        shed_down_to(game, unit, body.strength.total(), umpire);
    }
}

fn shed_down_to(game: &mut Sword, unit: UnitId, kept: u8, umpire: &mut Umpire) {
    let body = game.state[unit];
    fuel::lose_logs(game, unit, body.logs.min(body.burdens().saturating_sub(kept)), umpire);
    set_bits(body.loads.into())
        .skip(kept.into())
        .for_each(|number| drop_load(game, unit, number, umpire));
}

pub(super) fn judge_drop(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    let body = &game.state[unit];
    NOTHING_TO_DROP.when(
        !body.on_table() || game.troop(unit).is_boat() || body.burdens() <= body.strength.bearers,
    )?;
    BUSY.when(body.worked)
}

pub(super) fn put_down(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    game.state[unit].worked = true;
    fuel::lose_logs(game, unit, game.state[unit].logs, umpire);
    shed_down_to(game, unit, game.state[unit].strength.bearers, umpire);
}

/// The most valuable fallen load that a body can reach.
pub(super) fn load_within_reach(game: &Sword, unit: UnitId) -> Option<u8> {
    let near = |fallen: &&Fallen| {
        game.state[unit].footprint.within(fallen.at, game.chart().ground.alongside)
            && !game.fixed.ground.is_fenced(game.centre(unit), fallen.at)
    };
    game.state.fallen.iter().filter(near).map(|fallen| fallen.load).min()
}

pub(super) fn can_carry(game: &Sword, unit: UnitId) -> bool {
    let body = &game.state[unit];
    game.troop(unit).is_infantry()
        && !body.shaken
        && wounded::free_hands(game, unit) > 0
        && body.burdens() < body.strength.total()
}

pub(super) fn judge_pick_up(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    NO_LOAD.when(!game.state[unit].is_exposed() || load_within_reach(game, unit).is_none())?;
    NO_HANDS.when(!can_carry(game, unit))?;
    BUSY.when(game.state[unit].worked)
}

pub(super) fn pick_up(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    game.state[unit].worked = true;
    while let Some(number) = load_within_reach(game, unit).filter(|_| can_carry(game, unit)) {
        game.state.fallen.retain(|fallen| fallen.load != number);
        game.state[unit].loads |= 1 << number;
        umpire.tell(OwnEvent::PickedUp { unit, load: load(game, number) });
    }
    note_embarking(game, unit);
    capture_loads(game, unit, umpire);
}

/// Whether loads that a body had at `point` would be captured.
pub(super) fn is_lair(game: &Sword, unit: UnitId, point: Point) -> bool {
    let mut places = game.fixed.board.hiding_places.iter();
    game.fixed.rescuers == Some(!game.side(unit))
        && places.any(|place| place.side == game.side(unit) && point.within(place.at, place.radius))
}

pub(super) fn capture_loads(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    if game.state[unit].loads != 0 && is_lair(game, unit, game.centre(unit)) {
        for number in set_bits(std::mem::take(&mut game.state[unit].loads).into()) {
            let points = load_points(game, number)[1];
            game.award(game.side(unit), points);
            umpire.tell(OwnEvent::Captured { unit: Some(unit), load: load(game, number), points });
        }
    }
}

/// The getaway is measured from where a launch last took on people to be rescued, or loads.
pub(super) fn note_embarking(game: &mut Sword, unit: UnitId) {
    let Body { lift: boat, own: Status { loads, .. }, .. } = game.state[unit];
    if let Some(boat) = boat.filter(|_| game.is_ward(unit) || loads != 0) {
        game.state[boat].embarked = Some(game.centre(boat));
    }
}

/// Whether those in `boat` would be rescued, were it at `point`.
pub(super) fn is_clear(game: &Sword, boat: UnitId, point: Point) -> bool {
    let far = |from: Point| point.distance(from) >= game.chart().rescue.clear;
    game.troop(boat).class == Class::Launch
        && game.fixed.field.station.is_some_and(|station| far(station.landing))
        && game.state[boat].embarked.is_none_or(far)
}

fn save(game: &mut Sword, unit: UnitId, people: Figures, loads: u16, umpire: &mut Umpire) {
    let (points, loads) = (worth(game, people, loads), loads.count_ones() as u8);
    let (hunters, bearers, play) = (people.soldiers(), people.bearers, &mut game.state.play);
    play.spare_bearers = play.spare_bearers.saturating_add(bearers as i8 - loads as i8);
    game.award(game.side(unit), points);
    umpire.tell(OwnEvent::Rescued { unit, hunters, bearers, loads, points });
}

pub(super) fn carry_clear(game: &mut Sword, boat: UnitId, umpire: &mut Umpire) {
    let Some(side) = game.fixed.rescuers.filter(|_| is_clear(game, boat, game.centre(boat))) else {
        return;
    };
    for unit in game.ids_of(side) {
        let ward = game.is_ward(unit);
        let lies_aboard = |lying: &Helpless| lying.unit == unit && lying.boat == Some(boat);
        if game.state[unit].lift == Some(boat) && (ward || game.state[unit].loads != 0) {
            let loads = std::mem::take(&mut game.state[unit].loads);
            save(game, unit, people(game, unit), loads, umpire);
            if ward {
                game.spare(unit);
                game.send_away(unit);
            }
        } else if ward && let Some(lying) = game.state.helpless.iter().position(lies_aboard) {
            let people = game.state.helpless.remove(lying).wounded;
            game.state[unit].away += people.total();
            save(game, unit, people, 0, umpire);
        }
    }
}

/// Whether there is still somebody or something to rescue, and a launch that could ever do it.
pub(super) fn rescue_goes_on(game: &Sword, side: Side) -> bool {
    let (mut wanted, mut sailor, mut fuel) = (false, false, game.state.play.woodlot > 0);
    for (unit, body) in game.units_of(side).filter(|(_, body)| body.in_play()) {
        wanted |= game.is_ward(unit) || body.loads != 0;
        sailor |= game.troop(unit).class == Class::Sailors;
        fuel |= body.logs > 0;
    }
    for &Helpless { unit, boat, .. } in game.state.helpless.iter() {
        let nursed = game.side(unit) == side && game.has_nurse(unit);
        wanted |= game.is_ward(unit) && (nursed || boat.is_some());
        sailor |= game.troop(unit).class == Class::Sailors && nursed;
    }
    wanted && sailor && fuel
}

/// The hunters of a unit who are alive, and have not got away.
fn hunters_left(game: &Sword, unit: UnitId) -> u8 {
    let lying = game.state.helpless.iter().find(|lying| lying.unit == unit && game.is_ward(unit));
    people(game, unit).soldiers() + lying.map_or(0, |lying| lying.wounded.soldiers())
}

/// Those who have not got away score for nobody, and a rescue that has saved nobody is lost.
pub(super) fn settle_rescue(game: &mut Sword, side: Side, umpire: &mut Umpire) {
    for unit in game.ids_of(side) {
        let hunters = hunters_left(game, unit);
        if hunters > 0 {
            umpire.tell(OwnEvent::Stranded { unit, hunters, points: 0 });
        }
    }
    if !game.units_of(side).any(|(unit, body)| game.is_ward(unit) && body.away > 0) {
        game.state.play.nobody_saved = true;
        umpire.tell(OwnEvent::NobodySaved { side });
    }
}

/// Where only the rescue scores, neither side has been paid for a hunter or a load that is still
/// on the table, and no load has scored beside its bearer. A save is not held to this, as it may
/// have been scored by an earlier revision of the rules.
pub(super) fn score_is_in_bounds(game: &Sword) -> Result<(), String> {
    let (fixed, rules) = (&game.fixed, &game.chart().rescue);
    let other_points =
        !fixed.board.objectives.is_empty() || fixed.roster.iter().any(|body| body.points > 0);
    let Some(side) = fixed.rescuers.filter(|_| !other_points) else { return Ok(()) };
    let wards = game.ids().filter(|&unit| game.is_ward(unit));
    let gone = |unit| i32::from(game.profile(unit).full.soldiers() - hunters_left(game, unit));
    let hunters: i32 = wards.map(gone).sum();
    let mut most = [rules.hunter, rules.hunter_killed].map(|each| hunters * i32::from(each));
    let carried = game.state.units.iter().fold(0, |loads, body| loads | body.loads);
    let left = game.state.fallen.iter().fold(carried, |loads, fallen| loads | 1 << fallen.load);
    for load in 0..fixed.loads.len() as u8 {
        let [saved, captured] =
            if left >> load & 1 == 1 { [0, 0] } else { load_points(game, load) };
        most = [most[0] + saved.max(rules.bearer.into()), most[1] + captured];
    }
    let points = game.state.points;
    ensure(points[side] <= most[0] && points[!side] <= most[1], "the rescue has scored too much")
}
