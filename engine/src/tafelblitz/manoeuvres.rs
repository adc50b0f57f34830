//! The plain moves on a menu, made from the position.

use super::base::Base;
use super::menu::nearest;
use super::planner::Planner;
use super::state::Errand;
use super::types::{Class, Shell};
use super::{BridgeState, Order};
use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Goal, Intent, Key, Menu, UnitId};
use arrayvec::ArrayVec;

/// Two moves that end nearer than this are the same.
const ALIKE: Distance = Distance(45);
/// The margin by which a move aims inside or outside a range.
const MARGIN: Distance = Distance(40);
/// A unit with no more than this to spend has few moves worth telling apart.
const SLOW: Distance = Distance::inches(2);
/// A unit that fires no farther than this is not sent up a hill.
const SHORT_RANGE: Distance = Distance::inches(6);
/// How far to either side of the straight line a move may swing, in degrees.
const SWING: i32 = 45;

/// Adds moves to a menu, leaving out those that repeat another.
struct Moves<'a> {
    planner: &'a Planner<'a>,
    menu: &'a mut Menu<Order>,
    /// Those before this place on the menu are not plain moves.
    first: usize,
}

impl Moves<'_> {
    #[inline]
    fn add(
        &mut self,
        (intent, target, variant): (Intent, u16, u8),
        path: Option<Path>,
    ) -> Option<Point> {
        let (path, unit) = (path?, self.planner.unit);
        let repeats = |action: &crate::Action<Order>| matches!(action.order, Order::Move { path: other, .. } if other.end().within(path.end(), ALIKE));
        if !self.menu[self.first..].iter().any(repeats) {
            self.menu
                .offer(Key::new(Some(unit), intent, target, variant), Order::Move { unit, path });
        }
        Some(path.end())
    }

    #[inline]
    fn toward(&mut self, key: (Intent, u16, u8), goal: Point) -> Option<Point> {
        self.add(key, self.planner.toward(goal, self.planner.allowance[0]))
    }
}

