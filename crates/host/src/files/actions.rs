//! The actions that plugins offer, and the lines of one load that call them.

use std::cell::RefCell;
use std::collections::HashSet;

use keyfall_config::{Location, Node, Offered};
use valence::prelude::{Resource, bevy_ecs};

/// The ids of the actions that menus can call, in lower case.
#[derive(Resource, Clone, Default)]
pub(crate) struct KnownActions(pub(crate) HashSet<String>);

/// A line of a file that calls an action.
#[derive(Clone)]
#[non_exhaustive]
pub struct ActionCall {
    /// As they are written, placeholders included.
    pub arguments: Vec<String>,
    /// Where to report what is wrong with them.
    pub place: Location,
}

pub(super) struct Calls<'a> {
    known: &'a KnownActions,
    noted: RefCell<Vec<(String, ActionCall)>>,
}

impl<'a> Calls<'a> {
    pub(super) fn new(known: &'a KnownActions) -> Self {
        Self { known, noted: RefCell::default() }
    }

    pub(super) fn of(&self, id: &str) -> Vec<ActionCall> {
        self.noted.borrow().iter().filter(|(called, _)| called == id).map(|(_, call)| call.clone()).collect()
    }
}

impl Offered for Calls<'_> {
    fn has(&self, id: &str) -> bool {
        self.known.0.contains(id)
    }

    fn note_call(&self, id: &str, arguments: &[&str], line: &Node<'_>) {
        let arguments = arguments.iter().map(|&argument| argument.to_owned()).collect();
        self.noted.borrow_mut().push((id.to_owned(), ActionCall { arguments, place: line.location() }));
    }
}
