//! A position as rows of numbers: one for each unit, and one for each side at each objective.
//!
//! The appraisal surveys a sample with both sides' secrets. The network surveys one side's view.

use super::mission::MissionRow;
use crate::distances::{middle, turns_to};
use crate::senses::{closeness, flag, ramp, squash};
use sandtable_engine::geometry::{Distance, Face, Point};
use sandtable_engine::{
    Arm, Goal, Objective, Picture, Posture, Presence, Side, UnitInfo, View, Wargame,
};

/// The numbers in a unit's row.
pub(crate) const OF_A_UNIT: usize = 44;
/// The numbers in an objective's row.
pub(crate) const OF_GROUND: usize = 3 + 2 * OF_A_CLAIM;
const OF_A_CLAIM: usize = 12;
/// More numbers: about a unit, and about the whole battle.
pub(crate) const TRAITS: usize = 12;
pub(crate) const MANNER: usize = 4;

/// What hangs on one unit.
#[derive(Clone, Debug)]
pub(crate) struct UnitRow {
    /// What it is, and how it stands.
    pub(crate) inputs: [f32; OF_A_UNIT],
    pub(crate) traits: [f32; TRAITS],
    /// The first side's gain if it is lost, and if it is brought off.
    pub(crate) stakes: [f32; 2],
}

/// What hangs on one objective.
#[derive(Clone, Debug)]
pub(crate) struct GroundRow {
    /// The contest for it, as each side would put it.
    pub(crate) inputs: [[f32; OF_GROUND]; 2],
    /// What it pays at the end, and in all the turns until then.
    pub(crate) stakes: [f32; 2],
}

/// A position, measured.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    /// The first side's lead in points so far.
    pub(crate) lead: f32,
    /// The part of the game that is left.
    pub(crate) left: f32,
    /// The turns that are left, or as many as the cards are worth.
    pub(crate) turns: f32,
    /// Each side's power.
    pub(crate) forces: [f32; 2],
    /// Both sides' units.
    pub(crate) units: Vec<UnitRow>,
    /// The objectives that are held for points.
    pub(crate) ground: Vec<GroundRow>,
    pub(super) mission: Option<MissionRow>,
    /// How the troops fight, and how many they are.
    pub(crate) manner: [f32; MANNER],
}

/// A unit, and what its neighbours mean to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Troop {
    pub(crate) info: UnitInfo,
    pub(crate) power: f32,
    /// It is known to be where it is pictured.
    pub(crate) placed: bool,
    /// Weights of fire: all that it faces, the worst of that, and its own best shot in points.
    taken: f32,
    worst: f32,
    given: f32,
    /// The fire that could be brought on it after a move.
    looming: f32,
    /// The shock that could reach it at once, and after a move; and the most that it could reach.
    charged: [f32; 2],
    prey: f32,
    /// The power near it: that of friends and of enemies.
    near: [f32; 2],
    nearest: Option<(f32, usize)>,
}

/// Measures positions. Its lists are reused from one to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surveyor {
    troops: [Vec<Troop>; 2],
}

fn is_to_act<G: Wargame>(view: View<G>, side: Side) -> bool {
    view.is_to_act() == (view.side() == side)
}

/// Where a side's hidden units are presumed to be: amid the places that are still suspect.
fn lair<G: Wargame>(view: View<G>, side: Side) -> Point {
    let places = view.board().hiding_places.iter().enumerate();
    let suspect = places.filter(|&(number, place)| place.side == side && view.suspect(number));
    middle(suspect.map(|(_, place)| (place.at, 1.0)))
        .unwrap_or_else(|| view.board().expected_place(side))
}

impl Surveyor {
    /// Replaces the contents of `rows`, reading both sides' secrets.
    pub(crate) fn survey<G: Wargame>(&mut self, game: &G, rows: &mut Rows) {
        self.survey_views(Side::BOTH.map(|side| game.view(side)), rows);
    }

    /// The units of the last survey, in the order of their rows.
    pub(crate) fn troops(&self) -> impl Iterator<Item = &Troop> + Clone {
        self.troops[0].iter().chain(&self.troops[1])
    }

