//! The files of a run. Each appears whole or not at all.

use crate::TrainError;
use sandtable_engine::files;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    pub(crate) fn journal(&self) -> PathBuf {
        self.0.join("run.json")
    }

    pub(crate) fn best(&self) -> PathBuf {
        self.0.join("best.safetensors")
    }

    pub(crate) fn model(&self, generation: u32) -> PathBuf {
        self.0.join("models").join(format!("{generation:03}.safetensors"))
    }

    pub(crate) fn samples_of(&self, generation: u32) -> PathBuf {
        self.0.join("lessons").join(format!("{generation:03}"))
    }

    pub(crate) fn samples(&self, generation: u32, battle: u32) -> PathBuf {
        self.samples_of(generation).join(format!("{battle:05}.lessons"))
    }

    /// Whether it holds files that are not a run's.
    pub(crate) fn is_in_other_use(&self) -> bool {
        let is_ours =
            |name: &str| matches!(name, "models" | "lessons" | "lock") || name.starts_with('.');
        let mut entries = self.0.read_dir().into_iter().flatten().flatten();
        !self.journal().exists()
            && entries.any(|entry| !is_ours(&entry.file_name().to_string_lossy()))
    }

    /// Keeps other trainers out for as long as the file is held.
    pub(crate) fn lock(&self) -> Result<File, TrainError> {
        let path = self.0.join("lock");
        let file = std::fs::create_dir_all(&self.0).and_then(|()| File::create(&path));
        let file = file.map_err(|why| TrainError::writing(&path, why))?;
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => Err(TrainError::Input(format!(
                "another trainer is at work in {}",
                self.0.display()
            ))),
            // A shared disk may have no locks.
            _ => Ok(file),
        }
    }
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).map_err(|why| TrainError::writing(path, why))?;
    files::write(path, bytes).map_err(|why| TrainError::Failed(why.to_string()))
}

pub(crate) fn write_json(path: &Path, contents: impl Serialize) -> Result<(), TrainError> {
    let text = serde_json::to_string_pretty(&Versioned { format: FORMAT, contents });
    write(path, (text.map_err(|why| TrainError::writing(path, why))? + "\n").as_bytes())
}

/// What the file holds, if it is there.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, TrainError> {
    if path.metadata().is_err_and(|why| why.kind() == ErrorKind::NotFound) {
        return Ok(None);
    }
    let source = sandtable_engine::Source::read(path, 256)?;
    let fault = |why| TrainError::reading(path, why);
    let Versioned::<serde::de::IgnoredAny> { format, .. } =
        serde_json::from_str(source.text()).map_err(fault)?;
    if format != FORMAT {
        let why = format!("it is of format {format}, and this Sandtable reads format {FORMAT}");
        return Err(TrainError::reading(path, why));
    }
    Ok(Some(serde_json::from_str::<Versioned<T>>(source.text()).map_err(fault)?.contents))
}
