//! `sandtable study`.

use super::progress;
use super::spreadsheet::{Sheet, text_cell};
use super::tournament::shard;
use crate::failure::Failure;
use crate::output::{Output, columns};
use crate::output_file::Replace;
use crate::report::{self, cell_rows, effect_rows, share_rows};
use clap::value_parser;
use sandtable_engine::Error;
use sandtable_engine::files::holds_something;
use sandtable_eval::study::{Findings, Mean, Shard, Study};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each spreadsheet's name, and its first columns.
const SHEETS: [(&str, &str); 5] = [
    (
        "cells.csv",
        "cell,first_side,games,forfeits,score,score_low,score_high,lead,lead_low,lead_high",
    ),
    (
        "effects.csv",
        "factor,level,against,within,score,score_low,score_high,lead,lead_low,lead_high",
    ),
    ("losses.csv", "cell,side,cause,lost,lost_low,lost_high"),
    ("shares.csv", "of,factor,share,share_low,share_high"),
    ("probes.csv", "cell,value,figure,figure_low,figure_high"),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The study, as TOML
    file: PathBuf,
    /// Write the report and the CSV files here [default: NAME-results, in this folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The games in each cell of the grid, in place of the file's number
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=1_000_000))]
    games: Option<u32>,
    /// Play only share I of N, and write it to the folder as shard-I-of-N.json
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<[u32; 2]>,
    /// Play nothing, and report on these shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    merge: Vec<PathBuf>,
    /// Merge them although a bot's files are not those that played them
    #[arg(long, requires = "merge")]
    allow_changed_players: bool,
    #[command(flatten)]
    replace: Replace,
}

fn figures(means: &[Mean]) -> impl Iterator<Item = String> {
    means
        .iter()
        .flat_map(|mean| [mean.mean, mean.low, mean.high])
        .map(|figure| format!("{figure:.4}"))
}

/// The rows of each of the [`SHEETS`], with the levels of the factors where a row is a cell's.
fn rows(findings: &Findings) -> [Vec<Vec<String>>; 5] {
    let [mut cells, mut effects, mut losses, mut shares, mut probes] =
        SHEETS.map(|(_, columns)| vec![Vec::from_iter(columns.split(',').map(String::from))]);
    for heading in [&mut cells[0], &mut losses[0]] {
        heading.extend(findings.factors.iter().map(|factor| text_cell(&factor.name)));
    }
    let measures = findings
        .measures
        .iter()
        .flat_map(|name| ["", "_low", "_high"].map(|end| text_cell(name) + end));
    effects[0].extend(measures.clone());
    let search =
        findings.search.iter().flat_map(|_| ["value", "value_found", "value_low", "value_high"]);
    cells[0].extend(measures.chain(search.map(String::from)));
    // A level that is a number stays one, even below zero.
    let level = |name: &str| {
        if name.parse::<f64>().is_ok_and(f64::is_finite) { name.into() } else { text_cell(name) }
    };
    for (number, cell) in (1_u32..).zip(&findings.cells) {
        let levels = || cell.levels.iter().map(|name| level(name));
        let start = [
            number.to_string(),
            text_cell(&cell.sides[0]),
            findings.games.to_string(),
            cell.forfeits.to_string(),
        ];
        let crossing = cell.crossing.iter().flat_map(|it| {
            let [low, high] =
                [it.low, it.high].map(|end| end.map_or(String::new(), |end| end.to_string()));
            [it.value.to_string(), it.found.to_string(), low, high]
        });
        let row = start
            .into_iter()
            .chain(figures(&[cell.score, cell.lead]))
            .chain(levels())
            .collect::<Vec<_>>();
        cells.push(row.into_iter().chain(figures(&cell.measures)).chain(crossing).collect());
        for &(value, figure) in cell.crossing.iter().flat_map(|it| &it.probes) {
            probes.push(
                [number.to_string(), value.to_string()]
                    .into_iter()
                    .chain(figures(&[figure]))
                    .collect(),
            );
        }
        for loss in &cell.losses {
            let start = [number.to_string(), text_cell(&loss.side), text_cell(&loss.cause)];
            losses
                .push(start.into_iter().chain(figures(&[loss.strength])).chain(levels()).collect());
        }
    }
    for effect in &findings.effects {
        let start = [
            text_cell(&effect.factor),
            level(&effect.level),
            level(&effect.against),
            level(effect.within.as_deref().unwrap_or_default()),
        ];
        effects.push(
            start
                .into_iter()
                .chain(figures(&[effect.score, effect.lead]))
                .chain(figures(&effect.measures))
                .collect(),
        );
    }
    for it in &findings.shares {
        let start = [&it.of, it.factor.as_deref().unwrap_or_default()].map(text_cell);
        shares.push(start.into_iter().chain(figures(&[it.share])).collect());
    }
    [cells, effects, losses, shares, probes]
}

