//! A battle as rows, for those who would work with it: units by turn, losses, orders and events.
//! `docs/tables.md` gives the columns. Lengths are inches.

use super::annals::Annals;
use super::chapter::{Chapter, Loss};
use super::replay::Replay;
use sandtable_agents::Duties;
use sandtable_engine::geometry::{Distance, Point};
use sandtable_engine::schema;
use sandtable_engine::{Board, Entry, Record, RuleSet, Side, UnitId};
use serde_json::{Value, json};

/// One table of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    /// Each unit at the end of each turn.
    Turns,
    /// Each loss.
    Losses,
    /// Each decision.
    Orders,
    /// Each thing that happened.
    Events,
}

impl Rows {
    /// Each, by its name.
    pub const ALL: [(&str, Self); 4] = [
        ("turns", Self::Turns),
        ("losses", Self::Losses),
        ("orders", Self::Orders),
        ("events", Self::Events),
    ];

    /// The names of its columns.
    pub fn columns(self) -> impl Iterator<Item = &'static str> {
        match self {
            Self::Turns => "turn,side,unit,tag,name,kind,presence,x,y,facing,formation,strength,state,task,order,points",
            Self::Losses => "turn,side,unit,tag,kind,lost,destroyed,x,y,cause,by,by_tag,by_kind,attackers,range",
            Self::Orders => "step,turn,side,order,unit,target,x,y,reason",
            Self::Events => "step,turn,kind,unit,target,x,y,lost,cause,clause,text",
        }
        .split(',')
    }

    /// Its rows for one game, with every secret.
    pub fn of<G: RuleSet>(self, record: &Record<G>) -> Result<Vec<Vec<Value>>, String> {
        let replay = Replay::of(record);
        if self == Self::Turns && !replay.is_whole() {
            return Err("the rules no longer play this game as it went, so only its losses, orders and events are known".into());
        }
        let rows = match self {
            Self::Turns | Self::Losses if !G::TABLETOP => Vec::new(),
            Self::Turns => turns(&replay),
            Self::Losses => {
                let (annals, board) = (Annals::of(&replay), record.game().board());
                let of = |chapter| losses(board, &annals, chapter, replay.is_whole());
                annals.chapters.iter().flat_map(of).collect()
            }
            Self::Orders | Self::Events => steps(&replay, self),
        };
        Ok(rows
            .into_iter()
            .filter_map(|row| if let Value::Array(cells) = row { Some(cells) } else { None })
            .collect())
    }
}

fn inches(length: Distance) -> f64 {
    f64::from(length.0) / 100.0
}

fn place(at: Option<Point>) -> [Option<f64>; 2] {
    [at.map(|at| at.x), at.map(|at| at.y)].map(|along| along.map(Distance).map(inches))
}

fn side_name(board: &Board, side: Side) -> &str {
    &board.sides[side].name
}

fn turns<G: RuleSet>(replay: &Replay<G>) -> Vec<Value> {
    let (board, mut rows) = (replay.record.game().board(), Vec::new());
    let (mut duties, mut read) = (<[Duties; 2]>::default(), 0);
    for chapter in Annals::of(replay).chapters {
        let (mut orders, until) =
            (vec![None; board.most_units()], chapter.end.map_or(0, |end| end.entry + 1));
        for entry in replay.entries.iter().take(until).skip(read) {
            let Entry::Step(step) = entry else { continue };
            step.notes.iter().for_each(|notes| duties[step.side].read(notes));
            let order = schema::Order::of::<G>(&step.order);
            let last = order.unit.and_then(|unit| orders.get_mut(unit.index()));
            // What a unit did tells more than that it was picked, or then had no more to do.
            let is_idle = matches!(order.order.as_deref(), Some("hold" | "activate"));
            if let Some(last) =
                last.filter(|last| !is_idle || matches!(last.as_deref(), None | Some("activate")))
            {
                *last = order.order;
            }
        }
        read = read.max(until);
        let Some(picture) = chapter.picture else { continue };
        for piece in &picture.pieces {
            let (unit, badge) = (&piece.info, &piece.badge);
            let [x, y] = place(piece.located.then_some(unit.footprint.centre));
            let state = Vec::from_iter(badge.status.iter().map(|&it| <&str>::from(it))).join("; ");
            rows.push(json!([
                chapter.turns[1],
                side_name(board, unit.side),
                unit.id,
                board.tag(unit.id),
                board.bare_name(unit.id),
                badge.kind,
                unit.presence,
                x,
                y,
                piece.located.then_some(unit.footprint.facing),
                badge.formation,
                unit.strength,
                state,
                duties[unit.side].task(board, unit.id).map(|task| task.aim(board)),
                orders[unit.id.index()],
                picture.standing.points[unit.side],
            ]));
        }
    }
    rows
}

