//! One line of a list of permissions.

use std::str::FromStr;

const RULE_CHARS_MAX: usize = 128;

/// A node such as `hats.crate`, a wildcard such as `hats.*` or `*`, or either after a `-` that negates it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(String);

/// Why text is no [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a permission is up to {RULE_CHARS_MAX} characters of words joined by dots; it may end in .* and start with -"
)]
#[non_exhaustive]
pub struct RuleError;

impl Rule {
    /// The rule in lower case.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim().to_lowercase();
        let (pattern, _) = split(&text);
        let is_word = |word: &str| {
            !word.is_empty() && !word.contains(|c: char| c == '*' || c.is_whitespace() || c.is_control())
        };
        let words = pattern.strip_suffix(".*").unwrap_or(pattern);
        let sound = pattern == "*" || (!pattern.starts_with('-') && words.split('.').all(is_word));
        if sound && text.len() <= RULE_CHARS_MAX { Ok(Self(text)) } else { Err(RuleError) }
    }
}

/// A rule's node or wildcard, and whether it allows.
pub(super) fn split(rule: &str) -> (&str, bool) {
    rule.strip_prefix('-').map_or((rule, true), |pattern| (pattern, false))
}

/// For `a.b.c`: itself, `a.b.*`, `a.*` and `*`.
pub(super) fn patterns_covering(node: &str) -> Vec<String> {
    let node = node.to_lowercase();
    let wildcards = node.rmatch_indices('.').map(|(dot, _)| format!("{}.*", &node[..dot]));
    [node.clone()].into_iter().chain(wildcards).chain(["*".to_owned()]).collect()
}
