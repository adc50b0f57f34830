//! What can be wrong with a name, a file or a record.

use crate::names::UnknownName;
use std::ops::Range;
use std::path::PathBuf;

/// Bad input, or a file that could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name that matches nothing.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// A fault at a known line of a file.
    #[error("{file}, line {line}: {message}\n  {line} | {excerpt}")]
    #[non_exhaustive]
    Line {
        /// The file's name.
        file: String,
        /// The line, from 1.
        line: usize,
        /// What is wrong.
        message: String,
        /// What the line says.
        excerpt: String,
        /// The bytes of [`Source::text`](crate::Source::text) that are at fault, where they are known.
        span: Range<usize>,
    },
    /// Any other bad input.
    #[error("{0}")]
    Invalid(String),
    /// A file that could not be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, std::io::Error),
    /// A file that could not be written.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, std::io::Error),
}
