//! Fire: who bears, the class of the target, and the throw (6, 9, 24, 28, 33, 45, 49, 50).

use super::chart::Chart;
use super::event::{OwnEvent, Test};
use super::morale::SHAKEN;
use super::order::Part;
use super::parts::{Body, Sword, Umpire};
use super::state::Volley;
use super::throws::FIRE;
use super::troops::{Class, People, Troop, Weapon};
use super::{ammunition, formation, hidden, targets, throws, wounded};
use crate::battlefield::Formation;
use crate::geometry::{Distance, Face, Facing, Footprint};
use crate::mechanisms::hits::Faces;
use crate::{Presence, Refusal, Throw, UnitId};

const UNARMED: Refusal = Refusal::new(6, "these troops have nothing to fire");
const NO_HANDS: Refusal = Refusal::new(8, "every figure is carrying something");
const NO_AMMUNITION: Refusal = Refusal::new(42, "it has no ammunition left");
const HAS_FIRED: Refusal =
    Refusal::untimely(2, "those figures have fired or charged, and must wait");
const JAMMED: Refusal = Refusal::new(9, "the gun is jammed");
const NOT_JAMMED: Refusal = Refusal::new(9, "it is not jammed");
const LIMBERED: Refusal = Refusal::new(4, "a gun that has made a full move cannot fire");
const AT_GATE: Refusal = Refusal::new(51, "those who hold a gate do nothing else");
const IN_STATION: Refusal = Refusal::new(52, "nobody fires from the station");
const LYING_ABOARD: Refusal = Refusal::new(45, "those who lie in a launch cannot fire");
const IN_MELEE: Refusal = Refusal::new(35, "troops locked in close combat cannot be fired on");
const OUT_OF_RANGE: Refusal = Refusal::new(6, "the target is out of range");
const OUT_OF_ARC: Refusal = Refusal::new(6, "the target is outside the arc of fire");
const UNSEEN: Refusal = Refusal::new(49, "a hill, trees or a building hide the target");
const MASKED: Refusal = Refusal::new(6, "friends or a launch are in the line of fire");

const EVERY_FACE: u8 = 0b1111;

/// A handful of D20 that all hit on the same number.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shots {
    pub(super) dice: u8,
    pub(super) needs: u8,
}

impl Shots {
    #[inline]
    pub(super) fn mean(self) -> f32 {
        f32::from(self.dice) * f32::from(self.needs) / 20.0
    }
}

/// A legal volley.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub(super) unit: UnitId,
    pub(super) target: UnitId,
    /// The bits of the faces that it uses up.
    faces: u8,
    /// From 0.
    pub(super) class: u8,
    pub(super) main: Shots,
    pub(super) pistols: Shots,
}

impl Aim {
    #[inline]
    pub(super) fn mean(&self) -> f32 {
        self.main.mean() + self.pistols.mean()
    }
}

impl Chart {
    /// The class of target, from 0, that troops are for the way they stand.
    #[inline]
    pub(super) fn class_of(formation: Formation, prone: bool) -> u8 {
        if prone { 2 } else { u8::from(formation == Formation::Open) }
    }

    #[inline]
    pub(super) fn range(&self, troop: &Troop, weapon: Weapon, hurried: bool) -> Distance {
        let [near, far] = self.bands(troop, weapon);
        if hurried && weapon == Weapon::Jezail { near.range } else { near.range.max(far.range) }
    }

    /// The dice that this many figures throw at a target within their range.
    #[inline]
    pub(super) fn shots(
        &self,
        troop: &Troop,
        weapon: Weapon,
        marksmen: bool,
        figures: u8,
        range: Distance,
        class: u8,
    ) -> Shots {
        let [near, far] = self.bands(troop, weapon);
        let needs = if range <= near.range { near } else { far }.hits[usize::from(class)];
        let poor = troop.people == People::Arab && self.house.arab_fire && !marksmen;
        Shots {
            dice: figures * if troop.class == Class::Gun { self.fire.gunner_dice } else { 1 },
            needs: needs.saturating_sub(if poor { self.fire.arab_penalty } else { 0 }),
        }
    }
}

/// Those with a hand free: figures with the unit's weapon, and leaders with pistols.
#[inline]
fn shooters(game: &Sword, unit: UnitId) -> (u8, u8) {
    let (body, troop) = (&game.state[unit], game.troop(unit));
    let free = body.strength.soldiers().min(wounded::free_hands(game, unit));
    let officers = troop.is_regular() && matches!(troop.class, Class::Foot | Class::Horse);
    let pistols = if officers { body.strength.leaders.min(free) } else { 0 };
    (free - pistols, pistols)
}

