//! Settings that several commands share, and that a tournament's file may give in place of flags.

use crate::failure::Failure;
use sandtable_eval::bot::Limits;
use sandtable_eval::stats::{Model, Sprt};
use serde::Deserialize;
use std::time::Duration;

const LONGEST_SECONDS: f64 = 86_400.0;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct BotLimits {
    /// The seconds that an external bot has for each decision [default: 10]
    #[arg(long, value_name = "SECONDS")]
    pub(super) time_limit: Option<f64>,
    /// The seconds that it has on top of that for its first, to start up [default: 0]
    #[arg(long, value_name = "SECONDS")]
    pub(super) start_limit: Option<f64>,
}

impl BotLimits {
    pub(crate) fn limits(self) -> Result<Limits, Failure> {
        let read = |seconds: Option<f64>, least, usual| match seconds {
            None => Ok(usual),
            Some(seconds) if (least..=LONGEST_SECONDS).contains(&seconds) => {
                Ok(Duration::from_secs_f64(seconds))
            }
            Some(_) => Err(Failure::BadInput(format!(
                "that time limit must be from {least} to {LONGEST_SECONDS} seconds"
            ))),
        };
        let usual = Limits::default();
        Ok(Limits::new(
            read(self.time_limit, 0.001, usual.decision)?,
            read(self.start_limit, 0.0, usual.start)?,
        ))
    }
}

#[derive(Clone, Copy, Deserialize, clap::ValueEnum)]
#[serde(try_from = "String")]
pub(super) enum Scale {
    /// Ordinary Elo
    Logistic,
    /// Elo in units of the scores' spread, as chess testers use
    #[value(alias = "normalised")]
    Normalized,
}

/// A file spells it as freely as the flag does.
impl TryFrom<String> for Scale {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        clap::ValueEnum::from_str(name.trim(), true)
            .map_err(|_| "`model` is `logistic` or `normalized`")
    }
}

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Test {
    /// A sequential test of whether the first agent leads by ELO1 rather than by ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = numbers::<f64, 2>)]
    pub(super) sprt: Option<[f64; 2]>,
    /// The scale of those bounds [default: logistic]
    #[arg(long, ignore_case = true)]
    pub(super) model: Option<Scale>,
    /// The chance of accepting ELO1 when ELO0 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    pub(super) alpha: Option<f64>,
    /// The chance of accepting ELO0 when ELO1 is true [default: 0.05]
    #[arg(long, value_name = "P")]
    pub(super) beta: Option<f64>,
}

impl Test {
    pub(super) fn sprt(self) -> Result<Option<Sprt>, Failure> {
        if self.sprt.is_none() && self.alpha.or(self.beta).is_some() {
            return Err(Failure::BadInput(
                "`alpha` and `beta` belong to a test: give `sprt` too".into(),
            ));
        }
        let model = if matches!(self.model, Some(Scale::Normalized)) {
            Model::Normalized
        } else {
            Model::Logistic
        };
        let test = |[elo0, elo1]: [f64; 2]| {
            let test = Sprt::new(elo0, elo1, model)?;
            test.errors(self.alpha.unwrap_or(test.alpha), self.beta.unwrap_or(test.beta))
        };
        self.sprt.map(test).transpose().map_err(|why| Failure::BadInput(why.into()))
    }
}

/// A seed, which may have `_` among its digits, as a CSV writes it.
pub(crate) fn seed(text: &str) -> Result<u64, String> {
    let digits = text.trim().replace('_', "");
    digits.parse().map_err(|_| match digits.parse::<f64>() {
        Ok(number) if number > 1e15 && digits.contains(['e', 'E']) => {
            "a spreadsheet has rounded this seed; take it from a fresh `sandtable export`".into()
        }
        _ => format!("a seed is a whole number from 0 to {}", u64::MAX),
    })
}

/// Exactly `N` numbers, with commas between them.
pub(super) fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let each: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    each.and_then(|each| each.try_into().ok())
        .ok_or(format!("give {N} numbers, with commas between them"))
}
