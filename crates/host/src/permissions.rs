//! Who holds a permission node.

use std::collections::HashSet;

use valence::prelude::*;

#[derive(Resource, Default)]
pub(crate) struct Permissions {
    everyone: HashSet<String>,
}

impl Permissions {
    pub(crate) fn allow_everyone(&mut self, node: &str) {
        self.everyone.insert(node.to_owned());
    }

    pub(crate) fn permits(&self, op: bool, node: &str) -> bool {
        op || self.everyone.contains(node)
    }
}
