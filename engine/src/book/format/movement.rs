//! `[movement]`. How far each type goes is among its own numbers.

use super::amount::{Amount, Bounds};
use super::condition::About;
use super::glossary::{Glossary, Who};
use super::modifier::{Bans, Modifiers};
use crate::geometry::Distance;
use crate::scenario::values::choice;
use crate::scenario::{Field, Sheet};
use crate::terrain::{Rates, Surface};

/// Each class of movers has routes of its own to be worked out.
const MOST_CLASSES: usize = 6;

pub(super) const SURFACES: [(&str, Surface); 9] = [
    ("open", Surface::Open),
    ("road", Surface::Road),
    ("rough", Surface::Rough),
    ("woods", Surface::Woods),
    ("jungle", Surface::Jungle),
    ("shallows", Surface::Shallows),
    ("ditch", Surface::Ditch),
    ("wire", Surface::Wire),
    ("deep", Surface::Deep),
];

#[derive(Debug)]
pub(in crate::book) struct Movement {
    /// What the ground costs each class. A type is in the first that fits it, and the last fits all.
    pub(in crate::book) going: Vec<(Who, Rates)>,
    pub(in crate::book) modifiers: Modifiers,
    pub(in crate::book) bans: Bans,
    /// The degrees that a unit may turn in a move.
    pub(in crate::book) wheel: Option<Amount>,
    /// How far a unit's zone of control reaches.
    pub(in crate::book) zone: Distance,
    /// Between the files of open order.
    pub(in crate::book) open_gap: Distance,
    /// Those that may finish their move after they fire.
    pub(in crate::book) split: Who,
    /// Those that move as fast as their escorts do.
    pub(in crate::book) escorted: Who,
    pub(in crate::book) escorts: Who,
    pub(in crate::book) escort_reach: Distance,
    pub(in crate::book) carriers: Who,
    pub(in crate::book) passengers: Who,
}

impl Movement {
    /// What each surface costs a class, where that is not what open ground does.
    pub(in crate::book) fn costs(rates: &Rates) -> String {
        let cost = |(name, surface): (&str, Surface)| match rates.on(surface, false) {
            _ if surface == Surface::Deep => None,
            Rates::OPEN => None,
            Rates::BARRED => Some(format!("{name} barred")),
            rate => Some(format!(
                "{name} ×{}",
                (f64::from(rate) * 100.0 / f64::from(Rates::OPEN)).round() / 100.0
            )),
        };
        Vec::from_iter(SURFACES.into_iter().filter_map(cost)).join(", ")
    }
}

impl Glossary<'_> {
    pub(super) fn movement(&self, field: &Field) -> Movement {
        field.table(|sheet| {
            let classes = sheet.key("going").items(MOST_CLASSES, "classes of movers");
            let mut going =
                Vec::from_iter(classes.iter().map(|it| it.table(|sheet| self.class(sheet))));
            if self
                .lines
                .iter()
                .any(|line| going.iter().all(|(who, _)| !who.has(line.troop.traits)))
            {
                going.push((Who::everyone(), Rates::on_land(2 * Rates::OPEN)));
            }
            let (escorted, escorts, escort_reach) = sheet.key("escort").table(|sheet| {
                let [who, by] = ["who", "by"].map(|key| self.kinds(&sheet.need(key)));
                (who, by, self.inches(&sheet.key("within"), 24.0, 3.0))
            });
            let [carriers, passengers] = sheet
                .key("transport")
                .table(|sheet| ["carriers", "passengers"].map(|key| self.kinds(&sheet.need(key))));
            Movement {
                going,
                modifiers: self.modifiers(&sheet.key("modifiers"), About::Unit, &["times", "add"]),
                bans: self.bans(&sheet.key("forbid"), About::Unit),
                wheel: self.optional(&sheet.key("wheel"), Bounds::whole(15..=180).by_row()),
                zone: self.inches(&sheet.key("zone"), 12.0, 0.0),
                open_gap: self.inches(&sheet.key("open_order_gap"), 2.0, 1.0),
                split: self.kinds(&sheet.key("split")),
                escorted,
                escorts,
                escort_reach,
                carriers,
                passengers,
            }
        })
    }

    fn class(&self, sheet: &mut Sheet) -> (Who, Rates) {
        let who = self.kinds_or_all(&sheet.key("who"));
        let mut rate = |key, range, usual| {
            (self.constant(&sheet.key(key), Bounds::number(range), usual) * 12.0).round() as u32
                * (Rates::OPEN / 12)
        };
        let (hard, obstacles, road) = (
            rate("hard", 1.0..=10.0, 2.0),
            rate("obstacles", 1.0..=10.0, 3.0),
            rate("road", 0.5..=1.0, 1.0),
        );
        let barred = sheet.key("barred").items(SURFACES.len(), "surfaces");
        let barred =
            barred.iter().map(|it| it.read(choice("surface", SURFACES[2..8].iter().copied())));
        let barred = Vec::from_iter(barred.filter_map(|surface| surface.get().copied()));
        let rates = Rates::new(|surface, _| match surface {
            _ if surface == Surface::Deep || barred.contains(&surface) => Rates::BARRED,
            _ if surface.is_obstacle() => obstacles,
            _ if surface.is_hard() => hard,
            Surface::Road => road,
            _ => Rates::OPEN,
        });
        (who, rates)
    }
}
