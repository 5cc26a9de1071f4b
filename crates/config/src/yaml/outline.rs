//! Finds where each key and value is written. `serde_yaml` keeps no positions, so an event parser runs
//! over the same text.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use super::source::Source;
use super::unfold::unfold;
use super::{DEPTH_MAX, Problem, Span, hints};

/// The place of a value, and of the values inside it.
#[derive(Debug, Default)]
pub(super) struct Outline {
    pub(super) span: Span,
    pub(super) shape: Shape,
    /// A list's entries, or a map's keys and values in turn.
    pub(super) children: Vec<Rc<Outline>>,
    pub(super) anchored: bool,
}

#[derive(Debug, Default)]
pub(super) enum Shape {
    /// No value is written.
    #[default]
    Blank,
    Scalar(String),
    Alias(Rc<Outline>),
    List {
        flow: bool,
    },
    Map {
        flow: bool,
    },
}

/// What one pass over the events found.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// As much of the first document as could be followed.
    pub(super) root: Rc<Outline>,
    /// Why the pass stopped early.
    pub(super) failure: Option<Problem>,
    /// Valid YAML that cannot be what its author meant.
    pub(super) slips: Vec<Problem>,
}

pub(super) fn survey(source: &Source) -> Survey {
    let strict = follow(source);
    if strict.failure.is_none() {
        return strict;
    }
    Some(follow(&unfold(source))).filter(|lenient| lenient.failure.is_none()).unwrap_or(strict)
}

fn follow(source: &Source) -> Survey {
    let mut surveyor = Surveyor::new(source);
    let failure = surveyor.follow_events().err();
    while !surveyor.open.is_empty() {
        surveyor.close(source.text.len());
    }
    let unused = surveyor.scalar_anchors.iter().filter(|(id, ..)| !surveyor.aliased.contains(id));
    surveyor
        .slips
        .extend(unused.filter_map(|(_, at, blank)| hints::code_read_as_anchor(source, *at, *blank)));
    Survey { root: surveyor.root.unwrap_or_default(), failure, slips: surveyor.slips }
}

struct Surveyor<'a> {
    source: &'a Source,
    /// The parser counts characters; this is the byte at which each one starts.
    char_starts: Vec<usize>,
    /// Unfinished maps and lists, with their anchor ids.
    open: Vec<(Outline, usize)>,
    root: Option<Rc<Outline>>,
    anchors: HashMap<usize, Rc<Outline>>,
    aliased: HashSet<usize>,
    /// The id and position of each anchor on a scalar, and whether that scalar is blank.
    scalar_anchors: Vec<(usize, usize, bool)>,
    slips: Vec<Problem>,
}

impl<'a> Surveyor<'a> {
    fn new(source: &'a Source) -> Self {
        Self {
            source,
            char_starts: source.text.char_indices().map(|(at, _)| at).collect(),
            open: Vec::new(),
            root: None,
            anchors: HashMap::new(),
            aliased: HashSet::new(),
            scalar_anchors: Vec::new(),
            slips: Vec::new(),
        }
    }

    fn follow_events(&mut self) -> Result<(), Problem> {
        let mut written_to = 0;
        for event in Parser::new_from_str(&self.source.text) {
            let (event, marks) = event.map_err(|error| {
                let at = self.offset(*error.marker());
                Problem::error(at..at, error.info())
            })?;
            let span = self.offset(marks.start)..self.offset(marks.end);
            match event {
                Event::Scalar(text, style, anchor, tag) => {
                    let blank = style == ScalarStyle::Plain && text.is_empty();
                    if anchor != 0 {
                        let gap = self.source.slice(written_to..span.end);
                        let found = hints::find_outside_comments(gap, |c| c == '&');
                        self.scalar_anchors.extend(found.map(|at| (anchor, written_to + at, blank)));
                    }
                    let span =
                        if blank { self.after_indicator(written_to) } else { self.trimmed(span, style) };
                    if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
                        self.slips.push(hints::needs_quotes(span.clone(), "!"));
                    }
                    if blank {
                        self.slips.extend(hints::color_read_as_comment(self.source, span.end));
                    }
                    written_to = span.end;
                    let shape = if blank { Shape::Blank } else { Shape::Scalar(text.into_owned()) };
                    self.attach(Outline { span, shape, ..Outline::default() }, anchor);
                }
                Event::Alias(anchor) => {
                    self.aliased.insert(anchor);
                    written_to = span.end;
                    let target = self.anchors.get(&anchor).cloned().unwrap_or_default();
                    self.attach(Outline { span, shape: Shape::Alias(target), ..Outline::default() }, 0);
                }
                Event::SequenceStart(anchor, _) => {
                    if !self.open.is_empty() {
                        written_to = self.after_indicator(written_to).end;
                    }
                    self.begin(Shape::List { flow: self.starts_with(&span, "[") }, span, anchor)?;
                }
                Event::MappingStart(anchor, _) => {
                    self.begin(Shape::Map { flow: self.starts_with(&span, "{") }, span, anchor)?;
                }
                Event::SequenceEnd | Event::MappingEnd => self.close(span.start + 1),
                _ => {}
            }
        }
        Ok(())
    }

    fn begin(&mut self, shape: Shape, span: Span, anchor: usize) -> Result<(), Problem> {
        if self.open.len() == DEPTH_MAX {
            return Err(Problem::too_deep(span.start));
        }
        self.open.push((Outline { span, shape, ..Outline::default() }, anchor));
        Ok(())
    }

    fn close(&mut self, bracket_end: usize) {
        let Some((mut outline, anchor)) = self.open.pop() else { return };
        outline.span.end = match outline.shape {
            Shape::List { flow: true } | Shape::Map { flow: true } => bracket_end,
            _ => outline.children.last().map_or(outline.span.end, |last| last.span.end),
        };
        self.attach(outline, anchor);
    }

    fn attach(&mut self, mut outline: Outline, anchor: usize) {
        outline.anchored = anchor != 0 || outline.children.iter().any(|child| child.anchored);
        let outline = Rc::new(outline);
        if anchor != 0 {
            self.anchors.insert(anchor, Rc::clone(&outline));
        }
        match self.open.last_mut() {
            Some((parent, _)) => parent.children.push(outline),
            None => _ = self.root.get_or_insert(outline),
        }
    }

    /// A blank value is placed behind the `:` or `-` that calls for it, where the parser's span may not be.
    fn after_indicator(&self, written_to: usize) -> Span {
        let gap = self.source.slice(written_to..self.source.text.len());
        let sign = hints::find_outside_comments(gap, |c| !c.is_whitespace());
        let at = written_to + sign.filter(|&at| gap[at..].starts_with([':', '-'])).map_or(0, |at| at + 1);
        at..at
    }

    /// The parser's span for a quoted scalar may run on over the comment after it.
    fn trimmed(&self, span: Span, style: ScalarStyle) -> Span {
        let written = self.source.slice(span.clone());
        let length = match style {
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => hints::quoted_length(written),
            _ => None,
        };
        span.start..span.start + length.unwrap_or(written.trim_end().len())
    }

    fn starts_with(&self, span: &Span, text: &str) -> bool {
        self.source.slice(span.clone()).chars().next() == text.chars().next()
    }

    fn offset(&self, mark: Marker) -> usize {
        let end = self.source.text.len();
        let line_start = self.source.line_starts().get(mark.line().saturating_sub(1)).copied().unwrap_or(end);
        let first_char = self.char_starts.partition_point(|&start| start < line_start);
        self.char_starts.get(first_char + mark.col()).copied().unwrap_or(end)
    }
}
