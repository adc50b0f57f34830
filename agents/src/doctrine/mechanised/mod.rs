//! Dispersed troops, who either fire or move in their own turn: tanks, guns and their infantry.
//!
//! Gains and losses are measured against the worth of the unit and its passenger.

mod engineering;
mod firing;
mod ground;
mod lift;
mod moving;
mod post;

use super::role::{Role, worth};
use super::situation::{Situation, is_placed, nearest, tens};
use super::terms::{Term, Terms};
use arrayvec::ArrayVec;
use post::Post;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::terrain::TerrainKind;
use sandtable_engine::{Action, Arm, Forecast, Intent, Presence, UnitInfo, View, Wargame};

/// A unit minds this many of the enemies that can most readily reach it.
const MINDED: usize = 10;
/// No weight of fire is likelier than this to kill.
const SUREST: f32 = 0.8;
/// The defence that the picture reckons `fire` and `shock` against.
const USUAL_DEFENCE: f32 = 8.0;

fn place(unit: &UnitInfo) -> (sandtable_engine::UnitId, Point) {
    (unit.id, unit.footprint.centre)
}

/// The weight of an overrun or assault, which takes no account of cover.
fn shock(unit: &UnitInfo, target: &UnitInfo) -> f32 {
    (unit.shock * USUAL_DEFENCE / target.resolve).min(SUREST)
}

/// Whether engineers at one point could walk up to a unit at another, and destroy it.
fn can_demolish((engineers, from): (&UnitInfo, Point), (target, at): (&UnitInfo, Point)) -> bool {
    let bases = engineers.footprint.half_depth + target.footprint.half_depth;
    engineers.engineer && !engineers.shaken && from.within(at, engineers.pace + bases)
}

/// The enemy's fire that an attack should stop: for the rest of the game by a kill, or for a turn by
/// a pin. Fire counts for more the farther it reaches.
fn silencing(situation: &Situation, target: &UnitInfo, forecast: &Forecast) -> f32 {
    let turns = forecast.kills.min(1.0) * situation.turns_left.min(4.0)
        + forecast.routs.min(1.0) * f32::from(!target.shaken);
    turns * target.fire * tens(target.range).min(3.0)
}

/// An enemy, and the part of its fire that one unit can expect, with friends in its range too.
struct Threat<'a> {
    enemy: &'a UnitInfo,
    share: f32,
}

/// All that is the same for each action of one unit's decision.
pub(super) struct Yardstick<'a, G> {
    view: View<'a, G>,
    situation: &'a Situation,
    unit: &'a UnitInfo,
    weights: &'a Terms,
    /// Where it is or, before it is set up, where its side is.
    at: Point,
    passenger: Option<&'a UnitInfo>,
    /// Where it should be, and where its passenger should.
    post: Option<Post>,
    drop: Option<Post>,
    /// One over the worth of the unit and its passenger.
    scale: f32,
    threats: ArrayVec<Threat<'a>, MINDED>,
}

/// Adds the measures of each action of a menu, with the role whose weights are to judge it.
pub(super) fn measure<G: Wargame>(
    view: View<G>,
    situation: &Situation,
    weights: &[Terms],
    menu: &[Action<G::Order>],
    measures: &mut Vec<(Role, Terms)>,
) {
    // Every action but a reaction belongs to one unit.
    for actions in menu.chunk_by(|a, b| a.key.unit == b.key.unit) {
        let forecasts =
            actions.iter().map(|action| (action.key.intent, view.forecast(&action.order)));
        let Some(unit) = situation.unit(actions[0].key.unit) else {
            let lays = actions.iter().any(|action| action.key.intent == Intent::Lay);
            let role = if lays { Role::Mines } else { Role::Air };
            measures.extend(
                forecasts.map(|(_, forecast)| (role, measure_store(view, situation, &forecast))),
            );
            continue;
        };
        let role = Role::of(unit);
        let yardstick = Yardstick::new(view, situation, unit, &weights[role as usize]);
        if unit.yet_to_fire {
            let cost = yardstick.cost_of_firing();
            measures.extend(
                forecasts.map(|(intent, forecast)| {
                    (role, yardstick.measure_fire(intent, &forecast, cost))
                }),
            );
        } else {
            let survey = yardstick.survey();
            measures.extend(forecasts.map(|(intent, forecast)| {
                (role, yardstick.measure_move(intent, &forecast, &survey))
            }));
            moving::charge_for_hazards_ahead(measures);
        }
    }
}

/// An order to an aircraft or a minefield.
fn measure_store<G: Wargame>(view: View<G>, situation: &Situation, forecast: &Forecast) -> Terms {
    let mut terms = Terms::default();
    if let Some(mark) = forecast.mark {
        terms[Term::Field] = engineering::mine_siting(view, situation, mark.footprint.centre);
        terms[Term::Kills] = forecast.weight;
    }
    if let Some(target) = situation.unit(forecast.target) {
        let scale = 1.0 / forecast.price.max(1.0);
        terms[Term::Kills] = forecast.kills * worth(target) * scale;
        terms[Term::Rout] =
            if target.shaken { 0.0 } else { forecast.routs * worth(target) * scale };
        terms[Term::Silence] = silencing(situation, target, forecast) * scale;
        terms[Term::Losses] = -forecast.losses * forecast.price * scale;
        terms[Term::Patience] = -0.1 * (situation.turns_left - 1.0).clamp(0.0, 3.0);
    }
    terms
}

