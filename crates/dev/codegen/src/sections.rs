//! The format of the text files in the crate `minecraft_data`.
//!
//! A section starts with `;name;type;count`. Numbers are hexadecimal, and `~n v` repeats a value.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use anyhow::{Context, Result, bail, ensure};

/// The sections of one file, with repeats written out.
pub(crate) struct Sections(pub(crate) BTreeMap<String, Vec<String>>);

impl Sections {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut sections = BTreeMap::new();
        let mut lines = text.lines().peekable();
        while let Some(head) = lines.next() {
            let fields: Vec<_> = head.split(';').collect();
            let ["", name, _, count] = fields[..] else { bail!("`{head}` starts no section") };
            let mut rows = Vec::new();
            while let Some(line) = lines.next_if(|line| !line.starts_with(';')) {
                match line.strip_prefix('~').and_then(|repeat| repeat.split_once(' ')) {
                    Some((times, value)) => rows.extend(repeat_n(value.to_owned(), hex(times)?)),
                    None => rows.push(line.to_owned()),
                }
            }
            ensure!(rows.len() == hex(count)?, "`{head}` has {} rows", rows.len());
            sections.insert(name.to_owned(), rows);
        }
        Ok(Self(sections))
    }

    pub(crate) fn names(&self, section: &str) -> Result<&[String]> {
        Ok(self.0.get(section).with_context(|| format!("no section `{section}`"))?)
    }

    /// A section with one number in each row.
    pub(crate) fn numbers(&self, section: &str) -> Result<Vec<usize>> {
        self.names(section)?.iter().map(|row| hex(row)).collect()
    }

    /// A section with any count of numbers in each row.
    pub(crate) fn lists(&self, section: &str) -> Result<Vec<Vec<usize>>> {
        self.names(section)?.iter().map(|row| row.split_whitespace().map(hex).collect()).collect()
    }
}

fn hex(text: &str) -> Result<usize> {
    usize::from_str_radix(text, 16).with_context(|| format!("`{text}` is not a hexadecimal number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_written_out_and_an_empty_row_counts() {
        let sections = Sections::parse(";a;u32+rle;3\n~2 40\n1\n;b;[u32];2\n\n1 a\n").unwrap();
        assert_eq!(sections.numbers("a").unwrap(), [64, 64, 1]);
        assert_eq!(sections.lists("b").unwrap(), [vec![], vec![1, 10]]);
    }

    #[test]
    fn a_section_of_the_wrong_length_is_refused() {
        assert!(Sections::parse(";a;str;2\nstone\n").is_err());
    }
}
