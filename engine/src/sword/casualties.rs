//! Casualty cards (7, 26), and what the loss of a figure or a body brings with it.

use super::event::{Fate, OwnEvent};
use super::figures::{Figure, Figures};
use super::parts::{Body, Sword, Umpire};
use super::state::{Question, Status, Volley};
use super::throws::CASUALTY;
use super::{rescue, throws, wounded};
use crate::{Card, Throw, UnitId};

/// The figure that a card singles out, if any.
fn singled_out(card: Card) -> Option<Figure> {
    if card.is_ace() { Some(Figure::Leader) } else { card.is_court().then_some(Figure::Key) }
}

impl Sword {
    /// Takes a body out of the game in safety.
    pub(super) fn send_away(&mut self, unit: UnitId) {
        let (main, fit) = (self.profile(unit).main, self.state[unit].strength.total());
        self.state[main].away += fit;
        for body in self.state.units.iter_mut().filter(|body| body.wagon == Some(unit)) {
            (body.wagon, body.stowed) = (None, Figures::default());
        }
        remove(self, unit);
    }
}

/// Draws a card for each hit that is waiting. Says whether it stopped for the firer to choose.
#[inline]
pub(super) fn draw_casualties(game: &mut Sword, umpire: &mut Umpire) -> Result<bool, Throw> {
    while let Some(&Volley { by, at, hits, plain }) = game.state.volleys.first() {
        let victim = if hits > 0 || plain > 0 { victim(game, at, umpire)? } else { None };
        let Some(unit) = victim else {
            game.state.volleys.remove(0);
            continue;
        };
        if hits == 0 {
            game.state.volleys[0].plain -= 1;
            let figure = anybody(game, unit, game.state[unit].strength, umpire)?;
            strike_down(game, unit, None, figure, Fate::Killed, umpire)?;
            continue;
        }
        game.state.volleys[0].hits -= 1;
        let card = throws::next_real_card(game, CASUALTY, umpire)?;
        if offers_choice(game, unit, card) {
            return Ok(game.ask(by, Question::Casualty(unit, card)));
        }
        apply_card(game, unit, card, true, umpire)?;
    }
    Ok(false)
}

/// The body that a hit falls on. Each fit figure in a boat is as likely as another.
fn victim(game: &mut Sword, at: UnitId, umpire: &mut Umpire) -> Result<Option<UnitId>, Throw> {
    if !game.troop(at).is_boat() {
        return Ok(game.state[at].is_exposed().then_some(at));
    }
    let fit = |game: &Sword, unit: UnitId| game.state[unit].strength.total();
    let total = game.passengers(at).map(|unit| fit(game, unit)).sum();
    let mut place = if game.passengers(at).nth(1).is_some() {
        throws::pick(game, at, total, umpire)?
    } else {
        0
    };
    Ok(game
        .passengers(at)
        .find(|&unit| place.checked_sub(fit(game, unit)).map(|rest| place = rest).is_none()))
}

/// One of the rank and file or the bearers among `figures`; failing them, the humblest left.
fn anybody(
    game: &mut Sword,
    unit: UnitId,
    figures: Figures,
    umpire: &mut Umpire,
) -> Result<Figure, Throw> {
    if figures.rankers > 0 && figures.bearers > 0 {
        let ranker =
            throws::pick(game, unit, figures.rankers + figures.bearers, umpire)? < figures.rankers;
        return Ok(if ranker { Figure::Ranker } else { Figure::Bearer });
    }
    Ok(Figure::ALL.into_iter().rfind(|&kind| figures[kind] > 0).unwrap_or(Figure::Ranker))
}

/// Whether this card can kill one of a body's wounded.
fn can_finish(game: &Sword, unit: UnitId, card: Card) -> bool {
    let wounded = game.state[unit].wounded;
    game.chart().house.diamonds
        && card.is_diamond()
        && (wounded.rankers + wounded.bearers > 0
            || singled_out(card).is_some_and(|kind| wounded[kind] > 0))
}

