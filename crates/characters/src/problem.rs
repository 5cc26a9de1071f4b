//! What is wrong with a folder.

use std::fmt;

use serde::Serialize;

/// One mistake in a file. It displays as `file:line:column: pools.traits.label: message`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The keys and list positions that lead to it in a JSON file.
    pub(crate) path: Vec<serde_json::Value>,
    /// What is wrong. A missing key is `Required`.
    pub(crate) message: String,
    /// The file, with the folder before it.
    pub(crate) file: String,
    /// The line and the column, both from 1.
    #[serde(skip)]
    pub(crate) position: Option<(usize, usize)>,
}

/// Every mistake of a folder, at most 500. It serialises as `[{"path": [...], "message": "...", "file": "..."}]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Problems(pub Vec<Problem>);

impl Problem {
    /// The message, after the path if there is one.
    pub(crate) fn text(&self) -> String {
        let step = |step: &serde_json::Value| step.as_str().map_or_else(|| step.to_string(), str::to_owned);
        match self.path.iter().map(step).collect::<Vec<_>>().join(".") {
            path if path.is_empty() => self.message.clone(),
            path => format!("{path}: {}", self.message),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.text())
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

impl std::error::Error for Problems {}
