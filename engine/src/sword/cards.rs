//! The run of play: turns and their phases (2, 14, 15), or one card after another (34).

use super::event::OwnEvent;
use super::parts::{Event, Sword, Umpire};
use super::state::{Deed, Phase, Play, Question};
use super::throws::ACTION;
use crate::{Card, Presence, Side, Throw, UnitId};

impl Sword {
    /// Plays on until somebody has something to decide.
    #[inline]
    pub(super) fn play_on(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        loop {
            if self.draw_casualties(umpire)? || self.fight_out(umpire)? {
                return Ok(());
            }
            let phase = self.state.play.phase;
            match phase {
                Phase::Over => return Ok(()),
                Phase::SetUp if self.ask_set_up() => return Ok(()),
                Phase::SetUp => {
                    self.open_battle(umpire)?;
                    self.begin_turn(umpire)?;
                }
                Phase::Movement | Phase::Fire if self.ask_for_orders(umpire)? => return Ok(()),
                Phase::Movement | Phase::Fire => self.next_card(umpire)?,
                Phase::Melee => match self.state.contacts.first() {
                    Some(contact) => self.state.play.fight = Some(contact.attacker),
                    None => {
                        self.morale_phase(umpire)?;
                        self.end_turn(umpire)?;
                    }
                },
                Phase::Turnless => {
                    self.morale_at_once(umpire)?;
                    if self.ask_for_orders(umpire)? {
                        return Ok(());
                    }
                    self.end_turn(umpire)?;
                }
            }
        }
    }

    #[inline]
    pub(super) fn ask(&mut self, side: Side, question: Question) -> bool {
        (self.state.play.to_act, self.state.play.question) = (side, question);
        true
    }

    /// What the card that is up may be used for, if that is settled.
    #[inline]
    pub(super) fn deed(&self) -> Option<Deed> {
        match self.state.play.phase {
            Phase::Movement => Some(Deed::Moving),
            Phase::Fire => Some(Deed::Firing),
            _ => self.state.play.deed,
        }
    }

    /// Whether a body would have anything to decide, were its unit given the card.
    #[inline]
    pub(super) fn can_act(&self, unit: UnitId) -> bool {
        let body = &self.state[unit];
        !body.done
            && !body.engaged
            && match body.presence {
                Presence::Absent | Presence::Waiting => false,
                _ if self.state.play.phase == Phase::Fire => body.armed,
                Presence::Sheltered => self.state.play.relieved,
                _ => !self.troop(unit).is_boat() || self.may_sail(unit).is_ok(),
            }
    }

    #[inline]
    pub(super) fn is_ready(&self, unit: UnitId) -> bool {
        self.followers(unit).any(|body| self.can_act(body))
    }

    /// The units of these commands that could be given a card.
    #[inline]
    pub(super) fn ready_units(&self, side: Side, commands: u16) -> impl Iterator<Item = UnitId> {
        let units = self.fixed.units[side].iter().copied();
        units.filter(move |&unit| self.profile(unit).command & commands != 0 && self.is_ready(unit))
    }

    /// The bodies through which the side with the card could have a close combat fought.
    pub(super) fn locked_bodies(&self) -> impl Iterator<Item = UnitId> {
        let play = &self.state.play;
        let bodies =
            self.units_of(play.card).filter(|(_, body)| body.engaged).map(|(unit, _)| unit);
        bodies.filter(|&unit| {
            play.phase == Phase::Turnless && self.profile(unit).command & play.commands != 0
        })
    }

    /// Whether the unit with the card must still be asked about this body.
    #[inline]
    pub(super) fn awaits_orders(&self, unit: UnitId) -> bool {
        self.can_act(unit)
            && match self.state.play.phase {
                Phase::Fire if self.state[unit].fired == 0 => true,
                _ => self.deed() != Some(Deed::Firing) || self.has_a_shot(unit),
            }
    }

    /// Finds the next decision on the card that is up. Says whether there is one.
    #[inline]
    fn ask_for_orders(&mut self, umpire: &mut Umpire) -> Result<bool, Throw> {
        loop {
            self.take_aim();
            let play = self.state.play;
            if let Some(unit) = play.active {
                let next = self.followers(unit).find(|&body| self.awaits_orders(body));
                match next.filter(|_| !play.joker) {
                    Some(body) => return Ok(self.ask(play.card, Question::Orders(body))),
                    None => self.stand_down(unit, umpire),
                }
            }
            if play.joker || play.commands == 0 {
                return Ok(false);
            }
            let mut ready = self.ready_units(play.card, play.commands);
            let (first, second) = (ready.next(), ready.next());
            drop(ready);
            match first {
                Some(only) if second.is_none() && play.phase != Phase::Turnless => {
                    self.activate(only, umpire)?;
                }
                None if self.locked_bodies().next().is_none() => return Ok(false),
                _ => return Ok(self.ask(play.card, Question::Card)),
            }
        }
    }

