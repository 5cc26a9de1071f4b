//! Turns the lines of a section into rows of text and markers.

use keyfall_config::{Spot, quoted, suggest};

use crate::brackets::{Brackets, Parts, Span};
use crate::draw::Excess;
use crate::filter::Filter;
use crate::limits::{DEPTH_MAX, REPEATS_MAX, WEIGHT_MAX};
use crate::marker::{Built, BuiltTarget, Marker, Modifier, Origin, Piece, Row, Target};
use crate::names::Names;
use crate::problems::{Line, Problems};
use crate::roll::Roll;
use crate::sections::{Kind, Section};
use crate::table::{Table, split_weight};

/// Compiles the sections of one file.
pub(crate) struct Compiler<'a> {
    pub(crate) file: usize,
    pub(crate) path: &'a str,
    pub(crate) names: &'a Names,
    pub(crate) problems: &'a Problems<'a>,
}

impl Compiler<'_> {
    pub(crate) fn section(&self, section: &Section) -> Table {
        let (header, name) = (section.header.spot(self.path), quoted(&section.name));
        if Roll::parse(&section.name).is_some() {
            self.problems.warn(header.clone(), || format!("a marker reads {name} as dice; rename it"));
        }
        if section.kind == Kind::Template {
            return Table::of_one(self.template(&section.lines));
        }
        Table::new(section.lines.iter().filter_map(|line| self.row(line))).unwrap_or_else(|| {
            self.problems.error(header, || format!("the table {name} has no row with a weight above 0"));
            Table::of_one(Row::default())
        })
    }

    fn template(&self, lines: &[Line]) -> Row {
        let mut row = RowBuilder::default();
        for (index, line) in lines.iter().enumerate() {
            row.text.push_str(if index == 0 { "" } else { "\n" });
            self.add_line(&mut row, line, line.span());
        }
        row.finish()
    }

    fn row(&self, line: &Line) -> Option<(f64, Row)> {
        let (weight, text) = split_weight(line.text());
        if weight > WEIGHT_MAX {
            self.problems.error(line.spot(self.path), || format!("a weight is at most {WEIGHT_MAX}"));
        }
        let mut row = RowBuilder::default();
        self.add_line(&mut row, line, line.whole.len() - text.len()..line.whole.len());
        (!text.is_empty()).then(|| (weight.min(WEIGHT_MAX), row.finish()))
    }

    fn add_line(&self, row: &mut RowBuilder, line: &Line, span: Span) {
        let Some(brackets) = Brackets::pair(&line.whole) else {
            let message = || format!("brackets nest more than {DEPTH_MAX} deep; move some into tables");
            return self.problems.error(line.spot(self.path), message);
        };
        let line = LineCompiler { file: self, line, brackets };
        if let Some(at) = line.brackets.first_unclosed {
            line.warn(&(at..at + 1), || "this [ is not closed on its line, so it stays text".to_owned());
        }
        line.add(row, &span);
    }
}

/// Joins neighbouring text, so that a draw copies it at once.
#[derive(Default)]
struct RowBuilder {
    pieces: Vec<Piece>,
    text: String,
}

impl RowBuilder {
    fn push(&mut self, marker: Piece) {
        self.end_text();
        self.pieces.push(marker);
    }

    fn finish(mut self) -> Row {
        self.end_text();
        self.pieces.into()
    }

    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.pieces.push(Piece::Text(std::mem::take(&mut self.text).into()));
        }
    }
}

struct LineCompiler<'a> {
    file: &'a Compiler<'a>,
    line: &'a Line,
    brackets: Brackets<'a>,
}

