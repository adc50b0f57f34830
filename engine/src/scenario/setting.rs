//! From a file's keys to its [`Board`]: the table, the terrain, the objectives and the sides.

use super::file::{FeatureKeys, File, Form, HidingKeys, ObjectiveKeys, SideKeys};
use super::values::written;
use super::{Given, Place};
use crate::geometry::{Area, Distance, Facing, Point};
use crate::terrain::{Feature, Shape, Terrain, TerrainKind};
use crate::{
    Board, DoctrineSettings, Edition, Force, Goal, Hiding, HidingPlace, Objective, Side, Source,
    names,
};

/// Any narrower, and a move could stride over it between two samples.
const NARROWEST_BAND: f64 = 1.5;
/// Any narrower, and no route would lead through.
const NARROWEST_GATE: Distance = Distance::inches(3);
/// What becomes of these in play is kept as bits.
const LIMITS: [(TerrainKind, usize); 3] =
    [(TerrainKind::Bridge, 8), (TerrainKind::Fort, 64), (TerrainKind::Gate, 16)];

/// Where and why a battle is fought, with the place in the file of each part.
pub struct Setting {
    /// What has been read. It has no units until they are enrolled.
    pub board: Board,
    /// The whole list of terrain. A check that needs some feature to be there waits until it is sound.
    pub terrain: Place,
    pub(crate) hiding_places: Place,
    features: Vec<Place>,
    pub(crate) objectives: Vec<Place>,
    /// Whether both sides have the names that their author meant.
    named: bool,
}

impl Setting {
    pub(crate) fn read<F: Form>(file: &File<F>, source: &Source, rules: &'static Edition) -> Self {
        let (table, listed) = (file.table.table().get(), file.sides.items());
        file.sides.faults([(
            listed.len() < 2 && file.sides.get().is_some(),
            "a scenario has exactly two `[[sides]]`",
        )]);
        let keys = [0, 1].map(|side| listed.get(side).and_then(Given::get));
        let mut sides = [force(keys[0], "First", table), force(keys[1], "Second", table)];
        if let [Some(_), Some(second)] = keys {
            let same = names::fold(&sides[0].name) == names::fold(&sides[1].name);
            second.name.faults([(same, "the two sides need different names")]);
        }
        if sides[0].letter == sides[1].letter || sides.iter().any(|side| side.letter == '?') {
            (sides[0].letter, sides[1].letter) = ('A', 'B');
        }
        let named = keys.iter().all(|keys| keys.is_some_and(|keys| keys.name.is_sound()));
        let (mut features, mut places) = (Vec::<Feature>::new(), Vec::new());
        for (keys, place) in file.terrain.each() {
            if let Some(feature) =
                feature(keys, place, &sides, named).filter(|new| fits(new, &features, place))
            {
                features.push(feature);
                places.push(place.clone());
            }
        }
        let name = file.name.or(String::new());
        let board = Board {
            title: file.title.or(name.clone()),
            name,
            briefing: file.briefing.or(String::new()),
            turns: file.turns.get().filter(|_| file.turns.is_sound()).map_or(200, |&turns| turns),
            terrain: Terrain::new(table, features),
            sides,
            objectives: Vec::new(),
            hiding_places: Vec::new(),
            millimetres: false,
            by_cards: false,
            turnless: false,
            units: Vec::new(),
            wholes: Vec::new(),
            types: Vec::new(),
            events: Vec::new(),
            has_story: false,
            rules,
            source: source.clone(),
        };
        let (terrain, hiding_places) =
            (Place::clone(&file.terrain), Place::clone(&file.hiding_places));
        let mut setting =
            Self { board, terrain, hiding_places, features: places, objectives: Vec::new(), named };
        for (keys, place) in file.objectives.each() {
            if let Some(objective) = setting.objective(keys, place) {
                setting.board.objectives.push(objective);
                setting.objectives.push(place.clone());
            }
        }
        for (keys, _) in file.hiding_places.each() {
            let place = setting.hiding_place(keys, file.table.is_sound());
            setting.board.hiding_places.extend(place);
        }
        crate::story::announce(file, &mut setting);
        setting
    }

