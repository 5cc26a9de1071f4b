//! Binds values to a template and colours the result.

use std::collections::HashMap;
use std::sync::Arc;

use super::styled::Style;
use super::template::{Body, Content, Look, Paint, Piece};
use super::values::Kind;
use crate::{Rgb, Styled, Values};

pub(super) struct Renderer<'a> {
    body: &'a Body,
    values: &'a Values,
    /// The colour values that have replaced paints so far.
    tints: HashMap<usize, Rgb>,
}

/// A piece with its value. Colouring waits until the length of each gradient is known.
struct Bound {
    text: Styled,
    look: Look,
    tint: Option<Rgb>,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(body: &'a Body, values: &'a Values) -> Self {
        Self { body, values, tints: HashMap::new() }
    }

    pub(super) fn text(mut self) -> Vec<Styled> {
        let lines = self.body.lines.iter().map(|line| self.bind(line)).collect();
        self.color(lines)
    }

    pub(super) fn lore(mut self, lines_max: usize) -> Vec<Styled> {
        let mut lines = Vec::new();
        for line in &self.body.lines {
            let bound = self.bind(line);
            if is_left_empty(line, &bound) {
                continue;
            }
            let parts: Vec<_> = bound.iter().map(|piece| piece.text.lines()).collect();
            let repeats = parts.iter().map(Vec::len).max().unwrap_or(1);
            for repeat in 0..repeats.min(lines_max - lines.len()) {
                let pieces = bound.iter().zip(&parts).map(|(piece, parts)| {
                    let part = if parts.len() == 1 { parts.first() } else { parts.get(repeat) };
                    Bound { text: part.cloned().unwrap_or_default(), ..*piece }
                });
                lines.push(pieces.collect());
            }
        }
        self.color(lines)
    }

    fn bind(&mut self, line: &[Piece]) -> Vec<Bound> {
        let bind = |&Piece { ref content, look }: &Piece| {
            let text = match content {
                Content::Text(text) => Styled::literal(text),
                Content::Placeholder(placeholder) => match placeholder.resolve(self.values).0 {
                    Kind::Text(text) => Styled::literal(&text),
                    Kind::Item(item) => Styled::literal(&item.0),
                    Kind::Styled(styled) => Arc::unwrap_or_clone(styled),
                    Kind::Color(color) => {
                        self.tints.insert(look.paint, color);
                        Styled::default()
                    }
                },
            };
            Bound { text, look, tint: self.tints.get(&look.paint).copied() }
        };
        line.iter().map(bind).collect()
    }

    fn color(&self, lines: Vec<Vec<Bound>>) -> Vec<Styled> {
        let mut brush = Brush::new(self.body, self.values);
        for piece in lines.iter().flatten() {
            brush.measure(piece);
        }
        lines.iter().map(|line| brush.line(line)).collect()
    }
}

fn is_left_empty(line: &[Piece], bound: &[Bound]) -> bool {
    line.iter().any(|piece| matches!(piece.content, Content::Placeholder(_)))
        && line.iter().zip(bound).all(|(piece, bound)| match &piece.content {
            Content::Text(text) => text.trim().is_empty(),
            Content::Placeholder(_) => bound.text.is_empty(),
        })
}

struct Brush<'a> {
    paints: &'a [Paint],
    /// For each paint, how many letters it has covered and how many it covers in all.
    progress: Vec<(usize, usize)>,
    clicks: Vec<(&'static str, Arc<str>)>,
    hovers: Vec<Arc<Styled>>,
}

impl<'a> Brush<'a> {
    fn new(body: &'a Body, values: &Values) -> Self {
        Self {
            paints: &body.paints,
            progress: vec![(0, 0); body.paints.len()],
            clicks: body
                .clicks
                .iter()
                .map(|(action, value)| (*action, value.expand(values).into()))
                .collect(),
            hovers: body.hovers.iter().map(|hover| Arc::new(hover.render(values))).collect(),
        }
    }

    fn measure(&mut self, piece: &Bound) {
        let letters: usize = piece.text.spans.iter().map(|span| span.text.chars().count()).sum();
        self.progress[piece.look.paint].1 += letters;
    }

    fn line(&mut self, pieces: &[Bound]) -> Styled {
        let mut line = Styled::default();
        for &Bound { ref text, look, tint } in pieces {
            let around = Style {
                color: tint,
                decorations: look.decorations,
                click: look.click.map(|at| self.clicks[at].clone()),
                hover: look.hover.map(|at| Arc::clone(&self.hovers[at])),
            };
            for span in &text.spans {
                self.stroke(&mut line, &span.text, span.style.over(&around), look.paint);
            }
        }
        line
    }

    fn stroke(&mut self, line: &mut Styled, text: &str, style: Style, paint: usize) {
        match &self.paints[paint] {
            Paint::Inherited => line.push(text, style),
            Paint::Solid(color) => line.push(text, Style { color: style.color.or(Some(*color)), ..style }),
            Paint::Gradient(gradient) => {
                let (done, length) = &mut self.progress[paint];
                for letter in text.split_inclusive(|_| true) {
                    let color = style.color.or(gradient.color(*done, *length));
                    line.push(letter, Style { color, ..style.clone() });
                    *done += 1;
                }
            }
        }
    }
}
