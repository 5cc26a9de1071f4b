//! The comparison that decides whether a button is there.

use super::words;
use crate::spelling::quoted;
use crate::yaml::parse_number;
use crate::{Node, Pattern, Values};

type Compare = fn(&str, &str) -> bool;

/// In the order they are looked for, which finds `>=` before `>`.
const OPERATORS: [(&str, Compare); 9] = [
    ("==", same),
    ("!=", |a, b| !same(a, b)),
    (">=", |a, b| numbers(a, b).is_some_and(|(a, b)| a >= b)),
    ("<=", |a, b| numbers(a, b).is_some_and(|(a, b)| a <= b)),
    (">", |a, b| numbers(a, b).is_some_and(|(a, b)| a > b)),
    ("<", |a, b| numbers(a, b).is_some_and(|(a, b)| a < b)),
    (" contains ", |a, b| a.contains(b)),
    (" startsWith ", |a, b| a.starts_with(b)),
    (" endsWith ", |a, b| a.ends_with(b)),
];

/// The operator is chosen from the file's text, so a value that holds `==` is only a value.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    left: Pattern,
    compare: Compare,
    right: Pattern,
}

impl Condition {
    pub(super) fn read(node: &Node) -> Option<Self> {
        let text = node.text().map(str::trim).filter(|text| !text.is_empty())?;
        if text.contains("&&") || text.contains("||") {
            node.warn("a condition is one comparison, and `&&` and `||` are read as text; keep one part");
        }
        for (operator, compare) in OPERATORS {
            let starts =
                |rest: &str| rest.get(..operator.len()).is_some_and(|it| it.eq_ignore_ascii_case(operator));
            if let Some(at) = words::find(text, starts) {
                return Some(Self {
                    left: operand(&text[..at]),
                    compare,
                    right: operand(&text[at + operator.len()..]),
                });
            }
        }
        let left = operand(text);
        if !left.is_one_placeholder() && !same(text, "true") && !same(text, "false") {
            node.warn(format!(
                "the condition {} never passes; write a comparison such as \"%keys% >= 1\"",
                quoted(text)
            ));
        }
        Some(Self { left, compare: same, right: Pattern::parse("true") })
    }

    pub(super) fn passes(&self, values: &Values) -> bool {
        (self.compare)(self.left.expand(values).trim(), self.right.expand(values).trim())
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        self.left.uses(name) || self.right.uses(name)
    }
}

fn operand(text: &str) -> Pattern {
    let text = text.trim();
    match words::split_quoted(text) {
        Some((inner, "")) => Pattern::parse(inner),
        _ => Pattern::parse(text),
    }
}

fn same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

fn numbers(a: &str, b: &str) -> Option<(f64, f64)> {
    parse_number(a).zip(parse_number(b))
}
