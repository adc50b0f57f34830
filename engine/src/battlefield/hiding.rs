//! Hiding, and what each side knows of it.
//!
//! A hidden unit keeps the sites where its enemy must still reckon with it. They shrink wherever the
//! enemy has looked, and spread when it creeps. When a unit is found is each rule set's business.

use super::{Battle, Event, Formation, Parts, Secret, Site, Suspicion, Trail, Umpire, Unit};
use crate::bits::set_bits;
use crate::geometry::{Base, Facing, Footprint, Point};
use crate::story::Progress;
use crate::{HidingPlace, Presence, Refusal, Side, UnitId};

/// A rule set's own secrets.
pub trait Concealing: Parts {
    /// Wipes out what else the enemy does not know of a hidden unit.
    #[inline]
    fn conceal(_status: &mut Self::Status) {}

    /// What a side is told of an event, given which units are the `enemy`'s.
    fn witness(event: Self::Event, _enemy: impl Fn(UnitId) -> bool) -> Option<Self::Event> {
        Some(event)
    }

    /// Whether an event brings a secret into the open.
    fn reveals(_event: &Self::Event) -> bool {
        false
    }
}

impl<R: Concealing> Battle<R> {
    /// A unit as `side` knows it.
    #[inline]
    pub fn known_to(&self, side: Side, unit: UnitId) -> Unit<R> {
        let mut body = self.state[unit];
        if !body.is_hidden() {
            return body;
        }
        if self.side(unit) == side {
            body.secret.revise(|known| known.unseen = 0);
            return body;
        }
        body.footprint.centre = Point::default();
        body.secret.revise(|known| known.place = None);
        if !self.is_troops(unit) {
            body.footprint.facing = Facing::NORTH;
        }
        R::conceal(&mut body.own);
        body
    }

    /// Wipes out all that `side` does not know.
    pub(super) fn forget_secrets(&mut self, side: Side) {
        for unit in self.ids() {
            if self.state[unit].is_hidden() {
                self.state[unit] = self.known_to(side, unit);
            }
        }
        let Some(tale) = &mut self.state.tale else { return };
        tale.events.retain_mut(|progress| {
            let event = &self.fixed.story.events[usize::from(progress.event)];
            progress.tries *= u8::from(event.is_thrown_before(side));
            progress.coming.take_if(|_| event.arrival().is_some_and(|it| it.side != side));
            *progress != Progress { event: progress.event, ..Progress::default() }
        });
    }

    pub(super) fn witnessed(&self, event: Event<R::Event>, side: Side) -> Option<Event<R::Event>> {
        let incident = |number: u8| self.fixed.story.events.get(usize::from(number));
        match event {
            Event::Tried { number, .. } => {
                incident(number)?.is_thrown_before(side).then_some(event)
            }
            Event::Mustered { number, .. } => {
                (incident(number)?.arrival()?.side == side).then_some(event)
            }
            Event::Hid { unit, .. } if !self.owns(side, unit) => {
                Some(Event::Hid { unit, place: None, at: None })
            }
            Event::Own(own) => R::witness(own, |unit| !self.owns(side, unit)).map(Event::Own),
            public => Some(public),
        }
    }
}