    /// The side that a key names.
    pub fn side(&self, name: &Given<String>) -> Option<Side> {
        side(name, &self.board.sides, self.named)
    }

    /// The features of one kind, each with its place in the file.
    pub fn features(&self, kind: TerrainKind) -> impl Iterator<Item = (&Feature, &Place)> + Clone {
        let all = self.board.terrain.features().iter().zip(&self.features);
        all.filter(move |(feature, _)| feature.kind == kind)
    }

    /// A point that may not be in a river. If it is, this gives the bank.
    pub fn dry(&self, given: &Given<Point>) -> Option<Point> {
        let at = *given.get()?;
        Self::in_river(&self.board, "this point", at).map_or(Some(at), |(fault, bank)| {
            given.fault_given(&[&self.terrain], fault);
            bank
        })
    }

    /// The fault if `what` is in a river, and the nearest bank.
    pub(crate) fn in_river(
        board: &Board,
        what: &str,
        at: Point,
    ) -> Option<(String, Option<Point>)> {
        let wet = |point| board.terrain.at(point) == TerrainKind::River;
        wet(at).then(|| {
            let ways = [(0, 1), (0, -1), (1, 0), (-1, 0)];
            let ring = |far: i32| ways.map(|(x, y)| at + Point::new(x * far, y * far));
            let mut around = (1..=60).flat_map(|inches| ring(Distance::inches(inches).0));
            let bank = around.find(|&point| board.terrain.table().contains(point) && !wet(point));
            let fix = bank.map_or(String::new(), |at| format!("; the bank is at {}", written(at)));
            (format!("{what} is in a river{fix}"), bank)
        })
    }

    fn objective(&self, keys: &ObjectiveKeys, place: &Place) -> Option<Objective> {
        let (at, points) = (self.dry(&keys.at), keys.points.or(0));
        let (exit, held_by) = (self.side(&keys.exit_for), self.side(&keys.held_by));
        let is_held = keys.each_turn.is_given() || keys.held_by.is_given();
        let is_exit = keys.exit_for.is_given();
        keys.exit_for.faults([(is_exit && is_held, "an exit has no `each_turn` or `held_by`")]);
        let pays = keys.points.is_given() || keys.each_turn.is_given();
        place.faults([(!pays, "an objective needs `points` or `each_turn`")]);
        let goal = match exit {
            Some(side) => Goal::Exit { side, each: points },
            None => Goal::Hold { at_end: points, each_turn: keys.each_turn.or(0), held_by },
        };
        let (name, radius) = (keys.name.or(String::new()), keys.radius.or(Distance::inches(1)));
        Some(Objective { name, at: at?, radius, goal })
    }

    fn hiding_place<F: Form>(&self, keys: &HidingKeys<F>, sized: bool) -> Option<HidingPlace> {
        let (at, side, kind) =
            (self.dry(&keys.at), self.side(&keys.side), keys.kind.get().copied());
        let inland = self.board.terrain.table().shrunk(Point::new(1, 1)).contains(at?);
        let is_misplaced = kind == Some(Hiding::OffTable) && inland && sized && keys.at.is_sound();
        keys.at.faults([(is_misplaced, "troops off the table come on at a point on its edge")]);
        let (name, radius) = (keys.name.or(String::new()), keys.radius.or(Distance::inches(3)));
        Some(HidingPlace { name, side: side?, kind: kind?, at: at?, radius })
    }
}

fn side(name: &Given<String>, sides: &[Force; 2], named: bool) -> Option<Side> {
    name.choose_among("side", Side::BOTH.map(|side| (&sides[side].name, side)), named)
}

/// A side that the file lacks, or has not named, is called `unnamed`.
fn force<F: Form>(keys: Option<&SideKeys<F>>, unnamed: &str, table: Area) -> Force {
    let name = keys.and_then(|keys| keys.name.get()).map_or(unnamed, |name| name);
    let zone = keys.and_then(|keys| keys.zone.get()).copied();
    let inward = zone.map(|zone| Facing::between(zone.centre(), table.centre()));
    let letter = name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('?');
    Force {
        letter: letter.to_ascii_uppercase(),
        name: name.into(),
        units: 0,
        army: None,
        stores: Vec::new(),
        zone,
        facing: keys.and_then(|keys| keys.facing.get()).copied().or(inward).unwrap_or_default(),
        doctrine: keys.map(doctrine_settings).unwrap_or_default(),
    }
}

