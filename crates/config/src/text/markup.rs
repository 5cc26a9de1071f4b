//! Parses tokens, codes, tags and placeholders into the pieces of a template.

use super::styled::{Decoration, Decorations};
use super::tag::{self, Family, Tag};
use super::template::{Body, Content, Look, Paint, Piece};
use super::{Placeholder, clip};
use crate::{Pattern, Rgb, Template, Theme};

/// How many tags may be open at once. A further tag takes the place of the innermost.
const OPEN_TAGS_MAX: usize = 64;

/// The style inside one open tag, or outside all of them.
#[derive(Clone, Copy, Default)]
struct Scope {
    family: Option<Family>,
    look: Look,
    /// Decorations from `&` codes, which have no closing form and so end with their line.
    coded: Decorations,
}

pub(super) struct Markup<'a> {
    theme: &'a Theme,
    prefix: Option<&'a str>,
    /// A hover text cannot have a hover text of its own.
    in_hover: bool,
    body: Body,
    scope: Scope,
    outer: Vec<Scope>,
}

impl<'a> Markup<'a> {
    pub(super) fn new(theme: &'a Theme, prefix: Option<&'a str>) -> Self {
        let body = Body { paints: vec![Paint::Inherited], ..Body::default() };
        Self { theme, prefix, in_hover: false, body, scope: Scope::default(), outer: Vec::new() }
    }

    /// Parses the entries of a list. Each starts a new line, with no style.
    pub(super) fn parse(mut self, entries: &[&str]) -> Template {
        for entry in entries {
            self.reset();
            self.body.lines.push(Vec::new());
            // YAML ends a `|` block with a line break that nobody means as a blank line.
            self.read(clip(entry.strip_suffix('\n').unwrap_or(entry)));
        }
        // Thousands of templates live as long as the server, and most of their lists are short.
        self.body.lines.iter_mut().for_each(Vec::shrink_to_fit);
        self.body.lines.shrink_to_fit();
        self.body.paints.shrink_to_fit();
        Template::new(self.body)
    }

    fn read(&mut self, mut text: &str) {
        while let Some(first) = text.chars().next() {
            let after = &text[first.len_utf8()..];
            let consumed = match first {
                '&' => self.code(after),
                // Never sent on: the client would read it as a code.
                '§' => self.code(after).or(Some(after)),
                '{' => self.token(after),
                '<' => self.tag(text),
                '%' => self.placeholder(text),
                '\\' => self.escape(after),
                '\r' => Some(after),
                '\n' => {
                    self.line_break();
                    Some(after)
                }
                _ => None,
            };
            text = consumed.unwrap_or_else(|| {
                self.letter(first);
                after
            });
        }
    }