    /// Replaces the contents of `rows`, with each side's units as the view in its place shows them.
    pub(crate) fn survey_views<G: Wargame>(&mut self, views: [View<G>; 2], rows: &mut Rows) {
        let view = views[0];
        let (board, standing) = (view.board(), view.standing());
        Side::BOTH.into_iter().for_each(|side| self.muster(views[side], side));
        Side::BOTH.into_iter().for_each(|side| self.confront(views[!side], side));
        let left = f32::from(1 + board.turns.saturating_sub(standing.turn.max(1)));
        let armies = self.troops[0].len().midpoint(self.troops[1].len());
        let turns = if board.turnless { left / Picture::cards_to_a_turn(armies) } else { left };
        let clock = [squash(turns, 1.0), squash(turns, 6.0), flag(board.turnless)];
        let forces = self.troops.each_ref().map(|own| own.iter().map(|troop| troop.power).sum());

        rows.lead = (standing.points[0] - standing.points[1]) as f32;
        rows.left = left / f32::from(board.turns.max(1));
        (rows.turns, rows.forces) = (turns, forces);
        let count = self.troops().count() as f32;
        let part = |test: fn(&UnitInfo) -> bool| {
            self.troops().filter(|troop| test(&troop.info)).count() as f32 / count.max(1.0)
        };
        rows.manner = [
            part(|unit| unit.posture == Posture::Dispersed),
            part(|unit| unit.by_dice),
            squash(count, 16.0),
            squash(board.fought_for().count() as f32, 2.0),
        ];
        rows.mission =
            view.mission().map(|mission| MissionRow::new(views, &mission, self.troops(), clock));
        rows.units.clear();
        for side in Side::BOTH {
            let row = |troop| self.unit_row(views[side], troop, turns, clock, forces);
            rows.units.extend(self.troops[side].iter().map(row));
        }
        rows.ground.clear();
        for (number, objective) in board.objectives.iter().enumerate() {
            let Goal::Hold { at_end, each_turn, .. } = objective.goal else { continue };
            let claims = Side::BOTH.map(|side| {
                let rights = [view.holder(number) == Some(side), is_to_act(view, side)];
                self.claim(side, objective, turns, rights, forces)
            });
            let inputs = Side::BOTH.map(|side| {
                let mut all = clock.into_iter().chain(claims[side]).chain(claims[!side]);
                std::array::from_fn(|_| all.next().unwrap_or(0.0))
            });
            rows.ground
                .push(GroundRow { inputs, stakes: [at_end as f32, each_turn as f32 * left] });
        }
    }

    fn muster<G: Wargame>(&mut self, view: View<G>, side: Side) {
        let own = &mut self.troops[side];
        own.clear();
        let units = view.units().filter(|unit| unit.side == side && unit.arm != Arm::Boat);
        own.extend(units.map(|info| Troop {
            info,
            power: info.power(),
            placed: matches!(info.presence, Presence::OnTable | Presence::Hidden),
            taken: 0.0,
            worst: 0.0,
            given: 0.0,
            looming: 0.0,
            charged: [0.0; 2],
            prey: 0.0,
            near: [0.0; 2],
            nearest: None,
        }));
        let unseen = |troop: &&mut Troop| troop.info.presence == Presence::Hidden;
        for troop in own.iter_mut().filter(unseen).filter(|_| view.side() != side) {
            (troop.info.footprint.centre, troop.placed) = (lair(view, side), false);
        }
        for place in 0..own.len() {
            let info = own[place].info;
            let carrier = info.lift.filter(|_| info.presence == Presence::Aboard);
            let carrier = carrier.and_then(|id| own.binary_search_by_key(&id, |t| t.info.id).ok());
            if let Some(carrier) = carrier {
                own[place].info.pace = info.pace.max(own[carrier].info.pace * 3 / 4);
                own[place].info.footprint.centre = own[carrier].info.footprint.centre;
            } else if info.presence == Presence::Waiting {
                own[place].info.footprint.centre = view.board().expected_place(side);
            }
        }
        for place in 0..own.len() {
            let at = own[place].info.footprint.centre;
            let support = |friend: &Troop| {
                friend.power * closeness(at.distance(friend.info.footprint.centre).to_inches())
            };
            own[place].near[0] = own.iter().map(support).sum();
        }
    }

