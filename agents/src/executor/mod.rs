//! The executor: it turns a plan into orders, with no search.
//!
//! It asks the rules for a unit's deeds and for the one move that it wants, and lists no menu of moves.
//! So it is quick enough for the planner to judge a plan by whole games. All that it remembers is how
//! many of its tasks each unit has started.

mod attacks;
mod chores;
mod footing;
mod habits;
mod movement;
mod scheme;
mod set_up;
mod transport;
mod unit;
mod why;

pub(crate) use habits::{Habits, SCHOOLS};
pub(crate) use scheme::{Post, Scheme};
pub(crate) use why::Why;

use crate::agent::best;
use crate::doctrine::Doctrine;
use crate::study::Study;
use sandtable_engine::geometry::Distance;
use sandtable_engine::plan::{Duty, Task};
use sandtable_engine::{
    Action, Arm, Concern, IntentKind, Menu, Picture, Presence, Rng, Side, UnitId, UnitInfo, View,
    Wargame,
};
use std::sync::Arc;
use unit::{Field, Subject};

/// A decision by the doctrine takes about as long as this many of the executor's own.
const DOCTRINE_WORK: u32 = 12;

/// A plan, and how far each unit has come with it.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub(crate) scheme: Arc<Scheme>,
    /// The tasks that each unit has started, by its number.
    pub(crate) progress: Vec<u8>,
    conduct: Conduct,
}

/// The planner expects two kinds of enemy that no plan describes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Conduct {
    Planned,
    /// It has a task for each objective, and shares its units among them afresh each turn.
    Roving,
    /// It fires, and never moves.
    Inert,
}

impl Course {
    pub(crate) fn new<G: Wargame>(
        plan: sandtable_engine::plan::Plan,
        start: View<G>,
        study: &Study,
    ) -> Self {
        let progress = vec![0; start.board().most_units()];
        Self {
            scheme: Arc::new(Scheme::new(plan, start, study)),
            progress,
            conduct: Conduct::Planned,
        }
    }

    pub(crate) fn roving(self) -> Self {
        Self { conduct: Conduct::Roving, ..self }
    }

    pub(crate) fn inert(self) -> Self {
        Self { conduct: Conduct::Inert, ..self }
    }

    /// The task that a unit is on, unless it has yet to start, and its post.
    pub(crate) fn task(&self, unit: UnitId) -> Option<(&Task, Option<&Post>)> {
        self.scheme.task(unit, usize::from(*self.progress.get(unit.index())?).checked_sub(1)?)
    }
}

/// One side's executor.
#[derive(Clone)]
pub(crate) struct Executor<G: Wargame> {
    pub(crate) course: Course,
    pub(crate) habits: Habits,
    /// Why it gave its last order.
    pub(crate) why: Why,
    /// The unit that it was for.
    pub(crate) subject: Option<UnitId>,
    /// Units in contact act as the doctrine would have them, within their orders.
    pub(crate) fights_by_doctrine: bool,
    /// The decisions that it has taken, weighted by what they cost.
    pub(crate) work: u32,
    /// It sees to stores, and to the errands that the rules set.
    pub(crate) doctrine: Doctrine,
    study: Arc<Study>,
    units: Vec<UnitInfo>,
    /// The turn in which `units` were last drawn afresh.
    drawn: Option<u16>,
    /// The number of the second side's first unit.
    divide: usize,
    has_mission: bool,
    pub(crate) mask: u32,
    menu: Menu<G::Order>,
    picture: Picture,
}

impl<G: Wargame> Executor<G> {
    pub(crate) fn new(start: View<G>, study: &Arc<Study>, course: Course) -> Self {
        let board = start.board();
        let first = |&unit: &usize| board.side_of(UnitId(unit as u16)) == Side::First;
        Self {
            course,
            habits: SCHOOLS.habits[study.school],
            why: Why::default(),
            subject: None,
            fights_by_doctrine: false,
            work: 0,
            mask: crate::knob("DOC", 0.0) as u32,
            doctrine: Doctrine::of_side(start, None),
            study: study.clone(),
            units: Vec::new(),
            drawn: None,
            divide: (0..board.most_units()).filter(first).count(),
            has_mission: start.mission().is_some(),
            menu: Menu::new(),
            picture: Picture::default(),
        }
    }

