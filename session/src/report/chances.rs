//! How the winning chances went, and the chapter in which they turned.
//!
//! A winning chance is the mean of the network's estimates at the end of a chapter. The same seeds serve every
//! chapter, so a record has one answer.

use super::chapter::Chapter;
use super::replay::Replay;
use super::story::{Act, toll};
use super::words::capital;
use maud::{Markup, html};
use sandtable_agents::Analyst;
use sandtable_engine::{RuleSet, Side, derive_seed};

/// The estimates for each chapter: at least, and at most.
const ESTIMATES: (usize, usize) = (2, 24);
/// The work for them all, where an estimate costs one for each two units on the table.
const EFFORT: usize = 4_000_000;
/// A smaller swing is no turning point.
const LEAST_SWING: f32 = 0.15;

pub(super) struct Chances {
    /// The first side's, as each chapter ended.
    first: Vec<f32>,
    /// The side that won by play, if either did.
    winner: Option<Side>,
}

impl Chances {
    pub(super) fn of<G: RuleSet>(
        replay: &Replay<G>,
        chapters: &[Chapter],
        analyst: &mut dyn Analyst<G>,
    ) -> Self {
        let (start, outcome) = (replay.record.start(), replay.record.game().outcome());
        let effort = |chapter: &Chapter| {
            let units = chapter.picture.as_ref().map_or(0, |picture| picture.pieces.len());
            units * units
        };
        let games = EFFORT / chapters.iter().map(effort).sum::<usize>().max(1);
        let games = games.clamp(ESTIMATES.0, ESTIMATES.1);
        let chance = |chapter: &Chapter| {
            let scores = (0..games as u64).map(|game| {
                let then = chapter.end.and_then(|end| replay.from(end, derive_seed(2, game)));
                analyst.play_out(then.as_ref().unwrap_or(start), Side::First, derive_seed(1, game))
            });
            scores.sum::<f32>() / games as f32
        };
        Self {
            first: chapters.iter().map(chance).collect(),
            winner: outcome.and_then(|it| it.winner),
        }
    }

    fn of_side(&self, side: Side, chapter: usize) -> f32 {
        if side == Side::First { self.first[chapter] } else { 1.0 - self.first[chapter] }
    }

    /// The chapter in which the winner's chances rose most or, with no winner, either side's did.
    pub(super) fn turning(&self) -> Option<(usize, Side)> {
        let sides = Side::BOTH.into_iter().filter(|&side| self.winner != Some(!side));
        let all = sides.flat_map(|side| (1..self.first.len()).map(move |chapter| (chapter, side)));
        let rise = |&(chapter, side): &(usize, Side)| {
            self.of_side(side, chapter) - self.of_side(side, chapter - 1)
        };
        all.filter(|it| rise(it) >= LEAST_SWING).max_by(|a, b| rise(a).total_cmp(&rise(b)))
    }

    /// The same in a sentence.
    pub(super) fn in_brief(&self, acts: &[Act]) -> Markup {
        let (words, percent) =
            (acts[0].words, |side, chapter| format!("{:.0}%", 100.0 * self.of_side(side, chapter)));
        html! {
            @match (self.turning(), self.winner) {
                (Some((chapter, side)), _) => {
                    "The battle turned on "
                    a href={ "#chapter-" (chapter) } { (acts[chapter].chapter.name(words.board)) }
                    ", when the " (words.side(side)) " side’s chances rose from "
                    (percent(side, chapter - 1)) " to " (percent(side, chapter)) "."
                }
                (None, Some(side)) => {
                    "There was no one turning point. The " (words.side(side)) " side’s chances stood at "
                    (percent(side, 0)) " after the set-up, and never rose sharply."
                }
                (None, None) => "There was no one turning point: the chances never swung sharply.",
            }
        }
    }

    pub(super) fn in_full(&self, acts: &[Act]) -> Markup {
        let turning = self.turning().map(|(chapter, _)| &acts[chapter]);
        let part = if acts[0].words.board.turnless { "chapter" } else { "turn" };
        html! {
            p {
                (self.in_brief(acts))
                @if let Some(act) = turning {
                    " That " (part) " is told above as “" (act.title) "”"
                    @if let Some(toll) = toll(act.words, act.chapter) { "; in it " (toll) }
                    "."
                }
            }
            (self.chart(acts))
            p.aside {
                "Each point is the network’s estimate at the end of that " (part) ", for two players as good as itself. The turning point is the "
                (part) " in which the winner’s chances rose most or, with no winner in the field, either side’s."
            }
        }
    }

    fn chart(&self, acts: &[Act]) -> Markup {
        let (words, last) = (acts[0].words, self.first.len().saturating_sub(1).max(1));
        let (left, width, top, height) = (44.0, 420.0, 8.0, 150.0);
        let x = |chapter: usize| (left + width * chapter as f32 / last as f32).round();
        let y = |chance: f32| (top + height * (1.0 - chance)).round();
        let line = String::from_iter(
            self.first.iter().enumerate().map(|(at, &it)| format!("{},{} ", x(at), y(it))),
        );
        let [first, second] = words.board.sides.each_ref().map(|side| &side.name);
        html! {
            svg.chart viewBox="0 0 480 196" role="img" aria-label={ "The winning chances of " (first) } {
                rect.side0 x=(left) y=(top) width=(width) height=(height / 2.0) {}
                rect.side1 x=(left) y=(y(0.5)) width=(width) height=(height / 2.0) {}
                @if let Some((chapter, _)) = self.turning() {
                    rect.swing x=(x(chapter - 1)) y=(top) width=(x(chapter) - x(chapter - 1)) height=(height) {}
                }
                text.side0 x=(left + 6.0) y=(y(0.62)) { (first) " ahead" }
                text.side1 x=(left + 6.0) y=(y(0.32)) { (second) " ahead" }
                @for (chance, label) in [(1.0, "100%"), (0.5, "even"), (0.0, "100%")] {
                    text text-anchor="end" x=(left - 6.0) y=(y(chance) + 4.0) { (label) }
                }
                polyline points=(line) {}
                @for (number, act) in acts.iter().enumerate().step_by(last.div_ceil(14)) {
                    circle cx=(x(number)) cy=(y(self.first[number])) r="3" {}
                    text text-anchor="middle" x=(x(number)) y=(y(0.0) + 17.0) { (act.chapter.turns[1]) }
                }
                text text-anchor="middle" x=(left + width / 2.0) y=(y(0.0) + 34.0) { (capital(words.board.turn_word())) }
            }
        }
    }
}
