//! A file's text, with the replacements that are to be made in it.

use super::outline::{Outline, Shape};
use super::source::Source;
use super::{Span, hints};

pub(super) struct Draft {
    /// It ends in a line break even if the file does not, so that every line is like every other.
    source: Source,
    lacks_last_break: bool,
    newline: &'static str,
    /// Where the keys and scalars are, in order. A `#` anywhere else starts a comment.
    scalars: Vec<Span>,
    changes: Vec<(Span, String)>,
}

impl Draft {
    pub(super) fn new(source: &Source, root: &Outline) -> Self {
        let first_line = source.slice(source.whole_line(0));
        let newline = ["\r\n", "\r"].into_iter().find(|ending| first_line.ends_with(ending)).unwrap_or("\n");
        let lacks_last_break = !source.text.is_empty() && !source.text.ends_with(['\r', '\n']);
        let source = Source::new(source.text.clone() + if lacks_last_break { newline } else { "" });
        let mut scalars = Vec::new();
        find_scalars(root, &mut scalars);
        // The line that starts a `|` text can hold a comment.
        for scalar in scalars.iter_mut().filter(|it| source.slice((*it).clone()).starts_with(['|', '>'])) {
            scalar.start = source.line(scalar.start).end.min(scalar.end);
        }
        Self { source, lacks_last_break, newline, scalars, changes: Vec::new() }
    }

    /// The ways to write the result, best first. A last line break is part of a `|` text, so it may have to stay.
    pub(super) fn finish(mut self) -> Vec<String> {
        self.changes.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut copied) = (String::new(), 0);
        for (span, replacement) in &self.changes {
            text += self.source.slice(copied..span.start.max(copied));
            text += replacement;
            copied = span.end.max(copied);
        }
        text += self.source.slice(copied..self.end());
        let as_before = text.strip_suffix(self.newline).filter(|_| self.lacks_last_break).map(str::to_owned);
        as_before.into_iter().chain([text]).collect()
    }

    pub(super) fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.changes.push((span, text.into()));
    }

    /// Adds lines after the line that holds `at`.
    pub(super) fn add_below(&mut self, at: usize, lines: &[String]) {
        let next = self.source.whole_line(at).end;
        self.replace(next..next, lines.iter().flat_map(|line| [line, self.newline]).collect::<String>());
    }

    /// Adds lines before the entry that starts at `at`, and is indented like them.
    pub(super) fn add_before(&mut self, at: usize, lines: &[String]) {
        let indent = self.column(at);
        let text = format!("{}{}{:indent$}", lines.join(self.newline), self.newline, "");
        self.replace(at..at, text.trim_start());
    }

    /// Removes the lines of an entry, except for their comments. `next` is the start of the entry after it, if
    /// that one stays.
    pub(super) fn remove_lines(&mut self, entry: Span, next: Option<usize>) {
        let (line, end) = (self.source.line(entry.start).start, self.source.line(entry.end).end);
        let comments = self.comments(entry.start..end, self.column(entry.start));
        if !comments.is_empty() {
            return self.replace(entry.start..end, comments.join(self.newline).trim_start());
        }
        if self.is_blank(line..entry.start) {
            return self.replace(line..self.source.whole_line(entry.end).end, "");
        }
        // It shares its line with a dash, beside which the next entry moves up.
        self.replace(entry.start..next.filter(|&next| self.is_blank(end..next)).unwrap_or(end), "");
    }

    /// Removes a part of a list or map in brackets, and the spaces after it, except for its comments.
    pub(super) fn remove_inline(&mut self, part: Span) {
        let comments = self.comments(part.clone(), self.column(part.start));
        let rest = self.source.rest_of_line(part.end);
        let spaces =
            if rest.trim_start().starts_with('#') { 0 } else { rest.len() - rest.trim_start().len() };
        self.replace(part.start..part.end + spaces, "");
        self.add_below(part.end, &comments);
    }

    /// The comments within `span`, as lines.
    pub(super) fn comments(&self, span: Span, indent: usize) -> Vec<String> {
        let first = self.scalars.partition_point(|scalar| scalar.start < span.start);
        let (mut gaps, mut start) = (Vec::new(), span.start);
        for scalar in self.scalars[first..].iter().take_while(|scalar| scalar.start < span.end) {
            gaps.push(self.source.slice(start..scalar.start));
            start = scalar.end;
        }
        gaps.push(self.source.slice(start..span.end));
        let lines = gaps.iter().flat_map(|gap| gap.split(['\r', '\n']));
        lines.filter_map(|line| Some(format!("{:indent$}{}", "", &line[line.find('#')?..]))).collect()
    }

    /// Where the next thing is written that is no space or comment.
    pub(super) fn next_sign(&self, from: usize) -> Option<usize> {
        self.find(from, |c| !c.is_whitespace())
    }

    /// The position after `sign`, if that is the next thing written.
    pub(super) fn after(&self, from: usize, sign: char) -> Option<usize> {
        self.next_sign(from).filter(|&at| self.source.text[at..].starts_with(sign)).map(|at| at + 1)
    }

    /// The position after the anchor or tag that follows `from` on its line, or else `from`.
    pub(super) fn after_anchor(&self, from: usize) -> usize {
        let rest = self.source.rest_of_line(from);
        let word = rest.trim_start();
        if !word.starts_with(['&', '!']) {
            return from;
        }
        from + rest.len() - word.trim_start_matches(|c: char| !c.is_whitespace()).len()
    }

    pub(super) fn find(&self, from: usize, is_wanted: fn(char) -> bool) -> Option<usize> {
        Some(from + hints::find_outside_comments(self.source.slice(from..self.end()), is_wanted)?)
    }

    pub(super) fn column(&self, at: usize) -> usize {
        at - self.source.line(at).start
    }

    pub(super) fn starts_line(&self, at: usize) -> bool {
        self.is_blank(self.source.line(at).start..at)
    }

    pub(super) fn end(&self) -> usize {
        self.source.text.len()
    }

    fn is_blank(&self, span: Span) -> bool {
        self.source.slice(span).trim().is_empty()
    }
}

fn find_scalars(outline: &Outline, found: &mut Vec<Span>) {
    if let Shape::Scalar(_) | Shape::Alias(_) = outline.shape {
        found.push(outline.span.clone());
    }
    outline.children.iter().for_each(|child| find_scalars(child, found));
}