    /// Takes up a course, in a game that it has not been following.
    #[inline]
    pub(crate) fn follow(&mut self, course: &Course) {
        self.course.scheme.clone_from(&course.scheme);
        self.course.progress.clone_from(&course.progress);
        (self.course.conduct, self.work) = (course.conduct, 0);
        self.forget();
    }

    pub(crate) fn study(&self) -> &Study {
        &self.study
    }

    /// Has it look afresh at everything before its next order.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.drawn = None;
    }

    #[inline]
    fn field<'a>(&'a self, view: View<'a, G>) -> Field<'a, G> {
        let (board, (first, second)) = (view.board(), self.units.split_at(self.divide));
        let (own, others) =
            if view.side() == Side::First { (first, second) } else { (second, first) };
        let left = f32::from(board.turns + 1 - view.standing().turn.clamp(1, board.turns));
        Field {
            hold: self.menu[0].order,
            view,
            study: &self.study,
            scheme: &self.course.scheme,
            habits: &self.habits,
            units: &self.units,
            own,
            others,
            progress: &self.course.progress,
            moves_left: left / self.study.turns_a_move[view.side()],
        }
    }

    /// Starts whichever of a unit's tasks are due.
    #[inline]
    fn advance(&mut self, view: View<G>, unit: UnitId) {
        let whole = view.board().whole_of(unit).index();
        let progress = &mut self.course.progress;
        progress[unit.index()] = progress[unit.index()].max(progress[whole]);
        while let started = self.course.progress[unit.index()]
            && (started == 0 || self.course.conduct != Conduct::Roving)
            && let Some((next, _)) = self.course.scheme.task(unit, started.into())
        {
            let info = &self.units[unit.index()];
            let due = match &next.when {
                Some(condition) => condition.holds(view),
                None if started == 0 => true,
                None => {
                    info.presence != Presence::Waiting
                        && Subject::new(&self.field(view), info).is_done()
                }
            };
            if !due {
                break;
            }
            self.course.progress[unit.index()] += 1;
        }
    }

    /// Brings its picture of the units up to date, and at a new turn, every unit's task.
    #[inline]
    fn look(&mut self, view: View<G>) {
        let turn = view.standing().turn;
        let afresh = self.drawn.replace(turn) != Some(turn);
        view.retouch(&mut self.units, afresh);
        if afresh && self.course.conduct == Conduct::Roving && !self.has_mission {
            self.work += 3;
            for &(unit, objective) in self.doctrine.allot(view) {
                if self.course.scheme.task(unit, objective).is_some() {
                    self.course.progress[unit.index()] = objective as u8 + 1;
                }
            }
        }
        let own =
            if view.side() == Side::First { 0..self.divide } else { self.divide..self.units.len() };
        for number in own.filter(|_| afresh) {
            if self.units[number].presence != Presence::Absent {
                self.advance(view, UnitId(number as u16));
            }
        }
    }

    /// The next order of the side to act, which must be its own.
    pub(crate) fn decide(&mut self, view: View<G>, rng: &mut Rng) -> G::Order {
        let may_move = view.deeds(&mut self.menu);
        self.work += 1;
        let (first, last) = (self.menu[0], self.menu[self.menu.len() - 1]);
        self.subject = first.key.unit;
        if self.mask != 0 && self.course.conduct != Conduct::Inert && (self.menu.len() > 1 || may_move) {
            self.look(view);
            let unit = first.key.unit.filter(|_| first.key.unit == last.key.unit && !is_choosing(&last));
            let bit = match unit {
                _ if view.standing().turn == 0 => 1,
                None => 2,
                Some(_) if !may_move => 4,
                Some(unit) if self.mask & 32 != 0 && view.unit(unit).is_some_and(|it| self.is_in_a_fight(view, &it)) => 32,
                Some(unit) if self.is_in_contact(view, unit) => 8,
                _ => 16,
            };
            if self.mask & bit != 0 {
                return self.by_doctrine(view, rng).0;
            }
        }
        let (order, why) = match first.key.unit {
            _ if self.menu.len() == 1 && !may_move => (first.order, Why::NoChoice),
            Some(unit) if first.key.unit == last.key.unit && !is_choosing(&last) => {
                self.look(view);
                match view.unit(unit) {
                    Some(info) if self.fights_by_doctrine && self.is_in_a_fight(view, &info) => {
                        self.by_doctrine(view, rng)
                    }
                    Some(info) if !self.has_errand(unit) => {
                        self.command(view, info, may_move && self.course.conduct != Conduct::Inert)
                    }
                    _ => self.by_doctrine(view, rng),
                }
            }
            _ => {
                self.look(view);
                self.choose_for_the_side(view, rng)
            }
        };
        self.why = why;
        order
    }

    /// The rules' own errands take the place of a task that names no place and no target.
    #[inline]
    pub(crate) fn has_errand(&self, unit: UnitId) -> bool {
        self.has_mission
            && self.course.task(unit).is_none_or(|(task, _)| errand_for(task).is_some())
            && (self.course.progress[unit.index()] > 0 || self.course.scheme.group(unit).is_none())
    }

    /// Has the doctrine send each unit to the objective, or on the errand, that the plan gives it.
    pub(crate) fn brief_the_doctrine(&mut self) {
        let Self { doctrine, course, .. } = self;
        doctrine.direct((0..course.progress.len() as u16).map(|unit| {
            let (unit, started) = (UnitId(unit), usize::from(course.progress[usize::from(unit)]));
            let mut tasks =
                (started.max(1) - 1..).map_while(|number| course.scheme.task(unit, number));
            let concern = course.task(unit).and_then(|(task, _)| errand_for(task));
            (tasks.find_map(|(_, post)| post?.objective), concern)
        }));
    }

    /// Whether a unit could attack, or be attacked, within a move. It must have just decided.
    pub(crate) fn is_in_contact(&self, view: View<G>, unit: UnitId) -> bool {
        let (field, Some(unit)) = (self.field(view), view.unit(unit)) else { return false };
        let reach =
            |one: &UnitInfo| one.range.max(if one.charges { one.rush } else { Distance::ZERO });
        unit.presence != Presence::Waiting
            && field
                .enemies()
                .any(|enemy| unit.gap(enemy) <= reach(&unit).max(reach(enemy)) + unit.pace)
    }

    /// Whether it is in contact, and on a task that leaves the fighting to it.
    fn is_in_a_fight(&self, view: View<G>, unit: &UnitInfo) -> bool {
        let fights = |(task, _): (&Task, _)| {
            matches!(task.duty, Duty::Seize | Duty::Hold | Duty::Hunt | Duty::Exit)
                && task.fire_within.is_none()
        };
        self.course.task(unit.id).is_some_and(fights) && self.is_in_contact(view, unit.id)
    }

    /// Whether an action on the menu keeps to the plan's orders. It must have just decided.
    pub(crate) fn allows(&self, view: View<G>, action: &Action<G::Order>) -> bool {
        let Some(unit) = action.key.unit.and_then(|unit| view.unit(unit)) else { return true };
        Subject::new(&self.field(view), &unit).allows(action)
    }

    fn by_doctrine(&mut self, view: View<G>, rng: &mut Rng) -> (G::Order, Why) {
        self.brief_the_doctrine();
        view.menu(&mut self.menu);
        self.work += DOCTRINE_WORK;
        (self.menu[self.doctrine.pick(view, &self.menu, rng)].order, Why::Doctrine)
    }

    #[inline]
    fn command(&mut self, view: View<G>, info: UnitInfo, may_move: bool) -> (G::Order, Why) {
        self.units[info.id.index()] = info;
        self.advance(view, info.id);
        if let Some(passenger) = info.lift.filter(|_| info.presence != Presence::Aboard) {
            self.units[passenger.index()].footprint.centre = info.footprint.centre;
            self.advance(view, passenger);
        }
        let mut picture = std::mem::take(&mut self.picture);
        let choice =
            Subject::new(&self.field(view), &info).order(&self.menu, may_move, &mut picture);
        self.picture = picture;
        self.units[info.id.index()].yet_to_move &= !may_move;
        choice
    }

    /// The initiative, the unit that has the card, fire at a mover, and the like.
    fn choose_for_the_side(&mut self, view: View<G>, rng: &mut Rng) -> (G::Order, Why) {
        let any = |kind| self.menu.iter().any(|action| action.key.intent.kind() == kind);
        if self.has_mission && view.board().turnless {
            let field = self.field(view);
            let bidden = self.menu.iter().filter(|action| {
                let unit = action.key.unit.filter(|&unit| !self.has_errand(unit));
                unit.is_some_and(|unit| need(&field, action, &self.units[unit.index()]) > 0.5)
            });
            // Those with tasks of their own have every other card.
            let bidden = bidden
                .map(|action| action.order)
                .next()
                .filter(|_| view.standing().turn.is_multiple_of(2));
            return bidden
                .map(|order| (order, Why::Activates))
                .unwrap_or_else(|| self.by_doctrine(view, rng));
        }
        if any(IntentKind::Lead) {
            let field = self.field(view);
            let gain = |a: &UnitInfo, b: &UnitInfo| {
                let chance = if a.footprint.centre.within(b.footprint.centre, a.rush * 2) { view.reach(a, a.gap(b)) } else { 0.0 };
                if chance > 0.0 { view.onset(&[(a, chance)], b) } else { 0.0 }
            };
            // Moving second is best, unless the enemy stands to gain by charging first.
            let leads = field.friends().any(|friend| field.enemies().any(|enemy| gain(enemy, friend) > self.habits.forestall * friend.points()));
            let wanted = self
                .menu
                .iter()
                .find(|action| (action.key.intent.kind() == IntentKind::Lead) == leads);
            let why = if leads { Why::MovesFirst } else { Why::MovesSecond };
            return (wanted.unwrap_or(&self.menu[0]).order, why);
        }
        let field = self.field(view);
        let weigh = |action: &Action<G::Order>| {
            let unit = action.key.unit.and_then(|unit| match action.key.intent.kind() {
                IntentKind::Fire => view.unit(unit),
                _ => Some(self.units[unit.index()]),
            });
            match (action.key.intent.kind(), unit) {
                (IntentKind::Hold, _) => (0.0, Why::NoGoodShot),
                (IntentKind::Fire, Some(unit)) => {
                    let subject = Subject::new(&field, &unit);
                    let shot = subject.best_shot(std::slice::from_ref(action)).0;
                    let shot = shot.filter(|shot| subject.objection_to(shot).is_none());
                    shot.map_or((-1.0, Why::NoGoodShot), |shot| {
                        (shot.gain, Why::Fires(shot.target.id))
                    })
                }
                (IntentKind::Resolve, _) => {
                    (4.0 * (view.forecast(&action.order).wins - 0.35), Why::Resolves)
                }
                (_, Some(unit)) => (need(&field, action, &unit), Why::Activates),
                (_, None) => (view.forecast(&action.order).kills, Why::Harms),
            }
        };
        let weighed: arrayvec::ArrayVec<_, { sandtable_engine::MENU_CAP }> =
            self.menu.iter().map(weigh).collect();
        let place = best(weighed.iter().map(|&(gain, _)| gain));
        self.subject = self.menu[place].key.unit;
        (self.menu[place].order, weighed[place].1)
    }
}