/// Whether a body could fire at anything. Gives its weapon.
#[inline]
fn may_fire(game: &Sword, unit: UnitId) -> Result<Weapon, Refusal> {
    let body = &game.state[unit];
    let weapon = game.profile(unit).weapon.ok_or(UNARMED)?;
    HAS_FIRED.when(body.fired == EVERY_FACE)?;
    SHAKEN.when(body.shaken)?;
    JAMMED.when(body.jammed)?;
    LIMBERED.when(body.hurried && game.troop(unit).class == Class::Gun)?;
    AT_GATE.when(body.gate.is_some())?;
    IN_STATION.when(body.presence == Presence::Sheltered)?;
    LYING_ABOARD.when(body.prone && body.lift.is_some())?;
    NO_AMMUNITION.when(!ammunition::has_ammunition(game, unit))?;
    game.judge_ammunition(unit)?;
    NO_HANDS.when(shooters(game, unit) == (0, 0)).map(|()| weapon)
}

/// Whether a body must be asked what it fires at. A hidden one always is, or the enemy would
/// learn something from its silence.
#[inline]
pub(super) fn has_a_shot(game: &Sword, unit: UnitId) -> bool {
    let body = &game.state[unit];
    if body.is_hidden() || (body.jammed && !body.shaken) {
        return game.profile(unit).weapon.is_some();
    }
    !body.engaged && aims(game, unit).next().is_some()
}

/// Every legal volley of a body's.
#[inline]
pub(super) fn aims(game: &Sword, unit: UnitId) -> impl Iterator<Item = Aim> {
    let weapon = may_fire(game, unit).ok();
    let here = &game.state[unit].footprint;
    let reach = weapon.map_or(Distance::ZERO, |weapon| {
        game.chart().range(game.troop(unit), weapon, false) + here.radius()
    });
    let near = move |body: &Body| {
        here.centre.within(body.footprint.centre, reach + body.footprint.radius())
            || !game.state.rulings.is_empty()
    };
    let targets = weapon
        .into_iter()
        .flat_map(move |weapon| targets::targets(game, unit).map(move |target| (weapon, target)));
    targets
        .filter(move |&(_, target)| near(&game.state[target]))
        .filter_map(move |(weapon, target)| aim(game, unit, weapon, target).ok())
}

#[inline]
pub(super) fn judge_fire(game: &Sword, unit: UnitId, target: UnitId) -> Result<Aim, Refusal> {
    game.judge_enemy(unit, target)?;
    aim(game, unit, may_fire(game, unit)?, target)
}

/// Scouts, small parties and those in boats fire in any direction.
#[inline]
pub(super) fn fires_all_round(game: &Sword, unit: UnitId) -> bool {
    game.state[unit].lift.is_some()
        || matches!(game.profile(unit).part, Some(Part::Scouts | Part::Party))
}

#[inline]
fn aim(game: &Sword, unit: UnitId, weapon: Weapon, target: UnitId) -> Result<Aim, Refusal> {
    let (body, theirs) = (&game.state[unit], &game.state[target].footprint);
    IN_MELEE.when(game.state[target].engaged)?;
    let mut ours = body.footprint;
    if body.is_hidden() {
        ours.facing = Facing::between(ours.centre, theirs.centre);
    }
    let muzzle = ours.nearest(theirs.centre);
    let rulings = &game.state.rulings;
    let range =
        rulings.range(ours.centre, theirs.centre).unwrap_or_else(|| theirs.distance(muzzle));
    let (longest, mut banded) = (game.chart().range(game.troop(unit), weapon, body.hurried), range);
    if let Err(refusal) = OUT_OF_RANGE.when_over(range, longest) {
        rulings.waive(unit)(refusal)?;
        banded = longest;
    }
    let face = if body.formation == Formation::Square {
        ours.face_toward(theirs.centre)
    } else {
        Face::Front
    };
    let files = if fires_all_round(game, unit) {
        u8::MAX
    } else {
        targets::files_bearing(game, unit, &ours.fronting(face), theirs)
    };
    OUT_OF_ARC.when(files == 0).or_else(rulings.waive(unit))?;
    let files = if files == 0 { u8::MAX } else { files };
    let sight = rulings.sight(ours.centre, theirs.centre);
    let seen = sight.unwrap_or_else(|| targets::has_sight(game, ours.centre, theirs.centre, range));
    UNSEEN.when(!seen).or_else(rulings.waive(unit))?;
    MASKED
        .when(sight.is_none() && targets::is_masked(game, unit, muzzle, target))
        .or_else(rulings.waive(unit))?;
    let aim = volley(
        game,
        unit,
        weapon,
        target,
        (face, files),
        banded,
        targets::class(game, &ours, target),
    );
    HAS_FIRED.when(body.fired & aim.faces != 0)?;
    if aim.main.dice + aim.pistols.dice == 0 { Err(NO_HANDS) } else { Ok(aim) }
}

/// The fire of a body as a charge closes on this `face` of it, or its spears as it closes.
pub(super) fn closing_aim(
    game: &Sword,
    unit: UnitId,
    target: UnitId,
    face: Face,
    class: u8,
) -> Option<Aim> {
    let body = &game.state[unit];
    let faced =
        face == Face::Front || body.formation == Formation::Square || fires_all_round(game, unit);
    let weapon = may_fire(game, unit).ok().filter(|_| faced && !body.engaged)?;
    let aim = volley(game, unit, weapon, target, (face, u8::MAX), Distance::ZERO, class);
    (body.fired & aim.faces == 0 && aim.main.dice + aim.pistols.dice > 0).then_some(aim)
}