impl<R: Parts> Battle<R> {
    /// A side's hidden units and stores.
    #[inline]
    pub fn hidden_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit<R>)> + Clone {
        let ids = self.fixed.sides[side].clone();
        let units = &self.state.units[usize::from(ids.start)..usize::from(ids.end)];
        ids.map(UnitId).zip(units).filter(|(_, unit)| unit.is_hidden())
    }

    /// The scenario's hiding place of this number.
    pub fn hiding_place(&self, place: u8) -> &HidingPlace {
        &self.fixed.board.hiding_places[usize::from(place)]
    }

    /// Whoever is in it.
    pub fn occupant(&self, place: u8) -> Option<UnitId> {
        let mut hidden = self.hidden_of(self.hiding_place(place).side);
        hidden.find(|(_, unit)| unit.secret.place() == Some(place)).map(|(unit, _)| unit)
    }

    /// The hiding places that are open to a unit in set-up.
    pub fn free_places(&self, unit: UnitId) -> impl Iterator<Item = u8> {
        let places =
            if self.profile(unit).may_hide { self.fixed.sites.places[self.side(unit)] } else { 0 };
        set_bits(places).filter(|&place| self.occupant(place).is_none())
    }

    /// Judges an order to hide in one.
    pub fn judge_hide(&self, unit: UnitId, place: u8) -> Result<(), Refusal> {
        let refusal = |reason| Refusal::new(self.edition().clauses.hiding, reason);
        let own = set_bits(self.fixed.sites.places[self.side(unit)]).any(|own| own == place);
        refusal("this unit may not hide").when(!self.profile(unit).may_hide)?;
        refusal("your side has no such hiding place").when(!own)?;
        refusal("a hiding place holds only one unit").when(self.occupant(place).is_some())
    }

    /// Carries it out.
    pub fn hide_in(&mut self, unit: UnitId, place: u8, umpire: &mut Umpire<R::Event>) {
        let (at, sites) = (self.hiding_place(place).at, self.fixed.sites.places[self.side(unit)]);
        let body = &mut self.state[unit];
        (body.presence, body.footprint.centre) = (Presence::Hidden, at);
        body.secret =
            Secret::Suspicion(Suspicion { sites, place: Some(place), ..Suspicion::default() });
        umpire.tell(Event::Hid { unit, place: Some(place), at: None });
    }

    /// Hides a unit where it stands. If the enemy has `seen` it there, it leaves a trail; if not, it may
    /// be at any of its sites.
    pub fn hide_here(&mut self, unit: UnitId, seen: bool, umpire: &mut Umpire<R::Event>) {
        let (at, sites) = (self.centre(unit), self.fixed.sites.every(unit));
        let body = &mut self.state[unit];
        body.presence = Presence::Hidden;
        body.secret = if seen {
            Secret::Trail(Trail { at, cold: false })
        } else {
            Secret::Suspicion(Suspicion { sites, ..Suspicion::default() })
        };
        umpire.tell(Event::Hid { unit, place: None, at: Some(at) });
    }

    /// Stands a unit on the table, for all to see.
    #[inline]
    pub fn place(&mut self, unit: UnitId, footprint: Footprint, formation: Formation) {
        self.give_away(unit);
        let body = &mut self.state[unit];
        (body.presence, body.footprint, body.formation) = (Presence::OnTable, footprint, formation);
    }

    /// A unit is about to show itself. If it never left its hiding place, nobody else began there.
    #[inline]
    pub fn give_away(&mut self, unit: UnitId) {
        if let Some(place) = std::mem::take(&mut self.state[unit].secret).place() {
            for other in self.ids_of(self.side(unit)) {
                self.state[other]
                    .secret
                    .revise(|known| known.sites &= !(u64::from(!known.crept) << place));
            }
        }
    }

    /// Notes that `owner` has nothing hidden at the sites that are now known to be `empty`. Only the
    /// groups that a search `concerns`, by a unit of theirs and a box round them, are gone through. If the
    /// searcher is `unseen`, only its own side learns from it.
    #[inline]
    pub(crate) fn rule_out(
        &mut self,
        owner: Side,
        unseen: bool,
        concerns: impl Fn(&Self, UnitId, Base) -> bool,
        empty: impl Fn(&Self, UnitId, &Site) -> bool,
    ) {
        // Units of one group mostly come together, and share the answers.
        let (mut group, mut asked, mut found) = (usize::MAX, 0, 0);
        for unit in self.fixed.sides[owner].clone().map(UnitId) {
            let (sites, bits) = (&self.fixed.sites, self.state[unit].secret.suspicion().sites);
            if bits == 0 {
                continue;
            }
            if group != sites.number_of(unit) {
                let concerned = concerns(self, unit, sites.group(unit).bounds);
                (group, asked, found) =
                    (sites.number_of(unit), if concerned { 0 } else { u64::MAX }, 0);
            }
            let fresh = set_bits(bits & !asked).zip(sites.of(unit, bits & !asked));
            found = fresh.fold(found, |found, (bit, (_, site))| {
                found | u64::from(empty(self, unit, site)) << bit
            });
            asked |= bits;
            self.state[unit].secret.revise(|known| match unseen {
                true => known.unseen |= found & bits,
                false => (known.sites, known.unseen) = (bits & !found, known.unseen & !found),
            });
        }
    }

    /// The sites where `owner` may have troops hidden, for all that its enemy knows, with their numbers.
    /// One that several groups of units share may come more than once.
    #[inline]
    pub fn suspects(&self, owner: Side) -> impl Iterator<Item = (u16, &Site)> {
        let (sites, mut group, mut told) = (&self.fixed.sites, usize::MAX, 0);
        let hidden = self.units_of(owner).filter(|(_, unit)| unit.secret.untried() != 0);
        hidden.flat_map(move |(unit, body)| {
            if std::mem::replace(&mut group, sites.number_of(unit)) != group {
                told = 0;
            }
            let fresh = body.secret.untried() & !told;
            told |= fresh;
            sites.of(unit, fresh)
        })
    }

    /// A bit for each of `owner`'s hiding places where it may.
    #[inline]
    pub fn suspected_places(&self, owner: Side) -> u64 {
        match self.fixed.sites.places[owner] {
            0 => 0,
            places => {
                self.units_of(owner).fold(0, |bits, (_, unit)| bits | unit.secret.untried())
                    & places
            }
        }
    }

    /// The ground where `owner`'s units are known to have hidden, unless it has been searched.
    #[inline]
    pub fn trails(&self, owner: Side) -> impl Iterator<Item = (UnitId, Footprint)> {
        self.units_of(owner).filter_map(|(unit, body)| {
            body.secret
                .trail()
                .filter(|trail| !trail.cold)
                .map(|trail| (unit, body.footprint.at(trail.at)))
        })
    }
}