impl Planner<'_> {
    /// The four nearest objectives that concern the unit, each with a place of its own on it.
    pub(super) fn objectives(&self) -> ArrayVec<(u16, Point), 4> {
        let (objectives, side) = (&self.game.fixed.board.objectives, self.game.side(self.unit));
        // The enemy's exit matters less than any ground.
        let remote = |goal| {
            if matches!(goal, Goal::Exit { side: leaver, .. } if leaver != side) {
                1 << 40
            } else {
                0
            }
        };
        let ranged = (0..).zip(objectives).map(|(number, objective)| {
            (self.start.distance_squared(objective.at) + remote(objective.goal), UnitId(number))
        });
        let (bearing, share) =
            (Facing::from(i32::from(self.unit.0) * 137), 2 + i32::from(self.unit.0) % 3);
        let place = |UnitId(number)| {
            let objective = &objectives[usize::from(number)];
            (number, objective.at + bearing.offset(Distance::ZERO, objective.radius * share / 6))
        };
        nearest::<4>(ranged).map(place).collect()
    }

    pub(super) fn list_manoeuvres(&self, menu: &mut Menu<Order>) {
        let (first, game) = (menu.len(), self.game);
        let mut moves = Moves { planner: self, menu, first };
        // Engineers need their exact places, so those come before any move that is much like them.
        if game.is_engineer(self.unit) {
            self.to_work(&mut moves);
        }
        let mut enemies =
            nearest::<2>(game.ranged(self.start, game.standing_of(!game.side(self.unit))));
        if let Some(enemy) = enemies.next() {
            self.against(enemy, true, &mut moves);
        }
        self.for_ground(&mut moves);
        if self.allowance[0] > SLOW {
            enemies.for_each(|enemy| self.against(enemy, false, &mut moves));
            self.for_friends(&mut moves);
            self.to_search(&mut moves);
        }
        if moves.menu.len() == first {
            let crawl = |eighth| {
                Path::to(self.start.toward(
                    self.start
                        + Facing::from(45 * eighth).offset(Distance::ZERO, Distance::inches(9)),
                    game.fixed.chart.movement.least,
                ))
            };
            moves.add(
                (Intent::Reform, 0, 0),
                (0..8).map(crawl).find(|&path| self.judge(path, Errand::Move).is_ok()),
            );
        }
    }

    fn for_ground(&self, moves: &mut Moves) {
        let (game, [budget, road_budget]) = (self.game, self.allowance);
        let (objectives, road) = (self.objectives(), self.fare.on_the_road());
        let mut cover = ArrayVec::<u16, 5>::new();
        let mut take_cover = |moves: &mut Moves, near: Point| {
            let spot = game.fixed.cover.near(near).filter(|&(number, spot)| {
                !cover.contains(&number) && self.start.within(spot, budget * 2)
            });
            if let Some((number, spot)) = spot {
                cover.push(number);
                moves.toward((Intent::Cover, number, 0), spot);
            }
        };
        take_cover(moves, self.start);
        self.for_high_ground(moves);
        let enemy = game.fixed.board.expected_place(!game.side(self.unit));
        if objectives.is_empty() {
            moves.toward((Intent::Approach, super::menu::NOBODY, 0), enemy);
        }
        let mut swung = false;
        for &(number, goal) in &objectives {
            let end = moves.toward((Intent::Objective, number, 0), goal);
            if budget <= SLOW {
                continue;
            }
            if game.fields_known_to(game.side(self.unit)).next().is_some() {
                let regardless = Some(self.route(&self.fare, goal, budget))
                    .filter(|&path| !self.is_unmined(path));
                moves.add(
                    (Intent::Objective, number, 2),
                    regardless.and_then(|path| self.fit(path)),
                );
            }
            if road_budget > budget && road.admits(self.start) && !self.start.within(goal, budget) {
                let path = self.route(&road, goal, road_budget);
                let path = Some(path)
                    .filter(|path| !self.start.within(path.end(), budget))
                    .and_then(|path| self.fit(path));
                moves.add((Intent::Road, number, 0), path.filter(|&path| self.is_unmined(path)));
            }
            let stride = end.map_or(Distance::ZERO, |end| self.start.distance(end));
            if let Some(end) = end {
                take_cover(moves, end);
                if stride > Distance::inches(6) {
                    moves.toward(
                        (Intent::Objective, number, 1),
                        self.start + (end - self.start).scaled(0.5),
                    );
                }
            }
            // To either side of the line to the nearest objective that it has yet to reach.
            if !swung && !game.fixed.board.objectives[usize::from(number)].contains(self.start) {
                swung = true;
                let (line, stride) = (Facing::between(self.start, goal), stride.max(budget / 2));
                for (hand, turn) in [(0, -SWING), (1, SWING)] {
                    moves.toward(
                        (Intent::Skirt, number, hand),
                        self.start + line.turned(turn).offset(Distance::ZERO, stride),
                    );
                }
            }
        }
    }

    /// To the top of the nearest hill, for a unit with the range to use the view.
    fn for_high_ground(&self, moves: &mut Moves) {
        let far_sighted = self.game.muster(self.unit).stats.range > SHORT_RANGE;
        let crest =
            self.game.fixed.crests.near(self.start).filter(|&(_, crest)| {
                far_sighted && self.start.within(crest, self.allowance[0] * 2)
            });
        if let Some((number, crest)) = crest {
            moves.toward((Intent::Cover, number, 1), crest);
        }
    }

    fn against(&self, enemy: UnitId, nearest: bool, moves: &mut Moves) {
        let (game, chart) = (self.game, &self.game.fixed.chart);
        let (ours, theirs) = (game.muster(self.unit), game.muster(enemy));
        let (base, other) = (game.base(self.unit), game.base(enemy));
        let bases = self.start.distance(other.centre) - base.gap(other);
        let at_range = |range: Distance| other.centre.toward(self.start, range + bases);
        // Armour-piercing fire is halved beyond half its range.
        let halves = |firer: &super::Muster, target: Class| {
            firer.kind.shell == Some(Shell::A) && target == Class::Afv
        };
        let key = |intent, variant| (intent, enemy.0, variant);
        if ours.class == Class::Infantry {
            moves.toward(key(Intent::Approach, 0), other.berths(base)[0]);
        } else if ours.stats.is_armed() && ours.class != Class::Mortar {
            moves.toward(key(Intent::Approach, 0), at_range(chart.point_blank - MARGIN));
        }
        if ours.stats.is_armed() && self.allowance[0] > SLOW {
            let range = ours.stats.range / if halves(ours, theirs.class) { 2 } else { 1 };
            moves.toward(key(Intent::Engage, 0), at_range(range - MARGIN));
        }
        if !nearest {
            return;
        }
        moves.toward(
            key(Intent::Withdraw, 0),
            self.start.toward(other.centre, Distance::ZERO - self.allowance[0].max(SLOW)),
        );
        if self.allowance[0] <= SLOW {
            return;
        }
        if theirs.stats.is_armed() && base.within(other, theirs.stats.range + self.allowance[0]) {
            moves.toward(key(Intent::StandOff, 0), at_range(theirs.stats.range + MARGIN));
            if halves(theirs, ours.class) {
                moves.toward(key(Intent::StandOff, 1), at_range(theirs.stats.range / 2 + MARGIN));
            }
        }
        if ours.class == Class::Afv {
            let (line, range) = (
                Facing::between(other.centre, self.start),
                (ours.stats.range / 2 + bases - MARGIN).min(self.start.distance(other.centre)),
            );
            for (hand, turn) in [(0, -60), (1, 60)] {
                moves.toward(
                    key(Intent::Flank, hand),
                    other.centre + line.turned(turn).offset(Distance::ZERO, range),
                );
            }
        }
    }

    /// Infantry and AFVs form screens, and an empty carrier goes to fetch somebody.
    fn for_friends(&self, moves: &mut Moves) {
        let (game, class) = (self.game, self.game.class(self.unit));
        let base = game.base(self.unit);
        let wanted = |&friend: &UnitId| match class {
            Class::Infantry => {
                game.class(friend) == Class::Afv && base.within(game.base(friend), self.reach)
            }
            Class::Afv => {
                game.class(friend) == Class::Infantry && base.within(game.base(friend), self.reach)
            }
            _ => class.carries(game.class(friend)) && game.state[self.unit].lift.is_none(),
        };
        let friends = game.standing_of(game.side(self.unit)).filter(wanted);
        for friend in nearest::<2>(game.ranged(self.start, friends)) {
            moves.toward((Intent::Follow, friend.0, 0), game.base(friend).berths(base)[0]);
        }
    }

    /// To the nearest place where an enemy may be hidden.
    fn to_search(&self, moves: &mut Moves) {
        let (game, base) = (self.game, self.game.base(self.unit));
        if !matches!(game.class(self.unit), Class::Infantry | Class::Afv | Class::Halftrack) {
            return;
        }
        let suspects = game.suspects(!game.side(self.unit));
        let sites = suspects.map(|(number, site)| (number as u16, 0, site.base()));
        let trails = game.trails(!game.side(self.unit)).map(|(unit, lair)| (unit.0, 1, lair));
        let lair =
            sites.chain(trails).min_by_key(|(.., lair)| self.start.distance_squared(lair.centre));
        if let Some((number, variant, lair)) =
            lair.filter(|&(.., lair)| base.within(lair, self.reach * 2))
        {
            moves.toward((Intent::Scout, number, variant), lair.berths(base)[0]);
        }
    }

    /// To the nearest enemy minefield, and to the nearest bridge that stands.
    fn to_work(&self, moves: &mut Moves) {
        let (game, base, side) = (self.game, self.game.base(self.unit), self.game.side(self.unit));
        let fields = game.fields_known_to(side).filter(|&field| game.side(field) != side);
        for field in nearest::<1>(game.ranged(self.start, fields)) {
            moves.toward(
                (Intent::Sap, field.0, 0),
                Base::point(game.state[field].at)
                    .grown(game.fixed.chart.field[1] + MARGIN)
                    .berths(base)[0],
            );
        }
        let standing = (0..)
            .zip(&game.fixed.ground.bridges)
            .filter(|&(number, _)| game.state.bridges[usize::from(number)] != BridgeState::Blown);
        if let Some((number, bridge)) = standing.min_by_key(|(_, bridge)| bridge.bounds.gap(base)) {
            let on_the_bank = |&at: &Point| {
                self.fare.admits(at) && game.plot(at).bridge.is_none() && self.crowd.has_room(at)
            };
            let berth = bridge.bounds.berths(base).into_iter().find(on_the_bank);
            berth.and_then(|berth| moves.toward((Intent::Sap, number, 1), berth));
        }
    }
}