/// The figures that could fire to the front of a body in `formation`, covering `footprint`.
#[inline]
pub(super) fn front_ranks(
    game: &Sword,
    unit: UnitId,
    footprint: &Footprint,
    formation: Formation,
    (face, files): (Face, u8),
) -> u8 {
    let (figures, _) = shooters(game, unit);
    if fires_all_round(game, unit) || game.troop(unit).class == Class::Gun {
        return figures;
    }
    let files =
        formation::files(game, unit, &footprint.fronting(face), formation).0.min(files.into());
    let places = files * if formation == Formation::Open { 1 } else { 2 };
    let figures = if formation == Formation::Square {
        game.chart().face_of_square(figures, face)
    } else {
        figures
    };
    places.min(figures.into()) as u8
}

#[inline]
fn volley(
    game: &Sword,
    unit: UnitId,
    weapon: Weapon,
    target: UnitId,
    bearing: (Face, u8),
    range: Distance,
    class: u8,
) -> Aim {
    let (chart, body, profile) = (game.chart(), &game.state[unit], game.profile(unit));
    let square = body.formation == Formation::Square && !fires_all_round(game, unit);
    let figures = front_ranks(game, unit, &body.footprint, body.formation, bearing);
    let near = range <= chart.range(&profile.troop, Weapon::Pistol, false) && body.fired == 0;
    let shots = |weapon, figures| {
        chart.shots(&profile.troop, weapon, profile.marksmen, figures, range, class)
    };
    Aim {
        unit,
        target,
        faces: if square { 1 << bearing.0 as u8 } else { EVERY_FACE },
        class,
        main: shots(weapon, figures),
        pistols: if near {
            shots(Weapon::Pistol, shooters(game, unit).1)
        } else {
            Shots::default()
        },
    }
}

/// An order to fire.
pub(super) fn fire(game: &mut Sword, aim: Aim, umpire: &mut Umpire) -> Result<(), Throw> {
    hidden::show(game, aim.unit, game.centre(aim.target), umpire);
    if game.state[aim.unit].in_play() {
        shoot(game, aim, umpire)?;
        game.state[aim.unit].done = game.state[aim.unit].fired == EVERY_FACE;
    }
    Ok(())
}

/// Throws for a volley. Its cards are drawn afterwards, so two volleys can be simultaneous.
pub(super) fn shoot(game: &mut Sword, aim: Aim, umpire: &mut Umpire) -> Result<(), Throw> {
    let Aim { unit, target, main, pistols, class, .. } = aim;
    ammunition::spend_volley(game, unit, umpire)?;
    game.spend_ammunition(unit, umpire);
    game.state[unit].fired |= aim.faces;
    let (mut hits, mut twenties) = ([0; 2], 0);
    let weapons = [(main, false), (pistols, main.dice > 0)];
    for (hits, (shots, side_arms)) in
        hits.iter_mut().zip(weapons).filter(|(_, (shots, _))| shots.dice > 0)
    {
        let throw = Throw {
            hits_on: Some(shots.needs),
            side_arms,
            ..game.next_throw(unit, FIRE, 20, shots.dice)
        };
        let faces = Faces::throw(umpire.dice, throw)?;
        *hits = faces.count(1..=shots.needs);
        twenties += usize::from(faces.count(20..=20));
    }
    umpire.tell(OwnEvent::Fired {
        unit,
        target,
        dice: main.dice,
        pistols: pistols.dice,
        class: class + 1,
        needs: main.needs,
        hits: hits[0] + hits[1],
    });
    if game.profile(unit).weapon == Some(Weapon::MachineGun)
        && twenties >= game.chart().fire.jam_twenties.into()
    {
        game.state[unit].jammed = true;
        umpire.tell(OwnEvent::Jammed { unit });
    }
    if game.state[unit].lift.is_some() {
        game.state[unit].idle = game.state[unit].idle.max(main.dice + pistols.dice);
    }
    let plain = if game.chart().house.pistol_cards { 0 } else { hits[1] };
    let (by, at) = (game.side(unit), game.state[target].lift.unwrap_or(target));
    game.state.volleys.push(Volley { by, at, hits: hits[0] + hits[1] - plain, plain });
    Ok(())
}

/// A body that charges has no fire left for the turn.
pub(super) fn forgo_fire(game: &mut Sword, unit: UnitId) {
    game.state[unit].fired = EVERY_FACE;
}

pub(super) fn judge_unjam(game: &Sword, unit: UnitId) -> Result<(), Refusal> {
    NOT_JAMMED.when(!game.state[unit].jammed)?;
    SHAKEN.when(game.state[unit].shaken)
}

pub(super) fn unjam(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
    let cleared = throws::test(game, unit, Test::Unjam, game.chart().fire.unjam as i8, umpire)?;
    (game.state[unit].jammed, game.state[unit].done) = (!cleared, true);
    Ok(())
}