impl LineCompiler<'_> {
    fn add(&self, row: &mut RowBuilder, span: &Span) {
        let mut done = span.start;
        for marker in self.brackets.markers(span) {
            if let Some(piece) = self.marker(&marker) {
                row.text.push_str(self.brackets.text(&(done..marker.start)));
                row.push(piece);
                done = marker.end;
            }
        }
        row.text.push_str(self.brackets.text(&(done..span.end)));
    }

    fn row(&self, span: &Span) -> Row {
        let mut row = RowBuilder::default();
        self.add(&mut row, span);
        row.finish()
    }

    /// Nothing for a marker that stays text.
    fn marker(&self, marker: &Span) -> Option<Piece> {
        let Parts { modifier, target, filters } = self.brackets.parts(marker);
        let origin = Origin { file: self.file.file, line: self.line.number };
        let is_fixed = |part: &&Span| !self.brackets.has_markers(part);
        let is_built = !modifier.iter().chain(&filters).all(|part| is_fixed(&part));

        let target = match self.brackets.options(&target) {
            Some(options) => BuiltTarget::Known(Target::Choice(self.rows(&options))),
            None if is_fixed(&&target) => BuiltTarget::Known(self.named(&target)?),
            None => BuiltTarget::Name(self.built_name(&target)),
        };
        // The fixed parts of a built marker are read too, for their warnings.
        let fixed_modifier = modifier.as_ref().filter(is_fixed).and_then(|part| self.modifier(part));
        let fixed_filters = filters.iter().filter(is_fixed).filter_map(|part| self.filter(part)).collect();
        Some(match target {
            BuiltTarget::Known(target) if !is_built => {
                let modifier = fixed_modifier.unwrap_or(Modifier::Once);
                Piece::Marker(Box::new(Marker { origin, modifier, target, filters: fixed_filters }))
            }
            target => {
                // A fixed modifier that was warned about must not become a count when it is read again.
                let modifier = modifier.filter(|part| fixed_modifier.is_some() || !is_fixed(&part));
                let modifier = modifier.map(|part| self.row(&part));
                Piece::Built(Box::new(Built { origin, modifier, target, filters: self.rows(&filters) }))
            }
        })
    }

    fn rows(&self, spans: &[Span]) -> Box<[Row]> {
        spans.iter().map(|span| self.row(span)).collect()
    }

    fn named(&self, span: &Span) -> Option<Target> {
        let name = Some(self.brackets.text(span)).filter(|name| !name.is_empty())?;
        if let Some(roll) = Roll::parse(name) {
            return roll.map_err(|error| self.error(span, error)).ok().map(Target::Roll);
        }
        let section = self.file.names.find(self.file.file, name);
        if section.is_none() {
            self.warn(span, || self.file.names.missing(name));
        }
        section.map(Target::Section)
    }

    fn built_name(&self, span: &Span) -> Row {
        let start = self.brackets.text(span).split('[').next().unwrap_or_default();
        let may_be_dice = start.chars().all(|c| c.is_ascii_digit() || "d+-*/".contains(c));
        if !may_be_dice && !self.file.names.any_starts_with(start) {
            self.warn(span, || format!("no table or template starts with {}", quoted(start)));
        }
        self.row(span)
    }

    fn modifier(&self, span: &Span) -> Option<Modifier> {
        let text = self.brackets.text(span);
        match Modifier::parse(text) {
            Some(Ok(Modifier::Times(times))) if times > REPEATS_MAX => self.error(span, Excess::Repeats),
            Some(Ok(modifier)) => return Some(modifier),
            Some(Err(error)) => self.error(span, error),
            None => self.warn(span, || {
                format!("no modifier {}, so this draws once; write x5, 2d8, 20% or 1/5", quoted(text))
            }),
        }
        None
    }

    fn filter(&self, span: &Span) -> Option<Filter> {
        let name = self.brackets.text(span);
        let filter = Filter::named(name);
        if filter.is_none() {
            self.warn(span, || format!("no filter {}{}", quoted(name), suggest(name, Filter::names())));
        }
        filter
    }

    fn warn(&self, span: &Span, message: impl FnOnce() -> String) {
        self.file.problems.warn(self.spot(span), message);
    }

    fn error(&self, span: &Span, error: impl ToString) {
        self.file.problems.error(self.spot(span), || error.to_string());
    }

    fn spot(&self, span: &Span) -> Spot<'_> {
        Spot { span: span.clone(), ..self.line.spot(self.file.path) }
    }
}