#[inline]
fn is_choosing<O>(action: &Action<O>) -> bool {
    matches!(action.key.intent.kind(), IntentKind::Activate | IntentKind::Resolve)
}

/// The kind of errand that a task stands for, in a battle whose rules set errands.
fn errand_for(task: &Task) -> Option<Concern> {
    match task.duty {
        _ if task.at.is_some() || !task.targets.is_empty() => None,
        Duty::Escort => Some(Concern::Guard),
        Duty::Hunt => Some(Concern::Raid),
        Duty::Screen => Some(Concern::Ambush),
        Duty::Ambush => Some(Concern::Waylay),
        _ => None,
    }
}

/// How much a unit needs the card. A phase may end before all have acted, so those in reach of a charge
/// go first, and then those who are nearest the enemy, which also clears the way for the rest.
#[inline]
fn need<G: Wargame>(field: &Field<G>, action: &Action<G::Order>, unit: &UnitInfo) -> f32 {
    let subject = Subject::new(field, unit);
    let contact = subject.foe.map_or(0.0, |(foe, gap)| {
        f32::from(subject.troops.closes && gap < unit.rush)
            + 0.5 * f32::from(foe.charges && gap < foe.rush)
            + 1.0 / (1.0 + gap.max(Distance::ZERO).tens())
    });
    if !field.view.board().turnless {
        return 1.0 + contact + 0.01 * unit.power();
    }
    // Without turns, a card is wasted on a unit that would only stand.
    let shoots = subject
        .foe
        .is_some_and(|(foe, gap)| gap < unit.range && subject.may_attack(foe) && unit.fire > 0.0);
    let behind = subject.post.map_or(0.0, |post| field.way(unit.id, subject.at, post).tens());
    let moves = is_choosing(action) && subject.manoeuvre().goal.is_some();
    if moves || shoots || unit.shaken { 0.6 + contact + 0.3 * behind } else { -1.0 }
}

