//! One script's file, and errors at its lines.

use std::sync::Arc;

use keyfall_config::{Context, Document, Report, Spot, decode_text};
use keyfall_host::files::Loader;
use keyfall_sandbox::{Compiled, Mistake, compile};

pub(super) struct File {
    pub(super) name: String,
    pub(super) compiled: Arc<Compiled>,
    source: String,
    context: Context,
}

impl File {
    /// `None`, with the cause in the report, if it cannot be read or has a mistake.
    pub(super) fn compile(name: String, path: &str, loader: &Loader<'_>) -> Option<Self> {
        let (context, report) = (loader.context().clone(), &loader.context().report);
        let bytes = loader.folder().read(path);
        let bytes =
            bytes.inspect_err(|error| report.error(path, format!("cannot read this file: {error}"))).ok()?;
        let source = decode_text(path, &bytes, report)?.replace("\r\n", "\n");
        match compile(path, &source) {
            Ok(compiled) => Some(Self { name, compiled: Arc::new(compiled), source, context }),
            Err(mistakes) => {
                mistakes.into_iter().for_each(|mistake| report_mistake(report, path, &source, mistake));
                None
            }
        }
    }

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

fn report_mistake(report: &Report, path: &str, source: &str, Mistake { offset, message }: Mistake) {
    let before = &source[..source.floor_char_boundary(offset)];
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let (text, column) = (source[start..].lines().next().unwrap_or_default(), before.len() - start);
    let line = before.matches('\n').count() + 1;
    report.error_at(Spot { path, line, text, span: column..column + 1 }, || message);
}
