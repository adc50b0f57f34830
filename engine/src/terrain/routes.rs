//! Routes round rivers and woods, worked out once when a scenario loads.
//!
//! The table is covered by nodes about an inch apart, and some of them are hubs. For each hub and
//! node we keep the first bend of the best route, found by a search that cuts corners wherever a
//! straight line is no dearer (Theta*). A goal borrows the routes of its nearest hub.

use super::costs::{Closed, Costs, Rates};
use super::grid::Grid;
use crate::geometry::{Area, Distance, Point};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How fine the routes are. Memory and loading time go by the nodes times the hubs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// Nodes spread out on a table that would have more than this.
    most_nodes: f64,
    /// Hubs stand this many nodes apart.
    hub_spacing: usize,
}

impl Detail {
    /// For a table with few classes of movers.
    pub const FINE: Self = Self { most_nodes: 4096.0, hub_spacing: 6 };
    /// For one with many.
    pub const MEDIUM: Self = Self { most_nodes: 2304.0, hub_spacing: 7 };
    /// For one with nothing impassable on it.
    pub const COARSE: Self = Self { most_nodes: 900.0, hub_spacing: 4 };
}

fn leg(costs: &Costs, from: Point, to: Point) -> Option<Distance> {
    costs.leg(from, to, Closed::default())
}

fn passable(costs: &Costs, point: Point) -> bool {
    costs.rate(point, Closed::default()) != Rates::BARRED
}

/// The "bend" of a route that runs straight to its hub, or that does not exist.
const STRAIGHT: u16 = u16::MAX;
/// The "detour" of a route that does not exist.
const NO_ROUTE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
struct Signpost {
    bend: u16,
    /// What the route costs beyond the straight distance, in tenths of an inch.
    detour: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Location {
    node: usize,
    hub: usize,
}

#[derive(Debug)]
pub(super) struct Routes {
    lattice: Lattice,
    /// The node that serves each square: the nearest on the same bank.
    node_of: Grid<u16>,
    hubs: Vec<Point>,
    /// For each node, the hub that is cheapest to reach.
    hub_of: Vec<u16>,
    /// For each hub, a signpost at each node.
    signposts: Vec<Signpost>,
}

impl Routes {
    pub(super) fn new(
        table: Area,
        costs: &Costs,
        landmarks: &[Point],
        Detail { most_nodes, hub_spacing }: Detail,
    ) -> Self {
        let lattice = Lattice::new(table, most_nodes);
        let links = lattice.links(costs);
        let node_of = Grid::new(table, |point| lattice.node(point, costs) as u16);
        let count = lattice.points.len();
        let on_hub_line = |along: usize| along % hub_spacing == hub_spacing / 2;
        let regular = (0..count).filter(|node| {
            on_hub_line(node % lattice.columns) && on_hub_line(node / lattice.columns)
        });
        let hubs: Vec<_> =
            landmarks.iter().map(|&point| node_of.at(point).into()).chain(regular).collect();

        let mut nearest = vec![(i32::MAX, 0); count];
        let mut signposts = Vec::new();
        for (number, &hub) in hubs.iter().enumerate() {
            for (node, (cost, bend)) in lattice.search(hub, &links, costs).into_iter().enumerate() {
                nearest[node] = nearest[node].min((cost, number as u16));
                let detour = cost - lattice.points[node].distance(lattice.points[hub]).0;
                signposts.push(Signpost {
                    bend: if bend == hub { STRAIGHT } else { bend as u16 },
                    detour: if cost == i32::MAX {
                        NO_ROUTE
                    } else {
                        (detour / 10).clamp(0, 60_000) as u16
                    },
                });
            }
        }
        let hubs = hubs.iter().map(|&hub| lattice.points[hub]).collect();
        Self {
            lattice,
            node_of,
            hubs,
            hub_of: nearest.into_iter().map(|(_, hub)| hub).collect(),
            signposts,
        }
    }

    /// Looks a point up once, for any number of routes from or to it.
    #[inline]
    pub(super) fn locate(&self, point: Point) -> Location {
        let node = usize::from(self.node_of.at(point));
        Location { node, hub: self.hub_of[node].into() }
    }

    #[inline]
    fn signpost(&self, from: Location, hub: usize) -> Signpost {
        self.signposts[hub * self.hub_of.len() + from.node]
    }

    /// Where the route from `from` to the hub of `goal` first turns, unless it runs straight.
    #[inline]
    pub(super) fn bend(&self, from: Location, goal: Location) -> Option<Point> {
        let hub = Some(goal.hub).filter(|&hub| hub != from.hub)?;
        self.lattice.points.get(usize::from(self.signpost(from, hub).bend)).copied()
    }

