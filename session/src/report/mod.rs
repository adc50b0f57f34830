//! The battle report: one page that stands alone, with no script and no outside request.
//!
//! A `Replay` of the record is sorted into the chapters of its `Annals`. The maps, the prose and the
//! order of battle are all made from those, so they agree.

mod annals;
mod chances;
mod chapter;
mod fights;
mod forces;
mod fortune;
mod maps;
mod marches;
mod replay;
mod result;
mod rows;
mod secrets;
mod story;
mod voice;
mod words;

pub use rows::Rows;

use crate::drawing::svg::side_class;
use crate::drawing::{self, cloth, palette};
use crate::picture::{Picture, Piece, Viewer};
use crate::table::{Adopted, HUMAN, Table};
use annals::Annals;
use chances::Chances;
use forces::{Career, account, muster_roll};
use fortune::Luck;
use maps::{Atlas, legend};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use replay::Replay;
use result::Ending;
use sandtable_agents::analyst;
use sandtable_engine::geometry::{Places, Scale};
use sandtable_engine::story::Effect;
use sandtable_engine::{Outcome, Record, RuleSet, Scenario, Side, UnitId};
use std::time::Duration;
use story::{Act, story, title};
use words::Words;

const STYLE: &str = include_str!("report.css");

/// Why a game has no report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoReport {
    /// It is a calibration game.
    NoTable,
    /// It is not over.
    Unfinished,
}

impl NoReport {
    /// The result of a game that has a report.
    pub fn check<G: RuleSet>(record: &Record<G>) -> Result<Outcome, Self> {
        if G::TABLETOP { record.outcome().ok_or(Self::Unfinished) } else { Err(Self::NoTable) }
    }

    /// The reason, as a clause.
    pub fn reason(self) -> &'static str {
        match self {
            Self::NoTable => "a calibration game has no table and no troops to report on",
            Self::Unfinished => {
                "the battle is not over, and a report would give its secrets away; finish it or concede it first"
            }
        }
    }
}

/// One whole HTML page about a finished battle. For any other game it says only that there is [no report](NoReport).
pub fn battle<G: RuleSet>(record: &Record<G>) -> String {
    let board = record.game().board();
    let body = match NoReport::check(record) {
        Err(why) => {
            html! { header { h1 { (board.title) } p { "There is no report: " (why.reason()) "." } } }
        }
        Ok(outcome) => {
            let table = Table::resume(record.clone()).ok();
            let scale = table.as_ref().map_or(Scale::default(), |it| it.scale(Places::Squares));
            scale.apply(|| report(record, outcome, &table.map_or(Vec::new(), |it| it.plans().0)))
        }
    };
    let title = format!("{}: a battle report", board.title);
    page(&title, &[drawing::STYLE, STYLE], palette(board), &body)
}

/// A page that needs no other file.
pub(crate) fn page(title: &str, styles: &[&str], class: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(styles.concat())) }
            }
            body class=(class) { (body) }
        }
    };
    page.into_string()
}

