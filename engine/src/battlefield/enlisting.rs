//! One entry of a side's `units`: the keys that all games share, and the unit that comes of them.

use super::{Deploying, Formation, Profile, Unit};
use crate::geometry::{Area, Facing, Point};
use crate::scenario::values::{area, bearing, flag, name, number, point, unit_type, whole, word};
use crate::scenario::{Given, Keyed, Keys, Place, Setting, Tables, UnitType};
use crate::story::Origin;
use crate::{Edition, Hiding, Presence, Side};
use std::ops::Deref;

/// The most stands or figures in one unit.
pub const MOST_STRENGTH: u8 = 60;

/// What a rule set's scenarios may list.
pub trait Enlisting: Deploying<Kind: Clone> {
    /// A built-in type of unit.
    type Type: Copy + 'static;
    /// The keys of a scenario's `[options]`, declared with [`keys!`](crate::keys), or `()`.
    type Options: Keyed;
    /// A unit's own keys, likewise.
    type UnitKeys: Keyed;

    /// The keys that its editions give a unit's strength by: see [`Edition::size_key`].
    const SIZE_KEYS: &'static [&'static str] = &["stands"];
    /// The most that a scenario may make one stand or figure pay.
    const MOST_POINTS: u8 = 100;
    /// The kinds of hiding place that it has.
    const HIDING: &'static [Hiding] = &[Hiding::Ambush];
    /// Whether a unit may begin with a passenger.
    const PASSENGERS: bool = false;
    /// The types that are not troops, each with the letter of its tags. They are numbered last.
    const STORES: &'static [(&'static str, &'static str)] = &[];
    /// Whether units that an entry counts are numbered even when it gives them no name.
    const NUMBERS_ALL: bool = true;

    /// Every built-in type, by name. The first can fight.
    fn types(edition: &'static Edition) -> impl Iterator<Item = (&'static str, Self::Type)>;

    /// Whether any unit of an edition can carry another, so that its authors are told of `carries`.
    fn has_passengers(_edition: &Edition) -> bool {
        Self::PASSENGERS
    }

    /// What players call one.
    fn title(name: &str, _kind: Self::Type) -> String {
        name.replace('-', " ")
    }

    /// The formations that it may take, the usual one first.
    fn formations(_kind: Self::Type) -> &'static [Formation] {
        Self::FORMATIONS
    }
}

/// The keys of a unit. It derefs to the rule set's own.
#[non_exhaustive]
pub struct UnitKeys<R: Enlisting> {
    pub(super) kind: Given<String>,
    pub(super) name: Given<String>,
    /// How many alike the entry stands for.
    pub count: Given<f64>,
    /// Its stands or figures.
    pub size: Given<f64>,
    pub(super) formation: Given<String>,
    /// Its fixed place.
    pub at: Given<Point>,
    facing: Given<Facing>,
    /// Where it sets up, if not in its side's zone.
    pub zone: Given<Area>,
    /// Whether it may use a hiding place.
    pub may_hide: bool,
    pub(super) carries: Given<String>,
    /// What each stand or figure pays the enemy.
    pub points: Given<u8>,
    own: R::UnitKeys,
}

impl<R: Enlisting> UnitKeys<R> {
    /// The built-in types that are not stores.
    pub(super) fn troop_types(
        edition: &'static Edition,
    ) -> impl Iterator<Item = (&'static str, R::Type)> {
        R::types(edition).filter(|(name, _)| R::STORES.iter().all(|store| store.0 != *name))
    }
}

impl<R: Enlisting> Keyed for UnitKeys<R> {
    #[rustfmt::skip]
    fn read(keys: &mut Keys) -> Self {
        let (types, passengers) = (unit_type().required(), unit_type());
        let formations = word(R::FORMATIONS.iter().map(|formation| formation.name()));
        Self {
            kind: keys.get("type", types, "What it is."),
            name: keys.get("name", name(), "What it is called."),
            count: keys.get("count", number(), "That many alike."),
            size: keys.get_one_of(R::SIZE_KEYS, number, "Up to 60: the usual number for its type unless given."),
            formation: keys.get_if(R::FACING, "formation", formations, "How it begins."),
            at: keys.get("at", point(), "A fixed place, rather than one that the player chooses."),
            facing: keys.get_if(R::FACING, "facing", bearing(), "A compass point, or degrees from north."),
            zone: keys.get("zone", area(), "Where it sets up or comes on, if not in its side's zone."),
            may_hide: keys.get_if(!R::HIDING.is_empty(), "may_hide", flag(false), "It may set up in a hiding place."),
            carries: keys.get_if(R::PASSENGERS, "carries", passengers, "The type of its passenger."),
            points: keys.get("points", whole(0..=R::MOST_POINTS), "What the enemy earns for each stand, figure or unit lost."),
            own: R::UnitKeys::read(keys),
        }
    }
}

