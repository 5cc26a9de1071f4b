//! The list of what an import left out or changed.

use std::fmt::Display;

#[derive(Default)]
pub(crate) struct Notes {
    to_do: Vec<String>,
    lines: Vec<String>,
    /// What the next notes are about, such as `prize 3: `.
    subject: String,
    losses: usize,
}

impl Notes {
    pub(crate) fn about(&mut self, subject: impl Display) {
        self.subject = format!("{subject}: ");
    }

    pub(crate) fn about_nothing(&mut self) {
        self.subject.clear();
    }

    pub(crate) fn add(&mut self, note: impl Display) {
        self.lines.push(one_line(&format!("{}{note}", self.subject)));
    }

    /// Notes something that a winner used to get, and would now go without.
    pub(crate) fn lose(&mut self, note: impl Display) {
        self.losses += 1;
        self.ask(format_args!("NOT PAID: {note}"));
    }

    /// Notes a reason, other than a prize, why nobody should open the crate yet.
    pub(crate) fn close(&mut self, note: impl Display) {
        self.losses += 1;
        self.ask(note);
    }

    /// Notes something that needs the owner's hand, and closes nothing.
    pub(crate) fn ask(&mut self, note: impl Display) {
        self.to_do.push(one_line(&format!("{}{note}", self.subject)));
    }

    pub(crate) fn leave_out(&mut self, keys: Vec<String>) {
        if !keys.is_empty() {
            self.add(format_args!("left out {}", keys.join(", ")));
        }
    }

    pub(crate) fn has_losses(&self) -> bool {
        self.losses > 0
    }

    /// What needs the owner's hand, and the rest.
    pub(crate) fn into_lines(self) -> (Vec<String>, Vec<String>) {
        (self.to_do, self.lines)
    }
}

/// Text that can neither end a YAML comment, nor start a second command, nor drive a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c), " ")
}