pub(super) fn offers_choice(game: &Sword, unit: UnitId, card: Card) -> bool {
    can_finish(game, unit, card)
        && singled_out(card).is_some_and(|kind| game.state[unit].strength[kind] > 0)
}

/// `kill` is the firer's choice, where the card leaves one.
pub(super) fn apply_card(
    game: &mut Sword,
    unit: UnitId,
    card: Card,
    kill: bool,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let (figures, fate) = match game.state[unit] {
        body if kill && can_finish(game, unit, card) => (body.wounded, Fate::Finished),
        body if card.is_heart() => (body.strength, Fate::Killed),
        body => (body.strength, Fate::Wounded),
    };
    let figure = match singled_out(card) {
        Some(kind) if figures[kind] > 0 => kind,
        _ => anybody(game, unit, figures, umpire)?,
    };
    strike_down(game, unit, Some(card), figure, fate, umpire)
}

fn strike_down(
    game: &mut Sword,
    unit: UnitId,
    card: Option<Card>,
    figure: Figure,
    fate: Fate,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    umpire.tell(OwnEvent::Casualty { unit, card, figure, fate });
    fall(game, unit, figure, fate, umpire)?;
    count_the_cost(game, unit, umpire);
    Ok(())
}

/// One figure meets its fate. [`count_the_cost`] must follow.
pub(super) fn fall(
    game: &mut Sword,
    unit: UnitId,
    figure: Figure,
    fate: Fate,
    umpire: &mut Umpire,
) -> Result<(), Throw> {
    let mut one = Figures::default();
    one[figure] = 1;
    match fate {
        Fate::Ran => return Ok(()),
        Fate::Finished => game.state[unit].wounded[figure] -= 1,
        Fate::Killed | Fate::Wounded => {
            rescue::let_fall(game, unit, figure, umpire)?;
            game.state[unit].strength[figure] -= 1;
            game.state[unit].wounded[figure] += u8::from(fate == Fate::Wounded);
            game.score_losses(unit, one, 1);
        }
    }
    if fate != Fate::Wounded {
        rescue::score_dead(game, unit, one, 1);
    }
    Ok(())
}

/// After losses: drops what cannot be carried, and removes a body with no fit figure.
#[inline]
pub(super) fn count_the_cost(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    let main = game.profile(unit).main;
    game.state[main].hurt = game.fixed.board.turnless;
    if game.state[unit].strength.total() == 0 {
        umpire.tell(OwnEvent::Destroyed { unit });
        game.leave_helpless(unit, umpire);
        lose(game, unit, umpire);
    } else {
        rescue::shed_burdens(game, unit, umpire);
    }
}

/// Takes a body out of the game, with everyone in it and all that it carries.
pub(super) fn lose(game: &mut Sword, unit: UnitId, umpire: &mut Umpire) {
    game.score_losses(unit, game.state[unit].strength, 1);
    game.award(!game.side(unit), game.profile(unit).cargo.into());
    (game.state[unit].strength, game.state[unit].lift) = (Figures::default(), None);
    rescue::shed_burdens(game, unit, umpire);
    wounded::lose_stowed(game, unit, umpire);
    let main = game.profile(unit).main;
    game.state[main].hurt = game.fixed.board.turnless;
    remove(game, unit);
}

/// A main body goes on keeping what belongs to its whole unit.
pub(super) fn remove(game: &mut Sword, unit: UnitId) {
    let Body {
        formation, throws, own: Status { volleys, spent, abandoned, hurt, away, .. }, ..
    } = game.state[unit];
    game.state[unit] = Body {
        throws,
        done: true,
        own: Status { volleys, spent, abandoned, hurt, away, ..Default::default() },
        ..Body::absent(formation)
    };
    game.release(|contact| contact.opponent_of(unit).is_some());
    game.state.play.aimed = false;
}
