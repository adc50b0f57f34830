//! The moves on a menu, made from the position: where a player might think of going.

use super::crowd::Crowd;
use super::state::Phase;
use super::troops::Troop;
use super::{Formation, Order, Scruby};
use crate::bits::set_bits;
use crate::geometry::{Distance, Face, Facing, Footprint, Path, Point};
use crate::terrain::Going;
use crate::{Arm, Hiding, Intent, Key, Menu, UnitId};
use bytemuck::cast;
use wide::u32x8;

/// A menu leads toward this many objectives, the nearest.
const MOST_OBJECTIVES: usize = 4;
/// A move shorter than this is not worth a place on the menu.
const SHORTEST: Distance = Distance(75);
/// A unit this nearly square to an enemy is not offered a turn toward it.
const NEARLY_FACING: u16 = 10;
/// A margin on the safe side of a range.
const MARGIN: Distance = Distance(50);

/// Added to a key's variant, which is otherwise the formation.
pub(super) const OTHER_WAY: u8 = 8;
const HALF_MOVE: u8 = 16;

/// One thing to try.
#[derive(Clone, Copy)]
struct Idea {
    intent: Intent,
    target: u16,
    variant: u8,
    formation: Formation,
    goal: Point,
}

struct Lister<'a> {
    game: &'a Scruby,
    crowd: &'a Crowd<'a>,
    menu: &'a mut Menu<Order>,
    unit: UnitId,
    here: Footprint,
    /// The formation that it fights in: its usual one, unless it is already in square.
    fighting: Formation,
    /// The nearest enemy, which every move ends by facing.
    enemy: Option<UnitId>,
    /// Its move and its shape in that formation.
    pace: Distance,
    shape: Footprint,
    going: &'a Going,
    /// How far the ground is open all round.
    open: Distance,
    /// The marks of the last moves offered.
    marks: [u32; 16],
}

/// Moves that end in one square of about an inch, in one formation, count as the same move.
#[inline]
fn mark(end: Point, formation: Formation) -> u32 {
    (end.x as u32 >> 7) << 16 | (end.y as u32 >> 7) << 4 | formation as u32
}

impl Scruby {
    pub(super) fn list_manoeuvres(&self, crowd: &Crowd, menu: &mut Menu<Order>) {
        let (unit, body) = (crowd.mover, &self.state[crowd.mover]);
        let usual = self.troop(unit).formations()[0];
        let fighting = if body.formation == Formation::Square { body.formation } else { usual };
        let mut lister = Lister {
            game: self,
            crowd,
            menu,
            unit,
            here: body.footprint,
            fighting,
            enemy: self.nearest_enemy(unit),
            pace: self.allowance(unit, fighting),
            shape: self.footprint(unit, body.footprint.centre, body.footprint.facing, fighting),
            going: self.going(unit),
            open: self.going(unit).open_around(body.footprint.centre),
            marks: [u32::MAX; 16],
        };
        if body.on_table() {
            lister.reforms();
        }
        if lister.pace > Distance::ZERO {
            lister.rejoin();
            lister.escort();
            lister.objectives(usual);
            lister.around_enemy();
            lister.around_hiding_places();
            lister.cover();
        }
    }
}

