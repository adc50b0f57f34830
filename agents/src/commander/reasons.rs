//! Reasons in words. Each is made from the task that the unit is on and from the rule of the executor's
//! that gave the order, so it cannot say one thing while the order does another.

use crate::executor::{Executor, Why};
use crate::planner::Grounds;
use sandtable_engine::geometry::{Distance, Facing, Point};
use sandtable_engine::plan::{Condition, Duty, Plan, Site};
use sandtable_engine::{Action, Arm, Board, IntentKind, Presence, UnitId, View, Wargame};

/// The most units that are named when the usual plan is brought up to date.
const MOST_NAMED: usize = 3;

/// Who is sent somewhere else by the `new` plan.
fn redirections(board: &Board, [old, new]: [&Plan; 2]) -> String {
    let place = |plan: &Plan, unit| {
        plan.groups.iter().find(|group| group.units.contains(&unit))?.tasks.last()?.at
    };
    let sent = new.groups.iter().filter_map(|group| {
        let at = group.tasks.last()?.at?;
        let units = group.units.iter().filter(|&&unit| place(old, unit) != Some(at));
        let who = match Vec::from_iter(units.map(|&unit| board.unit_name(unit))) {
            names if names.len() > MOST_NAMED => format!("{} units", names.len()),
            names => Some(names.join(" and ")).filter(|who| !who.is_empty())?,
        };
        Some(format!("{who} to {}", at.name(board)))
    });
    match Vec::from_iter(sent).join("; ") {
        sent if sent.is_empty() => "The groups are formed afresh, for the same places.".into(),
        sent => format!("It sends troops where they are now needed more: {sent}."),
    }
}

/// Why the second of `plans` takes the place of the first.
pub(super) fn for_a_plan(
    board: &Board,
    plans: [&Plan; 2],
    grounds: &Grounds,
    is_first: bool,
) -> String {
    let share = |score: f32| (100.0 * score).round();
    let other = if is_first { "the usual plan" } else { "the plan in hand" };
    match *grounds {
        Grounds::Usual if is_first => "Each unit goes where it is needed most. No other plan did clearly better in games played ahead.".into(),
        Grounds::Usual => redirections(board, plans),
        Grounds::Scores([new, old], plans) if share(new) > share(old) => {
            format!("Of {plans} plans played out from here it did best: it scored {}%, and {other} {}%.", share(new), share(old))
        }
        Grounds::Scores([new, _], plans) => {
            format!("Of {plans} plans played out from here it did best: it scored {}%, with more points than {other}.", share(new))
        }
    }
}

fn quarter(from: Point, to: Point) -> &'static str {
    ["north", "east", "south", "west"]
        [usize::from((Facing::between(from, to).degrees() + 45) % 360 / 90)]
}

/// What a unit's tasks are for, such as "to take the Farm from the east on turn 7".
fn purpose<G: Wargame>(view: View<G>, executor: &Executor<G>, unit: UnitId) -> String {
    let (board, course) = (view.board(), &executor.course);
    let Some(info) = view.unit(unit) else { return "to keep its ground".into() };
    if let Some(passenger) = info.lift.filter(|_| info.arm == Arm::Carrier) {
        return format!(
            "to carry {}, which is {}",
            board.unit_name(passenger),
            purpose(view, executor, passenger)
        );
    }
    let first = usize::from(course.progress[unit.index()]).max(1) - 1;
    let mut from = if info.presence == Presence::Waiting {
        executor.study().homes[info.side]
    } else {
        info.footprint.centre
    };
    let mut turn =
        f32::from(view.standing().turn.max(1)) + f32::from(!info.yet_to_move && !info.by_dice);
    let mut tasks = (first..).map_while(|number| course.scheme.task(unit, number)).peekable();
    let study = executor.study();
    while let Some((task, post)) = tasks.next() {
        if let Some(Condition::Turn(start)) = task.when {
            turn = turn.max(f32::from(start));
        }
        let is_there = post.is_none_or(|post| post.contains(from));
        let pace =
            info.lift.and_then(|lift| view.unit(lift)).map_or(0.0, |lift| lift.pace.to_inches());
        let moves = post.map_or(0.0, |post| {
            (view.march(unit, from, post.middle) - post.radius).to_inches().max(0.0)
                / study.troops(unit).pace.max(pace).max(0.5)
        });
        turn += moves * study.turns_a_move[view.side()];
        if task.duty == Duty::March && tasks.peek().is_some() {
            from = post.map_or(from, |post| post.at);
            continue;
        }
        let place = task
            .at
            .or(post.and_then(|post| post.objective).map(Site::Objective))
            .map(|site| site.name(board));
        let arrival = (turn.ceil() as u16).saturating_sub(1).max(view.standing().turn);
        let is_timed = !is_there && arrival <= board.turns && view.standing().turn > 0;
        let when = if is_timed { format!(" about turn {arrival}") } else { String::new() };
        let names = |units: &[UnitId]| {
            units.iter().map(|&unit| board.unit_name(unit)).collect::<Vec<_>>().join(" and ")
        };
        return match (task.duty, place, post) {
            (Duty::Seize, Some(place), Some(post))
                if post.objective.is_some_and(|it| view.holder(it) == Some(view.side())) =>
            {
                format!("to hold {place}")
            }
            (Duty::Seize, Some(place), Some(post)) if !is_there && view.standing().turn > 0 => {
                format!("to take {place} from the {}{when}", quarter(post.middle, from))
            }
            (Duty::Seize, Some(place), _) => format!("to take {place}"),
            (Duty::Hold, Some(place), _) => format!("to hold {place}"),
            (Duty::March, Some(place), _) => format!("to be at {place}{when}"),
            (Duty::Support, Some(place), _) => format!("to cover {place} with fire"),
            (Duty::Ambush, Some(place), _) => format!("to lie in wait at {place}"),
            (Duty::Ambush, ..) => "to lie in wait".into(),
            (Duty::Screen, Some(place), _) => format!("to delay the enemy before {place}"),
            (Duty::Screen, ..) => "to harass the enemy, and keep out of his reach".into(),
            (Duty::Reserve, ..) => "to counter-attack whatever breaks in".into(),
            (Duty::Escort, ..) if task.targets.is_empty() => "to guard the train".into(),
            (Duty::Escort, ..) => format!("to guard {}", names(&task.targets)),
            (Duty::Hunt, ..) if task.targets.is_empty() => "to attack the nearest enemy".into(),
            (Duty::Hunt, ..) => format!("to attack {}", names(&task.targets)),
            (Duty::Exit, Some(place), _) => format!("to leave by {place}{when}"),
            (Duty::Demolish, Some(place), _) => format!("to blow {place}"),
            (Duty::Withdraw, Some(place), _) => format!("to fall back to {place}"),
            (Duty::Withdraw, ..) => "to keep away from the enemy".into(),
            _ => break,
        };
    }
    "to keep its ground".into()
}