fn report<G: RuleSet>(record: &Record<G>, outcome: Outcome, plans: &[Adopted]) -> Markup {
    let (replay, start, end) = (Replay::of(record), record.start(), record.game());
    let (Annals { chapters, cast }, synopsis) = (Annals::of(&replay), end.synopsis([true, true]));
    let (words, last) = (
        Words { board: end.board(), cast: &cast, strength: end.rules().strength },
        Picture::of(end, Viewer::Umpire),
    );
    let acts = Vec::from_iter(chapters.iter().enumerate().map(|(number, chapter)| {
        let game = replay.after(chapter.setting).unwrap_or(end);
        let words = Words { board: game.board(), ..words };
        let title = title(words, chapter, &chapters[..number], &synopsis.events);
        Act { chapter, words, weather: game.synopsis([true, true]).weather, title }
    }));
    let (forfeit, verdict) = (record.forfeit(), synopsis.verdict.as_deref());
    let ending = Ending { words, picture: &last, outcome, forfeit, verdict };

    let is_weighed = replay.is_whole() && chapters.len() > 1 && Scenario::of(start).is_some();
    // It is never asked for a plan, so it needs no time for one.
    let mut analyst = is_weighed.then(|| analyst(start, Duration::ZERO));
    let chances = analyst.as_mut().map(|it| Chances::of(&replay, &chapters, &mut **it));
    let luck = analyst.as_mut().map(|it| Luck::of(&replay, &chapters, &mut **it));

    let classes = format!("{} {}", cloth(end.board()), palette(end.board()));
    let (legend, mut atlas) = (legend(&classes), Atlas::new(end.board(), classes));
    let turning = chances.as_ref().and_then(Chances::turning).map(|(chapter, _)| chapter);
    let story = story(&acts, &mut atlas, turning, &ending.reason());
    let plans = Side::BOTH.map(|side| plans_of(&replay, words, &mut atlas, plans, side));
    let known = [[true, false], [false, true]].map(|eyes| start.synopsis(eyes));
    let has_script = !(synopsis.events.is_empty() && synopsis.aims.is_empty());
    let sections = [
        ("briefing", "The briefing", briefing(&end.board().briefing)),
        ("forces", "The forces", None),
        ("battle", "The battle", Some(account_of_play(replay.is_whole(), &legend, &story))),
        ("turning-point", "The turning point", chances.as_ref().map(|it| it.in_full(&acts))),
        ("luck", "The luck", luck.map(|it| it.told(&acts, ending.margin()))),
        (
            "plans",
            "The computer’s plans",
            plans.iter().flatten().next().map(|_| {
                html! { @for plans in plans.iter().flatten() { (plans) } }
            }),
        ),
        (
            "secrets",
            "Behind the scenes",
            has_script
                .then(|| secrets::script(words, &start.synopsis([true, true]), &known, &synopsis)),
        ),
    ];
    let careers = careers(record, &acts, &last);
    let front = Front {
        ending: &ending,
        careers: &careers,
        players: record.players(),
        rules: end.rules().title,
    };
    front.with(&atlas, chances.map(|it| it.in_brief(&acts)), sections)
}

/// Each whole unit that took part, or might have.
fn careers<G: RuleSet>(record: &Record<G>, acts: &[Act], last: &Picture) -> Vec<Career> {
    let (start, words) = (record.start(), acts[0].words);
    let events = Side::BOTH.into_iter().flat_map(|side| start.prospects(side));
    let awaited = events.flat_map(|it| &it.event.effects).filter_map(|effect| match effect {
        Effect::Arrive(arrival) => Some(&arrival.units),
        _ => None,
    });
    let awaited = Vec::from_iter(awaited.flatten().copied());
    let units =
        (0..).map(UnitId).zip(words.cast).filter(|&(unit, _)| words.board.whole_of(unit) == unit);
    let careers = units.filter_map(|(unit, first)| {
        let (side, has_lost) = (
            words.board.side_of(unit),
            acts.iter().any(|act| act.chapter.losses.iter().any(|it| it.unit == unit)),
        );
        let (listed, badge) = (start.unit(side, unit), start.badge(unit, side)?);
        match (first, listed) {
            _ if chapter::is_store(words.board, unit) => None,
            (Some(first), _) => Some(Career::of(first, acts, last)),
            (None, Some(info)) if has_lost => {
                Some(Career::of(&Piece { info, badge, located: false }, acts, last))
            }
            (None, _) if has_lost => {
                Some(Career::absent(unit, badge.kind, "Lost as soon as it arrived."))
            }
            (None, Some(_)) => Some(Career::absent(unit, badge.kind, "Took no part.")),
            (None, None) => {
                awaited.contains(&unit).then(|| Career::absent(unit, badge.kind, "Never came."))
            }
        }
    });
    careers.collect()
}

