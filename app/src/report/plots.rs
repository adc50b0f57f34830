//! Plots, as inline SVG.

use crate::drawing::Text;
use std::fmt::Write;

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

fn figure(height: f64, about: &str, body: &str) -> String {
    format!(
        r#"<svg class="plot" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{}">{body}</svg>"#,
        Text(about)
    )
}

/// A dot and a bar for each row, with a line at the value that would mean no difference.
pub(super) fn intervals(about: &str, rows: &[(String, Figure)], neutral: f64) -> String {
    let Some(longest) = rows.iter().map(|(label, _)| shortened(label).chars().count()).max() else {
        return String::new();
    };
    let (left, bottom) = (16.0 + 6.4 * longest as f64, ROW * rows.len() as f64 + 6.0);
    let axis =
        Axis::new(rows.iter().flat_map(|(_, figure)| *figure).chain([neutral]), left, WIDTH - 20.0);
    let mut svg = String::new();
    for (x, name) in axis.ticks() {
        let _ = write!(
            svg,
            r#"<path class="grid" d="M{x} 0V{bottom}"/><text class="middle" x="{x}" y="{}">{name}</text>"#,
            bottom + 12.0
        );
    }
    let _ = write!(svg, r#"<path class="neutral" d="M{} 0V{bottom}"/>"#, axis.at(neutral));
    for (row, (label, figure)) in rows.iter().enumerate() {
        let ([x, low, high], y) = (figure.map(|value| axis.at(value)), ROW * (row as f64 + 0.6));
        let _ = write!(
            svg,
            r#"<text class="end" x="{}" y="{y}">{}</text><path class="bar" d="M{low} {y}H{high}"/><circle cx="{x}" cy="{y}" r="4"/>"#,
            left - 8.0,
            Text(&shortened(label))
        );
    }
    let _ = write!(
        svg,
        r#"<text class="middle" x="{}" y="{}">{}</text>"#,
        left.midpoint(WIDTH),
        bottom + 30.0,
        Text(about)
    );
    figure(bottom + 42.0, about, &svg)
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
) -> String {
    let points = || series.iter().flat_map(|series| &series.points);
    if points().next().is_none() {
        return String::new();
    }
    let right = if series.len() > 1 { WIDTH - 190.0 } else { WIDTH - 30.0 };
    let x = Axis::new(points().map(|point| point.0), 60.0, right);
    let y =
        Axis::new(points().flat_map(|point| point.1).chain(levels.iter().copied()), 290.0, 22.0);
    let mut svg = format!(
        r#"<text x="4" y="9">{}</text><text class="middle" x="{}" y="326">{}</text>"#,
        Text(up),
        right.midpoint(60.0),
        Text(across)
    );
    for (at, name) in y.ticks() {
        let _ = write!(
            svg,
            r#"<path class="grid" d="M60 {at}H{right}"/><text class="end" x="54" y="{at}">{name}</text>"#
        );
    }
    let named = (0..).zip(marks).map(|(place, name)| (x.at(f64::from(place)), shortened(name)));
    for (at, name) in named.chain(x.ticks().filter(|_| marks.is_empty())) {
        let _ = write!(
            svg,
            r#"<path class="grid" d="M{at} 22V290"/><text class="middle" x="{at}" y="304">{}</text>"#,
            Text(&name)
        );
    }
    for &level in levels {
        let _ = write!(svg, r#"<path class="neutral" d="M60 {}H{right}"/>"#, y.at(level));
    }
    for (number, (series, colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let along = |part: usize| {
            Vec::from_iter(
                series
                    .points
                    .iter()
                    .map(|point| format!("{},{} ", x.at(point.0), y.at(point.1[part]))),
            )
        };
        let band: String = along(1).into_iter().chain(along(2).into_iter().rev()).collect();
        let style = format!(
            r#"stroke="{colour}" stroke-dasharray="{}""#,
            ["none", "8 3", "3 3"][number % 3]
        );
        let _ = write!(
            svg,
            r#"<polygon class="band" fill="{colour}" points="{band}"/><polyline {style} points="{}"/>"#,
            along(0).concat()
        );
        if right < WIDTH - 30.0 {
            let (key, name) = (30 + 18 * number, series.name.chars().take(24).collect::<String>());
            let _ = write!(
                svg,
                r#"<polyline {style} points="{},{key} {},{key}"/><text x="{}" y="{key}">{}</text>"#,
                right + 12.0,
                right + 36.0,
                right + 42.0,
                Text(&name)
            );
        }
    }
    figure(336.0, up, &svg)
}
