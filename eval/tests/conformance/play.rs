//! Plays one seeded game, and checks everything that must hold at each step.

use crate::secrets::Twin;
use sandtable_agents::Agent;
use sandtable_engine::{Game, Menu, Record, Rng, ScriptedDice, Side, StepError, View};
use sandtable_eval::Luck;
use serde_json::Value;

const LONGEST_GAME: usize = 20_000;

type Recruiter<'a, G> = &'a (dyn Fn(u64, Side) -> Box<dyn Agent<G>> + Sync);

pub struct Subject<'a, G: Game> {
    pub start: &'a G,
    pub player: Recruiter<'a, G>,
    pub watcher: Recruiter<'a, G>,
    pub picture: &'a (dyn Fn(View<G>) -> String + Sync),
}

/// How often the rarer checks had something to bite on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub refused: u64,
    /// Legal orders that were on no menu.
    pub free_orders: u64,
    /// Steps compared between two games whose secrets differed.
    pub secret_steps: u64,
}

impl Counts {
    pub fn plus(self, other: Self) -> Self {
        Self {
            refused: self.refused + other.refused,
            free_orders: self.free_orders + other.free_orders,
            secret_steps: self.secret_steps + other.secret_steps,
        }
    }
}

pub fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

impl<G: Game> Subject<'_, G> {
    pub fn check(&self, seed: u64) -> (Record<G>, Result<Counts, String>) {
        let mut record = Record::new(self.start, ["a".into(), "b".into()], seed);
        let run = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.play(&mut record)));
        let verdict = run.unwrap_or(Err("the game panicked".into()));
        let steps = record.steps().len();
        (record, verdict.map_err(|fault| format!("seed {seed}, after {steps} steps: {fault}")))
    }

    fn play(&self, record: &mut Record<G>) -> Result<Counts, String> {
        let seed = record.seed();
        let (mut rng, mut dice, mut counts) =
            (Rng::new(seed), Luck::new(seed).dice(), Counts::default());
        let mut players = Side::BOTH.map(|side| (self.player)(seed, side));
        let (mut menu, mut copy, mut scratch) =
            (Menu::new(), self.start.clone(), self.start.clone());
        let mut twin = Twin::new(self, seed);
        self.start.validate()?;
        while let Some(side) = record.game().to_act() {
            let before = record.game().clone();
            ensure(record.steps().len() < LONGEST_GAME, "the game does not end")?;
            ensure(before.outcome().is_none(), "an unfinished game has an outcome")?;
            before.menu(&mut menu);
            ensure(!menu.is_empty(), "the menu is empty")?;
            scratch.clone_from(&before);
            ensure(scratch.state(None) == before.state(None), "a clone differs")?;
            let mut secretive = Vec::new();
            for (index, action) in menu.iter().enumerate() {
                ensure(
                    menu[..index].iter().all(|other| other.key != action.key),
                    "two actions share a key",
                )?;
                scratch.clone_from(&before);
                let mut events = Vec::new();
                let stepped = scratch.step(&action.order, &mut dice, &mut events);
                stepped
                    .map_err(|error| format!("a menu action is refused: {action:?}: {error}"))?;
                let unseen = |event| before.witness(event, !side).as_ref() != Some(event);
                if events.iter().any(unseen) || (events.is_empty() && before.has_secrets(side)) {
                    secretive.push(action.order);
                }
            }
            scratch.validate()?;

            let mut order = players[side].choose(before.view(side), &menu, &mut rng);
            // In some games the players make and keep all the secrets they can.
            if seed.is_multiple_of(3) && rng.below(5) > 0 {
                order = secretive.get(rng.below(secretive.len())).copied().unwrap_or(order);
            }
            let earlier =
                record.steps().get(rng.below(2 * record.steps().len())).map(|step| step.order);
            if let Some(odd) = earlier.or_else(|| garbled(&order, &mut rng)) {
                scratch.clone_from(&before);
                let mut events = Vec::new();
                let stepped = scratch.step(&odd, &mut dice, &mut events);
                ensure(stepped.is_ok() == before.check(&odd).is_ok(), "check and step disagree")?;
                if stepped.is_err() {
                    let unchanged = scratch.state(None) == before.state(None) && events.is_empty();
                    ensure(unchanged, "a refused order changed something")?;
                    counts.refused += 1;
                } else if menu.iter().all(|action| action.order != odd) {
                    (order, counts.free_orders) = (odd, counts.free_orders + 1);
                }
            }

            if rng.below(20) == 0 {
                copy.clone_from(&before);
            }
            let step = record
                .play(order, String::new(), &mut dice)
                .map_err(|error| error.to_string())?
                .clone();
            record.game().validate()?;
            let mut events = Vec::new();
            let continued =
                copy.step(&order, &mut ScriptedDice::new(&step.dice), &mut events).is_ok();
            let same =
                continued && events == step.events && copy.state(None) == record.game().state(None);
            ensure(same, "a clone went on differently")?;
            if let Some((_, too_few)) = step.dice.split_last() {
                scratch.clone_from(&before);
                let stepped = scratch.step(&order, &mut ScriptedDice::new(too_few), &mut ());
                ensure(
                    matches!(stepped, Err(StepError::NeedsDice(_))),
                    "a missing die was not asked for",
                )?;
            }
            counts.secret_steps +=
                u64::from(twin.follow(&before, &step, record.game(), &mut rng)?);
        }
        ensure(record.game().outcome().is_some(), "a finished game has no outcome")?;
        let last = record.steps().last().map(|step| step.order);
        ensure(
            last.is_none_or(|order| record.game().check(&order).is_err()),
            "a finished game takes orders",
        )?;
        record.replay().map(|()| counts)
    }
}

/// An order or a state with one of its numbers changed, a little or wildly.
pub fn garbled<O: serde::Serialize + serde::de::DeserializeOwned>(
    order: &O,
    rng: &mut Rng,
) -> Option<O> {
    fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
            Value::Object(fields) => fields.values_mut().for_each(|field| numbers(field, found)),
            Value::Number(_) => found.push(value),
            _ => {}
        }
    }
    let (mut value, mut found) = (serde_json::to_value(order).unwrap(), Vec::new());
    numbers(&mut value, &mut found);
    let chosen = rng.below(found.len());
    let number = found.into_iter().nth(chosen)?;
    let old = number.as_i64()?;
    let changes = [
        old + 1,
        old - 1,
        old + rng.below(600) as i64 - 300,
        255,
        i32::MAX.into(),
        i32::MIN.into(),
    ];
    *number = changes[rng.below(changes.len())].into();
    serde_json::from_value(value).ok()
}