    fn code<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some((color, rest)) = Rgb::scan_code(text) {
            self.paint(Paint::Solid(color));
            return Some(rest);
        }
        let (code, rest) = text.split_at_checked(1)?;
        let decoration = match code {
            "k" | "K" => Decoration::Obfuscated,
            "l" | "L" => Decoration::Bold,
            "m" | "M" => Decoration::Strikethrough,
            "n" | "N" => Decoration::Underlined,
            "o" | "O" => Decoration::Italic,
            "r" | "R" => {
                self.reset();
                return Some(rest);
            }
            _ => return None,
        };
        self.scope.coded.set(decoration, Some(true));
        Some(rest)
    }

    fn token<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (name, rest) = text.split_at(text.find(['}', '{', ' '])?);
        let rest = rest.strip_prefix('}')?;
        let color = self.theme.color(name).or_else(|| Rgb::from_hex(name.strip_prefix('#')?))?;
        self.paint(Paint::Solid(color));
        Some(rest)
    }

    fn tag<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (tag, rest) = tag::scan(text, self.theme)?;
        match tag {
            Tag::Reset => self.reset(),
            Tag::LineBreak => self.line_break(),
            Tag::Close(family) => self.close(family),
            Tag::Color(color) => {
                self.open(Family::Color);
                self.paint(Paint::Solid(color));
            }
            Tag::Gradient(gradient) => {
                self.open(Family::Gradient);
                self.paint(Paint::Gradient(gradient));
            }
            Tag::Decoration(decoration, on) => {
                self.open(Family::Decoration(decoration));
                self.scope.coded.set(decoration, None);
                self.scope.look.decorations.set(decoration, Some(on));
            }
            Tag::Click(action, value) => {
                self.open(Family::Click);
                self.scope.look.click = Some(self.body.clicks.len());
                self.body.clicks.push((action, Pattern::parse(&value)));
            }
            Tag::Hover(_) if self.in_hover => return None,
            Tag::Hover(text) => {
                self.open(Family::Hover);
                self.scope.look.hover = Some(self.body.hovers.len());
                self.body
                    .hovers
                    .push(Markup { in_hover: true, ..Markup::new(self.theme, None) }.parse(&[&text]));
            }
        }
        Some(rest)
    }

    fn placeholder<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some(rest) = text.strip_prefix("%%") {
            self.letter('%');
            return Some(rest);
        }
        if let (Some(rest), Some(prefix)) = (text.strip_prefix("%prefix%"), self.prefix) {
            self.insert_prefix(prefix);
            return Some(rest);
        }
        let (placeholder, rest) = Placeholder::scan(text)?;
        self.add(Content::Placeholder(placeholder.lettered(self.theme)));
        Some(rest)
    }

    fn insert_prefix(&mut self, prefix: &'a str) {
        let around = (self.scope, std::mem::take(&mut self.outer));
        self.prefix = None;
        self.reset();
        self.read(prefix);
        self.prefix = Some(prefix);
        (self.scope, self.outer) = around;
    }

    fn escape<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (escaped, rest) = text.split_at_checked(1)?;
        match escaped {
            "n" => self.line_break(),
            "<" => self.letter('<'),
            _ => return None,
        }
        Some(rest)
    }

    fn open(&mut self, family: Family) {
        if self.outer.len() < OPEN_TAGS_MAX {
            self.outer.push(self.scope);
        }
        self.scope.family = Some(family);
    }

    /// Closes the innermost tag of `family`, and every tag inside it.
    fn close(&mut self, family: Family) {
        let depth = self.outer.iter().chain([&self.scope]).map(|scope| scope.family).enumerate();
        match (depth.filter(|&(_, open)| open == Some(family)).last(), family) {
            (Some((depth @ 1.., _)), _) => {
                self.scope = self.outer[depth - 1];
                self.outer.truncate(depth - 1);
            }
            (_, Family::Decoration(decoration)) => self.scope.coded.set(decoration, None),
            _ => {}
        }
    }

    fn reset(&mut self) {
        self.outer.clear();
        self.scope = Scope::default();
        self.paint(Paint::Inherited);
    }

    fn paint(&mut self, paint: Paint) {
        self.scope.look.paint = self.body.paints.len();
        self.body.paints.push(paint);
    }

    fn line_break(&mut self) {
        for scope in self.outer.iter_mut().chain([&mut self.scope]) {
            scope.coded = Decorations::default();
        }
        self.body.lines.push(Vec::new());
    }

    fn look(&self) -> Look {
        Look { decorations: self.scope.coded.over(self.scope.look.decorations), ..self.scope.look }
    }

    fn letter(&mut self, letter: char) {
        let (letter, current) = (self.theme.letter(letter), self.look());
        match self.body.lines.last_mut().and_then(|line| line.last_mut()) {
            Some(Piece { content: Content::Text(text), look }) if *look == current => text.push(letter),
            _ => self.add(Content::Text(letter.into())),
        }
    }

    fn add(&mut self, content: Content) {
        let look = self.look();
        if let Some(line) = self.body.lines.last_mut() {
            line.push(Piece { content, look });
        }
    }
}
