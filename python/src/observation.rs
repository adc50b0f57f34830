//! A side's view as one row of numbers, for learners. Users' models depend on every number here.
//!
//! These are not the features of the shipped networks, which draw on the doctrines and cost ten
//! times as much. Each is from -1 to 1, and docs/python.md says what it means.

use crate::ground::{GROUND, ground};
use pyo3::prelude::*;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::{
    Action, Arm, Goal, Intent, MENU_CAP, Posture, Presence, Side, UnitId, UnitInfo, View, Wargame,
};

pub(crate) const NO_ROOM: &str =
    "the layout has too few rows for this battle's units or objectives";

const FACTS: [&str; 7] =
    ["second_side", "to_act", "setting_up", "time", "points", "enemy_points", "lead"];
#[rustfmt::skip]
const UNIT: [&str; 20] = [
    "own", "enemy", "located", "x", "y", "facing_x", "facing_y", "strength", "worth", "pace", "range",
    "fire", "shock", "foot", "gun", "closed_up", "hidden", "shaken", "engaged", "yet_to_move",
];
const OBJECTIVE: [&str; 6] = ["x", "y", "radius", "holder", "exit", "worth"];
#[rustfmt::skip]
const ACTION: [&str; 24] = [
    "legal", "hold", "set_up", "march", "close", "withdraw", "charge", "fire", "intent", "number",
    "variant", "unit", "target", "x", "y", "kills", "losses", "routs", "wins", "points",
    "to_objective", "to_objective_change", "to_enemy", "to_enemy_change",
];

/// The names of the columns of the facts, a unit, an objective, an action and the ground.
#[pyfunction]
pub(crate) fn features() -> [Vec<&'static str>; 5] {
    [FACTS.into(), UNIT.into(), OBJECTIVE.into(), ACTION.into(), GROUND.into()]
}

/// The facts of a scenario's observations, and their rows of units and of objectives.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Shape {
    pub(crate) facts: usize,
    pub(crate) units: usize,
    pub(crate) objectives: usize,
    /// The rows of units and of actions go on to describe the ground.
    pub(crate) ground: bool,
}

impl Shape {
    pub(crate) fn of<G: Wargame>(start: &G) -> Self {
        Self {
            facts: FACTS.len() + start.view(Side::First).tokens().count(),
            units: start.board().most_units(),
            objectives: start.board().objectives.len(),
            ground: false,
        }
    }

    /// Whether it has room for all of a battle.
    pub(crate) fn holds<G: Wargame>(self, start: &G) -> bool {
        let needed = Self::of(start);
        needed.facts <= self.facts
            && needed.units <= self.units
            && needed.objectives <= self.objectives
    }

    /// The length of a unit's row, and of an action's.
    fn widths(self) -> [usize; 2] {
        [UNIT.len(), ACTION.len()].map(|own| own + usize::from(self.ground) * GROUND.len())
    }

    pub(crate) fn size(self) -> usize {
        let [unit, action] = self.widths();
        self.facts + self.units * unit + self.objectives * OBJECTIVE.len() + MENU_CAP * action
    }
}

pub(crate) struct Observer {
    pub(crate) shape: Shape,
    /// The points that the objectives are worth at the start, and all the troops that both sides know of.
    stake: f32,
    /// Where each enemy is that can be seen, and each objective that is not the enemy's exit.
    enemies: Vec<Point>,
    goals: Vec<Point>,
    places: Vec<Option<Point>>,
    units: Vec<UnitInfo>,
}

/// From -1 to 1, and a half at `half`.
#[inline]
pub(crate) fn squash(amount: f32, half: f32) -> f32 {
    amount / (amount.abs() + half)
}

/// The inches to the nearest of some points, or a long way.
#[inline]
fn nearest(points: &[Point], from: Point) -> f32 {
    let square = |to: &Point| ((to.x - from.x) as f32).powi(2) + ((to.y - from.y) as f32).powi(2);
    points.iter().map(square).fold(1e10, f32::min).sqrt() / 100.0
}

