//! Finds listed words in a folded line. Only whole words count, unless an entry has a `*` at that end.

use std::collections::HashMap;

const ENTRY_CHARS_MAX: usize = 64;
/// A letter that is written this often is drawn out. Twice would make "good" a spelling of "god".
const DRAWN_OUT: usize = 3;

/// A letter, and how often it is written in a row.
type Run = (char, usize);

/// The entries, as a tree of their letters without repeats. Node 0 is its root.
#[derive(Default)]
pub(super) struct Words {
    branches: HashMap<(usize, char), usize>,
    entries: HashMap<usize, Vec<Vec<Run>>>,
}

impl Words {
    pub(super) fn add(&mut self, entry: &str) -> Result<(), String> {
        let entry = entry.trim();
        let bare = entry.trim_matches('*');
        let spaced = spaced(&deciphered(bare, 'i'));
        let word = spaced.trim();
        if word.is_empty() || bare.contains('*') || bare.chars().count() > ENTRY_CHARS_MAX {
            return Err(format!(
                "a filtered word has 1 to {ENTRY_CHARS_MAX} letters, and a * only at its start or end"
            ));
        }
        let edge = |is_open| if is_open { "" } else { " " };
        self.insert(&format!("{}{word}{}", edge(entry.starts_with('*')), edge(entry.ends_with('*'))));
        let spelt_out: String = word.chars().flat_map(|letter| [' ', letter]).collect();
        self.insert(&format!("{spelt_out} "));
        Ok(())
    }

    pub(super) fn are_in(&self, line: &str) -> bool {
        if self.entries.is_empty() {
            return false;
        }
        [line, &deciphered(line, 'i'), &deciphered(line, 'l')].into_iter().any(|reading| {
            let runs = runs(&spaced(reading));
            (0..runs.len()).any(|start| self.is_at_start_of(&runs[start..]))
        })
    }

    fn insert(&mut self, text: &str) {
        let (runs, mut node) = (runs(text), 0);
        for &(letter, _) in &runs {
            let new = self.branches.len() + 1;
            node = *self.branches.entry((node, letter)).or_insert(new);
        }
        self.entries.entry(node).or_default().push(runs);
    }

    fn is_at_start_of(&self, line: &[Run]) -> bool {
        let path = line.iter().scan(0, |node, &(letter, _)| {
            *node = *self.branches.get(&(*node, letter))?;
            Some(*node)
        });
        path.filter_map(|node| self.entries.get(&node)).flatten().any(|entry| fits(entry, line))
    }
}

/// Whether the letters, which are known to be the same, are written as often as the entry needs.
fn fits(entry: &[Run], line: &[Run]) -> bool {
    entry.iter().zip(line).enumerate().all(|(at, (&(letter, wanted), &(_, written)))| {
        let is_edge = at == 0 || at == entry.len() - 1;
        letter == ' ' || written == wanted || (written > wanted && (is_edge || written >= DRAWN_OUT))
    })
}

fn runs(text: &str) -> Vec<Run> {
    let letters: Vec<char> = text.chars().collect();
    letters.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

/// Each word and number of a text, between spaces.
fn spaced(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_numeric());
    let words = letters.chunk_by(|a, b| kind(a) == kind(b)).filter(|word| word[0].is_alphanumeric());
    words.flat_map(|word| [' '].iter().chain(word)).chain(&[' ']).collect()
}

/// Reads the digits and signs in a word as the letters that they look like, and `1` as `one`. Numbers stay.
fn deciphered(text: &str, one: char) -> String {
    let letter = |c| match c {
        '0' => 'o',
        '1' => one,
        '!' => 'i',
        '3' => 'e',
        '4' | '@' => 'a',
        '5' | '$' => 's',
        '7' => 't',
        other => other,
    };
    let word = |word: &str| {
        if word.contains(char::is_alphabetic) {
            word.trim_matches('!').chars().map(letter).collect()
        } else {
            word.to_owned()
        }
    };
    text.split(|c: char| !c.is_alphanumeric() && !"!@$".contains(c)).map(word).collect::<Vec<_>>().join(" ")
}