impl<G: Wargame> Subject<'_, G> {
    /// The order of a unit whose `deeds` these are.
    #[inline]
    fn order(
        &self,
        deeds: &[Action<G::Order>],
        may_move: bool,
        picture: &mut Picture,
    ) -> (G::Order, Why) {
        let unit = self.unit;
        if unit.presence == Presence::Waiting {
            return self.set_up(deeds);
        }
        if unit.arm == Arm::Boat {
            return self.sail(deeds).unwrap_or((self.hold, Why::Waits));
        }
        if let Some(chore) = self.chore(deeds, picture) {
            return chore;
        }
        let charge = may_move.then(|| self.best_charge(deeds)).flatten();
        if let Some(charge) = charge {
            return (charge.order, Why::Charges(charge.target.id));
        }
        let refusal = match self.best_shot(deeds) {
            (Some(shot), _) => match self.objection_to(&shot) {
                None => return (shot.order, Why::Fires(shot.target.id)),
                Some(why) => why,
            },
            (None, true) => Why::HoldsFire,
            (None, false) => Why::NoGoodShot,
        };
        if !may_move {
            return (self.hold, refusal);
        }
        if unit.shaken && self.troops.dispersed {
            return (self.hold, Why::Shaken);
        }
        if let Some(choice) =
            self.ferry(deeds).or_else(|| self.embark(deeds)).or_else(|| self.go_to_work())
        {
            return choice;
        }
        if let Some(carrier) = self.lift() {
            return (self.hold, Why::AwaitsALift(carrier.id));
        }
        let wanted = self.footing(self.manoeuvre());
        match (self.order_for(&wanted), wanted.goal) {
            (Some(order), _) => (order, wanted.why),
            (None, Some(_)) => (self.hold, if unit.shaken { Why::Shaken } else { Why::HeldUp }),
            (None, None) => match self.dig(deeds).filter(|_| wanted.why == Why::AtPost) {
                Some(order) => (order, Why::Digs),
                None => (self.hold, wanted.why),
            },
        }
    }
}
