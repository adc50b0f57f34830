//! Orders as a player types them. Words are read once, into a gesture.

use super::{Battle, Commanding, Order, Verb};
use crate::geometry::{Distance, Facing, Path, Point, Scale};
use crate::{Gesture, Presence, Takes, UnitId, Usage, names};

/// Words that make an order read well and change nothing.
const FILLERS: [&str; 8] = ["to", "at", "in", "on", "order", "inches", "inch", "mm"];

/// A length in the measure that is in use.
fn typed_length(word: &str) -> Option<Distance> {
    Scale::in_use().measure.read(word)
}

/// `X Y [via X Y]`, a list of points, or `INCHES WAY`.
fn path(
    start: Point,
    words: &[&str],
    way: impl Fn(&[&str]) -> Result<Facing, String>,
) -> Result<Path, String> {
    let usage = || "say where, as `20,14` or `6 north`".to_owned();
    let (first, rest) = words.split_first().ok_or_else(usage)?;
    let length = typed_length(first).ok_or_else(usage)?;
    if rest.first().is_some_and(|word| typed_length(word).is_none()) {
        if length < Distance::ZERO {
            return Err("a distance cannot be less than nothing".into());
        }
        // Rounding must not carry a full move past its allowance.
        let far = start + way(rest)?.offset(Distance::ZERO, Distance::inches(500));
        return Ok(Path::to(start.toward(far, length)));
    }
    let numbers: Option<Vec<_>> =
        words.iter().filter(|&&word| word != "via").map(|word| typed_length(word)).collect();
    let numbers = numbers.filter(|numbers| numbers.len() % 2 == 0).ok_or_else(usage)?;
    let mut points: Vec<_> =
        numbers.chunks(2).map(|pair| Point::new(pair[0].0, pair[1].0)).collect();
    if words.contains(&"via") {
        points.rotate_left(1);
    }
    Ok(Path::try_from(points)?)
}

/// Removes a number from the end.
fn take_count(words: &mut Vec<&str>) -> Result<Option<u8>, String> {
    let number = words.pop_if(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
    number
        .map(|word| word.parse().map_err(|_| format!("`{word}` is not a whole number up to 255")))
        .transpose()
}

impl<R: Commanding> Battle<R> {
    /// How to type orders.
    pub(super) fn help(&self) -> String {
        let usages = R::VERBS.iter().map(|verb| verb.usage);
        let usages = usages.filter(|it| !it.pattern.is_empty() && R::has_verb(self, it.words[0]));
        let lines = usages.map(|Usage { pattern, about, .. }| match pattern.len() {
            ..36 => format!("{pattern:36}{about}\n"),
            _ => format!("{pattern}\n{:36}{about}\n", ""),
        });
        format!(
            "{}{}WAY is a compass point, degrees from north, or a unit to look toward.",
            lines.collect::<String>(),
            R::help(self)
        )
    }

    pub(super) fn parse(&self, unit: UnitId, text: &str) -> Result<Order<R>, String> {
        self.judge_command(Some(unit)).map_err(|refusal| refusal.to_string())?;
        let (verb, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let (usage, board) = (Verb::<R>::named(verb)?.usage, &self.fixed.board);
        let mut gesture = Gesture::new(usage.words[0]);
        let about_a_unit =
            matches!(usage.takes, Takes::Unit | Takes::UnitFormed | Takes::UnitOrPlace);
        // A name may hold any word, so it is tried whole first.
        if let Some(target) = board.unit(rest).ok().filter(|_| about_a_unit) {
            return self.compose(unit, &gesture.at(target));
        }
        let plain = rest.to_lowercase().replace([',', '(', ')'], " ");
        let mut words =
            Vec::from_iter(plain.split_whitespace().filter(|word| !FILLERS.contains(word)));
        let admitted =
            |word: &str| if R::FACING { usage.admits(word) } else { usage.manners.contains(&word) };
        let words_given = words.len();
        gesture = gesture.how(words.extract_if(.., |word| admitted(word)));
        if usage.counts && board.unit(&words.join(" ")).is_err() {
            gesture.count = take_count(&mut words)?;
        }
        let look = match usage.takes {
            Takes::Bearing => Some(std::mem::take(&mut words)),
            Takes::Place | Takes::UnitOrPlace | Takes::Stance => {
                let at = words.iter().position(|word| ["facing", "face"].contains(word));
                at.map(|at| words.split_off(at).split_off(1))
            }
            _ => None,
        };
        let (text, start) = (words.join(" "), R::origin(self, unit).unwrap_or(self.centre(unit)));
        match usage.takes {
            Takes::Stance | Takes::Bearing if words_given == 0 => gesture.way().map(drop)?,
            Takes::Name => gesture.name = if usage.counts { text } else { rest.into() },
            _ if words.is_empty() => {}
            Takes::Stance => return Err(format!("`{text}` is not a formation")),
            Takes::Nothing => return Err(format!("`{text}` does not belong in that order")),
            Takes::Unit | Takes::UnitFormed => {
                gesture.target = Some(board.unit(&text).map_err(|error| error.to_string())?)
            }
            _ => gesture.path = Some(self.read_path(unit, start, &words)?),
        }
        let end = gesture.path.map_or(self.centre(unit), |path| path.end());
        gesture.facing = look.map(|look| self.read_bearing(unit, end, &look)).transpose()?;
        self.compose(unit, &gesture)
    }

    fn read_path(&self, unit: UnitId, start: Point, words: &[&str]) -> Result<Path, String> {
        let bare = |name: &str| names::fold(name).trim_start_matches("the-").to_owned();
        let objectives =
            self.fixed.board.fought_for().map(|(_, objective)| (&*objective.name, objective.at));
        let mut places =
            objectives.chain(R::landmarks(self).into_iter().map(|(name, at)| (name as &str, at)));
        match places.find(|(name, _)| bare(name) == bare(&words.join(" "))) {
            Some((_, at)) => Ok(Path::to(at)),
            None => path(start, words, |words| match self.state[unit].presence {
                Presence::Waiting => Err("it is not on the table yet, so give a point: X,Y".into()),
                _ => self.read_bearing(unit, start, words),
            }),
        }
    }

    /// A compass point, a number of degrees, or the bearing of a unit whose place is known.
    fn read_bearing(&self, unit: UnitId, from: Point, words: &[&str]) -> Result<Facing, String> {
        let text = words.join(" ");
        let known = |&other: &UnitId| {
            let body = &self.state[other];
            body.on_table()
                || self.is_target(body)
                || (body.is_hidden() && self.side(other) == self.side(unit))
        };
        let toward = self
            .fixed
            .board
            .unit(&text)
            .ok()
            .filter(known)
            .map(|other| Facing::between(from, self.centre(other)));
        Facing::parse(&text).or(toward).ok_or_else(|| {
            format!("`{text}` is not a compass point, a number of degrees or a unit on the table")
        })
    }
}
