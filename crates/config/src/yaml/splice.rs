//! Works out the smallest change of text that sets a list. The caller checks the result.

use std::collections::HashMap;

use super::outline::{Outline, Shape};
use super::source::Source;
use super::{Span, hints};
use crate::spelling::fold;

const INDENT: usize = 2;

pub(super) struct Splicer<'a> {
    source: &'a Source,
    newline: &'static str,
    /// Replacements, in file order.
    changes: Vec<(Span, String)>,
}

impl<'a> Splicer<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        let first_line = source.slice(source.whole_line(0));
        let newline = ["\r\n", "\r"].into_iter().find(|ending| first_line.ends_with(ending)).unwrap_or("\n");
        Self { source, newline, changes: Vec::new() }
    }

    /// The new text, or `None` when the path runs into something other than keys.
    pub(super) fn set(mut self, root: &Outline, path: &[&str], values: &[String]) -> Option<String> {
        self.descend(None, root, false, path, values)?;
        let mut text = String::new();
        let mut copied = 0;
        for (span, replacement) in &self.changes {
            text += self.source.text.get(copied..span.start)?;
            text += replacement;
            copied = span.end;
        }
        Some(text + self.source.text.get(copied..)?)
    }

    fn descend(
        &mut self,
        key: Option<&Outline>,
        value: &Outline,
        in_flow: bool,
        path: &[&str],
        values: &[String],
    ) -> Option<()> {
        let Some((name, below)) = path.split_first() else {
            return self.replace(key?, value, in_flow, values);
        };
        let flow = match value.shape {
            Shape::Map { flow } => flow,
            _ if is_empty(value) => return self.fill(key, value, in_flow, path, values),
            _ => return None,
        };
        let name = fold(name);
        let is_wanted = |key: &Outline| matches!(&key.shape, Shape::Scalar(key) if fold(key) == name);
        if let Some(pair) = value.children.chunks_exact(2).rfind(|pair| is_wanted(&pair[0])) {
            return self.descend(Some(&pair[0]), &pair[1], flow, below, values);
        }
        if flow {
            let comma = if value.children.is_empty() { "" } else { ", " };
            let entry = format!("{}: {}{comma}", self.key(path[0]), self.flow(below, values));
            self.insert(value.span.start + 1, entry);
        } else {
            // Straight below the parent: any later line might part a comment from the key it explains.
            let lines = self.block(self.column(value.children.first()?.span.start), path, values);
            self.add_lines(key.map_or(self.source.text.len(), |key| key.span.end), &lines);
        }
        Some(())
    }

    /// Writes `path` and the list where there is no value, an empty one, or a list in brackets.
    fn fill(
        &mut self,
        key: Option<&Outline>,
        old: &Outline,
        in_flow: bool,
        path: &[&str],
        values: &[String],
    ) -> Option<()> {
        let Some(key) = key else {
            let lines = self.block(0, path, values);
            self.changes.push((old.span.clone(), String::new()));
            self.add_lines(self.source.text.len(), &lines);
            return Some(());
        };
        let colon = self.after_colon(key)?;
        let old_end = old.span.end.max(colon);
        let indent = self.column(key.span.start) + INDENT;
        let mut lines = self.comments(colon, old, indent);
        if in_flow || (path.is_empty() && values.is_empty()) {
            self.changes.push((colon..old_end, format!(" {}", self.flow(path, values))));
        } else {
            self.changes.push((colon..old_end, String::new()));
            lines.extend(self.block(indent, path, values));
        }
        self.add_lines(old_end, &lines);
        Some(())
    }

    fn replace(&mut self, key: &Outline, old: &Outline, in_flow: bool, values: &[String]) -> Option<()> {
        let texts = || old.children.iter().map(|item| text_of(item));
        match old.shape {
            Shape::List { .. } if texts().eq(values.iter().map(|value| Some(value.as_str()))) => Some(()),
            Shape::List { flow: false } => self.update_lines(key, old, values),
            Shape::Map { .. } if !old.children.is_empty() => None,
            _ => self.fill(Some(key), old, in_flow, &[], values),
        }
    }

    /// Edits a list of `- entry` lines. An entry that stays keeps its line as it is.
    fn update_lines(&mut self, key: &Outline, list: &Outline, values: &[String]) -> Option<()> {
        let mut written_to = self.after_colon(key)?;
        if values.is_empty() {
            self.insert(written_to, " []".to_owned());
        }
        let wanted: HashMap<_, _> =
            values.iter().enumerate().rev().map(|(at, value)| (value.as_str(), at)).collect();
        let (mut placed, mut indent) = (0, 0);
        for item in &list.children {
            let gap = self.source.slice(written_to..self.source.text.len());
            let dash = written_to + hints::find_outside_comments(gap, |c| c == '-')?;
            let line_start = self.source.line(dash).start;
            indent = self.column(dash);
            written_to = item.span.end.max(dash + 1);
            match text_of(item).and_then(|text| wanted.get(text)) {
                Some(&at) if at >= placed => {
                    let lines = self.block(indent, &[], &values[placed..at]);
                    self.insert(line_start, lines.iter().flat_map(|line| [line, self.newline]).collect());
                    placed = at + 1;
                }
                _ => self.remove_entry(dash..written_to),
            }
        }
        let lines = self.block(indent, &[], &values[placed..]);
        self.add_lines(written_to, &lines);
        Some(())
    }

    /// A comment behind the entry stays, on a line of its own.
    fn remove_entry(&mut self, entry: Span) {
        let removed = match self.source.rest_of_line(entry.end).find('#') {
            Some(comment) => entry.start..entry.end + comment,
            // The break before the line goes, so that a last line without one leaves none behind.
            None => {
                self.source.line(self.source.line(entry.start).start.saturating_sub(1)).end
                    ..self.source.line(entry.end).end
            }
        };
        self.changes.push((removed, String::new()));
    }

    /// The comments from `start` to the end of `value`, as lines.
    fn comments(&self, mut start: usize, value: &Outline, indent: usize) -> Vec<String> {
        let scalars = if value.children.is_empty() && text_of(value).is_some() {
            vec![value]
        } else {
            value.children.iter().map(|item| &**item).collect()
        };
        let mut gaps = Vec::new();
        for scalar in scalars {
            gaps.push(self.source.slice(start..scalar.span.start));
            start = scalar.span.end;
        }
        gaps.push(self.source.slice(start..value.span.end));
        let lines = gaps.iter().flat_map(|gap| gap.split(['\r', '\n']));
        lines.filter_map(|line| Some(format!("{:indent$}{}", "", &line[line.find('#')?..]))).collect()
    }

    /// Adds lines after the line that holds `at`.
    fn add_lines(&mut self, at: usize, lines: &[String]) {
        let line = self.source.line(at);
        let text = if line.is_empty() {
            lines.iter().flat_map(|line| [line, self.newline]).collect()
        } else {
            lines.iter().flat_map(|line| [self.newline, line]).collect()
        };
        self.insert(line.end, text);
    }

    fn insert(&mut self, at: usize, text: String) {
        if !text.is_empty() {
            self.changes.push((at..at, text));
        }
    }

    fn block(&self, mut indent: usize, path: &[&str], values: &[String]) -> Vec<String> {
        let mut lines = Vec::new();
        for key in path {
            lines.push(format!("{:indent$}{}:", "", self.key(key)));
            indent += INDENT;
        }
        if let (Some(last), []) = (lines.last_mut(), values) {
            last.push_str(" []");
        }
        lines.extend(values.iter().map(|value| format!("{:indent$}- {}", "", self.quote(value))));
        lines
    }

    fn flow(&self, path: &[&str], values: &[String]) -> String {
        let list =
            format!("[{}]", values.iter().map(|value| self.quote(value)).collect::<Vec<_>>().join(", "));
        path.iter().rfold(list, |inner, key| format!("{{{}: {inner}}}", self.key(key)))
    }

    fn key(&self, key: &str) -> String {
        let is_plain = key.starts_with(|c: char| c.is_ascii_alphabetic())
            && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if is_plain { key.to_owned() } else { self.quote(key) }
    }

    fn quote(&self, text: &str) -> String {
        let escaped = text.chars().map(|c| match c {
            '"' | '\\' => format!("\\{c}"),
            ' '..='~' => c.to_string(),
            _ if c.is_alphanumeric() => c.to_string(),
            _ => format!("\\U{:08X}", u32::from(c)),
        });
        format!("\"{}\"", escaped.collect::<String>())
    }

    fn after_colon(&self, key: &Outline) -> Option<usize> {
        let rest = self.source.rest_of_line(key.span.end);
        rest.trim_start().strip_prefix(':').map(|after| key.span.end + rest.len() - after.len())
    }

    fn column(&self, at: usize) -> usize {
        at - self.source.line(at).start
    }
}

fn text_of(value: &Outline) -> Option<&str> {
    match &value.shape {
        Shape::Scalar(text) => Some(text),
        _ => None,
    }
}

fn is_empty(value: &Outline) -> bool {
    match &value.shape {
        Shape::Blank => true,
        Shape::Scalar(text) => text == "~" || text.eq_ignore_ascii_case("null"),
        Shape::List { .. } => value.children.is_empty(),
        Shape::Alias(_) | Shape::Map { .. } => false,
    }
}
