//! Thrown movement (3, 4, 5, 49). The order gives a destination, and the dice say how far it gets.

use super::event::{OwnEvent, Test};
use super::morale::SHAKEN;
use super::order::{How, Part};
use super::parts::{Event, Mover, Sword, SwordRules, Umpire};
use super::stride::Stride;
use super::troops::{Class, People, Weapon};
use super::{hidden, rescue, room, stride, throws, trains, wounded};
use crate::battlefield::refusals::OFF_TABLE;
use crate::battlefield::{Formation, Moving};
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::mechanisms::handful::Handful;
use crate::terrain::Surface;
use crate::{Presence, Refusal, Throw, UnitId};

const CANNOT_LIE: Refusal = Refusal::new(3, "only people on foot lie prone, and not in a canoe");
const BARRED: Refusal =
    Refusal::new(4, "a river, a cliff, a palisade or the station is in the way");
const AGROUND: Refusal = Refusal::new(44, "a boat must keep to the water");
const NOT_READY: Refusal = Refusal::new(4, "only guns and jezails move ready to fire");
const SQUARE_IN_JUNGLE: Refusal = Refusal::new(49, "a square cannot form in jungle, or enter it");
const STAYS_HIDDEN: Refusal = Refusal::new(
    40,
    "a hidden unit takes its facing and formation as it comes out; give it somewhere to go",
);
const LEASH: Refusal = Refusal::new(13, "scouts must keep near their unit");

/// A legal move.
#[derive(Clone, Copy, Debug)]
pub struct March {
    pub(super) unit: UnitId,
    /// For a body in a boat this is on the bank, unless it stays where it is.
    pub(super) start: Point,
    pub(super) path: Path,
    pub(super) length: Distance,
    pub(super) facing: Facing,
    pub(super) formation: Formation,
    pub(super) prone: bool,
    pub(super) ready: bool,
    pub(super) stride: Stride,
}

impl Moving for SwordRules {
    #[inline]
    fn pace(game: &Sword, unit: UnitId, formation: Formation) -> Distance {
        if game.troop(unit).is_boat() {
            game.boat_stride(unit).mean()
        } else {
            Handful::of(stride::dice(game, unit, formation, false)).mean()
        }
    }

    #[inline]
    fn origin(game: &Sword, unit: UnitId) -> Option<Point> {
        game.origin(unit).ok()
    }

    #[inline]
    fn steer(mover: &Mover, _: Point, path: Path, _: Distance) -> Path {
        if trains::is_strung_out(mover.game, mover.unit) {
            trains::coax(mover.game, mover.unit, path)
        } else {
            path
        }
    }

    /// Most troops may go wherever the ground allows.
    #[inline]
    fn allows(
        &Mover { game, unit, body, .. }: &Mover,
        path: &Path,
        facing: Facing,
        formation: Formation,
        how: How,
    ) -> bool {
        let restricted = body.shaken
            || formation == Formation::Square
            || game.profile(unit).part == Some(Part::Scouts)
            || trains::is_strung_out(game, unit);
        !restricted || judge_move(game, unit, *path, facing, formation, how).is_ok()
    }
}

impl Sword {
    /// Whether it has a leader of its own unit near enough to command it.
    #[inline]
    pub(super) fn has_leader(&self, unit: UnitId) -> bool {
        let near = |other: UnitId| {
            let body = &self.state[other];
            body.strength.leaders > 0
                && body.is_exposed()
                && room::are_within(self, unit, other, self.chart().morale.command)
        };
        self.state[unit].strength.leaders > 0
            || (self.state[unit].is_exposed() && self.kin(unit).any(near))
    }

    #[inline]
    pub(super) fn march(&mut self, march: &March, umpire: &mut Umpire) -> Result<(), Throw> {
        let unit = march.unit;
        if self.troop(unit).is_boat() {
            return self.sail(march, umpire);
        }
        if !obeys(self, unit, umpire)? {
            return Ok(());
        }
        if march.length == Distance::ZERO
            && !self.state[unit].on_table()
            && march.start == self.centre(unit)
        {
            settle_in_place(self, march, umpire);
            return Ok(());
        }
        let (reach, thrown) = match march.length {
            Distance::ZERO => (Distance::ZERO, Distance::ZERO),
            _ => stride::throw_for(self, unit, &march.stride, umpire)?,
        };
        let gone = travel(self, march, reach, thrown, umpire)?;
        let (gun, body) = (self.troop(unit).class == Class::Gun, &mut self.state[unit]);
        if body.on_table() {
            body.moving = gone > Distance::ZERO;
            body.hurried = body.moving && !march.ready && (gun || gone * 2 > thrown);
        }
        // The station's people and their loads go by boat.
        if self.state[unit].loads == 0 && !self.is_ward(unit) {
            self.leave_by_exit(unit, umpire);
        }
        Ok(())
    }