/// Nothing for a person's side.
fn plans_of<G: RuleSet>(
    replay: &Replay<G>,
    words: Words,
    atlas: &mut Atlas,
    plans: &[Adopted],
    side: Side,
) -> Option<Markup> {
    let (player, orders) = (&replay.record.players()[side], replay.record.start().orders(side));
    let opening = (0..replay.trials.len()).find(|&it| replay.trials[it].game.standing().turn > 0);
    let staged = Vec::from_iter(plans.iter().filter(|plan| plan.side() == side).map(|plan| {
        // The arrows of a plan that included the set-up start from where that put the troops.
        let entries = opening.filter(|_| plan.turn == Some(0)).map_or(plan.entries, |it| it + 1);
        let game = replay.after(entries).filter(|_| plan.turn.is_some());
        (plan, game.map(|game| (game.board(), Picture::of(game, Viewer::Umpire))))
    }));
    (player != HUMAN).then(|| {
        html! {
            h3 { (words.side(side)) }
            @if staged.is_empty() {
                p { "The agent " code { (player) } " left no plan in the record." }
            } @else if !orders.is_empty() {
                (secrets::choices(orders.iter().map(|plan| &plan.name)))
            }
            (secrets::plans(atlas, &staged))
        }
    })
}

fn briefing(text: &str) -> Option<Markup> {
    let paragraphs = text.split("\n\n").map(str::trim);
    (!text.trim().is_empty()).then(|| html! { @for words in paragraphs { p.briefing { (words) } } })
}

fn account_of_play(is_whole: bool, legend: &Markup, story: &Markup) -> Markup {
    html! {
        p.aside { "Each map shows the table as that part of the battle ended, with every hidden unit. North is up." }
        @if !is_whole {
            p.aside {
                "The rules have been revised since this battle was fought, and no longer play all of it as it went. "
                "From there on it is told from its recorded events alone, with no maps but the last. Its chances and "
                "its luck cannot be weighed."
            }
        }
        (legend)
        (story)
    }
}

/// What the page opens with.
struct Front<'a> {
    ending: &'a Ending<'a>,
    careers: &'a [Career],
    players: &'a [String; 2],
    rules: &'a str,
}

impl Front<'_> {
    /// The whole body. A section has a name for links, a heading, and whatever there is to say.
    fn with(
        &self,
        atlas: &Atlas,
        turning: Option<Markup>,
        mut sections: [(&str, &str, Option<Markup>); 7],
    ) -> Markup {
        let (Self { ending, careers, players, rules }, words) = (self, self.ending.words);
        sections[1].2 = Some(html! {
            div.armies { @for side in Side::BOTH {
                div.(side_class(Some(side))) { h3 { (words.side(side)) } (muster_roll(words, careers, side)) }
            } }
        });
        let sections = Vec::from_iter(
            sections.into_iter().filter_map(|(id, name, body)| Some((id, name, body?))),
        );
        html! {
            (atlas.terrains())
            header {
                p.kicker { "Battle report · " (rules) }
                h1 { (words.board.title) }
                p.verdict { (ending.headline()) }
                div.scores { @for side in Side::BOTH {
                    @let [all, lost] = account(words, careers, side);
                    div.(side_class(Some(side))) {
                        h2 { (words.side(side)) }
                        p { strong { (ending.picture.standing.points[side]) } " points" }
                        p { "Lost " (lost) " of " (sandtable_engine::battlefield::count(all, words.strength)) }
                        p.aside { @if players[side] == HUMAN { "Led by a player" } @else { "Led by the computer: " (players[side]) } }
                    }
                } }
                p.lead { (ending.reason()) " " (ending.ground()) " " (turning.unwrap_or_default()) }
                nav { @for (id, name, _) in &sections { a href={ "#" (id) } { (name) } " " } }
            }
            main { @for (id, name, body) in &sections { section id=(id) { h2 { (name) } (body) } } }
            footer { "Played and written up with Sandtable." }
        }
    }
}
