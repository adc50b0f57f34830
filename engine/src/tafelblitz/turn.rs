//! The sequence of a turn (2, 12, 23): who decides next, which orders are in order, and what follows.

use super::event::OwnEvent;
use super::movement::{PINNED, Trip};
use super::order::OwnOrder;
use super::parts::{Crowd, Order, Tafelblitz, TafelblitzRules, Umpire};
use super::state::{Attack, Errand, Phase};
use super::types::Class;
use crate::battlefield::Sequencing;
use crate::geometry::{Distance, Footprint, Point};
use crate::{Intent, Key, Menu, Presence, Purpose, Refusal, Side, Throw, UnitId};

const TIME_LIMIT: Purpose = Purpose::new(0, "the minutes allowed for the move");

const NOT_NOW: Refusal =
    Refusal::untimely(2, "that order does not belong to this step of the turn");
const FIRE_IS_OVER: Refusal = Refusal::new(
    2,
    "fire is over for this turn; a unit with no target in range and sight is not asked",
);
const MOVES_COME_LATER: Refusal = Refusal::new(
    2,
    "that is done in movement, after all fire; a unit that holds its fire can move",
);
const NOT_BEGUN: Refusal = Refusal::untimely(2, "the battle has not begun");
const NOT_ARRIVED: Refusal = Refusal::new(32, "that unit is not due until a later turn");
const NOTHING_TO_DO: Refusal =
    Refusal::untimely(2, "that unit has nothing more to do in this step");
const HAS_FIRED: Refusal = Refusal::untimely(2, "that unit has fired this turn");
pub(super) const SPENT: Refusal =
    Refusal::new(3, "opportunity fire has cost that unit its next fire phase");
pub(super) const ABOARD: Refusal =
    Refusal::new(10, "a passenger can do nothing until it is unloaded");

/// A legal order, with all that judging it worked out.
pub enum Plan {
    /// One that needs nothing worked out.
    Plain,
    /// The field that would be laid, and its ground.
    Lay(UnitId, Footprint),
    Attack(Attack),
    Smoke([Point; 2]),
    Trip(Trip),
    /// The posts that a firer shares with the others.
    Opportunity(u64),
}

/// The one step of a turn that an order belongs to, if there is one.
fn phase_of(order: &Order) -> Option<Phase> {
    use OwnOrder::*;
    match order {
        Order::Fire { .. }
        | Order::Own(CloseAssault { .. } | Smoke { .. } | Demolish { .. } | Blow { .. }) => {
            Some(Phase::Fire)
        }
        Order::Own(Strike { .. }) => Some(Phase::Air),
        Order::Own(Dig { .. } | Clear { .. }) => Some(Phase::Movement),
        _ => order.path().map(|_| Phase::Movement),
    }
}

impl Sequencing for TafelblitzRules {
    type Plan = Plan;