    /// Works out what each of a side's units can do to each enemy.
    fn confront<G: Wargame>(&mut self, view: View<G>, side: Side) {
        let [first, second] = &mut self.troops;
        let (own, enemies) = if side == Side::First { (first, second) } else { (second, first) };
        for (place, troop) in own.iter_mut().enumerate() {
            let (ours, from) = (troop.info, troop.info.footprint.centre);
            let [pace, range, rush] = [ours.pace, ours.range, ours.rush].map(Distance::to_inches);
            let ready = if ours.shaken { 0.4 } else { 1.0 };
            let shock = ready * ours.shock * flag(ours.charges);
            for enemy in enemies.iter_mut() {
                let (theirs, to) = (&enemy.info, enemy.info.footprint.centre);
                let apart = from.distance(to).to_inches();
                let gap =
                    apart - (ours.footprint.half_depth + theirs.footprint.half_depth).to_inches();
                enemy.near[1] += ready * troop.power * closeness(apart);
                if enemy.nearest.is_none_or(|(least, _)| gap < least) {
                    enemy.nearest = Some((gap, place));
                }
                enemy.looming += ours.fire * ramp(range + pace - gap, 8.0);
                let reaches = [ramp(rush - gap, 4.0), ramp(rush + pace - gap, 8.0)];
                enemy.charged = [0, 1].map(|when| enemy.charged[when] + shock * reaches[when]);
                troop.prey = troop.prey.max(reaches[0] * squash(troop.power, enemy.power + 0.1));
                if troop.placed && enemy.placed && gap <= range + 1.0 {
                    let weight = ready * view.firepower((ours.id, from), (theirs.id, to));
                    let weight = weight.min(f32::from(theirs.strength));
                    (enemy.taken, enemy.worst) = (enemy.taken + weight, enemy.worst.max(weight));
                    troop.given = troop.given.max(weight * theirs.worth);
                }
            }
        }
    }

