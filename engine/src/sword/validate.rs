//! The invariants of a game. Tests check them after every step, and a save is checked on loading,
//! so nothing here may assume that the state is sound.

use super::state::{Body, Fallen, Helpless, Phase, Question, State};
use super::troops::Class;
use super::{Figure, Formation, Sword};
use crate::error::ensure;
use crate::geometry::Distance;
use crate::scoring::MOST_POINTS;
use crate::{Presence, UnitId};

/// No footprint within the limits reaches farther from its centre.
const LARGEST: Distance = Distance::inches(50);

impl Sword {
    /// This scenario at a stored state.
    pub(super) fn resumed_at(&self, mut state: State) -> Result<Self, String> {
        state.contacts.reserve_like(&self.state.contacts);
        state.volleys.reserve_like(&self.state.volleys);
        state.fallen.reserve_like(&self.state.fallen);
        state.helpless.reserve_like(&self.state.helpless);
        let game = Self { fixed: self.fixed.clone(), state };
        game.invariants().map(|()| game)
    }

    pub(super) fn invariants(&self) -> Result<(), String> {
        let named = |unit: UnitId| {
            move |fault: String| format!("{} {fault}", self.fixed.board.unit_name(unit))
        };
        self.is_well_formed()?;
        self.ids().try_for_each(|unit| self.body_is_in_range(unit).map_err(named(unit)))?;
        self.ids().try_for_each(|unit| self.body_is_sound(unit).map_err(named(unit)))?;
        let state = &self.state;
        let carried = state
            .bodies
            .iter()
            .map(|body| body.loads)
            .chain(state.fallen.iter().map(|fallen| 1 << fallen.load));
        ensure(
            carried.clone().map(u16::count_ones).sum::<u32>()
                == carried.fold(0, |a, b| a | b).count_ones(),
            "a load is in two places",
        )?;
        let logs = state
            .bodies
            .iter()
            .filter(|body| body.fit.total() > 0)
            .map(|body| u32::from(body.logs));
        let loose = u32::from(state.play.woodlot) + logs.sum::<u32>();
        ensure(
            loose <= 100
                && state
                    .bodies
                    .iter()
                    .all(|body| u32::from(body.logs) + loose <= 200 || body.fit.total() > 0),
            "there are too many logs",
        )?;
        self.question_is_sound()
    }

    /// Every number outside the bodies is in range, so that other checks can index safely.
    fn is_well_formed(&self) -> Result<(), String> {
        let (state, play, board) = (&self.state, &self.state.play, &self.fixed.board);
        let exists = |unit: UnitId| unit.index() < self.fixed.roster.len();
        ensure(state.bodies.len() == self.fixed.roster.len(), "its units are not the scenario's")?;
        ensure(
            state.holders.len() == board.objectives.len(),
            "its objectives are not the scenario's",
        )?;
        ensure(
            play.turn <= board.turns && (play.turn == 0) == (play.phase == Phase::SetUp),
            "the turn is impossible",
        )?;
        let turnless = play.phase == Phase::Turnless;
        ensure(
            matches!(play.phase, Phase::SetUp | Phase::Over) || turnless == board.turnless,
            "the phase is impossible",
        )?;
        ensure(
            play.points.iter().all(|points| (0..=MOST_POINTS).contains(points)),
            "the score is impossible",
        )?;
        ensure(
            play.deck.left() > 0 && play.deck.is_left_of(&self.full_deck()),
            "the deck is impossible",
        )?;
        let asked = match play.question {
            Question::Orders(unit) | Question::Casualty(unit, _) | Question::Palisade(unit) => {
                Some(unit)
            }
            Question::Begin | Question::Card => None,
        };
        ensure(
            [asked, play.active, play.fight].into_iter().flatten().all(exists),
            "a unit is unknown",
        )?;
        ensure(
            play.active.is_none_or(|unit| self.fixed.units[play.card].contains(&unit)),
            "the wrong unit has the card",
        )?;
        let opposed = |a, b| exists(a) && exists(b) && self.side(a) != self.side(b);
        ensure(
            state.contacts.iter().all(|c| opposed(c.attacker, c.defender) && c.wavering <= 2),
            "a close combat is impossible",
        )?;
        ensure(state.volleys.iter().all(|volley| exists(volley.at)), "a volley has no target")?;
        let is_helpless = |&Helpless { unit, wounded, at, boat }: &Helpless| {
            exists(unit)
                && self.troop(unit).is_infantry()
                && self.muster(unit).part.is_none()
                && !state[unit].in_play()
                && Figure::ALL.iter().all(|&kind| wounded[kind] <= self.muster(unit).figures[kind])
                && state.helpless.iter().filter(|other| other.unit == unit).count() == 1
                && board.terrain.table().contains(at)
                && boat.is_none_or(|boat| self.fixed.boats.contains(&boat))
        };
        ensure(state.helpless.iter().all(is_helpless), "some wounded cannot be lying there")?;
        let lies = |fallen: &Fallen| {
            usize::from(fallen.load) < self.fixed.loads.len()
                && board.terrain.table().contains(fallen.at)
        };
        ensure(state.fallen.iter().all(lies), "a load is impossible")
    }

