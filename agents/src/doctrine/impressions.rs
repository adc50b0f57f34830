//! A decision as rows of numbers, for the instinct and the network: one for each unit that it concerns, and one for each order.
//!
//! They hold nothing that names a map, an army or a rule set, and nothing past the side's view.

use super::objectives::Stake;
use super::role::ROLES;
use super::scorer::Measured;
use super::situation::Situation;
use super::terms::{MEASURES, Terms};
use crate::distances::{apart, is_placed, nearest, turns_to};
use crate::senses::{
    EXPECTED, INTENTS, SURROUNDINGS, expected, flag, joined, one_of, ramp, squash, surroundings,
    temper,
};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::{
    Action, Arm, Forecast, Goal, Key, Objective, Posture, Presence, UnitId, UnitInfo, View, Wargame,
};

/// The variant that marks a move which is not on the menu.
pub(crate) const OFF_THE_MENU: u8 = u8::MAX;

/// A unit takes in this many of the nearest enemies, and of the nearest friends.
const NOTICED: usize = 7;

const OF_THE_BATTLE: usize = 16;
const TRAITS: usize = 18;
const OF_A_POST: usize = 6;
const OUTLOOK: usize = SURROUNDINGS + POINTS;
/// The finer points of how a unit stands.
pub(crate) const POINTS: usize = 11 + OF_PRIZES;
const OF_PRIZES: usize = 6;
const OF_A_KEY: usize = 5;

/// The numbers in a unit's row.
pub(crate) const SETTING: usize =
    OF_THE_BATTLE + ROLES + 2 * TRAITS + OF_A_POST + OUTLOOK + MEASURES;
/// The numbers in an order's row, which are mostly what it changes.
pub(crate) const DEED: usize = OF_A_KEY + INTENTS + EXPECTED + TRAITS + OUTLOOK + MEASURES;

/// An objective that is held for points.
struct Prize<'a> {
    objective: &'a Objective,
    /// What hangs on it, squashed.
    worth: f32,
    is_ours: bool,
    /// The friends who are on it, and whether an enemy is, or is within a move.
    friends: usize,
    enemy: [bool; 2],
}

/// What is the same for every unit of a side.
pub(crate) struct Scene<'a, G> {
    view: View<'a, G>,
    situation: &'a Situation,
    /// One over about as many points as would tell.
    scale: f32,
    numbers: [f32; OF_THE_BATTLE],
    prizes: Vec<Prize<'a>>,
}

impl<'a, G: Wargame> Scene<'a, G> {
    pub(super) fn new(view: View<'a, G>, situation: &'a Situation) -> Self {
        let (side, board, turns) = (view.side(), view.board(), situation.turns_left);
        let totals = |units: &[UnitInfo]| {
            units.iter().fold([0.0; 3], |[power, points, waiting], unit| {
                [power + unit.power(), points + unit.points(), waiting + flag(unit.yet_to_move)]
            })
        };
        let [own, seen, unseen] =
            [&situation.friends, &situation.enemies, &situation.unseen].map(|units| totals(units));
        let (mut ground, mut held, mut prizes) = (0.0, 0.0, Vec::new());
        for (number, objective) in board.objectives.iter().enumerate() {
            let Goal::Hold { at_end, each_turn, .. } = view.prize(number) else { continue };
            let worth = at_end as f32 + each_turn as f32 * (turns + 1.0);
            ground += worth;
            let is_near = |unit: &UnitInfo, stride| {
                unit.holds_ground
                    && is_placed(unit)
                    && unit.footprint.centre.within(objective.at, objective.radius + stride)
            };
            let friends =
                situation.friends.iter().filter(|friend| is_near(friend, Distance::ZERO)).count();
            let enemy = [0, 1].map(|moves| {
                situation.enemies.iter().any(|enemy| is_near(enemy, enemy.pace * moves))
            });
            prizes.push(Prize {
                objective,
                worth,
                is_ours: view.holder(number) == Some(side),
                friends,
                enemy,
            });
            held += view
                .holder(number)
                .map_or(0.0, |holder| if holder == side { worth } else { -worth });
        }
        let forces = own[1] + seen[1] + unseen[1];
        let (scale, points) = (1.0 / (0.15 * (forces + ground)).max(1.0), view.standing().points);
        let lead = (points[side] - points[!side]) as f32;
        let (friends, enemies) = (situation.friends.len() as f32, situation.enemies.len() as f32);
        let numbers = [
            squash(turns.max(0.0), 1.0),
            squash(turns.max(0.0), 5.0),
            flag(turns < 0.5),
            flag(situation.setting_up),
            flag(board.turnless),
            flag(situation.by_dice),
            0.5 * temper((lead + held) * scale),
            0.5 * temper(lead * scale),
            squash(ground, forces + 1.0),
            2.0 * squash(own[0], seen[0] + unseen[0] + 0.1) - 1.0,
            squash(unseen[0], seen[0] + 0.1),
            squash(friends, 8.0),
            own[2] / friends.max(1.0),
            seen[2] / enemies.max(1.0),
            view.mission().map_or(0.0, |mission| if mission.side == side { 1.0 } else { -1.0 }),
            flag(view.mission().is_some_and(|mission| mission.reached)),
        ];
        prizes.iter_mut().for_each(|prize| prize.worth = squash(prize.worth * scale, 1.0));
        Self { view, situation, scale, numbers, prizes }
    }

