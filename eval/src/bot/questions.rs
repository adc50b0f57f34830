//! What a bot may ask before it decides. Every answer comes from its own side's view.

use super::countdown::Countdown;
use super::protocol::Line;
use sandtable_agents::{Agent, Spec};
use sandtable_engine::geometry::Point;
use sandtable_engine::{
    Menu, Rng, RuleSet, SeededDice, Side, UnitId, View, derive_seed, printable,
};
use serde::Deserialize;
use serde_json::{Value, json};

const USUAL_GAMES: u64 = 20;
const MOST_GAMES: u64 = 10_000;

/// The doctrines that play on in a bot's simulations.
pub(super) type Deputies<G> = [Box<dyn Agent<G>>; 2];

/// They know nothing that `start` hides from its side.
fn deputies<G: RuleSet>(start: View<G>) -> Deputies<G> {
    let (start, doctrine) = (start.sample(&mut Rng::new(0)), "doctrine".parse::<Spec>());
    let doctrine = doctrine.expect("it is built in");
    Side::BOTH.map(|side| doctrine.agent(&start, side))
}

/// One decision of a bot's.
pub(super) struct Decision<'a, G: RuleSet> {
    pub(super) id: u64,
    pub(super) start: View<'a, G>,
    pub(super) view: View<'a, G>,
    pub(super) menu: &'a Menu<G::Order>,
    /// That of its simulations.
    pub(super) seed: u64,
}

impl<G: RuleSet> Decision<'_, G> {
    /// The reply to a question. One that makes no sense gets an `error`, and is no fault.
    pub(super) fn answer(
        &self,
        line: &Line,
        deputies: &mut Option<Deputies<G>>,
        left: &mut Countdown,
    ) -> String {
        let reply = match line.get("ask").and_then(Value::as_str) {
            Some("legal") => {
                Ok(left.spend(|| self.judge(line).map_or_else(refused, |it| self.legal(&it))))
            }
            Some("toward") => left.spend(|| self.toward(line)),
            Some("simulate") => match self.judge(line) {
                Ok(order) => self.simulate(
                    line,
                    &order,
                    deputies.get_or_insert_with(|| self::deputies(self.start)),
                    left,
                ),
                Err(why) => Ok(refused(why)),
            },
            _ => Err("`ask` is `legal`, `toward` or `simulate`".into()),
        };
        let mut reply = reply.unwrap_or_else(|error| json!({ "error": error }));
        (reply["type"], reply["id"]) = ("answer".into(), self.id.into());
        reply.to_string()
    }

    fn judge(&self, line: &Line) -> Result<G::Order, String> {
        let order = line.order::<G>(self.menu, self.view.board().rules.name);
        let order = order.map_err(|what| format!("the question {what}"))?;
        self.view.check(&order).map(|()| order).map_err(|refusal| refusal.to_string())
    }

    fn legal(&self, order: &G::Order) -> Value {
        let forecast = self.view.forecast(order);
        json!({
            "legal": true,
            "order": order,
            "ends_at": forecast.after.map(|unit| unit.footprint.centre),
            "target": forecast.target,
            "kills": forecast.kills,
            "losses": forecast.losses,
        })
    }

    fn toward(&self, line: &Line) -> Result<Value, String> {
        let board = self.view.board();
        let unit = line.get("unit").and_then(|unit| UnitId::deserialize(unit).ok());
        let unit = unit.filter(|unit| unit.index() < board.most_units());
        let at = line.get("at").and_then(|at| Point::deserialize(at).ok());
        let (unit, at) =
            unit.zip(at).ok_or("`toward` needs the `id` of a `unit`, and a point `at`")?;
        let order = self.view.step_toward(unit, board.terrain.table().clamp(at));
        let order = order.filter(|order| self.view.check(order).is_ok());
        Ok(order.map_or_else(
            || refused("that unit can get no nearer now".into()),
            |it| self.legal(&it),
        ))
    }

    /// Game for game, all the questions of one decision have the same secrets and dice.
    fn simulate(
        &self,
        line: &Line,
        order: &G::Order,
        deputies: &mut Deputies<G>,
        left: &mut Countdown,
    ) -> Result<Value, String> {
        let number = |key, usual| line.get(key).map_or(Some(usual), Value::as_u64);
        let games = number("games", USUAL_GAMES).filter(|games| (1..=MOST_GAMES).contains(games));
        let games = games.ok_or(format!("`games` must be from 1 to {MOST_GAMES}"))?;
        let seed =
            derive_seed(self.seed, number("seed", 0).ok_or("`seed` must be a whole number")?);
        let (mut score, mut lead) = (0.0, 0.0);
        for game in 0..games {
            if left.0.is_zero() {
                return Err("time is up".into());
            }
            let (side, end) = (
                self.view.side(),
                left.spend(|| self.play_on(order, deputies, derive_seed(seed, game))),
            );
            let points = end.outcome().map_or(end.standing().points, |outcome| outcome.points);
            score += f64::from(end.payoff(side).unwrap_or(0.5));
            lead += f64::from(points[side] - points[!side]);
        }
        Ok(json!({ "legal": true, "score": score / games as f64, "lead": lead / games as f64 }))
    }

    fn play_on(&self, order: &G::Order, deputies: &mut Deputies<G>, seed: u64) -> G {
        let mut rng = Rng::new(seed);
        let (mut dice, mut game) = (SeededDice::new(rng.bits()), self.view.sample(&mut rng));
        let mut menu = Menu::new();
        deputies.iter_mut().for_each(|deputy| deputy.recall(&[]));
        // An order that this sample refuses changes nothing, and another is given.
        let _ = game.step(order, &mut dice, &mut ());
        while let Some(side) = game.to_act() {
            game.menu(&mut menu);
            let order = deputies[side].choose(game.view(side), &menu, &mut rng);
            if game.step(&order, &mut dice, &mut ()).is_err() {
                break;
            }
        }
        game
    }
}

fn refused(why: String) -> Value {
    json!({ "legal": false, "why": printable(&why) })
}
