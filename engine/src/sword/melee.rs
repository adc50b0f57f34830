//! Close combat, figure by figure (11, 19–23, 38, 49).

use super::event::{Fate, OwnEvent};
use super::figures::{Figure, Figures};
use super::parts::{Body, Sword, Umpire};
use super::throws::MELEE;
use super::troops::Class;
use crate::battlefield::{Contact, Formation};
use crate::geometry::{Distance, Point};
use crate::{Side, Throw, UnitId};
use arrayvec::ArrayVec;

/// The most bodies in one close combat, and the most figures of a side that fight at once.
const MOST_BODIES: usize = 32;
const MOST_FIGURES: usize = 128;
/// The most figures that get at one opponent.
const MOST_AGAINST_ONE: usize = 2;

/// The places of the laden and of the wounded among a body's [`willing`](Sword::willing) figures.
const LADEN: usize = 1;
pub(super) const WOUNDED: usize = 2;

/// Bodies that are locked together.
pub(super) type Parties = ArrayVec<UnitId, MOST_BODIES>;

/// A body that has figures in the fight.
#[derive(Clone, Copy)]
struct Combatant {
    unit: UnitId,
    /// It charged or was charged. Others are only drawn in, and are not beaten with the rest.
    party: bool,
    /// Its places within reach of the enemy that no figure is filling.
    vacant: u8,
    /// Its figures that have yet to step in: the free, the laden and the wounded.
    waiting: [Figures; 3],
    /// They are gunners in a square (20).
    sheltered: bool,
    /// Its figures that were killed, were wounded, and ran.
    toll: [u8; 3],
}

#[derive(Clone, Copy)]
struct Fighter {
    /// Its place among the combatants.
    body: u8,
    figure: Figure,
    wounded: bool,
    /// What its own state adds to its die.
    added: i8,
    /// It fights only when the rest of its side is gone.
    in_reserve: bool,
}

type Rank = ArrayVec<Fighter, MOST_FIGURES>;

impl Sword {
    /// Has the close combat that is due fought. Says whether it stopped for a choice at a palisade.
    #[inline]
    pub(super) fn fight_out(&mut self, umpire: &mut Umpire) -> Result<bool, Throw> {
        let Some(unit) = self.state.play.fight else { return Ok(false) };
        let parties = self.parties(unit);
        if self.ask_at_palisade(&parties) {
            return Ok(true);
        }
        self.state.play.fight = None;
        if parties.len() > 1 {
            self.fight(&parties, umpire)?;
        }
        Ok(false)
    }

    /// Everyone who is locked with `unit`, at first or second hand.
    pub(super) fn parties(&self, unit: UnitId) -> Parties {
        let (mut parties, mut next) = (Parties::from_iter([unit]), 0);
        while let Some(&party) = parties.get(next) {
            for &Contact { attacker, defender, .. } in self.state.contacts.iter() {
                let other = if attacker == party { defender } else { attacker };
                if (attacker == party || defender == party) && !parties.contains(&other) {
                    let _ = parties.try_push(other);
                }
            }
            next += 1;
        }
        parties
    }