    fn traits(&self, unit: Option<&UnitInfo>) -> [f32; TRAITS] {
        let Some(unit) = unit else { return [0.0; TRAITS] };
        let (strength, kit) = (f32::from(unit.strength.max(1)), self.view.kit(unit.id));
        [
            squash(strength, 10.0),
            squash(unit.points() * self.scale, 0.4),
            squash(unit.fire / strength, 0.3),
            squash(unit.shock / strength, 0.3),
            squash(unit.resolve / strength, 3.0),
            squash(unit.range.to_inches(), 20.0),
            squash(unit.pace.to_inches(), 10.0),
            unit.skittishness,
            flag(unit.disciplined),
            flag(unit.shaken),
            flag(unit.engaged || kit.pinned),
            flag(unit.yet_to_move),
            flag(unit.yet_to_fire),
            flag(unit.lift.is_some()),
            flag(matches!(unit.arm, Arm::Horse | Arm::Armour)),
            flag(matches!(unit.arm, Arm::Gun | Arm::Mortar)),
            flag(unit.posture == Posture::Dispersed),
            kit.volleys.map_or(0.0, |volleys| 1.0 - squash(volleys.into(), 3.0)),
        ]
    }

    /// Takes in what is the same for all of one unit's orders. They are set against an order that has the
    /// measures `usual`.
    pub(super) fn bearings<'b>(
        &'b self,
        unit: Option<UnitId>,
        (role, usual): &'b Measured,
    ) -> (Bearings<'b, G>, [f32; SETTING]) {
        let (situation, board) = (self.situation, self.view.board());
        let unit = situation.unit(unit);
        let at = unit
            .filter(|unit| is_placed(unit))
            .map_or_else(|| board.expected_place(self.view.side()), |unit| unit.footprint.centre);
        let away = |other: &&UnitInfo| at.distance(other.footprint.centre);
        let friends = situation.friends.iter().filter(|friend| {
            matches!(friend.presence, Presence::OnTable | Presence::Hidden)
                && Some(friend.id) != unit.map(|unit| unit.id)
        });
        let (friends, enemies) = (
            nearest::<_, NOTICED>(friends, away),
            nearest::<_, NOTICED>(situation.enemies.iter(), away),
        );
        let served =
            unit.map(|unit| unit.lift.filter(|_| unit.arm == Arm::Carrier).unwrap_or(unit.id));
        let stake = served.and_then(|unit| situation.tasks.of(unit));
        let from_the_enemy =
            friends.iter().map(|friend| apart(friend.footprint.centre, situation.enemy_centre));
        let mut bearings = Bearings {
            scene: self,
            unit,
            usual,
            others: friends.iter().chain(&enemies).map(|&other| (other, other.power())).collect(),
            objective: stake.map(|stake| &board.objectives[stake.number]),
            line: (!friends.is_empty()).then(|| from_the_enemy.sum::<f32>() / friends.len() as f32),
            present: [0.0; OUTLOOK],
        };
        if let Some(unit) = unit.filter(|unit| is_placed(unit)) {
            bearings.present = bearings.outlook(unit);
        }
        let post = |stake: &Stake| {
            [
                1.0,
                flag(stake.held),
                flag(stake.exit),
                squash(stake.value * self.scale, 1.0),
                stake.chance(true),
                squash(stake.enemies, unit.map_or(0.0, UnitInfo::power) + 0.1),
            ]
        };
        let row = joined(&[
            &self.numbers,
            &one_of::<ROLES>(Some(*role as usize)),
            &self.traits(unit),
            &self.traits(enemies.into_iter().min_by_key(away)),
            &stake.map_or([0.0; OF_A_POST], post),
            &bearings.present,
            &std::array::from_fn::<_, MEASURES, _>(|at| 0.5 * temper(usual.0[at])),
        ]);
        (bearings, row)
    }
}

/// What is the same for all of one unit's orders.
pub(crate) struct Bearings<'a, G> {
    scene: &'a Scene<'a, G>,
    unit: Option<&'a UnitInfo>,
    usual: &'a Terms,
    /// Those whom it notices, and the power of each.
    others: ArrayVec<(&'a UnitInfo, f32), { 2 * NOTICED }>,
    objective: Option<&'a Objective>,
    /// How far its friends are from the enemy, in tens of inches.
    line: Option<f32>,
    present: [f32; OUTLOOK],
}

