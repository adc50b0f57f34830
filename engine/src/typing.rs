//! The parts that typed orders share in every rule set: verbs, units, ways and paths.

use crate::geometry::{Distance, Facing, Path, Point};
use crate::{Board, UnitId, names};

/// Words that make an order read well and change nothing.
const FILLERS: [&str; 8] = ["to", "at", "in", "on", "order", "inches", "inch", "mm"];

/// What the first word means, and the rest of the order.
pub(crate) fn verb<'a, V>(
    text: &str,
    verbs: impl IntoIterator<Item = (&'a str, V)>,
) -> Result<(V, &str), String> {
    let (verb, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
    Ok((names::find("order", verb, verbs).map_err(|error| error.to_string())?, rest))
}

/// Text in lower case, with spaces for its commas and brackets.
pub(crate) fn plain(text: &str) -> String {
    text.to_lowercase().replace([',', '(', ')'], " ")
}

/// The words of [`plain`] text that matter.
pub(crate) fn words(plain: &str) -> Vec<&str> {
    plain.split_whitespace().filter(|word| !FILLERS.contains(word)).collect()
}

/// The unit that the `whole` text names or, failing that, some of its `words`.
pub(crate) fn unit(board: &Board, whole: &str, words: &[&str]) -> Result<UnitId, String> {
    board.unit(whole).or_else(|_| board.unit(&words.join(" "))).map_err(|error| error.to_string())
}

pub(crate) fn inches(word: &str) -> Option<Distance> {
    Distance::from_inches(word.trim_end_matches('"').parse().ok()?)
}

/// A compass point, a number of degrees, or the bearing of a unit whose `place` is known.
pub(crate) fn way(
    board: &Board,
    from: Point,
    words: &[&str],
    place: impl Fn(UnitId) -> Option<Point>,
) -> Result<Facing, String> {
    let text = words.join(" ");
    let toward = board.unit(&text).ok().and_then(place).map(|to| Facing::between(from, to));
    Facing::parse(&text).or(toward).ok_or_else(|| {
        format!("`{text}` is not a compass point, a number of degrees or a unit on the table")
    })
}

/// `X Y [via X Y]`, a list of points, or `INCHES WAY`.
pub(crate) fn path(
    start: Point,
    words: &[&str],
    way: impl Fn(&[&str]) -> Result<Facing, String>,
) -> Result<Path, String> {
    let usage = || "say where, as `20,14` or `6 north`".to_owned();
    let (first, rest) = words.split_first().ok_or_else(usage)?;
    let length = inches(first).ok_or_else(usage)?;
    if rest.first().is_some_and(|word| inches(word).is_none()) {
        if length < Distance::ZERO {
            return Err("a distance cannot be less than nothing".into());
        }
        // Rounding must not carry a full move past its allowance.
        let far = start + way(rest)?.offset(Distance::ZERO, Distance::inches(500));
        return Ok(Path::to(start.toward(far, length)));
    }
    let numbers: Option<Vec<_>> =
        words.iter().filter(|&&word| word != "via").map(|word| inches(word)).collect();
    let numbers = numbers.filter(|numbers| numbers.len() % 2 == 0).ok_or_else(usage)?;
    let mut points: Vec<_> =
        numbers.chunks(2).map(|pair| Point::new(pair[0].0, pair[1].0)).collect();
    if words.contains(&"via") {
        points.rotate_left(1);
    }
    Ok(Path::try_from(points)?)
}

/// The hiding place with this name, or with this mark on the map, such as `?3`.
pub(crate) fn hiding_place(board: &Board, text: &str) -> Result<u8, String> {
    let places = (0..).zip(&board.hiding_places);
    let marks = places.clone().map(|(number, _)| (format!("?{}", number + 1), number));
    let named = places.map(|(number, place)| (place.name.clone(), number));
    names::find("hiding place", text, named.chain(marks)).map_err(|error| error.to_string())
}
