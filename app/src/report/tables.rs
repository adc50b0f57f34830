//! The tables that the terminal and the reports both show. The first row of each is its heading.

use sandtable_eval::Report;
use sandtable_eval::stats::{Model, Sprt, Standings, Verdict};
use sandtable_eval::study::{Crossing, Findings, Mean};

type Rows = Vec<Vec<String>>;

fn under<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Rows {
    [heading.map(String::from)].into_iter().chain(rows).map(Vec::from).collect()
}

/// `0.61 (0.55 to 0.67)`, with more `places` if the ends would look alike.
pub(crate) fn interval(Mean { mean, low, high, .. }: Mean, places: usize) -> String {
    let places =
        (places..12).find(|&places| high - low >= 0.1_f64.powi(places as i32)).unwrap_or(places);
    format!("{mean:.places$} ({low:.places$} to {high:.places$})")
}

fn elo(elo: f64) -> String {
    format!("{:+}", elo.round() as i64)
}

pub(crate) fn pairing_rows(report: &Report) -> Rows {
    let rows = report.pairings.iter().map(|pairing| {
        [
            pairing.scenario.clone(),
            pairing.a.clone(),
            pairing.b.clone(),
            pairing.pairs.to_string(),
            format!("{:.3}", pairing.score),
            format!("{:.3} to {:.3}", pairing.low, pairing.high),
            pairing.score_by_side.map(|score| format!("{score:.2}")).join(" / "),
            pairing.side_wins.map(|share| format!("{:.0}%", 100.0 * share)).join(" / "),
        ]
    });
    under(
        [
            "scenario",
            "a",
            "b",
            "pairs",
            "a scores",
            "95% interval",
            "a as 1st / 2nd",
            "1st / 2nd side wins",
        ],
        rows,
    )
}

pub(crate) fn rating_rows(standings: &Standings) -> Rows {
    let rows = standings.ratings.iter().map(|rating| {
        let (range, share) =
            (format!("{} to {}", elo(rating.low), elo(rating.high)), rating.equilibrium);
        let share = share.map_or(String::new(), |share| format!("{:.0}%", 100.0 * share));
        [
            rating.agent.clone(),
            elo(rating.elo),
            range,
            rating.games.to_string(),
            if standings.connected { share } else { rating.group.to_string() },
        ]
    });
    let mixed = standings.ratings.iter().any(|rating| rating.equilibrium.is_some());
    let last = if !standings.connected {
        "group"
    } else if mixed {
        "equilibrium mix"
    } else {
        ""
    };
    under(["agent", "Elo", "95% interval", "games", last], rows)
}

pub(crate) fn cross_rows(standings: &Standings) -> Rows {
    let heading = ["its score against".into()]
        .into_iter()
        .chain((1..=standings.ratings.len()).map(|number| number.to_string()));
    let rows = (1..).zip(&standings.ratings).map(|(number, rating)| {
        let scores = rating
            .scores
            .iter()
            .map(|score| score.map_or("–".into(), |score| format!("{score:.2}")));
        [format!("{number}. {}", rating.agent)].into_iter().chain(scores).collect()
    });
    [heading.collect()].into_iter().chain(rows).collect()
}

pub(crate) fn advantage_rows(standings: &Standings) -> Rows {
    let rows = standings.advantages.iter().map(|one| {
        [one.scenario.clone(), elo(one.elo), format!("{} to {}", elo(one.low), elo(one.high))]
    });
    under(["scenario", "first side's advantage", "95% interval"], rows)
}

/// What a reader must know before trusting the figures.
pub(crate) fn warnings(standings: &Standings, report: Option<&Report>) -> Vec<String> {
    let apart =
        "The agents are not all connected by games, so ratings compare only within a group.";
    let part = "These are not all the tournament's games: it is one shard, or was cut short.";
    let pairings = report.iter().flat_map(|report| &report.pairings);
    let forfeits = pairings.filter_map(|pairing| {
        Some(format!(
            "The first forfeit on {}, by {}",
            pairing.scenario,
            pairing.first_forfeit.as_ref()?
        ))
    });
    let general =
        [(!standings.connected, apart), (report.is_some_and(|report| !report.complete), part)];
    general
        .into_iter()
        .filter(|&(holds, _)| holds)
        .map(|(_, line)| line.into())
        .chain(forfeits.take(10))
        .collect()
}

