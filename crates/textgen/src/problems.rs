//! Reports what is wrong with one generator.

use std::cell::Cell;
use std::ops::Range;

use keyfall_config::{Report, Spot};

/// A line of a file, trimmed and with its accents composed.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) number: usize,
    /// With its indentation, so that columns are the editor's.
    pub(crate) whole: String,
    /// Where the line starts to mean something.
    pub(crate) start: usize,
}

impl Line {
    pub(crate) fn text(&self) -> &str {
        &self.whole[self.start..]
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.whole.len()
    }

    pub(crate) fn spot<'a>(&'a self, path: &'a str) -> Spot<'a> {
        Spot { path, line: self.number, text: &self.whole, span: self.span() }
    }
}

/// A report may hold the errors of other files, so this remembers whether any was ours.
pub(crate) struct Problems<'a> {
    pub(crate) report: &'a Report,
    failed: Cell<bool>,
}

impl<'a> Problems<'a> {
    pub(crate) fn new(report: &'a Report) -> Self {
        Self { report, failed: Cell::new(false) }
    }

    pub(crate) fn error(&self, spot: Spot<'_>, message: impl FnOnce() -> String) {
        self.fail();
        self.report.error_at(spot, message);
    }

    pub(crate) fn warn(&self, spot: Spot<'_>, message: impl FnOnce() -> String) {
        self.report.warn_at(spot, message);
    }

    pub(crate) fn fail(&self) {
        self.failed.set(true);
    }

    pub(crate) fn failed(&self) -> bool {
        self.failed.get()
    }
}