    /// Gives a unit the card. Says whether it is still there to use it.
    #[inline]
    pub(super) fn activate(&mut self, unit: UnitId, umpire: &mut Umpire) -> Result<bool, Throw> {
        self.state.play.commands &= !self.profile(unit).command;
        if self.state.play.phase == Phase::Turnless {
            self.followers(unit).for_each(|body| self.state[body].stood = false);
            if !self.passes_critical(unit, umpire)? {
                return Ok(false);
            }
        }
        self.state.play.active = Some(unit);
        Ok(true)
    }

    /// Settles what the card is for. A movement card first returns the nurse's patients (43).
    #[inline]
    pub(super) fn commit(&mut self, deed: Option<Deed>, umpire: &mut Umpire) {
        let play = self.state.play;
        if play.deed.is_none() {
            self.state.play.deed = self.deed().or(deed);
            if let (Some(Deed::Moving), Some(unit)) = (self.state.play.deed, play.active) {
                self.heal(unit, umpire);
            }
        }
    }

    #[inline]
    fn stand_down(&mut self, unit: UnitId, umpire: &mut Umpire) {
        self.commit(Some(Deed::Moving), umpire);
        self.followers(unit).for_each(|body| self.state[body].done = true);
        if self.state.play.deed == Some(Deed::Moving) {
            self.tend_helpless(unit, umpire);
        }
        (self.state.play.active, self.state.play.deed) = (None, None);
    }

    /// In the fire phase, notes who has a target. That changes only when a body appears or is lost.
    #[inline]
    fn take_aim(&mut self) {
        if self.state.play.phase == Phase::Fire && !self.state.play.aimed {
            for unit in self.ids() {
                let body = &self.state[unit];
                self.state[unit].armed = body.in_play() && !body.done && self.has_a_shot(unit);
            }
            self.state.play.aimed = true;
        }
    }

    /// Turns cards until one can be used, or the phase is over.
    #[inline]
    fn next_card(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        let mut ready = [None; 2];
        let mut is_ready = |game: &Self, side: Side| {
            *ready[side].get_or_insert_with(|| game.ready_units(side, u16::MAX).next().is_some())
        };
        while !self.state.play.joker && Side::BOTH.into_iter().any(|side| is_ready(self, side)) {
            if let Some(card) = self.turn_card(ACTION, umpire)? {
                let side = Some(self.side_of(card)).filter(|&side| is_ready(self, side));
                umpire.tell(OwnEvent::Turned { card, side });
                if let Some(side) = side {
                    self.deal(side);
                    return Ok(());
                }
            }
        }
        self.end_phase(umpire);
        Ok(())
    }

    #[inline]
    fn side_of(&self, card: Card) -> Side {
        if card.is_red() { self.fixed.red } else { !self.fixed.red }
    }

    #[inline]
    fn deal(&mut self, side: Side) {
        (self.state.play.card, self.state.play.commands) = (side, self.fixed.commands[side]);
    }

    fn end_phase(&mut self, umpire: &mut Umpire) {
        let (full, reshuffles) = (self.full_deck(), self.chart().house.joker);
        let (play, moved) = (self.state.play, self.state.play.phase == Phase::Movement);
        self.state.play = Play {
            phase: if moved { Phase::Fire } else { Phase::Melee },
            deck: if reshuffles { full } else { play.deck },
            commands: 0,
            joker: false,
            aimed: false,
            ..play
        };
        for body in self.state.units.iter_mut() {
            body.moving &= body.done || !moved;
            (body.done, body.armed) = (false, false);
        }
        if moved {
            umpire.tell(OwnEvent::FireBegan);
        }
    }

    fn end_turn(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        if self.score_turn(umpire) {
            return self.begin_turn(umpire);
        }
        (self.state.play.phase, self.state.play.commands) = (Phase::Over, 0);
        Ok(())
    }

    fn begin_turn(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        self.replenish();
        let (turnless, play) = (self.fixed.board.turnless, &mut self.state.play);
        play.phase = if turnless { Phase::Turnless } else { Phase::Movement };
        (play.draws, play.commands) = (0, 0);
        self.state.turn += 1;
        for body in self.state.units.iter_mut() {
            (body.done, body.worked, body.delayed, body.spent, body.throws) =
                (false, false, false, false, 0);
            if !turnless {
                (body.fired, body.stood, body.hurried) = (0, false, false);
            }
        }
        if !turnless {
            umpire.tell(Event::TurnBegan { turn: self.state.turn });
            return Ok(());
        }
        let card = self.next_real_card(ACTION, umpire)?;
        let side = self.side_of(card);
        self.deal(side);
        umpire.tell(OwnEvent::Turned { card, side: Some(side) });
        for unit in self.ids() {
            if self.side(unit) != side || self.state[self.profile(unit).main].volleys.is_some() {
                self.state[unit].fired = 0;
            }
        }
        Ok(())
    }
}