/// Where a unit is going just now, if that is not the place of its purpose: a crossing, or a bend in its way.
fn leg<G: Wargame>(view: View<G>, executor: &Executor<G>, unit: UnitId) -> Option<String> {
    let (task, post) = executor.course.task(unit)?;
    let ends = [view.unit(unit)?.footprint.centre, post?.at];
    let crossing = executor.study().crossing_on(view, unit, ends).map(Site::Feature);
    let goes_on =
        executor.course.scheme.task(unit, executor.course.progress[unit.index()].into()).is_some();
    Some(crossing.or(task.at.filter(|_| task.duty == Duty::March && goes_on))?.name(view.board()))
}

/// When a unit's next task starts, if that is at a set turn.
fn until<G: Wargame>(executor: &Executor<G>, unit: UnitId) -> String {
    match executor
        .course
        .scheme
        .task(unit, executor.course.progress[unit.index()].into())
        .map(|(next, _)| &next.when)
    {
        Some(Some(Condition::Turn(turn))) => format!(" until turn {turn}"),
        _ => String::new(),
    }
}

pub(super) fn for_an_order<G: Wargame>(view: View<G>, executor: &Executor<G>) -> String {
    let name = |unit| view.board().unit_name(unit);
    let plain = match executor.why {
        Why::NoChoice => "there is no other choice",
        Why::Doctrine
            if executor.subject.is_none_or(|unit| executor.course.task(unit).is_none()) =>
        {
            executor.doctrine.why()
        }
        Why::Idle => "it has no target, and cannot move now",
        Why::MovesFirst => "the enemy could charge, so it moves first",
        Why::MovesSecond => "no charge threatens, so it waits to see",
        Why::Activates => "that unit has most need to act",
        Why::Resolves => "the fight is as likely to go well now as later",
        Why::Harms => "it does the enemy most harm",
        Why::NoGoodShot => "no shot is worth taking",
        Why::Shaken => "it is in no state to go on",
        Why::Recovers => "to be fit to fight again",
        Why::Rejoins => "to be one body again",
        Why::Works => "the work needs doing",
        Why::KeepsClear => "it cannot fight, so it keeps out of the way",
        _ => "",
    };
    let Some(unit) = executor.subject.filter(|_| plain.is_empty()) else { return plain.into() };
    let aim = purpose(view, executor, unit);
    match executor.why {
        Why::Doctrine => format!("{}; it is {aim}", executor.doctrine.why()),
        Why::SetsUp => format!("well placed {aim}"),
        Why::Hides => format!("hidden, {aim}"),
        Why::Advances => {
            leg(view, executor, unit).map_or(aim.clone(), |leg| format!("to {leg}, {aim}"))
        }
        Why::HeldUp => format!("its way is blocked for now; it is {aim}"),
        Why::AtPost => format!("in place, {aim}{}", until(executor, unit)),
        Why::Digs => format!("digging in, {aim}"),
        Why::Waits if executor.course.scheme.group(unit).is_none() => {
            "it has no task, and keeps its ground".into()
        }
        Why::Waits => format!("waiting{}, and then {aim}", until(executor, unit)),
        Why::Lurks => format!("staying hidden while there is time; it is {aim}"),
        Why::WaitsForTheRest => format!("waiting for the rest of its group, {aim}"),
        Why::StopsShort(enemy) => {
            format!("stopping short of the reach of {}; it is {aim}", name(enemy))
        }
        Why::TakesRange(enemy) => format!("to have {} just in its reach; it is {aim}", name(enemy)),
        Why::TakesCover => format!("to be in cover; it is {aim}"),
        Why::Closes(enemy) => format!("closing on {}, {aim}", name(enemy)),
        Why::Halts(enemy) => format!("halting to face {}; it is {aim}", name(enemy)),
        Why::GivesGround(enemy) => format!("out of the reach of {}", name(enemy)),
        Why::Guards(ward) => format!("to keep between {} and the enemy", name(ward)),
        Why::Searches => "to find the enemy".into(),
        Why::Fires(enemy) => format!("{} is its best target; it is {aim}", name(enemy)),
        Why::Charges(enemy) => {
            format!("the odds against {} are good enough; it is {aim}", name(enemy))
        }
        Why::HoldsFire => format!("holding its fire until the enemy is nearer, {aim}"),
        Why::KeepsMoving => format!("firing would cost it its move, and it is {aim}"),
        Why::AwaitsALift(carrier) => format!("going by {}, {aim}", name(carrier)),
        Why::Fetches(fare) => {
            format!("to pick up {}, which is {}", name(fare), purpose(view, executor, fare))
        }
        Why::Carries(fare) => {
            format!("carrying {}, which is {}", name(fare), purpose(view, executor, fare))
        }
        Why::SetsDown(fare) => {
            format!("{} gets down here, {}", name(fare), purpose(view, executor, fare))
        }
        Why::SetsDownEarly(fare) => {
            format!("{} can walk from here, and others need the lift", name(fare))
        }
        Why::SetsDownShort(fare) => format!(
            "{} gets down short of the enemy's fire, {}",
            name(fare),
            purpose(view, executor, fare)
        ),
        _ => aim,
    }
}

