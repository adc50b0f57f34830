//! Casualty cards (7, 26), and what the loss of a figure or a body brings with it.

use super::event::{Fate, OwnEvent};
use super::figures::{Figure, Figures};
use super::parts::{Body, Sword, Umpire};
use super::state::{Question, Status, Volley};
use super::throws::CASUALTY;
use crate::{Card, Throw, UnitId};

/// The figure that a card singles out, if any.
fn singled_out(card: Card) -> Option<Figure> {
    if card.is_ace() { Some(Figure::Leader) } else { card.is_court().then_some(Figure::Key) }
}

impl Sword {
    /// Draws a card for each hit that is waiting. Says whether it stopped for the firer to choose.
    #[inline]
    pub(super) fn draw_casualties(&mut self, umpire: &mut Umpire) -> Result<bool, Throw> {
        while let Some(&Volley { by, at, hits, plain }) = self.state.volleys.first() {
            let victim = if hits > 0 || plain > 0 { self.victim(at, umpire)? } else { None };
            let Some(unit) = victim else {
                self.state.volleys.remove(0);
                continue;
            };
            if hits == 0 {
                self.state.volleys[0].plain -= 1;
                let figure = self.anybody(unit, self.state[unit].strength, umpire)?;
                self.strike_down(unit, None, figure, Fate::Killed, umpire)?;
                continue;
            }
            self.state.volleys[0].hits -= 1;
            let card = self.next_real_card(CASUALTY, umpire)?;
            if self.offers_choice(unit, card) {
                return Ok(self.ask(by, Question::Casualty(unit, card)));
            }
            self.apply_card(unit, card, true, umpire)?;
        }
        Ok(false)
    }

    /// The body that a hit falls on. Each fit figure in a boat is as likely as another.
    fn victim(&mut self, at: UnitId, umpire: &mut Umpire) -> Result<Option<UnitId>, Throw> {
        if !self.troop(at).is_boat() {
            return Ok(self.state[at].is_exposed().then_some(at));
        }
        let fit = |game: &Self, unit: UnitId| game.state[unit].strength.total();
        let total = self.passengers(at).map(|unit| fit(self, unit)).sum();
        let mut place =
            if self.passengers(at).nth(1).is_some() { self.pick(at, total, umpire)? } else { 0 };
        Ok(self
            .passengers(at)
            .find(|&unit| place.checked_sub(fit(self, unit)).map(|rest| place = rest).is_none()))
    }

    /// One of the rank and file or the bearers among `figures`; failing them, the humblest left.
    fn anybody(
        &mut self,
        unit: UnitId,
        figures: Figures,
        umpire: &mut Umpire,
    ) -> Result<Figure, Throw> {
        if figures.rankers > 0 && figures.bearers > 0 {
            let ranker =
                self.pick(unit, figures.rankers + figures.bearers, umpire)? < figures.rankers;
            return Ok(if ranker { Figure::Ranker } else { Figure::Bearer });
        }
        Ok(Figure::ALL.into_iter().rfind(|&kind| figures[kind] > 0).unwrap_or(Figure::Ranker))
    }

    /// Whether this card can kill one of a body's wounded.
    fn can_finish(&self, unit: UnitId, card: Card) -> bool {
        let wounded = self.state[unit].wounded;
        self.chart().house.diamonds
            && card.is_diamond()
            && (wounded.rankers + wounded.bearers > 0
                || singled_out(card).is_some_and(|kind| wounded[kind] > 0))
    }

    pub(super) fn offers_choice(&self, unit: UnitId, card: Card) -> bool {
        self.can_finish(unit, card)
            && singled_out(card).is_some_and(|kind| self.state[unit].strength[kind] > 0)
    }

    /// `kill` is the firer's choice, where the card leaves one.
    pub(super) fn apply_card(
        &mut self,
        unit: UnitId,
        card: Card,
        kill: bool,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let (figures, fate) = match self.state[unit] {
            body if kill && self.can_finish(unit, card) => (body.wounded, Fate::Finished),
            body if card.is_heart() => (body.strength, Fate::Killed),
            body => (body.strength, Fate::Wounded),
        };
        let figure = match singled_out(card) {
            Some(kind) if figures[kind] > 0 => kind,
            _ => self.anybody(unit, figures, umpire)?,
        };
        self.strike_down(unit, Some(card), figure, fate, umpire)
    }

    fn strike_down(
        &mut self,
        unit: UnitId,
        card: Option<Card>,
        figure: Figure,
        fate: Fate,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        umpire.tell(OwnEvent::Casualty { unit, card, figure, fate });
        self.fall(unit, figure, fate, umpire)?;
        self.count_the_cost(unit, umpire);
        Ok(())
    }

    /// One figure meets its fate. [`count_the_cost`](Self::count_the_cost) must follow.
    pub(super) fn fall(
        &mut self,
        unit: UnitId,
        figure: Figure,
        fate: Fate,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        let mut one = Figures::default();
        one[figure] = 1;
        match fate {
            Fate::Ran => return Ok(()),
            Fate::Finished => self.state[unit].wounded[figure] -= 1,
            Fate::Killed | Fate::Wounded => {
                self.let_fall(unit, figure, umpire)?;
                self.state[unit].strength[figure] -= 1;
                self.state[unit].wounded[figure] += u8::from(fate == Fate::Wounded);
                self.score_losses(unit, one, 1);
            }
        }
        if fate != Fate::Wounded {
            self.score_dead(unit, one, 1);
        }
        Ok(())
    }

    /// After losses: drops what cannot be carried, and removes a body with no fit figure.
    #[inline]
    pub(super) fn count_the_cost(&mut self, unit: UnitId, umpire: &mut Umpire) {
        let main = self.profile(unit).main;
        self.state[main].hurt = self.fixed.board.turnless;
        if self.state[unit].strength.total() == 0 {
            umpire.tell(OwnEvent::Destroyed { unit });
            self.leave_helpless(unit, umpire);
            self.lose(unit, umpire);
        } else {
            self.shed_burdens(unit, umpire);
        }
    }

    /// Takes a body out of the game, with everyone in it and all that it carries.
    pub(super) fn lose(&mut self, unit: UnitId, umpire: &mut Umpire) {
        self.score_losses(unit, self.state[unit].strength, 1);
        self.award(!self.side(unit), self.profile(unit).cargo.into());
        (self.state[unit].strength, self.state[unit].lift) = (Figures::default(), None);
        self.shed_burdens(unit, umpire);
        self.lose_stowed(unit, umpire);
        let main = self.profile(unit).main;
        self.state[main].hurt = self.fixed.board.turnless;
        self.remove(unit);
    }

    /// Takes a body out of the game in safety.
    pub(super) fn send_away(&mut self, unit: UnitId) {
        let (main, fit) = (self.profile(unit).main, self.state[unit].strength.total());
        self.state[main].away += fit;
        for body in self.state.units.iter_mut().filter(|body| body.wagon == Some(unit)) {
            (body.wagon, body.stowed) = (None, Figures::default());
        }
        self.remove(unit);
    }

    /// A main body goes on keeping what belongs to its whole unit.
    pub(super) fn remove(&mut self, unit: UnitId) {
        let Body {
            formation,
            throws,
            own: Status { volleys, spent, abandoned, hurt, away, .. },
            ..
        } = self.state[unit];
        self.state[unit] = Body {
            throws,
            done: true,
            own: Status { volleys, spent, abandoned, hurt, away, ..Default::default() },
            ..Body::absent(formation)
        };
        self.release(|contact| contact.opponent_of(unit).is_some());
        self.state.play.aimed = false;
    }
}