    fn contacts_among<'a>(
        &'a self,
        parties: &'a Parties,
    ) -> impl Iterator<Item = &'a Contact> + Clone {
        self.state.contacts.iter().filter(|contact| {
            parties.contains(&contact.attacker) && parties.contains(&contact.defender)
        })
    }

    /// How many of a body's places are near enough to a point of contact to fight from.
    pub(super) fn drawn_in(&self, unit: UnitId, parties: &Parties) -> u8 {
        let (body, party) = (&self.state[unit], parties.contains(&unit));
        let places = self.contacts_among(parties).map(|contact| {
            let theirs = &self.state[contact.defender].footprint;
            let point =
                theirs.nearest(self.state[contact.attacker].footprint.nearest(theirs.centre));
            if [contact.attacker, contact.defender].contains(&unit) {
                self.places_within(unit, body.footprint.nearest(point), self.fixed.melee_reach)
                    .max(1)
            } else if party {
                0
            } else {
                self.lent_at(unit, point)
            }
        });
        places.fold(0, u8::saturating_add)
    }

    /// The places from which a steady body would join in its neighbours' fight at `point`.
    #[inline]
    pub(super) fn lent_at(&self, unit: UnitId, point: Point) -> u8 {
        let body = &self.state[unit];
        let joins = body.on_table()
            && body.is_exposed()
            && !body.engaged
            && !body.shaken
            && body.gate.is_none()
            && body.footprint.within(point, self.fixed.melee_reach)
            && !self.fixed.ground.is_fenced(body.footprint.centre, point);
        if joins { self.places_within(unit, point, self.fixed.melee_reach) } else { 0 }
    }

    /// A body's figures that would fight: the free, the laden and, if it `defends`, the wounded.
    pub(super) fn willing(&self, unit: UnitId, defends: bool) -> [Figures; 3] {
        let body = &self.state[unit];
        let mut free = body.strength;
        let laden = free.take_humblest(if body.lift.is_some() { 0 } else { body.burdens() });
        free.take_humblest(self.stretcher_bearers(unit));
        let last_stand = defends && self.chart().house.wounded_fight;
        [free, laden, if last_stand { body.wounded } else { Figures::default() }]
    }

    /// All of a party's figures fight in their turn. A neighbour lends only those within reach.
    fn combatant(&self, unit: UnitId, parties: &Parties) -> Option<Combatant> {
        let (party, vacant) = (parties.contains(&unit), self.drawn_in(unit, parties));
        (party || vacant > 0).then(|| {
            let mut left = if party { u8::MAX } else { vacant };
            let waiting =
                self.willing(unit, party && !self.is_charging(unit)).map(|mut figures| {
                    let taken = figures.take_foremost(left);
                    left -= taken.total();
                    taken
                });
            let sheltered = self.chart().house.sheltered_gunners && self.is_in_square(unit);
            Combatant { unit, party, vacant, waiting, sheltered, toll: [0; 3] }
        })
    }

    fn combatants(&self, parties: &Parties) -> ArrayVec<Combatant, MOST_BODIES> {
        let others =
            self.ids().filter(|unit| self.state[*unit].on_table() && !parties.contains(unit));
        let units = parties.iter().copied().chain(others);
        let mut combatants: ArrayVec<_, MOST_BODIES> =
            units.filter_map(|unit| self.combatant(unit, parties)).take(MOST_BODIES).collect();
        combatants.sort_unstable_by_key(|combatant| (!combatant.party, combatant.unit));
        combatants
    }

    /// Gunners are in a square if they touch one (20).
    fn is_in_square(&self, gun: UnitId) -> bool {
        let mut squares = self
            .units_of(self.side(gun))
            .filter(|(_, body)| body.on_table() && body.formation == Formation::Square);
        self.troop(gun).class == Class::Gun
            && squares.any(|(square, _)| self.are_within(gun, square, self.chart().ground.touch))
    }

    /// What a figure's own state adds to its die, in a body in this formation.
    #[inline]
    pub(super) fn merit(&self, figure: Figure, group: usize, formation: Formation) -> i8 {
        let (house, rules) = (&self.chart().house, &self.chart().melee);
        let inspires = house.officers_in_square || formation != Formation::Square;
        i8::from(figure == Figure::Leader && inspires) * rules.leader
            + i8::from(group == LADEN || figure == Figure::Bearer) * rules.laden
            + i8::from(group == WOUNDED) * rules.wounded
    }

    /// The next of a body's figures to fill a vacant place, leaders first.
    fn next_fighter(&self, body: u8, combatant: &mut Combatant, reserves: bool) -> Option<Fighter> {
        let group = combatant.waiting.iter().position(|figures| figures.total() > 0)?;
        let figure = Figure::ALL.into_iter().find(|&kind| combatant.waiting[group][kind] > 0)?;
        let (wounded, Body { formation, .. }) = (group == WOUNDED, self.state[combatant.unit]);
        let in_reserve = combatant.sheltered || wounded;
        (combatant.vacant > 0 && (reserves || !in_reserve)).then(|| {
            combatant.waiting[group][figure] -= 1;
            combatant.vacant -= 1;
            let added = self.merit(figure, group, formation);
            Fighter { body, figure, wounded, added, in_reserve }
        })
    }

    /// Fills a side's vacant places, from each of its bodies in turn.
    fn step_in(&self, side: Side, rank: &mut Rank, combatants: &mut [Combatant]) {
        for reserves in [false, true] {
            let mut filling = !reserves || rank.iter().all(|fighter| fighter.in_reserve);
            while filling {
                let before = rank.len();
                for (body, combatant) in (0..).zip(&mut *combatants) {
                    if self.side(combatant.unit) == side && !rank.is_full() {
                        rank.extend(self.next_fighter(body, combatant, reserves));
                    }
                }
                filling = rank.len() > before;
            }
        }
    }

    /// Whether a body is behind a wall to a charger at `enemy`, who may have come over it by now.
    pub(super) fn lines_a_wall(&self, unit: UnitId, enemy: Point) -> bool {
        let (ours, reach) = (&self.state[unit].footprint, self.chart().ground.wall);
        let afar = ours.centre.toward(enemy, (ours.radius() + reach) * 2);
        self.fixed.board.terrain.wall_shields(afar, ours, reach)
    }

    fn fight(&mut self, parties: &Parties, umpire: &mut Umpire) -> Result<(), Throw> {
        let (mut combatants, mut ranks) = (self.combatants(parties), [Rank::new(), Rank::new()]);
        let mut figures = [0_u8; 2];
        for &Combatant { unit, vacant, waiting, .. } in &combatants {
            let within_reach = vacant.min(waiting.map(Figures::total).iter().sum());
            figures[self.side(unit)] = figures[self.side(unit)].saturating_add(within_reach);
        }
        umpire.tell(OwnEvent::Melee { figures });
        let first =
            self.contacts_among(parties).next().map_or(parties[0], |contact| contact.defender);
        let defenders = self.side(first);
        loop {
            Side::BOTH
                .into_iter()
                .for_each(|side| self.step_in(side, &mut ranks[side], &mut combatants));
            if ranks.iter().any(Rank::is_empty) {
                break;
            }
            self.round(&mut ranks, defenders, &mut combatants, umpire)?;
        }
        let beaten = if ranks[!defenders].is_empty() { !defenders } else { defenders };
        let victor =
            parties.iter().copied().find(|&unit| self.side(unit) != beaten).unwrap_or(first);
        let threats: ArrayVec<Point, MOST_BODIES> = combatants
            .iter()
            .map(|combatant| self.centre(self.opponent(combatant.unit).unwrap_or(victor)))
            .collect();
        self.release(|contact| {
            parties.contains(&contact.attacker) || parties.contains(&contact.defender)
        });
        for &Combatant { unit, party, toll: [killed, wounded, ran], .. } in &combatants {
            umpire.tell(OwnEvent::Fought {
                unit,
                killed,
                wounded,
                ran,
                beaten: party && self.side(unit) == beaten,
            });
            if killed + wounded > 0 || self.state[unit].strength.total() == 0 {
                self.count_the_cost(unit, umpire);
            }
        }
        for (&Combatant { unit, party, .. }, threat) in combatants.iter().zip(threats) {
            if party && self.side(unit) == beaten && self.state[unit].in_play() {
                self.abandon_ship(unit, umpire);
                if self.state[unit].in_play() {
                    self.run(unit, threat, umpire)?;
                }
            }
        }
        Ok(())
    }

    /// The first body that `unit` is locked with.
    pub(super) fn opponent(&self, unit: UnitId) -> Option<UnitId> {
        self.opponents(unit).next()
    }

    /// Pairs everybody off once. The surplus of the larger side doubles up, and any more wait.
    fn round(
        &mut self,
        ranks: &mut [Rank; 2],
        defenders: Side,
        combatants: &mut [Combatant],
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let mut engaged = std::mem::take(ranks);
        let fewer = if engaged[!defenders].len() < engaged[defenders].len() {
            !defenders
        } else {
            defenders
        };
        let most = (MOST_AGAINST_ONE * engaged[fewer].len()).min(engaged[!fewer].len());
        let unengaged: Rank = engaged[!fewer].drain(most..).collect();
        let (lone, many) = (&engaged[fewer], &engaged[!fewer]);
        for (place, &single) in lone.iter().enumerate() {
            let gang = many.iter().copied().skip(place).step_by(lone.len());
            let doubled = gang.len() > 1;
            let outnumbered = doubled && self.chart().house.outnumbering;
            let die = self.sum(combatants[usize::from(single.body)].unit, MELEE, (1, 6), umpire)?;
            let mut stands = true;
            for attacker in gang {
                let (loser, dice, added) =
                    self.duel([single, attacker], die, outnumbered, combatants, umpire)?;
                // A figure can lose only once, to the first who beats it.
                if loser == 1 || stands {
                    self.suffer([single, attacker], loser, (dice, added), combatants, umpire)?;
                }
                stands &= loser == 1;
                if loser == 0 {
                    ranks[!fewer].push(attacker);
                }
            }
            if stands {
                // Or a few good men, once they were ahead, could beat any number two by two.
                let weary = i8::from(doubled) * self.chart().melee.weary as i8;
                ranks[fewer].push(Fighter { added: single.added - weary, ..single });
            }
        }
        ranks[!fewer].extend(unengaged);
        Ok(())
    }

    /// Sets the lone figure's `die` against one attacker's. Gives the loser, the dice and what was added.
    fn duel(
        &mut self,
        pair: [Fighter; 2],
        die: u8,
        outnumbered: bool,
        combatants: &[Combatant],
        umpire: &mut Umpire,
    ) -> Result<(usize, [u8; 2], [i8; 2]), Throw> {
        let units = pair.map(|fighter| combatants[usize::from(fighter.body)].unit);
        let mut added = [0, 1].map(|own| {
            let prowess =
                if pair[own].figure == Figure::Bearer { 0 } else { self.prowess(units[own]) };
            pair[own].added + prowess + self.advantage(units[own], units[1 - own])
        });
        added[1] += i8::from(outnumbered) * self.chart().melee.outnumbering;
        let mut dice = [die, self.sum(units[1], MELEE, (1, 6), umpire)?];
        loop {
            let totals = [0, 1].map(|own| dice[own] as i8 + added[own]);
            if totals[0] != totals[1] {
                return Ok((usize::from(totals[0] > totals[1]), dice, added));
            }
            if let Some(winner) = self.tie_winner(units) {
                return Ok((1 - winner, dice, added));
            }
            dice = [
                self.sum(units[0], MELEE, (1, 6), umpire)?,
                self.sum(units[1], MELEE, (1, 6), umpire)?,
            ];
        }
    }

    fn suffer(
        &mut self,
        pair: [Fighter; 2],
        loser: usize,
        (dice, added): ([u8; 2], [i8; 2]),
        combatants: &mut [Combatant],
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let (rules, Fighter { body, figure, wounded, .. }) = (&self.chart().melee, pair[loser]);
        let fate = match dice[loser] {
            die if die > rules.wounded_up_to.max(rules.killed) => Fate::Ran,
            _ if wounded => Fate::Finished,
            die if die <= rules.killed => Fate::Killed,
            _ => Fate::Wounded,
        };
        let units = pair.map(|fighter| combatants[usize::from(fighter.body)].unit);
        let order = if self.side(units[0]) == Side::First { [0, 1] } else { [1, 0] };
        umpire.tell(OwnEvent::Duel {
            units: order.map(|own| units[own]),
            dice: order.map(|own| dice[own]),
            added: order.map(|own| added[own]),
            loser: self.side(units[loser]),
            figure,
            fate,
        });
        let combatant = &mut combatants[usize::from(body)];
        combatant.toll[[0, 1, 0, 2][fate as usize]] += 1;
        combatant.vacant += 1;
        self.fall(units[loser], figure, fate, umpire)
    }

    /// About how many of a body's figures can fight at once, at one point of contact.
    #[inline]
    pub(super) fn frontage(&self, unit: UnitId, formation: Formation) -> u8 {
        let (body, chart) = (&self.state[unit], self.chart());
        let free = body.strength.total() - self.stretcher_bearers(unit);
        let files = 2 * self.fixed.melee_reach.0 / chart.base.max(Distance(1)).0;
        let places = match (self.troop(unit).class, formation) {
            _ if body.lift.is_some() => return free,
            (Class::Horse, _) => files * 5 / 4,
            (_, Formation::Open) if body.strength.total() <= 10 => files / 2,
            (_, Formation::Open) => files,
            (_, Formation::Column) if body.strength.total() <= 12 => files,
            (_, Formation::Mass | Formation::Square) => files * 9 / 4,
            _ => files * 2,
        };
        places.clamp(1, 255).min(free.into()) as u8
    }
}
