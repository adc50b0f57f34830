//! From a gesture to an order: the verbs that any game may have, and how a rule set adds its own.

use super::battle::NOT_YOURS;
use super::{Battle, Formation, Manner, Mover, Moving, Neighbours, Order, Sequencing};
use crate::geometry::{Facing, Path, Point};
use crate::{Gesture, Intent, Presence, Takes, UnitId, Usage, names};

/// Makes the order that a gesture stands for. The rules may still refuse it.
type Make<R> = fn(&Battle<R>, UnitId, &Gesture) -> Result<Order<R>, String>;

/// One thing that a player can tell a unit.
pub struct Verb<R: Commanding> {
    pub(super) usage: Usage,
    make: Make<R>,
}

/// What a player can tell a rule set's units.
pub trait Commanding: Moving + Sequencing {
    /// Its verbs, in the order of its help.
    const VERBS: &'static [Verb<Self>] =
        &[Verb::MOVE, Verb::FACE, Verb::CHARGE, Verb::FIRE, Verb::HOLD];

    /// Lines to end its help with.
    fn help(_game: &Battle<Self>) -> String {
        String::new()
    }

    /// Whether the verb that begins with this word is of any use in a game, and so belongs in its help.
    fn has_verb(_game: &Battle<Self>, _word: &str) -> bool {
        true
    }

    /// The places that a move can name, besides the objectives.
    fn landmarks(_game: &Battle<Self>) -> Vec<(&'static str, Point)> {
        Vec::new()
    }

    /// The path to take to `goal`, of those that are `legal`.
    fn find_way(
        mover: &Mover<Self>,
        goal: Point,
        formation: Formation,
        legal: impl Fn(Path) -> bool,
    ) -> Option<Path> {
        mover.ways_to(goal, formation).find(|&path| legal(path))
    }

    /// Has the last word on the order that a gesture has made.
    fn amend(
        _game: &Battle<Self>,
        _unit: UnitId,
        _gesture: &Gesture,
        order: Order<Self>,
    ) -> Result<Order<Self>, String> {
        Ok(order)
    }
}

impl<R: Commanding> Verb<R> {
    /// Moves, or sets up.
    pub const MOVE: Self = Self::new(&["move", "deploy"], Takes::Place, Battle::move_for).help(
        "move X,Y [via X,Y], move INCHES WAY, or move PLACE",
        "go to any point or objective; in set-up, `deploy` there",
    );
    /// Turns on the spot.
    pub const FACE: Self =
        Self::new(&["face"], Takes::Bearing, Battle::turn_for).help("face WAY", "turn on the spot");
    /// Changes formation on the spot.
    pub const FORM: Self = Self::new(&["form"], Takes::Stance, Battle::turn_for)
        .help("form FORMATION [facing WAY]", "on the spot; a move may end with the same words");
    /// Charges.
    pub const CHARGE: Self = Self::new(&["charge"], Takes::UnitFormed, |game, unit, gesture| {
        let formation = Some(game.formation_for(unit, gesture)).filter(|_| R::FACING);
        Ok(Order::Charge {
            unit,
            target: game.enemy_for(gesture)?,
            formation,
            manner: Manner::from_words(&gesture.manners),
        })
    })
    .help("charge UNIT [FORMATION]", "such as: charge Z2")
    .attack();
    /// Fires.
    pub const FIRE: Self = Self::new(&["fire"], Takes::Unit, |game, unit, gesture| {
        Ok(Order::Fire {
            unit,
            target: game.enemy_for(gesture)?,
            manner: Manner::from_words(&gesture.manners),
        })
    })
    .help("fire UNIT", "such as: fire Z2")
    .attack();
    /// Sets up in a hiding place.
    pub const HIDE: Self = Self::new(&["hide"], Takes::Name, |game, unit, gesture| {
        let places = (0..).zip(&game.fixed.board.hiding_places);
        let marks = places.clone().map(|(number, _)| (format!("?{}", number + 1), number));
        let named = places.map(|(number, place)| (place.name.clone(), number));
        let place = names::find("hiding place", &gesture.name, named.chain(marks));
        Ok(Order::Hide { unit, place: place.map_err(|error| error.to_string())? })
    })
    .help("hide PLACE", "in set-up, by the place's name or mark");
    /// Merges with the rest of a unit.
    pub const REJOIN: Self =
        Self::new(&["rejoin"], Takes::Nothing, |_, unit, _| Ok(Order::Rejoin { unit }))
            .help("rejoin", "go back to the rest of the unit");
    /// Does nothing.
    pub const HOLD: Self =
        Self::new(&["hold", "stand"], Takes::Nothing, |_, unit, _| Ok(Order::Hold { unit }))
            .with(&["fire"])
            .help("hold, or stand", "stand, stay hidden or hold fire");