/// What a search found, such as `14 (12 to 17)`.
fn crossing(it: &Crossing) -> String {
    let end = |end: Option<f64>| end.map_or("?".into(), |end| end.to_string());
    match it.found {
        true => format!("{} ({} to {})", it.value, end(it.low), end(it.high)),
        false => format!("none; nearest at {}", it.value),
    }
}

fn measured(means: &[Mean]) -> impl Iterator<Item = String> {
    means.iter().map(|&mean| interval(mean, 2))
}

pub(crate) fn cell_rows(findings: &Findings) -> Rows {
    let forfeits = findings.cells.iter().any(|cell| cell.forfeits > 0);
    let factors =
        findings.factors.iter().map(|factor| &*factor.name).chain(findings.search.as_deref());
    let figures = ["first side", "its score", "its lead in points"]
        .into_iter()
        .chain(findings.measures.iter().map(String::as_str));
    let heading = factors.chain(figures).chain(forfeits.then_some("forfeits")).map(String::from);
    let rows = findings.cells.iter().map(|cell| {
        let levels = cell.levels.iter().cloned().chain(cell.crossing.as_ref().map(crossing));
        let figures = [cell.sides[0].clone(), interval(cell.score, 3), interval(cell.lead, 1)];
        levels
            .chain(figures)
            .chain(measured(&cell.measures))
            .chain(forfeits.then(|| cell.forfeits.to_string()))
            .collect()
    });
    [heading.collect()].into_iter().chain(rows).collect()
}

pub(crate) fn effect_rows(findings: &Findings) -> Rows {
    let heading = ["factor", "change", "within", "effect on the first side's score", "on its lead"]
        .map(String::from);
    let heading =
        heading.into_iter().chain(findings.measures.iter().map(|name| format!("on {name}")));
    let rows = findings.effects.iter().map(|effect| {
        let start = [
            effect.factor.clone(),
            format!("{} → {}", effect.against, effect.level),
            effect.within.clone().unwrap_or("all".into()),
            interval(effect.score, 3),
            interval(effect.lead, 1),
        ];
        start.into_iter().chain(measured(&effect.measures)).collect()
    });
    [heading.collect()].into_iter().chain(rows).collect()
}

/// A row for each factor, and a column for each figure.
pub(crate) fn share_rows(findings: &Findings) -> Rows {
    let figures = Vec::from_iter(findings.shares.chunk_by(|a, b| a.of == b.of));
    let heading = ["share of the variance".into()]
        .into_iter()
        .chain(figures.iter().map(|it| format!("of {}", it[0].of)));
    let rows = figures.first().into_iter().copied().flatten().enumerate().map(|(number, share)| {
        let name = share.factor.clone().unwrap_or("luck, and factors together".into());
        [name].into_iter().chain(figures.iter().map(|it| interval(it[number].share, 2))).collect()
    });
    [heading.collect()].into_iter().chain(rows).collect()
}

/// How a sequential test stands, in a sentence.
pub(crate) fn verdict(test: &Sprt, llr: f64) -> String {
    let ([lower, upper], Sprt { elo0, elo1, .. }) = (test.limits(), test);
    let finding = match test.verdict(llr) {
        Verdict::H0 => format!("H0 is accepted: the lead is {elo0} rather than {elo1}"),
        Verdict::H1 => format!("H1 is accepted: the lead is {elo1} rather than {elo0}"),
        _ => format!("{elo0} against {elo1} is undecided"),
    };
    let scale = if test.model == Model::Normalized { "normalized " } else { "" };
    format!("LLR {llr:.2} ({lower:.2}, {upper:.2}). {finding}, in {scale}Elo.")
}
