//! Plots, as inline SVG.

use maud::{Markup, html};

const WIDTH: f64 = 760.0;
const ROW: f64 = 20.0;
/// Of a longer label, the end is cut off. The tables have it whole.
const LONGEST_LABEL: usize = 52;
/// These stay apart for readers who confuse red and green.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// A value with its interval.
pub(super) type Figure = [f64; 3];

/// Takes values from `low` to `high` onto the pixels from `from` to `to`.
struct Axis {
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let (low, high) = values
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let margin = (0.04 * (high - low)).max(0.01);
        Self { low: low - margin, high: high + margin, from, to }
    }

    fn at(&self, value: f64) -> f64 {
        (self.from + (self.to - self.from) * (value - self.low) / (self.high - self.low)).round()
    }

    /// Round numbers, each with its place.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let rough = (self.high - self.low) / 7.0;
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|times| times * power)
            .find(|&step| step >= rough)
            .unwrap_or(rough);
        let places = (-step.log10().floor()).max(0.0) as usize;
        ((self.low / step).ceil() as i64..=(self.high / step).floor() as i64).map(move |tick| {
            let value = tick as f64 * step;
            (self.at(value), format!("{value:.places$}"))
        })
    }
}

fn shortened(label: &str) -> String {
    let start: String = label.chars().take(LONGEST_LABEL).collect();
    if start.len() < label.len() { start + "…" } else { start }
}

fn figure(height: f64, about: &str, body: Markup) -> Markup {
    html! {
        svg.plot viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(about) { (body) }
    }
}

/// A straight line.
fn rule(class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Markup {
    html! { path.(class) d=(format!("M{x1} {y1}L{x2} {y2}")) {} }
}

/// A dot and a bar for each row, with a line at the value that would mean no difference.
pub(super) fn intervals(about: &str, rows: &[(String, Figure)], neutral: f64) -> Markup {
    let Some(longest) = rows.iter().map(|(label, _)| shortened(label).chars().count()).max() else {
        return Markup::default();
    };
    let (left, bottom) = (16.0 + 6.4 * longest as f64, ROW * rows.len() as f64 + 6.0);
    let axis =
        Axis::new(rows.iter().flat_map(|(_, figure)| *figure).chain([neutral]), left, WIDTH - 20.0);
    let body = html! {
        @for (x, name) in axis.ticks() {
            (rule("grid", [x, 0.0], [x, bottom]))
            text.middle x=(x) y=(bottom + 12.0) { (name) }
        }
        (rule("neutral", [axis.at(neutral), 0.0], [axis.at(neutral), bottom]))
        @for (row, (label, figure)) in rows.iter().enumerate() {
            @let [x, low, high] = figure.map(|value| axis.at(value));
            @let y = ROW * (row as f64 + 0.6);
            text.end x=(left - 8.0) y=(y) { (shortened(label)) }
            (rule("bar", [low, y], [high, y]))
            circle cx=(x) cy=(y) r="4" {}
        }
        text.middle x=(left.midpoint(WIDTH)) y=(bottom + 30.0) { (about) }
    };
    figure(bottom + 42.0, about, body)
}

pub(super) struct Series {
    pub(super) name: String,
    pub(super) points: Vec<(f64, Figure)>,
}

/// Lines with their intervals as bands. `marks` names the places along the bottom, if they are not
/// numbers, and `levels` are drawn across.
pub(super) fn lines(
    [across, up]: [&str; 2],
    series: &[Series],
    marks: &[String],
    levels: &[f64],
) -> Markup {
    let points = || series.iter().flat_map(|series| &series.points);
    if points().next().is_none() {
        return Markup::default();
    }
    let right = if series.len() > 1 { WIDTH - 190.0 } else { WIDTH - 30.0 };
    let x = Axis::new(points().map(|point| point.0), 60.0, right);
    let y =
        Axis::new(points().flat_map(|point| point.1).chain(levels.iter().copied()), 290.0, 22.0);
    let named = (0..).zip(marks).map(|(place, name)| (x.at(f64::from(place)), shortened(name)));
    let along = |series: &Series, part: usize| {
        let points = series.points.iter();
        Vec::from_iter(points.map(|point| format!("{},{} ", x.at(point.0), y.at(point.1[part]))))
    };
    let stroke = |number: usize, points: String| {
        html! {
            polyline stroke=(COLOURS[number % COLOURS.len()]) points=(points)
                stroke-dasharray=(["none", "8 3", "3 3"][number % 3]) {}
        }
    };
    let body = html! {
        text x="4" y="9" { (up) }
        text.middle x=(right.midpoint(60.0)) y="326" { (across) }
        @for (at, name) in y.ticks() {
            (rule("grid", [60.0, at], [right, at]))
            text.end x="54" y=(at) { (name) }
        }
        @for (at, name) in named.chain(x.ticks().filter(|_| marks.is_empty())) {
            (rule("grid", [at, 22.0], [at, 290.0]))
            text.middle x=(at) y="304" { (name) }
        }
        @for &level in levels { (rule("neutral", [60.0, y.at(level)], [right, y.at(level)])) }
        @for (number, one) in series.iter().enumerate() {
            @let band = along(one, 1).into_iter().chain(along(one, 2).into_iter().rev());
            polygon.band fill=(COLOURS[number % COLOURS.len()]) points=(String::from_iter(band)) {}
            (stroke(number, along(one, 0).concat()))
            @if series.len() > 1 {
                @let key = 30 + 18 * number;
                (stroke(number, format!("{},{key} {},{key}", right + 12.0, right + 36.0)))
                text x=(right + 42.0) y=(key) { (String::from_iter(one.name.chars().take(24))) }
            }
        }
    };
    figure(336.0, up, body)
}