    fn judge(game: &Tafelblitz, order: &Order) -> Result<Plan, Refusal> {
        use OwnOrder::*;
        game.judge_command(order.unit())?;
        let (phase, plain) =
            (game.state.phase, |verdict: Result<(), Refusal>| verdict.map(|()| Plan::Plain));
        let unit = match (*order, &game.state.march) {
            (Order::Pass, Some(_)) => return Ok(Plan::Plain),
            (Order::Own(Opportunity { unit }), Some(march)) => {
                return game.judge_opportunity(unit, march).map(Plan::Opportunity);
            }
            (Order::Begin, None) if phase == Phase::SetUp && game.state.next.is_none() => {
                return Ok(Plan::Plain);
            }
            (_, march) => order.unit().filter(|_| march.is_none()).ok_or(NOT_NOW)?,
        };
        let body = &game.state[unit];
        ABOARD.when(body.presence == Presence::Aboard)?;
        match (phase_of(order).filter(|&own| own != phase && body.is_placed()), phase) {
            (None, _) if game.may_decide(unit) => {}
            (None, _) => return Err(game.excuse(unit)),
            (_, Phase::SetUp) => return Err(NOT_BEGUN),
            (Some(Phase::Fire), _) => return Err(FIRE_IS_OVER),
            (Some(Phase::Movement), _) => return Err(MOVES_COME_LATER),
            _ => return Err(NOT_NOW),
        }
        let mines = game.class(unit) == Class::Minefield;
        match (*order, phase) {
            (Order::Own(Lay { at, facing, shell, .. }), _) if mines => {
                game.judge_mining(unit, at, facing, shell).map(|ground| Plan::Lay(unit, ground))
            }
            (Order::Hold { .. }, _) if phase != Phase::SetUp || mines => Ok(Plan::Plain),
            _ if mines => Err(NOT_NOW),
            (_, Phase::SetUp | Phase::Movement) if body.presence == Presence::Waiting => {
                plain(game.judge_set_up(unit, order))
            }
            (Order::Fire { target, manner, .. }, Phase::Fire) => {
                game.judge_fire(unit, target, manner.shell).map(Plan::Attack)
            }
            (Order::Own(CloseAssault { target, .. }), Phase::Fire) => {
                game.judge_close_assault(unit, target).map(Plan::Attack)
            }
            (Order::Own(Smoke { at, facing, .. }), Phase::Fire) => {
                game.judge_smoke(unit, at, facing).map(Plan::Smoke)
            }
            (Order::Own(Demolish { target, .. }), Phase::Fire) => {
                plain(game.judge_demolish(unit, target))
            }
            (Order::Own(Blow { bridge, .. }), Phase::Fire) => plain(game.judge_blow(unit, bridge)),
            (Order::Own(Strike { target, shell, .. }), Phase::Air) => {
                plain(game.judge_strike(unit, target, shell))
            }
            (Order::Own(Dig { .. }), Phase::Movement) => plain(game.judge_dig(unit)),
            (Order::Own(Clear { field, .. }), Phase::Movement) => {
                plain(game.judge_clear(unit, field))
            }
            (Order::Own(Lay { at, facing, shell, .. }), Phase::Movement) => game
                .judge_lay_in_play(unit, at, facing, shell)
                .map(|(field, ground)| Plan::Lay(field, ground)),
            _ => {
                let (path, errand) =
                    Errand::of(order).filter(|_| phase == Phase::Movement).ok_or(NOT_NOW)?;
                game.judge_trip(&Crowd::everyone(game, unit), path, errand).map(Plan::Trip)
            }
        }
    }

    fn carry_out(
        game: &mut Tafelblitz,
        order: &Order,
        plan: Plan,
        umpire: &mut Umpire,
    ) -> Result<(), Throw> {
        use OwnOrder::*;
        let unit = order.unit().unwrap_or_default();
        // One that spends its turn without moving may still fire at a mover (3).
        let works = matches!(order, Order::Fire { .. } | Order::Own(_)) && order.path().is_none();
        game.state[unit].stood |= works && game.is_troops(unit) && game.state.march.is_none();
        match (plan, *order) {
            (Plan::Trip(trip), _) => game.set_out(trip, umpire)?,
            (Plan::Attack(attack), _) => game.declare(attack, umpire),
            (Plan::Smoke(ends), _) => game.fire_smoke(unit, ends, umpire)?,
            (Plan::Lay(field, ground), Order::Own(Lay { shell, .. })) => {
                game.lay(unit, field, ground, shell, umpire)
            }
            (Plan::Opportunity(posts), _) => {
                game.take_opportunity(unit, posts, umpire);
                game.go_on(false, umpire)?;
            }
            (_, Order::Pass) => game.go_on(true, umpire)?,
            _ if game.state.phase == Phase::SetUp => game.set_up(order, umpire),
            (_, Order::Deploy { .. }) => {
                game.set_up(order, umpire);
                (game.state[unit].acted, game.state[unit].done) = (true, true);
                game.settle(unit, umpire)?;
            }
            (_, Order::Own(Demolish { target, .. })) => game.demolish(unit, target, umpire)?,
            (_, Order::Own(Blow { bridge, .. })) => game.blow(unit, bridge, umpire)?,
            (_, Order::Own(Strike { target, shell, .. })) => {
                game.strike(unit, target, shell, umpire)?
            }
            (_, Order::Own(Dig { .. })) => game.dig(unit, umpire),
            (_, Order::Own(Clear { field, .. })) => game.clear(unit, field, umpire),
            _ => game.state[unit].done = true,
        }
        if game.state.march.is_some() { Ok(()) } else { game.play_on(umpire) }
    }