fn prize(goal: Goal) -> f32 {
    match goal {
        Goal::Hold { at_end, each_turn, .. } => (at_end + each_turn) as f32,
        Goal::Exit { each, .. } => each as f32,
        _ => 0.0,
    }
}

impl Observer {
    /// The `shape` must hold the battle.
    pub(crate) fn new<G: Wargame>(start: &G, shape: Shape) -> Self {
        let has_events = start.prospects(Side::First).next().is_some();
        let all = has_events.then(|| Side::BOTH.map(|side| start.mustered(side, start)));
        let [first, second] = all.as_ref().map_or([start; 2], |all| all.each_ref());
        let is_known = |unit: &UnitInfo| !has_events || second.unit(unit.side, unit.id).is_some();
        let armies = first.units(Side::First).filter(is_known);
        let armies = armies.map(|unit| f32::from(unit.strength) * unit.worth);
        let ground = start.board().objectives.iter().map(|objective| prize(objective.goal).abs());
        let (enemies, goals, places, units) = Default::default();
        let stake = armies.chain(ground).sum::<f32>().max(1.0);
        Self { shape, stake, enemies, goals, places, units }
    }

    /// A side's lead in points, as a part of all that is at stake.
    pub(crate) fn lead<G: Wargame>(&self, view: View<G>) -> f32 {
        let points = view.standing().points;
        (points[view.side()] - points[!view.side()]) as f32 / self.stake
    }

