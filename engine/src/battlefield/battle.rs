//! A battle: what was fixed when its scenario loaded, what changes in play, and who is who.

use super::landscapes::Landscapes;
use super::{Formation, Parts, Profile, Sites, Unit};
use crate::bounded::{Bounded, share};
use crate::geometry::{Area, Face, Facing, Point};
use crate::ruling::InForce;
use crate::story::{Sky, Story, Tale};
use crate::terrain::{Going, Ground};
use crate::{Board, Edition, Presence, Purpose, Refusal, Side, TableValues, Throw, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut, Index, IndexMut, Not, Range};
use std::sync::Arc;

/// For any order after the end.
pub const GAME_OVER: Refusal = Refusal::new(0, "the game is over");
/// For an order to the enemy's unit.
pub const NOT_YOURS: Refusal = Refusal::new(0, "that unit is not yours to command");
/// For an attack on a friend, or on an enemy that cannot be seen.
pub const NO_SUCH_ENEMY: Refusal = Refusal::new(0, "there is no such enemy on the table");

/// All that is worked out when a scenario loads. Every clone of a game shares it.
#[derive(Debug)]
pub struct Fixed<R: Parts> {
    /// The table, the objectives and the sides.
    pub board: Board,
    /// Every number in force.
    pub tables: TableValues,
    /// What each square does.
    pub ground: Ground,
    /// The ground for each class of movers.
    pub goings: Vec<Going>,
    /// Where units may hide.
    pub sites: Sites,
    /// Each unit's profile.
    pub roster: Vec<Profile<R>>,
    /// The numbers of each side's units, and then of its stores.
    pub sides: [Range<u16>; 2],
    /// The same without the stores.
    pub troops: [Range<u16>; 2],
    /// Where menus offer to set up, in each zone of each side.
    pub(super) spots: Vec<(Side, Area, Vec<Point>)>,
    /// The events, the victories and the sides' orders.
    pub story: Arc<Story>,
    /// Each unit that waits for an event, as it will be when it comes.
    pub(super) awaited: Vec<(UnitId, Unit<R>)>,
    /// The rule set's own.
    pub own: R::Fixed,
}

impl<R: Parts> Fixed<R> {
    /// The `roster` lists the first side's units, then its stores, then the same for the second.
    pub fn new(
        board: Board,
        tables: TableValues,
        ground: Ground,
        goings: Vec<Going>,
        sites: Sites,
        roster: Vec<Profile<R>>,
        own: R::Fixed,
    ) -> Self {
        let first = roster.iter().filter(|profile| profile.side == Side::First).count() as u16;
        let sides = [0..first, first..roster.len() as u16];
        let troops = Side::BOTH
            .map(|side| sides[side].start..sides[side].end - board.sides[side].stores.len() as u16);
        // Where any cover hides a unit, the sites are offered in its place.
        let cover = if R::HIDES_ANYWHERE { &[] } else { ground.cover.all() };
        let positions = [cover, ground.crests.all()].concat();
        let mut spots = Vec::<(Side, Area, Vec<Point>)>::new();
        for (side, zone) in roster.iter().filter_map(|profile| Some((profile.side, profile.zone?)))
        {
            if !spots.iter().any(|known| (known.0, known.1) == (side, zone)) {
                spots.push((side, zone, board.spots(side, zone, &positions)));
            }
        }
        let (story, awaited) = Default::default();
        Self {
            board,
            tables,
            ground,
            goings,
            sites,
            roster,
            sides,
            troops,
            spots,
            story,
            awaited,
            own,
        }
    }
}

impl<R: Parts> Deref for Fixed<R> {
    type Target = R::Fixed;

    #[inline]
    fn deref(&self) -> &R::Fixed {
        &self.own
    }
}

/// An attacker's front against one face of a defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    /// The unit that made it.
    pub attacker: UnitId,
    /// The other.
    pub defender: UnitId,
    /// The defender's face.
    pub face: Face,
    /// There is a barrier between them.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub across: bool,
    /// How many of the two have yet to say whether they stay.
    #[serde(default)]
    pub wavering: u8,
}

impl Contact {
    /// One with nothing between them.
    pub fn new(attacker: UnitId, defender: UnitId, face: Face) -> Self {
        Self { attacker, defender, face, across: false, wavering: 0 }
    }

