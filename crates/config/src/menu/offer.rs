//! The `namespace:id` actions that plugins offer, against which a file is read.

use crate::Node;

/// Knows which actions there are.
pub trait Offered {
    /// Whether a plugin has this action. Its id is in lower case.
    fn has(&self, id: &str) -> bool;

    /// Hears of each line that calls one, with the arguments as they are written.
    fn note_call(&self, _id: &str, _arguments: &[&str], _line: &Node) {}

    /// Whether an entry is to be there: it has no `needs`, or one of the actions under that key exists. The keys of
    /// one that is not count as read.
    fn meets_needs(&self, entry: &Node) -> bool {
        let needs = if entry.is_map() { entry.get("needs").items() } else { Vec::new() };
        let is_met = needs.is_empty()
            || needs.iter().filter_map(Node::string).any(|id| self.has(&id.trim().to_lowercase()));
        if !is_met {
            entry.ignore();
        }
        is_met
    }
}

impl<F: Fn(&str) -> bool> Offered for F {
    fn has(&self, id: &str) -> bool {
        self(id)
    }
}
