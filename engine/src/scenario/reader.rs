//! Checks a raw scenario into a board, and gives every fault its line.

use super::raw::{RawFeature, RawHidingPlace, RawObjective};
use super::{Number, RawPoint, RawScenario, RawSide};
use crate::geometry::{Area, Distance, Facing, Point};
use crate::source::printable;
use crate::terrain::{Feature, Shape, Terrain, TerrainKind};
use crate::{
    Board, DoctrineSettings, Error, Force, Goal, Hiding, HidingPlace, Objective, Side, Source,
    names,
};
use std::ops::{Range, RangeInclusive};
use toml::Spanned;

const TABLE_INCHES: RangeInclusive<f64> = 12.0..=240.0;
const MAX_TURNS: i32 = 200;
const MAX_FEATURES: usize = 500;
const MAX_CORNERS: usize = 100;
const MAX_OBJECTIVES: usize = 16;
/// The places still unsearched are the bits of one word.
const MAX_HIDING_PLACES: usize = 64;
const MAX_POINTS: i32 = 10_000;
/// Any narrower, and a move could stride over it between two samples.
const NARROWEST_BAND: f64 = 1.5;

/// Checks the values of one file.
pub(crate) struct Reader<'a> {
    pub(crate) source: &'a Source,
    table: Area,
}

impl<'a> Reader<'a> {
    pub(crate) fn new<U, O>(source: &'a Source, raw: &RawScenario<U, O>) -> Result<Self, Error> {
        let fits = |size: &Number| TABLE_INCHES.contains(&size.0);
        let size = Some(&raw.table).filter(|size| size.get_ref().iter().all(fits));
        let (least, most) = (TABLE_INCHES.start(), TABLE_INCHES.end());
        let message = format!("`table` is [width, depth], each from {least} to {most} inches");
        let corner = size.and_then(pair).ok_or_else(|| source.fault(raw.table.span(), message))?;
        Ok(Self { source, table: Area::spanning(Point::default(), corner) })
    }

    pub(crate) fn fault(&self, span: Range<usize>, message: impl ToString) -> Error {
        self.source.fault(span, message)
    }

    pub(crate) fn whole(
        &self,
        key: &str,
        number: &Spanned<Number>,
        range: RangeInclusive<i32>,
    ) -> Result<i32, Error> {
        let (value, least, most) = (number.get_ref().0, range.start(), range.end());
        if value.fract() == 0.0 && range.contains(&(value as i32)) {
            return Ok(value as i32);
        }
        let message = format!("`{key}` must be a whole number from {least} to {most}");
        let meant = (value as i32).clamp(*least, *most).to_string();
        Err(self.source.fault_meaning(number.span(), message, Some(meant)))
    }

    pub(crate) fn length(
        &self,
        key: &str,
        number: &Spanned<Number>,
        least: f64,
    ) -> Result<Distance, Error> {
        let (value, most) = (number.get_ref().0, *TABLE_INCHES.end());
        Distance::from_inches(value).filter(|_| (least..=most).contains(&value)).ok_or_else(|| {
            let message = format!("`{key}` must be from {least} to {most} inches");
            let meant = value.max(least).min(most).to_string();
            self.source.fault_meaning(number.span(), message, Some(meant))
        })
    }

    pub(crate) fn point(&self, raw: &RawPoint) -> Result<Point, Error> {
        let (width, depth) = (Distance(self.table.max.x), Distance(self.table.max.y));
        let rule = || format!("a point is [x, y], on the table of {width} by {depth}");
        match pair(raw) {
            Some(point) if self.table.contains(point) => Ok(point),
            Some(point) => {
                let nearest = written(self.table.clamp(point));
                let message =
                    format!("this is off the table: {}; the nearest is {nearest}", rule());
                Err(self.source.fault_meaning(raw.span(), message, Some(nearest)))
            }
            None => Err(self.fault(raw.span(), rule())),
        }
    }

    /// A point that is not in a river.
    pub(crate) fn dry(&self, raw: &RawPoint, terrain: &Terrain) -> Result<Point, Error> {
        let at = self.point(raw)?;
        self.in_river("this point", at, raw.span(), terrain).map_or(Ok(at), Err)
    }