    /// A verb with no help and no manners.
    pub const fn new(words: &'static [&'static str], takes: Takes, make: Make<R>) -> Self {
        Self {
            usage: Usage {
                words,
                takes,
                manners: &[],
                counts: false,
                attacks: false,
                tool: None,
                pattern: "",
                about: "",
            },
            make,
        }
    }

    /// The same, with a line of help.
    pub const fn help(mut self, pattern: &'static str, about: &'static str) -> Self {
        (self.usage.pattern, self.usage.about) = (pattern, about);
        self
    }

    /// The same, by these words.
    pub const fn called(mut self, words: &'static [&'static str]) -> Self {
        self.usage.words = words;
        self
    }

    /// The same, with these manners.
    pub const fn with(mut self, manners: &'static [&'static str]) -> Self {
        self.usage.manners = manners;
        self
    }

    /// The same, ending with a number.
    pub const fn counted(mut self) -> Self {
        self.usage.counts = true;
        self
    }

    /// The same, as a tool for the units whose menus have this intent.
    pub const fn tool(mut self, intent: Intent) -> Self {
        self.usage.tool = Some(intent);
        self
    }

    /// The same, as an attack.
    pub const fn attack(mut self) -> Self {
        self.usage.attacks = true;
        self
    }

    pub(super) fn named(word: &str) -> Result<&'static Self, String> {
        let words =
            R::VERBS.iter().flat_map(|verb| verb.usage.words.iter().map(move |word| (word, verb)));
        names::find("order", word, words).map_err(|error| error.to_string())
    }
}

impl<R: Commanding> Battle<R> {
    pub(super) fn compose(&self, unit: UnitId, gesture: &Gesture) -> Result<Order<R>, String> {
        NOT_YOURS.when(!self.is_commanded(unit)).map_err(|refusal| refusal.to_string())?;
        if gesture.target.is_some_and(|target| target.index() >= self.fixed.roster.len()) {
            return Err("there is no such unit".into());
        }
        // No sum could overflow with a point that a player could type.
        let absurd = |point: &Point| point.x.unsigned_abs().max(point.y.unsigned_abs()) > 200_000;
        if gesture.path.is_some_and(|path| path.points().iter().any(absurd)) {
            return Err("that is off the table".into());
        }
        R::amend(self, unit, gesture, (Verb::<R>::named(&gesture.verb)?.make)(self, unit, gesture)?)
    }

    /// To name a boat is to name those who are in it.
    fn enemy_for(&self, gesture: &Gesture) -> Result<UnitId, String> {
        let target = gesture.unit()?;
        Ok(self
            .passengers(target)
            .find(|&unit| self.is_target(&self.state[unit]))
            .unwrap_or(target))
    }

    /// Any name for a line means the one that the unit has. Any other formation is taken as it is, so that
    /// a wrong one is refused with the rule's reason.
    fn formation_for(&self, unit: UnitId, gesture: &Gesture) -> Formation {
        let own = self.profile(unit).formations.iter().copied().find(|own| own.is_line());
        let asked = gesture.formation.map(|asked| own.filter(|_| asked.is_line()).unwrap_or(asked));
        self.stance(unit, None, asked).1
    }

    fn turn_for(&self, unit: UnitId, gesture: &Gesture) -> Result<Order<R>, String> {
        if self.state[unit].presence == Presence::Waiting {
            return Err("set the unit up first: move X,Y".into());
        }
        let (facing, formation) =
            (self.stance(unit, gesture.facing, None).0, self.formation_for(unit, gesture));
        Ok(Order::manoeuvre(
            unit,
            Path::to(self.centre(unit)),
            facing,
            formation,
            Manner::from_words(&gesture.manners),
        ))
    }

    fn move_for(&self, unit: UnitId, gesture: &Gesture) -> Result<Order<R>, String> {
        let (path, body, formation) =
            (gesture.way()?, &self.state[unit], self.formation_for(unit, gesture));
        let (own, manner) =
            (gesture.facing.unwrap_or(body.footprint.facing), Manner::from_words(&gesture.manners));
        if body.presence == Presence::Waiting {
            return Ok(Order::deploy(unit, path.end(), own, formation));
        }
        let order = |path, facing| Order::manoeuvre(unit, path, facing, formation, manner);
        let planned = self.planned(unit, gesture, |mover| {
            let keeps =
                gesture.facing.is_some() || path.end() == mover.start || mover.fare.rates().floats;
            let facing: Facing = if keeps { own } else { mover.facing_after(&path) };
            // If the straight line will not do, the best route may.
            let legal = |path| R::judge(self, &order(path, facing)).is_ok();
            let routed = (path.points().len() == 1)
                .then(|| R::find_way(mover, path.end(), formation, legal));
            order(routed.flatten().unwrap_or(path), facing)
        });
        Ok(planned.unwrap_or(order(path, own)))
    }

    /// Plans for a gesture, if the unit is one that can move at all. With the manner `through`, it takes no
    /// heed of dangers on the way.
    pub fn planned<T>(
        &self,
        unit: UnitId,
        gesture: &Gesture,
        plan: impl FnOnce(&Mover<R>) -> T,
    ) -> Option<T> {
        let (presence, mut near) = (self.state[unit].presence, Neighbours::default());
        (self.is_troops(unit) && !matches!(presence, Presence::Waiting | Presence::Absent)).then(
            || {
                let mut mover = Mover::new(self, unit, &mut near);
                mover.heedless = gesture.says("through");
                plan(&mover)
            },
        )
    }
}
