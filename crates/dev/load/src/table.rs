//! The results, as a Markdown table.

pub(crate) const HEADER: &str = "| Scenario | What | Measured | Target |\n|---|---|---|---|";

pub(crate) struct Row {
    what: String,
    measured: String,
    target: String,
}

impl Row {
    pub(crate) fn new(what: impl Into<String>, measured: impl Into<String>) -> Self {
        Self { what: what.into(), measured: measured.into(), target: String::new() }
    }

    pub(crate) fn target(self, text: &str, met: bool) -> Self {
        Self { target: format!("{text}: {}", if met { "met" } else { "**missed**" }), ..self }
    }

    pub(crate) fn line(&self, scenario: &str) -> String {
        format!("| `{scenario}` | {} | {} | {} |", self.what, self.measured, self.target)
    }
}
