//! What an owner should know after a world was read, in a few lines however bad the world is.

use std::collections::BTreeMap;

use crate::damage::Damage;

const EXAMPLES_MAX: usize = 5;
const NAME_CHARS_MAX: usize = 64;
const UNKNOWN_KINDS_MAX: usize = 1000;

/// How reading a world went.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// How many chunks were handed over.
    pub chunks: usize,
    pub(crate) unknown: UnknownBlocks,
    pub(crate) unreadable: Tally,
    pub(crate) too_old: usize,
    pub(crate) chunks_outside: usize,
    pub(crate) regions_outside: usize,
    damaged: Tally,
}

impl Summary {
    /// One line for each kind of trouble: unknown blocks, damaged chunks, region files that would not open,
    /// chunks from before 1.13, and what lies outside the area.
    pub fn problems(&self) -> Vec<String> {
        let lines = [
            self.unknown.line(),
            self.damaged.line("left out", "damaged chunk"),
            self.unreadable.line("could not open", "region file"),
            self.too_old_line(),
            self.outside_line(),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Leaves the blocks that later versions have out of the problems, and says how many kinds that was.
    pub fn excuse_blocks(&mut self, is_real: impl Fn(&str) -> bool) -> usize {
        self.unknown.0.extract_if(.., |name, _| is_real(name)).count()
    }

    pub(crate) fn note_damage(&mut self, [x, z]: [i32; 2], damage: Damage) {
        self.damaged.note(|| format!("chunk {x},{z} ({damage})"));
    }

    fn too_old_line(&self) -> Option<String> {
        (self.too_old > 0).then(|| {
            format!(
                "left out {} saved before Minecraft 1.13; open the world once in a newer game, \
                 with Edit > Optimize World",
                counted(self.too_old, "chunk")
            )
        })
    }

    fn outside_line(&self) -> Option<String> {
        let parts: Vec<_> = [(self.chunks_outside, "chunk"), (self.regions_outside, "whole region file")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun))
            .collect();
        (!parts.is_empty()).then(|| format!("left out {} outside the loaded area", parts.join(" and ")))
    }
}

/// A count that remembers its first few cases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    count: usize,
    examples: Vec<String>,
}

impl Tally {
    pub(crate) fn note(&mut self, describe: impl FnOnce() -> String) {
        self.count += 1;
        if self.examples.len() < EXAMPLES_MAX {
            self.examples.push(describe());
        }
    }

    fn line(&self, verb: &str, noun: &str) -> Option<String> {
        let more = match self.count - self.examples.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        (self.count > 0)
            .then(|| format!("{verb} {}: {}{more}", counted(self.count, noun), self.examples.join(", ")))
    }
}

/// The stand-in of each unknown block, by the block's name.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnknownBlocks(BTreeMap<String, String>);

impl UnknownBlocks {
    pub(crate) fn note(&mut self, name: &str, stand_in: &str) {
        if self.0.len() < UNKNOWN_KINDS_MAX {
            self.0.entry(printable(name)).or_insert_with(|| printable(stand_in));
        }
    }

    fn line(&self) -> Option<String> {
        let mut kinds = Tally::default();
        for (name, stand_in) in &self.0 {
            kinds.note(|| format!("{name} as {stand_in}"));
        }
        let verb = if kinds.count == UNKNOWN_KINDS_MAX { "replaced at least" } else { "replaced" };
        kinds.line(verb, "unknown block type")
    }
}

/// A name from a file must not break the line or steer the terminal.
fn printable(name: &str) -> String {
    name.chars().take(NAME_CHARS_MAX).map(|char| if char.is_ascii_graphic() { char } else { '?' }).collect()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