impl<R: Enlisting> Deref for UnitKeys<R> {
    type Target = R::UnitKeys;

    fn deref(&self) -> &R::UnitKeys {
        &self.own
    }
}

/// One entry of a side's list, or its passenger, which has no keys.
#[non_exhaustive]
pub struct Entry<'a, 'file, R: Enlisting> {
    /// Whose it is.
    pub side: Side,
    /// Its type.
    pub kind: &'file UnitType<R::Type>,
    /// That of its passenger.
    pub passenger: Option<&'file UnitType<R::Type>>,
    /// What the file says of it.
    pub keys: &'file UnitKeys<R>,
    /// Where a fault in its keys, taken together, is reported.
    pub place: &'file Place,
    /// The table and the sides.
    pub setting: &'a Setting,
    /// The numbers in force.
    pub tables: &'a Tables,
}

impl<'file, R: Enlisting> Entry<'_, 'file, R> {
    /// Its stands or figures: `usual` unless given.
    pub fn size(&self, usual: u8) -> u8 {
        let (size, rules) = (&self.keys.size, self.setting.board.rules);
        if let Some(key) = rules.size_key.filter(|&key| size.is_given() && key != size.key()) {
            size.fault(format_args!("under `{}`, write this as `{key}`", rules.name));
        }
        self.keys.size.whole(1..=MOST_STRENGTH).unwrap_or(usual)
    }

    /// The unit, as the shared keys have it. `points` are what its type pays.
    pub fn recruit(&self, strength: R::Strength, points: u8, own: R::Kind) -> Recruit<'file, R> {
        let Self { side, kind, keys, place, .. } = *self;
        let (force, formations) = (&self.setting.board.sides[side], R::formations(kind.like));
        let formation = keys.formation.choose("formation", Formation::named(formations));
        let mut unit = Unit { strength, ..Unit::absent(formation.unwrap_or(formations[0])) };
        unit.presence = if keys.at.is_given() { Presence::OnTable } else { Presence::Waiting };
        unit.footprint.centre = keys.at.or(Point::default());
        unit.footprint.facing =
            if R::FACING { keys.facing.or(force.facing) } else { Facing::NORTH };
        let profile = Profile {
            side,
            title: kind.title.clone(),
            full: strength,
            points: keys.points.or(points),
            formations,
            gait: 0,
            zone: keys.zone.get().copied().or(force.zone),
            may_hide: keys.may_hide,
            own,
        };
        let name = keys.name.or(kind.title.clone());
        Recruit {
            name,
            type_name: kind.name.clone(),
            mark: String::new(),
            whole: None,
            origin: Origin::Listed,
            profile,
            unit,
            needs_place: true,
            keys,
            place,
        }
    }
}

/// A unit that is being enlisted.
#[non_exhaustive]
pub struct Recruit<'file, R: Enlisting> {
    /// What it is called.
    pub name: String,
    /// Its type, as a file has it.
    pub(super) type_name: String,
    /// Its tag, but for its side's letter.
    pub(super) mark: String,
    /// The unit that it may split from, if it is only a part.
    pub(super) whole: Option<crate::UnitId>,
    /// How it comes into the battle.
    pub(super) origin: Origin,
    /// What never changes about it.
    pub profile: Profile<R>,
    /// How it begins.
    pub unit: Unit<R>,
    /// Whether it must have a zone or a hiding place, if it is waiting to be set up.
    pub needs_place: bool,
    /// What the file says of it.
    pub keys: &'file UnitKeys<R>,
    /// Its entry in the file.
    pub place: &'file Place,
}

impl<R: Enlisting> Recruit<'_, R> {
    /// Makes it one that an event brings in, at a place that the event decides.
    pub(super) fn await_event(&mut self, origin: Origin) {
        let is_placed = self.keys.at.is_given() || self.keys.zone.is_given() || self.keys.may_hide;
        let fault =
            "troops who arrive come on in the event's zone; remove `at`, `zone` and `may_hide`";
        self.place.faults([(is_placed && matches!(origin, Origin::Arrives(_)), fault)]);
        (self.origin, self.profile.zone, self.profile.may_hide) = (origin, None, false);
        if self.unit.on_table() {
            self.unit.presence = Presence::Waiting;
        }
    }

    /// Whether it begins aboard another unit.
    pub fn is_passenger(&self) -> bool {
        self.unit.presence == Presence::Aboard
    }
}

impl<R: Enlisting> Clone for Recruit<'_, R> {
    fn clone(&self) -> Self {
        let (name, mark, profile) = (self.name.clone(), self.mark.clone(), self.profile.clone());
        Self { name, type_name: self.type_name.clone(), mark, profile, ..*self }
    }
}
