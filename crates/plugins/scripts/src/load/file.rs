//! One script's file, and errors at its lines.

use std::sync::Arc;

use keyfall_config::{Context, Document, Report, Spot, decode_text};
use keyfall_host::files::Loader;
use keyfall_sandbox::{Compiled, Mistake};

/// A script as it is on disk.
#[derive(Clone, PartialEq)]
pub(super) struct Source {
    pub(super) name: String,
    pub(super) path: String,
    pub(super) text: String,
}

impl Source {
    /// `None`, with the cause in the report, if it cannot be read.
    pub(super) fn read(name: String, path: String, loader: &Loader<'_>) -> Option<Self> {
        let (bytes, report) = (loader.folder().read(&path), &loader.context().report);
        let bytes =
            bytes.inspect_err(|error| report.error(&path, format!("cannot read this file: {error}"))).ok()?;
        let text = decode_text(&path, &bytes, report)?.replace("\r\n", "\n");
        Some(Self { name, path, text })
    }

    pub(super) fn report(&self, report: &Report, Mistake { offset, message }: Mistake) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let (text, column) = (self.text[start..].lines().next().unwrap_or_default(), before.len() - start);
        let line = before.matches('\n').count() + 1;
        report.error_at(Spot { path: &self.path, line, text, span: column..column + 1 }, || message);
    }
}

/// A script that has compiled.
pub(super) struct File {
    pub(super) compiled: Arc<Compiled>,
    pub(super) source: String,
    pub(super) context: Context,
}

impl File {
    pub(super) fn error(&self, line: Option<u32>, message: String) {
        let (path, report) = (&self.compiled.file, &self.context.report);
        let found = line.and_then(|line| (1..).zip(self.source.lines()).find(|(at, _)| *at == line as usize));
        let Some((line, text)) = found else { return report.error(path, message) };
        let span = text.len() - text.trim_start().len()..text.len();
        report.error_at(Spot { path, line, text, span }, || message);
    }

    /// Reads what the script has declared at `line` as if a YAML file had it there, of which JSON is a form.
    pub(super) fn document(&self, line: Option<u32>, json: &str) -> Document {
        let text = "\n".repeat(line.unwrap_or(1).saturating_sub(1) as usize) + json;
        Document::parse(&self.compiled.file, text.as_bytes(), &self.context)
    }
}