    /// The other party, if `unit` is one.
    #[inline]
    pub fn opponent_of(&self, unit: UnitId) -> Option<UnitId> {
        match [self.attacker, self.defender] {
            [own, other] | [other, own] if own == unit => Some(other),
            _ => None,
        }
    }
}

/// Everything that changes in play, as plain arrays. It derefs to the rule set's own part, and is
/// indexed by unit.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct State<R: Parts> {
    /// The turn, from 1; 0 during set-up.
    pub turn: u16,
    /// Each side's victory points.
    pub points: [i32; 2],
    /// The worth of each side's troops that are out of play, and not lost: brought off, or held back.
    #[serde(default)]
    pub spared: [u32; 2],
    /// The rule set's own.
    #[serde(flatten)]
    pub own: R::State,
    /// Who holds each objective.
    pub holders: Bounded<Option<Side>>,
    /// Every unit and store, in play or not.
    pub units: Bounded<Unit<R>>,
    /// Who is hand to hand with whom.
    pub contacts: Bounded<Contact>,
    /// The umpire's rulings that still hold.
    #[serde(default, skip_serializing_if = "InForce::is_empty")]
    pub rulings: InForce,
    /// What the light and the air do.
    #[serde(default, skip_serializing_if = "Sky::is_clear")]
    pub sky: Sky,
    /// The number of the victory that has ended the battle, and of the way in which it was won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<[u8; 2]>,
    /// How far the story has got, if there is one.
    #[serde(default, skip_serializing_if = "Tale::is_blank")]
    pub tale: Option<Box<Tale>>,
}

impl<R: Parts> Clone for State<R> {
    fn clone(&self) -> Self {
        let Self {
            turn,
            points,
            spared,
            own,
            holders,
            units,
            contacts,
            rulings,
            sky,
            verdict,
            tale,
        } = self;
        let (own, holders, units) = (own.clone(), holders.clone(), units.clone());
        Self {
            turn: *turn,
            points: *points,
            spared: *spared,
            own,
            holders,
            units,
            contacts: contacts.clone(),
            rulings: rulings.clone(),
            sky: *sky,
            verdict: *verdict,
            tale: tale.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            turn,
            points,
            spared,
            own,
            holders,
            units,
            contacts,
            rulings,
            sky,
            verdict,
            tale,
        } = source;
        (self.turn, self.points, self.spared) = (*turn, *points, *spared);
        self.own.clone_from(own);
        self.holders.clone_from(holders);
        self.units.clone_from(units);
        self.contacts.clone_from(contacts);
        self.rulings.clone_from(rulings);
        (self.sky, self.verdict) = (*sky, *verdict);
        self.tale.clone_from(tale);
    }
}

impl<R: Parts> Deref for State<R> {
    type Target = R::State;

    #[inline]
    fn deref(&self) -> &R::State {
        &self.own
    }
}

impl<R: Parts> DerefMut for State<R> {
    #[inline]
    fn deref_mut(&mut self) -> &mut R::State {
        &mut self.own
    }
}

impl<R: Parts> Index<UnitId> for State<R> {
    type Output = Unit<R>;

    #[inline]
    fn index(&self, unit: UnitId) -> &Unit<R> {
        &self.units[unit.index()]
    }
}

impl<R: Parts> IndexMut<UnitId> for State<R> {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Unit<R> {
        &mut self.units[unit.index()]
    }
}

/// A game under the rules `R`. Its fields are for those rules to work on.
#[derive(Debug)]
pub struct Battle<R: Parts> {
    /// What never changes, unless an event exchanges it for another.
    pub fixed: Arc<Fixed<R>>,
    /// What does.
    pub state: State<R>,
    /// Those others, if there are any.
    pub(super) landscapes: Option<Arc<Landscapes<R>>>,
}

impl<R: Parts> Clone for Battle<R> {
    fn clone(&self) -> Self {
        let (fixed, landscapes) = (Arc::clone(&self.fixed), self.landscapes.clone());
        Self { fixed, state: self.state.clone(), landscapes }
    }

    fn clone_from(&mut self, source: &Self) {
        share(&mut self.fixed, &source.fixed);
        self.state.clone_from(&source.state);
        match (&mut self.landscapes, &source.landscapes) {
            (Some(own), Some(other)) => share(own, other),
            (own, other) => own.clone_from(other),
        }
    }
}

