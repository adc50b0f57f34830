//! Launches and canoes: boarding, sailing, sabotage and repair (44–48).
//!
//! All who are in a boat are of one side: the enemy must be driven out before it can be entered.

use super::event::{OwnEvent, Test};
use super::movement::March;
use super::order::How;
use super::parts::{Event, Sword, Umpire};
use super::stride::Stride;
use super::troops::Class;
use super::{fuel, hidden, morale, movement, rescue, room, stride, throws, wounded};
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
use crate::mechanisms::handful::Handful;
use crate::{Presence, Refusal, Throw, UnitId};

/// The most bodies in one boat, however small they are.
pub(super) const MOST_PASSENGERS: usize = 8;

const NO_BANK: Refusal = Refusal::new(44, "the boat is not at a bank");
const NO_SAILOR: Refusal = Refusal::new(44, "a launch needs a sailor aboard");
const NO_CREW: Refusal = Refusal::new(48, "there is nobody in the canoe");
const FIGHTING: Refusal = Refusal::new(35, "there is a close combat in the boat");
const NO_FUEL: Refusal = Refusal::new(46, "the launch has no logs");
const DISABLED: Refusal = Refusal::new(47, "the launch cannot move until it is repaired");
const NO_SUCH_BOAT: Refusal = Refusal::new(44, "that is not a launch, or a canoe of your own");
const NOT_ON_FOOT: Refusal = Refusal::new(44, "only people on foot go aboard");
const ALREADY_ABOARD: Refusal = Refusal::new(44, "it is in that boat already");
const ENEMY_ABOARD: Refusal = Refusal::new(44, "the enemy is aboard: charge them");
const NO_ROOM: Refusal = Refusal::new(48, "the boat has no room for so many");
const NO_WAY: Refusal = Refusal::new(44, "there is no way to that boat");
const NO_SABOTEUR: Refusal =
    Refusal::new(47, "only steady warriors in the enemy's launch can sabotage it");
const WRECKED: Refusal = Refusal::new(47, "there is nothing left to break");
const NO_REPAIR: Refusal =
    Refusal::new(47, "only steady sailors in their own damaged launch can repair it");

impl Sword {
    /// Where a body's move is measured from.
    #[inline]
    pub(super) fn origin(&self, unit: UnitId) -> Result<Point, Refusal> {
        let body = &self.state[unit];
        if body.lift.is_some() {
            open_banks(self, unit).next().or_else(|| bank(self, &body.footprint)).ok_or(NO_BANK)
        } else {
            Ok(body.footprint.centre)
        }
    }

    pub(super) fn boat_stride(&self, boat: UnitId) -> Stride {
        let (rules, body) = (&self.chart().boats, &self.state[boat]);
        if self.troop(boat).class == Class::Launch {
            return Stride::plain(Handful::of(if body.moving {
                rules.launch_dice
            } else {
                rules.starting_dice
            }));
        }
        // Canoes that keep together go at the pace of the one with the fewest paddles.
        let paddles =
            |unit| self.state[unit].strength.total().saturating_sub(self.state[unit].idle);
        let rowers = self.passengers(boat).map(paddles).sum::<u8>() / self.profile(boat).count;
        Stride {
            bonus: rules.rower * rowers.into(),
            ..Stride::plain(Handful::of(rules.canoe_dice))
        }
    }

    pub(super) fn sail(&mut self, march: &March, umpire: &mut Umpire) -> Result<(), Throw> {
        let &March { unit: boat, start, formation, .. } = march;
        let logs = self.state[boat].logs.min(100) as i8;
        if self.troop(boat).class == Class::Launch
            && !throws::test(self, boat, Test::Steam, logs, umpire)?
        {
            return Ok(());
        }
        let (reach, _) = stride::throw_for(self, boat, &march.stride, umpire)?;
        for body in self.state.units.iter_mut().filter(|body| body.lift == Some(boat)) {
            body.idle = 0;
        }
        let wanted = march.path.cut(start, reach);
        let (path, footprint) = movement::halt(self, march, wanted)
            .unwrap_or((Path::to(start), self.state[boat].footprint));
        self.state[boat].moving = path.end() != start && path.end() != march.path.end();
        for (unit, body) in (0..).map(UnitId).zip(self.state.units.iter_mut()) {
            if unit == boat || body.lift == Some(boat) {
                body.footprint = footprint;
            }
        }
        umpire.tell(Event::moved(boat, start, path, footprint.facing, formation, false));
        if path.length(start) + Distance::inches(1) <= wanted.length(start) {
            umpire.tell(OwnEvent::HeldUp { unit: boat });
        }
        hidden::search(self, boat, start, &path, umpire);
        rescue::carry_clear(self, boat, umpire);
        Ok(())
    }

