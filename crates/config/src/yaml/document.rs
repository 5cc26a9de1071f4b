//! One parsed file.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError};

use super::encoding::decode_text;
use super::source::Source;
use super::tree::{self, Kind, Map, Value};
use super::{Node, Span};
use crate::report::Severity;
use crate::spelling::quoted;
use crate::{Names, Report, Theme, suggest};

/// How many of the keys asked for in one map are compared with an unknown one.
const CANDIDATES_MAX: usize = 200;

/// What every reader needs besides the file.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The palette and lettering of texts.
    pub theme: Theme,
    /// The items, sounds and particles that exist.
    pub names: Arc<Names>,
    /// Where mistakes go.
    pub report: Report,
}

/// A YAML file that knows the line of each value, and remembers which keys were asked for.
#[derive(Debug)]
pub struct Document {
    path: String,
    source: Source,
    root: Option<Value>,
    pub(super) context: Context,
}

impl Document {
    /// Parses a file; `path` only labels diagnostics. A file that is not YAML is reported, and reads as empty.
    pub fn parse(path: &str, bytes: &[u8], cx: &Context) -> Self {
        let empty = Source::new(String::new());
        let mut document = Self { path: path.to_owned(), source: empty, root: None, context: cx.clone() };
        if let Some(text) = decode_text(path, bytes, &cx.report) {
            document.load(text);
        }
        document
    }

    fn load(&mut self, text: String) {
        self.source = Source::new(text);
        let problems = match tree::load(&self.source) {
            Ok(tree) => {
                self.root = Some(tree.root);
                tree.problems
            }
            Err(problems) => problems,
        };
        for problem in problems {
            self.report(problem.severity, &problem.span, || problem.message);
        }
    }

    /// Whether the file could not be parsed at all.
    #[doc(hidden)]
    pub fn is_broken(&self) -> bool {
        self.root.is_none()
    }

    /// The top of the file.
    pub fn root(&self) -> Node<'_> {
        Node::root(self, self.root.as_ref())
    }

    /// Warns of each key that no reader asked for. Call it once every reader is done.
    pub fn warn_unknown_keys(&self) {
        if let Some(root) = &self.root {
            self.warn_below(root);
        }
    }

    fn warn_below(&self, value: &Value) {
        match &value.kind {
            _ if value.ignored.load(Relaxed) => {}
            Kind::List(items) => items.iter().for_each(|item| self.warn_below(item)),
            Kind::Map(map) => self.warn_in(map),
            Kind::Null | Kind::Text(_) => {}
        }
    }

    fn warn_in(&self, map: &Map) {
        let asked = map.asked.lock().unwrap_or_else(PoisonError::into_inner);
        for entry in &map.entries {
            if entry.read.load(Relaxed) {
                self.warn_below(&entry.value);
            } else if !asked.is_empty() {
                self.report(Severity::Warning, &entry.key_span, || {
                    let mut advice =
                        suggest(&entry.key, asked.iter().map(String::as_str).take(CANDIDATES_MAX));
                    if advice.is_empty() {
                        advice.push_str("; check its indentation, or remove it");
                    }
                    format!("unknown key {}{advice}", quoted(&entry.key))
                });
            }
        }
    }

    pub(super) fn line_number(&self, span: &Span) -> usize {
        self.source.line_number(span.start)
    }

    pub(super) fn report(&self, severity: Severity, span: &Span, message: impl FnOnce() -> String) {
        self.context.report.add(severity, &self.path, || (Some(self.source.place(span)), message()));
    }
}
