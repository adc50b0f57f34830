//! The moves on a menu, made from the position: where a player might think of going.

use super::errands::nearest;
use super::state::Body;
use super::throws::Handful;
use super::troops::Class;
use super::{Formation, Order, Part, Sword};
use crate::bits::set_bits;
use crate::geometry::{Area, Distance, Facing, Path, Point};
use crate::{Intent, Key, MarkKind, Menu, UnitId};

const MOST_OBJECTIVES: usize = 4;
const MOST_PLACES: usize = 4;
/// A move shorter than this is not worth a place on the menu.
const SHORTEST: Distance = Distance(75);
/// A body this nearly square to an enemy is not offered a turn toward it.
const NEARLY_FACING: u16 = 8;
/// An enemy this near could soon charge.
const SOON: Distance = Distance::inches(28);
/// A margin on the safe side of a range.
const MARGIN: Distance = Distance(100);

/// Added to a key's variant, which is otherwise the formation.
const OTHER_WAY: u8 = 8;
const READY: u8 = 16;
const PRONE: u8 = 32;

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
    game: &'a Sword,
    menu: &'a mut Menu<Order>,
    unit: UnitId,
    body: &'a Body,
    start: Point,
    /// The nearest enemy.
    enemy: Option<UnitId>,
    /// What every move ends by facing: that enemy or, if it is much nearer, a likely ambush.
    threat: Option<Point>,
    /// Its mean move.
    pace: Distance,
    /// Where its goals may lie.
    inside: Area,
    /// Rules other than those of the ground may forbid it a move.
    restricted: bool,
}

impl Sword {
    #[inline]
    pub(super) fn list_manoeuvres(&self, unit: UnitId, menu: &mut Menu<Order>) {
        let (body, origin) = (&self.state[unit], self.origin(unit));
        let start = origin.unwrap_or(body.footprint.centre);
        let pace = Handful::of(self.dice(unit, body.formation, false)).mean();
        let (enemy, sites) = (self.nearest_enemy(unit, start), &self.fixed.sites);
        let suspects = set_bits(self.suspects(!self.side(unit)) & sites.places[!self.side(unit)]);
        let threats = enemy
            .map(|enemy| (1, self.centre(enemy)))
            .into_iter()
            .chain(suspects.map(|site| (3, sites.point(site))));
        let threat = threats
            .min_by_key(|&(weight, at)| weight * start.distance_squared(at))
            .map(|(_, at)| at);
        let margin = body.footprint.half_depth.0;
        let inside = self.fixed.board.terrain.table().shrunk(Point::new(margin, margin));
        let restricted =
            body.shaken || self.muster(unit).part == Some(Part::Scouts) || self.is_strung_out(unit);
        let mut lister =
            Lister { game: self, menu, unit, body, start, enemy, threat, pace, inside, restricted };
        lister.reforms();
        if body.on_table()
            && body.formation != Formation::Square
            && self.troop(unit).is_regular()
            && !self.troop(unit).is_train()
        {
            lister.face_the_host();
        }
        if origin.is_ok() {
            lister.errands();
            lister.patients();
            lister.company();
            lister.objectives();
            lister.around_enemy();
            lister.hiding();
            lister.cover();
        }
    }
}

