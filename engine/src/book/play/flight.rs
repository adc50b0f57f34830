//! Flight under fire: a test in which some stands of a unit may run while the rest stay.

use super::event::OwnEvent;
use super::parts::{BookGame, Umpire};
use super::state::Attack;
use super::{aftermath, runners};
use crate::book::format::{Chart, Row, Runs};
use crate::{Purpose, Throw, UnitId};

const STANDING: Purpose = Purpose::new(5, "standing under fire");

impl Chart {
    /// Whether one row's fire calls on another to test.
    #[inline]
    pub(super) fn frightens(&self, firer: &Row, target: &Row) -> bool {
        self.flight_of(target).is_some_and(|flight| flight.from.has(firer.traits))
    }

    /// How many stands of `target` the fire of so many `stands` would put to flight, before rounding, if it
    /// calls for a test.
    #[inline]
    pub(super) fn fright(&self, firer: &Row, stands: u8, target: &Row) -> Option<f64> {
        let flight = self.flight_of(target).filter(|flight| flight.from.has(firer.traits))?;
        let rate = flight.rates.iter().find(|(who, _)| who.has(firer.traits));
        Some(f64::from(stands) * rate.map_or(1.0, |&(_, each)| each))
    }

    /// The stands that run if the test is failed: `fired` is how many of them fired themselves.
    #[inline]
    pub(super) fn running(&self, row: &Row, stands: u8, fired: u8, fright: f64) -> u8 {
        stands.min(match self.flight_of(row).map(|flight| flight.runs) {
            Some(Runs::All) => stands,
            Some(Runs::Firers) if fired > 0 => fired,
            _ => fright as u8,
        })
    }

    /// Each number of stands that may run from a test, with its chance. With no `fright` there is
    /// no test.
    #[inline]
    pub(super) fn flights(
        &self,
        row: &Row,
        stands: u8,
        fired: u8,
        fright: Option<f64>,
    ) -> impl Iterator<Item = (u8, f32)> + Clone + use<> {
        let fails = fright.map_or(0.0, |_| f32::from(row.runs_in_six) / 6.0);
        let run = self.running(row, stands, fired, fright.unwrap_or_default());
        [(0, 1.0 - fails), (run, fails)].into_iter().filter(|&(_, odds)| odds > 0.0)
    }
}

/// The fright that the fire declared so far gives a unit; `None` if there is none.
#[inline]
pub(super) fn fright_of(game: &BookGame, unit: UnitId) -> Option<f64> {
    let fire = game.state.attacks.iter().filter(|a| a.at == unit);
    fire.filter_map(|attack| fright_from(game, attack)).reduce(|sum, fright| sum + fright)
}

#[inline]
pub(super) fn fright_from(game: &BookGame, attack: &Attack) -> Option<f64> {
    game.chart().fright(game.row(attack.by), attack.stands, game.row(attack.at))
}

/// The stands of a unit that have fired this turn.
#[inline]
pub(super) fn stands_fired(game: &BookGame, unit: UnitId) -> u8 {
    game.state.attacks.iter().find(|attack| attack.by == unit).map_or(0, |attack| attack.stands)
}

/// Has each unit test once, for all the fire that it took.
pub(super) fn under_fire(game: &mut BookGame, umpire: &mut Umpire) -> Result<(), Throw> {
    for index in 0..game.state.attacks.len() {
        let Attack { by, at, .. } = game.state.attacks[index];
        game.state.attacks[index].tests = game.chart().frightens(game.row(by), game.row(at))
            && game.state[at].on_table()
            && game.state.attacks[..index].iter().all(|a| a.at != at || !a.tests);
    }
    for index in 0..game.state.attacks.len() {
        let Attack { at, tests, .. } = game.state.attacks[index];
        if tests {
            test(game, at, umpire)?;
        }
    }
    Ok(())
}

fn test(game: &mut BookGame, unit: UnitId, umpire: &mut Umpire) -> Result<(), Throw> {
    let throw = Throw::new(STANDING, game.state.turn, game.side(unit), 6);
    let die = umpire.roll(Throw { unit: Some(unit), count: game.count_for(unit), ..throw })?;
    let (chart, row, stands) = (game.chart(), game.row(unit), game.state[unit].strength);
    let stood = chart.flight_of(row).is_none_or(|flight| flight.stands_on.contains(&die));
    let fright = fright_of(game, unit).unwrap_or_default();
    let running = chart.running(row, stands, stands_fired(game, unit), fright);
    umpire.tell(OwnEvent::Tested { unit, die, stood, running });
    if !stood && running > 0 {
        let threat = aftermath::threat_to(game, unit, |a| {
            a.at == unit && chart.frightens(game.row(a.by), row)
        });
        runners::run(game, unit, running, threat, umpire);
    }
    Ok(())
}
