//! Reading an agent's name: `name` or `name:key=value,key=value`.

use super::settings::{self, OF_COMMANDER, OF_MCTS, OF_POLICY, OF_ZERO, Settings};
use super::{KINDS, Kind, Open, Spec, SpecError};
use crate::doctrine::{BUILT_IN, Style};
use sandtable_engine::Source;
use sandtable_engine::names::{self, UnknownName};
use sandtable_engine::plan::Plan;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

impl Spec {
    /// Reads a name that is in a file in `folder`. A plan is looked for there first.
    pub fn read_in(text: &str, folder: &Path) -> Result<Self, SpecError> {
        Self::read(text, &|path| {
            let beside = Some(folder.join(path)).filter(|beside| beside.exists() || !path.exists());
            Source::read(beside.as_deref().unwrap_or(path), Plan::MAX_MEGABYTES)
        })
    }

    /// Reads a name, and has `open` give the text of the plan that it names, if it names one.
    pub fn read(text: &str, open: Open) -> Result<Self, SpecError> {
        let fault = |why: String| Err(SpecError::Setting(why));
        let (name, given) =
            text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let kinds = KINDS.map(|(name, kind, _)| (name, kind));
        let kind = match names::find("agent", name, kinds.into_iter().chain([("plan", Kind::Plan)]))
        {
            Ok(kind) => kind,
            Err(_) if name.trim().to_lowercase().ends_with(".toml") => {
                return fault(format!("to have a plan carried out, write `plan:{}`", name.trim()));
            }
            Err(unknown) => {
                let name = &style(name).map_err(|_| unknown)?.name;
                return fault(format!("`{name}` is a doctrine; did you mean `doctrine:{name}`?"));
            }
        };
        let (model, plan, weights, both_sides) = Default::default();
        let mut spec = Self { name: text.trim().into(), kind, model, plan, weights, both_sides };
        match (kind, given) {
            (Kind::Plan, path) => match path.map(str::trim).filter(|path| !path.is_empty()) {
                Some(path) => spec.plan = Some(settings::plan(path, open)?),
                None => return fault("`plan` needs a file, such as `plan:hook.toml`".into()),
            },
            (_, None) => {}
            (Kind::Commander(_), Some(given)) => {
                let settings = Settings::read("commander", given, OF_COMMANDER)?;
                (spec.kind, spec.plan, spec.model) =
                    (Kind::Commander(settings.thought()?), settings.plan(open)?, settings.model()?);
            }
            (Kind::Doctrine(_), Some(given)) => {
                let mut parts = given.split(',').peekable();
                let name = parts.next_if(|first| !first.contains('='));
                spec.kind = Kind::Doctrine(name.map(style).transpose()?);
                spec.weights = settings::weights(parts)?;
            }
            (Kind::Mcts(_), Some(given)) => {
                spec.kind = Kind::Mcts(Settings::read("mcts", given, OF_MCTS)?.effort()?);
            }
            (Kind::Policy, Some(given)) => {
                spec.model = Settings::read("policy", given, OF_POLICY)?.model()?;
            }
            (Kind::Zero(_), Some(given)) => {
                let settings = Settings::read("zero", given, OF_ZERO)?;
                let effort = settings.effort()?;
                if effort.uct {
                    return fault(
                        "plain UCT has no use for a network; use `mcts:method=uct`".into(),
                    );
                }
                (spec.kind, spec.model) = (Kind::Zero(effort), settings.model()?);
            }
            _ => return fault(format!("the agent `{}` has no settings", name.trim())),
        }
        Ok(spec)
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Self::read_in(text, Path::new(""))
    }
}

/// The name as it was given.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

pub(super) fn style(name: &str) -> Result<&'static Style, UnknownName> {
    names::find("doctrine", name, BUILT_IN.styles.iter().map(|style| (&style.name, style)))
}
