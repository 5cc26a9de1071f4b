//! Finished text.

use std::sync::Arc;

use crate::Rgb;

/// Text with its colours and decorations, ready to send.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Styled {
    /// None is empty and no two neighbours share a style, so texts that look the same are equal.
    pub(super) spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Span {
    pub(super) text: String,
    pub(super) style: Style,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub(super) color: Option<Rgb>,
    pub(super) decorations: Decorations,
    /// The game's name for the action, and its value.
    pub(super) click: Option<(&'static str, Arc<str>)>,
    pub(super) hover: Option<Arc<Styled>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decoration {
    Bold,
    Italic,
    Underlined,
    Strikethrough,
    Obfuscated,
}

/// Each decoration is on, off or left to the surrounding text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Decorations([Option<bool>; 5]);

impl Decorations {
    pub(super) fn get(self, decoration: Decoration) -> Option<bool> {
        self.0[decoration as usize]
    }

    pub(super) fn set(&mut self, decoration: Decoration, state: Option<bool>) {
        self.0[decoration as usize] = state;
    }

    pub(super) fn over(self, outer: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].or(outer.0[at])))
    }
}

impl Style {
    /// This style, with what it leaves open taken from `outer`.
    pub(super) fn over(&self, outer: &Self) -> Self {
        Self {
            color: self.color.or(outer.color),
            decorations: self.decorations.over(outer.decorations),
            click: self.click.as_ref().or(outer.click.as_ref()).cloned(),
            hover: self.hover.as_ref().or(outer.hover.as_ref()).cloned(),
        }
    }
}

/// A stretch of text that has one look, for drawing it outside the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run<'a> {
    /// What it says.
    pub text: &'a str,
    /// `None` leaves it to the surroundings.
    pub color: Option<Rgb>,
    /// Whether it is bold, italic, underlined and struck through.
    pub decorations: [bool; 4],
}

impl Styled {
    /// Its stretches, in order.
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        use Decoration::{Bold, Italic, Strikethrough, Underlined};
        self.spans.iter().map(|Span { text, style }| Run {
            text,
            color: style.color,
            decorations: [Bold, Italic, Underlined, Strikethrough]
                .map(|it| style.decorations.get(it) == Some(true)),
        })
    }

    /// Text without any style. It loses each `§`, which the client would read as a colour code.
    pub fn literal(text: &str) -> Self {
        let text = text.replace(['§', '\r'], "");
        Self { spans: Vec::from_iter((!text.is_empty()).then(|| Span { text, style: Style::default() })) }
    }

    /// The text without its style.
    pub fn plain(&self) -> String {
        self.spans.iter().map(|span| span.text.as_str()).collect()
    }

    /// Whether there is no text at all.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Gives `color` to the parts that have none.
    #[must_use]
    pub fn colored(self, color: Rgb) -> Self {
        let mut colored = Self::default();
        for Span { text, style } in self.spans {
            colored.push(&text, Style { color: style.color.or(Some(color)), ..style });
        }
        colored
    }

    /// Adds `other` at the end, in its own style.
    pub fn append(&mut self, other: Styled) {
        if self.is_empty() {
            return *self = other;
        }
        for span in other.spans {
            self.push(&span.text, span.style);
        }
    }

    /// The text before the first `mark`, the colour of that mark, and the text after it.
    pub fn split_once(&self, mark: char) -> Option<(Self, Option<Rgb>, Self)> {
        let at = self.spans.iter().position(|span| span.text.contains(mark))?;
        let Span { text, style } = &self.spans[at];
        let (left, right) = text.split_once(mark)?;
        let (mut before, mut after) = (Self { spans: self.spans[..at].to_vec() }, Self::default());
        before.push(left, style.clone());
        after.push(right, style.clone());
        after.append(Self { spans: self.spans[at + 1..].to_vec() });
        Some((before, style.color, after))
    }

    pub(super) fn push(&mut self, text: &str, style: Style) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.push_str(text),
            _ => self.spans.push(Span { text: text.to_owned(), style }),
        }
    }

    /// The lines of this text, as lore needs them. An empty text has none.
    pub fn to_lore(&self) -> Vec<Self> {
        if self.is_empty() { Vec::new() } else { self.lines() }
    }

    /// The parts between line breaks: at least one.
    pub(super) fn lines(&self) -> Vec<Self> {
        let (mut lines, mut line) = (Vec::new(), Self::default());
        for span in &self.spans {
            for (index, part) in span.text.split('\n').enumerate() {
                if index > 0 {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(part, span.style.clone());
            }
        }
        lines.push(line);
        lines
    }

    /// One text, with a line break between each two `lines`.
    pub fn join_lines(lines: impl IntoIterator<Item = Self>) -> Self {
        let mut lines = lines.into_iter();
        let mut joined = lines.next().unwrap_or_default();
        for line in lines {
            let style = joined.spans.last().map(|last| last.style.clone()).unwrap_or_default();
            joined.push("\n", style);
            joined.append(line);
        }
        joined
    }

    pub(super) fn map_text(&self, change: impl Fn(&str) -> String) -> Self {
        Self {
            spans: self.spans.iter().map(|span| Span { text: change(&span.text), ..span.clone() }).collect(),
        }
    }
}