    fn unit_row<G: Wargame>(
        &self,
        view: View<G>,
        troop: &Troop,
        turns: f32,
        clock: [f32; 3],
        forces: [f32; 2],
    ) -> UnitRow {
        let (board, unit) = (view.board(), &troop.info);
        let (side, at, strength) =
            (unit.side, unit.footprint.centre, f32::from(unit.strength.max(1)));
        let (gap, foe) = troop
            .nearest
            .map_or((100.0, unit), |(gap, place)| (gap.max(0.0), &self.troops[!side][place].info));
        let faces = |a: &UnitInfo, b: &UnitInfo| {
            flag(a.footprint.face_toward(b.footprint.centre) == Face::Front)
        };
        let table = board.terrain.table().max;
        let edge = Distance(at.x.min(at.y).min(table.x - at.x).min(table.y - at.y).max(0));
        let (mut exit, mut to_go) = ((0.0, -3.0), 9.0_f32);
        for (_, objective) in board.fought_for() {
            let away = turns_to(unit, at, objective);
            to_go = to_go.min(away);
            match objective.goal {
                Goal::Exit { side: leaver, each, .. }
                    if leaver == side && turns - away > exit.1 =>
                {
                    exit = (each as f32, turns - away);
                }
                _ => {}
            }
        }
        let inputs = [
            clock[0],
            clock[1],
            clock[2],
            flag(is_to_act(view, side)),
            flag(unit.yet_to_move),
            flag(unit.yet_to_fire),
            flag(unit.arm == Arm::Foot),
            flag(matches!(unit.arm, Arm::Horse | Arm::Armour)),
            flag(matches!(unit.arm, Arm::Gun | Arm::Mortar)),
            flag(unit.disciplined),
            squash(strength, 10.0),
            squash(unit.fire / strength, 0.3),
            squash(unit.shock / strength, 0.3),
            squash(unit.resolve / strength, 3.0),
            squash(unit.range.to_inches(), 20.0),
            squash(unit.pace.to_inches(), 10.0),
            unit.skittishness,
            unit.profile,
            flag(unit.presence == Presence::Hidden),
            flag(!troop.placed),
            flag(unit.lift.is_some()),
            flag(unit.shaken),
            flag(unit.engaged || unit.digging_left == Some(0)),
            flag(unit.posture == Posture::Close),
            flag(unit.posture == Posture::Square),
            flag(unit.posture == Posture::Column),
            view.exposure(foe.footprint.centre, &unit.footprint),
            squash(troop.taken / strength, 0.4),
            squash(troop.worst / strength, 0.2),
            squash(troop.given / (strength * unit.worth).max(1.0), 0.2),
            squash(troop.looming / strength, 0.6),
            squash(troop.charged[0] / strength, 0.4),
            squash(troop.charged[1] / strength, 0.6),
            troop.prey,
            squash(troop.near[0], troop.near[1] + 0.1),
            squash(troop.power, troop.near[0] + 0.1),
            squash(forces[side], forces[!side] + 0.1),
            squash(gap, 10.0),
            faces(unit, foe),
            faces(foe, unit),
            squash(edge.to_inches(), 8.0),
            squash(to_go, 1.0),
            flag(exit.0 > 0.0),
            (exit.1 / 3.0).min(1.5),
        ];
        let sign = if side == Side::First { 1.0 } else { -1.0 };
        let kit = view.kit(unit.id);
        let traits = [
            flag(unit.arm == Arm::Armour),
            flag(unit.arm == Arm::Mortar),
            flag(matches!(unit.arm, Arm::Carrier | Arm::Train)),
            flag(unit.charges),
            flag(unit.holds_ground),
            flag(kit.pinned),
            flag(kit.prone),
            kit.volleys.map_or(0.0, |volleys| 1.0 - squash(volleys.into(), 3.0)),
            ramp(unit.range.to_inches() - gap, 3.0),
            ramp(foe.range.to_inches() - gap, 3.0),
            squash(foe.power(), troop.power + 0.1),
            flag(foe.yet_to_move),
        ];
        UnitRow {
            inputs,
            traits,
            stakes: [-sign * strength * unit.worth, sign * strength * exit.0],
        }
    }

    /// What a side can bring to an objective, and how soon.
    fn claim(
        &self,
        side: Side,
        objective: &Objective,
        turns: f32,
        rights: [bool; 2],
        forces: [f32; 2],
    ) -> [f32; OF_A_CLAIM] {
        let (mut on, mut safe, mut soonest, mut drilled) = (0.0, 0.0, 9.0_f32, 0.0);
        let (mut within, mut able) = ([0.0; 4], 0.0);
        for troop in self.troops[side].iter().filter(|troop| troop.info.holds_ground) {
            let (unit, at) = (&troop.info, troop.info.footprint.centre);
            let there = troop.placed && objective.contains(at);
            let delay = flag(unit.shaken || unit.engaged) + 0.5 * flag(!troop.placed);
            let away = turns_to(unit, at, objective) + if there { 0.0 } else { delay };
            let power = troop.power * if unit.shaken { 0.6 } else { 1.0 };
            let in_time = ramp(turns - away - 0.2, 1.0);
            let shares = [flag(there), ramp(1.0 - away, 0.8), ramp(2.2 - away, 1.5), in_time];
            within = [0, 1, 2, 3].map(|when| within[when] + power * shares[when]);
            on += flag(there);
            safe +=
                flag(there) * (1.0 - squash(troop.taken / f32::from(unit.strength.max(1)), 0.4));
            drilled += flag(unit.disciplined || unit.arm == Arm::Armour) * power * in_time;
            (soonest, able) = (soonest.min(away), able + in_time);
        }
        let usual = 0.15 * (forces[0] + forces[1]) + 0.1;
        [
            flag(rights[0]),
            flag(rights[1]),
            squash(on, 1.0),
            squash(safe, 1.0),
            squash(within[0], usual),
            squash(within[1], usual),
            squash(within[2], usual),
            squash(within[3], 2.0 * usual),
            squash(able, 1.0),
            drilled / (within[3] + 0.1),
            squash(soonest, 1.5),
            squash(forces[side], forces[!side] + 0.1),
        ]
    }
}