fn doctrine_settings<F: Form>(keys: &SideKeys<F>) -> DoctrineSettings {
    let mut weights: Vec<([usize; 2], f32)> = Vec::new();
    for (role, terms) in keys.weights.items() {
        let role = role.choose("role", DoctrineSettings::ROLES.iter().zip(0..));
        for (name, weight) in terms.items() {
            let term = name.choose("weight", DoctrineSettings::TERMS.iter().zip(0..));
            let (value, most) = (weight.or(0.0) as f32, DoctrineSettings::HEAVIEST);
            if !(-most..=most).contains(&value) {
                weight.fault(format_args!("a weight is within ±{most}"));
            }
            let Some(slot) = role.zip(term).map(<[usize; 2]>::from) else { continue };
            name.faults([(
                weights.iter().any(|&(other, _)| other == slot),
                "this weight is given twice",
            )]);
            weights.push((slot, value));
        }
    }
    DoctrineSettings { doctrine: keys.doctrine.get().copied(), weights }
}

fn feature(keys: &FeatureKeys, place: &Place, sides: &[Force; 2], named: bool) -> Option<Feature> {
    let (held_by, kind) = (side(&keys.held_by, sides, named), *keys.kind.get()?);
    let (is_fort, shape) = (kind == TerrainKind::Fort, shape(keys, kind, place));
    place.faults([(
        keys.held_by.is_given() != is_fort && kind != TerrainKind::Building,
        "a fort needs `held_by`, a building may have it, and nothing else takes it",
    )]);
    let held_by = held_by.or(is_fort.then_some(Side::First));
    Some(Feature { kind, name: keys.name.get().cloned(), shape: shape?, held_by })
}

/// Whether a feature can be added to the `others`.
fn fits(feature: &Feature, others: &[Feature], place: &Place) -> bool {
    let edges = Vec::from_iter(feature.shape.edges());
    let is_wide = matches!(edges[..], [(a, b)] if a.distance(b) >= NARROWEST_GATE);
    let alike = others.iter().filter(|other| other.kind == feature.kind).count();
    let fault = match LIMITS.iter().find(|&&(kind, most)| kind == feature.kind && alike == most) {
        _ if feature.kind == TerrainKind::Gate && !is_wide => {
            format!("a gate is a `line` of two points, at least {NARROWEST_GATE} apart")
        }
        Some((kind, most)) => format!("the limit is {most} {}s", kind.name()),
        None => return true,
    };
    place.fault_given(&[place], fault);
    false
}

fn shape(keys: &FeatureKeys, kind: TerrainKind, place: &Place) -> Option<Shape> {
    let FeatureKeys { at, radius, rectangle, polygon, line, width, .. } = keys;
    let circle = [at.is_given(), radius.is_given()];
    let outlines = [rectangle.is_given(), polygon.is_given(), line.is_given()];
    let wall = kind.is_line();
    Some(match (circle, outlines, width.is_given()) {
        ([true, true], [false, false, false], false) if !wall => {
            Shape::Circle { centre: *at.get()?, radius: *radius.get()? }
        }
        ([false, false], [true, false, false], false) => Shape::rectangle(*rectangle.get()?),
        ([false, false], [false, true, false], false) => Shape::Polygon(polygon.get()?.clone()),
        ([false, false], [false, false, true], false) if wall => {
            Shape::Line { points: line.get()?.clone(), width: Distance::ZERO }
        }
        ([false, false], [false, false, true], _) if !wall => {
            let least = if kind == TerrainKind::Stream { 0.5 } else { NARROWEST_BAND };
            let width = width.inches(least).unwrap_or(Distance::inches(2));
            Shape::Line { points: line.get()?.clone(), width }
        }
        _ => {
            let shapes = match wall {
                true => "`rectangle`, `polygon`, or `line` with no `width`",
                false => "`at` with `radius`, `rectangle`, `polygon`, or `line` with its `width`",
            };
            place.fault(format_args!("give it one shape: {shapes}"));
            return None;
        }
    })
}