impl Lister<'_> {
    #[inline]
    fn idea(&self, intent: Intent, target: u16, goal: Point) -> Idea {
        Idea { intent, target, variant: 0, formation: self.body.formation, goal }
    }

    /// Offers a move toward the idea's goal, if it is legal and gets anywhere.
    #[inline]
    fn offer(&mut self, idea: Idea) {
        if let Some(way) = self.way(&idea) {
            self.offer_by(way, &idea);
        }
    }

    /// The path toward an idea's goal, and the way to face on it.
    #[inline]
    fn way(&self, &Idea { intent, goal, .. }: &Idea) -> Option<(Path, Facing)> {
        let (game, unit, start) = (self.game, self.unit, self.start);
        let (field, goal, farthest) =
            (&game.fixed.field, self.inside.clamp(goal), self.pace * 5 / 2);
        // Only a goal that may lie several moves away is worth a route.
        let routed = match intent {
            Intent::Objective | Intent::Errand | Intent::Rejoin | Intent::Follow => {
                field.obstructed || game.troop(unit).is_regular()
            }
            _ => intent == Intent::Approach && field.obstructed,
        };
        let path = match (routed, field.obstructed) {
            (true, _) => game.going(unit).advance(start, goal, farthest),
            (_, true) => Path::to(field.land[1].straight(start, goal, farthest).0),
            _ => Path::to(goal),
        };
        // A move that a river or a palisade stops at once is not what its name says.
        if start.within(path.end(), SHORTEST)
            || (!routed && path.end() != goal && start.within(path.end(), self.pace / 2))
        {
            return None;
        }
        let likely = path.cut(start, self.pace).end();
        let (from, to) = self.threat.map_or((start, likely), |threat| (likely, threat));
        Some((path, Facing::between(from, to)))
    }

    #[inline]
    fn offer_by(
        &mut self,
        (mut path, facing): (Path, Facing),
        &Idea { intent, target, variant, formation, .. }: &Idea,
    ) {
        let (game, unit, ready) = (self.game, self.unit, variant & READY != 0);
        if self.restricted || formation == Formation::Square {
            if game.is_strung_out(unit) {
                path = game.coax(unit, path);
            }
            if game.judge_move(unit, path, facing, formation, false, ready).is_err() {
                return;
            }
        }
        let order = Order::Move { unit, path, facing, formation, prone: false, ready };
        self.menu.offer(Key::new(Some(unit), intent, target, variant | formation as u8), order);
    }

    /// Offers the move, and the shorter one after which a gun or jezails could still fire.
    #[inline]
    fn offer_at_either_pace(&mut self, idea: Idea) -> Option<(Path, Facing)> {
        let way = self.way(&idea)?;
        self.offer_by(way, &idea);
        if self.game.may_keep_ready(self.unit) {
            self.offer_by(way, &Idea { variant: idea.variant | READY, ..idea });
        }
        Some(way)
    }

    /// A turn toward the weight of the enemy who could soon charge, if that is not the threat.
    fn face_the_host(&mut self) {
        let (game, unit, body) = (self.game, self.unit, self.body);
        let here = body.footprint.centre;
        let pull = |(_, enemy): (UnitId, &Body)| {
            let (line, near) = (
                enemy.footprint.centre - here,
                here.distance(enemy.footprint.centre).max(SOON / 3),
            );
            let steady = near < SOON && !enemy.shaken && !enemy.locked;
            line.scaled(
                f32::from(steady) * f32::from(enemy.fit.total()) * 1e5 / near.squared() as f32,
            )
        };
        let host = game.exposed_of(!game.side(unit)).map(pull).fold(here, |sum, pull| sum + pull);
        let facing = Facing::between(here, host);
        let others = [body.footprint.facing, Facing::between(here, self.threat.unwrap_or(host))];
        if host != here && others.iter().all(|other| other.angle_to(facing) > NEARLY_FACING) {
            let key = Key::new(Some(unit), Intent::Reform, 0, OTHER_WAY | body.formation as u8);
            self.menu.offer(key, Order::march(unit, Path::to(here), facing, body.formation));
        }
    }

    /// Each formation, facing the threat; and lying down or getting up.
    fn reforms(&mut self) {
        let (game, unit, body) = (self.game, self.unit, self.body);
        let (here, path) = (body.footprint.centre, Path::to(body.footprint.centre));
        let facing =
            self.threat.map_or(body.footprint.facing, |threat| Facing::between(here, threat));
        let mut offer = |formation: Formation, prone: bool| {
            let key = Key::new(
                Some(unit),
                Intent::Reform,
                0,
                formation as u8 | (PRONE * u8::from(prone)),
            );
            self.menu
                .offer(key, Order::Move { unit, path, facing, formation, prone, ready: false });
        };
        if body.on_table() && !game.troop(unit).is_train() {
            for &formation in game.formations(unit) {
                let turns = formation != Formation::Square
                    && facing.angle_to(body.footprint.facing) > NEARLY_FACING;
                if (turns || formation != body.formation || body.prone)
                    && game.may_form(unit, formation, here, &path).is_ok()
                {
                    offer(formation, false);
                }
            }
        }
        let lies = body.is_exposed()
            && self.enemy.is_some()
            && game.may_lie_down(unit)
            && game.may_form(unit, body.formation, here, &path).is_ok();
        if lies
            && (!body.prone
                || (body.on_table() && facing.angle_to(body.footprint.facing) > NEARLY_FACING))
        {
            offer(body.formation, true);
        } else if body.prone && !body.on_table() {
            offer(body.formation, false);
        }
    }

    /// Offers a long move as it is drawn up; and for drilled foot in column to get on, in close
    /// order to be ready, and in square where a charge may come from any side.
    fn offer_march(&mut self, idea: Idea) {
        let troop = self.game.troop(self.unit);
        let Some(way) =
            self.offer_at_either_pace(idea).filter(|_| troop.is_regular() && troop.is_infantry())
        else {
            return;
        };
        let (formation, far) = (self.body.formation, !self.start.within(idea.goal, self.pace));
        let (formations, slow) = (
            self.game.formations(self.unit),
            matches!(formation, Formation::Close | Formation::Square),
        );
        let board = &self.game.fixed.board;
        let beset = board.turnless || self.game.suspects(!self.game.side(self.unit)) != 0;
        for other in [Formation::Column, Formation::Close, Formation::Square] {
            let useful = match other {
                Formation::Column => slow && far,
                Formation::Close => self.threat.is_some(),
                _ => beset,
            };
            if other != formation && formations.contains(&other) && useful {
                self.offer_by(way, &Idea { formation: other, ..idea });
            }
        }
    }

    /// The station, the landing, the woodlot, fallen loads and a gate. A key's target is the kind
    /// of mark.
    fn errands(&mut self) {
        let (game, unit, field) = (self.game, self.unit, &self.game.fixed.field);
        if let Some(station) = field.station {
            self.offer_march(self.idea(Intent::Errand, MarkKind::Station as u16, station.door()));
            self.offer_march(self.idea(Intent::Errand, MarkKind::Landing as u16, station.landing));
            let best = game.state.fallen.iter().min_by_key(|fallen| {
                (game.fixed.loads[usize::from(fallen.load)], self.start.distance_squared(fallen.at))
            });
            if let Some(fallen) = best.filter(|_| game.can_carry(unit)) {
                self.offer(self.idea(Intent::Errand, MarkKind::Load as u16, fallen.at));
            }
        }
        if let Some(woodlot) = field.woodlot.filter(|_| game.logs_within_reach(unit) > 0) {
            self.offer_march(self.idea(Intent::Errand, MarkKind::Woodlot as u16, woodlot));
        }
        let gates = (0..field.gates.len() as u8).map(|gate| (gate, field.gate_middle(gate)));
        if let Some((_, gate)) = nearest::<_, 1>(self.start, gates)
            .pop()
            .filter(|&(_, gate)| self.start.within(gate, self.pace * 3 / 2))
        {
            let goal = gate.toward(self.start, self.body.footprint.half_depth + MARGIN);
            self.offer(self.idea(Intent::Errand, MarkKind::Gate as u16, goal));
        }
    }

    /// For a nurse, the wounded who lie helpless ashore.
    fn patients(&mut self) {
        let (game, muster) = (self.game, self.game.muster(self.unit));
        for helpless in game.state.helpless.iter().filter(|_| muster.troop.class == Class::Nurse) {
            if helpless.boat.is_none() && game.side(helpless.unit) == muster.side {
                self.offer(self.idea(Intent::Follow, helpless.unit.0, helpless.at));
            }
        }
    }

    /// Back to its unit; and beside those whom it escorts, or who escort it.
    fn company(&mut self) {
        let (game, unit, muster) = (self.game, self.unit, self.game.muster(self.unit));
        if muster.card_of != unit && game.state[muster.card_of].is_exposed() {
            let intent = if muster.part.is_some() { Intent::Rejoin } else { Intent::Follow };
            return self.offer(self.idea(intent, muster.card_of.0, game.centre(muster.card_of)));
        }
        let helpless = |other: UnitId| {
            game.troop(other).is_train()
                || game.is_ward(other)
                || game.troop(other).class == Class::Nurse
        };
        let needs_escort = helpless(unit) || muster.troop.class == Class::Gun;
        if !needs_escort
            && game.fixed.trains.is_empty()
            && game.fixed.nurses.is_empty()
            && game.fixed.rescuers.is_none()
        {
            return;
        }
        let suits = |other: UnitId| match needs_escort {
            true => game.troop(other).class == Class::Foot && game.muster(other).part.is_none(),
            false => helpless(other) && game.muster(other).card_of == other,
        };
        let friends = game
            .exposed_of(muster.side)
            .filter(|&(other, body)| other != unit && body.on_table() && suits(other));
        if let Some((other, at)) =
            nearest::<_, 1>(self.start, friends.map(|(other, body)| (other, body.footprint.centre)))
                .pop()
        {
            // The armed stand on the enemy's side of the helpless.
            let threat = self.enemy.filter(|_| !needs_escort).map(|enemy| game.centre(enemy));
            let goal = threat.map_or(at, |threat| {
                at.toward(
                    threat,
                    game.state[other].footprint.radius() + self.body.footprint.half_depth + MARGIN,
                )
            });
            self.offer_march(self.idea(Intent::Follow, other.0, goal));
        }
    }

    fn objectives(&mut self) {
        let (game, start) = (self.game, self.start);
        let objectives =
            (0..).zip(game.fixed.board.objectives.iter().map(|objective| objective.at));
        for (number, at) in nearest::<_, MOST_OBJECTIVES>(start, objectives) {
            self.offer_march(self.idea(Intent::Objective, number, at));
        }
        if self.body.formation == Formation::Column
            && let Some(road) = game.fixed.board.terrain.road_at(start)
        {
            self.follow(road);
        }
    }

    /// Along the road, either way.
    fn follow(&mut self, road: &[Point]) {
        let start = self.start;
        let off_road =
            |&leg: &usize| start.distance_squared(start.nearest_on(road[leg], road[leg + 1]));
        let Some(leg) = (0..road.len() - 1).min_by_key(off_road) else { return };
        let clear_of_here = |bend: &&Point| !start.within(**bend, Distance::inches(3));
        let bends =
            [road[leg + 1..].iter().find(clear_of_here), road[..=leg].iter().rfind(clear_of_here)];
        for (variant, bend) in [0, OTHER_WAY].into_iter().zip(bends) {
            if let Some(&bend) = bend {
                self.offer(Idea { variant, ..self.idea(Intent::Road, 0, bend) });
            }
        }
    }

    fn around_enemy(&mut self) {
        let Some(enemy) = self.enemy else { return };
        let (game, start, pace) = (self.game, self.start, self.pace);
        let foe = &game.state[enemy].footprint;
        let (apart, bearing) = (start.distance(foe.centre), Facing::between(foe.centre, start));
        let at = |distance| foe.centre + bearing.offset(Distance::ZERO, distance);
        let touching = apart - foe.distance(start) + self.body.footprint.half_depth;
        self.offer_at_either_pace(self.idea(Intent::Withdraw, enemy.0, at(apart + pace * 2)));
        if self.body.shaken
            || (!game.troop(self.unit).charges() && game.troop(self.unit).class != Class::Gun)
        {
            return;
        }
        if apart > touching + MARGIN * 3 {
            let approach = self.idea(Intent::Approach, enemy.0, at(touching + MARGIN * 2));
            let way = self.offer_at_either_pace(approach);
            let other = match self.body.formation {
                Formation::Open => game
                    .formations(self.unit)
                    .iter()
                    .copied()
                    .find(|&formation| formation != Formation::Open),
                _ => Some(Formation::Open),
            };
            if let Some((formation, way)) = other.zip(way) {
                self.offer_by(way, &Idea { formation, ..approach });
            }
            if apart > touching + pace
                && way.is_some_and(|(path, _)| !start.within(path.end(), pace))
            {
                self.offer(Idea { variant: OTHER_WAY, goal: at(apart - pace / 2), ..approach });
            }
        }
        let range = |unit: UnitId| {
            game.muster(unit).weapon.map_or(Distance::ZERO, |weapon| {
                game.chart().range(game.troop(unit), weapon, false)
            })
        };
        let rush = Handful::of(game.dice(enemy, game.state[enemy].formation, true)).mean();
        for (intent, variant, distance) in [
            (Intent::Engage, 0, range(self.unit) - MARGIN),
            (Intent::StandOff, 0, rush + MARGIN * 4),
            (Intent::StandOff, OTHER_WAY, range(enemy) + MARGIN),
        ] {
            if (apart - touching - distance).0.abs() < pace.0 && distance > MARGIN * 2 {
                self.offer(Idea { variant, ..self.idea(intent, enemy.0, at(touching + distance)) });
            }
        }
        if game.troop(self.unit).charges() {
            // A spiral: round the enemy, and in toward the distance for a charge.
            let radius = (apart - pace / 2).max(touching + pace / 2);
            let turn = (60 * pace.0 / radius.0.max(1)).min(70);
            for (variant, turn) in [(0, turn), (OTHER_WAY, -turn)] {
                let goal = foe.centre + bearing.turned(turn).offset(Distance::ZERO, radius);
                self.offer(Idea { variant, ..self.idea(Intent::Flank, enemy.0, goal) });
            }
        }
    }

    /// To its own hiding places, in secret or with a prize; and to where the enemy may be hidden.
    fn hiding(&mut self) {
        let (game, side, sites) = (self.game, self.game.side(self.unit), &self.game.fixed.sites);
        let points = |bits: u64| set_bits(bits).map(|site| (site, sites.point(site)));
        if self.body.is_hidden() || self.body.loads != 0 {
            for (place, at) in nearest::<_, MOST_PLACES>(self.start, points(sites.places[side])) {
                self.offer(self.idea(Intent::Hide, place.into(), at));
            }
        }
        if game.troop(self.unit).charges()
            && let Some((site, at)) =
                nearest::<_, 1>(self.start, points(game.suspects(!side))).pop()
        {
            let goal = at.toward(self.start, game.finds_at(self.unit) - MARGIN / 2);
            self.offer(self.idea(Intent::Scout, site.into(), goal));
        }
    }

    /// Cover that is at hand, and cover on the way to the enemy.
    fn cover(&mut self) {
        let (game, start) = (self.game, self.start);
        let ahead =
            self.enemy.map_or(start, |enemy| start.toward(game.centre(enemy), self.pace * 3 / 4));
        let mut last = None;
        for near in [start, game.fixed.board.terrain.table().clamp(ahead)] {
            if let Some((number, spot)) = game.fixed.field.cover.near(near)
                && start.within(spot, self.pace * 3 / 2)
                && last.replace(number) != Some(number)
            {
                self.offer_at_either_pace(self.idea(Intent::Cover, number, spot));
            }
        }
    }
}
