//! Close combat, figure by figure (11, 19–23, 38, 49).

use super::state::Contact;
use super::throws::{MELEE, Umpire};
use super::troops::Class;
use super::{Event, Fate, Figure, Formation, Sword};
use crate::geometry::{Distance, Point};
use crate::{Side, Throw, UnitId};
use arrayvec::ArrayVec;

/// The most bodies in one close combat, and the most figures on each side. Any more wait their turn.
const MOST_BODIES: usize = 32;
const MOST_FIGURES: usize = 128;

/// Bodies that are locked together.
pub(super) type Parties = ArrayVec<UnitId, MOST_BODIES>;

/// A body that has figures in the fight.
#[derive(Clone, Copy)]
struct Combatant {
    unit: UnitId,
    /// It charged or was charged. Others are only drawn in, and are not beaten with the rest.
    party: bool,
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
    pub(super) fn fight_out(&mut self, umpire: &mut impl Umpire) -> Result<bool, Throw> {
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

    /// How many of a body's figures are near enough to a point of contact to fight.
    fn drawn_in(&self, unit: UnitId, parties: &Parties) -> u8 {
        let (body, party) = (&self.state[unit], parties.contains(&unit));
        let places = self.contacts_among(parties).map(|contact| {
            let theirs = &self.state[contact.defender].footprint;
            let point =
                theirs.nearest(self.state[contact.attacker].footprint.nearest(theirs.centre));
            if [contact.attacker, contact.defender].contains(&unit) {
                self.places_within(unit, body.footprint.nearest(point), self.fixed.melee_reach)
                    .max(1)
            } else if party
                || self.fixed.field.fence_between(body.footprint.centre, point).next().is_some()
            {
                0
            } else {
                self.places_within(unit, point, self.fixed.melee_reach)
            }
        });
        places.fold(0, u8::saturating_add)
    }

    fn combatants(&self, parties: &Parties) -> ArrayVec<Combatant, MOST_BODIES> {
        let bystander = |&unit: &UnitId| {
            let body = &self.state[unit];
            body.on_table()
                && body.is_exposed()
                && !body.locked
                && !body.shaken
                && body.gate.is_none()
                && self.drawn_in(unit, parties) > 0
        };
        let units = parties.iter().copied().chain(self.ids().filter(bystander)).take(MOST_BODIES);
        let mut combatants: ArrayVec<_, MOST_BODIES> = units
            .map(|unit| Combatant { unit, party: parties.contains(&unit), toll: [0; 3] })
            .collect();
        combatants.sort_unstable_by_key(|combatant| (!combatant.party, combatant.unit));
        combatants
    }

    /// Gunners are in a square if they touch one (20).
    fn is_in_square(&self, gun: UnitId) -> bool {
        let mut squares = self
            .bodies_of(self.side(gun))
            .filter(|(_, body)| body.on_table() && body.formation == Formation::Square);
        self.troop(gun).class == Class::Gun
            && squares.any(|(square, _)| self.are_within(gun, square, self.chart().ground.touch))
    }

    /// A body's figures that fight, leaders first. The wounded defend themselves, but do not charge.
    fn fall_in(&self, unit: UnitId, number: u8, places: u8, rank: &mut Rank) {
        let (body, house, rules) = (&self.state[unit], &self.chart().house, &self.chart().melee);
        let mut free = body.fit;
        let laden = free.take_humblest(if body.boat.is_some() { 0 } else { body.burdens() });
        free.take_humblest(self.stretcher_bearers(unit));
        let defends = house.wounded_fight && !self.is_charging(unit);
        let wounded = if defends { body.wounded } else { Default::default() };
        let last = house.sheltered_gunners && self.is_in_square(unit);
        let inspires = house.officers_in_square || body.formation != Formation::Square;
        let groups = [(free, false, false), (laden, true, false), (wounded, false, true)];
        let fighters = groups.into_iter().flat_map(|(figures, laden, wounded)| {
            Figure::ALL.into_iter().flat_map(move |figure| {
                let added = i8::from(figure == Figure::Leader && inspires) * rules.leader
                    + i8::from(laden || figure == Figure::Bearer) * rules.laden
                    + i8::from(wounded) * rules.wounded;
                let fighter =
                    Fighter { body: number, figure, wounded, added, in_reserve: last || wounded };
                std::iter::repeat_n(fighter, figures[figure].into())
            })
        });
        let room = rank.remaining_capacity().min(places.into());
        rank.extend(fighters.take(room));
    }

    /// Whether a body is behind a wall to a charger at `enemy`, who may have come over it by now.
    pub(super) fn lines_a_wall(&self, unit: UnitId, enemy: Point) -> bool {
        let (ours, reach) = (&self.state[unit].footprint, self.chart().ground.wall);
        let afar = ours.centre.toward(enemy, (ours.radius() + reach) * 2);
        self.fixed.board.terrain.wall_shields(afar, ours, reach)
    }

    fn fight(&mut self, parties: &Parties, umpire: &mut impl Umpire) -> Result<(), Throw> {
        let (mut combatants, mut ranks) = (self.combatants(parties), [Rank::new(), Rank::new()]);
        for (number, &Combatant { unit, .. }) in (0..).zip(&combatants) {
            self.fall_in(unit, number, self.drawn_in(unit, parties), &mut ranks[self.side(unit)]);
        }
        umpire.tell(Event::Melee { figures: ranks.each_ref().map(|rank| rank.len() as u8) });
        let first =
            self.contacts_among(parties).next().map_or(parties[0], |contact| contact.defender);
        let defenders = self.side(first);
        while !ranks[0].is_empty() && !ranks[1].is_empty() {
            self.round(&mut ranks, defenders, &mut combatants, umpire)?;
        }
        let beaten = if ranks[!defenders].is_empty() { !defenders } else { defenders };
        let victor =
            parties.iter().copied().find(|&unit| self.side(unit) != beaten).unwrap_or(first);
        let threats: ArrayVec<Point, MOST_BODIES> = combatants
            .iter()
            .map(|combatant| self.centre(self.opponent(combatant.unit).unwrap_or(victor)))
            .collect();
        self.release(|unit| parties.contains(&unit));
        for &Combatant { unit, party, toll: [killed, wounded, ran] } in &combatants {
            umpire.tell(Event::Fought {
                unit,
                killed,
                wounded,
                ran,
                beaten: party && self.side(unit) == beaten,
            });
            if killed + wounded > 0 || self.state[unit].fit.total() == 0 {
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
        self.state.contacts.iter().find_map(|contact| match [contact.attacker, contact.defender] {
            [own, other] | [other, own] if own == unit => Some(other),
            _ => None,
        })
    }

    /// Pairs everybody off once. The surplus of the larger side doubles up, as evenly as can be.
    fn round(
        &mut self,
        ranks: &mut [Rank; 2],
        defenders: Side,
        combatants: &mut [Combatant],
        umpire: &mut impl Umpire,
    ) -> Result<(), Throw> {
        let engaged = ranks.each_mut().map(|rank| {
            let reserves_only = rank.iter().all(|fighter| fighter.in_reserve);
            let engaged: Rank = rank
                .iter()
                .copied()
                .filter(|fighter| fighter.in_reserve == reserves_only)
                .collect();
            rank.retain(|fighter| fighter.in_reserve != reserves_only);
            engaged
        });
        let fewer = if engaged[!defenders].len() < engaged[defenders].len() {
            !defenders
        } else {
            defenders
        };
        let (lone, many) = (&engaged[fewer], &engaged[!fewer]);
        for (place, &single) in lone.iter().enumerate() {
            let gang = many.iter().copied().skip(place).step_by(lone.len());
            let outnumbered = gang.len() > 1 && self.chart().house.outnumbering;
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
                ranks[fewer].push(single);
            }
        }
        Ok(())
    }

    /// Sets the lone figure's `die` against one attacker's. Gives the loser, the dice and what was added.
    fn duel(
        &mut self,
        pair: [Fighter; 2],
        die: u8,
        outnumbered: bool,
        combatants: &[Combatant],
        umpire: &mut impl Umpire,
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
        umpire: &mut impl Umpire,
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
        umpire.tell(Event::Duel {
            units: order.map(|own| units[own]),
            dice: order.map(|own| dice[own]),
            added: order.map(|own| added[own]),
            loser: self.side(units[loser]),
            figure,
            fate,
        });
        combatants[usize::from(body)].toll[[0, 1, 0, 2][fate as usize]] += 1;
        self.fall(units[loser], figure, fate, umpire)
    }

    /// About how many figures a body brings to a fight at one point of contact.
    #[inline]
    pub(super) fn fighters(&self, unit: UnitId, formation: Formation) -> u8 {
        let (body, chart) = (&self.state[unit], self.chart());
        let free = body.fit.total() - self.stretcher_bearers(unit);
        let files = 2 * self.fixed.melee_reach.0 / chart.base.max(Distance(1)).0;
        let places = match (self.troop(unit).class, formation) {
            _ if body.boat.is_some() => return free,
            (Class::Horse, _) => files * 5 / 4,
            (_, Formation::Open) if body.fit.total() <= 10 => files / 2,
            (_, Formation::Open) => files,
            (_, Formation::Column) if body.fit.total() <= 12 => files,
            (_, Formation::Mass | Formation::Square) => files * 9 / 4,
            _ => files * 2,
        };
        places.clamp(1, 255).min(free.into()) as u8
    }
}