    /// Points by which a route might make its last turn: where the goal's own routes to the hubs
    /// at either end first make for.
    pub(super) fn last_bends(&self, from: Point, goal: Point) -> [Point; 2] {
        let goal = self.locate(goal);
        [self.locate(from).hub, goal.hub].map(|hub| {
            let bend = self.lattice.points.get(usize::from(self.signpost(goal, hub).bend));
            bend.copied().unwrap_or(self.hubs[hub])
        })
    }

    pub(super) fn node_near(&self, point: Point) -> Point {
        self.lattice.points[self.locate(point).node]
    }

    /// What the route to the hub of `goal` costs beyond the straight distance, if there is one.
    #[inline]
    pub(super) fn detour(&self, from: Point, goal: Point) -> Option<Distance> {
        let Signpost { detour, .. } = self.signpost(self.locate(from), self.locate(goal).hub);
        (detour != NO_ROUTE).then(|| Distance(i32::from(detour) * 10))
    }
}

#[derive(Debug)]
struct Lattice {
    spacing: i32,
    columns: usize,
    rows: usize,
    points: Vec<Point>,
}

/// A node's neighbours with the cost of reaching each.
type Links = Vec<Vec<(usize, i32)>>;

impl Lattice {
    fn new(table: Area, most_nodes: f64) -> Self {
        let area = f64::from(table.max.x) * f64::from(table.max.y);
        let spacing = ((area / most_nodes).sqrt() as i32).max(100);
        let count = |length: i32| (length / spacing).max(1) as usize;
        let (columns, rows) = (count(table.max.x), count(table.max.y));
        let middle = |index: usize| index as i32 * spacing + spacing / 2;
        let points = (0..columns * rows)
            .map(|node| Point::new(middle(node % columns), middle(node / columns)))
            .collect();
        Self { spacing, columns, rows, points }
    }

    /// The nearest node that can be reached straight from `point`, or failing that the nearest.
    fn node(&self, point: Point, costs: &Costs) -> usize {
        let along =
            |hundredths: i32, count: usize| ((hundredths / self.spacing) as usize).min(count - 1);
        let own = along(point.y, self.rows) * self.columns + along(point.x, self.columns);
        let reachable = |&node: &usize| leg(costs, point, self.points[node]).is_some();
        let nearest = || {
            self.around(own).filter(reachable).min_by_key(|&node| point.distance(self.points[node]))
        };
        Some(own).filter(reachable).or_else(nearest).unwrap_or(own)
    }

    fn around(&self, node: usize) -> impl Iterator<Item = usize> {
        let steps = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        steps.into_iter().filter_map(move |(x, y)| {
            let column = (node % self.columns).checked_add_signed(x)?;
            let row = (node / self.columns).checked_add_signed(y)?;
            (column < self.columns && row < self.rows).then_some(row * self.columns + column)
        })
    }

    /// A node on a river's bank costs extra: routes then keep clear of the bank, so that a unit a
    /// little off a node can still follow that node's signpost.
    fn links(&self, costs: &Costs) -> Links {
        let dry = |node: usize| passable(costs, self.points[node]);
        let links_of = |node: usize| {
            let link = |next: usize| {
                let bank = if self.around(next).all(dry) { 0 } else { self.spacing };
                Some((next, leg(costs, self.points[next], self.points[node])?.0 + bank))
            };
            self.around(node).filter(|&next| dry(next)).filter_map(link).collect()
        };
        (0..self.points.len()).map(links_of).collect()
    }

    /// For each node, the cost of the best route to `hub` and the node where it first bends.
    fn search(&self, hub: usize, links: &Links, costs: &Costs) -> Vec<(i32, usize)> {
        let mut best = vec![(i32::MAX, hub); self.points.len()];
        let mut settled = vec![false; self.points.len()];
        best[hub].0 = 0;
        let mut frontier = BinaryHeap::from([Reverse((0, hub))]);
        while let Some(Reverse((_, node))) = frontier.pop() {
            if std::mem::replace(&mut settled[node], true) {
                continue;
            }
            let (cost, bend) = best[node];
            let beyond = best[bend].1;
            if let Some(direct) = self.wide_leg(node, beyond, costs)
                && best[beyond].0 + direct <= cost + 2
            {
                best[node] = (best[beyond].0 + direct, beyond);
            }
            for &(next, step) in &links[node] {
                let cost = best[node].0 + step;
                if !settled[next] && cost < best[next].0 {
                    best[next] = (cost, node);
                    frontier.push(Reverse((cost, next)));
                }
            }
        }
        best
    }

    /// The cost of a straight leg, if it is also open from either side of its start.
    fn wide_leg(&self, from: usize, to: usize, costs: &Costs) -> Option<i32> {
        let (from, to) = (self.points[from], self.points[to]);
        let cost = leg(costs, from, to)?;
        let ahead = from.toward(to, Distance(self.spacing * 3 / 4)) - from;
        let aside = Point::new(ahead.y, -ahead.x);
        let open = |start: Point| !passable(costs, start) || leg(costs, start, to).is_some();
        (open(from + aside) && open(from - aside)).then_some(cost.0)
    }
}