    /// Less than an inch is not worth telling.
    #[inline]
    pub(super) fn tell_if_short(
        &self,
        unit: UnitId,
        end: Point,
        wanted: Point,
        umpire: &mut Umpire,
    ) {
        if !end.within(wanted, Distance::inches(1)) {
            umpire.tell(OwnEvent::HeldUp { unit });
        }
    }

    /// Leaves its gate or its boat and, if it `goes` anywhere, the wounded that it cannot carry.
    #[inline]
    pub(super) fn step_off(&mut self, unit: UnitId, goes: bool, umpire: &mut Umpire) {
        self.state[unit].gate = None;
        if self.state[unit].lift.is_some() {
            self.go_ashore(unit, umpire);
        }
        if goes {
            wounded::leave_wounded(self, unit, umpire);
        }
    }

    /// What a body finds, reaches and delivers by having come along `path`.
    #[inline]
    pub(super) fn arrive(&mut self, unit: UnitId, start: Point, path: &Path, umpire: &mut Umpire) {
        hidden::search(self, unit, start, path, umpire);
        if self.fixed.rescuers.is_some() {
            rescue::reach_station(self, unit, umpire);
            rescue::capture_loads(self, unit, umpire);
        }
    }
}

#[inline]
pub(super) fn may_form(
    game: &Sword,
    unit: UnitId,
    formation: Formation,
    start: Point,
    path: &Path,
) -> Result<(), Refusal> {
    game.judge_formation(unit, formation)?;
    let jungle = || game.fixed.ground.first(start, path, |footing| footing == Surface::Jungle);
    SQUARE_IN_JUNGLE.when(formation == Formation::Square && jungle().is_some())
}

#[inline]
pub(super) fn may_lie_down(game: &Sword, unit: UnitId) -> bool {
    let in_canoe = game.state[unit].lift.is_some_and(|boat| game.troop(boat).class == Class::Canoe);
    (game.troop(unit).is_infantry() || game.troop(unit).class == Class::Nurse) && !in_canoe
}

#[inline]
pub(super) fn may_keep_ready(game: &Sword, unit: UnitId) -> bool {
    game.troop(unit).class == Class::Gun
        || (game.profile(unit).weapon == Some(Weapon::Jezail) && game.chart().house.long_jezails)
}

/// Whether a shaken body, or one of scouts, may make for `end`.
#[inline]
fn may_make_for(game: &Sword, unit: UnitId, end: Point) -> Result<(), Refusal> {
    let (here, profile) = (game.centre(unit), game.profile(unit));
    if game.state[unit].shaken
        && let Some(enemy) = game.nearest_enemy(unit, here)
    {
        // Heading past the enemy is no retreat, however far beyond the destination lies.
        SHAKEN.when((end - here).dot(game.centre(enemy) - here) > 0)?;
    }
    if profile.part == Some(Part::Scouts) && game.state[profile.main].is_exposed() {
        let (main, leash) = (game.centre(profile.main), game.chart().scouting.leash);
        LEASH
            .when_over(end.distance(main), leash.max(here.distance(main)))
            .or_else(game.state.rulings.waive(unit))?;
    }
    Ok(())
}

#[inline]
pub(super) fn judge_move(
    game: &Sword,
    unit: UnitId,
    path: Path,
    facing: Facing,
    formation: Formation,
    How { prone, ready, .. }: How,
) -> Result<March, Refusal> {
    let (body, troop) = (&game.state[unit], game.troop(unit));
    OFF_TABLE.when(!path.points().iter().all(|&point| game.table().contains(point)))?;
    CANNOT_LIE.when(prone && !may_lie_down(game, unit))?;
    NOT_READY.when(ready && !may_keep_ready(game, unit))?;
    let stays = path.points().iter().all(|&point| point == body.footprint.centre);
    STAYS_HIDDEN.when(stays && body.is_hidden())?;
    let start = if stays { body.footprint.centre } else { game.origin(unit)? };
    may_form(game, unit, formation, start, &path)?;
    if !stays {
        if troop.is_boat() { AGROUND } else { BARRED }.when(
            (game.fixed.field.obstructed || troop.is_boat())
                && game.fare(unit).cost(start, &path).is_none()
                && (troop.is_boat() || !game.state.rulings.allows(unit)),
        )?;
        path.points().iter().try_for_each(|&point| may_make_for(game, unit, point))?;
    }
    let mut march = March {
        unit,
        start,
        path,
        length: path.length(start),
        facing,
        formation,
        prone,
        ready,
        stride: Stride::plain(Handful::of(1)),
    };
    if troop.is_boat() {
        march.stride = game.boat_stride(unit);
    } else if !stays {
        march.stride = marching_stride(game, &march)?;
    }
    Ok(march)
}

