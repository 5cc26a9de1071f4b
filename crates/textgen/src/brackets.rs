//! Pairs the brackets of a line, and cuts markers into their parts.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use crate::limits::DEPTH_MAX;

/// A range of bytes in a line.
pub(crate) type Span = Range<usize>;

/// A line whose brackets are paired. A bracket without a partner is text.
pub(crate) struct Brackets<'a> {
    line: &'a str,
    /// Where the bracket that opens at each key closes.
    closers: HashMap<usize, usize>,
    pub(crate) first_unclosed: Option<usize>,
}

/// `[modifier@target|filter|filter]`, without spaces around the parts.
pub(crate) struct Parts {
    pub(crate) modifier: Option<Span>,
    pub(crate) target: Span,
    pub(crate) filters: Vec<Span>,
}

impl<'a> Brackets<'a> {
    /// Nothing when they nest too deep.
    pub(crate) fn pair(line: &'a str) -> Option<Self> {
        let mut closers = HashMap::new();
        // Each open bracket, with the depth of the pairs inside it.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (at, bracket) in line.match_indices(['[', ']']) {
            if bracket == "[" {
                open.push((at, 0));
            } else if let Some((opener, inside)) = open.pop() {
                if inside == DEPTH_MAX {
                    return None;
                }
                closers.insert(opener, at);
                if let Some((_, around)) = open.last_mut() {
                    *around = (*around).max(inside + 1);
                }
            }
        }
        Some(Self { line, closers, first_unclosed: open.first().map(|&(at, _)| at) })
    }

    pub(crate) fn text(&self, span: &Span) -> &'a str {
        &self.line[span.clone()]
    }

    /// The outermost markers in `span`, with their brackets.
    pub(crate) fn markers(&self, span: &Span) -> impl Iterator<Item = Span> {
        self.outermost(span.clone()).filter_map(|(at, _)| Some(at..self.closers.get(&at)? + 1))
    }

    pub(crate) fn has_markers(&self, span: &Span) -> bool {
        self.markers(span).next().is_some()
    }

    pub(crate) fn parts(&self, marker: &Span) -> Parts {
        let inside = marker.start + 1..marker.end - 1;
        // In an inline choice, `@` is text.
        let (modifier, rest) = match self.outermost(inside.clone()).find(|(_, byte)| b"@>|".contains(byte)) {
            Some((at, b'@')) => (Some(self.trim(inside.start..at)), at + 1..inside.end),
            _ => (None, inside),
        };
        let mut filters = self.split(rest, b'|');
        Parts { modifier, target: filters.remove(0), filters }
    }

    /// The options of `>one;two`, if the target is an inline choice.
    pub(crate) fn options(&self, target: &Span) -> Option<Vec<Span>> {
        self.text(target).starts_with('>').then(|| self.split(target.start + 1..target.end, b';'))
    }

    /// Gives one part at least.
    fn split(&self, span: Span, separator: u8) -> Vec<Span> {
        let ends = self.outermost(span.clone()).filter(|&(_, byte)| byte == separator).map(|(at, _)| at);
        let mut start = span.start;
        ends.chain([span.end]).map(|end| self.trim(std::mem::replace(&mut start, end + 1)..end)).collect()
    }

    /// The bytes of `span`, with only the opening bracket for each marker.
    fn outermost(&self, mut span: Span) -> impl Iterator<Item = (usize, u8)> {
        iter::from_fn(move || {
            let at = span.next()?;
            let byte = self.line.as_bytes()[at];
            if byte == b'['
                && let Some(closer) = self.closers.get(&at)
            {
                span.start = closer + 1;
            }
            Some((at, byte))
        })
    }

    fn trim(&self, span: Span) -> Span {
        let text = self.text(&span).trim_start();
        let start = span.end - text.len();
        start..start + text.trim_end().len()
    }
}