    /// A boat that would end against another on its way steers to one side of it, as far as its
    /// throw allows. One that is making for that very place comes up short instead.
    pub(super) fn steer_round(&self, march: &March, path: Path, shape: &Footprint) -> Option<Path> {
        let (boat, start, end) = (march.unit, march.start, path.end());
        let arriving = march.path.end().within(end, shape.radius());
        if arriving || self.has_room(boat, &shape.at(end)) {
            return None;
        }
        let (heading, reach) = (Facing::between(start, end), path.length(start));
        let mut turned = (1..=6)
            .flat_map(|step| [15 * step, -15 * step])
            .map(|turn| Path::to(start + heading.turned(turn).offset(Distance::ZERO, reach)));
        turned.find(|path| {
            self.has_room(boat, &shape.at(path.end()))
                && self.fare(boat).cost(start, path).is_some()
        })
    }

    /// Figures stop at a launch's gunwale, and go aboard on their next move. A canoe takes them at once.
    pub(super) fn board(
        &mut self,
        unit: UnitId,
        boat: UnitId,
        march: Option<&March>,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let enters = match march {
            Some(march) => {
                self.march(march, umpire)?;
                let body = &self.state[unit];
                self.troop(boat).class == Class::Canoe
                    && body.on_table()
                    && is_at_gunwale(self, unit, boat)
            }
            None => movement::obeys(self, unit, umpire)?,
        };
        if !enters || may_board(self, unit, boat).is_err() {
            return Ok(());
        }
        if self.state[unit].is_hidden() {
            umpire.tell(OwnEvent::Showed {
                unit,
                at: self.centre(unit),
                facing: self.state[unit].footprint.facing,
            });
        }
        if !self.troop(unit).is_regular() {
            wounded::leave_wounded(self, unit, umpire);
        }
        self.give_away(unit);
        let (footprint, body) = (self.state[boat].footprint, &mut self.state[unit]);
        (body.presence, body.lift, body.footprint) = (Presence::Aboard, Some(boat), footprint);
        (body.prone, body.gate, body.idle) = (false, None, 0);
        self.state[boat].moving = false;
        umpire.tell(OwnEvent::Boarded { unit, boat });
        fuel::stow_logs(self, unit, boat, umpire);
        rescue::note_embarking(self, unit);
        Ok(())
    }

    /// The caller then places the body.
    pub(super) fn go_ashore(&mut self, unit: UnitId, umpire: &mut Umpire) {
        if let Some(boat) = self.state[unit].lift.take() {
            self.state[boat].moving = false;
            umpire.tell(OwnEvent::Landed { unit, boat });
            rescue::shed_burdens(self, unit, umpire);
        }
    }
}

fn heads(game: &Sword, unit: UnitId) -> u32 {
    u32::from(game.state[unit].strength.total()) + u32::from(game.state[unit].wounded.total())
}

/// The places that are left in a boat; fewer than none if it is overloaded.
pub(super) fn room_aboard(game: &Sword, boat: UnitId) -> i32 {
    let (rules, profile) = (&game.chart().boats, game.profile(boat));
    let holds = if profile.troop.class == Class::Launch {
        rules.launch_holds
    } else {
        rules.canoe_holds * profile.count
    };
    i32::from(holds) - game.passengers(boat).map(|unit| heads(game, unit)).sum::<u32>() as i32
}