    /// The fault, if `what` is in a river.
    pub(crate) fn in_river(
        &self,
        what: &str,
        at: Point,
        span: Range<usize>,
        terrain: &Terrain,
    ) -> Option<Error> {
        let wet = |point| terrain.at(point) == TerrainKind::River;
        wet(at).then(|| {
            let ways = [(0, 1), (0, -1), (1, 0), (-1, 0)];
            let ring = |far: i32| ways.map(|(x, y)| at + Point::new(x * far, y * far));
            let mut around = (1..=60).flat_map(|inches| ring(Distance::inches(inches).0));
            let bank = around.find(|&point| self.table.contains(point) && !wet(point)).map(written);
            let fix = bank.as_ref().map_or(String::new(), |at| format!("; the bank is at {at}"));
            self.source.fault_meaning(span, format!("{what} is in a river{fix}"), bank)
        })
    }

    fn points(&self, raw: &Spanned<Vec<RawPoint>>, least: usize) -> Result<Vec<Point>, Error> {
        if !(least..=MAX_CORNERS).contains(&raw.get_ref().len()) {
            return Err(self.fault(raw.span(), format!("give {least} to {MAX_CORNERS} points")));
        }
        raw.get_ref().iter().map(|point| self.point(point)).collect()
    }

    pub(crate) fn area(&self, raw: &Spanned<Vec<RawPoint>>) -> Result<Area, Error> {
        match &raw.get_ref()[..] {
            [a, b] => Ok(Area::spanning(self.point(a)?, self.point(b)?)),
            _ => Err(self.fault(raw.span(), "give two opposite corners: [[x, y], [x, y]]")),
        }
    }

