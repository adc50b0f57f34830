//! The lines of a file, whatever ends them, and changes to stretches of it.

use std::ops::Range;

pub(super) type Span = Range<usize>;

const ENDS: [char; 2] = ['\r', '\n'];
const SPACES: [char; 2] = [' ', '\t'];

/// What takes the place of a stretch of text.
pub(super) struct Splice(pub(super) Span, pub(super) String);

impl Splice {
    pub(super) fn cut(span: Span) -> Self {
        Self(span, String::new())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Text<'a>(pub(super) &'a str);

impl<'a> Text<'a> {
    /// The same with line ends that TOML allows, and every other byte in its place.
    pub(super) fn readable(self) -> String {
        let pieces = self.0.split("\r\n").map(|piece| piece.replace('\r', "\n"));
        Vec::from_iter(pieces).join("\r\n")
    }

    pub(super) fn spliced(self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|splice| splice.0.start);
        let (mut text, mut done) = (String::new(), 0);
        for Splice(span, new) in splices {
            text.extend([&self.0[done..span.start.max(done)], &new]);
            done = span.end.max(done);
        }
        text + &self.0[done..]
    }

    pub(super) fn line_start(self, at: usize) -> usize {
        self.0[..at].rfind(ENDS).map_or(0, |end| end + 1)
    }

    pub(super) fn line_end(self, at: usize) -> usize {
        self.0[at..].find(ENDS).map_or(self.0.len(), |end| at + end)
    }

    /// What ends this line or, if nothing does, the one before.
    fn ending(self, at: usize) -> &'static str {
        let (before, after) = self.0.split_at(self.line_end(at));
        let before = &before[..self.line_start(before.len())];
        let is_here = |end: &&str| match after {
            "" => before.ends_with(end),
            _ => after.starts_with(end),
        };
        ["\r\n", "\r"].into_iter().find(is_here).unwrap_or("\n")
    }

    pub(super) fn indent(self, at: usize) -> &'a str {
        let line = &self.0[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches(SPACES).len()]
    }

    pub(super) fn is_one_line(self, span: Span) -> bool {
        !self.0[span].contains(ENDS)
    }

    /// Whether its lines hold nothing else but a comment.
    pub(super) fn is_alone(self, span: &Span) -> bool {
        let after = self.0[span.end..self.line_end(span.end)].trim_start();
        self.0[self.line_start(span.start)..span.start].trim().is_empty()
            && (after.is_empty() || after.starts_with('#'))
    }

    /// Where the comments begin that stand straight above the line of `at`, and below `floor`.
    pub(super) fn comments_above(self, at: usize, floor: usize) -> usize {
        let mut start = self.line_start(at);
        loop {
            let above = self.line_start(self.end_above(start));
            if above <= floor || !self.0[above..start].trim_start().starts_with('#') {
                return start;
            }
            start = above;
        }
    }

    /// The next thing that is neither space nor a comment.
    pub(super) fn next_token(self, mut at: usize) -> usize {
        loop {
            at = self.0.len() - self.0[at..].trim_start().len();
            if !self.0[at..].starts_with('#') {
                return at;
            }
            at = self.line_end(at);
        }
    }

    /// Puts `new` in the place of `span`, with the line ends that are in use there.
    pub(super) fn write(self, span: Span, new: &str) -> Splice {
        let new = match new.contains('\n') {
            true => new.replace('\n', self.ending(span.start)),
            false => new.into(),
        };
        Splice(span, new)
    }

    /// Adds lines under the one that holds `at`.
    pub(super) fn add_below(self, at: usize, lines: &str) -> Splice {
        let end = self.line_end(at);
        self.write(end..end, &format!("\n{lines}"))
    }

    /// Takes away every line that `span` touches.
    pub(super) fn cut_lines(self, span: Span) -> Splice {
        let (start, end) = (self.line_start(span.start), self.line_end(span.end));
        Splice::cut(match end == self.0.len() {
            true => self.end_above(start)..end,
            false => start..end + self.ending(end).len(),
        })
    }

    /// The same, with the empty line above them if there is one.
    pub(super) fn cut_paragraph(self, span: Span) -> Splice {
        let above = self.end_above(self.line_start(span.start));
        self.cut_lines(if self.line_start(above) == above { above } else { span.start }..span.end)
    }

    /// Where the words of the line before the one at `start` end.
    fn end_above(self, start: usize) -> usize {
        start.saturating_sub(if self.0[..start].ends_with("\r\n") { 2 } else { 1 })
    }
}
