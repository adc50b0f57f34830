//! Hidden spearmen: hiding, being found, and springing an ambush (17).
//!
//! Whether a place is found depends on the place alone, never on who is in it. The enemy therefore
//! knows exactly which places are still suspect, and any way of filling them is a fair guess.

use super::crowd::Crowd;
use super::movement::March;
use super::state::{Body, Contact};
use super::{Cause, Event, Scruby};
use crate::bits::set_bits;
use crate::geometry::{Distance, Face, Facing, Footprint, Path, Point};
use crate::{Dice, Hiding, HidingPlace, Presence, Refusal, Rng, Side, Sink, Throw, UnitId};

const CANNOT_HIDE: Refusal = Refusal::new(17, "this unit may not hide");
const NO_SUCH_PLACE: Refusal = Refusal::new(17, "your side has no such hiding place");
const PLACE_TAKEN: Refusal = Refusal::new(17, "a hiding place holds only one unit");

/// The points of a path, half an inch apart, each with the path that leads to it.
fn stages(start: Point, path: &Path) -> impl Iterator<Item = Path> {
    let mut so_far: Option<Path> = None;
    path.legs(start).flat_map(move |(from, to)| {
        let extend = move |before: Option<Path>, end| {
            before.and_then(|path| path.then(end)).unwrap_or(Path::to(end))
        };
        let before = so_far.replace(extend(so_far, to));
        let steps = from.distance(to).0 / 50 + 1;
        (1..=steps)
            .map(move |step| extend(before, from + (to - from).scaled(step as f32 / steps as f32)))
    })
}

impl Scruby {
    pub(super) fn hiding_place(&self, place: u8) -> &HidingPlace {
        &self.fixed.board.hiding_places[usize::from(place)]
    }

    /// The places of `owner`'s that its enemy still suspects.
    #[inline]
    pub(super) fn suspects(&self, owner: Side) -> u64 {
        self.state.suspect & self.fixed.places[owner]
    }

    fn occupant(&self, place: u8) -> Option<UnitId> {
        self.ids_of(self.hiding_place(place).side)
            .find(|&unit| self.state[unit].place == Some(place))
    }

    pub(super) fn free_places(&self, unit: UnitId) -> impl Iterator<Item = u8> {
        let places = if self.muster(unit).may_hide { self.suspects(self.side(unit)) } else { 0 };
        set_bits(places).filter(|&place| self.occupant(place).is_none())
    }

    pub(super) fn judge_hide(&self, unit: UnitId, place: u8) -> Result<(), Refusal> {
        CANNOT_HIDE.when(!self.muster(unit).may_hide)?;
        NO_SUCH_PLACE.when(!set_bits(self.suspects(self.side(unit))).any(|own| own == place))?;
        PLACE_TAKEN.when(self.occupant(place).is_some())
    }

    /// A hidden unit takes up no ground, but its moves are measured from its place.
    pub(super) fn hide(&mut self, unit: UnitId, place: u8) {
        let at = self.hiding_place(place).at;
        let body = &mut self.state[unit];
        (body.presence, body.place, body.footprint.centre) = (Presence::Hidden, Some(place), at);
    }

    /// A body as `side` knows it.
    #[inline]
    pub(super) fn known_to(&self, side: Side, unit: UnitId) -> Body {
        let body = self.state[unit];
        if body.presence == Presence::Hidden && self.side(unit) != side {
            Body { place: None, footprint: body.footprint.at(Point::default()), ..body }
        } else {
            body
        }
    }

    /// Deals `owner`'s hidden units afresh among the places that its enemy still suspects.
    pub(super) fn hide_at_random(&mut self, owner: Side, rng: &mut Rng) {
        let mut free = self.suspects(owner);
        for unit in self.ids_of(owner) {
            if self.state[unit].presence == Presence::Hidden
                && let Some(place) = set_bits(free).nth(rng.below(free.count_ones() as usize))
            {
                free &= !(1 << place);
                self.hide(unit, place);
            }
        }
    }

    pub(super) fn emerge(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        if let Some(place) = self.state[unit].place.take() {
            self.state.suspect &= !(1 << place);
            events.emit(Event::Emerged { unit, place });
        }
    }

    /// The first stage of a move at which the unit is inside a hiding place.
    #[inline]
    fn entry(
        &self,
        place: u8,
        start: Point,
        path: &Path,
        shape: &Footprint,
    ) -> Option<(usize, Path)> {
        let &HidingPlace { at, radius, kind, .. } = self.hiding_place(place);
        let near =
            |(from, to)| at.within(at.nearest_on(from, to), radius + shape.radius() + Distance(5));
        if kind == Hiding::OffTable || !path.legs(start).any(near) {
            return None;
        }
        stages(start, path).enumerate().find(|(_, stage)| shape.at(stage.end()).within(at, radius))
    }