impl Lister<'_> {
    #[inline]
    fn idea(&self, intent: Intent, target: u16, goal: Point) -> Idea {
        Idea { intent, target, variant: 0, formation: self.fighting, goal }
    }

    /// Offers the move if it is legal. A move that nearly is gets tried a little to either side,
    /// and then short.
    fn offer(&mut self, idea: Idea) {
        let (game, start) = (self.game, self.here.centre);
        let (allowance, shape) = match idea.formation {
            formation if formation == self.fighting => (self.pace, self.shape),
            other => (
                game.allowance(self.unit, other),
                game.footprint(self.unit, start, self.here.facing, other),
            ),
        };
        let budget = if idea.variant & HALF_MOVE == 0 { allowance } else { allowance / 2 };

        let margin = if idea.intent == Intent::Objective { 0 } else { shape.half_width.0 };
        let goal =
            game.fixed.board.terrain.table().shrunk(Point::new(margin, margin)).clamp(idea.goal);
        // Only a goal that may lie several moves away is worth a route.
        let routed = matches!(
            idea.intent,
            Intent::Objective | Intent::Approach | Intent::Rejoin | Intent::Cover
        );
        let path = match self.over_open_ground(goal, budget) {
            Some(end) if end == goal || !routed || self.going.runs_straight(start, goal) => {
                Path::to(end)
            }
            _ if routed => self.going.advance(start, goal, budget),
            _ => Path::to(self.going.straight(start, goal, budget).0),
        };
        let end = path.end();
        if self.is_stale(end, idea.formation) {
            return;
        }
        let (from, to) = self.enemy.map_or((start, end), |enemy| (end, game.centre(enemy)));
        let shape = Footprint { facing: Facing::between(from, to), centre: end, ..shape };
        if !self.try_path(&idea, path, shape) && !game.state[self.unit].cowed {
            self.offer_nearby(&idea, shape, budget);
        }
    }

    fn offer_nearby(&mut self, idea: &Idea, shape: Footprint, budget: Distance) {
        let (start, end) = (self.here.centre, shape.centre);
        let inside = self.game.fixed.board.terrain.table().shrunk(shape.extent());
        let aside = shape.facing.offset(shape.half_width * 2 + MARGIN, Distance::ZERO);
        for aim in [end + aside, end - aside, start + (end - start).scaled(0.5)] {
            let instead = self.toward(inside.clamp(aim), budget);
            // It must still go most of the way that its name says.
            if instead.distance_squared(end) * 3 > start.distance_squared(end) * 2 {
                continue;
            }
            if self.is_stale(instead, idea.formation)
                || self.try_path(idea, Path::to(instead), shape)
            {
                return;
            }
        }
    }

    /// Where a straight move toward `goal` ends, if the ground is open all the way.
    #[inline]
    fn over_open_ground(&self, goal: Point, budget: Distance) -> Option<Point> {
        let start = self.here.centre;
        let end = if start.within(goal, budget) { goal } else { start.toward(goal, budget) };
        ((end.x - start.x).abs().max((end.y - start.y).abs()) <= self.open.0).then_some(end)
    }

    fn toward(&self, goal: Point, budget: Distance) -> Point {
        self.over_open_ground(goal, budget)
            .unwrap_or_else(|| self.going.straight(self.here.centre, goal, budget).0)
    }

    /// Whether a move would go nowhere, or where another already goes.
    #[inline]
    fn is_stale(&self, end: Point, formation: Formation) -> bool {
        let (mark, marks) = (u32x8::splat(mark(end, formation)), cast::<_, [u32x8; 2]>(self.marks));
        end.within(self.here.centre, SHORTEST)
            || (marks[0].simd_eq(mark) | marks[1].simd_eq(mark)).any()
    }

    #[inline(always)]
    fn try_path(&mut self, idea: &Idea, path: Path, shape: Footprint) -> bool {
        let Idea { intent, target, variant, formation, .. } = *idea;
        let legal = self.game.judge_way(self.crowd, &path, &shape.at(path.end())).is_ok();
        if legal {
            let key = Key::new(Some(self.unit), intent, target, variant | formation as u8);
            self.marks[self.menu.len() % 16] = mark(path.end(), formation);
            self.menu
                .offer(key, Order::Move { unit: self.unit, path, facing: shape.facing, formation });
        }
        legal
    }

    /// Each formation, facing the nearest enemy; and a turn toward the nearest that this exposes.
    fn reforms(&mut self) {
        let (game, start) = (self.game, self.here.centre);
        let facing =
            self.enemy.map_or(self.here.facing, |enemy| Facing::between(start, game.centre(enemy)));
        for &formation in game.troop(self.unit).formations() {
            self.reform(self.enemy.unwrap_or(self.unit), facing, formation);
        }
        let (turned, range) = (Footprint { facing, ..self.here }, game.row(self.unit).range);
        let others =
            game.standing_of(!game.side(self.unit)).map(|(id, body)| (id, body.footprint.centre));
        let unfaced = others
            .filter(|&(_, at)| start.within(at, range) && turned.face_toward(at) != Face::Front);
        if let Some((enemy, at)) = unfaced.min_by_key(|&(_, at)| start.distance_squared(at))
            && Some(enemy) != self.enemy
        {
            self.reform(enemy, Facing::between(start, at), game.troop(self.unit).formations()[0]);
        }
    }

    fn reform(&mut self, enemy: UnitId, facing: Facing, formation: Formation) {
        let (game, start) = (self.game, self.here.centre);
        let turns =
            formation != Formation::Square && facing.angle_to(self.here.facing) > NEARLY_FACING;
        if !turns && formation == game.state[self.unit].formation {
            return;
        }
        let idea = Idea { formation, ..self.idea(Intent::Reform, enemy.0, start) };
        let shape = game.footprint(self.unit, start, facing, formation);
        if self.try_path(&idea, Path::to(start), shape) || formation == Formation::Open {
            return;
        }
        // With a neighbour in the way, a step back or forward may make room to wheel.
        let (table, budget) =
            (game.fixed.board.terrain.table(), game.allowance(self.unit, formation));
        for inches in [-2, 2] {
            let aim = table.clamp(start + facing.offset(Distance::ZERO, Distance::inches(inches)));
            let end = self.toward(aim, budget);
            if end != start && self.try_path(&idea, Path::to(end), shape) {
                return;
            }
        }
    }

    fn rejoin(&mut self) {
        let Some(twin) = self.game.twin_on_table(self.unit) else { return };
        if self.game.judge_rejoin(self.crowd).is_ok() {
            let key = Key::new(Some(self.unit), Intent::Rejoin, twin.0, OTHER_WAY);
            self.menu.offer(key, Order::Rejoin { unit: self.unit });
        } else {
            self.offer(self.idea(Intent::Rejoin, twin.0, self.game.centre(twin)));
        }
    }

    /// A Gatling keeps its pace only beside infantry (13), so it is offered a place on their flank.
    fn escort(&mut self) {
        let (game, start) = (self.game, self.here.centre);
        if game.troop(self.unit) != Troop::Gatling {
            return;
        }
        let foot = game
            .standing_of(game.side(self.unit))
            .filter(|&(unit, _)| game.troop(unit).is_drilled_foot());
        if let Some((escort, body)) = foot.min_by_key(|(_, body)| body.footprint.distance(start)) {
            let line = body.footprint;
            let flank = (line.half_width + self.here.half_width + MARGIN)
                * if line.local(start).x < 0 { -1 } else { 1 };
            self.offer(self.idea(
                Intent::Follow,
                escort.0,
                line.centre + line.facing.offset(flank, Distance::ZERO),
            ));
        }
    }

    fn objectives(&mut self, usual: Formation) {
        let (game, start) = (self.game, self.here.centre);
        let objectives = &game.fixed.board.objectives;
        let current = game.state[self.unit].formation;
        let pace = |formation| game.row_in(self.unit, formation).pace;
        let marches =
            game.troop(self.unit).is_drilled_foot() && pace(Formation::Column) > pace(usual);
        let away = |at: Point| start.distance_squared(at);
        for (number, objective) in (0..).zip(objectives) {
            let nearer =
                || objectives.iter().filter(|other| away(other.at) < away(objective.at)).count();
            if objectives.len() > MOST_OBJECTIVES && nearer() >= MOST_OBJECTIVES {
                continue;
            }
            let idea = self.idea(Intent::Objective, number, objective.at);
            self.offer(Idea { formation: usual, ..idea });
            if current == Formation::Square {
                self.offer(idea);
            }
            if marches && !objective.contains(start) {
                self.offer(Idea { formation: Formation::Column, ..idea });
            }
        }
        if let Some(road) = game.fixed.board.terrain.road_at(start) {
            self.follow(road, if marches { Formation::Column } else { usual });
        }
    }

    /// Along the road, whichever way the unit more nearly faces.
    fn follow(&mut self, road: &[Point], formation: Formation) {
        let start = self.here.centre;
        let off_road =
            |&leg: &usize| start.distance_squared(start.nearest_on(road[leg], road[leg + 1]));
        let Some(leg) = (0..road.len() - 1).min_by_key(off_road) else { return };
        let onward = Facing::between(road[leg], road[leg + 1]).angle_to(self.here.facing) <= 90;
        let clear_of_here = |bend: &&Point| !start.within(**bend, Distance::inches(3));
        let bend = if onward {
            road[leg + 1..].iter().find(clear_of_here)
        } else {
            road[..=leg].iter().rfind(clear_of_here)
        };
        if let Some(&bend) = bend {
            self.offer(Idea { formation, ..self.idea(Intent::Road, 0, bend) });
        }
    }

    fn around_enemy(&mut self) {
        let Some(enemy) = self.enemy else { return };
        let (game, start, troop) = (self.game, self.here.centre, self.game.troop(self.unit));
        let (foe, pace) = (game.state[enemy].footprint, self.pace);
        let apart = start.distance(foe.centre);
        let bearing = Facing::between(foe.centre, start);
        let at = |distance| foe.centre + bearing.offset(Distance::ZERO, distance);
        let touching = apart - foe.distance(start) + self.here.half_depth;

        if apart > touching + Distance::inches(2) {
            let approach = self.idea(Intent::Approach, enemy.0, at(touching + Distance::inches(1)));
            self.offer(approach);
            if troop.is_drilled_foot() {
                self.offer(Idea { formation: Formation::Open, ..approach });
            }
            if troop == Troop::MountedInfantry && game.state.phase == Phase::Movement {
                self.offer(Idea { variant: HALF_MOVE, ..approach });
            }
        }
        let (range, theirs) = (game.row(self.unit).range, game.row(enemy));
        for (intent, variant, distance) in [
            (Intent::Engage, 0, touching + range - MARGIN),
            (Intent::StandOff, 0, touching + theirs.pace + MARGIN * 2),
            (Intent::StandOff, OTHER_WAY, touching + theirs.range + MARGIN * 2),
        ] {
            if (apart - distance).0.abs() < pace.0 {
                self.offer(Idea { variant, ..self.idea(intent, enemy.0, at(distance)) });
            }
        }
        self.offer(self.idea(Intent::Withdraw, enemy.0, at(apart + pace + MARGIN)));
        if troop.arm() != Arm::Gun && pace >= Distance::inches(6) {
            // A spiral: round the enemy, and in toward the distance for a charge.
            let radius = (apart - pace / 2).max(touching + pace / 2);
            let turn = (50 * pace.0 / radius.0.max(1)).min(70);
            for (variant, turn) in [(0, turn), (OTHER_WAY, -turn)] {
                let goal = foe.centre + bearing.turned(turn).offset(Distance::ZERO, radius);
                self.offer(Idea { variant, ..self.idea(Intent::Flank, enemy.0, goal) });
            }
        }
    }

    /// Into the nearest place that may hide the enemy, or past it on either side.
    fn around_hiding_places(&mut self) {
        let (game, start) = (self.game, self.here.centre);
        let enemy = !game.side(self.unit);
        let places =
            set_bits(game.suspects(enemy)).map(|number| (number, game.hiding_place(number)));
        let ambushes = places.filter(|(_, place)| place.kind == Hiding::Ambush);
        let Some((number, place)) =
            ambushes.min_by_key(|(_, place)| start.distance_squared(place.at))
        else {
            return;
        };
        let clearance = place.radius + self.here.radius() + MARGIN;
        let in_reach = start.within(place.at, clearance + self.pace);
        if in_reach && crate::Game::has_secrets(game, enemy) {
            self.offer(self.idea(Intent::Scout, number.into(), place.at));
            let aside = Facing::between(start, place.at)
                .offset(clearance + Distance::inches(2), Distance::ZERO);
            for (variant, goal) in [(0, place.at + aside), (OTHER_WAY, place.at - aside)] {
                self.offer(Idea { variant, ..self.idea(Intent::Skirt, number.into(), goal) });
            }
        }
    }

    /// To the nearest cover and, from below, to the nearest hilltop.
    fn cover(&mut self) {
        let (game, start) = (self.game, self.here.centre);
        let pace = self.pace;
        // A fast unit looks for cover on its way to the enemy, a slow one for what is at hand.
        let ahead = (pace - Distance::inches(6)).max(Distance::ZERO);
        let near = self.enemy.map_or(start, |enemy| start.toward(game.centre(enemy), ahead));
        let terrain = &game.fixed.board.terrain;
        let near = terrain.table().clamp(near);
        let at_hand = |&(_, spot): &(u16, Point)| start.within(spot, pace * 3 / 2);
        if let Some((number, spot)) = game.fixed.cover.near(near).filter(at_hand) {
            self.offer(self.idea(Intent::Cover, number, spot));
        }
        if let Some((number, crest)) = game.fixed.crests.near(near).filter(at_hand)
            && terrain.height(crest) > terrain.height(start)
        {
            self.offer(Idea { variant: OTHER_WAY, ..self.idea(Intent::Cover, number, crest) });
        }
    }
}