    fn list(game: &Tafelblitz, menu: &mut Menu<Order>) {
        let hold = Key::new(None, Intent::Hold, 0, 0);
        match (&game.state.march, game.state.next) {
            (Some(march), _) => {
                menu.offer(hold, Order::Pass);
                for unit in game.opportunists(march) {
                    menu.offer_to(
                        unit,
                        Intent::Fire,
                        march.unit.0,
                        Order::Own(OwnOrder::Opportunity { unit }),
                    );
                }
            }
            (None, Some(unit)) => game.list_orders(unit, menu),
            (None, None) => menu.offer(hold, Order::Begin),
        }
    }

    fn list_for(game: &Tafelblitz, unit: UnitId, menu: &mut Menu<Order>) {
        if game.state.march.is_none() && game.has_choice(unit) {
            game.list_orders(unit, menu);
        }
    }

    fn minutes_to_move(game: &Tafelblitz) -> Option<(Side, u8)> {
        game.state.minutes.map(|minutes| (game.state.side, minutes))
    }
}

impl Tafelblitz {
    /// Whether a unit may be given an order in this step, even if it has nothing to fire at.
    #[inline]
    pub(super) fn may_decide(&self, unit: UnitId) -> bool {
        let (body, profile) = (&self.state[unit], self.profile(unit));
        let due = body.presence == Presence::Waiting && profile.arrives <= self.state.turn;
        !body.done
            && match self.state.phase {
                Phase::SetUp => due && profile.class != Class::Aircraft && !profile.laid_in_play,
                Phase::Fire => profile.class.is_troops() && body.is_ready(),
                Phase::Air => due && profile.class == Class::Aircraft && body.rounds > 0,
                Phase::Movement if body.is_placed() => {
                    let free = body.pinned == 0 || profile.class == Class::Infantry;
                    let unfinished = !body.acted || body.used > Distance::ZERO;
                    profile.class.is_troops() && free && unfinished
                }
                Phase::Movement => due && profile.class.is_troops(),
                Phase::Over => false,
            }
    }

    fn excuse(&self, unit: UnitId) -> Refusal {
        let body = &self.state[unit];
        match self.state.phase {
            _ if body.presence == Presence::Waiting
                && self.profile(unit).arrives > self.state.turn =>
            {
                NOT_ARRIVED
            }
            _ if !body.is_placed() || body.done => NOTHING_TO_DO,
            Phase::Fire | Phase::Movement if body.pinned > 0 => PINNED,
            Phase::Fire if body.spent => SPENT,
            Phase::Movement if body.acted && self.class(unit).is_troops() => HAS_FIRED,
            _ => NOTHING_TO_DO,
        }
    }

    /// Whether the rules leave a unit anything but to hold, in this step.
    ///
    /// A hidden unit always has a choice, so the number of decisions tells the enemy nothing.
    #[inline]
    pub(super) fn has_choice(&self, unit: UnitId) -> bool {
        self.may_decide(unit)
            && match self.state.phase {
                Phase::Fire if self.state[unit].is_hidden() => self.profile(unit).stats.is_armed(),
                Phase::Fire => self.has_shot(unit),
                Phase::Air => self.standing_ids(!self.side(unit)).next().is_some(),
                _ => true,
            }
    }

    /// Uses up a unit's turn on something that shows where it is.
    pub(super) fn act(&mut self, unit: UnitId, umpire: &mut Umpire) {
        self.reveal(unit, umpire);
        (self.state[unit].acted, self.state[unit].done) = (true, true);
    }

