//! The suite must be able to fail. Here a real game is broken in one way at a time.

use crate::play::Subject;
use sandtable_agents::Agent;
use sandtable_engine::scruby::{Event, Order, Scruby};
use sandtable_engine::{
    Dice, Digest, Game, Intent, Key, Menu, Outcome, Refusal, Rng, Scenario, Side, Sink, StepError,
    UnitId, View,
};

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    IllegalAction,
    MessyRefusal,
    BrokenInvariant,
    Endless,
    ForgetfulClone,
    LeakyView,
    LeakySample,
    LeakyMenu,
    LeakyEvent,
}

struct Broken(Scruby, Fault);

impl Clone for Broken {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1)
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
        if self.1 == Fault::ForgetfulClone {
            self.0.redraw_secrets(Side::First, &mut Rng::new(0));
        }
    }
}

impl Broken {
    /// A number that depends on the secrets.
    fn secret(&self) -> u16 {
        serde_json::to_vec(&self.0.state(None))
            .unwrap()
            .iter()
            .fold(0, |sum, &byte| sum ^ u16::from(byte))
    }
}

impl Game for Broken {
    type Order = Order;
    type Event = Event;
    type State = <Scruby as Game>::State;

    fn to_act(&self) -> Option<Side> {
        self.0.to_act()
    }

    fn menu(&self, menu: &mut Menu<Order>) {
        self.0.menu(menu);
        let key = |target| Key::new(None, Intent::Road, target, 0);
        match self.1 {
            Fault::IllegalAction => menu.offer(key(0), Order::Hold { unit: UnitId(999) }),
            Fault::LeakyMenu => menu.offer(key(self.secret()), menu[0].order),
            _ => {}
        }
    }

    fn check(&self, order: &Order) -> Result<(), Refusal> {
        self.0.check(order)
    }

    fn step(
        &mut self,
        order: &Order,
        dice: &mut impl Dice,
        events: &mut impl Sink<Event>,
    ) -> Result<(), StepError> {
        match self.1 {
            Fault::Endless => return Ok(self.check(order)?),
            Fault::MessyRefusal if self.check(order).is_err() => {
                self.0.redraw_secrets(Side::First, &mut Rng::new(0))
            }
            Fault::LeakyEvent if self.check(order).is_ok() => {
                events.emit(Event::TurnBegan { turn: self.secret() })
            }
            _ => {}
        }
        self.0.step(order, dice, events)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn state(&self, side: Option<Side>) -> <Scruby as Game>::State {
        self.0.state(side.filter(|_| self.1 != Fault::LeakyView))
    }

    fn redraw_secrets(&mut self, side: Side, rng: &mut Rng) {
        if self.1 != Fault::LeakySample {
            self.0.redraw_secrets(side, rng);
        }
    }

    fn has_secrets(&self, side: Side) -> bool {
        self.0.has_secrets(side)
    }

    fn witness(&self, event: &Event, side: Side) -> Option<Event> {
        self.0.witness(event, side)
    }

    fn reveals(event: &Event) -> bool {
        Scruby::reveals(event)
    }

    fn digest(order: &Order, digest: &mut Digest) {
        Scruby::digest(order, digest);
    }

    fn validate(&self) -> Result<(), String> {
        if self.1 == Fault::BrokenInvariant && self.to_act().is_none() {
            Err("broken".into())
        } else {
            self.0.validate()
        }
    }
}

/// Takes the last action, which in set-up is a hiding place.
struct Last;

impl Agent<Broken> for Last {
    fn choose(&mut self, _: View<Broken>, menu: &Menu<Order>, _: &mut Rng) -> Order {
        menu[menu.len() - 1].order
    }
}

#[test]
fn each_kind_of_fault_is_caught() {
    let start: Scruby = Scenario::load("scruby-outpost").unwrap().game().unwrap();
    for (fault, complaint) in [
        (Fault::IllegalAction, "a menu action is refused"),
        (Fault::MessyRefusal, "a refused order changed something"),
        (Fault::BrokenInvariant, "broken"),
        (Fault::Endless, "the game does not end"),
        (Fault::ForgetfulClone, "a clone differs"),
        (Fault::LeakyView, "the view depends on a secret"),
        (Fault::LeakySample, "a sample depends on a secret"),
        (Fault::LeakyMenu, "the menu depends on a secret"),
        (Fault::LeakyEvent, "the events depend on a secret"),
    ] {
        let agent = |_, _| Box::new(Last) as Box<dyn Agent<Broken>>;
        let start = &Broken(start.clone(), fault);
        let subject =
            Subject { start, player: &agent, watcher: &agent, picture: &|_| String::new() };
        let caught =
            (0..40).any(|seed| subject.check(seed).1.is_err_and(|found| found.contains(complaint)));
        assert!(caught, "not caught: {complaint}");
    }
}
