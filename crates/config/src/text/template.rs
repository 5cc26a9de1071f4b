//! Parsed markup that waits for its values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::markup::Markup;
use super::render::Renderer;
use super::styled::Decorations;
use super::tag::Gradient;
use super::{LINES_MAX, Placeholder};
use crate::{Node, Pattern, Rgb, Styled, Theme, Values};

/// How many characters of a prefix are read. A text may repeat it, so it is kept short.
const PREFIX_CHARS_MAX: usize = 512;

/// Text with markup and placeholders, parsed once and cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Template(Arc<Body>);

#[derive(Debug, Default)]
pub(super) struct Body {
    pub(super) lines: Vec<Vec<Piece>>,
    pub(super) paints: Vec<Paint>,
    pub(super) clicks: Vec<(&'static str, Pattern)>,
    pub(super) hovers: Vec<Template>,
}

#[derive(Debug)]
pub(super) struct Piece {
    pub(super) content: Content,
    pub(super) look: Look,
}

#[derive(Debug)]
pub(super) enum Content {
    Text(String),
    Placeholder(Placeholder),
}

/// A style whose parts may depend on values. The numbers index the lists of the [`Body`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) paint: usize,
    pub(super) decorations: Decorations,
    pub(super) click: Option<usize>,
    pub(super) hover: Option<usize>,
}

/// One change of colour in the markup. It holds until the next, or until a colour value replaces it.
#[derive(Clone, Debug)]
pub(super) enum Paint {
    Inherited,
    Solid(Rgb),
    Gradient(Gradient),
}

impl Template {
    /// Parses markup, of which 8,192 characters are read. What is not valid markup stays text.
    pub fn parse(source: &str, theme: &Theme) -> Self {
        Markup::new(theme, None).parse(&[source])
    }

    /// Like [`parse`](Self::parse), with `prefix` in place of `%prefix%`. The prefix's style ends with it.
    #[doc(hidden)]
    pub fn parse_with_prefix(source: &str, prefix: &str, theme: &Theme) -> Self {
        Self::parse_lines(&[source], prefix, theme)
    }

    pub(super) fn parse_lines(lines: &[&str], prefix: &str, theme: &Theme) -> Self {
        let prefix: String = prefix.chars().take(PREFIX_CHARS_MAX).collect();
        Markup::new(theme, Some(&prefix)).parse(lines)
    }

    pub(super) fn new(body: Body) -> Self {
        Self(Arc::new(body))
    }

    /// Whether the text is blank, whatever the values.
    pub fn is_empty(&self) -> bool {
        self.contents().all(|content| matches!(content, Content::Text(text) if text.trim().is_empty()))
    }

    /// Whether the text has no placeholders.
    #[doc(hidden)]
    pub fn is_constant(&self) -> bool {
        self.contents().all(|content| matches!(content, Content::Text(_)))
            && self.0.clicks.iter().all(|(_, value)| value.is_constant())
            && self.0.hovers.iter().all(Self::is_constant)
    }

    /// Whether the text has the placeholder `name`, given without its `%` signs.
    #[doc(hidden)]
    pub fn uses(&self, name: &str) -> bool {
        self.contents().any(|content| matches!(content, Content::Placeholder(it) if it.name == name))
            || self.0.clicks.iter().any(|(_, value)| value.uses(name))
            || self.0.hovers.iter().any(|hover| hover.uses(name))
    }

    /// The names of its placeholders, without their `%` signs.
    pub fn names(&self) -> BTreeSet<&str> {
        self.placeholders().into_iter().map(|placeholder| placeholder.name.as_str()).collect()
    }

    /// Whether each placeholder has a value or a fallback, so that none would be shown as it is written.
    pub fn is_filled_by(&self, values: &Values) -> bool {
        self.placeholders().into_iter().all(|it| it.fallback.is_some() || values.get(&it.name).is_some())
    }

    /// The placeholders that a generator fills, each with its source: `text.relics.sword` and `relics.sword`.
    #[doc(hidden)]
    pub fn generated(&self) -> BTreeMap<&str, &str> {
        self.placeholders().into_iter().filter_map(Placeholder::generated).collect()
    }

    fn placeholders(&self) -> Vec<&Placeholder> {
        let shown = self.contents().filter_map(|content| match content {
            Content::Placeholder(placeholder) => Some(placeholder),
            Content::Text(_) => None,
        });
        let clicked = self.0.clicks.iter().flat_map(|(_, value)| value.placeholders());
        shown.chain(clicked).chain(self.0.hovers.iter().flat_map(Self::placeholders)).collect()
    }

    /// The text with its values put in. Line breaks are `\n`.
    pub fn render(&self, values: &Values) -> Styled {
        Styled::join_lines(Renderer::new(&self.0, values).text())
    }

    /// The text as lore, of at most 256 lines.
    ///
    /// A value of several lines repeats its line once for each. A line that holds nothing but empty values
    /// is dropped.
    pub fn render_lines(&self, values: &Values) -> Vec<Styled> {
        Renderer::new(&self.0, values).lore(LINES_MAX)
    }

    fn contents(&self) -> impl Iterator<Item = &Content> {
        self.0.lines.iter().flatten().map(|piece| &piece.content)
    }
}

impl Node<'_> {
    /// A text with markup, or a list of them as lines.
    pub fn template(&self) -> Option<Template> {
        Some(Markup::new(&self.context().theme, None).parse(&self.lines()?))
    }
}