fn losses<'a>(
    board: &'a Board,
    annals: &'a Annals,
    chapter: &'a Chapter,
    knows_places: bool,
) -> impl Iterator<Item = Value> {
    let kind = move |unit: UnitId| {
        let cast = |unit: UnitId| annals.cast.get(unit.index())?.as_ref();
        cast(unit).or(cast(board.whole_of(unit))).map(|piece| &piece.badge.kind)
    };
    chapter.losses.iter().map(move |&Loss { unit, lost, at, attack, cause, is_last }| {
        let (side, attack) = (board.side_of(unit), attack.map(|number| &chapter.attacks[number]));
        // In a melee the attacker suffers too.
        let parties =
            attack.iter().flat_map(|it| it.by.iter().copied().chain([(it.target, it.at)]));
        let mut enemies =
            Vec::from_iter(parties.filter(|&(enemy, _)| board.side_of(enemy) != side));
        enemies.dedup_by_key(|(enemy, _)| *enemy);
        let range = |&(_, from): &(UnitId, Option<Point>)| match attack? {
            attack if attack.is_close => Some(Distance::ZERO),
            attack => Some(from.filter(|_| knows_places)?.distance(attack.at?)),
        };
        let nearest = enemies.iter().min_by_key(|enemy| range(enemy).unwrap_or(Distance(i32::MAX)));
        let (by, [x, y]) = (nearest.map(|&(enemy, _)| enemy), place(at.filter(|_| knows_places)));
        let usual = attack.map(|it| it.cause.unwrap_or(if it.is_close { "melee" } else { "fire" }));
        json!([
            chapter.turns[1],
            side_name(board, side),
            unit,
            board.tag(unit),
            kind(unit),
            lost,
            is_last,
            x,
            y,
            cause.or(usual).unwrap_or("other"),
            by,
            by.map(|by| board.tag(by)),
            by.and_then(kind),
            enemies.len(),
            nearest.and_then(range).map(inches),
        ])
    })
}

fn steps<G: RuleSet>(replay: &Replay<G>, table: Rows) -> Vec<Value> {
    let (end, openings, mut rows) = (replay.record.game(), replay.openings(), Vec::new());
    let (mut step, mut turn) = (0, 0);
    for (number, entry) in replay.entries.iter().enumerate() {
        turn = replay.after(number).map_or(turn, |game| game.standing().turn);
        step += usize::from(matches!(entry, Entry::Step(_)));
        if let (Entry::Step(taken), Rows::Orders) = (entry, table) {
            let schema::Order { order, unit, target, to, .. } =
                schema::Order::of::<G>(&taken.order);
            let ([x, y], side) = (place(to), side_name(end.board(), taken.side));
            rows.push(json!([step, turn, side, order, unit, target, x, y, taken.reason]));
        }
        for (place_in_entry, event) in entry.events().iter().enumerate() {
            turn += u16::from(
                openings.iter().any(|it| (it.entry, it.event) == (number, place_in_entry)),
            );
            if table != Rows::Events {
                continue;
            }
            let it = schema::Event::of(end, event);
            let [x, y] = place(it.to);
            rows.push(json!([
                step, turn, it.kind, it.unit, it.target, x, y, it.lost, it.cause, it.clause,
                it.text
            ]));
        }
    }
    rows
}