/// Plays a shard, or what is left of it if an earlier run was stopped. The journal stays until `keep` has done.
fn play<T>(
    study: &Study,
    shard: [u32; 2],
    folder: &Path,
    keep: impl FnOnce(Shard) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let journal = study.journal_in(folder, shard);
    let bar = progress((!study.is_a_search()).then(|| study.games() / u64::from(shard[1])));
    let played = study.resume(shard, Some(&journal), &Arc::default(), || bar.inc(1));
    drop(bar);
    let kept = played.map_err(Failure::from).and_then(keep);
    if kept.is_ok() || !holds_something(&journal) {
        let _ = std::fs::remove_file(journal);
    }
    kept
}

pub(crate) fn run(args: Args, out: &mut Output) -> Result<(), Failure> {
    let study = Study::open(&args.file)?;
    let study = args.games.into_iter().fold(study, Study::games_each);
    let usual = || {
        format!("{}-results", args.file.file_stem().unwrap_or_default().to_string_lossy()).into()
    };
    let folder = args.out.clone().unwrap_or_else(usual);
    std::fs::create_dir_all(&folder).map_err(|error| Error::Write(folder.clone(), error))?;
    if let Some(shard) = args.shard {
        let path = folder.join(format!("shard-{}-of-{}.json", shard[0], shard[1]));
        let target = args.replace.vacant(&path)?;
        play(&study, shard, &folder, |played| {
            target.write(|to| Ok(serde_json::to_writer(to, &played).map_err(std::io::Error::from)?))
        })?;
        return out.result(&json!({ "file": path.to_string_lossy() }), || {
            format!("Wrote {}.", path.display())
        });
    }
    let target = if args.merge.is_empty() { Replace::vacant } else { Replace::target };
    let page = target(args.replace, &folder.join("report.html"))?;
    let sheets = SHEETS.map(|(name, _)| target(args.replace, &folder.join(name)));
    let sheets: Vec<_> = sheets.into_iter().collect::<Result<_, _>>()?;
    let write = |findings: Findings| {
        page.write_bytes(report::study(&findings))?;
        // The last two are only for samples, and for a search.
        for (number, (target, rows)) in sheets.iter().zip(rows(&findings)).enumerate() {
            if number < 3 || rows.len() > 1 {
                target.write(|to| {
                    let mut sheet = Sheet::new(to);
                    rows.iter().try_for_each(|row| sheet.row(row))?;
                    sheet.finish()
                })?;
            }
        }
        Ok(findings)
    };
    let findings = if args.merge.is_empty() {
        play(&study, [1, 1], &folder, |whole| write(study.merge_changed_players(vec![whole])?))?
    } else {
        let merge =
            if args.allow_changed_players { Study::merge_changed_players } else { Study::merge };
        write(merge(
            &study,
            args.merge.iter().map(|path| Shard::open(path)).collect::<Result<_, _>>()?,
        )?)?
    };
    out.result(&findings, || {
        let first =
            if findings.shares.is_empty() { cell_rows(&findings) } else { share_rows(&findings) };
        let tables = [first, effect_rows(&findings)].into_iter().filter(|rows| rows.len() > 1);
        let tables: Vec<_> = tables.map(|rows| columns(&rows)).collect();
        format!(
            "{}\n\n{}\n\nThe report and the CSV files are in {}.",
            findings.title,
            tables.join("\n\n"),
            folder.display()
        )
    })
}