/// For an order that search has put in the place of the executor's. It tells what the rules forecast of it.
pub(super) fn for_a_departure<G: Wargame>(
    view: View<G>,
    executor: &Executor<G>,
    menu: &[Action<G::Order>],
    order: &G::Order,
) -> String {
    let key = menu.iter().find(|action| action.order == *order).map(|action| action.key);
    let (unit, forecast) = (key.map_or(executor.subject, |key| key.unit), view.forecast(order));
    let info = unit.and_then(|unit| view.unit(unit));
    let moved = info.filter(|it| it.presence != Presence::Waiting).zip(forecast.after);
    let fare = info.filter(|it| it.arm == Arm::Carrier).and_then(|it| it.lift);
    let deed = match (key.map(|key| key.intent.kind()), forecast.target, moved) {
        (Some(IntentKind::Hold), ..) => "holding".into(),
        _ if forecast.lands.is_some() => "setting its passengers down".into(),
        (_, Some(enemy), _) => format!("attacking {}", view.board().unit_name(enemy)),
        (_, _, Some((before, after))) => {
            let (from, to) = (before.footprint.centre, after.footprint.centre);
            let enemies = view
                .units()
                .filter(|it| it.side != before.side && it.presence == Presence::OnTable);
            let foe = enemies.min_by_key(|it| from.distance(it.footprint.centre));
            let gain = |at: Point| (from.distance(at) - to.distance(at)).to_inches();
            match (foe, executor.course.task(fare.unwrap_or(before.id)).and_then(|(_, post)| post))
            {
                _ if from.within(to, Distance::inches(1)) => "keeping its ground".into(),
                (_, Some(post)) if gain(post.middle) > 0.7 * from.distance(to).to_inches() => {
                    "going on".into()
                }
                (Some(foe), _)
                    if gain(foe.footprint.centre) > 0.7 * from.distance(to).to_inches() =>
                {
                    format!("closing on {}", view.board().unit_name(foe.id))
                }
                (Some(foe), _) if gain(foe.footprint.centre) < -1.0 => {
                    format!("drawing back from {}", view.board().unit_name(foe.id))
                }
                _ => "shifting its ground".into(),
            }
        }
        (Some(IntentKind::Lead), ..) => "moving first".into(),
        (Some(IntentKind::Activate), ..) if view.is_general() => "acting with it now".into(),
        (Some(IntentKind::Activate), ..) => "giving it the card".into(),
        (_, _, _) if view.standing().turn == 0 => "this place".into(),
        _ => "this choice".into(),
    };
    let aim = unit
        .filter(|&unit| executor.course.task(fare.unwrap_or(unit)).is_some())
        .map(|unit| format!("; it is {}", purpose(view, executor, unit)));
    format!("{deed} did best in games played ahead{}", aim.unwrap_or_default())
}
