//! Measures each action of one unit against the [`Term`]s.

use super::clash::{self, can_reach, faces, gap};
use super::thrown::{self, Onslaught};
use crate::doctrine::role::{Role, power, worth};
use crate::doctrine::situation::{
    Family, Situation, Stake, is_placed, marching_pace, middle, nearest, tens,
};
use crate::doctrine::terms::{Term, Terms};
use arrayvec::ArrayVec;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::{Forecast, Hiding, Objective, Posture, Presence, UnitInfo, View, Wargame};

/// A unit minds this many of the nearest enemies, and as many friends.
const MINDED: usize = 8;
/// Friends this near are together.
const TOGETHER: f32 = 0.6;
/// A gun this near to infantry is escorted.
const BESIDE: f32 = 0.25;
/// What a hilltop above the enemy is worth, where cover that halves all losses is worth a half.
const HIGH_GROUND: f32 = 0.75;

/// What turns points into terms: one over the unit's worth or, where units vie for each card, over
/// that of a usual one.
#[inline]
pub(in crate::doctrine) fn scale<G: Wargame>(view: View<G>, unit: &UnitInfo) -> f32 {
    1.0 / if view.board().turnless { 20.0 } else { worth(unit).max(1.0) }
}

/// Those of `units` that are nearest to `point`.
fn minded<'a>(
    units: impl Iterator<Item = &'a UnitInfo>,
    point: Point,
) -> ArrayVec<&'a UnitInfo, MINDED> {
    nearest(units, |unit| point.distance(unit.footprint.centre))
}

/// All that is the same for each action of one decision.
pub(in crate::doctrine) struct Yardstick<'a, G> {
    view: View<'a, G>,
    situation: &'a Situation,
    unit: &'a UnitInfo,
    weights: &'a Terms,
    task: Option<(&'a Objective, Stake)>,
    /// Moves are thrown, and close combat is figure by figure.
    thrown: bool,

    /// What turns points into terms.
    scale: f32,
    /// Where moves are thrown: the places out of which the enemy may yet charge.
    suspects: ArrayVec<Point, 16>,
    enemies: ArrayVec<&'a UnitInfo, MINDED>,
    /// The part of each one's fire that this unit should expect for itself.
    shares: [f32; MINDED],
    friends: ArrayVec<&'a UnitInfo, MINDED>,
    /// The middle of the other friends.
    main_body: Option<Point>,
    /// How far from the enemy the other friends in its role will be, once they have moved.
    pack: Option<f32>,
    /// The bearing from the enemy that it should come in on, if it is a horn.
    horn: Option<Facing>,
}

