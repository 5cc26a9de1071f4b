//! A map of the old file that knows which of its keys nobody took.

use std::cell::RefCell;

use keyfall_config::Node;

/// What CrazyCrates writes for a setting that is not in use.
const UNUSED: [&str; 4] = ["", "-1", "false", "none"];

pub(crate) struct Section<'a> {
    node: Node<'a>,
    prefix: String,
    taken: RefCell<Vec<&'static str>>,
}

impl<'a> Section<'a> {
    pub(crate) fn new(node: Node<'a>) -> Self {
        Self { node, prefix: String::new(), taken: RefCell::default() }
    }

    /// A value that the caller carries over, or notes.
    pub(crate) fn take(&self, key: &'static str) -> Node<'a> {
        self.taken.borrow_mut().push(key);
        self.node.get(key)
    }

    /// A value that still counts as left out.
    pub(crate) fn peek(&self, key: &str) -> Node<'a> {
        self.node.get(key)
    }

    pub(crate) fn section(&self, key: &'static str) -> Self {
        Self { prefix: format!("{}{key}.", self.prefix), ..Self::new(self.take(key)) }
    }

    /// A text that is not blank.
    pub(crate) fn text(&self, key: &'static str) -> Option<String> {
        self.take(key).string().filter(|text| !text.trim().is_empty())
    }

    /// The plugin skips an entry that is not text, such as `- - 'say hello'`.
    pub(crate) fn lines(&self, key: &'static str) -> Vec<String> {
        let read = |line: &Node<'_>| {
            if line.is_map() || line.is_list() {
                line.warn(format!(
                    "left out this entry of {key}, which is not one text; CrazyCrates skipped it too"
                ));
                return None;
            }
            Some(line.string().unwrap_or_default())
        };
        self.take(key).items().iter().filter_map(read).collect()
    }

    /// The keys that are in use and were not taken.
    pub(crate) fn rest(&self) -> Vec<String> {
        let taken = self.taken.borrow();
        let is_taken = |key: &str| taken.iter().any(|it| it.eq_ignore_ascii_case(&key.replace('_', "-")));
        let rest = self.node.entries().into_iter().filter(|(key, value)| !is_taken(key) && is_used(value));
        rest.map(|(key, _)| format!("{}{key}", self.prefix)).collect()
    }
}

/// Whether a setting says anything: it is not empty, switched off, or made only of such settings.
pub(crate) fn is_used(node: &Node<'_>) -> bool {
    node.items().iter().any(|item| {
        if item.is_map() {
            let toggle = item.get("Toggle");
            (!toggle.exists() || is_used(&toggle)) && item.entries().iter().any(|(_, value)| is_used(value))
        } else if item.is_list() {
            is_used(item)
        } else {
            item.string().is_some_and(|text| !UNUSED.contains(&text.trim().to_lowercase().as_str()))
        }
    })
}