    /// A name fit to print on one line.
    pub(crate) fn name(&self, raw: &Spanned<String>) -> Result<String, Error> {
        let name = printable(raw.get_ref()).split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=100).contains(&name.chars().count()) {
            return Err(self.fault(raw.span(), "a name has 1 to 100 characters"));
        }
        Ok(name)
    }

    pub(crate) fn choice<N: AsRef<str>, T>(
        &self,
        what: &'static str,
        raw: &Spanned<String>,
        choices: impl IntoIterator<Item = (N, T)>,
    ) -> Result<T, Error> {
        self.source.choice(what, raw, choices)
    }

    /// As [`whole`](Self::whole), for a key that may be left out.
    pub(crate) fn whole_or(
        &self,
        key: &str,
        number: &Option<Spanned<Number>>,
        range: RangeInclusive<i32>,
        default: i32,
    ) -> Result<i32, Error> {
        number.as_ref().map_or(Ok(default), |number| self.whole(key, number, range))
    }

    /// The board, with no units enrolled yet.
    pub(crate) fn board<U, O>(&self, raw: &RawScenario<U, O>) -> Result<Board, Error> {
        let [first, second] = &raw.sides.get_ref()[..] else {
            return Err(self.fault(raw.sides.span(), "a scenario has exactly two `[[sides]]`"));
        };
        let mut sides = [self.force(first)?, self.force(second)?];
        if names::fold(&sides[0].name) == names::fold(&sides[1].name) {
            return Err(self.fault(second.name.span(), "the two sides need different names"));
        }
        if sides[0].letter == sides[1].letter || sides.iter().any(|side| side.letter == '?') {
            (sides[0].letter, sides[1].letter) = ('A', 'B');
        }
        let features = self.list("terrain features", &raw.terrain, MAX_FEATURES, |_, raw| {
            self.feature(raw, &sides)
        })?;
        let terrain = Terrain::new(self.table, features);
        let dry = |at: &RawPoint| self.dry(at, &terrain);
        let objectives = self.list("objectives", &raw.objectives, MAX_OBJECTIVES, |_, raw| {
            self.objective(raw, dry(&raw.get_ref().at)?, &sides)
        })?;
        let hiding_places =
            self.list("hiding places", &raw.hiding_places, MAX_HIDING_PLACES, |_, raw| {
                self.hiding_place(raw.get_ref(), dry(&raw.get_ref().at)?, &sides)
            })?;
        Ok(Board {
            name: self.name(&raw.name)?,
            title: self.name(raw.title.as_ref().unwrap_or(&raw.name))?,
            briefing: printable(raw.briefing.trim()),
            turns: self.whole("turns", &raw.turns, 1..=MAX_TURNS)? as u16,
            terrain,
            sides,
            objectives,
            hiding_places,
            millimetres: false,
            by_cards: false,
            turnless: false,
            units: Vec::new(),
            source: self.source.clone(),
        })
    }

    fn list<R, T>(
        &self,
        what: &str,
        raw: &[Spanned<R>],
        most: usize,
        check: impl Fn(&Self, &Spanned<R>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        match raw.get(most) {
            Some(extra) => Err(self.fault(extra.span(), format!("the limit is {most} {what}"))),
            None => raw.iter().map(|item| check(self, item)).collect(),
        }
    }

    fn force<U>(&self, raw: &RawSide<U>) -> Result<Force, Error> {
        let name = self.name(&raw.name)?;
        let zone = raw.zone.as_ref().map(|zone| self.area(zone)).transpose()?;
        let inward = zone.map(|zone| Facing::between(zone.centre(), self.table.centre()));
        Ok(Force {
            letter: name
                .chars()
                .next()
                .filter(char::is_ascii_alphabetic)
                .unwrap_or('?')
                .to_ascii_uppercase(),
            name,
            units: 0,
            army: None,
            stores: Vec::new(),
            zone,
            facing: raw.facing.map(|bearing| bearing.0).or(inward).unwrap_or_default(),
            doctrine: self.doctrine_settings(raw)?,
        })
    }

    fn doctrine_settings<U>(&self, raw: &RawSide<U>) -> Result<DoctrineSettings, Error> {
        let place = |what, name, names: &[&str]| self.choice(what, name, names.iter().zip(0..));
        let doctrine =
            raw.doctrine.as_ref().map(|name| place("doctrine", name, DoctrineSettings::DOCTRINES));
        let mut weights: Vec<([usize; 2], f32)> = Vec::new();
        for (role, terms) in &raw.weights {
            let role = place("role", role, DoctrineSettings::ROLES)?;
            for (term, weight) in terms {
                let slot = [role, place("weight", term, DoctrineSettings::TERMS)?];
                let (value, most) = (weight.get_ref().0 as f32, DoctrineSettings::HEAVIEST);
                if !(-most..=most).contains(&value) {
                    return Err(self.fault(weight.span(), format!("a weight is within ±{most}")));
                }
                if weights.iter().any(|&(other, _)| other == slot) {
                    return Err(self.fault(term.span(), "this weight is given twice"));
                }
                weights.push((slot, value));
            }
        }
        Ok(DoctrineSettings {
            doctrine: doctrine.transpose()?.map(|place| DoctrineSettings::DOCTRINES[place]),
            weights,
        })
    }

    pub(crate) fn side(&self, raw: &Spanned<String>, sides: &[Force; 2]) -> Result<Side, Error> {
        self.choice("side", raw, Side::BOTH.map(|side| (&sides[side].name, side)))
    }

    fn feature(&self, spanned: &Spanned<RawFeature>, sides: &[Force; 2]) -> Result<Feature, Error> {
        let raw = spanned.get_ref();
        let kind = match TerrainKind::parse(raw.kind.get_ref()) {
            Ok(kind) => kind,
            _ => self.choice(
                "terrain",
                &raw.kind,
                TerrainKind::all().map(|kind| (kind.name(), kind)),
            )?,
        };
        if raw.held_by.is_some() != (kind == TerrainKind::Fort) {
            return Err(
                self.fault(spanned.span(), "a fort needs `held_by`, and nothing else takes it")
            );
        }
        let narrowest = if kind == TerrainKind::Stream { 0.5 } else { NARROWEST_BAND };
        let wall = kind.is_line();
        let shape =
            match (&raw.at, &raw.radius, &raw.rectangle, &raw.polygon, &raw.line, &raw.width) {
                _ if kind == TerrainKind::Open => {
                    return Err(
                        self.fault(raw.kind.span(), "ground is open unless a feature covers it")
                    );
                }
                (Some(at), Some(radius), None, None, None, None) if !wall => Shape::Circle {
                    centre: self.point(at)?,
                    radius: self.length("radius", radius, 0.5)?,
                },
                (None, None, Some(corners), None, None, None) => {
                    let Area { min, max } = self.area(corners)?;
                    Shape::Polygon(vec![
                        min,
                        Point::new(max.x, min.y),
                        max,
                        Point::new(min.x, max.y),
                    ])
                }
                (None, None, None, Some(corners), None, None) => {
                    Shape::Polygon(self.points(corners, 3)?)
                }
                (None, None, None, None, Some(line), None) => {
                    let width = if wall { Distance::ZERO } else { Distance::inches(2) };
                    Shape::Line { points: self.points(line, 2)?, width }
                }
                (None, None, None, None, Some(line), Some(width)) if !wall => Shape::Line {
                    points: self.points(line, 2)?,
                    width: self.length("width", width, narrowest)?,
                },
                _ => {
                    let shapes = if wall {
                        "`rectangle`, `polygon`, or `line` with no `width`"
                    } else {
                        "`at` with `radius`, `rectangle`, `polygon`, or `line` with its `width`"
                    };
                    return Err(self.fault(spanned.span(), format!("give it one shape: {shapes}")));
                }
            };
        Ok(Feature {
            kind,
            name: raw.name.as_ref().map(|name| self.name(name)).transpose()?,
            shape,
            held_by: raw.held_by.as_ref().map(|side| self.side(side, sides)).transpose()?,
        })
    }

    fn objective(
        &self,
        spanned: &Spanned<RawObjective>,
        at: Point,
        sides: &[Force; 2],
    ) -> Result<Objective, Error> {
        let raw = spanned.get_ref();
        let points = |key, number| self.whole_or(key, number, 0..=MAX_POINTS, 0);
        let goal = match &raw.exit_for {
            Some(side) if raw.each_turn.is_some() || raw.held_by.is_some() => {
                return Err(self.fault(side.span(), "an exit has no `each_turn` or `held_by`"));
            }
            Some(side) => {
                Goal::Exit { side: self.side(side, sides)?, each: points("points", &raw.points)? }
            }
            None => Goal::Hold {
                at_end: points("points", &raw.points)?,
                each_turn: points("each_turn", &raw.each_turn)?,
                held_by: raw.held_by.as_ref().map(|side| self.side(side, sides)).transpose()?,
            },
        };
        if raw.points.is_none() && raw.each_turn.is_none() {
            return Err(self.fault(spanned.span(), "an objective needs `points` or `each_turn`"));
        }
        let radius = self.length("radius", &raw.radius, 1.0)?;
        Ok(Objective { name: self.name(&raw.name)?, at, radius, goal })
    }

    fn hiding_place(
        &self,
        raw: &RawHidingPlace,
        at: Point,
        sides: &[Force; 2],
    ) -> Result<HidingPlace, Error> {
        let kind = self.choice("kind of hiding place", &raw.kind, Hiding::NAMES)?;
        let inland = self.table.shrunk(Point::new(1, 1)).contains(at);
        if kind == Hiding::OffTable && inland {
            return Err(
                self.fault(raw.at.span(), "troops off the table come on at a point on its edge")
            );
        }
        let radius = raw.radius.as_ref().map(|radius| self.length("radius", radius, 1.0));
        Ok(HidingPlace {
            name: self.name(&raw.name)?,
            side: self.side(&raw.side, sides)?,
            kind,
            at,
            radius: radius.transpose()?.unwrap_or(Distance::inches(3)),
        })
    }
}

/// A point as a file has it.
fn written(point: Point) -> String {
    let inches = |length| f64::from(length) / f64::from(Distance::inches(1).0);
    format!("[{}, {}]", inches(point.x), inches(point.y))
}

pub(super) fn pair(raw: &RawPoint) -> Option<Point> {
    let [x, y] = raw.get_ref()[..] else { return None };
    Some(Point::new(Distance::from_inches(x.0)?.0, Distance::from_inches(y.0)?.0))
}