impl<G: Wargame> Bearings<'_, G> {
    /// How a unit stands where it is pictured.
    #[inline]
    fn outlook(&self, unit: &UnitInfo) -> [f32; OUTLOOK] {
        let (around, gap) = surroundings(self.scene.view, unit, self.others.iter().copied());
        joined(&[&around, &self.points(unit, gap)])
    }

    /// Its finer points as it is now.
    #[inline]
    pub(crate) fn present_points(&self) -> &[f32] {
        &self.present[SURROUNDINGS..]
    }

    /// Those where it is pictured, `gap` inches from the nearest enemy.
    #[inline]
    pub(crate) fn points(&self, unit: &UnitInfo, gap: f32) -> [f32; POINTS] {
        let (Scene { view, situation, .. }, at) = (self.scene, unit.footprint.centre);
        let [pace, range, rush] = [unit.pace, unit.range, unit.rush].map(Distance::to_inches);
        let turns = self.objective.map(|objective| turns_to(unit, at, objective).min(9.0));
        let (terrain, enemy) = (&view.board().terrain, situation.enemy_centre);
        let Point { x, y } = terrain.table().max;
        let friends = self.others.iter().filter(|(other, _)| other.side == unit.side);
        let more = [
            ramp(range + pace - gap, 4.0),
            ramp(rush + pace - gap, 4.0),
            turns.map_or(0.0, |turns| squash(turns, 2.0)),
            flag(turns == Some(0.0)),
            flag(turns.is_some_and(|turns| turns < 0.95)),
            turns.map_or(0.0, |turns| ramp(situation.turns_left - turns, 1.5)),
            self.line.map_or(0.0, |line| (line - apart(at, enemy)).clamp(-1.5, 1.5)),
            friends
                .map(|(friend, _)| squash(apart(at, friend.footprint.centre), 0.6))
                .fold(1.0, f32::min),
            1.0 - squash(
                Distance(at.x.min(at.y).min(x - at.x).min(y - at.y).max(0)).to_inches(),
                4.0,
            ),
            f32::from(unit.footprint.facing.angle_to(Facing::between(at, enemy))) / 180.0,
            flag(terrain.height(at) > 0),
        ];
        joined(&[&more, &self.prizes(unit)])
    }

    /// What a unit stands on, and could next turn, whichever objective it has been sent to.
    #[inline]
    fn prizes(&self, unit: &UnitInfo) -> [f32; OF_PRIZES] {
        let (at, mut numbers) = (unit.footprint.centre, [0.0_f32; OF_PRIZES]);
        for &Prize { objective, worth, is_ours, friends, enemy } in
            self.scene.prizes.iter().filter(|_| unit.holds_ground)
        {
            let was_on = self
                .unit
                .is_some_and(|unit| is_placed(unit) && objective.contains(unit.footprint.centre));
            let is_alone = friends <= usize::from(was_on);
            let [on, near] =
                [objective.contains(at), at.within(objective.at, objective.radius + unit.pace)];
            let facts = [
                on && !is_ours,
                on && is_alone && !is_ours && !enemy[0],
                on && is_alone && is_ours && enemy[1],
                on && enemy[0],
                near && is_alone && !is_ours,
                near && is_ours && enemy[1],
            ];
            numbers = std::array::from_fn(|fact| numbers[fact].max(worth * flag(facts[fact])));
        }
        numbers
    }

    /// The row of an order, to which the doctrine gives the logit `prior`.
    #[inline]
    pub(super) fn deed(
        &self,
        action: &Action<G::Order>,
        forecast: &Forecast,
        measures: &Terms,
        prior: f32,
    ) -> [f32; DEED] {
        let (Scene { situation, scale, .. }, key) = (self.scene, action.key);
        let (target, is_listed) = (situation.unit(forecast.target), key.variant != OFF_THE_MENU);
        let change = forecast.after.as_ref().map_or([0.0; OUTLOOK], |after| {
            let outlook = self.outlook(after);
            std::array::from_fn(|at| temper(outlook[at] - self.present[at]))
        });
        let way = |way| flag(is_listed && key.variant & way != 0);
        let measures: [f32; MEASURES] =
            std::array::from_fn(|at| temper(measures.0[at] - self.usual.0[at]));
        joined(&[
            &[
                prior / 3.0,
                flag(prior == 0.0),
                flag(!is_listed),
                way(Key::OTHER_WAY),
                way(Key::PART_WAY),
            ],
            &one_of::<INTENTS>(is_listed.then_some(key.intent as usize)),
            &expected(forecast, [self.unit, target], *scale),
            &self.scene.traits(target),
            &change,
            &measures,
        ])
    }
}
