//! The text of a file, and the list that its problems go to.

use std::cell::RefCell;

use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use keyfall_config::{Context, Report, Spot, decode_text};

use super::node::Node;
use crate::{Files, Problem, Problems};

const PROBLEMS_MAX: usize = 500;

/// One load of a folder.
pub(super) struct Loader<'a> {
    pub(super) files: &'a Files,
    pub(super) cx: &'a Context,
    problems: RefCell<Vec<Problem>>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(files: &'a Files, cx: &'a Context) -> Self {
        Self { files, cx, problems: RefCell::default() }
    }

    /// Reports a file as a whole, by its label.
    pub(super) fn error(&self, file: &str, message: &str) {
        self.cx.report.error(file, message);
        self.keep(Problem { path: Vec::new(), message: message.into(), file: file.into(), position: None });
    }

    pub(super) fn is_clean(&self) -> bool {
        self.problems.borrow().is_empty()
    }

    pub(super) fn into_problems(self) -> Problems {
        Problems(self.problems.into_inner())
    }

    /// The text of a file that exists. Bytes that are not text are reported.
    pub(super) fn open(&self, path: &str) -> Option<Source<'_>> {
        let (file, report) = (self.files.label(path), Report::default());
        let text = decode_text(&file, self.files.bytes(path)?, &report);
        for diagnostic in report.diagnostics() {
            let line = diagnostic.to_string();
            let message = line.trim_start_matches(&file).splitn(3, ": ").last().unwrap_or_default();
            if diagnostic.is_error() {
                self.error(&file, message)
            } else {
                self.cx.report.warn(&file, message)
            }
        }
        Some(Source { loader: self, file, text: text?.replace("\r\n", "\n").replace('\r', "\n") })
    }

    fn is_full(&self) -> bool {
        self.problems.borrow().len() >= PROBLEMS_MAX
    }

    fn keep(&self, problem: Problem) {
        if !self.is_full() {
            self.problems.borrow_mut().push(problem);
        }
    }
}

/// One decoded file.
pub(super) struct Source<'a> {
    pub(super) loader: &'a Loader<'a>,
    pub(super) file: String,
    pub(super) text: String,
}

impl Source<'_> {
    /// Reports the place that lies `offset` bytes into the text.
    pub(super) fn error(&self, offset: usize, path: Vec<serde_json::Value>, message: String) {
        if self.loader.is_full() {
            return;
        }
        let (before, _) = self.text.split_at(self.text.floor_char_boundary(offset));
        let (line, start) = (before.matches('\n').count() + 1, before.rfind('\n').map_or(0, |at| at + 1));
        let position = Some((line, before[start..].chars().count() + 1));
        let problem = Problem { path, message, file: self.file.clone(), position };
        let (text, at) = (self.text[start..].lines().next().unwrap_or_default(), before.len() - start);
        self.loader
            .cx
            .report
            .error_at(Spot { path: &self.file, line, text, span: at..at }, || problem.text());
        self.loader.keep(problem);
    }

    /// Parses JSON, which may have comments and trailing commas, and hands its top to `read`.
    pub(super) fn json<T>(&self, read: impl FnOnce(Node<'_>) -> Option<T>) -> Option<T> {
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        match parse_to_ast(&self.text, &CollectOptions::default(), &options).map(|it| it.value) {
            Ok(Some(value)) => return read(Node::root(self, &value)),
            Ok(None) => self.error(0, Vec::new(), "the file is empty".into()),
            Err(error) => self.error(error.range().start, Vec::new(), format!("not JSON: {}", error.kind())),
        }
        None
    }
}
