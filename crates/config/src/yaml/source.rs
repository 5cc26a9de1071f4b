//! The text of a file, and the lines in it.

use super::Span;
use crate::report::Place;

#[derive(Debug)]
pub(super) struct Source {
    pub(super) text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub(super) fn new(text: String) -> Self {
        let breaks = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let line_starts = std::iter::once(0).chain(breaks.map(|(at, _)| at + 1)).collect();
        Self { text, line_starts }
    }

    pub(super) fn line_starts(&self) -> &[usize] {
        &self.line_starts
    }

    /// The number of the line that holds the byte `at`, from 1.
    pub(super) fn line_number(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    /// The line that holds the byte `at`, with its line break.
    pub(super) fn whole_line(&self, at: usize) -> Span {
        let number = self.line_number(at);
        self.line_starts[number - 1]..self.line_starts.get(number).copied().unwrap_or(self.text.len())
    }

    /// The line that holds the byte `at`, without its line break.
    pub(super) fn line(&self, at: usize) -> Span {
        let line = self.whole_line(at);
        line.start..line.start + self.slice(line).trim_end_matches(['\r', '\n']).len()
    }

    /// The text in `span`, or nothing when the span is not in the text.
    pub(super) fn slice(&self, span: Span) -> &str {
        self.text.get(span).unwrap_or_default()
    }

    pub(super) fn rest_of_line(&self, at: usize) -> &str {
        self.slice(at..self.line(at).end)
    }

    pub(super) fn place(&self, span: &Span) -> Place {
        let line = self.line(span.start);
        let within = span.start - line.start..span.end.saturating_sub(line.start);
        Place::new(self.line_number(span.start), self.slice(line), within)
    }
}