impl<'a, G: Wargame> Yardstick<'a, G> {
    fn new(
        view: View<'a, G>,
        situation: &'a Situation,
        unit: &'a UnitInfo,
        weights: &'a Terms,
    ) -> Self {
        let at = if is_placed(unit) {
            unit.footprint.centre
        } else {
            view.board().expected_place(view.side())
        };
        let passenger = situation.unit(unit.lift);
        let remoteness = |enemy: &UnitInfo| {
            at.distance(enemy.footprint.centre) - enemy.range.min(Distance::inches(24)) / 2
        };
        let threat = |enemy: &'a UnitInfo| {
            let in_range = |friend: &&UnitInfo| {
                friend.id != unit.id
                    && friend.presence == Presence::OnTable
                    && friend.footprint.centre.within(enemy.footprint.centre, enemy.range)
            };
            Threat {
                enemy,
                share: 1.0
                    / (1.0 + 0.25 * situation.friends.iter().filter(in_range).count() as f32),
            }
        };
        let threats = nearest::<_, MINDED>(situation.enemies.iter(), |enemy| remoteness(enemy))
            .into_iter()
            .map(threat)
            .collect();
        let (post, drop) = post::of(view, situation, unit, passenger);
        let scale = 1.0 / (worth(unit) + passenger.map_or(0.0, worth)).max(1.0);
        Self { view, situation, unit, weights, at, passenger, post, drop, scale, threats }
    }

    /// The weight of fire that a unit can expect at a point, before it can do anything about it.
    fn danger(&self, unit: &UnitInfo, at: Point) -> f32 {
        let (mut sum, mut worst, mut lobbed) = (0.0, 0.0_f32, 0.0);
        for Threat { enemy, share } in self.threats.iter().filter(|threat| !threat.enemy.shaken) {
            if can_demolish((enemy, enemy.footprint.centre), (unit, at)) {
                (sum, worst) = (sum + SUREST * share, SUREST);
            } else if enemy.footprint.centre.within(at, enemy.range + Distance::inches(3)) {
                let weight = self.view.firepower(place(enemy), (unit.id, at)).min(SUREST);
                if enemy.arm == Arm::Mortar {
                    lobbed += weight * share;
                } else {
                    (sum, worst) = (sum + weight * share, worst.max(weight));
                }
            }
        }
        // Fire over obstacles needs somebody to see the target.
        let sees = |threat: &Threat| {
            threat.enemy.holds_ground
                && self.view.board().terrain.sees(threat.enemy.footprint.centre, at)
        };
        let spotted = lobbed > 0.0 && (worst > 0.0 || self.threats.iter().any(sees));
        (0.7 * (sum + lobbed * if spotted { 1.0 } else { 0.2 }) + 0.3 * worst).min(1.0)
    }

    /// The points that a unit's best shot from a point would be worth.
    fn best_shot(&self, unit: &UnitInfo, at: Point) -> f32 {
        let near = self.threats.iter().filter(|threat| {
            threat.enemy.footprint.centre.within(at, unit.range + Distance::inches(3))
        });
        let shots = near.map(|Threat { enemy, .. }| {
            self.view.firepower((unit.id, at), place(enemy)).min(SUREST) * self.stake(enemy)
        });
        shots.fold(0.0, f32::max)
    }

    /// The points that a unit's best overrun, assault or demolition from a point would be worth.
    fn best_charge(&self, unit: &UnitInfo, at: Point) -> f32 {
        let near = self.threats.iter().map(|threat| threat.enemy).filter(|enemy| {
            unit.shock > 0.0
                && enemy.digging_left.is_some()
                && enemy.footprint.within(at, unit.pace + unit.footprint.half_depth)
        });
        let open_to_it =
            |enemy: &&UnitInfo| match self.view.board().terrain.at(enemy.footprint.centre) {
                TerrainKind::Building | TerrainKind::Fort => unit.arm == Arm::Foot,
                TerrainKind::Woods | TerrainKind::Rough => false,
                _ => unit.arm != Arm::Foot && enemy.arm == Arm::Foot,
            };
        let safe = |enemy: &&UnitInfo| !enemy.engineer || enemy.shaken;
        let charges = near.filter(open_to_it).filter(safe);
        let victims = self.threats.iter().map(|threat| threat.enemy);
        let victims =
            victims.filter(|&enemy| can_demolish((unit, at), (enemy, enemy.footprint.centre)));
        charges
            .map(|enemy| shock(unit, enemy) * worth(enemy))
            .chain(victims.map(|enemy| self.stake(enemy)))
            .fold(0.0, f32::max)
    }

    /// What an enemy is worth, with its passenger.
    fn stake(&self, enemy: &UnitInfo) -> f32 {
        worth(enemy)
            + self.situation.unit(enemy.lift).map_or(0.0, |passenger| SUREST * worth(passenger))
    }
}
