//! Routes for each kind of mover and each state of the bridges, worked out at load.
//!
//! Routes only say where to turn; a move along one is paid for at the unit's exact rates. Types that
//! find the ground much alike therefore share them.

use super::going::{BARRED, Footing, OPEN, Rates};
use super::ground::{Ground, Plot, squares};
use crate::Board;
use crate::bits::set_bits;
use crate::geometry::{Distance, Point};
use crate::terrain::{Detail, Going, Rate};

/// A march that no route can make is reckoned this many times its straight length.
const NO_WAY: i32 = 5;
/// A table has many sets of routes, so each is coarser than one alone could be.
const DETAIL: Detail = Detail { most_nodes: 2304.0, hub_spacing: 7 };

/// A mover's rates, rounded, for each distinct square of the table.
type Habit = Vec<Rate>;

/// The routes of one kind of mover.
#[derive(Debug)]
struct Network {
    all_open: Going,
    /// Absent if there are no bridges.
    none_open: Option<Going>,
    /// With two bridges or more, the routes that use each alone.
    one_open: Vec<Going>,
}

#[derive(Debug)]
pub(super) struct Routes {
    networks: Vec<Network>,
    /// A bit for each bridge.
    bridges: u8,
}

/// The rate that routes are made on. A mover's best ground is the normal rate.
fn rounded(rates: &Rates, plot: Plot, closed: u8) -> Rate {
    let rate = rates.of(Footing::of(plot), closed);
    if rate == BARRED {
        return Rate::IMPASSABLE;
    }
    let times = (rate + rates.best() / 2) / rates.best();
    // Routes know no direction, so a climb is shared between the way up and the way down.
    let slope =
        if plot.slope && rates.climb > Distance::ZERO { 2 * OPEN / rates.best() } else { 0 };
    Rate(Rate::NORMAL.0 * (times + slope).min(21) as u8)
}

impl Routes {
    /// The routes, and for each of `movers` the number of those that it uses.
    pub(super) fn new(board: &Board, ground: &Ground, movers: &[Rates]) -> (Self, Vec<usize>) {
        let table = board.terrain.table();
        let mut kinds: Vec<Plot> = Vec::new();
        for plot in squares(table, table).map(|point| ground.at(point)) {
            let alike = |other: &Plot| {
                (other.kind, other.soft, other.slope) == (plot.kind, plot.soft, plot.slope)
            };
            if !kinds.iter().any(alike) {
                kinds.push(plot);
            }
        }
        let mut habits: Vec<(Habit, &Rates)> = Vec::new();
        let mut number_of = |rates| {
            let habit: Habit = kinds.iter().map(|&plot| rounded(rates, plot, 0)).collect();
            habits.iter().position(|(known, _)| *known == habit).unwrap_or_else(|| {
                habits.push((habit, rates));
                habits.len() - 1
            })
        };
        let numbers = movers.iter().map(&mut number_of).collect();

        let landmarks: Vec<_> = board.objectives.iter().map(|objective| objective.at).collect();
        let count = ground.bridges.len();
        let network = |(habit, rates): &(Habit, &Rates)| {
            let varied = count > 0 || habit.iter().any(|&rate| rate != Rate::NORMAL);
            let going = |closed: u8| {
                let rate = |point| rounded(rates, ground.at(point), closed);
                Going::from_rates(table, varied.then_some(&landmarks), DETAIL, rate)
            };
            let singly = 0..if count > 1 { count } else { 0 };
            Network {
                all_open: going(0),
                none_open: (count > 0).then(|| going(u8::MAX)),
                one_open: singly.map(|bridge| going(!(1 << bridge))).collect(),
            }
        };
        let bridges = ((1_u16 << count) - 1) as u8;
        let networks = std::thread::scope(|scope| {
            let builders: Vec<_> = habits
                .iter()
                .map(|habit| {
                    // Where no thread can be had, the work is done here.
                    std::thread::Builder::new()
                        .spawn_scoped(scope, || network(habit))
                        .map_err(|_| habit)
                })
                .collect();
            let built = builders.into_iter().map(|builder| match builder {
                Ok(thread) => {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(habit) => network(habit),
            });
            built.collect()
        });
        (Self { networks, bridges }, numbers)
    }

    /// Routes that keep off the `closed` bridges. With some open and some not, it takes the one
    /// open bridge that serves best.
    #[inline]
    pub(super) fn going(&self, network: usize, closed: u8, from: Point, goal: Point) -> &Going {
        let Network { all_open, none_open, one_open } = &self.networks[network];
        if closed == 0 {
            return all_open;
        }
        let open = set_bits((self.bridges & !closed).into());
        let each = open.filter_map(|bridge| one_open.get(usize::from(bridge)));
        let best = each.min_by_key(|going| going.way(from, goal).unwrap_or(Distance(i32::MAX)));
        best.or(none_open.as_ref()).unwrap_or(all_open)
    }

    /// About how much of its move a mover with these `rates` spends between two points.
    #[inline]
    pub(super) fn march(going: &Going, rates: &Rates, from: Point, goal: Point) -> Distance {
        let length = going.way(from, goal).unwrap_or_else(|| from.distance(goal) * NO_WAY);
        Distance((i64::from(length.0) * i64::from(rates.best()) / i64::from(OPEN)) as i32)
    }
}