    fn body_is_in_range(&self, unit: UnitId) -> Result<(), String> {
        let (body, muster, fixed) = (&self.state[unit], self.muster(unit), &self.fixed);
        for kind in Figure::ALL {
            let bodies = self.kin(unit).map(|body| &self.state[body]);
            let lying = self.state.helpless.iter().filter(|lying| lying.unit == muster.main);
            let figures = bodies.flat_map(|body| [body.fit, body.wounded, body.stowed]);
            let figures = figures.chain(lying.map(|lying| lying.wounded));
            ensure(
                figures.map(|figures| u32::from(figures[kind])).sum::<u32>()
                    <= muster.figures[kind].into(),
                "has too many figures",
            )?;
        }
        let left: u32 = self.kin(unit).map(|body| u32::from(self.state[body].away)).sum();
        let fit: u32 = self
            .kin(unit)
            .flat_map(|body| Figure::ALL.map(|kind| u32::from(self.state[body].fit[kind])))
            .sum();
        ensure(left + fit <= muster.figures.total().into(), "has brought off too many figures")?;
        let sizes = [body.footprint.half_width, body.footprint.half_depth];
        ensure(
            fixed.board.terrain.table().contains(body.footprint.centre)
                && sizes.iter().all(|size| {
                    (Distance::ZERO..=LARGEST).contains(size) && (size.0 > 0) == body.in_play()
                })
                && (self.formations(unit).contains(&body.formation)
                    || body.formation == Formation::Open),
            "has an impossible place or formation",
        )?;
        ensure(
            u32::from(body.loads) >> fixed.loads.len() == 0
                && body
                    .sites
                    .checked_shr(fixed.sites.points.len() as u32)
                    .is_none_or(|beyond| beyond == 0)
                && body.embarked.is_none_or(|at| fixed.board.terrain.table().contains(at))
                && body.damage <= self.chart().boats.most_damage
                && body.logs <= if muster.troop.is_boat() { 200 } else { 100 }
                && body.gate.is_none_or(|gate| usize::from(gate) < fixed.field.gates.len())
                && body.boat.is_none_or(|boat| fixed.boats.contains(&boat))
                && body.wagon.is_none_or(|wagon| fixed.trains.contains(&wagon)),
            "has something that the scenario lacks",
        )
    }

    fn body_is_sound(&self, unit: UnitId) -> Result<(), String> {
        let (state, body, muster) = (&self.state, &self.state[unit], self.muster(unit));
        let Body { presence, footprint, .. } = *body;
        let in_contact = state.contacts.iter().any(|c| c.attacker == unit || c.defender == unit);
        ensure(
            body.locked == in_contact && (!in_contact || body.is_exposed()),
            "is wrongly marked as in close combat",
        )?;
        let afloat = muster.troop.is_boat();
        ensure(
            if afloat { body.on_table() } else { body.in_play() == (body.fit.total() > 0) },
            "is in play with no figures, or the reverse",
        )?;
        ensure(
            body.in_play() || (body.wounded.total() == 0 && body.burdens() == 0),
            "is out of play, but has something with it",
        )?;
        ensure(
            afloat || body.boat.is_some() || body.burdens() <= body.fit.total(),
            "carries more than it can",
        )?;
        ensure(
            presence != Presence::Waiting || state.play.phase == Phase::SetUp,
            "was never set up",
        )?;
        ensure(
            if body.is_hidden() { muster.may_hide } else { body.sites == 0 },
            "is hidden where it cannot be",
        )?;
        ensure(
            presence != Presence::Sheltered || self.is_ward(unit),
            "does not belong in the station",
        )?;
        ensure(
            body.gate.is_none_or(|gate| body.on_table() && self.holder_of_gate(gate) == Some(unit)),
            "cannot hold that gate",
        )?;
        ensure(
            (presence == Presence::Aboard) == body.boat.is_some(),
            "is aboard nothing, or the reverse",
        )?;
        if let Some(boat) = body.boat {
            let alone = self.passengers(boat).all(|other| self.side(other) == muster.side);
            let belongs = self.troop(boat).class == Class::Launch || self.side(boat) == muster.side;
            ensure(
                footprint == state[boat].footprint && alone && belongs && !self.is_overloaded(boat),
                "cannot be in that boat",
            )?;
        }
        ensure(
            !body.on_table() || self.has_room(unit, &footprint),
            "overlaps another unit, impassable ground or the table's edge",
        )
    }

    fn question_is_sound(&self) -> Result<(), String> {
        let (state, play) = (&self.state, &self.state.play);
        let settled = state.volleys.is_empty() && play.fight.is_none();
        let on_a_card = matches!(play.phase, Phase::Movement | Phase::Fire | Phase::Turnless)
            && play.to_act == play.card
            && settled;
        let sound = match play.question {
            _ if play.phase == Phase::Over => true,
            Question::Begin => {
                play.phase == Phase::SetUp
                    && state.bodies.iter().all(|body| body.presence != Presence::Waiting)
            }
            Question::Orders(unit) if play.phase == Phase::SetUp => {
                self.side(unit) == play.to_act && state[unit].presence == Presence::Waiting
            }
            Question::Orders(unit) => {
                on_a_card && play.active == Some(self.muster(unit).card_of) && self.can_act(unit)
            }
            Question::Card => {
                let chooses = self.ready_units(play.card, play.commands).next().is_some()
                    || self.locked_bodies().next().is_some();
                on_a_card && play.active.is_none() && chooses
            }
            Question::Casualty(unit, card) => {
                self.side(unit) != play.to_act
                    && state[unit].is_exposed()
                    && self.offers_choice(unit, card)
            }
            Question::Palisade(unit) => {
                self.side(unit) == play.to_act && state[unit].locked && play.fight.is_some()
            }
        };
        ensure(sound, "the side to act has no such decision")
    }
}