    /// Springs the first ambush that a move runs into, if any, and says whether it did.
    pub(super) fn walks_into_ambush(
        &mut self,
        march: &March,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<bool, Throw> {
        let (victim, from) = (march.unit, self.centre(march.unit));
        let manned = set_bits(self.suspects(!self.side(victim)))
            .filter(|&place| self.hiding_place(place).kind == Hiding::Ambush)
            .filter_map(|place| Some((self.entry(place, from, &march.path, &march.end)?, place)))
            .filter_map(|((stage, _), place)| Some((stage, place, self.occupant(place)?)));
        let Some((stage, place, unit)) = manned.min() else { return Ok(false) };

        // It halts where it entered or, if friends stand there, as soon before or after as it can.
        let (crowd, table) = (Crowd::everyone(self, victim), self.fixed.board.terrain.table());
        let clear = stages(from, &march.path)
            .enumerate()
            .filter(|(_, path)| crowd.has_room(&march.end.at(path.end()), table));
        let path = clear
            .min_by_key(|(number, _)| number.abs_diff(stage))
            .map_or(march.path, |(_, path)| path);
        let (facing, formation) = (march.end.facing, march.formation);
        self.place(victim, march.end.at(path.end()), formation);
        events.emit(Event::Moved { unit: victim, from, path, facing, formation });
        self.spring(unit, place, victim, dice, events)?;
        self.look_along(victim, from, &path, events);
        Ok(true)
    }

    /// The ambushers fall on the nearest face that has room on their side of any river, and strike
    /// before anything else.
    fn spring(
        &mut self,
        unit: UnitId,
        place: u8,
        victim: UnitId,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), Throw> {
        let (ambushers, target) = (self.state[unit], self.state[victim].footprint);
        let (crowd, table) = (Crowd::everyone(self, unit), self.fixed.board.terrain.table());
        let faces = [
            target.face_toward(self.centre(unit)),
            Face::Front,
            Face::Right,
            Face::Left,
            Face::Rear,
        ];
        let berth = faces.into_iter().find_map(|face| {
            let mut berths = ambushers.footprint.berths(&target, face);
            let dry = |to| self.going(unit).cost(self.centre(unit), &Path::to(to)).is_some();
            Some((berths.find(|berth| crowd.has_room(berth, table) && dry(berth.centre))?, face))
        });
        let Some((berth, face)) = berth else {
            self.search(place, target.centre, events);
            return Ok(());
        };
        self.state.suspect &= !(1 << place);
        self.place(unit, berth, ambushers.formation);
        events.emit(Event::Ambushed { unit, place, victim, at: berth.centre });
        self.engage(Contact { attacker: unit, defender: victim, face });
        (self.state[unit].locked, self.state[victim].locked, self.state[unit].done) =
            (true, true, true);
        self.strike(self.attacker(unit), self.defender(victim, face), Cause::Ambush, events);
        self.inflict(Cause::Ambush, dice, events)?;
        self.state.attacks.clear();
        self.look_round(unit, events);
        Ok(())
    }

    /// Searches the places that a unit has passed through, and those that it can now see.
    #[inline]
    pub(super) fn look_along(
        &mut self,
        unit: UnitId,
        start: Point,
        path: &Path,
        events: &mut impl Sink<Event>,
    ) {
        let enemy = !self.side(unit);
        for place in set_bits(self.suspects(enemy)) {
            let body = &self.state[unit];
            if !body.on_table() || self.suspects(enemy) & 1 << place == 0 {
                continue;
            }
            let (footprint, &HidingPlace { kind, at, .. }) =
                (body.footprint, self.hiding_place(place));
            if self.entry(place, start, path, &footprint).is_some()
                || (kind == Hiding::BehindHill
                    && self.fixed.board.terrain.sees(footprint.centre, at))
            {
                self.search(place, footprint.centre, events);
            }
        }
    }

    /// As [`look_along`](Self::look_along), for a unit that has been set down where it is.
    pub(super) fn look_round(&mut self, unit: UnitId, events: &mut impl Sink<Event>) {
        let at = self.centre(unit);
        self.look_along(unit, at, &Path::to(at), events);
    }

    /// Lays a place open. Anyone in it is put on the table, facing the `finder`.
    fn search(&mut self, place: u8, finder: Point, events: &mut impl Sink<Event>) {
        self.state.suspect &= !(1 << place);
        let Some(unit) = self.occupant(place) else {
            return events.emit(Event::Searched { place });
        };
        let Body { footprint, formation, .. } = self.state[unit];
        let wanted = Footprint { facing: Facing::between(footprint.centre, finder), ..footprint };
        let room = Crowd::everyone(self, unit).room_on_table(wanted);
        events.emit(Event::Found { unit, place, at: room.unwrap_or(wanted).centre });
        if let Some(room) = room {
            self.place(unit, room, formation);
            self.look_round(unit, events);
        } else {
            self.remove(unit);
            events.emit(Event::StayedAway { unit });
        }
    }
}