/// The number that a body must throw in order to move, if it must throw at all (5).
#[inline]
pub(super) fn needs_to_obey(game: &Sword, unit: UnitId) -> Option<i8> {
    let (profile, morale) = (game.profile(unit), &game.chart().morale);
    let led = profile.troop.charges() || profile.troop.class == Class::Gun;
    (led && !game.has_leader(unit) && profile.part != Some(Part::Scouts)).then_some(
        if profile.troop.people == People::British { morale.british_obeys } else { morale.obeys },
    )
}

#[inline]
pub(super) fn obeys(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) -> Result<bool, Throw> {
    needs_to_obey(game, unit)
        .map_or(Ok(true), |needs| throws::test(game, unit, Test::Obey, needs, umpire))
}

/// Those in a boat can lie down or sit up. For those in the station, nothing changes.
fn settle_in_place(
    game: &mut Sword,
    &March { unit, path, prone, .. }: &March,
    umpire: &mut Umpire,
) {
    let body = &mut game.state[unit];
    if body.presence == Presence::Aboard {
        body.prone = prone;
        let (from, facing, formation) = (path.end(), body.footprint.facing, body.formation);
        umpire.tell(Event::moved(unit, from, path, facing, formation, prone));
    }
}

/// Where a move of `reach` would end, for all that its side knows.
#[inline]
pub(super) fn halt(game: &Sword, march: &March, path: Path) -> Option<(Path, Footprint)> {
    let facing = trains::heading_of_train(game, march.unit, &path).unwrap_or(march.facing);
    let shape = game.footprint(march.unit, march.start, facing, march.formation);
    let steered =
        game.troop(march.unit).is_boat().then(|| game.steer_round(march, path, &shape)).flatten();
    steered
        .or_else(|| room::clear_part(game, march.unit, march.start, path, &shape))
        .map(|path| (path, shape.at(path.end())))
}

/// Takes a body as far as `reach` along its way. Says how far it went.
#[inline]
fn travel(
    game: &mut Sword,
    march: &March,
    reach: Distance,
    thrown: Distance,
    umpire: &mut Umpire,
) -> Result<Distance, Throw> {
    let &March { unit, start, formation, prone, .. } = march;
    let path = march.path.cut(start, reach);
    let open = game.short_of_gates(unit, start, path);
    if game.state[unit].is_hidden() && hidden::stays_hidden(game, unit, start, &open) {
        hidden::creep(game, unit, open.end(), march.ready, thrown, umpire);
        return Ok(open.length(start));
    }
    let (sighted, spotted) = hidden::until_sighting(game, unit, start, path);
    let path = game.force_gates(march, sighted, umpire)?;
    let spotted = spotted.filter(|_| path == sighted);
    let near = || {
        let wanted = game.footprint(unit, start, march.facing, formation);
        let room =
            room::room_near(game, unit, wanted, 6).filter(|_| !game.state[unit].on_table())?;
        Some((Path::to(room.centre), room))
    };
    let (wanted, halt) = (sighted.end(), halt(game, march, path).or_else(near));
    let (path, footprint) = halt.unwrap_or((Path::to(start), game.state[unit].footprint));
    if halt.is_some() {
        if game.state[unit].is_hidden() {
            umpire.tell(OwnEvent::Showed { unit, at: start, facing: footprint.facing });
        }
        game.step_off(unit, path.end() != start, umpire);
        game.place(unit, footprint, formation);
        game.state[unit].prone = prone;
        umpire.tell(Event::moved(unit, start, path, footprint.facing, formation, prone));
    } else if game.state[unit].is_hidden() {
        hidden::show(game, unit, path.end(), umpire);
    }
    game.tell_if_short(unit, path.end(), wanted, umpire);
    if let Some(enemy) = spotted {
        hidden::show(game, enemy, footprint.centre, umpire);
    }
    if halt.is_some() {
        game.arrive(unit, start, &path, umpire);
    }
    Ok(path.length(start))
}

#[inline]
fn marching_stride(
    game: &Sword,
    &March { unit, start, ref path, formation, prone, ready, .. }: &March,
) -> Result<Stride, Refusal> {
    let (body, table, gun) =
        (&game.state[unit], &game.chart().movement, game.troop(unit).class == Class::Gun);
    let on_road =
        || game.fixed.ground.first(start, path, |footing| footing != Surface::Road).is_none();
    let dice = match formation {
        _ if body.prone && prone => table.prone,
        _ if gun && ready => table.gun_ready,
        Formation::Column
            if game.troop(unit).is_infantry()
                && body.logs == 0
                && !body.is_hidden()
                && on_road() =>
        {
            table.road
        }
        _ => stride::dice(game, unit, formation, false),
    };
    let changes = formation != body.formation || (body.prone && !prone);
    let mut stride = stride::stride(game, unit, dice, changes, start, path);
    stride.handful.high += trains::turns_of_train(game, unit, path)?;
    Ok(Stride { halved: ready && !gun, ..stride })
}