    fn enter(&mut self, phase: Phase) {
        (self.state.phase, self.state.next, self.state.minutes) = (phase, None, None);
        for unit in self.fixed.sides[self.state.side].clone().map(UnitId) {
            let body = &mut self.state[unit];
            (body.done, body.used, body.strayed) = (false, Distance::ZERO, false);
        }
    }

    /// Finds the side's next unit with a choice in this step. The search takes up where it left
    /// off, so a step costs no more in a large army than in a small one.
    pub(super) fn find_next(&mut self) -> bool {
        let sequence = &self.fixed.ranks[self.state.side].sequence;
        let rank = self.state.next.map(|unit| self.profile(unit).rank);
        let chooses = |unit: &&UnitId| self.has_choice(**unit);
        // Mines and guns are sited first, and the tanks last.
        let next = match self.state.phase {
            Phase::SetUp => {
                sequence[..rank.map_or(sequence.len(), |rank| rank + 1)].iter().rfind(chooses)
            }
            _ => sequence[rank.unwrap_or(0)..].iter().find(chooses),
        };
        self.state.next = next.copied();
        next.is_some()
    }

    /// Runs the turn on until somebody has a decision to make.
    pub(super) fn play_on(&mut self, umpire: &mut Umpire) -> Result<(), Throw> {
        while !self.find_next() {
            let side = self.state.side;
            match self.state.phase {
                Phase::SetUp if side == Side::First => self.state.side = !side,
                Phase::SetUp => {
                    self.ids().for_each(|unit| self.look_round(unit, umpire));
                    self.hide_those_placed(umpire);
                    self.begin_turn(umpire);
                }
                Phase::Fire => {
                    self.resolve_attacks(umpire)?;
                    self.ids_of(side).for_each(|unit| self.state[unit].spent = false);
                    self.enter(Phase::Air);
                }
                Phase::Air => {
                    self.enter(Phase::Movement);
                    if self.fixed.time_limit {
                        let minutes =
                            umpire.roll(Throw::new(TIME_LIMIT, self.state.turn, side, 6))?;
                        self.state.minutes = Some(minutes);
                        umpire.tell(OwnEvent::TimeLimit { side, minutes });
                    }
                }
                Phase::Movement | Phase::Over => {
                    self.resolve_attacks(umpire)?;
                    self.end_half(umpire);
                    if side == self.fixed.first {
                        self.begin_half(!side, umpire);
                        continue;
                    }
                    self.defend_objectives(umpire);
                    if !self.score_turn(umpire) {
                        self.enter(Phase::Over);
                        break;
                    }
                    self.begin_turn(umpire);
                }
            }
        }
        Ok(())
    }

    fn begin_turn(&mut self, umpire: &mut Umpire) {
        self.open_turn(umpire);
        self.begin_half(self.fixed.first, umpire);
    }

    fn begin_half(&mut self, side: Side, umpire: &mut Umpire) {
        umpire.tell(OwnEvent::SideBegan { side });
        self.state.side = side;
        for unit in self.ids_of(side) {
            (self.state[unit].acted, self.state[unit].stood) = (false, false);
        }
        // A minefield's flag says that engineers have worked on it in this half.
        self.fields().for_each(|field| self.state[field].acted = false);
        self.enter(Phase::Fire);
    }

    fn end_half(&mut self, umpire: &mut Umpire) {
        for unit in self.ids_of(self.state.side) {
            let body = &mut self.state[unit];
            if body.pinned == 1 && body.presence != Presence::Absent {
                umpire.tell(OwnEvent::Rallied { unit });
            }
            body.pinned = body.pinned.saturating_sub(1);
        }
        self.lift_smoke(umpire);
    }

    /// A D10 for a unit, read from 0 to 9: the die's tenth face is its 0.
    pub(super) fn roll(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        umpire: &mut Umpire,
    ) -> Result<u8, Throw> {
        Ok(umpire.roll(self.next_throw(unit, purpose, 10, 1))? % 10)
    }
}
