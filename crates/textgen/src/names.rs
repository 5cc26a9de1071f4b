//! Finds the template or table that a name means.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound;

use keyfall_config::{quoted, suggest};

use crate::files::File;
use crate::problems::Problems;
use crate::sections::Kind;

/// The index of the file that was asked for, among those that it includes.
pub(crate) const ROOT: usize = 0;
/// How many names a misspelt one is compared with.
const CANDIDATES_MAX: usize = 1000;

/// Sections are numbered through all the files, in order.
#[derive(Debug, Default)]
pub(crate) struct Names {
    scopes: Vec<Scope>,
    /// Each name in the first file that has it.
    anywhere: BTreeMap<String, usize>,
}

#[derive(Debug)]
struct Scope {
    sections: HashMap<String, usize>,
    aliases: HashMap<String, usize>,
}

impl Names {
    pub(crate) fn new(files: &[File], problems: &Problems<'_>) -> Self {
        let (mut names, mut first) = (Self::default(), 0);
        for file in files {
            let mut numbered: Vec<_> = file.sections.iter().zip(first..).collect();
            numbered.sort_by_key(|(section, _)| section.kind != Kind::Template);
            let mut sections = HashMap::new();
            for (section, index) in numbered {
                names.anywhere.entry(section.name.clone()).or_insert(index);
                if *sections.entry(section.name.clone()).or_insert(index) != index {
                    problems.warn(section.header.spot(&file.path), || {
                        format!("the table {} is never drawn: a template has its name", quoted(&section.name))
                    });
                }
            }
            names.scopes.push(Scope { sections, aliases: file.aliases.clone() });
            first += file.sections.len();
        }
        names
    }

    /// What `name` means in the file `file`.
    pub(crate) fn find(&self, file: usize, name: &str) -> Option<usize> {
        let within = |file: usize, name: &str| self.scopes[file].sections.get(name);
        let dotted = name.split_once('.');
        within(file, name)
            .or_else(|| {
                let (alias, name) = dotted?;
                let included = [file, ROOT].iter().find_map(|&file| self.scopes[file].aliases.get(alias))?;
                within(*included, name)
            })
            .or_else(|| self.anywhere.get(name))
            .or_else(|| dotted.and_then(|(_, name)| within(file, name).or_else(|| self.anywhere.get(name))))
            .copied()
    }

    /// Whether a name that is built from `start` and more could mean anything.
    pub(crate) fn any_starts_with(&self, start: &str) -> bool {
        [start, without_alias(start)].into_iter().any(|start| {
            let mut later = self.anywhere.range::<str, _>((Bound::Included(start), Bound::Unbounded));
            later.next().is_some_and(|(name, _)| name.starts_with(start))
        })
    }

    /// Says that there is no such name, and which was probably meant.
    pub(crate) fn missing(&self, name: &str) -> String {
        let hint =
            suggest(without_alias(name), self.anywhere.keys().map(String::as_str).take(CANDIDATES_MAX));
        format!("no table or template {}{hint}", quoted(name))
    }
}

fn without_alias(name: &str) -> &str {
    name.split_once('.').map_or(name, |(_, name)| name)
}
