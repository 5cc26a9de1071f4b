//! Collects errors and warnings, and shows them with their place in the file.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many errors are kept, and how many warnings: a flood of one never hides the other.
const KEPT_MAX: usize = 500;
/// How many characters of a long line an excerpt shows on each side of the caret.
const EXCERPT_REACH: usize = 100;

/// What is wrong with a set of files. Clones add to the same list.
#[derive(Clone, Debug, Default)]
pub struct Report(Arc<Mutex<Lists>>);

#[derive(Debug, Default)]
struct Lists {
    errors: BTreeSet<Diagnostic>,
    warnings: BTreeSet<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Report {
    /// Adds an error about a file as a whole.
    pub fn error(&self, path: &str, message: impl Into<String>) {
        self.add(Severity::Error, path, || (None, message.into()));
    }

    /// Adds a warning about a file as a whole.
    pub fn warn(&self, path: &str, message: impl Into<String>) {
        self.add(Severity::Warning, path, || (None, message.into()));
    }

    /// Adds an error about a part of a line. `message` is not called once the list is full.
    #[doc(hidden)]
    pub fn error_at(&self, spot: Spot<'_>, message: impl FnOnce() -> String) {
        self.add(Severity::Error, spot.path, || (Some(spot.place()), message()));
    }

    /// Adds a warning about a part of a line. `message` is not called once the list is full.
    #[doc(hidden)]
    pub fn warn_at(&self, spot: Spot<'_>, message: impl FnOnce() -> String) {
        self.add(Severity::Warning, spot.path, || (Some(spot.place()), message()));
    }

    /// Adds what another report holds.
    pub fn add_diagnostic(&self, diagnostic: Diagnostic) {
        let Diagnostic { path, place, severity, message } = diagnostic;
        self.add(severity, &path, || (place, message));
    }

    /// Whether anything was reported that must keep the files from being used.
    pub fn has_errors(&self) -> bool {
        self.errors() > 0
    }

    /// The number of errors kept: at most 500, and one that says there are more.
    pub fn errors(&self) -> usize {
        self.lists().errors.len()
    }

    /// The number of warnings kept: at most 500, and one that says there are more.
    pub fn warnings(&self) -> usize {
        self.lists().warnings.len()
    }

    /// Everything reported, by file and then by line, without exact repeats.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let lists = self.lists();
        lists.errors.union(&lists.warnings).cloned().collect()
    }

    /// `describe` runs only while there is room, so that a flood costs no searches for suggestions.
    pub(crate) fn add(
        &self,
        severity: Severity,
        path: &str,
        describe: impl FnOnce() -> (Option<Place>, String),
    ) {
        let kept = self.lists().of(severity).len();
        let (place, message) = match kept {
            ..KEPT_MAX => describe(),
            KEPT_MAX => {
                (None, format!("only the first {KEPT_MAX} {severity}s are shown; fix them and check again"))
            }
            _ => return,
        };
        let message = message.replace(char::is_control, " ");
        let diagnostic = Diagnostic { path: path.to_owned(), place, severity, message };
        let mut lists = self.lists();
        if severity == Severity::Error {
            // A repeated key is warned about when it is parsed, and may turn out to be a guarded one.
            lists.warnings.remove(&Diagnostic { severity: Severity::Warning, ..diagnostic.clone() });
        }
        lists.of(severity).insert(diagnostic);
    }

    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lists {
    fn of(&mut self, severity: Severity) -> &mut BTreeSet<Diagnostic> {
        match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One error or warning. It displays as `path:line:column: error: message`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    path: String,
    place: Option<Place>,
    severity: Severity,
    message: String,
}

impl Diagnostic {
    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The one-line form, followed by the line of the file with a caret under the place.
    #[doc(hidden)]
    pub fn snippet(&self) -> String {
        let Some(place) = self.place.as_ref().filter(|place| !place.excerpt.is_empty()) else {
            return self.to_string();
        };
        let source = Snippet::source(&place.excerpt)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(place.mark.0..place.mark.1));
        format!("{self}\n{}", Renderer::plain().render(&[Group::with_level(Level::ERROR).element(source)]))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)?;
        if let Some(Place { line, column, .. }) = &self.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}: {}", self.severity, self.message)
    }
}

/// Where a value is written, for a problem that shows only after its file has been put away.
#[derive(Clone, Debug)]
pub struct Location {
    pub(crate) report: Report,
    pub(crate) path: String,
    pub(crate) place: Place,
}

impl Location {
    /// Reports an error there.
    pub fn error(&self, message: String) {
        self.report.add(Severity::Error, &self.path, || (Some(self.place.clone()), message));
    }

    /// Reports a warning there.
    pub fn warn(&self, message: String) {
        self.report.add(Severity::Warning, &self.path, || (Some(self.place.clone()), message));
    }
}

/// A part of a line, in a file that is not YAML.
#[derive(Clone, Debug)]
pub struct Spot<'a> {
    /// The file.
    pub path: &'a str,
    /// The line's number, from 1.
    pub line: usize,
    /// The whole line.
    pub text: &'a str,
    /// The part, in bytes of `text`.
    pub span: Range<usize>,
}

impl Spot<'_> {
    fn place(self) -> Place {
        Place::new(self.line, self.text, self.span)
    }
}

/// A position, with enough of its line to show it after the file is gone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    mark: (usize, usize),
}

impl Place {
    /// `span` is in bytes from the start of `text`, which is line number `line`.
    pub(crate) fn new(line: usize, text: &str, span: Range<usize>) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let column = before.chars().count() + 1;
        let before = &before[before.char_indices().nth_back(EXCERPT_REACH).map_or(0, |(at, _)| at)..];
        let after = &after[..after.char_indices().nth(EXCERPT_REACH).map_or(after.len(), |(at, _)| at)];
        let mark = (before.len(), before.len() + after.ceil_char_boundary(span.len().max(1)));
        Self { line, column, excerpt: [before, after].concat(), mark }
    }
}