impl<R: Parts> Battle<R> {
    /// A battle before set-up, with room for so many `contacts` at once.
    pub fn new(
        fixed: Fixed<R>,
        units: impl IntoIterator<Item = Unit<R>>,
        contacts: usize,
        own: R::State,
    ) -> Self {
        let (holders, units) = (fixed.board.first_holders(), Bounded::filled(units));
        let (contacts, rulings) = (Bounded::new(contacts), InForce::default());
        let tale = Tale::of(&fixed.story, fixed.roster.len());
        Self {
            landscapes: None,
            fixed: Arc::new(fixed),
            state: State {
                turn: 0,
                points: [0, 0],
                spared: [0, 0],
                own,
                holders,
                units,
                contacts,
                rulings,
                sky: Sky::default(),
                verdict: None,
                tale,
            },
        }
    }

    /// Its rule set.
    #[inline]
    pub fn edition(&self) -> &'static Edition {
        self.fixed.board.rules
    }

    /// What never changes about a unit.
    #[inline]
    pub fn profile(&self, unit: UnitId) -> &Profile<R> {
        &self.fixed.roster[unit.index()]
    }

    /// A unit's side.
    #[inline]
    pub fn side(&self, unit: UnitId) -> Side {
        self.profile(unit).side
    }

    /// A unit's centre.
    #[inline]
    pub fn centre(&self, unit: UnitId) -> Point {
        self.state[unit].footprint.centre
    }

    /// What so many of a unit's stands or figures are worth, where none counts for nothing.
    #[inline]
    pub fn worth(&self, unit: UnitId, size: u8) -> u32 {
        u32::from(size) * u32::from(self.profile(unit).points.max(1))
    }

    /// Whether a unit has yet to be brought in by an event.
    #[inline]
    pub fn is_awaited(&self, unit: UnitId) -> bool {
        self.state.tale.as_ref().is_some_and(|tale| {
            self.fixed.story.entrance(unit).is_some()
                && !tale.has_entered(self.fixed.board.whole_of(unit))
        })
    }

    /// The side that must decide, unless the rules or a victory have ended the game.
    #[inline]
    pub(super) fn decider(&self) -> Option<Side> {
        R::to_act(&self.state).filter(|_| self.state.verdict.is_none())
    }

    /// A unit's name and tag.
    pub fn name(&self, unit: UnitId) -> String {
        self.fixed.board.unit_name(unit)
    }

    /// The table's edges.
    #[inline]
    pub fn table(&self) -> Area {
        self.fixed.ground.table
    }

    /// Whether one point is seen from another, for the ground and the weather between them.
    #[inline]
    pub fn has_line_of_sight(&self, from: Point, to: Point) -> bool {
        self.state.sky.shows(|| from.distance(to)) && self.fixed.board.terrain.sees(from, to)
    }

    /// Whether a number, which may be any, is that of a unit or store of `side`'s.
    #[inline]
    pub fn owns(&self, side: Side, unit: UnitId) -> bool {
        self.fixed.sides[side].contains(&unit.0)
    }

    /// Whether it is one of the side to act.
    #[inline]
    pub fn is_commanded(&self, unit: UnitId) -> bool {
        self.decider().is_some_and(|side| self.owns(side, unit))
    }

    /// Whether a number, which may be any, is that of a unit and not of a store.
    #[inline]
    pub fn is_troops(&self, unit: UnitId) -> bool {
        self.fixed.troops.iter().any(|troops| troops.contains(&unit.0))
    }

    /// Gives the side to act, unless the game is over or `unit` is not its own.
    #[inline]
    pub fn judge_command(&self, unit: Option<UnitId>) -> Result<Side, Refusal> {
        let side = self.decider().ok_or(GAME_OVER)?;
        NOT_YOURS.when(unit.is_some_and(|unit| !self.owns(side, unit))).map(|()| side)
    }

    /// Every unit and store.
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<R> {
        (0..self.fixed.roster.len() as u16).map(UnitId)
    }

    /// A side's units, wherever they are.
    #[inline]
    pub fn ids_of(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone + use<R> {
        self.fixed.troops[side].clone().map(UnitId)
    }

    /// The same, each as it stands.
    #[inline]
    pub fn units_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit<R>)> + Clone {
        let Range { start, end } = self.fixed.troops[side];
        (start..end).map(UnitId).zip(&self.state.units[usize::from(start)..usize::from(end)])
    }

    /// Those that are on the table.
    #[inline]
    pub fn standing_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit<R>)> + Clone {
        self.units_of(side).filter(|(_, unit)| unit.on_table())
    }

    /// Whether the enemy can get at a unit. Passengers are open to attack unless their carrier takes
    /// them as its one load.
    #[inline]
    pub fn is_target(&self, unit: &Unit<R>) -> bool {
        let carried = |carrier: UnitId| self.state[carrier].lift.is_some();
        unit.is_exposed() && (unit.on_table() || !unit.lift.is_some_and(carried))
    }

    /// A side's units that its enemy can get at.
    #[inline]
    pub fn exposed_of(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit<R>)> + Clone {
        self.units_of(side).filter(|(_, unit)| self.is_target(unit))
    }

    /// Refuses a `target`, which may be any number, unless it is such an enemy of `unit`'s.
    #[inline]
    pub fn judge_enemy(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        let is_enemy = self.fixed.troops[!self.side(unit)].contains(&target.0);
        NO_SUCH_ENEMY.when(!is_enemy || !self.is_target(&self.state[target]))
    }

    /// The enemy of `unit` that is nearest to a point, centre to centre.
    #[inline]
    pub fn nearest_enemy(&self, unit: UnitId, point: Point) -> Option<UnitId> {
        let enemies = self.exposed_of(!self.side(unit));
        enemies.min_by_key(|(_, enemy)| point.distance_squared(enemy.at())).map(|(enemy, _)| enemy)
    }

    /// Puts a unit aboard a carrier, as its one load.
    pub fn embark(&mut self, carrier: UnitId, passenger: UnitId) {
        self.state[passenger].presence = Presence::Aboard;
        (self.state[passenger].lift, self.state[carrier].lift) = (Some(carrier), Some(passenger));
    }

    /// Those aboard a carrier.
    #[inline]
    pub fn passengers(&self, carrier: UnitId) -> impl Iterator<Item = UnitId> {
        let carries = self.state[carrier].presence != Presence::Aboard;
        self.ids().filter(move |&unit| self.state[unit].lift == Some(carrier) && carries)
    }

    /// The facing and formation that an order asks for, or else those that the unit has.
    #[inline]
    pub fn stance(
        &self,
        unit: UnitId,
        facing: Option<Facing>,
        formation: Option<Formation>,
    ) -> (Facing, Formation) {
        let Unit { footprint, formation: own, .. } = self.state[unit];
        let (facing, formation) = if R::FACING { (facing, formation) } else { (None, None) };
        (facing.unwrap_or(footprint.facing), formation.unwrap_or(own))
    }

    /// Refuses a formation that a unit cannot take.
    #[inline]
    pub fn judge_formation(&self, unit: UnitId, formation: Formation) -> Result<(), Refusal> {
        Refusal::new(self.edition().clauses.formations, "these troops have no such formation")
            .when(!self.profile(unit).formations.contains(&formation))
    }

    /// Puts two units hand to hand.
    pub fn engage(&mut self, contact: Contact) {
        self.state[contact.attacker].engaged = true;
        self.state[contact.defender].engaged = true;
        self.state.contacts.push(contact);
    }

    /// Ends `these` contacts, and frees those who have no other.
    pub fn release(&mut self, these: impl Fn(&Contact) -> bool) {
        let mark = |State { contacts, units, .. }: &mut State<R>, engaged| {
            let parties = contacts.iter().flat_map(|contact| [contact.attacker, contact.defender]);
            parties.for_each(|party| units[party.index()].engaged = engaged);
        };
        mark(&mut self.state, false);
        self.state.contacts.retain(|contact| !these(contact));
        mark(&mut self.state, true);
    }

    /// Those that a unit is hand to hand with.
    pub fn opponents(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        self.state.contacts.iter().filter_map(move |contact| contact.opponent_of(unit))
    }

    /// The enemy that a unit has charged, if it is still in contact.
    #[inline]
    pub fn quarry(&self, unit: UnitId) -> Option<UnitId> {
        self.state
            .contacts
            .iter()
            .find(|contact| contact.attacker == unit)
            .map(|contact| contact.defender)
    }

    /// Numbers a unit's next throw of so many `dice`.
    #[inline]
    pub fn next_throw(&mut self, unit: UnitId, purpose: Purpose, sides: u8, dice: u8) -> Throw {
        let (throw, count) =
            (Throw::new(purpose, self.state.turn, self.side(unit), sides), self.state[unit].throws);
        self.state[unit].throws = count.wrapping_add(1);
        Throw { unit: Some(unit), count, dice, ..throw }
    }
}