    /// `numbers` must be all zeros.
    pub(crate) fn write<G: Wargame>(
        &mut self,
        view: View<G>,
        menu: &[Action<G::Order>],
        numbers: &mut [f32],
    ) {
        let (board, side, standing) = (view.board(), view.side(), view.standing());
        let (facts, rest) = numbers.split_at_mut(self.shape.facts);
        let [of_a_unit, of_an_action] = self.shape.widths();
        let (units, rest) = rest.split_at_mut(self.shape.units * of_a_unit);
        let (objectives, actions) = rest.split_at_mut(self.shape.objectives * OBJECTIVE.len());
        let corner = board.terrain.table().max;
        let place = |at: Point| {
            [(at.x, corner.x), (at.y, corner.y)]
                .map(|(along, most)| (2.0 * along as f32 / most as f32 - 1.0).clamp(-1.0, 1.0))
        };
        let points = |side: Side| squash(standing.points[side] as f32, self.stake / 2.0);
        let known: [f32; FACTS.len()] = [
            f32::from(side == Side::Second),
            f32::from(view.is_to_act()),
            f32::from(standing.turn == 0),
            (f32::from(standing.turn) / f32::from(board.turns.max(1))).min(1.0),
            points(side),
            points(!side),
            squash(self.lead(view), 0.2),
        ];
        facts
            .iter_mut()
            .zip(known.into_iter().chain(view.tokens()))
            .for_each(|(to, fact)| *to = fact);

        self.enemies.clear();
        self.places.clear();
        self.places.resize(self.shape.units, None);
        self.units.clear();
        if self.shape.ground {
            self.units.extend(view.units());
        }
        for unit in view.units() {
            let own = unit.side == side;
            let located = matches!(unit.presence, Presence::OnTable | Presence::Sheltered)
                || own && unit.presence == Presence::Hidden;
            let at = located.then_some(unit.footprint.centre);
            self.enemies.extend(at.filter(|_| !own));
            self.places[unit.id.index()] = at;
            let (row, rest) =
                units[unit.id.index() * of_a_unit..][..of_a_unit].split_at_mut(UNIT.len());
            row.copy_from_slice(&self.unit(&unit, own, at.map(place)));
            if self.shape.ground && located {
                rest.copy_from_slice(&ground(view, &unit, &self.units));
            }
        }

        self.goals.clear();
        let rows = objectives.as_chunks_mut::<{ OBJECTIVE.len() }>().0;
        for (number, objective) in board.fought_for() {
            let whose = |owner: Option<Side>| {
                owner.map_or(0.0, |owner| 2.0 * f32::from(owner == side) - 1.0)
            };
            let exit =
                whose(if let Goal::Exit { side, .. } = objective.goal { Some(side) } else { None });
            let ([x, y], holder) = (place(objective.at), whose(view.holder(number)));
            let worth = squash(prize(objective.goal), self.stake / 10.0);
            rows[number] = [x, y, squash(objective.radius.to_inches(), 6.0), holder, exit, worth];
            self.goals.extend((exit >= 0.0).then_some(objective.at));
        }

        for (action, row) in menu.iter().zip(actions.chunks_exact_mut(of_an_action)) {
            let (key, forecast) = (action.key, view.forecast(&action.order));
            let from = key.unit.and_then(|unit| *self.places.get(unit.index())?);
            let to = forecast.after.map(|after| after.footprint.centre).or(from);
            let [[objective, to_objective], [enemy, to_enemy]] =
                [&self.goals, &self.enemies].map(|points| {
                    let Some(after) = to.map(|to| nearest(points, to)) else { return [0.0; 2] };
                    [
                        squash(after, 12.0),
                        from.map_or(0.0, |from| squash(after - nearest(points, from), 4.0)),
                    ]
                });
            let row_of = |unit: Option<UnitId>| {
                unit.map_or(0.0, |unit| (f32::from(unit.0 + 1) / self.shape.units as f32).min(1.0))
            };
            let ([x, y], is) = (to.map_or([0.0; 2], place), |kinds: &[Intent]| {
                f32::from(kinds.contains(&key.intent))
            });
            let numbers: [f32; ACTION.len()] = [
                1.0,
                is(&[Intent::Hold]),
                is(&[Intent::Deploy, Intent::Hide]),
                is(&[Intent::Objective, Intent::Road, Intent::Errand]),
                is(&[Intent::Approach, Intent::Engage, Intent::Flank]),
                is(&[Intent::Withdraw, Intent::StandOff, Intent::Cover]),
                is(&[Intent::Charge, Intent::Grapple]),
                is(&[Intent::Fire, Intent::Strike]),
                f32::from(key.intent as u8) / 128.0,
                squash(key.target.into(), 8.0),
                squash(key.variant.into(), 2.0),
                row_of(key.unit),
                row_of(forecast.target),
                x,
                y,
                squash(forecast.kills, 1.0),
                squash(forecast.losses, 1.0),
                squash(forecast.routs - forecast.runs, 2.0),
                forecast.wins.clamp(0.0, 1.0),
                squash(forecast.points, 2.0),
                objective,
                to_objective,
                enemy,
                to_enemy,
            ];
            let (row, rest) = row.split_at_mut(ACTION.len());
            row.copy_from_slice(&numbers);
            let as_it_is =
                || self.units.iter().find(|unit| from.is_some() && Some(unit.id) == key.unit);
            if let Some(unit) =
                forecast.after.as_ref().filter(|_| self.shape.ground).or_else(as_it_is)
            {
                rest.copy_from_slice(&ground(view, unit, &self.units));
            }
        }
    }

    #[inline]
    fn unit(&self, unit: &UnitInfo, own: bool, at: Option<[f32; 2]>) -> [f32; UNIT.len()] {
        let strength = f32::from(unit.strength);
        let ahead = at.map_or(Point::default(), |_| {
            unit.footprint.facing.offset(Distance::ZERO, Distance(1000))
        });
        let [x, y] = at.unwrap_or_default();
        [
            f32::from(own),
            f32::from(!own),
            f32::from(at.is_some()),
            x,
            y,
            ahead.x as f32 / 1000.0,
            ahead.y as f32 / 1000.0,
            squash(strength, 8.0),
            squash(strength * unit.worth, self.stake / 10.0),
            squash(unit.pace.to_inches(), 10.0),
            squash(unit.range.to_inches(), 20.0),
            squash(unit.fire, 2.0),
            squash(unit.shock, 2.0),
            f32::from(unit.arm == Arm::Foot),
            f32::from(matches!(unit.arm, Arm::Gun | Arm::Mortar)),
            f32::from(matches!(unit.posture, Posture::Close | Posture::Square)),
            f32::from(unit.presence == Presence::Hidden),
            f32::from(unit.shaken),
            f32::from(unit.engaged),
            f32::from(unit.yet_to_move),
        ]
    }
}