impl<'a, G: Wargame> Yardstick<'a, G> {
    pub(in crate::doctrine) fn new(
        view: View<'a, G>,
        situation: &'a Situation,
        unit: &'a UnitInfo,
        weights: &'a Terms,
        task: Option<(&'a Objective, Stake)>,
    ) -> Self {
        let (at, enemy) = (unit.footprint.centre, situation.enemy_centre);
        let others =
            || situation.friends.iter().filter(|friend| friend.id != unit.id && is_placed(friend));
        let in_sight = || others().filter(|friend| friend.presence == Presence::OnTable);
        let comrades =
            || in_sight().filter(|friend| Role::of(friend) == Role::of(unit) && !friend.shaken);
        let (sum, total) = comrades().fold((0.0, 0.0), |(sum, total), friend| {
            let stride = if friend.yet_to_move { tens(friend.pace) } else { 0.0 };
            (
                sum + power(friend) * (tens(friend.footprint.centre.distance(enemy)) - stride),
                total + power(friend),
            )
        });
        // The strongest of the role is the chest; the rest swing out to whichever side they are on.
        let chest = comrades().max_by_key(|friend| (friend.strength, std::cmp::Reverse(friend.id)));
        let chest = chest.filter(|chest| (chest.strength, unit.id) > (unit.strength, chest.id));
        let horn = chest.filter(|_| weights[Term::Envelop] != 0.0).map(|chest| {
            let (axis, own) =
                (Facing::between(enemy, chest.footprint.centre), Facing::between(enemy, at));
            let right = if is_placed(unit) {
                own.angle_to(axis.turned(90)) < 90
            } else {
                unit.id.0.is_multiple_of(2)
            };
            axis.turned(if right { 90 } else { -90 })
        });
        let places = view
            .board()
            .hiding_places
            .iter()
            .enumerate()
            .filter(|_| situation.family == Family::Carded && !situation.unseen.is_empty());
        let suspects = places
            .filter(|&(number, place)| place.side != view.side() && view.suspect(number))
            .map(|(_, place)| place.at);
        let enemies = minded(situation.enemies.iter(), if is_placed(unit) { at } else { enemy });
        let mut shares = [1.0; MINDED];
        // Were each to reckon with all the enemy's fire, a host would hang back at the edge of its range.
        for (share, enemy) in
            shares.iter_mut().zip(&enemies).filter(|_| situation.family == Family::Carded)
        {
            let exposed =
                in_sight().filter(|friend| gap(enemy, friend) <= enemy.range + friend.pace);
            *share = 1.0 / (1.0 + 0.35 * exposed.count() as f32);
        }
        Self {
            view,
            situation,
            unit,
            weights,
            task,
            thrown: situation.family == Family::Carded,
            scale: scale(view, unit),
            suspects: nearest(suspects, |&place| at.distance(place)),
            enemies,
            shares,
            friends: minded(in_sight(), at),
            main_body: middle(others().map(|friend| (friend.footprint.centre, power(friend)))),
            pack: (total > 0.0).then(|| sum / total),
            horn,
        }
    }

    pub(in crate::doctrine) fn measure(&self, forecast: &Forecast) -> Terms {
        let mut terms = Terms::default();
        if let Some(after) = &forecast.after {
            self.ground(after, forecast, &mut terms);
            self.company(after, &mut terms);
            if after.presence == Presence::Hidden {
                terms[Term::Lurk] = self.lurking(after);
            } else if after.presence != Presence::Sheltered {
                self.enemy(after, forecast, &mut terms);
                self.ambushes(after, &mut terms);
            }
            terms[Term::Rejoin] = forecast.rejoins.into();
        }
        if let Some(target) = self.situation.unit(forecast.target) {
            self.attack(target, forecast, &mut terms);
        }
        terms
    }

    fn ground(&self, after: &UnitInfo, forecast: &Forecast, terms: &mut Terms) {
        let (at, situation) = (after.footprint.centre, self.situation);
        terms[Term::Steady] = f32::from(after.footprint == self.unit.footprint);
        terms[Term::Cover] = 1.0 - self.view.exposure(situation.enemy_centre, &after.footprint);
        let terrain = &self.view.board().terrain;
        if terrain.height(at) > terrain.height(situation.enemy_centre).max(1) {
            terms[Term::Cover] += HIGH_GROUND;
        }
        match after.posture {
            Posture::Close => terms[Term::Line] = 1.0,
            Posture::Square => terms[Term::Square] = 1.0,
            Posture::Column => terms[Term::Column] = 1.0,
            _ => {}
        }
        let Some((objective, stake)) = self.task else { return };
        let march = self.view.march(after.id, at, objective.at);
        let to_go = tens(march - objective.radius).max(0.0);
        // Troops with an exit to reach gain nothing by waiting for the enemy to come to them.
        let haste = if stake.exit { 2.0 } else { 1.0 };
        terms[Term::Advance] = -haste * (to_go + 0.1 * tens(march));
        let turns_needed = 10.0 * to_go / marching_pace(self.unit);
        // Ground that must be fought for should be reached with turns in hand.
        let in_hand = if stake.held { 0.0 } else { 2.0 };
        let late = turns_needed - (situation.turns_left - in_hand).max(0.0);
        terms[Term::Deadline] = if situation.setting_up { 0.0 } else { -late.max(0.0) };
        if objective.contains(at) && after.presence == Presence::OnTable {
            let stays = if forecast.target.is_some() { forecast.wins } else { 1.0 };
            let prize = if stake.exit {
                10.0
            } else {
                1.0 + stake.value * self.scale / (1.0 + situation.turns_left)
            };
            terms[Term::Occupy] = stays * prize;
        }
    }

    fn company(&self, after: &UnitInfo, terms: &mut Terms) {
        let (at, enemy) = (after.footprint.centre, self.situation.enemy_centre);
        if let Some(main_body) = self.main_body {
            terms[Term::Cohesion] = -(tens(at.distance(main_body)) - TOGETHER).max(0.0);
        }
        if let Some(pack) = self.pack.filter(|_| after.presence != Presence::Hidden) {
            terms[Term::Abreast] = -(pack - tens(at.distance(enemy)) - 0.3).clamp(0.0, 1.0);
        }
        if self.weights[Term::Escort] != 0.0 {
            // Only a gun that reaches no farther than the rifles needs to be up with them.
            let escorts = self
                .friends
                .iter()
                .filter(|friend| Role::of(friend) == Role::Line && friend.range >= after.range);
            let apart = escorts.map(|friend| tens(friend.footprint.distance(at))).reduce(f32::min);
            terms[Term::Escort] = apart.map_or(0.0, |apart| -(apart - BESIDE).max(0.0).sqrt());
        }
        if let Some(horn) = self.horn {
            terms[Term::Envelop] = -f32::from(Facing::between(enemy, at).angle_to(horn)) / 90.0;
        }
        let nearest = self.enemies.iter().map(|enemy| at.distance(enemy.footprint.centre)).min();
        terms[Term::Close] = -tens(nearest.unwrap_or_else(|| at.distance(enemy)));
    }

    /// Hiding pays while the enemy has yet to come by, or while friends are still coming up.
    fn lurking(&self, after: &UnitInfo) -> f32 {
        let (at, enemy) = (after.footprint.centre, self.situation.enemy_centre);
        let on_their_way = self.view.board().objectives.iter().any(|objective| {
            let beside_route = at.within(at.nearest_on(enemy, objective.at), after.pace * 3 / 2);
            beside_route && at.distance(objective.at) < enemy.distance(objective.at)
        });
        let early = self.pack.is_some_and(|pack| pack > tens(at.distance(enemy)) - 0.5);
        f32::from(on_their_way || early || self.situation.setting_up)
    }

    /// Fire given and taken, and charges threatened and made possible, where it would stand.
    fn enemy(&self, after: &UnitInfo, forecast: &Forecast, terms: &mut Terms) {
        let (view, at) = (self.view, after.footprint.centre);
        let (mut fire, mut taken, mut poise, mut worst, mut threats) =
            (0.0_f32, 0.0, 0.0_f32, 0.0_f32, 0.0);
        let mut onslaught = Onslaught::default();
        // A charge that will most likely fall short is only a move.
        let charged = forecast.target.filter(|_| forecast.hazard < 0.5);
        let (charging, table) = (forecast.target.is_some(), view.board().terrain.table());
        let enemies = self.enemies.iter().zip(self.shares);
        for (enemy, share) in
            enemies.filter(|(enemy, _)| Some(enemy.id) != charged && !enemy.engaged)
        {
            let (there, ours) = (enemy.footprint.centre, gap(after, enemy));
            let stride =
                if enemy.yet_to_move && !enemy.shaken { enemy.pace } else { Distance::ZERO };
            let theirs = gap(enemy, after);
            let under_fire = !enemy.shaken && theirs <= enemy.range + stride;
            let (reached, reaches) = (self.reach(enemy, theirs), self.reach(after, ours));
            let threatened = reached > 0.0 && !after.moves_again;
            let free = !charging && !after.shaken;
            let (can_fire, can_charge) = (
                free && ours <= after.range + stride / 2 && self.bears(after, enemy),
                free && reaches > 0.0,
            );
            if !(under_fire || threatened || can_fire || can_charge) {
                continue;
            }
            // Where moves are thrown, a charge needs no sight of its target.
            let seen = view.board().terrain.sees(at, there);
            if !seen && !self.thrown {
                continue;
            }
            if under_fire && seen {
                let bears =
                    theirs <= enemy.range && (enemy.yet_to_move || self.bears(enemy, after));
                let likely = if bears { 1.0 } else { 0.4 } * share;
                taken += likely
                    * clash::volley(enemy, after, view.exposure(there, &after.footprint), table);
            }
            if threatened {
                // An enemy that has moved can charge only next turn, and may not move first then.
                let likely = if enemy.yet_to_move { 1.0 } else { 0.5 };
                if self.thrown {
                    onslaught.add(view, enemy, after, likely * reached);
                } else {
                    let threat = likely * clash::charge(enemy, after).max(0.0);
                    (worst, threats) = (worst.max(threat), threats + threat);
                }
            }
            if can_fire && seen {
                let gain = clash::volley(after, enemy, view.exposure(at, &enemy.footprint), table);
                let masks = |friend: &&UnitInfo| {
                    !friend.yet_to_move
                        && friend.footprint.crossed_by(at, there, Distance::ZERO)
                        && !view.board().terrain.passes_over(at, there, friend.footprint.centre)
                };
                if gain > fire && !self.friends.iter().any(masks) {
                    fire = gain;
                }
            }
            if can_charge {
                poise = poise.max(self.charge(after, enemy, reaches));
            }
        }
        if self.thrown {
            self.lurkers(after, &mut onslaught);
            worst = 2.0 * onslaught.gain(after).max(0.0);
        }
        terms[Term::Fire] = fire * self.scale;
        terms[Term::Shelter] = -taken * self.scale;
        terms[Term::Brace] = -0.5 * (worst + threats) * self.scale;
        terms[Term::Poise] = poise * self.scale;
    }

    /// The chance that a charge would cover `gap`.
    #[inline]
    fn reach(&self, unit: &UnitInfo, gap: Distance) -> f32 {
        if self.thrown { thrown::reach_chance(unit, gap) } else { can_reach(unit, gap).into() }
    }

    #[inline]
    fn bears(&self, unit: &UnitInfo, enemy: &UnitInfo) -> bool {
        if self.thrown { thrown::bears(unit, enemy) } else { faces(unit, enemy) }
    }

    /// What a charge with this chance of arriving should gain.
    #[inline]
    fn charge(&self, charger: &UnitInfo, target: &UnitInfo, chance: f32) -> f32 {
        if !self.thrown {
            return clash::charge(charger, target);
        }
        let mut onslaught = Onslaught::default();
        onslaught.add(self.view, charger, target, chance);
        onslaught.gain(target)
    }

    /// Adds the charges that might come out of hiding places.
    fn lurkers(&self, after: &UnitInfo, onslaught: &mut Onslaught) {
        let hidden = self.situation.unseen.iter().filter(|unit| unit.presence == Presence::Hidden);
        let Some(mut lurker) = hidden.clone().max_by_key(|unit| unit.resolve as i32).copied()
        else {
            return;
        };
        let manned = (hidden.count() as f32 / self.suspects.len().max(1) as f32).min(0.8);
        for &place in &self.suspects {
            lurker.footprint.centre = place;
            let chance = thrown::reach_chance(&lurker, gap(&lurker, after));
            if chance > 0.0 {
                onslaught.add(self.view, &lurker, after, 0.7 * manned * chance);
            }
        }
    }

    fn ambushes(&self, after: &UnitInfo, terms: &mut Terms) {
        let (view, hidden) = (self.view, self.situation.unseen.len());
        if hidden == 0 || self.weights[Term::Wary] == 0.0 {
            return;
        }
        let to = after.footprint.centre;
        let from = if is_placed(self.unit) { self.unit.footprint.centre } else { to };
        let (mut suspects, mut entered) = (0.0_f32, 0.0);
        for (number, place) in view.board().hiding_places.iter().enumerate() {
            if place.side != view.side() && view.suspect(number) {
                let passes = place.at.within(
                    place.at.nearest_on(from, to),
                    place.radius + after.footprint.half_width,
                );
                suspects += 1.0;
                entered += f32::from(passes && place.kind == Hiding::Ambush);
            }
        }
        terms[Term::Wary] = -entered * (hidden as f32 / suspects.max(1.0)).min(1.0);
    }

    fn attack(&self, target: &UnitInfo, forecast: &Forecast, terms: &mut Terms) {
        let unit = self.unit;
        // Fire goes first to those who are on us, or about to be.
        let pressing = |friend: &&UnitInfo| can_reach(target, gap(target, friend));
        let urgency = match forecast.after {
            None if target.engaged => 2.0,
            None if pressing(&unit) || self.friends.iter().any(pressing) => 1.4,
            _ if target.shaken => 0.8,
            _ => 1.0,
        };
        let objectives = &self.view.board().objectives;
        let in_the_way =
            objectives.iter().any(|objective| objective.contains(target.footprint.centre));
        let table = self.view.board().terrain.table();
        let (ours, theirs) = (forecast.after.as_ref().unwrap_or(unit), target.footprint.centre);
        let rout = clash::rout(target, ours.footprint.centre, table)
            * if in_the_way { 1.0 + 4.0 / (1.0 + self.situation.turns_left) } else { 1.0 };
        let each = target.worth.max(0.1) * urgency * self.scale;
        terms[Term::Kills] = forecast.kills * each;
        terms[Term::Losses] = -(forecast.losses + clash::rout(ours, theirs, table) * forecast.runs)
            * unit.worth
            * self.scale;
        terms[Term::Rout] = rout * forecast.routs * each;
        if forecast.after.is_some() {
            let follows =
                |friend: &&&UnitInfo| friend.yet_to_move && can_reach(friend, gap(friend, target));
            let help: f32 = self.friends.iter().filter(follows).map(|friend| power(friend)).sum();
            terms[Term::Support] = (help / power(target)).min(1.0) * (1.0 - forecast.wins);
            terms[Term::Assault] = forecast.wins;
            terms[Term::Restraint] = forecast.wins - 1.0;
        }
    }
}
