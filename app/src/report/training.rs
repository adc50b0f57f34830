//! The learning curves of a run of training.

use super::layout::{page, section, table};
use super::plots::{Figure, Series, lines};
use maud::html;
use sandtable_training::{Generation, Match, Run};

/// A heading, and a row for each generation.
pub(crate) fn generation_rows(generations: &[Generation]) -> Vec<Vec<String>> {
    let result = |met: Match| format!("{:.3} ({:.2}–{:.2})", met.score, met.low, met.high);
    let row = |one: &Generation| {
        vec![
            one.number.to_string(),
            one.games.to_string(),
            format!("{:.3}", one.losses.policy),
            format!("{:.3}", one.losses.lead),
            one.against_best.map_or("imitation".into(), result),
            result(one.against_doctrine),
            if one.promoted { "yes" } else { "no" }.into(),
            format!("{:.0}", one.seconds.iter().sum::<f32>()),
        ]
    };
    let heading = [
        "generation",
        "games",
        "policy loss",
        "lead loss",
        "v best",
        "v doctrine",
        "promoted",
        "seconds",
    ];
    [heading.map(String::from).into()].into_iter().chain(generations.iter().map(row)).collect()
}

pub(crate) fn training(run: &Run) -> String {
    let series = |name: &str, figure: &dyn Fn(&Generation) -> Option<Figure>| {
        let points =
            run.generations().iter().filter_map(|one| Some((one.number.into(), figure(one)?)));
        Series { name: name.into(), points: points.collect() }
    };
    let (band, line) = (|met: Match| [met.score, met.low, met.high], |loss: f32| [loss.into(); 3]);
    let scores = [
        series("against doctrine", &|one| Some(band(one.against_doctrine))),
        series("against the best so far", &|one| one.against_best.map(band)),
    ];
    let values = [
        series("lead", &|one| Some(line(one.losses.lead))),
        series("result", &|one| Some(line(one.losses.score))),
        series("plans", &|one| Some(line(one.losses.plans))),
    ];
    let policy = [series("policy", &|one| (!one.imitation).then(|| line(one.losses.policy)))];
    let spent = run.generations().iter().scan(0.0, |minutes, one| {
        *minutes += f64::from(one.processor_seconds.unwrap_or(one.seconds.iter().sum())) / 60.0;
        Some((*minutes, band(one.against_doctrine)))
    });
    let by_compute = [Series { name: "against doctrine".into(), points: spent.collect() }];
    let parts = [
        section(
            "Strength",
            "Each generation's network, with no search. The bands are 95% intervals.",
            &[
                lines(["generation", "score"], &scores, &[], &[0.5]),
                lines(["core-minutes", "score"], &by_compute, &[], &[0.5]),
            ],
        ),
        section(
            "Losses",
            "Most of each is the dice, and the samples change as play does, so they soon level off.",
            &[
                lines(["generation", "value loss"], &values, &[], &[]),
                lines(["generation", "policy loss"], &policy, &[], &[]),
            ],
        ),
        table(&generation_rows(run.generations())),
    ];
    page(&format!("Training for {}", run.plan().rules), html! { @for part in parts { (part) } })
}
