//! Likely places for hidden units and minefields, worked out at load.
//!
//! A player may hide a unit or lay a field anywhere that the rules allow. Menus offer these sites,
//! and samples of the enemy's secrets are drawn from them.

use super::base::Base;
use super::chart::Chart;
use super::going::{BARRED, Footing};
use super::ground::{Ground, squares};
use super::roster::Muster;
use super::types::Class;
use crate::geometry::{Area, Distance, Footprint, Point};
use crate::terrain::TerrainKind;
use crate::{Board, Side};
use std::ops::Range;

/// The most sites for one kind of unit in one zone.
const MOST_SITES: usize = 48;
/// A site is judged by the approaches that it sees within this range.
const FIELD_OF_FIRE: Distance = Distance::inches(14);

#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) ground: Footprint,
    /// How likely it is, beside the others of its group.
    pub(super) weight: u16,
}

impl Site {
    /// The base of a unit that hides here.
    #[inline]
    pub(super) fn base(&self) -> Base {
        let Footprint { centre, half_width, half_depth, .. } = self.ground;
        Base { centre, half: Point::new(half_width.0, half_depth.0) }
    }
}

/// The sites that some units share, likeliest first.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) side: Side,
    pub(super) mines: bool,
    pub(super) sites: Range<usize>,
    /// A box round all of them.
    pub(super) bounds: Base,
}

#[derive(Debug, Default)]
pub(super) struct Sites {
    pub(super) all: Vec<Site>,
    pub(super) groups: Vec<Group>,
}

/// Points that the enemy of `side` is likely to pass, on his way to each objective.
fn approaches(board: &Board, side: Side) -> Vec<Point> {
    let enemy = board.expected_place(!side);
    let goals =
        board.objectives.iter().map(|objective| objective.at).chain([board.expected_place(side)]);
    let lane = |goal: Point| {
        (0..goal.distance(enemy).0 / 400).map(move |step| goal.toward(enemy, Distance(400 * step)))
    };
    goals.flat_map(lane).collect()
}

impl Sites {
    /// Finds the sites, and gives each of `roster` that could use any its group.
    pub(super) fn new(
        board: &Board,
        chart: &Chart,
        ground: &Ground,
        roster: &mut [Muster],
    ) -> Self {
        let (mut sites, mut keys) = (Self::default(), Vec::new());
        let lanes = Side::BOTH.map(|side| approaches(board, side));
        for muster in roster
            .iter_mut()
            .filter(|muster| muster.class != Class::Aircraft && !muster.laid_in_play)
        {
            let Some(zone) = muster.zone else { continue };
            let mines = muster.class == Class::Minefield;
            let admits = |kind| muster.rates.of(Footing::of(super::Plot::of(kind)), 0) != BARRED;
            let key = (
                muster.side,
                zone,
                mines,
                muster.half,
                [TerrainKind::Woods, TerrainKind::Rough].map(admits),
            );
            muster.group = Some(keys.iter().position(|known| *known == key).unwrap_or_else(|| {
                let lanes = &lanes[muster.side];
                let found = match mines {
                    true => mine_sites(board, chart, ground, muster.side, zone, lanes),
                    false => lairs(board, ground, muster, zone, lanes),
                };
                sites.add(muster.side, mines, found);
                keys.push(key);
                keys.len() - 1
            }));
        }
        sites
    }

    /// Keeps the likeliest of `found` that do not overlap.
    fn add(&mut self, side: Side, mines: bool, mut found: Vec<Site>) {
        found.sort_by_key(|site| std::cmp::Reverse(site.weight));
        let first = self.all.len();
        for site in found {
            let kept = &self.all[first..];
            if kept.len() < MOST_SITES
                && kept.iter().all(|other| other.ground.gap(&site.ground) > Distance::ZERO)
            {
                self.all.push(site);
            }
        }
        let corners = self.all[first..].iter().flat_map(|site| {
            [site.ground.centre - site.ground.extent(), site.ground.centre + site.ground.extent()]
        });
        let bounds = Base::round(crate::terrain::Shape::Polygon(corners.collect()).bounds());
        self.groups.push(Group { side, mines, sites: first..self.all.len(), bounds });
    }
}

/// Every square of cover in the zone. Those that see the approaches or hold an objective weigh most.
fn lairs(
    board: &Board,
    ground: &Ground,
    muster: &Muster,
    zone: Area,
    lanes: &[Point],
) -> Vec<Site> {
    let inside = zone.shrunk(muster.half);
    let cover = squares(inside, inside).filter(|&at| {
        let plot = ground.at(at);
        inside.contains(at) && plot.conceals() && muster.rates.of(Footing::of(plot), 0) != BARRED
    });
    let site = |centre: Point| {
        let seen = lanes
            .iter()
            .filter(|&&at| centre.within(at, FIELD_OF_FIRE) && board.terrain.sees(centre, at));
        let holds = board.objectives.iter().any(|objective| objective.contains(centre));
        let weight = 1 + 2 * seen.count().min(12) as u16 + 4 * u16::from(holds);
        Site { ground: Base { centre, half: muster.half }.footprint(), weight }
    };
    cover.map(site).collect()
}

/// Fields that lie across the side's front. Those on a road or an approach weigh most.
fn mine_sites(
    board: &Board,
    chart: &Chart,
    ground: &Ground,
    side: Side,
    zone: Area,
    lanes: &[Point],
) -> Vec<Site> {
    let [half_width, half_depth] = chart.field;
    let shape = Footprint {
        centre: Point::default(),
        facing: board.sides[side].facing,
        half_width,
        half_depth,
    };
    // Sites are kept apart in depth, so that a belt is wide before it is deep.
    let inside = zone.shrunk(shape.extent());
    let row = |at: &Point| {
        (shape.local(*at).y / 50) % 5 == 0
            || inside.min.y + 250 > inside.max.y
            || inside.min.x + 250 > inside.max.x
    };
    let open = squares(inside, inside).filter(|&at| {
        let plot = ground.at(at);
        inside.contains(at) && row(&at) && plot.kind != TerrainKind::River
    });
    let site = |centre: Point| {
        let aside = lanes.iter().map(|&at| centre.distance(at).0).min().unwrap_or(0);
        let passage = matches!(ground.at(centre).kind, TerrainKind::Road | TerrainKind::Ford);
        let likely = (12 - aside / 100).max(0) as u16 + 6 * u16::from(passage);
        let weight = if ground.at(centre).conceals() { 1 } else { 2 + likely };
        Site { ground: shape.at(centre), weight }
    };
    open.map(site).collect()
}
