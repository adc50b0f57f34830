//! Launches and canoes: boarding, sailing, sabotage and repair (44–48).
//!
//! All who are in a boat are of one side: the enemy must be driven out before it can be entered.

use super::event::{OwnEvent, Test};
use super::handful::Handful;
use super::movement::March;
use super::order::How;
use super::parts::{Event, Sword, Umpire};
use super::stride::Stride;
use super::troops::Class;
use crate::geometry::{Distance, Facing, Footprint, Path, Point};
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
    fn heads(&self, unit: UnitId) -> u32 {
        u32::from(self.state[unit].strength.total()) + u32::from(self.state[unit].wounded.total())
    }

    /// The places that are left in a boat; fewer than none if it is overloaded.
    pub(super) fn room_aboard(&self, boat: UnitId) -> i32 {
        let (rules, profile) = (&self.chart().boats, self.profile(boat));
        let holds = if profile.troop.class == Class::Launch {
            rules.launch_holds
        } else {
            rules.canoe_holds * profile.count
        };
        i32::from(holds) - self.passengers(boat).map(|unit| self.heads(unit)).sum::<u32>() as i32
    }

    pub(super) fn is_overloaded(&self, boat: UnitId) -> bool {
        self.room_aboard(boat) < 0 || self.passengers(boat).count() > MOST_PASSENGERS
    }

    pub(super) fn class_aboard(&self, boat: UnitId) -> u8 {
        match self.troop(boat).class {
            Class::Launch => 2 + u8::from(self.passengers(boat).all(|unit| self.state[unit].prone)),
            _ => 1,
        }
    }

    /// The firm ground nearest to a boat's side or end, if it lies at a bank.
    pub(super) fn bank(&self, boat: &Footprint) -> Option<Point> {
        self.banks(boat).next()
    }

    /// The places where one can step ashore from a boat, with no palisade in the way.
    fn banks(&self, boat: &Footprint) -> impl Iterator<Item = Point> {
        let (table, land) = (self.table(), self.afoot());
        let ways = [(1, 0), (-1, 0), (0, 2), (0, -2), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let reach = self.chart().ground.alongside;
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
                && !self.fixed.ground.is_fenced(boat.centre, point)
        })
    }

    /// Those of them to which the enemy leaves a body in a boat a way.
    fn open_banks(&self, unit: UnitId) -> impl Iterator<Item = Point> {
        let hull = &self.state[unit].footprint;
        self.banks(hull).filter(move |&bank| !self.is_barred(unit, hull.nearest(bank), bank))
    }

    /// Where a body's move is measured from.
    #[inline]
    pub(super) fn origin(&self, unit: UnitId) -> Result<Point, Refusal> {
        let body = &self.state[unit];
        if body.lift.is_some() {
            self.open_banks(unit).next().or_else(|| self.bank(&body.footprint)).ok_or(NO_BANK)
        } else {
            Ok(body.footprint.centre)
        }
    }

    pub(super) fn may_sail(&self, boat: UnitId) -> Result<(), Refusal> {
        let (body, mut crew) = (&self.state[boat], self.passengers(boat));
        if self.troop(boat).class == Class::Launch {
            NO_FUEL.when(body.logs == 0)?;
            DISABLED.when(body.damage > 0)?;
            NO_SAILOR.when(!crew.any(|unit| {
                self.troop(unit).class == Class::Sailors && self.side(unit) == self.side(boat)
            }))?;
        } else {
            NO_CREW.when(crew.next().is_none())?;
        }
        FIGHTING.when(self.passengers(boat).any(|unit| self.state[unit].engaged))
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

    /// The chance that a boat moves when it is told to.
    pub(super) fn steam(&self, boat: UnitId) -> f32 {
        let chance = f32::from(self.state[boat].logs) / f32::from(self.chart().boats.fuel_die);
        if self.troop(boat).class == Class::Launch { chance.min(1.0) } else { 1.0 }
    }

    pub(super) fn sail(&mut self, march: &March, umpire: &mut Umpire) -> Result<(), Throw> {
        let &March { unit: boat, start, formation, .. } = march;
        let logs = self.state[boat].logs.min(100) as i8;
        if self.troop(boat).class == Class::Launch && !self.test(boat, Test::Steam, logs, umpire)? {
            return Ok(());
        }
        let (reach, _) = self.throw_for(boat, &march.stride, umpire)?;
        for body in self.state.units.iter_mut().filter(|body| body.lift == Some(boat)) {
            body.idle = 0;
        }
        let wanted = march.path.cut(start, reach);
        let (path, footprint) =
            self.halt(march, wanted).unwrap_or((Path::to(start), self.state[boat].footprint));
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
        self.search(boat, start, &path, umpire);
        self.carry_clear(boat, umpire);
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

    /// Whether there would be a place in `boat` for a body, were it alongside.
    pub(super) fn may_board(&self, unit: UnitId, boat: UnitId) -> Result<(), Refusal> {
        let own = |boat| self.side(boat) == self.side(unit);
        NO_SUCH_BOAT.when(
            !self.fixed.boats.contains(&boat)
                || (self.troop(boat).class == Class::Canoe && !own(boat)),
        )?;
        NOT_ON_FOOT
            .when(!self.troop(unit).is_infantry() && self.troop(unit).class != Class::Nurse)?;
        ALREADY_ABOARD.when(self.state[unit].lift == Some(boat))?;
        ENEMY_ABOARD.when(self.passengers(boat).any(|other| !own(other)))?;
        FIGHTING.when(self.passengers(boat).any(|other| self.state[other].engaged))?;
        let body = &self.state[unit];
        let heads = if self.troop(unit).is_regular() {
            self.heads(unit)
        } else {
            body.strength.total().into()
        };
        NO_ROOM.when(
            heads as i32 > self.room_aboard(boat)
                || self.passengers(boat).count() >= MOST_PASSENGERS,
        )
    }

    /// Alongside, and with no palisade between.
    fn is_at_gunwale(&self, unit: UnitId, boat: UnitId) -> bool {
        let (here, hull) = (self.centre(unit), &self.state[boat].footprint);
        self.is_alongside(unit, boat) && !self.fixed.ground.is_fenced(here, hull.nearest(here))
    }

    /// The move that takes a body toward a boat, unless it is alongside already.
    pub(super) fn judge_board(&self, unit: UnitId, boat: UnitId) -> Result<Option<March>, Refusal> {
        self.may_board(unit, boat)?;
        let body = &self.state[unit];
        if body.presence != Presence::Sheltered && self.is_at_gunwale(unit, boat) {
            return Ok(None);
        }
        let (start, hull) = (self.origin(unit)?, &self.state[boat].footprint);
        let gangway = self.bank(hull).ok_or(NO_BANK)?;
        let path = self.fare(unit).advance(start, gangway, Distance::inches(40));
        NO_WAY.when(path.end() == start || self.fare(unit).way(start, gangway).is_none())?;
        let facing = Facing::between(gangway, hull.nearest(gangway));
        self.judge_move(unit, path, facing, body.formation, How::default()).map(Some)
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
                    && self.is_at_gunwale(unit, boat)
            }
            None => self.obeys(unit, umpire)?,
        };
        if !enters || self.may_board(unit, boat).is_err() {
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
            self.leave_wounded(unit, umpire);
        }
        self.give_away(unit);
        let (footprint, body) = (self.state[boat].footprint, &mut self.state[unit]);
        (body.presence, body.lift, body.footprint) = (Presence::Aboard, Some(boat), footprint);
        (body.prone, body.gate, body.idle) = (false, None, 0);
        self.state[boat].moving = false;
        umpire.tell(OwnEvent::Boarded { unit, boat });
        self.stow_logs(unit, boat, umpire);
        self.note_embarking(unit);
        Ok(())
    }

    /// The caller then places the body.
    pub(super) fn go_ashore(&mut self, unit: UnitId, umpire: &mut Umpire) {
        if let Some(boat) = self.state[unit].lift.take() {
            self.state[boat].moving = false;
            umpire.tell(OwnEvent::Landed { unit, boat });
            self.shed_burdens(unit, umpire);
        }
    }

    /// Those beaten in a boat get ashore if they can, and are lost if they cannot.
    pub(super) fn abandon_ship(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let body = self.state[unit];
        if body.lift.is_none() {
            return;
        }
        let wanted = |bank| {
            self.footprint(unit, bank, Facing::between(body.footprint.centre, bank), body.formation)
        };
        let Some(room) =
            self.open_banks(unit).find_map(|bank| self.room_near(unit, wanted(bank), 8))
        else {
            return self.flee(unit, umpire);
        };
        self.go_ashore(unit, umpire);
        self.place(unit, room, body.formation);
        let (from, path) = (body.footprint.centre, Path::to(room.centre));
        umpire.tell(Event::moved(unit, from, path, room.facing, body.formation, false));
    }

    /// The launch that a steady body is in.
    fn launch_of(&self, unit: UnitId) -> Option<UnitId> {
        self.state[unit]
            .lift
            .filter(|&boat| self.troop(boat).class == Class::Launch && !self.state[unit].shaken)
    }

    pub(super) fn judge_sabotage(&self, unit: UnitId) -> Result<(), Refusal> {
        let theirs = |&launch: &UnitId| {
            self.side(launch) != self.side(unit) && !self.troop(unit).is_regular()
        };
        let launch = self.launch_of(unit).filter(theirs).ok_or(NO_SABOTEUR)?;
        WRECKED.when(self.state[launch].damage >= self.chart().boats.most_damage)
    }

    /// Each fit figure throws, while there is anything left to break.
    pub(super) fn sabotage(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        let Some(launch) = self.launch_of(unit) else { return Ok(()) };
        for _ in 0..self.state[unit].strength.total() {
            if self.state[launch].damage < self.chart().boats.most_damage
                && self.test(unit, Test::Sabotage, self.chart().boats.sabotage as i8, umpire)?
            {
                self.state[launch].damage += 1;
                umpire.tell(OwnEvent::Sabotaged {
                    unit,
                    launch,
                    damage: self.state[launch].damage,
                });
            }
        }
        Ok(())
    }

    pub(super) fn judge_repair(&self, unit: UnitId) -> Result<(), Refusal> {
        let damaged =
            |launch: UnitId| self.side(launch) == self.side(unit) && self.state[launch].damage > 0;
        NO_REPAIR.when(
            self.troop(unit).class != Class::Sailors || !self.launch_of(unit).is_some_and(damaged),
        )
    }

    /// Each fit sailor throws, while there is anything left to mend.
    pub(super) fn repair(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
        let Some(launch) = self.launch_of(unit) else { return Ok(()) };
        for _ in 0..self.state[unit].strength.total() {
            if self.state[launch].damage > 0
                && self.test(unit, Test::Repair, self.chart().boats.repair as i8, umpire)?
            {
                self.state[launch].damage -= 1;
                umpire.tell(OwnEvent::Repaired { unit, launch, damage: self.state[launch].damage });
            }
        }
        Ok(())
    }
}
