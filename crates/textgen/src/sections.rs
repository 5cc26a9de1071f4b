//! Cuts a file into its templates, tables and includes.

use std::collections::HashMap;

use keyfall_config::{quoted, suggest};
use unicode_normalization::UnicodeNormalization;

use crate::problems::{Line, Problems};

const TEMPLATE_HEADERS: [&str; 2] = ["plantilla", "tpl"];
const INCLUDE_HEADERS: [&str; 4] = ["tablas", "usa", "use", "remotes"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Template,
    Table,
    Includes,
}

/// The lines under one header, or under several that are the same.
pub(crate) struct Section {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    pub(crate) header: Line,
    pub(crate) lines: Vec<Line>,
}

/// The sections of `text`, in the order in which they first appear.
pub(crate) fn split(path: &str, text: &str, problems: &Problems<'_>) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut indices = HashMap::new();
    let mut open = |sections: &mut Vec<Section>, kind, name: &str, header: &Line| {
        *indices.entry((kind, name.to_owned())).or_insert_with(|| {
            sections.push(Section { kind, name: name.to_owned(), header: header.clone(), lines: Vec::new() });
            sections.len() - 1
        })
    };
    let mut current = None;
    for line in lines(text).filter(|line| !line.text().starts_with("//")) {
        if let Some(header) = line.text().strip_prefix(';') {
            let (kind, name) = read_header(header);
            if let (Kind::Table, Some(word)) = (kind, name.strip_prefix('@')) {
                problems.warn(line.spot(path), || unknown_header(word));
            }
            current = Some(open(&mut sections, kind, name, &line));
        } else if !line.text().is_empty() {
            let index = *current.get_or_insert_with(|| open(&mut sections, Kind::Table, "main", &line));
            sections[index].lines.push(line);
        } else if let Some(section) = current.map(|index| &mut sections[index])
            && section.kind == Kind::Template
            && !section.lines.is_empty()
        {
            section.lines.push(line);
        }
    }
    for section in &mut sections {
        while section.lines.pop_if(|line| line.text().is_empty()).is_some() {}
    }
    sections
}

fn lines(text: &str) -> impl Iterator<Item = Line> {
    // Files that were joined end to end have byte order marks inside.
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')).zip(1..).map(
        move |(line, number)| {
            let whole: String = line.trim_end_matches(is_blank).nfc().collect();
            Line { number, start: whole.len() - whole.trim_start_matches(is_blank).len(), whole }
        },
    )
}

fn read_header(header: &str) -> (Kind, &str) {
    let (word, name) = header.split_once('|').unwrap_or((header, ""));
    let is_one_of = |words: &[&str]| {
        let word = word.trim().strip_prefix('@');
        word.is_some_and(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
    };
    if is_one_of(&TEMPLATE_HEADERS) {
        (Kind::Template, name.trim())
    } else if is_one_of(&INCLUDE_HEADERS) {
        (Kind::Includes, "")
    } else {
        (Kind::Table, header.trim())
    }
}

fn unknown_header(header: &str) -> String {
    let word = header.split('|').next().unwrap_or_default();
    let hint = suggest(word, TEMPLATE_HEADERS.into_iter().chain(INCLUDE_HEADERS));
    format!("no header {}, so this starts a table{hint}", quoted(word))
}