pub(super) fn is_overloaded(game: &Sword, boat: UnitId) -> bool {
    room_aboard(game, boat) < 0 || game.passengers(boat).count() > MOST_PASSENGERS
}

pub(super) fn class_aboard(game: &Sword, boat: UnitId) -> u8 {
    match game.troop(boat).class {
        Class::Launch => 2 + u8::from(game.passengers(boat).all(|unit| game.state[unit].prone)),
        _ => 1,
    }
}

/// The firm ground nearest to a boat's side or end, if it lies at a bank.
pub(super) fn bank(game: &Sword, boat: &Footprint) -> Option<Point> {
    banks(game, boat).next()
}

/// The places where one can step ashore from a boat, with no palisade in the way.
fn banks(game: &Sword, boat: &Footprint) -> impl Iterator<Item = Point> {
    let (table, land) = (game.table(), game.afoot());
    let ways = [(1, 0), (-1, 0), (0, 2), (0, -2), (1, 1), (-1, 1), (1, -1), (-1, -1)];
    let reach = game.chart().ground.alongside;
    let points = [reach / 2, reach].into_iter().flat_map(move |out| {
        ways.into_iter().map(move |(across, along): (i32, i32)| {
            let forward = if across == 0 { boat.half_depth + out } else { boat.half_depth };
            boat.centre
                + boat.facing.offset((boat.half_width + out) * across, forward * along.signum())
        })
    });
    points.filter(move |&point| {
        table.contains(point)
            && land.admits(point)
            && !game.fixed.ground.is_fenced(boat.centre, point)
    })
}

/// Those of them to which the enemy leaves a body in a boat a way.
fn open_banks(game: &Sword, unit: UnitId) -> impl Iterator<Item = Point> {
    let hull = &game.state[unit].footprint;
    banks(game, hull).filter(move |&bank| !room::is_barred(game, unit, hull.nearest(bank), bank))
}

pub(super) fn may_sail(game: &Sword, boat: UnitId) -> Result<(), Refusal> {
    let (body, mut crew) = (&game.state[boat], game.passengers(boat));
    if game.troop(boat).class == Class::Launch {
        NO_FUEL.when(body.logs == 0)?;
        DISABLED.when(body.damage > 0)?;
        NO_SAILOR.when(!crew.any(|unit| {
            game.troop(unit).class == Class::Sailors && game.side(unit) == game.side(boat)
        }))?;
    } else {
        NO_CREW.when(crew.next().is_none())?;
    }
    FIGHTING.when(game.passengers(boat).any(|unit| game.state[unit].engaged))
}

/// The chance that a boat moves when it is told to.
pub(super) fn steam(game: &Sword, boat: UnitId) -> f32 {
    let chance = f32::from(game.state[boat].logs) / f32::from(game.chart().boats.fuel_die);
    if game.troop(boat).class == Class::Launch { chance.min(1.0) } else { 1.0 }
}

/// Whether there would be a place in `boat` for a body, were it alongside.
pub(super) fn may_board(game: &Sword, unit: UnitId, boat: UnitId) -> Result<(), Refusal> {
    let own = |boat| game.side(boat) == game.side(unit);
    NO_SUCH_BOAT.when(
        !game.fixed.boats.contains(&boat) || (game.troop(boat).class == Class::Canoe && !own(boat)),
    )?;
    NOT_ON_FOOT.when(!game.troop(unit).is_infantry() && game.troop(unit).class != Class::Nurse)?;
    ALREADY_ABOARD.when(game.state[unit].lift == Some(boat))?;
    ENEMY_ABOARD.when(game.passengers(boat).any(|other| !own(other)))?;
    FIGHTING.when(game.passengers(boat).any(|other| game.state[other].engaged))?;
    let body = &game.state[unit];
    let heads = if game.troop(unit).is_regular() {
        heads(game, unit)
    } else {
        body.strength.total().into()
    };
    NO_ROOM.when(
        heads as i32 > room_aboard(game, boat) || game.passengers(boat).count() >= MOST_PASSENGERS,
    )
}

/// Alongside, and with no palisade between.
fn is_at_gunwale(game: &Sword, unit: UnitId, boat: UnitId) -> bool {
    let (here, hull) = (game.centre(unit), &game.state[boat].footprint);
    room::is_alongside(game, unit, boat) && !game.fixed.ground.is_fenced(here, hull.nearest(here))
}

/// The move that takes a body toward a boat, unless it is alongside already.
pub(super) fn judge_board(
    game: &Sword,
    unit: UnitId,
    boat: UnitId,
) -> Result<Option<March>, Refusal> {
    may_board(game, unit, boat)?;
    let body = &game.state[unit];
    if body.presence != Presence::Sheltered && is_at_gunwale(game, unit, boat) {
        return Ok(None);
    }
    let (start, hull) = (game.origin(unit)?, &game.state[boat].footprint);
    let gangway = bank(game, hull).ok_or(NO_BANK)?;
    let path = game.fare(unit).advance(start, gangway, Distance::inches(40));
    NO_WAY.when(path.end() == start || game.fare(unit).way(start, gangway).is_none())?;
    let facing = Facing::between(gangway, hull.nearest(gangway));
    movement::judge_move(game, unit, path, facing, body.formation, How::default()).map(Some)
}

/// Those beaten in a boat get ashore if they can, and are lost if they cannot.
pub(super) fn abandon_ship(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let body = game.state[unit];
    if body.lift.is_none() {
        return;
    }
    let wanted = |bank| {
        game.footprint(unit, bank, Facing::between(body.footprint.centre, bank), body.formation)
    };
    let Some(room) =
        open_banks(game, unit).find_map(|bank| room::room_near(game, unit, wanted(bank), 8))
    else {
        return morale::flee(game, unit, umpire);
    };
    game.go_ashore(unit, umpire);
    game.place(unit, room, body.formation);
    let (from, path) = (body.footprint.centre, Path::to(room.centre));
    umpire.tell(Event::moved(unit, from, path, room.facing, body.formation, false));
}

/// The launch that a steady body is in.
fn launch_of(game: &Sword, unit: UnitId) -> Option<UnitId> {
    game.state[unit]
        .lift
        .filter(|&boat| game.troop(boat).class == Class::Launch && !game.state[unit].shaken)
}

pub(super) fn judge_sabotage(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    let theirs =
        |&launch: &UnitId| game.side(launch) != game.side(unit) && !game.troop(unit).is_regular();
    let launch = launch_of(game, unit).filter(theirs).ok_or(NO_SABOTEUR)?;
    WRECKED.when(game.state[launch].damage >= game.chart().boats.most_damage)
}

/// Each fit figure throws, while there is anything left to break.
pub(super) fn sabotage(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
    let Some(launch) = launch_of(game, unit) else { return Ok(()) };
    for _ in 0..game.state[unit].strength.total() {
        if game.state[launch].damage < game.chart().boats.most_damage
            && throws::test(game, unit, Test::Sabotage, game.chart().boats.sabotage as i8, umpire)?
        {
            game.state[launch].damage += 1;
            umpire.tell(OwnEvent::Sabotaged { unit, launch, damage: game.state[launch].damage });
        }
    }
    Ok(())
}

pub(super) fn judge_repair(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    let damaged =
        |launch: UnitId| game.side(launch) == game.side(unit) && game.state[launch].damage > 0;
    NO_REPAIR.when(
        game.troop(unit).class != Class::Sailors || !launch_of(game, unit).is_some_and(damaged),
    )
}

/// Each fit sailor throws, while there is anything left to mend.
pub(super) fn repair(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
    let Some(launch) = launch_of(game, unit) else { return Ok(()) };
    for _ in 0..game.state[unit].strength.total() {
        if game.state[launch].damage > 0
            && throws::test(game, unit, Test::Repair, game.chart().boats.repair as i8, umpire)?
        {
            game.state[launch].damage -= 1;
            umpire.tell(OwnEvent::Repaired { unit, launch, damage: game.state[launch].damage });
        }
    }
    Ok(())
}
